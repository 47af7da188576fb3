//! `--locate`, and the bugs that `grader verify` plants, through the real program.

mod bugs;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(bugs::FOLDER).join(name)).unwrap()
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The exit status and stdout.
fn grader<S: AsRef<std::ffi::OsStr>>(folder: &TempDir, arguments: &[S]) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_grader")).current_dir(folder).args(arguments).output().unwrap();
    let status = output.status.code().unwrap();
    assert!(!matches!(status, 2 | 3), "{}", String::from_utf8_lossy(&output.stderr));
    (status, String::from_utf8(output.stdout).unwrap())
}

fn report(folder: &TempDir, arguments: &[&str]) -> Value {
    serde_json::from_str(&grader(folder, &[&["run", "--report=json"], arguments].concat()).1).unwrap()
}

fn rubric(checks: &str) -> String {
    format!(
        "format = 1\nname = \"own\"\ntitle = \"Own\"\n[input]\nvia = \"stdin\"\n[output]\nform = \"coords\"\n{checks}"
    )
}

fn check(name: &str, sizes: &str) -> String {
    format!("[[check]]\nname = \"{name}\"\nkind = \"solutions\"\nsizes = \"{sizes}\"\npoints = 10\n")
}

fn finds_the_bugs_in(extension: &str) {
    let bugs =
        bugs::all().into_iter().filter(|bug| bug.is_tested && bug.file.extension().unwrap() == extension);
    let is_found = |bug: bugs::Bug| {
        let folder = folder_of(&[]);
        let report: Value = serde_json::from_str(&grader(&folder, &bug.plant(folder.path())).1).unwrap();
        let suspects = report["suspects"].as_array().unwrap();
        assert!(
            suspects.iter().any(|suspect| bug.is(suspect)),
            "`{}` in {:?}: {suspects:?}",
            bug.wrong,
            bug.file
        );
    };
    assert!(bugs.map(is_found).count() > 0);
}

#[test]
fn bugs_in_c_are_found() {
    finds_the_bugs_in("c");
}

#[test]
fn bugs_in_cpp_are_found() {
    finds_the_bugs_in("cpp");
}

#[test]
fn bugs_in_java_are_found() {
    finds_the_bugs_in("java");
}

#[test]
fn bugs_in_python_are_found() {
    finds_the_bugs_in("py");
}

#[test]
fn a_student_gets_the_line_and_the_same_points_but_never_the_edit() {
    let folder =
        folder_of(&[("q.c", &sample("rows.c").replace("continue;", "break;").replace('\n', "\r\n"))]);
    let (plain, located) = (report(&folder, &["q.c", "-n5"]), report(&folder, &["q.c", "-n5", "--locate"]));
    assert_eq!(plain["suspects"], json!([]));
    assert_eq!((&plain["score"], &plain["pending"]), (&located["score"], &located["pending"]));
    let suspect = located["suspects"][0].as_object().unwrap();
    assert_eq!(Vec::from_iter(suspect.keys()), ["file", "hint", "line"]);
    let (status, terminal) = grader(&folder, &["run", "q.c", "-n5", "--locate"]);
    assert_eq!(status, 1);
    assert!(
        terminal.contains("q.c") && terminal.contains("31") && !terminal.contains("continue"),
        "{terminal}"
    );
}

#[test]
fn in_a_class_only_the_staff_see_the_edit() {
    let folder = folder_of(&[("in/sample-a/q.c", &sample("rows.c").replace("continue;", "break;"))]);
    grader(&folder, &["class", "in", "--out=out", "-n5", "--locate"]);
    let files = walkdir::WalkDir::new(folder.path().join("out")).into_iter().flatten();
    let has_edit = |path: &Path| fs::read_to_string(path).is_ok_and(|text| text.contains("  continue;"));
    let with_edit: Vec<String> =
        files.filter(|it| has_edit(it.path())).map(|it| it.path().display().to_string()).collect();
    assert!(with_edit.iter().any(|path| path.contains("/results/")), "{with_edit:?}");
    assert!(with_edit.iter().all(|path| !path.contains("feedback")), "{with_edit:?}");
}

#[test]
fn an_edit_that_mends_only_the_searched_sizes_is_no_suspect() {
    let short_sighted =
        sample("rows.c").replace("int i = 0; i < row;", "int i = row > 6 ? row - 6 : 0; i < row;");
    let folder = folder_of(&[("q.c", &short_sighted.replace("continue;", "break;"))]);
    assert_eq!(report(&folder, &["q.c", "-n5", "--locate"])["suspects"], json!([]));
}

#[test]
fn a_right_program_and_a_hidden_check_give_no_suspect() {
    let hidden = rubric(&(check("shown", "1") + &check("secret", "5") + "hidden = true\n"));
    let wrong = sample("rows.c").replace("continue;", "break;");
    let folder = folder_of(&[("right.c", &sample("rows.c")), ("wrong.c", &wrong), ("own.toml", &hidden)]);
    assert_eq!(report(&folder, &["right.c", "-n5", "--locate"])["suspects"], json!([]));
    let report = report(&folder, &["wrong.c", "-aown.toml", "--locate"]);
    assert_eq!((report["score"].as_f64(), &report["suspects"]), (Some(10.0), &json!([])));
}

#[test]
fn a_check_of_several_cases_does_not_hide_a_later_checks_suspect() {
    let cases = "[[check]]\nname = 'cases'\nkind = 'cases'\npoints = 2\ncases = [{ stdin = '1', exit = 0 }, { stdin = '2', exit = 0 }]\n";
    let wrong = sample("rows.c").replace("continue;", "break;");
    let folder =
        folder_of(&[("q.c", &wrong), ("own.toml", &rubric(&(cases.to_owned() + &check("all", "5"))))]);
    assert_eq!(report(&folder, &["q.c", "-aown.toml", "--locate"])["suspects"][0]["line"], 31);
}

#[test]
fn a_bug_in_an_imported_file_is_found_there() {
    let whole = sample("grid.py").replace("range(row):", "range(row - 1):");
    let (library, main) = whole.split_at(whole.find("n = int(").unwrap());
    let folder = folder_of(&[
        ("hw/search.py", library),
        ("hw/queens.py", &format!("from search import solve\n{main}")),
    ]);
    let suspect = report(&folder, &["hw", "-amatrix", "-n5", "--locate"])["suspects"][0].take();
    assert_eq!((&suspect["file"], &suspect["line"]), (&json!("search.py"), &json!(5)));
}

#[test]
fn verify_lists_the_bugs_that_a_thin_rubric_misses_and_still_succeeds() {
    let (thin, full) = (rubric(&check("listing", "2,3")), rubric(&check("listing", "1..=7")));
    let folder = folder_of(&[("model.c", &sample("rows.c")), ("thin.toml", &thin), ("full.toml", &full)]);
    let (status, said) = grader(&folder, &["verify", "thin.toml", "--right", "model.c"]);
    assert_eq!(status, 0);
    assert!(said.contains("model.c:10 is then wrong at n = "), "{said}");
    let (status, said) = grader(&folder, &["verify", "full.toml", "--right", "model.c"]);
    assert!(status == 0 && !said.contains("is then wrong"), "{said}");
}

#[test]
fn a_missing_undo_is_found_among_globals_and_its_gap_is_named() {
    let source = "n = int(input())
queens, ups, downs, total = [], [], [], 0
def place():
    if len(queens) == n:
        global total
        total += 1
        return
    for column in range(n):
        row = len(queens)
        if column in queens or row + column in ups or row - column in downs:
            continue
        else:
            queens.append(column)
            ups.append(row + column)
            downs.append(row - column)
        place()
        queens.pop()
        ups.pop()
place()
print(total)
";
    let report = report(&folder_of(&[("q.py", source)]), &["q.py", "-a", "count", "--n=4..=6", "--locate"]);
    let lines: Vec<&Value> = report["suspects"].as_array().unwrap().iter().map(|it| &it["line"]).collect();
    assert_eq!(lines[..2], [16, 17], "{}", report["suspects"]);
}
