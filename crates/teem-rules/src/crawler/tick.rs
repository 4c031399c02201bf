//! A crawler's tick: it decides, files a claim if it wants a cell, and then acts.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_tick {
    use crate::cell::cells::*;
    use crate::crawler::drives::crawler_stack::*;
    use crate::crawler::gait::crawler_gait::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::rescue::crawler_rescue::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::index::neighbour_index::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    /// How far along the skyline it can see its home, in cells.
    pub const SIGHT: u32 = 32u32;

    /// Runs the drive stack and moves the ant, since ants do not block each other.
    pub fn crawler_turn<W: World>(w: W, before: Crawler) -> Crawler {
        #![inline(always)]
        let mut ant = aged::<W>(w, before);
        ant.act = ACT_WAIT;
        if is_buried::<W>(w, ant) {
            let freed = displaced::<W>(w, ant);
            if is_buried::<W>(w, freed) {
                return burrowed::<W>(w, ant);
            }
            return freed;
        }
        ant = oriented::<W>(w, ant);
        let choice = crawler_choice::<W>(w, ant);
        let mut heading = choice.intent.heading;
        ant.drive = choice.position;
        ant.act = choice.intent.act;
        ant.lost = max(ant.lost, choice.intent.ticks);
        if ant.act == ACT_MOVE {
            if choice.voices > 1u32 && !is_zero(choice.push) {
                heading = angle_of(choice.push.x, choice.push.y);
            }
            ant = walked::<W>(w, ant, heading);
        } else if ant.act == ACT_FALL {
            ant = shifted::<W>(w, ant, 0i32, 1i32);
        } else if ant.act == ACT_TAKE || ant.act == ACT_DROP {
            ant.heading = heading;
        }
        ant
    }

    /// The cell that it means to take from or drop into, or `NOWHERE`.
    pub fn crawler_claim<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        if ant.act != ACT_TAKE && ant.act != ACT_DROP {
            return NOWHERE;
        }
        let way = ant.heading / EIGHTH_TURN;
        site_of(W::grid(w), column_of(ant) + way_x(way), row_of(ant) + way_y(way))
    }

    /// It lays scent as it walks.
    pub fn crawler_has_act(_ant: Crawler) -> bool {
        #![inline(always)]
        true
    }

    /// The ant after its act. `won` tells whether its claim did, and `matter` is then in that cell.
    pub fn crawler_resolve<W: World>(w: W, before: Crawler, won: bool, matter: u32) -> Crawler {
        #![inline(always)]
        let mut ant = before;
        let delivers = ant.act == ACT_DELIVER;
        if won || delivers {
            ant.load = select(AIR, material_of(matter), ant.act == ACT_TAKE);
            // It turns round with a new load or at home; from the mound, a scout goes on.
            ant.heading = rotated(ant.heading, select(32768i32, 0i32, ant.act == ACT_DROP));
            ant.idle = 0u32;
            ant.hauled = 0u32;
            ant.lost = 0u32;
            if carries_food::<W>(w, ant) {
                ant.trail = trait_of::<W>(w, ant, CRAWLER_TRAIL);
            } else if carries_food::<W>(w, before) {
                ant.trail = 0u32;
                ant.lost = select(FED_UP, 0u32, delivers);
            }
        }
        ant
    }

    /// What the act that made `before` into `ant` does to the world.
    pub fn crawler_effect<W: World>(w: W, before: Crawler, ant: Crawler, won: bool) -> Effect {
        #![inline(always)]
        let mut scent = select(CRAWLER_HOME_SCENT, CRAWLER_FOOD_SCENT, carries_food::<W>(w, ant));
        let mut level = select(0u32, ant.trail, ant.act == ACT_MOVE);
        let mut adds = adds_scent::<W>(w, ant);
        let has_dug = won && ant.act == ACT_TAKE && !carries_food::<W>(w, ant);
        if has_dug && trait_of::<W>(w, ant, CRAWLER_DIG_SCENT) != UNSET {
            scent = CRAWLER_DIG_SCENT;
            adds = false;
            level = trait_of::<W>(w, ant, CRAWLER_TRAIL);
        }
        // One that takes had no load, and so leaves air.
        let dropped = W::material(w, before.load);
        Effect {
            cell: dropped.fresh,
            delivered: select(0u32, 1u32, ant.act == ACT_DELIVER),
            field: trait_of::<W>(w, ant, scent),
            level: select(level, level >> 8u32, adds),
            adds,
        }
    }

    /// It steps out from under what was just dropped.
    pub fn crawler_commit<W: World>(w: W, ant: Crawler) -> Crawler {
        #![inline(always)]
        displaced::<W>(w, ant)
    }

    pub fn crawler_neighbour<W: World>(_w: W, ant: Crawler) -> Neighbour {
        #![inline(always)]
        let speed = size_of_vector(vec3i(ant.vx, ant.vy, 0i32)) * 16u32;
        flat_neighbour(ant.x, ant.y, direction_at(ant.heading), speed)
    }

    pub fn aged<W: World>(w: W, before: Crawler) -> Crawler {
        #![inline(always)]
        let mut ant = before;
        ant.vx = 0i32;
        ant.vy = 0i32;
        ant.age = min(ant.age, 4294967294u32) + 1u32;
        ant.idle += 1u32;
        ant.lost = max(ant.lost, 1u32) - 1u32;
        // A pit holds an ant that cannot climb as surely as a roof does.
        if under_sky::<W>(w, ant) && (climbs::<W>(w, ant) || !in_pit::<W>(w, ant)) {
            ant.covered = 0u32;
            ant.hauled += select(1u32, 0u32, ant.load == AIR || in_pit::<W>(w, ant));
        } else {
            ant.covered += 1u32;
        }
        ant
    }

    /// Updates what it knows of home, and the strength of its trail.
    pub fn oriented<W: World>(w: W, before: Crawler) -> Crawler {
        #![inline(always)]
        let mut ant = before;
        let grid = W::grid(w);
        let home = trait_of::<W>(w, ant, CRAWLER_HOME);
        let touches = touching::<W>(w, ant, home);
        let mut x = (ant.home & 65535u32) as i32;
        let mut y = (ant.home >> 16u32) as i32;
        if knows_home(ant) && material_of(W::cell(w, x, y)) != home {
            ant.home = NOWHERE;
        }
        if touches != 0u32 {
            let way = nearest_way::<W>(w, ant, touches, ant.heading);
            x = wrapped(column_of(ant) + way_x(way), grid.width);
            y = wrapped(row_of(ant) + way_y(way), grid.height);
            ant.home = ((y as u32) << 16u32) | (x as u32);
        } else if has_gravity::<W>(w) && ant.covered == 0u32 {
            x = column_of(ant) + signed_within(luck::<W>(w, ant, DRAW_GLANCE), SIGHT);
            y = skyline_at::<W>(w, x);
            let in_view = y < grid.height && (grid.wraps != 0u32 || is_inside(grid, x, y));
            if in_view && material_of(cell_at::<W>(w, x, y)) == home {
                ant.home = ((y as u32) << 16u32) | (wrapped(x, grid.width) as u32);
            }
        }
        if !carries_food::<W>(w, ant) {
            // Taking up the strongest home scent that it meets keeps short cuts the best marked.
            let full = trait_of::<W>(w, ant, CRAWLER_TRAIL);
            let met = scent_here::<W>(w, ant, trait_of::<W>(w, ant, CRAWLER_HOME_SCENT));
            let taken_up = select(min(met, full), 0u32, adds_scent::<W>(w, ant));
            ant.trail = select(max(ant.trail, taken_up), full, touches != 0u32);
        }
        ant.trail = scale(ant.trail, ONE - trait_of::<W>(w, ant, CRAWLER_TRAIL_DECAY));
        ant
    }
}
