//! Collects the members of one archive, then resolves its links among them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use super::path::{self, MAX_PATH};
use super::{ArchiveError, Budget, Content, Entry, is_clutter};
use crate::locale::{Text, text};

/// Path parts followed for one link, over all the links that it passes through.
const MAX_STEPS: usize = 256;
/// Links to folders that lie inside linked folders.
const MAX_DEPTH: usize = 8;

pub enum Node {
    File(Content),
    /// The target is relative to the link's folder.
    Link(String),
    /// The target is relative to the top of the archive.
    HardLink(String),
}

pub struct Tree<'a> {
    name: &'a str,
    pub budget: &'a mut Budget,
    /// What to call a link that leaves.
    pub leaving: &'static str,
    nodes: BTreeMap<String, Node>,
    folders: BTreeSet<String>,
}

impl<'a> Tree<'a> {
    pub fn new(name: &'a str, budget: &'a mut Budget) -> Self {
        let leaving = "a link that leaves the archive";
        Self { name, budget, leaving, nodes: BTreeMap::new(), folders: BTreeSet::new() }
    }

    pub fn invalid(&self, fault: Text) -> ArchiveError {
        ArchiveError::Invalid(text!("archive-fault", name = self.name, fault))
    }

    pub fn truncated(&self) -> ArchiveError {
        self.invalid(text!("archive-truncated"))
    }

    /// Tells our disk's failures from the archive's. A wild offset makes a seek invalid.
    pub fn unreadable(&self, error: io::Error) -> ArchiveError {
        match error.kind() {
            ErrorKind::UnexpectedEof => self.truncated(),
            kind if kind != ErrorKind::InvalidInput && error.raw_os_error().is_some() => {
                ArchiveError::Io(error)
            }
            _ => {
                self.invalid(text!("archive-damaged", cause = path::printable(&error.to_string())))
            }
        }
    }

    /// Checks a member's name. Gives the path to add it under, or nothing for clutter.
    pub fn admit(&self, name: &str) -> Result<Option<String>, ArchiveError> {
        self.check_length(name)?;
        let Some(path) = path::normalise(name) else {
            let name = path::printable(name);
            return Err(self.invalid(text!("archive-path-leaves", name)));
        };
        Ok((!path.is_empty() && !is_clutter(name)).then_some(path))
    }

    fn check_length(&self, name: &str) -> Result<(), ArchiveError> {
        if name.len() > MAX_PATH {
            return Err(self.invalid(text!("archive-long-name", max_path = MAX_PATH)));
        }
        Ok(())
    }

    pub fn add_folder(&mut self, path: String) {
        self.folders.insert(path);
    }

    pub fn add(&mut self, path: String, node: Node) -> Result<(), ArchiveError> {
        if let Node::Link(target) | Node::HardLink(target) = &node {
            self.check_length(target)?;
        }
        if self.nodes.contains_key(&path) {
            return Err(self.duplicate(&path));
        }
        self.nodes.insert(path, node);
        Ok(())
    }

    fn duplicate(&self, path: &str) -> ArchiveError {
        self.invalid(text!("archive-name-twice", path))
    }

    pub fn finish(self) -> Result<Vec<Entry>, ArchiveError> {
        let mut files = BTreeMap::new();
        // Each is the path to show, the member that it stands for, and the folder links between.
        let mut pending: Vec<_> =
            self.nodes.keys().rev().map(|path| (path.clone(), path.as_str(), 0)).collect();
        while let Some((shown, member, depth)) = pending.pop() {
            self.check_length(&shown)?;
            let target = match self.nodes.get(member) {
                Some(Node::File(_)) => Some(member.to_owned()),
                _ => self.resolve(member)?,
            };
            let Some(target) = target else {
                files.entry(shown).or_insert(match self.nodes.get(member) {
                    Some(Node::Link(to)) if to == "/bin/echo" || to == "/usr/bin/echo" => {
                        Content::of_link_to_echo()
                    }
                    _ => Content::of_dead_link(self.leaving),
                });
                continue;
            };
            if let Some(Node::File(content)) = self.nodes.get(&target) {
                if shown != target {
                    self.budget.spend(content.size)?;
                }
                if files.insert(shown.clone(), content.clone()).is_some() {
                    return Err(self.duplicate(&shown));
                }
                continue;
            }
            let prefix = format!("{target}/");
            if target.is_empty() || member.starts_with(&prefix) || depth == MAX_DEPTH {
                return Err(self.invalid(text!("archive-link-loop", link = member)));
            }
            let before = pending.len();
            for (inner, _) in self.nodes.range(prefix.clone()..) {
                let Some(rest) = inner.strip_prefix(&prefix) else { break };
                self.budget.spend_entries(1)?;
                pending.push((format!("{shown}/{rest}"), inner, depth + 1));
            }
            if pending.len() == before && !self.folders.contains(&target) && !is_clutter(&target) {
                let what = format!("a link to `{target}`, which is not there");
                files.entry(shown).or_insert(Content::of_dead_link(&what));
            }
        }
        Ok(files.into_iter().map(|(path, content)| Entry { path, content }).collect())
    }

    /// Where a link ends, following it part by part as a file system would. None if it leaves.
    fn resolve(&self, link: &str) -> Result<Option<String>, ArchiveError> {
        let mut ahead: Vec<&str> = path::parts(link).rev().collect();
        let mut here: Vec<String> = Vec::new();
        for _ in 0..MAX_STEPS {
            let Some(part) = ahead.pop() else { return Ok(Some(here.join("/"))) };
            if part == ".." {
                if here.pop().is_none() {
                    return Ok(None);
                }
                continue;
            }
            here.push(path::printable(part));
            let (target, kept) = match self.nodes.get(&here.join("/")) {
                Some(Node::Link(target)) => (target, here.len() - 1),
                Some(Node::HardLink(target)) => (target, 0),
                _ => continue,
            };
            if path::is_absolute(target) {
                return Ok(None);
            }
            here.truncate(kept);
            ahead.extend(path::parts(target).rev());
        }
        Err(self.invalid(text!("archive-link-loop", link)))
    }
}
