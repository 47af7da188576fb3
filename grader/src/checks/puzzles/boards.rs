//! Answers that are boards: one, the first, or all of a puzzle's solutions.

use std::collections::BTreeSet;

use reader::{Listing, Shape, Style};
use reference::{Cell, Format, Position};

use super::{Answer, Expected, Puzzle, Puzzles, draw, the};
use crate::finding::{Cause, Detail, Finding, Verdict};
use crate::judge::Observation;
use crate::judge::count::there_are;
use crate::judge::listing::position;
use crate::text;

/// A board of the output. It has no position where it lacks exactly one queen in each row.
struct Printed {
    line: u32,
    position: Option<Position>,
}

pub(super) fn judge(check: &Puzzles, seen: &Observation, puzzles: &[Puzzle]) -> Finding {
    let (n, by_column) = (puzzles[0].board.n(), check.by_column == Some(true));
    let listings = seen.transcript.listings(n);
    let verdict = |listing: &Listing, by_column| in_turn(check, &printed(listing, by_column), puzzles);
    let Some((longest, others)) = listings.split_first() else {
        let finding = in_turn(check, &[], puzzles).with(seen.printed());
        return match finding.verdict.is_wrong() && seen.transcript.may_hide_a_board(n) {
            true => finding.needs_review(
                Cause::UnclearOutput,
                "The output may hold boards, but in a style that the grader cannot read.",
            ),
            false => finding,
        };
    };
    let finding = verdict(longest, by_column);
    let passes = |listing: &Listing| verdict(listing, by_column).verdict == Verdict::Pass;
    // A few of the solutions again in another style do no harm.
    let is_harmless = |listing: &Listing| {
        let solves_one = |board: &Printed| {
            board
                .position
                .as_ref()
                .is_some_and(|it| puzzles.iter().any(|puzzle| puzzle.board.is_solved_by(it)))
        };
        printed(listing, by_column).iter().all(solves_one)
    };
    let finding = match finding.verdict {
        Verdict::Pass if others.iter().all(is_harmless) => return finding,
        Verdict::Pass => Finding::review("The boards are right in one style, but not in another."),
        _ if others.iter().any(passes) => finding.needs_review(Cause::UnclearOutput, "The boards are right in one style, but not in another."),
        _ if check.by_column.is_none() && is_list(longest) && is_right_by_column(check, longest, puzzles) => {
            finding.needs_review(Cause::UnclearOutput, "The answer is right if its numbers give columns before rows, and the assignment does not say which is meant.")
        }
        _ if seen.transcript.has_unread_grid(n) && printed(longest, by_column).len() < puzzles.iter().map(due).sum() => {
            finding.needs_review(Cause::UnclearOutput, "Some rows of the output did not make a board that the grader could read.")
        }
        _ => finding,
    };
    finding.with(seen.printed())
}

/// Whether its boards are numbers, which can be meant by row or by column, and not pictures.
fn is_list(listing: &Listing) -> bool {
    !listing.boards[0].is_grid()
}

fn is_right_by_column(check: &Puzzles, listing: &Listing, puzzles: &[Puzzle]) -> bool {
    let check = Puzzles { by_column: Some(true), ..check.clone() };
    let reordered =
        |puzzle: &Puzzle| if due(puzzle) == 0 { puzzle.clone() } else { check.solve(puzzle.board.clone()) };
    in_turn(&check, &printed(listing, true), &puzzles.iter().map(reordered).collect::<Vec<_>>()).verdict
        == Verdict::Pass
}

fn printed(listing: &Listing, by_column: bool) -> Vec<Printed> {
    // `1 2 3 4` above a table numbers its columns.
    let is_heading = |index: usize| {
        matches!(listing.boards[index].style, Style::Vector(_))
            && listing.columns(index).iter().copied().eq(1..=listing.boards[index].size)
    };
    let board = |index: usize| {
        let columns = if by_column && is_list(listing) {
            transposed(listing.columns(index))
        } else {
            listing.columns(index).to_vec()
        };
        let is_whole = listing.boards[index].shape == Shape::Full && !columns.contains(&0);
        Printed { line: listing.boards[index].line, position: is_whole.then(|| position(&columns)) }
    };
    let all = 0..listing.boards.len();
    let has_rows = !all.clone().all(is_heading);
    all.filter(|&index| !(has_rows && is_heading(index))).map(board).collect()
}

/// Each column's row, from each row's column. A column with no queen gets 0.
pub(super) fn transposed(columns: &[u8]) -> Vec<u8> {
    let mut rows = vec![0; columns.len()];
    (1..)
        .zip(columns)
        .filter(|&(_, &column)| column > 0)
        .for_each(|(row, &column)| rows[usize::from(column) - 1] = row);
    rows
}

/// How many boards the puzzle's answer has.
fn due(puzzle: &Puzzle) -> usize {
    if let Expected::Boards(solutions) = &puzzle.expected { solutions.len() } else { 1 }
}

/// Each puzzle takes as many boards as its answer has, and the last takes the rest.
fn in_turn(check: &Puzzles, mut boards: &[Printed], puzzles: &[Puzzle]) -> Finding {
    for (place, puzzle) in puzzles.iter().enumerate() {
        let taken = if place + 1 == puzzles.len() { boards.len() } else { due(puzzle).min(boards.len()) };
        let (own, rest) = boards.split_at(taken);
        if let Some(finding) = flaw(check, own, puzzle, &the(place, puzzles)) {
            return finding;
        }
        boards = rest;
    }
    Finding::pass("Every board is right.")
}

/// `the` starts a sentence about this puzzle.
fn flaw(check: &Puzzles, boards: &[Printed], puzzle: &Puzzle, the: &str) -> Option<Finding> {
    let solves = |board: &Printed| board.position.as_ref().is_some_and(|it| puzzle.board.is_solved_by(it));
    if let Some(bad) = boards.iter().find(|board| !solves(board)) {
        let (cause, picture) = why_no_solution(bad, puzzle, check.base);
        let none = if due(puzzle) == 0 { " The puzzle has no solution." } else { "" };
        let finding =
            Finding::wrong(format!("{the} board on line {} of the output {cause}.{none}", bad.line))
                .with(picture);
        let (last, earlier) = boards.split_last()?;
        return Some(match check.answer != Answer::All && solves(last) && !earlier.iter().any(solves) {
            true => finding.needs_review(
                Cause::UnclearOutput,
                "The last board is a solution, and those before it may be steps on the way.",
            ),
            false => finding,
        });
    }
    let positions: Vec<&Position> = boards.iter().filter_map(|board| board.position.as_ref()).collect();
    let distinct: BTreeSet<&Position> = positions.iter().copied().collect();
    let show = |title: &str, solution: &Position| {
        draw(title, &puzzle.board, |row, column| {
            (usize::from(solution.columns()[row]) == column + 1).then_some(" Q ")
        })
    };
    let wrong = |does: String| Finding::wrong(format!("{the} program {does}."));
    Some(match (&puzzle.expected, check.answer) {
        (Expected::Boards(due), Answer::All) => {
            match due.iter().find(|solution| !distinct.contains(solution)) {
                Some(missing) if distinct.is_empty() => {
                    wrong(format!("prints no board, but there {}", there_are(due.len() as u128)))
                        .with([show("A solution; * is blocked", missing)])
                }
                Some(missing) => wrong(format!("prints {} of the {} solutions", distinct.len(), due.len()))
                    .with([show("One that is missing; * is blocked", missing)]),
                None if positions.len() > due.len() => wrong(format!(
                    "prints {} for {}, so one is repeated",
                    text::plural(positions.len(), "board"),
                    text::plural(due.len(), "solution")
                )),
                None if check.ordered && !positions.iter().copied().eq(due) => {
                    wrong("prints every solution, but not in lexicographic order".to_owned())
                }
                None => return None,
            }
        }
        _ if due(puzzle) == 0 => return None,
        _ if distinct.is_empty() => wrong("prints no board, but the puzzle has a solution".to_owned())
            .with([draw("The puzzle; * is blocked, and Q is given", &puzzle.board, |_, _| None)]),
        _ if distinct.len() > 1 => {
            wrong(format!("prints {} solutions, where the assignment asks for one", distinct.len()))
        }
        (Expected::Boards(first), _) if *positions[0] != first[0] => {
            let written = |solution| Format::Vector.render(solution).trim_end().to_owned();
            wrong(format!(
                "prints the solution {}, but the first is {}",
                written(positions[0]),
                written(&first[0])
            ))
            .with([show("The first solution; * is blocked", &first[0])])
        }
        _ => return None,
    })
}

/// Rows and columns are numbered from `base`, as the input numbers them.
fn why_no_solution(
    printed: &Printed,
    Puzzle { board, .. }: &Puzzle,
    base: usize,
) -> (String, Option<Detail>) {
    let Some(position) = &printed.position else {
        return ("does not have exactly one queen in each row and column".to_owned(), None);
    };
    let has_queen = |row: usize, column: usize| usize::from(position.columns()[row]) == column + 1;
    let marked = |legend: &str, square: (usize, usize), mark: &'static str| {
        Some(draw(&format!("The program's board; {legend}"), board, |row, column| {
            match board.get(row, column) {
                _ if (row, column) == square => Some(mark),
                _ if has_queen(row, column) => Some(" Q "),
                Cell::Given => Some(" . "),
                _ => None,
            }
        }))
    };
    let place = |(row, column): (usize, usize)| {
        format!("row {}, column {} (counted from {base})", row + base, column + base)
    };
    if let Some(square) = board.squares(Cell::Blocked).find(|&(row, column)| has_queen(row, column)) {
        return (
            format!("has a queen on the blocked square at {}", place(square)),
            marked("[X] is the queen on a blocked square", square, "[X]"),
        );
    }
    if let Some(square) = board.squares(Cell::Given).find(|&(row, column)| !has_queen(row, column)) {
        return (
            format!("lacks the given queen at {}", place(square)),
            marked("[?] is where the given queen belongs", square, "[?]"),
        );
    }
    ("has two queens that attack each other".to_owned(), Some(Detail::board("The program's board", position)))
}
