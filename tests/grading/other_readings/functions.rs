//! Required functions under other names, or with other parameters.

use super::*;

#[test]
fn a_function_that_takes_its_size_from_a_global_is_a_question() {
    let source = "int n;\nint isLegalPosition(int *q) { for (int a = 1; a < n; a++) if (q[a] == q[0]) return 0; return 1; }";
    let report = grade(&[("q.c", source)], &["-a", "positions", "--check", "isLegalPosition"]);
    assert_eq!(report.verdicts(), ["needs-review"]);
}

#[test]
fn a_wrong_function_is_scored_where_only_the_last_word_of_its_name_differs() {
    let verdict = |head: &str| {
        let source = format!("def {head}:\n    return len(set(board)) == 8\n");
        grade(&[("q.py", &source)], &["-a", "positions", "--check", "isLegalPosition"]).verdicts()[0]
            .to_owned()
    };
    assert_eq!(verdict("is_legal_board(board, n)"), "wrong-answer");
    for other in ["is_valid(board, n)", "is_legal_move(board, row)", "is_legal_row_for_queen(board, n)"] {
        assert_eq!(verdict(other), "needs-review", "{other}");
    }
}

#[test]
fn a_method_that_takes_no_position_is_not_called_with_none() {
    let source =
        "class Board:\n    def __init__(self, n): self.n = n\n    def isLegalPosition(self): return True\n";
    let report = grade(&[("q.py", source)], &["-a", "positions", "--check", "isLegalPosition"]);
    assert!(report.verdicts() == ["needs-review"] && report.says("cannot call"));
}

#[test]
fn a_near_name_in_another_language_is_not_a_c_function() {
    let report = grade(&[("q.py", "def chessBoard(n): return [0] * n\n")], &["--check", "check_board"]);
    assert_eq!(report.verdicts(), ["wrong-answer"]);
}

#[test]
fn a_counting_function_with_no_n_and_no_main_is_graded_as_a_fixed_size() {
    let source = solver("total++;", "").replace("int n,", "int n = 8,");
    let function = |result: &str| {
        format!(
            "{} long eight(void) {{ place(0); return {result}; }}",
            source.split("int main").next().unwrap()
        )
    };
    let report = |source: &str| grade(&[("q.c", source)], &["-a", "count", "--n", "6,8"]);
    let right = report(&function("total"));
    assert_eq!(right.verdicts()[..2], ["wrong-format", "pass"]);
    assert!(right.json["notes"][0].as_str().unwrap().contains("added one that prints what eight() returns"));
    assert_eq!(report(&function("total + 1")).verdicts()[..2], ["needs-review"; 2]);
    assert_eq!(report("int eight_queens(void) { return 0; }").verdicts()[..2], ["wrong-answer"; 2]);
    assert_eq!(report(&function("92")).verdicts()[..2], ["needs-review"; 2]);
    assert_eq!(report(&function(r#"printf("%ld", total), 0"#)).verdicts()[..2], ["wrong-format", "pass"]);
}

#[test]
fn a_function_under_another_name_is_a_question() {
    let search = solver("total++;", "");
    let source = format!(
        "{} long countSolutions(void) {{ place(0); return total; }}",
        search.split("int main").next().unwrap()
    );
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts(),
        ["needs-review", "wrong-format"]
    );
}

#[test]
fn a_wrong_function_with_a_right_twin_is_a_question() {
    let source = "def isLegalPosition(board, n):\n    return True
def isLegalPosition2(board, n):
    queens = [(row, column) for row, column in enumerate(board) if column]
    return all(abs(c - d) not in (0, s - r) for r, c in queens for s, d in queens if r < s)\n";
    let report = grade(&[("q.py", source)], &["-a", "positions", "--check", "isLegalPosition"]);
    assert_eq!(report.verdicts(), ["needs-review"]);
    assert!(report.says("isLegalPosition2 does the job"));
}
