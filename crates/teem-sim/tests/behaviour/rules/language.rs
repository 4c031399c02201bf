//! Numbers, loops, faults and limits. The Python package's tests hold random code against CPython.

use super::*;

#[test]
fn division_is_pythons_and_sums_are_exact() {
    let exprs = [
        "-7 / 2",
        "-7 // 2",
        "-7 % 2",
        "7.5 % -2",
        "round(2.5) + int(-2.5)",
        "sum(2e9 if c.x < 4 else -2e9 for c in cells)",
    ];
    assert_eq!(values("", "", 0, exprs), [-3.5, -4.0, 1.0, -0.5, 0.0, 0.0]);
}

#[test]
fn a_break_leaves_its_own_loop_alone() {
    let code = "
def count():
    passes = 0
    for i in range(5):
        for j in range(100):
            if j == 3: break
            passes += 1
        for c in cells:
            passes += 100
            break
        if i == 1: break
    return passes";
    assert_eq!(values("", code, 0, ["count()"]), [206.0]);
}

#[test]
fn a_loop_whose_order_shows_meets_each_member_once_in_a_seeded_order() {
    let code = "
@step(a)
def walk(me):
    for c in me.cell.sides():
        me.n = me.n * 2 + (c == me.cell.at(1, 0))";
    let shares = [1, 2, 4, 8].map(|n| format!("sum(o.n == {n} for o in a)"));
    let found = values("species.a.count=400", code, 1, shares.each_ref().map(String::as_str));
    assert!(
        found.iter().sum::<f64>() == 400.0 && found.iter().all(|&count| count > 65.0),
        "{found:?}"
    );
}

#[test]
fn a_fault_names_its_line_its_tick_and_its_creature() {
    for (expr, words) in [
        ("1 // (me.id - 4)", "for a 4: this divides by zero"),
        ("2147483640 + me.id", "for a 8: this overflows"),
        ("me.nearest(b, 1).n", "for a 0: this is None"),
        ("sum(1 for i in range(9999) for j in range(i + 9999))", "over the limit of 4,000,000"),
    ] {
        let code = format!("@step(a)\ndef slip(me):\n    if tick == 2: me.n = {expr}");
        let fault = try_run("", &code, 5).map(drop).unwrap_err();
        assert!(
            fault.contains(":10: in tick 2") && fault.contains(words) && fault.contains('^'),
            "{fault}"
        );
    }
}

#[test]
fn code_past_a_limit_is_refused() {
    let doubling: String =
        (1..40).map(|n| format!("def f{n}(x): return f{0}(x) + f{0}(x + 1)\n", n - 1)).collect();
    for (code, words) in [
        (format!("x = {}1{}", "(".repeat(50_000), ")".repeat(50_000)), "limit of 2000"),
        (format!("x = {}1", "-".repeat(1000)), "limit of 60"),
        ("# a long story\n".repeat(20_000), "256 KiB"),
        (format!("def f0(x): return x\n{doubling}@metric\ndef m(): return f20(tick)"), "too large"),
    ] {
        let refusal = scene("", &code).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_function_that_never_runs_gets_a_notice() {
    let scene = scene("", "def used(): return 1\ndef walk(me): me.forward(used())").unwrap();
    assert!(matches!(scene.notices(), [only] if only.contains(":9: this function never runs")));
}
