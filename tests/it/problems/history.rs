//! Progress, the list of submissions, and getting back what one sent.

use super::*;
use crate::support::unzip;

#[test]
fn progress_adds_up_the_best_output_for_each_test() {
    let server = server();
    server.admin().add_problem("sums", SUMS);
    let user = server.user("pupil");
    let progress = |user: &Client| {
        let problem = user.api_get("/problems/sums").json(200);
        let (progress, best) = (&problem["progress"], column(&problem["tests"], "best"));
        format!("{} {} {}", progress["score"], progress["solved"], best.join(" "))
    };
    let sent = [("1.out", utf16("111\r\n")), ("2.out", "222 ".into()), ("10.out", "0".into())];
    let first = user.submit("/problems/sums", &sent);
    assert_eq!(result(&first), "wrong_answer 66.67");
    assert_eq!(progress(&user), "66.67 false accepted accepted wrong_answer");
    user.submit("/problems/sums", &[("1.out", "0"), ("10.out", "1010")]);
    assert_eq!(progress(&user), "100.0 true accepted accepted accepted");
    assert_eq!(progress(&server.user("rival")), "0.0 false missing missing missing");

    let download = |path: &str| user.api_get(path).expect(200).body;
    let mut expected = Vec::from(sent.map(|(name, bytes)| (name.to_owned(), bytes)));
    assert_eq!(download(&format!("{}/outputs/1", path_of(&first))), expected[0].1);
    assert_eq!(unzip(&download(&format!("{}/outputs.zip", path_of(&first)))), expected);
    expected[2].1 = "1010".into();
    assert_eq!(unzip(&download("/problems/sums/best.zip")), expected);

    let tallies = server.admin().api_get("/problems/sums/statistics").json(200);
    assert_eq!(column(&tallies["items"], "name"), ["1", "10", "2"]);
    assert_eq!(column(&tallies["items"], "wrong"), ["1", "1", "0"]);
}

#[test]
fn history_is_filtered_and_paged_newest_first() {
    let server = server();
    let (admin, pupil, rival) = (server.admin(), server.user("pupil"), server.user("rival"));
    admin.add_problem("a", SUMS);
    admin.add_problem("b", SUMS);
    let wrong: Files = &[("1.out", "0")];
    let sent = [
        (&pupil, "a", RIGHT),
        (&pupil, "a", wrong),
        (&rival, "a", RIGHT),
        (&pupil, "b", wrong),
        (&pupil, "b", &RIGHT[..1]),
        (&pupil, "a", wrong),
    ];
    let ids = sent
        .map(|(user, slug, files)| text(&user.submit(&format!("/problems/{slug}"), files)["id"]));

    let cases: &[(&Client, &str, &[usize])] = &[
        (&pupil, "", &[5, 4, 3, 1, 0]),
        (&pupil, "problem=&verdict=&user=PUPIL", &[5, 4, 3, 1, 0]),
        (&pupil, "problem=a", &[5, 1, 0]),
        (&pupil, "verdict=wrong_answer", &[5, 3, 1]),
        (&pupil, "problem=b&verdict=partial", &[4]),
        (&pupil, "problem=none", &[]),
        (admin, "", &[5, 4, 3, 2, 1, 0]),
        (admin, "verdict=accepted", &[2, 0]),
        (admin, "user=rival", &[2]),
        (admin, "user=nobody", &[]),
    ];
    for (viewer, filter, expected) in cases {
        let (mut listed, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(after) = cursor {
            let page =
                viewer.api_get(&format!("/submissions?limit=2&cursor={after}&{filter}")).json(200);
            assert!(page["items"][2].is_null(), "{page}");
            listed.extend(column(&page["items"], "id"));
            cursor = page["next"].as_str().map(Into::into);
        }
        assert_eq!(listed, Vec::from_iter(expected.iter().map(|at| &*ids[*at])), "{filter}");
    }

    let next = text(&pupil.api_get("/submissions?limit=2").json(200)["next"]);
    pupil.submit("/problems/a", RIGHT);
    let second = pupil.api_get(&format!("/submissions?limit=2&cursor={next}")).json(200);
    assert_eq!(column(&second["items"], "id"), [&*ids[3], &*ids[1]]);

    for (query, status, cause) in [
        ("user=rival", 403, "staff"),
        ("verdict=good", 422, "wrong_answer"),
        ("limit=0", 422, "1 to 200"),
        ("limit=201", 422, "1 to 200"),
        ("cursor=x", 422, "cursor"),
    ] {
        assert_mentions(
            &pupil.api_get(&format!("/submissions?{query}")).json(status)["detail"],
            &[cause],
        );
    }
}
