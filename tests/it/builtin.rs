//! The built-in problems: their solvers against game search, their validators and their data.

use std::collections::HashMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const COLORING: &str = "coloring-game";
const INTEGER: &str = "integer-game";

/// Secret test N is what the generator prints for seed N and the Nth shape.
const SHAPES: [(&str, &str); 2] = [
    (COLORING, "tiny small blank one-colour closed crowded medium sparse mixed long many limit"),
    (INTEGER, "tiny small threes no-threes ones twos repeated lone medium mixed long limit"),
];

fn outjudge(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    Command::new(env!("CARGO_BIN_EXE_outjudge")).args(args).stdin(stdin).output().unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn solve(slug: &str, input: impl AsRef<[u8]>) -> String {
    printed(outjudge(&["solve", slug], input))
}

fn generate(slug: &str, args: &[&str]) -> String {
    printed(outjudge(&[&["builtin", &format!("{slug}/generator")], args].concat(), ""))
}

fn validate(slug: &str, input: impl AsRef<[u8]>) -> Result<(), String> {
    let output = outjudge(&["builtin", &format!("{slug}/validator")], input);
    let message = String::from_utf8(output.stderr).unwrap();
    if output.status.code() == Some(42) { Ok(()) } else { Err(message.trim().into()) }
}

fn data(slug: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("problems").join(slug).join("data")
}

/// Plain game search: a position is won when some move leads to a lost one.
fn wins(position: &str, moves: fn(&str) -> Vec<String>, known: &mut HashMap<String, bool>) -> bool {
    if let Some(&won) = known.get(position) {
        return won;
    }
    let won = moves(position).iter().any(|next| !wins(next, moves, known));
    known.insert(position.into(), won);
    won
}

/// Every string of 1 to `longest` digits whose neighbours are all allowed.
fn strings(digits: &str, longest: usize, allowed: fn(char, char) -> bool) -> Vec<String> {
    let mut all: Vec<String> = digits.chars().map(String::from).collect();
    let mut next = 0;
    while let Some(start) = all.get(next).filter(|start| start.len() < longest).cloned() {
        let fitting = digits.chars().filter(|&digit| start.ends_with(|last| allowed(last, digit)));
        all.extend(fitting.map(|digit| format!("{start}{digit}")));
        next += 1;
    }
    all
}

#[test]
fn coloring_solver_agrees_with_search_on_every_chain_up_to_11_vertices() {
    fn moves(chain: &str) -> Vec<String> {
        let places = chain.match_indices('0').map(|(at, _)| (&chain[..at], &chain[at + 1..]));
        let all = places.flat_map(|(left, right)| [1, 2].map(|c| format!("{left}{c}{right}")));
        all.filter(|next| !next.contains("11") && !next.contains("22")).collect()
    }
    let chains = strings("012", 11, |left, right| left == '0' || left != right);
    assert_eq!(chains.len(), 33_459);

    let input: String = chains.iter().map(|chain| format!("{}\n{chain}\n", chain.len())).collect();
    let answer = solve(COLORING, input);
    assert_eq!(answer.lines().count(), chains.len());
    let mut known = HashMap::new();
    for (chain, line) in chains.iter().zip(answer.lines()) {
        let winner = if wins(chain, moves, &mut known) { "FIRST" } else { "SECOND" };
        assert_eq!(line, winner, "{chain}");
    }
}

#[test]
fn integer_solver_agrees_with_search_on_every_multiset_up_to_9_digits() {
    fn moves(number: &str) -> Vec<String> {
        let sum = |rest: &str| rest.chars().filter_map(|digit| digit.to_digit(10)).sum::<u32>();
        let all = (0..number.len()).map(|at| [&number[..at], &number[at + 1..]].concat());
        all.filter(|rest| rest.is_empty() || sum(rest) % 3 == 0).collect()
    }
    let numbers = strings("123456789", 9, |left, right| left <= right);
    assert_eq!(numbers.len(), 48_619);

    let answer = solve(INTEGER, format!("{}\n{}\n", numbers.len(), numbers.join("\n")));
    assert_eq!(answer.lines().count(), numbers.len());
    let mut known = HashMap::new();
    for (case, (number, line)) in (1..).zip(numbers.iter().zip(answer.lines())) {
        let winner = if wins(number, moves, &mut known) { 'S' } else { 'T' };
        assert_eq!(line, format!("Case {case}: {winner}"), "{number}");
    }
}

#[test]
fn samples_are_valid_and_have_the_solvers_answers() {
    for (slug, name) in [(COLORING, "1"), (COLORING, "2"), (INTEGER, "1")] {
        let read = |end| fs::read_to_string(data(slug).join(format!("sample/{name}.{end}")));
        assert_eq!(validate(slug, read("in").unwrap()), Ok(()));
        assert_eq!(solve(slug, read("in").unwrap()), read("ans").unwrap());
    }
}

/// Valid, with enough cases, and with each player winning at least a fifth of them.
fn assert_is_a_good_test(slug: &str, input: &str, least_cases: usize) {
    assert_eq!(validate(slug, input), Ok(()));
    let answer = solve(slug, input);
    let cases = answer.lines().count();
    let first = answer.lines().filter(|line| *line == "FIRST" || line.ends_with(": S")).count();
    assert!(cases >= least_cases, "{slug}: {cases} cases");
    assert!(first.min(cases - first) * 5 >= cases, "{slug}: {first} wins of {cases}");
}

#[test]
fn secret_inputs_are_good_tests_and_come_from_the_generator() {
    for (slug, shapes) in SHAPES {
        let secret = data(slug).join("secret");
        assert_eq!(fs::read_dir(&secret).unwrap().count(), shapes.split(' ').count());
        for (seed, shape) in (1..).zip(shapes.split(' ')) {
            let stored = fs::read_to_string(secret.join(format!("{seed:02}.in"))).unwrap();
            assert!(stored == generate(slug, &[&seed.to_string(), shape]), "{slug} {shape}");
            assert_is_a_good_test(slug, &stored, 36);
        }
    }
}

#[test]
fn the_last_secret_inputs_reach_the_limits() {
    let lengths = |slug, step| -> Vec<usize> {
        let input = fs::read_to_string(data(slug).join("secret/12.in")).unwrap();
        input.lines().skip(1).step_by(step).map(str::len).collect()
    };
    let chains = lengths(COLORING, 2);
    assert_eq!((chains.iter().max(), chains.iter().sum()), (Some(&100_000), 5_000_000));
    assert_eq!(lengths(INTEGER, 1), [1000; 59]);
}

#[test]
fn each_seed_gives_its_own_small_good_test() {
    for slug in [COLORING, INTEGER] {
        let inputs = [0, 1, 2, 1 << 40, u64::MAX].map(|seed| generate(slug, &[&seed.to_string()]));
        assert!(inputs.windows(2).all(|pair| pair[0] != pair[1]));
        for input in inputs {
            assert!(input.len() < 200_000);
            assert_is_a_good_test(slug, &input, 50);
        }
    }
}

#[test]
fn validators_name_the_line_and_the_cause() {
    let overfull = format!("100000\n{}\n", "0".repeat(100_000)).repeat(50) + "1\n0\n";
    let overlong = format!("1\n{}\n", "1".repeat(1001));
    let cases = [
        (COLORING, "", "line 1: expected a length from 1 to 100000"),
        (COLORING, "01\n0\n", "line 1: expected a length from 1 to 100000"),
        (COLORING, "+1\n0\n", "line 1: expected a length from 1 to 100000"),
        (COLORING, "100001\n0\n", "line 1: expected a length from 1 to 100000"),
        (COLORING, "1\n0\n\n", "line 3: expected a length from 1 to 100000"),
        (COLORING, "1\n0\n3\n", "line 4: the file ends before the chain"),
        (COLORING, "3\n00\n", "line 2: expected 3 digits, found 2"),
        (COLORING, "3\n030\n", "line 2: character 2 is `3`, not 0, 1 or 2"),
        (COLORING, "1\n0\r\n", "line 2: character 2 is `\\r`, not 0, 1 or 2"),
        (COLORING, "3\n022\n", "line 2: vertices 2 and 3 have the same colour"),
        (COLORING, &overfull, "line 101: the file holds more than 5000000 vertices"),
        (INTEGER, "0\n", "line 1: expected a number of cases from 1 to 59"),
        (INTEGER, "60\n", "line 1: expected a number of cases from 1 to 59"),
        (INTEGER, "2\n1\n", "line 3: the file ends before case 2"),
        (INTEGER, "1\n1\n2\n", "line 3: the file goes on after case 1"),
        (INTEGER, "1\n105\n", "line 2: character 2 is `0`, not a digit from 1 to 9"),
        (INTEGER, "1\n\n", "line 2: expected 1 to 1000 digits, found 0"),
        (INTEGER, &overlong, "line 2: expected 1 to 1000 digits, found 1001"),
    ];
    for (slug, input, fault) in cases {
        assert_eq!(validate(slug, input), Err(fault.into()));
    }
}

#[test]
fn validators_accept_a_missing_final_newline() {
    assert_eq!(validate(COLORING, "2\n12"), Ok(()));
    assert_eq!(validate(INTEGER, "1\n12"), Ok(()));
}

#[test]
fn solve_reads_what_any_editor_saves() {
    let text = "\u{feff}5\r\n00100 \r\n\r\n4\r1020";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for input in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(solve(COLORING, input), "SECOND\nFIRST\n");
    }
}

#[test]
fn solve_explains_a_bad_input_and_prints_no_answer() {
    let cases: [(&str, &[u8], &str); 9] = [
        (COLORING, b"", "the input holds no position"),
        (COLORING, b"1 0 4 00", "position 2: expected 4 digits, found 2"),
        (COLORING, b"2 11", "position 1: two neighbours have the same colour"),
        (COLORING, b"\xff\x00", "position 1: expected the number of vertices"),
        (INTEGER, b"x", "the input must start with the number of cases"),
        (INTEGER, b"18446744073709551615 1", "the input ends before case 2"),
        (INTEGER, b"1 -5", "case 1: a number may hold only the digits 1 to 9"),
        (INTEGER, b"1 5 5", "the input goes on after case 1"),
        (
            "chess",
            b"",
            "there is no built-in problem `chess`; try coloring-game, integer-game or round-trip",
        ),
    ];
    for (slug, input, error) in cases {
        let output = outjudge(&["solve", slug], input);
        assert_eq!(String::from_utf8_lossy(&output.stderr), format!("outjudge: {error}\n"));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}
