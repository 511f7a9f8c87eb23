//! The use cases, with their permissions and transactions, in a folder for each subject. A page,
//! its API route and a command all call the same method. Nothing here knows of HTTP or SQL.
//!
//! [`App`] only wires the subjects together, and each holds just what it needs. Begin with
//! `submissions/submit.rs` for what users do, and with `changes` for what staff do.

mod accounts;
mod catalog;
mod changes;
mod contests;
mod context;
mod downloads;
mod error;
mod files;
mod jobs;
mod marks;
mod news;
mod operations;
mod own_data;
mod packs;
mod page;
mod problems;
mod results;
mod sent_forms;
mod settings;
mod site;
mod staff;
mod submissions;
mod test_sets;
mod turns;

use std::sync::Arc;

pub use accounts::{
    Accounts, Auth, ClassChanges, ClassMember, DEVICE_DAYS, ImportedUser, NewAccount, RosterPlan,
    RosterUpload, SESSION_DAYS, SignedIn, SingleSignOn, Trust, UserChanges, UserView, user_named,
};
pub use catalog::LiveCatalog;
pub use changes::{Cache, Change, Changes, Edit};
pub use contests::{ContestView, Contests, LateWork, MessageChange, Phase, TeamView};
pub use context::ProblemContext;
pub use downloads::{Downloads, HeldInputs};
pub use error::{Error, Fault, Result, require};
pub use files::{Bundle, Download, test_named};
pub use jobs::{Claim, Errands, Handoff, Needs, Queue, workers};
pub use marks::{GradeFormat, Gradebook, MarkSheet, Marks};
pub use news::{News, NewsItem};
pub use operations::{Dashboard, Finding, Health, Hour, Metrics, Operations, examine};
pub use own_data::own_data;
pub use packs::{Packs, SHARED_KEPT_FOR};
pub use page::{Page, PageQuery};
pub use problems::{
    Marking, ProblemChanges, ProblemQuery, ProblemSettings, ProblemSummary, ProblemTest,
    ProblemView, Problems, Prose, Statement, TestTally, sample_text,
};
pub use results::{
    Allowance, Basis, Progress, Results, Scoreboard, Scoreboards, own_tally, values_in_practice,
};
pub use sent_forms::{FormContent, KeptReply, SentForms};
pub use settings::Settings;
pub use site::{Site, read_language};
pub use staff::{Admin, Teacher};
pub use submissions::{
    AttemptRecord, AttemptView, HistoryQuery, IdempotencyKey, Intake, JudgingView, Likeness,
    OutputPreview, Pairing, Similarity, Standing, Status, SubmissionView, Submissions, TestView,
    Upload, UploadKind, Uploads,
};
pub use test_sets::{Batch, BatchProblem, Created};
pub use test_sets::{
    Impact, Previews, PublishOptions, RuleSchema, SetChanges, SetTest, SetUpload, SetVersion,
    Target, TestChanges, TestSetView, TestSets, TestsMode,
};
pub use turns::Turns;

use crate::archive::Reserve;
use crate::domain::Clock;
use crate::judging::{Grader, Lanes, Preparer, ReadySets};
use crate::program::Runner;
use crate::store::{Opener, Store};

pub struct App {
    pub settings: Arc<Settings>,
    pub clock: Clock,
    pub store: Arc<Store>,
    pub runner: Arc<Runner>,
    pub lanes: Arc<Lanes>,
    pub queue: Arc<Queue>,
    pub catalog: Arc<LiveCatalog>,
    pub changes: Arc<Changes>,
    pub grader: Arc<Grader>,
    pub errands: Arc<Errands>,
    pub preparer: Arc<Preparer>,
    pub auth: Arc<Auth>,
    pub uploads: Arc<Uploads>,
    pub packs: Arc<Packs>,
    pub downloads: Arc<Downloads>,
    pub results: Arc<Results>,
    pub scoreboards: Arc<Scoreboards>,
    pub test_sets: Arc<TestSets>,
    pub accounts: Accounts,
    pub problems: Problems,
    pub submissions: Submissions,
    pub contests: Contests,
    pub marks: Marks,
    pub single_sign_on: SingleSignOn,
    pub news: News,
    pub sent_forms: SentForms,
    pub operations: Operations,
    pub site: Site,
}

/// A struct whose fields are copies of the handles of the same names, and then the rest.
macro_rules! given {
    ($name:ident { $($handle:ident),+ $(; $($field:ident: $value:expr),+)? }) => {
        $name { $($handle: $handle.clone(),)+ $($($field: $value,)+)? }
    };
}

impl App {
    pub async fn open(settings: Settings, opener: Opener, clock: Clock) -> Result<Arc<Self>> {
        let site = Site::load(&settings).map_err(Error::invalid)?;
        let settings = Arc::new(settings);
        let store = Arc::new(match &settings.services {
            Some(services) => Store::join(services, &settings.data, clock.clone()).await?,
            None => Store::open(&settings.data, opener).await?,
        });
        let folder = &store.folder;
        let runner = Runner::new(folder.programs(), folder.scratch(), settings.allow_unconfined);
        let runner = Arc::new(
            runner.keeping(Reserve(settings.min_free_space.0)).with_python(settings.python.clone()),
        );
        let (lanes, queue) = (
            Arc::new(Lanes::new(settings.workers)),
            Arc::new(Queue::new(store.cluster().cloned())),
        );
        let sets = Arc::new(ReadySets::new(store.clone()));
        let catalog = Arc::new(LiveCatalog::load(&store, sets.clone(), clock.clone()).await?);
        let grader = Arc::new(given!(Grader { store, sets, runner, lanes, clock }));
        let preparer = Arc::new(given!(Preparer {
            store, runner, lanes;
            max_submission: settings.max_submission
        }));
        let errands = Arc::new(given!(Errands { store, queue, grader }));

        let auth = Arc::new(Auth::new(store.clone(), clock.clone()));
        let packs = Arc::new(given!(Packs {
            settings, store, clock, lanes;
            known: Default::default(), sent_damaged: Default::default()
        }));
        let uploads =
            Arc::new(Uploads::new(settings.clone(), store.clone(), clock.clone(), packs.clone()));
        let turns = Arc::new(given!(Turns { store }));
        let scoreboards =
            Arc::new(given!(Scoreboards { store, sets, catalog; boards: Default::default() }));
        let results = Arc::new(given!(Results {
            store, clock, sets, catalog, scoreboards;
            ledgers: Default::default(), practice_bests: Default::default()
        }));
        let downloads = Arc::new(given!(Downloads { store, sets; slots: Default::default() }));
        let previews = Arc::<Previews>::default();
        let changes = Arc::new(given!(Changes {
            store, clock, catalog, queue;
            caches: vec![auth.clone(), results.clone(), scoreboards.clone(), previews.clone(), uploads.clone()],
            turn: Default::default(), seen: Default::default()
        }));
        changes.catch_up().await?;

        let test_sets = Arc::new(given!(TestSets {
            settings,
            store,
            sets,
            catalog,
            changes,
            queue,
            uploads,
            lanes,
            errands,
            preparer,
            previews
        }));
        Ok(Arc::new(Self {
            accounts: given!(Accounts {
                settings,
                store,
                clock,
                catalog,
                changes,
                queue,
                auth,
                uploads,
                turns
            }),
            problems: given!(Problems {
                settings, store, catalog, changes, results, downloads; statements: Default::default()
            }),
            submissions: given!(Submissions {
                store,
                clock,
                sets,
                catalog,
                changes,
                queue,
                uploads,
                turns,
                lanes,
                errands,
                results,
                downloads
            }),
            contests: given!(Contests {
                settings,
                store,
                clock,
                catalog,
                changes,
                test_sets,
                results,
                turns
            }),
            marks: given!(Marks { store, catalog, results, scoreboards }),
            single_sign_on: SingleSignOn::new(
                settings.clone(),
                store.clone(),
                clock.clone(),
                auth.clone(),
            ),
            news: given!(News { store, sets, catalog, lanes }),
            sent_forms: given!(SentForms { store, clock; replies: Default::default() }),
            operations: given!(Operations {
                store, clock, runner, queue; metrics: Metrics::default(), health: Default::default()
            }),
            site,
            settings,
            clock,
            store,
            runner,
            lanes,
            queue,
            catalog,
            changes,
            grader,
            errands,
            preparer,
            auth,
            uploads,
            packs,
            downloads,
            results,
            scoreboards,
            test_sets,
        }))
    }
}

pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

/// A name as one segment of a URL's path, or one value in its query.
pub fn path_segment(name: &str) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(name, ESCAPED).to_string()
}
