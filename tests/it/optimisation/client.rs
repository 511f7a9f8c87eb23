//! Values on the command line.

use super::*;
use crate::client::Desk;

#[test]
fn submit_prints_each_value_beside_the_best_and_why_one_is_invalid() {
    let round = with_pack(json!({}));
    let ada = round.user("ada");
    let (desk, first) = (Desk::of(&ada), send(&ada, PRACTICE, ["5000", "7"]));
    desk.write(&[("a.out", "4000"), ("b.out", "1234567")]);
    let printed = desk.run("submit pack a.out b.out").exits(0).out;
    let holder = format!("best 5,000 in submission {}", first["id"].as_str().unwrap());
    for words in
        ["value 4,000", &holder, "value 1,234,567  new best", "Verdict: accepted, 1,238,567\n"]
    {
        assert!(printed.contains(words), "{printed}");
    }
    desk.write(&[("a.out", "oops")]);
    assert!(desk.run("submit pack a.out").exits(1).out.contains("<b>oops</b> is no number"));
    assert!(desk.run("problems").exits(0).out.contains("1,239,567"));
}

#[test]
#[cfg(unix)]
fn run_takes_any_valid_output_for_a_sample() {
    let round = Round::without_contest(&[]);
    let desk = Desk::of(&round.user("ada"));
    let mut run = desk.command("run round-trip -- sh -c");
    let printed = crate::client::finish(run.arg("read n; seq $n -1 1"), "").exits(0).out;
    assert_eq!(printed.lines().filter(|it| it.contains("new best")).count(), 5, "{printed}");
}

#[test]
fn new_writes_an_optimisation_package_that_check_and_upload_take() {
    let round = Round::without_contest(&[]);
    let desk = Desk::of(round.admin());
    desk.run("new tour --optimisation").exits(0);
    let checked = desk.run("check tour --allow-unconfined").exits(0).out;
    assert!(checked.contains("The baseline of sample is 140."), "{checked}");
    desk.run("upload tour --publish").exits(0);
    let problem = round.admin().api_get("/problems/tour").json(200);
    assert_eq!(
        crate::contests::pick(&problem, "title objective scale"),
        json!(["Tour", "min", "relative"])
    );
}
