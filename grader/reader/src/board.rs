//! A board as the output shows it, whatever its style.

use std::num::NonZeroU16;

use super::numbers::{self, EMPTY};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Style {
    /// `(2, 4, 1, 3)`, with its opening bracket, or a space where it has none.
    Vector(u8),
    /// `(0,1)(1,3)(2,0)(3,2)`, or any other pairs on one line.
    Pairs,
    /// One queen a line.
    QueenPerLine,
    /// A grid of 0 and 1, a row a line.
    Digits,
    /// Any other grid.
    Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One queen in each row.
    Full,
    /// Some rows are empty.
    Partial,
    /// Two queens share a row, or one is off the board.
    Malformed,
}

/// What the words on a board's line, or in the heading above it, say of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Caption {
    /// A hash of the words, where there are some and they do not speak of solutions.
    pub label: Option<NonZeroU16>,
    /// The words tell of the search at work: "DEBUG", "Trying", "Initial board".
    pub is_working: bool,
    /// The words call it a solution.
    pub is_solution: bool,
}

/// One printed board. The struct is kept small, since a listing has millions; the transcript holds the columns.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// Where its columns start among the transcript's.
    pub(super) offset: u32,
    /// The line of the output on which it starts, from 1.
    pub line: u32,
    /// The first and last numbers printed just before it, and the first after: its index, if it has one.
    pub(super) labels: [u32; 3],
    /// How many words were printed since the board before it.
    pub(super) words_before: u8,
    pub(super) caption: Caption,
    pub size: u8,
    pub style: Style,
    pub shape: Shape,
    pub one_based: bool,
    /// Its pairs run column by column.
    pub transposed: bool,
    /// It is written exactly as `(0,1)(1,3)…`.
    pub packed: bool,
    /// Text stands before it on its line.
    pub prefixed: bool,
    /// Text stands after it on its line.
    pub suffixed: bool,
}

impl Board {
    pub fn is_grid(&self) -> bool {
        matches!(self.style, Style::Digits | Style::Marks)
    }

    pub(super) fn new(size: usize, shape: Shape, style: Style, line: u32) -> Self {
        Self {
            offset: 0,
            line,
            labels: [EMPTY; 3],
            words_before: 0,
            caption: Caption::default(),
            size: size as u8,
            style,
            shape,
            one_based: false,
            transposed: false,
            packed: false,
            prefixed: false,
            suffixed: false,
        }
    }

    /// How many lines it takes, if no rules stand between its rows.
    pub fn height(&self) -> usize {
        if matches!(self.style, Style::Pairs | Style::Vector(_)) { 1 } else { usize::from(self.size) }
    }

    /// Whether it was read from a line of only 0s and 1s. Its `columns` count from 1.
    pub(super) fn is_row_of_a_matrix(&self, columns: &[u8]) -> bool {
        matches!(self.style, Style::Vector(_)) && self.size > 2 && columns.iter().all(|&it| it <= 2)
    }

    /// Whether the words before the board call it a solution.
    pub fn is_labelled_as_solution(&self) -> bool {
        self.caption.is_solution
    }

    /// Whether the program labels the board as a step of its search, such as "Trying:" or "invalid".
    pub fn is_labelled_as_working(&self) -> bool {
        self.caption.is_working
    }
}

/// A board on its way from a reader to the transcript.
pub(super) struct ParsedBoard {
    pub board: Board,
    /// Each row's column, from 1; 0 is an empty row.
    pub columns: Vec<u8>,
}

impl ParsedBoard {
    /// Builds a board from the squares of the queens, counted from 0.
    pub fn from_squares(
        size: usize,
        squares: impl IntoIterator<Item = (u32, u32)>,
        style: Style,
        line: u32,
    ) -> Self {
        let mut columns = vec![0; size];
        let mut malformed = false;
        for (row, column) in squares {
            match columns.get_mut(row as usize) {
                Some(place) if *place == 0 && (column as usize) < size => *place = column as u8 + 1,
                _ => malformed = true,
            }
        }
        let shape = if malformed {
            Shape::Malformed
        } else if columns.contains(&0) {
            Shape::Partial
        } else {
            Shape::Full
        };
        Self::new(columns, shape, style, line)
    }

    pub fn new(columns: Vec<u8>, shape: Shape, style: Style, line: u32) -> Self {
        Self { board: Board::new(columns.len(), shape, style, line), columns }
    }

    /// Builds a board from (row, column) pairs. Rows and columns may each be counted from 0 or from 1.
    pub fn from_pairs(pairs: &[(u32, u32)], style: Style, line: u32) -> Self {
        let (rows, columns) = (pairs.iter().map(|pair| pair.0), pairs.iter().map(|pair| pair.1));
        let transposed = numbers::counts_up(columns.clone()) && !numbers::counts_up(rows.clone());
        let row_base = u32::from(rows.min() != Some(0));
        let column_base = match columns.clone().max() {
            _ if columns.min() == Some(0) => 0,
            Some(last) if last as usize == pairs.len() && row_base == 1 => 1,
            _ if numbers::is_permutation(&pairs.iter().map(|pair| pair.1).collect::<Vec<_>>()) => 1,
            _ => row_base,
        };
        let queens = pairs.iter().filter(|pair| pair.1 != EMPTY);
        let squares = queens.map(|&(row, column)| (row - row_base, column - column_base));
        let mut parsed = Self::from_squares(pairs.len(), squares, style, line);
        parsed.board.one_based = row_base + column_base > 0;
        parsed.board.transposed = transposed;
        parsed
    }

    /// Builds a board from each row's column. A vector such as `(1 3 2 0)` is taken as 0-based here; the
    /// transcript looks again once it knows how the rest of the output counts.
    pub fn from_vector(values: &[u32], bracket: u8, line: u32) -> Self {
        let size = values.len();
        let placed = values.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
        let zero_based = values.contains(&EMPTY)
            || (!values.contains(&(size as u32)) && (values[..placed].contains(&0) || placed + 1 == size));
        let base = u32::from(!zero_based);
        let queens = (0..).zip(values).filter(|&(_, &value)| value != EMPTY && value >= base);
        let mut parsed = Self::from_squares(
            size,
            queens.map(|(row, value)| (row, value - base)),
            Style::Vector(bracket),
            line,
        );
        parsed.board.one_based = !zero_based;
        parsed
    }
}
