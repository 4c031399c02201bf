//! Signals that ask to stop, sent as a terminal sends them: to the whole process group.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::harness::*;

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut command = sandbox.command(arguments);
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];

pub fn signal(child: &Child, name: &str) {
    kill(name, &format!("-{}", child.id()));
}

fn kill(signal: &str, ids: &str) {
    run(Command::new("sh").args(["-c", &format!("kill -s {signal} -- {ids}")])).succeeded();
}

/// Whether a signal, by its number, is in one of the sets that Linux shows of a process.
fn is_in(child: &Child, set: &str, signal: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let bits = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
    u64::from_str_radix(bits.trim(), 16).unwrap() >> (signal - 1) & 1 != 0
}

fn wait_until_it_listens(child: &mut Child) {
    const SIGHUP: u32 = 1;
    for _ in 0..60_000 {
        if is_in(child, "SigCgt:", SIGHUP) || child.try_wait().unwrap().is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    panic!("it does not listen for SIGHUP");
}

#[test]
fn a_run_finishes_its_tick_and_writes_every_output() {
    SIGNALS.iter().for_each(|name| assert_stops_whole(|child| signal(child, name)));
}

#[test]
fn the_video_outlives_a_signal_to_every_process_as_slurm_sends_it() {
    assert_stops_whole(|child| {
        let ffmpeg = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", child.id()));
        kill("TERM", &format!("{} {}", ffmpeg.unwrap().trim(), child.id()));
    });
}

fn assert_stops_whole(stop: impl Fn(&Child)) {
    let sandbox = Sandbox::new();
    let outputs =
        "--metrics /dev/stdout --save s.teem --png a.png --video a.mp4 --dump d --scale 2";
    let mut child =
        start(&sandbox, &format!("run farm.toml --ticks 1000000000000 --every 3 {outputs} --json"));
    // The first rows show that the run is under way.
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.read_line(&mut String::new()).unwrap();
    stop(&child);
    let mut rest = String::new();
    stdout.read_to_string(&mut rest).unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap());

    let lines: Vec<_> = rest.lines().collect();
    let (result, rows) = lines.split_last().unwrap();
    let result: serde_json::Value = serde_json::from_str(result).unwrap();
    let tick = result["tick"].as_u64().unwrap();
    outcome.failed(1, &[&format!("interrupted at tick {tick} ")]);
    let world = sandbox.farm_at(tick);
    assert!(tick > 0 && rows.last().unwrap().starts_with(&format!("{tick},")));
    assert_eq!(sandbox.json("run s.teem --ticks 0")["hash"], hex(&world));
    assert_eq!(sandbox.text("d/cells.txt"), world.map().unwrap());
    assert_eq!(sandbox.probe("a.mp4"), format!("h264,150,82,{}", rows.len()));
    assert_eq!(sandbox.listing(""), ["a.mp4", "a.png", "d", "farm.toml", "s.teem"]);
}

#[test]
fn no_other_command_passes_or_leaves_a_temporary_file() {
    for arguments in [
        "verify farm.toml --ticks 1000000000000 --backend cpu",
        "validate order-from-noise --seeds 100000 --plots .",
        "bench farm --backend cpu",
    ] {
        for name in SIGNALS {
            let sandbox = Sandbox::new();
            let mut child = start(&sandbox, arguments);
            wait_until_it_listens(&mut child);
            signal(&child, name);
            Outcome::from(child.wait_with_output().unwrap()).failed(1, &["interrupted"]);
            assert_eq!(sandbox.listing(""), ["farm.toml"], "{arguments}");
        }
    }
}

#[test]
fn under_nohup_a_hangup_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("nohup", "");
    command
        .arg(PROGRAM)
        .args("run farm.toml --ticks 1000000000000 --metrics /dev/stdout".split(' '));
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let ignores_hangups = is_in(&child, "SigIgn:", 1);
    signal(&child, "TERM");
    Outcome::from(child.wait_with_output().unwrap()).failed(1, &["interrupted at tick"]);
    assert!(ignores_hangups);
}
