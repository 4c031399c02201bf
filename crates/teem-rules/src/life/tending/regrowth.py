"""One material grows back where it stood at the start.

From above, the very cells do. From the side, a column comes up through any powder that has been dumped
on it, until it stands as high above that as it once did.
"""

cells.root_NTH = -1  # 1 where it stood, and 0 elsewhere, once it has been looked for
cells.sprout_NTH = 0


def run_NTH(cell, down, most, test):
    """How many cells in a column pass a test, from this one on."""
    count = 0
    for step in range(min(most, height - cell.y if down > 0 else cell.y + 1)):
        if not test(cell.at(0, step * down)):
            break
        count += 1
    return count


def is_root_NTH(cell):
    return cell.root_NTH == 1


def is_own_NTH(cell):
    return cell.material == MATERIAL


def foot_NTH(root):
    return root.at(0, run_NTH(root, 1, height, is_root_NTH) - 1) if HAS_GRAVITY else root


def heap_NTH(foot):
    """The cells from a foot up that growth comes through."""
    if not HAS_GRAVITY:
        return 0
    return run_NTH(foot, -1, height, lambda cell: is_own_NTH(cell) or cell.material in POWDERS)


def is_gap_NTH(root):
    """A column has as many of these as it lacks cells."""
    if not HAS_GRAVITY:
        return root.material == "air"
    foot = foot_NTH(root)
    heap = heap_NTH(foot)
    if heap > foot.y:
        return False
    free = foot.at(0, -heap)
    standing = 0
    if free.y + 1 < height:
        # Nothing grows on a grain that is still rolling.
        if free.at(0, 1).loose:
            return False
        standing = run_NTH(free.at(0, 1), 1, heap, is_own_NTH)
    lack = run_NTH(foot, -1, height, is_root_NTH) - standing
    return foot.y - root.y < run_NTH(free, -1, lack, lambda cell: cell.material == "air")


@step(plots, every=PERIOD)
def pick_gaps_NTH(plot):
    """They lie side by side: single cells would be eaten before any trail led to them."""
    gaps = (cell for cell in cells if is_root_NTH(cell) and is_gap_NTH(cell))
    count, rounds = len(gaps), tick // PERIOD
    allowance = WHOLE + floor(rounds * FRACTION) - floor((rounds - 1) * FRACTION)
    first = floor(rounds * 0.618034 % 1 * count)
    for more in range(number_of(plot), min(allowance, count), len(plots)):
        foot_NTH(nth(gaps, (first + more) % count)).sprout_NTH += 1


@step(cells, every=PERIOD)
def shoot_NTH(cell):
    if HAS_GRAVITY and cell.sprout_NTH:
        shoots, heap = cell.sprout_NTH, heap_NTH(cell)
        cell.sprout_NTH = 0
        for more in range(shoots):
            cell.at(0, -heap - more).sprout_NTH += 1


@step(cells, every=PERIOD)
def regrow_NTH(cell):
    if cell.root_NTH < 0:
        cell.root_NTH = int(is_own_NTH(cell))
    if cell.sprout_NTH:
        cell.material, cell.sprout_NTH = MATERIAL, 0
        tally(REGROWN)
