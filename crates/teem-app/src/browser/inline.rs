//! A driver on the page's one thread, which works for a moment after each frame.

use std::cell::RefCell;
use std::rc::Rc;

use crate::platform::Instant;
use crate::sim::{Cause, Driver, Link, Report, Request};

/// Seconds of each frame that go to reaching a link's tick.
const STRIDE: f64 = 0.05;
/// A world that holds the controls up for this many seconds, so many times running, is paused.
const STALL: (f64, u32) = (1.5, 3);

pub struct Inline {
    pub driver: Driver,
    /// The tick that a link asked for, until it is reached or the user takes over.
    goal: Option<u64>,
    reports: Vec<Report>,
    start: Instant,
    stalls: u32,
}

impl Inline {
    pub fn new(driver: Driver, goal: Option<u64>) -> Self {
        Self { driver, goal, reports: Vec::new(), start: Instant::now(), stalls: 0 }
    }

    /// Seconds until the next frame is wanted; `None` if none is.
    pub fn advance(&mut self) -> Option<f64> {
        let start = self.start;
        let clock = || start.elapsed().as_secs_f64();
        let (began, first_tick) = (clock(), self.driver.world().tick());
        while self.goal.is_some() && !self.driver.is_busy() && clock() < began + STRIDE {
            self.approach();
        }
        self.reports.extend(self.driver.advance(&clock));
        self.goal
            .take_if(|_| self.reports.iter().any(|report| matches!(report, Report::Paused(_))));
        if self.driver.world().tick() != first_tick {
            self.note_time(clock() - began);
        }
        let is_busy = self.goal.is_some() || !self.reports.is_empty();
        if is_busy { Some(0.0) } else { self.driver.wait(clock()) }
    }

    fn approach(&mut self) {
        let before = self.driver.world().tick();
        if self.goal.is_some_and(|goal| before < goal) {
            self.driver.handle(Request::Step);
        }
        // A tick with many edits takes several frames.
        self.goal.take_if(|_| self.driver.world().tick() == before && !self.driver.is_busy());
    }

    fn note_time(&mut self, seconds: f64) {
        self.stalls = if seconds > STALL.0 { self.stalls + 1 } else { 0 };
        if self.stalls == STALL.1 {
            self.goal = None;
            self.driver.handle(Request::Run(None));
            self.reports.push(Report::Paused(Cause::Failure(format!(
                "This world is paused, since a tick holds the page up for {seconds:.0} seconds. \
                 The desktop program runs it faster."
            ))));
        }
    }
}

impl Link for Rc<RefCell<Inline>> {
    fn send(&mut self, request: Request) {
        let mut inline = self.borrow_mut();
        if !matches!(request, Request::Look(_) | Request::Run(None)) {
            inline.goal = None;
        }
        inline.driver.handle(request);
    }

    fn receive(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.borrow_mut().reports)
    }
}
