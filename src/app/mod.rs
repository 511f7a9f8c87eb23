//! The use cases, with their permissions and transactions. A page, its API route and a command
//! all call the same method of [`App`]. Nothing here knows of HTTP or SQL.

mod accounts;
mod attempts;
mod builtins;
mod carry_over;
mod contest_warnings;
mod contests;
mod dashboard;
mod doctor;
mod downloads;
mod draft;
mod error;
mod export;
mod grade;
mod history;
mod impact;
mod import;
mod intake;
mod judge_output;
mod lanes;
mod messages;
mod metrics;
mod moderation;
mod page;
mod passwords;
mod people;
mod problem_admin;
mod problems;
mod progress;
mod publish;
mod queue;
mod regrade;
mod revise;
mod roster;
mod scoreboard;
mod sessions;
mod sheets;
mod sources;
mod submission_view;
mod submit;
mod test_sets;
mod tries;
mod venue;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::RwLock;

pub use accounts::{Admin, NewAccount};
pub use attempts::{AttemptView, OutputPreview};
pub use contests::{ContestView, Phase};
pub use dashboard::{Dashboard, Hour};
pub use doctor::{Finding, Health, examine};
pub use downloads::{Bundle, Download};
pub use draft::Pairing;
pub use error::{Error, Fault, Result};
pub use history::HistoryQuery;
pub use impact::Impact;
pub use import::{SetUpload, Target};
pub use intake::{Intake, UploadKind};
pub use judge_output::{Graded, judge_output};
pub use lanes::{Lane, blocking, in_background};
pub use page::{Page, PageQuery};
pub use people::{UserChanges, UserView};
pub use problem_admin::{ProblemChanges, ProblemSettings, TestTally};
pub use problems::{ProblemSummary, ProblemTest, ProblemView, Statement};
pub use progress::Progress;
pub use queue::{Claim, Handoff};
pub use revise::{ProgramRole, SetChanges, TestChanges};
pub use roster::{ImportedUser, RosterPlan};
pub use scoreboard::Standings;
pub use sessions::{DEVICE_DAYS, SESSION_DAYS, SignedIn};
pub use submission_view::{JudgingView, Status, SubmissionView, TestView};
pub use submit::{IdempotencyKey, Upload};
pub use test_sets::{ReadySet, SetVersion, TestSetView};
pub use tries::Allowance;
pub use venue::Venue;

use crate::archive::{Reserve, Scratch};
use crate::domain::{Catalog, Size};
use crate::program::Runner;
use crate::store::{Store, Tx};

/// What the operator decides.
#[derive(Clone, Debug)]
pub struct Settings {
    pub data: PathBuf,
    /// How many large comparisons or checkers run at once.
    pub workers: usize,
    pub registration_open: bool,
    /// 0 means no limit.
    pub submissions_per_minute: u32,
    pub max_submission: Size,
    pub max_test_set: Size,
    pub user_quota: Size,
    pub min_free_space: Size,
    /// How many uploads can be under way at once.
    pub max_uploads: u32,
    pub allow_unconfined: bool,
    /// The address that users type, where a proxy stands in front. It has no final slash.
    pub public_url: Option<String>,
    /// How long a request may go without sending anything.
    pub stall_timeout: Duration,
}

impl Settings {
    pub const MAX_SUBMISSION: Size = Size(256 << 20);
    pub const MAX_TEST_SET: Size = Size(4 << 30);
    pub const USER_QUOTA: Size = Size(2 << 30);
    pub const MIN_FREE_SPACE: Size = Size(128 << 20);
    pub const SUBMISSIONS_PER_MINUTE: u32 = 60;
    pub const MAX_UPLOADS: u32 = 1024;
    pub const STALL_SECONDS: u64 = 30;

    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            registration_open: true,
            submissions_per_minute: Self::SUBMISSIONS_PER_MINUTE,
            max_submission: Self::MAX_SUBMISSION,
            max_test_set: Self::MAX_TEST_SET,
            user_quota: Self::USER_QUOTA,
            min_free_space: Self::MIN_FREE_SPACE,
            max_uploads: Self::MAX_UPLOADS,
            allow_unconfined: false,
            public_url: None,
            stall_timeout: Duration::from_secs(Self::STALL_SECONDS),
        }
    }
}

pub struct App {
    pub settings: Settings,
    pub store: Store,
    pub runner: Runner,
    pub queue: queue::Queue,
    pub metrics: metrics::Metrics,
    catalog: RwLock<Arc<Catalog>>,
    /// Held from the commit of a change until the catalog shows it.
    changing: tokio::sync::Mutex<()>,
    workers: tokio::sync::Semaphore,
    requested: Arc<tokio::sync::Semaphore>,
    passwords: passwords::Passwords,
    sessions: sessions::Sessions,
    senders: intake::Senders,
    sets: test_sets::SetCache,
    statements: problems::Statements,
    boards: scoreboard::Boards,
    impacts: impact::Impacts,
}

impl App {
    pub async fn open(settings: Settings) -> Result<Arc<Self>> {
        let store = Store::open(&settings.data).await?;
        let folder = &store.folder;
        let app = Self {
            runner: Runner::new(folder.programs(), folder.scratch(), settings.allow_unconfined)
                .keeping(Reserve(settings.min_free_space.0)),
            queue: queue::Queue::default(),
            metrics: metrics::Metrics::new(),
            catalog: RwLock::default(),
            changing: tokio::sync::Mutex::default(),
            workers: tokio::sync::Semaphore::new(settings.workers),
            requested: Arc::new(tokio::sync::Semaphore::new(settings.workers)),
            passwords: passwords::Passwords::default(),
            sessions: sessions::Sessions::default(),
            senders: intake::Senders::new(settings.max_uploads),
            sets: test_sets::SetCache::default(),
            statements: problems::Statements::default(),
            boards: scoreboard::Boards::default(),
            impacts: impact::Impacts::default(),
            settings,
            store,
        };
        app.reload_catalog().await?;
        Ok(Arc::new(app))
    }

    /// Problems and contests are few, and every request needs them, so they stay in memory.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.read().clone()
    }

    async fn reload_catalog(&self) -> Result<()> {
        let catalog = Catalog {
            problems: self.store.problems().await?.into_iter().map(Arc::new).collect(),
            contests: self.store.contests().await?.into_iter().map(Arc::new).collect(),
            revision: self.catalog().revision + 1,
        };
        *self.catalog.write() = Arc::new(catalog);
        Ok(())
    }

    /// Ends every change by an admin, or by the server itself: audits it, commits it, and brings
    /// what is held in memory up to date.
    async fn commit_change(
        &self,
        mut tx: Tx,
        by: Option<&Admin>,
        action: &str,
        detail: &str,
    ) -> Result<()> {
        tx.audit(by.map(|admin| admin.id), action, detail).await?;
        let _changing = self.changing.lock().await;
        tx.commit().await?;
        self.sessions.forget();
        self.reload_catalog().await?;
        self.queue.wake_all();
        Ok(())
    }

    pub fn scratch(&self) -> Scratch {
        Scratch::new(self.store.folder.scratch())
    }

    fn upload_scratch(&self) -> Scratch {
        self.scratch().keeping(Reserve(self.settings.min_free_space.0))
    }

    /// Lets go of what can be worked out again.
    pub fn trim_caches(&self) {
        self.sessions.forget();
        self.sets.clear();
        self.boards.clear();
    }
}

/// A name as one segment of a URL's path, or one value in its query.
pub fn path_segment(name: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(name, ESCAPED).to_string()
}
