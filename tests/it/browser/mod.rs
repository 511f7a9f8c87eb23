//! The pages in real Chromium. `OUTJUDGE_SCREENSHOTS=FOLDER` keeps a picture of each.

mod class;
mod contest;
mod course;
mod driver;
mod every_form;
mod first_day;
mod looks;
mod news;
mod optimisation;
mod sending;
mod several;
mod terry;
mod two_tabs;
mod without_script;

use std::fs;
use std::path::{Path, PathBuf};

pub use driver::Browser;

use crate::support::Server;

fn write_files(folder: &Path, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<PathBuf> {
    let write = |(name, bytes): &(_, _)| {
        let path = folder.join(AsRef::<str>::as_ref(name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    };
    files.iter().map(write).collect()
}

impl Browser {
    fn sign_in(&self, name: &str, password: &str) {
        self.go("/login");
        self.fill(&[("#name", name), ("#password", password)]);
        self.press("Sign in");
        self.see("Sign out");
    }

    pub fn become_user(&self, name: &str) {
        self.sign_in(name, Server::PASSWORD);
    }
}
