//! What a worker takes, what it leaves to others, and what it keeps.

use std::fs;
use std::sync::atomic::Ordering;

use serde_json::json;

use super::*;
use crate::support::eventually;
use crate::support::faults::*;

fn judgings_by(site: &Site, worker: usize) -> u64 {
    let name = format!("/{}", site.workers[worker].pid());
    let shown =
        site.nodes_shown().into_iter().find(|it| it["name"].as_str().unwrap().ends_with(&name));
    shown.unwrap()["judgings"].as_u64().unwrap()
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_worker_without_the_compiler_leaves_that_work_and_does_the_rest() {
    let mut site = Site::start(&ONLY_SERVING, 0);
    site.add_worker(|it| _ = it.env("PATH", ""));
    let admin = site.admin().clone();
    admin.upload("/api/v1/problems", nap_form()).expect(201);
    let failing =
        || admin.api_get("/dashboard").json(200)["failing"][0]["error"].as_str().map(String::from);
    assert_eq!(eventually("a word on the dashboard", failing), "no worker can run Rust");

    site.add_worker(|_| ());
    assert_eq!(admin.api_get("/problems/nap/test-sets/1?wait=120").json(200)["live"], true);
    let ids = Vec::from_iter((0..12).map(|_| enqueue(&admin, "/problems/nap", &nap(50))));
    ids.iter().for_each(|id| assert_eq!(verdict_of(&admin, id), "accepted"));
    eventually("the count", || (judgings_by(&site, 1) == 12).then_some(()));
    assert_eq!(judgings_by(&site, 0), 0);
    assert!(!site.log().contains("kind=\"judge\""), "{}", site.log());

    // It waits for the only worker that can, and holds up nothing else.
    site.workers.pop().unwrap().stop();
    let waiting = enqueue(&admin, "/problems/nap", &nap(0));
    add_pair(&site);
    assert_eq!(admin.submit("/problems/pair", &[("large.out", large("7"))])["verdict"], "partial");
    assert!(eventually("a word on the dashboard", failing).contains("rustc"));
    site.add_worker(|_| ());
    assert_eq!(verdict_of(&admin, &waiting), "accepted");
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn participants_take_turns_in_the_shared_queue() {
    let mut site = Site::start(&ONLY_SERVING, 1);
    site.add_nap();
    site.workers.pop().unwrap().stop();
    let (ada, bob) = (site.user("ada"), site.user("bob"));
    let senders = [&ada, &ada, &ada, &ada, &bob, &bob];
    let ids = senders.map(|user| enqueue(user, "/problems/nap", &nap(0)));
    site.add_worker(|it| _ = it.args(["--workers", "1"]));
    wait_for_empty_queue(&site);
    assert_eq!(
        site.sql("SELECT submission_id FROM judgings ORDER BY id"),
        [0, 4, 1, 5, 2, 3].map(|at| &*ids[at])
    );
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_workers_cache_is_bounded_and_a_damaged_copy_or_program_is_never_believed() {
    let services = Services::fresh();
    let (s3, state) = faulty_s3::start(&services.s3);
    let mut site = Site::on(services, &ONLY_SERVING, 0);
    let own = TempDir::new().unwrap();
    put_on(&own.path().join("data"), &Services { s3, ..site.services.clone() });
    site.workers
        .push(launch_worker(own.path(), |it| _ = it.args(["--cache-size", "2MiB"])).started());
    let kept = |folder| local_files(&own.path().join("data"), folder);
    add_pair(&site);
    site.add_nap();
    let right = |spaces| {
        site.admin().submit("/problems/pair", &[("large.out", " ".repeat(spaces) + &large("7"))])
    };

    right(0);
    let before = state.downloads.load(Ordering::Relaxed);
    (1..=12).for_each(|spaces| assert_eq!(right(spaces)["verdict"], "partial"));
    assert_eq!(state.downloads.load(Ordering::Relaxed) - before, 12, "the answer is kept");
    let bytes: u64 = kept("files").iter().flat_map(fs::metadata).map(|it| it.len()).sum();
    assert!((1 << 20..2 << 20).contains(&bytes), "{bytes}");

    // The second time, the damage leaves no trace in the file's date.
    for keeps_date in [false, true] {
        for path in
            kept("files").into_iter().chain(kept("programs").into_iter().filter(|_| !keeps_date))
        {
            let (found, file) = (
                fs::metadata(&path).unwrap(),
                fs::File::options().write(true).open(&path).unwrap(),
            );
            std::io::Write::write_all(&mut &file, b"####").unwrap();
            keeps_date.then(|| file.set_modified(found.modified().unwrap()).unwrap());
        }
        assert_eq!(right(20 + usize::from(keeps_date))["verdict"], "partial");
        assert_eq!(site.admin().submit("/problems/nap", &nap(0))["verdict"], "accepted");
    }

    // Each program is larger than its share of this cache, so only the newest stays.
    let other = Form::default().file(
        "checker",
        "checker.rs",
        include_str!("sleeper.rs").to_owned() + "// 2",
    );
    site.admin()
        .api_upload("/problems/nap/test-sets", other.text("checker_protocol", "icpc"))
        .expect(201);
    eventually("one program and its hash", || (kept("programs").len() == 2).then_some(()));
    assert_eq!(site.admin().submit("/problems/nap", &nap(0))["verdict"], "accepted");
}

#[test]
#[ignore = "needs PostgreSQL, S3 and Python"]
fn a_server_that_runs_no_program_has_its_previews_made_by_a_worker() {
    let mut site = Site::start(&ONLY_SERVING, 0);
    let own = folder_on(&site.services);
    site.workers.push(launch_worker(own.path(), |_| ()).started());
    let (admin, user) = (site.admin().clone(), site.user("ada"));
    site.add_nap();
    user.submit("/problems/nap", &nap(0));
    let changed = Form::files(&[("1.ans", "43\n")]).text("tests", "merge");
    admin.api_upload("/problems/nap/test-sets", changed).expect(201);
    let impact = admin.api_get("/problems/nap/test-sets/2/impact?wait=120").json(200);
    assert_eq!(
        json!([impact["done"], impact["changes"][0]["new_verdict"]]),
        json!([true, "wrong_answer"])
    );

    admin.add_problem("twice", crate::problems::TERRY);
    let attempt = user.api_post("/problems/twice/attempts", Value::Null).json(201)["id"].take();
    let preview = || {
        user.api_upload(
            &format!("/attempts/{}/preview", attempt.as_str().unwrap()),
            Form::files(&[("a.txt", "x\n14\n")]),
        )
    };
    assert_eq!(preview().json(200)["cases"], json!(["Case 1: invalid.", "Case 2: parsed."]));
    assert!(local_files(&site.data(), "programs").is_empty());
    site.workers[0].stop();
    assert_refused(preview(), 503, "No worker can run");
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_file_in_several_parts_arrives_whole_and_leaves_the_bucket_when_it_is_swept() {
    let site = Site::start(&ONLY_SERVING, 1);
    add_pair(&site);
    let output = String::from_iter((0..1_600_000).map(|line| format!("{line}\n")));
    let [first, second] = site.each(&site.user("ada"));
    let id = first.submit("/problems/pair", &[("large.out", &output)])["id"].take();
    let kept =
        second.api_get(&format!("/submissions/{}/outputs/large", id.as_str().unwrap())).expect(200);
    assert!(output.len() > 10 << 20 && kept.body == output.as_bytes());

    let object = crate::support::stored::object_of(&site.data(), &output);
    let is_there = || crate::support::stored::ask_s3(&site.services, "GET", &object, b"");
    assert!(is_there());
    site.admin()
        .api_post("/users/ada/purge", json!({"before": crate::support::in_seconds(60)}))
        .expect(200);
    eventually("the sweep", || (!is_there()).then_some(()));
    assert_sound(&site.data());
}
