"""Herds with no leader and no route. Each animal keeps a course, which its neighbours sway."""


# `haste` is a share of its speed.
@drive(course=0.0, haste=1.0)
def migrate(me):
    return heading(me.course + 11 * swing(me, 256), me.body.speed * me.haste)


@start(having("migrate"))
def set_out(me):
    me.course = me.heading


def unit(dx, dy):
    length = max(hypot(dx, dy), 0.001)
    return dx / length, dy / length


def way_to_food(me):
    """Up the slope of the grass, or toward the nearest prey that is not in sight yet."""
    if me.stalk.on and me.stalk.species and getattr(me, "hungry", True):
        near = me.near(me.stalk.species, 2.5 * me.stalk.radius)
        game = (other for other in near if not me.spared >> int(other.species) & 1)
        prey = min(game, key=lambda other: me.distance(other), default=None)
        return unit(*me.offset(prey)) if prey else (0.0, 0.0)
    if me.graze.on:
        around = me.cell.plot.around(3)
        level = mean((plot.grass for plot in around), 0)
        slope_x = sum((plot.grass - level) * me.offset(plot)[0] for plot in around)
        slope_y = sum((plot.grass - level) * me.offset(plot)[1] for plot in around)
        urge = (1 - me.belly) / max(hypot(slope_x, slope_y), 60)
        return urge * slope_x, urge * slope_y
    return 0.0, 0.0


@step(having("migrate"), every=2 * ROUND)
def keep_course(me):
    mates, middle_x, middle_y, along_x, along_y, lingering = 0, 0.0, 0.0, 0.0, 0.0, 0
    for other in me.near(me.species, me.migrate.radius):
        mates += 1
        middle_x += me.offset(other)[0]
        middle_y += me.offset(other)[1]
        along_x += cos(other.course)
        along_y += sin(other.course)
        lingering += other.graze.fired or other.devour.fired or other.rest.fired
    middle_x, middle_y = middle_x / max(mates, 1), middle_y / max(mates, 1)

    # The pull is for those outside the disc that the herd fills, and a throng pushes instead.
    disc = me.migrate.spacing * sqrt(0.276 * (mates + 1))
    pull = min(max(hypot(middle_x, middle_y) / max(disc, 1) - 0.6, 0), 1.5)
    is_throng = mates > 2 * me.migrate.herd
    follow = 0 if is_throng else 1.5 / max(mates, 1)
    inward_x, inward_y = unit(middle_x, middle_y)
    if is_throng:
        pull = -0.3
    food_x, food_y = way_to_food(me)
    own = me.course + uniform(-30, 30)
    dx = cos(own) + follow * along_x + pull * inward_x + 0.7 * food_x
    dy = sin(own) + follow * along_y + pull * inward_y + 0.7 * food_y
    me.course = open_way(me, bearing(dx, dy), 8 + 8 * me.body.size)

    # Those in front wait for those who eat or rest, and those behind hurry.
    behind = pull * (cos(me.course) * inward_x + sin(me.course) * inward_y)
    me.haste = min(max(1 - 1.5 * lingering / max(mates, 1), 0.2) + max(behind, 0) / 2, 1.2)
