use crate::catalog::{DriveInfo, Number, Setting, settings};
use crate::steerer::keys::{fast, meal, ticks};
use crate::steerer::speed;

pub const INFO: DriveInfo = DriveInfo {
    name: "graze",
    about: "When hungry and among its herd, it ambles and eats the grass under it. With an empty belly it dies.",
    settings: SETTINGS,
    walks: true,
    reads_centre: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = fast(6000),
    _ = meal(800),
    GRAZE_SPEED = Setting::number("speed", speed(0.1), "While it eats."),
    GRAZE_APPETITE = Setting::number("appetite", Number::whole("cells", 120, 1, 100_000), "Of full grass, in a full belly."),
    GRAZE_REGROWTH = Setting::number("regrowth", ticks(12_000),
        "Until bare ground has all its grass again. The least of all species counts."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::herd::gait::herd_gait::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    /// The share of full grass that it stops for, and the share at which it moves on.
    pub const LUSH_GRASS: u32 = 19661u32;
    pub const BARE_GRASS: u32 = 7864u32;

    pub fn graze<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        if !has_mood(note_on::<W>(w, me), FEELS_HUNGRY) {
            return skip(Reason::NotHungry);
        }
        if grass_under::<W>(w, me.place)
            < select(LUSH_GRASS, BARE_GRASS, is_drive_at::<W>(w, block, me.drive))
        {
            return skip(Reason::NoGrass);
        }
        if is_left_behind::<W>(w, me, block) {
            return skip(Reason::LeftBehind);
        }
        // A few steps, a pause, and a few more; and a turn before its nose meets a wall.
        let mut steps = max(herd_swing::<W>(w, me, salt_of::<W>(w, block), 0u32), 0i32);
        let mut turn = herd_swing::<W>(w, me, salt_of::<W>(w, block) + 1u32, 2u32) / 4i32;
        let nose = W::setting(w, body_block(me.species) + STEERER_SIZE) + ONE;
        if is_barred::<W>(w, me.place, stretched(me.heading, nose as i32)) {
            steps = UNIT;
            turn = ((me.id & 1u32) as i32) * 4i32 * UNIT - 2i32 * UNIT;
        }
        let speed = portion(W::setting(w, block + GRAZE_SPEED) as i32, steps);
        herd_stride::<W>(w, me, stretched(herd_veer(me.heading, turn), speed), zero_vector())
    }
}
