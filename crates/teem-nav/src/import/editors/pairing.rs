//! Finding which ends of shortcuts belong together.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::shape::Xy;
use crate::error::ensure;
use crate::import::Report;
use crate::{Error, Level, Point, Result, Shortcut};

/// What an editor knows of a shortcut's end or a door, other than where it is.
#[derive(Clone, Default)]
pub struct Ties {
    pub id: String,
    /// If it has any, nothing else says where it leads.
    pub links: Vec<Link>,
    /// Two ends with the same label and the same fields are a pair.
    pub label: String,
    pub fields: String,
    pub cost: Option<f64>,
    pub one_way: bool,
}

#[derive(Clone)]
pub enum Link {
    Object {
        id: String,
        /// Whether it leads there even if that is no shortcut.
        is_destination: bool,
        is_in_another_room: bool,
    },
    Place(Xy),
    /// A file's name, which does not say where in that file.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    Away,
    /// One that is not set, or not plainly a destination.
    Nowhere,
}

impl Ties {
    /// Takes a property, if it is `cost` or `one_way`.
    pub fn take(&mut self, name: &str, value: &Value) -> Result<bool> {
        let text = || value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let wrong = || Error::new(format!("a shortcut's `{name}` cannot be {value}"));
        match name.to_lowercase().replace(['_', '-', ' '], "").as_str() {
            "cost" | "oneway" if value.is_null() => {}
            "cost" => self.cost = Some(text().parse().map_err(|_| wrong())?),
            "oneway" => self.one_way = text().to_lowercase().parse().map_err(|_| wrong())?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub struct End {
    pub at: Point,
    pub ties: Ties,
    /// A door is an exit, unless it is linked to another room that is being read.
    pub is_door: bool,
    pub room: usize,
}

/// Adds the ends to the level, as shortcuts and exits. `spots` are where the other objects stand,
/// and `is_part` says that the file has rooms which are not being read.
pub fn join(
    level: &mut Level,
    ends: &[End],
    spots: &BTreeMap<String, Point>,
    is_part: bool,
    report: &mut Report,
) -> Result<()> {
    let mut joiner = Joiner { level, ends, made: BTreeSet::new(), used: vec![false; ends.len()] };
    joiner.follow_links(spots)?;
    let is_loose = |end: &End| !end.is_door && end.ties.links.is_empty();
    let mut loose: Vec<_> =
        (0..ends.len()).filter(|&i| is_loose(&ends[i]) && !joiner.used[i]).collect();
    let has_rooms = is_part || ends.iter().any(|end| end.room != ends[0].room);
    let label = |end: &End| format!("{} {}", end.ties.label, end.ties.fields).to_lowercase();
    joiner.pair_alike(&mut loose, |end| (end.room, label(end)))?;
    joiner.pair_alike(&mut loose, |end| (0, label(end)))?;
    // Where there are other rooms, ends whose fields differ may well have their partners there.
    let fields = |end: &End| if has_rooms { end.ties.fields.clone() } else { String::new() };
    joiner.pair_alike(&mut loose, |end| (end.room, fields(end)))?;

    let mut idle = Vec::new();
    for (i, End { at: at @ [x, y], ties, is_door, .. }) in ends.iter().enumerate() {
        let is_alone =
            || loose.iter().filter(|&&other| label(&ends[other]) == label(&ends[i])).count() == 1;
        match (joiner.used[i], is_door) {
            (true, _) => {}
            (false, true) => joiner.level.add_exit(*at)?,
            (false, false) if !ties.links.is_empty() => idle.push(*at),
            (false, false) => {
                ensure!(
                    is_part && is_alone(),
                    "cannot tell where the shortcut `{}` at {x},{y} leads; let one end refer to \
                     the other, or give each pair a name of its own",
                    ties.label
                );
                joiner.level.add_exit(*at)?;
            }
        }
    }
    report.warn_at("a shortcut names no open place as its target, and is left out", &idle);
    Ok(())
}

struct Joiner<'a> {
    level: &'a mut Level,
    ends: &'a [End],
    made: BTreeSet<[Point; 2]>,
    used: Vec<bool>,
}

impl Joiner<'_> {
    fn follow_links(&mut self, spots: &BTreeMap<String, Point>) -> Result<()> {
        let ends = self.ends;
        let by_id: BTreeMap<_, _> =
            ends.iter().zip(0..).map(|(end, i)| (&end.ties.id, i)).collect();
        for (from, end) in ends.iter().enumerate() {
            for link in &end.ties.links {
                let place = match link {
                    Link::Object { id, is_destination, is_in_another_room: is_far } => {
                        let may_lead = *is_far || !end.is_door;
                        match (by_id.get(id).copied(), spots.get(id)) {
                            (Some(to), _) if to == from || !may_lead => None,
                            (Some(to), _) if !ends[to].is_door || *is_far => {
                                self.add(from, ends[to].at, Some(to))?;
                                None
                            }
                            (Some(to), _) => Some(ends[to].at).filter(|_| *is_destination),
                            (None, Some(&at)) => Some(at).filter(|_| *is_destination && may_lead),
                            (None, None) if *is_far => self.leave(from)?,
                            (None, None) => None,
                        }
                    }
                    Link::Place(at) => (!end.is_door).then(|| at.map(|at| at.floor() as i32)),
                    Link::Away => self.leave(from)?,
                    Link::Nowhere => None,
                };
                if let Some(at) = place.filter(|&at| self.level.check_open(at).is_ok()) {
                    let is_there = |other: &End| !other.is_door && other.at == at;
                    self.add(from, at, ends.iter().position(is_there))?;
                }
            }
        }
        Ok(())
    }

    /// An end that leads out of what is being read is an exit.
    fn leave(&mut self, end: usize) -> Result<Option<Point>> {
        self.used[end] = true;
        self.level.add_exit(self.ends[end].at).map(|()| None)
    }

    /// Joins each two that alone share a key, and takes them out of `loose`.
    fn pair_alike(
        &mut self,
        loose: &mut Vec<usize>,
        key: impl Fn(&End) -> (usize, String),
    ) -> Result<()> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        loose.iter().for_each(|&end| groups.entry(key(&self.ends[end])).or_default().push(end));
        for group in groups.values() {
            if let [a, b] = group[..] {
                let is_reversed = self.ends[b].ties.one_way;
                let (from, to) = if is_reversed { (b, a) } else { (a, b) };
                self.add(from, self.ends[to].at, Some(to))?;
            }
        }
        loose.retain(|&end| !self.used[end]);
        Ok(())
    }

    /// A shortcut from an end to a place, at which there may be a `far` end.
    fn add(&mut self, from: usize, to: Point, far: Option<usize>) -> Result<()> {
        let End { at: at @ [x, y], ties, .. } = &self.ends[from];
        [from].into_iter().chain(far).for_each(|end| self.used[end] = true);
        // Two ends that refer to each other make one shortcut.
        if !self.made.insert([*at, to]) {
            return Ok(());
        }
        if !ties.one_way {
            self.made.insert([to, *at]);
        }
        let shortcut = Shortcut { one_way: ties.one_way, ..Shortcut::new(*at, to) };
        let cost = ties.cost.or(far.and_then(|far| self.ends[far].ties.cost));
        let priced = cost.map_or(Ok(shortcut), |cost| shortcut.with_cost(cost));
        self.level
            .add_shortcut(priced.map_err(|why| why.within(format!("the shortcut at {x},{y}")))?)
    }
}
