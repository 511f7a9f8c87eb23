use super::sql::{Json, List, Query, Target, from_row};
use super::{Result, Store, Tx};
use crate::domain::{Feedback, Problem, ProblemId, Texts};

macro_rules! problem_columns {
    () => {
        "id, slug, title, titles, live_set_id, publications, hidden, closed, customised, feedback,
         attempt_seconds, tags, editorial_open,
         (SELECT json_group_array(user_id ORDER BY user_id) FROM problem_owners
          WHERE problem_id = id) AS owners"
    };
}

from_row!(Problem {
    id, slug, title, live_set_id, publications, hidden, closed, editorial_open, customised, feedback,
    attempt_seconds; json: titles, tags, owners
});

pub(super) async fn texts(db: impl Into<Target<'_>>, id: ProblemId) -> Result<Texts> {
    let query = Query::new("SELECT texts FROM problems WHERE id = $1").bind(id);
    let Json(texts) = query.fetch_one(db).await?;
    Ok(texts)
}

impl Store {
    pub async fn texts(&self, id: ProblemId) -> Result<Texts> {
        texts(&self.reader, id).await
    }
}

impl Tx {
    /// Makes a problem with no tests or texts. None when the slug is taken.
    pub async fn insert_problem(&mut self, slug: &str) -> Result<Option<ProblemId>> {
        Ok(Query::new(
            "INSERT INTO problems (id, slug, title, hidden, customised, feedback, texts)
             VALUES (1 + max((SELECT coalesce(max(id), 0) FROM problems),
                             (SELECT coalesce(max(id), 0) FROM deleted WHERE kind = 'problem')),
                     $1, $1, false, false, $2, $3)
             ON CONFLICT (slug) DO NOTHING RETURNING id",
        )
        .bind(slug)
        .bind(Feedback::Line)
        .bind(Json(Texts::default()))
        .fetch_optional(&mut self.0)
        .await?)
    }

    pub async fn problems(&mut self) -> Result<Vec<Problem>> {
        let sql = concat!("SELECT ", problem_columns!(), " FROM problems ORDER BY id");
        Ok(Query::new(sql).fetch_all(&mut self.0).await?)
    }

    /// None once it has been deleted.
    pub async fn find_problem(&mut self, id: ProblemId) -> Result<Option<Problem>> {
        let sql = concat!("SELECT ", problem_columns!(), " FROM problems WHERE id = $1");
        Ok(Query::new(sql).bind(id).fetch_optional(&mut self.0).await?)
    }

    pub async fn problem(&mut self, id: ProblemId) -> Result<Problem> {
        Ok(self.find_problem(id).await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    pub(super) async fn update_problem(&mut self, problem: &Problem, texts: &Texts) -> Result<()> {
        Query::new(
            "UPDATE problems SET title = $2, live_set_id = $3, hidden = $4, customised = $5,
                                 feedback = $6, attempt_seconds = $7, texts = $8, closed = $9,
                                 publications = $10, tags = $11, editorial_open = $12, titles = $14
             WHERE id = $1;
             DELETE FROM problem_owners WHERE problem_id = $1;
             INSERT INTO problem_owners SELECT DISTINCT $1, value FROM json_each($13)",
        )
        .bind(problem.id)
        .bind(&problem.title)
        .bind(problem.live_set_id)
        .bind(problem.hidden)
        .bind(problem.customised)
        .bind(problem.feedback)
        .bind(problem.attempt_seconds)
        .bind(Json(texts))
        .bind(problem.closed)
        .bind(problem.publications)
        .bind(Json(&problem.tags))
        .bind(problem.editorial_open)
        .bind(List(&problem.owners))
        .bind(Json(texts.titles(&problem.title)))
        .execute(&mut self.0)
        .await?;
        Ok(())
    }
}
