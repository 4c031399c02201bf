//! Creatures as backends store them: a table of rows for each body.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use teem_rules::catalog::{BODIES, BodyInfo};
use teem_rules::record::{Column, Record, column_named};
use teem_scene::Var;
use teem_scene::tables::{Headcount, Region, Tables};

/// What the drives of a table's creatures remember, and their `vars`. Each row is touched by one thread at a time;
/// the words are atomic only so that rules, which share their view of the world, can write them.
#[derive(Debug, Default)]
pub struct Variables {
    words: Vec<AtomicU32>,
    width: usize,
}

impl Variables {
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[AtomicU32] {
        &self.words[row * self.width..][..self.width]
    }

    /// All their words, and how many each row has.
    pub fn words(&self) -> (&[AtomicU32], usize) {
        (&self.words, self.width)
    }

    /// Whether the rows have no words.
    pub fn is_empty(&self) -> bool {
        self.width == 0
    }
}

impl Clone for Variables {
    fn clone(&self) -> Self {
        Self { words: self.words.iter().map(|word| word.load(Relaxed).into()).collect(), ..*self }
    }
}

/// The creatures of one body, in any order. A row is a packed record, and then the variables.
#[derive(Clone)]
pub struct Table {
    body: &'static BodyInfo,
    record_words: usize,
    records: Vec<u32>,
    variables: Variables,
}

impl Table {
    pub fn new(tables: &Tables, body: &'static BodyInfo) -> Self {
        let variables = Variables { words: Vec::new(), width: tables.of(body).variables };
        Self { body, record_words: body.record_words(), records: Vec::new(), variables }
    }

    pub fn body(&self) -> &'static BodyInfo {
        self.body
    }

    pub fn len(&self) -> usize {
        self.records.len() / self.record_words
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn record_words(&self) -> usize {
        self.record_words
    }

    pub fn row_words(&self) -> usize {
        self.record_words + self.variables.width
    }

    /// A column of its body's record, which must be there.
    pub fn column(&self, name: &str) -> Column {
        column_named(self.body.fields, name)
    }

    pub fn records<R: Record>(&self) -> &[R::Packed] {
        bytemuck::cast_slice(&self.records)
    }

    pub fn parts_mut<R: Record>(&mut self) -> (&mut [R::Packed], &Variables) {
        (bytemuck::cast_slice_mut(&mut self.records), &self.variables)
    }

    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// Each record's words.
    pub fn packed(&self) -> std::slice::ChunksExact<'_, u32> {
        self.records.chunks_exact(self.record_words)
    }

    pub fn unpacked<R: Record>(&self) -> impl ExactSizeIterator<Item = R> + Clone {
        self.records::<R>().iter().map(|&bits| R::unpack(bits))
    }

    /// Adds the words of one row to the end of `words`.
    pub fn copy_row(&self, row: usize, words: &mut Vec<u32>) {
        words.extend_from_slice(&self.records[row * self.record_words..][..self.record_words]);
        words.extend(self.variables.row(row).iter().map(|word| word.load(Relaxed)));
    }

    /// Appends whole rows.
    pub fn extend(&mut self, words: &[u32]) {
        if self.variables.is_empty() {
            return self.records.extend_from_slice(words);
        }
        for row in words.chunks_exact(self.row_words()) {
            let (record, variables) = row.split_at(self.record_words);
            self.records.extend_from_slice(record);
            self.variables.words.extend(variables.iter().copied().map(AtomicU32::new));
        }
    }

    /// Its `vars` start as declared, and its other variables at 0.
    pub fn push<R: Record>(&mut self, state: R, vars: &[Var]) {
        let first = self.variables.words.len();
        self.records.extend_from_slice(state.pack().as_ref());
        self.variables.words.resize_with(first + self.variables.width, AtomicU32::default);
        for var in vars {
            let words = self.variables.words[first + var.word - self.record_words..].iter_mut();
            words.zip(var.declared.value.words()).for_each(|(word, value)| *word = value.into());
        }
    }

    /// The words of all its records, and its variables.
    pub fn words(&self) -> (&[u32], &Variables) {
        (&self.records, &self.variables)
    }

    pub fn words_mut(&mut self) -> (&mut [u32], &Variables) {
        (&mut self.records, &self.variables)
    }

    /// New rows are all zeros.
    pub fn resize(&mut self, rows: usize) {
        self.records.resize(rows * self.record_words, 0);
        self.variables.words.resize_with(rows * self.variables.width, AtomicU32::default);
    }

    /// Keeps, in order, the rows whose mark is not 0.
    pub fn retain(&mut self, marks: &[u32]) {
        let first = marks.iter().position(|&mark| mark == 0).unwrap_or(marks.len());
        let variables: &mut [u32] = zerocopy::transmute_mut!(&mut self.variables.words[..]);
        for (words, width) in
            [(&mut self.records[..], self.record_words), (variables, self.variables.width)]
        {
            teem_ir::with_width!(
                width,
                close_gaps(&mut words[first * width..], width, &marks[first..])
            );
        }
        self.resize(first + marks[first..].iter().filter(|&&mark| mark != 0).count());
    }

    /// Writes over the words of one row.
    pub fn set_row(&mut self, row: usize, words: &[u32]) {
        let (record, variables) = words.split_at(self.record_words);
        self.records[row * self.record_words..][..self.record_words].copy_from_slice(record);
        self.variables
            .row(row)
            .iter()
            .zip(variables)
            .for_each(|(word, &value)| word.store(value, Relaxed));
    }

    pub fn sort_by_id(&mut self) {
        let ids = self.cells().map(|(id, _)| id);
        if !ids.is_sorted() {
            let mut order: Vec<_> = self.cells().map(|(id, _)| id).zip(0..).collect();
            order.par_sort_unstable();
            *self = self.pick(order.into_iter().map(|(_, row)| row));
        }
    }

    pub fn reserve(&mut self, rows: usize) {
        self.records.reserve_exact(rows * self.record_words);
        self.variables.words.reserve_exact(rows * self.variables.width);
    }

    pub fn append(&mut self, more: &Self) {
        self.records.extend_from_slice(&more.records);
        self.variables.words.append(&mut more.variables.clone().words);
    }

    /// A table of some of its rows.
    pub fn pick(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let (mut picked, mut words) = (
            Self {
                records: Vec::new(),
                variables: Variables { words: Vec::new(), ..self.variables },
                ..*self
            },
            Vec::new(),
        );
        rows.into_iter().for_each(|row| self.copy_row(row, &mut words));
        picked.extend(&words);
        picked
    }

    /// The row of the creature with this id.
    pub fn find(&self, id: u32) -> Option<usize> {
        let column = self.column("id");
        self.packed().position(|record| column.get(record) == id)
    }

    /// The id and the cell of each row.
    pub fn cells(&self) -> impl Iterator<Item = (u32, [usize; 2])> {
        let [id, x, y] = ["id", "x", "y"].map(|name| self.column(name));
        self.packed()
            .map(move |record| (id.get(record), [x, y].map(|at| at.get(record) as usize >> 16)))
    }

    /// The rows of one species, in order of id.
    pub fn rows_by_id(&self, species: u32) -> Vec<u32> {
        let (id, of) = (self.column("id"), self.column("species"));
        let own = (0..).zip(self.packed()).filter(|(_, record)| of.get(record) == species);
        let mut keys: Vec<(u32, u32)> = own.map(|(row, record)| (id.get(record), row)).collect();
        keys.par_sort_unstable();
        keys.into_iter().map(|(_, row)| row).collect()
    }

    /// The values of some columns in some rows, a row after another.
    pub fn values(&self, rows: &[u32], columns: &[Column]) -> Vec<u32> {
        const SHARE: usize = 1024;
        let mut values = vec![0; rows.len() * columns.len()];
        values.par_chunks_mut(SHARE * columns.len()).zip(rows.par_chunks(SHARE)).for_each(
            |(values, rows)| {
                let mut words = Vec::with_capacity(rows.len() * self.row_words());
                rows.iter().for_each(|&row| self.copy_row(row as usize, &mut words));
                for (values, row) in
                    values.chunks_mut(columns.len()).zip(words.chunks(self.row_words()))
                {
                    values
                        .iter_mut()
                        .zip(columns)
                        .for_each(|(value, column)| *value = column.get(row));
                }
            },
        );
        values
    }

    fn swap(&mut self, a: usize, b: usize) {
        fn swap_rows<T>(words: &mut [T], width: usize, [low, high]: [usize; 2]) {
            let (before, after) = words.split_at_mut(high * width);
            before[low * width..][..width].swap_with_slice(&mut after[..width]);
        }
        let rows = [a.min(b), a.max(b)];
        swap_rows(&mut self.records, self.record_words, rows);
        swap_rows(&mut self.variables.words, self.variables.width, rows);
    }

    /// Moves each row to its rank. Each swap puts one in its place, and the ranks end in order.
    pub fn arrange(&mut self, ranks: &mut [u32]) {
        for place in 0..ranks.len() {
            while ranks[place] as usize != place {
                let home = ranks[place] as usize;
                self.swap(place, home);
                ranks.swap(place, home);
            }
        }
    }

    pub fn sort_by_key<R: Record, K: Ord + Send>(&mut self, key: impl Fn(R) -> K + Sync) {
        if self.variables.is_empty() {
            return self.parts_mut::<R>().0.par_sort_unstable_by_key(|&bits| key(R::unpack(bits)));
        }
        let (records, mut ranks) = (self.records::<R>(), vec![0; self.len()]);
        let mut order: Vec<_> = (0..self.len() as u32).collect();
        order.par_sort_unstable_by_key(|&row| key(R::unpack(records[row as usize])));
        (0..).zip(order).for_each(|(rank, row)| ranks[row as usize] = rank);
        self.arrange(&mut ranks);
    }

    /// `ids` are in order. The last rows fill the gaps.
    pub fn remove(&mut self, ids: &[u32]) {
        let (column, mut left) = (self.column("id"), self.len());
        for row in (0..if ids.is_empty() { 0 } else { left }).rev() {
            if ids.binary_search(&column.get(&self.records[row * self.record_words..])).is_ok() {
                left -= 1;
                if row != left {
                    self.swap(row, left);
                }
            }
        }
        self.resize(left);
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple(self.body.name).field(&self.records).field(&self.variables.words).finish()
    }
}

/// A table for each body, in the order of `BODIES`.
#[derive(Clone, Debug, Default)]
pub struct Creatures(pub Vec<Table>);

impl Creatures {
    pub fn new(tables: &Tables) -> Self {
        Self(BODIES.iter().map(|body| Table::new(tables, body)).collect())
    }

    pub fn of(&self, body: &BodyInfo) -> &Table {
        &self.0[body.index()]
    }

    pub fn of_mut(&mut self, body: &BodyInfo) -> &mut Table {
        &mut self.0[body.index()]
    }

    pub fn headcount(&self) -> Headcount {
        Headcount(std::array::from_fn(|body| self.0[body].len() as u64))
    }

    pub fn append(&mut self, more: &Self) {
        self.0.iter_mut().zip(&more.0).for_each(|(table, more)| table.append(more));
    }

    /// The table and the row of the one with this id.
    pub fn find(&self, id: u32) -> Option<(&Table, usize)> {
        self.0.iter().find_map(|table| Some((table, table.find(id)?)))
    }

    /// Tells whether a cell of a region holds any. They all lie in that region.
    pub fn held_cells(&self, region: Region) -> impl Fn(usize, usize) -> bool + use<> {
        let at = move |x: usize, y: usize| (y - region.top) * region.width + x - region.left;
        let mut held = vec![false; region.width * region.height];
        self.0.iter().flat_map(Table::cells).for_each(|(_, [x, y])| held[at(x, y)] = true);
        move |x, y| held[at(x, y)]
    }

    /// Where the one with this id is.
    pub fn cell_of(&self, id: u32) -> Option<[usize; 2]> {
        self.0.iter().flat_map(Table::cells).find(|&(own, _)| own == id).map(|(_, cell)| cell)
    }

    /// The scene's rules need the tables that they touch in order of id.
    pub fn sort_for_rules(&mut self, tables: &Tables) {
        tables.program().bodies.iter().for_each(|&(body, _)| self.0[body].sort_by_id());
    }

    pub fn commit(&mut self, changes: &Changes) {
        self.0.iter_mut().zip(&changes.deaths).for_each(|(table, ids)| table.remove(ids));
        self.append(&changes.births);
    }
}

/// Deaths, and then births. One that is in both is replaced.
#[derive(Clone, Debug)]
pub struct Changes {
    /// For each body, ids in order.
    pub deaths: [Vec<u32>; BODIES.len()],
    pub births: Creatures,
}

impl Changes {
    pub fn births(births: Creatures) -> Self {
        Self { deaths: Default::default(), births }
    }

    /// Of creatures of the bodies that have one of these species. An id that nobody has is ignored.
    pub fn deaths(tables: &Tables, species: u32, mut ids: Vec<u32>) -> Self {
        ids.sort_unstable();
        let deaths = std::array::from_fn(|body| {
            if tables.bodies[body].species & species == 0 { Vec::new() } else { ids.clone() }
        });
        Self { deaths, births: Creatures::new(tables) }
    }
}

/// Moves the rows whose marks are not 0 to the front. It copies them all, since a branch would be hard to foresee.
#[inline(always)]
fn close_gaps(words: &mut [u32], width: usize, marks: &[u32]) {
    let mut kept = 0;
    for (row, &mark) in marks.iter().enumerate() {
        words.copy_within(row * width..(row + 1) * width, kept * width);
        kept += usize::from(mark != 0);
    }
}
