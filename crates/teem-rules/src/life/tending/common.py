"""What the rules in this folder share. The scene fills in their capitalised names that have no value."""

TENDING = 120  # ticks from one round of a colony's affairs to the next


def number_of(plot):
    """In reading order. Plots share out work that belongs to no one place."""
    return floor(plot.y / 8) * ceil(width / 8) + floor(plot.x / 8)
