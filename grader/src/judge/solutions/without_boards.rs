//! The verdict on output that offers no board of the size that was asked for.

use std::collections::BTreeSet;

use reader::Shape;

use super::{MAX_SAMPLED_BYTES, Question, SIZE_OF_EXAMPLES, shows_the_first_queen};
use crate::assignment::LARGEST_COUNTED;
use crate::finding::{Cause, Finding};
use crate::judge::count::{self, Stated, there_are};
use crate::judge::{Observation, has_solutions, solution_count, trace};
use crate::text::plural;

const MAX_BOARD_SIGNS: usize = 6;

pub(super) fn judge(seen: &Observation, question: &Question) -> Finding {
    let (&Question { n, rules, .. }, transcript) = (question, &seen.transcript);
    let stated = if n > LARGEST_COUNTED { Stated::Missing } else { count::stated(transcript, n) };
    let board = transcript
        .boards()
        .iter()
        .filter(|_| !rules.mixed && !transcript.covers_several_sizes())
        .filter(|board| !shows_the_first_queen(seen, board, rules))
        .max_by_key(|board| usize::from(board.size) == n);
    let there = if n > LARGEST_COUNTED { "are solutions".to_owned() } else { there_are(solution_count(n)) };
    let are_empty = transcript.boards().iter().all(|board| trace::queens(transcript, board) == 0);
    let claims_nothing =
        !has_solutions(n) && question.answers_others && (are_empty || trace::is_printed(transcript, n));
    // A 0 that nothing calls a count, such as the first step of a trace, does not take back a board.
    let is_stray_zero = !has_solutions(n) && stated == Stated::Right && transcript.count(n).is_guess;
    let stated = if is_stray_zero && board.is_some() { Stated::Missing } else { stated };
    let finding = match (stated, board) {
        (Stated::Right, _) if !has_solutions(n) => {
            return Finding::pass("There is no solution, and the program says so.");
        }
        (Stated::Missing | Stated::Wrong { is_guess: true, .. }, Some(_)) if claims_nothing => {
            Finding::misformatted(
                "There is no solution. The program should say so, but prints only empty or unfinished boards.",
                question.output.form_share,
            )
        }
        // Where a program that follows n has no board to show, a longer list is likelier one of its arrays.
        (_, Some(board))
            if question.answers_others && !has_solutions(n) && usize::from(board.size) > SIZE_OF_EXAMPLES =>
        {
            Finding::review(format!(
                "There is no solution, and the program prints a list of {} numbers.",
                board.size
            ))
        }
        (_, Some(board)) if usize::from(board.size) != n && board.shape != Shape::Partial => Finding::wrong(
            format!("The program prints a board of {}, not of {n}.", plural(board.size, "queen")),
        ),
        (_, Some(board)) if usize::from(board.size) != n && are_empty && !question.answers_others => {
            Finding::wrong(format!("The program prints only an empty board, of {0} by {0}.", board.size))
        }
        (_, Some(board)) if usize::from(board.size) != n => Finding::review(format!(
            "The program prints a grid of {0} by {0}, which the grader cannot read as a board of {n}.",
            board.size
        )),
        (_, Some(_)) if !has_solutions(n) && transcript.boards().len() == 1 => {
            Finding::wrong("There is no solution, but the program prints a board and does not say so.")
        }
        (_, Some(_)) if !has_solutions(n) => Finding::review(
            "There is no solution; the program prints only unfinished boards, perhaps a trace of its search.",
        ),
        (_, Some(_)) => {
            Finding::wrong(format!("The program prints no board with all {} on it.", plural(n, "queen")))
        }
        _ if !rules.mixed && (transcript.may_hide_a_board(n) || has_a_long_line_of_boards(seen, n)) => {
            Finding::review("The output may hold boards, but in a style that the grader cannot read.")
        }
        (Stated::Missing, None) if !has_solutions(n) && transcript.says_found() => Finding::review(
            "There is no solution, and the program prints none, but it seems to say that it found one.",
        ),
        (Stated::Missing, None) if !has_solutions(n) && question.answers_others => {
            return Finding::pass("There is no solution, and the program prints none.");
        }
        (Stated::Wrong { message, is_guess: true }, None) if !has_solutions(n) && question.answers_others => {
            Finding::review(message)
                .needs_review(Cause::UnclearOutput, "A number in the output may be a count.")
        }
        (Stated::Right, None) if rules.count_only_share > 0.0 => {
            return Finding::misformatted(
                "The count is right, but the solutions are not listed.",
                1.0 - rules.count_only_share,
            );
        }
        (Stated::Right, None) => {
            Finding::wrong("The count is right, but the solutions themselves are not printed.")
        }
        (Stated::Unclear(message), None)
            if !has_solutions(n) || rules.count_only_share > 0.0 || transcript.count(n).values.len() > n =>
        {
            Finding::review(message)
        }
        (Stated::Wrong { message, is_guess: false }, None) => Finding::wrong(message),
        _ if !has_solutions(n) => {
            Finding::wrong("The program gives no answer, here or for sizes that have solutions.")
        }
        _ if seen.outcome.stdout.len() == 0 => {
            Finding::wrong(format!("The program prints nothing; there {there}."))
        }
        _ => Finding::wrong(format!("The program prints no solutions; there {there}.")),
    };
    finding.with(seen.printed())
}

/// Whether the output starts with a line that has room for a whole board, and repeats a few signs as boards do.
fn has_a_long_line_of_boards(seen: &Observation, n: usize) -> bool {
    let head = seen.outcome.stdout.head(MAX_SAMPLED_BYTES);
    let tail = &head[head.len().saturating_sub(n * n)..];
    let signs: BTreeSet<&u8> = tail.iter().collect();
    head.len() == MAX_SAMPLED_BYTES && !tail.contains(&b'\n') && (2..=MAX_BOARD_SIGNS).contains(&signs.len())
}
