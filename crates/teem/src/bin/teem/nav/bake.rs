//! `teem nav bake`: a level and its maps in one file.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde_json::json;
use teem_nav::{Maps, Recipe};
use teem_sim::Result;

use super::output::{self, Target};
use super::{source, template};

#[derive(Args)]
#[command(after_help = "Repeat --template to bake several. A baked LEVEL keeps those that it has.")]
pub struct Options {
    #[command(flatten)]
    source: source::Options,
    /// The file to write
    #[arg(short, long, value_name = "FILE.teemnav")]
    output: PathBuf,
}

pub fn main(options: &Options) -> Result<()> {
    let mut source = options.source.open()?;
    // Only a baked file may be replaced by its own bake, since that loses nothing.
    let protected = source.baked.is_empty().then_some(options.source.file.as_path());
    let target = Target::check("--output", &options.output, protected)?;
    let mut templates = source.baked.clone();
    for name in &options.source.templates {
        templates.push(template::named(name, &source.baked)?);
    }
    templates.extend(templates.is_empty().then(|| source.template.clone()));

    let began = Instant::now();
    for template in &templates {
        source.maps_for(template, Recipe::default())?;
    }
    let (seconds, atlas) = (began.elapsed().as_secs_f64(), source.atlas());
    let bytes = atlas.to_bytes();
    target.write(&bytes)?;

    let names: Vec<_> = atlas.all_maps().iter().map(|maps| maps.template().name()).collect();
    let memory: usize = atlas.all_maps().iter().map(Maps::bytes).sum();
    let per_tile = |bytes: usize| bytes as f64 / atlas.level().tiles().len() as f64;
    let json = json!({
        "templates": names,
        "seconds": seconds,
        "memory_bytes": memory,
        "file_bytes": bytes.len(),
    });
    let lines = [
        ("baked", format!("{} in {seconds:.2} s", names.join(", "))),
        ("memory", format!("{:.0} bytes a tile", per_tile(memory))),
        (
            "file",
            format!("{:.1} bytes a tile, in {}", per_tile(bytes.len()), options.output.display()),
        ),
    ];
    output::print(options.source.json, json, &lines)
}
