//! `no-tables`: that no known answers stand in the source.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source;
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::search;
use crate::source::CallGraph;
use crate::subject::{self, Basis, KnownCounts, Target};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NoTables {}

impl Kind for NoTables {
    fn basis(&self) -> Basis {
        Basis::Search
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let graph = source::call_graph(context)?;
        let finding = judge(&graph);
        if context.target().is_ok_and(|target| target.only_states_a_count(context.harness)) {
            return Ok(Finding::wrong("The source holds a known count, and no search that could find it."));
        }
        let has_no_answers =
            context.subject.target.as_ref().map_or_else(|it| it.verdict.is_wrong(), Target::is_silent);
        if finding.verdict == Verdict::NeedsReview && has_no_answers && !search::has_search(&graph) {
            return Ok(Finding::new(Verdict::Skipped, "The program runs no search, and gives no answer."));
        }
        if finding.verdict == Verdict::NeedsReview
            && let Ok(target) = context.target()
        {
            let message =
                "The source holds known counts, but the program finds the same when they are changed.";
            return Ok(match subject::use_of_known_counts(context.harness, target)? {
                KnownCounts::Ignored => Finding { location: finding.location, ..Finding::pass(message) },
                KnownCounts::Printed(_) => finding.caused_by(Cause::SuspectedTable),
                KnownCounts::Unclear => finding,
            });
        }
        Ok(finding)
    }
}

pub(super) fn judge(graph: &CallGraph) -> Finding {
    let searches = search::has_search(graph);
    let is_whole = graph.files().iter().all(|file| !file.is_incomplete);
    match search::known_answers(graph) {
        Some((place, what)) if !searches && is_whole => {
            Finding::wrong(format!("The source holds known {what}, and no search that could find them."))
                .at(place)
        }
        Some((place, what)) => Finding::review(format!(
            "The source holds known {what}; they may be there only to check the program's own."
        ))
        .at(place),
        None => match graph.files().into_iter().find(|file| file.is_incomplete && file.text.is_empty()) {
            Some(file) => {
                Finding::review(format!("{} is too large to search for tables.", file.name())).at(file.at(1))
            }
            None if searches => Finding::pass("The source holds no known counts or solutions."),
            None => Finding::review(
                "The source holds no known answers, but no search that the grader can see either.",
            )
            .at(graph.functions[0].0.at(1)),
        },
    }
}
