use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

use super::locales::SHIPPED;
use super::*;

fn tag(text: &str) -> LanguageTag {
    text.parse().unwrap()
}

fn own(language: &str, file: &str) -> Result<Locales, String> {
    Locales::new([(tag(language), file.to_owned())].into())
}

fn sources(folder: &Path, all: &mut Vec<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") {
            sources(&path, all);
        } else if path.extension().is_some_and(|it| it == "rs" || it == "html")
            && !path.ends_with("tests.rs")
        {
            let text = std::fs::read_to_string(path).unwrap();
            all.push(text.lines().filter(|line| !line.trim_start().starts_with("//")).collect());
        }
    }
}

/// The items between a parenthesis that has just opened and its partner, and what follows that.
fn items(text: &str) -> (Vec<&str>, &str) {
    let (mut items, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ',' | ')' if depth == 0 => {
                items.extend(Some(text[start..at].trim()).filter(|it| !it.is_empty()));
                start = at + 1;
                if c == ')' {
                    break;
                }
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    (items, &text[start..])
}

#[test]
fn every_message_is_used_and_is_given_just_the_arguments_that_it_has() {
    let mut files = Vec::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut files);
    let uses = Regex::new(r#"\btext!\(\s*"([^"]+)"|"([^" ]+)"\.t\(\)"#).unwrap();
    let (english, mut used, mut faults) = (check::english().unwrap(), BTreeSet::new(), Vec::new());
    for (file, found) in
        files.iter().flat_map(|it| uses.captures_iter(it).map(move |found| (it, found)))
    {
        let (mut rest, mut given) = (&file[found.get(0).unwrap().end()..], BTreeSet::new());
        if found.get(1).is_some() {
            given.extend(items(rest).0.iter().map(|item| item.split(' ').next().unwrap()));
        }
        while let Some((items, after)) = rest.strip_prefix(".arg(").map(items) {
            given.insert(items[0].trim_matches('"'));
            rest = after;
        }
        let id = found.get(1).or(found.get(2)).unwrap().as_str();
        used.insert(id);
        if english.get(id).map(|it| &it.arguments) != Some(&given) {
            faults.push(format!("{id} is missing, or does not take {given:?}"));
        }
    }
    faults.extend(
        english.keys().filter(|id| !used.contains(*id)).map(|id| format!("{id} is unused")),
    );
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_shipped_language_has_every_message_with_its_arguments_and_tags() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/locale/messages");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), SHIPPED.len());
    for (language, file) in SHIPPED {
        let review = check::review(file).unwrap();
        assert_eq!((review.faults, review.missing), (vec![], vec![]), "{language}");
    }
}

#[test]
fn a_faulty_message_is_named_and_the_english_is_shown_in_its_place() {
    let file = "sign-in = Connexion\nnames-and-more = { $nom } et plus\nsing-out = Sortir\nsign-in = Encore\nsign-out = <b>Sortir</b>\n";
    let locales = own("fr", file).unwrap();
    assert_eq!(
        locales.warnings[..4],
        [
            "fr.ftl: `names-and-more` has the arguments: nom; the English has: more names",
            "fr.ftl: `sing-out` is not a message of this version",
            "fr.ftl: `sign-in` is given twice",
            "fr.ftl: `sign-out` has the tags: </b> <b>; the English has: none",
        ]
    );
    assert!(locales.warnings[4].starts_with("fr.ftl lacks "));
    let french = locales.find([&tag("fr-CA")]).unwrap();
    assert_eq!((french.name(), &*french.say(&text!("sign-in"))), ("Français", "Connexion"));
    assert_eq!(french.say(&Text::and_more("a".into(), 2)), "a and 2 more");
    assert!(own("fr", "sign-in = a\nsign-out = {").err().unwrap().starts_with("fr.ftl: line 2: "));
}

#[test]
fn an_operators_file_changes_a_shipped_language_message_by_message() {
    let locales = own("de-CH", "sign-out = Ade\nnumber-group-mark = ’\n").unwrap();
    let [swiss, german] = ["de-CH", "de-AT"].map(|it| locales.find([&tag(it)]).unwrap());
    assert_eq!(locales.warnings, [""; 0]);
    assert_eq!([swiss.say(&text!("sign-out")), swiss.grouped(1e6)], ["Ade", "1’000’000"]);
    assert_eq!(swiss.say(&text!("sign-in")), german.say(&text!("sign-in")));
    assert_eq!(german.grouped(-1234567.25), "-1.234.567,25");
}

#[test]
fn plurals_follow_the_language_and_no_number_is_too_odd() {
    let file = "tries-count = { $count ->\n [one] próba\n [few] próby\n [many] prób\n *[other] { $count }\n}\n";
    let locales = own("pl", file).unwrap();
    let polish = locales.find([&tag("pl")]).unwrap();
    let said =
        [1.0, 22.0, 12.0, 0.5, f64::NAN].map(|count| polish.say(&text!("tries-count", count)));
    assert_eq!(said, ["próba", "próby", "prób", "0.5", "NaN"]);
    assert_eq!(polish.say(&text!("tries-count", count = 1e300)).len(), 301);
    let locales = own("tlh", file).unwrap();
    assert_eq!(locales.find([&tag("tlh")]).unwrap().say(&text!("tries-count", count = 1)), "próba");
}

#[test]
fn arguments_and_messages_stay_text_in_a_page() {
    let locales = own("fr", "names-and-more = <i>\"{ $names }\" & { $more }").unwrap();
    let html =
        locales.find([&tag("fr")]).unwrap().say_in_html(&Text::and_more("<b>'{$more}".into(), 2));
    assert_eq!(html, "&#60;i&#62;&#34;&#60;b&#62;&#39;{$more}&#34; &#38; 2");
}

#[test]
fn a_text_is_stored_as_its_code_and_stored_english_still_reads() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Stored(#[serde(serialize_with = "coded")] Option<Text>);
    let text = Text::lines(vec![text!("hint-too-few-values", line = 7), "Bravo".into()]);
    let json = serde_json::to_string(&Stored(Some(text.clone()))).unwrap();
    assert_eq!(json, r#"[{"code":"hint-too-few-values","with":{"line":7.0}},"Bravo"]"#);
    assert_eq!(serde_json::from_str::<Stored>(&json).unwrap().0, Some(text.clone()));
    assert_eq!(serde_json::json!(text), "Line 7 has too few values.\nBravo");
    let locales = Locales::new(BTreeMap::new()).unwrap();
    let old: Text = serde_json::from_str(r#""The output ends early.""#).unwrap();
    assert_eq!(locales.find([&tag("zh")]).unwrap().say(&old), "The output ends early.");
}

#[test]
fn a_browsers_wishes_are_read_by_weight() {
    // The first is the example of RFC 9110, 12.5.4.
    for (header, wishes) in [
        ("da, en-gb;q=0.8, en;q=0.7", "da en-GB en"),
        ("en;q=0.2, *;q=0.5,zh-hans-cn , it; Q=0.9, de;q=0", "zh-Hans-CN it en"),
        ("<script>,;,es;q=NaN,fr;q=,klingon", ""),
    ] {
        let read = Vec::from_iter(LanguageTag::accepted(header).iter().map(ToString::to_string));
        assert_eq!(read.join(" "), wishes);
    }
    let offered = ["zh", "zh-TW"].map(tag);
    let nearest = ["zh-HK", "zh-Hant-TW", "zh-Hans-HK"]
        .map(|it| tag(it).nearest(offered.iter()).unwrap().as_str());
    assert_eq!(nearest, ["zh-TW", "zh-TW", "zh"]);
    let recognised = ["russian", "zh_TW", "old", "en-final"].map(LanguageTag::recognise);
    assert_eq!(recognised, [Some(tag("ru")), Some(tag("zh-TW")), None, None]);
}

#[test]
fn the_messages_that_judgings_store_keep_their_ids_and_arguments() {
    let is_stored = |id: &str| {
        ["hint-", "glyph-", "kind-", "checker-", "sentences"].iter().any(|it| id.starts_with(it))
    };
    let english = check::english().unwrap();
    let line = |(id, needs): (&&str, &check::Needs)| {
        Vec::from_iter([*id].into_iter().chain(needs.arguments.iter().copied())).join(" ")
    };
    let present = Vec::from_iter(english.iter().filter(|(id, _)| is_stored(id)).map(line));
    // Lines may be added to that file, and never changed.
    assert_eq!(
        present,
        Vec::from_iter(include_str!("../../tests/fixtures/stored-messages.txt").lines())
    );
}
