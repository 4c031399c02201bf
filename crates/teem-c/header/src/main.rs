//! Writes `include/teem.h` or, with `--check`, fails if that would change it.

use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let own = |path: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let config = cbindgen::Config::from_file(own("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(own("../src/lib.rs"));
    let (mut header, path) = (Vec::new(), own("../include/teem.h"));
    builder.generate()?.write(&mut header);
    match std::env::args().nth(1).as_deref() {
        None => Ok(fs::write(path, header)?),
        Some("--check") if fs::read(path)? == header => Ok(()),
        Some("--check") => Err("teem.h is stale: run this without --check".into()),
        Some(_) => Err("the only option is --check".into()),
    }
}
