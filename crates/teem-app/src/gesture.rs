//! From the pointer's events to strokes, picks and pans.
//!
//! It reads each event, and not the state at the end of a frame, so that a click within one frame
//! counts and a fast curve keeps its shape.

use eframe::egui::{Event, PointerButton, Pos2};
use teem_sim::Stroke;

use crate::palette::{ERASE, Tool};
use crate::sim::{Link, Request};
use crate::view::View;

/// A middle button that moves fewer points than this has clicked, and not dragged.
const CLICK_SLOP: f32 = 4.0;

type Cell = [i32; 2];

#[derive(Clone, Copy)]
enum Drag {
    Freehand { last: Cell },
    Line { from: Cell },
    Pan { start: Pos2, last: Pos2, moved: bool },
}

/// What a frame's events act with, and on.
pub struct Hand<'a> {
    pub tool: &'a Tool,
    pub size: u32,
    pub view: &'a mut View,
    pub link: &'a mut dyn Link,
}

impl Hand<'_> {
    fn paint(&mut self, button: PointerButton, from: Cell, to: Cell) {
        let name = if button == PointerButton::Secondary { ERASE } else { &self.tool.name };
        let stroke = Stroke::line(name, from, to, self.size);
        self.link.send(match self.brings_creatures(button) {
            true => Request::Bring(stroke, self.tool.element),
            false => Request::Paint(stroke),
        });
    }

    fn brings_creatures(&self, button: PointerButton) -> bool {
        button == PointerButton::Primary && self.tool.brings_creatures()
    }
}

#[derive(Default)]
pub struct Gesture {
    held: Option<(PointerButton, Drag)>,
    /// Where the last stroke ended, for a Shift-click to draw a line from.
    last_painted: Option<Cell>,
    pub pointer: Pos2,
}

impl Gesture {
    /// The start of the straight line that is being dragged out.
    pub fn line_start(&self) -> Option<Cell> {
        match self.held {
            Some((_, Drag::Line { from })) => Some(from),
            _ => None,
        }
    }

    /// `is_free` tells whether a press there is meant for the world.
    pub fn follow(&mut self, event: &Event, hand: &mut Hand<'_>, is_free: impl Fn(Pos2) -> bool) {
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers } if is_free(pos) => {
                self.pointer = pos;
                self.press(button, modifiers.shift, hand);
            }
            Event::PointerButton { button, pressed: false, .. } => self.release(button, hand),
            Event::PointerMoved(pos) => {
                self.pointer = pos;
                // Creatures come once a frame, however many moves the frame holds.
                if self.held.is_some_and(|(button, _)| !hand.brings_creatures(button)) {
                    self.catch_up(hand);
                }
            }
            Event::WindowFocused(false) => self.let_go(),
            _ => {}
        }
    }

    /// Drops the drag, and forgets where the last one ended.
    pub fn let_go(&mut self) {
        (self.held, self.last_painted) = (None, None);
    }

    /// A brush that is held still keeps pouring matter.
    pub fn pour(&self, hand: &mut Hand<'_>) {
        if let Some((button, Drag::Freehand { last })) = self.held
            && !hand.brings_creatures(button)
        {
            hand.paint(button, last, last);
        }
    }

    fn press(&mut self, button: PointerButton, straight: bool, hand: &mut Hand<'_>) {
        let cell = hand.view.cell_at(self.pointer);
        let drag = match button {
            PointerButton::Extra1 | PointerButton::Extra2 => return,
            PointerButton::Middle => {
                Drag::Pan { start: self.pointer, last: self.pointer, moved: false }
            }
            _ if straight => Drag::Line { from: cell },
            _ => {
                hand.paint(button, cell, cell);
                Drag::Freehand { last: cell }
            }
        };
        self.held = Some((button, drag));
    }

    /// Extends the drag to the pointer.
    pub fn catch_up(&mut self, hand: &mut Hand<'_>) {
        let cell = hand.view.cell_at(self.pointer);
        match &mut self.held {
            Some((button, Drag::Freehand { last })) if *last != cell => {
                hand.paint(*button, std::mem::replace(last, cell), cell);
            }
            Some((_, Drag::Pan { start, last, moved })) => {
                *moved |= start.distance(self.pointer) > CLICK_SLOP;
                if *moved {
                    hand.view.pan(self.pointer - std::mem::replace(last, self.pointer));
                }
            }
            _ => {}
        }
    }

    fn release(&mut self, button: PointerButton, hand: &mut Hand<'_>) {
        if self.held.is_none_or(|(held, _)| held != button) {
            return;
        }
        self.catch_up(hand);
        let cell = hand.view.cell_at(self.pointer);
        match self.held.take() {
            Some((_, Drag::Pan { moved: false, .. })) => hand.link.send(Request::Pick(cell)),
            Some((_, Drag::Line { from })) => {
                let from = if from == cell { self.last_painted.unwrap_or(from) } else { from };
                hand.paint(button, from, cell);
                self.last_painted = Some(cell);
            }
            Some((_, Drag::Freehand { .. })) => self.last_painted = Some(cell),
            _ => {}
        }
    }
}
