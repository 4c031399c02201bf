//! C programs build against the header, and run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn own(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Links with the library of this name, which cargo has put beside this test.
fn build_and_run(source: &str, library: &str) -> String {
    let (folder, libraries) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let program = folder.path().join("program");
    let mut build = Command::new("cc");
    build.args(["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]).arg(own("include"));
    build.arg(own(source)).arg(libraries.with_file_name(library));
    stdout_of(build.args(["-lm", "-lpthread", "-o"]).arg(&program));
    fs::write(folder.path().join("level.txt"), "....\n.##.").unwrap();
    stdout_of(Command::new(program).current_dir(folder.path()))
}

#[test]
fn the_example_runs_on_the_static_library() {
    let printed = build_and_run("examples/door.c", "libteem_c.a");
    assert_eq!(printed, "at least 10.24; in fact 10.24, over 10 tiles\n12 of 12 arrived\n");
}

#[test]
fn every_function_works_and_refuses_bad_input_in_the_shared_library() {
    let library = format!("libteem_c{}", std::env::consts::DLL_SUFFIX);
    assert_eq!(build_and_run("tests/calls.c", &library), "done\n");
}
