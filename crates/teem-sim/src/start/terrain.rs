//! Generated ground, homes and food, in integers so that every platform builds the same.

use std::ops::RangeInclusive;

use teem_fixed::{ONE, UNIT, coin, cosine, draw, draw_at, scale, sine};
use teem_rules::cell::cells::{AIR, ROCK};
use teem_rules::matter::parcel::parcels::resting_cell;

use crate::state::State;
use teem_scene::tables::Tables;
use teem_scene::{FOOD, TerrainPlan};

const DRAW_TERRAIN: u32 = 1 << 21;
const DRAW_SCATTER: u32 = DRAW_TERRAIN + 1;
const DRAW_STRATA: u32 = DRAW_TERRAIN + 2;
const HOME_CELLS: u32 = 30;
/// Of the open cells, homes take about one in this many at most, and food likewise.
const OPEN_PER_HOME_CELL: u64 = 8;
const OPEN_PER_FOOD_CELL: u64 = 4;
/// How far a heap of food lies from its home in the side view, in cells, where there is room.
const FOOD_DISTANCE: RangeInclusive<i64> = 85..=135;

#[derive(Clone, Copy)]
pub struct Home {
    pub middle: [i64; 2],
    pub material: u32,
}

pub fn generate(tables: &Tables, plan: &TerrainPlan) -> (State, Vec<Home>) {
    let size = [tables.width() as i64, tables.height() as i64];
    let mut land = Land { tables, state: State::empty(tables), size, draws: 0, spare: 0 };
    let side = tables.grid.gravity != 0;
    if side {
        land.lay_ground(plan);
    }
    let count = if plan.seed_world { i64::from(plan.homes).min(size[0]) } else { 0 };
    let stretch = |i: i64| size[0] * i / count..=size[0] * (i + 1) / count - 1;
    let settle = if side { Land::settle_surface } else { Land::settle_plain };
    let open_cells = land.open_cells();
    let colony = Colony::fitted(plan, side, count as u64, open_cells);
    land.spare = open_cells / 2;
    let found =
        |(i, &material)| Home { middle: settle(&mut land, stretch(i), colony, material), material };
    let homes: Vec<_> = (0..count).zip(plan.home_materials.iter().cycle()).map(found).collect();
    if let Some((count, water)) = plan.lakes {
        super::lakes::dig(tables, &mut land.state, count, water);
    }
    (0..plan.boulders).for_each(|_| land.boulder(&homes, &plan.strata));
    land.scatter(&plan.scatter);
    (land.state, homes)
}

/// No cell of a mound lies farther than this from its middle column.
fn mound_radius(cells: u32) -> i64 {
    i64::from(cells).isqrt() + 1
}

/// The cells of one home, and the heaps of food that belong to it.
#[derive(Clone, Copy)]
struct Colony {
    home_size: u32,
    heaps: u32,
    heap_size: u32,
}

impl Colony {
    /// As planned, or smaller where `count` of them would leave creatures no room.
    fn fitted(plan: &TerrainPlan, side: bool, count: u64, open_cells: u64) -> Self {
        let fit = |cells: u32, parts: u64| u64::from(cells).min(open_cells / parts.max(1)) as u32;
        let home_size = if side { HOME_CELLS } else { 2 * HOME_CELLS };
        let heaps = fit(plan.heaps, OPEN_PER_FOOD_CELL * count);
        Self {
            home_size: fit(home_size, OPEN_PER_HOME_CELL * count),
            heaps,
            heap_size: fit(plan.heap_size, OPEN_PER_FOOD_CELL * count * u64::from(heaps)),
        }
    }
}

struct Land<'a> {
    tables: &'a Tables,
    state: State,
    size: [i64; 2],
    draws: u32,
    /// How many more cells homes and food may take. Evening out a tiny heap can multiply its size.
    spare: u64,
}

impl Land<'_> {
    fn bits(&mut self) -> u32 {
        self.draws += 1;
        draw(self.tables.grid.seed_key, DRAW_TERRAIN, self.draws)
    }

    fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + ((i64::from(self.bits()) * (range.end() - range.start() + 1)) >> 32)
    }

    fn cell(&mut self, x: i64, y: i64) -> Option<&mut u8> {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        let stride = self.tables.stride();
        inside.then(|| &mut self.state.cells_mut()[y as usize * stride + x as usize])
    }

    fn is_air(&mut self, x: i64, y: i64) -> bool {
        self.cell(x, y).is_some_and(|cell| u32::from(*cell) == AIR)
    }

    fn open_cells(&self) -> u64 {
        let rows = self.state.cells().chunks(self.tables.stride()).take(self.tables.height());
        let open = |row: &[u8]| row.iter().filter(|&&cell| u32::from(cell) == AIR).count() as u64;
        rows.map(|row| open(&row[..self.tables.width()])).sum()
    }

    /// Puts a material, packed if it is powder, into an empty cell. Tells whether it was empty.
    fn put(&mut self, x: i64, y: i64, material: u32) -> bool {
        let cell = self.resting(material);
        self.cell(x, y).filter(|old| u32::from(**old) == AIR).map(|old| *old = cell).is_some()
    }

    fn resting(&self, material: u32) -> u8 {
        resting_cell(self.tables.materials[material as usize]) as u8
    }

    /// Strata up to a line of gentle dunes: three waves of random phase.
    fn lay_ground(&mut self, plan: &TerrainPlan) {
        let [width, height] = self.size;
        let depth = i64::from(scale(height as u32, plan.ground));
        let relief = i64::from(plan.relief).min(depth / 2).min((height - depth) / 2);
        let waves = [(347, 6), (163, 3), (71, 1)]
            .map(|(length, tenths)| (length, tenths, self.bits() >> 16));
        let top = |x: i64| {
            let wave = |&(length, tenths, phase): &(i64, i64, u32)| {
                i64::from(sine((x * 65_536 / length) as u32 + phase)) * tenths
            };
            let rise = waves.iter().map(wave).sum::<i64>() * relief * 2 / (10 * i64::from(UNIT));
            height - depth - (rise + 1).div_euclid(2)
        };
        let (tops, strata): (Vec<_>, Vec<_>) = (
            (0..width).map(top).collect(),
            plan.strata.iter().map(|&own| self.resting(own)).collect(),
        );
        let (key, thickness) = (self.tables.grid.seed_key, depth / strata.len() as i64);
        for (nth, &stratum) in (0..).zip(&strata) {
            // It lies over what is left of those before it.
            let phase = draw(key, DRAW_STRATA, nth as u32);
            let roof = |x: i64| {
                let swell =
                    |length: i64, phase: u32| i64::from(sine((x * 65_536 / length) as u32 + phase));
                let sag = (3 * swell(190, phase >> 16) + swell(53, phase & 0xffff)) * thickness
                    / (12 * i64::from(UNIT));
                tops[x as usize] + if nth == 0 { 0 } else { nth * thickness + sag }
            };
            let roofs: Vec<_> = (0..width).map(roof).collect();
            for (y, row) in (0..).zip(self.state.cells_mut().chunks_mut(self.tables.stride())) {
                row.iter_mut()
                    .zip(&roofs)
                    .filter(|(_, roof)| y >= **roof)
                    .for_each(|(cell, _)| *cell = stratum);
            }
        }
    }

    /// The lowest row of the sky above a column.
    fn surface(&mut self, x: i64) -> i64 {
        (0..self.size[1]).find(|&y| !self.is_air(x, y)).unwrap_or(self.size[1]) - 1
    }

    /// A home near the middle of a stretch of surface, and heaps of food to either side.
    fn settle_surface(
        &mut self,
        stretch: RangeInclusive<i64>,
        colony: Colony,
        material: u32,
    ) -> [i64; 2] {
        let (middle, half) =
            ((stretch.start() + stretch.end()) / 2, (stretch.end() - stretch.start()) / 2);
        let x = middle + self.within(-half / 4..=half / 4);
        let home = [x, self.surface(x)];
        self.mound(x, material, colony.home_size);
        let mut side = i64::from(coin(self.bits()));
        for _ in 0..colony.heaps {
            let room = half + (middle - x) * side;
            let farthest = (room * 3 / 4).min(*FOOD_DISTANCE.end());
            let nearest = farthest * FOOD_DISTANCE.start() / FOOD_DISTANCE.end();
            let apart = mound_radius(colony.home_size) + mound_radius(colony.heap_size) + 2;
            let distance = self.within(nearest..=farthest).max(apart.min(room));
            self.mound(x + side * distance, FOOD, colony.heap_size);
            side = -side;
        }
        home
    }

    /// Piles at least `cells` cells on the surface as a low dome, as far as the sky allows.
    fn mound(&mut self, centre: i64, material: u32, cells: u32) {
        let radius = mound_radius(cells);
        let columns = (centre - radius).max(0)..(centre + radius + 1).min(self.size[0]);
        let mut spots = Vec::new();
        for x in columns {
            let floor = self.surface(x);
            let rises = (0..=floor).take(cells as usize / radius as usize + 8);
            spots.extend(
                rises.map(|rise| ((x - centre).pow(2) + rise * (radius + rise), x, floor - rise)),
            );
        }
        self.fill_lowest(spots, material, cells);
    }

    /// Fills the spots of lowest rank, and all that tie with the last, so that the shape is even.
    fn fill_lowest(&mut self, mut spots: Vec<(i64, i64, i64)>, material: u32, cells: u32) {
        spots.sort_unstable();
        let (mut filled, mut last_rank) = (0, -1);
        for (rank, x, y) in spots {
            if self.spare == 0 || (filled >= cells && rank > last_rank) {
                break;
            }
            if self.put(x, y, material) {
                filled += 1;
                self.spare -= 1;
            }
            last_rank = rank;
        }
    }

    /// A home in the middle of a strip of open ground, and heaps of food around it.
    fn settle_plain(
        &mut self,
        stretch: RangeInclusive<i64>,
        colony: Colony,
        material: u32,
    ) -> [i64; 2] {
        let home = [(stretch.start() + stretch.end()) / 2, self.size[1] / 2];
        self.disc(home, material, colony.home_size);
        let reach = [(stretch.end() - stretch.start()) / 2, self.size[1] / 2];
        let first = self.bits() >> 16;
        for heap in 0..colony.heaps {
            let angle = first + heap * ONE / colony.heaps;
            let percent = self.within(50..=80);
            let along = |axis: usize, part: i32| {
                home[axis] + reach[axis] * percent * i64::from(part) / (100 * i64::from(UNIT))
            };
            self.disc([along(0, cosine(angle)), along(1, sine(angle))], FOOD, colony.heap_size);
        }
        home
    }

    fn disc(&mut self, [x, y]: [i64; 2], material: u32, cells: u32) {
        let radius = i64::from(cells).isqrt();
        let offsets = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
        let spots = offsets.map(|(dx, dy)| (dx * dx + dy * dy, x + dx, y + dy));
        self.fill_lowest(spots.collect(), material, cells);
    }

    /// A lump of three overlapping discs of rock, unless it would crowd a home. In the side view
    /// it lies in the ground.
    fn boulder(&mut self, homes: &[Home], strata: &[u32]) {
        let [x, y] = self.size.map(|size| self.within(0..=size - 1));
        let radius = self.within(4..=11);
        if homes.iter().any(|Home { middle, .. }| {
            (middle[0] - x).abs().max((middle[1] - y).abs()) < 2 * radius + 20
        }) {
            return;
        }
        let replaced = if self.tables.grid.gravity != 0 {
            strata.iter().map(|&own| self.resting(own)).collect()
        } else {
            vec![AIR as u8]
        };
        let rock = self.resting(ROCK);
        for _ in 0..3 {
            let [cx, cy] = [x, y].map(|at| at + self.within(-radius / 2..=radius / 2));
            for (dx, dy) in
                (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)))
            {
                let cell = self.cell(cx + dx, cy + dy).filter(|cell| replaced.contains(cell));
                if let Some(cell) = cell.filter(|_| dx * dx + dy * dy < radius * radius) {
                    *cell = rock;
                }
            }
        }
    }

    /// Turns a share of the air into each material, loose if it is powder.
    fn scatter(&mut self, shares: &[(u32, u64)]) {
        if shares.is_empty() {
            return;
        }
        let tables = self.tables;
        for (y, row) in (0..).zip(self.state.cells_mut().chunks_mut(tables.stride())) {
            for (x, cell) in
                (0..tables.grid.width).zip(row).filter(|(_, cell)| u32::from(**cell) == AIR)
            {
                let bits = draw_at(tables.grid.seed_key, DRAW_SCATTER, x, y);
                let mut total = 0;
                let drawn = shares.iter().find(|(_, share)| {
                    total += share;
                    u64::from(bits) < total
                });
                *cell = drawn
                    .map_or(AIR, |&(material, _)| tables.materials[material as usize].fresh)
                    as u8;
            }
        }
    }
}
