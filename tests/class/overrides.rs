//! A person's points and comments.

use predicates::str::contains;

use crate::course::{Course, RIGHT, graded, stdout, wrong};

/// One right, one wrong, and one that waits for review.
fn course() -> Course {
    Course::with(&[("ann_1_51_q.c", RIGHT), ("ben_LATE_2_52_q.c", &wrong()), ("cy_3_text.html", "on paper")])
}

#[test]
fn the_form_settles_the_review_queue_is_never_overwritten_and_survives_a_regrade() {
    let course = course();
    course.class("class", &[]).success().stdout(contains("1 to review"));
    assert_eq!(course.column("pending"), ["ann=0", "ben=0", "cy=10"]);
    let mut form = csv::Writer::from_writer(Vec::new());
    form.write_record(["student", "check", "n", "points"]).unwrap();
    for row in course.table("out/overrides.csv") {
        form.write_record([&row["student"], &row["check"], &row["n"], &row["out_of"]]).unwrap();
    }
    let filled = String::from_utf8(form.into_inner().unwrap()).unwrap();
    course.write("out/overrides.csv", &filled);

    assert_eq!(graded(&course.class("class", &[]).success().stdout(contains("0 to review"))), [""; 0]);
    assert_eq!(course.column("score"), ["ann=10", "ben=4", "cy=10"]);

    course.write("class/dee_4_link.html", "a link");
    course.class("class", &["--regrade"]).success().stdout(contains("overrides-2.csv"));
    assert_eq!(course.column("status"), ["ann=passed", "ben=failed", "cy=passed", "dee=needs-review"]);
    assert_eq!(course.read("out/overrides.csv"), filled);
    assert!(course.table("out/overrides-2.csv").iter().all(|row| row["student"] == "dee"));

    course.write("mine.csv", "student,check,points\nann,count,1\n");
    course.class("class", &["--overrides", "mine.csv"]).success().stdout(contains("Filled in but not used"));
    assert_eq!(course.read("out/overrides.csv"), filled);
}

#[test]
fn points_comments_and_lateness_are_read_as_a_spreadsheet_saves_them() {
    let course = course();
    let rows = "\u{feff}Week 4;;\r\n\r\nStudent;Check;N;Points;Comment;Late\r\n\
                BEN;Count;5;1,5;\"Close; see <b>me</b>\";\r\n;;;;;\r\n2.0;;;;Extension granted;no\r\nann;secret size;;0;Private;\r\n";
    course.write("mine.csv", rows);
    course.class("class", &["--overrides", "mine.csv", "--late-penalty", "50"]).success();
    assert_eq!(course.column("score"), ["ann=6", "ben=5.5", "cy=0"]);
    let page = course.read("out/feedback/ben_2.html");
    assert!(page.contains("Close; see &#60;b&#62;me") && page.contains("Extension granted"));
    assert!(!course.read("out/feedback/ann_1.html").contains("Private"));
}

#[test]
fn an_entry_or_a_command_corrects_the_graders_guess_for_one_student() {
    let course = Course::with(&[("ann/a.c", &wrong()), ("ann/b.c", RIGHT), ("ben/q.c", RIGHT)]);
    course.write("mine.csv", "student,entry\nann,a.c\n");
    course.class("class", &["--overrides", "mine.csv"]).success();
    assert_eq!(course.column("score"), ["ann=4", "ben=10"]);
    course.write("mine.csv", "student,entry\nann,b.c\n");
    assert_eq!(graded(&course.class("class", &["--overrides", "mine.csv"]).success()), ["ann"]);
    assert_eq!(course.column("score"), ["ann=10", "ben=10"]);
    course.write("mine.csv", "student,entry,cmd\nann,b.c,\nben,,sh -c 'echo 2'\n");
    assert_eq!(graded(&course.class("class", &["--overrides", "mine.csv"]).success()), ["ben"]);
    assert_eq!(course.column("score"), ["ann=10", "ben=2"]);
}

#[test]
fn a_mistake_gets_its_line_and_its_fix_before_anything_is_graded() {
    let course = course();
    course.write("class/ann_5_55_q.c", RIGHT);
    let header = "student,check,n,points,comment,format\n";
    let mistakes = [
        ("benn,count,,1", "line 2: no submission is from `benn`; did you mean `ben`?"),
        ("ann,count,,1", "`ann` fits `ann (1)` and `ann (5)`"),
        ("ben,cuont,,1", "did you mean `count`?"),
        ("ben,count,,7", "is worth 6"),
        ("ben,count,9,1", "does not grade that size"),
        ("ben,count,,-1", "write the points earned"),
        ("ben,,,1", "points need a check"),
        ("ben,count,,1\nben,count,,2", "line 3: it contradicts mine.csv, line 2"),
        ("ben,count,5,1\nben,count,,2", "line 3: it contradicts mine.csv, line 2"),
        ("2102,count,,1", "no submission is from `2102`; write a name from grades.csv"),
        ("ben,count,,1,good, but, slow", "more cells than the header"),
        ("ben,count,,1,\"good\ncy,count,,2", "line 2 is never closed"),
        ("ben,count,,1,,3", "is in format 3"),
    ];
    let whole_files = [
        ("student,check,pionts\n".to_owned(), "did you mean `points`?"),
        ("a,b\n".to_owned(), "not an overrides file"),
    ];
    for (file, message) in
        mistakes.map(|(row, message)| (format!("{header}{row}\n"), message)).into_iter().chain(whole_files)
    {
        course.write("mine.csv", file);
        assert_eq!(
            graded(&course.class("class", &["--overrides", "mine.csv"]).code(2).stderr(contains(message))),
            [""; 0]
        );
    }
}

#[test]
fn overrides_and_a_late_penalty_that_are_left_out_are_kept_from_the_last_run() {
    let course = course();
    course.write("mine.csv", "student,check,points\nann,count,1\n");
    course.class("class", &["--overrides", "mine.csv", "--late-penalty", "50"]).success();
    // As after an interruption.
    std::fs::remove_file(course.path("out/class.json")).unwrap();
    course.class("class", &[]).success().stdout(contains("mine.csv\n  --late-penalty 50"));
    assert_eq!(course.column("score"), ["ann=5", "ben=2", "cy=0"]);

    std::fs::remove_file(course.path("mine.csv")).unwrap();
    course.class("class", &[]).code(2).stderr(contains("mine.csv, which is gone"));
    let cleared = course.class("class", &["--overrides", "out/overrides.csv", "--late-penalty", "0"]);
    cleared.success().stdout(contains("not named by --overrides now"));
    assert_eq!(course.column("score"), ["ann=10", "ben=4", "cy=0"]);
}

#[test]
fn a_form_with_notes_in_a_column_of_ones_own_is_not_written_over() {
    let course = Course::with(&[("cy_3_text.html", "on paper")]);
    course.class("class", &[]).success();
    let annotated = course.read("out/overrides.csv").replace('\n', ",ask Sample\n");
    course.write("out/overrides.csv", &annotated);
    for _ in 0..2 {
        course
            .class("class", &[])
            .success()
            .stdout(contains("Changed by hand"))
            .stdout(contains("overrides-2.csv"));
    }
    assert_eq!(course.read("out/overrides.csv"), annotated);
}

#[test]
fn an_override_for_an_earlier_submission_counts_and_is_pointed_out_until_it_changes() {
    let course = Course::with(&[("ann.c", &wrong())]);
    let is_pointed_out = || {
        let summary = stdout(&course.class("class", &[]).success());
        let said = summary.contains("Handed in again");
        assert_eq!(course.read("out/index.html").contains("Handed in again"), said);
        assert_eq!(course.read("out/feedback/ann.html").contains("an earlier version"), said);
        said
    };
    assert!(!is_pointed_out());
    course.write("out/overrides.csv", "student,check,points\nann,count,1\n");
    course.write("class/ann.c", RIGHT);
    assert!(is_pointed_out() && is_pointed_out());
    assert_eq!(course.column("score"), ["ann=5"]);
    course.write("out/overrides.csv", "student,check,points\nann,count,2\n");
    assert!(!is_pointed_out());
}

#[test]
fn points_in_a_renamed_form_or_for_another_size_are_never_passed_over() {
    let course = Course::with(&[("ann.zip", "damaged")]);
    course.write("out/overrides (1).csv", "student,check,n,points\nann,secret size,8,1\n");
    course.class("class", &[]).success().stdout(contains("holds your points:\n  out/overrides (1).csv"));
    course
        .class("class", &["--overrides", "out/overrides (1).csv"])
        .code(2)
        .stderr(contains("n = 7, and not 8"));
}

#[test]
fn many_sizes_that_wait_for_one_reason_are_one_question() {
    let fixed = RIGHT.replace("atoi(argv[1])", "6").replace("int argc, char **argv", "void");
    let course = Course::with(&[("ann.c", &fixed)]);
    course.class("class", &["--n", "4..=8"]).success().stdout(contains("only a part of the rubric"));
    let form = course.table("out/overrides.csv");
    assert_eq!((form.len(), &*form[0]["n"], &*form[0]["out_of"]), (1, "", "6"));
    assert!(form[0]["why"].starts_with("For n = 4, 5, 7 and 8; the check has 1.2 points so far"), "{form:?}");
    course.write("out/overrides.csv", "student,check,points\nann,count,3\n");
    course.class("class", &["--n", "4..=8"]).success();
    let page = course.read("out/feedback/ann.html");
    assert!(page.contains("Marked by staff") && !page.contains("Wrong answer"));
}
