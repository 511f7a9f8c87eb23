//! Uploading tests as a plain archive.

use serde_json::json;

use super::*;

#[test]
fn plain_archives_are_imported_as_people_make_them() {
    let server = Server::with_flags(&["--max-submission", "1KiB"]);
    let admin = server.admin();
    let pairs = |stems: &[&str]| -> Vec<(String, String)> {
        let files = stems.iter().flat_map(|stem| [format!("{stem}.in"), format!("{stem}.ans")]);
        files.map(|name| (name.clone(), name)).collect()
    };
    let clutter = [("__MACOSX/tests/._data1.in", "x"), ("tests/.DS_Store", "x")];
    let clutter = clutter.map(|(name, text)| (name.to_owned(), text.to_owned()));
    let wrapped = [pairs(&["tests/data1", "tests/data2"]), clutter.into()].concat();
    let mut icpc =
        pairs(&["data/secret/10", "data/secret/2", "data/secret/big/02", "data/sample/1"]);
    icpc.push(("problem.yaml".into(), "name: Order".into()));
    let cases: [(&str, Form, &[&str]); 5] = [
        ("natural", archive(&pairs(&["10", "2", "1"])), &["1", "2", "10"]),
        ("icpc", archive(&icpc), &["sample-1", "10", "2", "big-02"]),
        ("wrapped", archive(&wrapped), &["data1", "data2"]),
        ("tar", Form::files(&[("tests.tar.gz", tar_gz(SUMS))]), &["1", "2", "10"]),
        ("loose", Form::files(SUMS), &["1", "2", "10"]),
    ];
    for (slug, form, names) in cases {
        let set = create(admin, slug, form).json(201);
        assert_eq!(column(&set["tests"], "name"), names);
        assert_eq!((&set["live"], &set["warnings"]), (&json!(true), &json!([])), "{set}");
    }

    let saved = [
        ("1.in", b"1\r\n2\r\n".into()),
        ("1.out", b"\xEF\xBB\xBF3\n".into()),
        ("2.in", utf16("4\n")),
        ("2.out", utf16("5\r\n")),
    ];
    let set = admin.add_problem("windows", &saved);
    let files = ["1.in", "1.ans", "2.in", "2.ans"].map(|file| test_file(admin, &set, file));
    assert_eq!(files, ["1\n2\n", "3\n", "4\n", "5\n"]);
    assert_mentions(&set["warnings"], &["CRLF", "byte-order mark", "UTF-16", "tests 1, 2"]);

    let large = admin.add_problem("large", &[("1.in", "1"), ("1.out", &"9".repeat(2000))]);
    assert_lists(&large["warnings"], &[&["--max-submission"]]);

    let orphans = [&SUMS[..2], &[("7.out", "7"), ("8.out", "8")]].concat();
    let refusal = create(admin, "odd", archive(&orphans)).json(422);
    assert_lists(&refusal["errors"], &[&["7.out", "without an input"], &["8.out"]]);
    let unanswered = [&SUMS[..2], &[("5.in", "5"), ("6.in", "6")]].concat();
    let refusal = create(admin, "odd", archive(&unanswered)).json(422);
    assert_lists(&refusal["errors"], &[&["5.in", "no solver"], &["6.in"]]);
    let refusal =
        create(admin, "odd", archive(&[&unanswered[..3], &orphans[2..3]].concat())).json(422);
    assert_lists(&refusal["errors"], &[&["7.out"], &["5.in"]]);

    assert!(create(admin, "tar", archive(SUMS)).refusal(409).contains("already a problem"));
    assert!(create(admin, "Two Words", archive(SUMS)).refusal(422).contains("slug"));
    let long_title = archive(SUMS).text("title", &"a".repeat(201));
    assert_eq!(
        create(admin, "odd", long_title).refusal(422),
        "The title is longer than 200 characters."
    );
    create(&server.user("pupil"), "odd", archive(SUMS)).expect(403);
    admin.api_get("/problems/odd/test-sets").expect(404);
}

#[test]
fn a_built_in_problem_takes_new_tests_and_lists_the_faults_of_bad_ones() {
    const SLUG: &str = "integer-game";
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let live = || user.api_get("/problems/integer-game").json(200)["test_set"].clone();

    let bad = [
        ("1.in", "1\n4\n"),
        ("2.in", "2\n4\n105\n"),
        ("3.in", "60\n"),
        ("4.in", "2\n4\n33\n"),
        ("4.ans", "Case 1: S\nCase 2: S\n"),
        ("5.in", "1 \n4\n\n"),
    ];
    let failed = upload_set(admin, SLUG, archive(&bad).text("publish", "true")).json(201);
    assert_eq!((&failed["status"], &failed["live"]), (&json!("failed"), &json!(false)));
    let faults: &[&[&str]] = &[
        &["2.in", "line 3"],
        &["3.in", "line 1"],
        &["4.in", "line 2", "Case 2: T", "Case 2: S"],
        &["5.in", "line 1", "valid with no spaces at the ends of lines"],
    ];
    assert_lists(&failed["errors"], faults);
    assert!(publish(admin, SLUG, 2).refusal(409).contains("failed"));
    assert_eq!(live(), 1);

    let good = [("1.in", "3\r\n4\r\n33\r\n771"), ("2.in", "1\n33\n"), ("2.ans", "Case 1: T")];
    let set = upload_set(admin, SLUG, archive(&good)).json(201);
    assert_eq!((&set["status"], &set["live"]), (&json!("ready"), &json!(false)), "{set}");
    assert_eq!(column(&set["tests"], "name"), ["sample-1", "1", "2"]);
    assert_eq!(test_file(admin, &set, "1.ans"), "Case 1: S\nCase 2: T\nCase 3: T\n");
    assert_eq!(live(), 1);
    assert_eq!(publish(admin, SLUG, 3).json(200)["live"], true);
    let judged = user.submit("/problems/integer-game", &own_answers(admin, &set));
    assert_eq!((&*result(&judged), live()), ("accepted 100.0", json!(3)));

    let mut server = server;
    server.kill();
    server.start_again();
    let versions = server.admin().api_get("/problems/integer-game/test-sets").json(200);
    assert_eq!(column(&versions["items"], "live"), ["true", "false", "false"]);
}
