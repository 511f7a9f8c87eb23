//! A short course, from a Canvas roster to a Canvas grade file.

use serde_json::json;

use super::{Browser, write_files};
use crate::support::{Server, in_seconds};

const ROSTER: &str = "Student,ID,SIS User ID,SIS Login ID,Section\r\n    Points Possible,,,,\r\n\
    \"One, Student\",11,001,one,CS 1\r\n\"Two, Student\",12,002,two,CS 1\r\n\
    \"Three, Student\",13,003,three,CS 1\r\n";
const HOUR: i64 = 3600;

fn local(seconds: i64) -> String {
    in_seconds(seconds)[..16].into()
}

/// Of the four tests, the first `right` are answered rightly.
fn hand_in(browser: &Browser, contest: &str, right: usize) {
    let output =
        |test| (format!("{test}.out"), if test <= right { 2 * test } else { 0 }.to_string());
    browser.go(&format!("/contests/{contest}/problems/double"));
    let files = write_files(browser.folder.path(), &[1, 2, 3, 4].map(output));
    browser.choose_files("#file", &files);
    browser.see_in(".pairing", "4.out");
    browser.press("Submit");
    browser.see_in("#verdict", if right == 4 { "Accepted" } else { "Wrong answer" });
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_teacher_an_assistant_and_three_students_get_the_marks_worked_out_by_hand() {
    let server = Server::with_flags(&["--registration", "closed"]);
    drop((server.admin(), server.user("helper")));
    let (prof, staff, student) =
        (server.teacher("prof"), Browser::open(&server), Browser::open(&server));
    let test =
        |n: u32| [(format!("{n}.in"), n.to_string()), (format!("{n}.ans"), (2 * n).to_string())];
    prof.add_problem("double", [1, 2, 3, 4].map(test).as_flattened());
    prof.api_post("/problems/double/settings", json!({"hidden": true})).expect(200);

    staff.become_user("prof");
    staff.click("header a[href='/admin/classes']");
    staff.press("Import a roster");
    staff.choose_files("#file", &write_files(staff.folder.path(), &[("grades.csv", ROSTER)]));
    staff.press("Preview");
    staff.see("New users: 3 of 3");
    staff.photograph("canvas-preview");
    staff.press("Import and show the slips");
    staff.see("Sign-in slips");
    let slips = staff.texts(".slip code");
    let sign_in = |slip: usize| student.sign_in(&slips[2 * slip], &slips[2 * slip + 1]);

    staff.go("/admin/classes");
    staff.press("CS 1");
    staff.press("Set homework");
    staff.fill(&[
        ("#title", "Week 1"),
        ("#time_zone", "UTC"),
        ("#assistants", "helper"),
        ("#late_percent", "10"),
    ]);
    staff.set("#starts_at", &local(-99 * HOUR));
    staff.set("#ends_at", &local(HOUR));
    staff.set("#late_until", &local(48 * HOUR));
    staff.click("[name=problems][value=double]");
    staff.fill(&[("[name='weight:double']", "0.2")]);
    staff.photograph("homework-form");
    staff.press("Create the contest");
    staff.see("Loses 10% of full marks for each day begun");

    sign_in(0);
    hand_in(&student, "week-1", 3);
    // The deadline was 30 hours ago after all, so all work is two days late, but for the first's.
    staff.press("Settings");
    staff.set("#ends_at", &local(-30 * HOUR));
    staff.click("main .primary");
    staff.see("Late work ends in");
    sign_in(1);
    student.go("/contests/week-1/problems/double");
    student.see_in("#late", "loses 20% of full marks");
    hand_in(&student, "week-1", 4);
    student.see_in("#mark", "80");
    student.photograph("late-submission");
    student.go("/contests/week-1/scoreboard");
    student.see("Student Two");
    assert!(!student.text("main").contains("Student One"));
    sign_in(2);
    hand_in(&student, "week-1", 1);

    staff.become_user("helper");
    staff.go("/contests/week-1/marks");
    staff.press("Student One");
    staff.see_in("#total", "11 of 20");
    staff.press("Give more time");
    staff.fill(&[("#extra_minutes", "2000")]);
    staff.click("[value=rule]");
    staff.see("2000");
    staff.photograph("assistant-controls");
    staff.go("/contests/week-1/marks");
    staff.press("Student Three");
    staff.fill(&[("#score-double", "42.5"), ("#comment-double", "The method is right.")]);
    staff.press("Save the mark");
    staff.see_in("#total", "8.5 of 20");
    staff.go("/contests/week-1/similarities");
    staff.see("The same wrong output");
    staff.photograph("similar");
    student.click("header a[href='/marks']");
    student.see("The method is right.");
    student.photograph("marked-by-hand");

    staff.become_user("prof");
    staff.go("/contests/week-1/manage");
    staff.press("Copy…");
    staff.set("#starts_at", &local(-HOUR));
    staff.press("Go on");
    staff.fill(&[
        ("#title", "Exam"),
        ("#window_minutes", "30"),
        ("#late_percent", ""),
        ("[name='weight:double']", ""),
    ]);
    staff.set("#late_until", "");
    staff.press("Create the contest");
    staff.see("30 minutes from your Start");
    student.go("/contests/exam");
    student.press("Start");
    student.see("Your time is running.");
    hand_in(&student, "exam", 2);

    // 75 x 0.2, then (100 - 20) x 0.2, then 42.5 x 0.2 and half of the exam.
    staff.go("/admin/classes");
    staff.press("CS 1");
    staff.see("58.5");
    staff.photograph("course-gradebook");
    staff.press("Export for Canvas");
    let file = String::from_utf8(staff.downloaded("grades-CS 1-canvas.csv")).unwrap();
    assert_eq!(
        Vec::from_iter(file.trim_start_matches('\u{feff}').lines()),
        [
            "Student,ID,SIS User ID,SIS Login ID,Section,Week 1,Exam",
            "Points Possible,,,,,20,100",
            "\"One, Student\",11,001,one,CS 1,15,0",
            "\"Three, Student\",13,003,three,CS 1,8.5,50",
            "\"Two, Student\",12,002,two,CS 1,16,0",
        ]
    );
    staff.press("8.5");
    staff.see("The outputs earned 25.");
}
