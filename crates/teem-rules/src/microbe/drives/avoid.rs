use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "avoid",
    about: "With matter ahead, other than its food or its base, turns to the side that has more room.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    AVOID_REACH = Setting::number("reach", Number::whole("cells", 6, 1, 64), "How far ahead it looks."),
    AVOID_TURN = Setting::number("turn", Number::degrees(45.0, 180.0), "How far it turns in a tick."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    /// How many cells it could swim after turning by `turn`, up to `reach`.
    pub fn room_after<W: World>(w: W, microbe: Microbe, turn: i32, reach: u32) -> u32 {
        #![inline]
        let mut scout = microbe;
        scout.heading = rotated(microbe.heading, turn);
        let mut room = 0u32;
        while room < reach {
            let end = spot_ahead::<W>(w, scout);
            if !can_swim_to::<W>(w, scout, end) {
                let strain = strain_of::<W>(w, microbe.species);
                let goal = faces::<W>(w, scout, strain.food) || faces::<W>(w, scout, strain.home);
                return select(room, reach, goal);
            }
            scout.x = end.x;
            scout.y = end.y;
            room += 1u32;
        }
        reach
    }

    pub fn avoid<W: World>(w: W, microbe: Microbe, block: u32) -> Intent {
        #![inline]
        let reach = W::setting(w, block + AVOID_REACH);
        if room_after::<W>(w, microbe, 0i32, reach) == reach {
            return skip(Reason::Roomy);
        }
        let turn = W::setting(w, block + AVOID_TURN) as i32;
        let left = room_after::<W>(w, microbe, -turn, reach);
        let right = room_after::<W>(w, microbe, turn, reach);
        if left == right {
            return steer(turn * coin(draw(W::tick_key(w), salt_of::<W>(w, block), microbe.id)));
        }
        steer(select(-turn, turn, right > left))
    }
}
