//! Contested acts.

use teem_scene::command::{Assignment, Command};

use super::*;

const CORNER: &str = "c for c in cells if c.x + c.y == 0";

/// Three agents contest one thing in each of 600 ticks, the first of them by another line.
fn assert_fair(first: &str, others: &str) {
    let code = format!(
        "@step(cells)\ndef stock(c):\n    if c.x + c.y == 0 and not b: c.hatch(b)
@step(a)\ndef vie(me):\n    if me.id == 0: me.n += bool({first})\n    else: me.n += bool({others})"
    );
    let wins = [0, 1, 2].map(|id| format!("sum(o.n for o in a if o.id == {id})"));
    let wins = values("species.a.count=3", &code, 600, wins.each_ref().map(String::as_str));
    assert_eq!(wins.iter().sum::<f64>(), 600.0, "{first}");
    // Four standard deviations.
    assert!(wins.iter().all(|wins| (wins - 200.0).abs() < 47.0), "{first}, {others}: {wins:?}");
}

#[test]
fn no_id_and_no_line_is_favoured() {
    let (named, pooled) =
        ("me.claim(me.cell.at(-me.cell.x, -me.cell.y))", &format!("me.claim({CORNER})"));
    assert_fair(named, named);
    assert_fair(pooled, pooled);
    assert_fair(pooled, named);
    assert_fair("me.eat(b)", "me.eat(b)");
    assert_fair("me.eat(b)", "me.eat(me.near(b, 20))");
}

#[test]
fn nobody_goes_empty_handed_while_its_group_has_something_free() {
    for (group, count, winners) in
        [("cells", 40, 24.0), ("me.cell.around(4)", 40, 24.0), ("cells", 20, 20.0)]
    {
        let keys = format!("species.a.count={count}; species.a.exclusive=true");
        let code = format!("@step(a)\ndef leap(me): me.ok = me.occupy({group})");
        let found = values(
            &keys,
            &code,
            1,
            ["sum(o.ok for o in a)", "max(len(c.creatures()) for c in cells)"],
        );
        assert_eq!(found, [winners, 1.0], "{group}");
    }
}

#[test]
fn one_that_is_eaten_eats_nothing() {
    let code = "@step(a)\ndef bite(me):\n    if me.eat(me.near(a, 99)): me.n += 1";
    assert_eq!(
        values("species.a.count=41", code, 1, ["len(a)", "sum(o.n for o in a)"]),
        [21.0, 20.0]
    );
}

#[test]
fn a_claim_gives_the_sole_right_to_assign() {
    let code = "@step(a)\ndef mark(me):\n    if me.claim(me.cell):\n        me.cell.v = me.id + 1\n        me.ok = True";
    let counts = [
        "sum(o.ok for o in a)",
        "sum(o.ok and o.cell.v == o.id + 1 for o in a)",
        "sum(bool(c.creatures()) for c in cells)",
    ];
    let [winners, marked, held] = values("species.a.count=90", code, 1, counts);
    assert!(winners == marked && marked == held && held > 30.0);
}

#[test]
fn the_load_of_one_that_dies_or_is_eaten_goes_back_among_the_cells() {
    for end in ["me.die()", "me.eat(a)"] {
        let code = format!(
            "@start(cells)\ndef heap(cell):\n    if cell.y < 7: cell.material = 'sand'
@step(a)\ndef live(me):\n    if tick == 0: me.take(cells)\n    else: {end}"
        );
        let counts =
            ["sum(c.material == 'sand' for c in cells)", "sum(o.carrying == 'sand' for o in a)"];
        assert_eq!(values("species.a.count=50", &code, 1, counts), [6.0, 50.0]);
        let [lying, carried] = values("species.a.count=50", &code, 3, counts);
        assert!(lying + carried == 56.0 && carried < 20.0, "{end}: {lying} {carried}");
    }
}

#[test]
fn taking_and_dropping_conserve_matter() {
    let code = "
@start(cells)
def heap(cell):
    if cell.y < 2: cell.material = 'sand'
@step(a)
def haul(me):
    if me.drop(me.cell.around(2)) if me.carrying else me.take(me.cell.around(3)): me.n += 1";
    let all = "sum(c.material == 'sand' for c in cells) + sum(o.carrying == 'sand' for o in a)";
    let [grains, acts] = values("", code, 31, [all, "sum(o.n for o in a)"]);
    assert!(grains == 16.0 && acts > 100.0, "{grains} {acts}");
}

#[test]
fn no_edit_leaves_an_agent_with_a_load_that_its_death_would_lose() {
    let takes = "@start(cells)\ndef heap(cell):\n    if cell.y < 7: cell.material = 'sand'
@step(a)\ndef live(me): me.take(cells)";
    let rules = |line: &str| {
        Command::Set(vec![format!("rules.code='''\n@step(a)\ndef live(me): {line}'''")])
    };
    let mut world = run("", takes, 1);
    let error = world.obey(&rules("me.die()")).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().contains("would be lost"), "{error}");
    world.obey(&rules("me.n += 1")).unwrap();
    assert!(world.creatures().unwrap().iter().all(|agent| agent.carrying == Some("sand")));

    let mut world = run("", "@step(a)\ndef live(me): me.die()", 0);
    for column in ["carrying", "load"] {
        let assignment = Assignment::new(column, [(0, 1.0)]).unwrap();
        let error = world.obey(&Command::Assign(vec![assignment])).unwrap_err();
        assert!(error.to_string().contains("would be lost"), "{column}: {error}");
    }
}
