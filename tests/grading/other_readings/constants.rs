//! Programs that have one size, written in the source.

use super::*;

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
fn an_array_as_long_as_the_size_grows_with_it() {
    let source = "def place(row, n, q):\n    total = int(row == n)\n    for c in range(n if row < n else 0):
        if all(c != q[r] and abs(c - q[r]) != row - r for r in range(row)):\n            q[row] = c
            total += place(row + 1, n, q)\n    return total\nprint(place(0, 6, [0] * 6))\n";
    let report = grade(&[("q.py", source)], &["-a", "count", "--check", "count", "--n", "8"]);
    assert!(report.says("The count is 92"));
}

#[test]
fn an_empty_board_may_be_all_that_gives_the_size() {
    let source = format!(
        "board = [{}]
def count(q):
    if len(q) == len(board):
        return 1
    return sum(count(q + [c]) for c in range(len(board)) if all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q)))
print(count([]))",
        ["[0, 0, 0, 0, 0, 0, 0]"; 7].join(",\n")
    );
    assert_eq!(grade(&[("q.py", &source)], &["-a", "count", "--n", "4,9"]).verdicts(), ["wrong-format"; 3]);
}

#[test]
fn a_size_that_only_an_empty_vector_gives_is_changed() {
    let program = "q = [-1, -1, -1, -1, -1, -1]
def place(row):
    if row == len(q): return print(q)
    for c in range(len(q)):
        if all(c != q[r] and abs(c - q[r]) != row - r for r in range(row)):
            q[row] = c
            place(row + 1)
place(0)
";
    assert_eq!(
        grade(&[("q.py", program)], &["-a", "matrix", "--n", "5,7"]).verdicts()[..2],
        ["wrong-format"; 2]
    );
}

#[test]
fn a_number_that_picks_a_solution_is_not_taken_for_n() {
    let found = format!("if (++total == wanted) {{ {MATRIX} }}");
    let source = reader_of_stdin(&found, r#"n = 8; scanf("%d", &wanted);"#, "place(0);")
        .replace("int n,", "int wanted, n,");
    let options = ["-a", "matrix", "--n", "5,7"];
    assert_eq!(grade(&[("q.c", &source)], &options).verdicts()[..2], ["wrong-format"; 2]);
    let ignores_it = source.replace("== wanted", "== 1");
    assert_eq!(grade(&[("q.c", &ignores_it)], &options).verdicts()[..2], ["wrong-answer"; 2]);
    let cannot_be_resized = source.replace("n = 8;", "n = sizeof(long);");
    assert_eq!(grade(&[("q.c", &cannot_be_resized)], &options).verdicts()[..2], ["needs-review"; 2]);
}

#[test]
fn a_list_of_as_many_zeros_that_is_no_board_keeps_its_length() {
    let program = "N = 8
q = [0] * N
calls = [0, 0, 0, 0, 0, 0, 0, 0]
def place(row):
    calls[7] += 1
    if row == N: return print(q)
    for c in range(N):
        if all(c != q[r] and abs(c - q[r]) != row - r for r in range(row)):
            q[row] = c
            place(row + 1)
place(0)
";
    let options = ["-a", "matrix", "--n", "5,9"];
    assert_eq!(grade(&[("q.py", program)], &options).verdicts()[..2], ["wrong-format"; 2]);
    let needs_it = program.replace("calls[7]", "calls[row - 1]");
    assert_eq!(grade(&[("q.py", &needs_it)], &options).verdicts()[..2], ["wrong-format"; 2]);
}

#[test]
fn stray_numbers_that_differ_from_run_to_run_do_not_hide_a_constant() {
    let main = r#"pthread_self(); place(0); printf("%d solutions so far\n", getpid() % 50 + 100); printf("Total: %ld\n", total);"#;
    let source = solver(&format!("total++; {MATRIX}"), main)
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = 8;");
    let source = format!(
        "#include <unistd.h>\n#include <pthread.h>\n{}",
        source.replace("int argc, char **argv", "void")
    );
    assert!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).says("The board size is a constant"));
}

#[test]
fn a_written_out_board_that_counts_from_one_is_resized() {
    let source = "def place(r, n, b):
    if r > n: return True
    for c in range(1, n + 1):
        if not any(b[i][j] and (j == c or abs(j - c) == r - i) for i in range(1, r) for j in range(1, n + 1)):
            b[r][c] = 1
            if place(r + 1, n, b): return True
            b[r][c] = 0
b = [[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]
place(1, 4, b)
for i in range(1, 5): print(b[i][1:])\n";
    let report = grade(&[("q.py", source)], &["-a", "matrix", "--check", "solutions", "--n", "4,7"]);
    assert_eq!(report.verdicts()[..2], ["pass", "wrong-format"]);
}

#[test]
fn a_size_may_be_a_default_parameter() {
    let python = "def count(n=8, q=[]):
    safe = lambda c: all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q))
    return 1 if len(q) == n else sum(count(n, q + [c]) for c in range(n) if safe(c))
print(count())\n";
    let cpp = solver("total++;", COUNT)
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "start();")
        .replace("int main(int argc, char **argv)", "void start(int size = 8) { n = size; } int main()");
    for file in [("q.py", python), ("q.cpp", &cpp)] {
        assert_eq!(
            grade(&[file], &["-a", "count", "--n", "6,9"]).verdicts()[..2],
            ["wrong-format"; 2],
            "{}",
            file.0
        );
    }
}

#[test]
fn a_right_program_of_fixed_size_is_not_passed_over_for_a_wrong_one() {
    let right = solver("total++;", COUNT).replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = 8;");
    let wrong = right.replace("abs(q[r] - column)", "q[r] - column");
    let verdict = |first: &str, second: &str| {
        let report = grade(&[("a_queens.c", first), ("b_queens.c", second)], &["-a", "count", "--n", "8"]);
        report.verdicts()[0].to_owned()
    };
    assert_eq!(verdict(&wrong, &right), "needs-review");
    assert_eq!(verdict(&right, &wrong), "pass");
}

#[test]
fn a_constant_is_found_in_a_program_that_is_too_slow_for_six_queens() {
    let source = reader_of_stdin(
        "total++;",
        "n = 5;",
        &format!("for (volatile int is_slow = n > 5; is_slow;) {{}} {COUNT}"),
    );
    let report = grade(&[("q.c", &source)], &["-a", "count", "--n", "4,6", "--timeout", "500ms"]);
    assert_eq!(report.verdicts()[..2], ["wrong-format", "time-limit"]);
}

#[test]
fn a_demonstration_beside_the_constant_size_is_not_its_answer() {
    let source = reader_of_stdin(VECTOR, "n = 4; place(0);", "n = 5; place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["--n", "2,4,7"]).verdicts()[..3], ["wrong-format"; 3]);
    let main =
        r#"int asked = n; n = 4; place(0); n = asked; place(0); puts("Total number of solutions: 0");"#;
    assert_eq!(
        grade(&[("q.c", &solver(MATRIX, main))], &["-a", "matrix", "--n", "7"]).verdicts()[0],
        "wrong-answer"
    );
}

#[test]
fn a_constant_may_be_the_size_with_a_border() {
    let source =
        reader_of_stdin(&format!("{MATRIX} exit(0);"), "int width = 10; n = width - 2;", "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_limit_well_above_a_constant_size_is_the_programs_own() {
    for (limit, verdict) in [(10, "crash"), (9, "needs-review")] {
        let source = reader_of_stdin(
            "total++;",
            "n = 8;",
            &format!("if (n * n > {}) abort(); {COUNT}", limit * limit),
        );
        assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "11"]).verdicts()[0], verdict);
    }
}

#[test]
fn a_count_for_a_second_constant_is_not_the_answer() {
    let source =
        reader_of_stdin("total++;", &format!("n = 4; {COUNT} total = 0;"), &format!("n = 8; {COUNT}"));
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "3,7"]).verdicts()[..2],
        ["wrong-format"; 2]
    );
}

#[test]
fn a_fault_at_odd_sizes_is_not_put_down_to_the_change_of_a_constant() {
    let source = reader_of_stdin("total += 2 * (q[0] * 2 + 1 < n);", "n = 8;", COUNT);
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "5,7"]).verdicts()[..2],
        ["wrong-answer"; 2]
    );
}

#[test]
fn a_demonstration_may_follow_the_prompt_on_its_line() {
    let source = solver(VECTOR, r#"printf("Enter n: "); place(0); n = 4; place(0);"#);
    assert_eq!(grade(&[("q.c", &source)], &["--n", "2,6"]).verdicts()[..2], ["pass", "wrong-format"]);
}

#[test]
fn a_loop_for_each_of_eight_queens_answers_that_size_alone_and_raises_no_question() {
    let indent = |depth: usize| " ".repeat(depth);
    let loops = (0..8).map(|row| {
        let (head, test) = (indent(2 * row), indent(2 * row + 1));
        format!("{head}for q[{row}] in range(8):\n{test}if is_safe({row}):\n")
    });
    let source = format!(
        "q = [0] * 8\nis_safe = lambda k: all(abs(q[k] - q[r]) not in (0, k - r) for r in range(k))\n{}{}print(q)\n",
        String::from_iter(loops),
        indent(16)
    );
    let with_a_constant = format!("N = 8\n{}", source.replace("range(8)", "range(N)"));
    for source in [source, with_a_constant] {
        let report = grade(&[("q.py", &source)], &["--n", "8,9"]);
        assert_eq!(report.verdicts()[..2], ["wrong-format", "wrong-answer"], "{source}");
    }
}

#[test]
fn a_number_that_follows_from_the_constant_is_changed_where_a_size_needs_it() {
    let source = "N = 8\ndef place(q, ups, downs):\n    if len(q) == N: print(q)
    for c in range(N):
        up, down = min(len(q) + c, 2 * N), min(len(q) - c + 7, 2 * 7 + 1)
        if c not in q and up not in ups and down not in downs: place(q + [c], ups + [up], downs + [down])
place([], [], [])\n";
    assert_eq!(grade(&[("q.py", source)], &["--n", "11"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_size_that_was_left_at_one_is_changed() {
    let source = solver("total++;", COUNT)
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "int size = 1; n = size;");
    let source = source.replace("int argc, char **argv", "void");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn the_size_may_stand_in_a_file_of_settings() {
    let main = format!("from config import N\n{QUEENS}print(queens(N))\n");
    let report = grade(&[("main.py", &main), ("config.py", "N = 8\n")], &["-a", "count", "--n", "6"]);
    assert_eq!(report.verdicts()[0], "wrong-format");
}

#[test]
fn the_constant_may_be_the_last_index_and_one_that_is_no_size_is_not_held_against_the_program() {
    let verdicts = |main: &str| {
        // Under its own name, the function would be called.
        let source = format!("{QUEENS}{main}\n").replace("queens", "run");
        grade(&[("q.py", &source)], &["-a", "count", "--n", "6,8"]).verdicts()[..2].join(" ")
    };
    assert_eq!(verdicts("last = 7\nprint(queens(last + 1))"), "wrong-format pass");
    assert_eq!(verdicts("half = 4\nprint(queens(half + half))"), "needs-review pass");
}

#[test]
fn a_program_may_have_been_left_at_three() {
    let source = "board = [[0] * 3 for _ in range(3)]
def place(row):
    for column in range(3 if row < 3 else 0):
        if all(not board[r][c] or c != column and abs(c - column) != row - r for r in range(row) for c in range(3)):
            board[row][column] = 1
            if place(row + 1): return True
            board[row][column] = 0
    return row == 3
place(0)
for row in board: print(*row)
";
    assert_eq!(grade(&[("q.py", source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_random_number_is_no_response_to_n() {
    let source =
        solver(&format!("{MATRIX} exit(0);"), r#"printf("random number = %d\n", getpid()); place(0);"#)
            .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = 8;")
            .replace("int argc, char **argv", "void");
    let source = format!("#include <unistd.h>\n{source}");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_search_may_be_made_of_goto() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            int q[8] = {-1}, row = 0;
        advance:
            if (++q[row] == 8) { if (row-- == 0) return 0; goto advance; }
            for (int r = 0; r < row; r++) if (q[r] == q[row] || abs(q[r] - q[row]) == row - r) goto advance;
            if (row + 1 < 8) { q[++row] = -1; goto advance; }
            for (int r = 0; r < 8; r++) printf("%d ", q[r]);
            puts("");
            goto advance;
        }"#;
    assert_eq!(grade(&[("q.c", source)], &["--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_search_from_the_corner_is_wrong_for_four_and_six_whoever_set_the_size() {
    let source = format!("{QUEENS}size = 8\nprint(queens(size) if search(size, [0]) else 0)\n");
    let report = grade(&[("q.py", &source)], &["-a", "count", "--n", "4,5,6"]);
    assert_eq!(report.verdicts()[..3], ["wrong-answer", "wrong-format", "wrong-answer"]);
}

#[test]
fn a_fault_at_every_even_size_is_the_programs_own_above_its_constant_too() {
    let source = format!("{QUEENS}size = 5\nprint(queens(size) + (size > 2 * 2 and 1 - size % 2))\n");
    let report = grade(&[("q.py", &source)], &["-a", "count", "--n", "6,7,8"]);
    assert_eq!(report.verdicts()[..3], ["wrong-answer", "wrong-format", "wrong-answer"]);
}

#[test]
fn the_number_of_squares_grows_with_the_size() {
    let source = format!(
        "{QUEENS}size = 8\nsquares = [0] * 64\nsquares[size * size - 1] = queens(size)\nprint(max(squares))\n"
    );
    assert_eq!(grade(&[("q.py", &source)], &["-a", "count", "--n", "9"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_change_that_works_two_sizes_above_the_constant_is_trusted() {
    let verdict = |first_wrong: usize| {
        let source = format!("{QUEENS}size = 4\nprint(queens(size) + (size * 100 >= {first_wrong}00))\n");
        grade(&[("q.py", &source)], &["-a", "count", "--n", "9"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict(7), verdict(6)], ["wrong-answer", "needs-review"]);
    let with_room_for_ten = format!("{QUEENS}size = 4\nprint(list(range(11))[queens(size)])\n");
    assert_eq!(
        grade(&[("q.py", &with_room_for_ten)], &["-a", "count", "--n", "7"]).verdicts()[0],
        "needs-review"
    );
}

#[test]
fn a_size_that_is_drawn_at_random_is_a_question() {
    let source =
        format!("import random\n{QUEENS}size = random.randrange(70, 99) // 10\nprint(queens(size))\n")
            .replace("queens", "run");
    assert_eq!(
        grade(&[("q.py", &source)], &["-a", "count", "--n", "4,7"]).verdicts()[..2],
        ["needs-review"; 2]
    );
}

#[test]
fn a_number_of_squares_that_the_grader_leaves_is_not_held_against_a_smaller_board() {
    let main = format!(
        "n = 8; char board[8][8]; for (int i = 0; i < 64; i++) if (i >= sizeof board && n < 5) abort(); {COUNT}"
    );
    let source = reader_of_stdin("total++;", "", &main).replace("if (row == n)", "if (row == 8)");
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "4,6"]).verdicts()[..2],
        ["needs-review", "wrong-format"]
    );
}
