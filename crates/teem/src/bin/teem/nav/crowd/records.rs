//! The files of a crowd's run: all opened before it starts, and put in place when it ends.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use teem_crowd::Crowd;
use teem_scene::files::PendingFile;
use teem_sim::Result;

use super::frames::Frames;
use crate::console;
use crate::nav::picture;
use crate::run::{Claims, Video};

#[derive(Args)]
pub struct Wanted {
    /// Write tick,id,x,y at the start, every so often and at the end
    #[arg(long, value_name = "FILE.csv")]
    tracks: Option<PathBuf>,
    /// Write a .gif, or an .mp4 through ffmpeg
    #[arg(long, value_name = "FILE")]
    video: Option<PathBuf>,
    /// Write the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Ticks between rows of tracks, and between frames of video
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..))]
    every: u64,
    /// Pixels to a tile [default: up to 16, to fit 1,024 pixels]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    scale: Option<u32>,
}

pub struct Records {
    tracks: Option<PendingFile>,
    video: Option<Video>,
    png: Option<PendingFile>,
    frames: Frames,
    every: u64,
}

impl Records {
    pub fn open(wanted: &Wanted, crowd: &Crowd, level_file: &Path) -> Result<Self> {
        let frames = Frames::new(crowd, picture::scale(crowd.level(), wanted.scale)?);
        let claims = &mut Claims::protecting(level_file, "the level");
        [&wanted.video, &wanted.png].into_iter().flatten().for_each(|it| console::make_way_for(it));
        let mut open = |option, path: &Option<PathBuf>| {
            path.as_ref().map(|path| claims.open(option, path)).transpose()
        };
        let (mut tracks, png) = (open("--tracks", &wanted.tracks)?, open("--png", &wanted.png)?);
        let video = wanted.video.as_ref().map(|path| Video::open(path, frames.size(), claims));
        let video = video.transpose()?;
        if let Some(file) = &mut tracks {
            file.write_all(b"tick,id,x,y\n").map_err(|why| file.failed(why))?;
        }
        Ok(Self { tracks, video, png, frames, every: wanted.every })
    }

    pub fn add_if_due(&mut self, crowd: &Crowd, tick: u64) -> Result<()> {
        if tick.is_multiple_of(self.every) { self.add(crowd, tick) } else { Ok(()) }
    }

    fn add(&mut self, crowd: &Crowd, tick: u64) -> Result<()> {
        if let Some(file) = &mut self.tracks {
            write_rows(file, crowd, tick).map_err(|why| file.failed(why))?;
        }
        self.video.as_mut().map_or(Ok(()), |video| video.add(&self.frames.draw(crowd)?))
    }

    pub fn finish(mut self, crowd: &Crowd, tick: u64) -> Result<()> {
        self.add(crowd, tick)?;
        let results = [
            self.tracks.map(PendingFile::commit),
            self.video.map(Video::finish),
            self.png.map(|file| file.finish(&self.frames.draw(crowd)?.to_png()?)),
        ];
        results.into_iter().flatten().collect()
    }
}

fn write_rows(file: &mut PendingFile, crowd: &Crowd, tick: u64) -> std::io::Result<()> {
    let mut rows = BufWriter::new(file);
    for unit in crowd.units() {
        let [x, y] = unit.position;
        writeln!(rows, "{tick},{},{x},{y}", unit.id)?;
    }
    rows.flush()
}
