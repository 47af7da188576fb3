//! Right work that a first reading would fail or question, as real programs showed.

use crate::support::{Desk, Report};

/// `found` is what to do with a solution in `q`, and `main` what follows the reading of `n`.
fn solver(found: &str, main: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint n, q[40]; long total;
        void place(int row) {{
            if (row == n) {{ {found} return; }}
            for (int column = 0; column < n; column++) {{
                int safe = 1;
                for (int r = 0; r < row; r++) safe &= q[r] != column && abs(q[r] - column) != row - r;
                if (safe) {{ q[row] = column; place(row + 1); }}
            }}
        }}
        int main(int argc, char **argv) {{ if (argc < 2) return 1; n = atoi(argv[1]); {main} return 0; }}"
    )
}

const VECTOR: &str = r#"for (int r = 0; r < n; r++) printf("%d ", q[r]); puts("");"#;
const MATRIX: &str = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%d ", q[r] == c); puts("");"#;
const COUNT: &str = r#"place(0); printf("%ld\n", total);"#;

fn grade(files: &[(&str, &str)], options: &[&str]) -> Report {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(&format!("work/{name}"), text);
    }
    desk.grade(&[&["work"], options].concat())
}

#[test]
fn a_lone_zero_is_the_board_of_one_only_from_a_program_that_writes_its_boards_so() {
    let verdict =
        |main: &str| grade(&[("q.c", &solver(VECTOR, main))], &["--n", "1"]).verdicts()[0].to_owned();
    assert_eq!(verdict("place(0);"), "wrong-format");
    assert_eq!(verdict(r#"if (n > 1) place(0); else puts("0 solutions");"#), "wrong-answer");
}

#[test]
fn a_crash_at_one_small_size_does_not_hide_how_the_program_takes_n() {
    for (size, verdicts) in [(5, ["crash", "wrong-format"]), (6, ["wrong-format", "crash"])] {
        let source = solver(VECTOR, &format!("if (n == {size}) abort(); place(0);"));
        assert_eq!(grade(&[("q.c", &source)], &["--n", "5,6"]).verdicts()[..2], verdicts);
    }
}

#[test]
fn known_counts_pass_where_they_only_check_the_search() {
    let known = "long known[] = {40, 92, 352, 724, 2680};";
    let checks = format!("{known} {COUNT} if (n > 6 && n < 12 && total != known[n - 7]) return 1;");
    let answers = format!("{known} if (n == 11) total = known[4]; else place(0); printf(\"%ld\\n\", total);");
    for (main, verdict) in [(checks, "pass"), (answers, "needs-review")] {
        let options = ["-a", "count", "--check", "no precomputed answers"];
        assert_eq!(grade(&[("q.c", &solver("total++;", &main))], &options).verdicts(), [verdict]);
    }
}

#[test]
fn a_serial_copy_that_keeps_its_includes_is_not_the_parallel_program() {
    let timed = solver("total++;", &format!("omp_get_wtime(); {COUNT}"));
    let serial = format!("#include <omp.h>\n#include <pthread.h>\n{timed}");
    let parallel =
        format!("#include <pthread.h>\n{}", solver("total++;", &format!("pthread_self(); {COUNT}")));
    let report = grade(&[("a.c", &serial), ("b.c", &parallel)], &["-a", "parallel", "--n", "6"]);
    assert_eq!(report.json["explanation"]["program"], "b.c");
}

#[test]
fn n_may_follow_an_option_and_an_unknown_option_is_a_question() {
    let verdict = |option: &str| {
        let main = format!(
            "n = 1; while (getopt(argc, argv, \"{option}:\") > 0) switch ('{option}') case '{option}': n = atoi(optarg); {COUNT}"
        );
        let source = format!("#include <unistd.h>\n{}", solver("total++;", &main));
        grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict("n"), verdict("z")], ["pass", "needs-review"]);
}

#[test]
fn a_function_that_takes_its_size_from_a_global_is_a_question() {
    let source = "int n;\nint isLegalPosition(int *q) { for (int a = 1; a < n; a++) if (q[a] == q[0]) return 0; return 1; }";
    let report = grade(&[("q.c", source)], &["-a", "positions", "--check", "isLegalPosition"]);
    assert_eq!(report.verdicts(), ["needs-review"]);
}

#[test]
fn boards_that_run_together_and_a_function_under_another_name_are_questions() {
    let packed = solver(&VECTOR.replace("%d ", "%d"), "place(0);");
    assert_eq!(grade(&[("q.c", &packed)], &["--n", "11"]).verdicts()[0], "needs-review");
    let class = "int size;\nint countSolutions(void) { return size; }";
    assert_eq!(grade(&[("q.c", class)], &["-a", "count", "--n", "6"]).verdicts(), ["needs-review"]);
}

/// A program that counts the sizes of `sizes`, a loop's head, by calling `place`.
fn sweep(sizes: &str, reset: &str) -> String {
    let main = format!(r#"{sizes} {{ {reset} place(0); printf("n = %d: %ld solutions\n", n, total); }}"#);
    solver("total++;", &main).replace("if (argc < 2) return 1; n = atoi(argv[1]);", "")
}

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
fn a_listing_that_is_right_as_far_as_the_output_limit_may_go_on() {
    let verdict = |found: &str| {
        let wordy = format!(r#"{found} for (int line = 0; line < 500; line++) printf("%100s\n", "");"#);
        grade(&[("q.c", &solver(&wordy, "place(0);"))], &["--n", "10"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(VECTOR), "wrong-format");
    assert_eq!(verdict(&format!("{VECTOR} if (n == 10) {{ {VECTOR} }}")), "output-limit");
}

#[test]
fn a_size_is_changed_together_with_the_numbers_that_follow_from_it() {
    let source = "#include <stdio.h>\nint column[8], up[15], down[15];
        int place(int row) {
            int total = 0;
            if (row > 7) return 1;
            for (int c = 0; c < 8; c++) {
                if (column[c] || up[row + c] || down[row - c + 7]) continue;
                column[c] = up[row + c] = down[row - c + 7] = 1;
                total += place(row + 1);
                column[c] = up[row + c] = down[row - c + 7] = 0;
            }
            return total;
        }
        int main(void) { printf(\"%d\\n\", place(0)); }";
    let report = grade(&[("q.c", source)], &["-a", "count", "--check", "count", "--n", "6,8,10"]);
    assert_eq!(report.verdicts()[..3], ["wrong-format", "pass", "wrong-format"]);
}

#[test]
fn a_program_that_only_mentions_its_input_has_its_size_changed() {
    let source = solver("total++;", COUNT)
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = 8; fflush(stdin);");
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "6"]);
    assert!(report.verdicts()[0] == "wrong-format" && report.says("changed to 6"), "{}", report.json);
}

#[test]
fn a_stub_raises_no_question() {
    let report = grade(&[("q.py", "import sys\nn = int(sys.stdin.readline())\n")], &["-a", "count"]);
    assert_eq!(report.points(), [0.0, 0.0, 100.0]);
}

#[test]
fn a_queen_that_is_drawn_as_a_digit_is_no_count() {
    let grid = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(c == q[r] ? "8 " : "+ "); exit(0);"#;
    let report = grade(&[("q.c", &solver(grid, "place(0);"))], &["-a", "matrix", "--n", "1"]);
    assert_eq!(report.verdicts()[0], "wrong-format");
}

#[test]
fn the_rules_on_source_are_settled_past_syntax_errors_and_arithmetic() {
    let verdicts = |name, source: &str| {
        let report =
            grade(&[(name, source)], &["-a", "count", "--check", "recursion", "--check", "symmetry"]);
        report.verdicts().join(" ")
    };
    let source = solver("total++;", COUNT);
    let with_pragma = source.replace("{ total++; return; }", "\n#pragma omp atomic\n total++;\n else");
    let unclosed = source.strip_suffix('}').unwrap().to_owned();
    let diagonals = source
        .replace("long total;", "long total; int size(int k) { return k * 2 - 1; }")
        .replace("place(0);", "size(n); place(0);");
    for source in
        [with_pragma, unclosed, diagonals, source.clone() + "\nㅁ", source + "\nSample output\nEnter n: 4\n2"]
    {
        assert_eq!(verdicts("q.c", &source), "pass wrong-answer", "{source}");
    }
    let factorial = "def f(n):\n    return n * f(n - 1) if n else 1\nprint(f(int(input())))\n";
    assert_eq!(verdicts("q.py", factorial), "wrong-answer wrong-answer");
}

#[test]
fn a_search_that_never_ends_once_new_memory_is_filled_counts_on_zeros() {
    let main = format!("volatile int *is_stuck = malloc(sizeof(int)); while (*is_stuck) {{}} {COUNT}");
    let report = grade(&[("q.c", &solver("total++;", &main))], &["-a", "count", "--check", "memory errors"]);
    assert!(report.says("memory that was never given a value"), "{}", report.json);
}

#[test]
fn a_program_that_never_answers_a_small_board_is_not_timed() {
    let options = ["-a", "count", "--check", "count", "--check", "speed", "--timeout", "300ms"];
    let report = grade(&[("q.c", &solver("total++;", "for (;;) place(0);"))], &options);
    assert_eq!(report.verdicts().last(), Some(&"skipped"));
}

#[test]
fn a_count_that_is_printed_as_it_runs_is_its_last_value() {
    let verdicts = |last: &str| {
        let source = solver(r#"printf("%ld\n", ++total);"#, &format!("place(0); {last}"));
        grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "5,6,8"]).verdicts()[..3]
            .join(" ")
    };
    assert_eq!(verdicts(""), "wrong-format wrong-format wrong-format");
    assert!(!verdicts(r#"printf("%ld\n", total + 1);"#).contains("wrong-format"));
}

#[test]
fn a_prompt_may_run_into_an_empty_first_square() {
    let grid = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(c == q[r] ? "Q " : ". "); puts("");"#;
    let source = solver(grid, r#"printf("Enter board size:"); place(0);"#);
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "4,6"]).verdicts()[..2],
        ["wrong-format"; 2]
    );
}

#[test]
fn boards_behind_an_option_or_a_second_prompt_for_the_size_are_graded() {
    let optional = solver(&format!("total++; if (is_verbose) {{ {VECTOR} }}"), COUNT)
        .replace("long total;", "long total; int is_verbose;")
        .replace(
            "n = atoi(argv[1]);",
            r#"is_verbose = !__builtin_strcmp(argv[1], "-v"); n = atoi(argv[argc - 1]);"#,
        );
    let asks_twice = solver(&format!("total++; {VECTOR}"), COUNT).replace(
        "if (argc < 2) return 1; n = atoi(argv[1]);",
        r#"int m; puts("How many rows?"); scanf("%d", &m); puts("How many columns?"); if (scanf("%d", &n) != 1) return 1;"#,
    );
    for (source, says) in [(optional, "after the argument `-v`"), (asks_twice, "had to be given n again")] {
        let report = grade(&[("q.c", &source)], &["--n", "6"]);
        assert!(report.says("The solutions are right") && report.says(says), "{}", report.json);
    }
}

#[test]
fn a_wrong_program_that_reads_stdin_is_judged_on_what_it_prints_there() {
    let report = grade(
        &[("q.py", "def f(n):\n    return [False] * n\nprint(f(int(input())))\n")],
        &["-a", "count", "--n", "6"],
    );
    assert_eq!(report.verdicts()[0], "wrong-answer");
}

#[test]
fn numbered_vectors_and_lettered_digits_are_read_at_every_size() {
    let numbered =
        r#"printf("%ld  ", ++total); for (int r = 0; r < n; r++) printf("%d ", q[r] + 1); puts("");"#;
    let lettered = r#"for (int r = 0; r < n; r++) printf("%x", q[r]); puts("");"#;
    for (found, n) in [(numbered, "8"), (lettered, "11")] {
        let report = grade(&[("q.c", &solver(found, "place(0);"))], &["--n", n]);
        assert!(report.says("The solutions are right"), "{}", report.json);
    }
}

#[test]
fn what_may_be_right_work_that_went_unread_is_a_question() {
    let grid = r#"for (int r = 0; r < n; r++, printf(END)) for (int c = 0; c < n; c++) printf(c == q[r] ? "1" : "0");"#;
    let verdict = |found: &str| {
        grade(&[("q.c", &solver(found, "place(0);"))], &["-a", "matrix", "--n", "9"]).verdicts()[0].to_owned()
    };
    assert_ne!(verdict(&grid.replace("END", r#"" ""#)), "wrong-answer");
    let grid = grid.replace("END", r#""\n""#);
    assert_eq!(
        verdict(&format!(r#"for (int copy = 0; copy < 3; copy++, puts("")) {grid} exit(0);"#)),
        "needs-review"
    );

    let uncalled = solver("total++;", "").replace("place", "count_solutions");
    assert_eq!(grade(&[("q.c", &uncalled)], &["-a", "count", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_c_header_that_other_systems_bring_along_is_supplied() {
    let source = solver("if (total < INT_MAX) total++;", COUNT);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "pass");
}

#[test]
fn a_missing_int_is_not_passed_as_python_2() {
    let program = "def count(q):\n    safe = lambda c: all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q))\n    \
                   return 1 if len(q) == n else sum(count(q + [c]) for c in range(n) if safe(c))\nn = input()\nprint(count([]))\n";
    let graded = |source: &str| grade(&[("q.py", source)], &["-a", "count", "--check", "count", "--n", "6"]);
    let unsure = graded(program);
    assert!(unsure.verdicts()[0] == "needs-review" && unsure.says("int(input())"));
    assert_eq!(graded(&format!("#!/usr/bin/env python2\n{program}")).verdicts()[0], "pass");
    assert_eq!(graded(&format!("{program}print()\n")).verdicts()[0], "crash");
}

#[test]
fn a_program_that_never_answers_is_given_n_where_it_reads_it() {
    let source = "#include <stdio.h>\nint main(void) { int n = 0, q[3];\n\
                  if (scanf(\"%d\", &n) == 1) { q[n] = 1; printf(\"%d\\n\", q[n] - 1); } }";
    let report = grade(&[("q.c", source)], &["--check", "memory errors"]);
    assert!(report.verdicts()[0] == "crash" && report.says("q.c:3"));
}

#[test]
fn a_misspelt_name_gets_a_hint() {
    let source = "import sys\nsize = int(sys.argv[1])\nprint(Size)\n";
    assert!(grade(&[("q.py", source)], &["--n", "4"]).says("Check its spelling"));
}

#[test]
fn threads_in_a_file_that_the_makefile_leaves_out_are_a_question() {
    let serial = solver("total++;", COUNT);
    let threaded = "#include <pthread.h>\nvoid start(pthread_t *t, void *(*work)(void *)) { pthread_create(t, 0, work, 0); }";
    let verdict = |other: &str| {
        let files =
            [("q.c", serial.as_str()), ("threads.c", other), ("Makefile", "q: q.c\n\tgcc -O2 -o q q.c\n")];
        grade(&files, &["-a", "parallel", "--check", "uses several cores"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict(threaded), verdict("int unused;")], ["needs-review", "wrong-answer"]);
}

#[test]
fn the_count_for_one_queen_is_the_number_that_stands_where_other_counts_do() {
    let verdict = |main: &str| {
        let options = ["-a", "count", "--check", "count", "--n", "1,5"];
        grade(&[("q.c", &solver("total++;", main))], &options).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(r#"place(0); printf("Lkm: %ld\n", total);"#), "wrong-format");
    let sweep = |count: &str| {
        format!(
            r#"for (n = 1; n < 8; n++) {{ total = 0; place(0); printf("Q(%d) : %ld  0.01 s\n", n, {count}); }}"#
        )
    };
    assert_eq!(verdict(&sweep("total")), "wrong-format");
    assert_ne!(verdict(&sweep("total + (n == 1)")), "wrong-format");
}

#[test]
fn a_board_of_one_may_follow_its_prompt_and_a_trace_is_no_board() {
    let verdicts =
        |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "1,3"]).verdicts()[..2].join(" ");
    assert_eq!(verdicts(&solver(MATRIX, r#"printf("Enter the value of array"); place(0);"#)), "pass pass");
    let traced = solver(&format!("{MATRIX} exit(0);"), "place(0);")
        .replace("place(row + 1);", r#"place(row + 1); printf("Tirando (%d, %d)\n", row, column);"#);
    assert_eq!(verdicts(&traced), "pass pass");
}

#[test]
fn a_size_in_two_constants_is_changed_in_both() {
    let shows = r#"for (int r = 0; r < ROWS; r++, puts("|")) for (int c = 0; c < n; c++) printf("|%c", r < n && q[r] == c ? 'Q' : ' '); exit(0);"#;
    let source =
        solver(shows, "place(0);").replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = SIZE;");
    let source =
        format!("#define SIZE 8\n#define ROWS 8\n{}", source.replace("int argc, char **argv", "void"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "9"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_size_that_the_program_makes_up_does_not_stop_the_grader() {
    for size in [0, 40, 255] {
        let main = format!(r#"place(0); printf("%ld solutions for N = %d\n", total, n + {size});"#);
        let source = solver("total++;", &main).replace("if (argc < 2) return 1; n = atoi(argv[1]);", "");
        let source = source.replace("int argc, char **argv", "void");
        let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "5"]);
        assert!(["wrong-answer", "needs-review"].contains(&report.verdicts()[0]), "{size}");
    }
}

/// The solver with `reading` in place of its argument.
fn reader_of_stdin(found: &str, reading: &str, main: &str) -> String {
    let source = solver(found, main).replace("if (argc < 2) return 1; n = atoi(argv[1]);", reading);
    source.replace("int argc, char **argv", "void")
}

#[test]
fn a_number_of_cases_may_come_before_n() {
    for (found, verdict) in [("total++;", "wrong-format"), ("total += 2;", "wrong-answer")] {
        let reading = r#"int cases; scanf("%d", &cases); while (cases-- && scanf("%d", &n) == 1)"#;
        let source =
            reader_of_stdin(found, reading, r##"{ total = 0; place(0); printf("#1 %ld\n", total); }"##);
        let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "2,6"]);
        assert_eq!(report.verdicts(), ["wrong-format", verdict, "wrong-format"]);
    }
}

#[test]
fn a_failure_after_a_guessed_reply_is_a_question() {
    let source = "n = int(input('Size: '))\nq = [int(input('Column of the first queen: '))]\n
def place():
    if len(q) == n:
        return True
    for c in range(n):
        if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q)):
            q.append(c)
            if place():
                return True
            q.pop()
print('\\n' + '\\n'.join(' '.join(str(int(c == d)) for c in range(n)) for d in q) if place() else 'No solution')";
    let report = grade(&[("q.py", source)], &["-a", "matrix", "--check", "solutions", "--n", "4,5"]);
    assert_eq!(report.verdicts(), ["needs-review", "pass", "wrong-format"]);
}

#[test]
fn tiny_boards_are_read_past_a_prompt_of_signs_and_a_trace_without_words() {
    let reading = r#"printf("Size [*]\b\b "); scanf("%d", &n);"#;
    let plain = reader_of_stdin(&format!("{MATRIX} exit(0);"), reading, "place(0);");
    let traced = reader_of_stdin(&format!("{MATRIX} exit(0);"), r#"scanf("%d", &n);"#, "place(0);").replace(
        "place(row + 1);",
        r#"printf("1->%d %d\n", column, row); place(row + 1); printf("2->%d %d\n", column, row);"#,
    );
    for (source, sizes) in [(plain, "1,2"), (traced, "2,3")] {
        let report = grade(&[("q.c", &source)], &["-a", "matrix", "--check", "solutions", "--n", sizes]);
        assert_eq!(report.verdicts(), ["pass", "pass"]);
    }
}

#[test]
fn a_number_in_a_refusal_is_no_count() {
    for (says, verdict) in [
        ("Debe ser superior a 3.", "pass"),
        ("Tenemos 3 ya.", "needs-review"),
        ("Hay 1 forma.", "needs-review"),
    ] {
        let main =
            format!(r#"if (n < 4) puts("{says}"); else {{ place(0); printf("Tenemos %ld ya.\n", total); }}"#);
        let source = solver(&format!("total++; {MATRIX}"), &main);
        let report = grade(&[("q.c", &source)], &["-a", "matrix", "--check", "solutions", "--n", "2"]);
        assert_eq!(report.verdicts()[0], verdict);
    }
}

#[test]
fn a_bare_number_is_no_count_where_it_is_the_same_for_every_size() {
    for (number, verdict) in [("3", "pass"), ("n + 50", "wrong-answer"), ("0", "wrong-answer")] {
        let source = solver(MATRIX, &format!(r#"place(0); printf("%d\n", {number});"#));
        let report = grade(&[("q.c", &source)], &["-a", "matrix", "--check", "solutions", "--n", "4,7"]);
        assert_eq!(report.verdicts()[..2], [verdict; 2]);
    }
}

#[test]
fn a_readme_that_is_only_a_title_is_no_question() {
    let source = solver(VECTOR, "place(0);");
    for (readme, is_pending) in
        [("# N Queens\n", false), ("Written by a sample student last Tuesday.\n", true)]
    {
        let report = grade(&[("q.c", &source), ("README.md", readme)], &["--check", "README"]);
        assert_eq!(report.points()[1] > 0.0, is_pending, "{readme}");
    }
}

#[test]
fn a_bare_table_of_counts_is_no_board_of_two() {
    let main = r#"puts("n\tSoluciones"); for (n = 1; n < 8; n++) { total = 0; place(0); printf("%d\t%ld\n", n, total); }"#;
    let source = reader_of_stdin("total++;", "", main);
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "1..=4"]);
    assert_eq!(report.verdicts()[..4], ["wrong-format"; 4]);
}

#[test]
fn a_usage_text_with_numbers_in_it_costs_nothing_unasked() {
    let reading =
        r#"if (argc < 3) { puts("Examples:\n  run seq 16\n  run par 18"); return 1; } n = atoi(argv[2]);"#;
    let source = solver("total++;", COUNT).replace("if (argc < 2) return 1; n = atoi(argv[1]);", reading);
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "takes n as an argument"]);
    assert_eq!(report.verdicts(), ["needs-review"]);
}

#[test]
fn columns_that_run_together_are_no_count() {
    let found = format!(r#"{MATRIX} for (int r = 0; r < n; r++) printf("%d", q[r]); exit(0);"#);
    let report = grade(&[("q.c", &solver(&found, "place(0);"))], &["-a", "matrix", "--n", "11"]);
    assert_eq!(report.verdicts()[0], "pass");
}

#[test]
fn an_empty_board_of_a_fixed_size_is_wrong() {
    let source = "board = [[0] * 8 for _ in 'abcdefgh']\ndef place(row):\n    for column in board[row]:\n        if column:
            place(row + 1)\nplace(0)\nfor row in board:\n    print(row)\n";
    let report = grade(&[("q.py", source)], &["-a", "matrix", "--check", "solutions", "--n", "5,8"]);
    assert_eq!(report.verdicts()[..2], ["wrong-answer"; 2]);
}

#[test]
fn a_size_that_was_left_tiny_or_huge_is_changed_too() {
    for call in ["count(3);", "count(40);"] {
        let source = reader_of_stdin("total++;", "", call)
            .replace("int main(", &format!("void count(int size) {{ n = size; {COUNT} }}\nint main("));
        let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "6"]);
        assert!(report.verdicts()[0] == "wrong-format" && report.says("The count is 4"));
    }
}

#[test]
fn a_pause_at_the_end_is_no_request_for_more() {
    for (prompt, verdict) in
        [("Press Enter to exit", "wrong-answer"), ("Press S to solve or Q to quit", "needs-review")]
    {
        let main = format!(r#"place(0); printf("{prompt}"); fflush(stdout); getchar(); getchar();"#);
        let source = reader_of_stdin("", r#"scanf("%d", &n);"#, &main);
        let report = grade(&[("q.c", &source)], &["-a", "matrix", "--check", "solutions", "--n", "5"]);
        assert_eq!(report.verdicts()[0], verdict);
    }
}

#[test]
fn a_method_that_calls_its_namesake_in_the_library_is_not_recursive() {
    let source = "class Q { static int parseInt(String text) { return Integer.parseInt(text); }
        public static void main(String[] words) { int total = 0, n = parseInt(words[0]);
            for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) total++;
            System.out.println(total); } }";
    assert_eq!(
        grade(&[("Q.java", source)], &["-a", "count", "--check", "recursion"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn an_array_as_long_as_the_size_grows_with_it() {
    let source = "def place(row, n, q):\n    total = int(row == n)\n    for c in range(n if row < n else 0):
        if all(c != q[r] and abs(c - q[r]) != row - r for r in range(row)):\n            q[row] = c
            total += place(row + 1, n, q)\n    return total\nprint(place(0, 6, [0] * 6))\n";
    let report = grade(&[("q.py", source)], &["-a", "count", "--check", "count", "--n", "8"]);
    assert!(report.says("The count is 92"));
}

#[test]
fn no_tidier_reading_hides_a_wrong_answer() {
    let in_words = r#"for (int r = 0; r < n - 1; r++) printf(r ? ", %d" : "%d", q[r] + 1); printf(" and %d\n", q[n - 1] + 1);"#;
    let list = r#"for (int r = 0; r <= row && r < n; r++) printf(r ? ", %d" : "[%d", q[r]); puts("]");"#;
    let traced = solver(&format!("{list} exit(0);"), r#"place(0); puts("[0, 2]");"#)
        .replace("place(row + 1);", &format!("if (row < n - 1) {{ {list} }} place(row + 1);"));
    for (source, n) in [
        (solver(in_words, "place(0);").replace("q[r] != column && ", ""), "5"),
        (traced, "2"),
        (solver(&format!("total++; {MATRIX}"), &format!("total = 4294967295; {COUNT}")), "10"),
        (solver(MATRIX, r#"if (n < 4) printf("Success! All %d queens are placed.\n", n); place(0);"#), "3"),
    ] {
        let report = grade(&[("q.c", &source)], &["-a", "matrix", "--check", "solutions", "--n", n]);
        assert!(["wrong-answer", "needs-review"].contains(&report.verdicts()[0]), "{source}");
    }
}

#[test]
fn a_grid_of_one_is_no_count() {
    let source = solver("", &format!(r#"puts("[[1]]"); {COUNT}"#));
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "1"]);
    assert_eq!(report.verdicts()[0], "wrong-answer");
}

#[test]
fn a_program_that_wants_the_name_of_a_mode_is_a_question() {
    let source =
        solver(MATRIX, r#"n = 6; if (strcmp(argv[1], "dfs") == 0) place(0); else puts("Unknown mode");"#);
    let report = grade(&[("q.c", &format!("#include <string.h>\n{source}"))], &["-a", "matrix", "--n", "6"]);
    assert_eq!(report.verdicts()[0], "needs-review");
}

#[test]
fn threads_keep_large_sizes_running_only_where_counts_are_lost() {
    let with_threads = |main: &str| solver("total++;", &format!("\n#pragma omp parallel\n{{}}\n{main}"));
    for (source, verdict) in [
        (with_threads(COUNT).replace(" && abs(q[r] - column) != row - r", ""), "skipped"),
        (with_threads(r#"place(0); printf("%ld\n", total / 2);"#), "wrong-answer"),
    ] {
        let report = grade(&[("q.c", &source)], &["-a", "parallel", "--check", "count", "--n", "9"]);
        assert_eq!(report.verdicts()[0], verdict);
    }
}
