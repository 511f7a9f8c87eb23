//! Teams: what users do to their own, and staff to any. The rules for both are in `team_changes`.

use serde::Serialize;

use super::Contests;
use super::team_changes::{assign, check_has_teams, enter, make_team, settle};
use crate::app::turns::Turn;
use crate::app::{Change, Edit, Error, Page, PageQuery, Result, user_named};
use crate::domain::{Actor, Contest, ParticipantId, Right, Ruling, Team, User};
use crate::locale::{Text, text};

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Team)]
pub struct TeamView {
    pub name: String,
    /// Whoever has it can join, until the team starts work.
    pub code: String,
    /// User names.
    pub members: Vec<String>,
    /// Whether it has sent anything or started an attempt. Only staff can then change it.
    pub started: bool,
    pub disqualified: bool,
    /// Those whom staff have taken out since it started work. They cannot submit.
    pub removed: Vec<String>,
}

const STARTED: Text = text!("team-started");

impl Contests {
    /// Every team for staff, and their own for a user.
    pub async fn teams(
        &self,
        viewer: &User,
        slug: &str,
        page: &PageQuery,
    ) -> Result<Page<TeamView>> {
        let (contest, limit) = (self.catalog.contest(viewer.actor(), slug)?, page.limit()?);
        let teams = match (viewer.actor().is_staff_of(&contest), viewer.team_in(contest.id)) {
            (true, _) => {
                let after = page.cursor::<String>()?.unwrap_or_default();
                self.store.teams(contest.id, &after, limit + 1).await?
            }
            (false, Some(own)) => Vec::from_iter(self.store.team(own).await?),
            (false, None) => Vec::new(),
        };
        let (Page { items: teams, next }, mut items) =
            (Page::cut(teams, limit, |it| it.name.clone()), Vec::new());
        for team in teams {
            items.push(self.describe_team(team, &contest).await?);
        }
        Ok(Page { items, next })
    }

    async fn describe_team(
        &self,
        Team { id, name, code }: Team,
        contest: &Contest,
    ) -> Result<TeamView> {
        let users = self.store.parties(&[id]).await?.into_iter().flat_map(|party| party.users);
        let members = users.map(|user| user.name).collect();
        let (started, removed) =
            (self.store.has_worked(id, contest.id).await?, self.store.removed_members(id).await?);
        let disqualified = contest.ruling(id).disqualified;
        Ok(TeamView { name, code, members, started, disqualified, removed })
    }

    /// Whether a user who is in no team has shut themselves out of them.
    pub async fn works_alone(&self, user: &User, slug: &str) -> Result<bool> {
        let contest = self.catalog.contest(user.actor(), slug)?;
        Ok(self.store.has_worked(user.participant, contest.id).await?)
    }

    /// Begins a user's own change, and reads them and the contest as they stand within it.
    async fn edit_own(&self, user: &User, slug: &str) -> Result<(Turn, Edit<'_>, Contest, User)> {
        let id = self.catalog.contest(user.actor(), slug)?.id;
        let turn = self.turns.of_users(vec![user.participant]).await?;
        let mut tx = self.changes.begin(Actor::Server).await?;
        tx.rest_on(&turn.leases()).await?;
        tx.by = Some(user.id);
        let contest =
            tx.contest(id).await?.ok_or_else(|| Error::NotFound(text!("not-found-contest")))?;
        let user = tx.user(user.id).await?;
        check_has_teams(&contest)?;
        if contest.is_over(tx.now) {
            return Err(Error::Conflict(text!("teams-closed")));
        }
        if user.actor().is_removed_from_team(&contest) {
            let text = text!("team-cannot-return");
            return Err(Error::Forbidden(text));
        }
        Ok((turn, tx, contest, user))
    }

    pub async fn create_team(&self, user: &User, slug: &str, name: &str) -> Result<TeamView> {
        let (_turn, mut tx, contest, user) = self.edit_own(user, slug).await?;
        check_is_in_none(user.team_in(contest.id))?;
        let team = make_team(&mut tx, &contest, name).await?;
        enter(&mut tx, &contest, &user, &team).await?;
        tx.commit("make team", &format!("{} in {slug}", team.name)).await?;
        self.describe_team(team, &contest).await
    }

    /// Joining one's own team again changes nothing.
    pub async fn join_team(&self, user: &User, slug: &str, code: &str) -> Result<TeamView> {
        let (_turn, mut tx, contest, user) = self.edit_own(user, slug).await?;
        let code = code.replace(|c: char| c.is_whitespace() || c == '-', "").to_uppercase();
        let team = tx.team_with_code(contest.id, &code).await?;
        let team = team.ok_or_else(|| Error::NotFound(text!("not-found-team-code")))?;
        if user.team_in(contest.id) == Some(team.id) {
            drop(tx);
            return self.describe_team(team, &contest).await;
        }
        check_is_in_none(user.team_in(contest.id))?;
        if tx.has_worked(team.id, contest.id).await? {
            return Err(Error::Conflict(STARTED));
        }
        if contest.ruling(team.id).disqualified {
            return Err(Error::Forbidden(text!("team-disqualified")));
        }
        enter(&mut tx, &contest, &user, &team).await?;
        settle(&mut tx, &contest, team.id, |members, most| text!("team-full", members, most))
            .await?;
        tx.commit("join team", &format!("{} in {slug}", team.name)).await?;
        self.describe_team(team, &contest).await
    }

    pub async fn leave_team(&self, user: &User, slug: &str) -> Result<()> {
        let (_turn, mut tx, contest, user) = self.edit_own(user, slug).await?;
        let team = user.team_in(contest.id).ok_or_else(|| Error::Conflict(text!("team-none")))?;
        if tx.has_worked(team, contest.id).await? {
            return Err(Error::Conflict(STARTED));
        }
        if contest.ruling(team) != Ruling::default() {
            let text = text!("team-has-ruling");
            return Err(Error::Conflict(text));
        }
        tx.delete_membership(user.id, contest.id).await?;
        tx.mark(Change::Team(contest.id, user.id));
        settle(&mut tx, &contest, team, |members, most| text!("team-full", members, most)).await?;
        tx.commit("leave team", slug).await
    }

    /// Puts a user into the team of this name, which is made if need be, or into none.
    pub async fn place_in_team(
        &self,
        by: &User,
        slug: &str,
        name: &str,
        team: Option<&str>,
    ) -> Result<()> {
        let (contest, user) = (
            self.catalog.contest_with(by.actor(), Right::OwnContest, slug)?,
            user_named(&self.store, name).await?,
        );
        let turn = self.turns.of_users(vec![user.participant]).await?;
        let (mut tx, contest) = self.edit(by, Right::OwnContest, &contest.slug).await?;
        tx.rest_on(&turn.leases()).await?;
        assign(&mut tx, &contest, &[(user.id, team)]).await?;
        let detail = format!("{} in {slug}: {}", user.name, team.unwrap_or("no team"));
        tx.commit("change team", &detail).await
    }
}

fn check_is_in_none(team: Option<ParticipantId>) -> Result<()> {
    team.map_or(Ok(()), |_| Err(Error::Conflict(text!("team-already"))))
}
