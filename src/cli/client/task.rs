//! One problem as the user works on it: in practice or in a contest, by its tests or by attempts.

use std::path::PathBuf;

use serde_json::json;
use tempfile::NamedTempFile;

use super::outputs::copy_of;
use super::terminal::{note, spinner};
use super::{
    Api, Attempt, Cache, Connection, Given, Multipart, Outputs, Place, Problem, Reply, Result,
    Submission, slug,
};
use crate::archive::Entry;
use crate::domain::{Clock, Time};

#[derive(clap::Args)]
pub struct TaskArgs {
    /// The problem
    #[arg(value_parser = slug)]
    pub slug: String,
    #[command(flatten)]
    place: Place,
    /// Use a personal, timed input. A contest in which only attempts score does so by itself
    #[arg(long)]
    attempt: bool,
    #[command(flatten)]
    pub connection: Connection,
}

pub struct Task {
    pub api: Api,
    pub cache: Cache,
    pub problem: Problem,
    pub by_attempt: bool,
    path: String,
    in_contest: bool,
}

impl Task {
    pub fn open(args: &TaskArgs) -> Result<Self> {
        let api = args.connection.open()?;
        let path = format!("{}/{}", args.place.problems_path(), args.slug);
        let problem: Problem = api.get(&path)?.value;
        if args.attempt && problem.attempt_seconds.is_none() {
            return Err(format!("{} hands out no attempts here", args.slug).into());
        }
        let by_attempt = args.attempt || problem.attempts_only;
        let in_contest = args.place.contest.is_some();
        Ok(Self { api, cache: Cache::open()?, problem, by_attempt, path, in_contest })
    }

    /// Fails where the judge would refuse, before any work is done or a timer starts.
    /// Returns the source files.
    pub fn prepare_to_submit(&self, sources: &[PathBuf]) -> Result<Vec<Entry>> {
        if let Some(why) = &self.problem.locked {
            let advice = if self.in_contest { "" } else { " To take part, give --contest SLUG." };
            return Err(format!("{why}{advice}").into());
        }
        if sources.is_empty() && self.problem.require_source {
            return Err(
                "this contest needs your source file with each try: give --source FILE".into()
            );
        }
        if self.problem.late_loss > 0.0 {
            let loss = self.problem.late_loss;
            note(format_args!("The deadline has passed: this work loses {loss}% of full marks."));
        }
        let copy = |source: &PathBuf| {
            let path = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
            // A copy, since the file may be edited during a long run.
            Ok(Entry { path, content: copy_of(source)? })
        };
        sources.iter().map(copy).collect()
    }

    pub fn given(&self) -> Given {
        self.cache.given(&self.url())
    }

    pub fn remember(&self, change: impl FnOnce(&mut Given)) -> Result<()> {
        let mut given = self.given();
        change(&mut given);
        self.cache.remember(&self.url(), &given)
    }

    fn url(&self) -> String {
        format!("{}{}", self.api.server, self.path)
    }

    /// Starts the timer, unless an attempt is live already.
    pub fn start_attempt(&self) -> Result<Reply<Attempt>> {
        let reply = self.api.post::<Attempt>(&format!("{}/attempts", self.path), &json!({}))?;
        let left = Clock::system().now().seconds_until(reply.value.expires_at);
        if reply.value.expires_at != Time::NEVER {
            note(format_args!(
                "The attempt's timer is running: {}:{:02} left.",
                left / 60,
                left % 60
            ));
        }
        self.remember(|given| given.attempt = Some(reply.value.id))?;
        Ok(reply)
    }

    /// A file that has no hash to be cached by: a sample's answer or an attempt's input.
    pub fn fetch(&self, url: &str) -> Result<NamedTempFile> {
        let file = NamedTempFile::new()?;
        self.api.download(url, (file.as_file(), None), u64::MAX, drop)?;
        Ok(file)
    }

    /// Waits for the verdict.
    pub fn submit(
        &self,
        attempt: Option<uuid::Uuid>,
        test_set: u32,
        outputs: Outputs,
        sources: Vec<Entry>,
    ) -> Result<Reply<Submission>> {
        let mut form = Multipart::default();
        form.text("test_set", test_set);
        for file in outputs.files {
            let field = file.slot.map_or("file".into(), |test| format!("test:{test}"));
            form.file(&field, &file.name, file.content);
        }
        for Entry { path, content } in sources {
            form.file("source", &path, content);
        }
        let context = attempt.map_or_else(|| self.path.clone(), |id| format!("/attempts/{id}"));
        let (path, key) = (format!("{context}/submissions"), uuid::Uuid::now_v7().to_string());
        let mut reply: Reply<Submission> = self.api.upload(&path, &form, Some(&key))?;

        let (_waiting, id) = (spinner("Judging"), reply.value.id);
        while reply.value.status.0 != "judged" {
            let lost =
                |error| format!("submission {id} is stored, but has no verdict yet: {error}");
            reply = self.api.get(&format!("/submissions/{id}?wait=30")).map_err(lost)?;
        }
        if let Some(ignored) = reply.json["ignored"].as_array_mut() {
            ignored.extend(outputs.ignored.into_iter().map(Into::into));
        }
        Reply::new(reply.json)
    }
}
