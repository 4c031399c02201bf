"""A player's will, which comes as assignments to these variables.

It joins the code of any scene, so its names are such as no scene would choose.
"""

PLAYED_REACH = 1.5  # cells beyond its own size
DIGGING_TICKS = 2  # to take a grain, and again to be rid of it


def is_home_with_food(me):
    if not (me.deposit.on or me.deliver.on):
        return False
    is_at_home = any(cell.material == me.body.home for cell in me.cell.around(1))
    return is_at_home and me.carrying == me.body.food


def faces_grain(me):
    length = max(hypot(me.will_x, me.will_y), 0.001)
    ahead = me.cell.at(round(me.will_x / length), round(me.will_y / length))
    return ahead is not None and ahead.powder


# `will_x` and `will_y` are the way to go. The last two ask for one act, and are cleared by it.
@drive(played=False, will_x=0.0, will_y=0.0, digs=False, grabs=False, bites=False)
def play(me):
    if not me.played:
        return skip("nobody plays it")
    if is_home_with_food(me):
        return skip("hands its food over")
    if not (me.will_x or me.will_y) or me.digs and faces_grain(me):
        return stay()
    return heading(atan2(me.will_y, me.will_x))


def played_lead(me, cell):
    """How far ahead a cell lies: the way that the player wants, or else the way that it faces."""
    way = atan2(me.will_y, me.will_x) if me.will_x or me.will_y else me.heading
    dx, dy = me.offset(cell)
    return cos(atan2(dy, dx) - way)


def can_be_grabbed(me, cell):
    return cell.material == me.body.food or me.dig.on and cell.powder


def place_for_load(me):
    if me.digs and me.play.throw:
        aside = round(-me.play.throw if me.will_x > 0 else me.play.throw)
        column = (me.cell.at(aside, row - me.cell.y) for row in range(height))
        matter = (cell for cell in column if cell and cell.material != "air")
        if ground := min(matter, key=lambda cell: cell.y, default=None):
            return ground.at(0, -1)
    room = (cell for cell in me.cell.around(1) if cell.material == "air")
    return min(room, key=lambda cell: played_lead(me, cell), default=None)


@step(having("play"))
def played_grab(me):
    if not (me.grabs or me.digs and faces_grain(me) and tick % DIGGING_TICKS == 0):
        return
    me.grabs = False
    if me.dig.on or me.forage.on or me.collect.on:
        if me.carrying:
            me.drop(place_for_load(me))
        else:
            matter = (cell for cell in me.cell.around(1) if can_be_grabbed(me, cell))
            if ahead := max(matter, key=lambda cell: played_lead(me, cell), default=None):
                me.take(ahead)


@step(having("play"))
def played_bite(me):
    if not me.bites:
        return
    me.bites = False
    reach = me.body.size + PLAYED_REACH
    if me.play.prey and (prey := me.eat(me.touching(me.play.prey, reach))):
        tally("bitten", of=prey.species)
        if hasattr(me, "belly"):
            me.belly = 1
