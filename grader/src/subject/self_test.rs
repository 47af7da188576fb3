//! A `main` that reads nothing may only test the function that has the answers.

use super::discovery::Discovery;
use super::doubt::Doubt;
use super::fixed_size::{self, own_size::OwnSize, sweep};
use super::probe::{self, Answer, Prober};
use super::target::{InputBehavior, Target};
use crate::assignment::LARGEST_COUNTED;
use crate::build::Program;
use crate::finding::{Cause, Caveat};
use crate::harness::{Harness, Stop, or_unproven};
use crate::judge::{Observation, Task, solution_count};

/// The sizes that a test is likely to try, and whose counts do not turn up by chance.
const TRIED_SIZES: std::ops::RangeInclusive<usize> = 7..=13;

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

/// Of a `main` and its function, the one that is passed over may count right. The function may count for `main` in a way of
/// its own, such as for half the board; and the one number of a `main` that reads nothing may be that of the tests that passed.
pub fn doubt(
    discovery: &Discovery,
    target: &Target,
    main: Option<&Program>,
    task: Task,
) -> Result<Option<Doubt>, Stop> {
    let harness = discovery.harness;
    let probes_earned = |target: &Target| {
        let earns = |n| Ok::<_, Stop>(usize::from(target.judge_probe(harness, task, n)?.earned > 0.0));
        probe::SIZES.into_iter().map(earns).sum::<Result<usize, _>>()
    };
    let found = match (target.is_function, &target.behavior, main) {
        (true, _, Some(main)) if probes_earned(target)? == 0 => discovery.target_of(main.clone()).map(Some),
        (false, InputBehavior::IgnoresN { reads_no_size: true }, _) => {
            discovery.stand_in(Prober::quick(harness)).map(|found| found.map(|it| it.target))
        }
        _ => return Ok(None),
    };
    let other = match found {
        Ok(Some(other)) => other,
        Ok(None) | Err(Stop::Verdict(_)) => return Ok(None),
        Err(error) => return Err(error),
    };
    let is_right = or_unproven(probes_earned(&other).map(|earned| earned == probe::SIZES.len()))?;
    let reason =
        format!("The grader chose {}, but {} gives right counts.", target.program.name, other.program.name);
    Ok(is_right.then(|| Doubt::of_failed_runs(Caveat::new(Cause::WhichProgram, reason))))
}

fn can_be_resized(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    let is_right = |n| Ok::<_, Stop>(target.judge_probe(harness, task, n)?.verdict.is_right());
    match target.behavior {
        InputBehavior::LoopsOverSizes => match sweep::one_size_at_a_time(harness, target)? {
            Some(narrowed) => narrowed.seems_right(harness, task),
            None => Ok(false),
        },
        _ if !target.takes_one_size() => Ok(false),
        _ => {
            // A `main` may draw a board of one size, and count those of another, which is then right by chance.
            let counts = |n| Ok::<_, Stop>(Answer::of(&target.probe(harness, n)?, n).counts);
            let [small, large] = probe::SIZES;
            let is_stuck = !counts(small)?.is_empty() && counts(small)? == counts(large)?;
            Ok(!is_stuck && (is_right(small)? || is_right(large)?))
        }
    }
}

fn prints_a_wrong_count(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    let small = probe::SIZES[0];
    let seen = target.probe(harness, small)?;
    // The right count among its other numbers may be the one that it means.
    let is_wrong = |n, seen: &Observation| {
        (1..=LARGEST_COUNTED).contains(&n)
            && !seen.transcript.count(n).values.is_empty()
            && target.judge(harness, task, n, seen).verdict.is_wrong()
            && !seen.transcript.mentions(solution_count(n))
    };
    let own = match &target.behavior {
        InputBehavior::LoopsOverSizes => {
            // Beside boards, any number of a table may pass for a count, and so may a row of a tiny board.
            let is_plain = |n| {
                let count = seen.transcript.count(n);
                seen.transcript.boards().is_empty() || (n >= 4 && count.values.len() == 1 && !count.is_guess)
            };
            let sizes = seen.transcript.sizes();
            let counts = Vec::from_iter(sizes.iter().flat_map(|&n| seen.transcript.count(n).values));
            // The only count among boards of several sizes need not belong to the nearest.
            let is_anothers = |count| TRIED_SIZES.map(solution_count).any(|due| due == count);
            let is_lone = counts.len() == 1 && counts.into_iter().all(is_anothers);
            return Ok(!is_lone && sizes.iter().any(|&n| is_plain(n) && is_wrong(n, &seen)));
        }
        InputBehavior::FixedSize(constant) if !constant.is_loop() => constant.value,
        _ => OwnSize::of(harness, &seen, task)?.map_or(small, |own| own.size),
    };
    Ok((1..=LARGEST_COUNTED).contains(&own) && is_wrong(own, &target.probe(harness, own)?))
}
