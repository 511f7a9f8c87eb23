use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const TEST: &str = "data/secret/1.{in,ans}";

#[test]
fn yaml_bombs_and_deep_nesting_are_refused() {
    let levels =
        (1..12).map(|at| format!("a{at}: &a{at} [{}]\n", format!("*a{},", at - 1).repeat(9)));
    let laughs = format!("a0: &a0 [x]\n{}", levels.collect::<String>());
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(50_000), "*a,".repeat(5000));
    for yaml in [laughs, long, format!("a: {}", "[".repeat(50_000)), "- ".repeat(50_000)] {
        assert_refused(TEST, &[("problem.yaml", &yaml)], &["`problem.yaml` cannot be read"]);
    }
}

#[test]
fn xml_bombs_and_deep_nesting_are_refused() {
    for level in ["<a>", "<a b='/>'>", "<a><!-- </a> -->", "<a><![CDATA[</a>]]>"] {
        assert_refused("", &[("problem.xml", &level.repeat(50_000))], &["nested too deeply"]);
    }
    let entities = "<!DOCTYPE p [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><problem>&b;</problem>";
    assert_refused("", &[("problem.xml", entities)], &["cannot be read as XML"]);
}

#[test]
fn counts_and_sizes_are_bounded() {
    let inputs = |count| (0..count).map(|at| format!("{at}.in ")).collect::<String>();
    assert_eq!(package(&inputs(10_000), &[]).tests.len(), 10_000);
    assert_refused(&inputs(10_001), &[], &["limit of 10000 tests"]);
    assert_refused("", &[("task.yaml", "n_input: 1e18")], &["`input/input0.txt` is missing"]);
    assert_refused(
        "1.in",
        &[("statement.md", &"x".repeat(9 << 20))],
        &["`statement.md` is too large"],
    );
    let flags = format!("validator_flags: {}", "case_sensitive ".repeat(100));
    assert_refused(TEST, &[("problem.yaml", &flags)], &["bytes of validator arguments"]);
}

#[test]
fn a_file_that_serves_many_tests_is_charged_for_each() {
    let config = format!("cases: [{}]", "{input: 1.in},".repeat(2000));
    let files = [("config.yaml", &*config), ("1.in", &"0".repeat(1 << 20))];
    assert_refused("", &files, &["--max-test-set"]);
}

fn words(list: &'static str) -> impl Strategy<Value = String> + Clone {
    select(list.split('|').collect::<Vec<_>>()).prop_map(str::to_owned)
}

fn yaml_map() -> impl Strategy<Value = String> {
    let key = words(
        "type|name|validation|validator_flags|limits|time_limit|memory|constants|accept_score|range|\
         grader_flags|max_score|score_aggregation|require_pass|scoring|score|subtasks|cases|input|\
         output|if|id|checker|checker_type|test_cases|batched|in|out|points|dependencies|n_input|\
         score_type|score_type_parameters|input_validator_args|groups|tests|rule|archive|case_points",
    );
    let scalar = words(
        "scoring|custom|min|sum|avg always_accept|GroupMin|testlib|floats|0|1|2|-1|1e308|.nan|0 9|~|é|\
         1.in|1.out|../1.in|''|18446744073709551615",
    );
    let map = |key, value| {
        let pair =
            (key, value).prop_map(|(key, value): (String, String)| format!("{key}: {value}"));
        prop::collection::vec(pair, 0..5).prop_map(|pairs| format!("{{{}}}", pairs.join(", ")))
    };
    let inner_key = key.clone();
    let value = scalar.prop_recursive(3, 20, 4, move |inner| {
        let list = prop::collection::vec(inner.clone(), 0..3);
        prop_oneof![
            list.prop_map(|items| format!("[{}]", items.join(", "))),
            map(inner_key.clone(), inner)
        ]
    });
    map(key, value.boxed())
}

fn scraps(list: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(words(list), 1..most).prop_map(|parts| parts.concat())
}

/// Whatever is read has sound names and survives an export.
fn check(entries: Vec<Entry>) {
    let Ok(package) = try_read(entries) else { return };
    let names: std::collections::HashSet<_> =
        package.tests.iter().map(|it| it.name.to_lowercase()).collect();
    assert_eq!(names.len(), package.tests.len());
    assert!(names.iter().all(|name| !name.is_empty() && !name.contains(['/', '\\', ':', ' '])));
    export::assert_round_trip(&package);
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_settings_panic(
        top in words("problem.yaml|task.yaml|config.yaml|init.yml"),
        inner in words("outjudge.yaml|data/testdata.yaml|data/secret/a/test_group.yaml"),
        texts in [yaml_map(), yaml_map()],
    ) {
        let tests = "1.{in,out} input/input0.txt data/secret/a/1.{in,ans} data/secret/2.in";
        check(entries(tests, &[(&top, &texts[0]), (&inner, &texts[1])]));
    }

    #[test]
    fn no_names_panic(
        mark in words("x|config.yaml|init.yml|problem.yaml"),
        paths in prop::collection::vec(scraps("data/secret/|in/|/|.|.in|.in|input|out|1|0|-|_|é|İ|p|a|sample|.txt| |con|٣", 6), 1..8),
    ) {
        let files: Vec<_> = paths.iter().chain([&mark]).map(|path| (path.as_str(), "")).collect();
        check(entries("", &files));
    }

    #[test]
    fn no_text_panics(
        path in words("domjudge-problem.ini|config.ini|gen/GEN|statement.md|problem.tex|checker.cpp"),
        text in scraps("\n|=|\"|'|é| |#|ST:|1|name|![](|)|{{|}}|\\constant{|#include |checker.cpp|<img src=|>|# ", 20),
    ) {
        let mark = if path == "gen/GEN" { "task.yaml" } else { "x" };
        check(entries("data/secret/1.{in,ans} input/input0.txt", &[(&path, &text), (mark, "")]));
    }

    #[test]
    fn no_xml_panics(
        pattern in scraps("tests/|%|0|2|999|d|é|..", 6),
        tests in scraps("<test/>|<test sample='true'/>|<test group='a' points='1e308'/>|<test group='' points='x'/>|<test points='3' group='é'/>|<", 4),
    ) {
        let xml = format!(
            "<problem><judging><testset><answer-path-pattern>{pattern}%d</answer-path-pattern>\
             <tests>{tests}</tests></testset></judging></problem>"
        );
        check(entries("tests/{01,02,03}", &[("problem.xml", &xml)]));
    }
}
