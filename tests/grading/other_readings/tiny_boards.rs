//! Output for the sizes below 4, whose answers look like any other text.

use super::*;

#[test]
fn a_lone_zero_is_the_board_of_one_only_from_a_program_that_writes_its_boards_so() {
    let verdict =
        |main: &str| grade(&[("q.c", &solver(VECTOR, main))], &["--n", "1"]).verdicts()[0].to_owned();
    assert_eq!(verdict("place(0);"), "wrong-format");
    assert_eq!(verdict(r#"if (n > 1) place(0); else puts("0 solutions");"#), "wrong-answer");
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
        ("It has to be exactly 1 or 4 and above.", "pass"),
        ("There is only 1 solution below 4.", "wrong-answer"),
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
fn a_bare_table_of_counts_is_no_board_of_two() {
    let main = r#"puts("n\tSoluciones"); for (n = 1; n < 8; n++) { total = 0; place(0); printf("%d\t%ld\n", n, total); }"#;
    let source = reader_of_stdin("total++;", "", main);
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "1..=4"]);
    assert_eq!(report.verdicts()[..4], ["wrong-format"; 4]);
}

#[test]
fn a_grid_of_one_is_no_count() {
    let source = solver("", &format!(r#"puts("[[1]]"); {COUNT}"#));
    let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "count", "--n", "1"]);
    assert_eq!(report.verdicts()[0], "wrong-answer");
}

#[test]
fn a_statistic_in_another_language_is_no_count_for_a_size_without_solutions() {
    let verdicts = |number: &str| {
        let main = format!(r#"place(0); printf("Wykonane kroki: %ld\n", {number});"#);
        let source = solver(&format!("{MATRIX} total++;"), &main);
        grade(&[("q.c", &source)], &["-a", "matrix", "--check", "solutions", "--n", "2,3"]).verdicts()[..2]
            .join(" ")
    };
    assert_eq!(verdicts("total + 20"), "pass pass");
    assert_eq!(verdicts("n < 4 ? 7 : total"), "needs-review needs-review");
}

#[test]
fn a_bare_count_is_found_at_the_tiny_sizes_beside_any_other_number() {
    for remark in ["Vaihe 17", "elapsed=1234", "Name: Sample One  Roll No: 42"] {
        let verdicts = |found: &str| {
            let source = solver(found, &format!(r#"{COUNT} puts("{remark}");"#));
            grade(&[("q.c", &source)], &["-a", "count", "--n", "1,4,7"]).verdicts().join(" ")
        };
        assert_eq!(verdicts("total++;"), "pass pass pass", "{remark}");
        assert!(!verdicts("total += 3;").contains("pass"), "{remark}");
    }
}

#[test]
fn an_echo_of_n_is_no_count_for_a_size_without_solutions() {
    let source = solver(MATRIX, r#"printf("%d\n", n); place(0);"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2,3"]).verdicts()[..2], ["pass"; 2]);
}

#[test]
fn the_output_for_one_queen_earns_what_a_larger_one_in_its_style_does() {
    let vector = VECTOR.replace("q[r]", "q[r] + 1");
    for (found, main) in [
        (format!(r#"printf("Solution #%ld ", ++total); {vector}"#), "place(0);"),
        (format!(r#"printf("%ld. ", ++total); {vector}"#), r#"place(0); printf("Total: %ld\n", total);"#),
        (format!("total++; {VECTOR}"), r#"place(0); printf("cnt = %ld\n", total);"#),
    ] {
        let share = |source: &str, n| {
            let check = grade(&[("q.c", source)], &["--n", n]).checks()[0].clone();
            (100.0 * check["score"].as_f64().unwrap() / check["max_score"].as_f64().unwrap()).round()
        };
        let source = solver(&found, main);
        assert!(share(&source, "1") > 0.0 && share(&source, "1") == share(&source, "6"), "{source}");
        assert_eq!(share(&source.replace("int safe = 1;", "int safe = n > 1;"), "1"), 0.0, "{source}");
    }
}

#[test]
fn a_stray_digit_is_a_board_of_one_only_from_a_program_that_prints_solutions() {
    let verdict = |column: &str| {
        let found = format!(r#"for (int r = 0; r < n; r++) printf("%d", {column} + 1); puts("");"#);
        let source = solver(&found, r#"printf("enter size of board"); place(0);"#);
        grade(&[("q.c", &source)], &["--n", "1"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("q[r]"), "wrong-format");
    assert_eq!(verdict("q[0]"), "wrong-answer");
}

#[test]
fn empty_boards_at_every_size_earn_nothing_at_the_tiny_ones() {
    let source = "const n = Number(require('fs').readFileSync(0, 'utf8'));
        console.log(Array(n).fill(Array(n).fill(0)));";
    assert_eq!(grade(&[("q.js", source)], &["-a", "matrix", "--n", "1,2,3"]).points()[0], 0.0);
}

#[test]
fn a_refusal_of_one_queen_is_no_board_where_the_queens_sign_is_missing() {
    let grid = MATRIX.replace(r#""%d ", q[r] == c"#, r#"q[r] == c ? "Q " : ". ""#);
    let source = solver(&grid, r#"if (n < 2) puts("O tamanho deve ser maior que 0."); else place(0);"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_sentence_that_names_n_where_there_is_no_solution_gives_no_count() {
    let main = r#"place(0); if (!total) printf("Não existe solução para um tabuleiro de ordem %d\n", n);"#;
    let report =
        grade(&[("q.c", &solver(&format!("total++; {MATRIX}"), main))], &["-a", "matrix", "--n", "2,3"]);
    assert_eq!(report.verdicts()[..2], ["pass"; 2]);
}

#[test]
fn a_prompt_that_runs_into_a_tiny_boards_output_is_set_aside() {
    let verdict = |source: String, n| {
        let source = source.replace("place(0);", r#"printf("Enter the number of queens"); place(0);"#);
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", n]).verdicts()[0].to_owned()
    };
    let squares = r#"for (int r = 0; r < n; r++) printf("%d %d\n", r, q[r]); exit(0);"#;
    assert_eq!(verdict(solver(squares, "place(0);"), "1"), "wrong-format");
    let dump = r#"for (int r = 0; r < 20; r++) printf(r ? ", %d" : "[%d", q[r]); puts("]"); place(row + 1);"#;
    assert_eq!(verdict(solver(MATRIX, "place(0);").replace("place(row + 1);", dump), "2"), "pass");
}

#[test]
fn lines_that_are_unlike_the_solutions_are_no_boards_of_a_tiny_size() {
    let pairs = r#"for (int r = 0; r < n; r++) printf("(%d %d)", r, q[r]); puts("");"#;
    let right = solver(pairs, "place(0);")
        .replace("q[row] = column;", r#"q[row] = column; printf("[%d %d]\n", row, column);"#);
    let earns = |source: &str| {
        let report = grade(&[("q.c", source)], &["-a", "matrix", "--n", "1,2,3"]);
        Vec::from_iter(report.verdicts()[..3].iter().map(|it| ["pass", "wrong-format"].contains(it)))
    };
    assert_eq!(earns(&right), [true; 3]);
    assert_eq!(earns(&right.replace("if (safe)", "if (safe || n < 4)")), [true, false, false]);
}

#[test]
fn a_board_with_as_many_queens_as_are_said_to_fit_is_a_question() {
    let verdict = |remark: &str| {
        let main = format!(
            r#"if (n == 2) puts("{remark}\n1 0\n0 0"); else {{ printf("Can place max %d Queens\n", n); place(0); }}"#
        );
        grade(&[("q.c", &solver(MATRIX, &main))], &["-a", "matrix", "--n", "2"]).verdicts()[0].to_owned()
    };
    assert_eq!(
        [verdict("Can place max 1 Queens"), verdict("Solution 1 of the puzzle:")],
        ["needs-review", "wrong-answer"]
    );
}

#[test]
fn one_queen_that_is_turned_down_as_invalid_raises_no_question() {
    let main = r#"if (n < 2) puts("error: invalid input"); else place(0);"#;
    let source = solver(&format!("{VECTOR} exit(0);"), main);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_prompt_may_run_into_a_grid_of_one_square() {
    let found = r#"for (int r = 0; r < n; r++, puts("]")) for (int c = 0; c < n; c++) printf("%s%d", c ? ", " : "[", q[r] == c); exit(0);"#;
    let source = solver(found, r#"printf("Enter the number of queens"); place(0);"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "pass");
}

#[test]
fn one_queen_that_gets_the_output_of_two_has_no_board() {
    let main = r#"if (n > 5) place(0); printf(" The no.of possibilites are %ld", total);"#;
    let source = solver(&format!("total++; {MATRIX}"), main);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "wrong-answer");
}

#[test]
fn a_one_after_the_words_of_each_solution_is_the_board() {
    let found = format!(r#"printf("Solution found: "); {}"#, VECTOR.replace("q[r])", "q[r] + 1)"));
    let source = solver(&found, r#"puts("Searching"); place(0); puts("Search complete.");"#);
    assert_eq!(grade(&[("q.c", &source)], &["--n", "1"]).verdicts()[0], "wrong-format");
}

#[test]
fn the_count_for_one_queen_may_be_a_word() {
    let main = r#"place(0); if (n == 1) puts("There is one solution."); else printf("There are %ld solutions\n", total);"#;
    let report = grade(&[("q.c", &solver("total++;", main))], &["-a", "count", "--n", "1,5"]);
    assert_eq!(report.verdicts(), ["wrong-format"; 2]);
}
