//! Programs that are written for other compilers, systems and libraries.

use super::*;

#[test]
fn a_c_header_that_other_systems_bring_along_is_supplied() {
    let source = solver("if (total < INT_MAX) total++;", COUNT);
    assert_eq!(grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0], "pass");
}

#[test]
fn a_missing_int_is_not_passed_as_python_2() {
    let program = "def count(q):\n    safe = lambda c: all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q))\n    \
                   return 1 if len(q) == n else sum(count(q + [c]) for c in range(n) if safe(c))\nn = input()\nprint(count([]))\n";
    let graded = |source: &str| grade(&[("q.py", source)], &["-a", "count", "--check", "count", "--n", "6"]);
    let unsure = graded(program);
    assert!(unsure.verdicts()[0] == "needs-review" && unsure.says("int(input())"));
    assert_eq!(graded(&format!("#!/usr/bin/env python2\n{program}")).verdicts()[0], "pass");
    assert_eq!(graded(&format!("{program}print()\n")).verdicts()[0], "crash");
}

#[test]
fn a_misspelt_name_gets_a_hint() {
    let source = "import sys\nsize = int(sys.argv[1])\nprint(Size)\n";
    assert!(grade(&[("q.py", source)], &["--n", "4"]).says("Check its spelling"));
}

#[test]
fn what_only_the_grader_makes_compile_is_not_free_of_warnings() {
    let source = solver(VECTOR, "place(0);")
        .replace("int main", "void main")
        .replace("return 1;", "return;")
        .replace("return 0;", "");
    assert_eq!(grade(&[("q.cpp", &source)], &["--check", "no warnings"]).verdicts(), ["build-error"]);
}

#[test]
fn a_serial_copy_is_not_graded_and_does_not_excuse_the_threaded_program() {
    let serial = solver("total++;", COUNT);
    let threaded =
        solver("\n#pragma omp atomic\ntotal++;", &format!("\n#pragma omp parallel num_threads(1)\n{COUNT}"));
    let wrong = threaded.replace("abs(q[r] - column)", "q[r] - column");
    let options = ["-a", "parallel", "--check", "count", "--n", "6"];
    assert_eq!(grade(&[("a.c", &serial), ("b.c", &wrong)], &options).verdicts()[0], "wrong-answer");
    let terse = wrong.replace("column", "c").replace("row", "k");
    let files = [("serial_queens.c", serial.as_str()), ("b.c", &terse)];
    assert_eq!(grade(&files, &options).verdicts()[0], "wrong-answer");
}

#[test]
fn code_for_dos_and_for_32_bits_builds() {
    let undeclared = solver("total++;", &format!("clrscr(); {COUNT} getch();"));
    let narrowing = solver("total++;", &format!("void *id = 0; total = (int) id; {COUNT}"));
    for file in [("q.c", &*undeclared), ("q.cpp", &narrowing)] {
        assert_eq!(grade(&[file], &["-a", "count", "--check", "count", "--n", "6"]).verdicts(), ["pass"]);
    }
}

#[test]
fn any_imported_library_is_a_question_but_a_misspelt_package_is_not() {
    for (import, call, verdict) in [
        ("import akka.actor.ActorRef;", "System.out", "needs-review"),
        ("import java.utils.List;", "System.out", "build-error"),
        ("import jav.util.List;", "System.out", "build-error"),
        ("", "javafx.util.Pair", "needs-review"),
        ("", "system.out", "build-error"),
    ] {
        let source =
            format!("{import} class Q {{ public static void main(String[] a) {{ {call}.println(92); }} }}");
        assert_eq!(
            grade(&[("Q.java", &source)], &["-a", "count", "--n", "8"]).verdicts()[0],
            verdict,
            "{source}"
        );
    }
}

#[test]
fn old_and_visual_studio_headings_are_mains() {
    let reader = reader_of_stdin("total++;", r#"scanf("%d", &n);"#, COUNT);
    let on_its_own_line = |heading: &str| reader.replace("int main(void)", &format!("\n{heading}\n"));
    for (name, source) in [
        ("q.c", on_its_own_line("main()")),
        ("q.c", on_its_own_line("main(void)")),
        ("q.c", on_its_own_line("main(argc, argv) int argc; char **argv;")),
        ("q.c", on_its_own_line("main()").replace("void place(int row)", "\nplace(int row)")),
        ("q.c", on_its_own_line("int _tmain(int argc, _TCHAR *argv[])")),
        ("q.cpp", on_its_own_line("int _tmain(int argc, _TCHAR *argv[])")),
    ] {
        let report = grade(&[(name, &source)], &["-a", "count", "--n", "6"]);
        assert_eq!(report.verdicts()[0], "pass", "{source}");
        let report = grade(&[(name, &source)], &["-a", "count", "--check", "recursion"]);
        assert_eq!(report.verdicts(), ["pass"], "{source}");
    }
}

#[test]
fn what_only_other_systems_have_costs_nothing_unasked() {
    for (header, statement, verdict) in [
        ("time.h", "textcolor(YELLOW); fprintf(stderr, \"%ld\", clock() / CLK_TCK);", "pass"),
        (
            "windows.h",
            "DWORD start = GetTickCount(); LARGE_INTEGER now; QueryPerformanceCounter(&now);",
            "pass",
        ),
        ("conio.h", "gotoxy(1, 1);", "needs-review"),
        ("math.h>\nint y1;\n#include <time.h", "y1 = 0;", "pass"),
        ("conio.h", "gotxy(1, 1);", "build-error"),
    ] {
        let source = format!("#include <{header}>\n{}", solver("total++;", &format!("{statement} {COUNT}")));
        assert_eq!(
            grade(&[("q.c", &source)], &["-a", "count", "--n", "6"]).verdicts()[0],
            verdict,
            "{source}"
        );
    }
}

#[test]
fn an_import_that_nothing_uses_needs_no_library() {
    let python = "import sympy as sp\nfrom scipy.special import comb\nimport sys, time
def count(n, q=[]):
    safe = lambda c: all(c != d and abs(c - d) != len(q) - r for r, d in enumerate(q))
    return 1 if len(q) == n else sum(count(n, q + [c]) for c in range(n) if safe(c))
time.clock()
print(count(int(sys.argv[1])))\n";
    let java = "import javafx.util.Pair;\nimport sun.security.util.Length;
        class Q { static int count(int all, int c, int l, int r) { int total = c == all ? 1 : 0;
            for (int free = all & ~(c | l | r), bit; free != 0; free ^= bit) total += count(all, c | (bit = free & -free), (l | bit) << 1, (r | bit) >> 1);
            return total; }
        public static void main(String[] a) { System.out.println(count((1 << Integer.parseInt(a[0])) - 1, 0, 0, 0)); } }";
    for file in [("q.py", python), ("Q.java", java)] {
        assert_eq!(grade(&[file], &["-a", "count", "--n", "6"]).verdicts(), ["pass"], "{}", file.0);
    }
}

#[test]
fn a_macro_may_come_from_cmake_or_from_a_script() {
    let source = solver("total += STEP;", COUNT);
    for (file, verdict) in [
        (("CMakeLists.txt", "add_definitions(-DSTEP=1)"), "pass"),
        (("CMakeLists.txt", "target_compile_definitions(q PRIVATE STEP=1)"), "pass"),
        (("run.sh", "gcc -DSTEP=1 q.c"), "needs-review"),
        (("run.sh", "gcc q.c"), "build-error"),
    ] {
        assert_eq!(
            grade(&[("q.c", &source), file], &["-a", "count", "--n", "6"]).verdicts()[0],
            verdict,
            "{file:?}"
        );
    }
}

#[test]
fn python_2_is_in_doubt_only_where_its_translation_could_be_at_fault() {
    let program = |safe: &str, shown: &str| {
        format!(
            "import sys\nn = int(sys.argv[1])\ndef count(q):\n    if len(q) == n: return 1\n    \
             return sum(count(q + [c]) for c in xrange(n) if {safe})\nprint {shown}\n"
        )
    };
    for (source, verdict) in [
        (program("c not in q", "count([])"), "wrong-answer"),
        (program("c not in filter(None, q) and (c or 0 not in q)", "count([])"), "needs-review"),
        (program("c not in q", "count(range(0) + [])"), "needs-review"),
        (program("c not in q and 1. / 2", "count([])"), "needs-review"),
    ] {
        assert_eq!(
            grade(&[("q.py", &source)], &["-a", "count", "--n", "6"]).verdicts()[0],
            verdict,
            "{source}"
        );
    }
}

#[test]
fn a_program_that_only_draws_its_board_is_a_question() {
    let files = [
        (
            "q.py",
            "import matplotlib.pyplot as plt\ndef f(r):\n    for c in range(r): f(c)\nf(int(input()))\nplt.show()\n",
        ),
        ("matplotlib/__init__.py", ""),
        ("matplotlib/pyplot.py", "def show(): pass\n"),
    ];
    assert_eq!(grade(&files, &["-a", "matrix", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_unit_test_beside_the_program_is_not_built_with_it() {
    let test = "#include <gtest/gtest.h>\nint report(long total) { return 0; }\n";
    let main = format!("#include \"report.h\"\n{}", solver("total++;", "place(0); report(total);"));
    let report = "#include <stdio.h>\ninline int report(long total) { return printf(\"%ld\\n\", total); }\n";
    let files = [("main.cpp", &*main), ("report.h", report), ("report.t.cpp", test)];
    assert_eq!(grade(&files, &["-a", "count", "--n", "6"]).verdicts()[0], "pass");
}

#[test]
fn a_method_that_a_later_java_added_is_no_build_error() {
    let source = "public class Q { public static void main(String[] args) {
        var pool = new java.util.concurrent.ForkJoinPool();\n pool.close(); System.out.println(4); } }";
    assert_ne!(grade(&[("Q.java", source)], &["-a", "count", "--n", "6"]).verdicts()[0], "build-error");
}

#[test]
fn a_global_after_its_use_is_a_question_since_older_pythons_take_it() {
    let source = "found = 0\ndef place():\n    print(found)\n    global found\nplace()\n";
    assert_eq!(grade(&[("q.py", source)], &["-a", "count", "--n", "6"]).verdicts()[0], "needs-review");
}

#[test]
fn a_global_may_have_a_name_that_only_this_library_brings_along() {
    let source = format!("#include <iostream>\nlong time;\n{}", solver("total = ++time;", COUNT));
    let verdict =
        |source: &str| grade(&[("q.cpp", source)], &["-a", "count", "--n", "6"]).verdicts()[0].to_owned();
    assert_eq!(verdict(&source), "pass");
    assert_eq!(verdict(&format!("#include <ctime>\n{source}")), "build-error");
    let with_a_member = "#include <cstring>\n#include <variant>\nint index = std::variant<int>().index();\n";
    assert_eq!(verdict(&format!("{with_a_member}{}", solver("total++;", COUNT))), "needs-review");
}

#[test]
fn a_program_that_is_right_only_without_optimization_is_a_question() {
    for harm in ["total = 1;", "n = 3;"] {
        let source = solver("total++;", &format!("\n#ifdef __OPTIMIZE__\n{harm}\n#endif\n{COUNT}"));
        assert_eq!(
            grade(&[("q.c", &source)], &["-a", "count", "--n", "8"]).verdicts()[0],
            "needs-review",
            "{harm}"
        );
    }
}

#[test]
fn a_function_with_no_main_and_a_syntax_error_does_not_build() {
    let source = "int eight_queens(void) {\n    int board[8];\n    while (board[0] != 1) { for() }\n    return 0;\n}\n";
    assert_eq!(grade(&[("q.c", source)], &["-a", "count", "--n", "8"]).verdicts()[0], "build-error");
}
