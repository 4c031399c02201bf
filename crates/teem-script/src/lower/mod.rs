//! From a function's syntax to a kernel's statements. Every call is inlined, and every kind is known.
//!
//! Some things show only part of the way through, such as that a loop needs an order. The function is
//! then compiled again, with a hint.

mod acts;
mod attributes;
mod births;
mod builtins;
mod calls;
mod contact;
mod contests;
mod expressions;
mod flow;
mod folds;
mod groups;
mod heredity;
mod locations;
mod loops;
mod moves;
mod numbers;
mod settings;
mod statements;
mod tallies;
mod value;
mod writes;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ruff_text_size::Ranged;
use teem_ir::{Def, Op, Reg, Type};

use crate::build::Builder;
use crate::mistake::Span;
use crate::module::Role;
use crate::plan::{Notes, Plan};
use crate::{Kind, Model, Module};
pub use calls::Bound;
pub use contests::Prize;
use flow::{Env, Key, Label};
pub use groups::{Group, Kin};
pub use locations::{Coding, Location};
use loops::Unordered;
pub use value::{Cell, Creature, Owned, Value};
pub use writes::Write;

/// Expressions and statements that may be compiled in all, and within one another.
const MOST_EFFORT: usize = 400_000;
const DEEPEST: usize = 100;

/// Why compiling a function has ended early.
pub enum Stop {
    Mistake(Span, String),
    /// There is a new hint.
    Retry,
    /// The metric at this position among the functions must be compiled first.
    Need(usize),
}

pub type Result<T> = std::result::Result<T, Stop>;

/// A place in the code, as one chain of calls reaches it.
pub type Spot = u32;

/// A function with a contest or a birth runs several times in a step, with the same draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Up to its contested act, to file its claim.
    Claim,
    /// To count its births.
    Count,
    /// With its effects.
    Final,
}

/// The names of one call, or of one generator.
pub struct Scope<'a> {
    id: Spot,
    source: usize,
    /// Those that it assigns to anywhere.
    locals: BTreeSet<&'a str>,
    parent: Option<Rc<Self>>,
}

/// All that a generator keeps of the place where it was written.
#[derive(Clone)]
pub struct Context<'a> {
    env: Env<'a>,
    scope: Rc<Scope<'a>>,
    call: Spot,
    /// A hash of the passes that the loops around are in, which makes their draws differ.
    chain: Reg,
    /// Whether it may be run any number of times, and so can change nothing.
    is_pure: bool,
}

/// What earlier attempts have found out.
#[derive(Default)]
pub struct Hints<'a> {
    ordered: BTreeSet<Spot>,
    /// Names that each pass of an unordered loop has to itself.
    own_to_a_pass: BTreeSet<(Spot, Key<'a>)>,
    /// What an ordered loop hands from pass to pass, each with a value of its widest kind.
    carried: BTreeMap<(Spot, Key<'a>), Value<'a>>,
}

/// One function with a decorator, while it is compiled.
pub struct Unit<'a> {
    pub role: Role,
    pub span: Span,
    /// The metrics that wait for this one, and this one.
    pub waiting: Vec<usize>,
    /// It makes its draws differ from those of other functions.
    pub salt: u32,
    /// A bit for each species that it runs for.
    pub species: u32,
    /// For a drive, what the names of its columns start with.
    pub prefix: String,
    pub notes: Notes,
    pub hints: Hints<'a>,
    spots: BTreeMap<(Spot, Span), Spot>,
    purposes: BTreeMap<(Spot, u32), u32>,
}

/// One run of it, for one kind of subject.
pub struct Run<'a> {
    pub mode: Mode,
    pub subject: Value<'a>,
    /// The key of the subject's draws.
    key: Reg,
    /// The product of the passes of the loops around.
    work: Reg,
    /// In a group: a hash of the members so far, and the id or index of the last.
    trail: Reg,
    identity: Reg,
    /// In a run for claims: the label that ends it, and the variable for whom it has displaced.
    pub ending: Option<(u32, Reg)>,
    is_dead: bool,
    labels: Vec<Label<'a>>,
    unordered: Vec<Unordered<'a>>,
    /// The functions that are being inlined.
    calls: Vec<Span>,
    /// Each claim's outcome, and what it was for.
    claims: Vec<(Reg, Value<'a>)>,
    /// How many outermost loops have been closed at each spot. `None` amid loops that not every run has.
    pub closed: Option<BTreeMap<Spot, u32>>,
}

pub struct Lower<'a> {
    pub module: &'a Module,
    pub model: &'a Model,
    pub b: Builder,
    pub plan: Plan,
    pub unit: Unit<'a>,
    pub run: Run<'a>,
    cx: Context<'a>,
    /// By number. The materials come first.
    texts: Vec<String>,
    /// What else is known, once a truth is.
    implications: BTreeMap<(Reg, bool), Vec<(Reg, bool)>>,
    effort: usize,
    nesting: usize,
}

impl<'a> Unit<'a> {
    pub fn new(role: Role, name: &str, span: Span, species: u32) -> Self {
        let salt = name.bytes().fold(role as u32, |salt, byte| {
            teem_fixed::scramble(salt ^ u32::from(byte)).wrapping_add(1)
        });
        let (waiting, prefix, notes, hints, spots, purposes) = Default::default();
        Self { role, span, waiting, salt, species, prefix, notes, hints, spots, purposes }
    }
}

impl<'a> Run<'a> {
    fn new(b: &mut Builder, mode: Mode, subject: Value<'a>) -> Self {
        let (zero, work) = (b.int(0), b.int(1));
        let ((labels, unordered, calls, claims), closed) =
            (Default::default(), Some(BTreeMap::new()));
        Self {
            mode,
            subject,
            key: zero,
            work,
            trail: zero,
            identity: zero,
            ending: None,
            is_dead: false,
            labels,
            unordered,
            calls,
            claims,
            closed,
        }
    }
}

impl Context<'_> {
    fn new(b: &mut Builder, source: usize) -> Self {
        let scope = Rc::new(Scope { id: 0, source, locals: BTreeSet::new(), parent: None });
        Self { env: Env::default(), scope, call: 0, chain: b.int(0), is_pure: false }
    }
}

impl<'a> Lower<'a> {
    pub fn new(module: &'a Module, model: &'a Model, plan: Plan) -> Self {
        let mut b = Builder::new();
        Self {
            module,
            model,
            plan,
            unit: Unit::new(Role::Helper, "", Span::default(), 0),
            run: Run::new(&mut b, Mode::Final, Value::None),
            cx: Context::new(&mut b, 0),
            b,
            texts: model.materials.iter().map(|(name, _)| name.clone()).collect(),
            implications: BTreeMap::new(),
            effort: 0,
            nesting: 0,
        }
    }

    /// Starts a run for a cell, a creature, or with `None` for the world.
    pub fn begin(&mut self, mode: Mode, subject: Value<'a>) {
        (self.cx, self.nesting) = (Context::new(&mut self.b, self.unit.span.source), 0);
        self.run = Run::new(&mut self.b, mode, subject.clone());
        let identity = match subject {
            // Ids are under 2³¹, so no cell shares a key with a creature.
            Value::Cell(cell) => self.b.with(Op::Xor, cell.index, -1),
            Value::Creature(me) => self.id(me),
            _ => self.b.int(0),
        };
        let key = self.b.node(Type::Narrow, Def::Key);
        self.run.key = self.b.mix(key, identity);
    }

    pub fn span(&self, at: &(impl Ranged + ?Sized)) -> Span {
        Span::new(self.cx.scope.source, at.range())
    }

    pub fn refuse<T>(&self, span: Span, why: impl Into<String>) -> Result<T> {
        Err(Stop::Mistake(span, why.into()))
    }

    pub fn spot(&mut self, span: Span) -> Spot {
        let next = self.unit.spots.len() as Spot + 1;
        *self.unit.spots.entry((self.cx.call, span)).or_insert(next)
    }

    /// It is a fault here if `when` is true.
    pub fn fail(&mut self, when: Reg, span: Span, why: &str) {
        if self.b.constant(when) != Some(0) && !self.cx.env.known.contains(&(when, false)) {
            let site = self.plan.site(span, why);
            self.b.fail(when, site);
            self.assume(when, false);
        }
    }

    pub fn checked(&mut self, op: Op, a: Reg, b: Reg, span: Span) -> Reg {
        self.b.checked(op, a, b, || self.plan.site(span, numbers::OVERFLOW))
    }

    /// The `nth` key of this place in the code. It changes from tick to tick, and is the same for all subjects.
    pub fn purpose(&mut self, span: Span, nth: u32) -> Reg {
        let (spot, next) = (self.spot(span), self.unit.purposes.len() as u32);
        let number = *self.unit.purposes.entry((spot, nth)).or_insert(next);
        let purpose = self.b.int(teem_fixed::scramble(self.unit.salt.wrapping_add(number)).into());
        let key = self.b.node(Type::Narrow, Def::Key);
        self.b.mix(key, purpose)
    }

    /// 32 random bits, which are the same in every run of this step.
    pub fn draw(&mut self, span: Span, nth: u32) -> Reg {
        let key = if self.b.constant(self.cx.chain) == Some(0) {
            self.run.key
        } else {
            self.b.mix(self.run.key, self.cx.chain)
        };
        let purpose = self.purpose(span, nth);
        self.b.mix(key, purpose)
    }

    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.effort += 1;
        if self.effort > MOST_EFFORT || self.b.size() > MOST_EFFORT {
            return self
                .refuse(self.unit.span, "the rules are too large once every call is written out; call large functions from fewer places");
        }
        if self.nesting >= DEEPEST {
            return self.refuse(span, "with the calls that lead here, this is nested beyond the limit of 100 levels; give a part of it a name first");
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result
    }

    /// Whether it is in a loop that has an order.
    pub fn is_repeating(&self) -> bool {
        self.run.labels.iter().any(|label| label.jump == flow::Jump::Break)
    }

    /// Whether a run for claims may have ended before it gets here.
    pub fn may_have_ended(&self) -> bool {
        self.run.mode == Mode::Claim && self.cx.env.has_contested
    }

    pub fn int(&mut self, value: i64) -> Value<'a> {
        Value::Number(Kind::Int, self.b.int(value))
    }

    pub fn bool(&mut self, value: bool) -> Value<'a> {
        Value::Number(Kind::Bool, self.b.int(value.into()))
    }

    pub fn text(&mut self, text: &str) -> Value<'a> {
        let id = self.texts.iter().position(|own| own == text).unwrap_or_else(|| {
            self.texts.push(text.into());
            self.texts.len() - 1
        });
        Value::Text { id: self.b.int(id as i64), options: [id].into() }
    }
}
