//! Measures beside their targets.

use std::process::ExitCode;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    pub fn heading(&self, text: &str) {
        println!("\n{text}");
    }

    pub fn remark(&self, text: &str) {
        println!("  {text}");
    }

    /// A figure that a target is worked out from.
    pub fn figure(&self, what: &str, value: f64, unit: &str) {
        println!("  {what:<58}{:>9} {unit}", rounded(value));
    }

    pub fn check(&mut self, what: &str, value: f64, unit: &str, target: Target, basis: &str) {
        let (met, sign, bound) = match target {
            Target::AtLeast(bound) => (value >= bound, ">=", bound),
            Target::AtMost(bound) => (value <= bound, "<=", bound),
        };
        self.missed += usize::from(!met);
        let (value, bound) = (rounded(value), rounded(bound));
        let outcome = if met { "met" } else { "MISSED" };
        println!("  {what:<58}{value:>9} {unit:<4} {outcome:<6} {sign} {bound} {basis}");
    }

    pub fn exit_code(&self) -> ExitCode {
        println!("\nTargets missed: {}", self.missed);
        ExitCode::from(u8::from(self.missed > 0))
    }
}

fn rounded(value: f64) -> String {
    let decimals = match value {
        100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

/// The value that `share` of the others do not exceed. Of no values it is NaN, which meets no
/// target.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}
