//! Right work that a first reading would fail or question, as real programs showed.

mod building;
mod constants;
mod functions;
mod guesses;
mod input;
mod layouts;
mod loops;
mod output;
mod samples;
mod self_tests;
mod source;
mod tiny_boards;
mod unearned;

use crate::support::{Desk, Report};

/// `found` is what to do with a solution in `q`, and `main` what follows the reading of `n`.
fn solver(found: &str, main: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint n, q[40]; long total;
        void place(int row) {{
            if (row == n) {{ {found} return; }}
            for (int column = 0; column < n; column++) {{
                int safe = 1;
                for (int r = 0; r < row; r++) safe &= q[r] != column && abs(q[r] - column) != row - r;
                if (safe) {{ q[row] = column; place(row + 1); }}
            }}
        }}
        int main(int argc, char **argv) {{ if (argc < 2) return 1; n = atoi(argv[1]); {main} return 0; }}"
    )
}

const VECTOR: &str = r#"for (int r = 0; r < n; r++) printf("%d ", q[r]); puts("");"#;
const MATRIX: &str = r#"for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%d ", q[r] == c); puts("");"#;
const COUNT: &str = r#"place(0); printf("%ld\n", total);"#;

/// A Python function `queens(n)` that gives the count.
const QUEENS: &str = "def search(n, q):
    safe = lambda c: all(abs(c - other) not in (0, len(q) - row) for row, other in enumerate(q))
    return 1 if len(q) == n else sum(search(n, q + [c]) for c in range(n) if safe(c))
def queens(n):\n    return search(n, [])\n";

fn grade(files: &[(&str, &str)], options: &[&str]) -> Report {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(&format!("work/{name}"), text);
    }
    desk.grade(&[&["work"], options].concat())
}

/// A program that counts the sizes of `sizes`, a loop's head, by calling `place`.
fn sweep(sizes: &str, reset: &str) -> String {
    let main = format!(r#"{sizes} {{ {reset} place(0); printf("n = %d: %ld solutions\n", n, total); }}"#);
    solver("total++;", &main).replace("if (argc < 2) return 1; n = atoi(argv[1]);", "")
}

/// The solver with `reading` in place of its argument.
fn reader_of_stdin(found: &str, reading: &str, main: &str) -> String {
    let source = solver(found, main).replace("if (argc < 2) return 1; n = atoi(argv[1]);", reading);
    source.replace("int argc, char **argv", "void")
}
