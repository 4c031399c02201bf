//! The `[[edit]]` tables, and the names of the brush's elements.

use super::document::Node;
use super::schema::*;
use super::section::{Section, unknown_name};
use super::{Edit, Element, FieldInfo, MaterialInfo, SpeciesInfo, notices};
use crate::tables::Tables;
use crate::{Result, Stroke};

pub const RESERVED_NAMES: [&str; 3] = ["air", "erase", "remove"];

/// A species also answers to its plural, and a field whose name is taken to `field.NAME`.
pub fn element(
    name: &str,
    tables: &Tables,
    materials: &[MaterialInfo],
    species: &[SpeciesInfo],
    fields: &[FieldInfo],
) -> std::result::Result<Element, String> {
    let name = name.trim().to_lowercase();
    let species_named =
        |name: &str| species.iter().position(|own| own.name == name).map(Element::Species);
    let found = match name.as_str() {
        "erase" => Some(Element::Material(0)),
        "remove" => Some(Element::Remove),
        _ => materials.iter().position(|own| own.name == name).map(Element::Material),
    };
    let singular = || match name.strip_suffix('s') {
        Some(stem) => Some(stem.to_string()),
        None => name.strip_suffix('a').map(|stem| format!("{stem}um")),
    };
    let field = name.strip_prefix("field.").unwrap_or(&name);
    let found = found.or_else(|| species_named(&name));
    let found =
        found.or_else(|| fields.iter().position(|own| own.name == field).map(Element::Field));
    if tables.grid.depth != 0 && matches!(found, Some(Element::Material(_) | Element::Field(_))) {
        return Err(format!("`{name}` needs a flat view: space holds only steerers and obstacles"));
    }
    found.or_else(|| species_named(&singular()?)).ok_or_else(|| {
        let names = materials[1..].iter().map(|m| &m.name).chain(species.iter().map(|s| &s.name));
        let trails =
            fields.iter().map(|f| &f.name).filter(|&name| names.clone().all(|own| own != name));
        let names = names.clone().chain(trails).map(String::as_str);
        unknown_name("element", &name, ["erase"].into_iter().chain(names).chain(["remove"]))
    })
}

/// The edits by tick, and the notices about them.
pub fn read(
    node: Option<&Node>,
    tables: &Tables,
    materials: &[MaterialInfo],
    species: &[SpeciesInfo],
    fields: &[FieldInfo],
) -> Result<(Vec<Edit>, Vec<String>)> {
    let members =
        node.map_or(Ok(&[][..]), |node| node.list("a list of tables, each written [[edit]]"))?;
    let mut edits = Vec::with_capacity(members.iter().map(Node::item_count).sum());
    let mut idle = Vec::new();
    let mut add = |node: &Node| {
        let section = Section::new(Some(node), EDIT_KEYS)?;
        let name = section.get(&ELEMENT).map_or(Ok("sand".into()), Node::name)?;
        element(&name, tables, materials, species, fields)
            .map_err(|why| section.get(&ELEMENT).unwrap_or(node).origin.error(why))?;
        let stroke = read_stroke(node, &name)?;
        if stroke.bounds(tables)?.is_none() {
            let (width, height) = (tables.width(), tables.height());
            return Err(node
                .origin
                .error(format!("this edit lies outside the world of {width}×{height} cells")));
        }
        let tick = section.get(&TICK).map_or(Ok(0), |tick| tick.whole(0, i64::MAX.into()))? as u64;
        edits.push(Edit { tick, stroke });
        idle.extend(notices::of_edit(node));
        Ok(())
    };
    members.iter().try_for_each(|member| member.unbatched().iter().try_for_each(&mut add))?;
    edits.sort_by_key(|edit| edit.tick);
    Ok((edits, idle))
}

fn read_stroke(node: &Node, element: &str) -> Result<Stroke> {
    let section = Section(Some(node));
    let side = i128::from(MAX_SIDE);
    let point = |x: &Node, y: &Node| {
        Ok([x.whole(-side, 2 * side)? as i32, y.whole(-side, 2 * side)? as i32])
    };
    let pair = |node: &Node| node.tuple("[x, y]").and_then(|[x, y]| point(x, y));
    let size = section.number(&BRUSH)?;
    let stroke = match (section.get(&AT), section.get(&TO), section.get(&RECT)) {
        (Some(at), to, None) => Stroke::line(element, pair(at)?, pair(to.unwrap_or(at))?, size),
        (None, None, Some(rect)) => {
            let [x, y, width, height] = rect.tuple("[x, y, width, height]")?;
            Stroke::rect(element, point(x, y)?, [width.number(SIDE)?, height.number(SIDE)?])
        }
        _ => {
            return Err(node
                .origin
                .error("an edit needs either `at` (and perhaps `to`) or `rect`"));
        }
    };
    Ok(stroke.with_count(section.get(&BROOD).map_or(Ok(size), |count| count.number(COUNT.form))?))
}
