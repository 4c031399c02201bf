//! The drives of life at the ends of their settings' ranges.

use teem_fixed::draw;
use teem_rules::catalog::Value;
use teem_rules::life::DRIVES;
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Plain, Scene};

use crate::common::hash_after;
use crate::field::*;

/// An overflow in their rules would stop the run with an error.
#[test]
fn no_setting_at_its_limit_overflows() {
    let stack: Vec<_> = DRIVES.iter().map(|drive| drive.name).collect();
    for round in 0..15 {
        let size = ["[40, 30]", "[4096, 2], edges = 'wrap'", "[1, 1]"][round as usize % 3];
        let mut text = format!("seed = {round}\nworld = {{ view = 'top', size = {size} }}\n");
        let mut nth = 0;
        for (name, other, body_name) in [("one", "two", round % 5), ("two", "one", round / 3)] {
            text += &format!(
                "[species.{name}]\n{}\ncount = 4\nbudget = 12\ndrives = {stack:?}\n\
                 bolt.species = '{other}'\nstalk.species = '{other}'\n",
                body(BODIES[body_name as usize]).replace(", ", "\n")
            );
            for (drive, setting) in
                DRIVES.iter().flat_map(|drive| drive.settings.iter().map(move |own| (drive, own)))
            {
                if let Value::Number(number) = setting.value {
                    nth += 1;
                    // The first rounds have all at one end, and the others a mixture.
                    let end = if round < 6 { round / 3 } else { draw(1, round, nth) % 3 };
                    let value = [number.min, number.max, number.default][end as usize];
                    text += &format!("{}.{} = {value}\n", drive.name, setting.name);
                }
            }
        }
        let scene = Scene::from_toml(&text).expect(&text);
        assert_eq!(
            first_difference(&scene, &[&Plain, &Cpu::default()], 2, |_| true),
            Ok(None),
            "{text}"
        );
        let mut world = begin(&scene);
        world.run(70).expect(&text);
        let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
        assert_eq!(hash_after(&saved, 0), world.hash().unwrap());
    }
}
