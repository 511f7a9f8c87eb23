//! The parts that every page has. Each is compiled once, and not into each page.

use std::sync::Arc;

use askama::Template;
use askama::filters::HtmlSafe;

use super::chrome::Chrome;
use super::reader::{Local, Reader, Translate, reader};
use crate::locale::text;

pub struct Frame<'a>(&'a Chrome);

#[derive(Template)]
#[template(path = "widgets/head.html")]
pub struct Head;

#[derive(Template)]
#[template(path = "widgets/site_header.html")]
pub struct Header<'a> {
    chrome: &'a Chrome,
}

#[derive(Template)]
#[template(path = "widgets/unread.html")]
pub struct Unread<'a> {
    chrome: &'a Chrome,
}

#[derive(Template)]
#[template(path = "widgets/site_footer.html")]
pub struct Footer<'a> {
    chrome: &'a Chrome,
    reader: Arc<Reader>,
}

impl HtmlSafe for Head {}
impl HtmlSafe for Header<'_> {}
impl HtmlSafe for Unread<'_> {}
impl HtmlSafe for Footer<'_> {}

impl<'a> Frame<'a> {
    pub fn around(chrome: &'a Chrome) -> Self {
        Self(chrome)
    }

    pub fn language(&self) -> String {
        reader().page.tag.to_string()
    }

    pub fn head(&self) -> Head {
        Head
    }

    pub fn header(&self) -> Header<'a> {
        Header { chrome: self.0 }
    }

    pub fn unread(&self) -> Unread<'a> {
        Unread { chrome: self.0 }
    }

    pub fn footer(&self) -> Footer<'a> {
        Footer { chrome: self.0, reader: reader() }
    }
}

impl Head {
    /// For `say` in `dom.js`, which fills in the gaps.
    fn script_texts() -> serde_json::Value {
        serde_json::json!({
            "copy": text!("script-copy").local(),
            "copied": text!("script-copied").local(),
            "days": text!("countdown-days", days = "{days}").local(),
            "chosen": text!("script-chosen").local(),
            "remove": text!("script-remove").local(),
            "removeNamed": text!("script-remove-named", name = "{name}").local(),
            "forTest": text!("script-for-test", name = "{name}", test = "{test}").local(),
            "source": text!("script-source", name = "{name}").local(),
            "moreFiles": text!("script-more-files", count = "{count}").local(),
            "pasted": text!("script-pasted").local(),
            "largeArchive": text!("script-large-archive").local(),
            "unreadDrop": text!("script-unread-drop").local(),
            "oddReply": text!("script-odd-reply", status = "{status}").local(),
            "notSent": text!("script-not-sent").local(),
        })
    }
}
