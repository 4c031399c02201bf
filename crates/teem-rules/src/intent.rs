//! What a drive of any body answers: a reason to skip it, or a desired motion and at most one act.

#[wgsl_rs::wgsl(skip_validation)]
pub mod intents {
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    /// Nothing but the motion.
    pub const ACT_MOVE: u32 = 0u32;
    pub const ACT_WAIT: u32 = 1u32;
    pub const ACT_TAKE: u32 = 2u32;
    pub const ACT_DELIVER: u32 = 3u32;
    pub const ACT_DROP: u32 = 4u32;
    pub const ACT_FALL: u32 = 5u32;
    /// It waits out of sight.
    pub const ACT_HIDE: u32 = 6u32;
    /// It gains life, and leaves the steering to others.
    pub const ACT_FEED: u32 = 7u32;

    /// What kept a drive from firing.
    #[repr(u32)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Reason {
        Fired,
        HasGrip,
        Carrying,
        CarryingNothing,
        AwayFromHome,
        Underground,
        OnSurface,
        NoGround,
        NearEntrance,
        NoScent,
        NoFood,
        NoPowder,
        Roomy,
        ThinWall,
        TooHard,
        Unafraid,
        NoRoute,
        NearEnough,
        NoStepNearer,
        Lingering,
        NowhereToGo,
        NobodyNear,
        NothingAhead,
        NothingToDo,
        /// It fired, and leaves the rest of its blend no say.
        FiredAlone,
        ScoutLeads,
        IsScout,
        AmongHerd,

        /// A drive that is written as rules gives a reason of its own.
        Scripted,
        Cool,
        Dry,
    }

    /// A body reads the parts that it can make a motion of, and the compiler drops the others.
    #[derive(Clone, Copy, Debug)]
    pub struct Intent {
        pub reason: Reason,
        pub act: u32,
        /// The motion that a blend adds up by weight: a direction, a turn or a change of velocity.
        pub push: Vec3i,
        /// The way that it goes or acts in.
        pub heading: u32,
        /// For a move from tile to tile: where to, what that costs or 0 for none, and the cost paid in a tick.
        pub tile: u32,
        pub cost: u32,
        pub pace: u32,
        /// How long it lasts: a stay, a spell without scent, or the life gained.
        pub ticks: u32,
        /// The exit or hub that it makes for.
        pub goal: u32,
        /// The offset of what it steers to or away from, or zero. Only overlays read it.
        pub aim: Vec3i,
    }

    pub fn intend(act: u32) -> Intent {
        #![inline(always)]
        Intent {
            reason: Reason::Fired,
            act,
            push: zero_vector(),
            heading: 0u32,
            tile: 0u32,
            cost: 0u32,
            pace: 0u32,
            ticks: 0u32,
            goal: 0u32,
            aim: zero_vector(),
        }
    }

    pub fn skip(reason: Reason) -> Intent {
        #![inline(always)]
        let mut intent = intend(ACT_WAIT);
        intent.reason = reason;
        intent
    }

    pub fn fires(intent: Intent) -> bool {
        #![inline(always)]
        intent.reason == Reason::Fired || intent.reason == Reason::FiredAlone
    }

    /// What an act does beyond the creature, once its claim is resolved.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Effect {
        /// What the claimed cell becomes, if the claim was won.
        pub cell: u32,
        /// Food brought home.
        pub delivered: u32,
        /// A field to raise in the creature's own cell: to `level`, or by it if it `adds`. The two do
        /// not commute, so no scene has both on one field.
        pub field: u32,
        pub level: u32,
        pub adds: bool,
    }
}
