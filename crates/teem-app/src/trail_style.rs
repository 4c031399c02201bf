//! How one field is drawn, as the palette editor changes it.

use teem_scene::schema::FULL;
use teem_scene::{FieldInfo, Palette};

#[derive(Clone, Debug, PartialEq)]
pub struct TrailStyle {
    pub field: String,
    pub palette: Palette,
    /// The level at which the palette ends.
    pub full: f64,
}

impl TrailStyle {
    /// `None` for a field without a palette.
    pub fn of(field: &FieldInfo) -> Option<Self> {
        // The least level is stored rounded down, to just outside the range that a scene accepts.
        let full = field.full_level().max(FULL.form.min);
        Some(Self { field: field.name.clone(), palette: field.palette?, full })
    }

    /// The override that gives a scene this style.
    pub fn as_override(&self) -> String {
        let Self { field, palette: Palette { a, b, c, d }, full } = self;
        let palette = format!("{{ a = {a:?}, b = {b:?}, c = {c:?}, d = {d:?} }}");
        format!("fields.{field} = {{ palette = {palette}, full = {full:?} }}")
    }
}
