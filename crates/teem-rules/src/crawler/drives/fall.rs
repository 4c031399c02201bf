use crate::catalog::DriveInfo;

pub const INFO: DriveInfo =
    DriveInfo { name: "fall", about: "Without a grip, drops one cell a tick.", settings: &[] };

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::crawler::decision::crawler_decision::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::drive::stacks::*;
    use crate::world::access::*;

    pub fn fall<W: World>(w: W, ant: Crawler, _block: u32) -> Decision {
        #![inline]
        if has_grip::<W>(w, ant) {
            return suppressed(Reason::HasGrip);
        }
        intend(DO_FALL, DOWNWARD)
    }
}
