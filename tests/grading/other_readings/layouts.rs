//! Boards in layouts that are only told from other text by their making solutions.

use super::{MATRIX, VECTOR, grade, solver};

/// `square` is the text of one square, given `r` and `c`.
fn grid(square: &str) -> String {
    format!(
        r#"printf("Solution #%ld\n", ++total);
        for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%s", {square});"#
    )
}

fn layouts() -> [String; 12] {
    [
        grid(r#"q[r] == c ? " * " : "   ""#),
        grid(r#"q[r] == c ? "[]" : (r + c) % 2 ? "**" : "  ""#),
        grid(r#"q[r] == c ? "\xa1\xf1" : "\xa1\xf2""#),
        grid(r##"q[r] == c ? "#" : " ""##),
        grid(r#"q[r] == c ? "  1" : " -1""#),
        VECTOR.replace("%d ", r"%d\n"),
        VECTOR.replace("%d ", "Mat %d "),
        grid(r#"q[r] == c ? " 2" : " 1""#),
        grid(r#"q[r] == c ? "Q\n" : ".\n""#),
        grid(r#"q[r] == c ? "0 " : "+ ""#).replace(r#"puts("")"#, r#"printf("/n")"#),
        VECTOR.replace(r#""%d ", q[r]"#, r#""q%db%d ", r + 1, r * n + q[r]"#),
        VECTOR.replace(r#""%d ", q[r]"#, r#""第%d个皇后：%d\n", r + 1, q[r] + 1"#),
    ]
}

#[test]
fn right_boards_lose_only_the_share_of_their_form() {
    for layout in layouts() {
        let report = grade(&[("q.c", &solver(&layout, "place(0);"))], &["-a", "matrix", "--n", "4,7"]);
        assert_eq!(report.verdicts()[..2], ["wrong-format"; 2], "{layout}");
    }
}

#[test]
fn wrong_boards_and_missing_ones_earn_nothing() {
    for layout in layouts() {
        let right = solver(&layout, "place(0);");
        let one_diagonal = right.replace("abs(q[r] - column)", "q[r] - column");
        let some_missing = right.replace("int safe = 1;", "int safe = row > 0 || column > 0;");
        for source in [one_diagonal, some_missing] {
            assert_eq!(
                grade(&[("q.c", &source)], &["-a", "matrix", "--n", "7"]).points()[0],
                0.0,
                "{source}"
            );
        }
    }
}

#[test]
fn part_of_a_larger_board_is_no_solution() {
    for layout in layouts() {
        let source = solver(&format!("{layout} exit(0);"), "n = 5; place(0);");
        assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "4"]).points()[0], 0.0, "{layout}");
    }
}

#[test]
fn columns_that_run_together_are_divided() {
    for column in ["q[r]", "q[r] + 1"] {
        let layout = VECTOR.replace("%d ", "%d").replace("q[r]", column);
        let source = solver(&format!("{layout} total++;"), r#"place(0); printf("%ld solutions\n", total);"#);
        assert_eq!(grade(&[("q.c", &source)], &["--n", "10..=12"]).verdicts()[..3], ["wrong-format"; 3]);
        let repeats = source.replace("total++;", &format!("if (total++ == 5) {{ {layout} }}"));
        let lax = source.replace(
            "safe &= q[r] != column &&",
            "safe &= row == 9 && r == 0 ? q[r] != column : q[r] != column &&",
        );
        for wrong in [repeats, lax] {
            assert_eq!(grade(&[("q.c", &wrong)], &["-a", "matrix", "--n", "11"]).points()[0], 0.0);
        }
    }
}

#[test]
fn the_board_of_one_is_read_as_the_larger_ones_are() {
    let squares = r#"for (int r = 0; r < n; r++) printf("%c%d", 'a' + q[r], r + 1); puts("");"#;
    let counted = format!("{VECTOR} total++;");
    let count = r#"place(0); printf("%ld solution(s) after %d check(s)\n", total, 3 * n * n);"#;
    let bare_grids = layouts().into_iter().take(3).map(|layout| solver(&layout, "place(0);"));
    for source in bare_grids.chain([solver(squares, "place(0);"), solver(&counted, count)]) {
        let verdict =
            |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "1"]).verdicts()[0].to_owned();
        assert_eq!(verdict(&source), "wrong-format", "{source}");
        assert_eq!(verdict(&source.replace("place(0);", "if (n > 1) place(0);")), "wrong-answer", "{source}");
    }
}

#[test]
fn a_count_that_is_printed_as_it_goes_up_ends_in_the_count() {
    for (step, verdict) in [(r"%ld\n", "wrong-format"), (r"\b\b\b\b\b%ld", "pass")] {
        let source = solver(&format!(r#"printf("{step}", ++total);"#), "place(0);");
        assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "5,11"]).verdicts()[..2], [verdict; 2]);
    }
    let erased = solver("total++;", r#"place(0); printf("%ld\b \n", total);"#);
    assert_eq!(grade(&[("q.c", &erased)], &["-a", "count", "--n", "5"]).verdicts()[0], "wrong-answer");
    let verdict = |found, main| {
        grade(&[("q.c", &solver(found, main))], &["-a", "count", "--n", "4"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(r#"printf("%ld\n", ++total);"#, "place(0);"), "wrong-format");
    assert_eq!(verdict("total++;", r#"place(0); printf("%ld\n%ld\n", total - 1, total);"#), "needs-review");
}

#[test]
fn columns_that_are_the_characters_after_9_are_a_question() {
    for format in ["%c", "%c "] {
        let source = solver(
            &VECTOR.replace(r#""%d ", q[r]"#, &format!(r#""{format}", '0' + q[r]"#)),
            r#"printf("Enter n: "); place(0);"#,
        );
        let report = grade(&[("q.c", &source)], &["--n", "10,11"]);
        assert_eq!(report.verdicts()[..2], ["wrong-format", "needs-review"], "{format}");
        assert!(report.says("`:` stands for 10"));
    }
}

#[test]
fn steps_under_the_heading_of_a_solution_are_a_question_even_with_an_axis_between() {
    let step = r#"printf("Solution %ld:\n", ++total); for (int c = 0; c < n; c++) printf(" %d", c); puts("");
        for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(" %c", r < row && q[r] == c ? 'Q' : '-');"#;
    let source = solver("", "place(0);").replace("if (row == n)", &format!("{step} if (row == n)"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "5"]).verdicts()[0], "needs-review");
}

#[test]
fn a_grid_with_rows_or_columns_to_spare_is_no_solution() {
    let right = solver(&grid(r#"r < n && q[r] == c ? "1 " : "0 ""#), "place(0);");
    for (right_bound, wrong_bound) in [("c < n;", "c <= n;"), ("r < n; r++, puts", "r <= n; r++, puts")] {
        let source = right.replace(right_bound, wrong_bound).replace(r#""1 " : "0 ""#, r#""[]" : "::""#);
        assert_eq!(
            grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).points()[0],
            0.0,
            "{wrong_bound}"
        );
    }
}

#[test]
fn one_solution_again_and_again_loses_the_share_of_the_form() {
    let source = solver(&format!("for (int i = 0; i < 3; i++) {{ {MATRIX} }} exit(0);"), "place(0);");
    let verdict = |options: &[&str]| grade(&[("q.c", &source)], options).verdicts()[0].to_owned();
    assert_eq!(verdict(&["-a", "matrix", "--n", "5"]), "wrong-format");
    assert_eq!(verdict(&["-a", "coords", "--n", "5"]), "wrong-answer");
}

#[test]
fn a_list_that_node_cuts_short_loses_the_share_of_the_form() {
    let source = "const n = Number(process.argv[2]), all = [];
        const place = q => {
            if (q.length == n) return all.push(q.join(' '));
            for (let c = 0; c < n; c++) if (q.every((d, r) => c != d && Math.abs(c - d) != q.length - r)) place([...q, c]);
        };
        place([]); console.log(all);";
    let verdict = |source: &str| grade(&[("q.js", source)], &["--n", "9"]).verdicts()[0].to_owned();
    assert_eq!(verdict(source), "wrong-format");
    let lacks_one = source.replace("console.log(all)", "console.log(all.slice(n == 9 ? 1 : 0))");
    assert_eq!(verdict(&lacks_one), "wrong-answer");
}

#[test]
fn the_board_of_one_may_run_into_a_prompt() {
    let verdict = |one: &str| {
        let found = format!(r#"if (n == 1) puts("{one}"); else {{ {MATRIX} }}"#);
        let source = solver(&found, r#"printf("enter n"); place(0);"#);
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0].to_owned()
    };
    assert_eq!(
        [verdict("Q"), verdict("the corner"), verdict("")],
        ["wrong-format", "needs-review", "wrong-answer"]
    );
}

#[test]
fn a_solutions_sum_is_no_rival_of_the_count() {
    let source =
        solver("total++;", r#"place(0); printf("Solution Sum: %d\nTotal Solutions: %ld\n", 2 * n, total);"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_grid_with_numbered_edges_and_a_remark_on_each_row_is_read() {
    let axis = r#"for (int c = 1; c <= n; c++) printf(" %d", c); puts("");"#;
    let rows = r#"for (int r = 0; r < n; r++) { printf("%d ", r + 1); for (int c = 0; c < n; c++) printf(q[r] == c ? "Q " : "* "); printf("%d  (%d,%d)\n", r + 1, q[r] + 1, r + 1); }"#;
    let source = solver(&format!("{axis} {rows} {axis} puts(\"\");"), "place(0);");
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "4,7"]).verdicts()[..2],
        ["wrong-format"; 2]
    );
}

#[test]
fn a_solutions_number_may_run_into_its_first_square() {
    let rows = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%c\t", q[r] == c ? 'Q' : 'x');"#;
    let source = solver(&format!(r#"printf("solution:\n%ld", ++total); {rows}"#), "place(0);");
    let verdict =
        |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "5"]).verdicts()[0].to_owned();
    assert_eq!(verdict(&source), "wrong-format");
    assert!(!["pass", "wrong-format"].contains(&&*verdict(&source.replace("abs(", "("))));
}

#[test]
fn a_chequered_board_of_blanks_is_read_without_its_colours() {
    let square =
        r#"printf("\033[%sm%s", (r + c) % 2 ? "100" : "47", q[r] == c ? "\033[30m Q \033[0m" : "   ");"#;
    let found = format!(
        r#"puts("Solution:"); for (int r = 0; r < n; r++, puts("\033[0m")) for (int c = 0; c < n; c++) {square}"#
    );
    let report = grade(&[("q.c", &solver(&found, "place(0);"))], &["-a", "matrix", "--n", "1..=6"]);
    assert!(
        report.verdicts().iter().all(|it| ["pass", "wrong-format"].contains(it)),
        "{:?}",
        report.verdicts()
    );
}

#[test]
fn numbered_queens_between_tabs_and_chess_squares_on_their_own_lines_are_read() {
    for layout in [
        r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(q[r] == c ? "Q %d\t" : "*\t", r + 1); puts("");"#,
        r#"puts("===="); for (int r = 0; r < n; r++) printf(" - %c%d \n", 'a' + q[r], r + 1);"#,
        r#"for (int r = 0; r < n; r++) printf("Queen %d: %c%d\n", r + 1, 'A' + r, q[r] + 1);"#,
        r#"for (int r = 0; r < n; r++) printf("Queen %d: %c%d\n", r + 1, 'A' + q[r], r + 1);"#,
        r#"for (int r = 0; r < n; r++) printf("Row %d: C%d\n", r + 1, q[r] + 1);"#,
    ] {
        let right = solver(layout, "place(0);");
        let verdicts = |source: &str, sizes: &str| {
            let report = grade(&[("q.c", source)], &["-a", "matrix", "--n", sizes]);
            report.verdicts()[..sizes.split(',').count()].join(" ")
        };
        assert_eq!(verdicts(&right, "1,4,10"), "wrong-format wrong-format wrong-format", "{layout}");
        assert_eq!(verdicts(&right.replace("abs(q[r] - column)", "q[r] - column"), "6"), "wrong-answer");
    }
}

#[test]
fn rows_of_booleans_that_node_wraps_are_read() {
    let source = "const n = Number(require('fs').readFileSync(0, 'utf8'));
        const safe = (q, c) => q.every((d, r) => d != c && Math.abs(d - c) != q.length - r);
        function place(q) {
            if (q.length == n) return console.log(q.map(c => q.map((_, d) => d == c))), true;
            for (let c = 0; c < n; c++) if (safe(q, c) && place([...q, c])) return true;
        }
        place([]);";
    let report = grade(&[("q.js", source)], &["-a", "matrix", "--check", "solutions", "--n", "7,12"]);
    assert_eq!(report.verdicts(), ["wrong-format"; 2]);
}

#[test]
fn a_line_of_pairs_is_whole_past_a_megabyte() {
    let source = solver(r#"for (int r = 0; r < n; r++) printf(" { %d,%d } ", r, q[r]);"#, "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["--n", "12"]).verdicts()[0], "wrong-format");
}

#[test]
fn an_unfinished_board_of_two_is_no_silence() {
    let marks = MATRIX.replace(r#""%d ", q[r] == c"#, r#""%c ", q[r] == c ? 'Q' : '.'"#);
    let source = solver(&format!("{marks} exit(0);"), r#"place(0); puts(". Q\n. .");"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "2"]).verdicts()[0], "wrong-answer");
}

#[test]
fn columns_of_width_two_are_told_apart() {
    for column in ["q[r]", "q[r] + 1"] {
        let source = solver(&VECTOR.replace(r#""%d ", q[r]"#, &format!(r#""%2d", {column}"#)), "place(0);");
        assert_eq!(grade(&[("q.c", &source)], &["--n", "10,11"]).verdicts()[..2], ["wrong-format"; 2]);
    }
}

#[test]
fn numbered_queens_of_width_two_are_told_apart() {
    let rows = MATRIX.replace(r#""%d ", q[r] == c"#, r#""%2d", q[r] == c ? r + 1 : 0"#);
    let report = grade(
        &[("q.c", &solver(&format!("{rows} exit(0);"), "place(0);"))],
        &["-a", "matrix", "--n", "10,11"],
    );
    assert_eq!(report.verdicts()[..2], ["wrong-format"; 2]);
}

#[test]
fn columns_may_be_letters() {
    let letters = VECTOR.replace(r#""%d ", q[r]"#, r#""%c ", 'a' + q[r]"#);
    let verdict = |source: &str| grade(&[("q.c", source)], &["--n", "6"]).verdicts()[0].to_owned();
    let source = solver(&letters, "place(0);");
    assert_eq!(verdict(&source), "wrong-format");
    assert_eq!(verdict(&source.replace("place(0);", r#"place(0); puts("a c b d f e");"#)), "wrong-answer");
}

#[test]
fn the_space_after_a_prompt_is_no_square() {
    let rows = MATRIX.replace(r#""%d ", q[r] == c"#, r#""|%c", q[r] == c ? 'Q' : ' '"#);
    let source = solver(&rows, r#"printf("Enter the number of queens: "); place(0);"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0], "wrong-format");
}

#[test]
fn the_letter_under_a_board_of_one_is_no_queen() {
    let rows = MATRIX.replace(r#""%d ", q[r] == c"#, r#""%c ", q[r] == c ? 'Q' : '.'"#);
    let axis = r#"for (int c = 0; c < n; c++) printf("%c ", 'a' + c); puts("");"#;
    assert_eq!(
        grade(&[("q.c", &solver(&format!("{rows} {axis}"), "place(0);"))], &["--n", "1"]).verdicts()[0],
        "wrong-format"
    );
}

#[test]
fn a_vector_may_start_with_a_flag() {
    let found = r#"printf("[1"); for (int r = 0; r < n; r++) printf(", %d", q[r] + 1); puts("]");"#;
    let report = grade(&[("q.c", &solver(found, "place(0);"))], &["--n", "1,4,7"]);
    assert_eq!(report.verdicts()[..3], ["wrong-format"; 3]);
}

#[test]
fn squares_that_were_saved_as_two_latin_letters_are_read() {
    let found = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(q[r] == c ? "¡á" : "¡à"); puts("");"#;
    let report = grade(&[("q.c", &solver(found, "place(0);"))], &["-a", "matrix", "--n", "1,4,7"]);
    assert_eq!(report.verdicts()[..3], ["wrong-format"; 3]);
}

#[test]
fn a_long_listing_after_a_prompt_is_read_wherever_its_sample_ends() {
    let grids = MATRIX.replace(r#""%d ", q[r] == c"#, r#"q[r] == c ? "\xa1\xe1" : "\xa1\xe0""#);
    let source = solver(&grids, r#"printf("Enter the value of n: "); place(0);"#);
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "9..=11"]).verdicts()[..3],
        ["wrong-format"; 3]
    );
}

#[test]
fn a_grid_with_a_label_on_each_square_is_a_question_and_a_trace_of_squares_is_no_board() {
    let verdict =
        |source: &str, n| grade(&[("q.c", source)], &["-a", "matrix", "--n", n]).verdicts()[0].to_owned();
    let labelled = MATRIX.replace(r#""%d ", q[r] == c"#, r#""%d (%d,%d)  ", q[r] == c, r, c"#);
    assert_eq!(verdict(&solver(&labelled, "place(0);"), "6"), "needs-review");
    let marks = MATRIX.replace(r#""%d ", q[r] == c"#, r#"q[r] == c ? "Q" : ".""#);
    let traced = solver(&marks, "place(0);")
        .replace("int safe = 1;", r#"int safe = 1; printf("%d %d\n", row, column);"#);
    assert_eq!(verdict(&traced, "2"), "pass");
}

#[test]
fn bit_masks_and_scaled_places_are_a_question() {
    for place in ["1 << q[r]", "10 * q[r]"] {
        let source = solver(&VECTOR.replace("%d ", r"at %d\n").replace("q[r]", place), "place(0);");
        assert_eq!(
            grade(&[("q.c", &source)], &["-a", "matrix", "--n", "6"]).verdicts()[0],
            "needs-review",
            "{place}"
        );
    }
}

#[test]
fn a_line_break_before_each_queen_is_a_slip_of_form() {
    let found = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(q[r] == c ? "\n Q " : "* ");"#;
    let verdict =
        |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "6"]).verdicts()[0].to_owned();
    let source = solver(found, "place(0);");
    assert_eq!(verdict(&source), "wrong-format");
    assert_eq!(verdict(&source.replace("abs(q[r] - column)", "q[r] - column")), "needs-review");
}

#[test]
fn a_list_may_hold_each_board_as_one_word_of_squares() {
    let found =
        r#"printf("'"); for (int r = 0; r < n; r++) printf("%c%d", 'A' + q[r], r + 1); printf("', ");"#;
    let report = grade(&[("q.c", &solver(found, r#"printf("["); place(0); puts("]");"#))], &["--n", "4,6"]);
    assert_eq!(report.verdicts()[..2], ["wrong-format"; 2]);
}

#[test]
fn a_sentence_that_turns_down_one_queen_is_no_board() {
    let verdict = |says: &str| {
        let source = solver(MATRIX, &format!(r#"if (n == 1) puts("{says}"); else place(0);"#));
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("The width must be between 2 and 18."), "wrong-answer");
    assert_eq!(verdict("Trivial solution"), "needs-review");
}

#[test]
fn words_may_follow_a_list_that_node_has_wrapped() {
    let source = "const n = +require('fs').readFileSync(0, 'utf8');
        (function place(q) {
            if (q.length == n) console.log(q, 'works');
            for (let c = 0; c < n; c++) if (q.every((d, r) => d != c && Math.abs(d - c) != q.length - r)) place([...q, c]);
        })([]);";
    assert_eq!(grade(&[("q.js", source)], &["--n", "7"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_vector_that_is_printed_downwards_from_zero_has_a_zero_for_one_queen() {
    let source =
        solver(r#"for (int r = 0; r < n; r++) printf("%*d\n", q[r] + 1, q[r]); exit(0);"#, "place(0);");
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1,6"]).verdicts()[..2],
        ["wrong-format"; 2]
    );
}

#[test]
fn a_prompt_may_run_into_the_one_square() {
    let found = MATRIX.replace(r#""%d ", q[r] == c"#, r#"q[r] == c ? "(V)" : "( )""#);
    let source =
        solver(&format!("{found} exit(0);"), r#"printf("Size of the board"); place(0); puts("None");"#);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "1"]).verdicts()[0], "wrong-format");
}

#[test]
fn a_word_may_stand_for_the_queen() {
    let grid = r#"for (int c = 1; c <= n; c++) printf("\t%d", c);
        for (int r = 0; r < n; r++) { printf("\n\n%d", r + 1); for (int c = 0; c < n; c++) printf(q[r] == c ? "\tQueen" : "\t-"); }
        puts("\n");"#;
    let verdict =
        |source: &str| grade(&[("q.c", source)], &["-a", "matrix", "--n", "6"]).verdicts()[0].to_owned();
    let source = solver(grid, "place(0);");
    assert_eq!(verdict(&source), "wrong-format");
    assert_eq!(verdict(&source.replace("abs(q[r] - column)", "q[r] - column")), "wrong-answer");
}

#[test]
fn a_pair_may_have_a_letter_for_its_column() {
    let verdict = |pair: &str| {
        let source = solver(&VECTOR.replace(r#""%d ", q[r]"#, pair), "place(0);");
        grade(&[("q.c", &source)], &["--n", "6"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(r#""[%d, %c] ", r + 1, 'A' + q[r]"#), "wrong-format");
    assert_eq!(verdict(r#""('%c', %d) ", 'a' + q[r], r"#), "wrong-format");
    assert_eq!(verdict(r#""[%d, %c] ", r + 1, 'A' + q[r] / 2"#), "wrong-answer");
}
