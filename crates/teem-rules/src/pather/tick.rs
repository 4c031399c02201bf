//! A pather's tick. It asks its drives only on a tile, and between tiles it glides on.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_tick {
    use crate::cell::cells::*;
    use crate::index::neighbour_index::*;
    use crate::intent::intents::*;
    use crate::pather::drives::pather_stack::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::nerves::pather_nerves::*;
    use crate::pather::record::pather_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    /// How far a buried pather looks for air, in cells, and the ticks between its looks.
    pub const UNEARTH_REACH: i32 = 64i32;
    pub const UNEARTH_PAUSE: u32 = 60u32;

    pub fn is_open_tile<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline(always)]
        is_inside(W::grid(w), x, y) && W::cell(w, x, y) == AIR
    }

    /// The pather on the nearest open tile, or waiting to look again.
    pub fn unearthed<W: World>(w: W, before: Pather) -> Pather {
        #![inline]
        let mut me = stood_on(before, before.tile);
        if before.snag == before.tile && before.rest != 0u32 {
            return me;
        }
        let mut ring = 1i32;
        while ring <= UNEARTH_REACH {
            let mut n = 0i32;
            // The tiles this many steps off, from the top down.
            while n < 4i32 * ring {
                let down = (n + 1i32) / 2i32 - ring;
                let x = tile_x(me.tile) + (ring - abs(down)) * ((n & 1i32) * 2i32 - 1i32);
                let y = tile_y(me.tile) + down;
                if is_open_tile::<W>(w, x, y) {
                    me.rest = 0u32;
                    return stood_on(me, tile_of(x, y));
                }
                n += 1i32;
            }
            ring += 1i32;
        }
        me.snag = me.tile;
        me.rest = UNEARTH_PAUSE;
        me
    }

    /// How a diagonal move is made: straight, or bent round a corner in one of two ways.
    pub const UNBENT: u32 = 0u32;
    pub const UPRIGHT_FIRST: u32 = 1u32;
    pub const ACROSS_FIRST: u32 = 2u32;

    /// A runner hops over a ledge's corner, which other templates shun. One that steers or swims
    /// also has diagonals with no corner, and may slip in under one.
    pub fn bend_of<W: World>(w: W, me: Pather) -> u32 {
        #![inline(always)]
        let body = body_block(me.species);
        if (me.heading & 1u32) == 0u32 || W::setting(w, body + PATHER_TEMPLATE) != TEMPLATE_RUNNER {
            return UNBENT;
        }
        let rises = way_y(me.heading) < 0i32;
        if (W::setting(w, body + PATHER_JUMP) | W::setting(w, body + PATHER_SWIMS)) == 0u32 {
            return select(ACROSS_FIRST, UPRIGHT_FIRST, rises);
        }
        if W::cell(w, tile_x(me.next), tile_y(me.tile)) != AIR {
            return UPRIGHT_FIRST;
        }
        select(ACROSS_FIRST, UNBENT, rises || W::cell(w, tile_x(me.tile), tile_y(me.next)) == AIR)
    }

    /// The pather as far along the arc of its jump as it has paid for. If matter or new maps have
    /// put an end to the jump, it stops on the tile that it is in.
    pub fn flown_along<W: World>(w: W, before: Pather) -> Pather {
        #![inline]
        let mut me = before;
        let arc = arc_between::<W>(w, map_table_of::<W>(w, me.species), me.tile, me.next);
        if arc != 0u32 {
            // In 256ths of a step.
            let along = ((me.paid << 12u32) / me.cost * planned::<W>(w, arc)) >> 4u32;
            let behind = planned::<W>(w, arc + 1u32 + (along >> 8u32));
            let ahead = planned::<W>(w, arc + 2u32 + (along >> 8u32));
            if W::cell(w, tile_x(ahead), tile_y(ahead)) == AIR {
                let middle = stood_on(me, behind);
                let part = ((along & 255u32) << 8u32) as i32;
                me.x = ((middle.x as i32) + (tile_x(ahead) - tile_x(behind)) * part) as u32;
                me.y = ((middle.y as i32) + (tile_y(ahead) - tile_y(behind)) * part) as u32;
                return me;
            }
        }
        me.snag = me.next;
        stood_on(me, tile_of((me.x >> 16u32) as i32, (me.y >> 16u32) as i32))
    }

    /// Whether the cells of its move are air now. The maps may be older than they are.
    pub fn is_move_clear<W: World>(w: W, me: Pather) -> bool {
        #![inline(always)]
        let there = W::cell(w, tile_x(me.next), tile_y(me.next)) == AIR;
        if me.doing == IN_SHORTCUT || (me.heading & 1u32) == 0u32 {
            return there;
        }
        let across = W::cell(w, tile_x(me.next), tile_y(me.tile)) == AIR;
        let upright = W::cell(w, tile_x(me.tile), tile_y(me.next)) == AIR;
        let bend = bend_of::<W>(w, me);
        if bend != UNBENT {
            return there && select(across, upright, bend == UPRIGHT_FIRST);
        }
        there && across && upright
    }

    /// The pather where its payment has brought it. A shortcut changes ends half way.
    pub fn slid_along<W: World>(w: W, before: Pather) -> Pather {
        #![inline(always)]
        let mut me = before;
        let is_through = me.doing == IN_SHORTCUT && 2u32 * me.paid >= me.cost;
        let middle = stood_on(me, select(me.tile, me.next, is_through));
        me.x = middle.x;
        me.y = middle.y;
        if me.doing == IN_SHORTCUT {
            return me;
        }
        let along = (me.paid << 16u32) / me.cost;
        let mut height = along;
        let bend = bend_of::<W>(w, me);
        if bend != UNBENT {
            let rising = ONE - scale(ONE - along, ONE - along);
            height = select(scale(along, along), rising, bend == UPRIGHT_FIRST);
        }
        me.x = ((me.x as i32) + way_x(me.heading) * (along as i32)) as u32;
        me.y = ((me.y as i32) + way_y(me.heading) * (height as i32)) as u32;
        me
    }

    /// The pather after deciding what to do on its tile. `spare` is pace left from its last move.
    pub fn set_out<W: World>(w: W, before: Pather, spare: u32) -> Pather {
        #![inline]
        let mut me = before;
        let map_table = map_table_of::<W>(w, me.species);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        if (moves & TILE_TOO_DEEP) != 0u32 {
            return stood_on(me, tile_word::<W>(w, map_table, me.tile, TILE_FAR));
        }
        let mut intent = intent_to_stay(ACT_WAIT, me.rest);
        if me.doing != AT_MEAL || me.rest == 0u32 {
            let choice = pather_choice::<W>(w, me);
            intent = choice.intent;
            intent.goal = select(intent.goal, NO_GOAL, choice.voices == 0u32);
            me.drive = choice.position;
            me.doing = select(ON_TILE, IN_EXIT, intent.act == ACT_HIDE);
        }
        let mut passage = Passage { tile: intent.tile, cost: intent.cost, heading: intent.heading };
        me.pace = intent.pace;
        me.rest = intent.ticks;
        me.goal = intent.goal;
        me.snag = NOWHERE;
        // With nothing to hold on to it drops, even where its template knows no such move.
        let below_me = tile_y(me.tile) + 1i32;
        if passage.cost == 0u32
            && (moves & TILE_BEARS) == 0u32
            && me.doing != IN_EXIT
            && is_open_tile::<W>(w, tile_x(me.tile), below_me)
        {
            let tile = tile_of(tile_x(me.tile), below_me);
            passage = Passage { tile, cost: FALL_COST, heading: HEADING_DOWN };
        }
        if passage.cost == 0u32 {
            return me;
        }
        me.next = passage.tile;
        me.cost = passage.cost;
        me.paid = min(spare, passage.cost - 1u32);
        if passage.heading == BY_SHORTCUT {
            me.doing = IN_SHORTCUT;
            return me;
        }
        me.doing = select(UNDER_WAY, AT_MEAL, me.doing == AT_MEAL);
        me.heading = passage.heading;
        if passage.heading == BY_JUMP {
            // Up and to the right, straight up, or up and to the left.
            me.heading = (6i32 + clamp(tile_x(me.next) - tile_x(me.tile), -1i32, 1i32)) as u32;
        }
        if way_x(me.heading) != 0i32 {
            me.leftward = select(0u32, 1u32, way_x(me.heading) < 0i32);
        }
        me
    }

    pub fn pather_neighbour<W: World>(_w: W, me: Pather) -> Neighbour {
        #![inline(always)]
        let speed = select(0u32, me.pace * ONE / STRAIGHT_COST, me.doing == UNDER_WAY);
        flat_neighbour(me.x, me.y, direction_at(me.heading * EIGHTH_TURN), speed)
    }

    pub fn pather_turn<W: World>(w: W, before: Pather) -> Pather {
        #![inline]
        let mut me = unnerved::<W>(w, before);
        me.age = min(me.age, 4294967294u32) + 1u32;
        if me.meal != 0u32 && me.doing <= AT_MEAL {
            me.doing = AT_MEAL;
            me.rest = me.meal;
        }
        me.meal = 0u32;
        me.rest = max(me.rest, 1u32) - 1u32;
        let is_eating = me.doing == AT_MEAL;
        let mut spare = 0u32;
        if me.cost != 0u32 {
            let is_carried = me.cost == FALL_COST || me.doing == IN_SHORTCUT || is_jumping(me);
            if me.mood != MOOD_CALM || is_carried {
                me.pace = top_pace::<W>(w, me.species);
            }
            me.paid += me.pace;
            if me.paid >= me.cost {
                spare = me.paid - me.cost;
                me = stood_on(me, me.next);
                me.doing = select(ON_TILE, AT_MEAL, is_eating);
            }
        }
        if W::cell(w, tile_x(me.tile), tile_y(me.tile)) != AIR {
            return unearthed::<W>(w, me);
        }
        if me.cost == 0u32 {
            me = set_out::<W>(w, me, spare);
        }
        if me.cost == 0u32 {
            return me;
        }
        if is_jumping(me) {
            return flown_along::<W>(w, me);
        }
        if is_move_clear::<W>(w, me) {
            return slid_along::<W>(w, me);
        }
        me.snag = me.next;
        stood_on(me, me.tile)
    }
}
