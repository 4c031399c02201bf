//! `teem scenes`, `teem play` and the help.

use teem_scene::BUILT_INS;

use crate::harness::*;

#[test]
fn every_built_in_scene_is_listed_and_prints_as_a_scene_that_runs_the_same() {
    let sandbox = Sandbox::new();
    let list = sandbox.teem("scenes");
    assert_eq!(list.succeeded().lines().count(), BUILT_INS.len());
    for (line, scene) in list.stdout.lines().zip(BUILT_INS) {
        assert!(line.starts_with(scene.name) && line.ends_with(scene.about()), "{line}");
        sandbox.write("copy.toml", sandbox.teem(&format!("scenes {}", scene.name)).succeeded());
        let hash = |scene| sandbox.json(&format!("run {scene} --ticks 3"))["hash"].take();
        assert_eq!(hash("copy.toml"), hash(scene.name));
    }
}

#[test]
fn an_unknown_scene_gets_the_nearest_name() {
    Sandbox::new().teem("scenes antfarm").failed(2, &["did you mean `ant-farm`?"]);
}

#[test]
fn with_no_display_the_window_suggests_run() {
    let sandbox = Sandbox::new();
    for arguments in ["", "play", "play farm.toml --seed 2 --backend plain"] {
        sandbox.teem(arguments).failed(1, &["teem run"]);
    }
    sandbox.teem("play --set species.ant.cuont=1").failed(2, &["did you mean `count`?"]);
}

#[test]
fn the_manual_names_every_option_in_the_help() {
    let sandbox = Sandbox::new();
    for command in ["play", "scenes", "run", "sweep", "verify", "bench", "completions"] {
        let manual =
            &crate::pages::read(if command == "sweep" { "sweeps.md" } else { "command-line.md" });
        let help = sandbox.teem(&format!("{command} --help"));
        assert_mentions(manual, &[&format!("teem {command}")]);
        for option in help
            .succeeded()
            .split_whitespace()
            .filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert!(manual.contains(&format!("`{option}")), "{command} {option}");
        }
    }
}

#[test]
fn bash_completes_commands_and_options_and_other_shells_get_their_scripts() {
    let sandbox = Sandbox::new();
    sandbox.write("teem.bash", sandbox.teem("completions bash").succeeded());
    let complete = |words: &str| {
        let script = format!(
            ". ./teem.bash; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _teem teem ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        run(sandbox.program("bash", "-c").arg(script)).succeeded().to_owned()
    };
    assert_eq!(complete("teem sw"), "sweep\n");
    assert_eq!(complete("teem sweep --va"), "--vary\n");
    assert_eq!(complete("teem run --backend p"), "plain\n");
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert_mentions(sandbox.teem(&format!("completions {shell}")).succeeded(), &["shard"]);
    }
}
