//! Checks that cannot probe for the program, beside submissions that hold several.

use crate::support::{Desk, Report};

const SEARCH: &str = "def boards(n, queens=()):
    if len(queens) == n:
        yield queens
    for column in range(1, n + 1):
        if all(column != q and abs(column - q) != len(queens) - row for row, q in enumerate(queens)):
            yield from boards(n, queens + (column,))
";
const FIRST: &str = "kind = 'first'\nsizes = '4..=7'";
const ALL: &str = "kind = 'solutions'\nsizes = '5'\nmixed = true";

fn firsts(pick: &str) -> String {
    format!("{SEARCH}for n in range(4, 9):\n    print(f'n = {{n}}:', {pick}(boards(n)))\n")
}

fn listing(slice: &str) -> String {
    format!("{SEARCH}for board in list(boards(int(input())))[{slice}]:\n    print(board)\n")
}

fn grade(check: &str, files: &[(&str, &str)]) -> Report {
    let desk = Desk::new();
    desk.write("a.toml", format!("format = 2\nname = 'a'\n[[check]]\nname = 'it'\npoints = 10\n{check}\n"));
    for (name, text) in files {
        desk.write(&format!("work/{name}"), text);
    }
    desk.grade(&["work", "-a", "a.toml"])
}

#[track_caller]
fn assert_asks(report: &Report, cause: &str) {
    assert!(
        report.points() == [0.0, 10.0, 10.0] && report.checks()[0]["cause"] == cause,
        "{:#}",
        report.json
    );
}

#[test]
fn a_right_program_beside_a_wrong_one_is_a_question_and_never_a_silent_grade() {
    for (check, wrong, right) in [(FIRST, firsts("max"), firsts("min")), (ALL, listing("1:"), listing(":"))] {
        assert_eq!(grade(check, &[("a.py", &right)]).verdicts(), ["pass"]);
        assert_eq!(grade(check, &[("a.py", &wrong)]).verdicts(), ["wrong-answer"]);
        for other in ["b.py", "test_b.py"] {
            assert_asks(&grade(check, &[("a.py", &wrong), (other, &right)]), "which-program");
        }
    }
}

#[test]
fn a_program_that_needs_no_search_is_not_lost_beside_one_that_has_one() {
    let check = "kind = 'cases'\ncases = [{ stdin = '5', stdout = '25' }]";
    let report = grade(check, &[("square.py", "print(int(input()) ** 2)"), ("solver.py", &listing(":"))]);
    assert_asks(&report, "which-program");
}

#[test]
fn first_solutions_that_are_only_printed_are_a_question() {
    let table = "print('''4: (2, 4, 1, 3)\n5: (1, 3, 5, 2, 4)\n6: (2, 4, 6, 1, 3, 5)\n7: (1, 3, 5, 7, 2, 4, 6)\n\
                 8: (1, 5, 8, 6, 3, 7, 2, 4)\n9: (1, 3, 6, 8, 2, 4, 9, 7, 5)''')";
    assert_asks(&grade(FIRST, &[("a.py", table)]), "suspected-table");
}

#[test]
fn a_function_without_a_main_has_no_parts() {
    let check = format!(
        "{FIRST}\n[[check]]\nname = 'count'\nkind = 'count'\nsizes = '4'\npoints = 1\n[input]\nfunction = 'count'"
    );
    let function = format!("{SEARCH}def count(n):\n    return len(list(boards(n)))\n");
    let c = "int count(int n) { return n == 5 ? 10 : n - 2; }";
    assert_eq!(grade(&check, &[("a.c", c)]).verdicts()[0], "build-error");
    assert_eq!(grade(&check, &[("a.py", &function)]).verdicts()[1], "pass");
}

#[test]
fn a_part_behind_a_prompt_or_in_an_uncalled_function_is_a_question() {
    for end in [
        "while input('F for firsts: ') != 'F':\n    pass\n",
        "def first_solution(n):\n    return min(boards(n))\nboards(4)\n",
        "def problem3():\n    print(min(boards(4)))\nboards(4)\n",
    ] {
        assert_asks(&grade(FIRST, &[("a.py", &format!("{SEARCH}{end}"))]), "needs-input");
    }
}

#[test]
fn a_function_that_takes_its_row_from_a_variable_is_a_question() {
    let source =
        "int current_row;\nint nextLegalPosition(int *board, int n) { return ++board[current_row] <= n; }";
    let report = grade("kind = 'function'\nfunction = 'nextLegalPosition'", &[("q.c", source)]);
    assert_asks(&report, "uncallable-function");
}
