//! The tuned twin of a microbe's tick: the same small rules, each run over a batch of one species
//! in a loop simple enough to become vector instructions. Drives other than `sniff`
//! run one microbe at a time, so a new drive needs nothing here.

use teem_fixed::builtins::vec3i;
use teem_fixed::draw;
use teem_rules::choice::choices::{Choice, Entry, hear, no_choice};
use teem_rules::intent::intents::{Intent, intend};
use teem_rules::microbe::drives::SNIFF;
use teem_rules::microbe::drives::microbe_ask;
use teem_rules::microbe::drives::sniff::rule::{
    Smell, answer_to_smell, antenna_site, antennae_at, appeal, scent_followed,
};
use teem_rules::microbe::intents::microbe_intents::obey;
use teem_rules::microbe::motion::microbe_motion::*;
use teem_rules::microbe::record::WORDS;
use teem_rules::microbe::record::microbe_record::*;
use teem_rules::record::Record;
use teem_rules::stack::stacks::{DRIVE_KIND, salt_of};
use teem_rules::world::access::{NOWHERE, World};

use super::marks::{Dealt, Mark};
use crate::backend::cpu::batches::{entries, next_batch};
use crate::backend::cpu::lanes::Lanes;
use crate::state::{Variables, View};

pub const BATCH: usize = 256;

#[inline(always)]
fn mark_of(microbe: Microbe, strain: Strain, site: u32) -> Mark {
    Mark::new(site, field_laid(microbe, strain), amount_laid(microbe, strain))
}

/// The parts of each one's choice that a microbe needs.
struct Choices(Lanes<6, BATCH, u32>);

impl Choices {
    #[inline(always)]
    fn get(&self, i: usize) -> Choice {
        let [act, turn, gain, position, blend, voices] = self.0.get(i);
        Choice {
            intent: intend(act),
            push: vec3i(turn as i32, 0, 0),
            gain,
            position,
            blend,
            voices,
            weight: 0,
        }
    }

    #[inline(always)]
    fn set(
        &mut self,
        i: usize,
        Choice { intent, push, gain, position, blend, voices, .. }: Choice,
    ) {
        self.0.set(i, [intent.act, push.x as u32, gain, position, blend, voices]);
    }

    #[inline(always)]
    fn hear(&mut self, i: usize, intent: Intent, entry: Entry) {
        self.set(i, hear(self.get(i), intent, entry, MICROBE_BLENDS, 0));
    }
}

struct Batch<'a> {
    view: &'a View<'a>,
    has_matter: bool,
    species: u32,
    strain: Strain,
    len: usize,
    records: &'a mut Lanes<WORDS, BATCH, u32>,
    /// Where the first has its variables.
    first_row: usize,
    variables: &'a Variables,
}

/// Takes `microbes` through their tick, and appends the trail that they lay to `marks`.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
pub fn swim(
    view: &View<'_>,
    has_matter: bool,
    microbes: &mut [[u32; WORDS]],
    mut first_row: usize,
    variables: &Variables,
    marks: &mut Dealt,
) {
    let (mut rest, mut records) = (microbes, Lanes::zeroed());
    while let Some((species, now)) =
        next_batch(&mut rest, BATCH, |bits| Microbe::unpack(*bits).species)
    {
        let len = now.len();
        (0..BATCH).zip(&*now).for_each(|(i, bits)| records.set(i, *bits));
        let mut batch = Batch {
            view,
            has_matter,
            species,
            strain: strain_of(view, species),
            len,
            records: &mut records,
            first_row,
            variables,
        };
        first_row += len;
        batch.decide();
        batch.start_out(marks);
        for _ in 0..batch.strain.steps {
            batch.step(marks);
        }
        (0..BATCH).zip(now).for_each(|(i, bits)| *bits = batch.records.get(i));
    }
}

impl Batch<'_> {
    /// The bound lets the compiler drop its checks of indices.
    #[inline(always)]
    fn lanes(&self) -> std::ops::Range<usize> {
        0..self.len.min(BATCH)
    }

    #[inline(always)]
    fn microbe(&self, i: usize) -> Microbe {
        Microbe::unpack(self.records.get(i))
    }

    #[inline(always)]
    fn decide(&mut self) {
        let (view, strain) = (self.view, self.strain);
        let mut choices = Choices(Lanes::zeroed());
        self.lanes().for_each(|i| choices.set(i, no_choice()));
        for entry in entries(view, self.species) {
            match World::setting(view, entry.block + DRIVE_KIND) {
                SNIFF => self.sniff(entry, &mut choices),
                _ => self.ask(entry, &mut choices),
            }
        }
        for i in self.lanes() {
            self.records.set(i, Record::pack(obey(self.microbe(i), strain, choices.get(i))));
        }
    }

    #[inline(always)]
    fn ask(&self, entry @ Entry { block, .. }: Entry, choices: &mut Choices) {
        for i in self.lanes() {
            let view = View { variables: self.variables.row(self.first_row + i), ..*self.view };
            choices.hear(i, microbe_ask(&view, self.microbe(i), block), entry);
        }
    }

    #[inline(always)]
    fn sniff(&self, entry @ Entry { block, .. }: Entry, choices: &mut Choices) {
        let (view, grid) = (self.view, self.view.tables.grid);
        let (antennae, key, salt) =
            (antennae_at(view, block), World::tick_key(view), salt_of(view, block));
        let mut smells = [[0; BATCH]; 3];
        let (mut sites, mut levels) = ([0; BATCH], [0; BATCH]);
        for (side, smell) in
            (-1..).zip(&mut smells).filter(|(side, _)| *side != 0 || antennae.sensors == 3)
        {
            for i in self.lanes() {
                sites[i] = antenna_site(grid, self.microbe(i), antennae, side);
            }
            for index in 0..antennae.scents {
                let scent = scent_followed(view, self.species, block, index);
                let field = view.earlier[scent.field as usize];
                // A read without a branch lets many be under way at once.
                let last = field.len().checked_sub(1).expect("a world has cells");
                for i in self.lanes() {
                    levels[i] = field[last.min(sites[i] as usize)];
                }
                for i in self.lanes() {
                    smell[i] += appeal(if sites[i] == NOWHERE { 0 } else { levels[i] }, scent);
                }
            }
        }
        let [left, middle, right] = &smells;
        for i in self.lanes() {
            let (microbe, smell) =
                (self.microbe(i), Smell { left: left[i], middle: middle[i], right: right[i] });
            choices.hear(
                i,
                answer_to_smell(microbe, antennae, smell, draw(key, salt, microbe.id)),
                entry,
            );
        }
    }

    /// The rare beginnings: reappearing, and marking the cell that a new life sets out from.
    #[inline(always)]
    fn start_out(&mut self, marks: &mut Dealt) {
        let (view, strain) = (self.view, self.strain);
        let is_due =
            |microbe: Microbe| (microbe.life == 0) & (strain.life != 0) | marks_its_start(microbe);
        if !self.has_matter && !self.lanes().fold(false, |any, i| any | is_due(self.microbe(i))) {
            return;
        }
        for i in self.lanes() {
            let microbe = self.microbe(i);
            if must_reappear(view, microbe, strain) {
                self.records.set(i, Record::pack(reappeared(view, microbe, strain)));
            } else if marks_its_start(microbe) {
                marks.extend(&[mark_of(
                    microbe,
                    strain,
                    site_under(view.tables.grid, microbe.x, microbe.y),
                )]);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, marks: &mut Dealt) {
        let (view, grid, strain) = (self.view, self.view.tables.grid, self.strain);
        let key = World::tick_key(view);
        let [mut xs, mut ys, mut sites] = [[0; BATCH]; 3];
        for i in self.lanes() {
            Spot { x: xs[i], y: ys[i], site: sites[i] } =
                step_end(grid, self.microbe(i), strain.step_length);
        }
        if self.has_matter {
            for i in self.lanes() {
                if !can_swim_to(view, self.microbe(i), Spot { x: xs[i], y: ys[i], site: sites[i] })
                {
                    sites[i] = NOWHERE;
                }
            }
        }
        let mut left = [Mark::default(); BATCH];
        for i in self.lanes() {
            let microbe = stepped(
                self.microbe(i),
                Spot { x: xs[i], y: ys[i], site: sites[i] },
                sites[i] != NOWHERE,
                key,
            );
            self.records.set(i, Record::pack(microbe));
            // One that stays marks its own cell with nothing, which saves sifting the marks.
            left[i] = mark_of(microbe, strain, site_under(grid, microbe.x, microbe.y));
        }
        marks.extend(&left[self.lanes()]);
    }
}
