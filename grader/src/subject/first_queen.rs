//! A program that asks for the square of a first queen is given one in the first row, where its search needs no special
//! care. So it is tried with her in later rows too.

use super::doubt::{Basis, Doubt, Sizes, Verdicts};
use super::fixed_size::own_size::CHESSBOARD;
use super::target::Target;
use crate::finding::{Cause, Caveat, Finding, Verdict};
use crate::harness::{Harness, RunMode, RunSpec, Stop};
use crate::judge::{Observation, Task, listing};

/// The verdict on a wrong board that a first queen in a later row leads to.
pub fn wrong_board(
    harness: &Harness,
    target: &Target,
    task: Task,
    n: usize,
) -> Result<Option<Finding>, Stop> {
    let wrong =
        runs(harness, target, n)?.into_iter().find(|seen| ends_with_a_solution(seen, n) == Some(false));
    Ok(wrong.map(|seen| (target.judge(harness, task, n, &seen), seen)).and_then(|(finding, seen)| {
        let message = format!("{}. {}", in_a_later_row(&seen), finding.message);
        (finding.verdict == Verdict::WrongAnswer).then_some(Finding { message, ..finding })
    }))
}

/// Whether the program is right with her in the first row, which proves the grader's guess, and prints a wrong board otherwise.
pub(super) fn is_mishandled(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    Ok(wrong_board(harness, target, task, CHESSBOARD)?.is_some() && target.seems_right(harness, task)?)
}

/// Where such a queen only gets no board, the program may turn her down, and a person decides what its answers are worth.
pub(super) fn doubt(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let runs = runs(harness, target, CHESSBOARD)?;
    let Some(seen) = runs.iter().find(|seen| ends_with_a_solution(seen, CHESSBOARD) != Some(true)) else {
        return Ok(None);
    };
    if is_mishandled(harness, target, task)? || !target.seems_right(harness, task)? {
        return Ok(None);
    }
    let reason = format!("{}, and gets no solution. With her in the first row:", in_a_later_row(seen));
    let doubt = Doubt::new(Caveat::new(Cause::NeedsInput, reason), &[Basis::Answers], Verdicts::Successes);
    Ok(Some(Doubt { sizes: Sizes::WithSolutions, ..doubt }))
}

/// The runs that end in time, for up to three squares of one solution. There are none where the program takes no row.
fn runs(harness: &Harness, target: &Target, n: usize) -> Result<Vec<Observation>, Stop> {
    let script = target.method.script.filter(|script| script.gives_a_first_queen() && n >= 4);
    let Some((script, first)) = script.and_then(|script| Some((script, reference::first::recorded(n)?)))
    else {
        return Ok(Vec::new());
    };
    let program = match target.program_for(harness, n) {
        Err(Stop::Verdict(_)) => return Ok(Vec::new()),
        program => program?,
    };
    let spec = target.spec(harness, n, None, target.probe_time).in_mode(RunMode::Probe);
    let mut runs = Vec::new();
    for row in [1, n / 2, n - 1] {
        // A search that overlooks her finds the first solution, so she stands in its mirror image.
        let column = n - usize::from(first.position.columns()[row]);
        let Some(stdin) = script.with_first_queen(n, row, column) else { break };
        runs.push(harness.observe(&program, &RunSpec { stdin, ..spec.clone() })?);
    }
    runs.retain(|seen| !seen.was_stopped());
    Ok(runs)
}

/// None where it prints no whole board.
fn ends_with_a_solution(seen: &Observation, n: usize) -> Option<bool> {
    let listings = seen.transcript.listings(n);
    (!listings.is_empty()).then(|| listings.iter().any(|it| listing::is_solution(it, it.boards.len() - 1)))
}

fn in_a_later_row(seen: &Observation) -> String {
    let lines = Vec::from_iter(seen.given.stdin.lines()).join(", ");
    format!("The input `{lines}` puts the first queen in a later row")
}
