//! Work that looks right on one reading, and must not earn its points by it.

use super::{COUNT, MATRIX, VECTOR, grade, reader_of_stdin, solver};

#[test]
fn a_board_that_is_stored_beside_a_search_is_held_only_where_it_is_printed() {
    let verdicts = |main: &str| {
        let stored = "int stored[] = {0, 2, 5, 7, 9, 4, 8, 1, 3, 6};";
        let source = solver(&format!("{MATRIX} exit(0);"), &format!("{stored} {main} place(0);"));
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "8,10"]).verdicts()[..2].join(" ")
    };
    let copied =
        format!("if (n == 10) {{ for (int r = 0; r < n; r++) q[r] = stored[r]; {MATRIX} return 0; }}");
    assert_eq!(verdicts(&copied), "pass needs-review");
    assert_eq!(verdicts("if (stored[0] == stored[1]) return 1;"), "pass pass");
}

#[test]
fn a_total_that_is_doubled_and_halved_is_no_symmetry() {
    let source = solver("total += 2;", &COUNT.replace("total)", "total / 2)"));
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--check", "symmetry"]).verdicts(),
        ["needs-review"]
    );
}

#[test]
fn a_count_of_one_for_every_size_earns_nothing_for_one_queen() {
    let source = solver("total++;", r#"place(0); puts("1");"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "1"]).points()[0], 0.0);
}

#[test]
fn a_wrong_count_on_the_first_boards_line_is_no_prompt() {
    let source = solver(VECTOR, r#"printf("Found %d solutions: ", n + 1); place(0);"#);
    assert_ne!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "pass");
    assert_eq!(grade(&[("q.c", &source)], &["--n", "6"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_solution_of_the_next_size_is_not_one_with_a_spare_first_element() {
    let source = solver(&format!("{VECTOR} exit(0);"), "n++; place(0);");
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "4,6"]).verdicts()[..2],
        ["wrong-answer"; 2]
    );
}

#[test]
fn a_wrong_number_in_a_sentence_that_calls_it_the_count_is_not_set_aside() {
    let main = r#"place(0); if (!total) printf("Found %d solutions\n", n);"#;
    let source = solver(&format!("total++; {MATRIX}"), main);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2"]).verdicts()[0], "wrong-answer");
    let source = solver("total++;", &format!(r#"{COUNT} puts("Total solutions: 92");"#))
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = 8;")
        .replace("int argc, char **argv", "void");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_wrong_count_in_unknown_words_does_not_give_way_to_another_programs_right_one() {
    let wrong = solver("total++;", r#"place(0); printf("Ergebnis %ld\n", total + 1);"#);
    let files = [("a.c", &*wrong), ("b.c", &solver("total++;", COUNT))];
    assert_eq!(grade(&files, &["-a", "count", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_constant_of_eight_that_solves_nine_is_not_mended_by_the_graders_change() {
    let source = solver("total++;", COUNT)
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "int size = 8; n = size + 1;")
        .replace("int argc, char **argv", "void");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).points()[0], 0.0);
}

#[test]
fn a_prompt_that_calls_itself_in_a_loop_is_no_recursive_search() {
    let source = r#"#include <stdio.h>
        int ask(int most) { int n = 0; scanf("%d", &n); while (n > most) n = ask(most); return n; }
        int main(void) { int n = ask(9); for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) putchar('.'); }"#;
    assert_ne!(grade(&[("q.c", source)], &["-a", "matrix", "--check", "recursion"]).verdicts(), ["pass"]);
}

#[test]
fn a_wider_change_of_the_size_leaves_a_refusal_of_small_boards_in_place() {
    let source = solver(MATRIX, "if (n < 4) return 0; place(0);")
        .replace("if (argc < 2) return 1; n = atoi(argv[1]);", "int size = 4; n = size;")
        .replace("int argc, char **argv", "void");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_wrong_tiny_board_in_a_style_of_its_own_earns_nothing() {
    let diagonal =
        r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(r == c ? "Q " : ". ");"#;
    let source = solver(MATRIX, &format!("if (n < 4) {{ {diagonal} }} else place(0);"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2,3"]).points()[0], 0.0);
}

#[test]
fn a_fixed_heading_is_no_count() {
    for headings in [r"Solution 1: backtracking\nSolution 2: bit masks", "Solution 1"] {
        let source = solver("total++;", &format!(r#"place(0); puts("{headings}");"#));
        assert_eq!(
            grade(&[("q.c", &source)], &["-a", "count", "--n", "1,2,4"]).points()[0],
            0.0,
            "{headings}"
        );
    }
}

#[test]
fn a_queen_too_many_or_all_in_one_row_earns_nothing() {
    let one_line = r#"for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) putchar(q[r] == c ? 'Q' : '.'); puts("Q");"#;
    let one_row = r#"for (int r = 0; r < n; r++) printf("Row %d Col %d ", n, q[r]); puts("");"#;
    for found in [one_line, one_row] {
        let source = solver(found, "place(0);");
        assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).points()[0], 0.0, "{found}");
    }
}

#[test]
fn jumps_to_an_error_are_no_search() {
    let source = r#"#include <stdio.h>
        int main(void) {
            int n, counts[] = {1, 0, 0, 2, 10, 4, 40, 92, 352};
            if (scanf("%d", &n) != 1) goto fail;
            if (n > 9) goto fail;
            for (int i = 1; i <= n; i++) if (i == n) printf("%d\n", counts[i - 1]);
        fail:
            return 0;
        }"#;
    let report = grade(&[("q.c", source)], &["-a", "count", "--check", "no precomputed answers"]);
    assert_eq!(report.verdicts(), ["wrong-answer"]);
}

#[test]
fn a_value_that_c_never_returns_is_a_question_only_where_it_decides_the_answer() {
    let verdicts = |helper: &str, found: &str| {
        let source = solver(found, COUNT).replace("void place(", &format!("{helper}\nvoid place("));
        grade(&[("q.c", &source)], &["-a", "count", "--n", "6,8"]).verdicts()[..2].join(" ")
    };
    assert_eq!(verdicts("int add(void) { total++; }", "add();"), "pass pass");
    // Optimized, the one value that it does return stands for the missing one too. Otherwise the last call's value does.
    let helper = "int none(void) { return 0; }\nint one(int row) { if (row < 0) return 1; none(); }";
    assert_eq!(verdicts(helper, "total += one(row);"), "needs-review needs-review");
}

#[test]
fn a_silent_program_raises_no_question_by_failing_to_build_with_sanitizers() {
    let verdict = |main: &str| {
        let source = format!("#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\n{}", solver("total++;", main));
        grade(&[("q.c", &source)], &["-a", "count", "--check", "memory errors"]).verdicts().concat()
    };
    assert_eq!([verdict(COUNT), verdict("")], ["needs-review", "skipped"]);
}

#[test]
fn a_right_vector_does_not_make_good_a_grid_that_lacks_a_queen() {
    let source = solver(&format!("{VECTOR} puts(\"\"); q[0] = -1; {MATRIX} exit(0);"), "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "7"]).verdicts()[0], "needs-review");
}

#[test]
fn a_92_with_no_search_earns_nothing_and_raises_no_question() {
    for source in
        ["int eight_queens(void) { return 92; }", "#include <stdio.h>\nint main(void) { puts(\"92\"); }"]
    {
        let options = ["-a", "count", "--check", "count", "--check", "no precomputed answers"];
        assert_eq!(grade(&[("q.c", source)], &options).points()[..2], [0.0, 0.0]);
    }
}

#[test]
fn a_search_with_no_loop_may_have_92_in_a_comment() {
    let source = "// should print 92
        console.log([0, 1, 2, 3, 4, 5, 6, 7].reduce((boards, row, _, all) => boards.flatMap(q => all
            .filter(c => q.every((o, r) => o != c && Math.abs(o - c) != row - r)).map(c => [...q, c])), [[]]).length);";
    assert_eq!(grade(&[("q.js", source)], &["-a", "count", "--n", "8"]).verdicts()[0], "pass");
}

#[test]
fn an_overflow_that_only_the_optimizer_makes_harmless_earns_nothing() {
    // Where the stray write lands is the compiler's choice, so the sample spells out each build's luck.
    let graded = |length: usize, harm: &str| {
        let main = format!(
            "static volatile int marks[{length}]; marks[n] = 0; place(0);
            #ifndef __OPTIMIZE__
            total += n >= 10 && {harm};
            #endif
            printf(\"%ld\\n\", total);"
        );
        grade(&[("q.c", &solver("total++;", &main))], &["-a", "count", "--n", "9,10"])
    };
    let spoilt = graded(10, "1");
    assert_eq!(spoilt.verdicts()[..2], ["pass", "wrong-answer"]);
    assert!(spoilt.says("right only by luck"));
    assert_eq!(graded(10, "0").verdicts()[..2], ["pass"; 2]);
    assert_eq!(graded(20, "1").verdicts()[..2], ["pass"; 2]);
}

#[test]
fn a_constant_size_is_not_right_by_luck_either() {
    let main = "static volatile int marks[4]; marks[n] = 0; place(0);
        #ifndef __OPTIMIZE__
        total++;
        #endif
        printf(\"%ld\\n\", total);";
    let source = reader_of_stdin("total++;", "n = 8;", main);
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "7,8"]).verdicts()[..2],
        ["wrong-answer"; 2]
    );
}

#[test]
fn a_recursion_that_only_the_optimizer_makes_a_loop_is_no_luck() {
    let deep = "int marks[10]; long count_down(long left) { return left ? count_down(left - 1) : 0; }\n";
    let source =
        deep.to_owned() + &solver("total++;", &format!("total = count_down(n * 10000000L); {COUNT}"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "10"]).verdicts(), ["pass"]);
}
