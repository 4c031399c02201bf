"""A pather's catch. Its way to the prey is planned on the host."""

REACH = 0.75  # cells
AT_MEAL = 2  # what `doing` is then


@step(having("hunt"))
def catch(me):
    if not (me.hunt.on and me.hunt.prey and me.doing < AT_MEAL):
        return
    if prey := me.eat(me.touching(me.hunt.prey, REACH)):
        tally("caught", of=prey.species)
        tally("eaten", of=prey.species)
        me.meal = max(me.hunt.meal, 1)
