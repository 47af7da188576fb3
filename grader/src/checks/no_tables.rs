//! `no-tables`: that no known answers stand in the source.

use regex::Regex;
use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source;
use crate::finding::{Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::judge::{search, solution_count};
use crate::run::{Ending, Limit};
use crate::source::CallGraph;
use crate::subject::{Basis, InputBehavior, Target};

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
        let has_no_answers =
            context.subject.target.as_ref().map_or_else(|it| it.verdict.is_wrong(), Target::is_silent);
        if finding.verdict == Verdict::NeedsReview && has_no_answers && !search::has_search(&graph) {
            return Ok(Finding::new(Verdict::Skipped, "The program runs no search, and gives no answer."));
        }
        if finding.verdict == Verdict::NeedsReview
            && search::has_search(&graph)
            && ignores_its_table(context, &graph)?
        {
            let message =
                "The source holds known counts, but the program finds the same when they are changed.";
            return Ok(Finding { location: finding.location, ..Finding::pass(message) });
        }
        Ok(finding)
    }
}

/// Whether the known counts in the source only check the program's own: with each changed, it counts the same or is at work.
fn ignores_its_table(context: &Context, graph: &CallGraph) -> Result<bool, Stop> {
    let (harness, Ok(target)) = (context.harness, context.target()) else { return Ok(false) };
    let sizes = search::sizes_with_known_counts(graph);
    let entry = target.program.entry.as_ref().filter(|_| matches!(target.behavior, InputBehavior::ReadsN));
    let Some(entry) = entry.filter(|_| !sizes.is_empty() && !target.is_function) else { return Ok(false) };
    let counts: Vec<String> = sizes.iter().map(|&n| solution_count(n).to_string()).collect();
    let known = Regex::new(&format!(r"\b({})([uUlL]*)\b", counts.join("|"))).expect("a valid pattern");
    let edits =
        graph.files().into_iter().map(|file| (file, known.replace_all(&file.text, "${1}1$2").into_owned()));
    let Ok(edited) = harness.build_edited(entry, &edits.collect())? else { return Ok(false) };
    let mut was_same = false;
    for n in sizes {
        let spec = target.spec(harness, n, None, target.probe_time).in_mode(RunMode::Probe);
        let seen = harness.observe(&edited, &spec)?;
        let counts = seen.transcript.count(n).values;
        let is_same = counts.contains(&solution_count(n))
            || (!seen.was_stopped()
                && !counts.is_empty()
                && counts == target.probe(harness, n)?.transcript.count(n).values);
        if !is_same && seen.outcome.ending != Ending::Stopped(Limit::Cpu) {
            return Ok(false);
        }
        was_same |= is_same;
    }
    Ok(was_same)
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
