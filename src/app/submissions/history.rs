//! Looking back at submissions.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::Submissions;
use super::values::Lookups;
use super::view::{JudgingView, SubmissionView};
use crate::app::{Error, Page, PageQuery, Result};
use crate::compare;
use crate::compare::Window;
use crate::domain::{
    Feedback, Output, ParticipantId, SetDiff, Submission, SubmissionId, Test, User, Verdict,
    Visibility,
};
use crate::judging::{ReadySet, opener};
use crate::locale::text;
use crate::store::{HistoryFilter, JobKind, Listed};

/// A page ends early once it holds this many tests, which bounds its memory.
const LISTED_TESTS: usize = 20_000;

/// An empty value is no filter, since that is what a form sends.
#[derive(Clone, Debug, Default, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct HistoryQuery {
    /// A problem's slug.
    pub problem: Option<String>,
    #[param(value_type = Option<Verdict>)]
    pub verdict: Option<String>,
    /// The name of the user who sent them. Only staff can name others.
    pub user: Option<String>,
    /// A contest's slug.
    pub contest: Option<String>,
    /// Only those that came after their deadline, or only the others.
    pub late: Option<bool>,
    /// For a contest's staff: all that counts for one user or team.
    #[serde(skip)]
    #[param(ignore)]
    pub participant: Option<ParticipantId>,
}

fn given(filter: &Option<String>) -> Option<&str> {
    filter.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

impl Submissions {
    /// Newest first: the viewer's own and their teams', and everyone's where the viewer is staff.
    pub async fn history(
        &self,
        viewer: &User,
        query: &HistoryQuery,
        page: &PageQuery,
    ) -> Result<Page<SubmissionView>> {
        let limit = page.limit()?;
        let Some(filter) = self.history_filter(viewer, query, page).await? else {
            return Ok(Page { items: Vec::new(), next: None });
        };
        let listed = self.store.history(&filter, limit + 1, LISTED_TESTS).await?;
        let (mut items, mut tests) = (Vec::<SubmissionView>::new(), 0);
        let lookups = &mut Lookups::default();
        for Listed { submission, user_name, judging, .. } in listed {
            if items.len() == limit as usize || tests > LISTED_TESTS {
                return Ok(Page { next: items.last().map(|last| last.id.to_string()), items });
            }
            let view = self
                .describe_among(&submission, &user_name, judging.as_ref(), viewer, lookups)
                .await?;
            tests += view.tests.len().max(submission.outputs.len());
            items.push(view);
        }
        Ok(Page { items, next: None })
    }

    /// Whether the viewer's history has other people's submissions.
    pub fn sees_others(&self, viewer: &User) -> bool {
        let actor = viewer.actor();
        actor.may_administer() || self.catalog.current().contests().any(|it| actor.is_staff_of(it))
    }

    /// None when a filter names something that does not exist, so that nothing can match.
    pub(super) async fn history_filter(
        &self,
        viewer: &User,
        query: &HistoryQuery,
        page: &PageQuery,
    ) -> Result<Option<HistoryFilter>> {
        let policy = self.catalog.policy(viewer.actor());
        let catalog = &policy.catalog;
        let contest = given(&query.contest).map(|slug| catalog.contest_named(slug).map(|it| it.id));
        let sees_all = policy.is_staff_in(contest.flatten());
        let staffed = catalog.contests().filter(|it| !sees_all && viewer.actor().is_staff_of(it));
        let staffed = Vec::from_iter(staffed.map(|contest| contest.id));
        let (mut also_in, mut only_in) = (Vec::new(), Vec::new());
        let verdict = given(&query.verdict).map(str::parse).transpose();
        let verdict = verdict.map_err(|fault| Error::at("verdict", format!("{fault}.")))?;
        let cursor = page.cursor()?;
        let user = match given(&query.user) {
            None if sees_all => query.participant.map(|id| Some((vec![id], None))),
            None => {
                also_in = staffed;
                Some(Some((viewer.counted_in(None), None)))
            }
            Some(name) if !sees_all && name.to_lowercase() == viewer.name.to_lowercase() => {
                Some(Some((viewer.counted_in(None), Some(viewer.id))))
            }
            Some(name) if sees_all || !staffed.is_empty() => {
                only_in = staffed;
                Some(self.store.user_named(name).await?.map(|it| (it.has_sent_for(), Some(it.id))))
            }
            Some(_) => {
                return Err(Error::Forbidden(text!("others-submissions")));
            }
        };
        let problem = given(&query.problem).map(|slug| catalog.problem_named(slug).map(|it| it.id));
        if user == Some(None) || problem == Some(None) || contest == Some(None) {
            return Ok(None);
        }
        let ((participants, sender), problem, contest) =
            (user.flatten().unwrap_or_default(), problem.flatten(), contest.flatten());
        let withheld = if verdict.is_some() { policy.all_withheld() } else { Vec::new() };
        Ok(Some(HistoryFilter {
            participants,
            sender,
            also_in,
            only_in,
            problem,
            contest,
            verdict,
            late: query.late,
            withheld,
            cursor,
        }))
    }

    pub(super) async fn visible_submission(
        &self,
        viewer: &User,
        id: SubmissionId,
    ) -> Result<(Listed, Visibility)> {
        let listed = self
            .store
            .listed(id)
            .await?
            .ok_or_else(|| Error::NotFound(text!("not-found-submission")))?;
        let visibility = self.visibility(&listed.submission, viewer)?;
        Ok((listed, visibility))
    }

    /// Waits for up to `timeout` while the submission is in the queue.
    pub async fn get(
        &self,
        viewer: &User,
        id: SubmissionId,
        timeout: Duration,
    ) -> Result<SubmissionView> {
        let watcher = self.queue.watch(id);
        let queued =
            !timeout.is_zero() && self.store.job(JobKind::Judge, &id.to_string()).await?.is_some();
        let (Listed { submission, user_name, judging, .. }, _) =
            self.visible_submission(viewer, id).await?;
        let newer = if queued { watcher.judging(timeout).await } else { None };
        self.describe(&submission, &user_name, newer.as_deref().or(judging.as_ref()), viewer).await
    }

    /// Every judging of a submission, oldest first, with what changed before each.
    pub async fn judgings(&self, viewer: &User, id: SubmissionId) -> Result<Vec<JudgingView>> {
        let (Listed { submission, .. }, visibility) = self.visible_submission(viewer, id).await?;
        if visibility.withheld {
            return Ok(Vec::new());
        }
        let lookups = &mut Lookups::default();
        let (mut views, mut before) = (Vec::new(), None::<Arc<ReadySet>>);
        for judging in self.store.judgings(id).await? {
            let set = self.sets.get(judging.test_set_id).await?;
            let earlier = before.replace(set.clone()).filter(|earlier| earlier.id != set.id);
            let score = match set.scheme.is_relative() {
                true => self.appraise(&submission, viewer, lookups).await?.score_of(&judging, &set),
                false => Some(judging.score),
            };
            views.push(JudgingView {
                test_set: set.version,
                judged_at: judging.judged_at,
                verdict: judging.verdict,
                score: score.unwrap_or(0.0),
                reason: match &earlier {
                    None => "".into(),
                    // The set's own reason tells why it was once made, not why it is back.
                    Some(earlier) if earlier.version > set.version => {
                        text!("set-went-back", version = set.version)
                    }
                    Some(_) => set.reason.clone().into(),
                },
                changes: earlier
                    .map(|it| SetDiff::between(&it.spec, &set.spec).for_users())
                    .unwrap_or_default(),
            });
        }
        Ok(views)
    }

    /// A test by name, with the output that the submission has for it.
    pub(super) async fn answered_test(
        &self,
        submission: &Submission,
        set: &ReadySet,
        name: &str,
    ) -> Result<Option<(Test, Output)>> {
        let personal = match submission.attempt_id {
            Some(id) => self.store.attempt(id).await?.map(|attempt| attempt.as_test(&set.spec)),
            None => None,
        };
        let mut outputs = self.sets.outputs_on(submission, set).await?.into_iter();
        Ok(outputs.find_map(|(position, output)| {
            let test = personal.as_ref().or(set.spec.tests.get(position))?;
            (test.name == name).then(|| (test.clone(), output.clone()))
        }))
    }

    /// The answer and the output around their first difference. None when they match.
    pub async fn side_by_side(
        &self,
        viewer: &User,
        id: SubmissionId,
        name: &str,
    ) -> Result<Option<Window>> {
        let (Listed { submission, judging, .. }, visibility) =
            self.visible_submission(viewer, id).await?;
        let none = || Error::NotFound(text!("not-found-output-to-compare"));
        let judging = judging.filter(|_| !submission.purged).ok_or_else(none)?;
        let set = self.sets.get(judging.test_set_id).await?;
        let (test, output) = self.answered_test(&submission, &set, name).await?.ok_or_else(none)?;
        if visibility.withheld || !(test.sample || visibility.feedback == Feedback::Full) {
            return Err(Error::Forbidden(text!("answer-is-secret")));
        }
        let answer = self.store.files.load(test.answer.ok_or_else(none)?).await?;
        let (output, rule) = (self.store.files.load(output.file).await?, set.spec.rule_of(&test));
        let compare = move || Ok(compare::side_by_side(&opener(&answer), &opener(&output), &rule)?);
        Ok(self.lanes.on_request(compare).await?)
    }
}
