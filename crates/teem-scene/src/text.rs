//! Reading files within a size limit, and text as editors save it.

use std::io;
use std::path::Path;

pub use teem_nav::text::normalise;

pub const MAX_SCENE_BYTES: u64 = 64 << 20;

/// Reads a file of at most 64 MiB, unless it starts with `exempt`.
#[cfg(not(target_arch = "wasm32"))]
pub fn read_limited(path: &Path, exempt: Option<&[u8]>) -> io::Result<Vec<u8>> {
    use std::fs::File;
    use std::io::Read;

    if path.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    (&mut file).take(16).read_to_end(&mut bytes)?;
    if exempt.is_some_and(|magic| bytes.starts_with(magic)) {
        file.read_to_end(&mut bytes)?;
        return Ok(bytes);
    }
    if file.metadata()?.len() > MAX_SCENE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    file.take(MAX_SCENE_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_SCENE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

#[cfg(target_arch = "wasm32")]
pub fn read_limited(path: &Path, exempt: Option<&[u8]>) -> io::Result<Vec<u8>> {
    let bytes = crate::files::read(path)?;
    let is_exempt = exempt.is_some_and(|magic| bytes.starts_with(magic));
    if bytes.len() as u64 > MAX_SCENE_BYTES && !is_exempt { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> io::Error {
    io::Error::other("it is larger than the limit of 64 MiB")
}

/// UTF-8 or UTF-16, [normalised](normalise): scenes are read as levels are.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    teem_nav::text::decode(bytes).map_err(|why| why.to_string())
}

/// What is wrong with the line of TOML at which a parser has stopped.
pub fn not_toml(error: &toml::de::Error, line: &str) -> String {
    let start: String = line.trim().chars().take(80).collect();
    format!("{} in `{start}`{}", error.message(), pasted_character(line))
}

/// Text pasted from a web page can hold characters that only look like TOML's.
fn pasted_character(line: &str) -> &'static str {
    if line.contains('\u{a0}') {
        "; the line has a no-break space, so retype its spaces"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; the line has curly quotes, so retype them"
    } else if line.split(['=', '#', '"', '\'']).next().is_some_and(|key| !key.is_ascii()) {
        "; a name with an accent needs quotes around it"
    } else {
        ""
    }
}
