//! Each package, laid out as its platform documents and started by its entry point.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::course::{ASSIGNMENT, Course, RIGHT, stdout, wrong, zip};

fn package(platform: &str, out: &str, options: &[&str]) -> Course {
    let course = Course::new();
    course
        .grader(&[&["package", platform, "--assignment", "tiny.toml", "--out", out], options].concat())
        .success();
    fs::remove_file(course.path("tiny.toml")).unwrap();
    course
}

fn lint(course: &Course, tool: &str, files: &[&str]) {
    assert!(
        which::which(tool).is_ok(),
        "this test needs {tool}, which conda-forge has: micromamba install {tool}"
    );
    course.command(tool, files).assert().success();
}

/// The command in a CI file that runs the grader.
fn step(course: &Course, file: &str) -> String {
    let text = course.read(file);
    text[text.find("sh .grader/grade ").unwrap()..].lines().next().unwrap().to_owned()
}

#[test]
fn gradescope_runs_its_zip_and_needs_no_library_of_the_machines() {
    let course = package("gradescope", ".", &[]);
    let mut bundle = zip::ZipArchive::new(File::open(course.path("autograder.zip")).unwrap()).unwrap();
    bundle.extract(course.path("autograder/source")).unwrap();
    fs::copy(course.path("autograder/source/run_autograder"), course.path("autograder/run_autograder"))
        .unwrap();
    course.write("autograder/submission/q.c", wrong());
    let run = || course.command("bash", &["-c", "cd autograder && ./run_autograder"]).assert();
    let results = || serde_json::from_str::<Value>(&course.read("autograder/results/results.json")).unwrap();
    run().success();
    assert_eq!((&results()["score"], results()["tests"].as_array().unwrap().len()), (&json!(4.0), 4));

    let folder = "autograder/source/nqueens-grader";
    lint(
        &course,
        "shellcheck",
        &["autograder/source/setup.sh", "autograder/run_autograder", &format!("{folder}/grade")],
    );
    if !cfg!(target_feature = "crt-static") {
        let list = format!("cd {folder} && lib/ld-* --library-path lib --list ./grader");
        let loaded = stdout(&course.command("sh", &["-c", &list]).assert().success());
        assert!(loaded.contains("libc.so.6 => lib/") && !loaded.contains("=> /"), "{loaded}");
    }

    course.write(&format!("{folder}/assignment.toml"), "broken");
    run().code(2);
    assert!(results()["output"].as_str().unwrap().contains("this is not your grade"));
}

#[test]
fn autolab_ends_its_output_with_the_scores_whatever_the_handin_is_called() {
    let course = package("autolab", "lab", &["--", "--n", "4,5"]);
    fs::rename(course.path("lab/autograde-Makefile"), course.path("lab/Makefile")).unwrap();
    course.write("lab/handin.tar", zip(&[("hw/q.c", wrong().as_bytes())]));
    let mut make = course.command("sh", &["-c", "cd lab && make 2>&1"]);
    let output = stdout(&make.env_remove("MAKELEVEL").env_remove("MAKEFLAGS").assert().success());
    let scores: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    assert!(scores["scores"]["Autograded"].as_f64().unwrap() > 0.0, "{output}");
    assert!(output.contains("n = 5") && !output.contains("n = 6") && !output.contains("secret"), "{output}");
}

#[test]
fn classroom_50_exits_0_whatever_the_grade_and_trusts_no_committed_result() {
    let course = package("classroom50", "autograders/queens", &[]);
    for file in course.list("autograders") {
        fs::set_permissions(course.path("autograders").join(file), Permissions::from_mode(0o644)).unwrap();
    }
    course.write("checkout/q.c", wrong());
    course.write("elsewhere", "untouched");
    std::os::unix::fs::symlink(course.path("elsewhere"), course.path("checkout/result.json")).unwrap();
    let settings = [
        ("CLASSROOM", "cs"),
        ("ASSIGNMENT", "queens"),
        ("OWNER", "sone"),
        ("SUBMISSION_TAG", "submit/1"),
        ("COMMIT_URL", "c"),
        ("RELEASE_URL", "r"),
    ];
    let mut command = course.command("python3", &["../autograders/queens/autograder.py"]);
    command
        .current_dir(course.path("checkout"))
        .envs(settings)
        .assert()
        .success()
        .stdout(contains("secret").not());

    let mut result: Value = serde_json::from_str(&course.read("checkout/result.json")).unwrap();
    let time = result["datetime"].take();
    assert!(
        predicates::str::is_match(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$").unwrap().eval(time.as_str().unwrap())
    );
    let expected = json!({
        "schema": "classroom50/result/v1", "classroom": "cs", "assignment": "queens", "assignment_type": "individual",
        "owner": "sone", "submission": "submit/1", "commit": "c", "release": "r", "review": "c", "datetime": null,
        "score": 4, "max-score": 10,
        "tests": [
            {"test-name": "count", "passed": false, "score": 4, "max-score": 6},
            {"test-name": "hidden checks", "passed": false, "score": 0, "max-score": 4},
        ],
    });
    assert_eq!(result, expected);
    assert!(course.read("checkout/release-body.md").contains("4 of 6 points"));
    assert_eq!(course.read("elsewhere"), "untouched");
}

#[test]
fn the_github_workflow_passes_actionlint_and_its_step_follows_the_grade() {
    let course = package("github", ".", &[]);
    lint(&course, "actionlint", &[".github/workflows/grade.yml"]);
    let step = step(&course, ".github/workflows/grade.yml");
    let run = || course.command("bash", &["-ec", &step]).env("GITHUB_STEP_SUMMARY", ".summary").assert();
    course.write("q.c", RIGHT);
    run().success().stdout(contains("::notice title=Grade::6 of 6 points"));
    course.write("q.c", RIGHT.replace("search(0, 0, 0, 0)", "search(0, 0, 0, 0) + n / 7"));
    run().success();
    course.write("q.c", wrong());
    run().failure().stdout(contains("::error title=count%2C n = 5::"));
    assert!(course.read(".summary").contains("4 of 6 points"));
}

#[test]
fn the_gitlab_job_leaves_the_artifacts_that_it_names() {
    let course = package("gitlab", ".", &[]);
    course.write("q.c", wrong());
    course
        .command("bash", &["-ec", &step(&course, ".gitlab-ci.yml")])
        .assert()
        .failure()
        .stdout(contains("secret").not());
    let job = course.read(".gitlab-ci.yml");
    assert!(
        job.contains("junit: grader-report.xml")
            && job.contains("- grader-report.html")
            && !job.contains('@')
    );
    for artifact in ["grader-report.xml", "grader-report.html"] {
        assert!(course.read(artifact).contains("count, n = 5") && !course.read(artifact).contains("secret"));
    }
}

#[test]
fn a_courses_own_file_is_kept_and_wrong_options_are_caught_at_once() {
    let course = Course::new();
    course.write(".gitlab-ci.yml", "mine");
    course.grader(&["package", "gitlab"]).code(2).stderr(contains("--force"));
    course.grader(&["package", "autolab", "--", "--timeot", "3"]).code(2).stderr(contains("--timeot"));
    course
        .grader(&["package", "autolab", "--", "--keep", "runs"])
        .code(2)
        .stderr(contains("--keep cannot be used"));
    course
        .grader(&["package", "autolab", "--", "--check", "tpyo"])
        .code(2)
        .stderr(contains("no check called"));
    course.grader(&["package", "autolab", "--", "--memory", "1K"]).code(2).stderr(contains("8M"));
    assert_eq!((course.read(".gitlab-ci.yml"), course.list(".").len()), ("mine".to_owned(), 2));
    course.grader(&["package", "gitlab", "--force", "--assignment", "tiny.toml"]).success();
    assert!(!course.read(".grader/assignment.toml").contains("secret"));
    course
        .grader(&["package", "classroom50", "--assignment", "tiny.toml"])
        .stdout(contains("1 hidden check"));
    course.grader(&["package", "github"]).code(2).stderr(contains("assignment.toml is there already"));
}

const CASES: &str = "[[check]]\nname = 'cases'\nkind = 'cases'\npoints = 0\nargs = [4]\nfolder = 'open'\nhidden_folder = 'secret'
cases = [{ name = 'secret case', stdout = '2', hidden = true }]";

/// A course whose assignment provides a header that the right program needs.
fn course_with_a_header() -> Course {
    let course = Course::new();
    course.write("staff/hw.toml", format!("{ASSIGNMENT}{CASES}\n[build]\nprovide = ['lib/staff.h']"));
    for name in ["open/1.in", "open/1.ans", "secret/2.in", "secret/2.ans"] {
        course.write(&format!("staff/{name}"), "2\n");
    }
    course.write("staff/lib/staff.h", "#define ZERO 0\n");
    course.write("staff/solution.c", RIGHT);
    course.write(
        "home/hw/q.c",
        format!("#include \"lib/staff.h\"\n{}", RIGHT.replace("search(0,", "search(ZERO,")),
    );
    course
}

#[test]
fn the_students_kit_works_from_any_folder_and_holds_nothing_hidden() {
    let course = course_with_a_header();
    course.grader(&["package", "student", "--assignment", "staff/hw.toml", "--out", "a kit"]).success();
    fs::remove_dir_all(course.path("staff")).unwrap();
    fs::rename(course.path("a kit"), course.path("home/hw/a kit")).unwrap();
    std::os::unix::fs::symlink("hw/a kit/check", course.path("home/check")).unwrap();
    let check = |command| course.command("sh", &["-c", command]).assert();
    for command in ["home/check home/hw/q.c", "cd home/hw && './a kit/check' . --locate"] {
        check(command).success().stdout(contains("6 of 6").and(contains("secret").not()));
    }
    check("home/check").code(2).stderr(contains("FILE_OR_FOLDER"));
    check("home/check --help").success().stdout(contains("--entry").and(contains("--assignment").not()));
    check("home/check home/hw/q.c -a count").code(2).stderr(contains("only your course's assignment"));
    lint(&course, "shellcheck", &["home/check", "home/hw/a kit/nqueens-grader/install.sh"]);
    assert!(!course.read("home/hw/a kit/nqueens-grader/assignment/assignment.toml").contains("secret"));
    assert!(
        course
            .list("home/hw/a kit")
            .iter()
            .all(|file| !file.contains("solution") && !file.contains("secret"))
    );
    assert!(course.read("home/hw/a kit/nqueens-grader/grade").contains("--locate"));
}

#[test]
fn an_assignments_files_travel_in_every_package_and_old_ones_do_not_stay() {
    let course = course_with_a_header();
    for (platform, list) in [
        ("gradescope", "python3 -m zipfile -l autograder.zip"),
        ("autolab", "tar tf autograde.tar"),
        ("classroom50", "find ."),
        ("github", "find ."),
    ] {
        course.grader(&["package", platform, "-a", "staff/hw.toml", "--out", platform]).success();
        let listed = course.command("sh", &["-c", &format!("cd {platform} && {list}")]).assert();
        let names = stdout(&listed);
        listed.stdout(
            contains("assignment/lib/staff.h")
                .and(contains("assignment/open/1.ans"))
                .and(contains("solution").not()),
        );
        assert_eq!(names.contains("secret"), ["gradescope", "autolab"].contains(&platform), "{platform}");
    }
    course.write("staff/hw.toml", ASSIGNMENT);
    let again = ["package", "github", "-a", "staff/hw.toml", "--out", "github", "--force"];
    course.grader(&again[..6]).code(2);
    course.grader(&again).success();
    assert!(course.list("github").iter().all(|file| !file.contains("assignment/")));
}

#[test]
fn the_installer_takes_every_language_in_its_newest_version() {
    let course = package("gitlab", ".", &[]);
    for (name, script) in [
        (
            "apt-cache",
            "printf '%s\\n' gcc gcc-9 gcc-14 gcc-14-doc g++-14 openjdk-8-jdk-headless openjdk-25-jdk-headless",
        ),
        ("apt-get", "echo \"$* \" > installed"),
        ("dpkg", "echo /usr/lib/jvm/25/bin/jar"),
    ] {
        course.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(course.path("bin").join(name), Permissions::from_mode(0o755)).unwrap();
    }
    course.command("sh", &["-c", "PATH=$PWD/bin:$PATH BIN=bin sh .grader/install.sh"]).assert().success();
    for package in
        "gcc-14 g++-14 make openjdk-25-jdk-headless nodejs python3 rustc cargo libtbb-dev python3-numpy"
            .split(' ')
    {
        assert!(course.read("installed").contains(&format!(" {package} ")), "{package}");
    }
    let link = |name| fs::read_link(course.path("bin").join(name)).unwrap();
    assert_eq!(
        ["gcc", "java"].map(link),
        ["/usr/bin/gcc-14", "/usr/lib/jvm/25/bin/java"].map(std::path::PathBuf::from)
    );
}
