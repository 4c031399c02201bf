//! An experiment's plot, as SVG.

use plotters::prelude::*;
use teem_sim::{Error, Result};

use super::Estimate;

const SIZE: (u32, u32) = (640, 380);
const FONT: &str = "sans-serif";
/// From the palette of Okabe and Ito, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167)];

pub struct Plot {
    /// The axes' labels, with their units.
    pub x: &'static str,
    pub y: &'static str,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    /// In order of x. Each is drawn with its interval.
    pub points: Vec<(f64, Estimate)>,
}

impl Series {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, Estimate)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect() }
    }

    /// Of figures that come with no interval, such as published ones.
    pub fn exact(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let exact = |value| Estimate { value, low: value, high: value, trials: 1 };
        Self::new(name, points.into_iter().map(|(x, y)| (x, exact(y))))
    }

    fn finite(&self) -> impl Iterator<Item = (f64, Estimate)> + Clone {
        self.points.iter().copied().filter(|(x, y)| (x + y.low + y.high).is_finite())
    }
}

impl Plot {
    pub fn to_svg(&self, title: &str) -> Result<String> {
        let mut svg = String::new();
        self.draw(title, &mut svg).map_err(|e| Error::failure(format!("cannot plot: {e}")))?;
        Ok(svg)
    }

    fn draw(
        &self,
        title: &str,
        svg: &mut String,
    ) -> std::result::Result<(), Box<dyn std::error::Error>> {
        let points = || self.series.iter().flat_map(Series::finite);
        let across = span(points().map(|(x, _)| x), 0.04);
        // The room above is for the legend.
        let headroom = 0.12 * (self.series.len() + 1) as f64;
        let up = span(points().flat_map(|(_, y)| [0.0, y.low, y.high]), headroom);
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(title, (FONT, 20))
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(across, up)?;
        let label = |value: &f64| format!("{}", (value * 1e6).round() / 1e6);
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .x_labels(8)
            .y_labels(7)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .label_style((FONT, 15))
            .x_desc(self.x)
            .y_desc(self.y)
            .draw()?;
        for (series, &colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            let line = series.finite().map(|(x, y)| (x, y.value));
            chart
                .draw_series(LineSeries::new(line, colour.stroke_width(2)))?
                .label(&series.name)
                .legend(move |(x, y)| {
                    PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2))
                });
            let bar = |(x, y): (f64, Estimate)| {
                ErrorBar::new_vertical(x, y.low, y.value, y.high, colour.filled(), 7)
            };
            chart.draw_series(series.finite().map(bar))?;
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperRight).label_font((FONT, 15));
        legend.background_style(WHITE.mix(0.85)).draw()?;
        Ok(area.present()?)
    }
}

/// From a little below the least value to `above` of their spread above the greatest.
fn span(values: impl Iterator<Item = f64>, above: f64) -> std::ops::Range<f64> {
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (least, most) = ends.unwrap_or_default();
    let spread = if most > least { most - least } else { 1.0 };
    least - 0.04 * spread..most + above * spread
}
