//! Reactions and rain, and what a scene may say of them.

use super::*;

const SOLIDS: &str = "
    materials.p = { letter = 'p', kind = 'solid' }
    materials.q = { letter = 'q', kind = 'solid' }
    materials.x = { letter = 'x', kind = 'solid' }
    materials.y = { letter = 'y', kind = 'solid' }";

/// 3,600 cells of `p`, each with a `q` at one offset, after a tick of these reactions.
fn pairs_after_a_tick(reactions: &str, [dx, dy]: [isize; 2]) -> World {
    let letter = |x: usize, y: usize| match [x % 3, y % 3].map(|at| at as isize - 1) {
        [0, 0] => 'p',
        at if at == [dx, dy] => 'q',
        _ => '.',
    };
    let mut world = drawn(&format!("reaction = [{reactions}]{SOLIDS}"), [180, 180], letter);
    world.run(1).unwrap();
    world
}

/// Within four standard deviations of so many of 3,600.
#[track_caller]
fn assert_share(found: f64, chance: f64) {
    let deviation = (3600.0 * chance * (1.0 - chance)).sqrt();
    assert!((found - 3600.0 * chance).abs() <= 4.0 * deviation, "{found} at a chance of {chance}");
}

#[test]
fn a_pair_reacts_at_its_chance_on_whichever_side_and_never_across_a_corner() {
    for chance in [0.02, 0.3, 1.0] {
        let reaction =
            format!("{{ between = ['p', 'q'], become = ['x', 'y'], chance = {chance:?} }}");
        for way in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
            let world = pairs_after_a_tick(&reaction, way);
            assert_share(count(&world, "x"), chance);
            assert_eq!(count(&world, "x"), count(&world, "y"));
            assert!(cells_of(&world, 'x').iter().all(|cell| cell.map(|at| at % 3) == [1, 1]));
        }
        assert_eq!(count(&pairs_after_a_tick(&reaction, [1, 1]), "x"), 0.0);
    }
}

#[test]
fn outcomes_of_one_cell_each_keep_their_chance() {
    let world = pairs_after_a_tick(
        "{ between = ['p'], become = ['x'], chance = 0.2 }, { between = ['p'], become = ['y'], chance = 0.7 }",
        [1, 1],
    );
    assert_share(count(&world, "x"), 0.2);
    assert_share(count(&world, "y"), 0.7);
}

#[test]
fn a_pair_that_fits_either_way_round_keeps_its_chance_and_favours_neither() {
    let reaction = "{ between = [['p', 'q'], ['p', 'q']], become = ['x', 'y'], chance = 0.4 }";
    let world = pairs_after_a_tick(reaction, [1, 0]);
    assert_share(count(&world, "x"), 0.4);
    assert_share(cells_of(&world, 'x').iter().filter(|cell| cell[0] % 3 == 1).count() as f64, 0.2);
}

#[test]
fn a_cell_with_four_partners_reacts_with_one_and_with_each_as_often() {
    let world = pairs_after_a_tick("{ between = ['p', 'air'], become = ['x', 'y'] }", [1, 1]);
    let partners = cells_of(&world, 'y');
    assert_eq!((count(&world, "x"), partners.len()), (3600.0, 3600));
    for side in [[0, 1], [2, 1], [1, 0], [1, 2]] {
        let there = partners.iter().filter(|cell| cell.map(|at| at % 3) == side);
        assert_share(there.count() as f64, 0.25);
    }
}

#[test]
fn a_side_is_kept_to() {
    let ways = [[1, 0], [-1, 0], [0, 1], [0, -1]];
    for (side, reacts) in
        [("beside", [1, 1, 0, 0]), ("below", [0, 0, 1, 0]), ("above", [0, 0, 0, 1])]
    {
        let reaction = format!("{{ between = ['p', 'q'], become = ['x', 'y'], side = '{side}' }}");
        let found = ways.map(|way| count(&pairs_after_a_tick(&reaction, way), "x"));
        assert_eq!(found, reacts.map(|all| f64::from(all * 3600)), "{side}");
    }
}

#[test]
fn daylight_passes_only_what_is_clear() {
    let mut world = started(&format!(
        "world.map = '''\n.#/\n...\nppp'''{SOLIDS}
         materials.glass = {{ letter = '/', kind = 'solid', clear = true }}
         reaction = [{{ between = ['p'], become = ['x'], sky = true }}]"
    ));
    world.run(5).unwrap();
    assert_eq!(cells_of(&world, 'x'), [[0, 2], [2, 2]]);
}

#[test]
fn rain_comes_in_showers_also_after_a_save() {
    let mut world = started(&format!(
        "world = {{ size = [100, 80], rain = 0.02, shower = 200, dry_spell = 300 }}{FLUIDS}"
    ));
    world.run(200).unwrap();
    let first = count(&world, "water");
    assert!((320.0..480.0).contains(&first), "{first}");
    let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
    let [mut wet, mut dry] = [saved.clone(), saved.with(&["world.rain=0"]).unwrap()]
        .map(|scene| World::new(&scene, &Cpu::default()).unwrap());
    wet.run(300).unwrap();
    assert_eq!(count(&wet, "water"), first);
    wet.run(200).and(dry.run(500)).and(world.run(500)).unwrap();
    assert!(count(&wet, "water") > first + 320.0 && count(&dry, "water") == first);
    assert_eq!(wet.hash(), world.hash());
}

#[test]
fn a_scene_adds_to_the_reactions_that_it_inherits_and_can_restate_or_drop_them() {
    let smoke_after = |reactions: &str| {
        let keys = format!("extends = 'elements'\nreaction = [{reactions}]");
        let mut world = drawn(&keys, [20, 5], |_, _| '%');
        world.run(600).unwrap();
        count(&world, "smoke")
    };
    assert!(smoke_after("{ between = ['ash'], become = ['air'] }") < 20.0);
    assert_eq!(smoke_after("{ between = ['smoke'], become = ['air'], chance = 0 }"), 100.0);
    assert_eq!(smoke_after(""), 100.0);
}

#[test]
fn bad_matter_is_refused_with_its_line() {
    let reaction = |rest: &str| format!("[[reaction]]\nbetween = ['sand', 'air']\n{rest}");
    let liquid = |rest: &str| format!("[materials.brine]\nkind = 'liquid'\n{rest}");
    let cases = [
        (reaction("become = ['snad', 'air']"), "unknown material `snad`; did you mean `sand`?"),
        (reaction("become = ['sand']"), "give one for each"),
        (reaction("chance = 1.5\nbecome = ['air', 'air']"), "1.5 is outside 0 to 1"),
        (reaction("chance = 1e-9\nbecome = ['air', 'air']"), "too small"),
        (reaction("chanse = 1"), "did you mean `chance`?"),
        ("[[reaction]]\nbecome = ['air']\nbetween = ['lava']".into(), "unknown material `lava`"),
        ("[[reaction]]\nbecome = ['air']\nbetween = []".into(), "one or two materials"),
        ("\n\n[[reaction]]\nbetween = ['air']".into(), "needs `become`"),
        (
            "\n[[reaction]]\nside = 'above'\nbetween = ['air']\nbecome = ['air']".into(),
            "no partner",
        ),
        (liquid("density = 0"), "0 is outside 0.0001 to 100"),
        (liquid("density = 1e6"), "outside 0.0001 to 100"),
        (liquid("density = nan"), "a number from 0.0001 to 100"),
        (liquid("viscosity = -1"), "outside 0 to 1"),
        ("\n[materials.rock]\nkind = 'gas'".into(), "cannot flow"),
        ("\n[world]\nrain = 0.1".into(), "rain needs a table [materials.water]"),
        ("[species.eel]\nbody = 'steerer'\nlives_in = 'water'".into(), "unknown material `water`"),
        ("[species.eel]\nbody = 'steerer'\nlives_in = 'sand'\ndrives = ['roam']".into(), "herds"),
    ];
    for (text, why) in cases {
        let error = Scene::from_toml(&text).unwrap_err();
        let message = error.to_string();
        assert!(
            error.is_bad_input() && message.contains(":3: ") && message.contains(why),
            "{message}"
        );
    }
}
