//! Other judges' comparisons as our rules, and back.

use super::yaml::number;
use crate::domain::{Mode, Rule};

pub fn in_mode(mode: Mode) -> Rule {
    Rule { mode, ..Rule::default() }
}

/// The rule for one of testlib's stock checkers, named as `wcmp` or `std::wcmp.cpp`.
pub fn stock_checker(name: &str) -> Option<Rule> {
    let tokens = in_mode(Mode::Tokens);
    let absolute = |error| Rule { abs_tol: Some(error), ..tokens };
    let either = |error| Rule { rel_tol: Some(error), ..absolute(error) };
    Some(match name.trim_start_matches("std::").trim_end_matches(".cpp") {
        "wcmp" | "ncmp" | "icmp" | "hcmp" | "casewcmp" | "caseicmp" | "casencmp" => tokens,
        "lcmp" => in_mode(Mode::Lines),
        "fcmp" => in_mode(Mode::Exact),
        "yesno" | "nyesno" => Rule { ignore_case: true, ..tokens },
        "rcmp4" => either(1e-4),
        "rcmp6" | "dcmp" => either(1e-6),
        "rcmp9" => either(1e-9),
        "rcmp" | "acmp" => absolute(1.5e-6),
        "rncmp" => absolute(1.5e-5),
        _ => return None,
    })
}

/// The rule of the ICPC default validator with these flags. The last tolerance of a kind wins.
pub fn from_icpc_flags(flags: &[String]) -> Result<Rule, String> {
    let mut rule = Rule { ignore_case: true, ..in_mode(Mode::Tokens) };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|text| number(text)).filter(|value| *value >= 0.0);
            value.map(Some).ok_or_else(|| format!("`{flag}` needs a number from 0 up"))
        };
        match flag.as_str() {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.mode = Mode::Exact,
            "float_absolute_tolerance" => rule.abs_tol = tolerance()?,
            "float_relative_tolerance" => rule.rel_tol = tolerance()?,
            "float_tolerance" => {
                rule.abs_tol = tolerance()?;
                rule.rel_tol = rule.abs_tol;
            }
            _ => return Err(format!("`{flag}` is not a flag of the default output validator")),
        }
    }
    Ok(rule)
}

/// The nearest flags: that validator has no mode in which only line breaks matter.
pub fn to_icpc_flags(rule: Rule) -> Vec<String> {
    let flags = [
        (!rule.ignore_case).then(|| "case_sensitive".to_owned()),
        (rule.mode == Mode::Exact).then(|| "space_change_sensitive".to_owned()),
        rule.abs_tol.map(|error| format!("float_absolute_tolerance {error:e}")),
        rule.rel_tol.map(|error| format!("float_relative_tolerance {error:e}")),
    ];
    flags.into_iter().flatten().collect()
}

pub fn describe(rule: Rule) -> String {
    let mode = match rule.mode {
        Mode::Lines => "lines",
        Mode::Tokens => "tokens",
        Mode::Exact => "exact",
    };
    let parts = [
        Some(mode.to_owned()),
        rule.ignore_case.then(|| "any case".to_owned()),
        rule.abs_tol.map(|error| format!("absolute tolerance {error:e}")),
        rule.rel_tol.map(|error| format!("relative tolerance {error:e}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
