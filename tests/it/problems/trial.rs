//! A checker is tried before anybody's marks depend on it.

use super::*;

/// `body` has the texts `a`, `b` and `c` of the files that are its arguments.
fn checker(body: &str) -> String {
    format!(
        "#![allow(unused)] use std::process::exit; fn main() {{
            let [a, b, c] = [1, 2, 3].map(|at| std::env::args().nth(at)
                .and_then(|path| std::fs::read_to_string(path).ok()).unwrap_or_default());
            {body}
        }}"
    )
}

fn tried(admin: &Client, slug: &str, files: Files, body: &str, protocol: &str) -> Value {
    let form = archive(files).file("checker", "c.rs", checker(body));
    create(admin, slug, form.text("checker_protocol", protocol)).json(201)
}

#[test]
fn a_checker_that_fails_its_trial_goes_live_only_on_an_admins_word() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let for_cms = "println!(\"{}\", u8::from(b.trim() == c.trim()));";
    let cases: [(_, _, &[&str]); 4] = [
        (for_cms, "testlib", &["\"garbage\" 100%", "`checker_protocol=cms`"]),
        ("println!(\"0\")", "cms", &["does not accept the answer of test 1", "no other"]),
        ("println!(\"{}\", u8::from(b.starts_with(&c)))", "cms", &["an empty file full marks"]),
        (
            "if b != c { exit(1) } eprintln!(\"points 1\"); exit(7)",
            "testlib",
            &["1.000 of the test's 33.333"],
        ),
    ];
    for (number, (body, protocol, words)) in cases.into_iter().enumerate() {
        let slug = format!("p{number}");
        let set = tried(admin, &slug, SUMS, body, protocol);
        assert_eq!((text(&set["status"]), &set["live"]), ("ready".into(), &false.into()), "{set}");
        assert_mentions(
            &set["warnings"],
            &words.iter().map(|it| it.rsplit('"').next().unwrap()).collect::<Vec<_>>(),
        );
        assert_mentions(&publish(admin, &slug, 1).json(409)["detail"], words);
        user.api_get(&format!("/problems/{slug}")).expect(404);
    }
    admin.api_post("/contests", crate::support::faults::running_contest("cup", "p0")).expect(409);
    admin.api_post("/problems/p1/test-sets/1/publish?trust_checker=true", Value::Null).expect(200);
    user.api_get("/problems/p1").expect(200);

    let mended = Form::default().text("base", "1").text("checker_protocol", "cms");
    assert_lists(&publish_new(admin, "p0", mended)["warnings"], &[]);
    assert_eq!(result(&user.submit("/problems/p0", &[("1.out", "garbage")])), "wrong_answer 0.0");
    assert_eq!(result(&user.submit("/problems/p0", RIGHT)), "accepted 100.0");
}

#[test]
fn a_checker_may_have_no_answers_and_one_that_crashes_on_junk_draws_a_warning() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let halves = "let n = |text: &str| text.trim().parse::<u8>().unwrap();
                  println!(\"{}\", u8::from(n(&c) * 2 == n(&a)));";
    let set = tried(admin, "halves", &[("1.in", "4\n"), ("2.in", "6\n")], halves, "cms");
    assert_eq!(set["live"], true, "{set}");
    assert_lists(&set["warnings"], &[&["judge error", "junk for test 1"]]);
    let outputs = [("1.out", "2"), ("2.out", "2")];
    assert_eq!(result(&user.submit("/problems/halves", &outputs)), "wrong_answer 50.0");

    let compares = "println!(\"{}\", u8::from(!c.is_empty() && b == c));";
    let set = tried(admin, "lost", &[("1.in", "4\n")], compares, "cms");
    assert_eq!(set["live"], false);
    assert_mentions(&set["warnings"], &["reads answers, and the set has none"]);
    assert_eq!(tried(admin, "sums", SUMS, compares, "cms")["live"], true);
    let refused = upload_set(admin, "sums", archive(&[("1.in", "4\n")])).json(422);
    assert_mentions(&refused["detail"], &["has no answer"]);
}
