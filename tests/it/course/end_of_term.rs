//! Copying, archiving, renaming and deleting.

use super::*;
use crate::contests::time;
use crate::support::faults::assert_sound;

#[test]
fn a_copy_has_the_rules_at_new_times_and_none_of_the_work() {
    let late = json!({"until": in_seconds(DAY), "percent": 5.0, "per": "hour"});
    let course = Course::new(json!({"late": late, "weights": {"double": 2}}));
    course.ada.submit(VENUE, RIGHT);
    import(&course.prof, "?group=cs2", "name\ncy").expect(200);
    let wish = json!({"slug": "again", "starts_at": in_seconds(-HOUR), "groups": ["cs2"]});
    let copy = course.prof.api_post("/contests/week/copy", wish.clone()).json(201);
    let original = course.prof.api_get("/contests/week").json(200);
    let moved = |at: &str| {
        time(copy.pointer(at).unwrap()).duration_since(time(original.pointer(at).unwrap()))
    };
    assert_eq!(["/ends_at", "/late/until"].map(moved), [moved("/starts_at"); 2]);
    let same = "problems weights scoreboard owners";
    assert_eq!(pick(&copy, same), pick(&original, same));
    let board = items(&course.prof, "/contests/again/scoreboard");
    assert_eq!(pick_each(&board, "user score"), json!([["cy", 0.0]]));
    course.prof.api_post("/contests/week/copy", wish.clone()).refusal(409);
    let misspelt = merged(wish, json!({"slug": "third", "grups": []}));
    assert_refused(course.prof.api_post("/contests/week/copy", misspelt), 422, "grups");
}

#[test]
fn what_is_archived_or_renamed_keeps_its_marks() {
    let course = Course::new(json!({}));
    let prof = &course.prof;
    course.ada.submit(VENUE, RIGHT);
    let archive = || prof.api_post("/contests/week/archive", json!({"archived": true}));
    assert_refused(archive(), 409, "over");
    course.try_change(json!({"ends_at": in_seconds(-1)})).expect(200);
    archive().expect(200);
    prof.api_post("/groups/cs1/settings", json!({"archived": true})).expect(200);
    let lengths = ["/contests", "/contests?archived=true", "/groups", "/groups?archived=true"];
    assert_eq!(lengths.map(|list| items(prof, list).len()), [0, 1, 0, 1]);
    assert_eq!(course.mark("ada"), 100.0);

    prof.api_post("/groups/cs1/settings", json!({"name": "cs1-old"})).expect(200);
    course.admin().api_post("/users/ada/settings", json!({"name": "quill"})).expect(200);
    course.admin().api_post("/users/bob/settings", json!({"name": "QUILL"})).refusal(422);
    assert_eq!(course.ada.api_get("/me").json(200)["name"], "quill");
    assert_eq!(items(&course.ada, "/contests/week/scoreboard")[0]["user"], "quill");
    let rows = grades(prof, "cs1-old", "plain");
    assert_eq!([&rows[2][0], &rows[2][5]], ["quill", "100"]);

    // Those who take the old names get nothing with them.
    import(&course.teacher("heir"), "?group=cs1", "name\nada").expect(200);
    let namesake = course.token_for("ada");
    namesake.api_get("/contests/week").refusal(404);
    assert!(items(&namesake, "/submissions").is_empty());
}

#[test]
fn a_deleted_slug_is_free_and_its_heir_inherits_nothing() {
    let mut course = Course::new(json!({}));
    let prof = course.prof.clone();
    let sent = course.ada.submit(VENUE, RIGHT);
    prof.api_send("PUT", "/contests/week/marks/bob/double", json!({"score": 9})).expect(200);
    let inputs = course.ada.api_get(&format!("{VENUE}/inputs.zip")).expect(200);
    assert_eq!(course.mark("ada"), 100.0);
    assert_refused(delete(&prof, "/problems/double"), 409, "week");
    assert_refused(delete(&prof, "/contests/week"), 409, "with_submissions");
    assert!(prof.page("/contests/week/delete").contains("Marks set by hand: 1"));
    delete(&prof, "/contests/week?with_submissions=true").expect(204);
    course.ada.api_get(&format!("/submissions/{}", id(&sent))).refusal(404);
    prof.submit("/problems/double", RIGHT);
    delete(&prof, "/problems/double").expect(204);
    delete(course.admin(), "/problems/double").refusal(404);
    delete(course.admin(), "/problems/integer-game").expect(204);

    prof.add_problem("double", &[("1.in", "other\n"), ("1.ans", "5\n")]);
    set_work(&prof, "week", json!({})).expect(201);
    assert_eq!([course.mark("ada"), course.mark("bob")], [0.0, 0.0]);
    let stale = course.ada.with_header("if-none-match", inputs.header("etag"));
    assert!(all_text(&stale.api_get(&format!("{VENUE}/inputs.zip")).expect(200)).contains("other"));
    assert_eq!(course.ada.submit(VENUE, &RIGHT[..1])["verdict"], "wrong_answer");
    assert_eq!(prof.api_get("/problems/double").json(200)["progress"]["score"], 0.0);
    course.server.stop();
    assert_sound(&course.data());
    course.server.start_again();
    prof.api_get("/problems/integer-game").refusal(404);
}

#[test]
fn a_stale_page_deletes_nothing_that_it_did_not_list() {
    let course = Course::new(json!({}));
    let seen = || {
        let page = course.prof.page("/contests/week/delete");
        page.split(r#"name="seen" value=""#).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let confirm = |seen: &str| course.prof.post("/contests/week/delete", &[("seen", seen)]).status;
    let empty = seen();
    course.ada.submit(VENUE, RIGHT);
    assert_eq!([confirm(&empty), confirm(&seen())], [409, 303]);
    set_work(&course.prof, "week", json!({})).expect(201);
    assert_eq!(confirm(&empty), 409);
}
