//! Whole optimisation rounds, from the organiser's upload to the final board.

use super::{Browser, write_files};
use crate::optimisation::PACK;
use crate::problems::files_in;
use crate::support::{Server, in_seconds};

fn create_problem(
    organiser: &Browser,
    title: &str,
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    objective: &str,
) {
    let folder = organiser.folder.path().join("package");
    write_files(&folder, files);
    organiser.become_user("admin");
    organiser.resize(1280);
    organiser.go("/admin/new-problem");
    organiser.fill(&[("#title", title)]);
    organiser.drop_on(".drop", &folder);
    if !objective.is_empty() {
        organiser.press("Optimisation and part marks");
        organiser.set("#objective", objective);
        organiser.photograph("optimisation-upload");
    }
    organiser.press("Create the problem");
    organiser.see_in("main .badge", "Live");
}

fn create_round(organiser: &Browser, problem: &str, team_size: &str) {
    organiser.go("/admin/new-contest");
    organiser.fill(&[("#title", "Round"), ("#time_zone", "UTC"), ("#team_size", team_size)]);
    organiser.set("#starts_at", &in_seconds(-60)[..16]);
    organiser.set("#ends_at", &in_seconds(3600)[..16]);
    organiser.set("#scoring", "points");
    organiser.set("#scoreboard", "public");
    organiser.click(&format!("[value={problem}]"));
    organiser.press("Create the contest");
    organiser.see("Open to spectators");
}

fn send(entrant: &Browser, problem: &str, outputs: &[(impl AsRef<str>, impl AsRef<[u8]>)]) {
    entrant.go(&format!("/contests/round/problems/{problem}"));
    entrant.choose_files("#file", &write_files(entrant.folder.path(), outputs));
    entrant.see_in(".pairing", "→ test");
    entrant.press("Submit");
    entrant.see_in("main table", "Value");
}

/// Each row's name, total and values.
fn board(viewer: &Browser) -> Vec<String> {
    viewer.go("/contests/round/scoreboard");
    let script = "[...document.querySelectorAll('.standings tbody tr')].map(row =>
        [row.querySelector('th').firstChild, ...row.querySelectorAll('b, .value')]
            .map(it => it.textContent.trim()).join(' | '))";
    serde_json::from_value(viewer.evaluate(script)).unwrap()
}

#[test]
#[ignore = "needs Chromium, chromedriver, python3 and the corpus"]
fn two_teams_play_hash_code_2020_with_its_scorer_unchanged() {
    let server = Server::start();
    server.admin();
    drop(["ada", "bob", "cy"].map(|name| server.user(name)));
    let (organiser, entrant) = (Browser::open(&server), Browser::open(&server));
    let [package, mut outputs] = ["whole", "whole/outputs"].map(|folder| {
        files_in(&format!("{folder}/hashcode-2020-books.tar.gz"), "hashcode-2020-books")
    });
    outputs.sort();
    create_problem(&organiser, "Books", &package, "");
    organiser.photograph("hashcode-set");
    create_round(&organiser, "books", "4");

    let open_team_page = |name| {
        entrant.become_user(name);
        entrant.resize(1280);
        entrant.go("/contests/round/teams");
    };
    let make_team = |name| {
        entrant.fill(&[("#name", name)]);
        entrant.press("Make the team");
        entrant.see("The others join with it");
        entrant.text("#code")
    };
    open_team_page("ada");
    entrant.photograph("team-none");
    let code = make_team("Bookworms");
    open_team_page("bob");
    entrant.fill(&[("#code", &code.to_lowercase())]);
    entrant.press("Join the team");
    entrant.see("ada, bob");
    entrant.photograph("team");
    send(&entrant, "books", &outputs[..2]);
    assert_eq!(entrant.texts("td.value"), ["21", "4,126,100"]);

    entrant.become_user("ada");
    send(&entrant, "books", &[(&*outputs[1].0, &b"garbage\n"[..]), (&outputs[2].0, &outputs[2].1)]);
    assert_eq!(entrant.texts("td.value"), ["", "5,467,966"]);
    for words in
        ["The output is not valid", "ValueError", "Your best so far is 4,126,100", "New best"]
    {
        entrant.see(words);
    }
    entrant.see_in("#standing", "9,594,087");
    entrant.photograph("hashcode-submission");
    entrant.press("Back to the problem");
    entrant.see_in(".values", "4,126,100");
    entrant.photograph("hashcode-problem");
    entrant.go("/submissions");
    entrant.see_in("main table", "bob");
    entrant.photograph("team-history");

    open_team_page("cy");
    make_team("Librarians");
    send(
        &entrant,
        "books",
        &[(&*outputs[0].0, &b"1\n0 1\n3\n"[..]), (&outputs[2].0, &outputs[2].1)],
    );
    entrant.click("header button");
    entrant.see("Sign in");
    // Book 3 of the example is worth 6.
    let rows = [
        "Bookworms | 9,594,087 | ★ 21 | ★ 4,126,100 | ★ 5,467,966",
        "Librarians | 5,467,972 | 6 | – | ★ 5,467,966",
    ];
    assert_eq!(board(&entrant), rows);
    entrant.see_in("#standings figure", "Librarians");
    entrant.photograph("hashcode-board");
    organiser.go("/contests/round/teams");
    organiser.see("At work");
    organiser.photograph("teams-admin");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_minimising_round_keeps_a_frozen_best_out_of_everybodys_points() {
    let server = Server::with_flags(&["--allow-unconfined"]);
    server.admin();
    drop(["ada", "bob"].map(|name| server.user(name)));
    let [organiser, ada, bob] = [(); 3].map(|()| Browser::open(&server));
    create_problem(&organiser, "Pack", PACK, "min");
    create_round(&organiser, "pack", "1");
    ada.become_user("ada");
    bob.become_user("bob");

    // Each test is worth 50. Ada has 50 + 50 * 60/80, and Bob 50 * 100/125 + 50.
    send(&ada, "pack", &[("a.out", "100"), ("b.out", "80")]);
    ada.see_in("#standing", "100");
    send(&bob, "pack", &[("a.out", "125"), ("b.out", "60")]);
    let public = ["bob | 90 | 125 | ★ 60", "ada | 87.5 | ★ 100 | 80"];
    assert_eq!(board(&ada), public);

    organiser.press("Manage");
    organiser.press("Freeze it now");
    organiser.see("Scoreboard frozen");
    // Ada's own 40 is her best, and Bob's 75 is his: she has 100, and he has 50 + 50 * 60/60.
    send(&ada, "pack", &[("b.out", "40")]);
    send(&bob, "pack", &[("a.out", "75")]);
    for entrant in [&ada, &bob] {
        assert_eq!(board(entrant), public);
        entrant.go("/contests/round/problems/pack");
        entrant.see_in("#marks", "100");
    }
    // In truth she has 50 * 75/100 + 50, and he has 50 + 50 * 40/60.
    let last = ["ada | 87.5 | 100 | ★ 40", "bob | 83.33 | ★ 75 | 60"];
    assert_eq!(board(&organiser), last);

    organiser.press("Manage");
    organiser.press("Unfreeze: show all results");
    organiser.see("Freeze it now");
    bob.resize(1280);
    assert_eq!(board(&bob), last);
    bob.photograph("relative-board");
    bob.go("/contests/round/problems/pack");
    bob.see_in("#marks", "83.33");
}
