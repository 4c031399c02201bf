//! What the tuned twins of the bodies' ticks share: they take one species through its stack at a time.

use teem_rules::choice::choices::{Entry, entry_at};
use teem_rules::stack::stacks::STACK_SIZE;

use crate::state::View;

/// Takes from the front of `rest` up to `most` creatures of one species.
#[inline(always)]
pub fn next_batch<'a, T>(
    rest: &mut &'a mut [T],
    most: usize,
    species_of: impl Fn(&T) -> u32,
) -> Option<(u32, &'a mut [T])> {
    let species = species_of(rest.first()?);
    let len = rest.iter().take(most).take_while(|one| species_of(one) == species).count();
    Some((species, rest.split_off_mut(..len)?))
}

/// A species' drives that have any weight, highest first. A twin asks them all: one that the walker
/// would not ask has no say, and remembers nothing.
pub fn entries(view: &View<'_>, species: u32) -> impl Iterator<Item = Entry> {
    let positions = 0..view.tables.species_word(species as usize, STACK_SIZE);
    positions
        .map(move |position| entry_at(view, species, position))
        .filter(|entry| entry.weight != 0)
}
