use super::{Browser, write_files};
use crate::support::{Server, solve, unzip, zip};

const PROBLEMS: [&str; 2] = ["coloring-game", "integer-game"];

fn register(browser: &Browser, name: &str, button: &str) {
    browser.fill(&[("#name", name), ("#password", Server::PASSWORD)]);
    browser.press(button);
    browser.see("Sign out");
}

fn solve_right_and_wrong(browser: &Browser, slug: &str) {
    browser.go(&format!("/problems/{slug}"));
    browser.press("Download all as a zip");
    let files = unzip(&browser.downloaded(&format!("{slug}-inputs.zip")));
    let inputs = files.iter().filter_map(|(name, input)| Some((name.strip_suffix(".in")?, input)));
    let mut outputs: Vec<_> =
        inputs.map(|(name, input)| (format!("{slug}/{name}.out"), solve(slug, input))).collect();
    let right = write_files(browser.folder.path(), &outputs);

    let (_, last) = outputs.last_mut().unwrap();
    *last = String::from_utf8_lossy(last).to_lowercase().into();
    browser.choose_files(
        "#file",
        &write_files(browser.folder.path(), &[("wrong.zip", zip(&outputs))]),
    );
    browser.see_in(".pairing", "12.out → test 12");
    browser.press("Submit");
    browser.see_in("#verdict", "Wrong answer");
    browser.see("First wrong line: 1");
    browser.see("letter case");

    browser.press("Back to the problem");
    browser.see_in(".grid .wrong_answer", "12");
    browser.choose_files("#file", &right);
    browser.press("Submit");
    browser.see_in("#verdict", "Accepted");
    browser.press("Back to the problem");
    browser.press("Editorial");
    browser.see("Editorial:");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_pupil_solves_both_problems_and_an_admin_publishes_new_tests() {
    let mut server = Server::start();
    let (setup, browser) = (server.setup_path(), Browser::open(&server));
    browser.go(&setup);
    register(&browser, "teacher", "Create the admin");
    browser.go("/register");
    register(&browser, "pupil", "Register");
    browser.see_in("nav.account", "pupil");
    PROBLEMS.iter().for_each(|slug| solve_right_and_wrong(&browser, slug));

    server.kill();
    server.start_again();
    browser.go("/submissions");
    assert_eq!(browser.texts("tbody .badge"), ["✓ Accepted", "✗ Wrong answer"].repeat(2));
    browser.set("#problem", "integer-game");
    browser.set("#verdict", "wrong_answer");
    browser.press("Filter");
    crate::support::eventually("the filter", || {
        (browser.texts("tbody tr").len() == 1).then_some(())
    });

    browser.become_user("teacher");
    let upload = |inputs: &[(&str, &str)]| {
        browser.go("/admin/problems/integer-game/test-sets");
        browser.choose_files(
            "#file",
            &write_files(browser.folder.path(), &[("tests.zip", zip(inputs))]),
        );
        browser.press("Upload");
    };
    upload(&[("1.in", "1\n12\n"), ("2.in", "2\n4\n105\n")]);
    browser.see_in("#status", "Failed");
    browser.see_in(".faults", "2.in (test 2): line 3");
    upload(&[("1.in", "1\n12\n"), ("2.in", "2\n4\n15\n")]);
    browser.see("This version adds tests 1, 2.");
    browser.see_in("#totals", "pupil");
    browser.press("Publish version 3");
    browser.see_in("#status", "Live");
    browser.press("2");
    browser.see("Case 1: S\nCase 2: T");
    assert_eq!(browser.console_errors(), [] as [serde_json::Value; 0]);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_dropped_folder_becomes_a_problem_and_a_slow_verdict_arrives_without_a_reload() {
    let server = Server::start();
    server.admin();
    let browser = Browser::open(&server);
    let folder = browser.folder.path();
    let solver =
        "fn main() { let mut n = String::new(); std::io::stdin().read_line(&mut n).unwrap();
                              println!(\"{}\", 2 * n.trim().parse::<i32>().unwrap()) }";
    let checker = r#"fn main() {
        if std::io::read_to_string(std::io::stdin()).unwrap() != "42\n" { std::process::exit(43) }
        std::thread::sleep(std::time::Duration::from_millis(1500));
        std::process::exit(42)
    }"#;
    write_files(
        folder,
        &[("twice/1.in", "21\n"), ("twice/solver.rs", solver), ("twice/checker.rs", checker)],
    );
    write_files(folder, &[("work/out/1.out", "42\n"), ("work/main.py", "print(42)\n")]);

    browser.become_user("admin");
    browser.go("/admin/new-problem");
    browser.fill(&[("#title", "Twice as Much")]);
    browser.press("Create the problem");
    browser.see_in("[data-field=file] .faults", "No tests were sent");
    browser.drop_on(".drop", &folder.join("twice"));
    crate::support::eventually("the drop", || {
        (browser.evaluate("file.files.length") == 3).then_some(())
    });
    browser.press("Create the problem");
    browser.see_in("#status", "Live");
    browser.press("write the statement");
    browser.fill(&[("#statement", "Print $2n$, **always**.")]);
    browser.see_in("#preview strong", "always");
    browser.press("Save");
    browser.see("Saved.");

    browser.go("/problems/twice-as-much");
    browser.text(".statement math");
    browser.drop_on(".drop", &folder.join("work"));
    browser.see_in(".pairing", "work/out/1.out → test 1");
    browser.see_in(".pairing", "Ignored: work/main.py");
    browser.press("Submit");
    browser.see_in("#verdict", "Accepted");
    assert_eq!(browser.evaluate("performance.getEntriesByType('navigation')[0].type"), "navigate");
    assert_eq!(browser.console_errors(), [] as [serde_json::Value; 0]);
}
