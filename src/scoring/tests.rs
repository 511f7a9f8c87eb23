use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::domain::{
    Aggregation, Counting, FileRef, Group, Hash, Scoring, Spec, Test, TestResult, Time, Verdict,
};

const BEST: Policy = Policy { starts_at: Time(0), counting: Counting::Best, cutoff: None };

fn spec(groups_of_tests: &[&str]) -> Spec {
    let test = |(position, group): (usize, &&str)| Test {
        sample: *group == "sample",
        group: Some(group.to_string()),
        ..Test::new(&position.to_string(), FileRef { hash: Hash::of([position as u8]), size: 1 })
    };
    Spec { tests: groups_of_tests.iter().enumerate().map(test).collect(), ..Spec::default() }
}

fn group(name: &str, points: f64, aggregation: Aggregation, requires: &[&str]) -> Group {
    let requires = requires.iter().map(ToString::to_string).collect();
    Group { name: name.into(), points, aggregation, requires }
}

fn entry(seconds: i64, results: &[(usize, f64)]) -> Entry {
    let wrong = results.iter().any(|(_, marks)| *marks == 0.0);
    let verdict = if wrong { Verdict::WrongAnswer } else { Verdict::Partial };
    Entry { at: Time(seconds * 1000), verdict, work: Work::Tests(results.to_vec()) }
}

#[test]
fn groups_add_up_by_their_own_rules() {
    let mut spec = spec(&["sample", "a", "a", "b", "b", "c", "c", "d"]);
    spec.groups = vec![
        group("a", 10.0, Aggregation::AllOrNothing, &[]),
        group("b", 20.0, Aggregation::Sum, &[]),
        group("c", 30.0, Aggregation::Min, &[]),
        group("d", 40.0, Aggregation::Max, &["a"]),
    ];
    let sheet = Sheet::new(&spec);
    assert_eq!(sheet.score(&[0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]), 100.0);
    assert_eq!(sheet.score(&[1.0, 1.0, 0.9, 1.0, 0.0, 0.5, 1.0, 1.0]), 25.0);
    assert_eq!((sheet.worth(3), sheet.worth(5)), (10.0, 30.0));
}

#[test]
fn rounding_never_gives_full_marks() {
    let mut spec = spec(&["a"]);
    spec.groups = vec![group("a", 5.0, Aggregation::Sum, &[])];
    let sheet = Sheet::new(&spec);
    assert_eq!(sheet.score(&[0.99]), 4.95);
    assert_eq!(sheet.score(&[0.999_999]), 4.99);
    assert_eq!(Sheet::new(&self::spec(&["", "", ""])).score(&[1.0; 3]), 100.0);
}

#[test]
fn a_sample_decides_the_verdict_only_when_it_is_alone() {
    use Verdict::*;
    let sheet = Sheet::new(&spec(&["sample", "", ""]));
    let cases: [(&[(usize, Verdict)], _); 5] = [
        (&[(0, WrongAnswer)], (WrongAnswer, 0.0)),
        (&[(0, Accepted)], (Partial, 0.0)),
        (&[(0, WrongAnswer), (1, Accepted), (2, Accepted)], (Accepted, 100.0)),
        (&[(1, Accepted), (2, WrongAnswer)], (WrongAnswer, 50.0)),
        (&[(1, JudgeError), (2, WrongAnswer)], (JudgeError, 0.0)),
    ];
    for (results, expected) in cases {
        let results: Vec<_> = results.iter().map(|(t, v)| TestResult::new(*t, *v)).collect();
        assert_eq!(sheet.sum_up(&results, results.len() == 1), expected);
    }
    assert_eq!(sheet.sum_up(&[TestResult::new(0, WrongAnswer)], false), (Partial, 0.0));
}

#[test]
fn penalty_is_the_minute_plus_twenty_for_each_rejection() {
    let sheet = Sheet::new(&spec(&[""]));
    let mut entries = [entry(600, &[(0, 0.0)]), entry(1200, &[(0, 0.0)]), entry(1859, &[(0, 1.0)])];
    assert_eq!(Cell::replay(&entries, &sheet, BEST).penalty(), 70);
    entries[0] = entry(600, &[(0, 1.0)]);
    assert_eq!(Cell::replay(&entries, &sheet, BEST).penalty(), 10);
}

#[test]
fn tests_can_be_solved_a_few_at_a_time() {
    let sheet = Sheet::new(&spec(&["", "", ""]));
    let entries = [entry(300, &[(0, 1.0), (1, 1.0)]), entry(540, &[(2, 1.0)])];
    let cell = Cell::replay(&entries, &sheet, BEST);
    assert_eq!((cell.minute, cell.rejections), (Some(9), 0));
}

#[test]
fn the_last_output_can_lower_a_score() {
    let sheet = Sheet::new(&spec(&["", ""]));
    let entries = [entry(1, &[(0, 1.0), (1, 1.0)]), entry(2, &[(1, 0.0)])];
    let cell = Cell::replay(&entries, &sheet, Policy { counting: Counting::Last, ..BEST });
    assert_eq!((cell.score, cell.solved), (50.0, false));
}

/// A user's submissions on one problem of two tests: minutes apart, and each test's result.
type History = Vec<(i64, [Option<bool>; 2])>;

fn entries_of(history: &History) -> Vec<Entry> {
    let mut minute = 0;
    let to_entry = |(gap, results): &(i64, [Option<bool>; 2])| {
        minute += gap;
        let sent = results.iter().enumerate().filter_map(|(t, r)| Some((t, f64::from((*r)?))));
        entry(minute * 60, &sent.collect::<Vec<_>>())
    };
    history.iter().map(to_entry).collect()
}

/// The solving minute and the penalty, straight from the definition.
fn recount(history: &History, cutoff: i64) -> Option<(i64, i64)> {
    let first_right = |test: usize| history.iter().position(|(_, sent)| sent[test] == Some(true));
    let solve = first_right(0)?.max(first_right(1)?);
    let minute: i64 = history[..=solve].iter().map(|(gap, _)| gap).sum();
    let rejections = history[..solve].iter().filter(|(_, sent)| sent.contains(&Some(false)));
    (minute < cutoff).then(|| (minute, minute + 20 * rejections.count() as i64))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn ranks_agree_with_a_naive_recount(
        users in prop::collection::vec(
            prop::array::uniform3(prop::collection::vec((0..9i64, any::<[Option<bool>; 2]>()), 0..6)),
            1..8,
        ),
        cutoff in 0..50i64,
    ) {
        let sheet = Sheet::new(&spec(&["", ""]));
        let policy = Policy { cutoff: Some(Time(cutoff * 60_000)), ..BEST };
        let entrants = users.iter().enumerate().map(|(user, problems)| {
            let cells = problems.iter().map(|h| Cell::replay(&entries_of(h), &sheet, policy));
            Arc::new(Entrant::new(user.to_string(), String::new(), cells.collect()))
        });
        let keys: Vec<_> = users.iter().map(|problems| {
            let solves: Vec<_> = problems.iter().filter_map(|h| recount(h, cutoff)).collect();
            let last = solves.iter().map(|(minute, _)| *minute).max();
            (-(solves.len() as i64), solves.iter().map(|(_, penalty)| penalty).sum::<i64>(), last)
        }).collect();
        for row in Board::rank(entrants, Scoring::Icpc).rows {
            let key = keys[row.entrant.name.parse::<usize>()?];
            prop_assert_eq!((row.entrant.solved as i64, row.entrant.penalty), (-key.0, key.1));
            prop_assert_eq!(row.rank, 1 + keys.iter().filter(|other| **other < key).count());
        }
    }
}
