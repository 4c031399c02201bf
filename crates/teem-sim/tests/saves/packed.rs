//! A packed scene is the same scene, without its files.

use super::*;

#[test]
fn it_starts_the_same_worlds_under_any_seed_and_count() {
    let folder = Folder::new();
    folder.write("base.toml", BUSY);
    folder.write("pit.txt", "E.......a.\n..........\nssssssssss");
    let open = |name, text| Scene::open(folder.write(name, text)).unwrap();
    let scenes = [
        Scene::open("ant-farm").unwrap().with(&[]).unwrap().with(&["seed=4"]).unwrap(),
        open("top.toml", "extends = 'base.toml'\nspecies.red.budget = 7"),
        open("pit.toml", "world = { map_file = 'pit.txt', exits = [[3, 0]] }\nspecies.red = {}"),
        Scene::from_save(busy_at(7).to_save().unwrap()).unwrap(),
    ];
    let look = |scene: &Scene| {
        let keys = ["seed=9", "species.red.count=5"];
        let changed = scene.with(&keys[..if scene.is_save() { 1 } else { 2 }]).unwrap();
        let hashes = [hash_after(scene, 12), hash_after(&changed, 12)];
        (scene.name().to_owned(), scene.digest(), changed.digest(), hashes, rows(&start(scene)))
    };
    let before = scenes.each_ref().map(look);
    let packed = scenes.map(|scene| scene.to_packed().unwrap());
    drop(folder);
    for (bytes, before) in packed.iter().zip(before) {
        let again = Scene::from_packed(bytes).unwrap().to_packed().unwrap();
        assert_eq!(look(&Scene::from_packed(&again).unwrap()), before);
    }
}

#[test]
fn a_key_that_changes_the_map_reads_its_file_again() {
    let folder = Folder::new();
    folder.write("pit.txt", "...\nsss");
    let text = "world = { map_file = 'pit.txt', exits = [[0, 0]] }";
    let packed = Scene::open(folder.write("pit.toml", text)).unwrap().to_packed().unwrap();
    let moved = Scene::from_packed(&packed).unwrap().with(&["world.exits=[[2, 0]]"]).unwrap();
    assert_eq!(rows(&start(&moved)), ["..E", "sss"]);
}

#[test]
fn one_that_is_cut_short_is_refused() {
    let packed = scene(BUSY).to_packed().unwrap();
    for length in 0..packed.len() {
        assert_mentions(&refusal(Scene::from_packed(&packed[..length])), &["packed scene"]);
    }
}
