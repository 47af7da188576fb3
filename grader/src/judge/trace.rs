//! Boards that are printed beside the answer: an empty board, the steps of the search, or a board of another size.

use reader::{Board, Listing, Shape, Style, Transcript};

use super::{Observation, listing};

pub(super) fn queens(transcript: &Transcript, board: &Board) -> usize {
    transcript.columns(board).iter().filter(|&&column| column != 0).count()
}

/// The boards that are neither offered as solutions for `n` nor plainly something else, such as an empty board or a
/// position with zeros.
pub(super) fn strays(transcript: &Transcript, n: usize) -> impl Iterator<Item = &Board> {
    // The reader is optimized, so it is far quicker to rule them out in a long listing.
    let boards = if transcript.has_only_full_boards(n) { &[] } else { transcript.boards() };
    boards.iter().filter(move |board| match (board.style, board.shape) {
        (Style::Vector(_), _) => false,
        (_, Shape::Full | Shape::Malformed) if usize::from(board.size) == n => false,
        _ if queens(transcript, board) == 0 => false,
        (_, Shape::Partial) => true,
        (Style::Pairs, _) if usize::from(board.size) < n.min(4) => true,
        _ if transcript.covers_several_sizes() => false,
        (Style::Pairs, _) => true,
        // A solution of another size is a demonstration.
        (_, shape) => shape != Shape::Full || !listing::position(transcript.columns(board)).is_legal(),
    })
}

/// Whether the stray boards are the steps of a search: there are several, they start from the first queen, and none
/// is called a solution.
pub fn is_printed(transcript: &Transcript, n: usize) -> bool {
    let is_step = |board: &Board| {
        queens(transcript, board) < n && usize::from(board.size) <= n && !board.is_labelled_as_solution()
    };
    // One pair alone is not read as a board.
    let is_first_step =
        |board: &Board| queens(transcript, board) <= 1 + usize::from(board.style == Style::Pairs);
    let steps = || strays(transcript, n);
    steps().nth(1).is_some() && steps().any(is_first_step) && steps().all(is_step)
}

/// Whether the line of the listing's first board also stands in the output less its last number, as in a trace of vectors.
pub(super) fn has_starts_of(seen: &Observation, listing: &Listing) -> bool {
    let numbers = |line: &str| {
        Vec::from_iter(line.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u8>().ok()))
    };
    let whole = seen.lines().nth(listing.boards[0].line as usize - 1).map(|line| numbers(&line));
    let start = whole.as_deref().and_then(<[u8]>::split_last).map(|(_, start)| start);
    start.is_some_and(|start| start.len() > 2 && seen.lines().any(|line| numbers(&line) == start))
}
