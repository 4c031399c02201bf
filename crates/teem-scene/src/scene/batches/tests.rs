use super::*;
use crate::{Scene, Stroke};

const COUNT: usize = 2000;

fn edit(nth: usize, separator: &str) -> String {
    format!("tick = {nth}{separator}at = [{}, 3]{separator}size = 2", nth % 100)
}

/// Another table comes between them, and a text that only looks like an edit.
fn tables() -> String {
    let tables = |range: Range<usize>| -> String {
        range.map(|nth| format!("[[edit]] # ]\n{}\n\n", edit(nth, "\n"))).collect()
    };
    let rules = "[rules]\ncode = '''\n\"\"\"\n[[edit]]\n\"\"\"\n'''\n";
    format!("seed = 3\n{}{rules}  {}", tables(0..700), tables(700..COUNT))
}

fn inline() -> String {
    let items = (0..COUNT).map(|nth| format!("{{ {} }}, # ,]\n", edit(nth, ", ")));
    format!("edit = [\n{}]\n[world]\nsize = [128, 64]\n", items.collect::<String>())
}

/// Each value, with its key and its line.
fn listing(node: &Node) -> Vec<String> {
    let within = match &node.item {
        Item::Table(entries) => entries.iter().map(|(_, node)| node.clone()).collect(),
        Item::List(members) => {
            members.iter().flat_map(|own| own.unbatched().into_owned()).collect()
        }
        _ => Vec::new(),
    };
    let own = node.origin.say(node.to_toml());
    [own].into_iter().chain(within.iter().flat_map(listing)).collect()
}

fn whole(text: &str) -> Result<Node> {
    Node::parse_at(text, Origin::default(), &[], 0)
}

#[test]
fn batches_hold_what_the_whole_tree_does() {
    for text in [tables(), inline(), inline().replace(" # ,]\n", "")] {
        let tree = parse(&text, &Origin::default()).unwrap().unwrap();
        let members = tree.get("edit").unwrap().list("").unwrap().len();
        assert!((4..10).contains(&members), "{members}");
        assert!(listing(&tree) == listing(&whole(&text).unwrap()));
        let written: toml::Table = tree.into_text().unwrap().parse().unwrap();
        assert!(written == text.parse().unwrap());
    }
}

#[test]
fn what_is_wrong_or_unusual_is_left_to_the_whole_parse() {
    let unusual = [
        tables() + "[edit.more]\nkey = 1",
        tables() + "[['edit']]\nat = [1, 1]",
        tables() + "size = 2",
        tables() + "[[edit]]\ntick = 2020-01-01",
        tables().replace("seed = 3", "edit = []"),
        inline() + "[[edit]]\nat = [1, 1]",
        inline().replace("edit = [", "edit.more = ["),
        inline().replace("edit = [", "[camera]\nedit = ["),
        inline().replace("{ tick = 1500", ",{ tick = 1500"),
        inline().replace("]\n[world]", "}\n[world]"),
        inline().replace("]\n[world]", "[world]"),
    ];
    for (nth, text) in unusual.iter().enumerate() {
        assert!(parse(text, &Origin::default()).unwrap().is_none(), "{nth}");
    }
}

#[test]
fn an_error_in_a_batch_has_its_line_and_its_key() {
    let error = |text: String| Scene::from_toml(&text).unwrap_err().to_string();
    let message = error(inline().replace("tick = 1500", "tock = 1500"));
    assert!(message.starts_with("scene:1502: edit.1500.tock: unknown key"), "{message}");
    let message = error(tables().replace("tick = 600\n", "tick = 600 600\n"));
    assert!(message.starts_with("scene:3003: "), "{message}");
}

#[test]
fn overrides_reach_into_batches_and_saves_keep_them() {
    let scene = Scene::from_toml(&tables()).unwrap();
    let changed = scene.with(&["edit.1500.element=ants", "edit.1999.size=5"]).unwrap();
    assert_ne!(scene.digest(), changed.digest());
    for scene in [&changed, &Scene::from_toml(changed.text_for_save()).unwrap()] {
        let edits = scene.edits_from(0);
        assert_eq!((edits.len(), scene.species()[0].name.as_str()), (COUNT, "ant"));
        assert_eq!(edits[1499].stroke, Stroke::dab("sand", [99, 3], 2));
        assert_eq!(edits[1500].stroke, Stroke::dab("ants", [0, 3], 2));
        assert_eq!(edits[1999].stroke, Stroke::dab("sand", [99, 3], 5));
    }
    let message = scene.with(&["edit.2000.size=5"]).unwrap_err().to_string();
    assert!(message.contains("the list has 2000 items"), "{message}");
}
