//! Finding which ends of shortcuts belong together.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::error::ensure;
use crate::{Error, Point, Result, Shortcut};

/// What an editor knows of a shortcut's end, other than where it is.
#[derive(Clone, Default)]
pub struct Ties {
    pub id: String,
    /// The id of the end that it refers to.
    pub target: Option<String>,
    /// Two ends with the same label are a pair.
    pub label: String,
    pub cost: Option<f64>,
    pub one_way: bool,
}

impl Ties {
    /// Takes a property, if it is `cost` or `one_way`.
    pub fn take(&mut self, name: &str, value: &Value) -> Result<bool> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let wrong = || Error::new(format!("a shortcut's `{name}` cannot be {value}"));
        match name.to_lowercase().replace(['_', '-', ' '], "").as_str() {
            _ if value.is_null() => {}
            "cost" => self.cost = Some(text.parse().map_err(|_| wrong())?),
            "oneway" => self.one_way = text.to_lowercase().parse().map_err(|_| wrong())?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub type End = (Point, Ties);

/// Pairs ends by reference, then by label, and then the last two with each other.
pub fn pair(ends: &[End]) -> Result<Vec<Shortcut>> {
    let (mut pairs, mut paired) = (Vec::new(), vec![false; ends.len()]);
    for (from, (_, ties)) in ends.iter().enumerate() {
        if let Some(to) = ends.iter().position(|(_, other)| Some(&other.id) == ties.target.as_ref())
        {
            // Two ends that refer to each other make one shortcut.
            if ties.one_way || !pairs.contains(&[to, from]) {
                pairs.push([from, to]);
            }
            (paired[from], paired[to]) = (true, true);
        }
    }
    let mut by_label = BTreeMap::<_, Vec<_>>::new();
    for end in (0..ends.len()).filter(|&end| !paired[end]) {
        by_label.entry(ends[end].1.label.to_lowercase()).or_default().push(end);
    }
    let (couples, others): (Vec<_>, Vec<_>) =
        by_label.into_values().partition(|ends| ends.len() == 2);
    for group in couples.into_iter().chain([others.concat()]).filter(|group| !group.is_empty()) {
        let ([x, y], Ties { label, .. }) = &ends[group[0]];
        ensure!(
            group.len() == 2,
            "cannot tell where the shortcut `{label}` at {x},{y} leads; let one end refer to the \
             other, or give each pair a name of its own"
        );
        pairs.push(if ends[group[1]].1.one_way {
            [group[1], group[0]]
        } else {
            [group[0], group[1]]
        });
    }
    pairs.into_iter().map(|[from, to]| join(&ends[from], &ends[to])).collect()
}

fn join((from @ [x, y], near): &End, (to, far): &End) -> Result<Shortcut> {
    let shortcut = Shortcut { one_way: near.one_way, ..Shortcut::new(*from, *to) };
    let priced = near.cost.or(far.cost).map_or(Ok(shortcut), |cost| shortcut.with_cost(cost));
    priced.map_err(|error| error.within(format!("the shortcut at {x},{y}")))
}
