use std::collections::{HashMap, HashSet};

use super::sql::{List, Query, Target, from_row};
use super::{Result, Store, Tx};
use crate::domain::{ContestId, Membership, ParticipantId, Party, Team, User, UserId};

from_row!(Team { id, name, code });

impl Store {
    /// In no particular order.
    pub async fn parties(&self, ids: &[ParticipantId]) -> Result<Vec<Party>> {
        let sql = "SELECT * FROM teams WHERE id IN (SELECT value FROM json_each($1))";
        let teams: Vec<Team> = Query::new(sql).bind(List(ids)).fetch_all(&self.reader).await?;
        let mut members: HashMap<_, Vec<User>> =
            teams.iter().map(|it| (it.id, Vec::new())).collect();
        let (wanted, mut parties) = (HashSet::<&ParticipantId>::from_iter(ids), Vec::new());
        for user in self.users_behind(ids).await? {
            for team in user.own_teams() {
                members.get_mut(&team).into_iter().for_each(|it| it.push(user.clone()));
            }
            parties.extend(wanted.contains(&user.participant).then(|| user.into()));
        }
        for team in teams {
            let users = members.remove(&team.id).unwrap_or_default();
            parties.push(Party::of_team(team, users));
        }
        Ok(parties)
    }

    pub async fn party(&self, id: ParticipantId) -> Result<Party> {
        Ok(self.parties(&[id]).await?.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    pub async fn team(&self, id: ParticipantId) -> Result<Option<Team>> {
        let query = Query::new("SELECT * FROM teams WHERE id = $1").bind(id);
        Ok(query.fetch_optional(&self.reader).await?)
    }

    /// In order of name, from after the name `after`.
    pub async fn teams(&self, contest: ContestId, after: &str, limit: u32) -> Result<Vec<Team>> {
        let sql = "SELECT * FROM teams WHERE contest_id = $1 AND name_key > $2 ORDER BY name_key LIMIT $3";
        let query = Query::new(sql).bind(contest).bind(after.to_lowercase()).bind(limit);
        Ok(query.fetch_all(&self.reader).await?)
    }

    pub async fn team_named(&self, contest: ContestId, name: &str) -> Result<Option<Team>> {
        team_named(&self.reader, contest, name).await
    }

    /// The names of those whom staff have taken out of it.
    pub async fn removed_members(&self, team: ParticipantId) -> Result<Vec<String>> {
        let query = Query::new(
            "SELECT name FROM team_members JOIN users ON id = user_id
             WHERE team_id = $1 AND removed ORDER BY name_key",
        );
        Ok(query.bind(team).fetch_all(&self.reader).await?)
    }

    /// In any contest.
    pub async fn is_team_name(&self, name: &str) -> Result<bool> {
        let query = Query::new("SELECT EXISTS (SELECT 1 FROM teams WHERE name_key = $1)");
        Ok(query.bind(name.to_lowercase()).fetch_one(&self.reader).await?)
    }

    /// Whether it has sent anything, started an attempt or its window, or been given a mark.
    pub async fn has_worked(&self, participant: ParticipantId, contest: ContestId) -> Result<bool> {
        has_worked(&self.reader, participant, contest).await
    }
}

async fn team_named(
    db: impl Into<Target<'_>>,
    contest: ContestId,
    name: &str,
) -> Result<Option<Team>> {
    let query = Query::new("SELECT * FROM teams WHERE contest_id = $1 AND name_key = $2");
    Ok(query.bind(contest).bind(name.to_lowercase()).fetch_optional(db).await?)
}

async fn has_worked(
    db: impl Into<Target<'_>>,
    participant: ParticipantId,
    contest: ContestId,
) -> Result<bool> {
    let query = Query::new(
        "SELECT EXISTS (SELECT 1 FROM submissions WHERE participant_id = $1 AND +contest_id = $2)
             OR EXISTS (SELECT 1 FROM attempts WHERE participant_id = $1 AND +contest_id = $2)
             OR EXISTS (SELECT 1 FROM starts WHERE participant_id = $1 AND contest_id = $2)
             OR EXISTS (SELECT 1 FROM hand_marks WHERE participant_id = $1 AND contest_id = $2)",
    );
    Ok(query.bind(participant).bind(contest).fetch_one(db).await?)
}

impl Tx {
    pub async fn team_named(&mut self, contest: ContestId, name: &str) -> Result<Option<Team>> {
        team_named(&mut self.0, contest, name).await
    }

    pub async fn team_with_code(&mut self, contest: ContestId, code: &str) -> Result<Option<Team>> {
        let query = Query::new("SELECT * FROM teams WHERE +contest_id = $1 AND code = $2");
        Ok(query.bind(contest).bind(code).fetch_optional(&mut self.0).await?)
    }

    pub async fn has_worked(&mut self, who: ParticipantId, contest: ContestId) -> Result<bool> {
        has_worked(&mut self.0, who, contest).await
    }

    /// None when a user, or a team of the contest, has the name.
    pub async fn insert_team(
        &mut self,
        contest: ContestId,
        name: &str,
        code: &str,
    ) -> Result<Option<Team>> {
        let query = Query::new(
            "INSERT INTO participants (user_id) SELECT NULL
             WHERE NOT EXISTS (SELECT 1 FROM users WHERE name_key = $2)
               AND NOT EXISTS (SELECT 1 FROM teams WHERE contest_id = $1 AND name_key = $2)
             RETURNING id",
        );
        let key = name.to_lowercase();
        let id: Option<ParticipantId> =
            query.bind(contest).bind(&key).fetch_optional(&mut self.0).await?;
        let Some(id) = id else { return Ok(None) };
        let query = Query::new("INSERT INTO teams VALUES ($1, $2, $3, $4, $5)");
        query.bind(id).bind(contest).bind(name).bind(&key).bind(code).execute(&mut self.0).await?;
        Ok(Some(Team { id, name: name.into(), code: code.into() }))
    }

    pub async fn set_membership(&mut self, user: UserId, membership: Membership) -> Result<()> {
        let Membership { contest, team, removed } = membership;
        let query = Query::new(
            "INSERT INTO team_members VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, contest_id) DO UPDATE SET team_id = $3, removed = $4",
        );
        query.bind(user).bind(contest).bind(team).bind(removed).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn delete_membership(&mut self, user: UserId, contest: ContestId) -> Result<()> {
        let query = Query::new("DELETE FROM team_members WHERE user_id = $1 AND contest_id = $2");
        query.bind(user).bind(contest).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn count_members(&mut self, team: ParticipantId) -> Result<u32> {
        let sql = "SELECT count(*) FROM team_members WHERE team_id = $1 AND NOT removed";
        Ok(Query::new(sql).bind(team).fetch_one(&mut self.0).await?)
    }

    /// It must have no work.
    pub async fn delete_team(&mut self, id: ParticipantId) -> Result<()> {
        let query = Query::new(
            "DELETE FROM rulings WHERE participant_id = $1;
             DELETE FROM teams WHERE id = $1;
             DELETE FROM participants WHERE id = $1",
        );
        query.bind(id).execute(&mut self.0).await?;
        Ok(())
    }

    /// Its name, and how many members it has.
    pub async fn largest_team(&mut self, contest: ContestId) -> Result<Option<(String, u32)>> {
        let query = Query::new(
            "SELECT name, (SELECT count(*) FROM team_members WHERE team_id = t.id AND NOT removed)
             FROM teams t WHERE contest_id = $1 ORDER BY 2 DESC, name_key LIMIT 1",
        );
        Ok(query.bind(contest).fetch_optional(&mut self.0).await?)
    }

    pub async fn users_in_teams(&mut self, contest: ContestId) -> Result<Vec<UserId>> {
        let sql = "SELECT user_id FROM teams t JOIN team_members ON team_id = t.id WHERE t.contest_id = $1";
        Ok(Query::new(sql).bind(contest).fetch_all(&mut self.0).await?)
    }
}
