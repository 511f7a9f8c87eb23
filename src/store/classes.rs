//! Groups of users, with their owners.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::sql::{Json, List, Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{ContestId, Listing, UserId};

/// Selects [`Class`]es from `classes c`.
macro_rules! select_classes {
    ($rest:literal) => {
        concat!(
            "SELECT c.name, c.archived,
                    (SELECT count(*) FROM memberships WHERE group_name = c.name) AS size,
                    (SELECT json_group_array(u.name ORDER BY u.name_key)
                     FROM class_owners JOIN users u ON u.id = user_id WHERE class = c.name) AS owners
             FROM classes c ",
            $rest
        )
    };
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Group)]
pub struct Class {
    pub name: String,
    /// How many members it has.
    pub size: u32,
    /// The names of those who can change it, and see its gradebook.
    pub owners: Vec<String>,
    /// Whether it stays out of lists.
    pub archived: bool,
}

from_row!(Class { name, size, archived; json: owners });

impl Store {
    /// In order of name.
    pub async fn classes(&self) -> Result<Vec<Class>> {
        Ok(Query::new(select_classes!("ORDER BY name")).fetch_all(&self.reader).await?)
    }

    pub async fn class(&self, name: &str) -> Result<Option<Class>> {
        let query = Query::new(select_classes!("WHERE name = $1")).bind(name);
        Ok(query.fetch_optional(&self.reader).await?)
    }

    /// By class.
    pub async fn listings_of(&self, user: UserId) -> Result<BTreeMap<String, Listing>> {
        let query = Query::new(
            "SELECT group_name, listing FROM memberships WHERE user_id = $1 AND listing IS NOT NULL",
        );
        let rows: Vec<(String, Json<Listing>)> = query.bind(user).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(class, listing)| (class, listing.0)).collect())
    }

    /// Those in these classes that have its number on the platform, or its ID number. In order of user.
    pub async fn listings_like(
        &self,
        classes: &[&str],
        like: &Listing,
    ) -> Result<Vec<(UserId, Listing)>> {
        if like.platform_id.is_none() && like.external_id.is_none() {
            return Ok(Vec::new());
        }
        let query = Query::new(
            "SELECT user_id, listing FROM memberships
             WHERE +group_name IN (SELECT value FROM json_each($1))
               AND (listing ->> 'platform_id' = $2 OR listing ->> 'external_id' = $3)
             ORDER BY +user_id",
        );
        let query = query.bind(List(classes)).bind(&like.platform_id).bind(&like.external_id);
        let rows: Vec<(UserId, Json<Listing>)> = query.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(user, listing)| (user, listing.0)).collect())
    }

    pub async fn listings(&self, class: &str) -> Result<HashMap<UserId, Listing>> {
        let query = Query::new(
            "SELECT user_id, listing FROM memberships WHERE group_name = $1 AND listing IS NOT NULL",
        );
        let rows: Vec<(UserId, Json<Listing>)> = query.bind(class).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(user, listing)| (user, listing.0)).collect())
    }
}

impl Tx {
    pub async fn class(&mut self, name: &str) -> Result<Option<Class>> {
        let query = Query::new(select_classes!("WHERE name = $1")).bind(name);
        Ok(query.fetch_optional(&mut self.0).await?)
    }

    /// False when there is one of this name already.
    pub async fn insert_class(&mut self, name: &str) -> Result<bool> {
        let query = Query::new("INSERT INTO classes (name) VALUES ($1) ON CONFLICT DO NOTHING");
        Ok(query.bind(name).execute(&mut self.0).await? == 1)
    }

    pub async fn join_groups(&mut self, id: UserId, groups: &[String]) -> Result<()> {
        let query = Query::new(
            "INSERT INTO classes (name) SELECT value FROM json_each($2) WHERE true
             ON CONFLICT DO NOTHING;
             INSERT INTO memberships (user_id, group_name) SELECT $1, value FROM json_each($2) WHERE true
             ON CONFLICT DO NOTHING",
        );
        query.bind(id).bind(List(groups)).execute(&mut self.0).await?;
        Ok(())
    }

    /// What `listing` lacks stays as an earlier roster had it.
    pub async fn set_listing(
        &mut self,
        id: UserId,
        groups: &[String],
        listing: &Listing,
    ) -> Result<()> {
        let query = Query::new(
            "UPDATE memberships
             SET listing = json_patch(coalesce(listing, '{}'), json_patch('{}', $3))
             WHERE user_id = $1 AND group_name IN (SELECT value FROM json_each($2))",
        );
        query.bind(id).bind(List(groups)).bind(Json(listing)).execute(&mut self.0).await?;
        Ok(())
    }

    /// Its members and its owners.
    pub async fn users_of_class(&mut self, name: &str) -> Result<Vec<UserId>> {
        let query = Query::new(
            "SELECT user_id FROM memberships WHERE group_name = $1
             UNION SELECT user_id FROM class_owners WHERE class = $1",
        );
        Ok(query.bind(name).fetch_all(&mut self.0).await?)
    }

    pub async fn set_class_owners(&mut self, name: &str, owners: &[UserId]) -> Result<()> {
        let query = Query::new(
            "DELETE FROM class_owners WHERE class = $1;
             INSERT INTO class_owners SELECT DISTINCT value, $1 FROM json_each($2)",
        );
        query.bind(name).bind(List(owners)).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn set_class_archived(&mut self, name: &str, archived: bool) -> Result<()> {
        let query = Query::new("UPDATE classes SET archived = $2 WHERE name = $1");
        query.bind(name).bind(archived).execute(&mut self.0).await?;
        Ok(())
    }

    /// No class may have the new name. Returns the contests that are set for it.
    pub async fn rename_class(&mut self, old: &str, new: &str) -> Result<Vec<ContestId>> {
        let query = Query::new(
            "UPDATE classes SET name = $2 WHERE name = $1;
             UPDATE memberships SET group_name = $2 WHERE group_name = $1;
             UPDATE users SET made_in = $2 WHERE made_in = $1;
             UPDATE contests
             SET rules = json_set(rules, '$.groups', json((
                 SELECT json_group_array(iif(atom = $1, $2, atom)) FROM json_each(rules -> 'groups'))))
             WHERE $1 IN (SELECT atom FROM json_each(rules -> 'groups')) RETURNING id",
        );
        Ok(query.bind(old).bind(new).fetch_all(&mut self.0).await?)
    }
}
