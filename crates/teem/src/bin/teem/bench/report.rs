//! The results, each beside its target.

use serde_json::{Map, Value, json};
use teem_sim::backend::in_words;

use super::measure::Measurement;
use super::workloads::Target;
use crate::console;

pub fn to_json(results: &[Measurement]) -> Value {
    let object = |result: &Measurement| {
        let mut object = json!({
            "workload": result.workload.name,
            "backend": result.backend,
            "adapter": result.adapter,
            "ms_per_tick": result.median(),
            "hash": console::hash_in_hex(result.hash),
            "spread": result.spread(),
            "peak_bytes": result.peak_bytes,
            "speedup": speedup(result, results),
        });
        if !result.passes.is_empty() {
            let passes = result.passes.iter().map(|&(name, ms)| (name.into(), ms.into()));
            object["passes"] = passes.collect::<Map<_, _>>().into();
        }
        object
    };
    results.iter().map(object).collect()
}

pub fn to_text(results: &[Measurement]) -> String {
    let titles = ["workload", "backend", "ms a tick", "spread", "peak memory", "hash", "target"];
    let mut rows = vec![titles.map(String::from)];
    for result in results {
        rows.push([
            result.workload.name.into(),
            result.backend.into(),
            format!("{:.4}", result.median()),
            format!("{:.0}%", 100.0 * result.spread()),
            result.peak_bytes.map_or("unknown".into(), in_words),
            console::hash_in_hex(result.hash),
            against_target(result, results).unwrap_or_default(),
        ]);
        for (pass, ms) in &result.passes {
            let mut row: [String; 7] = Default::default();
            (row[0], row[2]) = (format!("  {pass}"), format!("{ms:.4}"));
            rows.push(row);
        }
    }
    let adapter = results.iter().find_map(|result| result.adapter.as_ref());
    console::columns(&rows) + &adapter.map(|name| format!("\ngpu: {name}")).unwrap_or_default()
}

/// How many times as fast as its baseline a CPU result is, if that was measured too.
fn speedup(result: &Measurement, results: &[Measurement]) -> Option<f64> {
    let baseline = match (result.backend, result.workload.target) {
        ("cpu", Target::TimesPlain(_)) => (result.workload.name, "plain"),
        ("cpu", Target::PercentOf(other, _)) => (other, "cpu"),
        _ => return None,
    };
    let baseline = results.iter().find(|other| (other.workload.name, other.backend) == baseline)?;
    Some(baseline.median() / result.median())
}

fn against_target(result: &Measurement, results: &[Measurement]) -> Option<String> {
    let speedup = speedup(result, results);
    match result.workload.target {
        Target::TimesPlain(least) => Some(format!("{:.1}× plain (at least {least}×)", speedup?)),
        Target::PercentOf(other, most) => {
            Some(format!("{:.1}% of {other} (at most {most}%)", 100.0 / speedup?))
        }
        Target::TimesPeer(peer, least) => {
            (result.backend == "cpu").then(|| format!("at least {least}× {peer}"))
        }
        Target::Baseline => None,
        Target::GpuMilliseconds(most) => {
            (result.backend == "gpu").then(|| format!("at most {most} ms on an H100"))
        }
    }
}
