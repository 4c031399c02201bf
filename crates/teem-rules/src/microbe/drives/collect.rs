use crate::catalog::DriveInfo;

pub const INFO: DriveInfo = DriveInfo {
    name: "collect",
    about: "With nothing to carry, takes the cell of food ahead, turns round and renews its trail.",
    handles_matter: true,
    ..DriveInfo::PLAIN
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::cell::cells::*;
    use crate::intent::intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;

    pub fn collect<W: World>(w: W, microbe: Microbe, _block: u32) -> Intent {
        #![inline(always)]
        if microbe.load != AIR {
            return skip(Reason::Carrying);
        }
        if !faces::<W>(w, microbe, W::setting(w, body_block(microbe.species) + MICROBE_FOOD)) {
            return skip(Reason::NoFood);
        }
        intend(ACT_TAKE)
    }
}
