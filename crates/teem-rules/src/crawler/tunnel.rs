//! Where a digger takes the next grain of a tunnel.
//!
//! No ant has a plan of the nest. Tunnels grow because their ends feel tight, branch because a
//! notch in a wall feels like an end, and stay apart because ants leave thin walls alone.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_tunnel {
    use crate::cell::cells::*;
    use crate::crawler::chamber::crawler_chamber::*;
    #[wgsl_rs::wgsl_ignore]
    use crate::crawler::drives::dig::*;
    use crate::crawler::duty::crawler_duty::*;
    use crate::crawler::ground::crawler_ground::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// Ticks on flat ground near home, on average, before it breaks the surface.
    pub const GROUNDBREAKING: u32 = 24u32;
    /// 71°: the neck is steep, to get under a thick roof soon.
    pub const NECK_SLOPE: u32 = 13000u32;
    /// These two are in 16ths of a cell.
    pub const TUNNEL_RADIUS: i32 = 24i32;
    /// With its room's middle this far off, an ant stands in a hollow and not at a flat wall.
    pub const HOLLOW: i32 = 29i32;
    /// The side of a patch of soil with one grain, in cells.
    pub const SOIL_PATCH: i32 = 8i32;
    /// With this many of the 89 nearest cells air, an ant is in a chamber and not in a tunnel.
    pub const CHAMBER_AIR: u32 = 34u32;
    /// How many times likelier a notch in a chamber's wall is to be dug on than a smooth place.
    pub const BUDDING: u32 = 20u32;
    /// How many times more readily it starts a branch after a collapse.
    pub const HASTE: u32 = 8u32;

    /// Smooths a wall, carries a tunnel on or starts a branch.
    pub fn tunnel<W: World>(w: W, ant: Crawler, block: u32, grains: u32) -> Intent {
        #![inline(always)]
        let room = room_around::<W>(w, ant);
        let bump = bump_in_wall::<W>(w, ant, block, grains, room);
        if bump != NO_WAY {
            return work_at::<W>(w, ant, block, bump);
        }
        if !chance(luck::<W>(w, ant, salt_of::<W>(w, block)), urge::<W>(w, ant, block, room)) {
            return skip(Reason::Roomy);
        }
        work_at::<W>(w, ant, block, grain_ahead::<W>(w, ant, block, grains, room))
    }

    /// A grain that sticks out into a tunnel. Taking those smooths walls and opens up junctions.
    pub fn bump_in_wall<W: World>(w: W, ant: Crawler, block: u32, grains: u32, room: Room) -> u32 {
        #![inline]
        if is_shallow::<W>(w, ant) || room.air >= W::setting(w, block + DIG_ROOM) * 2u32 {
            return NO_WAY;
        }
        let mut bumps = 0u32;
        for way in 0u32..8u32 {
            let x = column_of(ant) + way_x(way);
            let y = row_of(ant) + way_y(way);
            if has_way(grains, way)
                && exposure::<W>(w, x, y) >= 5i32
                && !undermines::<W>(w, x, y)
                && !(digs_chambers::<W>(w, ant) && parts_hollows::<W>(w, x, y))
            {
                bumps |= 1u32 << way;
            }
        }
        nearest_way::<W>(w, ant, bumps, ant.heading)
    }

    /// Its chance of digging here: certain in a nook, and halving as a hollow gets roomier.
    pub fn urge<W: World>(w: W, ant: Crawler, block: u32, room: Room) -> u32 {
        #![inline]
        let wanted = W::setting(w, block + DIG_ROOM);
        let nook = count_one_bits(airy_ways::<W>(w, ant)) <= 3u32;
        let haste = select(1u32, HASTE, colony_alarm::<W>(w, ant) != 0u32);
        let branch = W::setting(w, block + DIG_BRANCH) * haste;
        let in_chamber = digs_chambers::<W>(w, ant) && room.air >= max(wanted, CHAMBER_AIR);
        if in_chamber && !is_shallow::<W>(w, ant) {
            return select(branch, branch * BUDDING, nook);
        }
        if room.air < wanted
            || nook
            || (is_shallow::<W>(w, ant) && in_pit::<W>(w, ant) && room.y > HOLLOW)
        {
            return ONE;
        }
        let idly = select(branch, ONE / GROUNDBREAKING, under_sky::<W>(w, ant));
        if under_sky::<W>(w, ant) || room.x * room.x + room.y * room.y < HOLLOW * HOLLOW {
            return idly;
        }
        max(idly, ONE >> min((room.air - wanted) / 3u32, 16u32))
    }

    /// The preferred slope, on the side to which the tunnel's `axis` leans.
    pub fn slope_along<W: World>(w: W, ant: Crawler, block: u32, axis: u32) -> u32 {
        #![inline]
        if !has_gravity::<W>(w) {
            return axis;
        }
        let shallow = is_shallow::<W>(w, ant);
        let young = W::setting(w, block + DIG_ANGLE);
        let liked = by_age::<W>(w, ant, young, W::setting(w, block + DIG_OLD_ANGLE));
        let angle = select(liked, NECK_SLOPE, shallow && climbs::<W>(w, ant));
        let leftward = cosine(axis) * 2i32 + facing::<W>(w, ant) < 0i32;
        let grid = W::grid(w);
        let soil = draw_at(
            grid.seed_key,
            salt_of::<W>(w, block),
            column_of(ant) / SOIL_PATCH,
            row_of(ant) / SOIL_PATCH,
        );
        let bend = signed_within(soil, select(W::setting(w, block + DIG_MEANDER), 0u32, shallow));
        turn_toward(
            axis,
            rotated(select(angle, HALF_TURN - angle, leftward), bend),
            ONE * 7u32 / 8u32,
        )
    }

    /// The grain that best carries the tunnel on: within its radius of the line from the middle
    /// of the room down the slope, and of those the most exposed and least advanced.
    pub fn grain_ahead<W: World>(w: W, ant: Crawler, block: u32, grains: u32, room: Room) -> u32 {
        #![inline]
        let axis = select(angle_of(room.x, room.y), ant.heading, room.x == 0i32 && room.y == 0i32);
        let slope = slope_along::<W>(w, ant, block, axis);
        let shallow = is_shallow::<W>(w, ant);
        let onward = select(turn_toward(axis, slope, ONE / 2u32), DOWNWARD, shallow);
        // After a collapse it makes do with thinner walls, to get past the hollows that are left.
        let hasty = !shallow && colony_alarm::<W>(w, ant) != 0u32;
        let wall = W::setting(w, block + DIG_WALL) as i32;
        if !is_thick::<W>(w, ant, onward, select(wall, wall / 2i32, hasty)) {
            return NO_WAY;
        }
        let reach = W::setting(w, block + DIG_REACH) as i32;
        if shallow && !is_restless::<W>(w, ant) && has_deeper_shaft::<W>(w, ant, reach * 2i32) {
            return NO_WAY;
        }
        let aim = rotated(
            slope,
            signed_within(luck::<W>(w, ant, salt_of::<W>(w, block) + 1u32), 1000u32),
        );
        let mut best = 0u32;
        let mut best_score = -65536i32;
        for way in 0u32..8u32 {
            let x = column_of(ant) + way_x(way);
            let y = row_of(ant) + way_y(way);
            let dx = room.x + way_x(way) * 16i32;
            let dy = room.y + way_y(way) * 16i32;
            let aside = abs(dx * sine(aim) - dy * cosine(aim)) / UNIT;
            let ahead = (dx * cosine(aim) + dy * sine(aim)) / UNIT;
            if has_way(grains, way) && ahead >= 8i32 && aside <= TUNNEL_RADIUS {
                let score = exposure::<W>(w, x, y) * 6i32 - ahead;
                let cuts_path = shallow && under_sky::<W>(w, ant) && leaves_wide_gap::<W>(w, x, y);
                if score >= best_score && !cuts_path && !undermines::<W>(w, x, y) {
                    best = select(best, 0u32, score > best_score) | (1u32 << way);
                    best_score = score;
                }
            }
        }
        nearest_way::<W>(w, ant, best, aim)
    }

    /// Takes a grain when it comes free, which the harder it is the longer takes.
    pub fn work_at<W: World>(w: W, ant: Crawler, block: u32, way: u32) -> Intent {
        #![inline(always)]
        if way == NO_WAY {
            return skip(Reason::ThinWall);
        }
        let grain = W::material(w, material_of(neighbour::<W>(w, ant, way)));
        if chance(luck::<W>(w, ant, salt_of::<W>(w, block) + 2u32), grain.hardness) {
            return intend(ACT_WAIT);
        }
        take_from(way)
    }
}
