//! `readme`: what a README covers.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source;
use crate::assignment::{Assignment, Invalid};
use crate::finding::{Finding, Location};
use crate::harness::Stop;
use crate::subject::Basis;
use crate::text;
use regex::{Regex, RegexBuilder};
use serde::{Deserializer, de};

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
    #[serde(deserialize_with = "pattern")]
    #[cfg_attr(test, schemars(with = "String"))]
    pattern: Regex,
    /// What any wording of the topic holds, so that no match means that it is missing.
    #[serde(default, deserialize_with = "optional_pattern")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    needs: Option<Regex>,
    /// The wording is fixed, so no match of `pattern` means that it is missing. Otherwise a person looks.
    #[serde(default)]
    exact: bool,
}

impl Topic {
    /// For a README in which `pattern` has no match.
    fn is_surely_absent_from(&self, text: &str) -> bool {
        self.exact || self.needs.as_ref().is_some_and(|needs| !needs.is_match(text))
    }
}

fn optional_pattern<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Regex>, D::Error> {
    pattern(source).map(Some)
}

fn pattern<'de, D: Deserializer<'de>>(source: D) -> Result<Regex, D::Error> {
    RegexBuilder::new(&String::deserialize(source)?).case_insensitive(true).build().map_err(|error| {
        let cause = error.to_string();
        de::Error::custom(format!(
            "the pattern is not a regular expression ({})",
            cause.lines().last().unwrap_or_default()
        ))
    })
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
        .filter(|topic| !topic.pattern.is_match(&text))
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
