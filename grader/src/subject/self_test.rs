//! A `main` that reads nothing may only test the function that has the answers.

use super::fixed_size::{self, own_size::OwnSize};
use super::probe;
use super::target::{InputBehavior, Target};
use crate::finding::{Cause, Finding};
use crate::harness::{Harness, Stop};
use crate::judge::Task;

/// Whether the program's output settles nothing about other sizes. One that is seen to be wrong as it was handed in is not
/// let off by a function that is right.
pub fn may_be_one(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    if target.is_function || !fixed_size::reads_nothing(harness, &target.program) {
        return Ok(false);
    }
    if target.is_silent() {
        return Ok(matches!(target.behavior, InputBehavior::NoAnswer));
    }
    let judge = |n| target.judge_probe(harness, task, n);
    let probes = [judge(probe::SIZES[0])?, judge(probe::SIZES[1])?];
    if probes.iter().any(|it| it.verdict.is_right()) {
        return Ok(false);
    }
    let is_unclear =
        |finding: &Finding| matches!(finding.cause, Some(Cause::UnclearOutput | Cause::UnclearCount));
    Ok(match &target.behavior {
        InputBehavior::FixedSize(constant) if !constant.is_loop() => {
            let untouched = judge(constant.value)?;
            untouched.verdict.is_right() || is_unclear(&untouched)
        }
        InputBehavior::IgnoresN { .. } if !probes.iter().any(is_unclear) => {
            let seen = target.probe(harness, probe::SIZES[0])?;
            OwnSize::of(harness, &seen, task)?.is_some_and(|own| own.may_be_solved)
        }
        _ => probes.iter().any(is_unclear),
    })
}
