//! The memories of herds and pathers in a save of format 1.

use std::io;

use serde::Deserialize;
use serde_json::json;
use teem_fixed::{ONE, angle_of, below, draw};
use teem_rules::steerer::BODY;
use teem_scene::save_file::ensure;
use teem_scene::{OF_PLOTS, PLOT_SHIFT, Scene};

use super::{set_variable, set_vars};
use crate::state::{Ledger, State, soil_at};

const FULL: u32 = 1 << 24;
const DRAW_LIFESPAN: u32 = (1 << 22) + 4;
/// Plots were as much wider as kept them this few.
const MOST_PLOTS: usize = 1 << 14;
const IMPOSSIBLE: &str = "its herds are impossible";

/// 16.16 cells.
type Point = [i32; 2];

#[derive(Deserialize)]
struct Books {
    /// In order of id.
    minds: Vec<Mind>,
    grass: Vec<u32>,
    carcasses: Vec<Carcass>,
    tally: std::collections::BTreeMap<String, i64>,
}

#[derive(Deserialize)]
struct Mind {
    id: u32,
    belly: u32,
    moods: u32,
    nerves: u32,
    threat: Point,
    escape: [i16; 2],
    quarry: Quarry,
    patience: u32,
}

#[derive(Deserialize)]
struct Quarry {
    id: u32,
    place: Point,
}

#[derive(Deserialize)]
struct Carcass {
    species: usize,
    place: Point,
    meat: u32,
}

fn in_cells(at: i32) -> f64 {
    f64::from(at) / f64::from(ONE)
}

fn share(of_full: u32) -> f64 {
    f64::from(of_full) / f64::from(FULL)
}

impl Mind {
    fn vars(&self) -> [(&'static str, f64); 15] {
        let [hungry, sated, _, alarmed, stalking, charging, feeding, winded] =
            std::array::from_fn(|bit| self.moods >> bit & 1 != 0);
        let (hunts, [x, y]) = (stalking || charging, self.escape.map(i32::from));
        [
            ("belly", share(self.belly)),
            ("hungry", hungry.into()),
            ("sated", sated.into()),
            ("fright", share(self.nerves)),
            ("alarmed", alarmed.into()),
            ("threat_x", in_cells(self.threat[0])),
            ("threat_y", in_cells(self.threat[1])),
            ("escape", f64::from(angle_of(x, y)) * 360.0 / 65_536.0),
            ("quarry", if hunts { self.quarry.id.into() } else { -1.0 }),
            ("charging", charging.into()),
            ("patience", if hunts { self.patience.into() } else { 0.0 }),
            ("winded", if winded { self.patience.into() } else { 0.0 }),
            ("feeding", feeding.into()),
            ("meal_x", in_cells(self.quarry.place[0])),
            ("meal_y", in_cells(self.quarry.place[1])),
        ]
    }
}

pub fn take_over(scene: &Scene, state: &mut State, ledger: &mut Ledger) -> io::Result<()> {
    let mut counts = Vec::new();
    if let Some(pathers) =
        ledger.memories.get_mut("pathers").filter(|memory| memory["version"] == 1)
    {
        for (index, species) in scene.species().iter().enumerate() {
            counts.push((
                format!("caught_{}", species.name),
                pathers["tallies"][index]["caught"].as_i64().unwrap_or(0),
            ));
        }
        pathers["version"] = json!(2);
    }
    if let Some(herds) = ledger.memories.get_mut("herds").filter(|memory| memory["format"] == 1) {
        let mut books = Books::deserialize(&*herds).map_err(|_| io::Error::other(IMPOSSIBLE))?;
        give_minds(scene, &books.minds, state)?;
        lay_out_plots(scene, &books, state)?;
        (herds["format"], herds["destinations_reached"]) =
            (json!(2), json!(books.tally.remove("destinations_reached")));
        counts.extend(books.tally);
    }
    counts.iter().for_each(|(name, count)| ledger.add_to_tally(name, *count));
    Ok(())
}

fn give_minds(scene: &Scene, minds: &[Mind], state: &mut State) -> io::Result<()> {
    ensure(
        minds.is_sorted_by(|a, b| a.id < b.id)
            && minds.iter().all(|mind| mind.belly.max(mind.nerves) <= FULL),
        IMPOSSIBLE,
    )?;
    set_vars(scene, state, &BODY, |_, id| {
        let longevity =
            f64::from(768 + below(draw(scene.tables().grid.seed_key, DRAW_LIFESPAN, id), 513))
                / 1024.0;
        let mind =
            minds.binary_search_by_key(&id, |mind| mind.id).ok().map(|found| minds[found].vars());
        mind.into_iter().flatten().chain([("longevity", longevity)])
    })
}

fn lay_out_plots(scene: &Scene, books: &Books, state: &mut State) -> io::Result<()> {
    let (tables, plots) =
        (scene.tables(), |shift: u32| scene.size().map(|side| side.div_ceil(1 << shift) as usize));
    let shift = (PLOT_SHIFT..15)
        .find(|&shift| plots(shift).iter().product::<usize>() <= MOST_PLOTS)
        .unwrap_or(15);
    let ([columns, rows], [old_columns, old_rows]) = (plots(PLOT_SHIFT), plots(shift));
    ensure(
        books.grass.len() == old_columns * old_rows
            && books.grass.iter().all(|&grass| grass <= ONE),
        IMPOSSIBLE,
    )?;
    let old = |plot: usize| [plot % columns, plot / columns].map(|at| at >> (shift - PLOT_SHIFT));
    let each = |level: &dyn Fn([usize; 2]) -> u32| {
        (0..columns * rows).map(|plot| in_cells(level(old(plot)) as i32)).collect::<Vec<_>>()
    };
    let [mut meat, mut x, mut y, mut size, mut kind] =
        [0.0, 0.0, 0.0, 1.0, 0.0].map(|value| vec![value; columns * rows]);
    for carcass in &books.carcasses {
        let [column, row] = carcass.place.map(|at| (at as u32 >> (16 + PLOT_SHIFT)) as usize);
        ensure(
            column < columns
                && row < rows
                && carcass.meat <= FULL
                && carcass.species < scene.species().len(),
            IMPOSSIBLE,
        )?;
        let (plot, its_size) =
            (row * columns + column, f64::from(scene.species()[carcass.species].size).max(0.01));
        meat[plot] = share(carcass.meat) + meat[plot] * size[plot] / its_size;
        (x[plot], y[plot], size[plot], kind[plot]) = (
            in_cells(carcass.place[0]),
            in_cells(carcass.place[1]),
            its_size,
            carcass.species as f64,
        );
    }
    let grass = each(&|[column, row]| books.grass[row * old_columns + column]);
    let soil = each(&|[column, row]| soil_at(tables.grid, column as u32, row as u32));
    let all = [
        ("grass", grass),
        ("soil", soil),
        ("meat", meat),
        ("carcass_x", x),
        ("carcass_y", y),
        ("carcass_size", size),
        ("carcass_species", kind),
    ];
    all.into_iter().try_for_each(|(name, values)| {
        set_variable(scene, state, &format!("{OF_PLOTS}{name}"), values)
    })
}
