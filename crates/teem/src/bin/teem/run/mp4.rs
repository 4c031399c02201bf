//! MP4 video, which the program `ffmpeg` encodes.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use teem_draw::Picture;
use teem_scene::files::PendingFile;
use teem_sim::Result;
use tempfile::NamedTempFile;

use super::video::FRAMES_A_SECOND;
use crate::{console, interrupt};

/// The best first. Builds without GPL code lack the first, and nearly every build has the last.
const ENCODERS: [&str; 3] = ["libx264", "libopenh264", "mpeg4"];

pub struct Mp4 {
    /// First, so that it has ended before the files are removed.
    ffmpeg: Ffmpeg,
    /// An MP4 cannot be written from front to back, so one for a stream is made here first.
    spool: Option<NamedTempFile>,
    file: PendingFile,
}

impl Mp4 {
    pub fn open(file: PendingFile, size: [u32; 2]) -> Result<Self> {
        let spool = file.destination().is_none().then(NamedTempFile::new);
        let spool = spool.transpose().map_err(|e| file.failed(e))?;
        let output = spool.as_ref().map_or(file.working_path(), NamedTempFile::path);
        let cannot_start =
            |e| file.failed(format!("cannot start ffmpeg ({e}); install it, or write a .gif"));
        let mut complaint = String::new();
        for encoder in ENCODERS {
            if let Some(refusal) = try_out(encoder, output, size).map_err(cannot_start)? {
                complaint = refusal;
                continue;
            }
            if encoder == "mpeg4" {
                console::warn("this ffmpeg makes no H.264, so the video is MPEG-4 Part 2");
            }
            let child = interrupt::spawn_shielded(&mut command(encoder, output, size));
            return Ok(Self { ffmpeg: Ffmpeg(child.map_err(cannot_start)?), spool, file });
        }
        Err(file.failed(format!(
            "this ffmpeg encodes it with none of {} ({complaint}); install another, or write a .gif",
            ENCODERS.join(", ")
        )))
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let input = self.ffmpeg.0.stdin.as_mut().expect("its stdin is a pipe");
        input.write_all(picture.rgba()).map_err(|_| self.file.failed("ffmpeg stopped early"))
    }

    pub fn finish(mut self) -> Result<()> {
        let status = self.ffmpeg.0.wait().map_err(|e| self.file.failed(e))?;
        if !status.success() {
            return Err(self.file.failed(format!("ffmpeg failed ({status})")));
        }
        if let Some(spool) = &mut self.spool {
            io::copy(spool, &mut self.file).map_err(|e| self.file.failed(e))?;
        }
        self.file.commit()
    }
}

/// An ffmpeg that ends when dropped.
struct Ffmpeg(Child);

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Both do nothing once it has ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An ffmpeg that reads frames from its stdin.
fn command(encoder: &str, output: &Path, [width, height]: [u32; 2]) -> Command {
    // But for x264, the default rate would blur the cells.
    let bits_a_second = u64::from(width * height) * u64::from(FRAMES_A_SECOND) / 2;
    let quality = match encoder {
        "libopenh264" => vec!["-b:v".into(), bits_a_second.clamp(500_000, 200_000_000).to_string()],
        "mpeg4" => vec!["-q:v".into(), "2".into()],
        _ => Vec::new(),
    };
    let mut command = Command::new("ffmpeg");
    command
        .args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &format!("{width}x{height}")])
        .args(["-framerate", &FRAMES_A_SECOND.to_string(), "-i", "pipe:0"])
        // Players want yuv420p, which wants even sides.
        .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-c:v", encoder])
        .args(quality)
        .args(["-movflags", "+faststart", "-f", "mp4", "-y"])
        .arg(output)
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    command
}

/// Encodes one frame, since a listed encoder may still lack its library or refuse this size. Gives
/// ffmpeg's complaint if that fails.
fn try_out(encoder: &str, output: &Path, size: [u32; 2]) -> io::Result<Option<String>> {
    let mut child =
        interrupt::spawn_shielded(command(encoder, output, size).stderr(Stdio::piped()))?;
    let mut frame = io::repeat(0).take(4 * u64::from(size[0]) * u64::from(size[1]));
    // If it stops reading, its status tells.
    let _ = io::copy(&mut frame, child.stdin.as_mut().expect("its stdin is a pipe"));
    let ended = child.wait_with_output()?;
    let said = String::from_utf8_lossy(&ended.stderr);
    let complaint = said.lines().next().map_or_else(|| ended.status.to_string(), String::from);
    Ok((!ended.status.success()).then_some(complaint))
}
