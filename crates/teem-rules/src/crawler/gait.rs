//! How a crawler moves: from grip to grip in the side view, and freely in the top view.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_gait {
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// 60°: a wish to turn by less than this is a wish to go on.
    pub const GENTLE_TURN: i32 = 11000i32;
    /// 112.5°: half the width of five ways.
    pub const AHEAD: i32 = 20480i32;

    /// A 16.16 coordinate moved by less than eight cells, and wrapped into `size` cells.
    pub fn moved_along(at: u32, by: i32, size: i32) -> u32 {
        #![inline(always)]
        let part = ((at & 65535u32) as i32) + by;
        let cell = wrapped(((at >> 16u32) as i32) + (part >> 16u32), size);
        ((cell as u32) << 16u32) | ((part as u32) & 65535u32)
    }

    /// The ant moved by a 16.16 vector.
    pub fn glided<W: World>(w: W, before: Crawler, dx: i32, dy: i32) -> Crawler {
        #![inline(always)]
        let grid = W::grid(w);
        let mut ant = before;
        ant.x = moved_along(ant.x, dx, grid.width);
        ant.y = moved_along(ant.y, dy, grid.height);
        ant.vx = dx / 16i32;
        ant.vy = dy / 16i32;
        ant
    }

    /// The ant moved by whole cells.
    pub fn shifted<W: World>(w: W, ant: Crawler, dx: i32, dy: i32) -> Crawler {
        #![inline(always)]
        glided::<W>(w, ant, dx * 65536i32, dy * 65536i32)
    }

    /// The ways in which it can step and still have a grip. One that cannot climb may also walk
    /// off a cliff, or it would never come down.
    pub fn footholds<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        let airy = airy_ways::<W>(w, ant);
        let level = select(WAYS_LEVEL, 0u32, climbs::<W>(w, ant));
        airy & reachable_ways(airy) & (level | gripping_ways::<W>(w, ant))
    }

    /// The five ways that are least behind `heading`.
    pub fn ways_ahead(heading: u32) -> u32 {
        #![inline(always)]
        let mut ways = 0u32;
        for way in 0u32..8u32 {
            ways |=
                select(0u32, 1u32, abs(turn_between(heading, way * EIGHTH_TURN)) <= AHEAD) << way;
        }
        ways
    }

    /// One tick of walking as nearly along `heading` as the ground allows.
    pub fn walked<W: World>(w: W, ant: Crawler, heading: u32) -> Crawler {
        #![inline(always)]
        if has_gravity::<W>(w) {
            return climbed::<W>(w, ant, heading);
        }
        strode::<W>(w, ant, heading)
    }

    pub fn climbed<W: World>(w: W, before: Crawler, heading: u32) -> Crawler {
        #![inline(always)]
        let speed = trait_of::<W>(w, before, CRAWLER_SPEED);
        if !has_grip::<W>(w, before) || !chance(luck::<W>(w, before, DRAW_PACE), speed) {
            return before;
        }
        let ways = footholds::<W>(w, before);
        // An ant that means to go on does not let a bend turn it round.
        let forward = ways & ways_ahead(before.heading);
        let goes_on = forward != 0u32 && abs(turn_between(before.heading, heading)) < GENTLE_TURN;
        let way = nearest_way::<W>(w, before, select(ways, forward, goes_on), heading);
        if way == NO_WAY {
            return before;
        }
        let mut ant = shifted::<W>(w, before, way_x(way), way_y(way));
        // Half a turn at a time carries it over bumps without forgetting where it was going.
        ant.heading = turn_toward(heading, way * EIGHTH_TURN, ONE / 2u32);
        ant
    }

    /// Tries `heading`, then ever wider turns to alternate sides.
    pub fn strode<W: World>(w: W, before: Crawler, heading: u32) -> Crawler {
        #![inline(always)]
        let speed = trait_of::<W>(w, before, CRAWLER_SPEED) as i32;
        let mut side = coin(luck::<W>(w, before, DRAW_SIDE));
        let x = column_of(before);
        let y = row_of(before);
        for attempt in 1i32..9i32 {
            let angle = rotated(heading, side * (attempt / 2i32) * (EIGHTH_TURN as i32));
            let dx = length_along(speed, cosine(angle));
            let dy = length_along(speed, sine(angle));
            let to_x = x + ((((before.x & 65535u32) as i32) + dx) >> 16u32);
            let to_y = y + ((((before.y & 65535u32) as i32) + dy) >> 16u32);
            if is_air::<W>(w, to_x, to_y) && (is_air::<W>(w, to_x, y) || is_air::<W>(w, x, to_y)) {
                let mut ant = glided::<W>(w, before, dx, dy);
                ant.heading = angle;
                return ant;
            }
            side = -side;
        }
        before
    }
}
