//! Programs that loop over sizes of their own.

use super::*;

#[test]
fn a_loop_over_sizes_is_narrowed_for_the_sizes_that_it_leaves_out_and_for_timing() {
    let python = "def count(n, q):
    if len(q) == n: return 1
    return sum(count(n, q + [c]) for c in range(n) if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q)))
for i in range(7):
    print('n =', i + 1, 'has', count(i + 1, []), 'solutions')
";
    let options = ["-a", "count", "--check", "count", "--n", "6,8"];
    assert_eq!(grade(&[("q.py", python)], &options).verdicts()[..2], ["wrong-format"; 2]);
    let right = sweep("for (n = 4; n < 8; n++)", "total = 0;");
    let report = grade(&[("q.c", &right)], &["-a", "count", "--check", "count", "--check", "speed"]);
    assert_eq!(report.points()[1], 0.0, "{}", report.json);
    assert!(report.says("ran that loop for 11 alone") && report.verdicts()[11] == "pass");

    // Alone, each size would be right.
    let starts_with_none = sweep("for (n = 3; n < 8; n += 2)", "");
    assert_eq!(grade(&[("q.c", &starts_with_none)], &options).verdicts()[..2], ["needs-review"; 2]);
    let keeps_its_total = sweep("for (n = 4; n < 8; n++)", "");
    assert_eq!(
        grade(&[("q.c", &keeps_its_total)], &options).verdicts()[..2],
        ["wrong-answer", "needs-review"]
    );
}

#[test]
fn a_list_of_sizes_is_narrowed_like_a_loop() {
    let source = "def count(n, q):
    if len(q) == n:
        return 1
    return sum(count(n, q + [c]) for c in range(n) if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q)))
for n in [4, 5, 6, 16]:
    print(f'n = {n}: {count(n, [])} solutions')";
    let report = grade(&[("q.py", source)], &["-a", "count", "--n", "1,7", "--timeout", "1s"]);
    assert_eq!(report.verdicts(), ["wrong-format"; 3]);
}

#[test]
fn the_tails_of_solutions_in_a_trace_are_no_sizes_of_a_loop() {
    let tails = format!(r#"{VECTOR} puts("1 0 2 3"); {VECTOR} puts("1 0 2 3 4");"#);
    let report = grade(&[("q.c", &reader_of_stdin(&tails, "n = 8;", "place(0);"))], &["--n", "8"]);
    assert!(!report.says("loops over sizes"), "{}", report.json);
}

#[test]
fn a_loop_over_sizes_may_be_repeated_many_times() {
    let source = sweep("for (int trial = 0; trial < 6; trial++) for (n = 9; n > 0; n--)", "total = 0;");
    assert!(grade(&[("q.c", &source)], &["-a", "count", "--n", "2,6"]).says("loops over sizes"));
}

#[test]
fn a_loop_may_name_each_size_after_solutions_to() {
    let source = sweep("for (n = 1; n < 9; n++)", "total = 0;")
        .replace("n = %d: %ld solutions", "solutions to %d: %ld");
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "1,5,8"]).verdicts()[..3],
        ["wrong-format"; 3]
    );
}

#[test]
fn a_table_of_counts_may_start_at_zero_and_one_that_is_misread_is_a_question() {
    let verdict = |line: &str| {
        let source =
            sweep("for (n = 0; n < 9; n++)", "total = 0;").replace(r#""n = %d: %ld solutions\n", n"#, line);
        grade(&[("q.c", &source)], &["-a", "count", "--n", "8"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(r#""%d : %ld\n", n"#), "wrong-format");
    assert_ne!(verdict(r#""%c: %ld solutions\n", 'a' + n"#), "wrong-answer");
}

#[test]
fn a_loop_that_is_wrong_for_its_own_sizes_raises_no_question_for_a_further_one() {
    let source =
        sweep("for (n = 1; n < 9; n++)", "total = 0;").replace("abs(q[r] - column)", "q[r] - column");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "9"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_loop_of_bare_counts_is_narrowed_unless_a_count_is_left_over() {
    let verdict = |reset: &str| {
        let source =
            sweep("for (n = 4; n < 10; n++)", reset).replace(r#""n = %d: %ld solutions\n", n"#, r#""%ld\n""#);
        grade(&[("q.c", &source)], &["-a", "count", "--n", "8"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("total = 0;"), "wrong-format");
    assert!(["wrong-answer", "needs-review"].contains(&&*verdict("")));
}

#[test]
fn right_counts_in_a_list_that_cannot_be_narrowed_are_a_question() {
    let source = format!("{QUEENS}print([queens(n) for n in range(1, 9)])\n");
    assert_eq!(
        grade(&[("q.py", &source)], &["-a", "count", "--n", "1,8"]).verdicts()[..2],
        ["needs-review"; 2]
    );
}

#[test]
fn a_loop_of_bare_counts_may_start_at_a_chessboard() {
    let source = sweep("for (n = 8; n <= 10; n++)", "total = 0;")
        .replace(r#"n = %d: %ld solutions\n", n,"#, r#"count: %ld\n","#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_loop_up_to_n_may_have_only_two_sizes() {
    let source = format!(
        "{QUEENS}for n in range(4, int(input()) + 1): print('Board :', n); print('number of solutions =', queens(n))\n"
    );
    assert_eq!(grade(&[("q.py", &source)], &["-a", "count", "--n", "5"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_loop_that_is_unclear_at_one_size_loses_no_other_unasked() {
    let source = "def first(n, q):
    safe = lambda c: all(abs(c - other) not in (0, len(q) - row) for row, other in enumerate(q))
    return q if len(q) == n else next(filter(None, (first(n, q + [c]) for c in range(n) if safe(c))), None)
for n in range(4, 11):
    q = first(n, [])
    for column in q:
        print(*('Q' if c == column else '_' for c in range(n)))
    print()
    attacks = lambda r, c: sum(c - other in (0, r - row, row - r) for row, other in enumerate(q[:r]))
    for c in range(n):
        print(*(1 if q[r] == c else -attacks(r, c) for r in range(n)))
    print()\n";
    let report = grade(&[("q.py", source)], &["-a", "matrix", "--n", "4..=8"]);
    assert!(!report.verdicts().contains(&"wrong-answer"), "{:?}", report.verdicts());
}

#[test]
fn a_loop_that_draws_each_size_and_counts_one_loses_no_other_unasked() {
    let found = format!("if (!total++ && is_drawn) {{ {MATRIX} }}");
    let main = r#"for (n = 4; n < 8; n++) { total = 0; place(0); }
        is_drawn = total = 0; place(0); printf("n = 8: %ld solutions\n", total);"#;
    let source = reader_of_stdin(&found, "", main).replace("int n,", "int is_drawn = 1, n,");
    let verdicts = grade(&[("q.c", &source)], &["-a", "count", "--n", "6,8"]).verdicts()[..2].join(" ");
    assert_eq!(verdicts, "needs-review wrong-format");
}
