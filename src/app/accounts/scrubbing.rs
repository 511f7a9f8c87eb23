//! Taking an erased person out of what others have written, without harm to the words around them.

use crate::app::{Change, Edit, Result};
use crate::domain::{ERASED, Time, User};
use crate::store::{Mention, TextKind};

/// The actions whose audit lines hold no user name, unless in what somebody wrote.
const WITHOUT_USERS: [&str; 12] = [
    "announce",
    "reply",
    "message",
    "follow up",
    "test set",
    "delete",
    "freeze",
    "archive",
    "restore text",
    "make team",
    "join team",
    "leave team",
];
/// Those that begin with a slug or a group, and may go on to owners or assistants.
const LED_BY_A_THING: [&str; 3] = ["contest", "problem", "change group"];
/// In an audit line, a slug or a group follows these.
const BEFORE_A_THING: [&str; 3] = [" in ", " on ", " from "];

/// `text` without `word`, wherever that is no part of a longer name and `may_follow` the text before it.
fn without(text: &str, word: &str, may_follow: impl Fn(&str) -> bool) -> String {
    let is_in_name = |c: char| {
        c.is_ascii_alphanumeric() || c.is_lowercase() || c.is_uppercase() || "_-@".contains(c)
    };
    let goes_on = |rest: &mut dyn Iterator<Item = char>| match rest.next() {
        Some('.') => rest.next().is_some_and(is_in_name),
        next => next.is_some_and(is_in_name),
    };
    let (mut kept, mut from) = (String::new(), 0);
    for (at, _) in text.match_indices(word) {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        if !goes_on(&mut before.chars().rev()) && !goes_on(&mut after.chars()) && may_follow(before)
        {
            kept.extend([&text[from..at], ERASED]);
            from = at + word.len();
        }
    }
    kept + &text[from..]
}

/// False for `will` or `42`, which a sentence may hold without meaning anybody.
fn can_only_be_a_name(word: &str) -> bool {
    let is_short_number = word.len() < 6 && word.bytes().all(|it| it.is_ascii_digit());
    word.chars().count() > 1 && !is_short_number && !word.bytes().all(|it| it.is_ascii_alphabetic())
}

fn rewritten(
    kind: TextKind,
    Mention { text, action, .. }: &Mention,
    word: &str,
    is_user_name: bool,
) -> String {
    let is_any_of = |parts: &[&str]| parts.iter().any(|part| action.contains(part));
    if kind == TextKind::AuditLine && is_user_name && !is_any_of(&WITHOUT_USERS) {
        // Such a line goes on to say all about the account.
        if action == "change user" && text.starts_with(&format!("{word}: ")) {
            return ERASED.into();
        }
        return without(text, word, |before| match before {
            "" => !is_any_of(&LED_BY_A_THING),
            _ => !BEFORE_A_THING.iter().any(|it| before.ends_with(it)),
        });
    }
    // A plain word is taken for theirs in a text that has named them otherwise.
    let is_theirs = can_only_be_a_name(word) || is_user_name && text.contains(ERASED);
    without(text, word, |_| is_theirs)
}

/// `names` are their user names, oldest first, each with the time until which it was theirs. Another
/// holder of a name, before or after, keeps it.
pub(super) async fn scrub(
    tx: &mut Edit<'_>,
    user: &User,
    names: Vec<(String, Time)>,
) -> Result<()> {
    let full_name = Some(&user.display_name).filter(|it| **it != user.name);
    let others = [full_name, user.email.as_ref(), user.external_id.as_ref()].into_iter().flatten();
    let mut words =
        Vec::from_iter(others.map(|it| (it.clone(), user.created_at..=Time::NEVER, false)));
    let mut since = user.created_at;
    for (name, until) in names {
        words.push((name, std::mem::replace(&mut since, until)..=until, true));
    }
    for (word, during, is_user_name) in words {
        for kind in TextKind::ALL {
            for mention in tx.mentions(kind, &word).await? {
                let text = rewritten(kind, &mention, &word, is_user_name);
                if during.contains(&mention.at) && text != mention.text {
                    tx.rewrite(kind, &mention, &text).await?;
                    mention.contest.into_iter().for_each(|it| tx.mark(Change::Contest(it)));
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::without;

    #[test]
    fn a_name_goes_only_where_it_stands_alone() {
        for (text, left) in [
            ("ada in cup, by ada.", "(erased) in cup, by (erased)."),
            (r#"owners ["ada","adam"]"#, r#"owners ["(erased)","adam"]"#),
            ("ada.lee, b.ada, ada-2, ada@x, canada", "ada.lee, b.ada, ada-2, ada@x, canada"),
            ("请问ada在吗", "请问(erased)在吗"),
        ] {
            assert_eq!(without(text, "ada", |_| true), left);
        }
    }
}
