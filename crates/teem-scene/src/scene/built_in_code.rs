//! The built-in drives that are written as rules: adding their code to a scene's, and printing it.

use teem_rules::catalog::{BODIES, DriveInfo, Unit, Value};
use teem_rules::life;
use teem_script::{Author, Module, Source};

use super::SpeciesInfo;
use super::rules::refusal;
use super::section::unknown_name;
use crate::tables::Tables;
use crate::{Error, Result};

fn built_in_drives() -> impl Iterator<Item = &'static DriveInfo> + Clone {
    let own = BODIES
        .iter()
        .flat_map(|body| body.named_drives())
        .filter(|drive| !drive.is_answered_by_rules());
    own.chain(life::DRIVES.iter().copied())
}

pub fn add_built_in(module: &mut Module, name: &str, text: String) -> Result<()> {
    let source = Source {
        name: format!("built-in {name}"),
        lines: [1, usize::MAX],
        text,
        is_built_in: true,
    };
    module.add_source(source).map_err(refusal)
}

/// Adds the rules of the built-in drives that any species lists. Space has no use for them.
pub fn add_code(module: &mut Module, species: &[SpeciesInfo], tables: &Tables) -> Result<()> {
    let is_listed = |info: &&DriveInfo| {
        species
            .iter()
            .flat_map(|own| &own.stack)
            .any(|drive| drive.author != Author::Scene && drive.kind == info.name)
    };
    let mut added = Vec::new();
    for code in built_in_drives()
        .filter(is_listed)
        .flat_map(|drive| drive.code)
        .filter(|_| tables.grid.depth == 0)
    {
        if !added.contains(&code) {
            add_built_in(module, code.name, code.text.into())?;
            added.push(code);
        }
    }
    Ok(())
}

/// The rules of built-in drives, as code that a scene can take in their place. Without names, a list of those that have any.
pub fn source_of_drive(names: &[String]) -> Result<String> {
    let (coded, mut text, mut added) =
        (built_in_drives().filter(|drive| !drive.code.is_empty()), String::new(), Vec::new());
    if names.is_empty() {
        return Ok(coded.map(|drive| format!("{:8} {}\n", drive.name, drive.about)).collect());
    }
    for name in names {
        let drive =
            coded.clone().find(|drive| drive.name == name.to_lowercase()).ok_or_else(|| {
                Error::bad_input(match built_in_drives().any(|drive| drive.name == name) {
                    true => format!("`{name}` is a part of its body, and not written as rules; `teem drives` lists those that are"),
                    false => unknown_name("drive", name, coded.clone().map(|drive| drive.name)),
                })
            })?;
        let default = |value| match value {
            Value::Number(number) if matches!(number.unit, Unit::Whole(_)) => {
                number.default.to_string()
            }
            Value::Number(number) => format!("{:?}", number.default),
            _ => "()".into(),
        };
        let keys: String = drive
            .settings
            .iter()
            .map(|setting| format!(", {}={}", setting.name, default(setting.value)))
            .collect();
        for code in drive.code.iter().filter(|code| !added.contains(code)) {
            text += &code.text.replace(
                &format!("def {}(me):", drive.name),
                &format!("def {}(me{keys}):", drive.name),
            );
            text += "\n\n";
        }
        added.extend(drive.code);
    }
    Ok(without_idle_functions(&text))
}

/// Leaves out the shared functions that none of these drives calls, each of which would get a warning.
fn without_idle_functions(code: &str) -> String {
    let is_idle = |part: &&str| {
        let name = part.strip_prefix("def ").and_then(|rest| rest.split('(').next());
        let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        name.is_some_and(|name| words.filter(|word| *word == name).count() == 1)
    };
    let kept: Vec<_> = code.split("\n\n\n").filter(|part| !is_idle(part)).collect();
    match kept.join("\n\n\n") {
        kept if kept.len() < code.len() => without_idle_functions(&kept),
        kept => kept,
    }
}

#[cfg(test)]
mod tests {
    use teem_rules::life::tending::*;

    use super::*;
    use crate::Scene;

    #[test]
    fn no_built_in_code_takes_the_name_of_another() {
        let tending = [COMMON, COLONIES, HATCHING, TERRITORIES, NEST, BREATH, REGROWTH];
        let mut all = Vec::from_iter(&tending);
        built_in_drives().for_each(|drive| all.extend(drive.code));
        all.sort_by_key(|code| code.name);
        all.dedup();
        let mut module = Module::default();
        for code in all {
            add_built_in(&mut module, code.name, code.text.into()).unwrap();
        }
        for (code, why) in [
            ("def bite(me):\n    pass", "there is already a function `bite`"),
            ("ROUND = 1", "`ROUND` already has a value"),
        ] {
            let message = add_built_in(&mut module, "new.py", code.into()).unwrap_err().to_string();
            assert!(message.starts_with(&format!("built-in new.py:1: {why}")), "{message}");
        }
    }

    #[test]
    fn a_scene_and_built_in_code_do_not_see_each_others_names() {
        let savanna = |more: &str| Scene::from_toml(&format!("extends = 'savanna'\n{more}"));
        let own = savanna("rules.code = \"ROUND = 3\\ndef bite(me): return 0\"").unwrap();
        assert!(own.tables().rules.program == savanna("").unwrap().tables().rules.program);

        let called = savanna("params.bite = 1\nrules.code = \"@metric\\ndef m(): return bite()\"");
        let message = called.unwrap_err().to_string();
        assert!(message.contains("and no function"), "{message}");
    }
}
