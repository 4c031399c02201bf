//! The planner of materials that grow back where they stood at the start.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use teem_fixed::draw_at;
use teem_rules::cell::cells::{AIR, is_loose, is_powder, material_of};

use crate::planners::{Memories, Planner, Round, recall};
use crate::state::Region;
use teem_scene::tables::tick_key;
use teem_scene::{Error, Result, Scene};

const NAME: &str = "regrowth";
/// Cells that come up together. Single ones would be eaten before any trail led to them.
const CLUMP: u64 = 12;
/// The fewest and the most ticks between rounds.
const PERIODS: [u64; 2] = [60, 1200];
/// The side of the patch that one clump fills in the top view, in cells.
const PATCH: usize = 4;
/// The purpose of its draws, far above those of the rules.
const DRAW_PATCH: u32 = 1 << 22;

/// A column, and the top row and the height of a run of one material in it.
type Root = [u16; 3];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Crop {
    roots: Vec<Root>,
    /// Cells, in all.
    grown: u64,
}

/// A material that regrows.
struct Kind {
    name: String,
    material: u32,
    /// In 2³²nds of a cell a tick.
    rate: u64,
    period: u64,
}

struct Regrowth {
    kinds: Vec<Kind>,
    /// By material's name, each from its first round on.
    crops: BTreeMap<String, Crop>,
}

pub fn hire(round: &mut Round<'_>, memories: &Memories) -> Result<Option<Box<dyn Planner>>> {
    let growing = (0..).zip(round.scene.materials()).filter(|(_, info)| info.regrow != 0);
    let kinds = growing.map(|(material, info)| {
        let period = (CLUMP << 32).div_ceil(info.regrow).clamp(PERIODS[0], PERIODS[1]);
        Kind { name: info.name.clone(), material, rate: info.regrow, period }
    });
    let kinds: Vec<_> = kinds.collect();
    let crops: BTreeMap<String, Crop> = recall(memories, NAME)?.unwrap_or_default();
    let [width, height] = round.scene.size();
    let fits = |&[x, top, cells]: &Root| {
        u32::from(x) < width && cells != 0 && u32::from(top) + u32::from(cells) <= height
    };
    let in_order = |&[x, top, cells]: &Root, next: &Root| (x, top + cells) < (next[0], next[1]);
    if !crops.values().all(|crop| crop.roots.iter().all(fits) && crop.roots.is_sorted_by(in_order))
    {
        return Err(Error::new(
            teem_scene::ErrorKind::Damaged,
            "this save is damaged: it regrows matter in impossible places",
        ));
    }
    // Roots are kept while an override has stopped their growth.
    Ok((!kinds.is_empty() || !crops.is_empty()).then(|| Box::new(Regrowth { kinds, crops }) as _))
}

/// The world's cells during a round.
struct Soil {
    whole: Region,
    cells: Vec<u8>,
}

/// An empty cell that may grow, after those of a lower rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    rank: u32,
    x: usize,
    y: usize,
}

impl Soil {
    fn cell(&self, x: usize, y: usize) -> u32 {
        self.cells[y * self.whole.width + x].into()
    }

    fn roots_of(&self, material: u32) -> Vec<Root> {
        let mut roots: Vec<Root> = Vec::new();
        let places = self.whole.columns().flat_map(|x| self.whole.rows().map(move |y| (x, y)));
        for (x, y) in places.filter(|&(x, y)| material_of(self.cell(x, y)) == material) {
            match roots.last_mut() {
                Some([column, top, cells]) if [*column, *top + *cells] == [x as u16, y as u16] => {
                    *cells += 1;
                }
                _ => roots.push([x as u16, y as u16, 1]),
            }
        }
        roots
    }

    /// From above, the very cells grow back, a patch at a time.
    fn gaps_in_place(&self, root: Root, key: u32, gaps: &mut Vec<Gap>) {
        let [x, top, cells] = root.map(usize::from);
        let [across, down] = [key, key >> 16].map(|bits| bits as usize % PATCH);
        let rank = |y: usize| {
            draw_at(key, DRAW_PATCH, ((x + across) / PATCH) as i32, ((y + down) / PATCH) as i32)
        };
        let empty = (top..top + cells).filter(|&y| self.cell(x, y) == AIR);
        gaps.extend(empty.map(|y| Gap { rank: rank(y), x, y }));
    }

    /// From the side, a column comes up through any powder that has been dumped on it, until it
    /// stands as high above that as it once did. Those that lack most go first, which keeps a
    /// heap's shape. Nothing grows on a grain that is still rolling.
    fn gaps_on_top(&self, root: Root, material: u32, gaps: &mut Vec<Gap>) {
        let [x, top, cells] = root.map(usize::from);
        let is_own = |&y: &usize| material_of(self.cell(x, y)) == material;
        let mut upward = (0..top + cells).rev();
        let Some(free) = upward.find(|y| !is_own(y) && !is_powder(self.cell(x, *y))) else {
            return;
        };
        if free + 1 < self.whole.height && is_loose(self.cell(x, free + 1)) {
            return;
        }
        let standing = (free + 1..top + cells).take_while(is_own).count();
        let open = (0..=free).rev().take_while(|&y| self.cell(x, y) == AIR);
        let lacks = (1..=cells.saturating_sub(standing) as u32).rev();
        gaps.extend(open.zip(lacks).map(|(y, lack)| Gap { rank: u32::MAX - lack, x, y }));
    }
}

impl Kind {
    /// The cells that the round at `tick` may add. Fractions carry over from round to round.
    fn allowance(&self, tick: u64) -> usize {
        let by = |tick: u64| (u128::from(tick) * u128::from(self.rate)) >> 32;
        (by(tick) - by(tick.saturating_sub(self.period))) as usize
    }

    fn grow(&self, crop: &mut Crop, mut soil: Soil, round: &mut Round<'_>) -> Result<()> {
        let (tick, mut gaps) = (round.ledger.tick, Vec::new());
        for &root in &crop.roots {
            match round.scene.has_gravity() {
                true => soil.gaps_on_top(root, self.material, &mut gaps),
                false => soil.gaps_in_place(root, tick_key(round.scene.seed(), tick), &mut gaps),
            }
        }
        gaps.sort_unstable();
        gaps.truncate(self.allowance(tick));
        let rows = || gaps.iter().map(|gap| gap.y);
        let (Some(top), Some(bottom)) = (rows().min(), rows().max()) else { return Ok(()) };
        let width = soil.whole.width;
        let fresh = round.scene.tables().materials[self.material as usize].fresh as u8;
        for Gap { x, y, .. } in gaps {
            // Two roots in a column may have come up to the same cell.
            let was_empty = std::mem::replace(&mut soil.cells[y * width + x], fresh) != fresh;
            crop.grown = crop.grown.saturating_add(was_empty.into());
        }
        let band = Region { top, height: bottom + 1 - top, ..soil.whole };
        round.backend.write_cells(band, &soil.cells[top * width..(bottom + 1) * width])
    }
}

impl Planner for Regrowth {
    fn name(&self) -> &'static str {
        NAME
    }

    fn next_due(&self, tick: u64) -> u64 {
        let due = |kind: &Kind| match self.crops.contains_key(&kind.name) {
            true => tick.checked_next_multiple_of(kind.period),
            false => Some(tick),
        };
        self.kinds.iter().filter_map(due).min().unwrap_or(u64::MAX)
    }

    fn act(&mut self, round: &mut Round<'_>) -> Result<()> {
        let whole = Region::whole(round.scene.tables());
        for kind in &self.kinds {
            let look = || round.backend.read_cells(whole).map(|cells| Soil { whole, cells });
            match self.crops.get_mut(&kind.name) {
                Some(crop) if round.ledger.tick.is_multiple_of(kind.period) => {
                    kind.grow(crop, look()?, round)?;
                }
                Some(_) => {}
                None => {
                    let roots = look()?.roots_of(kind.material);
                    self.crops.insert(kind.name.clone(), Crop { roots, grown: 0 });
                }
            }
        }
        Ok(())
    }

    fn memory(&self) -> Value {
        json!(self.crops)
    }

    fn metrics(&self, _scene: &Scene) -> Vec<(String, f64)> {
        let grown = |kind: &Kind| self.crops.get(&kind.name).map_or(0, |crop| crop.grown) as f64;
        self.kinds.iter().map(|kind| (format!("regrown_{}", kind.name), grown(kind))).collect()
    }
}
