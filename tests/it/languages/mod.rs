//! Pages, hints and statements in the reader's language.

mod pages;
mod pseudo;
mod site;
mod statements;

use serde_json::json;
use tempfile::TempDir;

use crate::support::faults::*;
use crate::support::{Client, Form, Server};

fn asking_for(client: &Client, languages: &str) -> Client {
    client.with_header("accept-language", languages)
}

fn language_of(page: &str) -> &str {
    page.split("<html lang=\"").nth(1).unwrap().split('"').next().unwrap()
}

fn messages(language: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/src/locale/messages/{language}.ftl",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// A message of one line, straight from its file.
fn message(language: &str, id: &str) -> String {
    let file = messages(language);
    file.lines().find_map(|line| line.strip_prefix(id)?.strip_prefix(" = ")).unwrap().into()
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = Server::new_folder();
    std::fs::create_dir_all(folder.path().join("data/languages")).unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join("data/languages").join(name), bytes).unwrap();
    }
    folder
}
