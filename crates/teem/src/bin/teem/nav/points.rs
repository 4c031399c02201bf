//! Tiles as they are typed and printed.

use std::ffi::OsString;

use teem_nav::Point;

/// Reads `X,Y`, with or without the brackets that the JSON has.
pub fn parse(text: &str) -> Result<Point, String> {
    let bare = text.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']);
    let point =
        bare.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    point.map(Point::from).ok_or_else(|| "a tile is two whole numbers, as in 12,7".into())
}

/// The program's arguments, with a space before each point of `teem nav` that starts with a minus.
/// It would be taken for an option, and clap's own remedy takes later options for points.
pub fn with_negative_points(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|command| command == "nav") {
        for argument in &mut arguments {
            if let [b'-', b'0'..=b'9', ..] = argument.as_encoded_bytes() {
                *argument = [" ".as_ref(), argument.as_os_str()].into_iter().collect();
            }
        }
    }
    arguments
}

pub fn show([x, y]: Point) -> String {
    format!("{x},{y}")
}
