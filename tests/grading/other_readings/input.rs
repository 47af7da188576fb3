//! Finding which program to run, and how it takes n.

use super::*;

#[test]
fn a_crash_at_one_small_size_does_not_hide_how_the_program_takes_n() {
    for (size, verdicts) in [(5, ["crash", "wrong-format"]), (6, ["wrong-format", "crash"])] {
        let source = solver(VECTOR, &format!("if (n == {size}) abort(); place(0);"));
        assert_eq!(grade(&[("q.c", &source)], &["--n", "5,6"]).verdicts()[..2], verdicts);
    }
}

#[test]
fn a_serial_copy_that_keeps_its_includes_and_thread_count_is_not_the_parallel_program() {
    let timed = solver("total++;", &format!("int nthreads = 1; omp_get_wtime(); {COUNT}"));
    let serial = format!("#include <omp.h>\n#include <pthread.h>\n/* #pragma omp parallel */\n{timed}");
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
fn a_stub_raises_no_question() {
    let report = grade(&[("q.py", "import sys\nn = int(sys.stdin.readline())\n")], &["-a", "count"]);
    assert_eq!(report.points(), [0.0, 0.0, 100.0]);
}

#[test]
fn a_program_that_never_answers_a_small_board_is_not_timed() {
    let options = ["-a", "count", "--check", "count", "--check", "speed", "--timeout", "300ms"];
    let report = grade(&[("q.c", &solver("total++;", "for (;;) place(0);"))], &options);
    assert_eq!(report.verdicts().last(), Some(&"skipped"));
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
fn a_program_that_never_answers_is_given_n_where_it_reads_it() {
    let source = "#include <stdio.h>\nint main(void) { int n = 0, q[3];\n\
                  if (scanf(\"%d\", &n) == 1) { q[n] = 1; printf(\"%d\\n\", q[n] - 1); } }";
    let report = grade(&[("q.c", source)], &["--check", "memory errors"]);
    assert!(report.verdicts()[0] == "crash" && report.says("q.c:3"));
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
    let source = "n = int(input('Size: '))\nq = [1 if input('Start beside the corner? ') == 'y' else -1]\n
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
    let report = grade(&[("q.py", source)], &["-a", "matrix", "--check", "solutions", "--n", "1,4,5"]);
    assert_eq!(report.verdicts(), ["needs-review", "pass", "pass", "wrong-format"]);
}

#[test]
fn a_usage_text_with_numbers_in_it_costs_nothing_unasked() {
    let reading =
        r#"if (argc < 3) { puts("Examples:\n  run seq 16\n  run par 18"); return 1; } n = atoi(argv[2]);"#;
    let source = solver("total++;", COUNT).replace("if (argc < 2) return 1; n = atoi(argv[1]);", reading);
    let verdicts =
        |source: &str| grade(&[("q.c", source)], &["-a", "count", "--n", "6"]).verdicts().join(" ");
    assert_eq!(verdicts(&source), "pass wrong-format");
    assert_eq!(verdicts(&source.replace("total++", "total += 2")), "needs-review");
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
fn a_program_that_is_not_right_in_any_mode_is_a_question() {
    let source = solver(
        MATRIX,
        r#"char *mode = argv[1]; n = 6; if (strcmp(mode, "dfs") == 0) place(1); else puts("Unknown mode");"#,
    );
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

#[test]
fn a_listing_for_eight_before_the_answer_does_not_hide_how_n_is_taken() {
    let main = r#"int asked = n; n = 8; place(0); puts("The classic puzzle has 92 solutions."); n = asked; place(0);"#;
    let report = grade(&[("q.c", &solver(MATRIX, main))], &["-a", "matrix", "--n", "6"]);
    assert_eq!(report.json["explanation"]["input"], "as an argument");
}

#[test]
fn a_program_that_takes_an_argument_and_asks_to_go_again_is_told_no() {
    let main = r#"int again; int turns = 0; do { place(0); puts("Again? (y/n)"); again = getchar() != 'n'; } while (again && ++turns < 9000000);"#;
    let report = grade(&[("q.c", &solver(MATRIX, main))], &["-a", "matrix", "--n", "6"]);
    assert_eq!(report.verdicts()[0], "pass");
}

#[test]
fn a_program_with_a_reader_for_each_prompt_gets_a_line_at_a_time() {
    let search = "function count(n, q) { if (q.length == n) return 1; let total = 0;
        for (let c = 0; c < n; c++) if (q.every((d, r) => d != c && Math.abs(d - c) != q.length - r)) total += count(n, [...q, c]);
        return total; }";
    let node = format!(
        "{search} const lines = require('readline').createInterface({{ input: process.stdin }});
        lines.question('Size? ', n => setImmediate(() => lines.question('Go on? ', _ => {{ console.log(count(+n, [])); lines.close(); }})));"
    );
    let java = "import java.util.Scanner; public class Q { static int n, q[] = new int[30];
        static int count(int row) { if (row == n) return 1; int total = 0;
            for (int c = 0; c < n; c++) { boolean safe = true;
                for (int r = 0; r < row; r++) safe &= q[r] != c && Math.abs(q[r] - c) != row - r;
                if (safe) { q[row] = c; total += count(row + 1); } }
            return total; }
        public static void main(String[] a) { n = new Scanner(System.in).nextInt();
            if (new Scanner(System.in).next().equals(\"y\")) System.out.println(count(0)); } }";
    for file in [("q.js", &*node), ("Q.java", java)] {
        let report = grade(&[file], &["-a", "count", "--n", "7"]);
        assert!(matches!(report.verdicts()[0], "pass" | "wrong-format"), "{}", report.json);
    }
}

#[test]
fn a_thread_variable_is_set_in_every_run() {
    let source =
        solver("total++;", &format!(r#"if (atoi(getenv("OMP_NUM_THREADS")) < 1) return 1; {COUNT}"#));
    let report = grade(&[("q.c", &source)], &["-a", "parallel", "--check", "takes n as an argument"]);
    assert_eq!(report.verdicts(), ["pass"]);
}

#[test]
fn a_file_may_hold_a_number_of_cases_before_n() {
    let reading = r#"int cases; freopen("input.txt", "r", stdin); scanf("%d", &cases); if (scanf("%d", &n) != 1) return 1;"#;
    let files = [("q.c", &*reader_of_stdin("total++;", reading, COUNT)), ("input.txt", "1\n8\n")];
    assert_eq!(grade(&files, &["-a", "count", "--n", "7"]).verdicts()[0], "pass");
}

#[test]
fn input_and_output_that_the_grader_cannot_reach_are_questions() {
    let keys = format!(
        "#include <conio.h>\n{}",
        reader_of_stdin("total++;", "n = getch() - '0'; if (n < 1) return 1;", COUNT)
    );
    let page = "function f(r) { for (;;) f(r + 1); }\ndocument.write(f(0));";
    for file in [("q.c", &*keys), ("q.js", page)] {
        assert_eq!(grade(&[file], &["-a", "count", "--n", "7"]).verdicts()[0], "needs-review", "{}", file.0);
    }
}

#[test]
fn a_search_that_gives_up_at_six_queens_is_still_seen_to_take_n() {
    let source = solver(&format!("{MATRIX} exit(0);"), "if (n != 6) place(0);");
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2,6,7"]).verdicts()[..3],
        ["pass", "wrong-answer", "pass"]
    );
}

#[test]
fn a_thread_count_that_the_program_turns_down_is_a_question() {
    let main =
        format!("if (argc < 3) return 1; int threads = atoi(argv[2]); if (threads > 2) return 1; {COUNT}");
    let report = grade(&[("q.c", &solver("total++;", &main))], &["-a", "parallel", "--n", "6"]);
    assert_eq!(report.verdicts()[0], "needs-review");
}

#[test]
fn a_bound_in_a_second_prompt_is_no_count() {
    let reading = r#"while (scanf("%d", &n) != 1 || n < 4) puts("Size? n = Enter a value >= 4");"#;
    let source = reader_of_stdin(&format!("{MATRIX} exit(0);"), reading, "place(0);");
    assert_ne!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2"]).verdicts()[0], "needs-review");
}

#[test]
fn a_program_that_sleeps_after_its_one_answer_is_waited_for_once() {
    let source = format!(
        "#include <unistd.h>\n{}",
        reader_of_stdin("total++;", r#"n = sizeof ".......";"#, &format!("{COUNT} alarm(60); pause();"))
    );
    let report =
        grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "4,5", "--budget", "20s"]);
    assert_eq!(report.verdicts()[..2], ["time-limit", "skipped"]);
}

#[test]
fn of_two_programs_the_one_that_gives_the_kind_of_answer_that_is_due_is_graded() {
    let with_threads = |source: String| source.replace("argc < 2", "argc < 3 || atoi(argv[2]) < 1");
    let first_board = with_threads(solver(&format!("{VECTOR} exit(0);"), "place(0);"));
    for (found, verdict) in [("total++;", "pass"), ("total += 2;", "wrong-answer")] {
        let files = [("a.c", &*first_board), ("b.c", &with_threads(solver(found, COUNT)))];
        let report = grade(&files, &["-a", "parallel", "--n", "6"]);
        assert_eq!(report.json["explanation"]["program"], "b.c");
        assert_eq!(report.verdicts()[0], verdict);
    }
}

#[test]
fn a_right_program_that_takes_n_in_another_way_than_the_wrong_one_is_a_question() {
    let on_stdin = reader_of_stdin("total++;", r#"scanf("%d", &n);"#, COUNT);
    let files = [("a.c", &*solver("total += 2;", COUNT)), ("b.c", &on_stdin)];
    assert_eq!(grade(&files, &["-a", "count", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_menu_with_a_dash_after_each_key_is_worked() {
    let reading = r#"int key; puts("1.- Solve\n2.- Exit\nSelect an option:");
        if (scanf("%d", &key) != 1 || key != 1 || scanf("%d", &n) != 1) return 0;"#;
    let report =
        grade(&[("q.c", &reader_of_stdin(MATRIX, reading, "place(0);"))], &["-a", "matrix", "--n", "6"]);
    assert_eq!(report.verdicts()[0], "pass");
}

#[test]
fn a_program_may_ask_whether_to_go_on_with_a_large_board() {
    let reading = r#"char reply = 0; if (scanf("%d", &n) != 1) return 1;
        if (n > 8) { puts("This takes long. Go on (y/n)?"); if (scanf(" %c", &reply) != 1 || reply != 'y') return 0; }"#;
    let source = reader_of_stdin(MATRIX, reading, "place(0);");
    let report = grade(&[("q.c", &source)], &["-a", "matrix", "--n", "9"]);
    assert_eq!(report.verdicts()[0], "pass");
    assert!(report.says("the grader replied `y`"), "{}", report.json);
}

#[test]
fn a_yes_that_picks_a_slow_display_costs_nothing() {
    let reading = r#"char reply = 0; if (scanf("%d", &n) != 1) return 1;
        if (n > 8) { puts("Animate (y/n)?"); if (scanf(" %c", &reply) != 1) return 0; }
        while (reply == 'y' && clock() < 5 * CLOCKS_PER_SEC) {}"#;
    let source = format!("#include <time.h>\n{}", reader_of_stdin(MATRIX, reading, "place(0);"));
    let report = grade(&[("q.c", &source)], &["-a", "matrix", "--n", "9", "--timeout", "1s"]);
    assert_eq!(report.verdicts()[0], "pass");
}

#[test]
fn a_wrong_answer_after_a_yes_is_not_made_good_by_a_no() {
    let reading = r#"char reply = 0; if (scanf("%d", &n) != 1) return 1;
        if (n > 8) { puts("Be quick (y/n)?"); if (scanf(" %c", &reply) != 1) return 0; }
        total = reply == 'y';"#;
    let source = reader_of_stdin("total++;", reading, COUNT);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "9"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_time_out_after_n_was_only_typed_twice_is_the_programs_own() {
    let reading = r#"int queens = 0; printf("Size? "); scanf("%d", &n); printf("Queens? ");
        if (scanf("%d", &queens) != 1 || queens != n) return 0;
        while (n > 8 && clock() < 5 * CLOCKS_PER_SEC) {}"#;
    let source = format!("#include <time.h>\n{}", reader_of_stdin("total++;", reading, COUNT));
    let report = grade(&[("q.c", &source)], &["-a", "count", "--n", "8,9", "--timeout", "1s"]);
    assert_eq!(report.verdicts()[..2], ["wrong-format", "time-limit"]);
}

#[test]
fn a_serial_copy_that_keeps_its_locks_is_not_the_parallel_program() {
    let program =
        |main: &str| format!("#include <pthread.h>\n{}", solver("total++;", &format!("{main} {COUNT}")));
    let serial = program("pthread_mutex_t lock; pthread_mutex_init(&lock, 0);");
    let report =
        grade(&[("a.c", &serial), ("b.c", &program("pthread_self();"))], &["-a", "parallel", "--n", "6"]);
    assert_eq!(report.json["explanation"]["program"], "b.c");
}

#[test]
fn a_counting_function_may_have_further_parameters_with_defaults() {
    let source = "def nQueens(n, q=[]):
    free = [c for c in range(n) if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q))]
    return 1 if len(q) == n else sum(nQueens(n, q + [c]) for c in free)
assert nQueens(4) == 2
";
    assert_eq!(grade(&[("q.py", source)], &["-a", "count", "--n", "6"]).verdicts()[0], "pass");
}

#[test]
fn a_program_that_echoes_n_and_its_threads_and_prints_no_count_raises_no_question() {
    let main = r#"if (argc != 3) return fputs("usage: q n threads", stderr), 1;
        int threads = atoi(argv[2]); place(0); printf("Size %d, %d threads, ", n, threads);
        for (int r = 0; r < n; r++) putchar('.');"#;
    let report = grade(&[("q.c", &solver("total++;", main))], &["-a", "parallel", "--n", "8"]);
    assert_eq!(report.verdicts()[0], "wrong-answer");
}

#[test]
fn a_count_above_a_dump_of_squares_shows_that_the_program_takes_n() {
    let main = format!(
        r#"{COUNT} puts("[ 0, 0 ], [ 1, 2 ], [ 2, 4 ], [ 3, 1 ],\n[ 3, 4 ], [ 4, 1 ], [ 2, 2 ], [ 3, 4 ],");"#
    );
    let report = grade(&[("q.c", &solver("total++;", &main))], &["-a", "count", "--n", "6"]);
    assert_eq!(report.json["explanation"]["input"], "as an argument");
}

#[test]
fn a_program_that_is_stuck_after_one_line_is_not_probed_again_with_more_time() {
    let main =
        r#"puts("Size 1: 1 solution"); fflush(stdout); while (clock() < 20 * CLOCKS_PER_SEC); place(0);"#;
    let source = format!("#include <time.h>\n{}", solver("total++;", main));
    let options = ["-a", "count", "--n", "6,7", "--timeout", "2s", "--budget", "20s"];
    assert_eq!(grade(&[("q.c", &source)], &options).verdicts()[..2], ["time-limit", "skipped"]);
}

#[test]
fn a_prompt_that_calls_itself_after_no_solution_is_not_left_to_overflow_the_stack() {
    let verdict = |after: &str| {
        let main = format!(r#"place(0); if (!total) {{ puts("No solution"); {after} }}"#);
        let source = reader_of_stdin(&format!("total++; {MATRIX}"), r#"scanf("%d", &n);"#, &main);
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "3"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("static int depth; if (++depth == 50) abort(); main();"), "pass");
    assert_eq!(verdict("fflush(stdout); abort();"), "crash");
}

#[test]
fn a_program_that_asks_again_above_its_cap_is_not_told_that_it_crashed() {
    let main =
        "n = int(input('Size: '))\nwhile n > 6:\n    n = int(input('At most 6: '))\nprint(queens(n))\n";
    let source = format!("{QUEENS}{main}").replace("queens", "run");
    let report = grade(&[("q.py", &source)], &["-a", "count", "--n", "6,9"]);
    assert_eq!(report.verdicts()[..2], ["wrong-format", "wrong-answer"]);
    assert!(report.json["checks"][1]["message"].as_str().unwrap().contains("asks for more input"));
}

#[test]
fn a_program_that_is_too_slow_for_the_probe_at_six_is_still_seen_to_take_n() {
    let main = "while (n > 5 && clock() < 3 * CLOCKS_PER_SEC) {} place(0);";
    let source = format!("#include <time.h>\n{}", solver(VECTOR, main));
    assert!(!grade(&[("q.c", &source)], &["--n", "2,5"]).verdicts()[..2].contains(&"wrong-answer"));
}

#[test]
fn a_pause_after_a_right_answer_is_a_question_and_is_waited_for_once() {
    let graded = |answer: &str| {
        let source = format!("import time\n{QUEENS}print({answer}, flush=True)\ntime.sleep(20)\n")
            .replace("queens", "run");
        grade(&[("q.py", &source)], &["-a", "count", "--n", "6,7", "--timeout", "500ms"])
    };
    let right = graded("queens(int(input()))");
    assert_eq!(right.verdicts()[..2], ["needs-review"; 2]);
    assert!(right.says("Not run, since the program pauses"));
    assert_eq!(graded("queens(int(input())) + 1").verdicts()[..2], ["time-limit", "skipped"]);
}

#[test]
fn programs_that_take_n_in_another_way_are_compared_too() {
    let [right, wrong] =
        ["total++;", "total += 2;"].map(|it| reader_of_stdin(it, r#"scanf("%d", &n);"#, COUNT));
    let report = grade(&[("queens_a.c", &right), ("queens_b.c", &wrong)], &["-a", "count", "--n", "8"]);
    assert_eq!(report.verdicts()[0], "needs-review");
    assert!(report.says("queens_b.c answers differently"));
}

#[test]
fn a_menu_may_have_letters() {
    for [first, second] in [['a', 'b'], ['A', 'B']] {
        let menu = format!(
            r#"char choice; puts("Would you like to [{first}] test it or [{second}] count?"); scanf(" %c", &choice);
            if (choice != '{second}') return 0; scanf("%d", &n);"#
        );
        let source = reader_of_stdin("total++;", &menu, COUNT);
        let report = grade(&[("q.c", &source)], &["-a", "count", "--n", "7"]);
        assert!(report.points()[0] > 0.0 && report.points()[1] == 0.0, "{first}");
    }
}
