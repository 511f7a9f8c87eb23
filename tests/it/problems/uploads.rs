//! Which file goes to which test, and what makes two uploads one.

use serde_json::json;

use super::*;

const SUBMIT: &str = "/problems/sums/submissions";

fn stored(user: &Client) -> usize {
    column(&user.api_get("/submissions?limit=200").json(200)["items"], "id").len()
}

#[test]
fn files_reach_their_tests_under_the_names_that_people_give_them() {
    let server = server();
    server
        .admin()
        .add_problem("sums", &[SUMS, &[("sample-1.in", "1 2"), ("sample-1.out", "3")]].concat());
    let user = server.user("pupil");
    let names = ["1.out", "1.ans", "1.txt", "1.out.txt", "1.OUT", "01.out", "output1.txt"];
    let names = names.into_iter().chain(["output_001.txt", "1 (2).out", "1.in.out"]);
    let cluttered = [
        ("outputs/1.out", "111"),
        ("__MACOSX/outputs/._1.out", "x"),
        (".DS_Store", "x"),
        ("Thumbs.db", "x"),
    ];
    let work = [("1.in", "100 11\n"), ("1.out", "111"), ("main.py", "print(111)")];
    let others: [(Form, &[&str]); 7] = [
        (archive(&cluttered), &[]),
        (archive(&[("outputs\\1.out", "111")]), &[]),
        (Form::files(&[("outputs.tar.gz", tar_gz(&[("outputs/1.out", "111")]))]), &[]),
        (Form::files(&work), &["1.in", "main.py"]),
        (Form::files(&[("1.out", "111"), ("1.txt", "111")]), &[]),
        (Form::default().file("test:1", "2.out", "111"), &[]),
        (Form::default().text("text", "111").text("text_test", "1"), &[]),
    ];
    for (form, ignored) in names.map(|name| (Form::files(&[(name, "111")]), &[][..])).chain(others)
    {
        let judged = user.api_upload(SUBMIT, form).json(201);
        let verdicts = column(&judged["tests"], "verdict");
        assert_eq!(verdicts, ["missing", "accepted", "missing", "missing"], "{judged}");
        assert_eq!((&*result(&judged), &judged["ignored"]), ("partial 33.33", &json!(ignored)));
    }

    let before = stored(&user);
    let refused: [(Files, &[&str]); 3] = [
        (&[("1.out", "111"), ("1.txt", "112")], &["`1.out`", "`1.txt`"]),
        (&[("answer.txt", "111")], &["`1.out`, `2.out`, `10.out`"]),
        (&[], &["No output was sent"]),
    ];
    for (files, words) in refused {
        let form = Form::files(files).text("test_set", "1");
        assert_mentions(&user.api_upload(SUBMIT, form).json(422)["detail"], words);
    }
    let preview = user.api_upload(&format!("{SUBMIT}/preview"), Form::files(&work)).json(200);
    assert_eq!(preview["outputs"], json!([{"file": "1.out", "test": "1"}]));
    assert_eq!(preview["missing"], json!(["2", "10"]));
    assert_eq!(stored(&user), before);

    server.admin().add_problem("single", &SUMS[..2]);
    assert_eq!(user.submit("/problems/single", &[("answer.txt", "111")])["verdict"], "accepted");

    let sample = |output| result(&user.submit("/problems/sums", &[("sample-1.out", output)]));
    assert_eq!([sample("3"), sample("4")], ["partial 0.0", "wrong_answer 0.0"]);
    let with_wrong_sample = [RIGHT, &[("sample-1.out", "4")]].concat();
    assert_eq!(result(&user.submit("/problems/sums", &with_wrong_sample)), "accepted 100.0");
}

#[test]
fn a_repeated_upload_is_one_submission() {
    let server = server();
    server.admin().add_problem("sums", SUMS);
    server.admin().add_problem("other", SUMS);
    let user = server.user("pupil");
    let keyed = user.with_header("Idempotency-Key", "first");
    let id = |client: &Client, path, form| text(&client.api_upload(path, form).json(201)["id"]);
    let (right, wrong) = (Form::files(RIGHT), Form::files(&[("1.out", "0")]));

    let ids: Vec<String> = std::thread::scope(|scope| {
        let sends = [(); 6].map(|()| scope.spawn(|| id(&keyed, SUBMIT, right.clone())));
        sends.map(|send| send.join().unwrap()).into()
    });
    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
    assert_eq!(keyed.api_upload(SUBMIT, right.clone()).json(201)["verdict"], "accepted");
    assert!(keyed.api_upload(SUBMIT, wrong.clone()).refusal(422).contains("other content"));
    assert_eq!(stored(&user), 1);

    // A key belongs to one user and route.
    let rival = server.user("rival").with_header("Idempotency-Key", "first");
    assert_ne!(id(&rival, SUBMIT, right.clone()), ids[0]);
    assert_ne!(id(&keyed, "/problems/other/submissions", right.clone()), ids[0]);

    let posted = |form: &Form| id(&user, SUBMIT, form.clone().text("form_key", "page"));
    assert_eq!(posted(&right), posted(&right));
    assert_ne!(posted(&right), posted(&wrong));
    assert_eq!(stored(&user), 4);
}

#[test]
fn outputs_for_an_earlier_set_are_judged_only_where_the_inputs_are_unchanged() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    admin.add_problem("sums", SUMS);
    publish_new(
        admin,
        "sums",
        archive(&[&SUMS[..4], &[("10.in", "5 5"), ("10.out", "10")]].concat()),
    );
    upload_set(admin, "sums", archive(SUMS)).expect(201);
    let send =
        |files, version| user.api_upload(SUBMIT, Form::files(files).text("test_set", version));

    assert_mentions(&send(RIGHT, "1").json(409)["detail"], &["test 10", "no try was spent"]);
    for never_live in ["3", "4", "x"] {
        send(RIGHT, never_live).expect(422);
    }
    assert_eq!(stored(&user), 0);
    let judged = send(&RIGHT[..2], "1").json(201);
    assert_eq!((&*result(&judged), &judged["test_set"]), ("partial 66.67", &json!(2)));
}
