use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const USUAL_SPACING: f64 = 6.0;

pub const INFO: DriveInfo = DriveInfo {
    name: "gather",
    about: "Moves it toward its species' centre of mass. In a walker's blend, that is on top of what the other drives want.",
    settings: SETTINGS,
    reads_centre: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    GATHER_SPACING = Setting::number("spacing", Number::cells(USUAL_SPACING, 0.0, 1024.0),
        "The pull fades out within the disc that the herd fills at this distance from one to the next."),
    GATHER_SHARE = Setting::number("share", Number::share(0.5), "Of its `speed`."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::centre::centres::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::herd::route::herd_route::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::motions::*;

    /// How far toward the centre a walker looks for a wall: 5 cells.
    pub const GATHER_LOOK: u32 = 327680u32;

    /// With a wall between it and the centre, a walker goes along the route: on if it is behind the
    /// others, and back if it is ahead. One that waits for them does not also walk back.
    pub fn way_to_herd<W: World>(w: W, me: Steerer, straight: Polar) -> Vec3i {
        #![inline]
        let map = herd_word::<W>(w, me.species, HERD_ROUTE);
        let reading = reading_under::<W>(w, map, me.place);
        if reading == NOWHERE {
            return straight.direction;
        }
        let ahead = stretched(straight.direction, min(straight.size, GATHER_LOOK) as i32);
        let touch = touch_along::<W>(w, me.place, ahead);
        let mut way = straight.direction;
        if !is_zero(touch.face) {
            let onward = herd_downhill::<W>(w, map, me.place);
            way = select(onward, -onward, reading < herd_word::<W>(w, me.species, HERD_MIDDLE));
        }
        scaled(way, herd_patience::<W>(w, me.species, reading))
    }

    pub fn gather<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let centre = W::centre(w, me.species);
        let aim = way_to::<W>(w, me, centre.place);
        let straight = polar(aim);
        let spacing = W::setting(w, block + GATHER_SPACING);
        let radius = herd_radius(spacing, centre.count as u32);
        // A pull on those inside would add up, row on row, and crush the middle of a large herd.
        let inner = radius - radius / 4u32;
        if straight.size <= inner {
            return skip(Reason::AmongHerd);
        }
        let bug = motion_of::<W>(w, me);
        let full = scale(bug.speed as u32, W::setting(w, block + GATHER_SHARE)) as i32;
        let speed = portion(full, share_of(straight.size - inner, radius / 2u32 + spacing / 2u32));
        let pull = stretched(way_to_herd::<W>(w, me, straight), speed);
        let is_blended = W::setting(w, block + DRIVE_IS_BLENDED) != 0u32;
        let adds = is_blended && herd_word::<W>(w, me.species, HERD_ROUTE) != 0u32;
        let velocity = pull + select(zero_vector(), me.velocity, adds);
        intent_from(want_velocity(bug, velocity, aim), Reason::Fired)
    }
}
