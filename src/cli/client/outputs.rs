//! From the paths that a user names to the files that are sent.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::Result;
use super::terminal::{clean, note};
use crate::app::{Settings, UploadKind};
use crate::archive::{Budget, Content, Scratch, is_archive, is_clutter};
use crate::package::{Matcher, Sent, Target, open_archives};

const MOST_ENTRIES: usize = 50_000;
const TOOL_FOLDERS: [&str; 3] = ["target", "node_modules", "site-packages"];
/// A folder that holds one of these is a build's or an environment's, whatever it is called.
const TOOL_MARKS: [&str; 4] = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt"];

#[derive(Default)]
pub struct Outputs {
    pub files: Vec<Sent>,
    /// Files that stay on this machine, since they are no test's output.
    pub ignored: Vec<String>,
}

impl Outputs {
    /// Files and archives go as they are. Where there is a folder, the judge's own matching runs
    /// here, so that only the outputs leave it.
    pub fn gather(paths: &[PathBuf], tests: &[Target<'_>]) -> Result<Self> {
        let mut found = Self::default();
        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        for path in files {
            found.files.push(Sent { name: label(path), slot: None, content: file_at(path)? });
        }
        if folders.is_empty() {
            return Ok(found);
        }
        let mut bounds = UploadKind::Submission.bounds(&Settings::new(""));
        // How much may be sent is the server's to say.
        bounds.bytes = Settings::MAX_TEST_SET.0;
        let scratch = Scratch::new(std::env::temp_dir());
        found.files = open_archives(found.files, &scratch, &mut Budget::new(bounds))?;
        for folder in folders {
            found.walk(folder)?;
        }
        let assigned = Matcher::new(tests.iter().copied()).assign(found.files);
        let assigned = assigned.map_err(|causes| {
            clean(&Vec::from_iter(causes.iter().map(ToString::to_string)).join(" "))
        })?;
        found.ignored.extend(assigned.ignored);
        let files = assigned.outputs.into_iter().map(|output| Sent {
            name: output.file_name,
            slot: Some(tests[output.test].name.into()),
            content: output.content,
        });
        Ok(Self { files: files.collect(), ignored: found.ignored })
    }

    fn walk(&mut self, top: &Path) -> Result<()> {
        let root = top.canonicalize().map_err(|error| cannot_read(top, error))?;
        let (mut pending, mut seen) = (vec![(top.to_owned(), label(top))], 0);
        while let Some((folder, prefix)) = pending.pop() {
            let mut items = match fs::read_dir(&folder).and_then(Iterator::collect) {
                Err(error) if folder == top => return Err(cannot_read(top, error).into()),
                Err(error) => {
                    note(format_args!("Passed over: {}", cannot_read(&folder, error)));
                    continue;
                }
                Ok::<Vec<fs::DirEntry>, _>(items) => items,
            };
            seen += items.len();
            if seen > MOST_ENTRIES {
                let top = top.display();
                return Err(format!("{top} has over {MOST_ENTRIES} files: name the outputs").into());
            }
            items.sort_by_key(fs::DirEntry::file_name);
            for item in items {
                let (path, own) = (item.path(), item.file_name().to_string_lossy().into_owned());
                let name = if prefix.is_empty() { own.clone() } else { format!("{prefix}/{own}") };
                if own.starts_with('.') || is_clutter(&own) {
                    continue;
                }
                if !item.file_type()?.is_dir() {
                    self.add(&path, name, &root);
                } else if !is_a_tools(&path, &own) {
                    pending.push((path, name));
                }
            }
        }
        Ok(())
    }

    /// A link counts only if it leads to a file inside `root`. An archive in a work folder holds
    /// the inputs or older outputs.
    fn add(&mut self, path: &Path, name: String, root: &Path) {
        if !path.canonicalize().is_ok_and(|end| end.starts_with(root) && end.is_file()) {
            return self.ignored.push(name);
        }
        match Content::from_path(path).and_then(|it| Ok((is_archive(&name, &it)?, it))) {
            Ok((false, content)) => self.files.push(Sent { name, slot: None, content }),
            Ok((true, _)) => self.ignored.push(name),
            Err(error) => note(format_args!("Passed over: {}", cannot_read(path, error))),
        }
    }
}

fn is_a_tools(folder: &Path, name: &str) -> bool {
    TOOL_FOLDERS.contains(&name) || TOOL_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// The end of a path, which may name a test's group. The rest is none of the judge's business.
fn label(path: &Path) -> String {
    let names = path.components().rev().map_while(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy()),
        _ => None,
    });
    let kept = match path.is_absolute() {
        true if path.is_dir() => 1,
        true => 2,
        false => usize::MAX,
    };
    let mut names: Vec<_> = names.take(kept).collect();
    names.reverse();
    names.join("/")
}

/// A pipe is copied, since an upload may have to be sent twice.
pub fn file_at(path: &Path) -> Result<Content> {
    if !path.is_file() || path.starts_with("/dev") {
        return copy_of(path);
    }
    Ok(Content::from_path(path).map_err(|error| cannot_read(path, error))?)
}

pub(super) fn copy_of(path: &Path) -> Result<Content> {
    let mut copy = Scratch::new(std::env::temp_dir()).writer();
    let copied = fs::File::open(path).and_then(|mut file| io::copy(&mut file, &mut copy));
    Ok(copied.and_then(|_| copy.finish()).map_err(|error| cannot_read(path, error))?)
}

fn cannot_read(path: &Path, error: io::Error) -> String {
    format!("cannot read {}: {error}", clean(&path.to_string_lossy()))
}
