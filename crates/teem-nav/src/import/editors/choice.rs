//! Choosing a world, a level or a layer by its name.

use std::collections::BTreeMap;

use crate::import::source::printable;
use crate::{Error, ErrorKind, Result};

const MAX_LISTED: usize = 100;

pub struct Choice<'a> {
    pub name: &'a str,
    /// The groups or the world that it is in, each followed by a slash.
    pub within: &'a str,
}

/// The place of the choice that was `asked` for, or else of the only one. `what` is the word for
/// them, and the name of the option.
pub fn choose(what: &str, choices: &[Choice<'_>], asked: Option<&str>) -> Result<usize> {
    let Some(asked) = asked else {
        return if choices.len() == 1 { Ok(0) } else { Err(undecided(what, choices)) };
    };
    match find(choices, asked)[..] {
        [only] => Ok(only),
        [] => Err(refusal(format!("it has no {what} `{asked}`"), what, choices)),
        _ => Err(refusal(format!("several {what}s are named `{asked}`"), what, choices)),
    }
}

/// The places of the choices that fit a name best.
pub fn find(choices: &[Choice<'_>], asked: &str) -> Vec<usize> {
    let labels = labels(choices);
    let places = |test: &dyn Fn(usize) -> bool| (0..choices.len()).filter(|&i| test(i)).collect();
    let named = |same: &dyn Fn(&str) -> bool| {
        let full_name = |i: usize| format!("{}{}", choices[i].within, choices[i].name);
        places(&|i| same(&labels[i]) || same(choices[i].name) || same(&full_name(i)))
    };
    let tries: [Vec<usize>; 3] = [
        places(&|i| labels[i] == asked),
        named(&|name| name == asked),
        named(&|name| name.trim().to_lowercase() == asked.trim().to_lowercase()),
    ];
    tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// For when none was asked for, and none stands out.
pub fn undecided(what: &str, choices: &[Choice<'_>]) -> Error {
    let problem = match choices.len() {
        1 => format!("it has no {what} of tiles"),
        _ => format!("it has several {what}s"),
    };
    refusal(problem, what, choices)
}

fn refusal(problem: String, what: &str, choices: &[Choice<'_>]) -> Error {
    if choices.is_empty() {
        return Error::new(format!("it has no {what} of tiles"));
    }
    let labels = labels(choices);
    let quoted = |name: &String| format!("`{}`", printable(name));
    let mut list: Vec<_> = labels.iter().take(MAX_LISTED).map(quoted).collect();
    list.extend((labels.len() > MAX_LISTED).then(|| "…".into()));
    let option = if what == "world" { "world=NAME" } else { what };
    Error::of(
        ErrorKind::Ambiguous,
        format!("{problem}; choose one with --{option}: {}", list.join(", ")),
    )
}

/// The shortest names that tell the choices apart.
fn labels(choices: &[Choice<'_>]) -> Vec<String> {
    let mut labels: Vec<_> = choices.iter().map(|choice| choice.name.to_owned()).collect();
    lengthen_twins(&mut labels, |i, name| format!("{}{name}", choices[i].within));
    lengthen_twins(&mut labels, |i, name| format!("{name}#{}", i + 1));
    labels
}

fn lengthen_twins(labels: &mut [String], longer: impl Fn(usize, &str) -> String) {
    let mut counts = BTreeMap::new();
    labels.iter().for_each(|label| *counts.entry(label.clone()).or_insert(0) += 1);
    for (i, label) in labels.iter_mut().enumerate().filter(|(_, label)| counts[*label] > 1) {
        *label = longer(i, label);
    }
}
