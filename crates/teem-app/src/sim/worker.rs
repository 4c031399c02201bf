//! A driver on a thread of its own, so that a heavy world never holds up the controls.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Cause, Driver, Link, Report, Request};
use crate::platform::Instant;

pub struct Worker {
    /// `None` asks the thread to end.
    requests: Sender<Option<Request>>,
    reports: Receiver<Report>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    /// `wake` is called whenever there is something to receive.
    pub fn spawn(driver: Driver, wake: impl Fn() + Send + 'static) -> std::io::Result<Self> {
        let ((requests, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let builder = thread::Builder::new().name("simulation".into());
        let thread = builder.spawn(move || serve(driver, &inbox, &outbox, wake))?;
        Ok(Self { requests, reports, thread: Some(thread) })
    }
}

fn serve(
    mut driver: Driver,
    inbox: &Receiver<Option<Request>>,
    outbox: &Sender<Report>,
    wake: impl Fn(),
) {
    let start = Instant::now();
    let clock = || start.elapsed().as_secs_f64();
    loop {
        let wait = driver.wait(clock()).map_or(Duration::MAX, Duration::from_secs_f64);
        let first = match inbox.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        // Only those already waiting: a steady stream of strokes must not keep frames away.
        let waiting: Vec<_> = first.into_iter().chain(inbox.try_iter()).collect();
        for request in waiting {
            let Some(request) = request else { return };
            driver.handle(request);
        }
        for report in driver.advance(&clock) {
            if outbox.send(report).is_ok() {
                wake();
            }
        }
    }
}

impl Link for Worker {
    fn send(&mut self, request: Request) {
        // It fails only if the thread has ended, which `receive` reports.
        self.requests.send(Some(request)).ok();
    }

    fn receive(&mut self) -> Vec<Report> {
        let mut reports: Vec<_> = self.reports.try_iter().collect();
        if self.thread.take_if(|thread| thread.is_finished()).is_some() {
            let why = "the simulation has crashed; start teem again";
            reports.push(Report::Paused(Cause::Failure(why.into())));
        }
        reports
    }
}

impl Drop for Worker {
    /// Waits, so that a save asked for just before the window closes is still written.
    fn drop(&mut self) {
        self.requests.send(None).ok();
        self.thread.take().map(JoinHandle::join);
    }
}
