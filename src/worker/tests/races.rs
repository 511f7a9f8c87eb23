//! Changes that overlap keep each other.

use std::sync::Arc;

use futures_util::future::{join, join_all};
use serde_json::json;

use super::judge::{Judge, file, time};
use crate::app::{Admin, Error, RosterUpload, SetUpload, Target, TestsMode, UserChanges};
use crate::domain::{ContestRules, Role};

async fn second_admin(judge: &Judge) -> Admin {
    judge.user("ann").await;
    let promote = UserChanges { admin: Some(true), ..UserChanges::default() };
    judge.app.accounts.update_user(&judge.as_admin(), "ann", promote).await.unwrap();
    Arc::new(judge.app.accounts.user_named("ann").await.unwrap()).try_into().unwrap()
}

fn dismissal() -> UserChanges {
    UserChanges { admin: Some(false), disabled: Some(true), ..UserChanges::default() }
}

#[tokio::test]
async fn an_admin_who_is_dismissed_during_an_import_stays_dismissed() {
    let judge = Judge::new(0).await;
    let (accounts, _) = (&judge.app.accounts, second_admin(&judge).await);
    // The passwords take far longer to hash than the dismissal takes.
    let rows = (0..10).map(|pupil| format!("p{pupil},7A,long enough\n"));
    let roster = format!("name,group,password\nann,7A,\n{}", String::from_iter(rows));
    let roster = RosterUpload { csv: roster.as_bytes(), ..RosterUpload::default() };
    let import = accounts.import_roster(&judge.admin, &roster);
    let dismiss = async {
        accounts.preview_roster(&judge.admin, &roster).await.unwrap();
        accounts.update_user(&judge.as_admin(), "ann", dismissal()).await.unwrap();
    };
    join(import, dismiss).await.0.unwrap();
    let ann = accounts.user_named("ann").await.unwrap();
    assert_eq!(
        (ann.role, ann.disabled, ann.groups),
        (Role::User, true, vec!["7A".into(), "class".into()])
    );
}

#[tokio::test]
async fn a_request_that_outlasts_its_admins_rights_changes_nothing() {
    let judge = Judge::new(0).await;
    let (accounts, ann) = (&judge.app.accounts, second_admin(&judge).await);
    accounts.update_user(&judge.as_admin(), "ann", dismissal()).await.unwrap();
    let come_back =
        UserChanges { admin: Some(true), disabled: Some(false), ..UserChanges::default() };
    assert!(matches!(accounts.update_user(&ann, "ann", come_back).await, Err(Error::Forbidden(_))));
}

#[tokio::test]
async fn changes_to_one_user_or_one_contest_at_the_same_moment_all_arrive() {
    let judge = Judge::new(0).await;
    let (app, admin) = (&judge.app, &judge.as_admin());
    judge.user("ann").await;
    let changes = [json!({"disabled": true}), json!({"quota": 5}), json!({"display_name": "Ann"})];
    let change = |it| app.accounts.update_user(admin, "ann", serde_json::from_value(it).unwrap());
    assert!(join_all(changes.map(change)).await.iter().all(Result::is_ok));
    let ann = app.accounts.user_named("ann").await.unwrap();
    assert_eq!((ann.disabled, ann.quota, &*ann.display_name), (true, Some(5), "Ann"));

    judge.add_problem("p").await;
    let rules = json!({"title": "t", "scoring": "icpc", "problems": ["p"], "starts_at": time(-60), "ends_at": time(60)});
    judge.add_contest("cup", rules).await;
    let later = |old: &ContestRules| {
        Ok(ContestRules { ends_at: old.ends_at.plus_seconds(60), ..old.clone() })
    };
    let extensions = join_all([(); 3].map(|()| app.contests.update(admin, "cup", later)));
    join(extensions, app.contests.set_frozen(admin, "cup", true, |_, _| Ok(()))).await.1.unwrap();
    let rules = app.contests.get(admin.actor(), "cup").await.unwrap().rules;
    assert_eq!((rules.ends_at, rules.freeze_at), (time(240), Some(time(0))));
}

#[tokio::test]
async fn two_merges_in_a_row_both_go_live_and_two_at_once_lose_nothing_in_silence() {
    let judge = Judge::new(0).await;
    judge.add_problem("p").await;
    let merge = |test: u32| {
        let files =
            ["in", "ans"].map(|ending| file(&format!("{test}.{ending}"), test.to_string())).into();
        let upload = SetUpload {
            files,
            tests: Some(TestsMode::Merge),
            publish: true,
            ..SetUpload::default()
        };
        judge.app.test_sets.import(judge.admin.actor(), Target::Existing("p"), upload)
    };
    merge(2).await.unwrap();
    merge(3).await.unwrap();
    let taken = join_all([merge(4), merge(5)]).await.iter().filter(|it| it.is_ok()).count();
    judge.drain().await;
    let live = judge.app.catalog.context(judge.admin.actor(), None, "p").await.unwrap().set;
    assert!(taken > 0);
    assert_eq!(live.spec.tests.len(), 3 + taken);
}
