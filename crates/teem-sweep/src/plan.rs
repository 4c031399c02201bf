//! Which runs a sweep has, and the scene of each.

use std::fmt::Display;
use std::str::FromStr;

use crate::Length;
use teem_sim::{Error, Result, Scene};

const MAX_COMBINATIONS: u64 = 100_000;
const MAX_RUNS: u64 = 10_000_000;

/// Which runs a sweep has.
///
/// Runs are numbered as Mesa numbers them: every combination with the first seed, the last axis
/// changing fastest, and then with the next seed. More seeds therefore only add runs.
pub struct Plan {
    /// What every run starts from.
    pub scene: Scene,
    /// `KEY=VALUE`s for every run.
    pub overrides: Vec<String>,
    /// The keys to vary.
    pub axes: Vec<Axis>,
    /// Runs of each combination. Their seeds count up from the scene's.
    pub seeds: u64,
    /// The same for every run.
    pub length: Length,
    /// The part of the runs to do.
    pub shard: Shard,
}

/// A scene key and its values, as `--set` takes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// A dotted path.
    pub key: String,
    /// In the order in which they are tried.
    pub values: Vec<String>,
}

/// The runs whose number leaves `index` when divided by `count`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Plan {
    pub(crate) fn check(&self) -> Result<()> {
        let refuse = |why: String| Err(Error::bad_input(why));
        for (i, Axis { key, values }) in self.axes.iter().enumerate() {
            let is_named = |name: &str| key.to_lowercase() == name.to_lowercase();
            if is_named("seed") {
                return refuse("vary: `seeds` and the scene's seed give each run its seed".into());
            }
            if self.axes[..i].iter().any(|earlier| is_named(&earlier.key)) {
                return refuse(format!("vary: `{key}` is given twice"));
            }
            if values.is_empty() || values.iter().any(String::is_empty) {
                return refuse(format!("vary: `{key}` lacks a value"));
            }
        }
        match (self.combinations(), self.seeds) {
            (_, 0) => refuse("seeds: 0 is too small; it takes 1 or more".into()),
            (combinations, _) if combinations > MAX_COMBINATIONS => {
                refuse(format!("vary: a sweep can have at most {MAX_COMBINATIONS} combinations"))
            }
            (combinations, seeds) if combinations.saturating_mul(seeds) > MAX_RUNS => {
                refuse(format!("seeds: a sweep can have at most {MAX_RUNS} runs"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn combinations(&self) -> u64 {
        self.axes.iter().fold(1, |all, axis| all.saturating_mul(axis.values.len() as u64))
    }

    /// Those of its shard.
    pub(crate) fn runs(&self) -> impl Iterator<Item = u64> {
        let step = self.shard.count.min(MAX_RUNS) as usize;
        (self.shard.index..self.combinations() * self.seeds).step_by(step)
    }

    pub(crate) fn iteration(&self, run: u64) -> u64 {
        run / self.combinations()
    }

    /// The run's value on each axis.
    pub(crate) fn values(&self, run: u64) -> impl Iterator<Item = &str> {
        let mut stride = self.combinations();
        self.axes.iter().map(move |axis| {
            let count = axis.values.len() as u64;
            stride /= count;
            axis.values[(run / stride % count) as usize].as_str()
        })
    }

    fn assignments(&self, run: u64) -> impl Iterator<Item = String> {
        self.axes.iter().zip(self.values(run)).map(|(axis, value)| format!("{}={value}", axis.key))
    }

    /// What `teem run` opens when it is given the run's values and seed.
    pub fn scene_of(&self, run: u64) -> Result<Scene> {
        let varied: Vec<_> = self.assignments(run).collect();
        let all: Vec<_> = self.overrides.iter().chain(&varied).map(String::as_str).collect();
        let first = self.scene.with(&all)?;
        match self.iteration(run) {
            0 => Ok(first),
            later => first.with(&[&format!("seed={}", first.seed().wrapping_add(later))]),
        }
    }

    /// The error for a run that failed.
    pub fn error_in(&self, run: u64, cause: impl Display) -> Error {
        let values: String = self.assignments(run).map(|one| format!(", {one}")).collect();
        Error::failure(format!("run {run} (iteration {}{values}): {cause}", self.iteration(run)))
    }
}

impl FromStr for Axis {
    type Err = Error;

    /// A comma within brackets or quotes belongs to its value.
    fn from_str(text: &str) -> Result<Self> {
        let form = || Error::bad_input("it is not of the form KEY=A,B,C");
        let (key, list) = text.split_once('=').ok_or_else(form)?;
        let (mut depth, mut quote, mut escaped) = (0u32, None, false);
        let mut begins_value = true;
        let parts = |letter| {
            match (quote, letter) {
                (Some('"'), _) if escaped || letter == '\\' => escaped = !escaped,
                (Some(open), _) => quote = Some(open).filter(|_| letter != open),
                // An apostrophe within a bare word, as in a file's name, opens nothing.
                (None, '"' | '\'') if begins_value || depth > 0 => quote = Some(letter),
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            let parts = letter == ',' && depth == 0 && quote.is_none();
            begins_value = parts || begins_value && letter == ' ';
            parts
        };
        let values = list.split(parts).map(|value| value.trim().into()).collect();
        if depth > 0 || quote.is_some() {
            return Err(Error::bad_input("a bracket or a quote is left open"));
        }
        Ok(Self { key: key.trim().into(), values })
    }
}

impl Shard {
    /// Part `index` of `count`, counted from 0.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        let why = || format!("there is no shard {index} of {count}: shards are counted from 0");
        (index < count).then_some(Self { index, count }).ok_or_else(|| Error::bad_input(why()))
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        let form = || Error::bad_input("it is not of the form K/N, such as 0/3");
        numbers.ok_or_else(form).and_then(|(index, count)| Self::new(index, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_part_only_at_bare_commas() {
        let values = [
            "1",
            "[64, 32]",
            "{ a = [1, 2], b = 'x,]' }",
            r#""a,\",\\""#,
            "l'étage.txt",
            "'b,c'",
            "[fall,[dig,wander]]",
        ];
        let axis: Axis = format!(" a.b = {}", values.join(" , ")).parse().unwrap();
        assert_eq!(axis, Axis { key: "a.b".into(), values: values.map(String::from).into() });
    }
}
