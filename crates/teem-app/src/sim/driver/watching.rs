//! What is taken from each frame beside its picture: readings for the plots, and a recording.

use std::path::Path;

use teem_draw::Look;
use teem_scene::files::PendingFile;
use teem_sim::Result;

use super::Driver;
use crate::paths;
use crate::sim::Report;
use crate::sim::recorder::Recorder;

impl Driver {
    pub(super) fn watch_frame(&mut self, look: &Look, clock: &dyn Fn() -> f64) -> Result<()> {
        if self.running.history.is_behind() {
            return Ok(());
        }
        let world = self.running.history.world();
        let reading = self.gauge.read(world, self.pace.speed.is_none(), clock)?;
        self.reports.extend(reading.map(Report::Reading));
        let Some((_, recorder)) = &mut self.recording else { return Ok(()) };
        recorder.watch(world, look, clock())?;
        if recorder.is_full() {
            self.stop_recording();
        }
        Ok(())
    }

    pub(super) fn record(&mut self, folder: &Path, look: &Look) -> Result<()> {
        let stem = format!("{}-{}", self.world().scene().name(), self.world().tick());
        let recorder = Recorder::new(self.world(), look)?;
        self.recording = Some((paths::unused(folder, &stem, "gif"), recorder));
        self.reports.push(Report::Recording(true));
        Ok(())
    }

    pub(super) fn stop_recording(&mut self) {
        let Some((path, recorder)) = self.recording.take() else { return };
        let written = recorder.finish().and_then(|gif| PendingFile::create(&path)?.finish(&gif));
        self.reports.push(Report::Recording(false));
        self.reports.push(match written {
            Ok(()) => Report::Note(format!("Saved {}", path.display())),
            Err(error) => Report::Failed(error.to_string()),
        });
    }
}
