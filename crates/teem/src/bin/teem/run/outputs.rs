//! The files of a run: all opened before it starts, and put in place when it ends.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::Args;
use teem_draw::Picture;
use teem_draw::picture_size;
use teem_scene::files::{PendingFile, is_stdout};
use teem_sim::{Error, ErrorKind, Result, Scene, World};

use super::dump::Dump;
use super::table::Table;
use super::tracks::Tracks;
use super::video::Video;
use crate::console;
use crate::options::scale_to_draw;

#[derive(Args)]
pub struct Wanted {
    /// Write the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write a .gif, or an .mp4 through ffmpeg
    #[arg(long, value_name = "FILE")]
    video: Option<PathBuf>,
    /// Pixels to a cell [default: 2 for ant-farm, 1 for larger worlds, more for smaller]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    scale: Option<u32>,
    /// Write the metrics at the start, every so often and at the end
    #[arg(long, value_name = "FILE.csv")]
    metrics: Option<PathBuf>,
    /// Write every creature at those ticks too, as .csv or .parquet
    #[arg(long, value_name = "FILE")]
    tracks: Option<PathBuf>,
    /// Ticks between rows of metrics, between tracks, and between frames of video
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true)]
    every: u64,
    /// Write a save that continues exactly
    #[arg(long, value_name = "FILE.teem")]
    save: Option<PathBuf>,
    /// Write cells.txt, creatures.csv, field-NAME.npy and cell-NAME.npy into a folder
    #[arg(long, value_name = "DIR")]
    dump: Option<PathBuf>,
}

/// The files spoken for, each with what speaks for it.
pub struct Claims(Vec<(PathBuf, &'static str)>);

impl Claims {
    /// With an input that no output may replace.
    pub fn protecting(input: &Path, name: &'static str) -> Self {
        Self(input.canonicalize().into_iter().map(|path| (path, name)).collect())
    }

    pub fn open(&mut self, option: &'static str, path: &Path) -> Result<PendingFile> {
        let file = PendingFile::create(path)?;
        let stdout = is_stdout(path).then_some(Path::new("/dev/stdout"));
        let Some(destination) = file.destination().or(stdout) else { return Ok(file) };
        if let Some((_, other)) = self.0.iter().find(|(taken, _)| taken == destination) {
            let path = path.display();
            return Err(Error::bad_input(format!("{other} and {option} both name {path}")));
        }
        self.0.push((destination.into(), option));
        Ok(file)
    }
}

pub struct Outputs {
    save: Option<PendingFile>,
    png: Option<PendingFile>,
    metrics: Option<Table>,
    tracks: Option<Tracks>,
    video: Option<Video>,
    /// After the files, which may lie in a folder that it made.
    dump: Option<Dump>,
    scale: u32,
    every: NonZeroU64,
    /// The tick of the last row and frame.
    recorded: Option<u64>,
    failures: Vec<Error>,
}

impl Outputs {
    /// `source` is where the scene came from. Only a save may replace it, and only if it is one.
    pub fn open(wanted: &Wanted, scene: &Scene, source: &Path) -> Result<Self> {
        let every = NonZeroU64::new(wanted.every)
            .ok_or_else(|| Error::bad_input("--every: 0 is too small; it takes 1 or more ticks"))?;
        let scale = scale_to_draw(wanted.scale, scene.size());
        let draws = wanted.png.is_some() || wanted.video.is_some() || wanted.scale.is_some();
        let size = if draws { picture_size(scene, scale)? } else { [0, 0] };
        let source = source.canonicalize().ok();
        let continues_in_place = scene.is_save()
            && scene.ending().is_none()
            && wanted.save.as_ref().is_some_and(|save| save.canonicalize().ok() == source);
        let map = scene.map_path();
        let protected =
            source.iter().filter(|_| !continues_in_place).chain(scene.files()).chain(&map);
        let claims = &mut Claims(protected.map(|path| (path.clone(), "the scene")).collect());
        let binary = [&wanted.save, &wanted.png, &wanted.video];
        binary.into_iter().flatten().for_each(|path| console::make_way_for(path));

        let dump = wanted.dump.as_ref().map(|path| Dump::open(path, scene, claims)).transpose()?;
        let mut open = |option, path: &Option<PathBuf>| {
            path.as_ref().map(|path| claims.open(option, path)).transpose()
        };
        let (save, png) = (open("--save", &wanted.save)?, open("--png", &wanted.png)?);
        let metrics = open("--metrics", &wanted.metrics)?.map(Table::new);
        let tracks = open("--tracks", &wanted.tracks)?
            .zip(wanted.tracks.as_deref())
            .map(|(file, path)| Tracks::new(file, path));
        let video =
            wanted.video.as_ref().map(|path| Video::open(path, size, claims)).transpose()?;
        Ok(Self {
            save,
            png,
            metrics,
            tracks,
            video,
            dump,
            scale,
            every,
            recorded: None,
            failures: vec![],
        })
    }

    /// Takes the first row and frame of a run that will end at the tick `end`.
    pub fn start(&mut self, world: &World, end: u64) -> Result<()> {
        if let Some(table) = &mut self.metrics {
            table.start_metrics(world.metric_names_until(end)?)?;
        }
        if let Some(tracks) = &mut self.tracks {
            tracks.start(world.creature_columns_until(end)?)?;
        }
        self.record(world);
        Ok(())
    }

    /// Records fall on multiples of `every`, so that a continued run lines up with its first part.
    pub fn next_record(&self) -> u64 {
        let last = self
            .recorded
            .filter(|_| self.metrics.is_some() || self.tracks.is_some() || self.video.is_some());
        last.map_or(u64::MAX, |tick| (tick - tick % self.every).saturating_add(self.every.get()))
    }

    /// Adds a row and a frame. An output that fails is given up, and `finish` reports it.
    pub fn record(&mut self, world: &World) {
        if self.recorded.replace(world.tick()) == Some(world.tick()) {
            return;
        }
        if let Some(Err(failure)) = self.metrics.as_mut().map(|table| table.add_metrics(world)) {
            // A fault of a `@metric` leaves the rows before it sound.
            self.metrics.take_if(|_| failure.kind() != ErrorKind::Failed);
            self.failures.push(failure);
        }
        if let Some(Err(failure)) = self.tracks.as_mut().map(|tracks| tracks.add(world)) {
            self.tracks = None;
            self.failures.push(failure);
        }
        let add_frame = |video: &mut Video| video.add(&Picture::of(world, self.scale)?);
        if let Some(Err(failure)) = self.video.as_mut().map(add_frame) {
            self.video = None;
            self.failures.push(failure);
        }
    }

    pub fn has_failed(&self) -> bool {
        !self.failures.is_empty()
    }

    /// Keeps the rows and the frames of a run that has ended in an error, and hands that back.
    pub fn salvage(self, error: Error) -> Error {
        let results = [
            self.metrics.map(Table::finish),
            self.tracks.map(Tracks::finish),
            self.video.map(Video::finish),
        ];
        results
            .into_iter()
            .flatten()
            .filter_map(Result::err)
            .for_each(|failure| console::error(&failure));
        error
    }

    /// Writes all that it can: a full disk under one output must not cost the others.
    pub fn finish(mut self, world: &World) -> Result<()> {
        self.record(world);
        let results = [
            self.save.map(|file| file.finish(&world.to_save()?)),
            self.metrics.map(Table::finish),
            self.tracks.map(Tracks::finish),
            self.png.map(|file| file.finish(&Picture::of(world, self.scale)?.to_png()?)),
            self.video.map(Video::finish),
            self.dump.map(|dump| dump.finish(world)),
        ];
        self.failures.extend(results.into_iter().flatten().filter_map(Result::err));
        self.failures.dedup();
        let last = self.failures.pop();
        self.failures.iter().for_each(console::error);
        last.map_or(Ok(()), Err)
    }
}
