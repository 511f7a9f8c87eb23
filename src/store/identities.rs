//! Who users are at a provider of single sign-on.

use std::collections::BTreeMap;

use super::sql::Query;
use super::users::select_users;
use super::{Result, Store, Tx};
use crate::domain::{User, UserId};

impl Store {
    /// The user's subject at each issuer.
    pub async fn identities_of(&self, user: UserId) -> Result<BTreeMap<String, String>> {
        let query = Query::new("SELECT issuer, subject FROM identities WHERE user_id = $1");
        Ok(query.bind(user).fetch_all(&self.reader).await?.into_iter().collect())
    }
}

impl Tx {
    pub async fn user_known_as(&mut self, issuer: &str, subject: &str) -> Result<Option<User>> {
        let query = Query::new(select_users!(
            "WHERE id = (SELECT user_id FROM identities WHERE issuer = $1 AND subject = $2)"
        ));
        Ok(query.bind(issuer).bind(subject).fetch_optional(&mut self.0).await?)
    }

    /// Those with this address whom the issuer does not know as anybody yet.
    pub async fn untied_users(&mut self, issuer: &str, email: &str) -> Result<Vec<User>> {
        let query = Query::new(select_users!(
            "WHERE email = $2
               AND NOT EXISTS (SELECT 1 FROM identities WHERE user_id = u.id AND issuer = $1)"
        ));
        Ok(query.bind(issuer).bind(email).fetch_all(&mut self.0).await?)
    }

    pub async fn insert_identity(
        &mut self,
        issuer: &str,
        subject: &str,
        user: UserId,
    ) -> Result<()> {
        let query = Query::new("INSERT INTO identities VALUES ($1, $2, $3)");
        query.bind(issuer).bind(subject).bind(user).execute(&mut self.0).await?;
        Ok(())
    }
}
