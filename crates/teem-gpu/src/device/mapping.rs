//! Waiting for the GPU and reading from it, where a thread may block.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::time::{Duration, Instant};

use teem_sim::{Error, ErrorKind, Result};
use wgpu::{Buffer, BufferDescriptor, BufferUsages, ErrorFilter, SubmissionIndex};

use super::counter::COUNT_BYTES;
use super::{DROPPED, Device};

/// The most bytes in one copy, which bounds the memory that a transfer needs.
pub const TRANSFER_BYTES: usize = 64 << 20;

/// A thread that sleeps wakes about 0.1 ms late, which a short wait would feel.
const SPINNING: Duration = Duration::from_millis(1);

/// `None` if the GPU is full.
pub fn allocate(device: &wgpu::Device, wanted: &BufferDescriptor<'_>) -> Option<Buffer> {
    let scope = device.push_error_scope(ErrorFilter::OutOfMemory);
    let buffer = device.create_buffer(wanted);
    pollster::block_on(scope.pop()).is_none().then_some(buffer)
}

/// Readings up to this size, which may come in every tick, use one buffer again and again.
const SMALL_BYTES: u64 = 64 << 10;

pub struct Waiter {
    small: Mutex<Option<Buffer>>,
}

impl Waiter {
    pub fn new(_: &wgpu::Device) -> Self {
        Self { small: Mutex::default() }
    }

    fn small(&self) -> MutexGuard<'_, Option<Buffer>> {
        self.small.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait(&self, device: &Device, submission: SubmissionIndex) -> Result<()> {
        let poll = |timeout| {
            device
                .raw
                .poll(wgpu::PollType::Wait { submission_index: Some(submission.clone()), timeout })
        };
        // If the driver loses the device during the wait, wgpu panics.
        let outcome = without_panic(|| {
            #[cfg(test)]
            device.faults.while_waiting();
            let began = Instant::now();
            while began.elapsed() < SPINNING && !device.is_software() {
                match poll(Some(Duration::ZERO)) {
                    Err(wgpu::PollError::Timeout) => {}
                    outcome => return outcome,
                }
            }
            poll(None)
        });
        outcome.ok_or_else(|| device.failed("it was lost"))?.map(drop).map_err(|e| device.failed(e))
    }

    /// Frees the memory that writes have taken.
    pub fn flush(&self, device: &Device) -> Result<()> {
        self.wait(device, device.submit(|_| ()))
    }

    pub fn fetch(
        &self,
        device: &Device,
        from: &Buffer,
        offset: u64,
        bytes: &mut [u8],
    ) -> Result<()> {
        let size = bytes.len() as u64;
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let whole = size + COUNT_BYTES as u64;
        let kept = self.small().take_if(|_| whole <= SMALL_BYTES);
        let staging = kept.map_or_else(|| device.buffer(whole.max(SMALL_BYTES), usage), Ok);
        let staging = staging.map_err(|full| Error::new(ErrorKind::Gpu, full.to_string()))?;
        let (copy, expected) = device.submit_with_count(|encoder, count| {
            encoder.copy_buffer_to_buffer(from, offset, &staging, 0, size);
            encoder.copy_buffer_to_buffer(count, 0, &staging, size, COUNT_BYTES as u64);
        });
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, ..whole, move |result| _ = sender.send(result));
        #[cfg(test)]
        device.faults.while_mapping(&device.raw);
        device.wait(copy)?;
        mapped.recv().map_err(|e| device.failed(e))?.map_err(|e| device.failed(e))?;
        let view = staging.get_mapped_range(..whole).map_err(|e| device.failed(e))?;
        bytes.copy_from_slice(view.strip_suffix(&expected).ok_or_else(|| device.failed(DROPPED))?);
        drop(view);
        if whole <= SMALL_BYTES {
            staging.unmap();
            *self.small() = Some(staging);
        }
        Ok(())
    }
}

/// `None` if `work` panics. That panic is not printed, and all others are as before.
fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    // A thread that is unwinding may not touch the hook.
    if !std::thread::panicking() {
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_EXPECTED.get() {
                    report(panic);
                }
            }));
        });
    }
    IS_EXPECTED.set(cfg!(panic = "unwind"));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(false);
    outcome.ok()
}
