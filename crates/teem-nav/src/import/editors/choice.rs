//! Choosing a level or a layer by its name.

use std::collections::BTreeMap;

use crate::{Error, ErrorKind, Result};

const MAX_LISTED: usize = 100;

pub struct Choice {
    pub name: String,
    /// The groups or the world that it is in, each followed by a slash.
    pub within: String,
    /// Whether it may be taken without being asked for.
    pub likely: bool,
}

/// The place of the choice that was `asked` for, or else of the only likely one. `what` is the
/// word for them, and the name of the option.
pub fn choose(what: &str, choices: &[Choice], asked: Option<&str>) -> Result<usize> {
    let labels = labels(choices);
    let places = |test: &dyn Fn(usize) -> bool| (0..choices.len()).filter(|&i| test(i)).collect();
    let named = |same: &dyn Fn(&str) -> bool| {
        let full_name = |i: usize| format!("{}{}", choices[i].within, choices[i].name);
        places(&|i| same(&labels[i]) || same(&choices[i].name) || same(&full_name(i)))
    };
    let tries: Vec<Vec<usize>> = match asked {
        Some(asked) => vec![
            places(&|i| labels[i] == asked),
            named(&|name| name == asked),
            named(&|name| name.trim().to_lowercase() == asked.trim().to_lowercase()),
        ],
        None => vec![places(&|i| choices[i].likely), places(&|_| true)],
    };
    let found = tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
    let problem = match (&found[..], asked) {
        (&[only], _) => return Ok(only),
        _ if choices.is_empty() => return Err(Error::new(format!("it has no {what} of tiles"))),
        ([], Some(asked)) => format!("it has no {what} `{asked}`"),
        (_, Some(asked)) => format!("several {what}s are named `{asked}`"),
        (_, None) => format!("it has several {what}s"),
    };
    let mut list: Vec<_> = labels.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect();
    list.extend((labels.len() > MAX_LISTED).then(|| "…".into()));
    Err(Error::of(
        ErrorKind::Ambiguous,
        format!("{problem}; choose one with --{what}: {}", list.join(", ")),
    ))
}

/// The shortest names that tell the choices apart.
fn labels(choices: &[Choice]) -> Vec<String> {
    let mut labels: Vec<_> = choices.iter().map(|choice| choice.name.clone()).collect();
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
