use crate::catalog::{DriveInfo, Kin, Number, Setting, settings};
use crate::steerer::keys::{kin, radius, ticks, view};
use crate::steerer::speed;

pub const INFO: DriveInfo = DriveInfo {
    name: "bolt",
    about: "Runs for open ground when a threat has only a short walk to it, or a neighbour bolts. It notices one that runs from its full `radius`, one that stands from 0.3 of that, and one outside its `view` from half as far.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(50.0),
    _ = view(),
    _ = kin(Kin::Others, "Its threats."),
    BOLT_SPEED = Setting::number("speed", speed(1.0), "Of a fit adult."),
    BOLT_ALARM = Setting::number("alarm", Number::cells(14.0, 0.0, 1024.0), "It takes fright from any animal this near that bolts."),
    BOLT_CALMING = Setting::number("calming", ticks(90), "From the height of its fright until it stops."),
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
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    pub fn bolt<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let note = note_on::<W>(w, me);
        if !has_mood(note, FEELS_ALARMED) {
            return skip(Reason::Calm);
        }
        let bits = W::plan(w, HERD_PLAN, note.address + NOTE_ESCAPE);
        let way = vec3i(high_half(bits), low_half(bits), 0i32);
        let course = herd_veer(way, herd_swing::<W>(w, me, salt_of::<W>(w, block), 0u32) / 6i32);
        let speed = portion(W::setting(w, block + BOLT_SPEED) as i32, note.vigour);
        herd_stride::<W>(w, me, stretched(course, speed), way * 64i32)
    }
}
