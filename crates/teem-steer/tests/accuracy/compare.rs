//! Holding a desire against its plain version.

use glam::DVec3;

use crate::case::{Case, Dice};

const CASES: u32 = 10_000;
/// About twice the rounding of a direction.
const SHAKE: f64 = 0.0005;
const SHAKES: usize = 400;
const MOST_EXCUSED: u32 = CASES / 100;

/// The change of velocity, unless the desire is inactive.
pub type Answer = Option<DVec3>;

pub struct Subject {
    pub name: &'static str,
    /// As a share of the desired speed, the actual one or the right answer, whichever is most.
    pub tolerance: f64,
    /// How finely it rounds others' places, as a share of the case's length.
    pub grain: f64,
    /// Every answer that is right; there are several only where the desire is random.
    pub plain: fn(&Case) -> Vec<Answer>,
    pub flat: fn(&Case) -> Answer,
    pub solid: fn(&Case) -> Answer,
}

pub fn compare(subject: &Subject) {
    let (mut errors, mut excused, mut active) = (Vec::new(), 0, 0);
    for seed in 0..CASES {
        let mut dice = Dice::new(seed, seed % 2 == 0);
        let case = Case::random(&mut dice);
        let found = if case.is_flat { (subject.flat)(&case) } else { (subject.solid)(&case) };
        let error = subject.error(&case, found);
        active += u32::from(found.is_some());
        if error <= subject.tolerance {
            errors.push(error);
            continue;
        }
        let is_excused = subject.is_within_rounding(&case, found, &mut dice);
        assert!(is_excused, "seed {seed}: off by {error}: {found:?} for {case:?}");
        excused += 1;
    }
    errors.sort_by(f64::total_cmp);
    let (name, usual) = (subject.name, errors[errors.len() * 99 / 100]);
    println!("{name}: {active} active, 99% within {usual:.5}, {excused} excused of {CASES}");
    assert!(excused <= MOST_EXCUSED, "{excused} were excused");
    assert!(active >= CASES / 4, "only {active} were active");
}

impl Subject {
    fn error(&self, case: &Case, found: Answer) -> f64 {
        let errors = (self.plain)(case).into_iter().map(|right| distance(case, found, right));
        errors.fold(f64::INFINITY, f64::min)
    }

    /// At a threshold, or where large vectors nearly cancel, the plain version's own answer swings
    /// when the inputs are shaken. That excuses an answer within one such swing, and no other.
    fn is_within_rounding(&self, case: &Case, found: Answer, dice: &mut Dice) -> bool {
        let (error, still) = (self.error(case, found), (self.plain)(case));
        (0..SHAKES).any(|_| {
            let shaken = case.shaken(dice, SHAKE, self.grain);
            let swings =
                still.iter().zip((self.plain)(&shaken)).map(|(&a, b)| distance(case, b, a));
            swings.fold(0.0, f64::max) + self.tolerance >= error.min(self.error(&shaken, found))
        })
    }
}

fn distance(case: &Case, other: Answer, right: Answer) -> f64 {
    match (other, right) {
        _ if other == right => 0.0,
        (Some(other), Some(right)) => {
            other.distance(right) / case.speed.max(case.velocity.length()).max(right.length())
        }
        _ => f64::INFINITY,
    }
}
