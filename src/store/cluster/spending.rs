//! Each user's quota and rate, which several servers apply in the submission's own commit.

use std::collections::HashMap;

use super::Cluster;
use crate::domain::{Refusal, Spending, SubmissionId, UserId};
use crate::store::sql::{Json, List, Query, Target};
use crate::store::{NewSubmission, Result, Tx};

async fn read(on: Target<'_>, users: Vec<UserId>) -> Result<HashMap<UserId, Spending>> {
    let query = Query::new(
        "SELECT u.id, u.erased, coalesce(p.recent, '[]'), coalesce(p.stored, (
                    SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM submissions
                    WHERE user_id = u.id AND NOT purged AND participant_id = ANY (ARRAY(
                        SELECT id FROM participants WHERE user_id = u.id
                        UNION ALL SELECT team_id FROM team_members WHERE user_id = u.id))))
         FROM users u LEFT JOIN spending p ON p.user_id = u.id WHERE u.id = ANY ($1)",
    );
    let spending = |(user, is_barred, Json(submissions), stored_bytes)| {
        (user, Spending { stored_bytes, submissions, is_barred })
    };
    Ok(query.bind(List(users)).fetch_all(on).await?.into_iter().map(spending).collect())
}

impl Cluster {
    pub async fn spending(&self, user: UserId) -> Result<Spending> {
        Ok(read((&self.reader).into(), vec![user]).await?.remove(&user).unwrap_or_default())
    }
}

impl Tx {
    /// Makes the charges that these carry, and returns those that were refused.
    pub(in crate::store) async fn charge(
        &mut self,
        group: &[&NewSubmission],
    ) -> Result<HashMap<SubmissionId, Refusal>> {
        let charges = || group.iter().filter_map(|new| Some((&new.submission, new.charge?)));
        let (users, mut refused) =
            (Vec::from_iter(charges().map(|it| it.0.user_id)), HashMap::new());
        if users.is_empty() {
            return Ok(refused);
        }
        let mut all = read((&mut self.0).into(), users).await?;
        for (submission, charge) in charges() {
            let refusal = all.get_mut(&submission.user_id).and_then(|it| it.charge(charge).err());
            refused.extend(refusal.map(|refusal| (submission.id, refusal)));
        }
        let rows =
            Vec::from_iter(all.iter().map(|(id, it)| (id, it.stored_bytes, &it.submissions)));
        let query = Query::new(
            "INSERT INTO spending
             SELECT CAST(value -> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), value -> 2 FROM json_each($1)
             ON CONFLICT (user_id) DO UPDATE SET stored = excluded.stored, recent = excluded.recent",
        );
        query.bind(Json(rows)).execute(&mut self.0).await?;
        Ok(refused)
    }

    /// After some of one user's, or of anybody's, submissions have lost their files.
    pub(in crate::store) async fn recount_spending(&mut self, user: Option<UserId>) -> Result<()> {
        if self.0.is_postgres() {
            let sql = "UPDATE spending SET stored = NULL WHERE $1 IS NULL OR user_id = $1";
            Query::new(sql).bind(user).execute(&mut self.0).await?;
        }
        Ok(())
    }
}
