//! A `main` that reads nothing may only test the function that has the answers.

use super::fixed_size::{self, own_size::OwnSize, sweep};
use super::probe;
use super::target::{InputBehavior, Target};
use crate::assignment::LARGEST_COUNTED;
use crate::finding::Verdict;
use crate::harness::{Harness, Stop, or_unproven};
use crate::judge::{Task, solution_count};

/// Whether the program cannot be made to answer other sizes than its own. One that prints a wrong count as it was handed in
/// is not let off by a function that is right.
pub fn may_be_one(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    if target.is_function || !fixed_size::reads_nothing(harness, &target.program) {
        return Ok(false);
    }
    if target.is_silent() {
        return Ok(true);
    }
    let is_resizable = or_unproven(can_be_resized(harness, target, task))?;
    Ok(!is_resizable && !prints_a_wrong_count(harness, target, task)?)
}

fn can_be_resized(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    let is_right = |n| Ok::<_, Stop>(target.judge_probe(harness, task, n)?.verdict.is_right());
    match target.behavior {
        InputBehavior::LoopsOverSizes => match sweep::one_size_at_a_time(harness, target)? {
            Some(narrowed) => narrowed.seems_right(harness, task),
            None => Ok(false),
        },
        _ => Ok(target.takes_one_size() && (is_right(probe::SIZES[0])? || is_right(probe::SIZES[1])?)),
    }
}

fn prints_a_wrong_count(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    // The verdict, where the output has a count for the size.
    let verdict = |n| {
        let seen = target.probe(harness, n)?;
        let has_a_count = !seen.transcript.count(n).values.is_empty();
        Ok::<_, Stop>(has_a_count.then(|| target.judge(harness, task, n, &seen).verdict))
    };
    let small = probe::SIZES[0];
    let seen = target.probe(harness, small)?;
    let own_sizes = match &target.behavior {
        InputBehavior::FixedSize(constant) if !constant.is_loop() => vec![constant.value],
        // A layout that is unclear at one size may be misread at the others.
        InputBehavior::LoopsOverSizes if verdict(small)? == Some(Verdict::NeedsReview) => Vec::new(),
        InputBehavior::LoopsOverSizes => Vec::from_iter(seen.transcript.sizes().iter().copied()),
        _ => vec![OwnSize::of(harness, &seen, task)?.map_or(small, |own| own.size)],
    };
    for n in own_sizes.into_iter().filter(|n| (1..=LARGEST_COUNTED).contains(n)) {
        // The right count among its other numbers may be the one that it means.
        if verdict(n)?.is_some_and(Verdict::is_wrong)
            && !target.probe(harness, n)?.transcript.mentions(solution_count(n))
        {
            return Ok(true);
        }
    }
    Ok(false)
}
