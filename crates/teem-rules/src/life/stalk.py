"""Picking a quarry, and creeping up on it."""

SULK = 64  # ticks for which a hunter lies low after a stalk that came to nothing


# `quarry` is an id, or -1. `spared` has a bit for each species. The ambush is from the quarry.
@drive(quarry=-1, charging=False, patience=0, winded=0, spared=0, ambush_x=0.0, ambush_y=0.0)
def stalk(me):
    if me.winded:
        return skip("winded")
    quarry = find(me.stalk.species, me.quarry)
    if quarry is None or me.charging:
        return skip("no quarry" if getattr(me, "hungry", True) else "not hungry")
    goal = (quarry.x + me.ambush_x, quarry.y + me.ambush_y)
    if me.distance(quarry) >= me.stalk.radius / 2:
        return toward(goal)
    # It lies in wait for a quarry that is walking toward it.
    dx, dy = me.offset(quarry)
    speed = hypot(quarry.vx, quarry.vy)
    if speed > me.stalk.speed and -(dx * quarry.vx + dy * quarry.vy) > speed * hypot(dx, dy) / 2:
        return stay()
    return toward(goal, me.stalk.speed)


def way_to_its_herd(prey):
    mates = prey.near(prey.species, 30 * prey.body.size)
    return (
        mean((prey.offset(other)[0] for other in mates), 0),
        mean((prey.offset(other)[1] for other in mates), 0),
    )


def is_spared(me, kind):
    is_scarce = len(kind) < floor(me.stalk.scarce * kind.body.capacity)
    return is_scarce or len(me.near(kind, me.stalk.radius)) < me.stalk.fewest


def straggler(me):
    """The prey in sight that is farthest from the others, weakest, slowest and nearest."""
    game = (
        other
        for other in me.near(me.stalk.species, me.stalk.radius)
        if not (me.spared >> int(other.species) & 1 or other.hidden)
        and not getattr(other, "alarmed", False)
        and is_in_view(me, other, me.stalk.view)
    )
    middle_x = mean((me.offset(other)[0] for other in game), 0)
    middle_y = mean((me.offset(other)[1] for other in game), 0)

    def out(other):
        return hypot(me.offset(other)[0] - middle_x, me.offset(other)[1] - middle_y)

    edge = 4 * mean((out(other) for other in game), 0) + 1

    def ease(other):
        haste = min(hypot(other.vx, other.vy) / max(other.body.max_speed, 0.001), 1)
        weakness = 3 * (1 - vigour(other)) - haste / 2
        return 2 * min(out(other) / edge, 1) + weakness - me.distance(other) / me.stalk.radius

    return best_in_sight(me, game, ease)


@step(having("stalk"), every=ROUND)
def prowl(me):
    me.winded, me.patience = max(me.winded - ROUND, 0), max(me.patience - ROUND, 0)
    tally("hunts_begun", 0)
    tally("kills", 0)
    if getattr(me, "feeding", False) or not (me.stalk.on and me.stalk.species):
        give_up(me, 0)
        return
    if me.winded or me.charging:
        return
    quarry = find(me.stalk.species, me.quarry)
    if me.quarry < 0:
        if not getattr(me, "hungry", True):
            return
        me.spared = sum(is_spared(me, kind) << int(kind) for kind in me.stalk.species)
        quarry = straggler(me)
        if quarry is None:
            return
        tally("hunts_begun")
        me.quarry, me.patience = quarry.id, me.stalk.patience
    if quarry is None or me.distance(quarry) > 1.5 * me.stalk.radius or not me.sees(quarry):
        give_up(me, SULK)
        return
    bolts = getattr(quarry, "alarmed", False)
    if me.charge.on and me.distance(quarry) <= me.charge.distance * (1.5 if bolts else 1):
        me.charging, me.patience = True, me.charge.stamina
    elif bolts or me.patience == 0:
        give_up(me, SULK)
    else:
        # It makes for the side on which the quarry's herd is, to come between the two.
        dx, dy = way_to_its_herd(quarry)
        share = min(0.5, me.distance(quarry) / 3 / max(hypot(dx, dy), 0.001))
        me.ambush_x, me.ambush_y = share * dx, share * dy
