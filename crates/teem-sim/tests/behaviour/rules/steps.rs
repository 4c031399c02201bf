//! What runs when, and what a step sees.

use teem_sim::Stroke;

use super::*;

const SUM: &str = "sum(o.n for o in a)";

#[test]
fn a_start_runs_once_and_again_for_those_that_a_brush_brings() {
    let code = "@start(a)\ndef born(me): me.n += 1 + tick\n@metric\ndef all_n(): return sum(o.n for o in a)";
    let mut world = run("", code, 4);
    assert_eq!(metric(&world, "all_n"), 10.0);
    world.paint(&Stroke::dab("a", [3, 3], 1).with_count(2)).unwrap();
    assert_eq!(metric(&world, "all_n"), 20.0);
}

#[test]
fn a_start_sees_the_metrics_of_the_starts_before_it_and_gives_no_speed() {
    let code = "
@metric
def usual(): return mean(o.n for o in a)
@start(a)
def first(me): me.n = 4 + 0 * int(usual)
@start(a)
def second(me):
    me.w = usual
    me.move_to((1.5, 1.5))";
    assert_eq!(
        values("", code, 0, ["mean(o.w for o in a)", "max(abs(o.vx) for o in a)"]),
        [4.0, 0.0]
    );
}

#[test]
fn creatures_are_scattered_over_what_a_start_leaves_open() {
    let code = "@start(cells)\ndef build(cell):\n    if cell.x < 6: cell.material = 'rock'";
    let found = values("species.a.count=100", code, 0, ["len(a)", "sum(o.x < 6 for o in a)"]);
    assert_eq!(found, [100.0, 0.0]);
}

#[test]
fn steps_run_in_the_order_written_and_every_nth_tick() {
    let code = "@step(a)\ndef add(me): me.n += 1\n@step(a, every=k)\ndef twice(me): me.n *= 2";
    assert_eq!(values("", code, 4, ["mean(o.n for o in a)"]), [10.0]);
}

#[test]
fn a_metric_in_a_step_is_that_of_the_start_of_the_tick() {
    let code = "
@metric
def total(): return sum(o.n for o in a)
@step(a)
def add(me): me.n += 1
@step(a)
def note(me): me.w = total";
    assert_eq!(values("", code, 3, ["total", "max(o.w for o in a)"]), [30.0, 20.0]);
}

#[test]
fn a_stop_ends_the_run_after_its_tick() {
    let world = run(
        "",
        "@step(a)\ndef add(me): me.n += 1\n@stop\ndef over(): return any(o.n == 7 for o in a)",
        100,
    );
    assert_eq!((world.tick(), world.has_stopped()), (7, true));
}

#[test]
fn a_colour_is_drawn_and_changes_nothing() {
    let world =
        run("", "@colour(cells)\ndef c(cell): return '#102030' if cell.x == 1 else None", 2);
    let patch = world.patch([0, 0], [8, 8], 1).unwrap().unwrap();
    let painted = (0..64).filter(|&sample| patch.cell_colour(sample) == Some([0x10, 0x20, 0x30]));
    assert_eq!(painted.count(), 8);
    assert_eq!(world.hash().unwrap(), run("", "", 2).hash().unwrap());
}

#[test]
fn all_see_others_as_the_step_found_them_and_themselves_at_once() {
    let code = "
@start(cells)
def seed(cell): cell.v = cell.x == 0
@step(cells)
def shift(cell): cell.v = cell.at(-1, 0).v
@step(a)
def look(me):
    before = me.cell
    me.n = 1
    me.forward(2)
    me.hatch(b)
    me.ok = me.n == 1 and me.cell == before and len(b) == 0 and all(o.n == 0 for o in me.near(a, 99))";
    let found =
        values("", code, 1, ["sum(c.v * c.x for c in cells)", "sum(o.ok for o in a)", "len(b)"]);
    assert_eq!(found, [8.0, 10.0, 10.0]);
}

#[test]
fn additions_to_others_add_up_on_top_of_any_assignment() {
    let code = "
@step(a)
def give(me):
    me.n = 100
    for other in me.near(a, 99): other.n += 2
    me.cell.u -= 0.25";
    assert_eq!(values("", code, 1, [SUM, "sum(c.u for c in cells)"]), [1180.0, -2.5]);
}

#[test]
fn a_newborn_has_its_parents_variables_and_only_a_budget_limits_births() {
    let code = "@step(a)\ndef split(me):\n    me.n += 1\n    me.hatch()";
    assert_eq!(values("", code, 9, ["len(a)", "min(o.n for o in a)"]), [5120.0, 9.0]);
    let world = run("species.a.budget=25", code, 2);
    assert_eq!([metric(&world, "population_a"), metric(&world, "births_refused")], [25.0, 15.0]);
}

#[test]
fn an_agent_starts_in_a_cells_middle_and_is_stopped_by_walls_and_matter() {
    let apart = "species.a.count=64; species.a.exclusive=true";
    let counts =
        ["max(len(c.creatures()) for c in cells)", "sum(o.x % 1 == 0.5 == o.y % 1 for o in a)"];
    assert_eq!(values(apart, "", 3, counts), [1.0, 64.0]);
    let code = "
@start(cells)
def wall(cell):
    if cell.y == 4: cell.material = 'rock'
@step(a)
def sink(me):
    me.heading = 90
    me.forward(20)";
    let rows = ["sum(o.cell.y == 3 for o in a) > 0", "sum(o.cell.y in (3, 7) for o in a)"];
    assert_eq!(values("world.edges='walls'", code, 1, rows), [1.0, 10.0]);
}

#[test]
fn matter_that_a_step_makes_then_flows() {
    let keys = "world.view='side'; world.edges='walls'; materials.dirt.kind='liquid'";
    let code = "
@step(cells)
def spring(cell):
    if cell.x + cell.y == 0 and tick in (0, 20, 40): cell.material = 'dirt'";
    let water = |rows| format!("sum(c.material == 'dirt' for c in cells if c.y >= {rows})");
    assert_eq!(values(keys, code, 90, [&water(0), &water(7)]), [3.0, 3.0]);
}
