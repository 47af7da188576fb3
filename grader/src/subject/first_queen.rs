//! A program that asks for the square of a first queen is given one in the first row, where its search needs no special care.

use super::doubt::{Basis, Doubt, Sizes, Verdicts};
use super::fixed_size::own_size::CHESSBOARD;
use super::target::Target;
use crate::finding::{Cause, Caveat};
use crate::harness::{Harness, RunMode, RunSpec, Stop, or_unproven};
use crate::judge::{Task, listing};

/// Rows and columns from 0. Each square of a chessboard belongs to a solution.
const OTHER_SQUARES: [(usize, usize); 3] = [(1, 0), (3, 3), (7, 7)];

/// Where a queen in another row leads to a wrong answer, a person decides what the right answers are worth.
pub fn doubt(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let Some(script) = target.method.script else { return Ok(None) };
    for (row, column) in OTHER_SQUARES {
        let Some(typed) = script.with_first_queen(CHESSBOARD, row, column) else { break };
        if or_unproven(finds_no_solution(harness, target, &typed))? && target.seems_right(harness, task)? {
            let lines = Vec::from_iter(typed.lines()).join(", ");
            let reason = format!(
                "The input `{lines}` puts the first queen in a later row, and gets no solution. With her in the first row:"
            );
            let doubt =
                Doubt::new(Caveat::new(Cause::NeedsInput, reason), &[Basis::Answers], Verdicts::Successes);
            return Ok(Some(Doubt { sizes: Sizes::WithSolutions, ..doubt }));
        }
    }
    Ok(None)
}

fn finds_no_solution(harness: &Harness, target: &Target, typed: &str) -> Result<bool, Stop> {
    let spec = target.spec(harness, CHESSBOARD, None, target.probe_time).in_mode(RunMode::Probe);
    let program = target.program_for(harness, CHESSBOARD)?;
    let seen = harness.observe(&program, &RunSpec { stdin: typed.to_owned(), ..spec })?;
    let listings = seen.transcript.listings(CHESSBOARD);
    Ok(!seen.was_stopped() && !listings.iter().any(|it| listing::is_solution(it, it.boards.len() - 1)))
}
