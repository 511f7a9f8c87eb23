//! What the access tables cannot say about teachers and assistants.

use super::*;

#[test]
fn a_roster_gives_a_teacher_no_hold_on_an_account_that_it_did_not_make() {
    let course = Course::new(json!({}));
    let (rival, admin) = (course.teacher("rival"), course.admin());
    let sent = course.ada.submit(VENUE, RIGHT);
    let roster = "name,display_name,email,password\n\
                  ada,Mine,rival@school.example,taken over\nprof,Mine,,taken over\nadmin,Mine,,taken over";
    let before = pick_each(&items(admin, "/users"), "name display_name email role");
    let imported = import(&rival, "?group=trap", roster).expect(200).text();
    assert!(!imported.contains("quill@") && !imported.contains("cs1"), "{imported}");
    assert_eq!(pick_each(&items(admin, "/users"), "name display_name email role"), before);
    rival.post("/admin/roster/slips", &[("group", "trap")]).expect(200);
    for name in ["ada", "prof", "admin"] {
        rival.api_post(&format!("/users/{name}/reset-password"), json!({})).refusal(403);
        let guess = json!({"name": name, "password": "taken over"});
        course.anonymous().api_post("/login", guess).refusal(401);
    }
    course.ada.api_get("/me").expect(200);
    rival.api_get(&format!("/submissions/{}", id(&sent))).refusal(404);
    assert!(!grades(&rival, "trap", "plain").concat().join(",").contains("quill@"));
    assert_refused(import(&rival, "?group=cs1", "name\nspy"), 403, "somebody else's");
    assert_refused(import(&rival, "", "name\nloner"), 422, "needs a group");

    // Her password would now open another teacher's work too.
    course.prof.api_post("/users/ada/reset-password", json!({})).refusal(403);
    course.prof.api_post("/users/bob/reset-password", json!({})).expect(200);
}

#[test]
fn a_colleague_sees_nothing_until_it_is_shared() {
    let course = Course::new(json!({"title": "Secret week"}));
    let (colleague, prof) = (course.teacher("colleague"), &course.prof);
    prof.api_post("/problems/double/settings", json!({"title": "Secret sum"})).expect(200);
    let sent = course.ada.submit(VENUE, RIGHT);
    let values = [("contest", "week"), ("slug", "double"), ("group", "cs1"), ("id", id(&sent))];
    let secrets = ["Secret week", "Secret sum", "Ada Quill", "quill@", id(&sent)];
    assert_eq!(places_with(&everything_seen_by(&colleague, &values), &secrets), [""; 0]);
    assert!(places_with(&everything_seen_by(prof, &values), &secrets).len() > 20);
    let refusal = set_work(&colleague, "theft", json!({})).json(422)["errors"].to_string();
    assert!(refusal.contains("not one of your groups") && refusal.contains("no problem named"));

    let both = json!({"owners": ["prof", "colleague"]});
    prof.api_post("/problems/double/settings", both.clone()).expect(200);
    prof.api_post("/groups/cs1/settings", both.clone()).expect(200);
    course.try_change(both).expect(200);
    set_work(&colleague, "next", json!({})).expect(201);
    assert_eq!(grades(&colleague, "cs1", "plain")[1][5..], ["100", "0", "100"]);
    assert_refused(course.try_change(json!({"owners": ["ada"]})), 422, "neither a teacher");

    course.admin().api_post("/users/colleague/settings", json!({"role": "user"})).expect(200);
    colleague.api_get("/problems/double/export").refusal(403);
    colleague.api_get(&format!("/submissions/{}", id(&sent))).refusal(404);
}

#[test]
fn a_public_problem_is_lent_without_its_answers_and_locked_only_for_the_class() {
    let course = Course::without_homework();
    let (admin, prof, outsider) = (course.admin(), &course.prof, course.user("outsider"));
    admin.add_problem("public", &[("1.in", "1\n"), ("1.ans", "hidden-answer\n")]);
    set_work(prof, "week", json!({"problems": ["public"], "feedback": "full"})).expect(201);
    let (venue, guess) = ("/contests/week/problems/public", [("1.out", "guess")]);
    let sent = course.ada.submit(venue, &guess);
    let values = [("contest", "week"), ("slug", "public"), ("id", id(&sent)), ("test", "1")];
    for viewer in [prof, &course.ada] {
        assert_eq!(places_with(&everything_seen_by(viewer, &values), &["hidden-answer"]), [""; 0]);
    }
    assert!(!places_with(&everything_seen_by(admin, &values), &["hidden-answer"]).is_empty());
    try_submit(&course.ada, "/problems/public", &guess).refusal(403);
    outsider.submit("/problems/public", &guess);

    // The teacher's contest is no way round the lock of the owner's.
    let rules = json!({"problems": ["public"], "groups": [], "scoreboard": null});
    set_work(admin, "final", rules).expect(201);
    for user in [prof, &course.ada] {
        try_submit(user, venue, &guess).refusal(403);
    }
}

#[test]
fn an_assistant_is_audited_and_never_ranked_and_loses_access_at_once() {
    let course = Course::without_homework();
    let helper = course.user("helper");
    course.admin().api_post("/users/helper/settings", json!({"groups": ["cs1"]})).expect(200);
    set_work(&course.prof, "week", json!({"assistants": ["helper"]})).expect(201);
    let sent = format!("/submissions/{}", id(&course.ada.submit(VENUE, WRONG)));
    helper.submit(VENUE, RIGHT);
    let asked = course.ada.api_post("/contests/week/questions", json!({"question": "?"})).json(201);
    let reply = format!("/contests/week/questions/{}/reply", asked["id"]);
    helper.api_post(&reply, json!({"body": "No."})).expect(200);
    helper.api_send("PUT", "/contests/week/rulings/ada", json!({"extra_minutes": 5})).expect(200);
    helper.api_send("PUT", "/contests/week/marks/ada/double", json!({"score": 70})).expect(200);
    helper.api_post(&format!("{sent}/void"), json!({"void": true})).expect(200);
    let audit = items(course.admin(), "/audit");
    assert_eq!(audit.iter().filter(|line| line["user"] == "helper").count(), 4, "{audit:?}");
    let board = items(&course.prof, "/contests/week/scoreboard");
    assert_eq!(pick_each(&board, "user score"), json!([["ada", 70.0], ["bob", 0.0]]));
    assert_eq!(grades(&course.prof, "cs1", "plain")[3][5], "");

    course.try_change(json!({"assistants": []})).expect(200);
    helper.api_get(&sent).refusal(404);
    helper.api_get("/contests/week/marks/ada").refusal(403);
}

#[test]
fn the_admin_flag_and_the_role_agree() {
    let course = Course::without_homework();
    let change = |to: Value| course.admin().api_post("/users/bob/settings", to);
    for (to, expected) in [
        (json!({"role": "teacher"}), json!(["teacher", false])),
        (json!({"admin": false}), json!(["teacher", false])),
        (json!({"admin": true}), json!(["admin", true])),
        (json!({"admin": false}), json!(["user", false])),
    ] {
        assert_eq!(pick(&change(to).json(200), "role admin"), expected);
    }
    change(json!({"role": "teacher", "admin": true})).refusal(422);
}

#[test]
fn a_lender_who_hides_a_problem_neither_changes_nor_sees_the_borrowers_marks() {
    let course = Course::without_homework();
    let lender = course.teacher("lender");
    lender.add_problem("lent", TESTS);
    set_work(&course.prof, "week", json!({"problems": ["lent"]})).expect(201);
    course.ada.submit("/contests/week/problems/lent", WRONG);
    let tallies = |viewer| items(viewer, "/problems/lent/statistics")[0]["wrong"].clone();
    assert_eq!([&lender, course.admin()].map(tallies), [0, 1]);
    lender.api_post("/problems/lent/settings", json!({"hidden": true})).expect(200);
    let other = Form::files(&[("1.in", "1\n"), ("1.ans", "9\n")]).text("publish", "true");
    assert_eq!(lender.api_upload("/problems/lent/test-sets", other).json(201)["live"], true);
    assert_eq!(course.mark("ada"), 66.67);
    course.ada.submit("/contests/week/problems/lent", RIGHT);
    assert_eq!(course.mark("ada"), 100.0);
}

/// As on a kernel that has no Landlock.
#[cfg(target_os = "linux")]
#[test]
fn only_admins_upload_programs_where_they_cannot_be_confined() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let start = || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let absent = SeccompAction::Errno(libc::ENOSYS as u32);
        let machine = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, machine).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        Server::with_flags(&["--allow-unconfined"])
    };
    let server = std::thread::spawn(start).join().unwrap();
    let (prof, admin) = (server.teacher("prof"), server.admin());
    prof.add_problem("double", TESTS);
    let solver = || Form::default().file("solver", "solver.rs", "fn main() {}");
    let upload = |by: &Client| by.upload("/api/v1/problems/double/test-sets", solver());
    assert_refused(upload(&prof), 403, "only admins");
    upload(admin).expect(201);
}
