//! The patterns of microbes favour neither the grid's axes nor its diagonals.
//!
//! The measure is the length of the mean of e^(4iθ), and of e^(8iθ), over directions θ. The first
//! is 1 if all lie along the axes, or all along the diagonals, and the second if all lie along
//! either. Both are 0 for an even spread. `--nocapture` prints them.

use teem_sim::{Cpu, Scene, Stroke, World};

/// A square, so that the world's own shape favours neither axis.
const SIDE: usize = 256;
const SEEDS: u64 = 6;
const TICKS: u64 = 300;
/// A few hundred threads leave about a third of this by chance.
const LIMIT: f64 = 0.08;
/// Blurs before gradients are taken. Without them the steps along any curve's edge would count.
const SMOOTHING: u32 = 4;

#[derive(Default)]
struct Harmonics {
    sums: [[f64; 2]; 2],
    weight: f64,
}

impl Harmonics {
    /// A direction, weighted by its length.
    fn add(&mut self, [x, y]: [f64; 2]) {
        let length = (x * x + y * y).sqrt();
        if length == 0.0 {
            return;
        }
        let doubled = |[x, y]: [f64; 2]| [x * x - y * y, 2.0 * x * y];
        let fourfold = doubled(doubled([x / length, y / length]));
        for (sum, [x, y]) in self.sums.iter_mut().zip([fourfold, doubled(fourfold)]) {
            *sum = [sum[0] + x * length, sum[1] + y * length];
        }
        self.weight += length;
    }

    /// Scharr's kernel, since plain differences have a bias of their own.
    fn add_gradients(&mut self, levels: &[f32]) {
        let levels = (0..SMOOTHING).fold(levels.to_vec(), |levels, _| blurred(&levels));
        for (x, y) in (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| (x, y))) {
            let at = |dx: usize, dy: usize| f64::from(levels[(y + dy - 1) * SIDE + x + dx - 1]);
            let taps = [3.0, 10.0, 3.0].into_iter().enumerate();
            self.add([
                taps.clone().map(|(i, weight)| weight * (at(2, i) - at(0, i))).sum(),
                taps.map(|(i, weight)| weight * (at(i, 2) - at(i, 0))).sum(),
            ]);
        }
    }

    fn lengths(&self) -> [f64; 2] {
        self.sums.map(|[x, y]| (x * x + y * y).sqrt() / self.weight)
    }
}

/// A 1-2-1 blur along both axes, which wraps.
fn blurred(levels: &[f32]) -> Vec<f32> {
    let taps = [(SIDE - 1, 0.25), (0, 0.5), (1, 0.25)];
    let at = |x: usize, y: usize| levels[y % SIDE * SIDE + x % SIDE];
    let row = |x, y| taps.iter().map(|(dx, weight)| weight * at(x + dx, y)).sum::<f32>();
    let both = |i| taps.iter().map(|(dy, weight)| weight * row(i % SIDE, i / SIDE + dy)).sum();
    (0..SIDE * SIDE).map(both).collect()
}

fn square_world(scene: &str, seed: u64, overrides: &[&str]) -> World {
    let own = [format!("seed={seed}"), format!("world={{ size=[{SIDE}, {SIDE}], edges='wrap' }}")];
    let overrides = [overrides, &own.each_ref().map(String::as_str)].concat();
    World::new(&Scene::open_with(scene, &overrides).unwrap(), &Cpu::default()).unwrap()
}

/// The overrides keep the scene's own density in the smaller world.
fn assert_isotropic(scene: &str, overrides: &[&str]) {
    let (mut headings, mut gradients) = (Harmonics::default(), Harmonics::default());
    for seed in 1..=SEEDS {
        let mut world = square_world(scene, seed, overrides);
        world.run(TICKS).unwrap();
        for creature in world.creatures().unwrap() {
            headings.add([creature.velocity[0], creature.velocity[1]]);
        }
        for field in world.scene().field_names() {
            gradients.add_gradients(&world.field(field).unwrap());
        }
    }
    let (headings, gradients) = (headings.lengths(), gradients.lengths());
    println!("{scene}: headings {headings:.3?}, gradients {gradients:.3?}");
    assert!(headings.into_iter().chain(gradients).all(|harmonic| harmonic < LIMIT));
}

#[test]
fn bacteria_weave_in_every_direction_alike() {
    assert_isotropic("bacteria", &["species.bacterium.count=5900"]);
}

#[test]
fn slime_grows_in_every_direction_alike() {
    assert_isotropic("slime", &["species.physarum.count=5500", "species.stemonitis.count=4300"]);
}

#[test]
fn gatherers_lay_roads_in_every_direction_alike() {
    let one_base = "world={ homes=1, heaps=7, heap_size=900, boulders=0 }";
    assert_isotropic("gatherers", &[one_base, "species.gatherer.count=400"]);
}

fn harmonics_of(stroke: &Stroke) -> [f64; 2] {
    let mut world = square_world("bacteria", 1, &["species.bacterium.count=0"]);
    world.paint(stroke).unwrap();
    let mut gradients = Harmonics::default();
    gradients.add_gradients(&world.field("trail").unwrap());
    gradients.lengths()
}

#[test]
fn the_measure_sees_no_direction_in_a_disc() {
    let harmonics = harmonics_of(&Stroke::dab("trail", [128, 128], 60));
    println!("a disc: {harmonics:.3?}");
    assert!(harmonics.into_iter().all(|harmonic| harmonic < LIMIT));
}

#[test]
fn the_measure_sees_a_trail_along_an_axis_or_a_diagonal() {
    for end in [[250, 5], [250, 250]] {
        let harmonics = harmonics_of(&Stroke::line("trail", [5, 5], end, 3));
        assert!(harmonics.into_iter().all(|harmonic| harmonic > 0.9));
    }
}
