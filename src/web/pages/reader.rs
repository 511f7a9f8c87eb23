//! Whom a page is for, and its words in their language.
//!
//! In a template, a message is `"id".t()`, with `.arg("name", value)` for each of its arguments and
//! `.link(address)` for its `<a>`. A text, a title or a number from the app is `value.local()`.

use std::fmt;
use std::sync::Arc;

use askama::filters::{Html, HtmlSafe, Safe, escape};
use axum::http::{HeaderMap, header};
use axum_extra::extract::CookieJar;

use crate::app::App;
use crate::domain::Title;
use crate::locale::{Argument, IntoArgument, LanguageTag, Locale, Locales, Text};
use crate::web::body::header_text;
use crate::web::extract::identify;

/// The choice of somebody who is not signed in.
pub const LANGUAGE_COOKIE: &str = "outjudge_language";

tokio::task_local! {
    static READER: Arc<Reader>;
}

pub struct Reader {
    /// The most wanted first. A statement may be in one that the pages are not.
    pub wishes: Vec<LanguageTag>,
    /// Whether they have picked a language here, in place of their browser's.
    pub has_chosen: bool,
    pub own: Arc<Locale>,
    /// Their own, or English on a page that is not translated.
    pub page: Arc<Locale>,
    pub is_translated: bool,
}

/// The pages that only staff and programmers read stay English.
fn is_translated(path: &str) -> bool {
    const FOR_STAFF: [&str; 6] = ["manage", "settings", "marks", "similarities", "copy", "delete"];
    match Vec::from_iter(path.split('/').skip(1))[..] {
        ["admin" | "docs", ..] => false,
        ["contests", _, "messages", _] => false,
        ["contests", _, page, ..] => !FOR_STAFF.contains(&page),
        _ => true,
    }
}

impl Reader {
    /// Without `may_look_up`, the database is not asked who they are.
    pub async fn of(app: &App, path: &str, headers: &HeaderMap, may_look_up: bool) -> Arc<Self> {
        let user = if may_look_up { identify(app, headers).await.ok().flatten() } else { None };
        let in_cookie =
            || CookieJar::from_headers(headers).get(LANGUAGE_COOKIE)?.value().parse().ok();
        let chosen = user.as_ref().and_then(|user| user.language.clone()).or_else(in_cookie);
        let accepted = header_text(headers, header::ACCEPT_LANGUAGE).unwrap_or_default();
        let has_chosen = chosen.is_some();
        let wishes = chosen.into_iter().chain(LanguageTag::accepted(accepted));
        let wishes = Vec::from_iter(wishes.chain([app.site.language.clone()]));
        let own = app.site.locales.find(&wishes).unwrap_or(Locales::english()).clone();
        // Anybody else gets a refusal there, which they must be able to read.
        let is_staff = user.is_some_and(|user| user.actor().teaches());
        let is_translated = is_translated(path) || !is_staff && !path.starts_with("/docs/");
        let page = if is_translated { &own } else { Locales::english() }.clone();
        Arc::new(Self { wishes, has_chosen, own, page, is_translated })
    }
}

/// Runs a request's work with [`reader`] set. The API has none.
pub async fn reading<T>(reader: Option<Arc<Reader>>, work: impl Future<Output = T>) -> T {
    match reader {
        Some(reader) => READER.scope(reader, Box::pin(work)).await,
        None => work.await,
    }
}

pub fn reader() -> Arc<Reader> {
    READER.try_get().unwrap_or_else(|_| {
        let [own, page] = [(); 2].map(|()| Locales::english().clone());
        Arc::new(Reader { wishes: Vec::new(), has_chosen: false, own, page, is_translated: false })
    })
}

/// A message as HTML.
pub struct Phrase {
    text: Text,
    link: Option<String>,
    locale: Arc<Locale>,
}

impl Phrase {
    pub fn arg(self, name: &'static str, value: impl IntoArgument) -> Self {
        Self { text: self.text.with(name, &value), ..self }
    }

    pub fn link(self, address: impl fmt::Display) -> Self {
        let Ok(address) = escape(address, Html);
        Self { link: Some(format!(r#"<a href="{address}">"#)), ..self }
    }

    /// For what staff print for their pupils, from a page that is otherwise English.
    pub fn in_own_language(self) -> Self {
        Self { locale: reader().own.clone(), ..self }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let html = self.locale.say_in_html(&self.text);
        match &self.link {
            Some(link) => f.write_str(&html.replace("<a>", link)),
            None => f.write_str(&html),
        }
    }
}

impl HtmlSafe for Phrase {}

impl IntoArgument for Phrase {
    fn argument(&self) -> Argument {
        Argument::markup(self.to_string())
    }
}

impl IntoArgument for Safe<String> {
    fn argument(&self) -> Argument {
        Argument::markup(self.0.clone())
    }
}

pub trait Translate {
    fn t(self) -> Phrase;
}

impl Translate for &'static str {
    fn t(self) -> Phrase {
        Text::message(self).t()
    }
}

impl Translate for Text {
    fn t(self) -> Phrase {
        Phrase { text: self, link: None, locale: reader().page.clone() }
    }
}

pub trait Local {
    fn local(&self) -> String;
}

impl Local for Text {
    fn local(&self) -> String {
        reader().page.say(self)
    }
}

impl Local for Title {
    fn local(&self) -> String {
        let wishes = &reader().wishes;
        // The last wish is the site's language.
        self.choose(wishes, wishes.last().unwrap_or(&LanguageTag::english())).into()
    }
}

impl Local for f64 {
    fn local(&self) -> String {
        reader().page.number(*self)
    }
}
