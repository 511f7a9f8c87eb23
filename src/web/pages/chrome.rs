use std::sync::Arc;

use askama::filters::Safe;
use axum::extract::FromRequestParts;
use axum::http::Uri;
use axum::http::request::Parts;

use crate::app::{App, Error, Result, path_segment};
use crate::domain::{Actor, User};
use crate::web::extract::identify;

/// What the frame around every page needs.
pub struct Chrome {
    pub user: Option<Arc<User>>,
    pub registration_open: bool,
    uri: Uri,
}

impl Chrome {
    pub fn new(app: &App, user: Option<Arc<User>>, uri: &Uri) -> Self {
        Self { user, registration_open: app.settings.registration_open, uri: uri.clone() }
    }

    pub fn actor(&self) -> Actor<'_> {
        self.user.as_deref().map_or(Actor::Stranger, User::actor)
    }

    pub fn is_admin(&self) -> bool {
        self.actor().may_administer()
    }

    pub fn path(&self) -> &str {
        self.uri.path()
    }

    /// Marks the link to the section that this page is in.
    pub fn within(&self, prefix: &str) -> Safe<&'static str> {
        current(self.path().starts_with(prefix) || self.path() == "/" && prefix == "/problems")
    }

    /// Marks the link to the page whose path ends so.
    pub fn at(&self, suffix: &str) -> Safe<&'static str> {
        current(self.path().ends_with(suffix))
    }

    /// The page before was a form, and what it asked for has been done.
    pub fn saved(&self) -> bool {
        self.uri.query() == Some("saved")
    }

    pub fn sign_in_url(&self) -> String {
        format!("/login?next={}", path_segment(self.path()))
    }

    /// This page, with the same filters, from another cursor.
    pub fn page_url(&self, cursor: &str) -> String {
        let pairs = self.uri.query().unwrap_or_default().split('&');
        let kept = pairs.filter(|pair| !pair.is_empty() && !pair.starts_with("cursor="));
        let query: String = kept.flat_map(|pair| [pair, "&"]).collect();
        format!("{}?{query}cursor={}", self.path(), path_segment(cursor))
    }

    pub fn is_later_page(&self) -> bool {
        let mut pairs = self.uri.query().unwrap_or_default().split('&');
        pairs.any(|pair| pair.strip_prefix("cursor=").is_some_and(|cursor| !cursor.is_empty()))
    }
}

fn current(is: bool) -> Safe<&'static str> {
    Safe(if is { r#" aria-current="page""# } else { "" })
}

impl FromRequestParts<Arc<App>> for Chrome {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        Ok(Self::new(app, identify(app, &parts.headers).await?, &parts.uri))
    }
}
