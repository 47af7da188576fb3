//! Reading boards and counts from the output.

use super::*;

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
fn a_queen_that_is_drawn_as_a_digit_is_no_count() {
    let grid = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(c == q[r] ? "8 " : "+ "); exit(0);"#;
    let report = grade(&[("q.c", &solver(grid, "place(0);"))], &["-a", "matrix", "--n", "1"]);
    assert_eq!(report.verdicts()[0], "wrong-format");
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

    let uncalled = solver("total++;", "").replace("place", "count_solutions");
    assert_eq!(grade(&[("q.c", &uncalled)], &["-a", "count", "--n", "6"]).verdicts()[0], "needs-review");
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
fn columns_that_run_together_are_no_count() {
    let found = format!(r#"{MATRIX} for (int r = 0; r < n; r++) printf("%d", q[r]); exit(0);"#);
    let report = grade(&[("q.c", &solver(&found, "place(0);"))], &["-a", "matrix", "--n", "11"]);
    assert_eq!(report.verdicts()[0], "pass");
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
fn a_small_lone_number_is_no_rival_to_a_count_in_words() {
    let verdicts = |lone: &str, worded: &str| {
        let main =
            format!(r#"place(0); printf("%ld\nThere are %ld solutions.\n", (long) ({lone}), {worded});"#);
        let source = solver("total++;", &main);
        grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "5,9"]).verdicts().join(" ")
    };
    assert_eq!(verdicts("(n + 1) / 2", "total"), "wrong-format wrong-format");
    assert_eq!(verdicts("0", "total"), "wrong-format wrong-format");
    assert_eq!(verdicts("total - 1", "total"), "needs-review needs-review");
    assert_eq!(verdicts("total", "total - 1"), "needs-review needs-review");
}

#[test]
fn partial_sums_without_their_total_are_no_count() {
    let main = r#"for (int c = 0; c < n; c++) { total = 0; q[0] = c; place(1); printf("id = %d, sum = %ld\n", c, total); }"#;
    for (total, verdict) in [("", "wrong-answer"), (r#"puts("3.52e+02");"#, "needs-review")] {
        let source = solver("total++;", &format!("{main} {total}"));
        assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "9"]).verdicts()[0], verdict);
    }
}

#[test]
fn a_true_remark_on_another_size_is_no_count_but_a_stuck_counter_is() {
    for (remark, verdict) in [
        ("The 8 queens puzzle has 92 solutions.", "pass"),
        ("The 8 queens puzzle has 0 solutions.", "wrong-answer"),
        ("The puzzle has 92 solutions.", "wrong-answer"),
    ] {
        let source = solver(MATRIX, &format!(r#"place(0); puts("{remark}");"#));
        assert_eq!(
            grade(&[("q.c", &source)], &["-a", "matrix", "--n", "7"]).verdicts()[0],
            verdict,
            "{remark}"
        );
    }
}

#[test]
fn a_row_of_figures_with_no_header_has_its_count_where_the_large_number_stands() {
    let verdicts = |counts: &str| {
        let source =
            solver("total++;", &format!(r#"place(0); printf("%d,2,%ld,%ld,0.000004\n", n, {counts});"#));
        grade(&[("q.c", &source)], &["-a", "count", "--n", "1,6,9"]).verdicts().join(" ")
    };
    assert_eq!(verdicts("total, total"), "wrong-format wrong-format wrong-format");
    assert!(!verdicts("total, total - (n != 8)").contains("wrong-format"));
}

#[test]
fn solutions_that_a_trace_of_vectors_shows_twice_are_a_question() {
    let start = VECTOR.replace("r < n", "r < n - 1");
    let source = solver(&format!("{VECTOR} {start} {VECTOR}"), "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn numbered_solutions_with_no_total_give_the_count_in_another_form() {
    let numbered = format!(r#"printf("Solution #%ld\n", ++total); {MATRIX}"#);
    let verdict = |found: &str| {
        grade(&[("q.c", &solver(found, "place(0);"))], &["-a", "count", "--n", "6"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict(&numbered), verdict(MATRIX)], ["wrong-format", "wrong-answer"]);
}

#[test]
fn solutions_that_are_partly_in_a_file_are_a_question() {
    let found =
        format!(r#"if (total++ == 0) fprintf(fopen("first.txt", "w"), "%d", q[0]); else {{ {MATRIX} }}"#);
    let report = grade(&[("q.c", &solver(&found, "place(0);"))], &["-a", "matrix", "--n", "6"]);
    assert_eq!(report.verdicts()[0], "needs-review");
}

#[test]
fn a_list_that_is_printed_twice_loses_only_the_forms_share() {
    let verdict = |found: &str, main: &str| {
        grade(&[("q.c", &solver(found, main))], &["-a", "matrix", "--n", "6"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(VECTOR, "place(0); place(0);"), "wrong-format");
    assert_eq!(verdict(&format!("{VECTOR} {VECTOR}"), "place(0);"), "wrong-answer");
    let counted_twice = r#"place(0); place(0); printf("%ld solutions\n", total);"#;
    assert_eq!(verdict(&format!("total++; {VECTOR}"), counted_twice), "wrong-answer");
}

#[test]
fn a_bare_count_may_stand_above_a_sample_of_the_boards() {
    let verdict = |count: &str| {
        let main = format!(r#"place(0); printf("%ld\n", {count}); total = -3; place(0);"#);
        let source = solver(&format!("if (total++ < 0) {{ {VECTOR} }}"), &main);
        grade(&[("q.c", &source)], &["-a", "count", "--n", "7"]).points()[0] > 0.0
    };
    assert_eq!([verdict("total"), verdict("total + 1")], [true, false]);
}

#[test]
fn a_list_that_is_printed_twice_with_no_count_keeps_its_boards() {
    let verdict = |main: &str| {
        let source = solver(&format!("{VECTOR} total++;"), main);
        grade(&[("q.c", &source)], &["--n", "6"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("place(0); place(0);"), "wrong-format");
    assert_eq!(verdict(r#"place(0); place(0); printf("%ld solutions\n", total);"#), "wrong-answer");
}

#[test]
fn the_last_index_of_solutions_that_are_not_drawn_is_their_count() {
    let right = solver(r#"printf("Result #%ld\n", ++total);"#, "place(0);");
    let verdicts = |source: &str| {
        grade(&[("q.c", source)], &["-a", "count", "--n", "1,2,4,9"]).verdicts()[..4].join(" ")
    };
    assert_eq!(verdicts(&right), ["wrong-format"; 4].join(" "));
    let lax = right.replace("abs(q[r] - column)", "q[r] - column");
    assert_eq!(grade(&[("q.c", &lax)], &["-a", "count", "--n", "4,6"]).verdicts()[..2], ["wrong-answer"; 2]);
}

#[test]
fn the_axis_of_a_chart_is_no_count() {
    let source =
        solver(&format!("if (!total++) {{ {MATRIX} }}"), r#"place(0); puts("Chart:\n1000\n100\n10");"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2,4,10"]).verdicts()[..3], ["pass"; 3]);
}

#[test]
fn the_heading_of_a_board_is_no_count() {
    let first = format!(r#"if (!total++) {{ puts("CONFIGURATION OF THE BOARD 1 IS :"); {VECTOR} }}"#);
    let source = solver(&first, r#"place(0); printf("COMBINATIONS COUNTED ARE : %ld", total);"#);
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "4,8"]).verdicts()[..2],
        ["wrong-format"; 2]
    );
    let from_zero =
        solver(&format!(r#"printf("Number of final solution is %ld:\n", total++); {MATRIX}"#), "place(0);");
    assert_eq!(grade(&[("q.c", &from_zero)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "pass");
}

#[test]
fn a_count_in_unknown_words_may_stand_above_a_sample() {
    let verdict = |count: &str| {
        let main = format!(r#"place(0); printf("Paralelo: %ld\n", {count}); total = -3; place(0);"#);
        let source = solver(&format!("if (total++ < 0) {{ {VECTOR} }}"), &main);
        grade(&[("q.c", &source)], &["-a", "count", "--n", "8"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict("total"), verdict("total + 1")], ["wrong-format", "wrong-answer"]);
}

#[test]
fn small_counts_are_in_question_where_a_large_one_is() {
    let source = solver("total++;", r#"place(0); printf("Solutions: %d\nSteps: %ld\n", n + 20, total);"#);
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "4,8"]).verdicts()[..2],
        ["needs-review"; 2]
    );
}

#[test]
fn a_number_above_numbered_boards_is_not_their_count() {
    let numbered = format!(r#"printf("Solution #%ld\n", ++total); {MATRIX}"#);
    let source = solver(&numbered, r#"printf("Tiles: %d\n", n * n); place(0);"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn two_numbered_solutions_are_no_rivals_of_their_total() {
    let numbered = format!(r#"printf("Solution = %ld\n", ++total); {MATRIX}"#);
    let main = r#"printf("Enter No. of queens\t"); place(0); printf("Total solution = %ld\n", total);"#;
    assert_eq!(
        grade(&[("q.c", &solver(&numbered, main))], &["-a", "matrix", "--n", "4"]).verdicts()[0],
        "pass"
    );
}

#[test]
fn a_count_in_words_that_mean_something_else_is_a_question_on_either_stream() {
    for stream in ["stdout", "stderr"] {
        let main = format!(
            r#"for (int r = 0; r < n; r++) putchar('.'); place(0); fprintf({stream}, "\npermutations = %ld\n", total);"#
        );
        let report = grade(&[("q.c", &solver("total++;", &main))], &["-a", "count", "--n", "5"]);
        assert_eq!(report.verdicts()[0], "needs-review", "{stream}");
    }
}

#[test]
fn two_traced_searches_may_each_print_the_whole_list() {
    let step = r#"for (int r = 0; r <= n; r++, puts("")) for (int c = 0; c < n && r < n; c++) printf("%d ", r < row && q[r] == c);"#;
    let source =
        solver(MATRIX, "place(0); place(0);").replace("for (int column", &format!("{step} for (int column"));
    let verdict =
        |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "6"]).verdicts()[0].to_owned();
    assert_eq!(verdict(&source), "wrong-format");
    assert_ne!(verdict(&source.replace("int safe = 1", "int safe = row || column < 3")), "wrong-format");
}
