//! What became of each problem of an upload that held several.

use askama::Template;
use uuid::Uuid;

use crate::app::{App, Batch, BatchProblem, Teacher, TestSetView};
use crate::domain::{NoteKind, SetStatus};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::reader::Local;
use crate::web::pages::widgets::{Sentence, Widget};
use crate::web::pages::{Reply, go_to, show};

#[derive(serde::Deserialize)]
pub struct Chosen {
    pub batch: Option<Uuid>,
}

#[derive(Template)]
#[template(path = "admin/batch.html")]
struct BatchPage<'a> {
    chrome: Chrome,
    id: Uuid,
    batch: &'a Batch,
    /// Each with its test set, or why it has none.
    rows: Vec<(&'a BatchProblem, Result<TestSetView, String>)>,
}

impl BatchPage<'_> {
    fn sets(&self) -> impl Iterator<Item = &TestSetView> {
        self.rows.iter().filter_map(|(_, set)| set.as_ref().ok())
    }

    fn is_changing(&self) -> bool {
        self.sets().any(|set| set.status == SetStatus::Preparing)
    }

    fn warnings<'a>(&self, set: &'a TestSetView) -> impl Iterator<Item = &'a String> {
        let needs_a_look = |kind| matches!(kind, NoteKind::Warning | NoteKind::Approximated);
        set.report.iter().filter(move |note| needs_a_look(note.kind)).map(|note| &note.text)
    }
}

pub async fn page(app: &App, chrome: Chrome, teacher: &Teacher, id: Uuid) -> Reply {
    let Some(batch) = app.test_sets.batch(teacher, id).await? else {
        return go_to("/admin/problems");
    };
    let mut rows = Vec::new();
    for problem in &batch.problems {
        let set = match &problem.outcome {
            Ok(version) => {
                Ok(app.test_sets.get(teacher, &problem.slug, *version, Default::default()).await?)
            }
            Err(refusal) => Err(refusal.clone()),
        };
        rows.push((problem, set));
    }
    show(BatchPage { chrome, id, batch: &batch, rows })
}
