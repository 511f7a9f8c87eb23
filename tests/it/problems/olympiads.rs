//! The two formats that were made for judging outputs: TPS and Terry.

use std::process::Command;

use serde_json::json;

use super::corpus::{files_in, packed};
use super::*;
use crate::support::faults::{running_contest, sha256, sql};
use crate::support::{in_seconds, run};

const TPS: Files = &[
    ("problem.json", r#"{"title": "Sums", "type": "Batch", "has_checker": false}"#),
    (
        "subtasks.json",
        r#"{"subtasks": {"samples": {"score": 0}, "small": {"score": 30}, "all": {"score": 70}}}"#,
    ),
    (
        "solutions.json",
        r#"{"sum.rs": {"verdict": "model_solution"}, "no.rs": {"verdict": "incorrect"}}"#,
    ),
    ("scripts/templates/check_test.sh", ""),
    ("statement/prob.md", "Add them up."),
    ("solution/sum.rs", SOLVER),
    ("solution/no.rs", "fn main() {}"),
    ("gen/pair.rs", "fn main() { println!(\"{} 1\", std::env::args().nth(1).unwrap()); }"),
    ("gen/manual/one.in", "1 1\n"),
    (
        "gen/data",
        "@subtask samples\nmanual one.in\n\n@testset low\npair 5\n# none\n@subtask small\n@include low\n@subtask all\n@include small\npair 900\n",
    ),
];

#[test]
fn tps_tests_are_generated_and_count_in_every_subtask_that_includes_them() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let set = create(admin, "sums", archive(TPS)).json(201);
    assert_eq!(column(&set["tests"], "name"), ["0-01", "low-01", "all-low-01", "2-01"], "{set}");
    assert_mentions(&user.api_get("/problems/sums/statement").json(200)["html"], &["Add them up"]);
    assert!(!set["warnings"].to_string().contains("switch a checker on"), "{set}");
    assert_eq!(test_file(admin, &set, "2-01.in"), "900 1\n");
    assert_eq!(user.submit("/problems/sums", &[("low-01.out", "6")])["score"], 30.0);
    assert_eq!(result(&user.submit("/problems/sums", &own_answers(admin, &set))), "accepted 100.0");

    for (change, cause) in [
        (("gen/data", "pair 5"), "line 1"),
        (
            ("gen/data", "@subtask samples\n@subtask small\n@subtask all\npair 1 | pair"),
            "needs a shell",
        ),
        (("gen/data", "@subtask samples\n@subtask small\n@subtask all\nlost 1"), "gen/lost"),
        (("problem.json", r#"{"type": "Communication"}"#), "`Communication`"),
        (("problem.json", r#"{"score_type": "GroupThreshold"}"#), "`GroupThreshold`"),
        (("grader/cpp/grader.cpp", ""), "grader"),
    ] {
        let files = TPS.iter().copied().filter(|(name, _)| *name != change.0).chain([change]);
        let refused = create(admin, "other", archive(&files.collect::<Vec<_>>()));
        assert_mentions(&refused.json(422)["detail"], &[cause]);
    }
}

#[test]
#[ignore = "needs g++ and the corpus"]
fn the_iois_task_in_the_corpus_scores_as_its_own_checker_says() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let set = create(admin, "nowruz", packed("whole", "tps-ioi2017-nowruz")).json(201);
    assert_eq!(set["live"], true, "{set}");
    let sent = user
        .api_upload("/problems/nowruz/submissions", packed("whole/outputs", "tps-ioi2017-nowruz"));
    let judged = sent.json(201);
    assert_eq!(judged["score"], 22.08, "8.33 + 5.57 + 8.18: {judged}");
    let junk: Vec<_> = (1..=10).map(|test| (format!("{test:02}.out"), "garbage")).collect();
    assert_eq!(result(&user.submit("/problems/nowruz", &junk)), "wrong_answer 0.0");
}

/// Two cases: each is a number, to be doubled.
pub const TERRY: Files = &[
    ("task.yaml", "name: twice\ndescription: Twice\nmax_score: 6\n"),
    ("statement/statement.md", "Double each number."),
    (
        "managers/generator.rs",
        r#"fn main() {
            let args: Vec<i32> = std::env::args().skip(1).map(|it| it.parse().unwrap()).collect();
            println!("{}\n{}", args[0] % 1000 + 1, args[1] + 7);
        }"#,
    ),
    ("managers/validator.rs", "fn main() { assert_eq!(std::env::args().nth(1).unwrap(), \"0\"); }"),
    (
        "managers/checker.rs",
        r##"fn main() {
            let [input, output] = [1, 2].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());
            let mut given = output.lines().map(str::parse::<i32>);
            let cases: Vec<_> = input.lines().map(|line| match given.next() {
                None => ("missing", false),
                Some(Err(_)) => ("invalid", false),
                Some(Ok(number)) => ("parsed", number == 2 * line.parse::<i32>().unwrap()),
            }).collect();
            let [(a, x), (b, y)] = cases[..] else { panic!() };
            println!(r#"{{"score": {}, "validation": {{"cases": [{{"status": "{a}"}}, {{"status": "{b}"}}], "alerts": []}},
                "feedback": {{"cases": [{{"correct": {x}}}, {{"correct": {y}, "message": "<b>14</b>?"}}], "alerts": []}}}}"#,
                (u8::from(x) + u8::from(y)) as f64 / 2.0);
        }"##,
    ),
];

fn send(user: &Client, attempt: &Value, route: &str, output: &str) -> Reply {
    let path = format!("/attempts/{}/{route}", text(&attempt["id"]));
    user.api_upload(&path, Form::files(&[("out.txt", output)]))
}

#[test]
fn a_terry_task_hands_out_inputs_that_wait_and_shows_each_case() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let set = create(admin, "twice", archive(TERRY)).json(201);
    assert_eq!((&set["live"], &set["warnings"]), (&json!(true), &json!([])), "{set}");
    let progress = || {
        let progress = &user.api_get("/problems/twice").json(200)["progress"];
        (progress["score"].as_f64().unwrap(), progress["solved"].as_bool().unwrap())
    };
    let start = || user.api_post("/problems/twice/attempts", Value::Null).json(201);
    let first = start();
    assert_eq!((&first["expires_at"], progress()), (&json!("9999-01-01T00:00:00Z"), (0.0, false)));
    assert_eq!(start()["id"], first["id"]);
    let read = send(&user, &first, "preview", "x\n14\n").json(200);
    assert_eq!(read["cases"], json!(["Case 1: invalid.", "Case 2: parsed."]));
    let judged = send(&user, &first, "submissions", "x\n14\n").json(201);
    assert_eq!((result(&judged), progress()), ("partial 3.0".into(), (3.0, false)));
    assert_eq!(judged["tests"][0]["hint"], "Case 1: invalid.\nCase 2: right. <b>14</b>?");

    let second = start();
    let give_up = format!("/attempts/{}/give-up", text(&second["id"]));
    admin.api_post(&give_up, Value::Null).expect(403);
    for _ in 0..2 {
        assert_eq!(user.api_post(&give_up, Value::Null).json(200)["live"], false);
    }
    let solve = |attempt: &Value| {
        let input = user.get(&text(&attempt["input_url"])).text();
        let doubled = input.lines().map(|line| format!("{}\r\n", 2 * line.parse::<i32>().unwrap()));
        send(&user, attempt, "submissions", &doubled.collect::<String>()).json(201)
    };
    assert_eq!((&solve(&second)["late"], progress()), (&json!(true), (3.0, false)));
    assert_eq!((result(&solve(&start())), progress()), ("accepted 6.0".into(), (6.0, true)));

    admin.api_post("/contests", running_contest("cup", "twice")).expect(201);
    let attempt = user.api_post("/contests/cup/problems/twice/attempts", Value::Null).json(201);
    let ends = &user.api_get("/contests/cup").json(200)["ends_at"];
    assert_eq!(&attempt["expires_at"], ends);
    let row = || user.api_get("/contests/cup/scoreboard").json(200)["items"].clone();
    assert_eq!(row(), json!([]));
    user.api_post(&format!("/attempts/{}/give-up", text(&attempt["id"])), Value::Null).expect(200);
    assert_eq!(eventually("the row", || row().get(0).cloned())["score"], 0.0);

    // Attempts that have no answer are never held against an empty one.
    create(admin, "again", archive(TERRY)).expect(201);
    let start = || user.api_post("/problems/again/attempts", Value::Null).json(201);
    let (earlier, live) = (send(&user, &start(), "submissions", "x\n14\n").json(201), start());
    let other =
        [("problem.yaml", "name: X"), ("data/secret/1.in", "1\n"), ("data/secret/1.ans", "2\n")];
    publish_new(admin, "again", archive(&other).text("settings", r#"{"remove": ["generator"]}"#));
    assert_eq!(rejudged(&user, &earlier, 2)["score"], 50.0);
    assert_eq!(result(&send(&user, &live, "submissions", "\n").json(201)), "wrong_answer 0.0");
}

#[test]
#[ignore = "needs Python, g++ and the corpus"]
fn terry_tasks_of_the_corpus_are_judged_or_refused_with_the_reason() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let refused = create(admin, "escursione", packed("whole", "terry-2019-escursione")).json(422);
    assert_mentions(&refused["detail"], &["starts the package's own solution"]);
    let set = create(admin, "download", packed("whole", "terry-2020-download")).json(201);
    assert_eq!(set["live"], true, "{set}");
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files_in("whole/terry-2020-download.tar.gz", "terry-2020-download") {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let output_of = |program: &str, args: &[&str], input: &[u8]| {
        let done = run(Command::new(program).args(args).current_dir(folder.path()), input);
        assert!(done.status.success(), "{done:?}");
        done.stdout
    };
    // The server draws its own seeds, so the input of seed 7 is stored and put in an attempt's place.
    let input = output_of("python3", &["managers/generator.py", "7", "0"], b"");
    admin.add_problem("holder", &[("1.in", &input[..]), ("1.out", &b"0"[..])]);
    let planted = json!({"hash": sha256(&input), "size": input.len()});
    for (solution, expected) in
        [("sbagliata_donadoni", "partial 1.0"), ("ottima_ostuni", "accepted 6.0")]
    {
        let attempt = user.api_post("/problems/download/attempts", Value::Null).json(201);
        let plant = format!("UPDATE attempts SET input = '{planted}' WHERE user_id IS NOT NULL");
        sql(&server.data(), &plant);
        assert_eq!(user.get(&text(&attempt["input_url"])).body, input);
        output_of("g++", &[&format!("solutions/{solution}.cpp"), "-o", solution], b"");
        let output = output_of(folder.path().join(solution).to_str().unwrap(), &[], &input);
        let judged = send(&user, &attempt, "submissions", str::from_utf8(&output).unwrap());
        assert_eq!(result(&judged.json(201)), expected, "{solution}");
    }
}

#[test]
fn a_live_attempt_without_a_timer_follows_its_owners_deadline() {
    let server = server();
    let (admin, ada, bob) = (server.admin(), server.user("ada"), server.user("bob"));
    create(admin, "twice", archive(TERRY)).expect(201);
    let mut rules = running_contest("cup", "twice");
    admin.api_post("/contests", rules.clone()).expect(201);
    let start = |user: &Client| {
        user.api_post("/contests/cup/problems/twice/attempts", Value::Null).json(201)
    };
    let deadline = |minutes: i64| {
        let end: jiff::Timestamp =
            text(&admin.api_get("/contests/cup").json(200)["ends_at"]).parse().unwrap();
        json!((end + jiff::SignedDuration::from_mins(minutes)).to_string())
    };
    let give = |name: &str, minutes: i64| {
        let ruling = json!({"extra_minutes": minutes});
        admin.api_send("PUT", &format!("/contests/cup/rulings/{name}"), ruling).expect(200);
    };
    let ids = [&ada, &bob].map(|user| start(user)["id"].clone());
    let ends = || [&ada, &bob].map(|user| start(user)["expires_at"].clone());
    for minutes in [30, 10] {
        give("ada", minutes);
        assert_eq!(ends(), [deadline(minutes), deadline(0)]);
    }
    rules["ends_at"] = in_seconds(7200).into();
    admin.api_send("PUT", "/contests/cup", rules).expect(200);
    assert_eq!(ends(), [deadline(10), deadline(0)]);
    assert_eq!([&ada, &bob].map(|user| start(user)["id"].clone()), ids);

    let give_up = format!("/attempts/{}/give-up", text(&ids[1]));
    let ended = bob.api_post(&give_up, Value::Null).json(200);
    give("bob", 5);
    assert_eq!(bob.api_post(&give_up, Value::Null).json(200), ended);
}

#[test]
fn refusals_of_attempts_allow_for_a_task_without_a_solver() {
    let server = server();
    let admin = server.admin();
    admin.add_problem("sums", SUMS);
    create(admin, "twice", archive(TERRY)).expect(201);
    let contest = |problem| {
        let mut rules = running_contest("cup", problem);
        rules["attempts"] = true.into();
        admin.api_post("/contests", rules)
    };
    let unfit = contest("sums").json(422);
    contest("twice").expect(201);
    let without = archive(SUMS).text("settings", r#"{"remove": ["generator", "checker"]}"#);
    for refusal in [
        unfit,
        admin.api_post("/problems/sums/settings", json!({"attempt_seconds": 60})).json(422),
        admin.api_upload("/problems/twice/test-sets", without.text("publish", "true")).json(409),
    ] {
        assert_mentions(&refusal["detail"], &["a generator with a solver, or with a checker"]);
    }
}
