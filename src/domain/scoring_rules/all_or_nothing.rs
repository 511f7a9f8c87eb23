use super::{GroupRule, IcpcGrader};
use crate::locale::text;

pub const RULE: GroupRule = GroupRule {
    label: "All or nothing",
    explanation: || text!("group-all-or-nothing"),
    share: |_| 0.0,
    icpc_grader: Some(IcpcGrader::Min),
};
