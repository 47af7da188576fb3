//! A memory error may do no harm in the optimized build, and spoil the answer in a plain one.

use std::sync::LazyLock;

use regex::Regex;

use super::answer::{self, Request};
use super::diagnosis::{self, MIN_OUTGROWING};
use crate::checks::{CheckKind, Context};
use crate::finding::{Fault, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::sanitizer::Report;
use crate::source::SourceFile;
use crate::subject::InputBehavior;

/// A size that a check of memory errors is likely to run anyway.
const SANITIZED_SIZE: usize = 8;

/// For a size that the program got right: its failure when it is built without optimization, where the sanitizers find
/// an error too.
pub fn failure_unless_optimized(context: &Context, request: Request) -> Result<Option<Finding>, Stop> {
    let (target, n) = (context.target()?, request.n);
    if target.is_function || !target.takes_one_size() {
        return Ok(None);
    }
    // A second build is dear, so it takes a sign: an error that the rubric looks for anyway, or an array that is too small.
    let checks_memory =
        context.assignment.checks.iter().any(|it| matches!(it.kind, CheckKind::Sanitizers(_)));
    let at_any_size = if checks_memory { memory_error(context, SANITIZED_SIZE)? } else { None };
    let may_outgrow = matches!(target.behavior, InputBehavior::ReadsN)
        && context.harness.files_of(&target.program).iter().any(|file| has_a_small_array(file, n));
    if at_any_size.is_none() && !may_outgrow {
        return Ok(None);
    }
    let Some(plain) = target.unoptimized(context.harness)? else { return Ok(None) };
    // A plain build may be too slow by no fault of the student's.
    let finding = match answer::ask(context, &plain, request) {
        Ok((finding, _)) if matches!(finding.verdict, Verdict::WrongAnswer | Verdict::Crash) => finding,
        Err(Stop::Error(error)) => return Err(error.into()),
        _ => return Ok(None),
    };
    Ok(memory_error(context, n)?.map(|report| {
        let message = format!(
            "{} So its answer is right only by luck, and not when it is built without optimization. {}",
            report.finding.message, finding.message
        );
        let outgrows = report.is_overflow && at_any_size.is_none();
        Finding { message, location: report.finding.location, ..finding }
            .because(outgrows.then_some(Fault::FixedSizeArray))
    }))
}

/// Running out of stack is none, since the optimizer may turn a recursion into a loop.
fn memory_error(context: &Context, n: usize) -> Result<Option<Report>, Stop> {
    let target = context.target()?;
    let Some(Ok(sanitized)) = diagnosis::sanitized_program(context, target)? else { return Ok(None) };
    Ok(diagnosis::sanitized_run(context, target, &sanitized, n)?.0.filter(|it| !it.is_out_of_stack))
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
