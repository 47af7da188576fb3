//! Each platform's bulk download, in its documented shape.

use predicates::str::contains;

use crate::course::{ASSIGNMENT, Course, RIGHT, stdout, wrong, zip};

const PROGRAM: &[u8] = RIGHT.as_bytes();

/// The right program in two files: a main one, and the header that it includes under this name.
fn in_two_files(header: &str) -> (String, &'static str) {
    let (search, main) = RIGHT.split_at(RIGHT.find("int main").unwrap());
    (format!("#include \"{header}\"\n{main}"), search)
}

#[test]
fn a_folder_has_one_entry_a_student_and_namesakes_stay_apart() {
    let wrong = wrong();
    let files =
        [("j.doe/q.c", RIGHT), ("ann.c", RIGHT), ("Ann/q.c", &wrong), ("notes.pdf", "%PDF"), (".hidden", "")];
    let course = Course::with(&files);
    course
        .grader(&["class", "class", "--out", "class/out", "--assignment", "tiny.toml"])
        .success()
        .stdout(contains(".hidden"));
    course.class("class", &[]).success().stdout(contains("output of an earlier run"));
    assert_eq!(course.column("score"), ["Ann (Ann)=4", "ann (ann.c)=10", "j.doe=10", "notes.pdf=0"]);
    assert_eq!(course.list("out/feedback").len(), 4);
}

#[test]
fn a_lone_student_is_not_taken_for_a_wrapping_folder() {
    let course = Course::with(&[("ann/q.c", RIGHT), ("ann/README", "")]);
    course.class("class", &[]).success();
    assert_eq!(course.column("score"), ["ann=10"]);
    course.write(
        "wrapped.zip",
        zip(&[("hw/ben.c", PROGRAM), ("hw/cy.c", PROGRAM), ("__MACOSX/hw/._ben.c", b"")]),
    );
    course.class("wrapped.zip", &[]).success();
    assert_eq!(course.column("score"), ["ben=10", "cy=10"]);
    assert_eq!(course.list("out/feedback"), ["ben.html", "cy.html"]);
}

#[test]
fn canvas_files_are_brought_together_under_their_own_names() {
    let (course, wrong) = (Course::new(), wrong());
    let ((main, header), (other_main, _)) = (in_two_files("all.h"), in_two_files("part-1.h"));
    let files: [(&str, &[u8]); 11] = [
        ("onesample_11_501_main-1.c", main.as_bytes()),
        ("onesample_11_502_all-2.h", header.as_bytes()),
        ("onesample_12_503_q.c", wrong.as_bytes()),
        ("zwölfsample_LATE_13_504_hw_2_3.zip", &zip(&[("hw/q.c", PROGRAM)])),
        ("样本_14_505_q.c", wrong.as_bytes()),
        ("样本_14_506_q-1.c", PROGRAM),
        ("textsample_15_text.html", b"<p>see my email</p>"),
        ("LATE_anon_x7Yq2_507_q.c", PROGRAM),
        ("namedsample_16_508_part-1.h", header.as_bytes()),
        ("namedsample_16_509_q.c", other_main.as_bytes()),
        ("stray.c", PROGRAM),
    ];
    course.write("submissions.zip", zip(&files));
    course
        .class("submissions.zip", &[])
        .success()
        .stdout(contains("a Canvas download"))
        .stdout(contains("stray.c"));
    let scores = course.column("score").join(" ");
    let expected = "anonymous=10 namedsample=10 onesample (11)=10 onesample (12)=4 stray=10 textsample=0 zwölfsample=10 样本=10";
    assert_eq!(scores, expected);
    let having = |column, value: &str| {
        course.column(column).into_iter().filter(|cell| cell.ends_with(value)).collect::<Vec<_>>()
    };
    assert_eq!(having("late", "yes"), ["anonymous=yes", "zwölfsample=yes"]);
    assert_eq!(having("status", "review"), ["textsample=needs-review"]);
    assert_eq!(course.list("out/sources/onesample_11"), ["all.h", "main.c"]);
    assert!(course.read("out/feedback/样本_14.html").contains("`q.c` was left out"));
}

#[test]
fn names_that_only_look_like_canvas_are_a_plain_folder() {
    let course = Course::with(&[("hw_1_2_ann.c", RIGHT), ("hw_1_2_ben.c", RIGHT)]);
    course.class("class", &[]).success();
    assert_eq!(course.column("score"), ["hw_1_2_ann=10", "hw_1_2_ben=10"]);
}

#[test]
fn moodle_is_read_with_and_without_folders() {
    let (main, header) = in_two_files("my_all.h");
    let course = Course::with(&[
        ("Sample One_21_assignsubmission_file/q.c", RIGHT),
        ("Sample One_21_assignsubmission_onlinetext/onlinetext.html", "hello"),
        ("Образец Два_22_assignsubmission_file_/q.c", &wrong()),
        ("Sample Three_23_assignsubmission_file_main.c", &main),
        ("Sample Three_23_assignsubmission_file_my_all.h", header),
        ("Sample Four_24_assignsubmission_onlinetext_onlinetext.html", "sorry"),
        ("Default group_assignsubmission_file/q.c", RIGHT),
    ]);
    course.class("class", &[]).success().stdout(contains("a Moodle download"));
    let expected = ["Default group=10", "Sample Four=0", "Sample One=10", "Sample Three=10", "Образец Два=4"];
    assert_eq!(course.column("score"), expected);
    assert_eq!(course.column("pending")[1], "Sample Four=10");
}

#[test]
fn blackboard_grades_the_last_attempt_and_lateness_costs_only_what_is_asked() {
    let course = Course::with(&[
        ("HW_4_s_one_attempt_2026-10-01-09-00-00.txt", "Name: Sample One (s_one)\r\n"),
        ("HW_4_s_one_attempt_2026-10-01-09-00-00_old.c", &wrong()),
        ("HW_4_s_one_attempt_2026-10-02-23-59-30_my_new.c", RIGHT),
        ("HW_4_s_two_Versuch_2026-10-03-00-00-01_q.c", RIGHT),
        ("HW_4_s_two_Versuch_2026-10-04-00-00-00.txt", "Name: Sample Two (s_two)\r\n"),
    ]);
    course.class("class", &["--due", "2026-10-02 23:59"]).success().stdout(contains("a Blackboard download"));
    assert_eq!(course.column("score"), ["s_one=10", "s_two=10"]);
    assert_eq!(course.column("late"), ["s_one=no", "s_two=yes"]);
    assert_eq!(course.list("out/sources"), ["s_one/my_new.c", "s_two/q.c"]);
    course.class("class", &["--due", "2026-10-02", "--late-penalty", "25"]).success();
    assert_eq!(course.column("score"), ["s_one=10", "s_two=7.5"]);
    assert!(course.read("out/feedback/s_two.html").contains("costs 25%"));
}

pub const GRADESCOPE_METADATA: &str = "---
submission_1:
  :submitters:
  - :name: Sample One
    :sid: '0071'
    :email: one@example.edu
  - :name: \"Sample Tw\\xF6\"
    :email: two@example.edu
  :created_at: &1 2026-10-01 09:00:00.123456000 -07:00
  :results:
    tests:
    - name: not a person
  :history:
  - :submitters:
    - :name: Former Partner
    :created_at: *1
submission_2:
  :submitters:
  - :name: Sample Three
    :sid:
";

#[test]
fn gradescope_gives_each_member_of_a_group_a_row() {
    let course = Course::new();
    let files: [(&str, &[u8]); 3] = [
        ("assignment_9_export/submission_metadata.yml", GRADESCOPE_METADATA.as_bytes()),
        ("assignment_9_export/submission_1/q.c", PROGRAM),
        ("assignment_9_export/submission_3/q.c", PROGRAM),
    ];
    course.write("export.zip", zip(&files));
    let due = ["--due", "2026-10-02 America/Los_Angeles"];
    course.class("export.zip", &due).success().stdout(contains("a Gradescope download"));
    let expected =
        ["Sample One=passed", "Sample Twö=passed", "Sample Three=needs-review", "submission_3=passed"];
    assert_eq!(course.column("status"), expected);
    let first = &course.table("out/grades.csv")[0];
    assert_eq!(
        [&first["id"], &first["email"], &first["submitted"]],
        ["0071", "one@example.edu", "2026-10-01 09:00:00"]
    );
}

#[test]
fn a_damaged_file_in_the_download_waits_for_review_and_stops_nobody() {
    let course = Course::new();
    let mut download = zip(&[("ann/q.c", PROGRAM), ("ben/q.c", PROGRAM)]);
    download[60] ^= 0xff;
    course.write("download.zip", download);
    course.class("download.zip", &[]).success();
    assert_eq!(course.column("status"), ["ann=needs-review", "ben=passed"]);
}

#[test]
fn a_class_that_fits_another_assignment_is_told_so() {
    let course = Course::with(&[("ann.c", RIGHT), ("ben.c", RIGHT)]);
    course
        .grader(&["class", "class", "--out", "out", "--assignment", "matrix", "--n", "4..=6"])
        .success()
        .stdout(contains("--assignment count"));
    assert!(course.read("out/index.html").contains("wrong assignment"));
    let letters = Course::with(&[("ann.cpp", include_str!("../../fixtures/matrix/letters.cpp"))]);
    let advice =
        letters.grader(&["class", "class", "--out", "out", "--assignment", "matrix", "--n", "4..=6"]);
    assert!(!stdout(&advice.success()).contains("positions"));
    course.write("class/ann.c", wrong());
    course.write("class/ben.c", "int main(");
    assert!(!stdout(&course.class("class", &[]).success()).contains("wrong assignment"));
}

#[test]
fn a_program_that_hangs_in_silence_is_not_tried_on_other_assignments() {
    let course = Course::with(&[("ann.c", include_str!("../../fixtures/hard/sleeps/queens.c"))]);
    course.class("class", &["--timeout", "200ms", "--n", "4"]).success();
    let saved: serde_json::Value = serde_json::from_str(&course.read("out/results/ann.json")).unwrap();
    assert!(saved["grade"]["checks"][0]["verdict"] == "time-limit" && saved["fits"].is_null());
}

#[test]
fn a_wrong_path_or_output_folder_is_refused_and_nothing_is_lost() {
    let course = Course::with(&[("ann.c", RIGHT)]);
    course.class("missing", &[]).code(2).stderr(contains("cannot open missing"));
    course.class("class/ann.c", &[]).code(2).stderr(contains("grader run"));
    course.write("empty/.DS_Store", "");
    course.class("empty", &[]).code(2).stderr(contains("holds no submissions"));
    course.write("mine/sources/thesis.tex", "precious");
    course.grader(&["class", ".", "--out", "class"]).code(2).stderr(contains("is one of the submissions"));
    for out in ["mine", "class", "tiny.toml"] {
        course.grader(&["class", "class", "--out", out]).code(2).stderr(contains("--out"));
    }
    assert_eq!(
        (course.list("mine"), course.list("class")),
        (vec!["sources/thesis.tex".into()], vec!["ann.c".into()])
    );
}

#[test]
fn a_date_or_a_course_number_in_every_name_does_not_make_two_students_one() {
    for (ann, ben) in [("ann_2026_10_30", "ben_2026_11_01"), ("ann_101_1_queens", "ben_101_2_queens")] {
        let course = Course::with(&[(&format!("{ann}.c"), RIGHT), (&format!("{ben}.c"), &wrong())]);
        course.class("class", &[]).success().stdout(contains("from a folder"));
        assert_eq!(course.column("score"), [format!("{ann}=10"), format!("{ben}=4")]);
        course.class("class", &["--layout", "canvas"]).success();
        assert_eq!(course.column("score"), ["ann=10", "ben=4"]);
    }
}

#[test]
fn the_teachers_own_class_json_does_not_make_a_folder_the_graders() {
    let course = Course::with(&[("ann.zip", "damaged")]);
    for file in ["out/class.json", "out/results/ann.json"] {
        course.write(file, "{}");
        course.class("class", &[]).code(2).stderr(contains("that the grader did not write"));
        assert_eq!(course.read(file), "{}");
    }
}

#[test]
fn loose_files_are_laid_over_an_archive_that_holds_more() {
    let (course, (main, header)) = (Course::new(), in_two_files("all.h"));
    for (student, packed, loose) in [("a", "", ""), ("b", "src/", ""), ("c", "", "src/")] {
        let (old, needed) = (format!("{packed}main.c"), format!("{packed}all.h"));
        let files: [(&str, &[u8]); 3] = [(&old, b"broken"), (&needed, header.as_bytes()), ("README", b"")];
        course.write(&format!("class/{student}/hw.zip"), zip(&files));
        course.write(&format!("class/{student}/{loose}main.c"), &main);
    }
    course.class("class", &[]).success();
    assert_eq!(course.column("score"), ["a=10", "b=10", "c=10"]);
    assert_eq!(course.list("out/sources/b"), ["README", "src/all.h", "src/main.c"]);
    assert!(course.read("out/feedback/a.html").contains("in place of its own"));
}

#[test]
fn a_built_program_has_the_maximum_of_the_class_and_takes_any_override() {
    let course = Course::with(&[("ann.zip", "damaged")]);
    let needs_source = "[[check]]\nname = \"memory\"\nkind = \"sanitizers\"\nsizes = \"4\"\npoints = 5\n";
    course.write("tiny.toml", format!("{ASSIGNMENT}{needs_source}"));
    course.write("q.c", RIGHT);
    assert!(course.command("gcc", &["q.c", "-o", "class/ben"]).status().unwrap().success());
    course.class("class", &[]).success();
    assert_eq!(course.column("max_score"), ["ann=15", "ben=15"]);
    assert_eq!(course.column("pending"), ["ann=15", "ben=5"]);
    course.write("mine.csv", "student,check,points\nben,memory,1\n");
    course.class("class", &["--overrides", "mine.csv"]).success();
    assert_eq!(course.column("score"), ["ann=0", "ben=11"]);

    course.write(
        "out/results/ben.json",
        course.read("out/results/ben.json").replace("\"memory\"", "\"other\""),
    );
    course.class("class", &[]).success().stdout(contains("were not applied:\n  ben: "));
}
