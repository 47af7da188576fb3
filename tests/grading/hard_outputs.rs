//! Outputs and sources that could trip the grader itself.

use crate::support::Desk;

#[test]
fn a_wrong_answer_in_every_line_gets_a_short_report() {
    let desk = Desk::new();
    desk.script(
        "student",
        "yes '(0,0)(1,1)(2,2)(3,3)(4,4)(5,5)(6,6)(7,7)(8,8)(9,9)(10,10)(11,11)' | head -n 14200",
    );
    let output = desk.grader(&["run", "student", "--n", "12"]).assert().code(1).get_output().stdout.clone();
    assert!(String::from_utf8(output).unwrap().lines().count() < 45);
}

#[test]
fn a_students_text_cannot_drive_the_terminal_or_a_ci_log() {
    let desk = Desk::new();
    desk.script(
        "student",
        "printf '\\033]0;title\\007\\n::error::x\\n##[error]y\\n'; printf '\\033[2J' >&2; kill -SEGV $$",
    );
    let text =
        String::from_utf8(desk.grader(&["run", "student", "--n", "4"]).output().unwrap().stdout).unwrap();
    assert!(
        text.contains("\\x1b]0;title\\x07") && !text.contains(['\x1b', '\x07']) && !text.contains("##["),
        "{text}"
    );
    assert!(text.lines().all(|line| !line.trim_start().starts_with("::")));
}

#[test]
fn source_past_the_parsers_limits_goes_to_review() {
    let desk = Desk::new();
    let deep = format!("int main(void) {{ return {}main(){}; }}", "(".repeat(2000), ")".repeat(2000));
    desk.write("deep.c", deep)
        .write("large/main.c", "int t(void);\nint main(void) { return t(); }")
        .write("large/t.h", "\n".repeat(9 << 20) + "#define MAX_QUEENS 8");
    assert_eq!(desk.grade(&["deep.c", "--check", "recursion"]).verdicts(), ["needs-review"]);
    assert_eq!(desk.grade(&["large", "--check", "MAX_QUEENS"]).verdicts(), ["needs-review"]);
    desk.write("many/main.c", "int main(void) {}");
    (0..300).for_each(|number| _ = desk.write(&format!("many/more/{number}.h"), ""));
    desk.write("many/more/last/size.h", "#define MAX_QUEENS 8");
    assert_eq!(desk.grade(&["many", "--check", "MAX_QUEENS"]).verdicts(), ["needs-review"]);
}

#[test]
fn a_main_past_those_that_are_tried_can_be_named() {
    let desk = Desk::new();
    (1..=8).for_each(|number| _ = desk.write(&format!("hw/{number}.py"), "print()"));
    desk.write("hw/9.py", "print(' '.join(f'({r},{(2 * r + 1) % 5})' for r in range(4)))");
    let unnamed = desk.grade(&["hw", "--n", "4"]);
    assert!(unnamed.says("prints no solutions") && unnamed.says("9.py"), "{:#}", unnamed.json);
    assert_eq!(desk.grade(&["hw", "--n", "4", "--entry", "9.py"]).json["explanation"]["program"], "9.py");
}

#[test]
fn file_names_stay_names_in_every_command() {
    let desk = Desk::new();
    desk.write(
        "hw/-o $(touch x) 'a'.c",
        std::fs::read(crate::support::fixture("coords/reverse-order.c")).unwrap(),
    );
    assert_eq!(desk.grade(&["hw", "--n", "5"]).verdicts(), ["pass"]);
}
