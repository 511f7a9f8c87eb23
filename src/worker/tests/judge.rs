//! The real judge with no worker running: a test does the queued jobs when it sees fit.

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::app::*;
use crate::archive::{Content, Entry};
use crate::domain::{AttemptId, Clock, Role, TestSetId, Time, User};
use crate::package::Sent;
use crate::store::{JobKind, NewUser, Opener};
use crate::worker::{judge, rejudge};

/// Where the tests' clocks start: 2030-01-01, in seconds.
const EPOCH: i64 = 1_893_456_000;

/// Programs take long to build, so every judge starts with those that any other has built.
static BUILT: LazyLock<parking_lot::Mutex<Vec<Built>>> = LazyLock::new(Default::default);

/// A program's file name and bytes.
type Built = (std::ffi::OsString, Vec<u8>);

pub fn time(seconds: i64) -> Time {
    Time((EPOCH + seconds) * 1000)
}

pub fn file(path: &str, text: impl AsRef<[u8]>) -> Entry {
    Entry { path: path.into(), content: Content::from_bytes(text) }
}

pub struct Judge {
    pub app: Arc<App>,
    pub admin: Teacher,
    folder: TempDir,
}

impl Judge {
    /// `per_minute` is the limit on submissions.
    pub async fn new(per_minute: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let settings = Settings {
            submissions_per_minute: per_minute,
            allow_unconfined: true,
            ..Settings::new(folder.path())
        };
        let app = App::open(settings, Opener::Command, Clock::manual(time(0))).await.unwrap();
        for (name, bytes) in BUILT.lock().iter() {
            write_program(&app.store.folder.programs().join(name), bytes);
        }
        let admin = Arc::new(add_user(&app, "admin", Role::Admin).await).try_into().unwrap();
        Self { app, admin, folder }
    }

    pub fn as_admin(&self) -> Admin {
        Arc::new(User::clone(&self.admin)).try_into().unwrap()
    }

    /// It is in the group `class`.
    pub async fn user(&self, name: &str) -> User {
        add_user(&self.app, name, Role::User).await
    }

    /// Nothing but the data folder and the clock survives.
    pub async fn restart(&mut self) {
        self.app.store.close().await;
        let (settings, clock) = (Settings::clone(&self.app.settings), self.app.clock.clone());
        self.app = App::open(settings, Opener::Command, clock).await.unwrap();
    }

    pub async fn drain(&self) {
        let (app, now) = (&self.app, self.app.clock.now());
        for job in app.store.due_jobs(JobKind::Prepare, now).await.unwrap() {
            app.test_sets.prepare(TestSetId(job.subject.parse().unwrap())).await.unwrap();
        }
        // Each participant's oldest first, but the participants in another order than they came.
        while let [.., last] = app.store.due_submissions(now).await.unwrap()[..] {
            let due = app.store.due_submissions(now).await.unwrap();
            let first = due.iter().find(|it| it.participant_id == last.participant_id).unwrap();
            assert!(judge::judge_stored(app.clone(), first.id).await.unwrap());
        }
        while let Some(job) = app.store.due_jobs(JobKind::Rejudge, now).await.unwrap().pop() {
            rejudge::advance(app, job, Duration::ZERO).await.unwrap();
        }
    }

    /// A live problem with one test, `1`, whose answer is "yes".
    pub async fn add_problem(&self, slug: &str) {
        let files = vec![file("1.in", "?"), file("1.ans", "yes")];
        let upload = SetUpload { files, publish: true, ..SetUpload::default() };
        self.app
            .test_sets
            .import(self.admin.actor(), Target::NewProblem(slug), upload)
            .await
            .unwrap();
        self.drain().await;
    }

    pub async fn add_contest(&self, slug: &str, rules: Value) {
        let rules = serde_json::from_value(rules).unwrap();
        self.app.contests.create(&self.admin, slug, rules).await.unwrap();
    }

    /// `outputs` are the tests' names and their texts. It does not wait for the verdict.
    pub async fn submit(
        &self,
        (user, context): (&User, &ProblemContext),
        attempt: Option<AttemptId>,
        outputs: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<SubmissionView> {
        let sent = |(test, text): &(_, _)| {
            let (test, text): (&str, &str) = (AsRef::as_ref(test), AsRef::as_ref(text));
            Sent { name: test.into(), slot: Some(test.into()), content: Content::from_bytes(text) }
        };
        let upload = Upload {
            intake: self.app.uploads.admit(user, UploadKind::Submission, None)?,
            files: outputs.iter().map(sent).collect(),
            sources: Vec::new(),
            test_set: None,
            key: None,
            arrived_at: self.app.clock.now(),
        };
        self.app.submissions.submit(context, user, attempt, upload, Duration::ZERO).await
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        let mut built = BUILT.lock();
        for entry in fs::read_dir(self.folder.path().join("programs")).unwrap().flatten() {
            if built.iter().all(|(name, _)| *name != entry.file_name()) {
                built.push((entry.file_name(), fs::read(entry.path()).unwrap()));
            }
        }
    }
}

fn write_program(path: &Path, bytes: &[u8]) {
    fs::write(path, bytes).unwrap();
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
}

/// It has no password, since hashing one is slow.
async fn add_user(app: &App, name: &str, role: Role) -> User {
    let new =
        NewUser { name, display_name: name, password_hash: "", role, created_at: app.clock.now() };
    let mut tx = app.store.begin().await.unwrap();
    let id = tx.insert_user(&new).await.unwrap().unwrap();
    tx.join_groups(id, &Vec::from_iter((role == Role::User).then(|| "class".into())))
        .await
        .unwrap();
    tx.commit().await.unwrap();
    app.store.user(id).await.unwrap()
}
