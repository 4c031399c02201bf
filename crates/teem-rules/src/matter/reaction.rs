//! Reactions, and rain.
//!
//! Each cell alone, and each side between two cells, draws in every tick whether it *sparks*. A cell
//! picks one of its sparks by lot, and a side reacts if both of its cells picked it. So a lone pair
//! reacts at just its chance, on whichever side, and no cell reacts twice.
//!
//! A material's row lies among the settings. It has a *slot* for each material to the right, one for
//! each material below, and one for itself alone. First come the slots' chances, in 2³²nds, and then
//! the addresses of their outcomes. An outcome is the draw below which it holds, and then a word.

#[wgsl_rs::wgsl(skip_validation)]
pub mod reacting {
    use crate::cell::cells::*;
    use crate::matter::parcel::parcels::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    pub const DRAW_SPARK: u32 = 12004u32;
    pub const DRAW_RAIN: u32 = 12008u32;

    /// The first slot of each kind of spark.
    pub const SPARK_RIGHT: u32 = 0u32;
    pub const SPARK_BELOW: u32 = 64u32;
    pub const SPARK_ALONE: u32 = 128u32;
    pub const REACTION_SLOTS: u32 = 129u32;

    /// An outcome's word has a byte for the left or upper cell, and one for the other. A byte is what
    /// the cell becomes, and whether it must be under the sky.
    pub const NEEDS_SKY: u32 = 128u32;

    /// After the row of air: the chance of a drop in 2³²nds, its cell, and the ticks of a shower and
    /// from one to the next.
    pub const RAIN_CHANCE: u32 = 258u32;
    pub const RAIN_CELL: u32 = 259u32;
    pub const RAIN_TICKS: u32 = 260u32;
    pub const RAIN_PERIOD: u32 = 261u32;

    /// The spark that a cell picked.
    #[derive(Clone, Copy)]
    pub struct Spark {
        /// Where its partner is, or zeros.
        pub dx: i32,
        pub dy: i32,
        /// 0 if there is none.
        pub lot: u32,
        pub product: u32,
    }

    pub fn spark_key<W: World>(w: W, kind: u32) -> u32 {
        #![inline(always)]
        draw(W::tick_key(w), DRAW_SPARK + (kind >> 6u32), 0u32)
    }

    /// For the left or upper cell, which is inside the world.
    pub fn spark_draw(key: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        scramble(key ^ ((y as u32) << 16u32) ^ (x as u32))
    }

    /// The address of a slot's chance. For a cell alone, `second` is air.
    pub fn reaction_slot<W: World>(w: W, kind: u32, first: u32, second: u32) -> u32 {
        #![inline(always)]
        let material = W::material(w, material_of(first));
        material.reactions + kind + material_of(second)
    }

    /// Whether nothing above a cell is both opaque and at rest.
    pub fn sees_sky<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline]
        let grid = W::grid(w);
        let mut row = select(0i32, y, grid.gravity != 0u32);
        while row > 0i32 {
            row -= 1i32;
            if (parcel_of::<W>(w, W::cell(w, x, row)) & (TRAIT_CLEAR | LOOSE)) == 0u32 {
                return false;
            }
        }
        true
    }

    /// The spark between the cell at (x, y) and the one at (dx, dy) from it, or of the cell alone.
    pub fn spark_toward<W: World>(w: W, x: i32, y: i32, dx: i32, dy: i32) -> Spark {
        #![inline(always)]
        let grid = W::grid(w);
        let mut spark = Spark { dx, dy, lot: 0u32, product: AIR };
        let other_x = wrapped(x + dx, grid.width);
        let other_y = wrapped(y + dy, grid.height);
        let is_alone = dx == dy;
        let is_there = grid.wraps != 0u32 || is_inside(grid, x + dx, y + dy);
        if !is_there || (!is_alone && other_x == x && other_y == y) {
            return spark;
        }
        let kind = select(select(SPARK_RIGHT, SPARK_BELOW, dx == 0i32), SPARK_ALONE, is_alone);
        let is_first = dx + dy >= 0i32;
        let own = W::cell(w, x, y);
        let other = select(W::cell(w, other_x, other_y), AIR, is_alone);
        let slot =
            reaction_slot::<W>(w, kind, select(other, own, is_first), select(own, other, is_first));
        let odds = W::setting(w, slot);
        if odds == 0u32 {
            return spark;
        }
        let key = spark_key::<W>(w, kind);
        let bits = spark_draw(key, select(other_x, x, is_first), select(other_y, y, is_first));
        if bits >= odds {
            return spark;
        }
        let mut outcome = W::setting(w, slot + REACTION_SLOTS);
        while bits >= W::setting(w, outcome) {
            outcome += 2u32;
        }
        let word = W::setting(w, outcome + 1u32);
        let own_part = word >> select(8u32, 0u32, is_first);
        let is_own_sky = (own_part & NEEDS_SKY) != 0u32;
        if (word & (NEEDS_SKY * 257u32)) == 0u32
            || sees_sky::<W>(w, select(other_x, x, is_own_sky), select(other_y, y, is_own_sky))
        {
            spark.lot = scramble(bits ^ key) | 1u32;
            spark.product = material_of(own_part);
        }
        spark
    }

    pub fn picked_spark<W: World>(w: W, x: i32, y: i32) -> Spark {
        #![inline]
        let mut best = Spark { dx: 0i32, dy: 0i32, lot: 0u32, product: AIR };
        // Up, to the left, alone, to the right and down.
        let mut way = -2i32;
        while way <= 2i32 {
            let spark = spark_toward::<W>(w, x, y, select(0i32, way, abs(way) == 1i32), way / 2i32);
            if spark.lot > best.lot {
                best = spark;
            }
            way += 1i32;
        }
        best
    }

    /// A cell that turns into `product`. Packed powder stays packed, and a pool stays at rest.
    pub fn turned_cell<W: World>(w: W, cell: u32, product: u32) -> u32 {
        #![inline]
        let material = W::material(w, product);
        let rests = (is_packed(cell) && is_powder(material.fresh))
            || (is_pooled(parcel_of::<W>(w, cell)) && is_liquid(material.traits));
        let turned = select(material.fresh, resting_cell(material), rests);
        select(turned, cell, material_of(cell) == product)
    }

    /// What air in the top row becomes.
    pub fn raindrop<W: World>(w: W, x: i32) -> u32 {
        #![inline]
        let air = W::material(w, AIR);
        let phase = W::tick(w) % W::setting(w, air.reactions + RAIN_PERIOD);
        let falls = phase < W::setting(w, air.reactions + RAIN_TICKS)
            && draw(W::tick_key(w), DRAW_RAIN, x as u32)
                < W::setting(w, air.reactions + RAIN_CHANCE);
        select(AIR, W::setting(w, air.reactions + RAIN_CELL), falls)
    }

    /// What the cell at (x, y) holds after this step.
    pub fn reacted_cell<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        let grid = W::grid(w);
        let cell = W::cell(w, x, y);
        let own = picked_spark::<W>(w, x, y);
        let mut reacts = own.lot != 0u32;
        if own.dx != own.dy {
            let column = wrapped(x + own.dx, grid.width);
            let other = picked_spark::<W>(w, column, wrapped(y + own.dy, grid.height));
            reacts = other.dx == -own.dx && other.dy == -own.dy;
        }
        if reacts {
            return turned_cell::<W>(w, cell, own.product);
        }
        if y == 0i32 && cell == AIR {
            return raindrop::<W>(w, x);
        }
        cell
    }
}
