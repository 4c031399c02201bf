"""What the drives of life share."""

ROUND = 8  # ticks from one look around to the next

# Shares of a belly. An animal is hungry from the first until it is sated.
HUNGRY = 0.5
PECKISH = 0.75
SATED = 0.95
THIN = 0.25


def digest(me, fast, is_tempted):
    me.belly = min(max(me.belly - ROUND * me.upkeep / fast, 0), 1)
    me.hungry = me.belly < (SATED if me.hungry else PECKISH if is_tempted else HUNGRY)
    me.sated = me.belly >= (PECKISH if me.sated else SATED)
    if me.belly == 0:
        tally("deaths")
        me.die()


def vigour(animal):
    """The share of its speed that it has. The young, the thin and the aged each lack a seventh."""
    frailties = int(getattr(animal, "belly", 1) < THIN)
    if animal.breed.on:
        life = animal.breed.lifespan * getattr(animal, "longevity", 1)
        frailties += (animal.age < animal.breed.maturity / 2) + (0 < life * 0.875 < animal.age)
    return 1 - animal.id % 61 / 732 - frailties / 7


def company(me):
    return me.near(me.species, 10 * me.body.size)


def is_left_behind(me):
    return len(company(me)) < 2 and len(me.near(me.species, 40 * me.body.size)) > 3


def swing(me, ticks):
    """A slow swing from -1 to 1, in a period of its own between `ticks` and twice that."""
    period = ticks + me.id % 97 * ticks // 97
    return sin((tick % period / period + me.id % 29 / 29) * 360)


def bearing(dx, dy):
    return atan2(dy, dx)


def is_in_view(me, other, view):
    return view >= 360 or cos(bearing(*me.offset(other)) - me.heading) >= cos(view / 2)


def best_in_sight(me, group, merit, place=lambda one: one):
    """Looks at the best first. While matter hides its pick, it picks more at random."""
    for miss in range(6):
        best = max(group, key=lambda one: merit(one) + miss * miss * random(), default=None)
        if best is None or me.sees(place(best)):
            return best
    return None


def open_way(me, course, runway):
    """The way nearest to `course`, in degrees, with the most open ground ahead."""

    def is_clear(way, share):
        return me.sees((me.x + share * runway * cos(way), me.y + share * runway * sin(way)))

    def merit(way):
        clear = sum(is_clear(way, quarter / 4) for quarter in range(1, 5))
        return 1.5 * clear + 2 * cos(way - course) + cos(way - me.heading)

    if is_clear(course, 1):
        return course % 360
    return max((course + 22.5 * turn for turn in range(-7, 9)), key=merit) % 360


def give_up(me, ticks):
    me.quarry, me.charging, me.winded = -1, False, ticks
