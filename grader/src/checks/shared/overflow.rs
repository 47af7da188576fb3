//! A write past the end of a small array may do no harm in the optimized build, and spoil the answer in a plain one.

use std::sync::LazyLock;

use regex::Regex;

use super::answer::{self, Request};
use super::diagnosis::{self, MIN_OUTGROWING};
use crate::checks::Context;
use crate::finding::{Fault, Finding, Verdict};
use crate::harness::Stop;
use crate::source::SourceFile;
use crate::subject::{InputBehavior, Target};

/// For a size that the program got right: its failure when it is built without optimization, where the sanitizers show
/// that it outgrows an array.
pub fn hidden_failure(context: &Context, request: Request) -> Result<Option<Finding>, Stop> {
    let (target, n) = (context.target()?, request.n);
    let Some((project, entry)) = context.harness.project.zip(target.program.entry.as_ref()) else {
        return Ok(None);
    };
    if !matches!(target.behavior, InputBehavior::ReadsN)
        || target.is_function
        || !project.sources[entry.source].language.is_c_family()
        || !context.harness.files_of(&target.program).iter().any(|file| has_a_small_array(file, n))
    {
        return Ok(None);
    }
    let Ok(program) = project.unoptimized(entry)? else { return Ok(None) };
    let (finding, _) = answer::ask(context, &Target { program, ..target.clone() }, request)?;
    // A plain build may also be too slow, or recurse too deeply, by no fault of the student's.
    if !matches!(finding.verdict, Verdict::WrongAnswer | Verdict::Crash) {
        return Ok(None);
    }
    let Some(Ok(sanitized)) = diagnosis::sanitized_program(context, target)? else { return Ok(None) };
    let report = diagnosis::sanitized_run(context, target, &sanitized, n)?.0.filter(|it| it.is_overflow);
    Ok(report.map(|report| {
        let message = format!(
            "{} So its answer is right only by luck, and not when it is built without optimization. {}",
            report.finding.message, finding.message
        );
        Finding { message, location: report.finding.location, ..finding }.because(Fault::FixedSizeArray)
    }))
}

/// Whether an array's length, as a number or a constant, is one that a board of `n` may outgrow.
fn has_a_small_array(file: &SourceFile, n: usize) -> bool {
    static LENGTH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[ *(\w+) *\]").expect("a valid pattern"));
    let is_small = |length: u128| (MIN_OUTGROWING as u128 - 1..=n as u128).contains(&length);
    let is_small_constant =
        |name: &str| file.bindings.iter().any(|it| it.name == name && it.value.is_some_and(is_small));
    n >= MIN_OUTGROWING
        && LENGTH
            .captures_iter(&file.text)
            .any(|length| length[1].parse().is_ok_and(is_small) || is_small_constant(&length[1]))
}
