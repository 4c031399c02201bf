//! What a frame needs to know of all creatures, so that it has to look only at those in view.

use bytemuck::Zeroable;
use rayon::prelude::*;
use teem_rules::record::Record;

use teem_scene::tables::Tables;

use super::Census;
use crate::bodies::with_body;
use crate::state::{Creatures, Table, Window};

/// Records in one box. The CPU backend sorts them by place, so these lie close together.
const RUN: usize = 256;
/// Runs in one thread's share of the work.
const SHARE: usize = 64;

/// The least and the greatest column and row of a run.
type Bounds = [[u16; 2]; 2];

/// It holds until a creature changes.
pub struct Overview {
    /// Without the food delivered.
    pub census: Box<Census>,
    /// For each body, in the order of `Creatures`.
    boxes: Vec<Vec<Bounds>>,
}

impl Overview {
    pub fn of(creatures: &Creatures) -> Self {
        let mut census = Box::new(Census::zeroed());
        let boxes = creatures
            .0
            .iter()
            .map(|table| with_body!(table.body(), |B| count::<B>(table, &mut census)))
            .collect();
        census.alive = census.on_drive.map(|counts| counts.iter().sum());
        Self { census, boxes }
    }

    /// Those in a window, of the creatures that this was made from.
    pub fn within(&self, tables: &Tables, creatures: &Creatures, window: Window) -> Creatures {
        let is_wanted = |table: &Table| tables.of(table.body()).species & window.species != 0;
        let tables = creatures
            .0
            .iter()
            .zip(&self.boxes)
            .map(|(table, boxes)| (table, if is_wanted(table) { &boxes[..] } else { &[] }));
        Creatures(
            tables
                .map(|(table, boxes)| {
                    with_body!(table.body(), |B| within::<B>(table, boxes, window))
                })
                .collect(),
        )
    }
}

/// Adds a table's creatures to the counts by drive, and returns the box of each run.
fn count<R: Record>(table: &Table, census: &mut Census) -> Vec<Bounds> {
    let records = table.records::<R>();
    let mut boxes = vec![Bounds::default(); records.len().div_ceil(RUN)];
    let sum = std::sync::Mutex::new(&mut census.on_drive);
    records.par_chunks(RUN * SHARE).zip(boxes.par_chunks_mut(SHARE)).for_each(|(share, boxes)| {
        let mut counts = Census::zeroed().on_drive;
        for (run, bounds) in share.chunks(RUN).zip(boxes) {
            *bounds = bounds_of::<R>(run);
            for record in run.iter().map(AsRef::as_ref) {
                counts[R::SPECIES.get(record) as usize][R::DRIVE.get(record) as usize] += 1;
            }
        }
        let mut sum = sum.lock().expect("adding does not panic");
        sum.as_flattened_mut()
            .iter_mut()
            .zip(counts.as_flattened())
            .for_each(|(sum, more)| *sum += more);
    });
    boxes
}

#[inline(always)]
fn cell_of<R: Record>(record: &R::Packed) -> [usize; 2] {
    [R::X, R::Y].map(|at| at.get(record.as_ref()) as usize >> 16)
}

fn bounds_of<R: Record>(run: &[R::Packed]) -> Bounds {
    let cells = run.iter().map(|record| cell_of::<R>(record).map(|at| at as u16));
    cells.fold([[u16::MAX; 2], [0; 2]], |[least, most], [x, y]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    })
}

fn within<R: Record>(
    table: &Table,
    boxes: &[Bounds],
    Window { region, species, .. }: Window,
) -> Table {
    let spans = [region.columns(), region.rows()];
    let meets = |[least, most]: Bounds| {
        (0..2)
            .all(|i| usize::from(least[i]) < spans[i].end && usize::from(most[i]) >= spans[i].start)
    };
    let is_inside = |[x, y]: [usize; 2]| spans[0].contains(&x) && spans[1].contains(&y);
    let records = table.records::<R>();
    let is_wanted = |&row: &usize| {
        species >> R::SPECIES.get(records[row].as_ref()) & 1 != 0
            && is_inside(cell_of::<R>(&records[row]))
    };
    let runs = boxes.iter().enumerate().filter(|(_, bounds)| meets(**bounds));
    table.pick(
        runs.flat_map(|(run, _)| run * RUN..records.len().min((run + 1) * RUN)).filter(is_wanted),
    )
}
