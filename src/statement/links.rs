//! Which attachments a text shows or links to.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::render;
use super::tags::{Piece, pieces};

const FILES: &str = "/files/";

/// Those of `names` that `secret` uses and `public` does not.
///
/// A link in `secret` counts even if it is too mistyped to work, since its file was still meant
/// to be secret.
pub fn used_only_by<'a>(
    secret: &[&str],
    public: &[&str],
    names: impl Iterator<Item = &'a str>,
) -> BTreeSet<String> {
    let mut names = names.peekable();
    if names.peek().is_none() || secret.iter().all(|text| text.trim().is_empty()) {
        return BTreeSet::new();
    }
    let all_links = |texts: &[&str]| BTreeSet::from_iter(texts.iter().flat_map(|text| links(text)));
    let (linked, shown, written) =
        (all_links(secret), all_links(public), plain(&secret.join("\n")).replace('\\', ""));
    let is_secret = |name: &&str| {
        let name: String = name.nfc().collect();
        !shown.contains(&name) && (linked.contains(&name) || is_written_as_link(&written, &name))
    };
    names.filter(is_secret).map(Into::into).collect()
}

fn plain(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().nfc().collect()
}

/// The attachments that a browser would ask for.
fn links(markdown: &str) -> BTreeSet<String> {
    let html = render(markdown, FILES);
    let tags =
        pieces(&html).filter_map(|it| if let Piece::Tag(tag) = it { Some(tag) } else { None });
    let addresses = tags.flat_map(|mut tag| [tag.take("src"), tag.take("href")]).flatten();
    let name = |address: String| {
        let (_, name) = address.split_once(FILES).filter(|_| address.starts_with('/'))?;
        name.split(['?', '#']).next().map(plain)
    };
    addresses.filter_map(name).collect()
}

fn is_written_as_link(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (text[..at].trim_end_matches(' '), &text[at + name.len()..]);
        (before.ends_with(['(', '<', '"', '\'', '/', '=']) || before.ends_with("]:"))
            && !after.starts_with(|c: char| c.is_alphanumeric() || c == '.')
    })
}

#[cfg(test)]
mod tests {
    use super::used_only_by;

    #[test]
    fn an_editorials_file_is_secret_however_its_link_is_spelled() {
        for (name, editorial) in [
            ("Screenshot (3).png", "![](Screenshot%20%283%29.png)"),
            ("Screenshot (3).png", "![](<Screenshot (3).png>)"),
            ("Screenshot (3).png", "![](Screenshot (3).png)"),
            ("Screenshot (3).png", "![](Screenshot%20\\(3\\).png)"),
            ("lösung.png", "![](l%C3%B6sung.png)"),
            ("lo\u{308}sung.png", "![](lösung.png)"),
            ("lösung.png", "<img src='l&ouml;sung.png'>"),
            ("a.png", "![][x]\n\n[x]: ./a.png"),
            ("100%.png", "[it](/problems/p/files/100%25.png#top)"),
        ] {
            let secret =
                |statement| used_only_by(&[editorial], &[statement], [name].into_iter()).len();
            let elsewhere = format!("See {name}, or <https://example.org/files/{name}>.");
            assert_eq!([secret(""), secret(&elsewhere)], [1, 1], "{editorial}");
        }
    }

    #[test]
    fn a_file_stays_public_if_the_statement_uses_it_or_the_editorial_only_names_it() {
        let names = ["both.png", "data.txt", "b.png"].into_iter();
        let editorial = "![](both.png) Open data.txt. ![](b.png.gif) ![](ab.png)";
        assert!(used_only_by(&[editorial], &["![](./both.png)"], names).is_empty());
    }
}
