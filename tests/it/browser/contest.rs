use super::{Browser, write_files};
use crate::support::{Server, in_seconds, solve};

/// Starts an attempt, and sends its right answer or a spoilt one.
fn attempt(browser: &Browser, right: bool) {
    browser.go("/contests/friday-round");
    browser.press("A. Integer Game");
    browser.press("Start an attempt");
    browser.press("Download attempt.in");
    let mut output = solve("integer-game", &browser.downloaded("attempt.in"));
    output.extend(if right { "" } else { "Case 99: S\n" }.bytes());
    browser.choose_files("#file", &write_files(browser.folder.path(), &[("mine.txt", output)]));
    browser.see_in(".pairing", "was read as UTF-8");
    browser.press("Submit");
    browser.see_in("#verdict", if right { "Accepted" } else { "Wrong answer" });
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_contest_runs_from_roster_to_unfrozen_export() {
    let server = Server::with_flags(&["--registration", "closed"]);
    server.admin();
    let (teacher, pupil) = (Browser::open(&server), Browser::open(&server));
    teacher.become_user("admin");
    teacher.go("/admin");
    teacher.press("Import a class");
    let roster = "\u{feff}Class list;;\r\nname;display_name;group\r\none;Pupil One;7b\r\ntwo;=1+1;7b\r\nthree;<b>x</b>;7b\r\n";
    teacher.choose_files("#file", &write_files(teacher.folder.path(), &[("7b.csv", roster)]));
    teacher.press("Preview");
    teacher.see("New users: 3 of 3");
    teacher.photograph("roster-preview");
    teacher.press("Import and show the slips");
    teacher.see("Sign-in slips");
    teacher.photograph("slips");
    let slips = teacher.texts(".slip code");
    let sign_in = |slip: usize| pupil.sign_in(&slips[2 * slip], &slips[2 * slip + 1]);

    teacher.press("Set a contest or homework");
    teacher.fill(&[("#title", "Friday Round"), ("#time_zone", "UTC")]);
    teacher.set("#starts_at", &in_seconds(-60)[..16]);
    teacher.set("#ends_at", &in_seconds(3600)[..16]);
    teacher.set("#scoring", "icpc");
    teacher.set("#attempts", "true");
    teacher.set("#scoreboard", "");
    ["[value=integer-game]", "[value='7b']"].iter().for_each(|choice| teacher.click(choice));
    teacher.press("Create the contest");
    teacher.see("everyone who has outjudge has its solver");
    teacher.press("Scoreboard");
    teacher.see("<b>x</b>");

    sign_in(0);
    attempt(&pupil, false);
    attempt(&pupil, true);
    teacher.see_in(".standings .first", "2 tries");
    pupil.go("/contests/friday-round/messages");
    pupil.fill(&[("#question", "Can a number be empty?")]);
    pupil.press("Ask");
    pupil.see("No reply yet.");
    teacher.press("Messages");
    teacher.fill(&[("#messages [name=body]", "No, never.")]);
    teacher.press("Reply to everyone");
    teacher.see("Reply, for everyone");

    teacher.press("Manage");
    teacher.press("Freeze it now");
    teacher.see("Scoreboard frozen");
    sign_in(1);
    attempt(&pupil, true);
    pupil.go("/contests/friday-round/scoreboard");
    pupil.see("No, never.");
    pupil.see_in(".standings .pending", "1 pending");

    teacher.press("Unfreeze: show all results");
    pupil.see_in(".standings tbody tr", "=1+1");
    pupil.press("Export as CSV");
    let csv = String::from_utf8(pupil.downloaded("friday-round-scoreboard.csv")).unwrap();
    let starts =
        ["rank,user,", "1,two,'=1+1,100,1,", "2,one,Pupil One,100,1,", "3,three,<b>x</b>,0,0,"];
    assert_eq!(csv.lines().count(), starts.len(), "{csv}");
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
    assert_eq!(
        [teacher.console_errors(), pupil.console_errors()].concat(),
        [] as [serde_json::Value; 0]
    );
}
