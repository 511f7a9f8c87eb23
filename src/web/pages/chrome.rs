use std::sync::Arc;

use askama::filters::Safe;
use axum::extract::FromRequestParts;
use axum::http::Uri;
use axum::http::request::Parts;

use super::done::Done;
use super::frame::Frame;
use super::reader::reader;
use crate::app::{App, Error, NewsItem, Result, Site, path_segment};
use crate::domain::{Actor, User};
use crate::locale::{LanguageTag, Text};
use crate::web::extract::{InLanguage, identify};
use crate::web::once::FORM_KEY;

/// What the frame around every page needs.
pub struct Chrome {
    pub user: Option<Arc<User>>,
    pub registration_open: bool,
    pub has_single_sign_on: bool,
    pub unread: Vec<NewsItem>,
    uri: Uri,
    app: Arc<App>,
}

impl Chrome {
    pub fn new(app: &Arc<App>, user: Option<Arc<User>>, uri: &Uri) -> Self {
        Self {
            user,
            registration_open: app.settings.registration_open,
            has_single_sign_on: app.settings.provider.is_some(),
            unread: Vec::new(),
            uri: uri.clone(),
            app: app.clone(),
        }
    }

    pub fn site(&self) -> &Site {
        &self.app.site
    }

    pub fn front_page(&self) -> Option<Safe<&str>> {
        self.site().front_page(&reader().wishes).map(Safe)
    }

    /// The languages in which the reader wants a statement: the one that they clicked, then their own.
    pub fn wishes(&self) -> Vec<LanguageTag> {
        let query = serde_html_form::from_str::<InLanguage>(self.uri.query().unwrap_or_default());
        query.ok().and_then(|it| it.language).into_iter().chain(reader().wishes.clone()).collect()
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame::around(self)
    }

    pub fn actor(&self) -> Actor<'_> {
        self.user.as_deref().map_or(Actor::Stranger, User::actor)
    }

    pub fn is_admin(&self) -> bool {
        self.actor().may_administer()
    }

    pub fn teaches(&self) -> bool {
        self.actor().teaches()
    }

    /// Whether a class may set the viewer work.
    pub fn has_marks(&self) -> bool {
        self.actor().competes() && self.user.as_ref().is_some_and(|user| !user.groups.is_empty())
    }

    pub fn is_user(&self, name: &str) -> bool {
        self.user.as_ref().is_some_and(|user| user.name == name)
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

    /// What the form on the page before has done.
    pub fn done(&self) -> Option<(&'static str, Text)> {
        self.uri.query()?.strip_prefix("done=")?.parse().ok().map(Done::note)
    }

    /// Every form that posts holds one, so that it acts once.
    pub fn form_key(&self) -> Safe<String> {
        let key = uuid::Uuid::new_v4().simple();
        Safe(format!(r#"<input type="hidden" name="{FORM_KEY}" value="{key}">"#))
    }

    pub fn sign_in_url(&self) -> String {
        format!("/login{}", self.way_back())
    }

    pub fn register_url(&self) -> String {
        format!("/register{}", self.way_back())
    }

    /// A query that leads back to this page, or on to the one that this page leads to.
    fn way_back(&self) -> String {
        match (self.path(), self.uri.query()) {
            ("/login" | "/register", query) => query.map(|it| format!("?{it}")).unwrap_or_default(),
            (path, _) if path.starts_with("/setup/") => String::new(),
            (path, None) => format!("?next={}", path_segment(path)),
            (path, Some(query)) => format!("?next={}", path_segment(&format!("{path}?{query}"))),
        }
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
        let mut chrome = Self::new(app, identify(app, &parts.headers).await?, &parts.uri);
        if let Some(user) = &chrome.user {
            chrome.unread = app.news.list(user, true).await?;
        }
        Ok(chrome)
    }
}
