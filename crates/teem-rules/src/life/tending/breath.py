"""An ant drowns in liquid, and a swimmer dies that is stranded outside what it `lives_in`."""


@step(KIND, every=60)
def breathe_NTH(me):
    is_out = (me.cell.material in MATERIALS) != SWIMS
    me.gasps = me.gasps + 1 if is_out else 0
    is_spent = me.gasps > (10 if SWIMS else 2)
    tally("drowned", is_spent and not SWIMS)
    tally("stranded", is_spent and SWIMS)
    if is_spent:
        me.die()
