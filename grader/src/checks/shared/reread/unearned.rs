//! Output that looks right, or at least unclear, by chance; as that of a program which solves nothing does below n = 4.
//! Its other sizes tell.

use reader::{Listing, Style};

use super::SizeRun;
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::{self, Observation, listing};
use crate::subject::InputBehavior;

/// Why this output earns nothing, if that is so.
pub fn reason(run: SizeRun, finding: &Finding) -> Result<Option<&'static str>, Stop> {
    let SizeRun { n, seen, .. } = run;
    if !judge::has_solutions(n) && finding.verdict.is_right() && !answers_another_size(run)? {
        return Ok(Some(
            "This size has no solution, but the program finds none for any size, so that earns no points.",
        ));
    }
    if n == 1 && finding.verdict.is_right() && ignores_n(run)? {
        return Ok(Some("This is right for n = 1, but the program gives the same answer for every size."));
    }
    if finding.verdict.is_right() && run.target.only_states_a_count(run.context.harness) {
        return Ok(Some("This count is written into the source, which has no search that could find it."));
    }
    if finding.verdict.is_right() && solves_the_next_size(run)? {
        return Ok(Some("The program prints a board with one queen too many, here as for other sizes."));
    }
    // `[[0]]` reads as a queen in column 0.
    let is_a_zero = n == 1
        && seen.transcript.boards().iter().any(|it| matches!(it.style, Style::Vector(_)) && !it.one_based);
    let is_no_answer = (is_a_zero && prints_only_empty_boards(run)?)
        || (n < 4 && finding.cause == Some(Cause::UnclearOutput) && shows_no_solution(run)?);
    Ok(is_no_answer.then_some(
        "The grader sees no answer here, and the program prints no solution for larger sizes either.",
    ))
}

fn ignores_n(run: SizeRun) -> Result<bool, Stop> {
    Ok(match run.target.behavior {
        InputBehavior::IgnoresN { .. } => true,
        InputBehavior::NoAnswer => run.seen.lines().eq(run.probe(5)?.lines()),
        _ => false,
    })
}

/// "No solution" is only an answer from a program that has another for some size.
fn answers_another_size(run: SizeRun) -> Result<bool, Stop> {
    Ok((run.target.answers_sizes() && !prints_only_empty_boards(run)?)
        || run.judge_probe(4)?.verdict.is_right())
}

/// The first solution for 5, `[0, 2, 4, 1, 3]`, reads as one for 4 in an array that is indexed from 1. That for 6 does not.
fn solves_the_next_size(run: SizeRun) -> Result<bool, Stop> {
    let is_one_vector =
        matches!(run.seen.transcript.boards(), [only] if matches!(only.style, Style::Vector(_)));
    if !is_one_vector || run.n < 4 || run.judge_probe(5)?.verdict.is_right() {
        return Ok(false);
    }
    let other = run.probe(5)?;
    let unasked = Observation::new(other.outcome, other.limits, None)?;
    Ok(unasked.transcript.listings(6).iter().any(|it| listing::is_solution(it, 0)))
}

fn prints_only_empty_boards(run: SizeRun) -> Result<bool, Stop> {
    let is_empty = |n| {
        let transcript = run.probe(n)?.transcript;
        Ok::<_, Stop>(!transcript.boards().is_empty() && !transcript.has_answer())
    };
    Ok(run.target.takes_one_size() && is_empty(5)? && is_empty(6)?)
}

/// Stray digits may be the answer for a tiny board only where the program has a way of printing solutions.
fn shows_no_solution(run: SizeRun) -> Result<bool, Stop> {
    for n in [4, 5, 6] {
        let seen = run.probe(n)?;
        let has_a_solution =
            |listing: &Listing| (0..listing.boards.len()).any(|it| listing::is_solution(listing, it));
        if run.judge_probe(n)?.verdict != Verdict::WrongAnswer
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
