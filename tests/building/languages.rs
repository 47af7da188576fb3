//! Source as students save it, in each language.

use crate::course::{Course, RIGHT};
use crate::{Graded, PYTHON};

const SOLUTION: &str = "class Solution {
    int search(int n, vector<int> &rows) {
        int size = rows.size(), found = size == n;
        for (int c = 0; c < n; c++) {
            int r = 0;
            while (r < size && rows[r] != c && abs(rows[r] - c) != size - r) r++;
            if (r == size) rows.push_back(c), found += search(n, rows), rows.pop_back();
        }
        return found;
    }
public:
    int totalNQueens(int n) { vector<int> rows; return search(n, rows); }
};";

#[test]
fn c_builds_under_the_names_that_windows_gives_it() {
    let only_c = RIGHT.replace("n = atoi", "int *new = malloc(4); n = atoi");
    for (file, text) in [("QUEENS.C", &*only_c), ("Queens.Cpp", RIGHT)] {
        Course::of("", &[(file, text)]).grade(file).passes();
    }
}

#[test]
fn source_from_dos_or_a_web_form_builds() {
    let turbo = format!("#include <iostream.h>\n{}\x1a", RIGHT.replace("printf(\"%d\\n\", ", "cout << ("));
    for (file, text) in [("q.cpp", turbo), ("q.py", PYTHON.replace("    ", "\u{a0}\u{a0}"))] {
        Course::of("", &[(file, &text)]).grade(file).passes();
    }
}

#[test]
fn python_2_is_known_by_its_input_or_is_a_question() {
    let course = Course::new();
    course.write("tiny.toml", course.read("tiny.toml").replace("argv", "stdin"));
    let grade = |ending: &str| {
        course.write("q.py", PYTHON.replace("print(count(int(sys.argv[1])))", ending));
        course.grade("q.py")
    };
    grade("print(count(input()))").is("needs-review", "nothing else shows");
    grade("print(count(input()))\nfor _ in xrange(1): pass").passes();
    grade("try: n = input()\nexcept EOFError, e: pass\nif n <> 0: print count(n)").passes();
    grade("n = input()\nprint(int(0 + count(n)))").is("needs-review", "may be Python 2");
    grade("n = input()\nprint(count(n), end='')").is("crash", "TypeError");
}

#[test]
fn source_over_two_megabytes_builds() {
    Course::of("", &[("q.c", &format!("/*{}*/\n{RIGHT}", " \n".repeat(3 << 19)))]).grade("q.c").passes();
}

#[test]
fn a_makefile_builds_both_old_and_new_c() {
    let rule = "[[check]]\nname = 'make'\nkind = 'makefile'\npoints = 1";
    for (flag, line) in
        [("", "typedef enum { false, true } bool;"), ("", "bool done = false;"), ("-std=c23", "bool done;")]
    {
        let makefile =
            format!("all: nqueens\nnqueens: q.c\n\tgcc {flag} -o nqueens q.c\nclean:\n\trm -f nqueens\n");
        Course::of(rule, &[("hw/Makefile.txt", &makefile), ("hw/q.c", &format!("{line}\n{RIGHT}"))])
            .grade("hw")
            .passes();
    }
}

#[test]
fn a_class_written_for_an_online_judge_needs_no_includes() {
    let course = Course::new();
    course.write(
        "tiny.toml",
        course.read("tiny.toml").replace("[input]", "[input]\nfunction = 'totalNQueens'"),
    );
    course.write("q.cpp", SOLUTION);
    course.grade("q.cpp").passes();
}

#[test]
fn mpi_is_said_to_be_out_of_scope() {
    for (file, text) in [
        ("q.c", format!("#include <mpi.h>\n{}", RIGHT.replace("n = atoi", "MPI_Init(0, 0); n = atoi"))),
        ("q.py", format!("import mpi4py\n{PYTHON}")),
    ] {
        Course::of("", &[(file, &text)])
            .grade(file)
            .is("needs-review", "MPI, which is out of the grader's scope");
    }
}

#[test]
fn what_the_confinement_refuses_is_a_question() {
    let source = format!("import multiprocessing\nmultiprocessing.Manager()\n{PYTHON}");
    let course = Course::of("", &[("q.py", &source)]);
    Graded::of(&mut course.run("q.py", &["--n", "4"])).is("needs-review", "`Manager`");
}
