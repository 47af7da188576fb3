//! A bare number that a program prints whatever n is, such as the result of another exercise, is not its count.

use crate::checks::Context;
use crate::harness::Stop;
use crate::judge::{Observation, Task};
use crate::run::Output;
use crate::subject::Target;

/// No two of these have the same number of solutions.
const COMPARED_SIZES: [usize; 2] = [5, 6];

/// The run without such a number, where the assignment asks for boards and not for their count. A 0 stays, since it is
/// likelier a counter that never goes up.
pub fn removed(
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
