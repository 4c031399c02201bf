use crate::catalog::DriveInfo;

pub const INFO: DriveInfo =
    DriveInfo { name: "fall", about: "Without a grip, drops one cell a tick.", ..DriveInfo::PLAIN };

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::intent::intents::*;
    use crate::world::access::*;

    pub fn fall<W: World>(w: W, ant: Crawler, _block: u32) -> Intent {
        #![inline(always)]
        if has_grip::<W>(w, ant) {
            return skip(Reason::HasGrip);
        }
        intend(ACT_FALL)
    }
}
