//! Making a test set live.

use super::{Admin, App, Result, TestSetView};
use crate::domain::{Hash, SetStatus, TestSet, Time};
use crate::store::{JobKind, Tx};

/// On whose word a set goes live.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Publisher {
    Admin,
    /// A contest that needs the problem, and keeps it hidden from everyone else.
    Contest,
    /// The server, for a built-in problem.
    Server,
}

impl App {
    /// Also goes back to an earlier set. Everything is then rejudged in the background.
    pub async fn publish(&self, by: &Admin, slug: &str, version: u32) -> Result<TestSetView> {
        let problem = self.any_problem(slug)?;
        let set = self.ready_set(self.set_numbered(&problem, version).await?.id).await?;
        if problem.live_set_id != Some(set.id) {
            let mut tx = self.store.begin().await?;
            self.make_live(&mut tx, &set, Publisher::Admin).await?;
            self.commit_change(
                tx,
                Some(by),
                "publish test set",
                &format!("{slug}, version {version}"),
            )
            .await?;
        }
        self.describe_set(set.id).await
    }

    /// Records the outcome of preparing a set, and publishes it if that was asked for.
    pub async fn finish_preparing(&self, set: &TestSet) -> Result<()> {
        let sets = self.store.test_sets(set.problem_id).await?;
        let is_builtin = sets.iter().any(|it| it.id == set.id && it.builtin.is_some());
        let mut tx = self.store.begin().await?;
        let publish = tx.finish_test_set(set).await? && set.status == SetStatus::Ready;
        tx.delete_job(JobKind::Prepare, &set.id.0.to_string()).await?;
        if publish {
            self.make_live(
                &mut tx,
                set,
                if is_builtin { Publisher::Server } else { Publisher::Admin },
            )
            .await?;
        }
        let slug =
            self.catalog().problem(set.problem_id).map(|it| it.slug.clone()).unwrap_or_default();
        let action = if publish { "publish test set" } else { "prepare test set" };
        let detail = format!("{slug}, version {}: {}", set.version, set.status);
        self.commit_change(tx, None, action, &detail).await?;
        self.queue.made.notify_waiters();
        Ok(())
    }

    pub(super) async fn make_live(&self, tx: &mut Tx, set: &TestSet, by: Publisher) -> Result<()> {
        let (mut problem, mut texts) = tx.problem(set.problem_id).await?;
        if let Some(details) = tx.mark_published(set.id).await? {
            details.apply(&mut problem, &mut texts);
        }
        let earlier = problem.live_set_id.replace(set.id);
        problem.customised |= by != Publisher::Server;
        problem.hidden |= by == Publisher::Contest;
        tx.update_problem(&problem, &texts).await?;
        let Some(earlier) = earlier else { return Ok(()) };
        tx.delete_spare_attempts(problem.id).await?;
        tx.queue(JobKind::Rejudge, &problem.id.0.to_string()).await?;

        let (earlier, catalog) = (self.ready_set(earlier).await?, self.catalog());
        let kept: std::collections::HashSet<Hash> =
            set.spec.tests.iter().map(|it| it.input.hash).collect();
        let replaced = earlier
            .spec
            .tests
            .iter()
            .filter(|test| !test.sample && !kept.contains(&test.input.hash));
        let (names, inputs): (Vec<&str>, Vec<Hash>) =
            replaced.map(|it| (&*it.name, it.input.hash)).unzip();
        let notice = format!(
            "In {}, the input of test {} has been replaced or removed. Download the inputs again. \
             The tries that you spent on it have been given back.",
            problem.title,
            names.join(", ")
        );
        let open = catalog.contests_with(&problem).filter(|it| !it.is_settled(Time::now()));
        for contest in open.filter(|_| !inputs.is_empty()).map(|it| it.id).collect::<Vec<_>>() {
            for user in self.store.users_who_answered(contest, &inputs).await? {
                tx.insert_message(contest, Some(user), None, Some(&notice)).await?;
            }
        }
        Ok(())
    }
}
