//! What the drives that flee fire have in common.

use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

/// The same for every body.
pub const FLEE_FIRE: DriveInfo = DriveInfo {
    name: "flee_fire",
    about: "Where it is hot, makes for where it is cooler. In a world with fire every species has it.",
    settings: SETTINGS,
    minds_matter: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = Setting::new("from", Value::OptionalField, "The field that it feels. In a world with fire that is `heat`."),
    _ = Setting::number("bears", Number::level(2.0), "The most of it that it puts up with."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod heats {
    use crate::field::fields::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// The words of its settings.
    pub const HEAT_FIELD: u32 = DRIVE_HEADER;
    pub const HEAT_BORNE: u32 = DRIVE_HEADER + 1u32;

    /// Whether a stored level is more than the drive at `block` bears.
    pub fn is_scorching<W: World>(w: W, block: u32, level: u32) -> bool {
        #![inline(always)]
        level < WALL && level > W::setting(w, block + HEAT_BORNE)
    }

    /// The field that the drive at `block` feels, or `UNSET`.
    pub fn heat_field<W: World>(w: W, block: u32) -> u32 {
        #![inline(always)]
        W::setting(w, block + HEAT_FIELD)
    }

    pub fn feels_heat<W: World>(w: W, block: u32, x: i32, y: i32) -> bool {
        #![inline(always)]
        let field = heat_field::<W>(w, block);
        field != UNSET && is_scorching::<W>(w, block, W::level(w, field, x, y))
    }

    /// The way in which the heat around (x, y) falls off. A wall feels like the cell itself.
    pub fn cooler_way<W: World>(w: W, block: u32, x: i32, y: i32) -> Vec2i {
        #![inline]
        let field = heat_field::<W>(w, block);
        let here = scent_at::<W>(w, field, x, y) as i32;
        let mut across = 0i32;
        let mut down = 0i32;
        for cell in 0i32..9i32 {
            let dx = cell % 3i32 - 1i32;
            let dy = cell / 3i32 - 1i32;
            let there = level_at::<W>(w, field, x + dx, y + dy);
            let relief = (here - select(there as i32, here, there >= WALL)) / 16i32;
            across += dx * relief;
            down += dy * relief;
        }
        vec2i(across, down)
    }
}
