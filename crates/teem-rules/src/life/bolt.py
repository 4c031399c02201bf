"""Fear. An animal bolts at one level of fright and stops at a far lower, so it cannot flicker."""

BOLTS = 0.5
CALMS = 0.2
HEARSAY = 0.0625  # what an alarm loses as it is passed on
STEALTH = 0.3  # the share of its sight at which it notices a threat that stands still
UNEASE = 1.25  # how much farther off a threat keeps a running animal going
RUNWAY = 36  # cells


@drive(fright=0.0, alarmed=False, threat_x=0.0, threat_y=0.0, escape=0.0)
def bolt(me):
    if not me.alarmed:
        return skip("calm")
    return heading(me.escape + 9 * swing(me, 128), me.bolt.speed * vigour(me))


def fright_of(me, threat, walk):
    haste = min(hypot(threat.vx, threat.vy) / max(threat.body.max_speed, 0.001), 1)
    notice = me.bolt.radius * (STEALTH + (1 - STEALTH) * haste)
    if not (me.alarmed or is_in_view(me, threat, me.bolt.view)):
        notice /= 2
    if walk <= notice:
        return 1 - 0.001 * walk / notice
    return max(UNEASE - walk / notice, 0) / (UNEASE - 1) * (BOLTS - 0.001)


def walk_from(me, threat):
    """Straight, or by one turn at a place to the side of what stands between them."""
    if me.sees(threat):
        return me.distance(threat)
    dx, dy = me.offset(threat)
    aside = (step / 4 for step in range(-4, 5) if step != 0)
    turns = (me.cell.at(round(dx / 2 - share * dy), round(dy / 2 + share * dx)) for share in aside)
    walks = (
        me.distance(turn) + threat.distance(turn)
        for turn in turns
        if turn and turn.material == "air" and me.sees(turn) and threat.sees(turn)
    )
    return min(walks, default=2 * me.bolt.radius)


@step(having("bolt"), every=ROUND)
def watch(me):
    me.fright = max(me.fright - 0.8 * ROUND / me.bolt.calming, 0) if me.bolt.on else 0
    if me.bolt.on and not me.alarmed:
        near = me.near(having("bolt"), me.bolt.alarm)
        criers = (other for other in near if other.fright >= BOLTS + HEARSAY)
        if crier := best_in_sight(me, criers, lambda other: other.fright):
            me.fright = crier.fright - HEARSAY
            me.threat_x, me.threat_y = crier.threat_x, crier.threat_y

    if me.bolt.on and me.bolt.species:
        near = me.near(me.bolt.species, UNEASE * me.bolt.radius)
        threats = (other for other in near if not other.hidden)
        worst = 0.0
        # Matter may keep off the one that looks worst, so it then weighs others.
        for miss in range(4):
            threat = max(
                threats,
                key=lambda one: fright_of(me, one, me.distance(one)) + miss * random(),
                default=None,
            )
            if threat is None:
                break
            felt = fright_of(me, threat, walk_from(me, threat))
            if felt > worst:
                worst, me.threat_x, me.threat_y = felt, threat.x, threat.y
            if me.sees(threat):
                break
        me.fright = max(me.fright, worst)

    me.alarmed = me.fright >= (CALMS if me.alarmed else BOLTS)
    if me.alarmed:
        away = bearing(*me.offset((me.threat_x, me.threat_y))) + 180
        herd_x = sum(me.offset(other)[0] for other in company(me))
        herd_y = sum(me.offset(other)[1] for other in company(me))
        pull = 3 * max(hypot(herd_x, herd_y), 1)
        course = bearing(cos(away) + herd_x / pull, sin(away) + herd_y / pull)
        me.escape = open_way(me, course, RUNWAY)
