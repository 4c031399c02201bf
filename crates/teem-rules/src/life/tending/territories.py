"""Whose ground a cell is. Rivals each have the columns nearest to their own homes."""

cells.below_ground = False  # it is set as the world is made
cells.territory = -1  # in the top row: the number of a home's material


def home_in(cell):
    return max((number for number, home in HOMES if cell.material == home), default=-1)


@step(cells, every=TENDING)
def find_homes(cell):
    if len(HOMES) > 1 and cell.y == 0:
        cell.territory = max(home_in(cell.at(0, down)) for down in range(height))


@step(cells, every=TENDING)
def share_out_ground(cell):
    if len(HOMES) > 1 and cell.y == 0:
        row = (cell.at(x - cell.x, 0) for x in range(width))
        posts = (64 * abs(top.x - cell.x) + top.territory for top in row if top.territory >= 0)
        cell.territory = min(posts, default=64) % 64 or -1


def is_nest(cell, home):
    is_hollow = cell.below_ground and cell.material == "air"
    return is_hollow and cell.at(0, -cell.y).territory in (-1, home)
