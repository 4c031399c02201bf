//! The brush's elements, in the order in which they are offered.

use eframe::egui::Key;
use teem_sim::Scene;
use teem_sim::scene::Element;

pub const ERASE: &str = "erase";
const ERASE_KEY: Key = Key::R;
/// For sand, dirt, rock, food and home.
const MATERIAL_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::E, Key::W, Key::Q];
const ANTS_KEY: Key = Key::A;
const REMOVE_KEY: Key = Key::X;
const SPARE_KEYS: [Key; 7] =
    [Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

#[derive(Clone, Debug)]
pub struct Tool {
    pub label: String,
    /// What a stroke calls it.
    pub name: String,
    pub element: Element,
    /// `None` for those that take away.
    pub colour: Option<[u8; 3]>,
    pub key: Option<Key>,
}

impl Tool {
    pub fn brings_creatures(&self) -> bool {
        matches!(self.element, Element::Species(_))
    }

    pub fn about(&self) -> &'static str {
        match self.element {
            Element::Material(0) => {
                "Removes matter and leaves creatures. So does the right button."
            }
            Element::Material(_) => "Fills the cells under the brush.",
            Element::Species(_) => {
                "Brings as many as the brush size, into the air under the brush."
            }
            Element::Field(_) => "Lays trail on the open cells under the brush.",
            Element::Remove => "Removes the creatures under the brush and leaves matter.",
        }
    }
}

/// Erase, the built-in materials, ants, the scene's other materials and species, and last the tool
/// that removes creatures.
pub struct Palette {
    pub tools: Vec<Tool>,
}

impl Palette {
    pub fn of(scene: &Scene) -> Self {
        let tool = |name: &str, element, colour| Tool {
            label: name.into(),
            name: name.into(),
            element,
            colour,
            key: None,
        };
        let materials = scene.materials().iter().enumerate().skip(1);
        let mut materials =
            materials.map(|(i, m)| tool(&m.name, Element::Material(i), Some(m.colour)));
        let species = scene.species().iter().enumerate();
        let species = species.map(|(i, s)| tool(&s.name, Element::Species(i), Some(s.colour)));
        let (ants, others): (Vec<_>, Vec<_>) = species.partition(|tool| tool.name == "ant");

        let mut tools = vec![tool(ERASE, Element::Material(0), None)];
        tools.extend(materials.by_ref().take(MATERIAL_KEYS.len()));
        let mut keys = [&[ERASE_KEY][..], &MATERIAL_KEYS].concat();
        for ants in ants {
            tools.push(Tool { label: plural(&ants.name).into(), ..ants });
            keys.push(ANTS_KEY);
        }
        tools.extend(materials.chain(others));
        for (tool, key) in tools.iter_mut().zip(keys.into_iter().chain(SPARE_KEYS)) {
            tool.key = Some(key);
        }
        if !scene.species().is_empty() {
            let remove = tool("remove", Element::Remove, None);
            tools.push(Tool { label: "remove creatures".into(), key: Some(REMOVE_KEY), ..remove });
        }
        Self { tools }
    }

    /// The tool with this label, or sand if the scene has none such.
    pub fn find(&self, label: &str) -> &Tool {
        self.tools.iter().find(|tool| tool.label == label).unwrap_or(&self.tools[1])
    }
}

/// What to call several of a species. A scene's own names are shown as they are written.
pub fn plural(species: &str) -> &str {
    if species == "ant" { "ants" } else { species }
}
