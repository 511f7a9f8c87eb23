//! Private marks, on every page and route that the access tables know.

use super::*;

#[test]
fn a_student_learns_nothing_of_a_classmate_during_the_homework_or_after_it() {
    let course = Course::new(json!({}));
    let form = Form::files(WRONG).file("source", "a.py", "ada_wrote_this");
    let sent = course.ada.api_upload(&format!("{VENUE}/submissions"), form).json(201);
    course.bob.submit(VENUE, &RIGHT[..1]);
    let mark = json!({"score": 73.19, "comment": "Neatly argued"});
    course.prof.api_send("PUT", "/contests/week/marks/ada/double", mark).expect(200);
    let values = [
        ("contest", "week"),
        ("slug", "double"),
        ("group", "cs1"),
        ("user", "ada"),
        ("name", "ada"),
        ("id", id(&sent)),
    ];
    let secrets = ["Quill", "\"ada\"", ">ada<", "73.19", "Neatly", "ada_wrote_this"];
    for has_ended in [false, true] {
        if has_ended {
            course.try_change(json!({"ends_at": in_seconds(-1)})).expect(200);
        }
        for viewer in [&course.bob, &course.anonymous()] {
            assert_eq!(places_with(&everything_seen_by(viewer, &values), &secrets), [""; 0]);
        }
        let own = places_with(&everything_seen_by(&course.ada, &values), &["Neatly argued"]);
        for page in ["/marks", "/api/v1/me/marks", "/api/v1/me/data.zip", VENUE] {
            assert!(own.iter().any(|path| path == page), "{page} is not among {own:?}");
        }
        let board = items(&course.bob, "/contests/week/scoreboard");
        assert_eq!(pick_each(&board, "user rank"), json!([["bob", null]]));
        let practice = try_submit(&course.bob, "/problems/double", RIGHT);
        assert_eq!(practice.status, if has_ended { 201 } else { 403 });
    }
}

#[test]
fn the_form_for_homework_starts_with_private_marks_and_the_class() {
    let course = Course::without_homework();
    let form = course.prof.page("/admin/new-contest?homework=true&group=cs1");
    assert!(form.contains(r#"value="own" selected"#) && form.contains(r#"value="cs1" checked"#));
    assert!(!course.prof.page("/admin/new-contest").contains(r#"value="own" selected"#));
}
