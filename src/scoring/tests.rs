use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::domain::Verdict::*;
use crate::domain::*;

fn spec(groups_of_tests: &[&str]) -> Spec {
    let test = |(position, group): (usize, &&str)| Test {
        sample: *group == "sample",
        group: Some(group.to_string()),
        ..Test::new(&position.to_string(), FileRef { hash: Hash::of([position as u8]), size: 1 })
    };
    Spec { tests: groups_of_tests.iter().enumerate().map(test).collect(), ..Spec::default() }
}

fn group(name: &str, points: f64, aggregation: Aggregation, requires: &[&str]) -> TestGroup {
    let requires = requires.iter().map(ToString::to_string).collect();
    TestGroup { requires, ..TestGroup::new(name, points, aggregation) }
}

/// A contest on one problem, which began at time 0.
struct Round {
    contest: Contest,
    scheme: ScoreScheme,
}

impl Round {
    fn new(tests: usize, counting: &str) -> Self {
        let rules = serde_json::json!({
            "title": "", "scoring": "points", "counting": counting, "problems": [],
            "starts_at": Time(0), "ends_at": Time(0),
        });
        let (slug, unfrozen, planned_freeze_at, rulings, ruled, kept_sets) = Default::default();
        let rules = serde_json::from_value(rules).unwrap();
        let contest = Contest {
            id: ContestId(1),
            slug,
            unfrozen,
            planned_freeze_at,
            rules,
            rulings,
            ruled,
            kept_sets,
            archived: false,
            by_teacher: false,
            borrowed: Vec::new(),
            staff: Vec::new(),
            starts: Default::default(),
            hand_marks: Default::default(),
        };
        Self { contest, scheme: ScoreScheme::new(&spec(&vec![""; tests])) }
    }

    fn entry(&self, seconds: i64, results: &[(usize, Verdict)]) -> ResultEntry {
        let tests: Vec<_> = results.iter().map(|(test, _)| test.to_string()).collect();
        let submission = Submission { submitted_at: Time(seconds * 1000), ..sent_for(&tests) };
        let judging = Judging {
            test_set_id: TestSetId(1),
            judged_at: Time(0),
            verdict: Partial,
            score: 0.0,
            results: results.iter().map(|(test, it)| TestResult::new(*test, *it)).collect(),
        };
        ResultEntry::new(&submission, &self.scheme.tests, Some((&judging, &self.scheme.tests)))
    }

    fn count(&self, entries: &[ResultEntry], cutoff: Option<Time>) -> Tally {
        let (start, deadline) = (Time(0), Time(0));
        let terms =
            crate::domain::Terms { start, deadline, late: None, by_hand: None, weight: 1.0 };
        let rules = CountingRules::for_board(&self.scheme, &self.contest, terms, Time(i64::MAX));
        count(entries.iter(), &[], &CountingRules { cutoff, ..rules })
    }

    fn cell(&self, sent: &[(i64, &[(usize, Verdict)])]) -> Cell {
        let entries: Vec<_> = sent.iter().map(|(at, results)| self.entry(*at, results)).collect();
        self.count(&entries, None).cell
    }
}

fn sent_for(tests: &[impl AsRef<str>]) -> Submission {
    let file = FileRef { hash: Hash::of(""), size: 0 };
    let output = |test: &str| Output {
        test: test.into(),
        sample: false,
        input: file.hash,
        name: test.into(),
        file,
    };
    Submission {
        id: SubmissionId::fresh(),
        user_id: UserId(1),
        participant_id: ParticipantId(1),
        problem_id: ProblemId(1),
        test_set_id: TestSetId(1),
        contest_id: Some(ContestId(1)),
        attempt_id: None,
        submitted_at: Time(0),
        late: false,
        overdue: false,
        void: false,
        purged: false,
        judging_id: None,
        sources: Vec::new(),
        ignored: Vec::new(),
        outputs: tests.iter().map(|test| output(test.as_ref())).collect(),
    }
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
    let scheme = ScoreScheme::new(&spec);
    assert_eq!(scheme.score(&[0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0].map(Some)), 100.0);
    assert_eq!(scheme.score(&[1.0, 1.0, 0.9, 1.0, 0.0, 0.5, 1.0, 1.0].map(Some)), 25.0);
    assert_eq!((scheme.worth(3), scheme.worth(5)), (10.0, 30.0));
}

#[test]
fn a_rejected_test_costs_what_its_group_says_and_a_valid_zero_costs_no_more() {
    let mut spec = spec(&["sample", "a", "b", "b", "b"]);
    for (on_reject, expected) in [
        (OnReject::Continue, 55.0),
        (OnReject::Break, 25.0),
        (OnReject::VoidGroup, 10.0),
        (OnReject::VoidProblem, 0.0),
    ] {
        let b = TestGroup { on_reject, ..group("b", 90.0, Aggregation::Sum, &[]) };
        spec.groups = vec![group("a", 10.0, Aggregation::Sum, &[]), b];
        let scheme = ScoreScheme::new(&spec);
        let with = |a, middle| scheme.score(&[None, a, Some(0.5), middle, Some(1.0)]);
        assert_eq!(with(Some(1.0), None), expected, "{on_reject}");
        assert_eq!([with(Some(1.0), Some(0.0)), with(None, Some(0.0))], [55.0, 45.0]);
    }
}

#[test]
fn rounding_never_gives_full_marks() {
    let mut spec = spec(&["a"]);
    spec.groups = vec![group("a", 5.0, Aggregation::Sum, &[])];
    let scheme = ScoreScheme::new(&spec);
    assert_eq!(scheme.score(&[Some(0.99)]), 4.95);
    assert_eq!(scheme.score(&[Some(0.999_999)]), 4.99);
    assert_eq!(ScoreScheme::new(&self::spec(&["", "", ""])).score(&[Some(1.0); 3]), 100.0);
}

#[test]
fn a_sample_decides_the_verdict_only_when_it_is_alone() {
    let scheme = ScoreScheme::new(&spec(&["sample", "", ""]));
    let cases: [(&[(usize, Verdict)], _); 5] = [
        (&[(0, WrongAnswer)], (WrongAnswer, 0.0)),
        (&[(0, Accepted)], (Partial, 0.0)),
        (&[(0, WrongAnswer), (1, Accepted), (2, Accepted)], (Accepted, 100.0)),
        (&[(1, Accepted), (2, WrongAnswer)], (WrongAnswer, 50.0)),
        (&[(1, JudgeError), (2, WrongAnswer)], (JudgeError, 0.0)),
    ];
    for (results, expected) in cases {
        let results: Vec<_> = results.iter().map(|(t, v)| TestResult::new(*t, *v)).collect();
        assert_eq!(scheme.sum_up(&results, results.len() == 1), expected);
    }
    assert_eq!(scheme.sum_up(&[TestResult::new(0, WrongAnswer)], false), (Partial, 0.0));
}

#[test]
fn penalty_is_the_minute_plus_twenty_for_each_rejection() {
    let (round, wrong, right) = (Round::new(1, "best"), &[(0, WrongAnswer)], &[(0, Accepted)]);
    assert_eq!(round.cell(&[(600, wrong), (1200, wrong), (1859, right)]).penalty(), 70);
    assert_eq!(round.cell(&[(600, right), (1200, wrong), (1859, right)]).penalty(), 10);
}

#[test]
fn tests_can_be_solved_a_few_at_a_time() {
    let cell = Round::new(3, "best")
        .cell(&[(300, &[(0, Accepted), (1, Accepted)]), (540, &[(2, Accepted)])]);
    assert_eq!((cell.minute, cell.rejections), (Some(9), 0));
}

#[test]
fn the_last_output_can_lower_a_score_and_last_means_stored_last() {
    for later in [7200, 1] {
        let cell = Round::new(2, "last")
            .cell(&[(3600, &[(0, Accepted), (1, Accepted)]), (later, &[(1, WrongAnswer)])]);
        assert_eq!((cell.score, cell.solved), (50.0, false));
    }
}

#[test]
fn a_judge_error_makes_a_try_free_only_if_it_showed_nothing() {
    let round = Round::new(2, "best");
    for (results, expected) in [
        (&[(0, JudgeError), (1, Accepted)][..], (1, 0, 50.0)),
        (&[(0, JudgeError), (1, WrongAnswer)], (1, 1, 0.0)),
        (&[(0, JudgeError), (1, JudgeError)], (0, 0, 0.0)),
        (&[(0, JudgeError)], (0, 0, 0.0)),
    ] {
        let Tally { cell, tries_spent, .. } = round.count(&[round.entry(1, results)], None);
        assert_eq!(
            ((cell.tries, cell.rejections, cell.score), tries_spent),
            (expected, expected.0)
        );
    }
}

/// Each word is a test: its name, its input and its answer, a letter each.
fn index(tests: &str) -> TestIndex {
    let file = |text: &str| FileRef { hash: Hash::of(text), size: 1 };
    let test = |word: &str| Test {
        answer: Some(file(&word[2..])),
        ..Test::new(&word[..1], file(&word[1..2]))
    };
    TestIndex::new(&Spec { tests: tests.split(' ').map(test).collect(), ..Spec::default() })
}

#[test]
fn an_output_fills_another_test_only_where_input_and_answer_are_the_same() {
    for (given, judged_on, filled, why) in [
        ("Ax1 Bx1", "Ax1 Bx1", "AB", "twins"),
        ("Ax1 Bx2", "Ax1 Bx2", "A", "one input with two answers"),
        ("Ax1 Bx2", "Bx2", "", "its own test is dropped"),
        ("Ax1 Bx2", "Cx2 Dx1", "D", "both are renamed"),
        ("Ax1 Bx1", "Ax1 Bx2", "A", "a twin's answer is corrected"),
        ("Ax1", "Ax2 Bx1", "A", "its own answer is corrected"),
        ("Ax1", "Cx2", "C", "it is renamed and corrected"),
        ("Ax1 By2", "Ay2 Bx1", "B", "the inputs change places"),
        ("Ax1", "Ay1", "", "its input is replaced"),
    ] {
        let (names, sent) = (Vec::from_iter(judged_on.split(' ')), sent_for(&["A"]));
        let outputs = index(judged_on).outputs_of(&sent, &index(given));
        assert_eq!(String::from_iter(outputs.iter().map(|it| &names[it.0][..1])), filled, "{why}");
    }
}

/// A user's submissions on one problem of two tests: minutes apart, and each test's result.
type History = Vec<(i64, [Option<bool>; 2])>;

fn entries_of(round: &Round, history: &History) -> Vec<ResultEntry> {
    let mut minute = 0;
    let to_entry = |(gap, results): &(i64, [Option<bool>; 2])| {
        minute += gap;
        let verdict = |right: bool| if right { Accepted } else { WrongAnswer };
        let sent = results.iter().enumerate().filter_map(|(t, r)| Some((t, verdict((*r)?))));
        round.entry(minute * 60, &sent.collect::<Vec<_>>())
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
        let (round, frozen) = (Round::new(2, "best"), Some(Time(cutoff * 60_000)));
        let entrants = users.iter().zip(0..).map(|(problems, id)| {
            let cells = problems.iter().map(|h| round.count(&entries_of(&round, h), frozen).cell);
            let (name, display_name) = Default::default();
            let participant = Participant { id: ParticipantId(id), name, display_name, members: Vec::new() };
            Arc::new(Entrant::new(participant, cells.collect()))
        });
        let keys: Vec<_> = users.iter().map(|problems| {
            let solves: Vec<_> = problems.iter().filter_map(|h| recount(h, cutoff)).collect();
            let last = solves.iter().map(|(minute, _)| *minute).max();
            (-(solves.len() as i64), solves.iter().map(|(_, penalty)| penalty).sum::<i64>(), last)
        }).collect();
        for row in Board::rank(entrants, Scoring::Icpc, Vec::new()).rows() {
            let key = keys[row.entrant.participant.id.0 as usize];
            prop_assert_eq!((row.entrant.solved as i64, row.entrant.penalty), (-key.0, key.1));
            prop_assert_eq!(row.rank, Some(1 + keys.iter().filter(|other| **other < key).count()));
        }
    }
}
