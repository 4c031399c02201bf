//! Ways of choosing a heading that several drives share.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_steering {
    use crate::crawler::gait::crawler_gait::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::field::fields::*;
    use crate::intent::intents::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// 15°: how far an ant with a purpose strays each tick.
    pub const SWAY: u32 = 2731u32;
    /// 30°: an ant that compares its two sides smells this far to each, and twice as far.
    pub const ANTENNA: i32 = 5461i32;

    /// This close under the surface, in cells, it heads for the light instead of following scent.
    pub const DAYLIGHT_DEPTH: i32 = 5i32;
    /// Ticks in the open after which it has passed any holes that it could step across.
    pub const LONG_WAY_OUT: u32 = 48u32;

    /// The most ticks for which a dead end makes it ignore scent.
    pub const LONGEST_DOUBT: u32 = 512u32;
    /// Ticks for which it ignores scent after giving up a load of food. Until only the longest
    /// doubt is left of them it takes no food, or it would pick the same load straight up again.
    pub const FED_UP: u32 = 1536u32;

    /// The strongest scent within reach, and the heading to it.
    #[derive(Clone, Copy)]
    pub struct Whiff {
        pub level: u32,
        pub heading: u32,
    }

    pub fn swayed<W: World>(w: W, ant: Crawler, heading: u32, most: u32) -> u32 {
        #![inline]
        rotated(heading, signed_within(luck::<W>(w, ant, DRAW_SWAY), most))
    }

    pub fn onward<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        swayed::<W>(w, ant, ant.heading, SWAY)
    }

    /// Its own heading, bent upward.
    pub fn upward<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        turn_toward(onward::<W>(w, ant), UPWARD, ONE / 2u32)
    }

    pub fn homeward<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        let home = way_home::<W>(w, ant);
        angle_of(home.x, home.y)
    }

    pub fn scent_here<W: World>(w: W, ant: Crawler, field: u32) -> u32 {
        #![inline(always)]
        scent_at::<W>(w, field, column_of(ant), row_of(ant))
    }

    pub fn strongest_whiff<W: World>(w: W, ant: Crawler, field: u32) -> Whiff {
        #![inline]
        if has_gravity::<W>(w) {
            return whiff_from_footholds::<W>(w, ant, field);
        }
        whiff_from_around::<W>(w, ant, field)
    }

    pub fn whiff_from_footholds<W: World>(w: W, ant: Crawler, field: u32) -> Whiff {
        #![inline(always)]
        let ways = footholds::<W>(w, ant);
        let mut level = 0u32;
        let mut strongest = 0u32;
        for way in 0u32..8u32 {
            let there =
                scent_at::<W>(w, field, column_of(ant) + way_x(way), row_of(ant) + way_y(way));
            if has_way(ways, way) && there >= level {
                strongest = select(strongest, 0u32, there > level) | (1u32 << way);
                level = there;
            }
        }
        let heading = (nearest_way::<W>(w, ant, strongest, ant.heading) & 7u32) * EIGHTH_TURN;
        Whiff { level, heading }
    }

    pub fn level_ahead<W: World>(w: W, ant: Crawler, field: u32, heading: u32, cells: i32) -> u32 {
        #![inline(always)]
        let dx = (((ant.x & 65535u32) as i32) + cosine(heading) * 4i32 * cells) >> 16u32;
        let dy = (((ant.y & 65535u32) as i32) + sine(heading) * 4i32 * cells) >> 16u32;
        level_at::<W>(w, field, column_of(ant) + dx, row_of(ant) + dy)
    }

    /// Smells eight rays of up to three cells. They turn with the ant, so no axis is favoured.
    pub fn whiff_from_around<W: World>(w: W, ant: Crawler, field: u32) -> Whiff {
        #![inline]
        let mut side = coin(luck::<W>(w, ant, DRAW_TIE));
        let mut best = Whiff { level: 0u32, heading: ant.heading };
        for ray in 1i32..9i32 {
            let heading = rotated(ant.heading, side * (ray / 2i32) * (EIGHTH_TURN as i32));
            for cells in 1i32..4i32 {
                let level = level_ahead::<W>(w, ant, field, heading, cells);
                if level >= WALL {
                    break;
                }
                if level > best.level {
                    best = Whiff { level, heading };
                }
            }
            side = -side;
        }
        best
    }

    /// The scent in the three cells along a ray, up to any wall.
    pub fn scent_along<W: World>(w: W, ant: Crawler, field: u32, heading: u32) -> u32 {
        #![inline]
        let mut sum = 0u32;
        for cells in 1i32..4i32 {
            let level = level_ahead::<W>(w, ant, field, heading, cells);
            if level >= WALL {
                break;
            }
            sum += level;
        }
        sum
    }

    /// Its heading, turned by the difference between its two sides over their sum (Perna et al. 2012).
    pub fn toward_stronger_side<W: World>(w: W, ant: Crawler, field: u32) -> u32 {
        #![inline]
        let mut left = 0u32;
        let mut right = 0u32;
        for ray in 1i32..3i32 {
            left += scent_along::<W>(w, ant, field, rotated(ant.heading, -ray * ANTENNA));
            right += scent_along::<W>(w, ant, field, rotated(ant.heading, ray * ANTENNA));
        }
        let spare_bits = 17u32 - min(count_leading_zeros(left + right), 17u32);
        let more_on_right = ((right >> spare_bits) as i32) - ((left >> spare_bits) as i32);
        let most = trait_of::<W>(w, ant, CRAWLER_SCENT_TURN) as i32;
        rotated(
            ant.heading,
            most * more_on_right / (max((left + right) >> spare_bits, 1u32) as i32),
        )
    }

    /// Ticks for which to just walk on after a dead end. Each doubling is half as likely, so that
    /// bumps cost little and yet no trap is too large to leave.
    pub fn spell_of_doubt<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline]
        (LONGEST_DOUBT >> 7u32) << min(count_leading_zeros(luck::<W>(w, ant, DRAW_LOST)), 7u32)
    }

    /// After long getting nowhere it drops from a ceiling, which may be that of a floating island:
    /// soon outdoors, and rarely underground, where a ceiling may lead out.
    pub fn lets_go<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        let outdoors = ant.covered * 8u32 < ant.idle;
        is_restless::<W>(w, ant)
            && ant.covered != 0u32
            && (outdoors || is_trapped::<W>(w, ant))
            && below(luck::<W>(w, ant, DRAW_LET_GO), select(256u32, 8u32, outdoors)) == 0u32
            && (airy_ways::<W>(w, ant) | WAYS_UP) == 255u32
    }

    /// Walks up a scent, and gives up for a while at a peak with nothing there.
    pub fn follow<W: World>(w: W, ant: Crawler, field: u32, whiff: Whiff) -> Intent {
        #![inline(always)]
        let here = scent_here::<W>(w, ant, field);
        let bits = luck::<W>(w, ant, DRAW_LOST);
        let in_open = !has_gravity::<W>(w);
        if in_open && adds_scent::<W>(w, ant) {
            return walk(swayed::<W>(w, ant, toward_stronger_side::<W>(w, ant, field), SWAY));
        }
        // In the open an ant circles a peak instead of standing on it.
        let circling = in_open && cosine(rotated(whiff.heading, -(ant.heading as i32))) < 0i32;
        if whiff.level <= here || (circling && (bits & 7u32) == 0u32) {
            let mut intent = walk(onward::<W>(w, ant));
            intent.ticks = spell_of_doubt::<W>(w, ant);
            return intent;
        }
        if in_open {
            let bent = turn_toward(ant.heading, whiff.heading, ONE * 5u32 / 8u32);
            return walk(swayed::<W>(w, ant, bent, SWAY));
        }
        walk(whiff.heading)
    }

    /// Up and out of the nest, and then on over the surface.
    pub fn head_out<W: World>(w: W, ant: Crawler, salt: u32) -> Intent {
        #![inline(always)]
        let x = column_of(ant);
        let y = row_of(ant);
        let depth = y - W::skyline(w, x);

        if ant.lost != 0u32 || (depth < 0i32 && !in_pit::<W>(w, ant)) {
            return walk(onward::<W>(w, ant));
        }
        // Tunnels are marked by the ants that came in, so their scent leads out.
        let field = trait_of::<W>(w, ant, CRAWLER_HOME_SCENT);
        if depth > DAYLIGHT_DEPTH && scent_here::<W>(w, ant, field) != 0u32 {
            return follow::<W>(w, ant, field, strongest_whiff::<W>(w, ant, field));
        }
        let mut intent = walk(upward::<W>(w, ant));
        let at_top = (footholds::<W>(w, ant) & WAYS_UP) == 0u32 && sine(ant.heading) < -UNIT / 2i32;
        // Turning back at every hole would keep it between two of them for good.
        let hemmed_in = ant.hauled > LONG_WAY_OUT && below(luck::<W>(w, ant, salt), 4u32) == 0u32;
        if at_top || hemmed_in {
            intent.ticks = spell_of_doubt::<W>(w, ant);
        }
        intent
    }
}
