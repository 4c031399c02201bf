//! The metrics of the running world, over its whole past.

use crate::sim::Reading;

/// With more points than this, a curve is thinned to half as many.
const MOST_POINTS: usize = 1024;
/// How many curves are plotted before the user has chosen.
const FIRST_SHOWN: usize = 3;
/// A jump along the timeline of up to so many ticks is drawn over, so that a slow drag leaves a line.
const LONGEST_BRIDGED: f64 = 60.0;

pub struct Curve {
    pub name: String,
    /// Ticks, rising, each with the figure then.
    pub points: Vec<[f64; 2]>,
    /// The ticks at which the readings go on after a jump.
    resumed: Vec<f64>,
    pub shown: bool,
}

#[derive(Default)]
pub struct Curves(pub Vec<Curve>);

impl Curves {
    /// A reading at an earlier tick follows a rewind, and replaces all after it. `own` are the metrics that
    /// the scene's rules define, which are shown as soon as they appear.
    pub fn note(&mut self, Reading { tick, metrics, follows_jump }: Reading, own: &[&str]) {
        let is_first = self.0.is_empty();
        self.0.retain(|curve| metrics.get(&curve.name).is_some());
        for (name, value) in metrics.iter() {
            let known = self.0.iter().position(|curve| curve.name == name);
            let index = known.unwrap_or_else(|| {
                self.0.push(Curve {
                    name: name.into(),
                    points: Vec::new(),
                    resumed: Vec::new(),
                    shown: own.contains(&name),
                });
                self.0.len() - 1
            });
            self.0[index].add([tick as f64, value], follows_jump);
        }
        if is_first {
            self.show_the_headlines();
        }
    }

    /// Each species' numbers if there are several, and otherwise the first few metrics.
    fn show_the_headlines(&mut self) {
        let is_population = |curve: &Curve| curve.name.starts_with("population_");
        let several = self.0.iter().filter(|curve| is_population(curve)).count() > 1;
        let has_own = self.0.iter().any(|curve| curve.shown);
        for (position, curve) in self.0.iter_mut().enumerate() {
            curve.shown |=
                if several { is_population(curve) } else { position < FIRST_SHOWN && !has_own };
        }
    }
}

impl Curve {
    fn add(&mut self, point: [f64; 2], follows_jump: bool) {
        self.points.truncate(self.points.partition_point(|earlier| earlier[0] < point[0]));
        self.resumed.retain(|&tick| tick <= point[0]);
        let is_far = self.points.last().is_some_and(|last| point[0] - last[0] > LONGEST_BRIDGED);
        self.resumed.extend((follows_jump && is_far).then_some(point[0]));
        if self.points.len() >= MOST_POINTS {
            // One point in each equal stretch of time, so that the far past is not starved.
            let span = (point[0] - self.points[0][0]) as u64;
            let stretch = (span / (MOST_POINTS as u64 / 2) + 1).next_power_of_two();
            self.points.dedup_by_key(|point| point[0] as u64 / stretch);
        }
        self.points.push(point);
    }

    /// Its points, parted wherever a jump has left ticks unread.
    pub fn stretches(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        let jumps_by = |point: &[f64; 2]| self.resumed.partition_point(|&tick| tick <= point[0]);
        self.points.chunk_by(move |one, next| jumps_by(one) == jumps_by(next))
    }

    pub fn label(&self) -> String {
        self.name.replace('_', " ")
    }
}

#[test]
fn a_long_curve_keeps_its_start_and_stays_even() {
    let mut curve =
        Curve { name: String::new(), points: Vec::new(), resumed: Vec::new(), shown: true };
    (0..100_000).for_each(|tick| curve.add([tick.into(), 0.0], false));
    assert!(curve.points.len() <= MOST_POINTS);
    assert_eq!([curve.points[0][0], curve.points[curve.points.len() - 1][0]], [0.0, 99_999.0]);
    assert!(curve.points.windows(2).all(|pair| pair[1][0] - pair[0][0] < 600.0));
}
