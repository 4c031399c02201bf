//! The reference page and the stubs for editors, both from the vocabulary.

use crate::vocabulary::{Entry, Owner, VOCABULARY};
use crate::{Model, Variable, name_in_code};

const SECTIONS: [(Owner, &str, &str); 10] = [
    (Owner::Decorator, "Decorators", "@"),
    (Owner::World, "The world", ""),
    (Owner::Creature, "Any creature", "other."),
    (Owner::Me, "One's own creature", "me."),
    (Owner::Cell, "A cell", "cell."),
    (Owner::Groups, "Groups", ""),
    (Owner::Draws, "Random draws", ""),
    (Owner::Maths, "Maths", ""),
    (Owner::Answers, "What drives and colours return", ""),
    (Owner::Others, "Other functions", ""),
];

const PREAMBLE: &str = "\
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar(\"T\")
N = TypeVar(\"N\", int, float)
F = TypeVar(\"F\")
Decorator: TypeAlias = Callable[[Any], Any]
Point: TypeAlias = tuple[float, ...]
Target: TypeAlias = Creature | Cell | Point
Species: TypeAlias = Group[Creature]
Kin: TypeAlias = Species | tuple[Species, ...]
Who: TypeAlias = Kin | Group[Cell]

class Answer: ...

class Group(Generic[T]):
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...
";

/// The names that an editor knows from Python already.
const PYTHONS_OWN: [&str; 13] = [
    "hasattr", "getattr", "len", "sum", "any", "all", "min", "max", "range", "abs", "round", "int",
    "float",
];

fn of(owner: Owner) -> impl Iterator<Item = &'static Entry> {
    VOCABULARY.iter().filter(move |entry| entry.owner == owner)
}

/// Every name, as Markdown.
pub fn tables() -> String {
    let section = |&(owner, title, prefix): &(Owner, &str, &str)| {
        let row = |entry: &Entry| {
            let usage = entry.usage().replace("(function)", "").replace("(function=…, **vars)", "");
            format!("| `{prefix}{usage}` | {} |\n", entry.about)
        };
        format!(
            "\n## {title}\n\n| Name | Meaning |\n|---|---|\n{}",
            of(owner).map(row).collect::<String>()
        )
    };
    SECTIONS.iter().map(section).collect()
}

/// A `.pyi` file with every name that a scene's rules can use.
pub fn stubs(model: &Model) -> String {
    let declared = |indent: &str, variable: &Variable| {
        format!(
            "{indent}{}: {}\n",
            name_in_code(variable.name.trim_start_matches(crate::OF_PLOTS)),
            variable.value.kind.name()
        )
    };
    let stub = |indent: &str, entry: &Entry| match (entry.parameters().map(Iterator::count), indent)
    {
        (None, _) => format!("{indent}{}\n{indent}'''{}'''\n", entry.signature, entry.about),
        (Some(count), _) => {
            let own = if indent.is_empty() { "(" } else { ["(self", "(self, "][count.min(1)] };
            format!(
                "{indent}def {}:\n{indent}    '''{}'''\n",
                entry.signature.replacen('(', own, 1),
                entry.about
            )
        }
    };
    let class = |head: &str, owner| {
        format!(
            "\nclass {head}:\n{}",
            of(owner).map(|entry| stub("    ", entry)).collect::<String>()
        )
    };
    let mut vars: Vec<_> = model
        .species
        .iter()
        .flat_map(|own| &own.vars)
        .filter(|(variable, _)| !variable.name.contains('.'))
        .map(|(variable, _)| declared("    ", variable))
        .collect();
    vars.sort_unstable();
    vars.dedup();
    let mut text = PREAMBLE.to_owned() + &class("Creature", Owner::Creature) + &vars.concat();
    let drives =
        model.species.iter().flat_map(|own| &own.drives).map(|drive| name_in_code(&drive.name));
    let drives: std::collections::BTreeSet<_> =
        drives.chain(["body".into()]).filter(|name| name != "return").collect();
    text.extend(drives.iter().map(|name| format!("    {name}: Any\n")));
    text += &(class("Me(Creature)", Owner::Me) + &class("Cell", Owner::Cell));
    text.extend(model.cell_variables.iter().map(|variable| declared("    ", variable)));
    text.extend(
        model.fields.iter().map(|(name, _)| format!("    {}: float\n", name_in_code(name))),
    );
    text.push('\n');
    let is_global =
        |entry: &&Entry| !matches!(entry.owner, Owner::Creature | Owner::Me | Owner::Cell);
    let is_new = |entry: &&Entry| !PYTHONS_OWN.contains(&entry.name()) && entry.name() != "bool";
    text.extend(VOCABULARY.iter().filter(is_global).filter(is_new).map(|entry| stub("", entry)));
    text.extend(model.params.iter().map(|param| declared("", param)));
    text.extend(
        model.species.iter().map(|species| format!("{}: Species\n", name_in_code(&species.name))),
    );
    text
}

/// Whether every creature, or with `of_cell` every cell, has this name already.
pub fn is_taken(name: &str, of_cell: bool) -> bool {
    let owners: &[Owner] = if of_cell { &[Owner::Cell] } else { &[Owner::Creature, Owner::Me] };
    let name = name_in_code(name);
    crate::vocabulary::find(owners, &name).is_some()
        && !crate::vocabulary::YIELDING.contains(&&*name)
}
