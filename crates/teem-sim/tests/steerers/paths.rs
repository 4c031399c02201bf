//! Paths that retrace, cross or double themselves.

use crate::sky::*;

/// The most of `points` that it passes in order, each within `near`, and where it ends.
fn follow(points: &[[f64; 2]], settings: &str, near: f64) -> (usize, Vector) {
    let scene = plane(&format!(
        ".drives = ['follow_path']\n.follow_path = {{ points = {points:?}, {settings} }}\n.place = [{{ at = {:?} }}]",
        points[0]
    ));
    let way = flight(&scene, 1500);
    let mut moments = way.iter();
    let passed = points
        .iter()
        .take_while(|&&[x, y]| moments.any(|now| distance(now.at, [x, y, 0.0]) < near));
    (passed.count(), way[1499].at)
}

#[test]
fn a_path_that_retraces_itself_is_walked_to_its_far_point_and_back() {
    for far in [[180.0, 100.0], [133.0, 171.0], [24.0, 100.0]] {
        let points = [[20.0, 100.0], far, far, [20.0, 100.0], far, [20.0, 100.0]];
        let (passed, end) = follow(&points, "", 1.5);
        assert_eq!(passed, points.len(), "{far:?}");
        assert_near(end, [20.0, 100.0, 0.0], 0.1);
    }
}

#[test]
fn a_path_that_crosses_itself_or_goes_round_twice_is_taken_in_order() {
    let [a, b, c, d] = [[40.0, 40.0], [140.0, 40.0], [140.0, 140.0], [40.0, 140.0]];
    for points in [&[a, c, b, d][..], &[a, b, c, d, a, b, c, d, a]] {
        let ((passed, end), [x, y]) = (follow(points, "", 8.0), points[points.len() - 1]);
        assert_eq!(passed, points.len());
        assert_near(end, [x, y, 0.0], 0.1);
    }
    assert_eq!(follow(&[a, b, a, b, a, b], "closed = true", 1.5).0, 6);
}
