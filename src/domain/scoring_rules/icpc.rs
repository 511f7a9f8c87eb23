use super::{ContestRule, Measure};
use crate::locale::text;

pub const RULE: ContestRule = ContestRule {
    label: "ICPC: problems solved, then penalty",
    explanation: |_| text!("scoring-icpc"),
    measure: Measure::Solves,
    key: |totals| [-(totals.solved as i64), totals.penalty, totals.last_accept],
};
