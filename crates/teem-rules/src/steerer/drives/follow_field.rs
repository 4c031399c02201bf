use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "follow_field",
    about: "Heads up the slope of a field.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    SLOPE_REACH = Setting::number("reach", Number::whole("cells", 3, 1, 64), "How far to each side it smells."),
    SLOPE_FOLLOWS = Setting::new("follows", Value::Scents, "What it smells. A negative weight repels."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::field::fields::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_steer::kernel::goals::*;

    /// How attractive a cell near it is. A wall smells like its own cell, and so neither draws nor repels.
    pub fn allure<W: World>(w: W, me: Steerer, block: u32, right: i32, down: i32) -> i32 {
        #![inline]
        let x = me.place.x >> 16u32;
        let y = me.place.y >> 16u32;
        let mut total = 0i32;
        let mut index = 0u32;
        while index < W::setting(w, block + SLOPE_FOLLOWS) {
            let scent = weighted_field(W::setting(w, block + SLOPE_FOLLOWS + 1u32 + index), 0u32);
            let there = level_at::<W>(w, scent.field, x + right, y + down);
            let level = select(there, scent_at::<W>(w, scent.field, x, y), there >= WALL);
            total += (scale(level, scent.share) as i32) * scent.sign;
            index += 1u32;
        }
        total / 8i32
    }

    pub fn follow_field<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let reach = W::setting(w, block + SLOPE_REACH) as i32;
        let slope = vec3i(
            allure::<W>(w, me, block, reach, 0i32) - allure::<W>(w, me, block, -reach, 0i32),
            allure::<W>(w, me, block, 0i32, reach) - allure::<W>(w, me, block, 0i32, -reach),
            0i32,
        );
        intent_from(want_follow_field(motion_of::<W>(w, me), slope), Reason::NoScent)
    }
}
