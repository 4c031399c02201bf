//! Outputs that name a file which the shell has opened, such as `/dev/stdout`.

use std::os::unix::fs::symlink;

use crate::harness::*;

/// In the script, `teem` is the program.
fn shell(sandbox: &Sandbox, script: &str) -> Outcome {
    let script = format!("set -e; teem() {{ \"$0\" \"$@\"; }}; {script}");
    run(sandbox.program("bash", "-c").args([&script, PROGRAM]))
}

#[test]
fn metrics_are_added_to_a_log_under_any_of_its_names() {
    let sandbox = Sandbox::new();
    symlink("/dev/stdout", sandbox.path("link")).unwrap();
    sandbox.json("run farm.toml --ticks 20 --metrics m.csv");
    for output in [
        "/dev/stdout >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/5 5>> log",
        "/proc/self/fd/1 >> log",
        "link >> log",
        "log >> log",
    ] {
        sandbox.write("log", "before\n");
        shell(&sandbox, &format!("teem run farm.toml --ticks 20 --metrics {output}")).succeeded();
        let log = sandbox.text("log");
        assert!(log.starts_with(&format!("before\n{}", sandbox.text("m.csv"))), "{output}: {log}");
        assert_eq!(log.contains("hash"), output.contains(" >>"), "the summary follows: {log}");
    }
}

#[test]
fn rows_of_a_sweep_take_their_place_among_what_the_shell_writes() {
    let sandbox = Sandbox::new();
    let sweep = "teem sweep farm.toml --seeds 2 --ticks 3 --threads 1 -o";
    shell(&sandbox, &format!("{sweep} t.csv")).succeeded();
    for (output, number) in [("/dev/stdout", 1), ("/dev/fd/7", 7)] {
        let script = format!("{{ echo a >&{number}; {sweep} {output}; echo z >&{number}; }}");
        shell(&sandbox, &format!("{script} {number}> log")).succeeded();
        assert_eq!(sandbox.text("log"), format!("a\n{}z\n", sandbox.text("t.csv")));
    }
    assert_eq!(sandbox.listing(""), ["farm.toml", "log", "t.csv", "t.csv.sweep"]);
}

#[test]
fn a_binary_output_has_stdout_to_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "E..\n.#.\n..E\n");
    for (command, ending) in [
        ("run farm.toml --ticks 3 --save", "teem"),
        ("run farm.toml --ticks 3 --png", "png"),
        ("run farm.toml --ticks 3 --scale 1 --video", "gif"),
        ("run farm.toml --ticks 3 --scale 1 --video", "mp4"),
        ("nav bake level.txt -o", "teemnav"),
    ] {
        symlink("/dev/stdout", sandbox.path(&format!("out.{ending}"))).unwrap();
        sandbox.teem(&format!("{command} own.{ending}")).succeeded();
        sandbox.write("log", "before");
        let outcome = shell(&sandbox, &format!("teem {command} out.{ending} --json >> log"));
        outcome.failed(0, &["\"seconds\""]);
        let own = sandbox.bytes(&format!("own.{ending}"));
        assert!(sandbox.bytes("log") == [b"before", &own[..]].concat(), "{command}");
    }
    sandbox.teem("run farm.toml --png /dev/stdout --metrics /dev/fd/1").failed(2, &["both name"]);
}

#[test]
fn a_file_that_was_opened_for_reading_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("input", "precious");
    shell(&sandbox, "teem run farm.toml --save /dev/stdin < input").failed(2, &["/dev/stdin"]);
    assert_eq!(sandbox.text("input"), "precious");
}
