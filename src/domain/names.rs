//! What may be a user's name, or a label that people read.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::is_nfc;

use crate::locale::{IntoArgument, Text, text};

pub const MAX_USER_NAME: usize = 40;
const MAX_LABEL: usize = 200;

/// Names are also unique ignoring case, which only the store can check.
pub fn check_user_name(name: &str) -> Result<(), Text> {
    let Some(first) = name.chars().next() else { return Err(text!("name-empty")) };
    // Many scripts write their letters with marks. A mark that could have been joined to its
    // letter would give a second name that looks the same.
    let takes_marks = is_nfc(name);
    let is_allowed = |c: char| {
        if is_combining_mark(c) { takes_marks } else { c.is_alphanumeric() || "_.-@".contains(c) }
    };
    if name.chars().count() > MAX_USER_NAME {
        Err(text!("name-too-long", max_user_name = MAX_USER_NAME))
    } else if let Some(c) = name.chars().find(|c| !is_allowed(*c)) {
        let (name, what) = (name.replace(char::is_control, "\u{fffd}"), describe(c));
        Err(text!("name-bad-character", name, what))
    } else if !first.is_alphanumeric() || is_combining_mark(first) {
        Err(text!("name-bad-start", name))
    } else {
        Ok(())
    }
}

/// For display names, group names and titles. `what` is such as "display name".
pub fn check_label(what: impl IntoArgument, text: &str) -> Result<(), Text> {
    if text.trim().is_empty() {
        Err(text!("label-empty", what))
    } else if text.chars().count() > MAX_LABEL {
        Err(text!("label-too-long", what, max_label = MAX_LABEL))
    } else if let Some(c) = text.chars().find(|c| c.is_control()) {
        Err(text!("label-control-character", what, code = format!("{:04X}", u32::from(c))))
    } else {
        Ok(())
    }
}

/// As it is kept and compared: in lower case.
pub fn read_email(text: &str) -> Result<String, Text> {
    let email = text.trim().to_lowercase();
    check_label("e-mail address", &email)?;
    let has_parts = email.rsplit_once('@').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    match has_parts && !email.contains(char::is_whitespace) {
        true => Ok(email),
        false => Err(format!("`{email}` is not an e-mail address.").into()),
    }
}

fn describe(c: char) -> Text {
    match c {
        ' ' => text!("character-space"),
        _ if c.is_ascii_graphic() => text!("character-shown", character = c),
        _ => text!("character-code", code = format!("{:04X}", u32::from(c))),
    }
}

#[cfg(test)]
mod tests {
    use super::{check_label, check_user_name};

    #[test]
    fn user_names_take_letters_of_any_script() {
        for name in ["a", "7", "Zoë_1.x-y@z", "李雷", "लक्ष्मी", &"é".repeat(40)]
        {
            assert_eq!(check_user_name(name), Ok(()));
        }
        for (name, cause) in [
            ("", "is empty"),
            ("a b", "has a space"),
            ("a/b", "has a `/`"),
            ("a\u{200b}", "U+200B"),
            ("e\u{301}", "U+0301"),
            ("-a", "must start with"),
            (&"a".repeat(41), "longer than 40"),
        ] {
            assert!(check_user_name(name).unwrap_err().to_string().contains(cause), "{name}");
        }
    }

    #[test]
    fn labels_are_any_short_line_of_text() {
        for text in ["=1+1", "<b>x</b>", &"é".repeat(200)] {
            assert_eq!(check_label("title", text), Ok(()));
        }
        for (text, cause) in [(" ", "empty"), ("a\nb", "U+000A"), (&"a".repeat(201), "200")] {
            assert!(check_label("title", text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
