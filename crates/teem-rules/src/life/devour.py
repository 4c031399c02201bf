"""Eating of a carcass."""

plots.meat = 0.0
plots.carcass_x = 0.0
plots.carcass_y = 0.0
plots.carcass_size = 1.0


@drive(belly=0.75, hungry=True, sated=False, feeding=False, meal_x=0.0, meal_y=0.0)
def devour(me):
    if not me.feeding:
        return skip("not hungry" if me.sated else "no carcass")
    meal, stand = (me.meal_x, me.meal_y), reach_to_eat(me) / 2
    return toward(meal, me.body.speed * min(max(me.distance(meal) / stand - 1, 0), 1))


def reach_to_eat(me):
    return 3 * me.body.size + 2


def carcass(plot):
    return plot.carcass_x, plot.carcass_y


def nearest_meal(me):
    def has_meat(plot):
        return plot.meat > 0 and me.distance(carcass(plot)) <= me.devour.radius

    own = me.cell.plot
    if has_meat(own) and me.sees(carcass(own)):
        return own
    around = (plot for plot in own.around(int(me.devour.radius) // 8 + 1) if has_meat(plot))
    return best_in_sight(me, around, lambda plot: -me.distance(carcass(plot)) / 20, carcass)


@start(having("devour"))
def fill_hunter(me):
    me.belly, me.hungry = uniform(HUNGRY, 1), False


@step(having("devour"), every=ROUND)
def dine(me):
    plot = nearest_meal(me) if me.devour.on and not me.sated else None
    me.feeding = plot is not None
    if plot:
        me.meal_x, me.meal_y = carcass(plot)
        if me.devour.fired and me.distance(carcass(plot)) <= reach_to_eat(me):
            bellies = me.devour.bellies * plot.carcass_size / me.body.size
            eaten = min(min(ROUND / me.devour.meal, 1) / bellies, plot.meat)
            plot.meat -= eaten
            me.belly += eaten * bellies
    # One that also grazes goes hungry by that drive's `fast`.
    if all(kind != me.species for kind in having("graze")):
        digest(me, me.devour.fast, False)
