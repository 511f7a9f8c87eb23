//! The history of a problem's texts.

use serde::Serialize;

use super::sql::{Query, from_row};
use super::{Result, Store, Tx, problems};
use crate::domain::{ProblemId, ProblemRecord, TextOrigin, TextPlace, TextRevision, Time, UserId};

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct EarlierText {
    pub id: i64,
    #[serde(flatten)]
    pub place: TextPlace,
    pub text: String,
    pub origin: TextOrigin,
    /// Whether the problem has this text now.
    pub current: bool,
    /// The admin who wrote or published it.
    pub user: Option<String>,
    /// Null for a text from before this history was kept.
    pub at: Option<Time>,
}

/// With the problem's newest version at the time.
struct Versioned {
    revision: TextRevision,
    newest_version: u32,
}

from_row!(EarlierText { id, text, origin, current, user, at; whole: place });
from_row!(TextPlace { part, language });
from_row!(TextRevision { text, origin; whole: place });
from_row!(Versioned { newest_version; whole: revision });

impl Store {
    /// Newest first.
    pub async fn earlier_texts(
        &self,
        problem: ProblemId,
        before: i64,
        limit: u32,
    ) -> Result<Vec<EarlierText>> {
        let query = Query::new(
            "SELECT r.*, u.name AS user, false AS current
             FROM text_revisions r LEFT JOIN users u ON u.id = r.user_id
             WHERE r.problem_id = $1 AND r.id < $2 ORDER BY r.id DESC LIMIT $3",
        );
        Ok(query.bind(problem).bind(before).bind(limit).fetch_all(&self.reader).await?)
    }
}

impl Tx {
    /// Reads a problem in order to change it.
    pub async fn problem_record(&mut self, id: ProblemId) -> Result<ProblemRecord> {
        let query = Query::new(
            "SELECT * FROM text_revisions
             WHERE id IN (SELECT max(id) FROM text_revisions WHERE problem_id = $1
                          GROUP BY part, language, origin)
             ORDER BY id DESC",
        );
        let newest: Vec<Versioned> = query.bind(id).fetch_all(&mut self.0).await?;
        let history = newest.into_iter().map(|it| (it.revision, it.newest_version)).collect();
        let (problem, texts) = (self.problem(id).await?, problems::texts(&mut self.0, id).await?);
        Ok(ProblemRecord { problem, texts, history, revisions: Vec::new() })
    }

    pub async fn save_problem(
        &mut self,
        record: &ProblemRecord,
        (user, at): (Option<UserId>, Time),
    ) -> Result<()> {
        for TextRevision { place, text, origin } in &record.revisions {
            let query = Query::new(
                "INSERT INTO text_revisions
                     (problem_id, part, text, origin, user_id, at, language, newest_version)
                 SELECT $1, $2, $3, $4, $5, $6, $7, coalesce(max(version), 0)
                 FROM test_sets WHERE problem_id = $1",
            );
            let query = query.bind(record.problem.id).bind(place.part).bind(text).bind(origin);
            query.bind(user).bind(at).bind(&place.language).execute(&mut self.0).await?;
        }
        self.update_problem(&record.problem, &record.texts).await
    }
}
