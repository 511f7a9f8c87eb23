use super::sql::{Containing, FromRow, Json, List, Query, Row};
use super::{Result, Store, Tx};
use crate::domain::{ParticipantId, Role, Time, User, UserId};
use crate::locale::LanguageTag;

/// Selects [`User`]s from `users u`.
macro_rules! select_users {
    ($rest:literal) => {
        concat!(
            "SELECT u.id, u.name, u.display_name, u.role, u.disabled, u.quota, u.created_at,
                    u.email, u.external_id, u.language, u.made_in, u.erased,
                    (SELECT json_group_array(class) FROM class_owners WHERE user_id = u.id)
                        AS classes,
                    (SELECT id FROM participants WHERE user_id = u.id) AS participant,
                    (SELECT json_group_array(group_name) FROM memberships WHERE user_id = u.id)
                        AS groups,
                    (SELECT json_group_array(json_object('contest', contest_id, 'team', team_id,
                                'removed', json(iif(removed, 'true', 'false'))))
                     FROM team_members WHERE user_id = u.id) AS teams
             FROM users u ",
            $rest
        )
    };
}
pub(super) use select_users;

pub struct NewUser<'a> {
    pub name: &'a str,
    pub display_name: &'a str,
    pub password_hash: &'a str,
    pub role: Role,
    pub created_at: Time,
}

impl FromRow for User {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let mut user = Self {
            id: row.get("id")?,
            participant: row.get("participant")?,
            name: row.get("name")?,
            display_name: row.get("display_name")?,
            role: row.get("role")?,
            disabled: row.get("disabled")?,
            quota: row.get("quota")?,
            created_at: row.get("created_at")?,
            groups: row.json("groups")?,
            teams: row.json("teams")?,
            email: row.get("email")?,
            external_id: row.get("external_id")?,
            language: row.get("language")?,
            made_in: row.get("made_in")?,
            classes: row.json("classes")?,
            erased: row.get("erased")?,
        };
        // SQLite would set up a sorter for each of these, in each row.
        user.groups.sort_unstable();
        user.classes.sort_unstable();
        user.teams.sort_unstable_by_key(|it| it.contest);
        Ok(user)
    }
}

impl Store {
    pub async fn user(&self, id: UserId) -> Result<User> {
        Ok(Query::new(select_users!("WHERE id = $1")).bind(id).fetch_one(&self.reader).await?)
    }

    pub async fn user_named(&self, name: &str) -> Result<Option<User>> {
        let query = Query::new(select_users!("WHERE name_key = $1 AND NOT erased"));
        Ok(query.bind(name.to_lowercase()).fetch_optional(&self.reader).await?)
    }

    /// `email` is in lower case.
    pub async fn users_with_email(&self, email: &str) -> Result<Vec<User>> {
        let query = Query::new(select_users!("WHERE email = $1 ORDER BY id")).bind(email);
        Ok(query.fetch_all(&self.reader).await?)
    }

    /// In order of name.
    pub async fn names_of(&self, ids: &[UserId]) -> Result<Vec<String>> {
        let query = Query::new(
            "SELECT name FROM users WHERE id IN (SELECT value FROM json_each($1)) ORDER BY +name_key",
        );
        Ok(query.bind(List(ids)).fetch_all(&self.reader).await?)
    }

    /// The users that these are, and the members of those that are teams, by name.
    pub(super) async fn users_behind(&self, ids: &[ParticipantId]) -> Result<Vec<User>> {
        let query = Query::new(select_users!(
            "WHERE id IN (SELECT user_id FROM participants
                          WHERE id IN (SELECT value FROM json_each($1))
                          UNION ALL SELECT user_id FROM team_members
                          WHERE team_id IN (SELECT value FROM json_each($1)))
             ORDER BY +name_key"
        ));
        Ok(query.bind(List(ids)).fetch_all(&self.reader).await?)
    }

    /// In order of name, from after the name `after`.
    pub async fn users(
        &self,
        search: &str,
        group: Option<&str>,
        after: &str,
        limit: u32,
    ) -> Result<Vec<User>> {
        Ok(Query::new(select_users!(
            "WHERE name_key > $3 AND (glob($1, name) OR glob($1, display_name)) AND NOT erased
               AND ($2 IS NULL OR EXISTS
                    (SELECT 1 FROM memberships WHERE user_id = u.id AND group_name = $2))
             ORDER BY name_key LIMIT $4"
        ))
        .bind(Containing(search))
        .bind(group)
        .bind(after.to_lowercase())
        .bind(limit)
        .fetch_all(&self.reader)
        .await?)
    }

    pub async fn members(&self, groups: &[String]) -> Result<Vec<User>> {
        Ok(Query::new(select_users!(
            "WHERE id IN (SELECT user_id FROM memberships
                          WHERE group_name IN (SELECT value FROM json_each($1)))
             ORDER BY name_key"
        ))
        .bind(List(groups))
        .fetch_all(&self.reader)
        .await?)
    }

    pub async fn password_hash(&self, id: UserId) -> Result<String> {
        let query = Query::new("SELECT password_hash FROM users WHERE id = $1").bind(id);
        Ok(query.fetch_one(&self.reader).await?)
    }

    pub async fn has_admin(&self) -> Result<bool> {
        let query = Query::new("SELECT EXISTS (SELECT 1 FROM users WHERE role = 'admin')");
        Ok(query.fetch_one(&self.reader).await?)
    }
}

impl Tx {
    pub async fn user(&mut self, id: UserId) -> Result<User> {
        let query = Query::new(select_users!("WHERE id = $1"));
        Ok(query.bind(id).fetch_one(&mut self.0).await?)
    }

    pub async fn user_named(&mut self, name: &str) -> Result<Option<User>> {
        let query = Query::new(select_users!("WHERE name_key = $1 AND NOT erased"));
        Ok(query.bind(name.to_lowercase()).fetch_optional(&mut self.0).await?)
    }

    /// None when a user or a team has the name.
    pub async fn insert_user(&mut self, new: &NewUser<'_>) -> Result<Option<UserId>> {
        let id = Query::new(
            "INSERT INTO users (name, name_key, display_name, password_hash, role, created_at)
             SELECT $1, $2, $3, $4, $5, $6 WHERE NOT EXISTS (SELECT 1 FROM teams WHERE name_key = $2)
             ON CONFLICT (name_key) DO NOTHING RETURNING id",
        )
        .bind(new.name)
        .bind(new.name.to_lowercase())
        .bind(new.display_name)
        .bind(new.password_hash)
        .bind(new.role)
        .bind(new.created_at)
        .fetch_optional(&mut self.0)
        .await?;
        let participant = "INSERT INTO participants (user_id) SELECT $1 WHERE $1 IS NOT NULL";
        Query::new(participant).bind(id).execute(&mut self.0).await?;
        Ok(id)
    }

    /// All but the name.
    pub async fn update_user(&mut self, user: &User) -> Result<()> {
        Query::new(
            "UPDATE users SET display_name = $2, role = $3, disabled = $4, quota = $5, email = $6,
                              external_id = $7, made_in = $8, language = $10
             WHERE id = $1;
             DELETE FROM memberships
             WHERE user_id = $1 AND group_name NOT IN (SELECT value FROM json_each($9))",
        )
        .bind(user.id)
        .bind(&user.display_name)
        .bind(user.role)
        .bind(user.disabled)
        .bind(user.quota)
        .bind(&user.email)
        .bind(&user.external_id)
        .bind(&user.made_in)
        .bind(List(&user.groups))
        .bind(&user.language)
        .execute(&mut self.0)
        .await?;
        self.join_groups(user.id, &user.groups).await
    }

    pub async fn set_language(
        &mut self,
        user: UserId,
        language: Option<LanguageTag>,
    ) -> Result<()> {
        let query = Query::new("UPDATE users SET language = $2 WHERE id = $1 AND NOT erased");
        query.bind(user).bind(language).execute(&mut self.0).await?;
        Ok(())
    }

    /// False when another user, or a team, has the name.
    pub async fn rename_user(&mut self, user: &User, name: &str, at: Time) -> Result<bool> {
        let former = self.former_names(user.id).await?.into_iter().chain([(user.name.clone(), at)]);
        let former = Vec::from_iter(former.map(|(name, until)| (name, until.0)));
        let query = Query::new(
            "UPDATE users SET name = $2, name_key = $3, former_names = $4
             WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM teams WHERE name_key = $3)
               AND NOT EXISTS (SELECT 1 FROM users WHERE name_key = $3 AND id <> $1)",
        );
        let query = query.bind(user.id).bind(name).bind(name.to_lowercase()).bind(Json(former));
        if query.execute(&mut self.0).await? == 0 {
            return Ok(false);
        }
        self.rename_in_judgings(&user.name, name).await.map(|()| true)
    }

    /// A judging names the user whose personal input its output answers.
    pub(super) async fn rename_in_judgings(&mut self, old: &str, new: &str) -> Result<()> {
        let query = Query::new(
            "UPDATE judgings SET results = json_set(results, '$[0].answers_input_of', $2)
             WHERE submission_id IN (SELECT id FROM submissions WHERE attempt_id IS NOT NULL)
               AND results -> 0 ->> 'answers_input_of' = $1",
        );
        query.bind(old).bind(new).execute(&mut self.0).await?;
        Ok(())
    }

    /// Also ends the user's sessions.
    pub async fn set_password(&mut self, id: UserId, password_hash: &str) -> Result<()> {
        Query::new(
            "UPDATE users SET password_hash = $2 WHERE id = $1;
             DELETE FROM credentials WHERE user_id = $1 AND kind <> 'token'",
        )
        .bind(id)
        .bind(password_hash)
        .execute(&mut self.0)
        .await?;
        Ok(())
    }

    pub async fn working_admins(&mut self) -> Result<u32> {
        let query = Query::new("SELECT count(*) FROM users WHERE role = 'admin' AND NOT disabled");
        Ok(query.fetch_one(&mut self.0).await?)
    }
}
