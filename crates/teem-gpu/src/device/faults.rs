//! Faults that tests inject into a GPU.

use std::sync::Mutex;

use super::Device;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nothing of a submission runs, and nothing is reported.
    DroppedSubmission,
    /// The device goes between the request for a mapping and its answer.
    LostWhileMapping,
    /// As wgpu takes a driver's report of a lost device.
    LostWhileWaiting,
    RefusedKernel,
}

/// A fault, and how many chances for it are to pass first.
#[derive(Default)]
pub struct Faults(Mutex<Option<(Fault, u32)>>);

impl Faults {
    pub fn inject(&self, fault: Fault, after: u32) {
        *self.0.lock().unwrap() = Some((fault, after));
    }

    pub fn is_pending(&self) -> bool {
        self.0.lock().unwrap().is_some()
    }

    pub fn strikes(&self, fault: Fault) -> bool {
        let mut pending = self.0.lock().unwrap();
        let Some((_, after)) = pending.filter(|(own, _)| *own == fault) else { return false };
        *pending = after.checked_sub(1).map(|after| (fault, after));
        after == 0
    }

    pub fn while_mapping(&self, device: &wgpu::Device) {
        if self.strikes(Fault::LostWhileMapping) {
            device.destroy();
        }
    }

    pub fn while_waiting(&self) {
        assert!(!self.strikes(Fault::LostWhileWaiting), "Error in Device::poll: device is lost");
    }
}

impl Device {
    /// The same device and kernels with a clean record, which spares building them for each trial.
    pub fn twin(&self) -> Self {
        Self {
            info: self.info.clone(),
            raw: self.raw.clone(),
            queue: self.queue.clone(),
            limits: self.limits.clone(),
            peak_bytes: Default::default(),
            uses_int64: self.uses_int64,
            tailors_from: self.tailors_from,
            first_tailorings: super::Kept::new(),
            modules: self.modules.twin(),
            builds: self.builds.twin(),
            rules: super::Kept::new(),
            fault: Default::default(),
            has_refused_a_kernel: Default::default(),
            counter: self.counter.twin(&self.raw),
            waiter: super::Waiter::new(&self.raw),
            faults: Faults::default(),
        }
    }
}

impl<K: Clone, V> super::Kept<K, V> {
    fn twin(&self) -> Self {
        Self(self.0.lock().unwrap().clone().into())
    }
}
