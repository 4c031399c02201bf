use crate::catalog::{DriveInfo, Number, Setting, Unit, settings};
use crate::steerer::keys::{fast, meal};

pub const INFO: DriveInfo = DriveInfo {
    name: "devour",
    about: "Walks to a carcass in sight and eats of it. With an empty belly it dies.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = fast(12_000),
    _ = meal(500),
    DEVOUR_RADIUS = Setting::number("radius", Number::cells(100.0, 0.0, 1024.0), "How far it sees a carcass."),
    DEVOUR_BELLIES = Setting::number("bellies", Number::new(Unit::Fixed("bellies"), 3.0, 0.1, 100.0),
        "How many a carcass of its own `size` fills. Others fill more or fewer, in proportion."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::steerer::herd::gait::herd_gait::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    /// How near a carcass one of this size eats. It stands at half of that.
    pub fn devouring_reach(size: u32) -> u32 {
        #![inline(always)]
        3u32 * size + 2u32 * ONE
    }

    pub fn devour<W: World>(w: W, me: Steerer, _block: u32) -> Intent {
        #![inline]
        let note = note_on::<W>(w, me);
        if !has_mood(note, FEELS_FEEDING) {
            return skip(select(Reason::NoCarcass, Reason::NotHungry, has_mood(note, FEELS_SATED)));
        }
        let carcass = sighted::<W>(w, me, note.address + NOTE_QUARRY);
        let way = polar(carcass.offset);
        let build = build_of::<W>(w, me.species);
        let stand = devouring_reach(build.size) / 2u32;
        let speed = portion(build.speed, share_of(max(way.size, stand) - stand, stand));
        herd_stride::<W>(w, me, stretched(way.direction, speed), carcass.offset)
    }
}
