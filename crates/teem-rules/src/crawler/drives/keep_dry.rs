use crate::catalog::{DriveInfo, Number, Setting, settings, variables};

pub const INFO: DriveInfo = DriveInfo {
    name: "keep_dry",
    about: "Turns back from liquid. In a tunnel it drops its spoil in the way of a flood, and makes for the surface. \
            In a world with a liquid every crawler has it.",
    settings: SETTINGS,
    variables: VARIABLES,
    handles_matter: true,
    minds_matter: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    FLOOD_ALARM = Setting::number("alarm", Number::whole("ticks", 300, 0, 60_000),
        "How long it makes for the surface after meeting liquid in a tunnel."),
}

variables! {
    /// The ticks that are left of that.
    FLOOD_FRIGHT = "fright" in 0..=60_000,
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::cell::cells::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::intent::intents::*;
    use crate::matter::parcel::parcels::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;

    /// The liquid that an ant feels.
    #[derive(Clone, Copy)]
    pub struct Wetness {
        /// The ways that hold it, and those that hold air with it just beyond.
        pub touching: u32,
        pub beyond: u32,
        /// Away from it.
        pub x: i32,
        pub y: i32,
    }

    /// Under the sky it ignores drops, or it would stand still in a shower.
    pub fn wetness_around<W: World>(w: W, ant: Crawler) -> Wetness {
        #![inline]
        let open = reachable_ways(airy_ways::<W>(w, ant));
        let mut wet = Wetness { touching: 0u32, beyond: 0u32, x: 0i32, y: 0i32 };
        for way in 0u32..8u32 {
            let cells = select(1i32, 2i32, neighbour::<W>(w, ant, way) == AIR);
            let x = column_of(ant) + way_x(way) * cells;
            let felt = parcel_at::<W>(w, x, row_of(ant) + way_y(way) * cells);
            if has_way(open, way) && (is_pooled(felt) || (is_liquid(felt) && ant.covered != 0u32)) {
                wet.touching |= select(0u32, 1u32 << way, cells == 1i32);
                wet.beyond |= select(0u32, 1u32 << way, cells == 2i32);
                wet.x -= way_x(way);
                wet.y -= way_y(way);
            }
        }
        wet
    }

    pub fn keep_dry<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(never)]
        let wet = wetness_around::<W>(w, ant);
        let is_wet = (wet.touching | wet.beyond) != 0u32;
        let is_underground = ant.covered != 0u32;
        let left = max(recall::<W>(w, block, FLOOD_FRIGHT) - 1i32, 0i32);
        let fright = select(left, W::setting(w, block + FLOOD_ALARM) as i32, is_wet);
        remember::<W>(w, block, FLOOD_FRIGHT, select(0i32, fright, is_underground));
        if !is_wet && (fright == 0i32 || !is_underground) {
            return skip(Reason::Dry);
        }
        if !has_grip::<W>(w, ant) {
            return intend(ACT_FALL);
        }
        if !is_wet {
            return head_out::<W>(w, ant, salt_of::<W>(w, block));
        }
        let has_spoil = ant.load != AIR && !carries_food::<W>(w, ant);
        if is_underground && has_spoil && wet.beyond != 0u32 {
            return drop_into(nearest_way::<W>(w, ant, wet.beyond, DOWNWARD));
        }
        // Right over a pool, any way is as good as the one that it is going.
        let mut intent = walk(select(angle_of(wet.x, wet.y), upward::<W>(w, ant), wet.x == 0i32));
        // Or the scent that led it here would at once lead it back.
        intent.ticks = spell_of_doubt::<W>(w, ant);
        intent
    }
}
