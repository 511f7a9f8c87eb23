//! Values over time, as SVG that needs no script or inline style.

use std::fmt::Write;

use askama::Template;
use askama::filters::HtmlSafe;

use super::reader::{Local, Translate};
use super::widgets::Number;
use crate::domain::Time;
use crate::locale::Text;

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 200.0;

#[derive(Template)]
#[template(path = "widgets/chart.html")]
pub struct StepChart {
    title: Text,
    from: Time,
    to: Time,
    zone: Option<String>,
    top: f64,
    /// Labels and SVG paths.
    lines: Vec<(String, String)>,
}

impl HtmlSafe for StepChart {}

impl StepChart {
    /// Each series holds its value after each change. None when there is nothing to draw.
    pub fn new(
        title: Text,
        (from, to): (Time, Time),
        zone: Option<String>,
        series: &[(String, Vec<(Time, f64)>)],
    ) -> Option<Self> {
        let points = || series.iter().flat_map(|(_, points)| points);
        let to = points().map(|(at, _)| *at).max()?.max(to);
        let top = points().map(|(_, value)| *value).fold(f64::MIN_POSITIVE, f64::max);
        let x = |at: Time| (at.0 - from.0).max(0) as f64 / (to.0 - from.0).max(1) as f64 * WIDTH;
        let line = |(label, points): &(String, Vec<(Time, f64)>)| {
            let mut path = format!("M0 {HEIGHT}");
            for (at, value) in points {
                let _ = write!(path, "H{:.1}V{:.1}", x(*at), HEIGHT * (1.0 - value / top));
            }
            (label.clone(), format!("{path}H{WIDTH}"))
        };
        Some(Self { title, from, to, zone, top, lines: series.iter().map(line).collect() })
    }
}
