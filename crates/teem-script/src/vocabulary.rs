//! Every name that rules are given. Calls are checked against this, and the reference is written from it.

/// What has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Decorator,
    World,
    Creature,
    /// The creature whose turn it is.
    Me,
    Cell,
    Groups,
    Draws,
    Maths,
    Answers,
    Others,
}

#[derive(Debug)]
pub struct Entry {
    pub owner: Owner,
    /// As in a `.pyi` file. No type has a comma.
    pub signature: &'static str,
    pub about: &'static str,
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.signature.split(['(', ':']).next().unwrap_or_default()
    }

    /// Each parameter as it is written, or `None` if this is no function.
    pub fn parameters(&self) -> Option<impl Iterator<Item = &'static str>> {
        let (list, _) = self.signature.split_once('(')?.1.rsplit_once(") ->")?;
        Some(list.split(", ").filter(|parameter| !parameter.is_empty()))
    }

    /// Without its types.
    pub fn usage(&self) -> String {
        let bare = |parameter: &str| {
            let name = parameter.split(':').next().unwrap_or_default();
            parameter.split_once(" = ").map_or(name.into(), |(_, default)| {
                format!("{name}={}", default.replace("...", "…"))
            })
        };
        let list = self
            .parameters()
            .map(|all| format!("({})", all.map(bare).collect::<Vec<_>>().join(", ")));
        self.name().to_owned() + &list.unwrap_or_default()
    }
}

pub fn find(owners: &[Owner], name: &str) -> Option<&'static Entry> {
    VOCABULARY.iter().find(|entry| owners.contains(&entry.owner) && entry.name() == name)
}

pub fn names(owners: &[Owner]) -> impl Iterator<Item = &str> {
    VOCABULARY.iter().filter(|entry| owners.contains(&entry.owner)).map(|entry| entry.name())
}

pub const FUNCTIONS: &[Owner] =
    &[Owner::Groups, Owner::Draws, Owner::Maths, Owner::Answers, Owner::Others];
/// Attributes that give way to a variable of their name.
pub const YIELDING: [&str; 3] = ["plot", "hidden", "upkeep"];

macro_rules! vocabulary {
    ($($owner:ident { $($signature:literal $about:literal,)* })*) => {
        pub const VOCABULARY: &[Entry] = &[$($(Entry { owner: Owner::$owner, signature: $signature, about: $about },)*)*];
    };
}

vocabulary! {
    Decorator {
        "start(*who: Who) -> Decorator" "Runs once for each, as the world is made, and for a creature that a brush or an edit brings. `who` is `cells`, `plots` or species.",
        "step(*who: Who, every: int = 1) -> Decorator" "Runs in every tick, after the built-in passes, in the order written. With `every`, only where `tick` is a multiple of it.",
        "drive(function: Any = ..., **vars: float) -> Any" "Runs for a species that lists it in `drives`. Its further arguments, with their defaults, are its settings, which may name a species. `@drive(belly=1.0)` gives those species a variable. A drive may assign to its own creature's variables.",
        "metric(function: F) -> F" "Gives a number, which becomes a column, a plot and a JSON key. In other rules its name stands for its value at the start of the tick.",
        "stop(function: F) -> F" "Is asked after every tick. Once it is true, the run ends there.",
        "colour(*who: Who) -> Decorator" "Gives `\"#rrggbb\"`, `ramp(share)`, or `None` for the usual look. A cell's colour shows where it is air.",
    }
    World {
        "cells: Group[Cell]" "Every cell. Each species' name is likewise the group of its creatures.",
        "plots: Any" "Every plot, a square of 8 by 8 cells. Outside a function, `plots.grass = 1.0` declares a variable of them.",
        "tick: int" "How many ticks are over: 0 in the first.",
        "width: int" "In cells.",
        "height: int" "In cells.",
        "pi: float" "3.14159…",
    }
    Creature {
        "id: int" "Stays the same for life.",
        "species: Species" "Compare it with a species' name, or use it as one.",
        "x: float" "In cells, to the right. Places are kept to 1/65,536 of a cell.",
        "y: float" "In cells, down.",
        "z: float" "In cells, deep; 0 in a flat world.",
        "vx: float" "Its last move. An agent or a steerer can assign its own.",
        "vy: float" "The same, down.",
        "vz: float" "The same, deep.",
        "heading: float" "From 0 to under 360 degrees: 0 is to the right, and 90 is down.",
        "age: int" "In ticks.",
        "carrying: str | None" "The material of its load.",
        "drive: str | None" "The drive that fired last.",
        "hidden: bool" "Whether it is in an exit or a shortcut, where nothing touches it.",
        "upkeep: float" "How much food it needs, as a share of its species' usual. What it evolves of speed, size and sight changes that.",
        "cell: Cell" "The cell that it was in when the step began.",
        "near(species: Kin, radius: float) -> Group[Creature]" "The others whose centres are at most `radius` from its own, across wrapping edges. `species` may be a tuple of several.",
        "nearest(species: Kin, radius: float = ...) -> Creature | None" "The nearest of those. A tie goes by a random draw.",
        "touching(species: Kin, reach: float = ...) -> Group[Creature]" "Those that came within `reach` of it at any moment of their last moves, with no matter between. By default that is the sum of their sizes.",
        "distance(target: Target) -> float" "To a creature, a cell's middle or an `(x, y)`, the short way round.",
        "offset(target: Target) -> Point" "The same as `(dx, dy)`, or in space `(dx, dy, dz)`.",
        "sees(target: Target) -> bool" "Whether no matter lies between.",
    }
    Me {
        "move_to(target: Target) -> None" "Goes there in a straight line, and stops short of matter and of the world's walls.",
        "forward(distance: float) -> None" "Goes that far along its heading, and stops likewise.",
        "turn(degrees: float) -> None" "Turns clockwise, at once.",
        "face(target: Target) -> None" "Turns to a creature, a cell or an `(x, y)`.",
        "die() -> None" "It is gone when the step ends. The rest of the function still runs.",
        "hatch(species: Species = ...) -> Me" "Gives a newborn at its place, with its heading and variables. The newborn can be assigned to, turned and moved.",
        "claim(target: T | Iterable[T] | None) -> T | None" "Contests the sole right to assign to a cell or a creature in this step.",
        "occupy(target: Cell | Iterable[Cell] | None) -> bool" "Contests a leap to an open cell that held no creature when the step began.",
        "eat(target: Creature | Iterable[Creature] | None) -> Creature | None" "Contests another creature, which dies. One that is eaten eats nothing in that step.",
        "take(target: Cell | Iterable[Cell] | None) -> bool" "Contests a cell's matter, if it carries nothing.",
        "drop(target: Cell | Iterable[Cell] | None) -> bool" "Contests an open cell for its load.",
    }
    Cell {
        "x: int" "Its column.",
        "y: int" "Its row.",
        "material: str" "A material's name, or `\"air\"`.",
        "loose: bool" "Whether its matter is falling, sliding or flowing.",
        "powder: bool" "Whether its matter is a powder, loose or packed.",
        "plot: Cell" "The plot that it lies in. That has its own variables, `around`, `sides` and `at`, and its middle as `x` and `y`. It can be claimed.",
        "around(radius: int = 1) -> Group[Cell]" "The square around it, without its middle. No cell comes twice.",
        "sides() -> Group[Cell]" "The four beside it.",
        "at(dx: int, dy: int) -> Cell | None" "The cell that far off, or `None` past a wall of the world.",
        "creatures(species: Kin = ...) -> Group[Creature]" "Those in it, by default of every species.",
        "hatch(species: Species) -> Me" "Gives a newborn in its middle.",
    }
    Groups {
        "len(group: Iterable[Any]) -> int" "How many members it has. A generator will do.",
        "sum(group: Iterable[float], start: float = 0) -> Any" "Exact, in any order.",
        "mean(group: Iterable[float], default: Any = ...) -> float" "Of an empty group it is an error, unless there is a `default`: `mean((o.age for o in group), default=0)`.",
        "any(group: Iterable[Any]) -> bool" "Whether any member is true.",
        "all(group: Iterable[Any]) -> bool" "Whether every member is true.",
        "min(*values: Any, key: Any = ..., default: Any = ...) -> Any" "Of a group, or of several values. Among members, a tie goes by a random draw.",
        "max(*values: Any, key: Any = ..., default: Any = ...) -> Any" "Likewise.",
        "choice(group: Iterable[T]) -> T | None" "A member of a group or a tuple at random, or `None` of an empty group.",
        "nth(group: Iterable[T], position: int) -> T | None" "Counts from 0 among cells or plots in reading order, or a species by id. It may be narrowed by `if`.",
        "having(drive: str) -> Kin" "The species that list a drive of this name or kind.",
        "find(species: Kin, id: int) -> Creature | None" "The living one of these species that has this id.",
        "range(start: int, stop: int = ..., step: int = 1) -> Group[int]" "As in Python.",
    }
    Draws {
        "random() -> float" "From 0 to under 1.",
        "randint(low: int, high: int) -> int" "With both ends.",
        "uniform(low: float, high: float) -> float" "Evenly between the two.",
        "normal(mean: float = 0, sd: float = 1) -> float" "From a normal distribution.",
        "chance(p: float) -> bool" "True with that probability.",
    }
    Maths {
        "abs(x: N) -> N" "Its size.",
        "round(x: float, digits: int = ...) -> Any" "To the nearest, and a half to the even.",
        "floor(x: float) -> int" "Rounds down.",
        "ceil(x: float) -> int" "Rounds up.",
        "int(x: float) -> int" "Rounds toward zero. Of a species, it is its position in the scene.",
        "float(x: float) -> float" "The same number, as a float.",
        "bool(x: Any) -> bool" "Whether it is true.",
        "sqrt(x: float) -> float" "The square root.",
        "hypot(x: float, y: float, z: float = ...) -> float" "The length of a vector.",
        "exp(x: float) -> float" "e to that power.",
        "log(x: float, base: float = ...) -> float" "The natural logarithm, or that to a base.",
        "sin(degrees: float) -> float" "The sine.",
        "cos(degrees: float) -> float" "The cosine.",
        "atan2(y: float, x: float) -> float" "The direction of `(x, y)`, from -180 to 180 degrees.",
    }
    Answers {
        "toward(target: Target, speed: float = ...) -> Answer" "A drive goes to a creature, a cell or an `(x, y)`. Steerers, pathers and agents heed a `speed`, within their limits.",
        "away(target: Target, speed: float = ...) -> Answer" "It goes from one.",
        "heading(degrees: float, speed: float = ...) -> Answer" "It goes that way.",
        "stay() -> Answer" "It stands.",
        "skip(reason: str = ...) -> Answer" "It leaves the choice to other drives. The window shows the reason.",
        "ramp(share: float) -> str" "A colour from dark violet at 0, through green, to yellow at 1.",
    }
    Others {
        "tally(name: str, amount: int = 1, of: Species = ...) -> None" "Adds to a count that lasts through the run, and is the metric `NAME`, or `NAME_SPECIES`.",
        "hasattr(creature: Any, name: str) -> bool" "Whether its species has this variable.",
        "getattr(creature: Any, name: str, default: Any) -> Any" "That variable, or the default if its species has none.",
    }
}

/// What those who come from Python, Mesa or NetLogo reach for, and what to write instead.
pub const HABITS: &[(&[&str], &str)] = &[
    (&["self"], "name the function's argument `me`, and write that"),
    (&["true", "false", "null", "nobody"], "write `True`, `False` or `None`"),
    (&["math", "np", "numpy", "statistics"], "write the function alone, such as `sqrt(x)`"),
    (
        &["print", "open", "input", "eval", "exec"],
        "rules reach no console and no file; record a number with `@metric`",
    ),
    (
        &["sorted", "sort", "first"],
        "a group has no order; write `min(group, key=…)` or `choice(group)`",
    ),
    (
        &["list", "filter", "map", "append", "extend", "remove", "pop"],
        "a group is fixed; write a generator, as in `(o for o in group if o.size > 1)`",
    ),
    (
        &["set", "dict"],
        "rules have no sets; count the values of a range, as in `sum(any(c.kind == k for c in cells) for k in range(9))`",
    ),
    (&["reversed", "enumerate", "zip"], "go over a `range`, and index a tuple with its numbers"),
    (&["divmod"], "write `a // b` and `a % b`"),
    (&["pow"], "write `a ** b`"),
    (&["count"], "write `len(group)`"),
    (&["ticks", "time"], "write `tick`"),
    (&["patches", "grid"], "write `cells`"),
    (
        &["neighbors", "neighbours", "neighborhood"],
        "write `me.near(species, radius)` or `cell.around(1)`",
    ),
    (&["pos", "position", "xcor", "ycor"], "write `x` and `y`"),
    (&["kill"], "write `me.eat(other)`, or `me.die()` for oneself"),
    (&["reproduce", "spawn"], "write `me.hatch()`"),
    (&["inf"], "write a large number, such as `2e9`"),
    (&["radians", "degrees"], "angles are always in degrees, so leave this out"),
];

pub fn habit(name: &str) -> Option<&'static str> {
    HABITS.iter().find(|(names, _)| names.contains(&name)).map(|(_, cure)| *cure)
}
