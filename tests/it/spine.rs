//! From a fresh data folder to a verdict.

use crate::support::{Server, solve, unzip};

#[test]
fn the_built_in_problems_are_judged_from_their_own_inputs() {
    let mut server = Server::for_the_first_time();
    let user = server.user("pupil");
    for slug in ["coloring-game", "integer-game"] {
        let venue = format!("/problems/{slug}");
        let files = unzip(&user.api_get(&format!("{venue}/inputs.zip")).expect(200).body);
        assert!(files.iter().all(|(name, _)| name.ends_with(".in") || name.starts_with("sample")));
        let inputs =
            files.iter().filter_map(|(name, input)| Some((name.strip_suffix(".in")?, input)));
        let mut outputs: Vec<_> =
            inputs.map(|(name, input)| (format!("{name}.out"), solve(slug, input))).collect();

        let right = user.submit(&venue, &outputs);
        assert_eq!((&right["verdict"], &right["score"]), (&"accepted".into(), &100.0.into()));
        outputs.last_mut().unwrap().1.splice(0..0, *b"x");
        let wrong = user.submit(&venue, &outputs);
        assert_eq!(wrong["verdict"], "wrong_answer");
        assert_eq!(wrong["tests"].as_array().unwrap().last().unwrap()["line"], 1);
        assert_eq!(user.api_get(&venue).json(200)["progress"]["solved"], true);
    }
    server.kill();
    server.start_again();
    let history = user.api_get("/submissions?verdict=accepted").json(200);
    assert_eq!(history["items"].as_array().unwrap().len(), 2);
}
