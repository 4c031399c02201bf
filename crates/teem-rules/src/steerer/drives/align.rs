use crate::catalog::{DriveInfo, Kin, Number, Setting, Value, settings};
use crate::steerer::keys::{flock_radius, kin, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "align",
    about: "Steers to its neighbours' mean heading.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = flock_radius(10.0, "How far it sees."),
    _ = view(),
    _ = kin(Kin::Own, "Whom it lines up with."),
    ALIGN_COUNTS_ITSELF = Setting::new("counts_itself", Value::Flag(false),
        "Whether its own heading is part of the mean, as in the model of Vicsek et al. (1995)."),
    ALIGN_NOISE = Setting::number("noise", Number::degrees(0.0, 360.0),
        "It misjudges that heading by up to half of this, to any side."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::stack::stacks::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::draws::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::flocking::*;
    use teem_steer::kernel::motions::*;

    pub const DRAW_MISJUDGING: u32 = 11u32;
    pub const DRAW_ROLL: u32 = 13u32;

    #[derive(Clone, Copy)]
    pub struct Manner {
        pub speed: i32,
        pub counts_itself: i32,
        pub noise: u32,
        /// Whether it can also err upward and downward, as in space.
        pub rolls: bool,
    }

    pub fn manner_at<W: World>(w: W, species: u32, block: u32) -> Manner {
        #![inline(always)]
        Manner {
            speed: W::setting(w, body_block(species) + STEERER_SPEED) as i32,
            counts_itself: W::setting(w, block + ALIGN_COUNTS_ITSELF) as i32,
            noise: W::setting(w, block + ALIGN_NOISE),
            rolls: W::setting(w, block + ALIGN_NOISE) != 0u32 && !is_flat(W::grid(w)),
        }
    }

    pub fn answer_to_headings(key: u32, me: Steerer, manner: Manner, others: Company) -> Intent {
        #![inline(always)]
        let company = joined_by(others, zero_vector(), me.heading, manner.counts_itself);
        let error = signed_within(draw(key, DRAW_MISJUDGING, me.id), manner.noise / 2u32);
        let mut bug = motion_at(me, manner.speed);
        if manner.rolls {
            let any = random_direction(draw(key, DRAW_ROLL, me.id), false);
            bug.up = vector_or(direction_of(crossed(direction_of(company.headings), any)), me.up);
        }
        intent_from(want_align(bug, company, rotated(0u32, error)), Reason::NobodyNear)
    }

    pub fn align<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let company = company_of::<W>(w, me, query_at::<W>(w, block));
        answer_to_headings(W::tick_key(w), me, manner_at::<W>(w, me.species, block), company)
    }
}
