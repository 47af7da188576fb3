//! Output that only the program's other sizes show to be right.

use super::*;

fn verdicts(source: &str, assignment: &str, sizes: &str) -> String {
    let report = grade(&[("q.c", source)], &["-a", assignment, "--n", sizes]);
    report.verdicts()[..sizes.split(',').count()].join(" ")
}

#[test]
fn a_solution_with_its_mirror_image_loses_only_the_share_of_its_form() {
    let mirror = "for (int r = 0; r < n; r++) q[r] = n - 1 - q[r];";
    let both = solver(&format!("{MATRIX} {mirror} {MATRIX} exit(0);"), "place(0);");
    assert_eq!(verdicts(&both, "matrix", "5,9"), "wrong-format wrong-format");
    assert_eq!(verdicts(&both, "coords", "5,9"), "wrong-answer wrong-answer");
    let bad_mirror = both.replace("n - 1 - q[r]", "(q[r] + 1) % n");
    assert_eq!(verdicts(&bad_mirror, "matrix", "6"), "wrong-answer");
    let calls_them_all = both.replace("exit(0);", r#"puts("2 solutions in total"); exit(0);"#);
    assert_eq!(verdicts(&calls_them_all, "matrix", "5"), "wrong-answer");
    let loses_some = solver(&format!("if (q[0] == 0) {{ {MATRIX} }}"), "place(0);");
    assert_eq!(verdicts(&loses_some, "matrix", "5,7"), "wrong-answer wrong-answer");
}

#[test]
fn a_total_may_come_with_the_number_of_boards_that_are_shown() {
    let main = r#"place(0); printf("%ld solutions were found.\n%d solutions remain.\n", total, shown);"#;
    let source = solver(&format!("total++; if (q[0] == 1) {{ shown++; {MATRIX} }}"), main)
        .replace("int n,", "int shown, n,");
    assert_eq!(verdicts(&source, "matrix", "5,8"), "pass pass");
    assert_eq!(verdicts(&source.replace("total, shown", "total + 1, shown"), "matrix", "8"), "wrong-answer");
}

#[test]
fn the_counts_of_all_sizes_up_to_n_lose_only_the_share_of_their_form() {
    let main = r#"for (int last = n, size = 1; size <= last; size++) { n = size; total = 0; place(0); printf("%ld, ", total); }"#;
    let source = solver("total++;", main);
    assert_eq!(verdicts(&source, "count", "2,8"), "wrong-format wrong-format");
    assert!(!verdicts(&source.replace("total = 0;", ""), "count", "2,8").contains("wrong-format"));
}

#[test]
fn a_zero_behind_a_label_is_the_board_of_one() {
    let found = r#"total++; for (int r = 0; r < n; r++) printf("%d, ", q[r]); printf(" | ");"#;
    let main = r#"printf("Soluciones: "); place(0); printf("Existen %ld soluciones\n", total);"#;
    assert_eq!(verdicts(&solver(found, main), "coords", "1"), "wrong-format");
}

#[test]
fn solutions_that_a_word_tells_from_the_other_boards_are_read_alone() {
    let tries_all = |before: &str, board: &str, after: &str| {
        let attacks =
            "for (int a = 0; a < n; a++) for (int b = 0; b < a; b++) ok &= abs(q[a] - q[b]) != a - b;";
        solver(&format!("int ok = 1; {attacks} {before} {board} {after}"), "place(0);")
            .replace(" && abs(q[r] - column) != row - r", "")
    };
    let list = r#"for (int r = 0; r < n; r++) printf(r ? ", %d" : "[%d", q[r]); printf("]");"#;
    for source in [
        tries_all("", list, r#"puts(ok ? " SOLUTION" : "");"#),
        tries_all(r#"puts(ok ? "Valid board:" : "Next board:");"#, MATRIX, ""),
        tries_all("", list, r#"puts(ok ? " is a solution" : " is not a solution");"#),
    ] {
        assert_eq!(verdicts(&source, "matrix", "3,5"), "wrong-format wrong-format", "{source}");
        let one_diagonal = source.replace("abs(q[a] - q[b])", "q[a] - q[b]");
        assert!(!verdicts(&one_diagonal, "matrix", "3,5").contains("wrong-format"), "{one_diagonal}");
    }
    let two_methods = tries_all(r#"puts(ok ? "Backtracking:" : "Guessing:");"#, MATRIX, "");
    assert_eq!(verdicts(&two_methods, "matrix", "5"), "wrong-answer");
    let calls_all_solutions = tries_all(r#"puts("Solution:");"#, MATRIX, r#"puts(ok ? "ok" : "");"#);
    assert_eq!(verdicts(&calls_all_solutions, "matrix", "5"), "wrong-answer");
    let wrong_copy = solver(
        &format!(
            r#"puts("Solution:"); {MATRIX} puts("Shifted:"); {{ int saved = q[0]; q[0] = q[1]; {MATRIX} q[0] = saved; }}"#
        ),
        "place(0);",
    );
    assert_eq!(verdicts(&wrong_copy, "matrix", "5"), "wrong-answer");
}

#[test]
fn the_solutions_up_to_symmetry_do_where_one_board_would() {
    let verdict = |kept: &str, assignment| {
        let source =
            solver(&format!("if (++total == 1 || (n == 5 && total == {kept})) {{ {MATRIX} }}"), "place(0);");
        grade(&[("q.c", &source)], &["-a", assignment, "--n", "5"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict("4", "matrix"), "wrong-format");
    assert_eq!([verdict("2", "matrix"), verdict("4", "coords")], ["wrong-answer"; 2]);
    let source = solver(
        &format!("if (++total == 1 || (n == 5 && total == 4)) {{ {MATRIX} }}"),
        r#"place(0); puts("Total: 16");"#,
    );
    assert_eq!(grade(&[("q.c", &source)], &["-a", "matrix", "--n", "5"]).verdicts()[0], "wrong-answer");
}

#[test]
fn the_only_number_beside_the_boards_is_the_count_under_any_name() {
    let verdict = |counted: &str| {
        let main = format!(r#"place(0); printf("permutations are=%ld", {counted});"#);
        let source = solver(&format!("total++; {MATRIX}"), &main);
        grade(&[("q.c", &source)], &["-a", "count", "--n", "4"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict("total"), verdict("2L")], ["wrong-format", "wrong-answer"]);
}

#[test]
fn a_fixed_number_of_solutions_under_a_heading_loses_only_the_share_of_its_form() {
    let found = format!("{MATRIX} if (++total == 10) exit(0);");
    let source = solver(&found, r#"puts("Showing 10 unique solutions:"); place(0);"#);
    assert_eq!(verdicts(&source, "matrix", "6,8"), "pass wrong-format");
    assert_eq!(verdicts(&source, "coords", "8"), "wrong-answer");
}
