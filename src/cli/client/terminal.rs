//! Results go to standard output and all else to standard error. Colour and progress bars are
//! for terminals alone.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use console::{Color, style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

/// Control characters, and those that reorder a line.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn clean(text: &str) -> String {
    text.replace('\t', " ").replace(is_unsafe, "\u{fffd}")
}

/// A reader that has left, as `head` does, must not change the exit status.
pub fn say(line: impl Display) {
    drop(writeln!(io::stdout(), "{line}"));
}

pub fn note(line: impl Display) {
    drop(writeln!(io::stderr(), "{line}"));
}

pub fn say_json(json: &Value) {
    let mut line = String::new();
    // JSON itself escapes only the first 32 control characters.
    for c in json.to_string().chars() {
        match is_unsafe(c) {
            true => line.push_str(&format!("\\u{:04x}", u32::from(c))),
            false => line.push(c),
        }
    }
    say(line);
}

/// For standard output.
pub fn paint(text: impl Display, colour: Color) -> String {
    match io::stdout().is_terminal() {
        true => style(text).fg(colour).to_string(),
        false => text.to_string(),
    }
}

/// Rows of cells that are clean already, in columns.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = console::measure_text_width(cell).max(widths[column]);
    }
    let line = |row: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            console::pad_str(cell, *width, console::Alignment::Left, None).into_owned()
        };
        Vec::from_iter(row.iter().zip(&widths).map(pad)).join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

pub fn bytes_bar(doing: &'static str, bytes: u64) -> ProgressBar {
    bar(doing, bytes, "{prefix} [{bar:24}] {bytes}/{total_bytes}")
}

pub fn count_bar(doing: &'static str, count: usize) -> ProgressBar {
    bar(doing, count as u64, "{prefix} [{bar:24}] {pos}/{len} {elapsed} {wide_msg}")
}

pub fn spinner(doing: &'static str) -> ProgressBar {
    bar(doing, 0, "{prefix} {spinner} {elapsed}")
}

/// It draws nothing unless standard error is a terminal, and vanishes when it is dropped.
fn bar(doing: &'static str, length: u64, template: &str) -> ProgressBar {
    let look = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(length).with_style(look.progress_chars("=> ").tick_chars("|/-\\ "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar.with_prefix(doing).with_finish(ProgressFinish::AndClear)
}
