//! Bad input ends with status 2 and a cause, before the run, with every file as it was.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::harness::*;

/// A run that would never end, so a refusal proves that the check came first.
const ENDLESS: &str = "run farm.toml --ticks 1000000000000";

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, parts: &[&str]) {
    sandbox.write("old.teem", "old");
    let before = sandbox.listing("");
    let outcome = sandbox.teem(arguments);
    outcome.failed(2, parts);
    assert_eq!(outcome.stdout, "");
    assert_eq!((sandbox.listing(""), sandbox.text("old.teem")), (before, "old".into()));
}

#[test]
fn a_bad_scene_is_refused_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "seed = 1\n[world]\nsise = [4, 4]");
    for command in ["run --json --save old.teem", "verify", "play"] {
        let refused = |scene, parts| assert_refused(&sandbox, &format!("{command} {scene}"), parts);
        refused("bad.toml", &["error: bad.toml:3: world.sise:", "`size`?"]);
        refused("ant-fram", &["did you mean `ant-farm`?"]);
        refused("lost.toml", &["cannot read lost.toml"]);
        refused("old.teem", &["old.teem", "not a teem save"]);
        refused("ant-farm --set world.size=[40000,1]", &["--set: world.size.0", "1 to 32768"]);
        refused("ant-farm --threads 0", &["threads", "1 to 1024"]);
    }
}

#[test]
fn bad_options_are_named() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[&str]); 12] = [
        ("--ticks -5", &["--ticks", "-5"]),
        ("--ticks 1e3", &["--ticks", "1e3"]),
        ("--seed -1", &["--seed"]),
        ("--set seed", &["KEY=VALUE"]),
        ("--every 0", &["--every"]),
        ("--threads 5000", &["threads", "1 to 1024"]),
        ("--backend cuda", &["--backend", "auto, cpu, gpu, plain"]),
        ("--scale 0", &["scale"]),
        ("--png a.png --scale 4294967295", &["scale", "pixels"]),
        ("--video a.avi", &["a.avi", ".gif or .mp4"]),
        ("--video a.mp4 --scale 20 --set world.size=[1000,41]", &["20000×820", "16384"]),
        ("--tick 5", &["--ticks"]),
    ];
    for (options, parts) in cases {
        assert_refused(&sandbox, &format!("{ENDLESS} --save old.teem {options}"), parts);
    }
    assert_refused(&sandbox, "run", &["SCENE"]);
    assert_refused(&sandbox, "rnu", &["rnu"]);
}

#[test]
fn a_path_that_cannot_be_written_is_refused() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder.gif")).unwrap();
    sandbox.write("locked.gif", "kept");
    std::fs::set_permissions(sandbox.path("locked.gif"), PermissionsExt::from_mode(0o444)).unwrap();
    let long = format!("{}.gif", "n".repeat(300));
    for option in ["--png", "--video", "--metrics", "--save"] {
        for (path, cause) in [
            ("lost/a.gif", "no folder"),
            ("folder.gif", "is a folder"),
            ("locked.gif", "read-only"),
            ("farm.toml/a.gif", "Not a directory"),
            (&long, "too long"),
        ] {
            let arguments = format!("{ENDLESS} --dump new/dump {option} {path}");
            assert_refused(&sandbox, &arguments, &[path, cause]);
        }
    }
    assert_refused(&sandbox, &format!("{ENDLESS} --dump old.teem"), &["old.teem", "not a folder"]);
    assert_eq!(sandbox.text("locked.gif"), "kept");
}

#[test]
fn two_outputs_cannot_name_one_file() {
    let sandbox = Sandbox::new();
    symlink(".", sandbox.path("here")).unwrap();
    for (options, parts) in [
        ("--save old.teem --png ./old.teem", ["--save", "--png"]),
        ("--metrics a.gif --video here/a.gif", ["--metrics", "--video"]),
        ("--dump d --metrics d/../d/creatures.csv", ["--dump", "--metrics"]),
    ] {
        assert_refused(
            &sandbox,
            &format!("{ENDLESS} {options}"),
            &[parts[0], parts[1], "both name"],
        );
    }
}

#[test]
fn an_output_cannot_replace_the_scene() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 0 --save s.teem");
    let before = [sandbox.bytes("farm.toml"), sandbox.bytes("s.teem")];
    for arguments in
        ["farm.toml --save farm.toml", "farm.toml --metrics ./farm.toml", "s.teem --png s.teem"]
    {
        assert_refused(&sandbox, &format!("run {arguments}"), &["the scene and --"]);
    }
    assert_eq!([sandbox.bytes("farm.toml"), sandbox.bytes("s.teem")], before);
    sandbox.write("cells.txt", "s.\n##");
    sandbox.write("drawn.toml", "world.map_file = 'cells.txt'");
    sandbox.teem("run drawn.toml --dump .").failed(2, &["the scene and --dump"]);
    assert_eq!(sandbox.bytes("cells.txt"), b"s.\n##");
}

#[test]
fn a_save_refuses_damage_start_keys_and_the_end_of_time() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 1 --save s.teem");
    sandbox.write("cut.teem", &sandbox.bytes("s.teem")[..200]);
    assert_refused(&sandbox, "run cut.teem --save old.teem", &["cut.teem", "damaged"]);
    assert_refused(&sandbox, "run s.teem --set species.ant.count=1", &["cannot change a save"]);
    assert_refused(&sandbox, "run s.teem --ticks 18446744073709551615 --dump d", &["--ticks"]);
}

#[test]
fn a_run_too_large_for_memory_says_how_much_it_needs() {
    let sandbox = Sandbox::new();
    let limited = "ulimit -v 2000000; exec \"$0\" run ant-farm --backend cpu --set 'world.size=[32768,32768]' --dump d";
    run(sandbox.program("sh", "-c").args([limited, PROGRAM]))
        .failed(2, &["needs", "GiB of memory"]);
    assert_eq!(sandbox.listing(""), ["farm.toml"]);
}

#[test]
fn a_name_that_a_spreadsheet_would_compute_never_reaches_a_csv() {
    let sandbox = Sandbox::new();
    for name in ["=1+1", "+x", "-x", "@x", "007"] {
        sandbox.write("odd.toml", format!("[species.'{name}']\ncount = 1"));
        assert_refused(
            &sandbox,
            "run odd.toml --dump d --metrics m.csv",
            &[name, "a name is a letter"],
        );
    }
}
