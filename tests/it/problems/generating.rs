//! Packages that hold command lines in place of their tests.

use super::*;

/// Prints its first argument and 1. Given a second, it writes that many files and prints nothing.
const MAKER: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().collect();
    match args.get(2) {
        None => println!("{} 1", args[1].parse::<u8>().unwrap()),
        Some(count) => for at in 1..=count.parse().unwrap() {
            std::fs::write(format!("{at}"), format!("{} {at}\n", args[1])).unwrap();
        },
    }
}"#;

fn polygon(tests: &str) -> Form {
    let xml = format!(
        r#"<problem><judging><testset name="tests"><tests><test method="manual" sample="true"/>{tests}</tests></testset></judging>
        <files><executables><executable><source path="files/gen.rs"/></executable></executables></files>
        <assets><solutions><solution tag="main"><source path="sum.rs"/></solution></solutions></assets></problem>"#
    );
    archive(&[
        ("problem.xml", &*xml),
        ("tests/01", "1 1\n"),
        ("files/gen.rs", MAKER),
        ("sum.rs", SOLVER),
    ])
}

#[test]
fn a_standard_polygon_package_makes_its_tests() {
    let server = server();
    let admin = server.admin();
    let tests = r#"<test cmd="gen 7"/><test cmd="gen 20 2" from-file="1"/><test cmd="gen 20 2" from-file="2"/>"#;
    let set = create(admin, "sums", polygon(tests)).json(201);
    let answers = Vec::from_iter(own_answers(admin, &set).into_iter().map(|(_, answer)| answer));
    assert_eq!(answers, ["2\n", "8\n", "21\n", "22\n"]);

    let set = create(admin, "crash", polygon(r#"<test cmd="gen x"/>"#)).json(201);
    assert_lists(&set["errors"], &[&["tests/02", "the generator", "InvalidDigit"]]);
    let refused = create(admin, "lost", polygon(r#"<test cmd="other 1"/>"#)).json(422);
    assert_mentions(&refused["detail"], &["`other`", "full package"]);
}

#[test]
fn a_cms_task_makes_its_tests_with_a_solution_that_uses_files() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let solution = r#"fn main() {
        let input = std::fs::read_to_string("input.txt").unwrap();
        let sum: u32 = input.split_whitespace().map(|it| it.parse::<u32>().unwrap()).sum();
        println!("thinking");
        std::fs::write("output.txt", format!("{sum}\n")).unwrap();
    }"#;
    let files = [
        ("task.yaml", "name: sums\n"),
        ("gen/GEN", "#ST: 40\n#COPY: testo/first.txt\n#ST: 60\n7 # seven\n"),
        ("gen/generatore.rs", MAKER),
        ("testo/first.txt", "2 3\n"),
        ("sol/soluzione.rs", solution),
    ];
    create(admin, "sums", archive(&files)).expect(201);
    assert_eq!(user.submit("/problems/sums", &[("1.out", "8")])["score"], 60.0);
    assert_eq!(user.submit("/problems/sums", &[("0.out", "5")])["score"], 40.0);
}
