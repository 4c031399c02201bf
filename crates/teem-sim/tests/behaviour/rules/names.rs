//! What a rule can name.

use super::*;

const PAIR: &str = "species.a.place=[{ at = [0.5, 0.5] }, { at = [5.5, 4.5] }]";

/// Its value in a step of the agent at (0.5, 0.5). `other` is at (5.5, 4.5).
fn seen(keys: &str, expr: &str) -> f64 {
    let code = format!(
        "@step(a)\ndef look(me):\n    other = me.nearest(a)\n    if me.id == 0: me.w = {expr}"
    );
    values(&format!("{PAIR}; {keys}"), &code, 1, ["sum(o.w for o in a)"])[0]
}

#[test]
fn creatures_measure_the_short_way_round_with_the_radius_included() {
    for (expr, value) in [
        ("me.distance(other)", 5.0),
        ("me.offset(other)[0]", -3.0),
        ("len(me.near(a, 5))", 1.0),
        ("len(me.near(a, 4.9999))", 0.0),
        ("me.nearest(b, 99) is None", 1.0),
        ("other.id + other.x + other.cell.y + other.z + other.age", 11.5),
        ("other.species == a and me.carrying is None and me.sees(other)", 1.0),
        ("tick + width + height + k", 19.0),
    ] {
        assert_eq!(seen("", expr), value, "{expr}");
    }
}

#[test]
fn a_cell_knows_its_neighbours_up_to_the_walls() {
    for (expr, wrapped, walled) in [
        ("len(me.cell.around(2))", 24.0, 8.0),
        ("len(me.cell.around(9))", 63.0, 63.0),
        ("len(me.cell.sides())", 4.0, 2.0),
        ("me.cell.at(-1, 0) is None", 0.0, 1.0),
        ("len(me.cell.at(5, 4).creatures(a))", 1.0, 1.0),
        ("sum(c.x for c in me.cell.around(1))", 24.0, 2.0),
    ] {
        assert_eq!(
            [seen("", expr), seen("world.edges='walls'", expr)],
            [wrapped, walled],
            "{expr}"
        );
    }
}

#[test]
fn groups_are_summed_up_and_chosen_from() {
    for (expr, value) in [
        ("mean(c.x for c in cells if c.y == 2)", 3.5),
        ("max(cells, key=lambda c: (c.x, -c.y)).y + min(c.x - 2 for c in cells)", -2.0),
        ("any(c.x == 7 for c in cells) and not all(c.x for c in cells)", 1.0),
        ("choice(b) is None and choice(o for o in a if o.id).id", 1.0),
        ("len([c for c in cells if c.v] or me.cell.sides())", 4.0),
        ("len(me.cell.around(1) if me.x < 1 else me.cell.sides())", 8.0),
    ] {
        assert_eq!(seen("", expr), value, "{expr}");
    }
}

#[test]
fn near_is_exact_in_a_crowd() {
    let code = "
@start(a)
def jitter(me): me.move_to((uniform(0, 3), uniform(0, 3)))
@step(a)
def count(me): me.ok = len(me.near(a, 1.3)) + 1 == sum(me.distance(o) <= 1.3 for o in a)";
    assert_eq!(values("species.a.count=400", code, 1, ["sum(o.ok for o in a)"]), [400.0]);
}

#[test]
fn draws_and_ties_have_their_distributions() {
    let draws = [
        ("random()", 0.5, 0.289),
        ("randint(1, 6)", 3.5, 1.708),
        ("uniform(-2, 4)", 1.0, 1.732),
        ("normal(5, 2)", 5.0, 2.0),
        ("chance(0.2)", 0.2, 0.4),
        ("min(me.cell.sides(), key=lambda c: c.v) == me.cell.at(0, 1)", 0.25, 0.433),
    ];
    for (draw, mean, sd) in draws {
        let code = format!("@step(a)\ndef roll(me): me.w = {draw}");
        let moments = ["mean(o.w for o in a)", "sqrt(mean((o.w - m0) ** 2 for o in a))"];
        let found = values("species.a.count=10000", &code, 1, moments);
        assert!(
            (found[0] - mean).abs() < 0.04 * sd && (found[1] / sd - 1.0).abs() < 0.04,
            "{draw}: {found:?}"
        );
    }
}

#[test]
fn the_maths_is_right_to_eight_places() {
    let found = values(
        "",
        "",
        0,
        ["sqrt(2)", "hypot(3, 4)", "exp(1.5)", "log(10)", "sin(30)", "cos(200)", "atan2(-1, -2)"],
    );
    let (cosine, angle) = (200_f64.to_radians().cos(), (-1_f64).atan2(-2.0).to_degrees());
    let expected = [2_f64.sqrt(), 5.0, 1.5_f64.exp(), 10_f64.ln(), 0.5, cosine, angle];
    assert!(
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-8),
        "{found:?}"
    );
}

/// The CPU sums these in 32 bits and compares distances as floats, where that gives the same.
#[test]
fn sums_over_those_near_are_exact_at_the_rim_and_past_32_bits() {
    let code = "
@start(a)
def nudge(me):
    if me.id % 2: me.move_to((me.x + random() / 4000, me.y))
@step(a)
def look(me):
    me.w = sum(me.offset(o)[0] for o in me.near(a, 5)) + len(me.near(a, 1)) + sum(o.vx for o in me.near(a, 2))
@step(a)
def rush(me):
    me.vx = 30000 if tick == 1 else 0.25";
    for edges in ["wrap", "walls"] {
        let keys = format!("world.size=[14, 12]; world.edges='{edges}'; species.a.count=300");
        assert!(values(&keys, code, 3, ["max(o.w for o in a)"])[0] > 300_000.0);
    }
}

/// The CPU sums around all cells at once where many ask.
#[test]
fn sums_around_cells_are_the_same_for_many_as_for_few() {
    for (edges, radius, value) in
        [("wrap", 1, 1), ("walls", 3, 1), ("wrap", 3, 40_000_000), ("wrap", 4, 1)]
    {
        let code = format!(
            "@start(cells)\ndef fill(cell): cell.v = {value} * (cell.x == 0 and cell.y == 7)
@step(cells)\ndef count(cell): cell.u = sum(other.v for other in cell.around({radius})) / {value}"
        );
        let side = if edges == "wrap" { (2 * radius + 1).min(8) } else { radius + 1 };
        let seen_by =
            values(&format!("world.edges='{edges}'"), &code, 1, ["sum(c.u for c in cells)"]);
        assert_eq!(seen_by, [f64::from(side * side - 1)], "{edges} {radius}");
    }
}

#[test]
fn nth_counts_cells_in_reading_order_and_creatures_by_id() {
    let exprs = [
        "nth(cells, 19).x + 10 * nth(cells, 19).y",
        "nth((c for c in cells if c.x == 5), 3).y",
        "nth((o for o in a if o.id % 2 == 1), 2).id",
        "int(nth(a, 10) is None) + int(nth(cells, -1) is None)",
    ];
    assert_eq!(values("", "", 0, exprs), [23.0, 3.0, 5.0, 2.0]);
}

#[test]
fn a_cell_tells_whether_it_is_powder_and_whether_that_is_loose() {
    let keys = "world.view='side'; world.edges='walls'; species.a.count=0; edit=[
        { element = 'sand', rect = [0, 0, 3, 1] }, { element = 'sand', rect = [0, 7, 8, 1] },
        { element = 'rock', rect = [6, 3, 2, 1] }]";
    let exprs = ["sum(c.powder for c in cells)", "sum(c.loose for c in cells if c.y < 7)"];
    assert_eq!(values(keys, "", 2, exprs), [11.0, 3.0]);
    assert_eq!(values(keys, "", 400, exprs), [11.0, 0.0]);
}

#[test]
fn code_can_declare_a_variable_of_cells() {
    let code = "cells.heat = 1.5\n@step(cells)\ndef warm(cell): cell.heat += 1";
    assert_eq!(values("", code, 2, ["sum(c.heat for c in cells)"]), [64.0 * 3.5]);
}
