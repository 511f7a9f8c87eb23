//! Programs in Python and C, in every role.

use super::*;

const INPUTS: Files = &[("1.in", "100 11\n"), ("2.in", "200 22\n"), ("10.in", "1000 10\n")];
const SUM: &str = "print(sum(map(int, input().split())))";

fn with(files: Files, more: Files) -> Form {
    archive(&[files, more].concat())
}

#[test]
#[ignore = "needs Python"]
fn python_serves_in_every_role_with_its_own_modules() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let programs: Files = &[
        ("numbers_of.py", "def read(file): return [int(word) for word in file.read().split()]"),
        ("solver.py", "import sys\nfrom numbers_of import read\nprint(sum(read(sys.stdin)))"),
        ("validator.py", "import sys, numbers_of\nassert len(numbers_of.read(sys.stdin)) == 2"),
        ("generator.py", "import sys\nprint(int(sys.argv[1]) % 1000, 1)"),
        (
            "checker.py",
            "import sys\nsys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)",
        ),
    ];
    let set = create(admin, "sums", with(INPUTS, programs)).json(201);
    assert_eq!((&set["live"], &set["warnings"]), (&true.into(), &Value::Array(vec![])), "{set}");
    assert_eq!(result(&user.submit("/problems/sums", RIGHT)), "accepted 100.0");
    assert_eq!(user.submit("/problems/sums", &[("1.out", "7")])["verdict"], "wrong_answer");
    let attempt = user.api_post("/problems/sums/attempts", Value::Null).json(201);
    assert!(user.get(&text(&attempt["input_url"])).text().ends_with(" 1\n"));

    let set = upload_set(admin, "sums", archive(&[("1.in", "1 2 3\n")])).json(201);
    assert_lists(&set["errors"], &[&["1.in", "AssertionError"]]);
    let in_thread = "import threading\nthreading.Thread(target=lambda: 1 // 0).start()";
    let form = Form::default().file("solver", "s.py", in_thread).text("base", "1");
    assert_mentions(&upload_set(admin, "sums", form).json(201)["errors"][0], &["ZeroDivision"]);
    let form = Form::default().file("solver", "s.py", "import no_such_module").text("base", "1");
    let errors = &upload_set(admin, "sums", form).json(201)["errors"];
    assert_mentions(&errors[0], &["`no_such_module`", "pip install"]);
}

#[test]
#[ignore = "needs Python"]
fn a_stray_script_beside_supplied_answers_is_only_a_warning() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let strays: Files = &[
        ("solver.py", "print(0)"),
        ("validator.py", "raise ValueError('old limits')"),
        ("generator.py", "print(1, 2)"),
    ];
    let set = create(admin, "wrong", with(SUMS, strays)).json(201);
    assert_eq!(set["live"], true, "{set}");
    assert_mentions(&set["warnings"], &["solver.py", "disagrees", "old limits"]);
    let set = create(admin, "right", with(SUMS, &[("solver.py", SUM), strays[2]])).json(201);
    assert_mentions(&set["warnings"], &["generator.py", "the same for every seed"]);
    for slug in ["wrong", "right"] {
        assert_eq!(result(&user.submit(&format!("/problems/{slug}"), RIGHT)), "accepted 100.0");
        user.api_post(&format!("/problems/{slug}/attempts"), Value::Null).expect(409);
    }
}

#[test]
fn a_missing_interpreter_is_named_with_the_cure() {
    let server = Server::with_flags(&["--python", "/nowhere/python", "--allow-unconfined"]);
    let set = create(server.admin(), "sums", with(INPUTS, &[("solver.py", SUM)])).json(201);
    assert_mentions(&set["errors"][0], &["solver.py", "/nowhere/python"]);
    let set = create(server.admin(), "given", with(SUMS, &[("solver.py", SUM)])).json(201);
    assert_eq!(set["live"], true, "{set}");
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_is_built_as_c_for_a_judge_and_the_next_solver_stands_in() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    // `class` is no name in C++.
    let in_c = "#include <stdio.h>\nint main(void) { int class, b;\n#ifdef ONLINE_JUDGE\n\
                scanf(\"%d %d\", &class, &b); printf(\"%d\\n\", class + b);\n#endif\n}";
    let form = archive(INPUTS).file("solver", "a.cpp", "int main( {").file("solver", "b.c", in_c);
    let set = create(admin, "sums", form).json(201);
    assert_mentions(&set["warnings"], &["Left out", "did not compile"]);
    assert_eq!(result(&user.submit("/problems/sums", RIGHT)), "accepted 100.0");
}

#[test]
#[ignore = "needs g++"]
fn a_stored_header_serves_every_package_and_threads_have_a_shells_stack() {
    let server = server();
    let admin = server.admin();
    let solver = "#include \"testlib.h\"\n#include <cstdio>\n#include <thread>\n\
        int down(int n) { volatile char pad[1024]; pad[0] = 1; return n ? down(n - 1) + pad[0] : 0; }\n\
        int main() { std::thread([] { printf(\"%d\\n\", down(DEPTH)); }).join(); }";
    let package = || archive(&[("1.in", "1\n"), ("solver.cpp", solver)]);
    create(admin, "deep", package()).expect(422);
    admin.api_upload("/headers", Form::files(&[("testlib.h", "#define DEPTH 4000")])).expect(200);
    let set = create(admin, "deep", package()).json(201);
    assert_eq!(test_file(admin, &set, "1.ans"), "4000\n");
}

#[test]
fn a_cross_check_that_runs_out_of_time_holds_nothing_up() {
    let server = server();
    let form = archive(SUMS).file("solver", "slow.rs", "fn main() { loop {} }");
    let form = form.text("settings", r#"{"limits": {"time_ms": 10, "memory_mib": 64}}"#);
    let set = create(server.admin(), "sums", form).json(201);
    assert_eq!(set["live"], true, "{set}");
    assert_lists(&set["warnings"], &[&["from test 1 on are not cross-checked", "out of time"]]);
}
