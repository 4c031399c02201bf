//! Whatever is done to a file, reading it ends in a level or an error, and never in a panic.

use teem_nav::{Atlas, Scenario};

use crate::support::*;
use crate::{baked, ldtk, letters, picture, read, tiled, tiled_objects};

/// Each beginning of the bytes, and each byte changed in a few ways.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len()).flat_map(move |at| {
        let with = |new: &[u8]| [&bytes[..at], new, &bytes[at + 1..]].concat();
        let byte = bytes[at];
        let changed = [[byte ^ 1], [byte ^ 4], [byte ^ 128], [0]].map(|new| with(&new));
        changed.into_iter().chain([
            bytes[..at].to_vec(),
            with(b""),
            with(b"-9"),
            with(b"4294967295"),
        ])
    })
}

#[test]
fn a_damaged_level_is_read_or_refused() {
    let objects = r#"<object name="ladder" x="1" y="2" width="9" height="19" rotation="5"/>
        <object name="water" x="1" y="2" width="19" height="9"><ellipse/></object>
        <object name="wall" x="21" y="2"><polygon points="0,0 9,1 4,7"/></object>
        <object gid="2" x="31" y="12"/>
        <object name="shortcut" x="5" y="5"><polyline points="0,0 20,0"/></object>"#;
    let chunk = r#"<chunk x="-2" y="1" width="2" height="1">1,4</chunk>"#;
    let infinite =
        tiled::tmx([1, 1], &tiled::csv("a", chunk)).replace("<map ", "<map infinite=\"1\" ");
    let texts = [
        letters::TEXT.into(),
        letters::MAP.into(),
        ldtk::sample(),
        tiled_objects::room(objects),
        infinite,
        include_str!("levels/isometric-exit.tmx").into(),
    ];
    let texts = texts.into_iter().chain(tiled::samples()).map(String::into_bytes);
    for sample in texts.chain([picture::colours()]) {
        assert!(read(&sample).is_ok());
        let refused = damaged(&sample).filter(|bytes| read(bytes).is_err()).count();
        assert!(refused > sample.len());
    }
}

#[test]
fn a_damaged_scenario_is_read_or_refused() {
    let results = damaged(letters::SCENARIO.as_bytes());
    let results = results.map(|bytes| Scenario::from_text(&String::from_utf8_lossy(&bytes)));
    assert!(results.filter(Result::is_err).count() > letters::SCENARIO.len());
}

#[test]
fn a_forged_baked_file_never_leads_through_a_wall_or_in_circles() {
    let body = baked::body_of(&baked::sample().to_bytes());
    let forged = damaged(&body).filter(|forged| forged.len() == body.len() && *forged != body);
    let mut accepted = 0;
    for atlas in forged.filter_map(|body| Atlas::from_bytes(&baked::sealed(&body)).ok()) {
        accepted += 1;
        for (maps, from) in
            atlas.all_maps().iter().flat_map(|maps| [[0, 0], [7, 0], [2, 3]].map(|at| (maps, at)))
        {
            maps.path(from, [7, 3]).unwrap().inspect(|path| check_steps(maps, path, from, [7, 3]));
            let downhill = std::iter::successors(Some(from), |&at| maps.downhill(1, at).ok()?);
            assert!(downhill.take(99).count() <= atlas.level().tiles().len());
        }
    }
    // A name or a depth can change without harm.
    assert!(accepted > 0);
}
