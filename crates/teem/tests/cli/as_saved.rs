//! Scenes and levels as editors and people save them read as the clean file does, or are refused
//! with the cause.

use crate::harness::*;

const FOLDER: &str = "Données à l'étage";

const BASE: &str = "# Café
[materials.'éclat']
letter = \"é\"
kind = \"solid\"
[species.'fourmi-légère']
body = \"crawler\"
count = 2
drives = [\"fall\", \"wander\"]
";
const SCENE: &str = "extends = \"père.toml\"
seed = 5
[world]
edges = \"wrap\"
map_file = \"île.txt\"
";
const MAP: &str = ".a..é.\n..f...\nsdh#ss\n";
const LEVEL: &str = "E...|..1\n.##.|.##\n.#..|...\n1#..#..E\n";
const MOVING_AI: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@O\nTS.W\n....\n";
const SCENARIO: &str = "version 1\n0\tm.map\t4\t3\t0\t0\t3\t2\t5\n0\tm.map\t4\t3\t1\t0\t1\t2\t2\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The same text in every harmless form.
fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    vec![
        ("byte-order mark", marked.clone().into()),
        ("CRLF", windows.clone().into()),
        ("CRLF converted twice", text.replace('\n', "\r\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("mixed line ends", text.replacen('\n', "\r\n", 2).into()),
        ("no last line end", text.trim_end().into()),
        ("DOS's end mark", format!("{windows}\u{1a}").into()),
        ("spaces", format!("\n \n{}\n\n", text.replace('\n', " \t\n  ")).into()),
        ("Notepad's Unicode", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(&marked, u16::to_be_bytes)),
        ("capitals", with_capitals(text).into()),
    ]
}

/// All but the names of files, whose case may count.
fn with_capitals(text: &str) -> String {
    text.to_uppercase().replace("PÈRE.TOML", "père.toml").replace("ÎLE.TXT", "île.txt")
}

struct Files(Sandbox);

impl Files {
    fn new(files: &[(&str, &str)]) -> Self {
        let own = Self(Sandbox::new());
        std::fs::create_dir(own.0.path(FOLDER)).unwrap();
        files.iter().for_each(|(name, text)| own.write(name, text));
        own
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.0.write(&format!("{FOLDER}/{name}"), bytes);
    }

    fn teem(&self, command: &str, names: &[&str]) -> Outcome {
        run(self.0.command(command).args(names.iter().map(|name| format!("{FOLDER}/{name}"))))
    }

    /// Each file in turn is saved in each form, and `result` must not change.
    fn assert_alike<T: PartialEq + std::fmt::Debug>(
        files: &[(&str, &str)],
        result: impl Fn(&Self) -> T,
    ) -> T {
        let own = Self::new(files);
        let clean = result(&own);
        for (name, text) in files {
            for (form, bytes) in forms(text) {
                println!("{name} with {form}");
                own.write(name, bytes);
                assert_eq!(result(&own), clean);
            }
            own.write(name, text);
        }
        clean
    }
}

fn hash_and_metrics(files: &Files) -> [serde_json::Value; 2] {
    let mut result = files.teem("run --ticks 9 --json", &["Scène.TOML"]).json();
    [result["hash"].take(), result["metrics"].take()]
}

#[test]
fn a_scene_with_its_parent_and_its_map() {
    let files = [("Scène.TOML", SCENE), ("père.toml", BASE), ("île.txt", MAP)];
    let [_, metrics] = Files::assert_alike(&files, hash_and_metrics);
    assert_eq!([&metrics["population_ant"], &metrics["population_fourmi-légère"]], [1, 0]);
}

#[test]
fn a_scene_with_a_map_in_it() {
    let scene = format!("{BASE}[world]\nmap = '''\n{MAP}'''\n");
    let [_, metrics] = Files::assert_alike(&[("Scène.TOML", &scene)], hash_and_metrics);
    assert_eq!(metrics["ants"], 3);
}

#[test]
fn levels_and_scenarios() {
    for (text, size) in [(LEVEL, [8, 4]), (MOVING_AI, [4, 3])] {
        let baked = Files::assert_alike(&[("Forêt.MAP", text)], |files| {
            files.teem("nav bake -o out.teemnav", &["Forêt.MAP"]).succeeded();
            teem_nav::Level::open(files.0.path("out.teemnav")).unwrap()
        });
        assert_eq!(baked.size(), size);
    }
    let lengths = Files::assert_alike(&[("Forêt.scen", SCENARIO)], |files| {
        let scenario = teem_nav::Scenario::open(files.0.path(FOLDER).join("Forêt.scen")).unwrap();
        scenario
            .queries
            .iter()
            .map(|query| (query.from, query.to, query.length))
            .collect::<Vec<_>>()
    });
    assert_eq!(lengths, [([0, 0], [3, 2], 5.0), ([1, 0], [1, 2], 2.0)]);
}

#[test]
fn what_cannot_be_read_for_certain_is_refused_with_its_cause() {
    let files = Files::new(&[("père.toml", BASE), ("île.txt", MAP)]);
    let latin_1 = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let utf32 = "\u{feff}seed = 1".chars().flat_map(|letter| u32::from(letter).to_le_bytes());
    let cases: [(Vec<u8>, &[&str]); 9] = [
        (latin_1(SCENE), &["line 1 is not UTF-8"]),
        (utf32.collect(), &["UTF-32", "save the file as UTF-8"]),
        (utf16("\u{feff}seed = 12", u16::to_le_bytes)[..19].into(), &["not UTF-16"]),
        (utf16("seed = 12", u16::to_le_bytes), &["zero bytes", "save the file as UTF-8"]),
        (SCENE.replace("\"wrap\"", "“wrap”").into(), &[":4:", "curly quotes"]),
        (SCENE.replace("seed ", "seed\u{a0}").into(), &[":2:", "no-break space"]),
        (SCENE.replace("= 5", "= 5,0").into(), &[":2:", "5,0"]),
        ("[species.légère]".into(), &[":1:", "needs quotes"]),
        ("[species.'le\u{301}ger']".into(), &[":1:", "separate accent"]),
    ];
    for (bytes, causes) in cases {
        files.write("s.toml", bytes);
        files.teem("run", &["s.toml"]).failed(2, causes);
    }
}
