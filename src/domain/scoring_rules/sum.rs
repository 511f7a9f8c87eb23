use super::{GroupRule, IcpcGrader};
use crate::locale::text;

pub const RULE: GroupRule = GroupRule {
    label: "Each test by its weight",
    explanation: || text!("group-sum"),
    share: |tests| {
        let (earned, weights) = tests.fold((0.0, 0.0), |(earned, weights), (marks, weight)| {
            (earned + marks * weight, weights + weight)
        });
        if weights > 0.0 { earned / weights } else { 0.0 }
    },
    icpc_grader: Some(IcpcGrader::Sum),
};
