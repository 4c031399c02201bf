use crate::catalog::DriveInfo;

pub const INFO: DriveInfo = DriveInfo {
    name: "rest",
    about: "Lies down when winded by a hunt, or sated and among its own.",
    walks: true,
    reads_centre: true,
    ..DriveInfo::PLAIN
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::steerer::herd::gait::herd_gait::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::vectors::*;

    pub fn rest<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let note = note_on::<W>(w, me);
        if !has_mood(note, FEELS_WINDED) {
            if !has_mood(note, FEELS_SATED) {
                return skip(Reason::NotTired);
            }
            if is_left_behind::<W>(w, me, block) {
                return skip(Reason::LeftBehind);
            }
        }
        herd_stride::<W>(w, me, zero_vector(), zero_vector())
    }
}
