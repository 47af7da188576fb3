//! The checks of the source, the README and the use of memory.

use super::*;

#[test]
fn known_counts_pass_where_they_only_check_the_search() {
    let known = "long known[] = {40, 92, 352, 724, 2680};";
    let checks = format!("{known} {COUNT} if (n > 6 && n < 12 && total != known[n - 7]) return 1;");
    let answers = format!("{known} if (n == 11) total = known[4]; else place(0); printf(\"%ld\\n\", total);");
    for (main, verdict) in [(checks, "pass"), (answers, "needs-review")] {
        let options = ["-a", "count", "--check", "no precomputed answers"];
        assert_eq!(grade(&[("q.c", &solver("total++;", &main))], &options).verdicts(), [verdict]);
    }
}

#[test]
fn the_rules_on_source_are_settled_past_syntax_errors_and_arithmetic() {
    let verdicts = |name, source: &str| {
        let report =
            grade(&[(name, source)], &["-a", "count", "--check", "recursion", "--check", "symmetry"]);
        report.verdicts().join(" ")
    };
    let source = solver("total++;", COUNT);
    let with_pragma = source.replace("{ total++; return; }", "\n#pragma omp atomic\n total++;\n else");
    let unclosed = source.strip_suffix('}').unwrap().to_owned();
    let diagonals = source
        .replace("long total;", "long total; int size(int k) { return k * 2 - 1; }")
        .replace("place(0);", "size(n); place(0);");
    for source in
        [with_pragma, unclosed, diagonals, source.clone() + "\nㅁ", source + "\nSample output\nEnter n: 4\n2"]
    {
        assert_eq!(verdicts("q.c", &source), "pass wrong-answer", "{source}");
    }
    let factorial = "def f(n):\n    return n * f(n - 1) if n else 1\nprint(f(int(input())))\n";
    assert_eq!(verdicts("q.py", factorial), "wrong-answer wrong-answer");
}

#[test]
fn a_search_that_never_ends_once_new_memory_is_filled_counts_on_zeros() {
    let main = format!("volatile int *is_stuck = malloc(sizeof(int)); while (*is_stuck) {{}} {COUNT}");
    let report = grade(&[("q.c", &solver("total++;", &main))], &["-a", "count", "--check", "memory errors"]);
    assert!(report.says("memory that was never given a value"), "{}", report.json);
}

#[test]
fn a_program_of_one_size_that_loses_its_answer_once_new_memory_is_filled_counts_on_zeros() {
    let main =
        r#"n = 8; int *is_done = malloc(sizeof(int)); if (!*is_done) place(0); printf("%ld\n", total);"#;
    let source = super::reader_of_stdin("total++;", "", main);
    let verdict = |source: &str| {
        grade(&[("q.c", source)], &["-a", "count", "--check", "memory errors"]).verdicts()[0].to_owned()
    };
    assert_eq!(verdict(&source), "wrong-answer");
    assert_eq!(verdict(&source.replace("malloc(", "calloc(1, ")), "pass");
    // A random search may find nothing by chance.
    assert_eq!(verdict(&source.replace("n = 8;", "n = 8; rand();")), "pass");
}

#[test]
fn a_readme_is_a_question_only_where_other_words_may_cover_a_topic() {
    let source = solver(VECTOR, "place(0);");
    for (readme, is_pending) in [
        ("# N Queens\n", false),
        ("# Homework\n\nMy files for the course.\n", false),
        ("The code\nfinds them all.\n", true),
        ("The second board is turned.\n", false),
        ("Written by a sample student last Tuesday.\n", true),
        ("It builds cleanly.\n", true),
        ("1. Start\n2. Move\n3. Undo\n4. Stop\n", false),
        ("I encountered a problem with the header.\n", true),
        ("4. The code went through on the very first attempt on the lab machines.\n", true),
        ("`q.c` tries each solution to a problem, for 𝑛 queens.\n", false),
        ("The largest board took 3 s.\n", true),
        ("`q.c` lists the solutions, on Ubuntu 22.04 LTS.\n", false),
    ] {
        let report = grade(&[("q.c", &source), ("README.md", readme)], &["--check", "README"]);
        assert_eq!(report.points()[1] > 0.0, is_pending, "{readme}");
    }
}

#[test]
fn a_method_that_calls_its_namesake_in_the_library_is_not_recursive() {
    let source = "class Q { static int parseInt(String text) { return Integer.parseInt(text); }
        public static void main(String[] words) { int total = 0, n = parseInt(words[0]);
            for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) total++;
            System.out.println(total); } }";
    assert_eq!(
        grade(&[("Q.java", source)], &["-a", "count", "--check", "recursion"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_callback_is_a_question_only_where_it_can_close_a_cycle() {
    let verdict = |body: &str| {
        let source = format!(
            "void each(void (*visit)(int), int last, int step) {{ for (int i = 0; i < last; i += step) visit(i); }}
            void show(int i);\nvoid again(void) {{ each(show, 0, 1); }}\nvoid show(int i) {{ {body} }}
            int main(void) {{ again(); }}"
        );
        grade(&[("q.c", &source)], &["--check", "recursion"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict(""), verdict("again();")], ["wrong-answer", "needs-review"]);
}

#[test]
fn an_unusual_halving_or_doubling_is_settled_by_disabling_it() {
    let first_row = |goes_on: &str, weight: &str| {
        format!(
            r#"long sum = 0; for (int c = 0; {goes_on}; c++) {{ q[0] = c; total = 0; place(1); sum += {weight}; }} printf("%ld\n", sum);"#
        )
    };
    for (main, verdict) in [
        (first_row("c <= n - 1 - c", "total * (c == n - 1 - c ? 1 : 2)"), "pass"),
        (
            first_row("c <= n - 1 - c", "total * weight")
                .replace("q[0] = c;", "int weight = 2; if (c == n - 1 - c) weight = 1; q[0] = c;"),
            "pass",
        ),
        (format!("for (volatile int k = 1; k < 64; k <<= 1) {{}} {COUNT}"), "wrong-answer"),
        (first_row("c < (n > 8 ? n - c : n)", "n > 8 && c + 1 < n - c ? 2 * total : total"), "pass"),
        (
            first_row(
                "c <= n - 1 - c",
                "c == n - 1 - c ? total : 0; if (c < n - 1 - c) sum = sum + total + total",
            ),
            "pass",
        ),
        (
            first_row("c < n", "total")
                .replace("long sum = 0;", "long sum = 0; int passes = 2; for (int p = 0; p < passes; p++)")
                .replace("q[0] = c;", "if (c % 2 != p) continue; q[0] = c;"),
            "wrong-answer",
        ),
        // No count tells this from a search of both halves.
        (
            first_row("c < (n + 1) / 2", "0; of[c] = of[n - 1 - c] = total")
                .replace("long sum = 0;", "long sum = 0, of[40] = {0};")
                .replace("printf", "for (int c = 0; c < n; c++) sum += of[c]; printf"),
            "needs-review",
        ),
        // What does nothing at the tried sizes may be for odd or large ones.
        (format!("volatile int middle = (n + 1) >> 1; {COUNT}"), "needs-review"),
        (
            first_row("c < (n > 12 ? n - c : n)", "n > 12 && c + 1 < n - c ? 2 * total : total"),
            "needs-review",
        ),
        (first_row("c < n / 2 + (n + 1) / 2", "total"), "needs-review"),
    ] {
        let source = solver("total++;", &main);
        let fixed = source.replace("if (argc < 2) return 1; n = atoi(argv[1]);", "n = 7;");
        for source in [source, fixed] {
            let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "symmetry"]);
            assert_eq!(report.verdicts(), [verdict], "{source}");
        }
    }
}

#[test]
fn a_variable_or_a_class_with_a_functions_name_hides_no_recursion() {
    let verdict = |name: &str, source: &str| {
        grade(&[(name, source)], &["-a", "count", "--check", "recursion"]).verdicts()[0].to_owned()
    };
    let variable = "def count(n):\n    count = 0\n    return count\nprint(count(int(input())))\n";
    assert_eq!(verdict("q.py", variable), "wrong-answer");
    assert_eq!(
        verdict("q.py", &variable.replace("count = 0\n    return count", "return sum(map(count, range(n)))")),
        "needs-review"
    );
    let class = "struct Square { int x; Square(); };\nSquare::Square() { Square::x = 0; }\nint main() { return Square().x; }";
    assert_eq!(verdict("q.cpp", class), "wrong-answer");
    let elsewhere = "def count(n):\n    return sum(map(count, range(n)))\ndef other():\n    count = 0\nprint(count(int(input())))\n";
    assert_eq!(verdict("q.py", elsewhere), "needs-review");
    let method = "class Q:\n    def count(self, n):\n        count = sum(map(self.count, range(n)))\n        return count\nprint(Q().count(int(input())))\n";
    assert_eq!(verdict("q.py", method), "needs-review");
    let builds_itself = "#include <memory>\nstruct Node { Node(int row) { for (int c = 0; c < row; c++) std::make_unique<Node>(c); } };\nint main() { Node root(4); new Node(1); }";
    assert_ne!(verdict("q.cpp", builds_itself), "wrong-answer");
}

#[test]
fn ten_times_by_shifts_is_no_doubling() {
    let source = solver("total++;", &format!("int tens = 0; n += (tens << 3) + (tens << 1); {COUNT}"));
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--check", "symmetry"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn known_counts_that_a_wrong_program_never_uses_cost_nothing_more() {
    let source = solver("total += 2;", &format!("long known[] = {{40, 92, 352, 724}}; (void)known; {COUNT}"));
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--check", "no precomputed answers"]).verdicts(),
        ["pass"]
    );
}

#[test]
fn a_count_that_is_known_by_heart_for_the_timed_size_alone_holds_back_the_speed_points() {
    for known in ["73712", "73700 + n - 1"] {
        let source =
            solver("total++;", &format!(r#"if (n == 13) {{ printf("%d\n", {known}); return 0; }} {COUNT}"#));
        let report = grade(&[("q.c", &source)], &["-a", "count", "--check", "speed"]);
        assert_eq!(report.verdicts(), ["needs-review"], "{known}");
    }
}

#[test]
fn two_loops_with_the_same_step_double_nothing() {
    let walk = "for (int at = 0; at < 9; at += n) q[39]++;";
    let source = solver("", &format!("{walk} {walk} place(0);"));
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--check", "symmetry"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_recursive_test_of_one_square_and_the_size_of_an_array_are_no_search_and_no_doubling() {
    let source = "def safe(q, c, k):\n    return not q or (abs(q[-1] - c) not in (0, k) and safe(q[:-1], c, k + 1))
n, boards = int(input()), [[]]
for _ in range(n):\n    boards = [q + [c] for q in boards for c in range(n) if safe(q, c, 1)]\nprint(len(boards))\n";
    let verdict = |file, rule| grade(&[file], &["-a", "count", "--check", rule]).verdicts()[0].to_owned();
    assert_eq!(verdict(("q.py", source), "recursion"), "wrong-answer");
    let source = solver("total++;", &format!("free(malloc(sizeof(int) * n * 2)); {COUNT}"));
    assert_eq!(verdict(("q.c", &source), "symmetry"), "wrong-answer");
}

#[test]
fn a_helper_that_only_steps_back_is_not_the_search() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int n, row, q[40]; long total;
        void backtrack(void) { q[row--] = 0; if (row >= 0 && ++q[row] == n) backtrack(); }
        int main(int argc, char **argv) {
            n = atoi(argv[1]);
            while (row >= 0) {
                int safe = row < n;
                for (int r = 0; r < row; r++) safe &= q[r] != q[row] && abs(q[r] - q[row]) != row - r;
                total += row == n;
                if (safe) row++; else if (row == n || ++q[row] == n) backtrack();
            }
            printf("%ld\n", total);
        }"#;
    assert_eq!(
        grade(&[("q.c", source)], &["-a", "count", "--check", "recursion"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn diagonals_that_are_shifted_both_ways_are_no_symmetry() {
    let source = "def count(full, taken, L, R):
    L = L << 1
    R = R >> 1
    free = [1 << c for c in range(full.bit_length()) if not (taken | L | R) & 2 ** c]
    return 1 if taken == full else sum(count(full, taken | bit, L | bit, R | bit) for bit in free)
print(count(2 ** int(input()) - 1, 0, 0, 0))
";
    assert_eq!(
        grade(&[("q.py", source)], &["-a", "count", "--check", "symmetry"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_variable_with_the_name_of_its_method_is_no_recursion() {
    let source = "class Board:
    def total(self):
        total = 0
        for row in range(8): total += row
        return total
    def show(self): print(self.total())
Board().show()\n";
    assert_eq!(
        grade(&[("q.py", source)], &["-a", "matrix", "--check", "recursion"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_java_method_with_the_name_of_a_class_is_no_recursion() {
    let source = "class Q { static int Integer(String s) { return Integer.parseInt(s); }
        public static void main(String[] args) { for (String s : args) System.out.println(Integer(s)); } }";
    assert_eq!(
        grade(&[("Q.java", source)], &["-a", "count", "--check", "recursion"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn halving_a_range_to_reverse_it_is_no_symmetry() {
    let source = "import sys
def step(q):
    i = max((i for i in range(len(q) - 1) if q[i] < q[i + 1]), default=-1)
    if i < 0: return False
    j = max(j for j in range(len(q)) if q[j] > q[i])
    q[i], q[j] = q[j], q[i]
    start, end = i + 1, len(q) - 1
    for k in range((end - start + 1) // 2): q[start + k], q[end - k] = q[end - k], q[start + k]
    return True
q = list(range(int(sys.argv[1]))); found = 0
while step(q): found += len({c + r for r, c in enumerate(q)}) == len({c - r for r, c in enumerate(q)}) == len(q)
print(found)\n";
    assert_eq!(
        grade(&[("q.py", source)], &["-a", "count", "--check", "symmetry"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_java_lambda_that_calls_itself_does_not_fail_recursion() {
    let source = "class Q { int n = 8;
        java.util.function.IntConsumer place = row -> { for (int c = 0; c < n && row < n; c++) this.place.accept(row + 1); };
        public static void main(String[] args) { new Q().place.accept(8); } }";
    assert_ne!(
        grade(&[("Q.java", source)], &["-a", "count", "--check", "recursion"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_recursive_search_may_loop_by_goto() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint n, q[40]; long total;
        int safe(int row) {
            for (int r = 0; r < row; r++) if (q[r] == q[row] || abs(q[r] - q[row]) == row - r) return 0;
            return 1;
        }
        void place(int row) {
            next: if (++q[row] > n) { q[row] = 0; return; }
            if (safe(row)) { if (row + 1 == n) total++; else place(row + 1); }
            goto next;
        }
        int main(int argc, char **argv) { n = atoi(argv[1]); place(0); printf(\"%ld\\n\", total); }";
    let report = grade(&[("q.c", source)], &["-a", "count", "--check", "recursion"]);
    assert_eq!(report.verdicts(), ["pass"]);
}

#[test]
fn the_number_of_the_exercise_is_no_date() {
    let verdict = |name| {
        let source = format!("/* Lab 6.2 */\n{}", solver(VECTOR, "place(0);"));
        grade(&[(name, &source)], &["--check", "header comment"]).verdicts()[0].to_owned()
    };
    assert_eq!([verdict("lab6.2.c"), verdict("queens_6.2.c")], ["wrong-answer", "needs-review"]);
}

#[test]
fn marking_a_square_along_two_lines_is_no_doubling() {
    let marks = "static int board[9][9]; int change = 1;
        for (int r = 0, c = 0; r < 8; r++, c++) board[r][c] += change;
        for (int r = 0, c = 8; r < 8; r++, c--) board[r][c] += change;";
    let source = solver("total++;", &format!("{marks} {COUNT}"));
    assert_eq!(
        grade(&[("q.c", &source)], &["-a", "count", "--check", "symmetry"]).verdicts(),
        ["wrong-answer"]
    );
}

#[test]
fn a_row_printer_and_the_next_permutation_are_no_recursive_search_and_no_symmetry() {
    let source = r#"#include <stdio.h>
        int n = 8, q[8];
        void dump(int row) { if (row == n) return; for (int c = 0; c < n; c++) fprintf(stderr, "%d", q[row] == c); dump(row + 1); }
        void next_permutation(void) { for (int i = 0; i < n / 2; i++) q[i] = q[n - 1 - i]; }
        int main(void) { next_permutation(); dump(0); }"#;
    let report = grade(&[("q.c", source)], &["-a", "count", "--check", "recursion", "--check", "symmetry"]);
    assert_eq!(report.verdicts(), ["needs-review", "wrong-answer"]);
}
