//! The body: its limits, the world's edges, and matter.

use crate::common::*;
use crate::sky::*;

#[test]
fn force_and_speed_stay_within_their_limits() {
    let way = flight(
        &space(
            ".drives = ['head']\n.head.direction = [-2, 1, 1]\n.speed = 5\n.max_speed = 1.5\n.max_force = 0.05",
        ),
        200,
    );
    assert!(way.windows(2).all(|pair| distance(pair[0].velocity, pair[1].velocity) < 0.0505));
    assert!(
        way.iter().all(|now| length(now.velocity) < 1.501) && length(way[199].velocity) > 1.499
    );
}

#[test]
fn one_that_cannot_stop_still_turns_round() {
    let way =
        flight(&plane(".drives = ['head']\n.head.direction = [-1, 0]\n.min_speed = 0.9"), 120);
    assert!(way.iter().all(|now| length(now.velocity) > 0.899));
    assert_near(way[119].velocity, [-1.0, 0.0, 0.0], 0.01);
}

#[test]
fn it_bounces_off_a_wall_and_comes_back_round_a_wrapping_edge() {
    let scene = space(
        "world.size = [9, 9, 9]\n.place = [{ at = [4.5, 4.5, 7.5], velocity = [0, 0.25, 1] }]",
    );
    let (bounced, wrapped) = (after(&scene, 4), after(&changed(&scene, "world.edges = 'wrap'"), 4));
    assert_eq!((bounced.at, bounced.velocity), ([4.5, 5.5, 6.5], [0.0, 0.25, -1.0]));
    assert_eq!((wrapped.at, wrapped.velocity), ([4.5, 5.5, 2.5], [0.0, 0.25, 1.0]));
}

#[test]
fn at_no_speed_does_it_pass_a_thin_diagonal_wall() {
    let map: String =
        (0..20).map(|row| format!("{}#{}\n", ".".repeat(row), ".".repeat(19 - row))).collect();
    for speed in [0.4, 3.0, 30.0] {
        let crowd = ["{ at = [15.5, 3.5] }"; 20].join(", ");
        let text = format!(
            "world = {{ view = 'top', map = '''\n{map}''' }}
             species.bug = {{ body = 'steerer', speed = {speed}, max_force = 50, place = [{crowd}] }}"
        );
        assert!(
            flights(&scene(&text), 200)
                .iter()
                .flatten()
                .all(|now| now.at[0].floor() > now.at[1].floor())
        );
    }
}

#[test]
fn matter_painted_over_it_puts_it_in_the_nearest_air() {
    let end = after(&plane("edit = [{ element = 'rock', rect = [50, 97, 100, 50] }]"), 1);
    assert_eq!(end.at, [100.0, 96.0, 0.0]);
}

#[test]
fn a_flat_world_keeps_it_flat() {
    let scene = plane(
        ".drives = [['wander', 'head', 'seek']]\n.wander.offset = [5, 1, 4]\n.head.direction = [1, 1, 1]\n.seek.target = [9, 9, 9]",
    );
    assert!(flight(&scene, 100).iter().all(|now| now.at[2] == 0.0 && now.velocity[2] == 0.0));
}

#[test]
fn the_far_corner_of_the_largest_world_steers_like_any_place() {
    let run = |at: f64| {
        let scene = space(&format!(
            "world = {{ size = [32768, 4, 32768], edges = 'wrap' }}
             .drives = [['wander', 'separate', 'cohere']]
             .place = [{{ at = [{at}, 1, {at}], velocity = [1, 0, 1] }}, {{ at = [{at}, 2, {at}] }}]"
        ));
        flight(&scene, 60).into_iter().map(|now| now.velocity).collect::<Vec<_>>()
    };
    assert_eq!(run(32_767.0), run(100.0));
}
