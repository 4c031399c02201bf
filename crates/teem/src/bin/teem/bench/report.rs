//! The results, each beside its target.

use serde_json::{Map, Value, json};
use teem_scene::memory::in_words;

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
            "share_of_limit": result.share_of_limit(),
        });
        if !result.passes.is_empty() {
            let passes = result.passes.iter().map(|(name, ms)| (name.clone(), (*ms).into()));
            object["passes"] = passes.collect::<Map<_, _>>().into();
        }
        object
    };
    results.iter().map(object).collect()
}

pub fn to_text(results: &[Measurement]) -> String {
    let titles =
        ["workload", "backend", "ms a tick", "spread", "of limit", "peak memory", "hash", "target"];
    let mut rows = vec![titles.map(String::from)];
    for result in results {
        rows.push([
            result.workload.name.into(),
            result.backend.into(),
            format!("{:.4}", result.median()),
            format!("{:.0}%", 100.0 * result.spread()),
            result
                .share_of_limit()
                .map(|share| format!("{:.1}%", 100.0 * share))
                .unwrap_or_default(),
            result.peak_bytes.map_or("unknown".into(), in_words),
            console::hash_in_hex(result.hash),
            against_target(result, results).unwrap_or_default(),
        ]);
        for (pass, ms) in &result.passes {
            let mut row: [String; 8] = Default::default();
            (row[0], row[2]) = (format!("  {pass}"), format!("{ms:.4}"));
            rows.push(row);
        }
    }
    let adapter = results.iter().find_map(|result| result.adapter.as_ref());
    console::columns(&rows) + &adapter.map(|name| format!("\ngpu: {name}")).unwrap_or_default()
}

/// What a result is compared with, if that was measured too.
fn baseline<'a>(result: &Measurement, results: &'a [Measurement]) -> Option<&'a Measurement> {
    let wanted = match result.workload.target {
        Target::TimesPlain(_) if result.backend == "cpu" => (result.workload.name, "plain"),
        Target::Loading(other) => (other, "plain"),
        target => (target.other()?, result.backend),
    };
    results.iter().find(|other| (other.workload.name, other.backend) == wanted)
}

fn speedup(result: &Measurement, results: &[Measurement]) -> Option<f64> {
    Some(baseline(result, results)?.median() / result.median())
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
        Target::Tenfold(other) => {
            let bytes = result.peak_bytes.zip(baseline(result, results)?.peak_bytes);
            let memory = bytes.map(|(own, other)| own as f64 / other as f64);
            let memory = memory.map(|times| format!(", {times:.1}× its memory (at most 11×)"));
            let time = format!("{:.1}× the time of {other} (at most 13×)", 1.0 / speedup?);
            Some(time + &memory.unwrap_or_default())
        }
        Target::Frames(other) => Some(format!("{:.2}× the time of {}", 1.0 / speedup?, other?)),
        Target::TicksASecond(least) => {
            let rate = 1000.0 / result.median();
            Some(format!("{rate:.0} ticks a second (at least {least} on one core)"))
        }
        Target::TimesMesa(least) => {
            (result.backend == "cpu").then(|| format!("at least {least}× Mesa, on one thread"))
        }
        Target::Loading(other) => {
            let most = baseline(result, results)?.workload.ticks;
            Some(format!("{:.1} plain ticks of {other} (at most {most})", 1.0 / speedup?))
        }
        Target::Baseline => None,
        Target::GpuMetrics(other) => {
            Some(format!("{:.2}× the time of {other} (at most 2× on an H100)", 1.0 / speedup?))
        }
        Target::GpuBesideCuda => {
            (result.backend == "gpu").then(|| "at most the time of peers/slime".into())
        }
        Target::GpuMilliseconds(most)
        | Target::GpuAtFirst(most)
        | Target::GpuFrame(most)
        | Target::GpuVideo(most) => {
            (result.backend == "gpu").then(|| format!("at most {most} ms on an H100"))
        }
    }
}
