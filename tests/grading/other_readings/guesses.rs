//! Programs that answer only through files, or with input that the grader has to make up.

use super::{COUNT, MATRIX, QUEENS, grade, reader_of_stdin, solver};

fn counter(reading: &str) -> String {
    solver("total++;", COUNT).replace("if (argc < 2) return 1; n = atoi(argv[1]);", reading)
}

/// The program passes but for its way of taking n, and a wrong one like it earns nothing.
fn assert_is_settled(source: &str, readme: &str) {
    let grade = |source: &str| grade(&[("q.c", source), ("README", readme)], &["-a", "count", "--n", "7"]);
    assert_eq!(grade(source).verdicts(), ["pass", "wrong-format"], "{source}");
    assert_eq!(grade(&source.replace("total++", "total += 2")).points()[0], 0.0, "{source}");
}

#[test]
fn further_arguments_are_filled_in() {
    for reading in [
        "if (argc != 4) return 1; int threads = atoi(argv[1]), depth = atoi(argv[3]); n = atoi(argv[2]);",
        "if (argc != 4) return 1; n = atoi(argv[1]);\nint a = atoi(argv[2]); // threads\nint b = atoi(argv[3]); if (b > 2) return 1;",
        r#"if (argc < 3 || strcmp(argv[1], "all")) return 1; n = atoi(argv[2]);"#,
        r#"if (argc < 2 || strcmp(argv[1], "task8")) return 1; scanf("%d", &n);"#,
    ] {
        assert_is_settled(&format!("#include <string.h>\n{}", counter(reading)), "");
    }
}

#[test]
fn a_command_in_the_readme_shows_where_n_goes() {
    let reading =
        "for (int i = 1; i + 1 < argc; i++) if (argv[i][1] == 'W') n = atoi(argv[i + 1]); if (!n) return 1;";
    assert_is_settled(&counter(reading), "Run it so:\n\n    ./queens -W 13\n");
}

#[test]
fn further_prompts_are_answered() {
    let reading = r#"char go[9] = ""; printf("Size? "); scanf("%d", &n); puts("Go? "); scanf("%8s", go); if (*go != 'y') return 0;"#;
    assert_is_settled(&counter(reading), "");
}

#[test]
fn a_contests_files_stand_in_for_its_streams() {
    let reading = r#"freopen(TASK ".inp", "r", stdin); scanf("%d", &n);"#;
    assert_is_settled(&format!("#define TASK \"queens\"\n{}", counter(reading)), "");

    let source = counter(r#"freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); scanf("%d", &n);"#);
    let report = grade(&[("q.c", &source), ("a.out", "92\n")], &["-a", "count", "--n", "7"]);
    assert_eq!(report.verdicts(), ["wrong-format"; 2]);
    assert!(report.says("writes it to a file"));
}

#[test]
fn a_path_on_the_students_own_disk_is_given_n() {
    assert_is_settled(&counter(r#"freopen("D:\\labs\\queens.txt", "r", stdin); scanf("%d", &n);"#), "");
}

#[test]
fn a_guess_that_is_right_for_one_size_makes_the_others_evidence() {
    let source = counter(r#"freopen("a.in", "r", stdin); scanf("%d", &n); total = n == 6;"#);
    let report = grade(&[("q.c", &source)], &["-a", "count", "--n", "5,6"]);
    assert_eq!(report.verdicts(), ["pass", "wrong-answer", "wrong-format"]);
}

#[test]
fn a_constant_size_is_changed_behind_a_menu_or_a_pause() {
    let menu = r#"int choice = 0; n = 8; while (puts("1. Show\n2. Leave\nChoose:"), scanf("%d", &choice), choice != 2)"#;
    for reading in [menu, r#"n = 8; puts("Press Enter"); getchar();"#] {
        let source = reader_of_stdin(MATRIX, reading, "place(0);");
        let report = grade(&[("q.c", &source)], &["-a", "matrix", "--n", "4,9"]);
        assert_eq!(report.verdicts(), ["wrong-format"; 3], "{reading}");
    }
}

#[test]
fn a_program_that_lacks_its_input_is_not_taken_at_its_word() {
    let reading =
        r#"int seen = 0, cell; n = 4; for (int i = 0; i < 16; i++) seen += scanf("%d", &cell) == 1;"#;
    let source = reader_of_stdin(MATRIX, reading, r#"if (seen == 16) place(0); else puts("No solution");"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "4"]).verdicts()[0], "needs-review");
}

#[test]
fn a_guessed_word_costs_no_points() {
    let reading = r#"char quick[9] = ""; scanf("%d", &n); if (scanf("%8s", quick) != 1) return 0; if (*quick != 'N' && n > 6) n = 6;"#;
    assert_eq!(
        grade(&[("q.c", &counter(reading))], &["-a", "count", "--n", "8"]).verdicts()[0],
        "needs-review"
    );
}

#[test]
fn an_echo_of_the_argument_is_no_count() {
    let reading = r#"puts(argv[1]); if (argc < 3 || strcmp(argv[1], "all")) return 0; n = atoi(argv[2]); freopen("all.txt", "w", stdout);"#;
    let source = format!("#include <string.h>\n{}", counter(reading));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "7"]).verdicts(), ["wrong-format"; 2]);
}

#[test]
fn a_counting_function_under_another_name_is_called() {
    let source = "def totalNQueens(n):
    def count(q):
        free = [c for c in range(n) if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q))]
        return 1 if len(q) == n else sum(count(q + [c]) for c in free)
    return count([])";
    let verdicts =
        |source: &str| grade(&[("q.py", source)], &["-a", "count", "--n", "7"]).verdicts().join(" ");
    assert_eq!(verdicts(source), "pass wrong-format");
    assert_eq!(verdicts(&source.replace("return 1", "return 2")), "needs-review wrong-format");
}

#[test]
fn one_prompt_for_two_numbers_asks_for_more_than_n() {
    let reading = r#"int x = 0, y = 0; n = 8;
        for (int tries = 0; y < 3 || y > 8; tries++) { if (tries > 9999999) return 1; puts("Enter a square:"); scanf("%d %d", &x, &y); }"#;
    let source = reader_of_stdin(MATRIX, reading, "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "8"]).verdicts()[0], "needs-review");
}

#[test]
fn sizes_on_stdin_end_with_a_zero_even_where_an_argument_is_due() {
    let each = r#"for (int turn = 0; scanf("%d", &n), n && turn < 9999999; turn++, total = 0) { place(0); printf("%ld\n", total); }"#;
    let report = grade(&[("q.c", &reader_of_stdin("total++;", "", each))], &["-a", "count", "--n", "7"]);
    assert_eq!(report.verdicts(), ["pass", "wrong-format"]);
}

#[test]
fn an_empty_board_before_a_further_prompt_is_no_answer() {
    let program = r#"n = int(input("Size? "))
def show(q): print("\n".join(" ".join("1" if [c] == q[r:r + 1] else "0" for c in range(n)) for r in range(n)), end="\n\n")
def place(q):
    if len(q) == n: show(q)
    for c in range(n):
        if all(c != p and abs(c - p) != len(q) - r for r, p in enumerate(q)): place(q + [c])
show([])
while input("Place the first queen yourself? ") != KEY: pass
place([])
"#;
    let verdict = |key: &str| {
        grade(&[("q.py", &program.replace("KEY", key))], &["-a", "matrix", "--n", "6"]).verdicts()[0]
            .to_owned()
    };
    assert_eq!([verdict("'n'"), verdict("'not today'")], ["pass", "needs-review"]);
}

#[test]
fn an_empty_board_for_want_of_input_is_a_question() {
    let reading = r#"int code = 0; scanf("%d", &n); scanf("%d", &code);"#;
    let empty = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("0 ");"#;
    let source = reader_of_stdin(MATRIX, reading, &format!("if (code == 77) place(0); else {empty}"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_mode_reaches_a_constant_size() {
    let reading = r#"const char *mode = argv[1]; if (argc < 2 || strcmp(mode, "dfs")) return 1; n = 8;"#;
    let source = format!("#include <string.h>\n{}", counter(reading));
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "7,8"]);
    assert_eq!(report.verdicts()[..2], ["wrong-format", "pass"]);
}

#[test]
fn a_program_that_only_tells_its_usage_is_a_question() {
    let source =
        counter(r#"if (argc < 2 || argv[1][0] != '+') return puts("Usage: q +size"), 0; n = atoi(argv[1]);"#);
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "7"]);
    assert_eq!(report.verdicts(), ["needs-review"]);
}

#[test]
fn answers_on_stderr_lose_only_the_share_of_their_form() {
    let on_stderr = |source: String| {
        source.replace("int n, q", "#define printf(...) fprintf(stderr, __VA_ARGS__)\n#define puts(s) fputs(s \"\\n\", stderr)\nint n, q")
    };
    let reading = r#"scanf("%d", &n);"#;
    let lister = on_stderr(reader_of_stdin(MATRIX, reading, "place(0);"));
    let report = grade(&[("q.c", &lister)], &["-a", "matrix", "--n", "1,4,12"]);
    assert_eq!(report.verdicts(), ["wrong-format"; 3]);
    assert!(report.says("on standard error"));
    let wrong = lister.replace("abs(q[r] - column)", "q[r] - column");
    assert_eq!(grade(&[("q.c", &wrong)], &["-a", "matrix", "--n", "6"]).points()[0], 0.0);
    let denies = lister.replace("place(0);", r#"place(0); fputs("No solution\n", stdout);"#);
    assert_eq!(grade(&[("q.c", &denies)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "wrong-answer");
    for reading in ["n = 8;", "if (argc < 2) return 1; n = atoi(argv[1]);"] {
        let report = grade(&[("q.c", &on_stderr(counter(reading)))], &["-a", "count", "--n", "7"]);
        assert_eq!(report.verdicts()[0], "wrong-format", "{reading}");
    }
}

#[test]
fn a_prompt_for_threads_reaches_a_constant_size() {
    let source = counter(r#"int threads; printf("How many threads? "); scanf("%d", &threads); n = 8;"#);
    let report = grade(&[("q.c", &source)], &["-a", "count", "--n", "7,9"]);
    assert_eq!(report.verdicts()[..2], ["wrong-format"; 2]);
}

#[test]
fn a_java_writer_may_name_its_file() {
    let source = r#"import java.io.*;
        class Q { static int count(int all, int c, int l, int r) { int total = c == all ? 1 : 0;
            for (int free = all & ~(c | l | r), bit; free != 0; free ^= bit) total += count(all, c | (bit = free & -free), (l | bit) << 1, (r | bit) >> 1);
            return total; }
        public static void main(String[] a) throws Exception { PrintWriter out = new PrintWriter("count.txt", "UTF-8");
            out.println(count((1 << Integer.parseInt(a[0])) - 1, 0, 0, 0)); out.close(); } }"#;
    assert_eq!(grade(&[("Q.java", source)], &["-a", "count", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn n_and_a_thread_count_may_each_follow_an_option() {
    let main = format!(
        r#"if (argc < 5 || strcmp(argv[1], "-n") || strcmp(argv[3], "-p")) return 0; n = atoi(argv[2]); {COUNT}"#
    );
    let source = format!("#include <string.h>\n{}", solver("total++;", &main));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "parallel", "--n", "6"]).verdicts()[0], "pass");
}

#[test]
fn a_program_of_one_size_that_pauses_after_each_solution_is_paged() {
    let source = "n = 8\ndef place(q):\n    if len(q) == n:\n        print(q)\n        input('More?\\n')
    for c in range(n):
        if all(abs(c - other) not in (0, len(q) - row) for row, other in enumerate(q)): place(q + [c])\nplace([])\n";
    assert_eq!(grade(&[("q.py", source)], &["--n", "6"]).verdicts()[0], "wrong-format");
    assert_eq!(grade(&[("q.py", source)], &["--check", "recursion"]).verdicts(), ["pass"]);
}

#[test]
fn a_number_of_boards_to_show_is_not_taken_for_n() {
    let found = format!(r#"printf("Boards so far: %ld\n", ++total); {MATRIX} if (total == q[39]) exit(0);"#);
    let source = solver(&found, "q[39] = n; n = 2 * 2 * 2; place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_menu_within_a_menu_is_worked() {
    let menus = r#"int method = 0, mode = 0; puts("1. Recursive\n2. Exit\nYour choice:");
        if (scanf("%d", &method) != 1 || method != 1) return 0;
        puts("1. Count\n2. Return\nYour choice:");
        if (scanf("%d", &mode) != 1 || mode != 1 || scanf("%d", &n) != 1) return 0;"#;
    let source = reader_of_stdin("total++;", menus, COUNT);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "8"]).verdicts()[0], "pass");
}

#[test]
fn a_menu_whose_keys_read_as_a_count_is_a_question() {
    let menus = r#"int key = 0; puts("1) Solve 2) Quit");
        if (scanf("%d", &key) != 1 || key != 1) return 0;
        puts("1) Nothing 2) Show boards");
        if (scanf("%d", &key) != 1 || key != 2 || scanf("%d", &n) != 1) return 0;"#;
    let source = reader_of_stdin(MATRIX, menus, "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_prompt_for_the_first_queen_is_given_a_square_of_a_solution() {
    let program = |reading: &str| {
        format!(
            r#"{reading}
def place(q):
    if len(q) == n: return q if q[row] == column else None
    free = (c for c in range(n) if all(abs(c - p) not in (0, len(q) - r) for r, p in enumerate(q)))
    return next(filter(None, (place(q + [c]) for c in free)), None)
if not (0 <= row < n and 0 <= column < n): exit("Off the board")
q = place([])
print("\n".join(" ".join("01"[c == p] for c in range(n)) for p in q) if q else "No solution")
"#
        )
    };
    let verdicts = |source: &str| {
        grade(&[("q.py", source)], &["-a", "matrix", "--n", "1,3,4,7"]).verdicts()[..4].join(" ")
    };
    for (reading, verdict) in [
        ("n = int(input()); row = int(input('Row? ')); column = int(input('Column? '))", "pass"),
        ("n = int(input()); row, column = (int(it) - 1 for it in input('Square? ').split())", "pass"),
        ("n = int(input()); row = 0; column = int(input('Column? ')) - 1", "pass"),
        ("n = 8; row = int(input('Row? ')) - 1; column = int(input('Column? ')) - 1", "wrong-format"),
    ] {
        assert_eq!(verdicts(&program(reading)), [verdict; 4].join(" "), "{reading}");
    }
    let wrong = program("n = int(input()); row = 0; column = int(input())").replace("abs(c - p)", "p - c");
    assert_eq!(verdicts(&wrong), "pass needs-review needs-review needs-review");
    let never_gives_up = program("n = int(input()); row = int(input()); column = int(input())")
        .replace("q = place([])", "q = place([]) or range(n)");
    assert_eq!(verdicts(&never_gives_up), "pass wrong-answer pass pass");
}

#[test]
fn a_program_that_spins_for_want_of_further_input_is_given_it_or_asked_about() {
    let verdict = |ends_with: &str| {
        let reading = format!(
            r#"int more = -1; scanf("%d", &n);
            while (more != {ends_with} && clock() < 15 * CLOCKS_PER_SEC) scanf("%d", &more);"#
        );
        let source = format!("#include <time.h>\n{}", reader_of_stdin("total++;", &reading, COUNT));
        grade(&[("q.c", &source)], &["-a", "count", "--n", "6", "--timeout", "1s"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict("0"), verdict("77")], ["pass", "needs-review"]);
}

#[test]
fn a_function_that_times_the_search_does_not_stand_in_for_the_count() {
    let source = "import time
def place(n, q):
    for c in range(n):
        if all(abs(c - d) not in (0, len(q) - r) for r, d in enumerate(q)): place(n, q + [c])
def time_queens(n):
    start = time.time_ns(); place(n, [])
    return time.time_ns() - start
time_queens(6)
";
    assert_eq!(grade(&[("q.py", source)], &["-a", "count", "--n", "6"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_menu_may_set_the_size_with_one_entry_and_search_with_the_next() {
    let menu = r#"for (int turn = 0, key = 0; turn < 99999 && key != 3; turn++) {
        puts("1. Set the size\n2. Solve\n3. Exit\nYour choice:"); scanf("%d", &key);
        if (key == 1) scanf("%d", &n); else if (key == 2) place(0); }"#;
    let source = reader_of_stdin(MATRIX, "", menu);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "pass");
}

#[test]
fn two_arguments_may_both_be_the_size() {
    assert_is_settled(
        &counter("if (argc != 3) return 1; n = atoi(argv[1]); if (atoi(argv[2]) != n) return 1;"),
        "",
    );
}

#[test]
fn a_limit_on_the_number_of_solutions_is_lifted() {
    let reading = "if (argc != 3) return 1; n = atoi(argv[1]);\nlong most = atol(argv[2]);";
    assert_is_settled(
        &counter(reading).replace("place(0);", "place(0); if (total > most) total = most;"),
        "",
    );
}

#[test]
fn a_program_that_is_given_a_first_queen_may_show_her_and_then_her_solutions() {
    let reading = r#"int row; scanf("%d", &n); printf("Row and column? "); if (scanf("%d %d", &row, q) != 2) return 1;"#;
    let start = r#"puts(""); for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%d ", r == row && c == q[0]);"#;
    let source = reader_of_stdin(MATRIX, reading, &format!(r#"{start} puts(""); place(1);"#));
    let verdicts =
        |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "3,7"]).verdicts()[..2].join(" ");
    assert_eq!(verdicts(&source), "pass pass");
    assert!(!verdicts(&source.replace("abs(q[r] - column)", "q[r] - column")).contains("pass"));
    let without_her = source.replace("place(1);", "for (q[0] = 2; q[0] < n; q[0]++) place(1);");
    assert_eq!(verdicts(&without_her), "needs-review needs-review");
}

#[test]
fn a_choice_without_a_trace_is_preferred() {
    let step = r#"if (choice == 1) for (int r = 0; r <= n; r++, puts("")) for (int c = 0; c < n && r < n; c++) printf("%d ", r < row && q[r] == c);"#;
    let reading = r#"scanf("%d", &n); printf("1. Steps\n2. Solutions\nChoice? "); if (scanf("%d", &choice) != 1) return 1; puts("");"#;
    let source = reader_of_stdin(MATRIX, reading, "place(0);")
        .replace("int n,", "int choice, n,")
        .replace("for (int column", &format!("{step} for (int column"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "7"]).verdicts()[0], "pass");
}

#[test]
fn a_time_out_counts_where_the_grader_only_pressed_enter() {
    let main =
        "input('Press Enter\\n'); n = int(input()); sum(range(10**9 if n > 6 else 0)); print(search(n, []))";
    let options = ["-a", "count", "--n", "6,7", "--timeout", "300ms"];
    let report = grade(&[("q.py", &format!("{QUEENS}{main}"))], &options);
    assert_eq!(report.verdicts()[..2], ["pass", "time-limit"]);
}

#[test]
fn a_program_that_asks_for_the_size_and_ignores_it_is_not_given_a_zero_in_its_place() {
    let reading = r#"int size, square; printf("Enter the size: "); scanf("%d", &size);
        for (int i = 0; i < size * size; i++) scanf("%d", &square);"#;
    let source =
        reader_of_stdin(&format!("{MATRIX} exit(0);"), reading, "place(0);").replace("int n,", "int n = 4,");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_menu_that_echoes_a_bad_choice_for_ever_is_worked() {
    let main = r#"for (int choice = 0;;) {
        puts("[1] N Queens - backtracking\n[2] Times\nOption:"); scanf("%d", &choice);
        if (choice != 1) { printf("Wrong option --> %d\n", choice * 9); continue; }
        char reply; scanf("%d", &n); total = 0; place(0);
        printf("There are %ld solutions. Show them? ", total); scanf(" %c", &reply); choice = 0;
    }"#;
    let source = reader_of_stdin("total++;", "", main);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "7"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_program_that_is_wrong_for_a_first_queen_in_a_later_row_does_not_pass() {
    let verdict = |placing: &str| {
        let source = format!(
            "n, row, column = int(input('Size: ')), int(input('Row: ')), int(input('Column: '))
def first(q):
    safe = lambda c: all(abs(c - other) not in (0, len(q) - r) for r, other in enumerate(q))
    columns = {placing} if len(q) == row else filter(safe, range(n))
    return q if len(q) == n else next(filter(None, (first(q + [c]) for c in columns)), None)
for queen in first([]) or []:
    print(*(int(c == queen) for c in range(n)))\n"
        );
        grade(&[("q.py", &source)], &["-a", "matrix", "--n", "8"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("filter(safe, [column])"), "pass");
    assert_eq!(verdict("[column]"), "wrong-answer");
    assert_eq!(verdict("[column] * (row == 0)"), "needs-review");
}

#[test]
fn a_yes_or_no_may_have_to_be_a_capital() {
    let reading = r#"char reply; scanf("%d", &n); puts("Show each step? Y or N"); scanf(" %c", &reply); if (reply != 'N') return 0;"#;
    assert_is_settled(&counter(reading).replace("int argc, char **argv", "void"), "");
}

#[test]
fn a_word_that_the_source_compares_its_input_with_is_typed() {
    let reading = r#"char method[20]; puts("Method:"); scanf("%19s", method); puts("Size:"); scanf("%d", &n); if (strcmp(method, "dfs")) return 0;"#;
    assert_is_settled(
        &format!("#include <string.h>\n{}", counter(reading).replace("int argc, char **argv", "void")),
        "",
    );
}
