//! Code, places in it, and what is wrong at one.

use std::fmt;

use ruff_text_size::TextRange;

/// A longer line is shown only around its fault.
const WIDEST: usize = 100;

/// One piece of a scene's code.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file, or whatever else it came from.
    pub name: String,
    /// The first and the last line of that which hold it.
    pub lines: [usize; 2],
    pub text: String,
    /// Built-in code and the scene's do not see each other's names.
    pub is_built_in: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub source: usize,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: usize, range: TextRange) -> Self {
        Self { source, start: range.start().into(), end: range.end().into() }
    }
}

/// It prints as a line that says where and what, and then the code with carets under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub file: String,
    pub line: usize,
    pub message: String,
    code: String,
    carets: String,
}

impl Mistake {
    pub(crate) fn new(sources: &[Source], span: Span, message: impl Into<String>) -> Self {
        let none = Source { name: "the rules".into(), ..Source::default() };
        let Source { name, lines, text, .. } = sources.get(span.source).unwrap_or(&none);
        let start = text.floor_char_boundary((span.start as usize).min(text.trim_end().len()));
        let (before, after) = text.split_at(start);
        let (left, right) = (
            before.rsplit('\n').next().unwrap_or_default(),
            after.lines().next().unwrap_or_default(),
        );
        let shown = |letter: char| if letter.is_control() { ' ' } else { letter };
        let left: String =
            left.chars().skip(left.chars().count().saturating_sub(WIDEST)).map(shown).collect();
        let marked = right
            .char_indices()
            .take(WIDEST)
            .filter(|(at, _)| start + at < span.end as usize)
            .count();
        Self {
            file: name.clone(),
            line: (lines[0] + before.matches('\n').count()).min(lines[1]),
            message: message.into(),
            carets: " ".repeat(left.chars().count()) + &"^".repeat(marked.max(1)),
            code: left + &right.chars().take(WIDEST).map(shown).collect::<String>(),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, message, code, carets } = self;
        let margin = " ".repeat(line.to_string().len());
        write!(f, "{file}:{line}: {message}\n  {line} | {}\n  {margin} | {carets}", code.trim_end())
    }
}

/// "Did you mean", if one of `known` is much like `name`, and else the list of them.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<_> = known.into_iter().collect();
    let distance = |other: &&str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    match known.iter().copied().min_by_key(distance) {
        Some(near) if distance(&near) <= near.len().div_ceil(4) => {
            format!("did you mean `{near}`?")
        }
        Some(_) => {
            known.sort_unstable();
            known.dedup();
            format!("use one of {}", known.join(", "))
        }
        None => "the scene has none".into(),
    }
}
