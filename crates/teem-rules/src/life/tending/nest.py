"""How much room one species has, and whether it has lost much of that.

This stands in for what real ants tell from how often they meet.
"""


@step(KIND, every=TENDING)
def survey_NTH(me):
    area = sum(is_nest(cell, HOME_NUMBER) for cell in cells)
    ants = sum(len(kind) for kind in HOUSED)
    me.nest_room = area / ants

    # The most area that it has had, as far as its ants still need it.
    held = max(max((ant.nest_held for ant in KIND), default=0), area)
    me.nest_held = held if held / ants <= me.body.space else floor(ants * me.body.space)
    lost = me.nest_held - area
    # A few grains that roll back into a first hole are no collapse.
    grave = max(me.nest_held // 4, floor(me.body.space))
    if lost > (0 if any(ant.nest_rally > 0 for ant in KIND) else grave):
        # Some always carry on, so a colony that cannot mend its nest still eats.
        me.nest_rally = min(max(3.5 * (lost / me.nest_held), 0.25), 0.875)
    else:
        me.nest_rally = 0
