use super::{flock_radius, kin, view};
use crate::catalog::{DriveInfo, Kin, Number, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "align",
    about: "Steers to its neighbours' mean heading.",
    settings: &[
        flock_radius(10.0, "How far it sees."),
        view(),
        kin(Kin::Own, "Whom it lines up with."),
        Setting::new(rule::ALIGN_COUNTS_ITSELF, "counts_itself", Value::Flag(false),
            "Whether its own heading is part of the mean, as in the model of Vicsek et al. (1995)."),
        Setting::number(rule::ALIGN_NOISE, "noise", Number::degrees(0.0, 360.0),
            "It misjudges that heading by up to half of this, to the left or the right."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::draws::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::flocking::*;

    pub const ALIGN_COUNTS_ITSELF: u32 = 6u32;
    pub const ALIGN_NOISE: u32 = 7u32;
    pub const DRAW_MISJUDGING: u32 = 11u32;

    #[derive(Clone, Copy)]
    pub struct Manner {
        pub speed: i32,
        pub counts_itself: i32,
        pub noise: u32,
    }

    pub fn manner_at<W: World>(w: W, species: u32, block: u32) -> Manner {
        #![inline(always)]
        Manner {
            speed: W::setting(w, body_block(species) + STEERER_SPEED) as i32,
            counts_itself: W::setting(w, block + ALIGN_COUNTS_ITSELF) as i32,
            noise: W::setting(w, block + ALIGN_NOISE),
        }
    }

    pub fn answer_to_headings(key: u32, me: Steerer, manner: Manner, others: Company) -> Impulse {
        #![inline(always)]
        let company = joined_by(others, zero_vector(), me.heading, manner.counts_itself);
        let error = signed_within(draw(key, DRAW_MISJUDGING, me.id), manner.noise / 2u32);
        impulse_from(
            want_align(motion_at(me, manner.speed), company, rotated(0u32, error)),
            Reason::NobodyNear,
        )
    }

    pub fn align<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let company = company_of::<W>(w, me, look_at::<W>(w, block));
        answer_to_headings(W::tick_key(w), me, manner_at::<W>(w, me.species, block), company)
    }
}
