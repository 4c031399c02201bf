//! `--video`: frames go to the encoder as they are drawn, so a long run takes no more memory.

use std::io::Write;
use std::path::Path;

use teem_draw::Picture;
use teem_draw::Reel;
use teem_scene::files::PendingFile;
use teem_sim::{Error, Result};

use super::mp4::Mp4;
use super::outputs::Claims;

/// A GIF counts in hundredths of a second, so this divides 100.
pub const FRAMES_A_SECOND: u16 = 25;
/// The largest side that x264 encodes.
const MP4_SIDE: u32 = 16_384;

pub enum Video {
    Gif(Gif),
    Mp4(Mp4),
}

impl Video {
    pub fn open(path: &Path, size: [u32; 2], claims: &mut Claims) -> Result<Self> {
        let mut file = |most: u32| {
            if size.iter().any(|&side| side > most) {
                let [width, height] = size;
                return Err(Error::bad_input(format!(
                    "--video: frames of {width}×{height} are over this format's {most} a side"
                )));
            }
            claims.open("--video", path)
        };
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Gif::open(file(u16::MAX.into())?, size).map(Self::Gif),
            Some("mp4") => Mp4::open(file(MP4_SIDE)?, size).map(Self::Mp4),
            _ => Err(Error::bad_input(format!(
                "--video: {} must end in .gif or .mp4",
                path.display()
            ))),
        }
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        match self {
            Self::Gif(gif) => gif.add(picture),
            Self::Mp4(mp4) => mp4.add(picture),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Gif(gif) => gif.finish(),
            Self::Mp4(mp4) => mp4.finish(),
        }
    }
}

/// The reel is emptied into the file after each frame.
pub struct Gif {
    reel: Reel,
    file: PendingFile,
}

impl Gif {
    fn open(file: PendingFile, size: [u32; 2]) -> Result<Self> {
        Ok(Self { reel: Reel::new(size)?, file })
    }

    fn add(&mut self, picture: &Picture) -> Result<()> {
        self.reel.add(picture, 100 / FRAMES_A_SECOND)?;
        self.file.write_all(&self.reel.drain()).map_err(|e| self.file.failed(e))
    }

    fn finish(self) -> Result<()> {
        self.file.finish(&self.reel.finish()?)
    }
}
