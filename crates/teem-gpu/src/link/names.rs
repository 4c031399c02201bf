//! What the rules' functions and constants are called in the shader. The build script reads this file too.

use teem_rules::catalog::{BODIES, BodyInfo, DriveInfo};

/// The type that stands for the world in every generic rule.
pub const WORLD: &str = "Gpu";

pub fn instance_name(rule: &str) -> String {
    format!("{rule}_{WORLD}")
}

/// A drive's function gets a prefix if several bodies have one of its name.
pub fn drive_name(body: &BodyInfo, function: &str) -> String {
    match BODIES.iter().flat_map(|body| body.rules).filter(|own| **own == function).count() {
        1 => function.into(),
        _ => format!("{}_drive_{function}", body.name),
    }
}

/// Those that it has rules for.
pub fn own_drives(body: &BodyInfo) -> &'static [&'static DriveInfo] {
    &body.drives[..body.rules.len()]
}

/// The constants that a drive's `settings!` and `variables!` declare.
pub fn symbols(drive: &DriveInfo) -> impl Iterator<Item = (&'static str, u32)> {
    let settings = drive.settings.iter().map(|setting| (setting.symbol, setting.word));
    settings
        .filter(|&(symbol, _)| symbol != "_")
        .chain(drive.variables.iter().map(|variable| variable.symbol).zip(0..))
}

/// One that several drives declare gets a prefix. Any other keeps its name, for all rules to use.
pub fn symbol_name(body: &BodyInfo, drive: &DriveInfo, symbol: &str) -> String {
    let all = BODIES.iter().flat_map(|body| own_drives(body)).flat_map(|drive| symbols(drive));
    match all.filter(|&(own, _)| own == symbol).count() {
        1 => symbol.into(),
        _ => format!("{}_{}_{symbol}", body.name, drive.name),
    }
}
