//! A crowd as bytes, in the format that `docs/crowds.md` describes.

use teem_nav::{Atlas, Recipe};
use xxhash_rust::xxh3::xxh3_64;

use crate::crowd::{MOST_UNITS, RADII};
use crate::error::ensure;
use crate::ground::Ground;
use crate::member::{CORE, Detour, Member, Order, Patience, Size};
use crate::placing::Occupancy;
use crate::vector::{Vector, vector};
use crate::{Crowd, Error, ErrorKind, Result, State, UnitId};

const MAGIC: &[u8; 8] = b"TEEMCRWD";
const VERSION: u64 = 1;
/// A state's place here is its number in a save.
const STATES: [State; 5] =
    [State::Idle, State::Moving, State::Waiting, State::Arrived, State::NoWay];
/// Counters stay below this, so that they can go on counting.
const MOST_COUNTED: u64 = 1 << 62;

impl Crowd {
    /// The whole crowd with its level. What [`restore`](Self::restore) makes of these bytes goes on
    /// exactly as this crowd does, on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut atlas = Atlas::new(self.level().clone());
        atlas.bake(self.ground.template(), Recipe::NOTHING)?;
        let level = atlas.to_bytes();

        let mut out = Writer(MAGIC.to_vec());
        out.words([VERSION, level.len() as u64]);
        out.0.extend(level);
        out.words([self.now.cast_unsigned(), self.next_id, self.is_at_rest.into()]);
        out.words([self.members.len() as u64]);
        self.members.iter().for_each(|member| out.member(member));
        out.words([xxh3_64(&out.0)]);
        Ok(out.0)
    }

    /// The crowd that [`save`](Self::save) gave these bytes for, in this release or an earlier one.
    pub fn restore(bytes: &[u8]) -> Result<Self> {
        ensure!(BadSave: bytes.starts_with(MAGIC), "these bytes are not a saved crowd");
        let version = Reader(&bytes[MAGIC.len()..]).word()?;
        ensure!(
            BadSave: version == VERSION,
            "the crowd was saved in format {version}, and this release reads format {VERSION}"
        );
        let (body, sum) = bytes.split_last_chunk().expect("the version was read");
        check(xxh3_64(body) == u64::from_le_bytes(*sum), "its checksum is wrong")?;

        let mut from = Reader(body);
        from.bytes(MAGIC.len() as u64 + 8)?;
        let length = from.word()?;
        let atlas = Atlas::from_bytes(from.bytes(length)?).map_err(damaged)?;
        let maps = atlas.all_maps().first().ok_or_else(|| damaged("it has no template"))?;
        let mut crowd = Self::with_template(atlas.level(), maps.template()).map_err(damaged)?;
        crowd.now = from.below(MOST_COUNTED)?.cast_signed();
        crowd.next_id = from.below(MOST_COUNTED)?;
        crowd.is_at_rest = from.flag()?;

        let mut occupancy = Occupancy::of([]);
        for _ in 0..from.below(MOST_UNITS as u64 + 1)? {
            let member = from.member(&crowd.ground)?;
            let is_in_order = crowd.members.last().is_none_or(|last| last.id < member.id);
            check(is_in_order && member.id.0 < crowd.next_id, "its units are out of order")?;
            let has_room =
                occupancy.has_room(&crowd.ground, member.place, member.size, CORE - 0.01);
            check(has_room, "a unit is in a wall or in another unit")?;
            occupancy.insert(member.place, member.size);
            crowd.members.push(member);
        }
        check(from.0.is_empty(), "it goes on past its last unit")?;
        Ok(crowd)
    }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::BadSave, format!("the saved crowd is damaged: {why}"))
}

fn check(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

struct Writer(Vec<u8>);

impl Writer {
    fn words<const N: usize>(&mut self, words: [u64; N]) {
        self.0.extend(words.into_iter().flat_map(u64::to_le_bytes));
    }

    fn numbers<const N: usize>(&mut self, numbers: [f64; N]) {
        self.words(numbers.map(f64::to_bits));
    }

    fn member(&mut self, member: &Member) {
        let Member { id, place, velocity, size, speed, state, stir, order, detour } = member;
        let state = STATES.iter().position(|it| it == state).expect("all states are listed");
        self.words([id.0, state as u64]);
        self.numbers([place.x, place.y, velocity.x, velocity.y, size.radius, *speed, *stir]);
        self.words([detour.is_some().into()]);
        if let Some(Detour { ahead_of, time }) = detour {
            self.words([ahead_of.0, time.to_bits()]);
        }
        self.words([order.is_some().into()]);
        let Some(order) = order else { return };
        let Order { target, ticket, leash, is_shut_out, pressing, stalling, pause, wriggle } =
            *order;
        self.words([ticket.cast_unsigned(), is_shut_out.into(), leash.is_some().into()]);
        self.numbers([leash.unwrap_or(0.0), target.x, target.y, pause, wriggle]);
        self.numbers([pressing.nearest, pressing.spent, stalling.nearest, stalling.spent]);
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: u64) -> Result<&'a [u8]> {
        let taken = usize::try_from(count).ok().and_then(|count| self.0.split_off(..count));
        taken.ok_or_else(|| damaged("it ends too soon"))
    }

    fn word(&mut self) -> Result<u64> {
        Ok(u64::from_le_bytes(self.bytes(8)?.try_into().expect("there are eight")))
    }

    fn below(&mut self, limit: u64) -> Result<u64> {
        let word = self.word()?;
        check(word < limit, "a count is out of range").map(|()| word)
    }

    fn flag(&mut self) -> Result<bool> {
        Ok(self.below(2)? == 1)
    }

    fn number(&mut self) -> Result<f64> {
        let number = f64::from_bits(self.word()?);
        check(number.is_finite(), "a number is not finite").map(|()| number)
    }

    fn vector(&mut self) -> Result<Vector> {
        Ok(vector(self.number()?, self.number()?))
    }

    fn place(&mut self, ground: &Ground) -> Result<Vector> {
        let place = self.vector()?;
        check(ground.holds(place), "a place is off the map").map(|()| place)
    }

    fn patience(&mut self) -> Result<Patience> {
        Ok(Patience { nearest: self.number()?, spent: self.number()? })
    }

    fn member(&mut self, ground: &Ground) -> Result<Member> {
        let (id, state) = (UnitId(self.word()?), STATES[self.below(STATES.len() as u64)? as usize]);
        let (place, velocity) = (self.place(ground)?, self.vector()?);
        let (radius, speed, stir) = (self.number()?, self.number()?, self.number()?);
        check(RADII.contains(&radius) && speed > 0.0, "a radius or a speed is out of range")?;
        let detour = self.flag()?.then(|| self.detour()).transpose()?;
        let order = self.flag()?.then(|| self.order(ground)).transpose()?;
        Ok(Member {
            id,
            place,
            velocity,
            size: Size::of(radius),
            speed,
            state,
            stir,
            order,
            detour,
        })
    }

    fn detour(&mut self) -> Result<Detour> {
        Ok(Detour { ahead_of: UnitId(self.word()?), time: self.number()? })
    }

    fn order(&mut self, ground: &Ground) -> Result<Order> {
        let (ticket, is_shut_out) = (self.word()?.cast_signed(), self.flag()?);
        let leash = self.flag()?.then_some(self.number()?);
        let (target, pause, wriggle) = (self.place(ground)?, self.number()?, self.number()?);
        let (pressing, stalling) = (self.patience()?, self.patience()?);
        Ok(Order { target, ticket, leash, is_shut_out, pressing, stalling, pause, wriggle })
    }
}
