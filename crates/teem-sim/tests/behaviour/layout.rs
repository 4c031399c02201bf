//! The folders of this crate depend one way, in the order that `ARCHITECTURE.md` gives.

use std::fs;
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 9] =
    ["state", "bodies", "backend", "planners", "persist", "start", "world", "history", "observe"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let rank = |name: &str| FOLDERS.iter().position(|&own| own == name);
    let mut uses = 0;
    for file in files_in(&source).into_iter().filter(|file| *file != source.join("lib.rs")) {
        let path = file.strip_prefix(&source).unwrap();
        let own =
            rank(path.iter().next().unwrap().to_str().unwrap()).expect("it is in a listed folder");
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().split("#[test]").next().unwrap();
        let way_to_the_root =
            "super::".repeat(path.iter().count() - usize::from(path.ends_with("mod.rs")));
        assert!(!code.contains(&way_to_the_root), "{path:?} must name other folders from `crate`");
        for rest in code.split("crate::").skip(1) {
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap().split(", ").collect(),
                None => vec![rest],
            };
            for name in names
                .into_iter()
                .map(|name| name.split(|c: char| !c.is_alphanumeric()).next().unwrap())
            {
                assert!(rank(name).is_some_and(|used| used <= own), "{path:?} uses {name}");
                uses += 1;
            }
        }
    }
    assert!(uses > 100, "{uses}");
}
