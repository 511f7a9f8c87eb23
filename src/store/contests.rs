use super::sql::{FromRow, Json, Query, Row};
use super::{Result, Tx};
use crate::domain::{
    Contest, ContestId, ContestRules, ParticipantId, ProblemId, Ruling, TestSetId, Time, UserId,
};

/// Selects [`Contest`]s from `contests c`.
macro_rules! select_contests {
    ($rest:literal) => {
        concat!(
            "SELECT c.id, c.slug, c.unfrozen, c.planned_freeze_at, c.archived, c.by_teacher, c.borrowed,
                    c.rules,
                    (SELECT json_group_array(json_array(u.id, u.name, json(iif(is_owner, 'true', 'false')))
                                             ORDER BY u.name_key)
                     FROM contest_staff JOIN users u ON u.id = user_id WHERE contest_id = c.id) AS staff,
                    (SELECT json_group_array(json_array(participant_id, at))
                     FROM starts WHERE contest_id = c.id) AS starts,
                    (SELECT json_group_array(json_array(participant_id, problem_id, json(mark)))
                     FROM hand_marks WHERE contest_id = c.id) AS hand_marks,
                    (SELECT json_group_array(json_array(participant_id, json_object(
                              'extra_minutes', extra_minutes,
                              'disqualified', json(iif(disqualified, 'true', 'false')))))
                          FROM rulings WHERE contest_id = c.id) AS rulings,
                    (SELECT json_group_array(json_object('id', u.id, 'participant', p.id, 'role', u.role,
                              'groups', json((SELECT json_group_array(group_name) FROM memberships
                                              WHERE user_id = u.id))))
                          FROM rulings r JOIN participants p ON p.id = r.participant_id
                               LEFT JOIN team_members m ON m.team_id = p.id AND NOT m.removed
                               JOIN users u ON u.id = coalesce(p.user_id, m.user_id)
                          WHERE r.contest_id = c.id) AS ruled,
                    (SELECT json_group_array(json_array(problem_id, test_set_id))
                     FROM kept_sets WHERE contest_id = c.id) AS kept_sets
             FROM contests c ",
            $rest
        )
    };
}

impl FromRow for Contest {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let named: Vec<(UserId, String, bool)> = row.json("staff")?;
        let names =
            |owners| named.iter().filter(|it| it.2 == owners).map(|it| it.1.clone()).collect();
        let mut staff = Vec::from_iter(named.iter().map(|(id, _, is_owner)| (*id, *is_owner)));
        staff.sort_unstable();
        let starts: Vec<(ParticipantId, i64)> = row.json("starts")?;
        Ok(Self {
            id: row.get("id")?,
            slug: row.get("slug")?,
            unfrozen: row.get("unfrozen")?,
            archived: row.get("archived")?,
            by_teacher: row.get("by_teacher")?,
            borrowed: row.json("borrowed")?,
            staff,
            starts: starts.into_iter().map(|(who, at)| (who, Time(at))).collect(),
            hand_marks: row.json("hand_marks")?,
            planned_freeze_at: row.get("planned_freeze_at")?,
            rules: ContestRules {
                owners: names(true),
                assistants: names(false),
                ..row.json("rules")?
            },
            rulings: row.json::<Vec<_>>("rulings")?.into_iter().collect(),
            ruled: row.json("ruled")?,
            kept_sets: row.json::<Vec<_>>("kept_sets")?.into_iter().collect(),
        })
    }
}

impl Tx {
    pub async fn contests(&mut self) -> Result<Vec<Contest>> {
        Ok(Query::new(select_contests!("ORDER BY id")).fetch_all(&mut self.0).await?)
    }

    pub async fn contest(&mut self, id: ContestId) -> Result<Option<Contest>> {
        let query = Query::new(select_contests!("WHERE id = $1")).bind(id);
        Ok(query.fetch_optional(&mut self.0).await?)
    }

    pub async fn contests_with_rulings(&mut self) -> Result<Vec<Contest>> {
        let query = Query::new(select_contests!("WHERE id IN (SELECT contest_id FROM rulings)"));
        Ok(query.fetch_all(&mut self.0).await?)
    }

    pub async fn contests_with(&mut self, problem: &str) -> Result<Vec<Contest>> {
        let query = Query::new(select_contests!(
            "WHERE $1 IN (SELECT atom FROM json_each(c.rules -> 'problems')) ORDER BY id"
        ));
        Ok(query.bind(problem).fetch_all(&mut self.0).await?)
    }

    /// None when the slug is taken.
    pub async fn insert_contest(
        &mut self,
        slug: &str,
        rules: &ContestRules,
        by_teacher: bool,
    ) -> Result<Option<ContestId>> {
        let query = Query::new(
            "INSERT INTO contests (id, slug, rules, by_teacher)
             VALUES (1 + max((SELECT coalesce(max(id), 0) FROM contests),
                             (SELECT coalesce(max(id), 0) FROM deleted WHERE kind = 'contest')),
                     $1, json_remove($2, '$.owners', '$.assistants'), $3)
             ON CONFLICT DO NOTHING RETURNING id",
        );
        Ok(query.bind(slug).bind(Json(rules)).bind(by_teacher).fetch_optional(&mut self.0).await?)
    }

    /// Its staff are stored by id, and their names are read afresh with the rules.
    pub async fn update_contest(&mut self, contest: &Contest) -> Result<()> {
        Query::new(
            "UPDATE contests SET rules = json_remove($2, '$.owners', '$.assistants'), unfrozen = $3,
                                 planned_freeze_at = $4, archived = $5, borrowed = $6
             WHERE id = $1;
             DELETE FROM contest_staff WHERE contest_id = $1;
             INSERT INTO contest_staff
             SELECT DISTINCT $1, CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BOOLEAN)
             FROM json_each($7)",
        )
        .bind(contest.id)
        .bind(Json(&contest.rules))
        .bind(contest.unfrozen)
        .bind(contest.planned_freeze_at)
        .bind(contest.archived)
        .bind(Json(&contest.borrowed))
        .bind(Json(&contest.staff))
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    /// None puts the contest back on the problem's live set.
    pub async fn keep_set(
        &mut self,
        id: ContestId,
        problem: ProblemId,
        set: Option<TestSetId>,
    ) -> Result<()> {
        let query = Query::new(
            "DELETE FROM kept_sets WHERE contest_id = $1 AND problem_id = $2;
             INSERT INTO kept_sets SELECT $1, $2, $3 WHERE $3 IS NOT NULL",
        );
        query.bind(id).bind(problem).bind(set).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn set_ruling(
        &mut self,
        id: ContestId,
        participant: ParticipantId,
        ruling: Ruling,
    ) -> Result<()> {
        Query::new(
            "DELETE FROM rulings WHERE contest_id = $1 AND participant_id = $2;
             INSERT INTO rulings SELECT $1, $2, $3, $4 WHERE $3 > 0 OR $4",
        )
        .bind(id)
        .bind(participant)
        .bind(ruling.extra_minutes)
        .bind(ruling.disqualified)
        .execute(&mut self.0)
        .await?;
        Ok(())
    }
}
