//! A shader for one scene, with its grid, its settings and a body's stacks written in. The driver then
//! drops all that the scene does not use, which is worth a compilation of its own only for many creatures.

use teem_rules::catalog::BodyInfo;
use teem_rules::stack::stacks::{DRIVE_KIND, DRIVE_WEIGHT, STACK_ASKED};
use teem_rules::world::access::Grid;
use teem_scene::tables::Tables;

use super::bodies::call_to_drive;
use super::{Fit, constant, shader};
use crate::table::{block_shift, widths};

/// Each species has its own copy of the rules.
const MOST_SPECIES: u32 = 3;
const MOST_SETTINGS: usize = 4096;

/// What is particular to a scene's shader.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tailoring {
    body: &'static str,
    /// The same for all that differ only in their settings.
    pub world: String,
    text: String,
}

impl Tailoring {
    /// `None` where it would not pay. Chromium's software GPU takes such a kernel for hung.
    pub fn of(tables: &Tables, body: &'static BodyInfo) -> Option<Self> {
        let used = tables.of(body);
        let suits = used.species.count_ones() <= MOST_SPECIES
            && !used.evolves
            && tables.settings.len() <= MOST_SETTINGS;
        let text = || {
            [
                grid(tables.grid),
                layout(tables, body),
                swimming(tables.grid),
                settings(tables),
                turn(tables, body),
            ]
            .concat()
        };
        (suits && !cfg!(target_arch = "wasm32")).then(|| Self {
            body: body.name,
            world: grid(tables.grid) + body.name,
            text: text(),
        })
    }

    pub fn shader(&self) -> String {
        let mut text = shader(&Fit::Any)
            .replace("job.grid", "Gpu_grid(GPU)")
            .replace("job.stride", "ROW_STRIDE")
            .replace("job.block_shift", "BLOCK_SHIFT");
        let own = ["choice_Gpu", "turn_of_its_kind"].map(|name| format!("{}_{name}", self.body));
        for name in own.iter().map(String::as_str).chain([
            "Gpu_grid",
            "Gpu_setting",
            "swum_along",
            "site_under",
        ]) {
            text = text.replace(&format!("fn {name}("), &format!("fn untailored_{name}("));
        }
        text + &self.text
    }
}

/// But for its seed, so that one shader serves a sweep.
fn grid(
    Grid { width, height, stride, wraps, gravity, seed_key: _, depth, living, buoys }: Grid,
) -> String {
    format!(
        "fn Gpu_grid(w: Gpu) -> Grid {{ return Grid({width}, {height}, {stride}, {wraps}, {gravity}, job.grid.seed_key, {depth}, {living}, {buoys}); }}\n"
    )
}

fn layout(tables: &Tables, body: &BodyInfo) -> String {
    constant("ROW_STRIDE", widths(tables, body)[2] as u32)
        + &constant("BLOCK_SHIFT", block_shift(tables, body) as u32)
}

/// A microbe spends a fifth of its arithmetic on edges. Where sides are powers of two and wrap, a mask does.
fn swimming(grid: Grid) -> String {
    let is_masked =
        grid.wraps != 0 && grid.width.count_ones() == 1 && grid.height.count_ones() == 1;
    format!(
"fn swum_along(grid: Grid, at: u32, by: i32, size: i32) -> u32 {{ if {is_masked} {{ return (at + u32(by)) & ((u32(size) << 16u) - 1u); }} return untailored_swum_along(grid, at, by, size); }}
fn site_under(grid: Grid, x: u32, y: u32) -> u32 {{ if {is_masked} {{ return (y >> 16u) * grid.stride + (x >> 16u); }} return untailored_site_under(grid, x, y); }}\n")
}

/// One that lies between two words changes from tick to tick, so it stays out of the text.
fn settings(tables: &Tables) -> String {
    let mut words: Vec<_> = tables.settings.iter().map(|word| format!("{word}u")).collect();
    tables.fine.iter().for_each(|fine| words[fine.address as usize] = "0u".into());
    let is_fine: String =
        tables.fine.iter().map(|fine| format!("word == {}u || ", fine.address)).collect();
    format!(
        "var<private> settings = array({});
fn Gpu_setting(w: Gpu, word: u32) -> u32 {{ if {is_fine}false {{ return tables.words[word]; }} return settings[word]; }}\n",
        words.join(", ")
    )
}

/// The twin of the walker in `choice.rs`, written out for each species.
fn turn(tables: &Tables, body: &BodyInfo) -> String {
    let (name, record, led_by) =
        (body.name, super::bodies::record_name(body), body.name.to_uppercase() + "_BLENDS");
    let (mut choices, mut turns) = (String::new(), String::new());
    for species in
        (0..tables.species_count).filter(|species| tables.of(body).species >> species & 1 != 0)
    {
        let asked = tables.species_word(species as usize, STACK_ASKED);
        choices += &format!("if me.species == {species}u {{\n");
        for (position, block) in (0..).zip(tables.drive_blocks(species as usize)) {
            let is_fine = tables.fine.iter().any(|fine| fine.address == block + DRIVE_WEIGHT);
            if tables.word(block + DRIVE_WEIGHT) != 0 || is_fine {
                let call = call_to_drive(
                    body,
                    tables.word(block + DRIVE_KIND) as usize,
                    &format!("{block}u"),
                );
                choices += &format!(
                    "{{ let entry = entry_at_Gpu(w, {species}u, {position}u);
 if entry.weight != 0u && ({} || is_heard(choice, entry)) {{ let intent = {call};
 if fires(intent) {{ choice = hear(choice, intent, entry, {led_by}, draw(job.key, DRAW_LOT + {position}u, me.id)); }} }} }}\n",
                    position < asked
                );
            }
        }
        choices += "}\n";
        let is_last = tables.of(body).species >> species == 1;
        turns += &format!(
            "if {is_last} || me.species == {species}u {{ own.species = {species}u; return {name}_tuned_turn(w, own); }}\n"
        );
    }
    format!(
        "fn {name}_choice_Gpu(w: Gpu, me: {record}) -> Choice {{ var choice = no_choice();\n{choices}return choice; }}
fn {name}_turn_of_its_kind(w: Gpu, me: {record}) -> {record} {{ var own = me;\n{turns}return me; }}\n"
    )
}
