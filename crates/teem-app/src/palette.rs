//! The brush's elements, in the order in which they are offered.

use eframe::egui::Key;
use teem_rules::cell::cells::is_powder;
use teem_rules::world::access::{TRAIT_AIRY, TRAIT_LIQUID};
use teem_scene::Element;
use teem_sim::Scene;

pub const ERASE: &str = "erase";
const SELECT: &str = "select";
/// What a flat world of steerers opens with: a wall that stays where it is painted.
const ROCK: &str = "rock";
const ERASE_KEY: Key = Key::R;
/// For sand, dirt, rock, food and home.
const MATERIAL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::E, Key::W, Key::Q];
const SPECIES_KEY: Key = Key::A;
const TRAIL_KEY: Key = Key::T;
const REMOVE_KEY: Key = Key::X;
const SELECT_KEY: Key = Key::V;
const SPARE_KEYS: [Key; 7] =
    [Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

#[derive(Clone, Debug)]
pub struct Tool {
    pub label: String,
    /// What a stroke calls it.
    pub name: String,
    /// `None` for the tool that selects, and paints nothing.
    pub element: Option<Element>,
    /// `None` for those that bring nothing.
    pub colour: Option<[u8; 3]>,
    pub key: Option<Key>,
    pub group: Group,
}

/// In the order in which the strip lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Powders,
    Solids,
    Liquids,
    Gases,
    Creatures,
    Trails,
    Tools,
}

impl Group {
    fn of(scene: &Scene, element: Element) -> Self {
        match element {
            Element::Material(0) | Element::Remove => Self::Tools,
            Element::Material(nth) => match scene.tables().materials[nth] {
                own if own.traits & TRAIT_LIQUID != 0 => Self::Liquids,
                own if own.traits & TRAIT_AIRY != 0 => Self::Gases,
                own if is_powder(own.fresh) => Self::Powders,
                _ => Self::Solids,
            },
            Element::Species(_) => Self::Creatures,
            Element::Field(_) => Self::Trails,
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Tool {
    pub fn brings_creatures(&self) -> bool {
        matches!(self.element, Some(Element::Species(_)))
    }

    pub fn about(&self) -> &'static str {
        let Some(element) = self.element else {
            return "Asks the creature that you click why it does what it does. So does Ctrl and a click.";
        };
        match element {
            Element::Material(0) => {
                "Removes matter and leaves creatures. So does the right button."
            }
            Element::Material(_) => match self.group {
                Group::Powders => "A powder: it falls and heaps up.",
                Group::Liquids => "A liquid: it runs, and comes to rest level.",
                Group::Gases => "A gas: it rises and spreads.",
                _ => "A solid: it stays where you paint it, even in the air.",
            },
            Element::Species(_) => {
                "Brings as many as the brush size, into the air under the brush."
            }
            Element::Field(_) => "Lays trail on the open cells under the brush.",
            Element::Remove => "Removes the creatures under the brush and leaves matter.",
        }
    }
}

/// Erase, the built-in materials, ants or else the first species, the scene's other materials and
/// species, its trails, and last the tools that remove and select creatures. Space has no matter
/// and no trails.
pub struct Palette {
    pub tools: Vec<Tool>,
    /// The label of the tool that this scene opens with, in place of the remembered one, until the
    /// user chooses.
    pub opening: Option<&'static str>,
}

impl Palette {
    pub fn of(scene: &Scene) -> Self {
        let tool = |name: &str, element, colour| Tool {
            label: name.into(),
            name: name.into(),
            element: Some(element),
            colour,
            key: None,
            group: Group::of(scene, element),
        };
        let is_flat = scene.depth().is_none();
        let materials = scene.materials().iter().enumerate().skip(1).filter(|_| is_flat);
        let mut materials =
            materials.map(|(i, m)| tool(&m.name, Element::Material(i), Some(m.colour)));
        let species = scene.species().iter().enumerate();
        let species = species.map(|(i, s)| Tool {
            label: plural(&s.name).into(),
            ..tool(&s.name, Element::Species(i), Some(s.colour))
        });
        let mut species: Vec<_> = species.collect();
        species.sort_by_key(|tool| tool.name != "ant");
        let trails =
            scene.fields().iter().enumerate().filter(|&(i, _)| is_flat && scene.is_trail(i));
        let mut trails = trails.map(|(i, f)| Tool {
            label: trail_label(scene, &f.name),
            ..tool(&format!("field.{}", f.name), Element::Field(i), Some(f.colour))
        });

        let mut tools = Vec::from_iter(is_flat.then(|| tool(ERASE, Element::Material(0), None)));
        tools.extend(materials.by_ref().take(MATERIAL_KEYS.len()));
        for (tool, key) in tools.iter_mut().zip([ERASE_KEY].into_iter().chain(MATERIAL_KEYS)) {
            tool.key = Some(key);
        }
        let mut species = species.into_iter();
        tools.extend(species.next().map(|first| Tool { key: Some(SPECIES_KEY), ..first }));
        let first_trail = trails.next().map(|first| Tool { key: Some(TRAIL_KEY), ..first });
        tools.extend(materials.chain(species).chain(first_trail).chain(trails));
        for (tool, key) in tools.iter_mut().filter(|tool| tool.key.is_none()).zip(SPARE_KEYS) {
            tool.key = Some(key);
        }
        if !scene.species().is_empty() {
            let remove = tool("remove", Element::Remove, None);
            tools.push(Tool { label: "remove creatures".into(), key: Some(REMOVE_KEY), ..remove });
        }
        if !is_flat || !scene.species().is_empty() {
            let select = tool(SELECT, Element::Remove, None);
            tools.push(Tool { element: None, key: Some(SELECT_KEY), ..select });
        }
        let opening =
            if is_flat { scene.has_only(|body| body.flies).then_some(ROCK) } else { Some(SELECT) };
        Self { tools, opening }
    }

    /// The opening tool, or else the one with the remembered label, or else sand.
    pub fn in_hand(&self, remembered: &str) -> &Tool {
        let label = self.opening.unwrap_or(remembered);
        let found = self.tools.iter().rfind(|tool| tool.label == label);
        found.or(self.tools.get(1)).unwrap_or(&self.tools[0])
    }
}

/// What to call several of a species. A scene's own names are shown as they are written.
pub fn plural(species: &str) -> &str {
    match species {
        "ant" => "ants",
        "bacterium" => "bacteria",
        "gatherer" => "gatherers",
        "boid" => "boids",
        "bug" => "bugs",
        "particle" => "particles",
        _ => species,
    }
}

/// A field may share its name with a material, as `food` does, and labels must differ.
fn trail_label(scene: &Scene, field: &str) -> String {
    let is_plain = field == "trail" && matches!(scene.element(field), Ok(Element::Field(_)));
    if is_plain { field.into() } else { format!("{field} trail") }
}
