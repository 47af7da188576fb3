//! The classic faults that the grader recognises from their symptoms.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    DoubledMiddle,
    MissingMiddle,
    MissingMirror,
    NoDiagonalTest,
    OneDiagonalTest,
    FaultyDiagonalTest,
    NoColumnTest,
    StopsAtFirst,
    CountsUpToSymmetry,
    OneBased,
    Transposed,
    FixedSizeArray,
    EndlessPrompt,
    IgnoresInput,
    Race,
    KeepsState,
    FindsNone,
    MissingUndo,
    ExtraColumn,
    MissingRow,
    UntestedRow,
    CountOffByOne,
    CountedTwice,
    SharedBoard,
    MissingAmpersand,
    TextAsNumber,
    EndlessRecursion,
    IndexOutOfRange,
    UnknownName,
}

impl Fault {
    /// A few words, for tables of a class's faults.
    pub fn title(self) -> &'static str {
        self.words().0
    }

    /// What to look for in the program.
    pub fn hint(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::DoubledMiddle => (
                "Middle column doubled",
                "For odd n the middle column is its own mirror image, so its solutions must not be doubled.",
            ),
            Self::MissingMiddle => (
                "Middle column left out",
                "For odd n, the solutions with the first queen in the middle column are left out.",
            ),
            Self::MissingMirror => (
                "Mirror half forgotten",
                "Only half of the first row is searched, and the mirror images are never added back.",
            ),
            Self::NoDiagonalTest => (
                "No diagonal test",
                "Queens are kept out of each other's columns, but the diagonals are not tested.",
            ),
            Self::OneDiagonalTest => (
                "Only one diagonal tested",
                "Only one diagonal direction is tested; queens attack along both.",
            ),
            Self::FaultyDiagonalTest => (
                "Diagonal test missing or incomplete",
                "No two queens share a column, but some share a diagonal: test both diagonal directions.",
            ),
            Self::NoColumnTest => ("No column test", "The diagonals are tested, but the columns are not."),
            Self::StopsAtFirst => (
                "Stops at the first solution",
                "The search stops at the first solution; it must go on after each one.",
            ),
            Self::CountsUpToSymmetry => (
                "Counts up to symmetry",
                "Rotations and reflections are counted as one; the assignment counts each of them.",
            ),
            Self::OneBased => ("1-based board", "Rows and columns are numbered from 1; number them from 0."),
            Self::Transposed => {
                ("Transposed board", "Rows and columns are swapped: the board is transposed.")
            }
            Self::FixedSizeArray => (
                "Fixed-size array",
                "An array of fixed size is too small for this n. Make its size depend on n.",
            ),
            Self::EndlessPrompt => (
                "Endless prompt at EOF",
                "The same text repeats without end. A loop that reads input must stop when the input ends (EOF).",
            ),
            Self::IgnoresInput => {
                ("Ignores n", "The program does not use n: it solves the same size whatever it is given.")
            }
            Self::Race => (
                "Data race",
                "The answer changes from run to run, so threads change shared data at the same time (a data race). Give each thread its own copy, or use a lock.",
            ),
            Self::FindsNone => (
                "Finds no solution at any size",
                "The search never reaches the last row with a safe board. Check that the loop tries every column, that a queen is not tested against itself, and that each solution is counted or returned.",
            ),
            Self::MissingUndo => (
                "Queen not taken back",
                "A queen seems to stay on the board after the recursive call. Take it off again before you try the next column.",
            ),
            Self::ExtraColumn => (
                "One column too many",
                "The search tries one column too many. Look for `<=` where `<` is meant: n columns from 0 end at n - 1.",
            ),
            Self::MissingRow => (
                "One row too few",
                "The search places only n - 1 queens. Check the row that it starts with, and the test that ends the recursion.",
            ),
            Self::UntestedRow => (
                "Some rows not tested",
                "A new queen is not tested against every queen above it. Check where that loop starts and ends, and that it does not return too early.",
            ),
            Self::CountOffByOne => (
                "Count off by one",
                "The count is off by one at every size. Check the value that the counter starts with.",
            ),
            Self::CountedTwice => (
                "Each solution counted twice",
                "The count is twice what it should be. Check that each solution is counted once, and that you double only if you search half of the first row.",
            ),
            Self::SharedBoard => (
                "One board stored many times",
                "Every solution is the same board. Store a copy of the board for each solution, since the search goes on changing it.",
            ),
            Self::MissingAmpersand => {
                ("scanf without &", "`scanf` needs the address of the variable: write `&n`, not `n`.")
            }
            Self::TextAsNumber => (
                "Text used as a number",
                "Input arrives as text. Turn it into a number first, as in `int(input())`.",
            ),
            Self::EndlessRecursion => (
                "Endless recursion",
                "A function keeps calling itself. Check that each call moves on to the next row, and that it returns after the last row.",
            ),
            Self::IndexOutOfRange => (
                "Index out of range",
                "An index is outside its list or array. With n elements, the indexes run from 0 to n - 1; a board has 2n - 1 diagonals each way.",
            ),
            Self::UnknownName => (
                "Unknown name",
                "A name is used that has no value there. Check its spelling and its capital letters, and that it is set before this line.",
            ),
            Self::KeepsState => (
                "State kept between calls",
                "State is kept between calls: reset every global or static variable at the start of each call.",
            ),
        }
    }
}
