"""Grass, and those who eat it."""

# Shares of the lushest grass: what stands, what the soil bears, and what grazers are biting at.
plots.grass = 1.0
plots.soil = 1.0
plots.wanted = 0.0

LUSH = 0.3  # a grazer stops for this much,
BARE = 0.12  # and moves on at this
GROWTH_ROUND = 64


@drive(belly=0.75, hungry=True, sated=False, astray=False)
def graze(me):
    if not me.hungry:
        return skip("not hungry")
    if me.cell.plot.grass < (BARE if me.graze.fired or me.belly < THIN else LUSH):
        return skip("no grass")
    if me.astray and me.belly > THIN:
        return skip("left behind")
    # A few steps, a pause, and a few more; and a turn before its nose meets a wall.
    nose = me.body.size + 1.5
    if not me.sees((me.x + nose * cos(me.heading), me.y + nose * sin(me.heading))):
        return heading(me.heading + (63 if me.id % 2 else -63), me.graze.speed)
    return heading(me.heading + 14 * swing(me, 512), me.graze.speed * max(swing(me, 128), 0))


def evened(plot):
    return (plot.soil + sum(other.soil for other in plot.around(2))) / (1 + len(plot.around(2)))


@start(plots)
def scatter_soil(plot):
    plot.soil = random()


@start(plots)
def even_soil(plot):
    plot.soil = evened(plot)


@start(plots)
def sow_grass(plot):
    plot.soil = min(max(0.7 + 4.5 * (evened(plot) - 0.5), 0.2), 1)
    plot.grass = plot.soil


@start(having("graze"))
def fill_grazer(me):
    me.belly, me.hungry = uniform(HUNGRY, 1), False


def bite(me):
    return min(ROUND / me.graze.meal, 1) if me.graze.fired else 0


@step(having("graze"), every=ROUND)
def crop(me):
    me.cell.plot.wanted += min(bite(me) * me.graze.appetite / 64, 1)


@step(having("graze"), every=ROUND)
def chew(me):
    plot = me.cell.plot
    if me.graze.fired:
        # Those on one plot share what it has.
        share = plot.grass / plot.wanted if plot.wanted > max(plot.grass, 0) else 1
        me.belly += bite(me) * share / max(bite(me) * me.graze.appetite / 64, 1)
    is_tempted = False
    if me.belly < PECKISH:
        is_tempted = 8 * sum(other.graze.fired for other in company(me)) > len(company(me))
    digest(me, me.graze.fast, is_tempted)
    me.astray = me.hungry and is_left_behind(me)


@step(plots, every=ROUND)
def grow(plot):
    plot.grass, plot.wanted = max(plot.grass - plot.wanted, 0), 0
    if tick % GROWTH_ROUND == 0:
        regrowth = min(kind.graze.regrowth for kind in having("graze"))
        plot.grass = min(plot.grass + GROWTH_ROUND / regrowth, plot.soil)


@metric
def grass():
    return sum(plot.grass for plot in plots) / max(sum(plot.soil for plot in plots), 0.001)
