use crate::catalog::DriveInfo;

pub const INFO: DriveInfo = DriveInfo {
    name: "deliver",
    about: "On reaching its base, leaves any food there, turns round and renews its trail.",
    handles_matter: true,
    ..DriveInfo::PLAIN
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;

    pub fn deliver<W: World>(w: W, microbe: Microbe, _block: u32) -> Intent {
        #![inline(always)]
        if !faces::<W>(w, microbe, W::setting(w, body_block(microbe.species) + MICROBE_HOME)) {
            return skip(Reason::AwayFromHome);
        }
        intend(ACT_DELIVER)
    }
}
