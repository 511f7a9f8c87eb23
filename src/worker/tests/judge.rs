//! The real judge with no worker running: a test does the queued jobs when it sees fit.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::services::{self, Services};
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
    /// Where the tests run on PostgreSQL: a second node, with which `app` changes places.
    other: Option<(Arc<App>, Services)>,
    pub admin: Teacher,
    _folder: TempDir,
}

impl Judge {
    /// `per_minute` is the limit on submissions.
    pub async fn new(per_minute: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let services = services::are_for_all_tests().then(Services::fresh);
        let settings = Settings {
            services: services.as_ref().map(|it| {
                let (variables, database) = (HashMap::from(it.variables()), it.database());
                let variable = |name: &str| variables.get(name).cloned();
                crate::store::Services::new(Some(&database), Some(&it.files()), &variable).unwrap()
            }),
            submissions_per_minute: per_minute,
            allow_unconfined: true,
            ..Settings::new(folder.path())
        };
        let app = open(settings, Clock::manual(time(0))).await;
        let other = match services {
            Some(services) => Some((open_like(&app).await, services)),
            None => None,
        };
        let admin = Arc::new(add_user(&app, "admin", Role::Admin).await).try_into().unwrap();
        Self { app, other, admin, _folder: folder }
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
        keep_programs(&self.app);
        self.app = open_like(&self.app).await;
    }

    /// What follows goes to the other node, where there is one, as a request would.
    pub async fn change_nodes(&mut self) {
        if let Some((other, _)) = &mut self.other {
            std::mem::swap(&mut self.app, other);
            self.app.changes.catch_up().await.unwrap();
        }
    }

    /// The jobs are done on the other node, where there is one.
    pub async fn drain(&self) {
        let (app, now) = (self.other.as_ref().map_or(&self.app, |it| &it.0), self.app.clock.now());
        for job in app.store.due_jobs(JobKind::Prepare, now).await.unwrap() {
            app.test_sets.prepare(TestSetId(job.subject.parse().unwrap()), None).await.unwrap();
        }
        // Each participant's oldest first, but the participants in another order than they came.
        while let [.., last] = app.store.due_submissions(now).await.unwrap()[..] {
            let due = app.store.due_submissions(now).await.unwrap();
            let first = due.iter().find(|it| it.participant_id == last.participant_id).unwrap();
            assert!(judge::judge_stored(app.clone(), first.id, None, None).await.unwrap());
        }
        while let Some(job) = app.store.due_jobs(JobKind::Rejudge, now).await.unwrap().pop() {
            rejudge::advance(app, &job.subject, Duration::ZERO, None).await.unwrap();
        }
        self.app.changes.catch_up().await.unwrap();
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
            intake: self.app.uploads.admit(user, UploadKind::Submission, None).await?,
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
        keep_programs(&self.app);
        if let Some((other, services)) = &self.other {
            keep_programs(other);
            services.remove();
        }
    }
}

async fn open(settings: Settings, clock: Clock) -> Arc<App> {
    let app = App::open(settings, Opener::Command, clock).await.unwrap();
    for (name, bytes) in BUILT.lock().iter() {
        let path = app.store.folder.programs().join(name);
        if !path.exists() {
            write_program(&path, bytes);
        }
    }
    app
}

async fn open_like(app: &App) -> Arc<App> {
    open(Settings::clone(&app.settings), app.clock.clone()).await
}

/// A hash that is noted beside a program would not fit another judge's build of it.
fn keep_programs(app: &App) {
    let mut built = BUILT.lock();
    for entry in fs::read_dir(app.store.folder.programs()).unwrap().flatten() {
        let is_hash = entry.path().extension().is_some_and(|it| it == "sha256");
        if !is_hash && built.iter().all(|(name, _)| *name != entry.file_name()) {
            built.push((entry.file_name(), fs::read(entry.path()).unwrap()));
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
