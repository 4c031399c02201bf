"""Old age, and the counts of all colonies."""


@step(ANTS, every=TENDING)
def die_of_age(me):
    tally("ants_hatched", 0)
    # It lives on until it has put down its load, so that no matter is lost.
    if 0 < me.body.life <= me.age and not me.carrying:
        tally("ants_died")
        me.die()


@metric
def emergency():
    return sum(any(getattr(ant, "nest_rally", 0) > 0 for ant in kind) for kind in ANTS)
