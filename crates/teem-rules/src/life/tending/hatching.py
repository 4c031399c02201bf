"""One species' hatching. Food that is earned while its home is buried hatches nothing."""

plots.stores_NTH = 0  # deliveries that have hatched nothing yet; only their sum counts


@step(KIND)
def store_food_NTH(me):
    if me.act == DELIVERING:
        me.cell.plot.stores_NTH += 1


def doorsteps_NTH(cell):
    return (side for side in cell.sides() if side.material == "air")


@step(plots, every=TENDING)
def hatch_NTH(plot):
    stores = sum(other.stores_NTH for other in plots)
    plot.stores_NTH = stores % COST if number_of(plot) == 0 else 0
    for _ in range(number_of(plot), stores // COST, len(plots)):
        if door := choice(cell for cell in cells if cell.material == HOME and doorsteps_NTH(cell)):
            young = choice(doorsteps_NTH(door)).hatch(KIND)
            young.heading = uniform(0, 360)


@step(KIND, every=TENDING)
def count_hatched_NTH(me):
    tally("ants_hatched", me.age == 0)
