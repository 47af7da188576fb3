//! Whether a list of boards is the solutions, and if not, how it differs.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use reader::{Listing, Shape, Style};
use reference::{Attack, Format, Line, Position};

use super::ListingRules;
use super::solutions::Question;
use super::{Observation, diff, solution_count};
use crate::assignment::{Boards, Form};
use crate::finding::{Detail, Fault, Finding};
use crate::text::plural;

const MAX_NAMED: usize = 3;

pub(super) enum Flaw {
    /// Each index is a place in the listing.
    Illegal {
        first: usize,
        how_many: usize,
    },
    Repeated {
        first: usize,
        again: usize,
    },
    Missing,
    TooMany,
    Misplaced {
        first: usize,
    },
    /// Only the first few were asked for, and this board is not the solution that is due in its place.
    NotAmongFirst {
        place: usize,
        due: Position,
    },
}

/// Boards that are legal, distinct and as many as there are solutions are the solutions, so a right
/// listing never has to be set beside the reference's.
pub(super) fn flaw(listing: &Listing, n: usize, rules: &ListingRules) -> Option<Flaw> {
    let all = 0..listing.boards.len();
    let mut illegal = all.clone().filter(|&index| !is_solution(listing, index));
    if !listing.is_plainly_free_of_attacks()
        && let Some(first) = illegal.next()
    {
        return Some(Flaw::Illegal { first, how_many: 1 + illegal.count() });
    }
    if all.len() == 1 && rules.boards != Boards::All {
        return None;
    }
    let misplaced = listing.first_out_of_order();
    if misplaced.is_some() {
        let order = sorted(listing);
        let twins = order.windows(2).filter(|pair| listing.columns(pair[0]) == listing.columns(pair[1]));
        if let Some(pair) = twins.min_by_key(|pair| pair[1]) {
            return Some(Flaw::Repeated { first: pair[0], again: pair[1] });
        }
    }
    match (all.len() as u128).cmp(&boards_due(n, rules)) {
        Ordering::Greater => Some(Flaw::TooMany),
        Ordering::Less => Some(Flaw::Missing),
        Ordering::Equal if !rules.ordered => None,
        Ordering::Equal if rules.first.is_none() => misplaced.map(|first| Flaw::Misplaced { first }),
        Ordering::Equal => {
            let mut firsts = all.zip(reference::solutions(n).ok()?);
            let (place, due) = firsts.find(|(place, due)| listing.columns(*place) != due.columns())?;
            Some(Flaw::NotAmongFirst { place, due })
        }
    }
}

/// Whether the listing's boards, which must all be legal, give each solution just once when they are rotated and reflected.
pub(super) fn has_one_of_each_class(listing: &Listing, n: usize) -> bool {
    let images = |index: usize| {
        let columns = listing.columns(index).to_vec();
        let mut rows = vec![0; n];
        (1..).zip(&columns).for_each(|(row, &column)| rows[usize::from(column) - 1] = row);
        let mirrored = |image: Vec<u8>| [image.iter().map(|column| n as u8 + 1 - column).collect(), image];
        let flipped = |image: Vec<u8>| [image.iter().rev().copied().collect(), image];
        BTreeSet::from_iter([columns, rows].into_iter().flat_map(mirrored).flat_map(flipped))
    };
    // Nearly every class has eight solutions. At n = 4 there is one class, and one board needs no such test.
    if !(solution_count(n) / 8..=solution_count(n) / 4).contains(&(listing.boards.len() as u128)) {
        return false;
    }
    let mut all = BTreeSet::new();
    (0..listing.boards.len()).flat_map(images).all(|image| all.insert(image))
        && all.len() as u128 == solution_count(n)
}

/// How many boards a listing of several must have.
fn boards_due(n: usize, rules: &ListingRules) -> u128 {
    match rules.boards {
        Boards::One | Boards::Last => 1,
        Boards::All | Boards::Either => {
            solution_count(n).min(rules.first.map_or(u128::MAX, |first| first as u128))
        }
    }
}

pub fn is_solution(listing: &Listing, index: usize) -> bool {
    listing.boards[index].shape == Shape::Full && position(listing.columns(index)).is_legal()
}

/// A board's queens as a position. Rows after an empty one are left out, since positions have no gaps.
pub fn position(columns: &[u8]) -> Position {
    let placed = columns.iter().take_while(|&&column| column != 0).copied();
    Position::new(placed.chain(std::iter::repeat(0)).take(columns.len()).collect())
        .expect("the reader keeps queens on the board")
}

fn sorted(listing: &Listing) -> Vec<usize> {
    let mut order: Vec<usize> = (0..listing.boards.len()).collect();
    order.sort_by_key(|&index| listing.columns(index));
    order
}

/// A solution on one line, in the terms that the student used.
fn written(listing: &Listing, columns: &[u8]) -> String {
    let format = if matches!(listing.boards[0].style, Style::Pairs | Style::QueenPerLine) {
        Format::Coords
    } else {
        Format::Vector
    };
    format.render(&position(columns)).trim_end().to_owned()
}

/// The number of the top row: the assignment's, or the student's own where the assignment has none.
pub(super) fn first_row(form: Form, counts_from_one: bool) -> usize {
    match form {
        Form::Coords => 0,
        Form::Vector => 1,
        _ => usize::from(counts_from_one),
    }
}

/// A clause that follows "The board".
pub(super) fn describe(attack: Attack, base: usize) -> String {
    let line = if attack.line == Line::Column { "in one column" } else { "on one diagonal" };
    format!(
        "has the queens of rows {} and {} {line} (counting from {base})",
        attack.rows.0 + base,
        attack.rows.1 + base
    )
}

/// Why one board is no solution, with its picture.
pub(super) fn illegal(
    seen: &Observation,
    listing: &Listing,
    index: usize,
    form: Form,
) -> (String, Vec<Detail>) {
    let (board, position) = (listing.boards[index], position(listing.columns(index)));
    let Some(attack) = position.attack().filter(|_| board.shape == Shape::Full) else {
        return (
            "does not have exactly one queen in each row".to_owned(),
            seen.quote(board).into_iter().collect(),
        );
    };
    let base = first_row(form, board.one_based || board.is_grid());
    (
        describe(attack, base),
        vec![Detail::board(format!("The board on line {} of the output", board.line), &position)],
    )
}

pub(super) fn explain(flaw: &Flaw, seen: &Observation, listing: &Listing, question: &Question) -> Finding {
    let &Question { n, rules, output, .. } = question;
    let (listed, line) = (listing.boards.len(), |index: usize| listing.boards[index].line);
    let board = |index: usize| written(listing, listing.columns(index));
    let finding = match *flaw {
        Flaw::Illegal { first, how_many } => {
            let (cause, picture) = illegal(seen, listing, first, output.form);
            let message = match how_many {
                _ if !super::has_solutions(n) => {
                    format!("There is no solution, yet the program prints a board, which {cause}.")
                }
                1 => format!("The board on line {} of the output {cause}.", line(first)),
                _ => format!(
                    "{how_many} of the {listed} boards are not solutions: the one on line {} of the output {cause}.",
                    line(first)
                ),
            };
            Finding::wrong(message).with(picture)
        }
        Flaw::Repeated { first, again } => {
            let is_one_board = listed > 2 && (1..listed).all(|index| listing.columns(index) == listing.columns(0));
            Finding::wrong(format!(
                "The solution {} is repeated: it is on lines {} and {} of the output.",
                board(first),
                line(first),
                line(again)
            ))
            .because(is_one_board.then_some(Fault::SharedBoard))
        }
        Flaw::Missing if rules.first.is_none() => {
            let absent: Vec<String> = missing(listing, n)
                .take(MAX_NAMED)
                .map(|solution| written(listing, solution.columns()))
                .collect();
            let short = solution_count(n) - listed as u128;
            let more = if short > MAX_NAMED as u128 { " and more" } else { "" };
            Finding::wrong(format!(
                "The program prints {listed} of the {} solutions; missing: {}{more}.",
                solution_count(n),
                absent.join(", ")
            ))
        }
        Flaw::TooMany | Flaw::Missing => {
            let due = match boards_due(n, rules) {
                1 => "one".to_owned(),
                due => due.to_string(),
            };
            Finding::wrong(format!("The program prints {}, where the assignment asks for {due}.", plural(listed, "board")))
        }
        Flaw::Misplaced { first } => Finding::wrong(format!(
            "All solutions are there, but not in lexicographic (dictionary) order: {} on line {} of the output belongs before {}.",
            board(first),
            line(first),
            board(first - 1)
        ))
        .earning(0.5),
        Flaw::NotAmongFirst { place, ref due } => Finding::wrong(format!(
            "The boards are solutions, but not the first ones in lexicographic (dictionary) order: line {} of the output has {}, where {} is due.",
            line(place),
            board(place),
            written(listing, due.columns())
        ))
        .earning(0.5),
    };
    let wants_all =
        rules.may_list_all() && (rules.boards == Boards::All || listed > 1) && super::has_solutions(n);
    finding.with(
        wants_all.then(|| against_reference(listing, n, matches!(flaw, Flaw::Misplaced { .. }))).flatten(),
    )
}

fn missing(listing: &Listing, n: usize) -> impl Iterator<Item = Position> {
    let order = sorted(listing);
    let solutions = reference::solutions(n).into_iter().flatten();
    solutions.filter(move |solution| {
        order.binary_search_by_key(&solution.columns(), |&index| listing.columns(index)).is_err()
    })
}

fn against_reference(listing: &Listing, n: usize, as_printed: bool) -> Option<Detail> {
    let order = if as_printed { (0..listing.boards.len()).collect() } else { sorted(listing) };
    let expected = reference::solutions(n).ok()?.map(|solution| solution.columns().to_vec());
    // A board with two queens in a row cannot be written on one line.
    let whole = order.into_iter().filter(|&index| listing.boards[index].shape == Shape::Full);
    let printed = whole.map(|index| listing.columns(index).to_vec());
    let show = |columns: &Vec<u8>| written(listing, columns);
    let (_, diff) = diff::first_difference(expected, printed, !as_printed, show)?;
    let order = if as_printed { "" } else { ", both sorted" };
    Some(Detail::diff(format!("Expected (-) and printed (+){order}"), &diff))
}
