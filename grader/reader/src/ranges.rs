//! Lists such as `0 1 2 3` and `1 1 1 1`, which are far more often axis labels or a program's own variables than boards.
//!
//! A program with a faulty test does offer such a list as a solution, so one is dropped only where something else
//! in the output sets it apart.

use std::collections::HashSet;

use super::Scope;
use super::board::{Board, Style};
use super::numbers::EMPTY;
use super::transcript::Transcript;

/// Whether the board is a vector that counts up, counts down, or repeats one value.
fn is_range(board: &Board, columns: &[u8]) -> bool {
    // From 10 on, a label may be cut to one digit.
    let rises = || columns.windows(2).take(8).all(|pair| pair[0] > 0 && pair[1] == pair[0] + 1);
    let falls = || columns.iter().rev().zip(1..).all(|(&column, due)| column == due);
    let is_constant = || columns.iter().all(|&column| column == columns[0]);
    matches!(board.style, Style::Vector(_)) && board.size > 1 && (rises() || falls() || is_constant())
}

impl Transcript {
    pub(super) fn drop_ranges(&mut self, scope: Scope) {
        let is_range = |board: &Board| is_range(board, self.columns(board));
        let ranges: Vec<&Board> = self.boards.iter().filter(|board| is_range(board)).collect();
        let Some(first) = ranges.first() else { return };
        let others = || self.boards.iter().filter(|board| !is_range(board));
        let styles: HashSet<Style> = others().map(|board| board.style).collect();
        let labels: HashSet<_> = others().map(|board| board.caption.label).collect();
        let has_other_answer = !styles.is_empty() || self.statements.says_none();
        let are_alike = ranges.iter().all(|board| self.columns(board) == self.columns(first));
        let alternate = first.caption.label.is_none_or(|label| !labels.contains(&Some(label)))
            && self.boards.len() == 2 * ranges.len()
            && self.boards.iter().step_by(2).all(is_range);
        // Each solution may be a vector, and then a grid under the labels of its columns.
        let stand_between = self.boards.chunks(3).all(|three| {
            matches!(three, [vector, axis, grid] if is_range(axis) && !is_range(vector) && grid.is_grid() && grid.words_before == 0)
        });
        let head_each_board = are_alike && first.size >= 4 && (alternate || stand_between);
        // The header of a table in which each board has its number.
        let is_numbered = |board: &Board| board.labels[1] != EMPTY;
        let others_are_numbered = !styles.is_empty() && others().all(is_numbered);
        let stands_apart = |board: &Board| {
            let has_own_label = board.caption.label.is_some() && !labels.contains(&board.caption.label);
            head_each_board
                || board.caption.is_working
                || (others_are_numbered && !is_numbered(board))
                || scope.asked.is_some_and(|n| n != usize::from(board.size))
                || (has_other_answer && (has_own_label || !styles.contains(&board.style)))
        };
        let (mut kept, mut is_under_a_solutions_heading) = (Vec::new(), false);
        for board in &self.boards {
            // A heading above the labels of an axis is that of the grid below them.
            let mut board = *board;
            board.caption.is_solution |= is_under_a_solutions_heading && board.words_before == 0;
            let is_dropped = is_range(&board) && stands_apart(&board);
            is_under_a_solutions_heading = is_dropped && board.caption.is_solution;
            kept.extend((!is_dropped).then_some(board));
        }
        self.boards = kept;
    }
}
