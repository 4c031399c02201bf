//! Where an attribute is stored, and how its bits become a value and back.

use teem_ir::{Atomic, Def, Op, Place, Reg, Space};
use teem_rules::catalog::{BODIES, BodyInfo};
use teem_rules::cell::cells::{LOOSE, MATERIAL_BITS, MOVING, PACKED};
use teem_rules::field::fields::{MAX_LEVEL, WALL};
use teem_rules::record::Column;

use super::{Cell, Creature, Lower, Value};
use crate::{FLOAT_ONE, Kind, OF_PLOTS, Species, Subjects, name_in_code};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub place: Place,
    pub coding: Coding,
    /// What has the entries of its space.
    pub home: Subjects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coding {
    Plain(Kind),
    /// A column of a body or a drive: so many steps of a float make one of its own, or with 0 it is an int.
    Steps {
        step: i64,
        range: [i64; 2],
    },
    Angle {
        step: i64,
    },
    /// A material, or air for none.
    Load,
    Level,
    Matter,
}

impl Location {
    pub fn of_column(body: &BodyInfo, column: Column, range: Option<[i32; 2]>) -> Self {
        let Column { word, shift, bits, is_signed, .. } = column;
        let place =
            Place { space: Space::Rows(body.index()), word: word as u32, shift, bits, is_signed };
        let step =
            if column.steps == 1.0 { 0 } else { (FLOAT_ONE as f64 / column.steps).round() as i64 };
        let most = i64::from(column.mask() >> u32::from(is_signed)).min(i32::MAX.into());
        let range =
            range.map_or([if is_signed { -most } else { 0 }, most], |range| range.map(i64::from));
        let coding = match column.name {
            "heading" => Coding::Angle { step },
            "load" => Coding::Load,
            "trail" => Coding::Steps { step, range: [0, MAX_LEVEL.into()] },
            "vx" | "vy" | "vz" if body.flies => {
                Coding::Steps { step, range: [-64 << 16, 64 << 16] }
            }
            _ => Coding::Steps { step, range },
        };
        Self { place, coding, home: Subjects::Rows(body.index()) }
    }

    /// A column that the body has.
    pub fn named(body: &BodyInfo, name: &str) -> Self {
        Self::of_column(body, body.column(name).expect("its body has it"), None)
    }

    /// `None` for a material.
    pub fn kind(self) -> Option<Kind> {
        match self.coding {
            Coding::Plain(kind) => Some(kind),
            Coding::Steps { step: 0, .. } => Some(Kind::Int),
            Coding::Steps { .. } | Coding::Angle { .. } | Coding::Level => Some(Kind::Float),
            Coding::Load | Coding::Matter => None,
        }
    }
}

/// `name` is as code writes it.
fn location_in(species: &Species, name: &str) -> Option<Location> {
    let (body, rows) = (species.body, Space::Rows(species.body.index()));
    let var =
        species.vars.iter().find(|(own, _)| name_in_code(&own.name) == name).map(|(own, word)| {
            Location {
                place: Place::of(rows, *word as u32, own.value.kind.stored_as()),
                coding: Coding::Plain(own.value.kind),
                home: Subjects::Rows(body.index()),
            }
        });
    let memory = species.memories.iter().find(|(own, ..)| name_in_code(own) == name);
    let column =
        body.column(if name == "carrying" { "load" } else { name }).filter(|_| name != "load");
    var.or(memory.map(|&(_, column, range)| Location::of_column(body, column, Some(range))))
        .or(column.map(|column| Location::of_column(body, column, None)))
}

impl<'a> Lower<'a> {
    /// Each body that has a species of a set, with those.
    pub fn bodies_of(&self, set: u32) -> Vec<(&'static BodyInfo, u32)> {
        let of = |body: &BodyInfo| {
            (0..)
                .zip(&self.model.species)
                .map(|(bit, own)| u32::from(own.body.kind == body.kind) << bit)
                .sum::<u32>()
        };
        BODIES.iter().map(|&body| (body, of(body) & set)).filter(|&(_, own)| own != 0).collect()
    }

    /// The one in a row of the only body that has these species.
    pub fn creature(&mut self, row: Reg, set: u32) -> Creature {
        let species = match set.count_ones() {
            1 => self.b.int(set.ilog2().into()),
            _ => self.b.load(Location::named(self.bodies_of(set)[0].0, "species").place, row),
        };
        Creature { row, species, set, owned: None, is_other: false, way: None }
    }

    /// Each place where a cell or a creature may keep an attribute, with the species that keep it there.
    pub fn locations(&self, thing: &Value<'a>, name: &str) -> Vec<(u32, Location)> {
        let creature = match thing {
            Value::Creature(creature) => creature,
            Value::Cell(cell) => {
                return self
                    .location_of_cells(cell.home(), name)
                    .map(|location| (1, location))
                    .into_iter()
                    .collect();
            }
            _ => return Vec::new(),
        };
        let mut found: Vec<(u32, Location)> = Vec::new();
        for (bit, species) in self.model.species_in(creature.set) {
            let Some(location) = location_in(species, name) else { continue };
            match found.iter_mut().find(|(_, own)| *own == location) {
                Some((set, _)) => *set |= 1 << bit,
                None => found.push((1 << bit, location)),
            }
        }
        found
    }

    fn location_of_cells(&self, home: Subjects, name: &str) -> Option<Location> {
        let name = if home == Subjects::Plots { &format!("{OF_PLOTS}{name}") } else { name };
        let variable =
            self.model.cell_variables.iter().position(|own| name_in_code(&own.name) == name).map(
                |plane| {
                    let kind = self.model.cell_variables[plane].value.kind;
                    Location {
                        place: Place::of(Space::Plane(plane), 0, kind.stored_as()),
                        coding: Coding::Plain(kind),
                        home,
                    }
                },
            );
        // A field may have any name, so teem's own code sees none, and none hides the matter.
        let sees_fields = !self.module.is_built_in(self.unit.span.source) && name != "material";
        let field = self.model.fields.iter().position(|(own, _)| name_in_code(own) == name);
        let field = field.filter(|_| sees_fields).map(|field| Location {
            place: Place::word(Space::Levels(field), 0),
            coding: Coding::Level,
            home,
        });
        field.or(variable).or((name == "material").then_some(Location {
            place: Place::word(Space::Cells, 0),
            coding: Coding::Matter,
            home,
        }))
    }

    /// Whether a cell or a creature is among those that a location is for.
    pub fn keeps(&mut self, thing: &Value<'a>, set: u32) -> Reg {
        match thing {
            Value::Creature(creature) => self.is_among(creature.kin(), set),
            _ => self.b.int(1),
        }
    }

    /// A cell's place in the grids, whose rows are padded.
    fn site(&mut self, cell: Cell) -> Reg {
        let shape = self.model.shape;
        let stride = self.b.int(shape.stride.into());
        if shape.stride == shape.width {
            cell.index
        } else {
            self.b.mul_add(cell.y, stride, cell.x)
        }
    }

    /// The word that has a cell's matter, and the shift of its byte.
    fn byte_of(&mut self, cell: Cell) -> (Reg, Reg) {
        let site = self.site(cell);
        let lane = self.b.with(Op::And, site, 3);
        (self.b.with(Op::Shr, site, 2), self.b.with(Op::Shl, lane, 3))
    }

    /// Its two bits of state.
    fn state_of(&mut self, cell: Cell) -> Reg {
        let (place, (word, shift)) = (Place::word(Space::Cells, 0), self.byte_of(cell));
        self.unit.notes.read.insert(place);
        let word = self.b.load(place, word);
        let byte = self.b.op(Op::Shr, word, shift);
        self.b.with(Op::And, byte, MOVING.into())
    }

    pub fn is_loose(&mut self, cell: Cell) -> Reg {
        let state = self.state_of(cell);
        let bit = self.b.with(Op::And, state, LOOSE.into());
        self.b.is_not(bit, 0)
    }

    pub fn is_powder(&mut self, cell: Cell) -> Reg {
        let state = self.state_of(cell);
        let [is_packed, is_loose] = [PACKED, LOOSE].map(|bits| self.b.is(state, bits.into()));
        self.b.op(Op::Or, is_packed, is_loose)
    }

    /// Its bits, as they were when the step began.
    pub fn bits(&mut self, location: Location, thing: &Value<'a>) -> Reg {
        match (location.coding, thing) {
            (Coding::Matter, &Value::Cell(cell)) => {
                let (word, shift) = self.byte_of(cell);
                let word = self.b.load(location.place, word);
                let byte = self.b.op(Op::Shr, word, shift);
                self.b.with(Op::And, byte, MATERIAL_BITS.into())
            }
            (Coding::Level, &Value::Cell(cell)) => {
                let site = self.site(cell);
                let level = self.b.load(location.place, site);
                self.b.with(Op::And, level, (!WALL).into())
            }
            _ => self.b.load(location.place, thing.index().expect("it is a cell or a creature")),
        }
    }

    pub fn decoded(&mut self, location: Location, bits: Reg) -> Value<'a> {
        let material = Value::Text { id: bits, options: (0..self.model.materials.len()).collect() };
        match location.coding {
            Coding::Plain(kind) => Value::Number(kind, bits),
            Coding::Steps { step: 0, .. } => Value::Number(Kind::Int, bits),
            Coding::Steps { step, .. } | Coding::Angle { step } => {
                let wide = self
                    .b
                    .unary(if location.place.is_signed { Op::Widen } else { Op::Unsigned }, bits);
                Value::Number(
                    Kind::Float,
                    if step.count_ones() == 1 {
                        self.b.with(Op::Shl, wide, step.ilog2().into())
                    } else {
                        self.b.with(Op::Mul, wide, step)
                    },
                )
            }
            Coding::Level => Value::Number(Kind::Float, self.b.raised(bits, 16)),
            Coding::Matter => material,
            Coding::Load => {
                let carries = self.b.is_not(bits, 0);
                self.maybe(carries, material)
            }
        }
    }

    /// The value has the location's kind, and is in its range.
    pub fn encoded(&mut self, location: Location, value: &Value<'a>) -> Reg {
        let reg = match *value {
            Value::Number(_, reg) | Value::Text { id: reg, .. } => reg,
            Value::Maybe { present, ref value, .. } => {
                let (some, none) = (self.encoded(location, value), self.b.int(0));
                return self.b.select(present, some, none);
            }
            _ => return self.b.int(0),
        };
        let (reg, step) = match location.coding {
            Coding::Steps { step: step @ 1.., .. } | Coding::Angle { step } => (reg, step),
            Coding::Level => (self.b.clamp(reg, 0, i64::from(MAX_LEVEL) << 16), 1 << 16),
            _ => return reg,
        };
        // A value that is handed on as it was read needs no rounding.
        if let Def::Apply(Op::Shl, wide, count) = self.b.def(reg)
            && let Def::Apply(Op::Widen | Op::Unsigned, bits, _) = self.b.def(wide)
            && matches!(self.b.def(bits), Def::Load(place, _) if place == location.place)
            && self.b.constant(count).is_some_and(|count| 1 << count == step)
        {
            return bits;
        }
        let raised = self.b.with(Op::Add, reg, step / 2);
        let mut steps = self.b.with(Op::Div, raised, step);
        if let Coding::Angle { .. } = location.coding {
            steps = self.b.with(Op::Mod, steps, 360 * FLOAT_ONE / step);
        }
        self.b.unary(Op::Low, steps)
    }

    /// Stores bits in the row, or the cell, with this index.
    pub fn commit(&mut self, location: Location, index: Reg, bits: Reg) {
        if !matches!(location.coding, Coding::Level | Coding::Matter) {
            return self.b.store(location.place, index, bits);
        }

        let cell = self.cell_numbered(Subjects::Cells, index);
        if location.coding == Coding::Matter {
            return self.commit_matter(location.place, cell, bits);
        }
        let site = self.site(cell);
        let old = self.b.load(location.place, site);
        let is_open = self.b.is_above(old, -1);
        self.b.when(is_open, |b| b.store(location.place, site, bits));
    }

    /// As the brush does, it marks a new wall in the fields at once.
    fn commit_matter(&mut self, place: Place, cell: Cell, material: Reg) {
        let (model, (word, shift), site) = (self.model, self.byte_of(cell), self.site(cell));
        let mut flags: Vec<u32> = (0..)
            .zip(&model.materials)
            .map(|(id, (_, fresh))| fresh ^ id)
            .filter(|&flag| flag != 0)
            .collect();
        flags.sort_unstable();
        flags.dedup();
        let fresh = flags.into_iter().fold(material, |fresh, flag| {
            let having = (0..)
                .zip(&model.materials)
                .map(|(id, (_, fresh))| u64::from(fresh ^ id == flag) << id)
                .sum();
            let has = self.b.has_bit(having, material);
            let flag = self.b.with(Op::Mul, has, flag.into());
            self.b.op(Op::Xor, fresh, flag)
        });
        let old = self.b.load(place, word);
        let old = self.b.op(Op::Shr, old, shift);
        let (old, was) =
            (self.b.with(Op::And, old, 255), self.b.with(Op::And, old, MATERIAL_BITS.into()));
        let (changes, change) = (self.b.differ(was, material), self.b.op(Op::Xor, old, fresh));
        let change = self.b.op(Op::Shl, change, shift);
        self.b.when(changes, |b| {
            b.atomic(Atomic::Xor, place, word, change);
            for (field, &(_, walls)) in model.fields.iter().enumerate() {
                let (is_wall, wall, place) = (
                    b.has_bit(walls, material),
                    b.int(WALL.into()),
                    Place::word(Space::Levels(field), 0),
                );
                let level = b.load(place, site);
                let level = b.with(Op::And, level, (!WALL).into());
                let level = b.select(is_wall, wall, level);
                b.store(place, site, level);
            }
        });
    }
}
