//! Lists each body's drives from the `pub mod` lines of its `drives/mod.rs`, so that adding one takes
//! no other line.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    println!("cargo::rerun-if-changed=src");
    for folder in fs::read_dir("src")? {
        let folder = folder?;
        let Ok(list) = fs::read_to_string(folder.path().join("drives/mod.rs")) else { continue };
        let modules =
            list.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
        let drives = modules.collect::<Vec<_>>().join(", ");
        let body = folder.file_name().to_string_lossy().into_owned();
        let upper = body.to_uppercase();
        let record = format!("{}{}", &upper[..1], &body[1..]);
        let call = format!(
            "crate::choice::walk_stack! {{
                {body}::{body}_record::{record}, {upper}_BLENDS, {body}_stack, {body}_ask, {body}_choice;
                {drives}
            }}"
        );
        fs::write(out.join(format!("{body}_drives.rs")), call)?;
    }
    Ok(())
}
