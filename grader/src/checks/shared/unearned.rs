//! Below n = 4, a program that solves nothing looks right, or at least unclear. Its larger sizes tell.

use reader::{Listing, Style};

use crate::checks::Context;
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::{self, Observation, Task, listing};
use crate::subject::Target;

/// Why this output earns nothing, if that is so.
pub fn reason(
    context: &Context,
    target: &Target,
    task: Task,
    n: usize,
    finding: &Finding,
    seen: &Observation,
) -> Result<Option<&'static str>, Stop> {
    if !judge::has_solutions(n) && finding.verdict.is_right() && !answers_another_size(context, target, task)?
    {
        return Ok(Some(
            "This size has no solution, but the program finds none for any size, so that earns no points.",
        ));
    }
    // `[[0]]` reads as a queen in column 0.
    let is_a_zero = n == 1
        && seen.transcript.boards().iter().any(|it| matches!(it.style, Style::Vector(_)) && !it.one_based);
    let is_no_answer = (is_a_zero && prints_only_empty_boards(context, target)?)
        || (n < 4
            && finding.cause == Some(Cause::UnclearOutput)
            && shows_no_solution(context, target, task)?);
    Ok(is_no_answer.then_some(
        "The grader sees no answer here, and the program prints no solution for larger sizes either.",
    ))
}

/// "No solution" is only an answer from a program that has another for some size.
fn answers_another_size(context: &Context, target: &Target, task: Task) -> Result<bool, Stop> {
    Ok((target.answers_sizes() && !prints_only_empty_boards(context, target)?)
        || target.judge_probe(context.harness, task, 4)?.verdict.is_right())
}

fn prints_only_empty_boards(context: &Context, target: &Target) -> Result<bool, Stop> {
    let is_empty = |n| {
        let transcript = target.probe(context.harness, n)?.transcript;
        Ok::<_, Stop>(!transcript.boards().is_empty() && !transcript.has_answer())
    };
    Ok(target.takes_one_size() && is_empty(5)? && is_empty(6)?)
}

/// Stray digits may be the answer for a tiny board only where the program has a way of printing solutions.
fn shows_no_solution(context: &Context, target: &Target, task: Task) -> Result<bool, Stop> {
    for n in [4, 5, 6] {
        let seen = target.probe(context.harness, n)?;
        let has_a_solution =
            |listing: &Listing| (0..listing.boards.len()).any(|it| listing::is_solution(listing, it));
        if target.judge_probe(context.harness, task, n)?.verdict != Verdict::WrongAnswer
            || seen
                .transcript
                .sizes()
                .iter()
                .any(|&size| seen.transcript.listings(size).iter().any(has_a_solution))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
