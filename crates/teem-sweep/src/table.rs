//! A sweep's rows as CSV. A run's rows reach the file as soon as the run ends.

mod journal;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder};
use serde_json::Value;
use teem_scene::files::{self, PendingFile};
use teem_scene::run_file::RULES;
use teem_sim::{Error, Result};

use crate::length::STOPPED;
use crate::{Plan, Preflight, Sample, manifest};
use journal::Journal;

pub struct Table {
    header: Vec<String>,
    metrics: Vec<String>,
    start: u64,
    seed: u64,
    /// The lines of each whole run.
    runs: BTreeMap<u64, Vec<u8>>,
    output: Output,
    /// The version of the rules that made its rows, if it is not the present one.
    other_rules: Option<u64>,
}

enum Output {
    Nowhere,
    File(Journal),
    Stream(PendingFile),
}

/// The offset at which the last whole run of a file ends, or why it cannot be resumed.
type Reading = std::result::Result<u64, String>;

impl Output {
    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Nowhere => Ok(()),
            Self::File(journal) => journal.append(bytes),
            Self::Stream(out) => {
                out.write_all(bytes).and_then(|()| out.flush()).map_err(|e| out.failed(e))
            }
        }
    }
}

impl Table {
    pub fn new(plan: &Plan, preflight: &Preflight) -> Result<Self> {
        plan.length.steps(preflight.start).map(drop)?;
        let keys = plan.axes.iter().map(|axis| axis.key.as_str());
        let header = ["RunId", "iteration", "Step", "seed"].into_iter().chain(keys);
        let header = header.chain(preflight.metrics.iter().map(String::as_str)).chain(["hash"]);
        Ok(Self {
            header: header.map(String::from).collect(),
            metrics: preflight.metrics.clone(),
            start: preflight.start,
            seed: preflight.seed,
            runs: BTreeMap::new(),
            output: Output::Nowhere,
            other_rules: None,
        })
    }

    /// Writes to `path` from now on. What it holds must be of the same sweep, and is kept.
    pub fn attach(&mut self, path: &Path, plan: &Plan, manifest: &Value) -> Result<()> {
        if files::is_stream(path) {
            self.output = Output::Stream(PendingFile::create(path)?);
            return self.output.append(&line(&self.header));
        }
        let manifest_path = manifest::path_beside(path);
        let (mut journal, stored) = Journal::open(path)?;
        let mut kept = 0;
        if !stored.is_empty() {
            let rules = manifest::check(&manifest_path, manifest);
            kept = rules.and_then(|rules| self.resume(plan, &stored, rules)).map_err(|why| {
                let path = path.display();
                Error::bad_input(format!("cannot add to {path}: {why}; remove it, or name another"))
            })?;
        }
        if self.other_rules.is_some() {
            return Ok(());
        }
        journal.cut_to(kept)?;
        if self.runs.is_empty() {
            PendingFile::create(&manifest_path)?.finish(format!("{manifest:#}\n").as_bytes())?;
        }
        if kept == 0 {
            journal.append(&line(&self.header))?;
        }
        self.output = Output::File(journal);
        Ok(())
    }

    /// As `read`, for rows that the given version of the rules made. No row may join those of
    /// another version.
    fn resume(&mut self, plan: &Plan, stored: &[u8], rules: u64) -> Reading {
        let kept = self.read(plan, stored);
        if rules == u64::from(RULES) || kept.is_ok() && self.runs.is_empty() {
            return kept;
        }
        self.other_rules = Some(rules);
        kept.ok().filter(|_| plan.runs().all(|run| self.has(run))).ok_or_else(|| {
            format!(
                "its rows are of version {rules} of the rules, and this teem has version {RULES}"
            )
        })
    }

    /// Takes over every whole run.
    fn read(&mut self, plan: &Plan, stored: &[u8]) -> Reading {
        let whole = stored.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let mut reader =
            ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&stored[..whole]);
        let (mut row, mut kept) = (ByteRecord::new(), 0);
        let steps = plan.length.steps(self.start).map_err(|e| e.to_string())?;
        let (mut current, mut due, mut lines) = (None, steps.clone().peekable(), Vec::new());
        let stopped = self.header.iter().position(|name| name == STOPPED);
        while reader.read_byte_record(&mut row).map_err(|e| e.to_string())? {
            let end = reader.position().byte();
            if kept == 0 {
                if row != self.header {
                    let why = "its columns are not those of this sweep, or a spreadsheet saved it";
                    return Err(why.into());
                }
                kept = end;
                continue;
            }
            // A value can hold a line break, so a torn row can end in one.
            if end == whole as u64 && row.len() < self.header.len() {
                break;
            }
            let (run, step) = self.identify(plan, &row).ok_or_else(|| {
                format!("line {} is not as teem wrote it", row.position().map_or(0, |at| at.line()))
            })?;
            let has_stopped = stopped.is_some_and(|column| &row[column] == b"1");
            let is_due = |due: &u64| step == *due || has_stopped && step < *due;
            if current != Some(run) || !due.peek().is_some_and(is_due) {
                (current, due, lines) = (Some(run), steps.clone().peekable(), Vec::new());
            }
            let is_kept = due.next_if(is_due).is_some();
            if is_kept {
                lines.extend(line(&row));
            }
            if due.peek().is_none() || is_kept && has_stopped {
                current = None;
                self.runs.insert(run, std::mem::take(&mut lines));
                kept = end;
            }
        }
        Ok(kept)
    }

    /// The run and the step of a row that this sweep could have written.
    fn identify(&self, plan: &Plan, row: &ByteRecord) -> Option<(u64, u64)> {
        let cells = row.iter().map(|cell| str::from_utf8(cell).ok()).collect::<Option<Vec<_>>>()?;
        let (run, step) = (cells.first()?.parse().ok()?, cells.get(2)?.parse().ok()?);
        let leading = self.leading_cells(plan, run, step);
        let (own, measured) = cells.split_at_checked(leading.len())?;
        let (hash, values) = measured.split_last()?;
        let is_number = |cell: &&str| cell.is_empty() || cell.parse::<f64>().is_ok();
        let is_whole = own == leading
            && values.len() == self.metrics.len()
            && values.iter().all(is_number)
            && hash.len() == 16
            && u64::from_str_radix(hash, 16).is_ok();
        is_whole.then_some((run, step))
    }

    fn leading_cells(&self, plan: &Plan, run: u64, step: u64) -> Vec<String> {
        let iteration = plan.iteration(run);
        let numbers = [run, iteration, step, self.seed.wrapping_add(iteration)];
        numbers.iter().map(u64::to_string).chain(plan.values(run).map(as_text)).collect()
    }

    pub fn has(&self, run: u64) -> bool {
        self.runs.contains_key(&run)
    }

    pub fn is_streamed(&self) -> bool {
        matches!(self.output, Output::Stream(_))
    }

    pub fn other_rules(&self) -> Option<u64> {
        self.other_rules
    }

    pub fn add(&mut self, plan: &Plan, run: u64, samples: &[Sample]) -> Result<()> {
        let row = |Sample { tick, metrics, hash }: &Sample| {
            let value_of = |name: &String| {
                let found = metrics.iter().find(|(own, _)| own == name);
                found.map(|(_, value)| value.to_string()).unwrap_or_default()
            };
            let measured = self.metrics.iter().map(value_of).chain([format!("{hash:016x}")]);
            line(self.leading_cells(plan, run, *tick).into_iter().chain(measured))
        };
        let lines: Vec<_> = samples.iter().flat_map(row).collect();
        self.output.append(&lines)?;
        self.runs.insert(run, lines);
        Ok(())
    }

    pub fn finish(&mut self) -> Result<Vec<u8>> {
        let mut text = line(&self.header);
        self.runs.values().for_each(|lines| text.extend(lines));
        if let Output::File(journal) = std::mem::replace(&mut self.output, Output::Nowhere) {
            journal.close_with(&text)?;
        }
        Ok(text)
    }
}

fn line(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written to");
    writer.into_inner().expect("memory can be written to")
}

/// A spreadsheet would compute a value such as `=cave.txt`, but takes `'=cave.txt` as text.
fn as_text(value: &str) -> String {
    let is_formula = value.starts_with(['=', '+', '-', '@']) && value.parse::<f64>().is_err();
    if is_formula { format!("'{value}") } else { value.into() }
}
