//! What users send, from the first byte to looking back at it. Begin with `submit`.

mod attempts;
mod collected;
mod draft;
mod files;
mod history;
mod intake;
mod moderation;
mod similarity;
mod standing;
mod submit;
mod values;
mod view;

use std::sync::Arc;

pub use attempts::{AttemptView, OutputPreview};
pub use draft::Pairing;
pub use history::HistoryQuery;
pub use intake::{Intake, UploadKind, Uploads};
pub use similarity::{Likeness, Similarity};
pub use standing::{AttemptRecord, Standing};
pub use submit::{IdempotencyKey, Upload};
pub use view::{JudgingView, Status, SubmissionView, TestView};

use crate::app::{Changes, Downloads, Errands, LiveCatalog, Queue, Results, Turns};
use crate::domain::Clock;
use crate::judging::{Lanes, ReadySets};
use crate::store::Store;

pub struct Submissions {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    pub(super) sets: Arc<ReadySets>,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) changes: Arc<Changes>,
    pub(super) queue: Arc<Queue>,
    pub(super) uploads: Arc<Uploads>,
    pub(super) turns: Arc<Turns>,
    pub(super) lanes: Arc<Lanes>,
    pub(super) errands: Arc<Errands>,
    pub(super) results: Arc<Results>,
    pub(super) downloads: Arc<Downloads>,
}
