//! Asking a creature of any body why: what each of its drives answers to the world as it is now.

mod words;

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use teem_fixed::draw;
use teem_fixed::vectors::is_zero;
use teem_rules::answer::ANSWER;
use teem_rules::answer::answers::ANSWER_SKIP;
use teem_rules::catalog::{Unit, Value};
use teem_rules::choice::choices::{
    DRAW_LOT, Entry, LED_BY_LOT, entry_at, hear, is_heard, no_choice, weighted_push,
};
use teem_rules::intent::intents::{ACT_FEED, ACT_MOVE, Intent, Reason, fires};
use teem_rules::stack::stacks::{body_block, recall};
use teem_rules::world::access::first_settled;
use teem_scene::tables::Tick;
use teem_scene::{Result, Scene};

use super::Creature;
use super::creature::own_columns;
use super::reasoning::Reasoning;
use crate::backend::Indexer;
use crate::bodies::{Body, with_body};
use crate::state::{State, Table, View};
use crate::world::World;

/// In cells: no rule looks farther than this without a setting that says so.
const FIXED_REACH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub id: u32,
    /// An index into `Scene::species`.
    pub species: usize,
    /// In cells.
    pub position: [f64; 3],
    /// What it does, as the end of a sentence that starts with "It".
    pub doing: String,
    /// Whom it is after, or where it makes for.
    pub target: Option<String>,
    /// Its hunger and its fright, if it has them, from 0 to 1.
    pub gauges: Vec<(&'static str, f64)>,
    /// By drive: its share of the pull of a blend, if several pull at once.
    pub shares: Vec<Option<f64>>,
    /// Its state in a few short phrases, such as "carries sand".
    pub facts: Vec<String>,
    /// The rest of its state, by column.
    pub state: Vec<(String, f64)>,
    /// For each drive of its stack, highest first.
    pub answers: Vec<Answer>,
    /// For an overlay, if it steers.
    pub reasoning: Option<Reasoning>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It fires, and this is what the creature does.
    Acts(&'static str),
    /// It would fire, but a higher one does.
    Outranked,
    /// What keeps it from firing.
    Suppressed(String),
    /// Its weight is 0.
    Off,
}

/// One drive's part in a choice.
pub(super) struct Heard {
    pub entry: Entry,
    /// `None` if it is off.
    pub intent: Option<Intent>,
    /// Whether it shows in what the creature does.
    pub counts: bool,
}

impl World {
    /// `None` if no living creature has this id. A drive from the rules gives its answer of the last tick.
    /// For one that looks at neighbours, it costs about as much as a tick on one thread.
    pub fn inspect(&self, id: u32) -> Result<Option<Inspection>> {
        let scene = self.scene();
        let state = self.backend.state_around(id, FIXED_REACH + 2 * longest_setting(scene))?;
        let tick = Tick::new(scene.seed(), self.tick());
        Ok(state.creatures.find(id).map(|(table, row)| {
            with_body!(table.body(), |B| inspect::<B>(scene, &state, tick, table, row))
        }))
    }
}

fn inspect<B: Body>(
    scene: &Scene,
    state: &State,
    tick: Tick,
    table: &Table,
    row: usize,
) -> Inspection {
    let (tables, bits) = (scene.tables(), table.records::<B>()[row]);
    let [id, index, drive] = [B::ID, B::SPECIES, B::DRIVE].map(|column| column.get(bits.as_ref()));
    let (species, alone) = (&scene.species()[index as usize], table.pick([row]));
    let creature = Creature::all_in::<B>(scene, &alone).next().expect("it has that row");

    let mut indexer = Indexer::default();
    if B::INFO.looks {
        indexer.rebuild(tables, &state.creatures);
    }
    let earlier: Vec<_> = state.fields.iter().map(Vec::as_slice).collect();
    // A copy, so that asking changes nothing.
    let variables: Vec<AtomicU32> =
        table.variables().row(row).iter().map(|word| word.load(Relaxed).into()).collect();
    let view = View {
        earlier: &earlier,
        index: &indexer.index,
        variables: &variables,
        ..View::new(tables, state, tick)
    };
    let skyline =
        skyline_around(&view, creature.position[0] as usize, B::INFO.nests && scene.has_gravity());
    let settings =
        view.with_genes(index, &mut tables.settings.clone(), |view| view.settings.to_vec());
    let view = &View { skyline: &skyline, settings: &settings, ..view };

    let (answers, heard) = match B::unpack(bits).before_drives(view) {
        Err(why) => (vec![Answer::Suppressed(why.into()); species.drives.len()], Vec::new()),
        Ok(me) => {
            let heard = walk(view, me, id, index, species.drives.len() as u32);
            (
                heard
                    .iter()
                    .map(|heard| {
                        answer::<B>(view, heard, me.is_bound().map(|phrase| (drive, phrase)))
                    })
                    .collect(),
                heard,
            )
        }
    };
    let mut words = Vec::new();
    table.copy_row(row, &mut words);
    let columns: Vec<_> =
        own_columns(species).map(|(name, column)| (name.into(), column.shown(&words))).collect();
    let shares = shares(&heard);
    let acting = (0..answers.len()).filter(|&nth| matches!(answers[nth], Answer::Acts(_)));
    let leader = acting
        .rev()
        .max_by(|&a, &b| shares.get(a).partial_cmp(&shares.get(b)).unwrap_or(Ordering::Equal));
    let aim = leader
        .and_then(|nth| heard.get(nth)?.intent)
        .map(|intent| intent.aim)
        .filter(|&aim| B::INFO.flies && !is_zero(aim));
    Inspection {
        id,
        species: index as usize,
        position: creature.position,
        doing: words::doing(species, leader.map(|nth| (nth, &answers[nth]))),
        target: words::target(scene, &state.creatures, &creature, &columns, aim),
        gauges: words::gauges(&columns),
        shares,
        facts: words::facts(&creature),
        state: columns,
        answers,
        reasoning: Reasoning::of(scene, view, &state.creatures, table, row, &heard),
    }
}

/// A world that has just been opened or painted has not yet had its skyline worked out.
fn skyline_around(view: &View<'_>, column: usize, is_read: bool) -> Vec<i32> {
    let (mut skyline, width) = (view.skyline.to_vec(), view.tables.width());
    for step in (0..width.min(2 * FIXED_REACH + 1)).filter(|_| is_read) {
        let x = (column + width - FIXED_REACH % width + step) % width;
        skyline[x] = first_settled(view, x as i32, 0, view.tables.grid.height);
    }
    skyline
}

/// As the walker does, but it asks every drive.
fn walk<B: Body>(view: &View<'_>, me: B, id: u32, species: u32, drives: u32) -> Vec<Heard> {
    let (mut choice, mut heard) = (no_choice(), Vec::new());
    for entry in (0..drives).map(|position| entry_at(view, species, position)) {
        let intent = (entry.weight != 0).then(|| me.ask(view, entry.block));
        heard.push(Heard { entry, intent, counts: is_heard(choice, entry) });
        let bits = draw(view.tick.key, DRAW_LOT + entry.position, id);
        choice = intent.map_or(choice, |intent| hear(choice, intent, entry, B::LED_BY, bits));
    }
    for Heard { entry, intent, counts } in &mut heard {
        let act = intent.filter(|&intent| fires(intent)).map(|intent| intent.act);
        let blends = *counts
            && B::LED_BY != LED_BY_LOT
            && [act, Some(choice.intent.act)] == [Some(ACT_MOVE); 2];
        *counts = blends || act == Some(ACT_FEED) || entry.position == choice.position;
    }
    heard
}

fn shares(heard: &[Heard]) -> Vec<Option<f64>> {
    let pull = |own: &Heard| {
        let intent = own.intent.filter(|intent| own.counts && intent.act == ACT_MOVE)?;
        Some(
            <[i32; 3]>::from(weighted_push(intent.push, own.entry.weight))
                .into_iter()
                .fold(0.0, |length: f64, part| length.hypot(part.into())),
        )
    };
    let (all, count) =
        (heard.iter().filter_map(pull).sum::<f64>(), heard.iter().filter_map(pull).count());
    heard
        .iter()
        .map(|own| pull(own).filter(|_| count > 1 && all > 0.0).map(|own| own / all))
        .collect()
}

/// `bound` is the position of a drive that it keeps to for now, and what it does by that.
fn answer<B: Body>(view: &View<'_>, heard: &Heard, bound: Option<(u32, &'static str)>) -> Answer {
    let Some(intent) = heard.intent else { return Answer::Off };
    match bound {
        Some((position, phrase)) if position == heard.entry.position => Answer::Acts(phrase),
        _ if intent.reason == Reason::Scripted => {
            let number = recall(view, heard.entry.block, ANSWER) - ANSWER_SKIP;
            let reason = usize::try_from(number)
                .ok()
                .and_then(|number| view.tables.rules.reasons.get(number));
            Answer::Suppressed(reason.map_or("gives no answer", String::as_str).into())
        }
        _ if !fires(intent) => Answer::Suppressed(words::of(intent.reason)),
        Some((position, _)) if heard.entry.blend <= position => {
            Answer::Suppressed("waits for the next tile".into())
        }
        None if heard.counts => Answer::Acts(B::phrase(intent)),
        _ => Answer::Outranked,
    }
}

/// In cells, of any body or drive in the scene.
fn longest_setting(scene: &Scene) -> usize {
    let mut longest = 0;
    for (index, species) in scene.species().iter().enumerate() {
        let drives = scene
            .tables()
            .drive_blocks(index)
            .zip(scene.stack(index))
            .map(|(block, drive)| (block, drive.info.settings));
        for (block, settings) in drives.chain([(body_block(index as u32), species.body.settings)]) {
            for setting in settings {
                let word = scene.tables().word(block + setting.word);
                let Value::Number(number) = setting.value else { continue };
                longest = longest.max(match number.unit {
                    Unit::Whole("cells") => word,
                    Unit::Fixed("cells") => word >> 16,
                    _ => 0,
                });
            }
        }
    }
    longest as usize
}
