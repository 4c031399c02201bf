//! Drives that are written in the scene.

use teem_sim::observe::inspection::Answer;

use super::*;

const COMPASS: &str = "
@drive
def east(me): return heading(0)
@drive
def south(me, after=0): return heading(90) if tick >= after else skip('it is too early')";

fn with_body(body: &str, keys: &str) -> String {
    format!(
        "world.size=[200, 200]; species.a.body='{body}'; species.a.place=[{{ at = [20.5, 20.5] }}]; {keys}"
    )
}

#[test]
fn a_blend_steers_every_body_between_its_drives() {
    for body in ["agent", "crawler", "microbe", "steerer", "pather"] {
        let keys = with_body(body, "species.a.drives=[['east', 'south']]");
        let [x, y] = values(
            &keys,
            COMPASS,
            if body == "pather" { 900 } else { 100 },
            ["sum(o.x for o in a) - 20.5", "sum(o.y for o in a) - 20.5"],
        );
        assert!(x > 2.0 && (y.atan2(x).to_degrees() - 45.0).abs() < 15.0, "{body}: {x}, {y}");
    }
}

#[test]
fn a_microbe_heads_for_the_weighted_mean() {
    let keys =
        with_body("microbe", "species.a.drives=[['east', 'south']]; species.a.east.weight=2");
    let [heading] = values(&keys, COMPASS, 9, ["sum(o.heading for o in a)"]);
    assert!((heading - 30.0).abs() < 0.1, "{heading}");
}

#[test]
fn it_blends_with_separate_on_a_steerer() {
    let code = "@drive\ndef gather(me): return toward((20, 20))";
    let gaps =
        ["mean(o.distance((20, 20)) for o in a)", "mean(o.distance(o.nearest(a)) for o in a)"];
    let [alone, blended] = ["['gather']", "[['gather', 'separate']]; species.a.separate={ weight = 3, radius = 4 }"]
        .map(|drives| {
            values(&format!("world.size=[60, 60]; species.a.body='steerer'; species.a.count=30; species.a.drives={drives}"), code, 400, gaps)
        });
    assert!(blended[0] < 12.0 && blended[1] > 1.5 * alone[1], "{alone:?} {blended:?}");
}

#[test]
fn it_gives_its_own_reason_when_asked_why() {
    let keys = with_body("crawler", "species.a.drives=['south', 'east']; species.a.south.after=5");
    let answers = |ticks| run(&keys, COMPASS, ticks).inspect(0).unwrap().unwrap().answers;
    assert!(
        matches!(&answers(2)[..], [Answer::Suppressed(why), Answer::Acts(_)] if why == "it is too early")
    );
    assert!(matches!(&answers(9)[..], [Answer::Acts(_), Answer::Outranked]));
}

#[test]
fn its_answer_adds_no_column_to_a_dump() {
    let world = run("species.a.drives=['east', 'south']", COMPASS, 1);
    let names: Vec<_> = world.state_columns().unwrap().into_iter().map(|own| own.name).collect();
    assert_eq!(names, ["n", "w", "ok", "heading"]);
}
