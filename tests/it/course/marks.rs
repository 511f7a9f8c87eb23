//! Late work, weights and marks by hand. Each of `double`'s three tests is worth 33.33.

use super::*;

fn late_by(seconds: i64) -> Value {
    json!({"ends_at": in_seconds(-seconds), "late": {"until": in_seconds(DAY), "percent": 10, "per": "day"}})
}

#[test]
fn late_work_loses_for_each_day_begun_and_is_marked_again_when_a_deadline_moves() {
    let course = Course::new(late_by(DAY + HOUR));
    assert!(course.ada.page(VENUE).contains("loses <b>20%</b> of full marks"));
    assert_eq!(course.ada.api_get(VENUE).json(200)["late_loss"], 20.0);
    let sent = course.ada.submit(VENUE, RIGHT);
    assert_eq!(pick(&sent, "late late_loss uncounted"), json!([true, 20.0, null]));
    let bobs = course.bob.submit(VENUE, WRONG);
    assert_eq!([course.mark("ada"), course.mark("bob")], [80.0, 46.67]);
    try_submit(&course.ada, "/problems/double", RIGHT).refusal(403);

    let more_time = |minutes: i64| {
        let ruling = json!({"extra_minutes": minutes});
        course.prof.api_send("PUT", "/contests/week/rulings/ada", ruling).expect(200);
        course.mark("ada")
    };
    assert_eq!([120, 26 * 60, 0].map(more_time), [90.0, 100.0, 80.0]);
    for (ago, marks) in
        [(HOUR, [90.0, 56.67]), (-HOUR, [100.0, 66.67]), (7 * DAY + HOUR, [20.0, 0.0])]
    {
        course.try_change(json!({"ends_at": in_seconds(-ago)})).expect(200);
        assert_eq!([course.mark("ada"), course.mark("bob")], marks, "{ago}");
    }
    course.prof.api_post(&format!("/submissions/{}/accept-late", id(&bobs)), json!({})).expect(200);
    assert_eq!([course.mark("ada"), course.mark("bob")], [20.0, 66.67]);
}

#[test]
fn late_work_costs_tries_until_its_time_is_up() {
    let course = Course::new(merged(late_by(HOUR), json!({"max_tries": 1})));
    course.ada.submit(VENUE, WRONG);
    assert!(try_submit(&course.ada, VENUE, RIGHT).status >= 400);
    let over = json!({"late": {"until": in_seconds(-1), "percent": 10, "per": "day"}});
    course.try_change(over).expect(200);
    assert_eq!(course.bob.submit(VENUE, RIGHT)["uncounted"], "late");
    assert_eq!(course.mark("bob"), 0.0);
}

#[test]
fn a_mark_by_hand_comes_after_the_loss_and_before_the_weight() {
    let mut course = Course::new(merged(late_by(HOUR), json!({"weights": {"double": 0.5}})));
    course.ada.submit(VENUE, WRONG);
    assert_eq!(course.mark("ada"), 28.335);
    let set = |name: &str, mark: Value| {
        course.prof.api_send("PUT", &format!("/contests/week/marks/{name}/double"), mark)
    };
    set("ada", json!({"score": 80, "comment": "<b>Good</b> method"})).expect(200);
    set("bob", json!({"score": 10})).expect(200);
    course.ada.submit(VENUE, RIGHT);
    for score in [-1.0, 100.5] {
        set("ada", json!({"score": score})).refusal(422);
    }
    set("prof", json!({"score": 1})).refusal(422);
    let page = course.ada.page("/marks");
    assert!(page.contains("Good") && !page.contains("<b>Good"));
    course.server.kill();
    course.server.start_again();
    assert_eq!([course.mark("ada"), course.mark("bob")], [40.0, 5.0]);
    delete(&course.prof, "/contests/week/marks/ada/double").expect(200);
    assert_eq!(course.mark("ada"), 45.0);
}

#[test]
fn rules_that_cannot_go_together_are_refused() {
    let course = Course::without_homework();
    let late = late_by(HOUR);
    for (rules, words) in [
        (merged(late.clone(), json!({"scoring": "icpc"})), "needs `points`"),
        (merged(late.clone(), json!({"counting": "last"})), "not the last"),
        (merged(late.clone(), json!({"window_minutes": 5})), "personal windows"),
        (merged(late, json!({"ends_at": in_seconds(2 * DAY)})), "must end after"),
        (json!({"scoring": "icpc", "weights": {"double": 2}}), "need `points`"),
        (json!({"weights": {"double": -1}}), "A weight is"),
        (json!({"weights": {"other": 2}}), "not among the problems"),
        (json!({"window_minutes": 0}), "from a minute"),
        (json!({"assistants": ["nobody"]}), "no user named nobody"),
    ] {
        assert_refused(set_work(&course.prof, "week", rules), 422, words);
    }
    set_work(&course.prof, "week", json!({"scoring": "icpc"})).expect(201);
    course
        .prof
        .api_send("PUT", "/contests/week/marks/ada/double", json!({"score": 1}))
        .refusal(422);
}

#[test]
fn a_client_that_knows_nothing_of_the_new_rules_leaves_them_as_they_are() {
    let course = Course::new(merged(late_by(HOUR), json!({"weights": {"double": 2}})));
    let before = course.prof.api_get("/contests/week").json(200);
    let fields = ["title", "scoring", "problems", "groups", "starts_at", "ends_at"];
    let released = Value::from_iter(fields.map(|field| (field, before[field].clone())));
    let after = course.prof.api_send("PUT", "/contests/week", released).json(200);
    let kept = "late weights owners scoreboard";
    assert_eq!(pick(&after, kept), pick(&before, kept));
}

#[test]
fn the_gradebook_has_only_what_was_set_for_the_class_and_icpc_by_problems_solved() {
    let course = Course::new(json!({"weights": {"double": 2}}));
    let quiz = json!({"scoring": "icpc", "starts_at": in_seconds(-HOUR)});
    set_work(&course.prof, "quiz", quiz).expect(201);
    set_work(&course.prof, "open", json!({"groups": []})).expect(201);
    set_work(&course.prof, "next", json!({"starts_at": in_seconds(60)})).expect(201);
    for contest in ["week", "quiz", "open"] {
        course.ada.submit(&format!("/contests/{contest}/problems/double"), RIGHT);
        course.bob.submit(&format!("/contests/{contest}/problems/double"), WRONG);
    }
    let rows = grades(&course.prof, "cs1", "plain");
    let marks = Vec::from_iter(rows.iter().map(|row| row[5..].join(" ")));
    assert_eq!(marks, ["week quiz total", "200 1 201", "133.34 0 133.34"]);
    let own = pick_each(&items(&course.ada, "/me/marks"), "contest mark out_of");
    assert_eq!(own, json!([["week", 200.0, 200.0], ["quiz", 1.0, 1.0]]));
    assert!(course.prof.page("/admin/classes/cs1").contains(r#"href="/contests/week/marks/bob""#));
}

#[test]
fn staff_get_a_folder_for_each_person_and_see_what_is_alike() {
    let course = Course::new(json!({}));
    import(&course.prof, "?group=cs1", "name\ncy").expect(200);
    let send = |user: &Client, outputs, source: &str| {
        let form = Form::files(outputs).file("source", "main.py", source);
        user.api_upload(&format!("{VENUE}/submissions"), form).expect(201);
    };
    send(&course.ada, WRONG, "print(n * 2)\n");
    send(&course.ada, WRONG, "print(n * 2)\n");
    send(&course.bob, WRONG, "print(n+n)");
    send(&course.token_for("cy"), RIGHT, "\u{feff}print( n*2 )\r\n\r\n");
    let alike = |it: &Value| {
        json!([it["kind"], it["names"], pick_each(it["senders"].as_array().unwrap(), "user")])
    };
    assert_eq!(
        Vec::from_iter(items(&course.prof, "/contests/week/similarities").iter().map(alike)),
        [
            json!(["source", ["main.py"], [["ada"], ["cy"]]]),
            json!(["wrong_output", ["1"], [["ada"], ["bob"]]])
        ]
    );
    let files = unzip(&course.prof.api_get("/contests/week/submissions.zip").expect(200).body);
    assert_eq!(files.len(), 4 * 4 + 1);
    for (path, text) in
        [("ada/double/002/1.out", "3\n"), ("bob/double/001/source/main.py", "print(n+n)")]
    {
        assert!(files.contains(&(path.into(), text.into())), "{path}");
    }
}

#[test]
fn a_mark_by_hand_is_never_above_full_marks_or_given_to_a_namesake() {
    let course = Course::new(json!({}));
    let (prof, admin) = (&course.prof, course.admin());
    let page = prof.page("/contests/week/marks/ada");
    let whose = page.split(r#"name="whose" value=""#).nth(1).unwrap().split('"').next().unwrap();
    let save =
        || prof.post("/contests/week/marks/ada/double", &[("whose", whose), ("score", "77")]);
    save().expect(303);
    for (from, to) in [("ada", "first"), ("bob", "ada")] {
        admin.api_post(&format!("/users/{from}/settings"), json!({"name": to})).expect(200);
    }
    save().expect(409);
    assert_eq!([course.mark("first"), course.mark("ada")], [77.0, 0.0]);

    let tests = ["1", "2", "10"].map(|name| json!({"name": name, "group": "all"}));
    let settings =
        json!({"groups": [{"name": "all", "points": 10, "aggregation": "sum"}], "tests": tests})
            .to_string();
    prof.api_upload("/problems/double/test-sets", Form::default().text("settings", &settings))
        .expect(201);
    assert_refused(
        prof.api_post("/problems/double/test-sets/2/publish", json!({})),
        409,
        "a mark of 77",
    );
}

#[test]
fn a_mark_by_hand_shows_while_relative_points_are_kept_back() {
    let course = Course::new(json!({"problems": ["round-trip"]}));
    course
        .prof
        .api_send("PUT", "/contests/week/marks/ada/round-trip", json!({"score": 55}))
        .expect(200);
    assert_eq!(course.mark("ada"), 55.0);
}

#[test]
fn a_grade_file_waits_for_the_work_that_was_sent_before_it() {
    let course = Course::without_homework();
    let right = crate::support::faults::add_slow(&course);
    set_work(&course.prof, "week", json!({"problems": ["slow"]})).expect(201);
    crate::support::faults::enqueue(&course.ada, "/contests/week/problems/slow", &right);
    assert_eq!(course.mark("ada"), 100.0);
}
