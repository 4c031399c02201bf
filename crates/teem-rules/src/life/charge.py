"""The sprint, the kill, and the carcass that it leaves."""

# A plot holds one carcass: the share of it that is left, where it lies, and what it was.
plots.meat = 0.0
plots.carcass_x = 0.0
plots.carcass_y = 0.0
plots.carcass_size = 1.0
plots.carcass_species = 0

ROTTING = 2400  # ticks in which one that nobody eats is gone
CATCHING_BREATH = 64  # ticks after a kill


# `kill` is the species of one that it has yet to lay down, or -1.
@drive(
    quarry=-1, charging=False, patience=0, winded=0, kill=-1, kill_x=0.0, kill_y=0.0, kill_size=1.0
)
def charge(me):
    if me.winded:
        return skip("winded")
    quarry = find(me.stalk.species, me.quarry) if me.stalk.on else None
    if quarry is None:
        return skip("no quarry")
    if not me.charging:
        return skip("quarry too far")
    speed = me.charge.speed * vigour(me)
    lead = min(me.distance(quarry) / max(speed + hypot(quarry.vx, quarry.vy), 0.01), 30)
    return toward((quarry.x + lead * quarry.vx, quarry.y + lead * quarry.vy), speed)


@step(having("charge"))
def strike(me):
    if not (me.stalk.on and me.stalk.species and me.charging):
        return
    game = (one for one in me.touching(me.stalk.species) if not me.spared >> int(one.species) & 1)
    if me.charge.fired and (prey := me.eat(game)):
        tally("kills")
        tally("eaten", of=prey.species)
        me.kill, me.kill_size = int(prey.species), prey.body.size
        me.kill_x, me.kill_y = prey.x, prey.y
        give_up(me, CATCHING_BREATH)
    elif find(me.stalk.species, me.quarry) is None:
        give_up(me, CATCHING_BREATH)
    elif me.patience == 0:
        give_up(me, me.charge.recovery)


@step(having("charge"), every=ROUND // 2)
def lay_down(me):
    if me.kill >= 0 and (plot := me.claim(me.cell.plot)):
        # An older carcass is heaped with this one, if it is within sight.
        is_heaped = plot.meat > 0 and me.sees((plot.carcass_x, plot.carcass_y))
        older = plot.meat * plot.carcass_size if is_heaped else 0
        plot.meat = min(1 + max(older, 0) / me.kill_size, 1000)
        plot.carcass_x, plot.carcass_y = me.kill_x, me.kill_y
        plot.carcass_size, plot.carcass_species = me.kill_size, me.kill
        me.kill = -1


@step(plots, every=8 * ROUND)
def rot(plot):
    plot.meat = max(plot.meat - 8 * ROUND / ROTTING, 0)
