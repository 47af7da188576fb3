//! Filling in the teacher's own sheet. In each sheet, `«…»` marks what the grader must add, and all else must stay.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::course::{Course, RIGHT, wrong};
use crate::downloads::GRADESCOPE_METADATA;

fn fill_encoded(course: &Course, sheet: &str, options: &[&str], encode: fn(&str) -> Vec<u8>) -> Assert {
    let original = encode(&sheet.split(['«', '»']).step_by(2).collect::<String>());
    course.write("book.csv", &original);
    let run = course.class("class", &[&["--gradebook", "book.csv"], options].concat()).success();
    let (filled, expected) =
        (fs::read(course.path("out/gradebook-filled.csv")).unwrap(), encode(&sheet.replace(['«', '»'], "")));
    assert!(filled == expected, "{}", String::from_utf8_lossy(&filled));
    assert_eq!(fs::read(course.path("book.csv")).unwrap(), original);
    run
}

pub fn fill(course: &Course, sheet: &str, options: &[&str]) -> Assert {
    fill_encoded(course, sheet, options, |text| text.into())
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn canvas_is_filled_by_id_and_everyone_left_over_is_listed() {
    let files = [
        ("one_1_51_q.c", RIGHT),
        ("two_2_52_q.c", &wrong()),
        ("three_3_text.html", ""),
        ("four_44_54_q.c", RIGHT),
        ("five_5_55_q.c", RIGHT),
    ];
    let course = Course::with(&files);
    let sheet = "Student,ID,SIS Login ID,Section,Sorting (6),N-Queens (7),Current Score\r\n\
                 ,,,,,Manual Posting,\r\n    Points Possible,,,,10.00,12.50,(read only)\r\n\
                 \"Öne, Sample\",1,s1,A,\"9.0\",«12.5»,90\r\n\"Two, Sample\",2,s2,A,=1+1«,5»\r\n\
                 Three,3,s3,A,,,\r\nFour,4,s4,A,,,\r\nFive,5,s5,A,,EX,";
    fill(&course, sheet, &[])
        .stdout(contains("with no submission:\n  Four (4)\n"))
        .stdout(contains("no student in the gradebook:\n  four\n"))
        .stdout(contains("have a question open:\n  Three (3)\n"))
        .stdout(contains("Excused"))
        .stdout(contains("2 of 5 students"));
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect();
    let translated = "Étudiant;ID;Section;Dames (7)\nPoints possibles;;;1,00\nUn;1;A;«1»\nDeux;2;A;«0,4»\n";
    fill_encoded(&course, translated, &[], latin1);
    fill(&course, "Student,ID,Section,Queens\nOne,1,A,«10»\n", &[]).stdout(contains("gives no maximum"));

    course.write("book.csv", "Student,ID,Section,HW 1 (6),HW 10 (7)\nOne,1,A,3,3\n");
    course.class("class", &["--gradebook", "book.csv"]).code(2).stderr(contains("choose with --column"));
    course
        .class("class", &["--gradebook", "book.csv", "--column", "hw 1", "--out-of", "5"])
        .stdout(contains("3 became 5"));
    assert!(course.read("out/gradebook-filled.csv").ends_with("One,1,A,5,3\n"));
    course.write("class/one_1_51_q.c", wrong());
    course.class("class", &[]).success().stdout(contains("--gradebook (the sheet as it was then)"));
    assert!(course.read("out/gradebook-filled.csv").ends_with("One,1,A,2,3\n"));
}

#[test]
fn moodle_is_filled_in_any_language_and_a_groups_number_is_not_a_participants() {
    let course = Course::with(&[
        ("Sample One_21_assignsubmission_file/q.c", RIGHT),
        ("Team Blue_22_assignsubmission_file/q.c", &wrong()),
    ]);
    let english = "\u{feff}Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n\
                   \"Participant 21\",\"Sample One\",Submitted,,«100»,100.00,-\n\
                   \"Participant 22\",\"Sample Two\",None,\"Team Red\",,100.00,-\n\
                   \"Participant 23\",\"Sample Three\",Submitted,\"Team Blue\",«40»,100.00,-\n\
                   \"Participant 24\",\"Sample Four\",Submitted,\"Team Blue\",«40»,100.00,-\n";
    fill(&course, english, &[]).stdout(contains("with no submission:\n  Sample Two (Participant 22)\n"));
    let reordered = "Maximum Grade,Identifier,Grade,Attempts\n50,Participant 21,«50»,1\n,Total,,1\n50,Participant 23,,1\n";
    fill(&course, reordered, &[]).stdout(contains("1 of 2 students"));
    course.write("book.csv", "Identifier,Full name,Grade,Scale\nParticipant 21,Sample One,,\"Poor, Good\"\n");
    course.class("class", &["--gradebook", "book.csv"]).code(2).stderr(contains("give it with --out-of"));
    let czech = "Identifikátor,Celý název,Stav,Známka,Nejvyšší známka,Změněno\n\
                 Účastník21,Sample One,Ano,«\"2,5\"»,\"2,50\",-\nÚčastník22,Sample Two,Ne,,\"2,50\",-\n";
    fill(&course, czech, &[]).stdout(contains("Team Blue may be Sample Two"));
}

#[test]
fn blackboard_is_filled_as_utf_16_with_its_headings_intact() {
    let course = Course::with(&[
        ("HW_sone_attempt_2026-10-01-09-00-00_q.c", RIGHT),
        ("HW_stwo_attempt_2026-10-01-09-00-00_q.c", &wrong()),
    ]);
    let sheet = "\"Nom\"\t\"Prénom\"\t\"Nom d'utilisateur\"\t\"Total [Total Pts: up to 70 Score] |8\"\t\"8 Queens [Total Pts: 50 Score] |9\"\r\n\
                 \"One\"\t\"Sample\"\t\"SOne\"\t\"\"\t\"«50»\"\r\n\"Two\"\t\"样本\"\t\"stwo\"\t\"\"\t\"«20»\"\r\n";
    fill_encoded(&course, sheet, &[], utf16);
    course.write("book.csv", sheet.replace("50 Score", "1,000 Score"));
    course.class("class", &["--gradebook", "book.csv"]).code(2).stderr(contains("give it with --out-of"));
}

#[test]
fn folders_are_matched_by_login_or_name_but_never_guessed_between_two_people() {
    let names = ["hw4-sone", "hw4-Zoe\u{308}_Sample", "hw4-twin-sample", "hw4-sfive", "hw4-samplefive"];
    let course = Course::new();
    names.iter().for_each(|name| course.write(&format!("class/{name}/q.c"), RIGHT));
    let sheet = "Student,ID,SIS Login ID,Section,Queens (7)\n\"One, Sample\",1,sone@example.edu,A,«10»\n\
                 \"Sample, Zoë\",2,,A,«10»\n\"Sample, Twin\",3,,A,\n\"Sample, Twin\",4,,B,\n\"Five, Sample\",5,sfive,A,\n";
    fill(&course, sheet, &[])
        .stdout(contains("hw4-twin-sample may be Sample, Twin (3) or Sample, Twin (4)"))
        .stdout(contains("Five, Sample (5) has several submissions"));
    fill(&course, "My marks\n\nLogin;Lab 4\nsone;«10»\n", &["--column", "Lab 4"]);
}

#[test]
fn a_gradescope_group_is_matched_by_student_number_and_email() {
    let course =
        Course::with(&[("submission_metadata.yml", GRADESCOPE_METADATA), ("submission_1/q.c", RIGHT)]);
    fill(
        &course,
        "Student,ID,SIS User ID,SIS Login ID,Section,Queens (7)\nA,1,71,a,X,«10»\n\"Twö, Sample\",2,72,two,X,«10»\nC,71,73,c,X,\n",
        &[],
    );
}

#[test]
fn an_email_at_another_domain_does_not_fill_the_cell_of_whoever_has_that_login() {
    let course =
        Course::with(&[("submission_metadata.yml", GRADESCOPE_METADATA), ("submission_1/q.c", RIGHT)]);
    for login in ["two", "two@elsewhere.example"] {
        let sheet = format!("Student,ID,SIS Login ID,Section,Queens (7)\n\"Two, Other\",2,{login},X,\n");
        fill(&course, &sheet, &[]).stdout(contains("may be Two, Other (2)"));
    }
}

#[test]
fn a_sheet_that_cannot_be_used_is_refused_with_the_fix() {
    let course = Course::with(&[("ann.c", RIGHT)]);
    let sheets = [
        (b"PK\x03\x04".to_vec(), "save it as CSV"),
        (b"a,b\n1,2\n".to_vec(), "--column"),
        (vec![b'a'; 17 << 20], "larger than 16 MB"),
    ];
    for (sheet, fix) in sheets {
        course.write("book.csv", sheet);
        course.class("class", &["--gradebook", "book.csv"]).code(2).stderr(contains(fix));
    }
}

#[test]
fn the_number_of_a_team_is_not_a_students() {
    let course = Course::with(&[("team-1.zip", "damaged"), ("team-2.zip", "damaged")]);
    let sheet = "Student,ID,Section,Queens (7)\nAnn,1,A,\nBen,2,A,\n";
    course.write("book.csv", sheet);
    course.class("class", &["--gradebook", "book.csv"]).success();
    assert_eq!(course.read("out/gradebook-filled.csv"), sheet);
}
