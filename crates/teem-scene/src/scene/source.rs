//! Finding a scene's layers: the defaults, what it extends, its own file, and overrides.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin::{BUILT_INS, DEFAULTS, built_in};
use super::document::{Item, Layer, Node};
use super::section::unknown_name;
use super::shared::Parts;
use super::{schema, species};
use crate::command::Script;
use crate::save_file::{MAGIC, Saved};
use crate::{Error, ErrorKind, Result};
use crate::{run_file, text};

/// The most files in a chain of `extends`. It is also the rank of the scene's own file.
const MAX_CHAIN: usize = 32;

/// A scene before it is checked.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub built_in: bool,
    pub document: Node,
    pub saved: Option<Arc<Saved>>,
    pub parts: Parts,
    pub script: Script,
    pub(super) rank: usize,
}

/// A scene's text, and where it came from.
#[derive(Default)]
struct Found {
    label: String,
    text: String,
    /// Its true path if it is a file.
    path: Option<PathBuf>,
    folder: PathBuf,
    is_built_in: bool,
    /// The file of rules that it names.
    rules: Option<Box<Self>>,
}

/// Reads the file of this name in a folder.
type Reader = fn(&str, &Path) -> std::result::Result<Found, String>;

impl Source {
    pub fn open(given: &Path) -> Result<Self> {
        if let Some(run) = given.to_str().and_then(run_file::in_link).filter(|_| !given.is_file()) {
            return Self::from_run("link", &run_file::from_text(run)?);
        }
        let name = given.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(found) = Found::built_in(&given.to_string_lossy()) {
            return Ok(Self { built_in: true, ..Self::from_found(name.to_lowercase(), found)? });
        }
        let bytes = read(given).map_err(|why| Error::new(ErrorKind::Path, why))?;
        let ends_with = |ending| given.extension().is_some_and(|e| e.eq_ignore_ascii_case(ending));
        if run_file::is_run(&bytes) || (ends_with(run_file::ENDING) && !bytes.starts_with(MAGIC)) {
            return Self::from_run(&given.display().to_string(), &bytes);
        }
        if bytes.starts_with(MAGIC) || ends_with("teem") {
            return Self::from_save(&given.display().to_string(), bytes);
        }
        Self::from_found(name.into(), Found::file(given, &bytes).map_err(Error::bad_input)?)
    }

    pub fn from_text(text: &str) -> Result<Self> {
        if text.len() as u64 > text::MAX_SCENE_BYTES {
            return Err(Error::bad_input("scene: it is larger than the limit of 64 MiB"));
        }
        let found = Found { label: "scene".into(), text: text.into(), ..Found::default() };
        Self::from_found("scene".into(), found)
    }

    pub fn from_save(label: &str, bytes: Vec<u8>) -> Result<Self> {
        let mut saved = Saved::open(label, bytes)?;
        let commands = std::mem::take(&mut saved.header.commands).stamped(saved.header.tick);
        let commands = commands.ok_or_else(|| {
            Error::new(
                ErrorKind::Damaged,
                format!("{label}: this save is damaged: its ticks overflow the clock"),
            )
        })?;
        let layer =
            Layer { name: format!("the scene in {label}"), rank: MAX_CHAIN, ..Layer::default() };
        let mut document = Node::parse(&saved.header.scene, layer)?;
        let layer = document.origin.layer.clone();
        document.assign(&format!("seed={}", saved.header.seed), &layer)?;
        restore_default_fields(&mut document)?;
        let name = saved.header.name.clone();
        let (saved, script) = (Some(Arc::new(saved)), Script { commands, ending: None });
        let parts = Parts::default();
        Ok(Self { name, built_in: false, document, saved, parts, script, rank: MAX_CHAIN })
    }

    /// From the texts of a shared run. The last may extend a built-in scene, and no file is read.
    pub(super) fn from_texts(label: &str, texts: &[String]) -> Result<Self> {
        let mut found = texts.iter().map(|text| Found {
            label: format!("the scene in {label}"),
            text: text.clone(),
            ..Found::default()
        });
        let missing = |name: &str| format!("`{name}` is neither in this run nor a built-in scene");
        let own = found.next().ok_or_else(|| Error::bad_input(missing(label)))?;
        let layers = chain(own, |name, _, _| found.next().ok_or_else(|| missing(name)))?;
        Self::from_layers(label.into(), layers)
    }

    fn from_found(name: String, found: Found) -> Result<Self> {
        Self::from_layers(name, chain(found, |name, folder, read| read(name, folder))?)
    }

    fn from_layers(name: String, layers: Vec<(Found, Node)>) -> Result<Self> {
        let mut document = defaults()?;
        let (found, trees): (Vec<_>, Vec<_>) = layers.into_iter().unzip();
        trees.into_iter().rev().for_each(|mut layer| {
            super::reactions::inherit(&document, &mut layer);
            super::rules::inherit(&document, &mut layer);
            document.merge(layer);
        });
        let own = found.iter().take_while(|found| !found.is_built_in);
        let own = own.flat_map(|found| [found].into_iter().chain(found.rules.as_deref()));
        let files = own.clone().filter_map(|found| found.path.clone()).collect();
        let mut texts: Vec<_> = own.map(|found| found.text.clone()).collect();
        if texts.is_empty() {
            texts.push(format!("extends = '{name}'"));
        }
        let parts = Parts { texts: texts.into(), files, ..Parts::default() };
        let script = Script::default();
        Ok(Self { name, built_in: false, document, saved: None, parts, script, rank: MAX_CHAIN })
    }

    pub fn overridden(mut self, overrides: &[&str]) -> Result<Self> {
        self.rank += 1;
        let layer = Arc::new(Layer {
            name: "--set".into(),
            rank: self.rank,
            is_users: true,
            ..Layer::default()
        });
        let before = self.saved.as_ref().map(|_| self.document.clone());
        overrides.iter().try_for_each(|assignment| self.document.assign(assignment, &layer))?;
        self.parts.overrides.push(overrides.iter().map(|&one| one.into()).collect());
        if !overrides.is_empty() {
            self.script.ending.iter_mut().for_each(|ending| ending.hash = None);
        }
        if let Some(extends) = self.document.get("extends") {
            return Err(extends.origin.error("only a scene file can extend another"));
        }
        if let Some(before) = before {
            self.refuse_start_keys()?;
            self.refuse_new_bodies(&before)?;
        }
        Ok(self)
    }

    /// A save holds each creature in the columns of its body.
    fn refuse_new_bodies(&self, before: &Node) -> Result<()> {
        for (name, old) in before.get("species").map_or(&[][..], Node::entries) {
            let Some(new) = self.document.get("species").and_then(|all| all.get(name)) else {
                continue;
            };
            let body = species::body_of(old)?;
            if species::body_of(new)?.kind != body.kind {
                let why = format!("`{name}` is a {} in this save, and must stay one", body.name);
                return Err(new.get("body").unwrap_or(new).origin.error(why));
            }
        }
        Ok(())
    }

    /// Keys that shape only a world's start would do nothing to a save, and so are refused.
    fn refuse_start_keys(&self) -> Result<()> {
        let section = |name| self.document.get(name).map_or(&[][..], Node::entries);
        let lasts = |key: &str| key == "edges" || super::schema::WEATHER.contains(&key);
        let of_world = section("world").iter().filter(|(key, _)| !lasts(key)).map(|(_, node)| node);
        let species = section("species").iter();
        let of_species =
            species.flat_map(|(_, node)| [node.get("count"), node.get("place")]).flatten();
        match of_world.chain(of_species).find(|node| node.origin.rank() > MAX_CHAIN) {
            Some(node) => Err(node
                .origin
                .error("this key shapes a world's start, so it cannot change a save")),
            None => Ok(()),
        }
    }
}

impl Found {
    fn built_in(name: &str) -> Option<Self> {
        let scene = built_in(name)?;
        Some(Self {
            label: scene.name.into(),
            text: scene.text.into(),
            is_built_in: true,
            ..Self::default()
        })
    }

    fn file(path: &Path, bytes: &[u8]) -> std::result::Result<Self, String> {
        let label = path.display().to_string();
        let text = text::decode(bytes).map_err(|why| format!("cannot read {label}: {why}"))?;
        let folder = path.parent().unwrap_or(Path::new("")).into();
        Ok(Self { label, text, path: path.canonicalize().ok(), folder, ..Self::default() })
    }

    fn of_rules(name: &str, folder: &Path) -> std::result::Result<Self, String> {
        let path = folder.join(name);
        Self::file(
            &path,
            &text::read_limited(&path, None)
                .map_err(|e| format!("cannot read {}: {e}", path.display()))?,
        )
    }

    /// The file that a scene in `folder` extends.
    fn extended(name: &str, folder: &Path) -> std::result::Result<Self, String> {
        let path = folder.join(name);
        let bytes = read(&path)?;
        if bytes.starts_with(MAGIC) || run_file::is_run(&bytes) {
            let what = if run_file::is_run(&bytes) { "a shared run" } else { "a save" };
            return Err(format!("{name} is {what}, and only a scene can be extended"));
        }
        Self::file(&path, &bytes)
    }
}

fn defaults() -> Result<Node> {
    Node::parse(DEFAULTS, Layer { name: "the defaults".into(), ..Layer::default() })
}

/// A save lacks the default fields that nothing in it used, and the emissions into them. Ants that
/// are added to it need both, so they come back, after the saved fields.
pub(super) fn restore_default_fields(document: &mut Node) -> Result<()> {
    let defaults = defaults()?;
    let entries = |name| defaults.get(name).map_or(&[][..], Node::entries);
    let empty = || Node { item: Item::Table(Vec::new()), origin: defaults.origin.clone() };
    for (name, field) in entries(schema::FIELDS.name) {
        let Some(fields) = document
            .get_or_add(schema::FIELDS.name, empty())
            .filter(|fields| fields.get(name).is_none())
        else {
            continue;
        };
        fields.get_or_add(name, field.clone());
        for (material, table) in entries(schema::MATERIALS.name) {
            let level = table.get(schema::EMITS.name).and_then(|emits| emits.get(name));
            let own =
                document.get_mut(schema::MATERIALS.name).and_then(|all| all.get_mut(material));
            if let (Some(level), Some(own)) = (level, own) {
                own.get_or_add(schema::EMITS.name, empty())
                    .and_then(|emits| emits.get_or_add(name, level.clone()));
            }
        }
    }
    Ok(())
}

fn read(path: &Path) -> std::result::Result<Vec<u8>, String> {
    text::read_limited(path, Some(MAGIC)).map_err(|e| {
        if e.kind() == std::io::ErrorKind::NotFound && path.extension().is_none() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            unknown_name("scene", &name, BUILT_INS.iter().map(|scene| scene.name))
        } else {
            format!("cannot read {}: {e}", path.display())
        }
    })
}

/// A scene and its tree, then each scene that it extends. `find` gives the files that they name, in order.
fn chain(
    mut found: Found,
    mut find: impl FnMut(&str, &Path, Reader) -> std::result::Result<Found, String>,
) -> Result<Vec<(Found, Node)>> {
    let mut layers: Vec<(Found, Node)> = Vec::new();
    loop {
        let (folder, rank) = (found.folder.clone(), MAX_CHAIN - layers.len());
        let layer = Layer {
            name: found.label.clone(),
            rank,
            folder: folder.clone(),
            is_users: !found.is_built_in,
            ..Layer::default()
        };
        let mut tree = Node::parse(&text::normalise(&found.text), layer)?;
        if tree.entries().is_empty() && found.path.is_some() {
            return Err(tree.origin.error("this file is empty; a scene needs at least one key, such as `extends = \"ant-farm\"`"));
        }
        schema::check_format(&tree)?;
        super::rules::read_file(&mut tree, |name| {
            let file = found.rules.insert(find(name, &folder, Found::of_rules)?.into());
            Ok((file.label.clone(), file.text.clone()))
        })?;
        let extends = tree.remove("extends");
        layers.push((found, tree));
        let Some(extends) = extends else { return Ok(layers) };

        let name = extends.text()?;
        found = Found::built_in(name)
            .map_or_else(|| find(name, &folder, Found::extended), Ok)
            .map_err(|why| extends.origin.error(why))?;
        if found.path.is_some() && layers.iter().any(|(seen, _)| seen.path == found.path) {
            let labels: Vec<_> = layers.iter().map(|(seen, _)| seen.label.as_str()).collect();
            return Err(extends.origin.error(format!(
                "a cycle: {} extends {}",
                labels.join(" extends "),
                found.label
            )));
        }
        if layers.len() == MAX_CHAIN {
            return Err(extends
                .origin
                .error(format!("at most {MAX_CHAIN} scenes can extend one another")));
        }
    }
}
