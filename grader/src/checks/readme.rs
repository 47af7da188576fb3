//! `readme`: what a README covers.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};
use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source;
use crate::assignment::{Assignment, Invalid};
use crate::finding::{Finding, Location};
use crate::harness::Stop;
use crate::subject::Basis;
use crate::text;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Readme {
    topics: Vec<Topic>,
}

impl Kind for Readme {
    fn basis(&self) -> Basis {
        Basis::Files
    }

    fn validate(&self, _: &Assignment) -> Result<(), Invalid> {
        Invalid::unless(!self.topics.is_empty(), "topics", "give at least one topic")
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        Ok(judge(source::readme(context)?, &self.topics))
    }
}

/// Something that a README must cover.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Topic {
    what: String,
    #[cfg_attr(test, schemars(with = "String"))]
    pattern: Pattern,
    /// What any wording of the topic holds, so that no match means that it is missing.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    needs: Option<Pattern>,
    /// The wording is fixed, so no match of `pattern` means that it is missing. Otherwise a person looks.
    #[serde(default)]
    exact: bool,
}

impl Topic {
    /// For a README in which `pattern` has no match.
    fn is_surely_absent_from(&self, text: &str) -> bool {
        let needed = if self.exact { Some(&self.pattern) } else { self.needs.as_ref() };
        needed.and_then(|needed| needed.is_in(text)) == Some(false)
    }
}

/// A regular expression that ignores case. It is compiled at its first use, since that takes longer than a small run.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Pattern(String, OnceLock<Option<Regex>>);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match regex_syntax::parse(&text) {
            Ok(_) => Ok(Self(text, OnceLock::new())),
            Err(error) => {
                let cause = error.to_string();
                Err(format!(
                    "the pattern is not a regular expression ({})",
                    cause.lines().last().unwrap_or_default()
                ))
            }
        }
    }
}

impl Pattern {
    /// None where the pattern is too large to compile.
    fn is_in(&self, text: &str) -> Option<bool> {
        let regex = self.1.get_or_init(|| RegexBuilder::new(&self.0).case_insensitive(true).build().ok());
        regex.as_ref().map(|regex| regex.is_match(text))
    }
}

/// `file` is the README's name and text.
pub(super) fn judge(file: Option<(String, String)>, topics: &[Topic]) -> Finding {
    let Some((name, text)) = file else { return Finding::wrong("There is no README.") };
    let place = Location { file: name.clone(), line: 1 };
    if text.contains('\0') || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Finding::review(format!("{name} is not plain text, so a person must read it.")).at(place);
    }
    if text.trim().is_empty() {
        return Finding::wrong(format!("{name} is empty.")).at(place);
    }
    let (missing, unseen): (Vec<&Topic>, Vec<&Topic>) = topics
        .iter()
        .filter(|topic| topic.pattern.is_in(&text) != Some(true))
        .partition(|topic| topic.is_surely_absent_from(&text));
    let what = |topics: &[&Topic]| text::list(topics.iter().map(|topic| &topic.what));
    let finding = match (missing.is_empty(), unseen.is_empty()) {
        (true, true) => {
            return Finding::pass(format!("{name} covers all {}.", text::plural(topics.len(), "topic")));
        }
        (true, false) => Finding::review(format!("The grader does not see {} in {name}.", what(&unseen))),
        (false, true) => Finding::wrong(format!("{name} lacks {}.", what(&missing))),
        (false, false) => Finding::wrong(format!(
            "{name} lacks {}, and the grader does not see {} in it.",
            what(&missing),
            what(&unseen)
        )),
    };
    let share = |count: usize| count as f64 / topics.len() as f64;
    Finding {
        earned: share(topics.len() - missing.len() - unseen.len()),
        undecided: share(unseen.len()),
        ..finding
    }
    .at(place)
}
