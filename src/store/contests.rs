use sqlx::types::Json;

use super::{Result, Store, Tx};
use crate::domain::{
    Contest, ContestId, ContestRules, ParticipantId, ProblemId, Ruling, TestSetId,
};

/// Selects [`Contest`]s from `contests c`.
macro_rules! select_contests {
    ($rest:literal) => {
        concat!(
            "SELECT c.*, (SELECT json_group_object(CAST(participant_id AS TEXT), json_object(
                              'extra_minutes', extra_minutes,
                              'disqualified', json(iif(disqualified, 'true', 'false'))))
                          FROM rulings WHERE contest_id = c.id) AS rulings,
                    (SELECT json_group_array(json_object('participant', p.id, 'role', u.role,
                              'groups', json((SELECT json_group_array(group_name) FROM memberships
                                              WHERE user_id = u.id))))
                          FROM rulings r JOIN participants p ON p.id = r.participant_id
                               LEFT JOIN team_members m ON m.team_id = p.id AND NOT m.removed
                               JOIN users u ON u.id = coalesce(p.user_id, m.user_id)
                          WHERE r.contest_id = c.id) AS ruled,
                    (SELECT json_group_object(CAST(problem_id AS TEXT), test_set_id)
                     FROM kept_sets WHERE contest_id = c.id) AS kept_sets
             FROM contests c ",
            $rest
        )
    };
}

impl Store {
    pub async fn contests(&self) -> Result<Vec<Contest>> {
        Ok(sqlx::query_as(select_contests!("ORDER BY id")).fetch_all(&self.reader).await?)
    }
}

impl Tx {
    pub async fn contest(&mut self, id: ContestId) -> Result<Option<Contest>> {
        let query = sqlx::query_as(select_contests!("WHERE id = $1")).bind(id);
        Ok(query.fetch_optional(&mut *self.0).await?)
    }

    pub async fn contests_with_rulings(&mut self) -> Result<Vec<Contest>> {
        let query =
            sqlx::query_as(select_contests!("WHERE id IN (SELECT contest_id FROM rulings)"));
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    pub async fn contests_with(&mut self, problem: &str) -> Result<Vec<Contest>> {
        let query = sqlx::query_as(select_contests!(
            "WHERE $1 IN (SELECT value FROM json_each(rules, '$.problems')) ORDER BY id"
        ));
        Ok(query.bind(problem).fetch_all(&mut *self.0).await?)
    }

    /// None when the slug is taken.
    pub async fn insert_contest(
        &mut self,
        slug: &str,
        rules: &ContestRules,
    ) -> Result<Option<ContestId>> {
        let query = sqlx::query_scalar(
            "INSERT INTO contests (slug, rules) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id",
        );
        Ok(query.bind(slug).bind(Json(rules)).fetch_optional(&mut *self.0).await?)
    }

    pub async fn update_contest(&mut self, contest: &Contest) -> Result<()> {
        sqlx::query(
            "UPDATE contests SET rules = $2, unfrozen = $3, planned_freeze_at = $4 WHERE id = $1",
        )
        .bind(contest.id)
        .bind(Json(&contest.rules))
        .bind(contest.unfrozen)
        .bind(contest.planned_freeze_at)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// False when anyone has taken part.
    pub async fn delete_unused_contest(&mut self, id: ContestId) -> Result<bool> {
        let query = sqlx::query(
            "DELETE FROM contests WHERE id = $1
               AND NOT EXISTS (SELECT 1 FROM submissions WHERE contest_id = $1)
               AND NOT EXISTS (SELECT 1 FROM attempts WHERE contest_id = $1)",
        );
        Ok(query.bind(id).execute(&mut *self.0).await?.rows_affected() == 1)
    }

    /// None puts the contest back on the problem's live set.
    pub async fn keep_set(
        &mut self,
        id: ContestId,
        problem: ProblemId,
        set: Option<TestSetId>,
    ) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM kept_sets WHERE contest_id = $1 AND problem_id = $2;
             INSERT INTO kept_sets SELECT $1, $2, $3 WHERE $3 IS NOT NULL",
        );
        query.bind(id).bind(problem).bind(set).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn set_ruling(
        &mut self,
        id: ContestId,
        participant: ParticipantId,
        ruling: Ruling,
    ) -> Result<()> {
        sqlx::query(
            "DELETE FROM rulings WHERE contest_id = $1 AND participant_id = $2;
             INSERT INTO rulings SELECT $1, $2, $3, $4 WHERE $3 > 0 OR $4",
        )
        .bind(id)
        .bind(participant)
        .bind(ruling.extra_minutes)
        .bind(ruling.disqualified)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}
