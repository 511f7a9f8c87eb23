//! Which node has the compilers and interpreters for a piece of work. One machine has no choice.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::app::Result;
use crate::domain::{Language, ProgramRole, Source, Spec};
use crate::program::is_builtin;
use crate::store::{Node, Store};

#[derive(Serialize, Deserialize)]
pub struct Needs {
    runs_programs: bool,
    languages: BTreeSet<String>,
}

impl Needs {
    fn of<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let sources = Vec::from_iter(sources);
        let uploaded = sources.iter().filter(|source| !is_builtin(source));
        let languages = uploaded.filter_map(|it| it.language()).map(|it| Language::name(it).into());
        Self { runs_programs: !sources.is_empty(), languages: languages.collect() }
    }

    pub fn everything() -> Self {
        Self {
            runs_programs: true,
            languages: Language::ALL.iter().map(|it| it.name().into()).collect(),
        }
    }

    /// A personal input may have to be solved anew.
    pub fn to_judge(spec: &Spec, has_attempts: bool) -> Self {
        let solver = spec.programs.solvers.first().filter(|_| has_attempts);
        Self::of(spec.programs.checker.iter().map(|it| &it.source).chain(solver))
    }

    /// To prepare a set, or to make its personal inputs.
    pub fn to_run_all(spec: &Spec) -> Self {
        Self::of(
            ProgramRole::sources(&spec.programs)
                .map(|(_, it)| it)
                .chain(spec.programs.makers.values()),
        )
    }

    fn lacking(&self, node: &Node) -> Vec<&str> {
        self.languages
            .iter()
            .filter(|it| !node.languages.contains(it))
            .map(String::as_str)
            .collect()
    }

    fn are_met_by(&self, node: &Node) -> bool {
        !self.runs_programs || node.workers > 0 && self.lacking(node).is_empty()
    }

    pub fn lacking_here(&self, store: &Store) -> Vec<&str> {
        store.cluster().and_then(|it| it.node()).map(|node| self.lacking(&node)).unwrap_or_default()
    }

    pub fn are_met_here(&self, store: &Store) -> bool {
        store.cluster().and_then(|it| it.node()).is_none_or(|node| self.are_met_by(&node))
    }

    pub async fn are_met_anywhere(&self, store: &Store) -> Result<bool> {
        Ok(workers(store).await?.iter().any(|node| self.are_met_by(node)))
    }

    /// Whether some other node lacks less than this one.
    pub async fn are_better_met_elsewhere(&self, store: &Store) -> Result<bool> {
        match self.lacking_here(store).len() {
            0 => Ok(false),
            lacking => Ok(workers(store).await?.iter().any(|it| self.lacking(it).len() < lacking)),
        }
    }
}

/// The nodes that are alive and that judge.
pub async fn workers(store: &Store) -> Result<Vec<Node>> {
    let Some(cluster) = store.cluster() else { return Ok(Vec::new()) };
    let nodes = cluster.nodes().await?.into_iter();
    Ok(nodes.filter(|it| it.alive && it.about.workers > 0).map(|it| it.about).collect())
}
