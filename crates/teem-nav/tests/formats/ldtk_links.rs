//! Where the references and points of LDtk's entities lead.

use serde_json::{Value, json};
use teem_nav::{Level, Shortcut};

use crate::ldtk::{entity, with_entities};
use crate::read;
use crate::support::*;

fn end(at: [u32; 2], field: &str, kind: &str, value: Value) -> Value {
    entity("Shortcut", at, 1, json!([{"__identifier": field, "__type": kind, "__value": value}]))
}

fn bare(name: &str, at: [u32; 2]) -> Value {
    entity(name, at, 1, json!([]))
}

fn found(entities: &[Value]) -> Level {
    read(with_entities(entities)).unwrap()
}

#[test]
fn an_end_that_refers_to_another_level_is_an_exit() {
    let far = |at, id| end(at, "to", "EntityRef", json!({"entityIid": id, "levelIid": "attic"}));
    assert_eq!(found(&[far([0, 1], "a"), far([2, 1], "b")]), level("#.|\nE.E"));
}

#[test]
fn an_array_of_references_leads_to_each() {
    let targets = json!([{"entityIid": "1-0"}, null, {"entityIid": "2-1"}]);
    let ends = [
        end([0, 1], "all", "Array<EntityRef>", targets),
        bare("Shortcut", [1, 0]),
        bare("Shortcut", [2, 1]),
    ];
    assert_eq!(found(&ends).shortcuts(), [[1, 0], [2, 1]].map(|to| Shortcut::new([0, 1], to)));
}

#[test]
fn a_point_or_another_entity_is_where_it_leads_if_its_field_is_named_so() {
    let point = |at, field, [x, y]: [i32; 2]| end(at, field, "Point", json!({"cx": x, "cy": y}));
    let two = |field| [point([0, 1], field, [1, 0]), point([2, 1], field, [1, 1])];
    let expected = [Shortcut::new([0, 1], [1, 0]), Shortcut::new([2, 1], [1, 1])];
    assert_eq!(found(&two("destination")).shortcuts(), expected);
    assert_eq!(found(&two("patrol")).shortcuts(), []);
    assert_eq!(
        found(&[point([0, 1], "to", [2, 1]), point([2, 1], "to", [0, 1])]),
        level("#.|\n1.1")
    );
    assert_eq!(
        found(&[point([0, 1], "to", [0, 0]), point([2, 1], "to", [9, 9])]),
        level("#.|\n...")
    );

    let marked = |field| {
        [end([0, 1], field, "EntityRef", json!({"entityIid": "2-1"})), bare("Marker", [2, 1])]
    };
    assert_eq!(found(&marked("target")), level("#.|\n1.1"));
    assert_eq!(found(&marked("owner")), level("#.|\n..."));
}

#[test]
fn ends_whose_references_are_not_set_are_no_pair() {
    for (kind, value) in
        [("EntityRef", json!(null)), ("Array<EntityRef>", json!([])), ("Point", json!(null))]
    {
        let ends = [[0, 1], [2, 1]].map(|at| end(at, "to", kind, value.clone()));
        assert_eq!(found(&ends), level("#.|\n..."), "{kind}");
    }
}
