//! Personal windows. What needs time to pass is in the model-based test.

use super::*;
use crate::contests::time;

#[test]
fn nothing_shows_before_start_and_a_second_start_gains_no_time() {
    let rules = json!({"window_minutes": 30, "scoring": "icpc", "scoreboard": "participants"});
    let mut course = Course::new(rules);
    let texts = json!({"title": "Secret sum", "statement": "Secret words"});
    course.prof.api_post("/problems/double/settings", texts).expect(200);
    let started = course.ada.api_post("/contests/week/start", json!({})).json(200);
    assert_eq!(
        time(&started["deadline"]).duration_since(time(&started["started_at"])).as_mins(),
        30
    );
    course.ada.submit(VENUE, RIGHT);
    let asked = json!({"question": "Secret doubt?"});
    let asked = course.ada.api_post("/contests/week/questions", asked).json(201);
    let reply = format!("/contests/week/questions/{}/reply", asked["id"]);
    course.prof.api_post(&reply, json!({"body": "Secret hint", "public": true})).expect(200);

    let (values, secrets) = (
        [("contest", "week"), ("slug", "double")],
        ["Secret sum", "Secret words", "Secret doubt", "Secret hint", "Ada Quill"],
    );
    assert_eq!(places_with(&everything_seen_by(&course.bob, &values), &secrets), [""; 0]);
    try_submit(&course.bob, VENUE, RIGHT).refusal(404);
    course.bob.api_post("/contests/week/start", json!({})).expect(200);
    assert!(places_with(&everything_seen_by(&course.bob, &values), &secrets).len() > 10);
    // The contest began nine days ago.
    let leader = &items(&course.bob, "/contests/week/scoreboard")[0];
    assert!(leader["user"] == "ada" && leader["penalty"].as_i64() < Some(5), "{leader}");

    course.server.kill();
    course.server.start_again();
    let again = course.ada.api_post("/contests/week/start", json!({})).json(200);
    assert_eq!(again["deadline"], started["deadline"]);
}

#[test]
fn a_team_shares_a_window_which_the_end_cuts_short_and_extra_time_lengthens() {
    let course = Course::new(json!({"window_minutes": 90, "team_size": 2}));
    let team = course.ada.api_post("/contests/week/teams", json!({"name": "Red"})).json(201);
    let join =
        |user: &Client| user.api_post("/contests/week/teams/join", json!({"code": team["code"]}));
    join(&course.bob).expect(200);
    let started = course.ada.api_post("/contests/week/start", json!({})).json(200);
    assert_eq!(started["deadline"], started["ends_at"]);
    course
        .prof
        .api_send("PUT", "/contests/week/rulings/ada", json!({"extra_minutes": 7}))
        .expect(200);
    let bobs = course.bob.api_get("/contests/week").json(200);
    assert_eq!(bobs["started_at"], started["started_at"]);
    assert_eq!(time(&bobs["deadline"]).duration_since(time(&bobs["ends_at"])).as_mins(), 7);
    // Alone, he could start afresh, knowing the problems.
    course.bob.api_post("/contests/week/teams/leave", json!({})).refusal(409);
}
