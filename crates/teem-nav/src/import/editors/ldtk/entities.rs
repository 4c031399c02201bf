//! LDtk's entities, and where their fields say that they lead.

use serde_json::Value;

use super::model::{Definitions, Entity, Field};
use crate::Result;
use crate::import::editors::names;
use crate::import::editors::pairing::{Link, Ties};
use crate::import::editors::room::{Object, Thing};
use crate::import::editors::shape::Shape;

/// `step` is its layer's grid size, and `level` the iid of its level.
pub fn convert(entity: Entity, step: f64, level: &str, defs: &Definitions) -> Object {
    let defined = || defs.entities.iter().find(|it| it.identifier == entity.name);
    let pivot = entity.pivot.or_else(|| defined().map(|it| [it.pivot_x, it.pivot_y]));
    let size = entity.width.zip(entity.height).map(<[f64; 2]>::from);
    let size = size.or_else(|| defined().map(|it| [it.width, it.height]));
    let (pivot, size) = (pivot.unwrap_or_default(), size.unwrap_or_default().map(f64::abs));
    let at = entity.px.unwrap_or([0, 1].map(|i| (entity.cell[i] + pivot[i]) * step));
    let outline = Shape::rectangle([0, 1].map(|i| at[i] - pivot[i] * size[i]), size);
    let ties = ties(&entity, step, level);
    let names = [entity.name].into_iter().chain(entity.tags).collect();
    Object { thing: Thing { names, outline, ..Thing::default() }, is_hidden: false, ties }
}

fn ties(entity: &Entity, step: f64, level: &str) -> Result<Ties> {
    let mut ties = Ties { id: entity.iid.clone(), label: entity.name.clone(), ..Ties::default() };
    for field @ Field { name, kind, value } in &entity.field_instances {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let is_link = ["EntityRef", "Point"]
            .contains(&kind.trim_start_matches("Array<").trim_end_matches('>'))
            || items.iter().any(|item| item.get("entityIid").or(item.get("cx")).is_some());
        if !is_link {
            // Any other field, such as a colour or a channel, tells one pair from another.
            if !ties.take(name, value)? && !value.is_null() {
                ties.fields += &format!(" {value}");
            }
        } else if !names::is_accessory(name) {
            ties.links.push(Link::Nowhere);
            ties.links.extend(items.iter().filter_map(|item| link(field, item, step, level)));
        }
    }
    Ok(ties)
}

fn link(field: &Field, item: &Value, step: f64, level: &str) -> Option<Link> {
    let is_destination = names::is_destination(&field.name);
    if let Some(id) = item["entityIid"].as_str() {
        let is_in_another_room = item["levelIid"].as_str().is_some_and(|other| other != level);
        return Some(Link::Object { id: id.into(), is_destination, is_in_another_room });
    }
    let cell = [item["cx"].as_f64()?, item["cy"].as_f64()?];
    is_destination.then(|| Link::Place(cell.map(|at| (at + 0.5) * step)))
}
