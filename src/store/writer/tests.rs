use std::sync::Arc;

use futures_util::future::{join, join_all};
use tempfile::TempDir;

use super::*;
use crate::domain::{
    Judging, ParticipantId, ProblemId, Submission, TestSetId, Time, UserId, Verdict,
};

const USER: UserId = UserId(1);
const NOBODY: UserId = UserId(2);
const LIVE: TestSetId = TestSetId(1);
const NOT_LIVE: TestSetId = TestSetId(2);

/// Queues submissions by these users, each followed by a judging on that set, before any is
/// written. Says of each whether it was stored and judged, and whether its job is left.
async fn write_at_once(pairs: &[(UserId, TestSetId)]) -> Vec<[bool; 3]> {
    let folder = TempDir::new().unwrap();
    let store = Store::open(folder.path(), crate::store::Opener::Command).await.unwrap();
    let rows = "INSERT INTO users (id, name, name_key, display_name, password_hash, disabled, created_at, role)
        VALUES (1, 'a', 'a', 'a', '', 0, 0, 'user');
        INSERT INTO participants VALUES (1, 1);
        INSERT INTO problems (id, slug, hidden, customised, title, feedback, texts)
        VALUES (1, 'p', 0, 0, '', '', '');
        INSERT INTO test_sets (id, problem_id, version, status, publish_when_ready, reason,
                               created_at, errors, report, spec)
        VALUES (1, 1, 1, '', 0, '', 0, '', '', '');
        UPDATE problems SET live_set_id = 1";
    crate::store::sql::Query::new(rows).execute(&store.writer).await.unwrap();

    // The runtime has one thread, and nothing here yields it.
    let (mut ids, mut writes) = (Vec::new(), Vec::new());
    for (user, set) in pairs {
        let (submission, files) = (submission(*user), store.files.stage(vec![]).await.unwrap());
        let id = submission.id;
        let new = NewSubmission { submission, request: None, files, charge: None, leases: vec![] };
        let stored = store.add_submission(new);
        writes.push(join(stored, store.add_judging(judging(id, *set))));
        ids.push(id);
    }
    let mut outcomes = Vec::new();
    for (id, (stored, judged)) in ids.into_iter().zip(join_all(writes).await) {
        let (stored, judged) = (stored.is_ok(), judged.unwrap());
        assert_eq!(store.submission(id).await.unwrap().is_some(), stored);
        assert_eq!(store.judgings(id).await.unwrap().len(), usize::from(judged));
        let job = store.job(crate::store::JobKind::Judge, &id.to_string()).await.unwrap();
        outcomes.push([stored, judged, job.is_some()]);
    }
    outcomes
}

fn submission(user_id: UserId) -> Arc<Submission> {
    Arc::new(Submission {
        id: SubmissionId::fresh(),
        user_id,
        participant_id: ParticipantId(1),
        problem_id: ProblemId(1),
        test_set_id: LIVE,
        contest_id: None,
        attempt_id: None,
        submitted_at: Time(0),
        late: false,
        overdue: false,
        void: false,
        purged: false,
        judging_id: None,
        sources: Vec::new(),
        ignored: Vec::new(),
        outputs: Vec::new(),
    })
}

fn judging(submission_id: SubmissionId, test_set_id: TestSetId) -> NewJudging {
    let (judged_at, verdict) = (Time(0), Verdict::Partial);
    let judging = Judging { test_set_id, judged_at, verdict, score: 0.0, results: Vec::new() };
    let publications = i64::from(test_set_id != LIVE);
    NewJudging {
        submission_id,
        follows: None,
        publications,
        judging: Arc::new(judging),
        checks: Vec::new(),
        lease: None,
    }
}

const JUDGED: [bool; 3] = [true, true, false];

#[tokio::test]
async fn judgings_queued_before_their_submissions_are_durable_are_all_stored() {
    let pairs = [(USER, LIVE); 3 * LARGEST_GROUP];
    assert_eq!(write_at_once(&pairs).await, [JUDGED; 3 * LARGEST_GROUP]);
}

#[tokio::test]
async fn a_submission_that_fails_takes_only_its_own_judging_with_it() {
    let outcomes = write_at_once(&[(USER, LIVE), (NOBODY, LIVE), (USER, LIVE)]).await;
    assert_eq!(outcomes, [JUDGED, [false; 3], JUDGED]);
}

#[tokio::test]
async fn a_judging_on_a_set_that_is_not_live_leaves_the_job_in_the_queue() {
    let outcomes = write_at_once(&[(USER, LIVE), (USER, NOT_LIVE), (USER, LIVE)]).await;
    assert_eq!(outcomes, [JUDGED, [true, false, true], JUDGED]);
}
