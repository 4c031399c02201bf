use crate::catalog::{DriveInfo, Number, Setting, settings};
use crate::steerer::keys::ticks;
use crate::steerer::speed;

pub const INFO: DriveInfo = DriveInfo {
    name: "charge",
    about: "Sprints to where the quarry that it stalked is going to be. It kills prey that it touches, or tires and gives up.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    CHARGE_DISTANCE = Setting::number("distance", Number::cells(20.0, 0.0, 1024.0),
        "It charges from this near, or from half as far again if the quarry bolts."),
    CHARGE_SPEED = Setting::number("speed", speed(1.2), "Of a fit adult."),
    CHARGE_STAMINA = Setting::number("stamina", ticks(100), "The longest charge."),
    CHARGE_RECOVERY = Setting::number("recovery", ticks(400), "After one that failed, until it hunts again."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::quarries::*;

    pub fn charge<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let note = note_on::<W>(w, me);
        if has_mood(note, FEELS_WINDED) {
            return skip(Reason::Winded);
        }
        if !has_mood(note, FEELS_CHARGING) {
            let is_stalking = has_mood(note, FEELS_STALKING);
            return skip(select(Reason::NoQuarry, Reason::QuarryTooFar, is_stalking));
        }
        let speed = portion(W::setting(w, block + CHARGE_SPEED) as i32, note.vigour);
        let quarry = sighted::<W>(w, me, note.address + NOTE_QUARRY);
        intent_from(want_pursue(motion_at(me, speed), quarry), Reason::NothingToDo)
    }
}
