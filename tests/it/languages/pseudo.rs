//! Finds text that was never passed through the messages.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::{Captures, Regex};

use super::*;
use crate::support::busy::populate;

/// What the users and the staff of the busy judge have written, and the names of things.
const NOT_OURS: &str = "UTC KiB MiB GiB outjudge pupil rival admin out py main sample attempt \
    Deutsch English Espa ol Italiano txt zip rar RAR Case command line \
    Coloring coloring Integer integer Game game Round round Trip trip UVa Online Judge problem \
    village valley town islands city The calls at house twice doubling halving tripling essay \
    Friday Grand tour Week week Couriers All numbers fit in bits Can be zero \
    Donaudampfschifffahrtsgesellschaftskapit nswitwenrentenauszahlungstag";

/// The English messages, in full-width letters.
fn pseudo_language() -> String {
    let kept = r"(?m)^#.*|^[\w-]+ =|\{ \$\w+ ->|\{ [^{}\n]* \}|\[\w+\]|</?\w+>";
    let widen = |found: &Captures| match found.get(1) {
        Some(letter) => {
            char::from_u32(u32::from(letter.as_str().as_bytes()[0]) + 0xFEE0).unwrap().into()
        }
        None => found[0].to_owned(),
    };
    Regex::new(&format!("{kept}|([A-Za-z])")).unwrap().replace_all(&messages("en"), widen).into()
}

/// The words in ASCII letters that a reader meets, on the screen or from a screen reader.
fn words_in(html: &str) -> BTreeSet<String> {
    let labels =
        Regex::new(r#"(?:aria-label|title|placeholder|data-confirm|alt)="([^"]*)""#).unwrap();
    let labels = Vec::from_iter(labels.captures_iter(html).map(|it| it[1].to_owned())).join(" ");
    let shown = Regex::new(r"<[^>]*>|&#?\w+;")
        .unwrap()
        .replace_all(&format!("{html} {labels}"), " ")
        .into_owned();
    shown
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|it| it.len() > 1)
        .map(Into::into)
        .collect()
}

#[test]
fn a_pseudo_language_leaves_no_english_on_a_contestants_pages() {
    let server = Server::in_folder(
        folder_with(&[("qaa.ftl", pseudo_language().as_bytes())]),
        &["--language", "qaa"],
    );
    assert!(!server.log().contains("qaa.ftl"), "{}", server.log());
    let paths = populate(&server);
    let (pupil, stranger) = (server.token_for("pupil"), server.anonymous());
    server
        .admin()
        .api_send("PUT", "/contests/round/rulings/pupil", json!({"extra_minutes": 5}))
        .expect(200);
    let mut pages = Vec::from_iter(paths.iter().map(|(_, path)| pupil.get(path).text()));
    pages.extend(
        ["/", "/login", "/register", "/contests", "/problems/integer-game"]
            .map(|it| stranger.page(it)),
    );
    let uploads: [&[(&str, &[u8])]; 6] = [
        &[],
        &[("01.out", b"1"), ("01.txt", b"2")],
        &[("77.out", b"1"), ("78.out", b"2")],
        &[("1.zip", b"PK\x03\x04 cut short")],
        &[("1.rar", b"Rar!\x1a\x07")],
        &[("01.out", b"1")],
    ];
    pages.extend(
        uploads
            .map(|files| pupil.upload("/problems/integer-game/check", Form::files(files)).text()),
    );
    for (client, path, fields) in [
        (&stranger, "/login", [("name", "pupil"), ("password", "?")]),
        (&stranger, "/register", [("name", "1 2"), ("password", "?")]),
        (&stranger, "/contests/exam/start", [("", ""); 2]),
        (&pupil, "/account/password", [("current", "?"), ("new", "long enough")]),
        (&pupil, "/contests/tour/teams", [("action", "join"), ("code", "0")]),
        (&pupil, "/contests/round/messages", [("action", "ask"), ("question", " ")]),
        (&pupil, "/admin/users", [("", ""); 2]),
    ] {
        let reply = client.post(path, &fields);
        assert!(reply.status >= 400, "{path}");
        pages.push(reply.text());
    }

    let theirs = Regex::new(
        r#"(?s)<div lang=.*?</div>|<pre.*?</pre>|<code.*?</code>|<td class="text">.*?</td>"#,
    )
    .unwrap();
    let mut left =
        BTreeSet::from_iter(pages.iter().flat_map(|page| words_in(&theirs.replace_all(page, ""))));
    left.retain(|word| !NOT_OURS.split_whitespace().any(|known| known == word));
    assert!(left.is_empty(), "{}", Vec::from_iter(left).join(" "));
}

/// A visit cannot reach every branch of every template.
#[test]
fn a_contestants_template_has_no_words_of_its_own() {
    let code = Regex::new(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}").unwrap();
    let label =
        Regex::new(r#"\.(input\("\w+", "\w+", |select\("\w+", |help\()"[^"]*"[,)]"#).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/templates");
    for folder in [root.join("widgets"), root] {
        for name in names_in(&folder).iter().filter(|it| it.ends_with(".html")) {
            // The first is for programmers, and the second begins with attributes outside any tag.
            if name != "api_reference.html" && name != "control.html" {
                let template = std::fs::read_to_string(folder.join(name)).unwrap();
                assert_eq!(words_in(&code.replace_all(&template, "")), BTreeSet::new(), "{name}");
                assert!(!label.is_match(&template), "{name}");
            }
        }
    }
}
