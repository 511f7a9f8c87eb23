//! Lists of problems. Only those on the page are looked into, so a page costs the same however many
//! there are.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Problems;
use crate::app::{Page, PageQuery, ProblemContext, Progress, Result, Teacher};
use crate::domain::{Actor, Contest, Policy, Problem, ProblemId, Title, User};

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct ProblemSummary {
    pub slug: String,
    #[schema(value_type = String)]
    pub title: Title,
    /// Empty while a contest keeps the problem from practice.
    pub tags: Vec<String>,
    /// Full marks, or 0 where there is no maximum.
    pub total: f64,
    /// Whether points have no maximum.
    pub unbounded: bool,
    pub progress: Progress,
    /// Whether a contest keeps the viewer from submitting here.
    pub locked: bool,
    /// Whether users learn of it only when a contest that has it starts.
    pub hidden: bool,
    /// Whether practice on it is shut.
    pub closed: bool,
}

/// Which problems are wanted.
#[derive(Debug, Default, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ProblemQuery {
    /// Words that must each be in the title, the slug or a tag, in any case.
    pub search: Option<String>,
    pub tag: Option<String>,
    /// Leaves out those that the viewer has solved.
    pub unsolved: Option<bool>,
}

impl ProblemQuery {
    /// Tells whether a problem has the words and the tag.
    fn matcher<'a>(&self, policy: &'a Policy) -> impl FnMut(&Problem) -> bool + use<'a> {
        let lowered =
            |text: &Option<String>| text.as_deref().unwrap_or_default().trim().to_lowercase();
        let mut words = Vec::from_iter(lowered(&self.search).split_whitespace().map(str::to_owned));
        words.sort_unstable();
        words.dedup();
        let (tag, mut text) = (lowered(&self.tag), String::new());
        let is_everything = words.is_empty() && tag.is_empty();
        move |problem| {
            if is_everything {
                return true;
            }
            let tags = if problem.tags.is_empty() { &[] } else { policy.tags_of(problem) };
            text.clear();
            text.push_str(&problem.title);
            problem
                .titles
                .values()
                .filter(|it| **it != problem.title)
                .for_each(|title| text.extend([" ", title]));
            text.make_ascii_lowercase();
            if !text.is_ascii() {
                text = text.to_lowercase();
            }
            let has = |word: &String| {
                text.contains(word)
                    || problem.slug.contains(word)
                    || tags.iter().any(|it| it.contains(word))
            };
            (tag.is_empty() || tags.contains(&tag)) && words.iter().all(has)
        }
    }
}

impl ProblemSummary {
    fn of(context: &ProblemContext, progress: Progress, policy: &Policy) -> Self {
        Self {
            slug: context.problem.slug.clone(),
            title: context.problem.titled(),
            tags: policy.tags_of(&context.problem).to_vec(),
            total: context.set.scheme.total(),
            unbounded: context.set.scheme.is_unbounded(),
            progress,
            locked: policy.actor.user().is_some() && context.check_unlocked(policy).is_err(),
            hidden: context.problem.hidden,
            closed: context.problem.closed,
        }
    }
}

impl Problems {
    /// Those in practice, oldest first, or those of a contest.
    pub async fn list(
        &self,
        viewer: Actor<'_>,
        contest: Option<&str>,
        query: &ProblemQuery,
        page: &PageQuery,
    ) -> Result<Page<ProblemSummary>> {
        let contest = contest.map(|slug| self.catalog.contest(viewer, slug)).transpose()?;
        let solved = match viewer.user().filter(|_| query.unsolved == Some(true)) {
            Some(user) => self.solved_by(user, contest.as_ref()).await?,
            None => HashSet::new(),
        };
        let Page { items, next } = {
            let policy = self.catalog.policy(viewer);
            let mut matches = query.matcher(&policy);
            let wanted = listed(&policy, contest.as_deref());
            page.slice(wanted.filter(|it| !solved.contains(&it.id) && matches(it)))?.map(Arc::clone)
        };
        Ok(Page { items: self.summaries(viewer, items, contest.as_ref()).await?, next })
    }

    /// All of one contest's.
    pub async fn of_contest(&self, viewer: Actor<'_>, slug: &str) -> Result<Vec<ProblemSummary>> {
        let contest = self.catalog.contest(viewer, slug)?;
        let problems = listed(&self.catalog.policy(viewer), Some(&contest)).cloned().collect();
        self.summaries(viewer, problems, Some(&contest)).await
    }

    /// Those in practice on which the user has a result.
    pub async fn tried_by(&self, user: &User) -> Result<Vec<ProblemSummary>> {
        let (all, policy) =
            (self.results.in_practice(user).await?, self.catalog.policy(user.actor()));
        let tried = all.into_iter().filter(|(_, progress)| progress.tried);
        Ok(tried
            .map(|(context, progress)| ProblemSummary::of(&context, progress, &policy))
            .collect())
    }

    /// One's own, published or not.
    pub fn all(
        &self,
        by: &Teacher,
        query: &ProblemQuery,
        page: &PageQuery,
    ) -> Result<Page<Arc<Problem>>> {
        let policy = self.catalog.policy(by.actor());
        let mut matches = query.matcher(&policy);
        Ok(page
            .slice(
                policy.catalog.problems().filter(|it| by.actor().owns_problem(it) && matches(it)),
            )?
            .map(Arc::clone))
    }

    /// The slugs and titles of those that can be put into a contest, or are `chosen` already.
    pub fn for_contests(&self, by: &Teacher, chosen: &[String]) -> Vec<(String, String)> {
        let policy = self.catalog.policy(by.actor());
        let is_offered = |it: &&Arc<Problem>| {
            it.is_public()
                || by.actor().owns_problem(it)
                || chosen.contains(&it.slug) && policy.knows_of(it)
        };
        let offered = policy.catalog.problems().filter(is_offered);
        offered.map(|problem| (problem.slug.clone(), problem.title.clone())).collect()
    }

    /// The slugs and titles of up to `most` that the viewer knows of.
    pub fn titles(&self, viewer: &User, most: usize) -> Vec<(String, Title)> {
        let policy = self.catalog.policy(viewer.actor());
        let known = policy.catalog.problems().filter(|problem| policy.knows_of(problem)).take(most);
        known.map(|problem| (problem.slug.clone(), problem.titled())).collect()
    }

    async fn summaries(
        &self,
        viewer: Actor<'_>,
        problems: Vec<Arc<Problem>>,
        contest: Option<&Arc<Contest>>,
    ) -> Result<Vec<ProblemSummary>> {
        let contexts = self.catalog.contexts(problems, contest).await?;
        let progress = self.results.progress_on(&contexts, viewer).await?;
        let policy = self.catalog.policy(viewer);
        let summary = |(context, progress)| ProblemSummary::of(context, progress, &policy);
        Ok(contexts.iter().zip(progress).map(summary).collect())
    }

    async fn solved_by(
        &self,
        user: &User,
        contest: Option<&Arc<Contest>>,
    ) -> Result<HashSet<ProblemId>> {
        let all = match contest {
            None => self.results.in_practice(user).await?,
            Some(within) => {
                let problems =
                    listed(&self.catalog.policy(user.actor()), Some(within)).cloned().collect();
                let contexts = self.catalog.contexts(problems, contest).await?;
                let progress = self.results.progress_on(&contexts, user.actor()).await?;
                contexts.into_iter().zip(progress).collect()
            }
        };
        let solved = all.iter().filter(|(_, progress)| progress.counted().solved);
        Ok(solved.map(|(context, _)| context.problem.id).collect())
    }
}

fn listed<'a>(
    policy: &'a Policy,
    contest: Option<&'a Contest>,
) -> impl Iterator<Item = &'a Arc<Problem>> {
    let in_practice = contest.is_none().then(|| policy.catalog.problems()).into_iter().flatten();
    let in_contest = contest.into_iter().flat_map(|contest| policy.catalog.problems_of(contest));
    in_practice.chain(in_contest).filter(move |problem| policy.lists(problem, contest))
}
