//! Commands, undo, redo and rewind.

use teem_scene::BUILT_INS;
use teem_scene::command::Command;
use teem_sim::history::History;

use super::*;

pub fn sand(x: i32) -> Command {
    Command::Paint(Stroke::dab("sand", [x, 3], 2))
}

pub fn set(assignment: &str) -> Command {
    Command::Set(vec![assignment.into()])
}

pub fn edit(history: &mut History, command: Command) {
    history.apply(command).unwrap();
    history.end_edit();
}

pub fn busy() -> History {
    History::new(&scene(BUSY), &Cpu::default()).unwrap()
}

/// The tick and the hash, once it has caught up.
pub fn now(history: &mut History) -> (u64, u64) {
    history.settle().unwrap();
    (history.world().tick(), history.world().hash().unwrap())
}

fn alive(world: &World, species: &str) -> Vec<u32> {
    world.creatures().unwrap().iter().filter(|c| c.species == species).map(|c| c.id).collect()
}

#[test]
fn a_setting_changes_a_running_world_as_it_would_a_save() {
    let change = "species.red.drives=['fall', 'wander']";
    let saved = Scene::from_save(busy_at(20).to_save().unwrap()).unwrap();
    let mut live = busy_at(20);
    live.obey(&set(change)).unwrap();
    live.run(40).unwrap();
    assert_eq!(live.hash(), Ok(hash_after(&saved.with(&[change]).unwrap(), 40)));
    assert_ne!(live.hash(), busy_at(60).hash());
}

#[test]
fn a_setting_that_changes_nothing_leaves_every_built_in_scene_on_its_course() {
    for built_in in BUILT_INS {
        let scene = Scene::open(built_in.name).unwrap();
        let [mut left, mut edited] = [(); 2].map(|()| World::new(&scene, &Cpu::default()).unwrap());
        edited.run(5).unwrap();
        edited.obey(&set("camera.zoom=2")).unwrap();
        edited.run(12).and(left.run(17)).unwrap();
        assert_eq!(edited.hash(), left.hash(), "{}", built_in.name);
    }
}

#[test]
fn a_refused_command_changes_nothing_and_is_not_remembered() {
    let mut history = busy();
    let before = now(&mut history);
    for (command, why) in [
        (set("species.red.dig.angle=900"), "outside 0 to 90"),
        (set("world.size=[9, 9]"), "shapes a world's start"),
        (Command::Resize("sand".into(), 3), "unknown species"),
        (Command::Rewrite("world.size = [37, 24]".into()), "keeps its size"),
        (Command::Paint(Stroke::dab("lava", [1, 1], 1)), "unknown element"),
    ] {
        assert_mentions(&refusal(history.apply(command)), &[why]);
    }
    assert!(now(&mut history) == before && !history.undo());
}

#[test]
fn resizing_brings_up_to_the_budget_and_removes_the_youngest() {
    let mut world = busy_at(3);
    let first = alive(&world, "red");
    world.obey(&Command::Resize("red".into(), 100)).unwrap();
    assert_eq!(alive(&world, "red").len(), 9);
    world.obey(&Command::Resize("red".into(), 2)).unwrap();
    assert_eq!(alive(&world, "red"), first[..2]);
    for count in [0, 40] {
        world.obey(&Command::Resize("germ".into(), count)).unwrap();
        assert_eq!(alive(&world, "germ").len(), count as usize);
    }
    assert_eq!(alive(&world, "black").len(), 3);
}

#[test]
fn undo_and_redo_go_back_to_exactly_where_they_left() {
    let mut history = busy();
    let mut before = Vec::new();
    for command in [sand(5), set("species.red.speed=0.3"), Command::Remove(vec![0, 7])] {
        history.run(8).unwrap();
        before.push(now(&mut history));
        history.apply(command).unwrap();
        history.run(3).unwrap();
        history.keep_checkpoint().unwrap();
        edit(&mut history, sand(30));
    }
    let last = now(&mut history);
    for &moment in before.iter().rev() {
        assert!(history.undo());
        assert_eq!(now(&mut history), moment);
    }
    assert!(!history.undo());
    history.run(72).unwrap();
    assert_eq!(history.world().hash(), busy_at(80).hash(), "no undone edit comes back");

    while history.redo() {}
    assert_eq!(now(&mut history), last);
    history.undo();
    edit(&mut history, sand(9));
    assert!(!history.redo());
}

#[test]
fn rewinding_reaches_every_tick_as_it_was_within_any_budget() {
    for budget in [0, 20_000, usize::MAX] {
        let mut history = busy().with_budget(budget);
        let mut moments = Vec::new();
        for tick in 0..50 {
            match tick % 16 {
                0 | 1 => edit(&mut history, sand(tick)),
                7 => edit(&mut history, set(&format!("species.red.dig.angle={tick}"))),
                _ => {}
            }
            moments.push(now(&mut history));
            history.keep_checkpoint().unwrap();
            history.run(1).unwrap();
        }
        assert!(history.bytes() <= budget.max(8000), "{}", history.bytes());
        for tick in (0..50).map(|i| i * 37 % 50) {
            history.rewind(tick);
            assert_eq!(now(&mut history), moments[tick as usize]);
        }
    }
}

#[test]
fn an_edit_in_the_past_drops_the_future_until_it_is_undone() {
    let mut history = busy();
    history.run(20).unwrap();
    edit(&mut history, sand(5));
    history.run(20).unwrap();
    history.keep_checkpoint().unwrap();
    let old_end = now(&mut history);

    history.rewind(10);
    edit(&mut history, sand(25));
    assert_eq!(history.span(), 0..=10);
    history.run(30).unwrap();
    let mut expected = busy_at(10);
    expected.obey(&sand(25)).and(expected.run(30)).unwrap();
    assert_eq!(history.world().hash(), expected.hash());

    history.undo();
    assert_eq!((now(&mut history).0, history.span()), (10, 0..=40));
    history.run(30).unwrap();
    assert_eq!(now(&mut history), old_end);
}

#[test]
fn another_engine_takes_over_with_nothing_lost() {
    let mut history = busy();
    history.run(10).and(history.keep_checkpoint()).unwrap();
    edit(&mut history, set("species.black.speed=0.5"));
    history.run(10).unwrap();
    let before = now(&mut history);
    history.move_to(&Plain).unwrap();
    assert_eq!(history.world().tick(), 10);
    assert_eq!((now(&mut history), history.world().backend()), (before, "plain"));
}

#[test]
fn changes_hold_the_last_value_of_each_key() {
    let mut history = busy();
    for change in ["species.red.speed=0.1", "species.red.dig={angle=3}", "species.red.speed=0.2"] {
        edit(&mut history, set(change));
    }
    edit(&mut history, set("species.red.dig={room=3}"));
    edit(&mut history, Command::Resize("red".into(), 4));
    edit(&mut history, Command::Unset("species.black.speed".into()));
    let earlier = vec!["species.black.speed=1".into()];
    let expected = ["dig={angle=3}", "speed=0.2", "dig={room=3}", "count=4"];
    assert_eq!(history.changes(earlier), expected.map(|change| format!("species.red.{change}")));
}

#[test]
fn an_exported_scene_starts_the_same_world() {
    let folder = Folder::new();
    folder.write("maps/pit.txt", "....\n.a..\nssss");
    let mapped = folder.write("maps/pit.toml", "extends = 'ant-farm'\nworld.map_file = 'pit.txt'");
    let built_ins = BUILT_INS.iter().map(|built_in| Scene::open(built_in.name).unwrap());
    let fewer = scene(BUSY).with(&["species.red.budget=2"]).unwrap();
    for original in built_ins.chain([fewer, Scene::open(mapped).unwrap()]) {
        let mut world = World::new(&original, &Cpu::default()).unwrap();
        let text = world.export(&original).unwrap();
        let mut copy = World::new(&scene(&text), &Cpu::default()).unwrap();
        world.run(3).and(copy.run(3)).unwrap();
        assert_eq!(copy.hash(), world.hash(), "{text}");
    }
}

#[test]
fn a_save_is_exported_with_its_present_cells_and_counts() {
    let world = load(busy_at(40).to_save().unwrap()).unwrap();
    let copy = start(&scene(&world.export(world.scene()).unwrap()));
    assert_eq!((copy.map(), alive(&copy, "red").len()), (world.map(), 9));
}

#[test]
fn a_revised_scene_is_taken_up_by_a_running_world_unless_its_start_differs() {
    let revised = |from, to| scene(BUSY).commands_toward(&scene(&BUSY.replace(from, to)));
    assert!(revised("ground = 0.5", "ground = 0.6").is_none());
    assert!(revised("species.black", "species.grey").is_none());

    let [mut world, mut expected] = [busy_at(12), busy_at(12)];
    let commands = revised("count = 6, budget = 9, dig.angle = 25", "count = 4, budget = 9");
    commands.unwrap().iter().for_each(|command| world.obey(command).unwrap());
    expected.obey(&Command::Unset("species.red.dig.angle".into())).unwrap();
    expected.obey(&Command::Remove(vec![4, 5])).unwrap();
    world.run(200).and(expected.run(200)).unwrap();
    assert_eq!(world.hash(), expected.hash());
}
