//! Reading checked values from a tree.

use teem_rules::catalog::{Number, STRAIGHT_COST, Unit};

use super::document::{Item, Node};
use super::schema::{Choice, Described, Key, Other, range_in_words};
use crate::{Error, Result};

/// A table whose keys are all known. An absent one gives every default.
#[derive(Clone, Copy)]
pub struct Section<'a>(pub Option<&'a Node>);

impl<'a> Section<'a> {
    pub fn new(node: Option<&'a Node>, keys: &[&dyn Described]) -> Result<Self> {
        Self::with_names(node, keys.iter().map(|key| key.name()))
    }

    pub fn with_names<'n>(
        node: Option<&'a Node>,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Result<Self> {
        for (key, value) in node.map_or(Ok(&[][..]), Node::table)? {
            if !names.clone().any(|name| name == key) {
                return Err(value.origin.error(unknown_name("key", key, names)));
            }
        }
        Ok(Self(node))
    }

    pub fn get<T>(self, key: &Key<T>) -> Option<&'a Node> {
        self.0?.get(key.name)
    }

    /// The number as the rules see it.
    pub fn number(self, key: &Key<Number>) -> Result<u32> {
        self.get(key)
            .map_or(Ok(encode(key.form.unit, key.form.default)), |node| node.number(key.form))
    }

    /// The number as it was written.
    pub fn real(self, key: &Key<Number>) -> Result<f64> {
        self.get(key).map_or(Ok(key.form.default), |node| node.exact(key.form))
    }

    pub fn flag(self, key: &Key<bool>) -> Result<bool> {
        self.get(key).map_or(Ok(key.form), Node::flag)
    }

    pub fn choice(self, key: &Key<Choice>) -> Result<&'static str> {
        let words = key.form.0;
        self.get(key)
            .map_or(Ok(words[0]), |node| Ok(words[node.one_of(key.name, words.iter().copied())?]))
    }

    pub fn colour(self, key: &Key<Other>, default: [u8; 3]) -> Result<[u8; 3]> {
        self.get(key).map_or(Ok(default), Node::colour)
    }
}

/// How many of the rules' steps make one of a unit.
pub fn steps_in(unit: Unit) -> f64 {
    match unit {
        Unit::Whole(_) => 1.0,
        Unit::Fixed(_) => 65_536.0,
        Unit::Pace => STRAIGHT_COST.into(),
        Unit::Degrees => 65_536.0 / 360.0,
    }
}

fn encode(unit: Unit, value: f64) -> u32 {
    (value * steps_in(unit)).round() as u32
}

/// Says that `name` is no known `what`, and which one may have been meant.
pub fn unknown_name<'n>(what: &str, name: &str, known: impl Iterator<Item = &'n str>) -> String {
    let known: Vec<_> = known.collect();
    let name: String = name.chars().take(80).collect();
    let lower = name.to_lowercase();
    // Jaro and Winkler's measure makes too much of one slip in a short name.
    let is_slip = |other: &str| other.len() > 2 && strsim::osa_distance(&lower, other) <= 1;
    let likeness = |other: &str| strsim::jaro_winkler(&lower, other) + f64::from(is_slip(other));
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let choices = format!("the choices are {}", known.join(", "));
    match nearest {
        None => format!("unknown {what} `{name}`; there are none"),
        Some(nearest) if likeness(nearest) > 0.75 => {
            format!("unknown {what} `{name}`; did you mean `{nearest}`? ({choices})")
        }
        Some(_) => format!("unknown {what} `{name}`; {choices}"),
    }
}

impl Node {
    pub fn in_words(&self) -> String {
        match &self.item {
            Item::Text(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
            Item::Whole(n) => n.to_string(),
            Item::Real(n) => format!("{n:?}"),
            Item::Flag(flag) => flag.to_string(),
            Item::List(items) => format!("a list of {}", items.len()),
            Item::Table(_) => "a table".into(),
            Item::Batch(_) => "some edits".into(),
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        self.origin.error(format!("expected {what}, but found {}", self.in_words()))
    }

    pub fn table(&self) -> Result<&[(String, Self)]> {
        if let Item::Table(entries) = &self.item {
            Ok(entries)
        } else {
            Err(self.expected("a table"))
        }
    }

    pub fn list(&self, what: &str) -> Result<&[Self]> {
        if let Item::List(items) = &self.item { Ok(items) } else { Err(self.expected(what)) }
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_many(&self) -> &[Self] {
        if let Item::List(items) = &self.item { items } else { std::slice::from_ref(self) }
    }

    pub fn tuple<const N: usize>(&self, what: &str) -> Result<&[Self; N]> {
        self.list(what)?.try_into().map_err(|_| self.expected(what))
    }

    pub fn text(&self) -> Result<&str> {
        if let Item::Text(text) = &self.item {
            Ok(text)
        } else {
            Err(self.expected("text in quotes"))
        }
    }

    /// Text that names something, in lower case.
    pub fn name(&self) -> Result<String> {
        Ok(self.text()?.trim().to_lowercase())
    }

    /// The position of this name among `known`.
    pub fn one_of<'n>(
        &self,
        what: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Result<usize> {
        self.position_of(&self.name()?, what, known)
    }

    /// The same for another name, such as its key.
    pub fn position_of<'n>(
        &self,
        name: &str,
        what: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Result<usize> {
        let found = known.clone().position(|own| own == name);
        found.ok_or_else(|| self.origin.error(unknown_name(what, name, known)))
    }

    pub fn flag(&self) -> Result<bool> {
        if let Item::Flag(flag) = self.item {
            Ok(flag)
        } else {
            Err(self.expected("true or false"))
        }
    }

    /// Its value, if it is a number.
    pub fn as_real(&self) -> Option<f64> {
        match self.item {
            Item::Whole(n) => Some(n as f64),
            Item::Real(n) if !n.is_nan() => Some(n),
            _ => None,
        }
    }

    /// Any number from `min` to `max`; `range` says that in words.
    pub fn real(&self, min: f64, max: f64, range: &str) -> Result<f64> {
        let value =
            self.as_real().ok_or_else(|| self.expected(&format!("a number from {range}")))?;
        if !(min..=max).contains(&value) {
            return Err(self.origin.error(format!("{} is outside {range}", self.in_words())));
        }
        Ok(value)
    }

    pub fn whole(&self, min: i128, max: i128) -> Result<i128> {
        let value = match self.item {
            Item::Whole(n) => n,
            Item::Real(n) if n.fract() == 0.0 => n as i128,
            _ => return Err(self.expected(&format!("a whole number from {min} to {max}"))),
        };
        if !(min..=max).contains(&value) {
            return Err(self
                .origin
                .error(format!("{} is outside {min} to {max}", self.in_words())));
        }
        Ok(value)
    }

    /// The number as the rules see it.
    pub fn number(&self, number: Number) -> Result<u32> {
        if let Unit::Whole(_) = number.unit {
            return Ok(self.whole(number.min as i128, number.max as i128)? as u32);
        }
        let value = self.real(number.min, number.max, &range_in_words(number))?;
        match encode(number.unit, value) {
            0 if value != 0.0 => {
                let least = 360.0 / f64::from(encode(number.unit, 360.0));
                let message = format!(
                    "{value:?} would round to zero; use 0, or {least:.6} to {}",
                    number.max
                );
                Err(self.origin.error(message))
            }
            encoded => Ok(encoded),
        }
    }

    /// The number as it was written, once it has passed the same checks.
    pub fn exact(&self, number: Number) -> Result<f64> {
        self.number(number).map(|_| self.as_real().unwrap_or_default())
    }

    fn colour(&self) -> Result<[u8; 3]> {
        const FORM: &str = "a colour as \"#rrggbb\" or [r, g, b]";
        if let Item::Text(text) = &self.item {
            let digits = text.trim().trim_start_matches('#');
            let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let bits = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
            let [_, r, g, b] = bits.ok_or_else(|| self.expected(FORM))?.to_be_bytes();
            return Ok([r, g, b]);
        }
        let [r, g, b] = self.tuple(FORM)?;
        Ok([r.whole(0, 255)? as u8, g.whole(0, 255)? as u8, b.whole(0, 255)? as u8])
    }
}

/// The tables under `[materials]`, `[fields]` or `[species]`. Their names end up in file names and
/// CSV cells, so they are plain words.
pub fn named_tables(parent: Option<&Node>, most: usize) -> Result<&[(String, Node)]> {
    let entries = parent.map_or(Ok(&[][..]), Node::table)?;
    if let Some((_, extra)) = entries.get(most) {
        return Err(extra.origin.error(format!("a scene can have at most {most} of these")));
    }
    entries.iter().try_for_each(|(name, node)| check_name(name, node))?;
    Ok(entries)
}

pub fn check_name(name: &str, node: &Node) -> Result<()> {
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().count() <= 40
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    let rule = "a name is a letter and then letters, digits, `_` or `-`, 40 at most";
    // Some systems store `é` as `e` and an accent.
    let has_loose_accent = name.contains(|c| ('\u{300}'..='\u{36f}').contains(&c));
    let hint = if has_loose_accent { "; this has a separate accent, so retype it" } else { "" };
    if is_word { Ok(()) } else { Err(node.origin.error(format!("{rule}{hint}"))) }
}
