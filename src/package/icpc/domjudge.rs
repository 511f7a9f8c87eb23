//! `domjudge-problem.ini` and `.timelimit`.

use std::collections::HashMap;

use serde_json::Value;

use crate::domain::NoteKind;
use crate::package::import::Import;
use crate::package::yaml::{self, Loose, number};

pub const FILE: &str = "domjudge-problem.ini";
/// `points` is the problem's weight in a contest, and no part of its own score.
const KEYS: &str = "name timelimit special_run special_compare special_compare_args points color \
    allow_submit allow_judge externalid short-name probid";

pub struct Extras {
    pub name: Option<String>,
    pub seconds: Option<f64>,
    /// The id of a checker on the server that the package came from.
    pub checker: Option<String>,
    pub flags: Vec<String>,
}

pub fn read(import: &mut Import) -> Extras {
    let mut keys = parse(&import.text(FILE).unwrap_or_default());
    let named = keys.keys().map(|key| (key.clone(), Value::Null)).collect();
    yaml::warn_of_unknown_keys(import, FILE, &named, KEYS);
    keys.retain(|_, value| !value.is_empty());
    // `run` and `compare` are the ids of DOMjudge's ordinary programs.
    if keys.get("special_run").is_some_and(|id| id != "run") {
        import.refuse_interactive(FILE);
    }
    let stated = [(FILE, keys.remove("timelimit")), (".timelimit", import.text(".timelimit"))];
    let [ini, file] = stated.map(|(path, text)| {
        let seconds = number(text.as_ref()?);
        if seconds.is_none() {
            import.fault(format!("the time limit in `{path}` is not a number"));
        }
        seconds
    });
    if let Some((ini, file)) = ini.zip(file).filter(|(ini, file)| ini != file) {
        let text = format!("`{FILE}` gives {ini} s and `.timelimit` {file} s; the first is used.");
        import.note(NoteKind::Warning, text);
    }
    let checker = keys.remove("special_compare").filter(|id| id != "compare");
    let flags = Value::from(keys.remove("special_compare_args")).words();
    Extras { name: keys.remove("name"), seconds: ini.or(file), checker, flags }
}

/// Reads `key = value` lines. A quoted value may span several.
fn parse(mut text: &str) -> HashMap<String, String> {
    let mut keys = HashMap::new();
    while !text.is_empty() {
        let (line, mut rest) = text.split_once('\n').unwrap_or((text, ""));
        if let Some((key, value)) = line.split_once('=')
            && !key.trim_start().starts_with([';', '#'])
        {
            let onwards = &text[line.len() - value.trim_start().len()..];
            let quoted =
                ['"', '\''].iter().find_map(|mark| onwards.strip_prefix(*mark)?.split_once(*mark));
            let value = match quoted {
                Some((value, after)) => {
                    rest = after.split_once('\n').map_or("", |(_, rest)| rest);
                    value
                }
                None => value.split(';').next().unwrap_or(""),
            };
            keys.insert(key.trim().to_owned(), value.trim().to_owned());
        }
        text = rest;
    }
    keys
}
