//! `teem scenes`: the built-in scenes.

use clap::Args;
use teem_scene::{BUILT_INS, built_in, json_schema, unknown_name};
use teem_sim::{Error, Result};

use crate::console;

#[derive(Args)]
pub struct Options {
    /// The scene to print
    name: Option<String>,
    /// Print the JSON Schema of scenes, for an editor
    #[arg(long, conflicts_with = "name")]
    schema: bool,
}

pub fn main(options: &Options) -> Result<()> {
    if options.schema {
        return console::print(format_args!("{:#}", json_schema()));
    }
    let Some(name) = &options.name else {
        let rows = BUILT_INS.iter().map(|scene| [scene.name, scene.about()].map(String::from));
        return console::print(console::columns(&rows.collect::<Vec<_>>()));
    };
    let names = BUILT_INS.iter().map(|scene| scene.name);
    let scene = built_in(name).ok_or_else(|| Error::bad_input(unknown_name("scene", name, names)));
    console::print(scene?.text.trim_end())
}
