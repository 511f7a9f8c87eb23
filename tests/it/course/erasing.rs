//! A person's own data, and what is left when they are erased.

use std::io::Read;

use super::*;
use crate::support::faults::{assert_sound, large};

const TRACES: [&str; 8] = [
    "quill",
    "Quill",
    "ID-0042",
    "her_source",
    "her_output",
    "her_large",
    "her_question",
    "her_comment",
];

/// Leaves each of the traces. Returns her submission.
fn be_busy(course: &Course) -> Value {
    let renamed = json!({"name": "quill", "external_id": "ID-0042"});
    course.admin().api_post("/users/ada/settings", renamed).expect(200);
    let outputs =
        [("1.out", "her_output".into()), ("2.out", "4".into()), ("10.out", large("her_large"))];
    let form = Form::files(&outputs).file("source", "quill.py", "her_source");
    let sent = course.ada.api_upload(&format!("{VENUE}/submissions"), form).json(201);
    let question = json!({"question": "her_question"});
    let asked = course.ada.api_post("/contests/week/questions", question).json(201);
    let (prof, reply) = (&course.prof, format!("/contests/week/questions/{}/reply", asked["id"]));
    prof.api_post(&reply, json!({"body": "Yes, Ada Quill."})).expect(200);
    prof.api_send("PUT", "/contests/week/rulings/quill", json!({"extra_minutes": 5})).expect(200);
    let mark = json!({"score": 40, "comment": "her_comment"});
    prof.api_send("PUT", "/contests/week/marks/quill/double", mark).expect(200);
    sent
}

/// Unpacked, so that the database's free pages are searched too.
fn backup_of(server: &Server) -> String {
    let (file, mut bytes) = (server.data().with_file_name("backup.tar.gz"), Vec::new());
    assert_eq!(
        crate::support::faults::command(&server.data(), &["backup", file.to_str().unwrap()]).0,
        0
    );
    flate2::read::GzDecoder::new(std::fs::File::open(file).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn a_user_can_download_all_that_is_theirs() {
    let course = Course::new(json!({}));
    be_busy(&course);
    let [hers, his] = [&course.ada, &course.bob].map(|it| all_text(&it.api_get("/me/data.zip")));
    assert_eq!(TRACES.map(|it| (hers.contains(it), his.contains(it))), [(true, false); 8]);
    assert!(!hers.contains("argon2"));
}

#[test]
fn nothing_names_an_erased_person_and_the_others_keep_their_places() {
    let mut course = Course::new(json!({"scoreboard": "participants"}));
    let (sent, admin) = (be_busy(&course), course.admin().clone());
    course.bob.submit(VENUE, &RIGHT[..1]);
    let values = [("contest", "week"), ("slug", "double"), ("group", "cs1"), ("id", id(&sent))];
    assert!(places_with(&everything_seen_by(&admin, &values), &TRACES).len() > 10);
    let before = backup_of(&course);
    assert_eq!(TRACES.map(|trace| before.contains(trace)), [true; 8]);

    delete(&admin, "/users/quill").expect(204);
    course.ada.api_get("/me").refusal(401);
    assert_eq!(places_with(&everything_seen_by(&admin, &values), &TRACES), [""; 0]);
    assert!(!admin.api_get("/audit?limit=200").text().contains("ada"));
    let after = backup_of(&course);
    assert_eq!(Vec::from_iter(TRACES.into_iter().filter(|trace| after.contains(trace))), [""; 0]);
    let board = || pick_each(&items(&admin, "/contests/week/scoreboard"), "rank user score");
    let expected = json!([[1, "(erased)", 40.0], [2, "bob", 33.33]]);
    assert_eq!(board(), expected);

    course
        .prof
        .api_upload(
            "/problems/double/test-sets",
            Form::files(TESTS).text("publish", "true").text("reason", "again"),
        )
        .expect(201);
    assert!(items(&course.user("quill"), "/submissions").is_empty());
    course.server.stop();
    assert_sound(&course.data());
    course.server.start_again();
    assert_eq!(board(), expected);
    assert_refused(delete(&admin, "/users/admin"), 409, "without an admin");
}

#[test]
fn a_team_keeps_what_an_erased_member_sent() {
    let course = Course::new(json!({"team_size": 2}));
    let team = course.ada.api_post("/contests/week/teams", json!({"name": "Red"})).json(201);
    course.bob.api_post("/contests/week/teams/join", json!({"code": team["code"]})).expect(200);
    let sent = format!("/submissions/{}", id(&course.ada.submit(VENUE, RIGHT)));
    delete(course.admin(), "/users/ada").expect(204);
    assert_eq!(course.bob.api_get(&sent).json(200)["user"], "(erased)");
    assert_eq!(course.bob.api_get(&format!("{sent}/outputs/1")).expect(200).text(), "2\n");
    assert_eq!(
        grades(&course.prof, "cs1", "plain")[1..].concat(),
        ["bob", "Bob Reed", "", "", "", "100", "100"]
    );
}

#[test]
fn others_words_lose_the_name_and_nothing_else() {
    let course = Course::new(json!({}));
    let (prof, admin) = (&course.prof, course.admin());
    import(prof, "?group=cs1", "name,display_name\nweek,the").expect(200);
    let plain = "Redo the test this week.";
    prof.api_post("/contests/week/announcements", json!({"body": plain})).expect(201);
    let question = json!({"question": "Can I work with Ada Quill (ada)?"});
    course.bob.api_post("/contests/week/questions", question).expect(201);
    let mark = json!({"score": 5, "comment": "Copied from Ada Quill"});
    prof.api_send("PUT", "/contests/week/marks/bob/double", mark).expect(200);
    for name in ["week", "ada"] {
        delete(admin, &format!("/users/{name}")).expect(204);
    }
    let texts = ["/contests/week/messages", "/contests/week/marks/bob", "/audit"];
    let texts = texts.map(|path| admin.api_get(path).text()).concat();
    for kept in
        [plain, "with (erased) ((erased))?", "Copied from (erased)", "bob in week, on double"]
    {
        assert!(texts.contains(kept), "{kept} is not in {texts}");
    }
    assert!(!backup_of(&course).contains("Quill"));
}
