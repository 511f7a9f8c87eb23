use super::{GroupRule, IcpcGrader};
use crate::locale::text;

pub const RULE: GroupRule = GroupRule {
    label: "The lowest marks",
    explanation: || text!("group-min"),
    share: |tests| tests.map(|(marks, _)| marks).fold(1.0, f64::min),
    icpc_grader: Some(IcpcGrader::Min),
};
