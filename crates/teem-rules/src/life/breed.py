"""Births, and deaths of old age."""


# `longevity` is its share of the species' lifespan.
@drive(longevity=1.0)
def breed(me):
    if me.age < me.breed.maturity:
        return skip("too young")
    if not is_well_fed(me):
        return skip("too thin")
    return skip("alarmed" if getattr(me, "alarmed", False) else "nothing to do")


def is_well_fed(me):
    return not hasattr(me, "belly") or me.belly >= THIN + me.breed.cost * (1 - THIN)


@start(having("breed"))
def grow_up(me):
    """Those that were not born here are grown, with a quarter of their adult life ahead."""
    if me.breed.on:
        me.longevity = uniform(0.75, 1.25)
        life = me.breed.lifespan * me.longevity
        age = me.breed.maturity + 0.75 * random() * max(life - me.breed.maturity, 0)
        me.age = ceil(min(age, 0.75 * life) if life else age)


def room(me):
    if me.breed.capacity == 0:
        return 1.0
    if me.breed.territory:
        return 1 - (1 + len(me.near(me.species, me.breed.territory))) / me.breed.capacity
    return 1 - len(me.species) / me.breed.capacity


def has_mate(me):
    near = me.near(me.species, me.breed.courtship)
    adults = (other for other in near if other.age >= me.breed.maturity)
    return me.breed.courtship == 0 or best_in_sight(me, adults, lambda other: random()) is not None


@step(having("breed"), every=ROUND)
def bear(me):
    if not me.breed.on:
        return
    if 0 < me.breed.lifespan * me.longevity <= me.age:
        # One that carries something lives on until it has put that down.
        if not me.carrying:
            tally("deaths")
            me.die()
        return
    is_ready = me.age >= me.breed.maturity and is_well_fed(me) and not getattr(me, "alarmed", False)
    if is_ready and chance(ROUND / me.breed.interval) and chance(room(me)) and has_mate(me):
        young = me.hatch()
        young.longevity = uniform(0.75, 1.25)
        side = me.heading + 90
        young.move_to((me.x + me.body.size * cos(side), me.y + me.body.size * sin(side)))
        if hasattr(me, "belly") and me.breed.cost:
            me.belly -= me.breed.cost
            young.belly = me.breed.cost


@step(having("breed"), every=ROUND)
def count_births(me):
    """A budget may have refused some of them."""
    tally("births", me.age == 0)
