"""Lying down."""


@drive(astray=False)
def rest(me):
    if not getattr(me, "winded", 0):
        if not getattr(me, "sated", False):
            return skip("not tired")
        if me.astray:
            return skip("left behind")
    return stay()


@step(having("rest"), every=ROUND)
def look_for_company(me):
    if getattr(me, "sated", False):
        me.astray = is_left_behind(me)
