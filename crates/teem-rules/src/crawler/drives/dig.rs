use crate::catalog::{DriveInfo, Number, Setting};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "dig",
    about: "Takes a grain where the tunnel is tight, as at its end, and now and then starts a branch in a thick wall.",
    settings: &[
        Setting::number(rule::DIG_ANGLE, "angle", Number::degrees(40.0, 90.0),
            "The downward slope that it prefers."),
        Setting::number(rule::DIG_STRENGTH, "strength", Number::share(0.8),
            "The greatest `hardness` that it can dig. Harder powder also takes longer."),
        Setting::number(rule::DIG_ROOM, "room", Number::whole("cells", 22, 1, 137),
            "It digs while no more than this many of the 37 nearest cells are air. More makes wider tunnels."),
        Setting::number(rule::DIG_BRANCH, "branch", Number::share(0.0003),
            "Its chance in each tick of starting a branch."),
        Setting::number(rule::DIG_WALL, "wall", Number::whole("cells", 10, 0, 48),
            "The thickness of ground that it leaves between tunnels."),
        Setting::number(rule::DIG_REACH, "reach", Number::whole("cells", 12, 0, 1000),
            "How far from home it may break the surface."),
        Setting::number(8, "pull", Number::share(0.5), "x"),
Setting::number(10, "r2", Number::whole("x", 18, 0, 1000), "x"),
Setting::number(11, "nook", Number::whole("x", 3, 0, 1000), "x"),
Setting::number(12, "expo", Number::whole("x", 3000, 0, 100000), "x"),
Setting::number(13, "fan", Number::whole("x", 4000, 0, 100000), "x"),
Setting::number(14, "minfit", Number::whole("x", 13000, 0, 100000), "x"),
Setting::number(15, "noise", Number::whole("x", 4000, 0, 60000), "x"),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::cell::cells::*;
    use crate::crawler::decision::crawler_decision::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::drive::stacks::*;
    use crate::sand::powder::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;
    use wgsl_rs::std::*;

    pub const DIG_ANGLE: u32 = 3u32;
    pub const DIG_STRENGTH: u32 = 4u32;
    pub const DIG_ROOM: u32 = 5u32;
    pub const DIG_BRANCH: u32 = 6u32;
    pub const DIG_WALL: u32 = 7u32;
    pub const DIG_REACH: u32 = 9u32;

    /// The air around an ant: how much, and which way leads from it into the ground.
    #[derive(Clone, Copy)]
    pub struct Room {
        pub air: u32,
        pub x: i32,
        pub y: i32,
    }

    pub fn dig<W: World>(w: W, ant: Crawler, block: u32) -> Decision {
        #![inline]
        if ant.load != AIR {
            return suppressed(Reason::Carrying);
        }
        let outdoors = under_sky::<W>(w, ant);
        if outdoors && !may_break_ground::<W>(w, ant, block) {
            return suppressed(Reason::OnSurface);
        }
        let airy = airy_ways::<W>(w, ant);
        let grains = powdery_ways::<W>(w, ant) & reachable_ways(airy);
        if grains == 0u32 {
            return suppressed(Reason::NoPowder);
        }
        if is_trapped::<W>(w, ant) {
            return loosen::<W>(w, ant, block, grains & 224u32, UPWARD);
        }
        let room = room_around::<W>(w, ant, W::setting(w, block + 10u32) as i32);
        let odds = select(W::setting(w, block + DIG_BRANCH), ONE / 16u32, outdoors);
        let tight = room.air <= W::setting(w, block + DIG_ROOM) || count_one_bits(airy) <= W::setting(w, block + 11u32);
        if !tight && !chance(luck::<W>(w, ant, block), odds) {
            return suppressed(Reason::Roomy);
        }
        let axis = select(angle_of(room.x, room.y), ant.heading, room.x == 0i32 && room.y == 0i32);
        if !is_thick::<W>(w, ant, axis, W::setting(w, block + DIG_WALL) as i32, W::setting(w, block + 13u32) as i32) {
            return suppressed(Reason::ThinWall);
        }
        loosen::<W>(w, ant, block, grains, sloped::<W>(w, ant, block, axis))
    }

    /// Close to home, but not on its doorstep.
    pub fn may_break_ground<W: World>(w: W, ant: Crawler, block: u32) -> bool {
        #![inline]
        let reach = W::setting(w, block + DIG_REACH);
        home_within::<W>(w, ant, reach) && !home_within::<W>(w, ant, reach / 4u32)
    }

    pub fn powdery_ways<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        let mut ways = 0u32;
        for way in 0u32..8u32 {
            ways |= select(0u32, 1u32, is_powder(neighbour::<W>(w, ant, way))) << way;
        }
        ways
    }

    pub fn room_around<W: World>(w: W, ant: Crawler, r2: i32) -> Room {
        #![inline]
        let mut room = Room { air: 0u32, x: 0i32, y: 0i32 };
        for row in 0i32..11i32 {
            for column in 0i32..11i32 {
                let dx = column - 5i32;
                let dy = row - 5i32;
                if dx * dx + dy * dy <= r2 && is_air::<W>(w, column_of(ant) + dx, row_of(ant) + dy) {
                    room.air += 1u32;
                    room.x -= dx;
                    room.y -= dy;
                }
            }
        }
        room
    }

    /// Whether a fan of feelers about `axis` meets no air. This keeps tunnels from merging into
    /// a pit and from breaking out through the surface.
    pub fn is_thick<W: World>(w: W, ant: Crawler, axis: u32, wall: i32, fan: i32) -> bool {
        #![inline]
        for feeler in 0i32..7i32 {
            let angle = rotated(axis, (feeler - 3i32) * fan);
            let mut cells = wall;
            while cells > 2i32 {
                let x = column_of(ant) + cosine(angle) * cells / UNIT;
                let y = row_of(ant) + sine(angle) * cells / UNIT;
                let felt = material_of(cell_at::<W>(w, x, y));
if felt == AIR || felt == trait_of::<W>(w, ant, CRAWLER_HOME) { return false;
                }
                cells -= 2i32;
            }
        }
        true
    }

    /// The tunnel's `axis`, bent toward the preferred slope on the side to which it leans.
    pub fn sloped<W: World>(w: W, ant: Crawler, block: u32, axis: u32) -> u32 {
        #![inline]
        if !has_gravity::<W>(w) {
            return axis;
        }
        let angle = W::setting(w, block + DIG_ANGLE);
        let lean = cosine(axis) * 2i32 + facing::<W>(w, ant);
        let slope = select(angle, HALF_TURN - angle, lean < 0i32);
        turn_toward(axis, slope, W::setting(w, block + 8u32))
    }

    /// Whether the packed powder at (x, y), if any, would stay up with a pillar only to `side`.
    pub fn juts_safely<W: World>(w: W, x: i32, y: i32, side: i32, extra: i32) -> bool {
        #![inline]
        let material = W::material(w, material_of(cell_at::<W>(w, x, y)));
        (distance_to_pillar::<W>(w, x, y, side, material.span) + extra) * 2i32 <= material.span
    }

    /// How many cells of packed powder hang over a gap, from beside (x, y) on to `side`.
    pub fn overhang<W: World>(w: W, x: i32, y: i32, side: i32) -> i32 {
        #![inline]
        let mut cells = 0i32;
        while cells < MAX_SPAN
            && is_packed(cell_at::<W>(w, x + side * (cells + 1i32), y))
            && !is_settled(cell_at::<W>(w, x + side * (cells + 1i32), y + 1i32))
        {
            cells += 1i32;
        }
        cells
    }

    /// Whether taking the grain at (x, y) would bring down the roof above it or a ledge beside it.
    pub fn undermines<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        if !has_gravity::<W>(w) {
            return false;
        }
        let left = overhang::<W>(w, x, y, -1i32) == 0i32 || juts_safely::<W>(w, x - 1i32, y, -1i32, 0i32);
        let right = overhang::<W>(w, x, y, 1i32) == 0i32 || juts_safely::<W>(w, x + 1i32, y, 1i32, 0i32);
        let roof = !is_packed(cell_at::<W>(w, x, y - 1i32))
            || juts_safely::<W>(w, x, y - 1i32, -1i32, overhang::<W>(w, x, y - 1i32, 1i32))
            || juts_safely::<W>(w, x, y - 1i32, 1i32, overhang::<W>(w, x, y - 1i32, -1i32));
        !(left && right && roof)
    }

    /// Works at the best grain that is soft enough, and takes it when it comes free.
    pub fn loosen<W: World>(w: W, ant: Crawler, block: u32, grains: u32, aim: u32) -> Decision {
        #![inline]
        let bent = rotated(aim, signed_within(luck::<W>(w, ant, block + 1u32), W::setting(w, block + 15u32)));
        let mut decision = suppressed(Reason::NoPowder);
        let mut best = -1000000i32;
        let mut hardness = 0u32;
        for way in 0u32..8u32 {
            let turn = abs(turn_between(bent, way * EIGHTH_TURN));
            if !has_way(grains, way) || turn > (W::setting(w, block + 14u32) as i32) {
                continue;
            }
            let x = column_of(ant) + way_x(way);
            let y = row_of(ant) + way_y(way);
            let material = W::material(w, material_of(cell_at::<W>(w, x, y)));
            let mut exposure = 0i32;
            for side in 0u32..8u32 {
                exposure += select(0i32, 1i32, is_air::<W>(w, x + way_x(side), y + way_y(side)));
            }
            let score = exposure * (W::setting(w, block + 12u32) as i32) - turn;
            if material.hardness > W::setting(w, block + DIG_STRENGTH) || material.hardness >= ONE {
                decision.reason = Reason::TooHard;
            } else if score > best && (is_trapped::<W>(w, ant) || !undermines::<W>(w, x, y)) {
                best = score;
                hardness = material.hardness;
                decision = take_from(way);
            }
        }
        if chance(luck::<W>(w, ant, block + 2u32), hardness) {
            return intend(DO_WAIT, aim);
        }
        decision
    }
}
