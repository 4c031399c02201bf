//! Reading scenes with steerers, and refusing what cannot work.

use teem_sim::{Scene, Stroke};

use crate::common::*;
use crate::sky::*;

#[test]
fn bad_settings_are_refused_with_their_key_and_cause() {
    let cases: [(&str, &[&str]); 16] = [
        ("species.bug.wander.offset = [1]", &["offset", "two or three numbers"]),
        ("species.bug.wander.offset = [1, nan, 0]", &["offset", "-1024 to 1024"]),
        ("species.bug.wander.offset = [1, 1e-9, 0]", &["round to zero"]),
        ("species.bug.wander.outer_range = -1", &["outer_range", "0 to 1024"]),
        ("species.bug.head.direction = [inf, 0, 0]", &["direction", "finite"]),
        ("species.bug.seek.target = [1, 1, 999]", &["target", "0 to 240"]),
        ("species.bug.pursue.species = 'bgu'", &["species", "bug"]),
        ("species.bug.align.species = ['bug', 'bgu']", &["bgu", "bug"]),
        ("species.bug.align.radius = 0.01", &["radius", "0.0625 to 16384"]),
        ("species.bug.place = [{ at = [1, 1, 240] }]", &["under 240"]),
        ("species.ant.count = 1", &["crawler", "flat view"]),
        ("world.boulders = 3", &["boulders", "flat view"]),
        ("edit = [{ element = 'sand', at = [1, 1] }]", &["sand", "flat view"]),
        ("obstacle = [{ radius = 3 }]", &["obstacle", "at = "]),
        ("camera.pitch = 91", &["pitch", "-90 to 90"]),
        ("world = { view = 'top', size = [9, 9, 9] }", &["size", "space"]),
    ];
    let bugs = Scene::open_with("bugs", &["world.size = [320, 180, 240]"]).unwrap();
    for (change, parts) in cases {
        assert_mentions(&refusal(bugs.with(&[change])), parts);
    }

    assert_mentions(&refusal(start(&bugs).paint(&Stroke::dab("rock", [5, 5], 2))), &["flat view"]);
}

#[test]
fn the_tables_hold_as_many_paths_as_a_stack_has() {
    let path = |row: u32| (0..256).map(|x| [x, row, 0]).collect::<Vec<_>>();
    let drives = (0..6)
        .map(|i| format!("species.bug.p{i} = {{ kind = 'follow_path', points = {:?} }}", path(i)));
    let changes: Vec<_> = drives
        .chain(["species.bug.drives = ['p0', 'p1', 'p2', 'p3', 'p4', 'p5']".into()])
        .collect();
    let off: String = (0..5).map(|i| format!("\n.p{i}.weight = 0")).collect();
    let all_six = changes.join("\n") + &off + "\n.place = [{ at = [100, 40, 0] }]";
    assert_near(after(&space(&all_six), 400).at, [255.0, 5.0, 0.0], 0.1);
}

#[test]
fn a_scene_in_space_can_be_flattened_by_its_view_alone() {
    let mut world = start(&Scene::open_with("bugs", &["world.view = 'top'"]).unwrap());
    world.run(20).unwrap();
    assert_eq!(world.scene().depth(), None);
    assert!(moments(&world).iter().all(|bug| bug.at[2] == 0.0 && length(bug.velocity) > 0.0));
}

#[test]
fn the_brush_brings_bugs_at_any_depth_and_removes_them() {
    let mut world = start(&space(".budget = 101"));
    world.paint(&Stroke::dab("bugs", [50, 60], 1).with_count(500)).unwrap();
    let painted = moments(&world).split_off(1);
    assert!(
        painted.len() == 100
            && painted.iter().all(|bug| bug.at[0].floor() == 50.0 && bug.at[1].floor() == 60.0)
    );
    assert!((35..=65).contains(&painted.iter().filter(|bug| bug.at[2] < 1000.0).count()));
    world.paint(&Stroke::dab("remove", [50, 60], 2)).unwrap();
    assert_eq!(moments(&world).len(), 1);
}

#[test]
fn steerers_share_a_world_with_ants_and_leave_them_as_they_are() {
    let farm = Scene::open_with("ant-farm", &["world.size = [96, 64]"]).unwrap();
    let mixed = farm.with(&["species.gnat = { body = 'steerer', count = 20 }"]).unwrap();
    let [mut alone, mut together] = [&farm, &mixed].map(start);
    alone.run(200).unwrap();
    together.run(200).unwrap();
    assert_eq!(moments(&together)[..4], moments(&alone));
    assert_eq!(together.metrics().unwrap().get("steerers"), Some(20.0));
}
