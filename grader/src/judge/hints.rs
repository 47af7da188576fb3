//! Telling a classic fault from the counts that a program gives.

use std::collections::BTreeSet;

use reader::{Listing, Shape};

use super::{listing, solution_count};
use crate::finding::Fault;
use crate::language::{RuntimeError, RuntimeErrorKind};

/// Sizes at which no two of the faults give the same counts, and at which all of them are quick.
pub const TELLING_SIZES: [usize; 3] = [5, 6, 7];
/// Working out what each fault would give takes too long above this.
const LARGEST_PREDICTED: usize = 8;

const FAULTS_IN_COUNTS: [Fault; 15] = {
    use Fault::*;
    [
        DoubledMiddle,
        MissingMiddle,
        MissingMirror,
        NoDiagonalTest,
        OneDiagonalTest,
        NoColumnTest,
        StopsAtFirst,
        CountsUpToSymmetry,
        FindsNone,
        MissingUndo,
        ExtraColumn,
        MissingRow,
        UntestedRow,
        CountOffByOne,
        CountedTwice,
    ]
};

/// The one fault that explains every observed (size, count), if exactly one does.
pub fn from_counts(observed: &[(usize, u128)]) -> Option<Fault> {
    // Smallest first, so that most faults are ruled out where that is cheap.
    let observed: BTreeSet<(usize, u128)> = observed.iter().copied().collect();
    let explains = |fault: Fault, &(n, count): &(usize, u128)| match n {
        ..=LARGEST_PREDICTED => predicted(fault, n).contains(&count),
        _ => errs_in_this_direction(fault, n, count),
    };
    let mut fitting =
        FAULTS_IN_COUNTS.into_iter().filter(|&fault| observed.iter().all(|seen| explains(fault, seen)));
    let is_wrong = observed.iter().any(|&(n, count)| n <= LARGEST_PREDICTED && count != solution_count(n));
    fitting.next().filter(|_| is_wrong && fitting.next().is_none())
}

/// For a program that prints one board a size: some board has a queen in each column, and yet is no solution.
pub fn from_single_boards(boards: &[Vec<u8>]) -> Option<Fault> {
    let has_illegal = boards.iter().any(|columns| !listing::position(columns).is_legal());
    (boards.len() == TELLING_SIZES.len()
        && has_illegal
        && !boards.iter().any(|columns| shares_a_column(columns)))
    .then_some(Fault::FaultyDiagonalTest)
}

/// What a language's own error message points to.
pub fn from_runtime_error(error: &RuntimeError) -> Option<Fault> {
    let says =
        |signs: &[&str]| error.what.as_ref().is_some_and(|what| signs.iter().any(|sign| what.contains(sign)));
    if error.kind == RuntimeErrorKind::IndexOutOfRange {
        Some(Fault::IndexOutOfRange)
    } else if says(&["RecursionError", "StackOverflowError", "Maximum call stack", "overflowed its stack"]) {
        Some(Fault::EndlessRecursion)
    } else if says(&["NameError", "ReferenceError"]) {
        Some(Fault::UnknownName)
    } else {
        says(&[
            "'str' object cannot be interpreted",
            "non-int of type 'str'",
            "'int' and 'str'",
            "'str' and 'int'",
        ])
        .then_some(Fault::TextAsNumber)
    }
}

/// Whether a program with this fault could have printed these boards, so that its hint agrees with the verdict on them.
pub fn agrees_with(fault: Fault, listing: &Listing) -> bool {
    let mut boards = (0..listing.boards.len()).map(|index| (index, listing.columns(index)));
    let are_full = listing.boards.iter().all(|board| board.shape == Shape::Full);
    match fault {
        Fault::NoDiagonalTest | Fault::OneDiagonalTest | Fault::FaultyDiagonalTest => {
            are_full && !boards.any(|(_, columns)| shares_a_column(columns))
        }
        Fault::NoColumnTest => are_full && !boards.any(|(_, columns)| shares_a_diagonal(columns)),
        Fault::MissingUndo | Fault::ExtraColumn | Fault::MissingRow | Fault::UntestedRow => true,
        Fault::FindsNone => false,
        _ => boards.all(|(index, _)| listing::is_solution(listing, index)),
    }
}

fn shares_a_column(columns: &[u8]) -> bool {
    columns.iter().collect::<BTreeSet<_>>().len() < columns.len()
}

fn shares_a_diagonal(columns: &[u8]) -> bool {
    let queens = || columns.iter().enumerate();
    queens().any(|(row, column)| {
        queens().take(row).any(|(above, other)| usize::from(column.abs_diff(*other)) == row - above)
    })
}

/// For a size at which the fault's exact count takes too long to work out.
fn errs_in_this_direction(fault: Fault, n: usize, count: u128) -> bool {
    let all = solution_count(n);
    match fault {
        Fault::DoubledMiddle | Fault::MissingMiddle if n.is_multiple_of(2) => count == all,
        Fault::FindsNone | Fault::StopsAtFirst | Fault::CountOffByOne | Fault::CountedTwice => {
            predicted(fault, n).contains(&count)
        }
        Fault::MissingMiddle | Fault::MissingMirror | Fault::CountsUpToSymmetry | Fault::MissingUndo => {
            count < all
        }
        _ => count > all,
    }
}

/// The counts that a program with this fault may give.
fn predicted(fault: Fault, n: usize) -> Vec<u128> {
    let all = solution_count(n);
    let middle = || {
        let solutions = reference::solutions(n).into_iter().flatten();
        solutions.filter(|solution| 2 * usize::from(solution.columns()[0]) == n + 1).count() as u128
    };
    let right = Search { rows: n, columns: n, lines: [true; 3], tests: |_, _| true, undoes: true };
    let testing = |tests| Search { tests, ..right }.count();
    match fault {
        Fault::DoubledMiddle => vec![all + middle()],
        Fault::MissingMiddle => vec![all - middle()],
        Fault::MissingMirror => vec![(all - middle()) / 2, (all + middle()) / 2],
        Fault::NoDiagonalTest => vec![(1..=n as u128).product()],
        Fault::OneDiagonalTest => vec![Search { lines: [true, true, false], ..right }.count()],
        Fault::NoColumnTest => vec![Search { lines: [false, true, true], ..right }.count()],
        Fault::StopsAtFirst => vec![all.min(1)],
        Fault::CountsUpToSymmetry => reference::count_unique(n).into_iter().collect(),
        Fault::FindsNone => vec![0],
        Fault::MissingUndo => vec![Search { undoes: false, ..right }.count()],
        Fault::ExtraColumn => vec![Search { columns: n + 1, ..right }.count()],
        Fault::MissingRow => vec![Search { rows: n - 1, ..right }.count()],
        Fault::UntestedRow => vec![
            testing(|above, _| above != 0),
            testing(|above, _| above == 0),
            testing(|above, row| above + 1 != row),
            testing(|above, row| above + 1 == row),
        ],
        Fault::CountOffByOne => vec![all + 1, all.saturating_sub(1)],
        Fault::CountedTwice => vec![2 * all],
        _ => Vec::new(),
    }
}

/// Backtracking, with the mistakes that can be made in it.
#[derive(Clone, Copy)]
struct Search {
    rows: usize,
    columns: usize,
    /// Whether it tests the column and each of the two diagonals.
    lines: [bool; 3],
    /// Whether a queen in the first row is tested against a new one in the second.
    tests: fn(usize, usize) -> bool,
    undoes: bool,
}

impl Search {
    fn count(self) -> u128 {
        self.count_from(0, &mut Vec::new())
    }

    fn count_from(self, row: usize, placed: &mut Vec<(usize, usize)>) -> u128 {
        if row == self.rows {
            return 1;
        }
        let mut total = 0;
        for column in 0..self.columns {
            let attacks = |&(above, other): &(usize, usize)| {
                let shared = [other == column, above + other == row + column, above + column == row + other];
                (self.tests)(above, row)
                    && shared.iter().zip(self.lines).any(|(&shared, tested)| shared && tested)
            };
            if !placed.iter().any(attacks) {
                placed.push((row, column));
                total += self.count_from(row + 1, placed);
                placed.truncate(placed.len() - usize::from(self.undoes));
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_is_told_from_its_counts() {
        for (counts, fault) in [
            ([12, 4, 46], Fault::DoubledMiddle),
            ([8, 4, 34], Fault::MissingMiddle),
            ([4, 2, 17], Fault::MissingMirror),
            ([6, 2, 23], Fault::MissingMirror),
            ([120, 720, 5040], Fault::NoDiagonalTest),
            ([23, 83, 405], Fault::OneDiagonalTest),
            ([125, 796, 5635], Fault::NoColumnTest),
            ([1, 1, 1], Fault::StopsAtFirst),
            ([2, 1, 6], Fault::CountsUpToSymmetry),
            ([0, 0, 0], Fault::FindsNone),
            ([1, 0, 0], Fault::MissingUndo),
            ([40, 94, 312], Fault::ExtraColumn),
            ([12, 40, 94], Fault::MissingRow),
            ([11, 5, 41], Fault::CountOffByOne),
            ([20, 8, 80], Fault::CountedTwice),
        ] {
            assert_eq!(from_counts(&TELLING_SIZES.into_iter().zip(counts).collect::<Vec<_>>()), Some(fault));
        }
    }

    #[test]
    fn no_hint_is_given_on_thin_or_contrary_evidence() {
        assert_eq!(from_counts(&[(4, 1)]), None);
        assert_eq!(from_counts(&[(5, 12), (7, 41)]), None);
        assert_eq!(from_counts(&[(6, 4), (8, 92)]), None);
        // A doubled middle column cannot make an even size wrong.
        assert_eq!(from_counts(&[(5, 12), (6, 4), (7, 46), (10, 700)]), None);
    }
}
