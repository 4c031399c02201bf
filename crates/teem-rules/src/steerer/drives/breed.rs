use crate::catalog::{DriveInfo, Number, Setting, settings};
use crate::steerer::keys::ticks;

pub const INFO: DriveInfo = DriveInfo {
    name: "breed",
    about: "A calm, well-fed adult near another bears young, the more rarely the nearer its species is to its `budget`. It never steers.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    BREED_MATURITY = Setting::number("maturity", ticks(3000), "The age at which it is grown. Those of the start and the brush are."),
    BREED_INTERVAL = Setting::number("interval", ticks(4000), "The mean time from one birth to its next, while the species is few."),
    BREED_LIFESPAN = Setting::number("lifespan", Number::whole("ticks", 30_000, 0, 100_000_000),
        "It dies at this age, give or take a quarter. At 0 it never does."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// What keeps it from breeding, or `NothingToDo` if it needs only a mate and luck.
    pub fn bar_to_breeding(age: u32, maturity: u32, moods: u32) -> Reason {
        #![inline(always)]
        let grown = select(Reason::NothingToDo, Reason::Alarmed, (moods & FEELS_ALARMED) != 0u32);
        select(
            select(grown, Reason::TooThin, (moods & FEELS_THIN) != 0u32),
            Reason::TooYoung,
            age < maturity,
        )
    }

    /// The host brings the young to life. This only tells an inspector what stands in the way.
    pub fn breed<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let note = note_on::<W>(w, me);
        skip(bar_to_breeding(me.age, W::setting(w, block + BREED_MATURITY), note.moods))
    }
}
