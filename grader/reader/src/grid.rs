//! Boards printed as grids: rows of one width, gathered until they make a square.

use std::collections::BTreeMap;
use std::ops::Range;

use super::board::{ParsedBoard, Style};
use super::grid_row::{self, Cell, MAX_PROMPT_CELLS, QUEEN, Row};
use super::lines::Line;
use super::memo::Memo;
use super::{Piece, Scope, vocabulary};

pub(super) struct Grids {
    scope: Scope,
    parsed_lines: Memo<Option<(Range<usize>, Vec<Row>)>>,
    rows: Vec<Row>,
    /// The lines behind `rows`, to hand on if they make no board, and the text before the first row.
    lines: Vec<Line>,
    prefix: String,
    /// The last row had text after it, which is then part of the picture in the next row too.
    has_suffix: bool,
    /// Blank lines and rules since the last row, and how many stood between the first two rows.
    gap: usize,
    row_spacing: usize,
    /// The line after the last matrix of 0 and 1, and that matrix's width.
    after_matrix: Option<(u32, usize)>,
    pub leftovers: Leftovers,
}

/// The rows that made no board.
#[derive(Clone, Copy, Default)]
pub(super) struct Leftovers {
    /// How many rows looked like part of a grid that never became square.
    pub rows: usize,
    /// The first line that carries a matrix on by one row.
    pub surplus_row: Option<u32>,
}

impl Grids {
    pub fn new(scope: Scope) -> Self {
        Self {
            scope,
            parsed_lines: Memo::new(),
            rows: Vec::new(),
            lines: Vec::new(),
            prefix: String::new(),
            has_suffix: false,
            gap: 0,
            row_spacing: 0,
            after_matrix: None,
            leftovers: Leftovers::default(),
        }
    }

    pub fn feed(&mut self, line: Line) -> Vec<Piece> {
        let parsed = self.parsed_lines.get(&line.text, |text| grid_row::parse(text, self.scope));
        let Some((span, rows)) = (*parsed).as_ref().filter(|(_, rows)| !self.is_rule(&rows[0])) else {
            // The board of size one may be a single mark.
            if line.text.contains(char::is_alphanumeric) || self.scope.is_asked(1) {
                return self.flush().into_iter().chain([Piece::Line(line)]).collect();
            }
            self.gap += 1;
            return Vec::new();
        };
        // The end of a prompt may have been taken for cells of the first row.
        if let ([first], true) = (&mut self.rows[..], self.prefix.contains(char::is_alphabetic))
            && let Some(excess @ 1..=MAX_PROMPT_CELLS) = first.cells.len().checked_sub(rows[0].cells.len())
        {
            first.cells.drain(..excess);
            first.packed = rows[0].packed;
        }
        let breaks_off = self.rows.first().is_some_and(|first| first.cells.len() != rows[0].cells.len())
            || (self.rows.len() > 1 && self.gap > self.row_spacing)
            || self.holds_a_list_before(&line.text, span.start);
        let mut pieces = if breaks_off { self.flush() } else { Vec::new() };
        match self.rows.len() {
            0 => self.prefix = line.text[..span.start].to_owned(),
            1 => self.row_spacing = self.gap,
            _ => {}
        }
        self.gap = 0;
        let (number, rest) = (line.number, &line.text[span.end..]);
        let is_annotated =
            std::mem::replace(&mut self.has_suffix, rest.contains(char::is_numeric)) && !self.rows.is_empty();
        let rest = if is_annotated { String::new() } else { rest.to_owned() };
        self.lines.push(line);
        for row in rows {
            self.rows.push(row.clone());
            let first_line = self.lines.first().map_or(number, |line| line.number);
            if let Some(board) =
                self.square().map(|squares| parse_squares(&squares, first_line, first_line == number))
            {
                pieces.push(Piece::Line(Line { number: first_line, text: std::mem::take(&mut self.prefix) }));
                self.after_matrix =
                    (board.board.style == Style::Digits).then(|| (number + 1, self.rows.len()));
                pieces.push(Piece::Board(board));
                self.rows.clear();
                self.lines.clear();
            }
        }
        if self.rows.is_empty() {
            pieces.push(Piece::Line(Line { number, text: rest }));
        } else if self.rows.len() > self.rows[0].cells.len() {
            pieces.extend(self.flush());
        }
        pieces
    }

    /// Whether the one row so far is a list of the program's own, such as `used: [0, 0, 0, 0]`, that happens to
    /// stand above a grid. `line` holds the next row, from `row_start` on.
    fn holds_a_list_before(&self, line: &str, row_start: usize) -> bool {
        let ([first], [first_line]) = (&self.rows[..], &self.lines[..]) else { return false };
        let has_commas = |row: &str| row.matches(',').nth(1).is_some();
        let is_labelled = || {
            first.cells.iter().all(|&cell| cell == first.cells[0])
                && vocabulary::labels_working_list(&self.prefix)
                && !line[..row_start].contains(char::is_alphabetic)
        };
        let first_row = first_line.text.strip_prefix(&self.prefix).unwrap_or(&first_line.text);
        has_commas(first_row) != has_commas(&line[row_start..]) || is_labelled()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn flush(&mut self) -> Vec<Piece> {
        // A count that is printed as it goes up passes 1000 and 1001.
        let is_a_number = |row: &Row| {
            row.packed
                && row.cells[0] == Cell::Number(1)
                && self.scope.asked.is_some_and(|n| row.cells.len() + 1 < n)
        };
        let is_drawn = |row: &Row| {
            !is_a_number(row)
                && row.cells.len() >= 4
                && row.cells.iter().all(|cell| !matches!(cell, Cell::Number(2..)))
        };
        let is_part_of_a_grid = self.rows.len() > 1 && self.rows.iter().all(is_drawn);
        self.leftovers.rows += if self.rows.len() > 1 { self.rows.len() } else { 0 };
        if let ([row], [line]) = (&self.rows[..], &self.lines[..])
            && self.after_matrix == Some((line.number, row.cells.len()))
            && row.cells.len() >= 4
            && row.cells.iter().all(|cell| matches!(cell, Cell::Number(0 | 1)))
        {
            self.leftovers.surplus_row.get_or_insert(line.number);
        }
        self.rows.clear();
        // Rows of 0 and 1 would make nonsense as vectors.
        self.lines.drain(..).filter(|_| !is_part_of_a_grid).map(Piece::Line).collect()
    }

    /// Whether the row is a frame, or a line of one mark that is not an empty row of the current grid.
    fn is_rule(&self, row: &Row) -> bool {
        let is_frame = |cell: &Cell| matches!(cell, Cell::Mark('+' | '-' | '\u{2500}'..='\u{257f}'));
        let count = |row: &Row, mark: Cell| row.cells.iter().filter(|&&cell| cell == mark).count();
        match row.sole_mark() {
            Some(QUEEN) => false,
            Some(mark) => !self.rows.first().is_some_and(|first| {
                let is_ground = count(first, mark) > 1
                    || (count(first, mark) == 1 && count(first, QUEEN) + 1 == first.cells.len());
                first.cells.len() == row.cells.len() && first.packed == row.packed && is_ground
            }),
            None => row.cells.iter().all(is_frame) && count(row, Cell::Mark('+')) != 1,
        }
    }

    /// The rows without their axis labels, once they are as many as they are wide.
    fn square(&self) -> Option<Vec<&[Cell]>> {
        let (size, width) = (self.rows.len(), self.rows[0].cells.len());
        if size < 2 || !self.scope.admits(size) || self.rows.iter().any(|row| row.cells.len() != width) {
            return None;
        }
        let is_axis = |place: usize| {
            let code = |row: &Row| row.cells[place].code();
            let steps = |step: i64| self.rows.windows(2).all(|pair| code(&pair[1]) - code(&pair[0]) == step);
            steps(1) || steps(-1)
        };
        let start = match width.checked_sub(size)? {
            0 => 0,
            1 if is_axis(0) => 1,
            1 if is_axis(width - 1) => 0,
            2 if is_axis(0) && is_axis(width - 1) => 1,
            _ => return None,
        };
        Some(self.rows.iter().map(|row| &row.cells[start..start + size]).collect())
    }
}

fn parse_squares(rows: &[&[Cell]], line: u32, is_one_line: bool) -> ParsedBoard {
    let mut tally: BTreeMap<Cell, usize> = BTreeMap::new();
    rows.iter().flat_map(|row| row.iter()).for_each(|&cell| *tally.entry(cell).or_default() += 1);
    let has_numbers = tally.keys().any(|cell| matches!(cell, Cell::Number(1..)));
    // X is a queen among dots, but an empty square beside Q.
    let is_background = |cell: Cell| matches!(cell, Cell::Number(0) | Cell::Mark('.' | '_' | '-' | '·'));
    let marks = tally.iter().filter(|&(&cell, _)| !is_background(cell));
    let rarest = marks.min_by_key(|&(_, count)| count.abs_diff(rows.len())).map(|(&cell, _)| cell);
    // Of two symbols, the one that occurs once a row is the queen, even where it is a 0.
    let once_a_row = tally
        .iter()
        .find(|&(_, &count)| count == rows.len() && count > 2 && tally.len() == 2)
        .map(|(&cell, _)| cell);
    let numbers = || tally.iter().filter(|(cell, _)| matches!(cell, Cell::Number(_)));
    let are_numbered = numbers().count() == rows.len() && numbers().all(|(_, &count)| count == 1);
    let is_queen = |cell: Cell| match cell {
        _ if tally.contains_key(&QUEEN) => cell == QUEEN,
        _ if once_a_row.is_some() => Some(cell) == once_a_row,
        _ if are_numbered => matches!(cell, Cell::Number(_)),
        _ if has_numbers => matches!(cell, Cell::Number(1..)),
        _ => Some(cell) == rarest,
    };
    let squares = (0..).zip(rows).flat_map(|(row, cells)| {
        (0..).zip(*cells).filter(|&(_, &cell)| is_queen(cell)).map(move |(column, _)| (row, column))
    });
    let is_binary = !is_one_line
        && !is_queen(Cell::Number(0))
        && tally.keys().all(|cell| matches!(cell, Cell::Number(0 | 1)));
    ParsedBoard::from_squares(rows.len(), squares, if is_binary { Style::Digits } else { Style::Marks }, line)
}
