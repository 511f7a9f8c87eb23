use super::{ContestRule, Counting, Measure};
use crate::locale::text;

pub const RULE: ContestRule = ContestRule {
    label: "Points: the sum of the scores",
    explanation: |counting| match counting {
        Counting::Best => text!("scoring-best"),
        Counting::Last => text!("scoring-last"),
    },
    measure: Measure::Points,
    key: |totals| [totals.by_score(), 0, 0],
};
