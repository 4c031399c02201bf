//! The tuned twin of a steerer's tick: the same small rules, each run over a batch of one species
//! in a loop simple enough to become vector instructions. Drives other than the three of flocking
//! run one steerer at a time, so a new drive needs nothing here.

use teem_fixed::builtins::vec3i;
use teem_rules::choice::choices::{Choice, Entry, hear, is_heard, no_choice};
use teem_rules::index::neighbour_index::*;
use teem_rules::intent::intents::Intent;
use teem_rules::record::Record;
use teem_rules::space::spaces::is_flat;
use teem_rules::stack::stacks::{DRIVE_KIND, STACK_ASKED};
use teem_rules::steerer::drives::align::rule::{answer_to_headings, manner_at};
use teem_rules::steerer::drives::cohere::rule::answer_to_centre;
use teem_rules::steerer::drives::separate::rule::answer_to_pressure;
use teem_rules::steerer::drives::steerer_ask;
use teem_rules::steerer::drives::{ALIGN, AVOID_WALLS, COHERE, SEPARATE};
use teem_rules::steerer::flight::steerer_flight::*;
use teem_rules::steerer::herd::gait::herd_gait::walker_move;

use teem_rules::steerer::record::WORDS;
use teem_rules::steerer::record::steerer_record::*;
use teem_rules::steerer::senses::steerer_senses::*;
use teem_rules::world::access::World;
use teem_steer::kernel::flocking::{Company, Pressure};

use super::lookout::{LANES, Party, Tally};
use crate::backend::cpu::batches::{entries, next_batch};
use crate::backend::cpu::lanes::Lanes;
use crate::state::{Variables, View};

pub const BATCH: usize = 128;
/// A party that starts in the last row of a batch has its spare lanes beyond it.
const PADDED: usize = BATCH + LANES;

type Packed = [u32; WORDS];

/// The parts of each one's choice that a steerer needs.
struct Choices(Lanes<5, BATCH>);

impl Choices {
    #[inline(always)]
    fn get(&self, i: usize) -> Choice {
        let [x, y, z, position, blend] = self.0.get(i);
        Choice {
            push: vec3i(x, y, z),
            position: position as u32,
            blend: blend as u32,
            ..no_choice()
        }
    }

    #[inline(always)]
    fn set(&mut self, i: usize, Choice { push, position, blend, .. }: Choice) {
        self.0.set(i, [push.x, push.y, push.z, position as i32, blend as i32]);
    }

    #[inline(always)]
    fn hear(&mut self, i: usize, intent: Intent, entry: Entry) {
        self.set(i, hear(self.get(i), intent, entry, STEERER_BLENDS, 0));
    }
}

struct Batch<'a> {
    view: &'a View<'a>,
    has_matter: bool,
    species: u32,
    build: Build,
    len: usize,
    records: Lanes<WORDS, BATCH, u32>,
    /// Where each has its variables.
    rows: &'a [u32],
    variables: &'a Variables,
}

/// Takes `steerers`, which come in the order of their bins, through their tick.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx512cd+lzcnt+bmi2",
    "x86_64+avx2+lzcnt+bmi2"
))]
pub fn fly(
    view: &View<'_>,
    has_matter: bool,
    steerers: &mut [Packed],
    mut rows: &[u32],
    variables: &Variables,
) {
    let (mut rest, mut parties) = (steerers, Vec::new());
    while let Some((species, now)) =
        next_batch(&mut rest, BATCH, |bits| Steerer::unpack(*bits).species)
    {
        let (len, records) = (now.len(), Lanes::zeroed());
        let rows = rows.split_off(..len).expect("each has a row");
        let mut batch = Batch {
            view,
            has_matter,
            species,
            build: build_of(view, species),
            len,
            records,
            rows,
            variables,
        };
        (0..BATCH).zip(&*now).for_each(|(i, bits)| batch.records.set(i, *bits));
        batch.form(&mut parties);
        let choices = batch.decide(&parties);
        batch.go(&choices);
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
    fn steerer(&self, i: usize) -> Steerer {
        Steerer::unpack(self.records.get(i))
    }

    /// A party is up to a vector's worth of those that follow one another in a row of bins.
    #[inline(always)]
    fn form(&self, parties: &mut Vec<Party>) {
        let bin_grid = bin_grid_of(self.view, self.species);
        let (mut eyes, mut rows) = (Lanes::<6, PADDED>::zeroed(), [0; BATCH]);
        for i in self.lanes() {
            let Steerer { place, heading, .. } = self.steerer(i);
            eyes.set(i, [place.x, place.y, place.z, heading.x, heading.y, heading.z]);
            rows[i] = bin_of_place(bin_grid, vec3i(0, place.y, place.z));
        }
        parties.clear();
        let mut first = 0;
        for members in rows[self.lanes()].chunk_by(u32::eq).flat_map(|row| row.chunks(LANES)) {
            parties.push(Party::new(first..first + members.len(), eyes.part(first)));
            first += members.len();
        }
    }

    #[inline(always)]
    fn decide(&self, parties: &[Party]) -> Choices {
        let (view, speed) = (self.view, self.build.speed);
        let (grid, key) = (view.tables.grid, World::tick_key(view));
        let mut choices = Choices(Lanes::zeroed());
        self.lanes().for_each(|i| choices.set(i, no_choice()));
        let (mut companies, mut seen_with) = (Lanes::zeroed(), None);
        for entry @ Entry { block, .. } in entries(view, self.species) {
            let kind = World::setting(view, block + DRIVE_KIND);
            if !matches!(kind, SEPARATE | ALIGN | COHERE) {
                // Where there are no walls, feelers would find nothing.
                if kind != AVOID_WALLS || self.has_matter || grid.wraps == 0 {
                    self.ask(entry, &mut choices);
                }
                continue;
            }
            let query = query_at(view, block);
            if query.kin.count_ones() != 1 {
                self.ask(entry, &mut choices);
                continue;
            }
            if kind != SEPARATE && seen_with.replace(query) != Some(query) {
                self.look_round(parties, query, &mut companies, company_less_self);
            }
            match kind {
                SEPARATE => {
                    let mut pressures = Lanes::zeroed();
                    self.look_round(parties, query, &mut pressures, |_, listed| {
                        pressure_less_self(listed)
                    });
                    for i in self.lanes() {
                        let pressure = Pressure::from_row(pressures.get(i));
                        choices.hear(
                            i,
                            answer_to_pressure(grid, key, self.steerer(i), speed, query, pressure),
                            entry,
                        );
                    }
                }
                ALIGN => {
                    let manner = manner_at(view, self.species, block);
                    for i in self.lanes() {
                        let company = Company::from_row(companies.get(i));
                        choices.hear(
                            i,
                            answer_to_headings(key, self.steerer(i), manner, company),
                            entry,
                        );
                    }
                }
                _ => {
                    for i in self.lanes() {
                        let company = Company::from_row(companies.get(i));
                        choices.hear(
                            i,
                            answer_to_centre(self.steerer(i), speed, query, company),
                            entry,
                        );
                    }
                }
            }
        }
        choices
    }

    #[inline(never)]
    fn ask(&self, entry: Entry, choices: &mut Choices) {
        let asks_all =
            entry.position < self.view.tables.species_word(self.species as usize, STACK_ASKED);
        for i in self.lanes() {
            if !(asks_all || is_heard(choices.get(i), entry)) {
                continue;
            }
            let ask = |view: &View<'_>| steerer_ask(view, self.steerer(i), entry.block);
            choices.hear(i, self.view.in_row(self.variables, self.rows[i] as usize, ask), entry);
        }
    }

    /// Fills `sums` with what each sees.
    #[inline(always)]
    fn look_round<T: Tally>(
        &self,
        parties: &[Party],
        query: Query,
        sums: &mut Lanes<7, PADDED>,
        less_self: impl Fn(Steerer, bool) -> T,
    ) {
        let (view, species) = (self.view, last_of_kin(query.kin));
        let bin_grid = bin_grid_of(view, species);
        for party in parties {
            // Each writes over the spare lanes of the one before.
            sums.set_part(party.members.start, &party.survey::<T>(view, bin_grid, query));
        }
        let mut listed = [species == self.species; BATCH];
        if view.index.has_crowds {
            self.lanes().for_each(|i| listed[i] = is_listed(view, self.steerer(i), query.kin));
        }
        for i in self.lanes() {
            sums.add(i, less_self(self.steerer(i), listed[i]).to_row());
        }
    }

    #[inline(never)]
    fn walk(&mut self, choices: &Choices) {
        for i in self.lanes() {
            let me = walker_move(self.view, self.steerer(i), choices.get(i));
            self.records.set(i, Record::pack(me));
        }
    }

    #[inline(always)]
    fn go(&mut self, choices: &Choices) {
        let (grid, build) = (self.view.tables.grid, self.build);
        if is_walker(self.view, self.species) {
            return self.walk(choices);
        }
        if is_flat(grid) {
            for i in self.lanes() {
                self.records
                    .set(i, Record::pack(accelerated(self.steerer(i), build, choices.get(i))));
            }
        } else {
            for i in self.lanes() {
                let me = self.steerer(i);
                self.records.set(
                    i,
                    Record::pack(banked(accelerated(me, build, choices.get(i)), me.heading)),
                );
            }
        }
        if self.has_matter {
            for i in self.lanes() {
                self.records.set(i, Record::pack(flown(self.view, self.steerer(i))));
            }
        } else {
            for i in self.lanes() {
                self.records.set(i, Record::pack(flown_in_the_open(grid, self.steerer(i))));
            }
        }
    }
}
