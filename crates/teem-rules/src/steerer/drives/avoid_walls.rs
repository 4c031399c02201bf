use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "avoid_walls",
    about: "Feels ahead and to the sides for matter and the world's walls, and turns along them.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    FEELER_REACH = Setting::number("reach", Number::cells(16.0, 1.0, 64.0), "The length of its middle feeler."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::motions::*;

    /// Feeler 0 points ahead; 1 and 2 to the right and left, and 3 and 4 up and down, are shorter.
    pub fn feeler(index: u32, reach: i32) -> Vec3i {
        #![inline(always)]
        let aside = select(-reach, reach, (index & 1u32) == 1u32) / 3i32;
        let slanting = vec3i(
            reach / 2i32,
            select(0i32, aside, index <= 2u32),
            select(aside, 0i32, index <= 2u32),
        );
        select(slanting, vec3i(reach, 0i32, 0i32), index == 0u32)
    }

    pub fn avoid_walls<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let bug = motion_of::<W>(w, me);
        let reach = W::setting(w, block + FEELER_REACH);
        let mut normal = zero_vector();
        let mut nearest = zero_vector();
        let mut least = reach;
        let mut index = 0u32;
        while index < select(5u32, 3u32, is_flat(W::grid(w))) {
            let way = from_own_frame(bug, feeler(index, reach as i32));
            let touch = touch_in::<W>(w, medium_of::<W>(w, me.species), me.place, way);
            let gap = min(size_of_vector(touch.gone), reach);
            // A slope is a staircase of cells, whose faces add up to the way that it faces.
            normal += touch.face * ((reach - gap) as i32);
            if !is_zero(touch.face) && gap < least {
                nearest = touch.gone;
                least = gap;
            }
            index += 1u32;
        }
        if least == reach || is_zero(normal) {
            return skip(Reason::NothingAhead);
        }
        intent_from(
            want_avoid_wall(bug, nearest, direction_of(normal), reach),
            Reason::NothingAhead,
        )
    }
}
