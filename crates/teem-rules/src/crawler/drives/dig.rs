use crate::catalog::{DriveInfo, Number, Setting, Unit, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "dig",
    about: "Takes a grain at a tunnel's end, and now and then starts a branch in a thick wall. \
            In a crowd it widens a chamber. \
            It breaks the surface only near home, and spares what holds up a roof.",
    settings: SETTINGS,
    handles_matter: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    DIG_ANGLE = Setting::number("angle", Number::degrees(40.0, 90.0),
        "The downward slope that it prefers."),
    DIG_MEANDER = Setting::number("meander", Number::degrees(38.0, 90.0),
        "How far the grain of the soil bends that slope."),
    DIG_STRENGTH = Setting::number("strength", Number::share(0.8),
        "The greatest `hardness` that it can dig. Harder powder also takes longer."),
    DIG_ROOM = Setting::number("room", Number::whole("cells", 22, 1, 89),
        "It digs on while fewer of the 89 nearest cells are air. More makes wider tunnels."),
    DIG_BRANCH = Setting::number("branch", Number::share(0.004),
        "Its chance in each tick of notching a wall, which others may turn into a branch."),
    DIG_WALL = Setting::number("wall", Number::whole("cells", 12, 0, 48),
        "The thickness of ground that it leaves between tunnels."),
    DIG_REACH = Setting::number("reach", Number::whole("cells", 14, 0, 48),
        "How far from home it may break the surface."),
    DIG_OLD_ANGLE = Setting::new("old_angle", Value::Derived(Number::degrees(40.0, 90.0), "`angle`"),
        "The slope that it prefers from `old_age` on."),
    DIG_CROWD = Setting::number("crowd", Number::new(Unit::Fixed("marks"), 0.15, 0.0, 100.0),
        "It widens a hollow into a chamber while that holds this many fresh marks of `dig_scent` for each cell of its radius."),
    DIG_CHAMBER = Setting::number("chamber", Number::whole("cells", 10, 0, 20),
        "Half the width of the widest chamber. At 0, or without a `dig_scent`, it digs only tunnels."),
    DIG_SHUNS = Setting::new("shuns", Value::OptionalField,
        "A rival's home scent. It does not dig where that is stronger than its own."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::cell::cells::*;
    use crate::crawler::chamber::crawler_chamber::*;
    use crate::crawler::duty::crawler_duty::*;
    use crate::crawler::gait::crawler_gait::*;
    use crate::crawler::ground::crawler_ground::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::crawler::tunnel::crawler_tunnel::*;
    use crate::intent::intents::*;
    use crate::ring::rings::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// Cells beside home that it leaves whole, in a world with room for them.
    pub const DOORSTEP: i32 = 4i32;
    /// Ticks for which it keeps to one side under a lid.
    pub const SIDELONG_SPELL: u32 = 4096u32;
    /// The multiple of its patience after which a trapped ant digs whatever it can.
    pub const DESPERATION: u32 = 4u32;

    pub fn dig<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        if ant.load != AIR {
            return skip(Reason::Carrying);
        }
        // What keeps it from its home is dug whether or not the nest needs room.
        let cover = select(0u32, WAYS_DOWN, is_over_buried_home::<W>(w, ant));
        let barring = barring_banks::<W>(w, ant) | cover;
        if barring == 0u32 && !is_trapped::<W>(w, ant) && !wants_to_dig::<W>(w, ant) {
            return skip(Reason::Roomy);
        }
        let in_hole = barring != 0u32 || (is_trapped::<W>(w, ant) && in_pit::<W>(w, ant));
        if is_outdoors::<W>(w, ant) && !in_hole && !may_break_ground::<W>(w, ant, block) {
            return skip(Reason::OnSurface);
        }
        let powder = powdery_ways::<W>(w, ant) & reachable_ways(airy_ways::<W>(w, ant));
        if powder == 0u32 {
            return skip(Reason::NoPowder);
        }
        let grains = soft_ways::<W>(w, ant, block, powder);
        if grains == 0u32 {
            return skip(Reason::TooHard);
        }
        if is_trapped::<W>(w, ant) {
            let spare = spare_ways::<W>(w, ant, grains);
            return work_at::<W>(w, ant, block, grain_overhead::<W>(w, ant, spare));
        }
        if barring != 0u32 {
            return work_at::<W>(w, ant, block, nearest_way::<W>(w, ant, grains & barring, UPWARD));
        }
        if is_trespassing::<W>(w, ant, block) {
            return skip(Reason::AwayFromHome);
        }
        let tunnelling = tunnel::<W>(w, ant, block, grains);
        if !smells_diggers::<W>(w, ant, W::setting(w, block + DIG_CROWD))
            || W::setting(w, block + DIG_CHAMBER) == 0u32
        {
            return tunnelling;
        }
        widen::<W>(w, ant, block, grains, tunnelling)
    }

    /// Spoil dug in a rival's nest would be dumped on the rival's home.
    pub fn is_trespassing<W: World>(w: W, ant: Crawler, block: u32) -> bool {
        #![inline(always)]
        let foreign = W::setting(w, block + DIG_SHUNS);
        let own = trait_of::<W>(w, ant, CRAWLER_HOME_SCENT);
        foreign != UNSET && scent_here::<W>(w, ant, foreign) > scent_here::<W>(w, ant, own)
    }

    /// The grains that a trapped ant may take. One cut in the wrong place brings down a nest of
    /// chambers, so there it spares what holds up a roof, until it is desperate.
    pub fn spare_ways<W: World>(w: W, ant: Crawler, grains: u32) -> u32 {
        #![inline]
        let desperate = ant.covered > trait_of::<W>(w, ant, CRAWLER_PATIENCE) * DESPERATION;
        let mut spare = grains;
        let mut way = select(8u32, 0u32, digs_chambers::<W>(w, ant) && !desperate);
        while way < 8u32 {
            if undermines::<W>(w, column_of(ant) + way_x(way), row_of(ant) + way_y(way)) {
                spare = without(spare, 1u32 << way);
            }
            way += 1u32;
        }
        spare
    }

    /// Among chambers, whether it stands over the home that it knows, and that is buried.
    pub fn is_over_buried_home<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        if !digs_chambers::<W>(w, ant) || !knows_home(ant) {
            return false;
        }
        let home = way_home::<W>(w, ant);
        abs(home.x) <= 1i32
            && home.y > 0i32
            && under_sky::<W>(w, ant)
            && exposure::<W>(w, column_of(ant) + home.x, row_of(ant) + home.y) == 0i32
    }

    /// In a crowded hollow it rounds out the wall, and leaves `tunnelling` until that is done.
    pub fn widen<W: World>(
        w: W,
        ant: Crawler,
        block: u32,
        grains: u32,
        tunnelling: Intent,
    ) -> Intent {
        #![inline(always)]
        if !fires(tunnelling)
            && !chance(luck::<W>(w, ant, salt_of::<W>(w, block) + 3u32), ONE / 4u32)
        {
            return tunnelling;
        }
        let widest = W::setting(w, block + DIG_CHAMBER) as i32;
        let cavity = cavity_around::<W>(w, ant, widest);
        if !is_crowded::<W>(w, ant, cavity, W::setting(w, block + DIG_CROWD))
            || !sees_middle::<W>(w, ant, cavity)
            || !stands_apart::<W>(w, ant, cavity, widest)
        {
            return tunnelling;
        }
        let way = lagging_grain::<W>(w, ant, grains, cavity, widest);
        if way == NO_WAY && cavity.radius >= widest * 16i32 {
            return tunnelling;
        }
        work_at::<W>(w, ant, block, way)
    }

    /// Close to home, but not on its doorstep.
    pub fn may_break_ground<W: World>(w: W, ant: Crawler, block: u32) -> bool {
        #![inline]
        let reach = W::setting(w, block + DIG_REACH);
        if !home_within::<W>(w, ant, reach * 3u32) {
            return false;
        }
        let home = way_home::<W>(w, ant);
        let grid = W::grid(w);
        let doorstep = min(DOORSTEP, grid.width / 8i32);
        let mut dx = -doorstep;
        while has_gravity::<W>(w) && dx <= doorstep {
            if topsoil::<W>(w, column_of(ant) + dx) == trait_of::<W>(w, ant, CRAWLER_HOME) {
                return false;
            }
            dx += 1i32;
        }
        abs(home.x) <= (reach as i32) || in_pit::<W>(w, ant)
    }

    pub fn soft_ways<W: World>(w: W, ant: Crawler, block: u32, ways: u32) -> u32 {
        #![inline]
        let strength = min(W::setting(w, block + DIG_STRENGTH), ONE - 1u32);
        let ring = W::ring(w, column_of(ant), row_of(ant));
        let mut soft = 0u32;
        for way in 0u32..8u32 {
            let material = W::material(w, material_of(cell_in_ring(ring, way)));
            soft |= select(0u32, 1u32, material.hardness <= strength) << way;
        }
        soft & ways
    }

    /// For a trapped ant that has climbed as high as it can, the next grain of a shaft, or under
    /// a lid that it cannot dig, the next grain along that.
    pub fn grain_overhead<W: World>(w: W, ant: Crawler, grains: u32) -> u32 {
        #![inline]
        let airy = airy_ways::<W>(w, ant);
        let open = select(footholds::<W>(w, ant), airy & reachable_ways(airy), climbs::<W>(w, ant));
        let at_top = (open & WAYS_UP) == 0u32;
        let level = select(1u32, 16u32, ((ant.age / SIDELONG_SPELL + ant.id) & 1u32) == 1u32);
        nearest_way::<W>(w, ant, select(0u32, grains & (WAYS_UP | level), at_top), UPWARD)
    }
}
