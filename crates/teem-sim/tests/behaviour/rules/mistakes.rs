//! What a beginner writes, and what they are told.

use super::*;

/// The body of a step of `a`, the text that the caret must start under, and a part of the cure.
const IN_A_STEP: &[(&str, &str, &str)] = &[
    ("n += 1", "n += 1", "write `me.n`"),
    ("self.n = 1", "self", "name the function's argument `me`"),
    ("me.energy = 1", "me.energy", "declare it in the species' `vars`"),
    ("me.n = me.headng", "headng", "did you mean `heading`?"),
    ("me.n = 0.5", "me.n", "declare it with a point"),
    ("me.n /= 2", "me.n", "write `//`"),
    ("me.n == 1", "me.n", "write a single `=`"),
    ("if me.n = 1: me.die()", "= 1", "to compare, write `==`"),
    ("if me.ok && me.n: me.die()", "& me", "write `and` and `or`"),
    ("me.ok = true", "true", "write `True`"),
    ("me.die", "die", "call it, as in `die()`"),
    ("me.x += 1", "me.x", "write `me.move_to((x, y))`"),
    ("me.move_to(1, 2)", "2)", "write `move_to(target)`"),
    ("me.move_to(me.cell.around(1))", "me.cell", "pick one, with `choice(…)`"),
    ("me.cell.v = 1", "me.cell.v", "`if me.claim(me.cell):`"),
    ("me.nearest(a).die()", "me.nearest", "write `me.eat(other)`"),
    ("me.n = me.v", "v", "write `.cell.v`"),
    ("me.w = math.sqrt(2)", "math", "write the function alone"),
    ("me.w = random.random()", "random.", "write `random(…)` alone"),
    ("me.w = me.w ^ 2", "me.w ^", "for a power, write `**`"),
    ("print(me.n)", "print", "record a number with `@metric`"),
    ("while me.n < 9: me.n += 1", "while", "write `for _ in range(100):`"),
    ("me.n = len(set(o.n for o in a))", "set", "rules have no sets"),
    ("me.w = mean(o.w for o in a, default=0)", "o.w", "give it brackets of its own"),
    ("found = []", "[]", "write a generator"),
    ("me.n = me.near(a, 2)[0].n", "me.near", "write `choice(group)`"),
    ("me.ok = me.near(a, 2) > 3", "me.near", "count it with `len(…)`"),
    ("me.n = len(me.near(a))", "me.near", "write `near(species, radius)`"),
    ("for i in 3: me.turn(i)", "3:", "write `range(…)`"),
    ("me.ok = me.cell.material == sand", "sand", "write `\"sand\"`"),
    ("me.ok = me.cell.material == 'snd'", "me.cell", "did you mean `sand`?"),
    ("k += 1", "k +=", "a param never changes"),
    ("me.eat(b); me.occupy(cells)", "me.occupy", "put it in a `@step` of its own"),
    ("for o in me.near(b, 1): me.eat(o)", "me.eat", "give it the whole group"),
    ("return toward(me.cell)", "toward", "in a step, write `me.move_to(…)`"),
];

/// The same for whole files.
const IN_A_FILE: &[(&str, &str, &str)] = &[
    ("import random", "import", "delete this line"),
    ("class Sheep: pass", "class", "declare a `[species.NAME]`"),
    ("@step\ndef go(me): me.forward(1)", "step", "write `@step(cells)`"),
    ("@setp(a)\ndef go(me): me.forward(1)", "setp", "did you mean `step`?"),
    ("@step(a)\ndef go(): pass", "():", "write `def go(me):`"),
    ("@step(a)\ndef go(me): go(me)", "go(me)\n", "write a loop"),
    ("@metric\ndef m(): return a.n", "a.n", "`mean(o.n for o in …)`"),
];

/// The message, if it lacks any of those.
fn if_unhelpful(code: &str, marked: &str, cure: &str) -> Option<String> {
    let (text, told) = (format!("{FIELD}{code}\n"), scene("", code).unwrap_err());
    let message = told.to_string();
    let [head, shown, carets] = message.lines().collect::<Vec<_>>()[..] else {
        return Some(message);
    };
    let (line, _) = shown.trim_start().split_once(" | ").unwrap();
    let column = carets.find('^').unwrap() - carets.find('|').unwrap() - 2;
    let from_caret =
        &text.split_inclusive('\n').nth(line.parse::<usize>().unwrap() - 1).unwrap()[column..];
    let is_right = head.contains(&format!(":{line}: "))
        && head.contains(cure)
        && from_caret.starts_with(marked);
    (!is_right || !told.is_bad_input()).then_some(message)
}

#[test]
fn each_gives_its_line_a_caret_and_what_to_write() {
    let steps = IN_A_STEP
        .iter()
        .map(|&(body, marked, cure)| (format!("@step(a)\ndef act(me):\n    {body}"), marked, cure));
    let files = IN_A_FILE.iter().map(|&(code, marked, cure)| (code.to_owned(), marked, cure));
    let wrong: Vec<_> = steps
        .chain(files)
        .filter_map(|(code, marked, cure)| if_unhelpful(&code, marked, cure))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
