use crate::catalog::{DriveInfo, Number, Setting};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "avoid",
    about: "With matter ahead, other than its food or its base, turns to the side that has more room.",
    settings: &[
        Setting::number(rule::AVOID_REACH, "reach", Number::whole("cells", 6, 1, 64), "How far ahead it looks."),
        Setting::number(rule::AVOID_TURN, "turn", Number::degrees(45.0, 180.0), "How far it turns in a tick."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::microbe::urge::microbe_urge::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    pub const AVOID_REACH: u32 = 3u32;
    pub const AVOID_TURN: u32 = 4u32;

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

    pub fn avoid<W: World>(w: W, microbe: Microbe, block: u32) -> Urge {
        #![inline]
        let reach = W::setting(w, block + AVOID_REACH);
        if room_after::<W>(w, microbe, 0i32, reach) == reach {
            return silent(Reason::Roomy);
        }
        let turn = W::setting(w, block + AVOID_TURN) as i32;
        let left = room_after::<W>(w, microbe, -turn, reach);
        let right = room_after::<W>(w, microbe, turn, reach);
        if left == right {
            return steer(turn * coin(draw(W::tick_key(w), block, microbe.id)));
        }
        steer(select(-turn, turn, right > left))
    }
}
