//! The colours of code. Each line stands alone, so code that is half written still looks right.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, TextFormat};

use crate::ui::style;

const KEYWORDS: &str = "and assert break continue def elif else False for if in is lambda None not or pass return True";
const KEYWORD: Color32 = Color32::from_rgb(204, 150, 220);
const CALL: Color32 = Color32::from_rgb(120, 190, 240);
const LITERAL: Color32 = Color32::from_rgb(150, 205, 140);
/// Behind the line of a mistake.
const FAULT: Color32 = Color32::from_rgb(104, 40, 36);

pub fn python(code: &str, font: FontId, faulty: Option<usize>) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (number, mut line) in code.split_inclusive('\n').enumerate() {
        let background = if faulty == Some(number) { FAULT } else { Color32::TRANSPARENT };
        while !line.is_empty() {
            let (length, color) = first_token(line);
            job.append(
                &line[..length],
                0.0,
                TextFormat { font_id: font.clone(), color, background, ..Default::default() },
            );
            line = &line[length..];
        }
    }
    job
}

/// Its length in bytes, and its colour.
fn first_token(line: &str) -> (usize, Color32) {
    let first = line.chars().next().unwrap_or_default();
    let up_to = |ends: &dyn Fn(char) -> bool| {
        line[first.len_utf8()..].find(ends).map_or(line.len(), |at| at + first.len_utf8())
    };
    let is_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = up_to(&|letter| !is_of_name(letter));
    match first {
        '#' => (line.len(), style::FAINT_TEXT),
        '"' | '\'' => ((up_to(&|letter| letter == first) + 1).min(line.len()), LITERAL),
        '@' => (word, style::WARNING),
        '0'..='9' => (up_to(&|letter| !is_of_name(letter) && letter != '.'), LITERAL),
        _ if !is_of_name(first) => (first.len_utf8(), style::TEXT),
        _ if KEYWORDS.split(' ').any(|own| own == &line[..word]) => (word, KEYWORD),
        _ => (word, if line[word..].starts_with('(') { CALL } else { style::TEXT }),
    }
}

#[test]
fn each_token_has_its_colour_and_no_letter_is_lost() {
    let code = "@step(ünï)\ndef go(me): me.n = 'a#' # 1.5\n'open é";
    let job = python(code, FontId::default(), Some(1));
    let colour = |token: &str| {
        let section = job
            .sections
            .iter()
            .find(|own| job.text[usize::from(own.byte_range.start)..].starts_with(token));
        section.map(|own| (own.format.color, own.format.background == FAULT))
    };
    assert_eq!(job.text, code);
    let expected = [
        (style::WARNING, false),
        (KEYWORD, true),
        (CALL, true),
        (LITERAL, true),
        (style::FAINT_TEXT, true),
    ];
    assert_eq!(["@step", "def", "go", "'a#'", "# 1.5"].map(colour), expected.map(Some));
}
