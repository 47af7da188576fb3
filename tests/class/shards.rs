//! A class in parts.

use predicates::str::contains;

use crate::course::{Course, RIGHT, wrong};

fn shard(course: &Course, shard: &str, out: &str, options: &[&str]) {
    course
        .grader(
            &[&["class", "class", "--assignment", "tiny.toml", "--shard", shard, "--out", out], options]
                .concat(),
        )
        .success();
}

#[test]
fn merged_shards_are_what_one_run_would_have_made() {
    let course = Course::with(&[("ann.c", RIGHT), ("ben.c", &wrong()), ("cy.zip", "damaged")]);
    course.write("book.csv", "Student,ID,Section,Queens (7)\nAnn,1,A,\nBen,2,A,\n");
    course.write("mine.csv", "student,check,points\nben,count,5\n");
    let (overrides, gradebook) = (["--overrides", "mine.csv"], ["--gradebook", "book.csv"]);
    course.class("class", &[overrides, gradebook].concat()).success();
    // The fourth is empty.
    (1..=4).for_each(|number| shard(&course, &format!("{number}/4"), &format!("s{number}"), &overrides));
    assert_eq!(course.list("s2/feedback"), ["ben.html"]);

    let merge = ["merge", "s3", "s1", "s4", "s2", "--out", "merged"];
    course.grader(&merge).code(2).stderr(contains("give merge that file with --overrides"));
    course.grader(&[&merge[..], &overrides, &gradebook].concat()).success();
    assert_eq!(course.list("merged"), course.list("out"));
    for file in ["grades.csv", "gradebook-filled.csv", "sources/ben/ben.c"] {
        assert_eq!(course.read(&format!("merged/{file}")), course.read(&format!("out/{file}")));
    }
    assert_eq!(course.column("score"), ["Ann=10", "Ben=5", "cy=0"]);
}

#[test]
fn a_missing_repeated_unfinished_or_foreign_shard_is_an_error() {
    let course = Course::with(&[("ann.zip", "damaged"), ("ben.zip", "damaged")]);
    shard(&course, "1/2", "one", &[]);
    shard(&course, "2/2", "two", &[]);
    shard(&course, "2/3", "third", &[]);
    shard(&course, "2/2", "slower", &["--timeout", "3s"]);
    shard(&course, "2/2", "due", &["--due", "2026-10-30"]);
    course.write("class/cy.zip", "damaged");
    shard(&course, "2/2", "later", &[]);
    course.write("newer/class.json", "{\"format\": 2}");
    let cases: [(&[&str], &str); 8] = [
        (&["one", "due"], "were graded differently"),
        (&["one"], "shard 2/2 is missing"),
        (&["one", "two", "one"], "shard 1/2 is repeated"),
        (&["one", "third"], "the same N"),
        (&["one", "slower"], "were graded differently"),
        (&["one", "later"], "hold different classes"),
        (&["one", "class"], "not a finished shard"),
        (&["one", "newer"], "upgrade the grader"),
    ];
    for (shards, message) in cases {
        course.grader(&[&["merge", "--out", "merged"], shards].concat()).code(2).stderr(contains(message));
    }
    assert!(!course.path("merged").exists());
    for bad in ["0/2", "3/2", "2", "1/10001"] {
        course.class("class", &["--shard", bad]).code(2).stderr(contains("write K/N"));
    }
}

#[test]
fn a_shard_a_result_and_overrides_in_the_first_format_still_open() {
    let (course, frozen) = (Course::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen"));
    let (shard, overrides) = (format!("{frozen}/shard-1"), format!("{frozen}/overrides-1.csv"));
    course.grader(&["merge", &shard, "--out", "out", "--overrides", &overrides]).success();
    assert_eq!(course.column("score"), ["onesample=5.5"]);
}

#[test]
fn no_shards_overrides_are_lost_and_no_stale_shard_is_merged() {
    let course = Course::with(&[("ann.zip", "damaged"), ("ben.zip", "damaged")]);
    course.write("a.csv", "student,check,points\nann,count,1\n");
    course.write("b.csv", "student,check,points\nben,count,2\n");
    shard(&course, "1/2", "one", &["--overrides", "a.csv"]);
    shard(&course, "2/2", "two", &["--overrides", "b.csv"]);
    course.write("two/overrides.csv", "student,check,points\nben,secret size,3\n");
    let merge = ["merge", "one", "two", "--out", "out", "--overrides", "a.csv"];
    course.grader(&merge).code(2).stderr(contains("b.csv, whose points would be lost"));
    course.grader(&[&merge[..], &["--overrides", "b.csv"]].concat()).success();
    assert_eq!(course.column("score"), ["ann=1", "ben=5"]);

    course.write("class/ann.zip", "handed in again");
    shard(&course, "2/2", "two", &[]);
    course.grader(&merge).code(2).stderr(contains("two versions of a submission"));
}

#[test]
fn a_memory_in_the_first_format_still_opens() {
    let course = Course::with(&[("ann_LATE_1_51_q.c", RIGHT)]);
    course.write("out/.grader-lock", "");
    course.write("out/memory.json", include_str!("../frozen/memory-1.json"));
    course.class("class", &[]).success().stdout(contains("--due '2026-10-30T23:59:59"));
    assert_eq!(course.column("score"), ["ann=9"]);
}
