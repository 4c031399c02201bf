//! `teem nav scen`: the queries of a Moving AI scenario.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use teem_nav::{Cost, Query, Scenario};
use teem_sim::Result;

use super::output::{cost_or, number};
use super::{bad, points, source, trip};
use crate::console;

/// For fewer queries than this, A* is done before a hierarchy is baked.
const MANY_QUERIES: usize = 500;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: source::Options,
    /// The queries
    #[arg(value_name = "FILE.scen")]
    scenario: PathBuf,
}

struct Answer {
    length: Option<Cost>,
    lower: Option<Cost>,
}

pub fn main(options: &Options) -> Result<()> {
    let mut source = options.source.open()?;
    let queries = Scenario::open(&options.scenario).map_err(bad)?.queries;
    let place = |query: &Query| format!("{}: line {}", options.scenario.display(), query.line);
    if let Some(query) = queries.iter().find(|query| query.size != source.level().size()) {
        let [width, height] = query.size;
        console::warn(format!("{} is for a level of another size, {width}×{height}", place(query)));
    }
    for query in &queries {
        source
            .check([query.from, query.to])
            .map_err(|why| bad(format!("{}: {why}", place(query))))?;
    }
    let maps = source.maps(trip::beacons().hierarchy(queries.len() >= MANY_QUERIES))?;
    let answer = |&Query { from, to, .. }: &Query| {
        let length = maps.path(from, to)?.map(|path| path.cost);
        Ok(Answer { length, lower: maps.estimate(from, to)?.lower })
    };
    let answers = queries.iter().map(answer).collect::<teem_nav::Result<Vec<_>>>().map_err(bad)?;
    console::print(if options.source.json {
        to_json(&answers)
    } else {
        to_text(&queries, &answers)
    })
}

fn to_json(answers: &[Answer]) -> String {
    let object = |answer: &Answer| json!({"length": answer.length.map(Cost::tiles), "lower": answer.lower.map(Cost::tiles)});
    json!({"queries": answers.iter().map(object).collect::<Vec<_>>()}).to_string()
}

fn to_text(queries: &[Query], answers: &[Answer]) -> String {
    let mut rows = vec![["from", "to", "in the file", "length", "lower"].map(String::from)];
    rows.extend(queries.iter().zip(answers).map(|(query, answer)| {
        let [from, to] = [query.from, query.to].map(points::show);
        let [length, lower] =
            [answer.length, answer.lower].map(|cost| cost_or(cost, "unreachable"));
        [from, to, number(query.length), length, lower]
    }));
    console::columns(&rows)
}
