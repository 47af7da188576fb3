//! `header-comment`: a dated comment at the top of each file.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source::{self, absent};
use crate::finding::Finding;
use crate::harness::Stop;
use crate::source::SourceFile;
use crate::subject::Basis;
use regex::Regex;
use std::sync::LazyLock;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct HeaderComment {}

impl Kind for HeaderComment {
    fn basis(&self) -> Basis {
        Basis::Style
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        Ok(judge(&source::program_files(context)?))
    }
}

pub(super) fn judge(files: &[&SourceFile]) -> Finding {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(19|20)[0-9]{2}|[0-9]{1,2}[/.-][0-9]{1,2}[/.-][0-9]{2}|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]* [0-9]|\b[0-3]?[0-9](st|nd|rd|th)?( of)? (january|february|march|april|june|july|august|september|october|november|december)\b|\b(spring|summer|fall|autumn|winter)\W{0,3}[0-9]{2}\b").expect("a valid pattern")
    });
    // Any way of writing a date has two numbers close together, a long one, or a word for time beside one.
    // "Version 4.0", "Problem 9663" and a student number of seven digits are none.
    static MAY_BE_A_DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\d[/.-]0?[1-9]|\d\W+\p{L}{3,10}\W+\d\d\b|(^|\D)(\d{5,6}|\d{8}|[0-3]\d{3})(\D|$)|\d(st|nd|rd|th)(\W*($|\d)| week)|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W+the \d|\d(st|nd|rd|th)?\W*(of )?((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(\b|[uryt]|ch|il|e\b|ob|emb)|[年月년월])|\b(week|date|\w*day|term|semester)\b.{0,20}\d").expect("a valid pattern")
    });
    static LINK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"https? ?://\S+").expect("a valid pattern"));
    static EXERCISE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:lab|ex[a-z]*|hw|task|实验)[ _-]?([0-9]{1,2}[.-][0-9]{1,2})[^0-9]*$")
            .expect("a valid pattern")
    });
    let has_a_date = |file: &SourceFile| DATE.is_match(&LINK.replace_all(&file.header_comment, ""));
    // The 6.2 of `lab6.2.cpp` numbers the exercise.
    let may_have_a_date = |file: &SourceFile| {
        let (stem, comment) = (file.stem(), LINK.replace_all(&file.header_comment, ""));
        let exercise = EXERCISE.captures(&stem).map(|found| comment.replacen(&found[1], "", 1));
        MAY_BE_A_DATE.is_match(exercise.as_deref().unwrap_or(&comment))
    };
    let programs = || files.iter().filter(|file| !file.is_header());
    if let Some(file) = programs().find(|file| file.header_comment.trim().is_empty()) {
        return absent(
            &source::that_may_hold_comments(file),
            format!("{} has no comment at the top with a name and the date.", file.name()),
        )
        .at(file.at(1));
    }
    match programs().find(|file| !has_a_date(file)) {
        Some(file) if !may_have_a_date(file) => {
            Finding::wrong(format!("The comment at the top of {} has no date.", file.name()))
                .earning(0.5)
                .at(file.at(1))
        }
        Some(file) => {
            Finding::review(format!("The grader sees no date in the comment at the top of {}.", file.name()))
                .earning(0.5)
                .at(file.at(1))
        }
        None => Finding::pass("Each file opens with a dated comment."),
    }
}
