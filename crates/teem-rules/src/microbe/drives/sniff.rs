use crate::catalog::{DriveInfo, Number, Setting, Unit, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "sniff",
    about: "Smells at two antennae and turns toward the stronger. With a third between them it is the \
            slime mould of Jones (2010). It does not fire where there is nothing to smell.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    SNIFF_ANGLE = Setting::number("angle", Number::degrees(35.0, 180.0),
        "Between its heading and each antenna."),
    SNIFF_REACH = Setting::number("reach", Number::new(Unit::Fixed("cells"), 9.0, 0.01, 64.0),
        "How far ahead the antennae are; never more than the world's shorter side."),
    SNIFF_TURN = Setting::number("turn", Number::degrees(25.0, 180.0), "How far it turns in a tick."),
    SNIFF_SENSORS = Setting::number("sensors", Number::whole("sensors", 2, 2, 3),
        "With 3, it goes straight on when the middle is strongest, and to a random side when it is weakest."),
    SNIFF_WHEN = Setting::new("when", Value::Choice(&["always", "empty", "carrying"]),
        "Lets it follow one field on the way out and another on the way back."),
    SNIFF_FOLLOWS = Setting::new("follows", Value::FieldWeights,
        "What it smells. A negative weight repels."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::cell::cells::*;
    use crate::field::fields::*;
    use crate::intent::intents::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    pub const WHEN_EMPTY: u32 = 1u32;
    pub const WHEN_CARRYING: u32 = 2u32;

    #[derive(Clone, Copy)]
    pub struct Antennae {
        pub angle: i32,
        pub reach: u32,
        pub turn: i32,
        pub sensors: u32,
        pub when: u32,
        /// How many fields it smells.
        pub scents: u32,
    }

    #[derive(Clone, Copy)]
    pub struct Smell {
        pub left: i32,
        pub middle: i32,
        pub right: i32,
    }

    pub fn antennae_at<W: World>(w: W, block: u32) -> Antennae {
        #![inline(always)]
        let grid = W::grid(w);
        Antennae {
            angle: W::setting(w, block + SNIFF_ANGLE) as i32,
            reach: min(
                W::setting(w, block + SNIFF_REACH),
                (min(grid.width, grid.height) as u32) << 16u32,
            ),
            turn: W::setting(w, block + SNIFF_TURN) as i32,
            sensors: W::setting(w, block + SNIFF_SENSORS),
            when: W::setting(w, block + SNIFF_WHEN),
            scents: W::setting(w, block + SNIFF_FOLLOWS),
        }
    }

    /// Scent number `index` of those that it follows.
    pub fn scent_followed<W: World>(w: W, species: u32, block: u32, index: u32) -> Weighted {
        #![inline(always)]
        let own = W::setting(w, body_block(species) + MICROBE_LAYS);
        weighted_field(W::setting(w, block + SNIFF_FOLLOWS + 1u32 + index), own)
    }

    /// Where the left (−1), middle (0) or right (1) antenna is.
    pub fn antenna_site(grid: Grid, microbe: Microbe, antennae: Antennae, side: i32) -> u32 {
        #![inline(always)]
        let spot = spot_along(
            grid,
            microbe,
            rotated(microbe.heading, antennae.angle * side),
            antennae.reach,
        );
        spot.site
    }

    /// How attractive a stored level is.
    pub fn appeal(level: u32, scent: Weighted) -> i32 {
        #![inline(always)]
        (scale(without(level, WALL), scent.share) as i32) * scent.sign
    }

    pub fn smell<W: World>(
        w: W,
        microbe: Microbe,
        block: u32,
        antennae: Antennae,
        side: i32,
    ) -> i32 {
        #![inline(always)]
        let site = antenna_site(W::grid(w), microbe, antennae, side);
        let mut total = 0i32;
        let mut index = 0u32;
        while site != NOWHERE && index < antennae.scents {
            let scent = scent_followed::<W>(w, microbe.species, block, index);
            total += appeal(W::earlier_level(w, scent.field, site), scent);
            index += 1u32;
        }
        total
    }

    /// `bits` is the microbe's draw.
    pub fn answer_to_smell(
        microbe: Microbe,
        antennae: Antennae,
        smelled: Smell,
        bits: u32,
    ) -> Intent {
        #![inline(always)]
        let has_middle = antennae.sensors == 3u32;
        let straight = has_middle && smelled.middle > max(smelled.left, smelled.right);
        let torn = has_middle && smelled.middle < min(smelled.left, smelled.right);
        let stronger = select(0i32, 1i32, smelled.right > smelled.left)
            - select(0i32, 1i32, smelled.left > smelled.right);
        let side = select(select(stronger, coin(bits), torn), 0i32, straight);
        let empty = microbe.load == AIR;
        if antennae.when == WHEN_EMPTY && !empty {
            return skip(Reason::Carrying);
        }
        if antennae.when == WHEN_CARRYING && empty {
            return skip(Reason::CarryingNothing);
        }
        if (smelled.left | smelled.middle | smelled.right) == 0i32 {
            return skip(Reason::NoScent);
        }
        steer(antennae.turn * side)
    }

    pub fn sniff<W: World>(w: W, microbe: Microbe, block: u32) -> Intent {
        #![inline(always)]
        let antennae = antennae_at::<W>(w, block);
        let left = smell::<W>(w, microbe, block, antennae, -1i32);
        let right = smell::<W>(w, microbe, block, antennae, 1i32);
        let mut middle = 0i32;
        if antennae.sensors == 3u32 {
            middle = smell::<W>(w, microbe, block, antennae, 0i32);
        }
        answer_to_smell(
            microbe,
            antennae,
            Smell { left, middle, right },
            draw(W::tick_key(w), salt_of::<W>(w, block), microbe.id),
        )
    }
}
