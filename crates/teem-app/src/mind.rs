//! What the mind editor does to a species, as commands.

use teem_rules::catalog::{Kin, Value as Form};
use teem_rules::life::PLAY;
use teem_rules::steerer::herd::MOST_MEMBERS;
use teem_scene::command::Command;
use teem_scene::schema::{BUDGET, COAT, DRIVES, EVOLVE, VARS};
use teem_scene::tables::MAX_SPECIES;
use teem_sim::Scene;
use toml::{Table, Value};

/// A name is at most 40 characters, and a copy adds up to three.
const LONGEST_STEM: usize = 37;

/// The value of a dotted key.
pub fn value_of<'a>(settings: &'a Table, key: &str) -> Option<&'a Value> {
    let (first, rest) =
        key.split_once('.').map_or((key, None), |(first, rest)| (first, Some(rest)));
    let value = settings.get(first)?;
    rest.map_or(Some(value), |rest| value_of(value.as_table()?, rest))
}

pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// Gives a key a value, or without one its default.
pub fn assign(key: &str, value: Option<&Value>) -> Command {
    value.map_or(Command::Unset(key.into()), |value| Command::Set(vec![format!("{key}={value}")]))
}

/// Raises the budget if need be. A herd that keeps itself at a size gets this as its new one.
pub fn resize(scene: &Scene, species: usize, count: u32) -> Vec<Command> {
    let own = &scene.species()[species];
    let set =
        |key: &str, value: u32| assign(&format!("species.{}.{key}", own.name), Some(&value.into()));
    let budget = (count > own.budget).then(|| set(BUDGET.name, count));
    let keeps_size = own.setting("roam", "members").is_some_and(|members| members != 0.0);
    let herds =
        scene.stack(species).into_iter().filter(|drive| keeps_size && drive.info.name == "roam");
    let sizes = herds.map(|drive| {
        set(&format!("{}.members", drive.name), if count <= MOST_MEMBERS { count } else { 0 })
    });
    budget.into_iter().chain(sizes).chain([Command::Resize(own.name.clone(), count)]).collect()
}

/// The overrides by which others take a copy for its original, and those two leave each other alone.
fn lists_with_copy(scene: &Scene, settings: &Table, original: &str, copy: &str) -> Vec<String> {
    let mut overrides = Vec::new();
    for (index, species) in scene.species().iter().enumerate() {
        for drive in scene.stack(index) {
            for (setting, names) in scene.lists_of(drive) {
                let key =
                    |species: &str| format!("species.{species}.{}.{}", drive.name, setting.name);
                let mut set = |species: &str, names: Vec<&str>| {
                    overrides.push(format!("{}={}", key(species), Value::from(names)))
                };
                let is_written = value_of(settings, &key(&species.name)).is_some();
                if !is_written && matches!(setting.value, Form::Species(Kin::Own | Kin::All)) {
                    continue;
                }
                if species.name == original {
                    set(
                        copy,
                        names
                            .iter()
                            .map(|&name| if name == original { copy } else { name })
                            .collect(),
                    );
                    set(original, names);
                } else if names.contains(&original) {
                    set(&species.name, [&names[..], &[copy]].concat());
                }
            }
        }
    }
    overrides
}

/// Adds a species like this one, in another colour. `None` if the scene has no room for one.
pub fn copy(scene: &Scene, settings: &Table, species: usize, count: u32) -> Option<Vec<Command>> {
    let original = &scene.species()[species].name;
    let stem: String = original_of(original).chars().take(LONGEST_STEM).collect();
    let name = (2..).map(|n| format!("{stem}-{n}")).find(|name| scene.element(name).is_err())?;
    // Key by key, so that each can later be taken out again.
    let mut overrides = vec![format!("species.{name}={{}}")];
    let table = value_of(settings, &format!("species.{original}"))?.as_table()?;
    for (key, value) in table.iter().filter(|(key, _)| *key != COAT.name) {
        match value
            .as_table()
            .filter(|inner| !inner.is_empty() && key != VARS.name && key != EVOLVE.name)
        {
            Some(inner) => overrides.extend(
                inner.iter().map(|(own, value)| format!("species.{name}.{key}.{own}={value}")),
            ),
            None => overrides.push(format!("species.{name}.{key}={value}")),
        }
    }
    overrides.extend(lists_with_copy(scene, settings, original, &name));
    let commands = vec![Command::Set(overrides), Command::Resize(name, count)];
    (scene.species().len() < MAX_SPECIES).then_some(commands)
}

/// The name of the species that this one would be a copy of.
pub fn original_of(name: &str) -> &str {
    name.rsplit_once('-').filter(|(_, n)| n.parse::<u8>().is_ok()).map_or(name, |(stem, _)| stem)
}

/// Drives' names in blends, highest first. A drive on its own is a blend of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack(Vec<Vec<String>>);

impl Stack {
    pub fn of(scene: &Scene, species: usize) -> Self {
        let stack = scene.stack(species);
        let blends = stack.split_inclusive(|drive| !drive.blends_on);
        Self(blends.map(|blend| blend.iter().map(|drive| drive.name.into()).collect()).collect())
    }

    pub fn command(&self, species: &str) -> Command {
        let item = |blend: &Vec<String>| match &blend[..] {
            [only] => Value::from(only.as_str()),
            _ => blend.clone().into(),
        };
        let list = Value::Array(self.0.iter().map(item).collect());
        assign(&format!("species.{species}.{}", DRIVES.name), Some(&list))
    }

    /// A position as its blend, and its place in that.
    fn find(&self, position: usize) -> (usize, usize) {
        let places =
            self.0.iter().enumerate().flat_map(|(b, own)| (0..own.len()).map(move |i| (b, i)));
        places.into_iter().nth(position).unwrap_or_default()
    }

    /// One step up: within its blend, then out of it, then past the next blend.
    pub fn raised(mut self, position: usize) -> Self {
        match self.find(position) {
            (blend, place @ 1..) => self.0[blend].swap(place, place - 1),
            (blend, _) if self.0[blend].len() > 1 => return self.toggled_blend(position),
            (blend, _) => self.0.swap(blend, blend.saturating_sub(1)),
        }
        self
    }

    pub fn lowered(self, position: usize) -> Self {
        let last = self.0.iter().map(Vec::len).sum::<usize>() - 1;
        self.reversed().raised(last - position).reversed()
    }

    fn reversed(mut self) -> Self {
        self.0.reverse();
        self.0.iter_mut().for_each(|blend| blend.reverse());
        self
    }

    /// Joins a drive to the one after it, or parts them.
    pub fn toggled_blend(mut self, position: usize) -> Self {
        let (blend, place) = self.find(position);
        let rest = self.0[blend].split_off(place + 1);
        if !rest.is_empty() {
            self.0.insert(blend + 1, rest);
        } else if blend + 1 < self.0.len() {
            let next = self.0.remove(blend + 1);
            self.0[blend].extend(next);
        }
        self
    }

    pub fn without(mut self, position: usize) -> Self {
        let (blend, place) = self.find(position);
        self.0[blend].remove(place);
        self.0.retain(|blend| !blend.is_empty());
        self
    }

    pub fn unplayed(mut self) -> Self {
        self.0.retain(|blend| *blend != [PLAY.name]);
        self
    }

    /// With `play` above all but `fall`: no will holds an ant in the air.
    pub fn played(self) -> Self {
        let (falling, rest): (Vec<_>, _) =
            self.unplayed().0.into_iter().partition(|blend| *blend == ["fall"]);
        Self([falling, vec![vec![PLAY.name.into()]], rest].concat())
    }

    /// At the top, since the lowest drive of most stacks always fires.
    pub fn with(mut self, name: &str) -> Self {
        self.0.insert(0, vec![name.into()]);
        self
    }
}

#[test]
fn a_drive_moves_within_its_blend_then_out_of_it_then_past_others() {
    let stack = |text: &str| {
        Stack(text.split(' ').map(|b| b.chars().map(String::from).collect()).collect())
    };
    assert_eq!(stack("a bcd").raised(2), stack("a cbd"));
    assert_eq!(stack("a bcd").raised(1), stack("a b cd"));
    assert_eq!(stack("a b cd").raised(1), stack("b a cd"));
    assert_eq!(stack("a bcd").lowered(0), stack("bcd a"));
    assert_eq!(stack("a bcd").lowered(3), stack("a bc d"));
    assert_eq!(stack("a bcd").toggled_blend(0), stack("abcd"));
    assert_eq!(stack("a bcd").without(0).with("e"), stack("e bcd"));
}
