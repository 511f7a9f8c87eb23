//! Work that a request waits for and that needs a program. A server that cannot run the program
//! leaves a note for a worker, and waits for the reply.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Needs, Queue};
use crate::app::{Error, Result};
use crate::archive::Content;
use crate::domain::{FileRef, Judging, Submission, SubmissionId, TestSetId};
use crate::judging::{Grader, Lane, ReadySet};
use crate::locale::{Text, coded, text};
use crate::store::{Signal, Store, file_ref};

const ASKED: &str = "errand/";
/// As long as a slow checker can take over many tests.
const LONGEST_WAIT: Duration = Duration::from_mins(30);
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub struct Errand {
    set: TestSetId,
    task: Task,
    pub needs: Needs,
}

#[derive(Serialize, Deserialize)]
enum Task {
    Preview(SubmissionId),
    ReadCases { input: FileRef, output: FileRef },
}

pub struct Errands {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) queue: Arc<Queue>,
    pub(in crate::app) grader: Arc<Grader>,
}

fn reply_key(key: &str) -> String {
    format!("reply to {key}")
}

impl Errands {
    /// What a submission would get on a set. Nothing is recorded.
    pub(in crate::app) async fn preview(
        &self,
        submission: &Submission,
        set: &Arc<ReadySet>,
    ) -> Result<Judging> {
        let needs = Needs::to_judge(&set.spec, submission.attempt_id.is_some());
        match needs.are_met_here(&self.store) {
            true => Ok(self.grader.grade(submission, set, &[], Lane::Preview).await?.judging),
            false => {
                self.ask(Errand { set: set.id, task: Task::Preview(submission.id), needs }).await
            }
        }
    }

    /// As [`Grader::read_cases`].
    pub(in crate::app) async fn read_cases(
        &self,
        set: &Arc<ReadySet>,
        input: FileRef,
        output: Content,
    ) -> Result<Vec<Text>> {
        let needs = Needs::to_judge(&set.spec, false);
        if !set.spec.is_for_terry() || needs.are_met_here(&self.store) {
            return Ok(self.grader.read_cases(set, input, output).await?);
        }
        let task = Task::ReadCases { input, output: file_ref(&output) };
        let _staged = self.store.files.put(vec![output]).await?;
        self.ask(Errand { set: set.id, task, needs }).await.map(Text::into_lines)
    }

    async fn ask<T: DeserializeOwned + Send>(&self, errand: Errand) -> Result<T> {
        let (key, memos) = (format!("{ASKED}{}", uuid::Uuid::now_v7()), &self.store.memos);
        memos.put(&key, &errand, LONGEST_WAIT).await?;
        self.queue.signal(Signal::Errand);
        let reply = self.reply_to(&key, &errand.needs).await;
        memos.forget(&key).await?;
        memos.forget(&reply_key(&key)).await?;
        reply
    }

    async fn reply_to<T: DeserializeOwned + Send>(&self, key: &str, needs: &Needs) -> Result<T> {
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            let made = self.queue.made.notified();
            if let Some(reply) = self.store.memos.get::<Result<T, String>>(&reply_key(key)).await? {
                return reply.map_err(Error::internal);
            }
            if !needs.are_met_anywhere(&self.store).await? {
                break;
            }
            self.queue.within(BETWEEN_LOOKS, made).await;
        }
        let text = "No worker can run this problem's programs just now. Try again later.".into();
        Err(Error::Busy { text, retry_seconds: 30 })
    }

    /// Oldest first, each with its key.
    pub async fn waiting(&self) -> Result<Vec<(String, Errand)>> {
        Ok(self.store.memos.under(ASKED).await?)
    }

    /// Does nothing if another worker has it, or has done it.
    pub async fn run(&self, key: &str) -> Result<()> {
        let Some(_lock) = self.store.lock_if_free(key).await? else { return Ok(()) };
        let Some(errand) = self.store.memos.get(key).await? else { return Ok(()) };
        let reply = self.reply(errand).await.map_err(|error| error.to_string());
        self.store.memos.put(&reply_key(key), &reply, LONGEST_WAIT).await?;
        self.store.memos.forget(key).await?;
        self.queue.signal(Signal::Made);
        Ok(())
    }

    async fn reply(&self, Errand { set, task, .. }: Errand) -> Result<Value> {
        let set = self.grader.sets.get(set).await?;
        Ok(match task {
            Task::Preview(id) => {
                let submission = self.store.submission(id).await?;
                let submission =
                    submission.ok_or_else(|| Error::NotFound(text!("not-found-submission")))?;
                serde_json::json!(
                    self.grader.grade(&submission, &set, &[], Lane::Preview).await?.judging
                )
            }
            Task::ReadCases { input, output } => {
                let output = self.store.files.load(output).await?;
                let cases = Text::lines(self.grader.read_cases(&set, input, output).await?);
                coded(&Some(cases), serde_json::value::Serializer).map_err(Error::internal)?
            }
        })
    }
}
