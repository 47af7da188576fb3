//! A race as threads start or run out of work shows in many short runs, and seldom in a few long ones.

use std::time::Duration;

use super::answer::{self, Request};
use crate::checks::Context;
use crate::finding::{Fault, Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::text;

const SIZE: usize = 8;
const MAX_RUNS: usize = 40;
const MAX_TIME: Duration = Duration::from_secs(1);

/// For a check's largest size: a failure of a threaded program in some of many runs on a small board. One that comes every
/// time is no race, and is charged at its own size.
pub fn rare_failure(context: &Context, request: Request) -> Result<Option<Finding>, Stop> {
    let target = context.target()?;
    let has_threads = match request.threads {
        Some(threads) => threads > 1,
        None => context.harness.files_of(&target.program).iter().any(|file| file.starts_threads()),
    };
    if request.n != request.largest || request.n <= SIZE || !has_threads || !target.takes_one_size() {
        return Ok(None);
    }
    let request = Request { n: SIZE, largest: SIZE, mode: RunMode::Alone, ..request };
    let (mut findings, mut spent) = (Vec::new(), Duration::ZERO);
    while findings.len() < MAX_RUNS && spent < MAX_TIME {
        let (finding, seen) = answer::ask(context, target, request)?;
        spent += seen.outcome.wall;
        findings.push(finding);
    }
    if !findings.iter().any(|it| it.verdict.is_right()) {
        return Ok(None);
    }
    let runs = text::plural(findings.len(), "further run");
    findings.retain(|it| matches!(it.verdict, Verdict::WrongAnswer | Verdict::Crash | Verdict::TimeLimit));
    let failed = findings.len();
    Ok(findings.into_iter().next().map(|first| {
        let message = format!("{failed} of {runs} for n = {SIZE} did not pass. {}", first.message);
        Finding { message, ..first }.because(Fault::Race)
    }))
}
