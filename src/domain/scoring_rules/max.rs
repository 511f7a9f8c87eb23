use super::{GroupRule, IcpcGrader};
use crate::locale::text;

pub const RULE: GroupRule = GroupRule {
    label: "The highest marks",
    explanation: || text!("group-max"),
    share: |tests| tests.map(|(marks, _)| marks).fold(0.0, f64::max),
    icpc_grader: Some(IcpcGrader::Max),
};
