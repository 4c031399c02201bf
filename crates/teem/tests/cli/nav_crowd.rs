//! `teem nav crowd`.

use serde_json::json;

use crate::harness::*;

const GROUPS: &str = "nav crowd gate.txt --group 12:0,0,4,5:9,2 --group 6:7,0,4,5:1,2";

fn gate() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gate.txt", ".....#.....\n.....#.....\n...........\n.....#.....\n.....#.....");
    sandbox
}

#[test]
fn groups_start_in_their_rectangles_and_end_round_their_targets() {
    let sandbox = gate();
    let options = "--radius 0.3 --speed 0.1 --ticks 550 --tracks t.csv --every 100";
    let result = sandbox.json(&format!("{GROUPS} {options}"));
    assert_eq!(json!([result["arrived"], result["units"], result["ticks"]]), json!([18, 18, 550]));
    assert!((100..500).contains(&result["all_arrived_at"].as_u64().unwrap()), "{result}");

    let text = sandbox.text("t.csv");
    let (head, body) = text.split_once('\n').unwrap();
    let numbers = |line: &str| line.split(',').map(|it| it.parse().unwrap()).collect::<Vec<f32>>();
    let rows: Vec<_> = body.lines().map(numbers).collect();
    let ticks: Vec<_> = rows.chunks(18).map(|rows| rows[17][0] as u32).collect();
    assert_eq!((head, &ticks[..]), ("tick,id,x,y", &[0, 100, 200, 300, 400, 500, 550][..]));
    for (id, (first, last)) in rows.iter().zip(&rows[6 * 18..]).enumerate() {
        let (start, target) = if id < 12 { (0.0..4.0, 9.5) } else { (7.0..11.0, 1.5) };
        assert!(first[1] == id as f32 && start.contains(&first[2]), "{first:?}");
        assert!((last[2] - target).hypot(last[3] - 2.5) < 2.0, "{last:?}");
    }
}

#[test]
fn one_unit_walks_from_middle_to_middle() {
    let sandbox = gate();
    let run = sandbox
        .teem("nav crowd gate.txt --group 1:3,4,1,1:3,0 --ticks 50 --every 20 --tracks t.csv");
    assert_mentions(run.succeeded(), &["1 of 1, since tick 4"]);
    let rows = "tick,id,x,y\n0,0,3.5,4.5\n20,0,3.5,2.5\n40,0,3.5,0.5\n50,0,3.5,0.5\n";
    assert_eq!(sandbox.text("t.csv"), rows);
}

#[test]
fn a_shut_door_leaves_no_way_until_it_opens() {
    let sandbox = gate();
    let shut = sandbox.json(&format!("{GROUPS} --shut 0:5,2 --ticks 50"));
    assert_eq!(
        json!([shut["arrived"], shut["no_way"], shut["all_arrived_at"]]),
        json!([0, 18, null])
    );
    assert_eq!(sandbox.json(&format!("{GROUPS} --shut 0:5,2 --open 50:5,0"))["arrived"], 18);
}

#[test]
fn pictures_show_the_walls_and_the_units() {
    let sandbox = gate();
    let options = "--ticks 20 --scale 10 --video v.gif --png p.png";
    sandbox.teem(&format!("nav crowd gate.txt --group 1:3,4,1,1:3,0 {options}")).succeeded();
    let picture = image::load_from_memory(&sandbox.bytes("p.png")).unwrap().into_rgb8();
    let colours = [(35, 25), (35, 45), (55, 5)].map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colours, [[0, 114, 178], [250, 248, 240], [30, 33, 43]]);
    assert_mentions(&sandbox.probe("v.gif"), &["110,50,3"]);
}

#[test]
fn bad_orders_are_named_and_write_nothing() {
    let sandbox = gate();
    for (options, words) in [
        ("--radius 0", "a radius must be from 0.01 to 8, and is 0"),
        ("--radius NaN", "and is NaN"),
        ("--radius -1", "and is -1"),
        ("--speed 0", "a speed must be"),
        ("--speed 1e9", "--speed: "),
        ("--group 1:4,0,1,1:5,0", "--group 1:4,0,1,1:5,0: the target 5.5,0.5 is in a wall"),
        ("--group 1:9,0,5,1:0,0", "off the map"),
        ("--group 500:0,0,2,2:0,0", "has room for"),
        ("--group 5:1,1", "as in 50:1,1,8,6:30,4"),
        ("--group 0:1,1,1,1:1,1", "1 or more"),
        ("--shut 5:40,1", "off the map"),
        ("--every 0", "--every"),
        ("--template runner", "must be a walker"),
        ("--png gate.txt", "the level and --png both name"),
    ] {
        sandbox.teem(&format!("{GROUPS} --tracks t.csv {options}")).failed(2, &[words]);
        assert_eq!(sandbox.listing("."), ["farm.toml", "gate.txt"]);
    }
}
