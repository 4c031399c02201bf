use crate::catalog::{DriveInfo, Kin, Number, Setting, settings};
use crate::steerer::keys::{kin, radius, ticks, view};
use crate::steerer::speed;

pub const INFO: DriveInfo = DriveInfo {
    name: "stalk",
    about: "When hungry, it picks the straggler of a herd in sight and creeps up to cut it off. A hungry pride that roams makes for its prey.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(80.0),
    _ = view(),
    _ = kin(Kin::Others, "Its prey."),
    STALK_SPEED = Setting::number("speed", speed(0.25), "Within half its `radius` of the quarry."),
    STALK_PATIENCE = Setting::number("patience", ticks(600), "Until it gives up."),
    STALK_SCARCE = Setting::number("scarce", Number::share(0.0),
        "It turns to other prey from a species that has less than this share of its `budget`."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::index::neighbour_index::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::herd::gait::herd_gait::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn stalk<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let note = note_on::<W>(w, me);
        if has_mood(note, FEELS_WINDED) {
            return skip(Reason::Winded);
        }
        if !has_mood(note, FEELS_STALKING) {
            return skip(select(Reason::NotHungry, Reason::NoQuarry, has_mood(note, FEELS_HUNGRY)));
        }
        let quarry = sighted::<W>(w, me, note.address + NOTE_QUARRY);
        let way = polar(quarry.offset);
        let creeping = W::setting(w, block + STALK_SPEED) as i32;
        let is_near = way.size < W::setting(w, block + QUERY_RADIUS) / 2u32;
        let mut speed =
            select(W::setting(w, body_block(me.species) + STEERER_SPEED) as i32, creeping, is_near);
        // It lies in wait for a quarry that is walking toward it.
        let oncoming = -extent_along(quarry.heading, way.direction);
        if is_near && oncoming > UNIT / 2i32 && quarry.speed > creeping {
            speed = 0i32;
        }
        herd_stride::<W>(w, me, stretched(way.direction, speed), quarry.offset)
    }
}
