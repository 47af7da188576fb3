//! Programs that read no size, and have n in their source: as a constant, or as the range of a loop.

mod edit;
mod empty_boards;
mod find;
pub(super) mod own_size;
pub(super) mod sweep;
pub(super) mod trust;

use std::fmt::Display;
use std::ops::Range;

use crate::build::Program;
use crate::finding::Location;
use crate::harness::Harness;
use crate::source::{CountedLoop, SourceFile};

/// The sizes just above this are still quick to run.
const MAX_OUTGROWN: usize = 8;

/// Where a program's size stands in its source.
#[derive(Clone, Debug)]
pub struct SizeConstant {
    /// The size that the program was handed in with, or 0 where it loops over several.
    pub value: usize,
    pub place: Location,
    written: Written,
    /// Lists of as many blanks follow the size too. They may be anything, so this is tried last.
    resizes_vectors: bool,
}

#[derive(Clone, Debug)]
enum Written {
    /// As this text, in the file at `place`.
    Once(Range<usize>),
    /// As this text, which is one less: the last index of a row.
    LastIndex(Range<usize>),
    /// As every literal of that value in the program; and perhaps in those that follow from it, as 7 and 15 do from 8.
    Everywhere { is_derived_too: bool },
    /// As the variable of this loop in the file at `place`, which is `behind` less than the size.
    Loop { counted: CountedLoop, behind: usize },
    /// As the items of a list of sizes, in the file at `place`.
    List(Range<usize>),
}

/// Whether the source shows that the program has no input at all.
pub fn reads_nothing(harness: &Harness, program: &Program) -> bool {
    let files = harness.files_of(program);
    !files.is_empty() && !files.iter().any(|file| file.reads_input())
}

/// Whether it has none but arguments that are named for something else, such as threads.
pub fn reads_no_size(harness: &Harness, program: &Program) -> bool {
    let files = harness.files_of(program);
    !files.is_empty() && !files.iter().any(|file| file.may_read_a_size())
}

impl SizeConstant {
    /// The same change, made also to each number that may follow from the size; where the program has any.
    fn widened(&self, files: &[&SourceFile]) -> Option<Self> {
        let wider = Self { written: Written::Everywhere { is_derived_too: true }, ..self.clone() };
        let changes_more = |file: &&SourceFile| wider.with_size(file, "n") != self.with_size(file, "n");
        let is_a_constant =
            matches!(self.written, Written::Once(_) | Written::LastIndex(_) | Written::Everywhere { .. });
        (is_a_constant && files.iter().any(changes_more)).then_some(wider)
    }

    /// Whether the source has the number of squares too, which does not shrink with the board.
    fn keeps_its_squares(&self, files: &[&SourceFile]) -> bool {
        let squares = (self.value * self.value) as u128;
        let mut integers = files.iter().flat_map(|file| &file.functions).flat_map(|it| &it.integers);
        matches!(self.written, Written::Everywhere { .. }) && integers.any(|&(_, value)| value == squares)
    }

    fn leaves_a_vector(&self, files: &[&SourceFile]) -> bool {
        !self.resizes_vectors && files.iter().any(|file| empty_boards::has_vector(&file.text, self.value))
    }

    fn of_loop(file: &SourceFile, counted: &CountedLoop, behind: usize) -> Self {
        Self {
            value: 0,
            place: file.at(counted.line),
            written: Written::Loop { counted: counted.clone(), behind },
            resizes_vectors: false,
        }
    }

    fn of_list(file: &SourceFile, items: Range<usize>) -> Self {
        let line = 1 + file.text[..items.start].matches('\n').count();
        Self { value: 0, place: file.at(line), written: Written::List(items), resizes_vectors: false }
    }

    /// Whether it is a loop over sizes, and so has no one value.
    pub fn is_loop(&self) -> bool {
        matches!(self.written, Written::Loop { .. } | Written::List(_))
    }

    /// Says what the grader changed for size `n`.
    pub fn describe_change(&self, n: impl Display) -> String {
        match self.written {
            Written::Loop { .. } | Written::List(_) => format!(
                "The program loops over sizes ({}), so the grader ran that loop for {n} alone.",
                self.place
            ),
            _ => format!("The board size is a constant ({}), which the grader changed to {n}.", self.place),
        }
    }
}
