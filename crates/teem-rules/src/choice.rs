//! Walking down a stack of drives, for every body.
//!
//! The first drive to fire wins, and the rest of its blend add their motions to it by weight. An act
//! other than moving wins its blend outright, unless the body draws lots.

#[wgsl_rs::wgsl(skip_validation)]
pub mod choices {
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    /// Which of a blend's drives leads, and is named as the one that fired. Lots are drawn by weight.
    pub const LED_BY_FIRST: u32 = 0u32;
    pub const LED_BY_HEAVIEST: u32 = 1u32;
    pub const LED_BY_LOT: u32 = 2u32;

    /// In place of the blend that has won: no other drive has a say.
    pub const CLOSED_BLEND: u32 = 4096u32;
    /// The purpose of the lot of a stack's first drive.
    pub const DRAW_LOT: u32 = 9103u32;
    /// No part of a blend's sum grows beyond this.
    pub const MOST_PUSH: i32 = 1073741824i32;

    /// A drive's place in its stack.
    #[derive(Clone, Copy, Debug)]
    pub struct Entry {
        pub block: u32,
        pub position: u32,
        pub blend: u32,
        pub weight: u32,
    }

    /// The answers so far.
    #[derive(Clone, Copy, Debug)]
    pub struct Choice {
        /// That of the leading drive, and its position, or `NO_DRIVE`.
        pub intent: Intent,
        pub position: u32,
        /// The blend that has won, or `NO_DRIVE` while none has.
        pub blend: u32,
        /// How many of its drives have fired, and their weighted motions.
        pub voices: u32,
        pub push: Vec3i,
        /// The greatest of their weights, or for a lot the sum.
        pub weight: u32,
        /// Ticks of life from passive drives.
        pub gain: u32,
    }

    pub fn entry_at<W: World>(w: W, species: u32, position: u32) -> Entry {
        #![inline(always)]
        let block = drive_block::<W>(w, species, position);
        Entry {
            block,
            position,
            blend: W::setting(w, block + DRIVE_BLEND),
            weight: W::setting(w, block + DRIVE_WEIGHT),
        }
    }

    pub fn no_choice() -> Choice {
        #![inline(always)]
        Choice {
            intent: intend(ACT_WAIT),
            position: NO_DRIVE,
            blend: NO_DRIVE,
            voices: 0u32,
            push: zero_vector(),
            weight: 0u32,
            gain: 0u32,
        }
    }

    /// `weight` is at most 100. The result is at most 2²⁶ either way.
    pub fn weighted_part(part: i32, weight: u32) -> i32 {
        #![inline(always)]
        let size = min(abs(part) as u32, 33554431u32);
        let share = weight & 65535u32;
        let product = size * (weight >> 16u32)
            + (size >> 16u32) * share
            + (((size & 65535u32) * share + 32768u32) >> 16u32);
        signed_like(min(product, 67108864u32), part)
    }

    pub fn weighted_push(push: Vec3i, weight: u32) -> Vec3i {
        #![inline(always)]
        vec3i(
            weighted_part(push.x, weight),
            weighted_part(push.y, weight),
            weighted_part(push.z, weight),
        )
    }

    pub fn bounded_push(sum: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(
            clamp(sum.x, -MOST_PUSH, MOST_PUSH),
            clamp(sum.y, -MOST_PUSH, MOST_PUSH),
            clamp(sum.z, -MOST_PUSH, MOST_PUSH),
        )
    }

    /// Whether a drive could still have a say.
    pub fn is_heard(choice: Choice, entry: Entry) -> bool {
        #![inline(always)]
        choice.blend == NO_DRIVE || choice.blend == entry.blend
    }

    /// Takes in one more answer. `bits` is the creature's draw for this entry's lot. A passive drive
    /// counts wherever it stands, and is named only if no other fires.
    pub fn hear(before: Choice, intent: Intent, entry: Entry, led_by: u32, bits: u32) -> Choice {
        #![inline(always)]
        let is_first = before.blend == NO_DRIVE;
        let is_passive = intent.act == ACT_FEED;
        let counts = fires(intent) && !is_passive && is_heard(before, entry);
        let is_outright = intent.act != ACT_MOVE && led_by != LED_BY_LOT;
        let weight = select(
            max(before.weight, entry.weight),
            before.weight + entry.weight,
            led_by == LED_BY_LOT,
        );
        let outweighs = (led_by == LED_BY_HEAVIEST && entry.weight > before.weight)
            || (led_by == LED_BY_LOT && scale(weight, bits >> 16u32) < entry.weight);
        let leads = counts && (is_first || is_outright || outweighs);
        let closes = is_outright || (is_first && intent.reason == Reason::FiredAlone);

        let mut choice = before;
        if leads {
            choice.intent = intent;
        }
        choice.position =
            select(before.position, entry.position, leads || (is_passive && is_first));
        choice.blend = select(before.blend, select(entry.blend, CLOSED_BLEND, closes), counts);
        choice.voices += select(0u32, 1u32, counts);
        choice.push = bounded_push(
            before.push + select(zero_vector(), weighted_push(intent.push, entry.weight), counts),
        );
        choice.weight = select(before.weight, weight, counts);
        choice.gain = max(before.gain, select(0u32, intent.ticks, is_passive));
        choice
    }
}

/// Gives a body its list of drives, a function that asks one of them, and the walker. WGSL has no
/// generics over types, so the walker is a macro. The GPU's linker writes its own `$ask`.
macro_rules! walk_stack {
    ($body:ident::$records:ident::$record:ident, $led_by:ident, $module:ident, $ask:ident, $choice:ident; $($drive:ident),*) => {
        /// Its own, and then those that every body has.
        pub const DRIVES: &[&crate::catalog::DriveInfo] =
            &crate::life::after::<{ RULES.len() + crate::life::DRIVES.len() }>(&[$(&$drive::INFO),*]);
        /// Each drive's function, and the module that has it.
        pub const RULES: &[&str] = &[$(stringify!($drive)),*];
        pub const SOURCES: &[&wgsl_rs::Source] = &[$(&$drive::rule::WGSL_SOURCE),*];

        #[allow(non_camel_case_types)]
        enum Kind { $($drive),* }

        /// What the drive at `block` answers.
        #[inline(always)]
        pub fn $ask<W: crate::world::access::World>(w: W, me: crate::$body::record::$record, block: u32) -> crate::intent::intents::Intent {
            let kind = W::setting(w, block + crate::stack::stacks::DRIVE_KIND);
            let kind = if kind < RULES.len() as u32 { kind } else { Kind::scripted as u32 };
            $(if kind == Kind::$drive as u32 { return $drive::rule::$drive(w, me, block); })*
            crate::intent::intents::skip(crate::intent::intents::Reason::NothingToDo)
        }

        #[wgsl_rs::wgsl(skip_validation)]
        pub mod $module {
            #[wgsl_rs::wgsl_ignore]
            use super::$ask;
            use crate::choice::choices::*;
            use crate::intent::intents::*;
            use crate::stack::stacks::*;
            use crate::world::access::*;
            use crate::$body::record::$records::*;
            use teem_fixed::draws::*;

            pub fn $choice<W: World>(w: W, me: $record) -> Choice {
                #![inline(always)]
                let body = body_block(me.species);
                let mut choice = no_choice();
                let mut position = 0u32;
                while position < W::setting(w, body + STACK_SIZE) {
                    let entry = entry_at::<W>(w, me.species, position);
                    if !is_heard(choice, entry) && position >= W::setting(w, body + STACK_ASKED) {
                        break;
                    }
                    if entry.weight != 0u32 {
                        let intent = $ask::<W>(w, me, entry.block);
                        if fires(intent) {
                            let bits = draw(W::tick_key(w), DRAW_LOT + position, me.id);
                            choice = hear(choice, intent, entry, $led_by, bits);
                        }
                    }
                    position += 1u32;
                }
                choice
            }
        }
    };
}
pub(crate) use walk_stack;
