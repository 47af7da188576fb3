//! Boards in layouts that are only told from other text by their making solutions.

use super::{VECTOR, grade, solver};

/// `square` is the text of one square, given `r` and `c`.
fn grid(square: &str) -> String {
    format!(
        r#"printf("Solution #%ld\n", ++total);
        for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%s", {square});"#
    )
}

fn layouts() -> [String; 5] {
    [
        grid(r#"q[r] == c ? " * " : "   ""#),
        grid(r#"q[r] == c ? "[]" : (r + c) % 2 ? "**" : "  ""#),
        grid(r#"q[r] == c ? "\xa1\xf1" : "\xa1\xf2""#),
        grid(r##"q[r] == c ? "#" : " ""##),
        VECTOR.replace("%d ", r"%d\n"),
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
        assert_eq!(grade(&[("q.c", &repeats)], &["--n", "11"]).points()[0], 0.0);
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
    for step in [r#"printf("%ld\n", ++total);"#, r#"printf("\b\b\b\b\b%ld", ++total);"#] {
        let report = grade(&[("q.c", &solver(step, "place(0);"))], &["-a", "count", "--n", "5,11"]);
        assert_eq!(report.verdicts()[..2], ["wrong-format"; 2], "{step}");
    }
    let verdict = |found, main| {
        grade(&[("q.c", &solver(found, main))], &["-a", "count", "--n", "4"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(r#"printf("%ld\n", ++total);"#, "place(0);"), "wrong-format");
    assert_eq!(verdict("total++;", r#"place(0); printf("1\n%ld\n", total);"#), "needs-review");
}

#[test]
fn columns_may_be_the_characters_after_9() {
    let source = solver(r#"for (int r = 0; r < n; r++) putchar('0' + q[r]); puts("");"#, "place(0);");
    assert_eq!(grade(&[("q.c", &source)], &["--n", "11"]).verdicts()[0], "wrong-format");
}

#[test]
fn steps_under_the_heading_of_a_solution_are_a_question_even_with_an_axis_between() {
    let step = r#"printf("Solution %ld:\n", ++total); for (int c = 0; c < n; c++) printf(" %d", c); puts("");
        for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf(" %c", r < row && q[r] == c ? 'Q' : '-');"#;
    let source = solver("", "place(0);").replace("if (row == n)", &format!("{step} if (row == n)"));
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "5"]).verdicts()[0], "needs-review");
}
