//! Looking back at submissions.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::judge_output::opener;
use super::{App, Error, JudgingView, Page, PageQuery, ReadySet, Result, SubmissionView};
use crate::compare::{self, Window};
use crate::domain::{Feedback, Output, Sight, Submission, SubmissionId, Test, Time, User, Verdict};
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
    /// A user's name. Only admins can name others.
    pub user: Option<String>,
    /// A contest's slug.
    pub contest: Option<String>,
}

fn given(filter: &Option<String>) -> Option<&str> {
    filter.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

impl App {
    /// Newest first: the viewer's own, or everyone's for an admin.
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
        for Listed { submission, user_name, judging, .. } in listed {
            if items.len() == limit as usize || tests > LISTED_TESTS {
                return Ok(Page { next: items.last().map(|last| last.id.to_string()), items });
            }
            let view = self.describe(&submission, &user_name, judging.as_ref(), viewer).await?;
            tests += view.tests.len().max(submission.outputs.len());
            items.push(view);
        }
        Ok(Page { items, next: None })
    }

    /// None when a filter names something that does not exist, so that nothing can match.
    async fn history_filter(
        &self,
        viewer: &User,
        query: &HistoryQuery,
        page: &PageQuery,
    ) -> Result<Option<HistoryFilter>> {
        let (catalog, now) = (self.catalog(), Time::now());
        let verdict = given(&query.verdict).map(str::parse).transpose();
        let verdict = verdict.map_err(|fault| Error::at("verdict", format!("{fault}.")))?;
        let cursor = page.cursor()?;
        let user = match given(&query.user) {
            None => (!viewer.admin).then_some(Some(viewer.id)),
            Some(name) if name.to_lowercase() == viewer.name.to_lowercase() => {
                Some(Some(viewer.id))
            }
            Some(name) if viewer.admin => Some(self.store.user_named(name).await?.map(|it| it.id)),
            Some(_) => {
                return Err(Error::Forbidden(
                    "Only admins can see other users' submissions.".into(),
                ));
            }
        };
        let problem = given(&query.problem).map(|slug| catalog.problem_named(slug).map(|it| it.id));
        let contest = given(&query.contest).map(|slug| catalog.contest_named(slug).map(|it| it.id));
        if user == Some(None) || problem == Some(None) || contest == Some(None) {
            return Ok(None);
        }
        let withheld = (catalog.contests.iter())
            .flat_map(|contest| [(contest.id, false), (contest.id, true)])
            .filter(|(contest, late)| catalog.withholds(Some(*contest), *late, viewer, now))
            .collect();
        let (user, problem, contest) = (user.flatten(), problem.flatten(), contest.flatten());
        Ok(Some(HistoryFilter { user, problem, contest, verdict, withheld, cursor }))
    }

    pub(super) async fn visible_submission(
        &self,
        viewer: &User,
        id: SubmissionId,
    ) -> Result<(Listed, Sight)> {
        let listed =
            self.store.listed(id).await?.ok_or_else(|| Error::not_found("such submission"))?;
        let sight = self.sight(&listed.submission, viewer)?;
        Ok((listed, sight))
    }

    /// Waits for up to `patience` while the submission is in the queue.
    pub async fn submission(
        &self,
        viewer: &User,
        id: SubmissionId,
        patience: Duration,
    ) -> Result<SubmissionView> {
        let watcher = self.queue.watch(id);
        let queued =
            !patience.is_zero() && self.store.job(JobKind::Judge, &id.to_string()).await?.is_some();
        let (Listed { submission, user_name, judging, .. }, _) =
            self.visible_submission(viewer, id).await?;
        let newer = if queued { watcher.judging(patience).await } else { None };
        self.describe(&submission, &user_name, newer.as_deref().or(judging.as_ref()), viewer).await
    }

    /// Every judging of a submission, oldest first, with what changed before each.
    pub async fn judgings(&self, viewer: &User, id: SubmissionId) -> Result<Vec<JudgingView>> {
        if self.visible_submission(viewer, id).await?.1.withheld {
            return Ok(Vec::new());
        }
        let (mut views, mut before) = (Vec::new(), None::<Arc<ReadySet>>);
        for judging in self.store.judgings(id).await? {
            let set = self.ready_set(judging.test_set_id).await?;
            let earlier = before.replace(set.clone()).filter(|earlier| earlier.id != set.id);
            views.push(JudgingView {
                test_set: set.version,
                judged_at: judging.judged_at,
                verdict: judging.verdict,
                score: judging.score,
                reason: match &earlier {
                    None => String::new(),
                    // The set's own reason tells why it was once made, not why it is back.
                    Some(earlier) if earlier.version > set.version => {
                        format!("An admin went back to test set {}.", set.version)
                    }
                    Some(_) => set.reason.clone(),
                },
                changes: earlier.map(|it| set.spec.changes_since(&it.spec)).unwrap_or_default(),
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
        let test = match submission.attempt_id {
            Some(id) => self.store.attempt(id).await?.map(|attempt| attempt.as_test()),
            None => set.spec.tests.iter().find(|test| test.name == name).cloned(),
        };
        let Some(test) = test.filter(|test| test.name == name) else { return Ok(None) };
        let output = submission.outputs_for(std::slice::from_ref(&test)).pop();
        Ok(output.map(|(_, output)| (test, output.clone())))
    }

    /// The answer and the output around their first difference. None when they match.
    pub async fn side_by_side(
        &self,
        viewer: &User,
        id: SubmissionId,
        name: &str,
    ) -> Result<Option<Window>> {
        let (Listed { submission, judging, .. }, sight) =
            self.visible_submission(viewer, id).await?;
        let none = || Error::not_found("output for that test to compare");
        let judging = judging.filter(|_| !submission.purged).ok_or_else(none)?;
        let set = self.ready_set(judging.test_set_id).await?;
        let (test, output) = self.answered_test(&submission, &set, name).await?.ok_or_else(none)?;
        if sight.withheld || !(test.sample || sight.feedback == Feedback::Full) {
            return Err(Error::Forbidden("The answer to this test is secret.".into()));
        }
        let answer = self.store.files.load(test.answer.ok_or_else(none)?).await?;
        let (output, rule) = (self.store.files.load(output.file).await?, set.spec.rule_of(&test));
        let compare = move || Ok(compare::side_by_side(&opener(&answer), &opener(&output), &rule)?);
        self.on_request(compare).await
    }
}
