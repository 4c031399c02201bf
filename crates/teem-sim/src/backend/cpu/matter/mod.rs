//! The matter pass. Each of its three steps has its own tiles asleep, since most matter rests.

mod flow;
mod pressure;
mod reaction;
mod rows;

use teem_scene::tables::{Tables, Tick};

use super::tiles::{TileSet, Tiling};
use crate::state::State;

/// A cell's column and row, and what it becomes.
type Change = ([i32; 2], u32);

/// A step is `None` in a world with no use for it.
pub struct Matter {
    flow: Option<flow::Flow>,
    pressure: Option<pressure::Pressure>,
    reactions: Option<reaction::Reactions>,
}

impl Matter {
    pub fn new(tables: &Tables, tiling: &Tiling) -> Self {
        Self {
            flow: tables.has_flow().then(|| flow::Flow::new(tables, tiling)),
            pressure: tables.has_flow().then(|| pressure::Pressure::new(tiling)),
            reactions: tables.has_reactions().then(|| reaction::Reactions::new(tables, tiling)),
        }
    }

    /// Learns that the cells of these tiles have changed.
    pub fn stir(&mut self, tiles: &TileSet) {
        self.flow.iter_mut().for_each(|step| step.stirred[0].extend(tiles));
        self.pressure.iter_mut().for_each(|step| step.stirred.extend(tiles));
        self.reactions.iter_mut().for_each(|step| step.stirred.extend(tiles));
    }

    /// Returns the tiles that changed, or hold fluid in motion.
    pub fn step(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &mut State,
        tick: Tick,
    ) -> TileSet {
        let mut changed = tiling.none();
        if let Some(flow) = &mut self.flow {
            changed = flow.step(tables, tiling, state, tick);
        }
        if let Some(pressure) = &mut self.pressure {
            pressure.stirred.extend(&changed);
            apply(&pressure.step(tables, tiling, state, tick), tables, tiling, state, &mut changed);
        }
        if let Some(reactions) = &mut self.reactions {
            reactions.stirred.extend(&changed);
            let changes = reactions.step(tables, tiling, state, tick);
            apply(&changes, tables, tiling, state, &mut changed);
        }
        changed
    }
}

/// Few cells change in these steps, so they are listed and then written in place.
fn apply(
    lists: &[Vec<Change>],
    tables: &Tables,
    tiling: &Tiling,
    state: &mut State,
    changed: &mut TileSet,
) {
    for &(place, cell) in lists.iter().flatten() {
        let [x, y] = place.map(|at| at as usize);
        if std::mem::replace(&mut state.cells_mut()[y * tables.stride() + x], cell as u8)
            != cell as u8
        {
            changed.insert(tiling.tile_at(x, y));
        }
    }
}

#[cfg(test)]
mod tests {
    use teem_scene::Scene;

    use super::*;

    #[test]
    fn a_pool_falls_asleep_once_it_is_level_and_wakes_when_it_is_tapped() {
        let text = "world.size = [140, 20]\nmaterials.water.kind = 'liquid'";
        let scene = Scene::from_toml(text).unwrap();
        let (tables, mut state) = (scene.tables(), State::empty(scene.tables()));
        let (tiling, water) = (Tiling::new(tables), tables.materials[6].fresh as u8);
        state.cells_mut().chunks_mut(140).for_each(|row| row[..25].fill(water));
        let mut matter = Matter::new(tables, &tiling);
        let mut ticks = (0..8000).map(|tick| Tick::new(1, tick));
        let mut ticks_until_asleep = |matter: &mut Matter, state: &mut State| {
            ticks.position(|tick| {
                let changed = matter.step(tables, &tiling, state, tick);
                matter.stir(&changed);
                matter.flow.as_ref().unwrap().stirred.iter().all(TileSet::is_empty)
                    && matter.pressure.as_ref().unwrap().is_level
            })
        };
        assert!(matches!(ticks_until_asleep(&mut matter, &mut state), Some(100..3000)));

        state.cells_mut().chunks_mut(140).for_each(|row| row[130..].fill(0));
        let mut tapped = tiling.none();
        (0..20).for_each(|y| tapped.insert(tiling.tile_at(135, y)));
        matter.stir(&tapped);
        assert!(matches!(ticks_until_asleep(&mut matter, &mut state), Some(70..3000)));
        assert_ne!(state.cells()[18 * 140 + 139], 0);
    }
}
