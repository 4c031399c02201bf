//! What a microbe's drive answers, and how a stack's answers add up.

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_urge {
    use crate::drive::stacks::*;
    use crate::microbe::record::microbe_record::*;
    use crate::seat::seats::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;

    /// In place of what to do: the drive did not fire, or fired and leaves the steering to others.
    pub const SILENT: u32 = 4u32;
    pub const PASSIVE: u32 = 5u32;

    #[derive(Clone, Copy)]
    pub struct Urge {
        /// `SWIMMING`, `TAKING`, `DELIVERING`, `SILENT` or `PASSIVE`.
        pub doing: u32,
        /// Clockwise, in 65,536ths of a turn.
        pub turn: i32,
        /// Ticks of life gained.
        pub gain: u32,
        pub reason: Reason,
    }

    pub fn silent(reason: Reason) -> Urge {
        #![inline(always)]
        Urge { doing: SILENT, turn: 0i32, gain: 0u32, reason }
    }

    pub fn steer(turn: i32) -> Urge {
        #![inline(always)]
        Urge { doing: SWIMMING, turn, gain: 0u32, reason: Reason::Fired }
    }

    pub fn stop_for(doing: u32) -> Urge {
        #![inline(always)]
        Urge { doing, turn: 0i32, gain: 0u32, reason: Reason::Fired }
    }

    pub fn nourish(gain: u32) -> Urge {
        #![inline(always)]
        Urge { doing: PASSIVE, turn: 0i32, gain, reason: Reason::Fired }
    }

    /// The answers so far.
    #[derive(Clone, Copy)]
    pub struct Verdict {
        pub doing: u32,
        pub turn: i32,
        pub gain: u32,
        /// The drive to name.
        pub position: u32,
        /// The blend that won, or `NO_DRIVE` while none has.
        pub blend: u32,
    }

    pub fn no_verdict() -> Verdict {
        #![inline(always)]
        Verdict { doing: SWIMMING, turn: 0i32, gain: 0u32, position: NO_DRIVE, blend: NO_DRIVE }
    }

    /// The first drive to steer or stop wins, and the rest of its blend add their turns. A passive
    /// drive counts wherever it stands, and is named only if no other fires.
    pub fn hear(verdict: Verdict, urge: Urge, seat: Seat) -> Verdict {
        #![inline(always)]
        let undecided = verdict.blend == NO_DRIVE;
        let counts = urge.doing < SILENT && (undecided || verdict.blend == seat.blend);
        let stops = counts && urge.doing != SWIMMING && verdict.doing == SWIMMING;
        let named = stops || (undecided && urge.doing != SILENT);
        Verdict {
            doing: select(verdict.doing, urge.doing, stops),
            turn: verdict.turn + select(0i32, urge.turn * (seat.weight as i32) / 256i32, counts),
            gain: max(verdict.gain, urge.gain),
            position: select(verdict.position, seat.position, named),
            blend: select(verdict.blend, seat.blend, counts),
        }
    }

    /// The microbe a tick older, turned as its drives decided.
    pub fn obey(before: Microbe, strain: Strain, verdict: Verdict) -> Microbe {
        #![inline(always)]
        let mut microbe = before;
        microbe.heading =
            rotated(microbe.heading, select(0i32, verdict.turn, verdict.doing == SWIMMING));
        microbe.age = min(microbe.age, 4294967294u32) + 1u32;
        microbe.life = max(min(microbe.life + verdict.gain, 65536u32), 1u32) - 1u32;
        microbe.drive = verdict.position;
        microbe.doing = verdict.doing;
        let left = ((32768u32 - microbe.faded) * (65536u32 - strain.trail_decay)) >> 16u32;
        microbe.faded = 32768u32 - max(left, 1u32);
        microbe
    }
}
