//! A whole contest through the form for a new problem.

use super::*;
use crate::support::zip;

#[test]
#[ignore = "needs Chromium"]
fn the_form_imports_each_problem_and_says_what_became_of_it() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    server.admin();
    let contest = zip(&[
        ("apples/apples.md", "# Red Apples\n\nCount \\(n\\)."),
        ("apples/1.in", "1\n"),
        ("apples/1.out", "2\n"),
        ("broken/statement.md", "Its answer has no input."),
        ("broken/1.out", "3\n"),
        ("pears/statement.md", "Weigh."),
        ("pears/1.in", "4\n"),
        ("pears/1.out", "5\n"),
        ("booklet.pdf", ""),
    ]);
    let files = write_files(folder.path(), &[("round.zip", contest)]);
    let browser = Browser::open(&server);
    browser.become_user("admin");
    let send = || {
        browser.go("/admin/new-problem");
        browser.photograph("several-form");
        browser.choose_files("#file", &files);
        browser.press("Create the problem");
    };
    send();
    browser.see("2 of 3 problems imported");
    browser.see_in(".faults", "is an answer without an input");
    browser.see("booklet.pdf");
    crate::support::eventually("both to go live", || {
        (browser.texts("#batch .badge.accepted") == ["● Live"; 2]).then_some(())
    });
    browser.photograph("several-imported");
    assert_eq!(server.admin().api_get("/problems/apples").json(200)["title"], "Red Apples");

    send();
    browser.see_in(".faults", "already a problem named pears");
}
