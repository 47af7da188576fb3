//! A `main` that only tries out the function or method that counts.

use super::*;

/// A class that is made with n, and has `methods` and `main` beside its `search(row)`.
fn board(methods: &str, main: &str) -> String {
    format!(
        "class Board {{
            int n, found; int[] q;
            Board(int size) {{ n = size; q = new int[n]; }}
            int search(int row) {{
                int total = row == n ? 1 : 0;
                for (int c = 0; c < n && row < n; c++) {{
                    boolean safe = true;
                    for (int r = 0; r < row; r++) safe &= q[r] != c && Math.abs(q[r] - c) != row - r;
                    q[row] = c;
                    if (safe) total += search(row + 1);
                }}
                return total;
            }}
            {methods}
            public static void main(String[] args) {{ {main} }}
        }}"
    )
}

const COUNTS: &str = "int countSolutions() { return search(0); }";

fn verdict(name: &str, source: &str) -> String {
    grade(&[(name, source)], &["-a", "count", "--n", "7"]).verdicts()[0].to_owned()
}

#[test]
fn a_self_test_is_graded_by_its_function_and_earns_nothing_for_what_it_expects() {
    assert_eq!(
        verdict("q.py", &format!("{QUEENS}assert queens(8) == 92\nprint('All tests passed!')\n")),
        "pass"
    );
    let test = "for n, due in [(4, 2), (5, 10), (7, 40)]:
    print(f'n={n}: {due} solutions', 'PASS' if queens(n) == due else 'FAIL')\n";
    let off_by_one = QUEENS.replace("return search(n, [])", "return search(n, []) + 1");
    assert_eq!(verdict("q.py", &format!("{off_by_one}{test}")), "needs-review");
}

#[test]
fn a_method_gets_n_from_its_object() {
    let beside_others =
        format!("int countQueens() {{ int all = 0; for (int c : q) all++; return all; }} {COUNTS}");
    let with_getter = "void countSolutions() { found = search(0); } int getSolutionCount() { return found; }";
    let overloaded = board(COUNTS, "").replace("search(", "countSolutions(");
    for source in [board(&beside_others, ""), board(with_getter, ""), overloaded] {
        assert_eq!(verdict("Board.java", &source), "pass", "{source}");
    }
    assert_eq!(verdict("Board.java", &board(&COUNTS.replace("(0)", "(0) + 1"), "")), "needs-review");

    let python = "class Board:
    def __init__(self, n): self.n = n
    def count_solutions(self): return search(self.n, [])
assert Board(8).count_solutions() == 92\n";
    assert_eq!(verdict("q.py", &format!("{}{python}", QUEENS.replace("queens", "run"))), "pass");
    let cpp = solver("total++;", "").replace("if (argc < 2) return 1; n = atoi(argv[1]);", "")
        + "struct Board { Board(int size) { n = size; total = 0; } long countSolutions() { place(0); return total; } };";
    assert_eq!(verdict("q.cpp", &cpp), "pass");
}

#[test]
fn a_main_that_tries_a_few_sizes_gives_way_to_the_method_unless_it_prints_a_wrong_count() {
    let tries = |slip: &str| {
        let line = |n| {
            format!(
                r#"System.out.println("n = {n}: " + (new Board({n}).countSolutions(){slip}) + " solutions");"#
            )
        };
        board(COUNTS, &[4, 5, 8].map(line).concat())
    };
    assert_eq!(verdict("Board.java", &tries("")), "pass");
    assert_eq!(verdict("Board.java", &tries(" / 2")), "needs-review");
    let unnamed = [8, 4, 5].map(|n| {
        format!(r#"System.out.println("Number of solutions: " + new Board({n}).countSolutions());"#)
    });
    assert_eq!(verdict("Board.java", &board(COUNTS, &unnamed.concat())), "pass");
}

#[test]
fn a_stand_in_that_counts_small_boards_right_answers_for_its_own_time() {
    let source =
        QUEENS.replace("def queens(n):\n", "def queens(n):\n    sum(range(10**9 if n > 6 else 0))\n");
    let verdict = |source: &str| {
        grade(&[("q.py", source)], &["-a", "count", "--n", "7", "--timeout", "300ms"]).verdicts()[0]
            .to_owned()
    };
    assert_eq!(verdict(&source), "time-limit");
    assert_eq!(verdict(&format!("{source}def queens_quickly(n): return search(n, [])\n")), "needs-review");
}

#[test]
fn a_function_with_the_assigned_name_may_only_help_a_main_that_is_right() {
    let helper =
        QUEENS.replace("queens(n):\n    return search(n, [])", "nQueens(n):\n    return search(n + 1, [])");
    let with_main = |argument: &str| {
        verdict(
            "q.py",
            &format!(
                "{helper}for n in range(4, 9): print(f'n = {{n}}:', nQueens({argument}), 'solutions')\n"
            ),
        )
    };
    assert_eq!([with_main("n - 1"), with_main("n")], ["needs-review", "wrong-answer"]);
}

#[test]
fn a_stand_in_is_called_repeatedly_too() {
    let source = board("static int all; int countSolutions() { return all += search(0); }", "");
    let report = grade(&[("Board.java", &source)], &["-a", "count", "--check", "nQueens called repeatedly"]);
    assert_eq!(report.points()[0], 0.0);
}

#[test]
fn a_method_with_the_assigned_name_that_returns_nothing_is_a_question() {
    let class = "class Board:\n    def __init__(self, n): self.n = n\n    def nQueens(self): print(search(self.n, []))\n";
    assert_eq!(verdict("q.py", &format!("{}{class}", QUEENS.replace("queens", "run"))), "needs-review");
}

#[test]
fn the_number_of_tests_that_passed_is_not_held_against_a_right_function() {
    assert_eq!(verdict("q.py", &format!("{QUEENS}print('Passed: 1')\n")), "needs-review");
}

#[test]
fn a_function_is_optimized_beside_a_main_that_has_no_return() {
    let function = "\n#ifdef __OPTIMIZE__\nlong nQueens(int size) { n = size; total = 0; place(0); return total; }\n#endif\n";
    let source = solver("total++;", "").replace("if (argc < 2) return 1; n = atoi(argv[1]);", "");
    assert_eq!(verdict("q.cpp", &(source.replace("return 0;", "") + function)), "pass");
}

#[test]
fn a_method_may_have_any_name_that_the_assignment_gives_the_function() {
    let desk = Desk::new();
    let check = "[[check]]\nname = 'it'\nkind = 'count'\nsizes = '7'\npoints = 10\n";
    desk.write("a.toml", format!("format = 2\nname = 'a'\n[input]\nfunction = 'solve'\n{check}"));
    let source = board("int solve() { return search(0); }", "").replace("void main", "void unused");
    desk.write("work/Board.java", source);
    assert_eq!(desk.grade(&["work", "-a", "a.toml"]).verdicts(), ["pass"]);
}

#[test]
fn a_test_of_a_list_of_sizes_gives_way_to_its_function() {
    let test = "sizes, known = [1, 2, 3, 4, 5, 8], [1, 0, 0, 2, 10, 92]
for i in range(5):
    count = queens(sizes[i])
    print('PASS' if count == known[i] else 'FAIL', 'board size:', sizes[i], count)\n";
    let report = grade(&[("q.py", &format!("{QUEENS}{test}"))], &["-a", "count", "--n", "2,7"]);
    assert_eq!(report.verdicts()[..2], ["pass"; 2]);
}

#[test]
fn a_count_for_a_second_size_does_not_make_the_drawn_size_the_constant() {
    let main = "size = 20\nfor row in range(size): print('. ' * size)\nprint(queens(len('right')))\n";
    assert_eq!(verdict("q.py", &format!("{QUEENS}{main}")), "pass");
}

#[test]
fn a_web_pages_function_that_counts_queens_is_told_from_its_neighbours() {
    let source = "window.countNRooksSolutions = function(n) { return n < 2 ? 1 : n * countNRooksSolutions(n - 1); };
window.findNQueensSolution = function(n) { return [n]; };
window.countNQueensSolutions = function(n) {
    const safe = (q, c) => q.every((other, row) => other != c && Math.abs(other - c) != q.length - row);
    const search = (q) => q.length == n ? 1 : [...Array(n).keys()].reduce((sum, c) => sum + (safe(q, c) ? search([...q, c]) : 0), 0);
    return search([]);
};";
    assert_eq!(verdict("q.js", source), "pass");
}

#[test]
fn a_count_among_boards_of_several_sizes_is_not_held_against_the_nearest() {
    let main = "def show(n, q):
    for row in range(n): print(*('Q' if q[row:row + 1] == [c] else '_' for c in range(n)))
    print()
show(5, [0, 2, 4, 1, 3])\nshow(4, [1, 3, 0, 2])\nshow(6, [1, 3, 5, 0, 2, 4])\nprint(queens(4 + 4))\nshow(8, [])\n";
    assert_eq!(verdict("q.py", &format!("{QUEENS}{main}")), "pass");
}

#[test]
fn a_function_that_is_named_for_a_total_stands_in_too() {
    let source =
        format!("{QUEENS}assert queens(4) == 2\nprint('All tests passed')\n").replace("queens", "total");
    assert_eq!(verdict("q.py", &source), "pass");
}
