//! The staff's own cases.

use crate::support::Desk;

const THREE_CASES: &str = r#"kind = "cases"
cases = [
  { name = "echo", stdin = "a b\n", stdout = "a b\n" },
  { name = "usage", args = ["x y", 3], stdout = "x y|3", stderr = "no", exit = 1, weight = 2 },
  { stdin = "sesame\n", stdout = "sesame", hidden = true },
]"#;
const RIGHT: &str = r#"[ $# = 0 ] && exec cat; echo "$1|$2"; echo no >&2; exit 1"#;

#[test]
fn each_case_is_a_row_with_its_weight_and_a_failure_shows_its_input() {
    let desk = Desk::new();
    let right = desk.assign(THREE_CASES).grade_script(RIGHT);
    assert_eq!(right.names(), ["it / echo", "it / usage", "it / hidden case 1"]);
    assert_eq!((right.status, right.points()), (0, [12.0, 0.0, 12.0]));
    let wrong = desk.grade_script(&RIGHT.replace("exit 1", ""));
    wrong.expect(&["pass", "wrong-answer", "pass"], "exits with status 0, where 1 is expected");
    assert!(wrong.points()[0] == 6.0 && wrong.says("'x y' 3"));
    desk.grade_script(&RIGHT.replace("no", "yes"))
        .expect(&["pass", "wrong-answer", "pass"], "on stderr has `yes`");
    desk.grade_script("cat; kill -SEGV $$").expect(&["crash"; 3], "SIGSEGV");
    desk.grade_script("echo a  c").expect(&["wrong-answer"; 3], r"- a·b\n+ a·c");
}

#[test]
fn files_go_in_and_come_out_and_no_stale_file_or_link_counts() {
    let desk = Desk::new();
    desk.assign(
        "kind = 'cases'\ncases = [{ files = { 'In.txt' = '4' }, output_files = { 'Out.txt' = '4' } }]",
    );
    desk.grade_script("cp In.txt Out.txt").expect(&["pass"], "");
    desk.grade_script("echo 5 > Out.txt").expect(&["wrong-answer"], "The file Out.txt has `5`");
    desk.grade_script("ln -s In.txt Out.txt").expect(&["wrong-answer"], "does not write the file");
    desk.grade_script("mkfifo Out.txt").expect(&["wrong-answer"], "does not write the file");
    desk.write("old/q.py", "print()").write("old/Out.txt", "4");
    desk.grade(&["old", "-a", "a.toml"]).expect(&["wrong-answer"], "does not write the file");
}

#[test]
fn a_folder_is_read_as_people_save_it_and_is_closed_to_the_program() {
    let desk = Desk::new();
    desk.assign("kind = 'cases'\nfolder = 'data'\ncompare = 'exact'");
    desk.write("data/10.IN", "\u{feff}b\r\n").write("data/10.out", "b\r\n").write("data/._2.in", "");
    desk.write("data/2.in", "a\n").write("data/2.ans", "a\n").write("data/README", "");
    let report = desk.grade_script("cat");
    assert_eq!((report.names(), report.status), (vec!["it / 2", "it / 10"], 0));
    assert_eq!(desk.grade_script(&format!("cat {}", desk.path("data/2.ans").display())).points()[0], 0.0);
    assert!(
        desk.write("data/3.in", "")
            .refusal(&["run", "program", "-a", "a.toml"])
            .contains("no 3.ans or 3.out")
    );
}

#[test]
fn a_file_saved_on_windows_expects_no_carriage_returns() {
    let desk = Desk::new();
    desk.assign("kind = 'cases'\ncompare = 'exact'\n[[check.cases]]\nstdout = '''\na\nb\n'''");
    desk.write("a.toml", desk.read("a.toml").replace('\n', "\r\n"))
        .grade_script("echo a; echo b")
        .expect(&["pass"], "");
}

#[test]
fn a_checker_decides_and_its_own_crash_is_not_the_students() {
    let desk = Desk::new();
    desk.assign("kind = 'cases'\nchecker = 'sh check.sh'\ncases = [{ stdin = '2', stdout = '3' }]");
    let checker = r#"read got; [ "$got" = "$(cat "$1")$(cat "$2")" ] && exit 42
        [ "$got" = half ] && echo 0.5 > "$3score_multiplier.txt" && exit 42
        echo "not $got" > "$3teammessage.txt"; echo sesame > "$3judgemessage.txt"; exit 43"#;
    desk.write("check.sh", checker).grade_script("echo 23").expect(&["pass"], "");
    assert_eq!(desk.grade_script("echo half").points(), [6.0, 0.0, 12.0]);
    let rejected = desk.grade_script("echo 24");
    rejected.expect(&["wrong-answer"], "rejects the output: not 24");
    assert!(
        rejected.says("sesame") && !desk.grade(&["program", "-a", "a.toml", "--as-student"]).says("sesame")
    );
    assert!(!desk.said(&["run", "program", "-a", "a.toml", "--report", "gradescope"]).1.contains("sesame"));

    let escaped = desk.path("escaped");
    let broken =
        desk.write("check.sh", format!("touch {}; exit 0", escaped.display())).grade_script("echo 23");
    broken.expect(&["grader-error"], "exited with status 0");
    assert!(broken.status == 3 && !escaped.exists());
}

#[test]
fn hidden_cases_are_in_nothing_that_students_get() {
    let desk = Desk::new();
    desk.assign(&format!("{THREE_CASES}\nhidden_folder = 'more'"))
        .write("more/1.in", "sesame")
        .write("more/1.ans", "sesame");
    desk.write("a.toml", desk.read("a.toml").replace("format = 2", "format = 2\ntotal = 12"));
    assert!(desk.grade_script("echo").says("sesame"));
    let shown = desk.grade(&["program", "-a", "a.toml", "--as-student"]);
    assert!(!shown.says("sesame") && shown.checks().len() == 2);

    desk.grader(&["package", "github", "-a", "a.toml", "--out", "kit"]).assert().success();
    let files = walkdir::WalkDir::new(desk.path("kit")).into_iter().map(|entry| entry.unwrap().into_path());
    let texts: Vec<_> = files.filter_map(|path| Some((std::fs::read_to_string(&path).ok()?, path))).collect();
    assert!(texts.iter().all(|(text, _)| !text.contains("sesame")));
    let (_, packed) = texts.iter().find(|(_, path)| path.extension().is_some_and(|it| it == "toml")).unwrap();
    let theirs = desk.grade(&["program", "-a", packed.to_str().unwrap()]);
    assert_eq!((theirs.names(), theirs.points()), (shown.names(), shown.points()));
}

#[test]
fn one_case_or_a_whole_check_can_be_overridden() {
    let desk = Desk::new();
    desk.assign(THREE_CASES).write("class/one/q.py", "print()").write("class/two/q.py", "print(2)");
    desk.write("overrides.csv", "student,check,points\none,it / usage,5\ntwo,it,8\n");
    desk.grader(&["class", "class", "-a", "a.toml", "--out", "out", "--overrides", "overrides.csv"])
        .assert()
        .success();
    let grades = desk.read("out/grades.csv");
    assert!(grades.contains("\none,,,5,0,12,") && grades.contains("\ntwo,,,8,0,12,"), "{grades}");
    assert!(!desk.read("out/feedback/one.html").contains("sesame"));
}

#[test]
fn another_program_that_passes_makes_a_question() {
    let desk = Desk::new();
    desk.assign("kind = 'cases'\ncases = [{ stdout = '2' }]")
        .write("both/a.py", "print(1)")
        .write("both/b.py", "print(2)");
    desk.grade(&["both", "-a", "a.toml"]).expect(&["needs-review"], "b.py passes");
}

#[test]
fn a_rubric_that_cannot_work_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("data/secret/1.in", "").write("data/secret/1.ans", "").write("q.py", "");
    let cases = |keys: &str| format!("kind = 'cases'\n{keys}");
    for (keys, words) in [
        (cases(""), "from 1 to 500 cases"),
        (cases("cases = [{ stdin = '4' }]"), "any program would pass"),
        (cases("cases = [{ stdout = '1' }, { stdout = '2' }]"), "no program could pass both"),
        (cases("cases = [{ name = 'a', exit = 0 }, { name = 'A', exit = 0 }]"), "another case has this name"),
        (cases("cases = [{ exit = 256 }]"), "0 to 255"),
        (cases("cases = [{ stdot = '1' }]"), "did you mean `stdout`"),
        (cases("cases = [{ files = { '../x' = '' }, exit = 0 }]"), "not a plain file name"),
        (cases("compare = 'regex'\ncases = [{ stdout = '(' }]"), "not a regular expression"),
        (cases("checker = 'python3 check.py'\ncases = [{}]"), "no `check.py`"),
        (cases("folder = 'tests'"), "no folder `tests`"),
        (cases("folder = 'data'"), "students would see data/secret/1.in"),
        ("kind = 'forbid'".into(), "forbids nothing"),
        ("kind = 'forbid'\nrecursion = true\n[[check]]\nname = 'r'\nkind = 'recursion'\npoints = 1".into(), "pass both"),
        ("kind = 'bad-input'\ninput = 'text'\n[input]\nvia = 'argv'".into(), "no program"),
        ("kind = 'solutions'\nsizes = 4\n[[check]]\nname = 'c'\nkind = 'count'\nsizes = 4\npoints = 1\n[input]\nfunction = 'f'".into(), "cannot return both"),
        ("kind = 'solutions'\nsizes = 12\n[limits]\noutput = '64K'".into(), "no program could list them"),
        ("kind = 'cores'\nsizes = 12\n[limits]\nprocesses = 1".into(), "no program can be parallel"),
        (cases("cases = [{ exit = 0, points = 2 }]"), "give it a `weight`"),
        ("kind = 'case'".into(), "did you mean `cases`? The choices are solutions, count"),
        ("kind = 'unit-tests'".into(), "here. The choices are solutions, count"),
    ] {
        let said = desk.assign(&keys).refusal(&["run", "q.py", "-a", "a.toml"]);
        assert!(said.contains(words) && said.contains("a.toml, line "), "{keys}: {said}");
    }
    desk.assign("kind = 'manual'")
        .write("a.toml", desk.read("a.toml").replace("format = 2", "format = 2\ntotal = 100"));
    assert!(
        desk.refusal(&["run", "q.py", "-a", "a.toml"])
            .contains("line 2: the checks' points add up to 12, and not to 100")
    );
}

#[test]
fn answers_are_never_among_the_files_that_students_get() {
    let desk = Desk::new();
    desk.write("data/secret/1.in", "4").write("data/secret/1.ans", "2").write("check.py", "");
    for exposure in
        ["[build]\nprovide = ['data']", "checker = 'python3 check.py'\nchecker_files = ['./data']"]
    {
        desk.assign(&format!("kind = 'cases'\nhidden_folder = 'data/secret'\n{exposure}"));
        let refusal = desk.refusal(&["package", "student", "-a", "a.toml", "--out", "kit"]);
        assert!(refusal.contains("students would get data/secret/1."), "{refusal}");
    }
}

#[test]
fn an_exit_status_is_remarked_on_only_where_no_case_asks_for_it() {
    let desk = Desk::new();
    desk.assign("kind = 'cases'\ncases = [{ stdin = 'a', stdout = 'a' }]");
    assert!(desk.grade_script("cat; exit 3").says("non-zero exit status"));
    assert!(!desk.grade_script("exit 3").says("non-zero exit status"));
    assert!(!desk.assign(THREE_CASES).grade_script(RIGHT).says("non-zero exit status"));
}

#[test]
fn two_cases_with_one_input_must_agree_on_the_exit_status() {
    let cases = |second: u8| {
        format!("kind = 'cases'\ncases = [{{ stdin = 'a', exit = 1 }}, {{ stdin = 'a', exit = {second} }}]")
    };
    let desk = Desk::new();
    desk.assign(&cases(1)).grade_script("exit 1").expect(&["pass"; 2], "");
    desk.assign(&cases(2)).write("q.py", "print()");
    assert!(desk.refusal(&["run", "q.py", "-a", "a.toml"]).contains("no program could pass both"));
}
