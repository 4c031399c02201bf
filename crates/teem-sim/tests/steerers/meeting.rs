//! Steerers see creatures of any body.

use crate::common::*;
use crate::sky::*;

#[test]
fn a_steerer_pursues_and_gathers_round_a_creature_of_any_body() {
    for body in ["crawler", "microbe", "steerer", "pather"] {
        for drive in ["pursue", "cohere"] {
            let scene = plane(&format!(
                "species.other = {{ body = '{body}', drives = [], place = [{{ at = [130.5, 60.5] }}] }}
                 .place = [{{ at = [100, 100] }}]
                 .drives = ['{drive}']
                 .{drive} = {{ species = 'other', radius = 90 }}"
            ));
            let scene =
                if body == "microbe" { changed(&scene, "species.other.speed = 0") } else { scene };
            let is_bug = start(&scene)
                .creatures()
                .unwrap()
                .iter()
                .position(|one| one.species == "bug")
                .unwrap();
            let gaps = flights(&scene, 300)
                .into_iter()
                .map(|now| distance(now[is_bug].at, now[1 - is_bug].at));
            assert!(least(gaps) < 5.0, "{drive} and a {body}");
        }
    }
}
