//! The scenes that ship with teem.

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_ins {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../scenes/", $name, ".toml")) }),*]
    };
}

/// Calls another macro with the name of each, for whatever else is kept in a file of that name.
#[macro_export]
macro_rules! with_scene_names {
    ($then:ident) => {
        $then![
            "anthill",
            "ant-farm",
            "colony",
            "ant-trails",
            "double-bridge",
            "rival-colonies",
            "bacteria",
            "slime",
            "gatherers",
            "bugs",
            "flock",
            "vicsek",
            "herd",
            "savanna",
            "burrow",
            "food-web",
            "evolution",
            "ant-war",
            "elements",
            "terrarium",
            "wolf-sheep",
            "schelling",
            "boids",
            "forest-fire",
            "life",
            "epidemic",
            "sugarscape"
        ]
    };
}

pub const BUILT_INS: &[BuiltIn] = with_scene_names!(built_ins);

/// What the sandbox opens with.
pub const FIRST_SCENE: &str = "anthill";

/// The layer under every scene.
pub const DEFAULTS: &str = include_str!("../../scenes/defaults.toml");

impl BuiltIn {
    /// The comment on its first line.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_INS.iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
}
