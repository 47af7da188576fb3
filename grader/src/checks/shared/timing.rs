//! What the checks that time a program ask of it first.

use std::time::Duration;

use super::answer::{self, Request};
use crate::checks::Context;
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::{Observation, Task, solution_count};
use crate::subject::{InputBehavior, Target};

/// The program, where it can be timed at one size.
pub fn timeable(context: &Context, request: Request) -> Result<Target, Stop> {
    // However long this check would wait, a program that never answers a small board has no time to measure.
    answer::skip_if_settled(context, Request { time: Duration::ZERO, ..request }, &[])?;
    let target = context.target()?;
    if !matches!(target.behavior, InputBehavior::LoopsOverSizes) {
        return Ok(target.clone());
    }
    if let Some((narrowed, ..)) = answer::ask_with_narrowed_loop(context, target, request)? {
        return Ok(narrowed);
    }
    let message = "The program does not take n, so it cannot be timed at one size.";
    Err(Finding::review(message).caused_by(Cause::OwnSizes).into())
}

/// Whether a run did the whole search. One slip costs once: a count that is only a little off, from a program with the
/// same slip on a small board and a right count beside it, has been charged there.
pub fn did_the_work(
    context: &Context,
    finding: &Finding,
    seen: &Observation,
    n: usize,
) -> Result<bool, Stop> {
    if finding.verdict != Verdict::WrongAnswer || n < 4 {
        return Ok(finding.verdict.is_right());
    }
    let right = solution_count(n);
    let is_near =
        seen.transcript.count(n).values.iter().any(|&count| count > right * 3 / 4 && count < right * 5 / 4);
    let is_right_at =
        |n| Ok::<_, Stop>(context.target()?.judge_probe(context.harness, Task::Count, n)?.verdict.is_right());
    let (same_parity, other_parity) = if n % 2 == 1 { (7, 8) } else { (8, 7) };
    Ok(is_near && !is_right_at(same_parity)? && is_right_at(other_parity)?)
}
