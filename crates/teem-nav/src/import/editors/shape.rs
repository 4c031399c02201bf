//! Outlines, and the tiles that they cover.

use std::f64::consts::FRAC_PI_2;

use super::Work;
use crate::{Point, Result};

pub type Xy = [f64; 2];

/// The first and the last tile of a rectangle.
pub type Window = [Point; 2];

#[derive(Clone, Default)]
pub struct Shape {
    pub points: Vec<Xy>,
    /// Whether it is a line, which has no inside.
    pub is_line: bool,
}

/// Where a row's or a column's middle line enters a shape, and where it leaves.
type Span = [f64; 2];

pub fn add(a: Xy, b: Xy) -> Xy {
    [a[0] + b[0], a[1] + b[1]]
}

impl Shape {
    pub fn polygon(points: Vec<Xy>) -> Self {
        Self { points, is_line: false }
    }

    pub fn rectangle(corner: Xy, [width, height]: Xy) -> Self {
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        Self::polygon(corners.map(|point| add(corner, point)).into())
    }

    /// A rectangle from 0,0 with round corners: an ellipse, if the radii are half of its sides.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    pub fn rounded(size: Xy, radii: Xy) -> Self {
        const STEPS: u32 = 32;
        let point = |quarter: u32, step: u32| {
            let turn = f64::from(quarter) + f64::from(step) / f64::from(STEPS);
            let (sin, cos) = (turn * FRAC_PI_2).sin_cos();
            let is_far = [quarter == 0 || quarter == 3, quarter < 2];
            let centre = [0, 1].map(|i| if is_far[i] { size[i] - radii[i] } else { radii[i] });
            add(centre, [radii[0] * cos, radii[1] * sin])
        };
        let quarter = |quarter| (0..=STEPS).map(move |step| point(quarter, step));
        Self::polygon((0..4).flat_map(quarter).collect())
    }

    pub fn map(&self, change: impl Fn(Xy) -> Xy) -> Self {
        Self { points: self.points.iter().copied().map(change).collect(), is_line: self.is_line }
    }

    /// Its least and its greatest corner.
    pub fn bounds(&self) -> [Xy; 2] {
        let along = |axis: usize| self.points.iter().map(move |point| point[axis]);
        [
            [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min)),
            [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max)),
        ]
    }

    /// The tiles of the window whose middles it covers, some more than once. So that nothing is
    /// lost for being thin, a line or a strip takes the tiles along it, and a speck the one under it.
    pub fn tiles(&self, window: Window, work: &mut Work) -> Result<Vec<Point>> {
        let (mut tiles, mut is_speck) = (Vec::new(), true);
        let mut take = |axis: usize, line: i32, [from, to]: Span, work: &mut Work| {
            let [first, last] = window.map(|corner| f64::from(corner[axis]));
            let (from, to) = (from.max(first), to.min(last));
            is_speck = false;
            if from <= to {
                work.spend((to - from) as u64 + 1)?;
                let tile = |at| if axis == 0 { [at, line] } else { [line, at] };
                tiles.extend((from as i32..=to as i32).map(tile));
            }
            Ok(())
        };
        for axis in 0..2 {
            let (first, lines) = self.spans(axis, window, work)?;
            let length = |[from, to]: &Span| to - from;
            let is_thin = lines.iter().flatten().all(|span| length(span) < 1.0);
            for (i, spans) in lines.iter().enumerate() {
                for span @ &[from, to] in spans {
                    // A strip keeps its width from line to line, and the tip of a wedge does not.
                    let goes_on = |next: &Span| {
                        (length(next) - length(span)).abs() <= 0.1 * length(span)
                            && (next[0] - from).abs() <= 1.0
                    };
                    let beside = [i.wrapping_sub(1), i + 1].map(|i| lines.get(i));
                    let is_strip = || {
                        beside.iter().flatten().any(|spans| {
                            let near = spans.partition_point(|next| next[0] < from - 1.0);
                            spans[near..].iter().take(4).any(goes_on)
                        })
                    };
                    let (middles, line) = (middles(from, to), first + i as i32);
                    if middles[0] <= middles[1] && axis == 0 {
                        take(axis, line, middles, work)?;
                    } else if length(span) < 1.0 && (is_thin || is_strip()) {
                        take(axis, line, [from.midpoint(to).floor(); 2], work)?;
                    }
                }
            }
        }
        let [least, most] = self.bounds();
        let is_small = (0..2).all(|axis| most[axis] - least[axis] < 2.0);
        let middle = [0, 1].map(|axis| least[axis].midpoint(most[axis]));
        let bends = self.points.iter().skip(1).rev().skip(1).filter(|_| self.is_line);
        let spots = bends.copied().chain((is_speck && is_small).then_some(middle));
        let is_within = |at: &Point| (0..2).all(|i| (window[0][i]..=window[1][i]).contains(&at[i]));
        tiles.extend(spots.map(|at| at.map(|at| at.floor() as i32)).filter(is_within));
        Ok(tiles)
    }

    /// The spans along an axis, for each line of the window that the shape reaches, and the first
    /// of those lines.
    fn spans(&self, axis: usize, window: Window, work: &mut Work) -> Result<(i32, Vec<Vec<Span>>)> {
        let (across, [least, most]) = (1 - axis, self.bounds());
        let reached = |from: f64, to: f64| {
            let first = ((from - 0.5).ceil() as i32).max(window[0][across]);
            first..=((to - 0.5).floor() as i32).min(window[1][across])
        };
        let all = reached(least[across], most[across]);
        let mut crossings = vec![Vec::new(); all.clone().count()];
        let next = self.points.iter().cycle().skip(1);
        let edges = self.points.len().saturating_sub(usize::from(self.is_line));
        for (a, b) in self.points.iter().zip(next).take(edges) {
            let (a, b) = if a[across] <= b[across] { (a, b) } else { (b, a) };
            let (run, rise) = (b[axis] - a[axis], b[across] - a[across]);
            if rise == 0.0 || self.is_line && rise < run.abs() {
                continue;
            }
            let lines = reached(a[across], b[across]);
            // A crossing is kept until all are found, so it counts as several tiles.
            work.spend(1 + 8 * lines.clone().count() as u64)?;
            for line in lines {
                let middle = f64::from(line) + 0.5;
                let at = a[axis] + run * (middle - a[across]) / rise;
                let times = if self.is_line { 2 } else { usize::from(middle < b[across]) };
                if let Some(found) = crossings.get_mut(line.abs_diff(*all.start()) as usize) {
                    found.extend(std::iter::repeat_n(at, times));
                }
            }
        }
        let pair = |mut found: Vec<f64>| {
            found.sort_by(f64::total_cmp);
            let spans = found.as_chunks().0.iter().copied();
            // A corner that just touches the line is no span, unless the shape is flat.
            let is_flat = self.is_line || least[axis] == most[axis];
            spans.filter(|[from, to]| is_flat || from < to).collect()
        };
        Ok((*all.start(), crossings.into_iter().map(pair).collect()))
    }
}

/// The first and the last tile whose middles lie from `from` to just short of `to`.
fn middles(from: f64, to: f64) -> Span {
    [(from - 0.5).ceil(), (to - 0.5).ceil() - 1.0]
}
