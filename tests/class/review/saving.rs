//! No decision is lost or overwritten: not to a kill, another tab, a spreadsheet or `grader class`.

use std::fs::File;

use predicates::str::contains;
use serde_json::{Value, json};

use super::client::{Reply, values};
use super::{review, unopened};
use crate::course::{ASSIGNMENT, Course, RIGHT};

const FILE: &str = "out/overrides-review.csv";

fn mark(student: &str, points: &str) -> Value {
    json!({ "action": "decide", "student": student, "check": "count", "points": points })
}

#[track_caller]
fn expect(reply: Reply, status: u16, text: &str) {
    assert!(reply.status == status && reply.body.contains(text), "{} {}", reply.status, reply.body);
}

#[test]
fn a_kill_loses_nothing_and_the_log_says_who_did_what() {
    let course = unopened();
    let server = review(&course, "first");
    let ids = server.students();
    let comment = "=1+1, \"quoted\"; é\nand a second line";
    expect(server.post(mark(&ids[0], "4")), 200, "Marked");
    expect(
        server
            .post(json!({ "action": "decide", "student": ids[1], "comment": comment, "deduction": "-1,5" })),
        200,
        "",
    );
    drop(server);
    course.class("class", &[]).success();
    assert_eq!(course.column("score"), ["ann=4", "ben=1.5", "cy=0"]);
    assert!(
        course
            .read("out/feedback/ben.html")
            .contains("From the staff: =1+1, &#34;quoted&#34;; é\nand a second")
    );

    course.write("out/review-log.jsonl", course.read("out/review-log.jsonl") + "{\"format\":1,\"ti");
    let server = review(&course, "second");
    assert!(
        server.get("").body.contains("<button disabled>Undo"),
        "a marker's Undo takes back only their own"
    );
    expect(server.post(json!({ "action": "undo", "entry": "0" })), 200, "Undid");
    expect(server.post(json!({ "action": "undo", "entry": "0" })), 409, "undone already");
    let log = course.read("out/review-log.jsonl");
    let entries: Vec<Value> = log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!(entries.iter().map(|entry| &entry["who"]).collect::<Vec<_>>(), ["first", "first", "second"]);
    assert_eq!(entries[2]["changes"][0]["removed"][0]["mark"]["points"], 4.0);
    assert!(entries[2]["time"].as_str().unwrap().ends_with('Z'));
}

#[test]
fn a_page_that_is_out_of_date_cannot_overwrite_a_decision() {
    let course = unopened();
    let (one, other) = (review(&course, "one"), review(&course, "other"));
    let (ids, seen) = (one.students(), one.revision());
    let from_old_page = |student: &str| {
        let mut form = mark(student, "1");
        form["seen"] = seen.clone();
        one.post(form)
    };
    expect(one.post(mark(&ids[0], "2")), 200, "");
    expect(other.post(mark(&ids[1], "3")), 200, "");
    expect(from_old_page(&ids[0]), 409, "ann was changed in another tab or on disk");
    expect(from_old_page(&ids[1]), 409, "ben was changed");
    expect(from_old_page(&ids[2]), 200, "");
    expect(other.post(mark(&ids[0], "5")), 200, "");
    expect(one.post(json!({ "action": "undo", "entry": "0" })), 409, "a later change");

    let running = File::open(course.path("out/.grader-lock")).unwrap();
    running.lock().unwrap();
    expect(one.post(mark(&ids[0], "6")), 409, "is writing to this class");
    running.unlock().unwrap();
    course.class("class", &[]).success();
    assert_eq!(course.column("score"), ["ann=5", "ben=3", "cy=1"]);
}

#[test]
fn the_page_and_a_spreadsheet_can_be_mixed() {
    let course = unopened();
    let server = review(&course, "one");
    let ids = server.students();
    course.write("out/overrides.csv", "student,check,points\nann,count,1\n");
    expect(server.post(mark(&ids[0], "2")), 400, "overrides.csv, line 2 decides that for ann");

    course.write(FILE, "\u{feff}Student;Check;Points;Late;Mine\r\nben;count;1,5;no;ask again\r\n");
    expect(server.post(mark(&ids[1], "3")), 200, "");
    let saved = course.read(FILE);
    assert!(saved.contains("ask again") && saved.contains("ben,,,no") && !saved.contains("1,5"), "{saved}");

    // A spreadsheet saves the copy that it had open before the next mark.
    expect(server.post(mark(&ids[2], "4")), 200, "");
    course.write(FILE, &saved);
    expect(server.get(""), 200, "changed or removed 1 decision");
    let latest = values(&server.get("log").body, "name=\"entry\" value=\"").into_iter().max().unwrap();
    expect(server.post(json!({ "action": "undo", "entry": latest })), 200, "");

    let sound = course.read(FILE);
    course.write(FILE, sound.replace("ben,count,3", "ben,count,three"));
    expect(server.get(""), 200, "Nothing can be saved");
    expect(server.post(mark(&ids[2], "5")), 409, "points is `three`");
    course.write(FILE, sound);
    expect(server.post(json!({ "action": "publish" })), 200, "");
    assert_eq!(course.column("score"), ["ann=1", "ben=3", "cy=4"]);
}

#[test]
fn what_the_server_holds_after_each_save_is_what_the_file_says() {
    let course = unopened();
    course.write(
        FILE,
        "student,check,points,comment\nann,count,1,\"Two\nlines\"\nben,count,2,=odd\ncy,count,3,\n",
    );
    let server = review(&course, "one");
    let ids = server.students();
    for (student, points) in [(1, "4"), (2, "5"), (1, "6"), (0, "2")] {
        expect(server.post(mark(&ids[student], points)), 200, "");
    }
    // A second server reads the file afresh, and would log any difference as an edit on disk.
    let log = course.read("out/review-log.jsonl");
    expect(review(&course, "two").get(""), 200, "");
    assert_eq!(course.read("out/review-log.jsonl"), log);
    expect(server.post(json!({ "action": "publish" })), 200, "");
    assert_eq!(course.column("score"), ["ann=2", "ben=6", "cy=5"]);
}

#[test]
fn undoing_a_mended_line_grades_the_original_again_and_a_changed_assignment_is_not_used() {
    let line = "    for (int bit = 1; row < n && bit < 1 << n; bit *= 4)";
    let right = RIGHT.lines().nth(5).unwrap();
    let course = Course::with(&[("ann.c", &RIGHT.replace(right, line))]);
    course.class("class", &["--n", "4,5"]).success();
    let server = review(&course, "one");
    let mend = |number: &str| {
        let (student, original, mended) =
            (&server.students()[0], json!(line).to_string(), json!(right).to_string());
        server.post(json!({ "action": "decide", "student": student, "file": "ann.c", "line": number, "original": original, "mended": mended }))
    };
    expect(mend("5"), 400, "no longer the line");
    expect(mend("99"), 400, "there is no line ann.c:99");
    expect(mend("6"), 200, "Graded again: 6 of 6");
    expect(server.post(json!({ "action": "undo", "entry": "0" })), 200, "Graded again: 0 of 6");
    course.write("tiny.toml", ASSIGNMENT.replace("argv", "stdin"));
    expect(mend("6"), 200, "Not graded again: the assignment has changed");
}

#[test]
fn a_class_of_the_first_release_opens_and_other_folders_are_refused() {
    let course = Course::with(&[("ann.zip", "damaged")]);
    course.grader(&["review", "class", "--no-open"]).code(2).stderr(contains("not a graded class"));
    course.class("class", &["--shard", "1/2"]).success();
    course.grader(&["review", "out", "--no-open"]).code(2).stderr(contains("run `grader merge` first"));

    let course = Course::new();
    assert!(course.command("cp", &["-R", crate::released::FOLDER, "out"]).status().unwrap().success());
    let server = review(&course, "one");
    expect(server.post(mark(&server.students()[0], "1")), 200, "");
    expect(server.post(json!({ "action": "publish" })), 200, "");
    assert_eq!(course.column("score"), ["ann=5", "ben=2", "cy=5"]);
    let port = server.host.split_once(':').unwrap().1;
    course
        .grader(&["review", "out", "--no-open", "--port", port])
        .code(2)
        .stderr(contains("give another --port"));
}
