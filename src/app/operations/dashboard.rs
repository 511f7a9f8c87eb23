//! How the server is doing, and what admins have done.

use serde::Serialize;

use super::Operations;
use super::cluster::ClusterView;
use crate::app::{Admin, Page, PageQuery, Result, blocking};
use crate::archive;
use crate::domain::{Time, Verdict};
use crate::program::Abilities;
use crate::store::{AuditLine, FailingJob, QueueLengths};

/// The dashboard looks back over this many submissions at most.
const SAMPLED: u32 = 50_000;
const HOURS: i64 = 24;
const HOUR: i64 = 3_600_000;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Dashboard {
    pub queue: QueueLengths,
    /// Up to ten jobs that have failed and will be tried again.
    pub failing: Vec<FailingJob>,
    /// From last byte to verdict, over the latest 1,000 submissions.
    pub latency_p50_ms: Option<i64>,
    pub latency_p99_ms: Option<i64>,
    /// The last 24 hours, oldest first, over the latest 50,000 submissions.
    pub hours: Vec<Hour>,
    pub free_bytes: Option<u64>,
    /// Only where several machines share the work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<ClusterView>,
}

/// The verdicts of the submissions of one hour.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Hour {
    pub from: Time,
    pub accepted: u32,
    pub partial: u32,
    pub wrong_answer: u32,
    pub judge_error: u32,
}

impl Operations {
    pub async fn dashboard(&self, _: &Admin) -> Result<Dashboard> {
        let recent = self.store.recent_verdicts(SAMPLED).await?;
        let mut latencies: Vec<i64> =
            recent.iter().take(1000).map(|(sent, judged, _)| (judged.0 - sent.0).max(0)).collect();
        latencies.sort_unstable();
        let percentile = |percent: usize| latencies.get(latencies.len() * percent / 100).copied();
        let first = self.clock.now().0 / HOUR - HOURS + 1;
        let empty = |hour| Hour {
            from: Time(hour * HOUR),
            accepted: 0,
            partial: 0,
            wrong_answer: 0,
            judge_error: 0,
        };
        let mut hours: Vec<Hour> = (first..first + HOURS).map(empty).collect();
        for (sent, _, verdict) in &recent {
            let index = usize::try_from(sent.0 / HOUR - first).ok();
            let Some(hour) = index.and_then(|index| hours.get_mut(index)) else { continue };
            *match verdict {
                Verdict::Accepted => &mut hour.accepted,
                Verdict::WrongAnswer => &mut hour.wrong_answer,
                Verdict::JudgeError => &mut hour.judge_error,
                Verdict::Partial | Verdict::Missing => &mut hour.partial,
            } += 1;
        }
        Ok(Dashboard {
            queue: self.store.queue_lengths().await?,
            failing: self.store.failing_jobs(10).await?,
            latency_p50_ms: percentile(50),
            latency_p99_ms: percentile(99),
            hours,
            free_bytes: archive::free_space(self.store.folder.path()),
            cluster: self.cluster().await?,
        })
    }

    /// Whether uploaded programs can be built and confined here.
    pub async fn abilities(&self) -> Result<Abilities> {
        let runner = self.runner.clone();
        blocking(move || Ok(runner.abilities())).await
    }

    /// Newest first.
    pub async fn audit_log(&self, _: &Admin, page: &PageQuery) -> Result<Page<AuditLine>> {
        let limit = page.limit()?;
        let lines = self.store.audit_log(page.cursor()?.unwrap_or(i64::MAX), limit + 1).await?;
        Ok(Page::cut(lines, limit, |line| line.id.to_string()))
    }
}
