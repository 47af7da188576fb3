//! A `main` that reads nothing may only test the function that has the answers.

use super::fixed_size::{self, own_size::OwnSize, sweep};
use super::probe;
use super::target::{InputBehavior, Target};
use crate::assignment::LARGEST_COUNTED;
use crate::finding::Verdict;
use crate::harness::{Harness, Stop};
use crate::judge::Task;

/// Whether the program's output settles nothing about other sizes. One that prints a wrong count as it was handed in is not
/// let off by a function that is right.
pub fn may_be_one(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    if target.is_function || !fixed_size::reads_nothing(harness, &target.program) {
        return Ok(false);
    }
    if target.is_silent() {
        return Ok(matches!(target.behavior, InputBehavior::NoAnswer));
    }
    let verdict = |n| Ok::<_, Stop>(target.judge_probe(harness, task, n)?.verdict);
    let probes = [verdict(probe::SIZES[0])?, verdict(probe::SIZES[1])?];
    if probes.iter().any(|it| it.is_right()) {
        return Ok(false);
    }
    let seen = target.probe(harness, probe::SIZES[0])?;
    let own_sizes = match &target.behavior {
        InputBehavior::FixedSize(constant) if !constant.is_loop() => vec![constant.value],
        InputBehavior::LoopsOverSizes if sweep::one_size_at_a_time(harness, target)?.is_some() => {
            return Ok(false);
        }
        // Its other lines may be misread as the counts of sizes.
        InputBehavior::LoopsOverSizes
            if probes[0] == Verdict::NeedsReview && has_a_count(harness, target, probe::SIZES[0])? =>
        {
            Vec::new()
        }
        InputBehavior::LoopsOverSizes => Vec::from_iter(seen.transcript.sizes().iter().copied()),
        _ => vec![OwnSize::of(harness, &seen, task)?.map_or(probe::SIZES[0], |own| own.size)],
    };
    for n in own_sizes.into_iter().filter(|n| (1..=LARGEST_COUNTED).contains(n)) {
        if verdict(n)?.is_wrong() && has_a_count(harness, target, n)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn has_a_count(harness: &Harness, target: &Target, n: usize) -> Result<bool, Stop> {
    Ok(!target.probe(harness, n)?.transcript.count(n).values.is_empty())
}
