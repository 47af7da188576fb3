//! A program that asks for the square of a first queen is given one in the first row, where its search needs no special care.

use super::doubt::{Basis, Doubt, Sizes, Verdicts};
use super::fixed_size::own_size::CHESSBOARD;
use super::target::Target;
use crate::finding::{Cause, Caveat};
use crate::harness::{Harness, RunMode, RunSpec, Stop, or_unproven};
use crate::judge::{Task, listing};

/// Rows and columns from 0. Each square of a chessboard belongs to a solution.
const OTHER_SQUARES: [(usize, usize); 3] = [(1, 0), (3, 3), (7, 7)];

/// Its right answers wait for a person, where a queen in another row gives a wrong one.
pub fn doubt(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let Some(script) = target.method.script else { return Ok(None) };
    for (row, column) in OTHER_SQUARES {
        let Some(typed) = script.with_first_queen(CHESSBOARD, row, column) else { break };
        if or_unproven(is_wrong_with(harness, target, &typed))? && target.seems_right(harness, task)? {
            let lines = Vec::from_iter(typed.lines()).join(", ");
            let reason =
                format!("With its first queen in another row (the input `{lines}`), the program is wrong.");
            let doubt =
                Doubt::new(Caveat::new(Cause::NeedsInput, reason), &[Basis::Answers], Verdicts::Successes);
            return Ok(Some(Doubt { sizes: Sizes::WithSolutions, ..doubt }));
        }
    }
    Ok(None)
}

/// Whether it prints a board that is no solution, or says that there is none. It may turn the square down.
fn is_wrong_with(harness: &Harness, target: &Target, typed: &str) -> Result<bool, Stop> {
    let spec = target.spec(harness, CHESSBOARD, None, target.probe_time).in_mode(RunMode::Probe);
    let program = target.program_for(harness, CHESSBOARD)?;
    let seen = harness.observe(&program, &RunSpec { stdin: typed.to_owned(), ..spec })?;
    Ok(match seen.transcript.listings(CHESSBOARD).first() {
        Some(boards) => !listing::is_solution(boards, boards.boards.len() - 1),
        None => seen.transcript.count(CHESSBOARD).values.iter().eq(&[0]),
    })
}
