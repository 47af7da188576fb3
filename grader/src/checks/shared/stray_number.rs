//! Bare numbers that a program's other sizes show not to be its count, such as the result of another exercise.

use crate::checks::Context;
use crate::harness::Stop;
use crate::judge::count::{self, Stated};
use crate::judge::{Observation, Task, solution_count};
use crate::run::Output;
use crate::subject::Target;

/// No two of these have the same number of solutions.
const COMPARED_SIZES: [usize; 2] = [5, 6];
/// The smallest size whose count is far from any number of threads, rows or seconds.
const TELLING_SIZE: usize = 8;

/// The run without such numbers, where it has any.
pub fn removed(
    context: &Context,
    target: &Target,
    task: Task,
    n: usize,
    seen: &Observation,
) -> Result<Option<Observation>, Stop> {
    match without_a_constant(context, target, task, n, seen)? {
        None => without_small_numbers(context, target, n, seen),
        found => Ok(found),
    }
}

/// Beside a count in words, lone numbers that stay no larger than n while that count grows are something else.
fn without_small_numbers(
    context: &Context,
    target: &Target,
    n: usize,
    seen: &Observation,
) -> Result<Option<Observation>, Stop> {
    let lone = |line: &str| line.trim().parse::<u128>().ok();
    let count = seen.transcript.count(n);
    if count.values.len() < 2
        || !count.is_alone
        || !target.takes_one_size()
        || !seen.transcript.boards().is_empty()
    {
        return Ok(None);
    }
    let without = |seen: &Observation, n: usize| {
        let is_small = |line: &String| lone(line).is_some_and(|number| number <= n as u128);
        let lines = seen.lines().map(|line| if is_small(&line) { String::new() } else { line });
        context.harness.read_as_stdout(
            seen,
            Output::of(Vec::from_iter(lines).join("\n").as_bytes())?,
            Some(n),
        )
    };
    let larger = target.probe(context.harness, TELLING_SIZE)?;
    let lone_numbers = |seen: &Observation| Vec::from_iter(seen.lines().filter_map(|line| lone(&line)));
    let is_shown = lone_numbers(&larger).len() == lone_numbers(seen).len()
        && !lone_numbers(&larger).contains(&solution_count(TELLING_SIZE))
        && count::stated(&without(&larger, TELLING_SIZE)?.transcript, TELLING_SIZE) == Stated::Right;
    is_shown.then(|| without(seen, n)).transpose()
}

/// One that is the same whatever n is, where the assignment asks for boards and not for their count. A 0 stays, since it is
/// likelier a counter that never goes up.
fn without_a_constant(
    context: &Context,
    target: &Target,
    task: Task,
    n: usize,
    seen: &Observation,
) -> Result<Option<Observation>, Stop> {
    let count = seen.transcript.count(n);
    let is_optional = matches!(task, Task::List(rules) if rules.count_share == 0.0 && !rules.mixed);
    let Some(number) = count
        .values
        .first()
        .filter(|&&number| number > 0 && is_optional && count.is_alone && target.answers_sizes())
    else {
        return Ok(None);
    };
    for size in COMPARED_SIZES {
        let other = target.probe(context.harness, size)?.transcript.count(size);
        if !other.is_alone || other.values != count.values {
            return Ok(None);
        }
    }
    let (number, mut lines) = (number.to_string(), Vec::from_iter(seen.lines()));
    let Some(line) = lines.iter_mut().rfind(|line| line.trim() == number) else { return Ok(None) };
    line.clear();
    Ok(Some(context.harness.read_as_stdout(seen, Output::of(lines.join("\n").as_bytes())?, Some(n))?))
}
