//! The plain backend's steps for living matter.

use teem_rules::matter::flow::flowing::{block_columns, block_rows, flowed_block, is_in_block};
use teem_rules::matter::grains::wet_powder::next_wet_cell;
use teem_rules::matter::pressure::pressures::{pressed_cell, tide_of};
use teem_rules::matter::reaction::reacting::reacted_cell;
use teem_rules::world::access::site_of;
use teem_scene::tables::{Tables, Tick};

use super::fill_grid;
use crate::state::{State, View};

pub fn sand(tables: &Tables, state: &mut State, next: &mut Vec<u32>, tick: Tick) {
    replace_cells(tables, state, next, tick, |view, next| {
        fill_grid(tables, next, |x, y| next_wet_cell(view, x, y) as u8)
    });
}

pub fn step(tables: &Tables, state: &mut State, next: &mut Vec<u32>, tick: Tick) {
    if tables.has_flow() {
        replace_cells(tables, state, next, tick, flow);
        replace_cells(tables, state, next, tick, |view, next| {
            let tide = tide_of(view);
            fill_grid(tables, next, |x, y| pressed_cell(view, tide, x, y) as u8)
        });
    }
    if tables.has_reactions() {
        replace_cells(tables, state, next, tick, |view, next| {
            fill_grid(tables, next, |x, y| reacted_cell(view, x, y) as u8)
        });
    }
}

fn replace_cells(
    tables: &Tables,
    state: &mut State,
    next: &mut Vec<u32>,
    tick: Tick,
    fill: impl FnOnce(&View<'_>, &mut [u8]),
) {
    fill(&View::new(tables, state, tick), bytemuck::cast_slice_mut(next));
    std::mem::swap(&mut state.words, next);
}

fn flow(view: &View<'_>, next: &mut [u8]) {
    let (columns, rows) = (block_columns(view), block_rows(view));
    for top in (-rows.offset..rows.size).step_by(2) {
        for left in (-columns.offset..columns.size).step_by(2) {
            for (corner, cell) in (0..).zip(flowed_block(view, left, top).to_le_bytes()) {
                let (x, y) = (left + corner % 2, top + corner / 2);
                if is_in_block(columns, x) && is_in_block(rows, y) {
                    next[site_of(view.tables.grid, x, y) as usize] = cell;
                }
            }
        }
    }
}
