//! What one steerer's drives will answer in the next tick, as data for an overlay.

use teem_fixed::builtins::Vec3i;
use teem_fixed::vectors::is_zero;
use teem_rules::catalog::{Kin, Value};
use teem_rules::choice::choices::weighted_push;
use teem_rules::intent::intents::{Reason, fires};
use teem_rules::record::Record;
use teem_rules::space::spaces::way_between;
use teem_rules::stack::stacks::DRIVE_KIND;
use teem_rules::steerer::drives::wander::rule::sphere_at;
use teem_rules::steerer::drives::{DRIVES, WANDER};
use teem_rules::steerer::record::steerer_record::{Steerer, build_of, motion_at};
use teem_rules::steerer::senses::steerer_senses::{Query, query_at};
use teem_scene::Scene;
use teem_steer::kernel::flocking::{in_steps, sees};
use teem_steer::kernel::motions::from_own_frame;

use super::inspection::Heard;
use super::patch::{Flier, vector_in_cells};
use crate::backend::members;
use crate::bodies::{Body, with_body};
use crate::state::{Creatures, Table, View};

/// An overlay could not show more.
const MOST_NEIGHBOURS: usize = 256;

/// An offset from the steerer, in cells.
pub type Offset = [f32; 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning {
    pub flier: Flier,
    /// The most that its velocity can change in a tick.
    pub max_force: f32,
    /// Highest first, without those whose weight is 0.
    pub desires: Vec<Desire>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Desire {
    /// The drive's name in the scene.
    pub name: String,
    /// Its place in the stack.
    pub position: usize,
    pub standing: Standing,
    /// Why it is idle.
    pub reason: Reason,
    /// The weighted change of velocity that it asks for, before the limit of `max_force`.
    pub change: [f32; 3],
    /// The place that it steers to or away from.
    pub aim: Option<Offset>,
    /// The centre and radius of a wandering target's sphere.
    pub sphere: Option<(Offset, f32)>,
    /// How far it sees, and its whole angle of view in radians.
    pub sight: Option<(f32, f32)>,
    /// The nearest of those that a flocking drive sees.
    pub neighbours: Vec<Offset>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It wants nothing.
    Idle,
    /// It belongs to the blend that steers.
    Steers,
    /// A higher drive fired.
    Outranked,
}

impl Reasoning {
    /// `None` for a creature of another body.
    pub(super) fn of(
        scene: &Scene,
        view: &View<'_>,
        creatures: &Creatures,
        table: &Table,
        row: usize,
        heard: &[Heard],
    ) -> Option<Self> {
        let me = (table.body().kind == Steerer::INFO.kind)
            .then(|| Steerer::unpack(table.records::<Steerer>()[row]))?;
        let desire = |(name, &Heard { entry, intent, counts }): (&String, &Heard)| {
            let intent = intent?;
            Some(Desire {
                name: name.clone(),
                position: entry.position as usize,
                standing: match (fires(intent), counts) {
                    (false, _) => Standing::Idle,
                    (true, true) => Standing::Steers,
                    (true, false) => Standing::Outranked,
                },
                reason: intent.reason,
                change: vector_in_cells(weighted_push(intent.push, entry.weight)),
                aim: Some(intent.aim).filter(|&aim| !is_zero(aim)).map(vector_in_cells),
                ..senses(view, me, entry.block, creatures)
            })
        };
        let desires = scene.species()[me.species as usize]
            .drives
            .iter()
            .zip(heard)
            .filter_map(desire)
            .collect();
        Some(Self {
            flier: Flier::new(me),
            max_force: build_of(view, me.species).max_force as f32 / 65_536.0,
            desires,
        })
    }
}

/// A desire with nothing but the sphere, the sight and the neighbours of the drive at `block`.
fn senses(view: &View<'_>, me: Steerer, block: u32, creatures: &Creatures) -> Desire {
    let kind = view.tables.word(block + DRIVE_KIND);
    let kin = DRIVES[kind as usize].settings.iter().find_map(|setting| match setting.value {
        Value::Species(kin) => Some(kin),
        _ => None,
    });
    let query = kin.map(|_| query_at(view, block));
    let sphere = (kind == WANDER).then(|| sphere_at(view, block)).map(|sphere| {
        (
            vector_in_cells(from_own_frame(motion_at(me, 0), sphere.offset)),
            sphere.radius as f32 / 65_536.0,
        )
    });
    let flock = query.filter(|_| kin == Some(Kin::Own));
    Desire {
        name: String::new(),
        position: 0,
        standing: Standing::Idle,
        reason: Reason::Fired,
        change: [0.0; 3],
        aim: None,
        sphere,
        sight: query.map(|query| {
            (query.radius as f32 / 65_536.0, 2.0 * (query.sight.edge as f32 / 16_384.0).acos())
        }),
        neighbours: flock.map_or(Vec::new(), |query| neighbours(view, me, query, creatures)),
    }
}

fn neighbours(view: &View<'_>, me: Steerer, query: Query, creatures: &Creatures) -> Vec<Offset> {
    let mut others = Vec::new();
    for body in view.tables.indexed_bodies() {
        with_body!(body, |B| others.extend(members::<B>(view.tables, creatures.of(body))));
    }
    others.retain(|&(id, species, _)| id != me.id && query.kin >> species & 1 != 0);
    let ways =
        others.into_iter().map(|(.., other)| way_between(view.tables.grid, me.place, other.place));
    let mut seen: Vec<Vec3i> =
        ways.filter(|&way| sees(query.sight, me.heading, in_steps(query.sight, way))).collect();
    seen.sort_unstable_by_key(|&way| {
        (teem_fixed::vectors::size_of_vector(way), <[i32; 3]>::from(way))
    });
    seen.into_iter().take(MOST_NEIGHBOURS).map(vector_in_cells).collect()
}
