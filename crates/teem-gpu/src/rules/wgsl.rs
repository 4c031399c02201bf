//! A kernel's statements as a function of WGSL.

use std::collections::BTreeSet;

use teem_ir::{Atomic, Def, Each, Fold, Gather, Kernel, Near, Op, Reg, Source, Space, Stmt, Type};

use super::memory::Memory;

/// A loop of WGSL, which has no labels: leaving several at once goes by the variable `exit`.
struct Scope {
    label: u32,
    /// Whether it is the pass of an [`Each`], which a fault ends.
    is_pass: bool,
    /// The labels further out that something within it leaves to.
    escapes: BTreeSet<u32>,
}

struct Writer<'a> {
    kernel: &'a Kernel,
    memory: &'a Memory<'a>,
    text: String,
    scopes: Vec<Scope>,
    /// Numbers the names that are no nodes.
    names: u32,
}

macro_rules! put {
    ($writer:expr, $($text:tt)*) => {{
        let line = format!($($text)*);
        $writer.text.extend([line.as_str(), "\n"]);
    }};
}

fn name(reg: Reg) -> String {
    format!("r{}", reg.0)
}

fn literal(kind: Type, value: i64) -> String {
    match kind {
        Type::Narrow => format!("i32({value})"),
        Type::Wide => format!("Wide({}u, {}u)", value as u32, (value >> 32) as u32),
    }
}

fn is_fallible(op: Op) -> bool {
    use Op::*;
    matches!(op, Add | Sub | Mul | Div | Low | Product | Quotient | Sqrt | Hypot)
}

pub fn function_of(kernel: &Kernel, memory: &Memory<'_>) -> String {
    let mut writer = Writer { kernel, memory, text: String::new(), scopes: Vec::new(), names: 0 };
    put!(writer, "fn run(r0: i32) -> u32 {{\nvar exit = 0u;");
    memory.planes.iter().for_each(|plane| put!(writer, "let plane_{plane} = start_of({plane}u);"));
    for (number, node) in
        kernel.nodes.iter().enumerate().skip(1).filter(|(_, node)| node.def == Def::Variable)
    {
        put!(writer, "var r{number} = {};", literal(node.kind, 0));
    }
    kernel.uniforms.iter().for_each(|&reg| writer.evaluate(reg, true, None));
    writer.block(&kernel.body, &[]);
    writer.text + "return 0u;\n}\n"
}

impl Writer<'_> {
    fn fresh(&mut self) -> u32 {
        self.names += 1;
        self.names
    }

    /// A call to the function of `arithmetic.wgsl`.
    fn call(&self, op: Op, a: Reg, b: Reg) -> String {
        format!("{op:?}_{:?}({}, {})", self.kernel.node(a).kind, name(a), name(b)).to_lowercase()
    }

    fn evaluate(&mut self, reg: Reg, is_kept: bool, site: Option<u32>) {
        let node = self.kernel.node(reg);
        let value = match node.def {
            Def::Apply(op, a, b) if is_fallible(op) => {
                let checked = self.fresh();
                put!(self, "let checked_{checked} = {};", self.call(op, a, b));
                site.into_iter().for_each(|site| {
                    self.fail(&format!("checked_{checked}.is_wrong"), &format!("{site}u"))
                });
                format!("checked_{checked}.value")
            }
            Def::Apply(op, a, b) => self.call(op, a, b),
            Def::Constant(value) => literal(node.kind, value),
            Def::Tick => "i32(job.tick)".into(),
            Def::Key => "i32(job.key)".into(),
            Def::Select(test, a, b) => {
                format!("select({}, {}, {} != 0)", name(b), name(a), name(test))
            }
            Def::Load(place, index) => self.memory.load(place, &format!("u32({})", name(index))),
            Def::Travel { way, is_look } => {
                let [x, y, dx, dy] = way.map(name);
                format!(
                    "{}(vec2({x}, {y}), vec2({dx}, {dy}))",
                    if is_look { "look" } else { "travel" }
                )
            }
            Def::Variable => return,
        };
        if is_kept {
            put!(self, "let {} = {value};", name(reg));
        }
    }

    /// What leaves the innermost scope.
    fn way_out(&self) -> &'static str {
        if self.scopes.last().is_some_and(|scope| scope.is_pass) { "continue;" } else { "break;" }
    }

    fn leave(&mut self, label: u32) -> String {
        let (way_out, scope) = (self.way_out(), self.scopes.last_mut().expect("its block is open"));
        if scope.label == label {
            return way_out.into();
        }
        scope.escapes.insert(label);
        format!("exit = {label}u; {way_out}")
    }

    fn fail(&mut self, when: &str, site: &str) {
        let then = match self.scopes.iter().rfind(|scope| scope.is_pass).map(|pass| pass.label) {
            Some(pass) => format!("fault_{pass} = min(fault_{pass}, {site}); {}", self.leave(pass)),
            None => format!("return {site};"),
        };
        put!(self, "if {when} {{ {then} }}");
    }

    fn block(&mut self, body: &[Stmt], folds: &[Fold]) {
        body.iter().for_each(|stmt| self.statement(stmt, folds));
    }

    fn statement(&mut self, stmt: &Stmt, folds: &[Fold]) {
        let index_of = |reg| format!("u32({})", name(reg));
        match *stmt {
            Stmt::Let(reg, site) => self.evaluate(reg, true, site),
            Stmt::Check(reg, site) => self.evaluate(reg, false, Some(site)),
            Stmt::Set { variable, value } => put!(self, "{} = {};", name(variable), name(value)),
            Stmt::Store { place, index, value } => {
                put!(self, "{}", self.memory.store(place, &index_of(index), &name(value)))
            }
            Stmt::Atomic { atomic, place, index, value, old } => {
                let ((word, _), value, old) = (
                    self.memory.reference(place.space, place.word, &index_of(index)),
                    index_of(value),
                    name(old),
                );
                match atomic {
                    Atomic::Read => put!(self, "{old} = i32(atomicLoad(&{word}));"),
                    // An exchange may fail for no reason.
                    Atomic::Replace(expected) => put!(
                        self,
                        "loop {{ let tried = atomicCompareExchangeWeak(&{word}, u32({0}), {value}); {old} = i32(tried.old_value); if tried.exchanged || {old} != {0} {{ break; }} }}",
                        name(expected)
                    ),
                    _ => put!(self, "{old} = i32(atomic{atomic:?}(&{word}, {value}));"),
                }
            }
            Stmt::Fail { when, site } => {
                self.fail(&format!("{} != 0", name(when)), &index_of(site))
            }
            Stmt::If { test, ref then, ref otherwise } => {
                put!(self, "if {} != 0 {{", name(test));
                self.block(then, folds);
                put!(self, "}} else {{");
                self.block(otherwise, folds);
                put!(self, "}}");
            }
            Stmt::Block { label, repeats, ref body } => self.labelled(label, repeats, body, folds),
            Stmt::Exit(label) => put!(self, "{}", self.leave(label)),
            Stmt::Each(ref each) => self.each(each),
            Stmt::Feed { fold, ref values } => self.feed(&folds[fold], values),
        }
    }

    fn labelled(&mut self, label: u32, repeats: bool, body: &[Stmt], folds: &[Fold]) {
        self.scopes.push(Scope { label, is_pass: false, escapes: BTreeSet::new() });
        put!(self, "loop {{");
        self.block(body, folds);
        put!(
            self,
            "{}}}",
            if repeats || matches!(body.last(), Some(Stmt::Exit(_))) { "" } else { "break; " }
        );
        let (escapes, way_out) = (self.scopes.pop().expect("it is open").escapes, self.way_out());
        if let Some(outer) = self.scopes.last_mut().filter(|_| !escapes.is_empty()) {
            outer.escapes.extend(escapes.into_iter().filter(|&label| label != outer.label));
            put!(
                self,
                "if exit != 0u {{ exit = select(exit, 0u, exit == {}u); {way_out} }}",
                outer.label
            );
        }
    }

    fn feed(&mut self, Fold { gather, results }: &Fold, values: &[Reg]) {
        let [results_named, values_named] =
            [&results[..], values].map(|regs| regs.iter().copied().map(name).collect::<Vec<_>>());
        match (gather, &results_named[..], &values_named[..]) {
            (Gather::Sum, [sum], _) => {
                put!(self, "{sum} = {}.value;", self.call(Op::Add, results[0], values[0]))
            }
            (Gather::Total, [low, high], [more, rest @ ..]) => {
                let more_high = rest.first().cloned().unwrap_or(format!("i32({more}.y) >> 31u"));
                put!(
                    self,
                    "{{ let sum = total_of({low}, {high}, {more}, {more_high}); {low} = sum.xy; {high} = i32(sum.z); }}"
                );
            }
            (_, results, values) => {
                let sets: String = results
                    .iter()
                    .zip(values)
                    .map(|(result, value)| format!("{result} = {value}; "))
                    .collect();
                put!(
                    self,
                    "if comes_first({}, {}, {}, {}) {{ {sets}}}",
                    values[0],
                    values[1],
                    results[0],
                    results[1]
                );
            }
        }
    }

    fn each(&mut self, each: &Each) {
        // Far above the labels of blocks.
        let label = 1 << 30 | self.fresh();
        let (passes, opening, depth) = self.members(each, label);
        match each.site {
            Some(site) => {
                put!(self, "{} = work_of({passes}, {});", name(each.work), name(each.outer_work));
                self.fail(&format!("{} == 0", name(each.work)), &format!("{site}u"));
            }
            None => put!(self, "{} = 1i;", name(each.work)),
        }
        for (result, start) in each.folds.iter().flat_map(Fold::starts) {
            put!(self, "{} = {};", name(result), literal(self.kernel.node(result).kind, start));
        }
        put!(self, "var fault_{label} = 0xffffffffu;\n{opening}");
        self.scopes.push(Scope { label, is_pass: true, escapes: BTreeSet::new() });
        self.block(&each.body, &each.folds);
        self.scopes.pop();
        put!(self, "{}", "}".repeat(depth));
        match each.caught {
            Some(caught) => put!(self, "{} = max(i32(fault_{label}), 0i);", name(caught)),
            None => self.fail(&format!("fault_{label} != 0xffffffffu"), &format!("fault_{label}")),
        }
    }

    /// Prepares a loop. Gives how many passes it counts for, the text that opens it and sets its items,
    /// and how many braces close that.
    fn members(&mut self, each: &Each, id: u32) -> (String, String, usize) {
        let items: Vec<_> = each.items.iter().copied().map(name).collect();
        match each.source {
            Source::Range { start, count } => {
                let [start, count] = [start, count].map(name);
                (
                    count.clone(),
                    format!(
                        "for (var nth = 0i; nth < {count}; nth++) {{\n{} = i32(u32({start}) + u32(nth));",
                        items[0]
                    ),
                    1,
                )
            }
            Source::Square { x, y, radius } => {
                let ([x, y, radius], [cell, column, row]) =
                    ([x, y, radius].map(name), [0, 1, 2].map(|nth| &items[nth]));
                put!(self, "let across_{id} = stretch_around(u32({x}), u32({radius}), WIDTH, 0u);");
                put!(self, "let down_{id} = stretch_around(u32({y}), u32({radius}), HEIGHT, 0u);");
                let opening = format!(
                    "for (var line = 0u; line < down_{id}.count; line++) {{ for (var nth = 0u; nth < across_{id}.count; nth++) {{
                    {column} = i32(nth_of(across_{id}, nth)); {row} = i32(nth_of(down_{id}, line)); {cell} = {row} * i32(WIDTH) + {column};
                    if {column} == {x} && {row} == {y} {{ continue; }}"
                );
                (format!("i32(across_{id}.count * down_{id}.count)"), opening, 2)
            }
            Source::Near(Near { x, y, reach, limit, skip, shift, base, starts, members }) => {
                let ([x, y, reach, limit, skip, shift, base], [row, dx, dy]) = (
                    [x, y, reach, limit, skip, shift, base].map(name),
                    [0, 1, 2].map(|nth| &items[nth]),
                );
                put!(
                    self,
                    "let across_{id} = stretch_around(u32({x}), u32({reach}), WIDTH << 16u, u32({shift}));"
                );
                put!(
                    self,
                    "let down_{id} = stretch_around(u32({y}), u32({reach}), HEIGHT << 16u, u32({shift}));"
                );
                let [first, end] =
                    ["bins.x", "bins.y"].map(|bin| self.memory.word(Space::Plane(starts), 0, bin));
                let [its_row, its_x, its_y] =
                    [0, 1, 2].map(|word| self.memory.word(Space::Plane(members), word, "nth"));
                let spans = format!(
                    "for (var span = 0u; span < (down_{id}.count << goes_round(across_{id})); span++) {{
                    let bins = bins_of_span(across_{id}, down_{id}, {base}, span); let first = {first}; let end = {end};"
                );
                put!(self, "var candidates_{id} = 0u;\n{spans} candidates_{id} += end - first; }}");
                let opening = format!(
                    "{spans} for (var nth = first; nth < end; nth++) {{
                    {row} = i32({its_row}); {dx} = short_way({x}, {its_x}, WIDTH << 16u); {dy} = short_way({y}, {its_y}, HEIGHT << 16u);
                    if !is_within({dx}, {dy}, {limit}) || {row} == {skip} {{ continue; }}"
                );
                (format!("i32(candidates_{id})"), opening, 2)
            }
        }
    }
}
