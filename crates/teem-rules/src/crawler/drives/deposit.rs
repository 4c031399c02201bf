use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "deposit",
    about: "Delivers food on touching home, and puts spoil down on the surface where it cannot roll back.",
    settings: SETTINGS,
    handles_matter: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    DEPOSIT_CLEARANCE = Setting::number("clearance", Number::whole("cells", 24, 0, 1000),
        "The ground around home that it keeps free of spoil, up to a third of the world's width. Keep it above `dig.reach`."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::cell::cells::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// Ticks in the open before it drops spoil, which keeps that away from any hole.
    pub const SHORTEST_HAUL: u32 = 6u32;
    /// Ticks in the open, per cell of clearance, after which it stops being choosy.
    pub const LONGEST_HAUL: u32 = 12u32;

    pub fn deposit<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        if ant.load == AIR {
            return skip(Reason::CarryingNothing);
        }
        let at_home = touching::<W>(w, ant, trait_of::<W>(w, ant, CRAWLER_HOME)) != 0u32;
        if carries_food::<W>(w, ant) {
            if at_home {
                return intend(ACT_DELIVER);
            }
            if !is_weary::<W>(w, ant) {
                return skip(Reason::AwayFromHome);
            }
            return shed_load::<W>(w, ant);
        }
        if at_home {
            return skip(Reason::NearEntrance);
        }
        if is_trapped::<W>(w, ant) || is_weary::<W>(w, ant) || barring_banks::<W>(w, ant) != 0u32 {
            return shed_load::<W>(w, ant);
        }
        if !on_surface::<W>(w, ant) {
            return skip(Reason::Underground);
        }
        let grid = W::grid(w);
        let clearance = min(W::setting(w, block + DEPOSIT_CLEARANCE), (grid.width as u32) / 3u32);
        let choosy = ant.hauled < (clearance + 2u32) * LONGEST_HAUL;
        let on_doorstep = home_within::<W>(w, ant, clearance / 3u32);
        if ant.hauled < SHORTEST_HAUL
            || on_doorstep
            || (choosy && crowds_home::<W>(w, ant, clearance))
        {
            return skip(Reason::NearEntrance);
        }
        let way = dump_site::<W>(w, ant, choosy);
        if way == NO_WAY || !chance(luck::<W>(w, ant, salt_of::<W>(w, block)), ONE / 3u32) {
            return skip(Reason::NoGround);
        }
        drop_into(way)
    }

    /// Whether a grain dropped ahead would lie within the clearance, or could roll into it.
    pub fn crowds_home<W: World>(w: W, ant: Crawler, clearance: u32) -> bool {
        #![inline]
        if !home_within::<W>(w, ant, clearance * 4u32) {
            return false;
        }
        let home = way_home::<W>(w, ant);
        home_within::<W>(w, ant, clearance) || home.x * facing::<W>(w, ant) > 0i32
    }

    /// The free cell ahead if it has ground under it and sky above. A choosy ant also wants ground
    /// under the cell behind, so that the grain cannot roll back, and no pit or food just beyond.
    pub fn dump_site<W: World>(w: W, ant: Crawler, choosy: bool) -> u32 {
        #![inline]
        let airy = airy_ways::<W>(w, ant);
        if !has_gravity::<W>(w) {
            return nearest_way::<W>(w, ant, airy & reachable_ways(airy), ant.heading);
        }
        let side = facing::<W>(w, ant);
        let x = column_of(ant);
        let y = row_of(ant);
        let drop = select(0i32, 1i32, is_air::<W>(w, x + side, y + 1i32));
        let ground = material_of(cell_at::<W>(w, x + side, y + drop + 1i32));
        let food = trait_of::<W>(w, ant, CRAWLER_FOOD);
        let roofed = skyline_at::<W>(w, x + side) < y;
        if !is_air::<W>(w, x + side, y) || ground == AIR || ground == food || roofed {
            return NO_WAY;
        }
        let rolls_back = drop == 0i32 && is_air::<W>(w, x - side, y + 1i32);
        let pit_beyond = skyline_at::<W>(w, x + side * 3i32) > y + 5i32;
        let spoils_food = touching::<W>(w, ant, food) != 0u32;
        if in_pit::<W>(w, ant) || (choosy && (rolls_back || pit_beyond || spoils_food)) {
            return NO_WAY;
        }
        select(drop, 4i32 - drop, side < 0i32) as u32
    }

    /// Gets rid of a load that it cannot deliver: into a free cell lower than itself with ground
    /// under it, which lets a trapped ant fill its shaft behind it, or in the end into any.
    pub fn shed_load<W: World>(w: W, ant: Crawler) -> Intent {
        #![inline(always)]
        let airy = airy_ways::<W>(w, ant);
        let mut ways = airy & reachable_ways(airy);
        if has_gravity::<W>(w) && (ant.idle < 16u32 || carries_food::<W>(w, ant)) {
            ways &= select(WAYS_DOWN, WAYS_DOWN | WAYS_LEVEL, is_weary::<W>(w, ant));
            for way in 0u32..5u32 {
                if is_air::<W>(w, column_of(ant) + way_x(way), row_of(ant) + way_y(way) + 1i32) {
                    ways = without(ways, 1u32 << way);
                }
            }
        }
        if ways == 0u32 {
            return skip(Reason::NoGround);
        }
        drop_into(nearest_way::<W>(w, ant, ways, DOWNWARD))
    }
}
