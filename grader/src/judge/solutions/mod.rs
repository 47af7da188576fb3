//! A program's solutions for one size.

mod with_boards;
mod without_boards;

use std::collections::BTreeSet;

use reader::{Board, LARGEST_SMALL_BOARD, Listing, Shape};

use super::count::{self, Stated};
use super::listing::{self, Flaw};
use super::{ListingRules, Observation, has_solutions, large, second_look, trace};
use crate::assignment::{Boards, LARGEST_COUNTED, Output};
use crate::finding::{Cause, Finding, Verdict};

const SIZE_OF_EXAMPLES: usize = 8;
const MAX_ANSWERS: usize = 3;
const MAX_SAMPLED_BYTES: usize = 2048;

pub struct Question<'a> {
    pub n: usize,
    pub rules: &'a ListingRules,
    pub output: &'a Output,
    /// The program is known to answer sizes that have solutions: only then is silence an answer.
    pub answers_others: bool,
}

/// The boards that the program offers as its solutions for `n`, in each style that it uses.
pub fn offered<'a>(seen: &'a Observation, n: usize, rules: &ListingRules) -> Vec<Listing<'a>> {
    if rules.boards == Boards::Last {
        return seen.transcript.last_board(n).into_iter().collect();
    }
    if !rules.mixed {
        let mut listings = seen.transcript.listings(n);
        // The letter above or below the one square looks like a second queen.
        for listing in listings.iter_mut().filter(|_| n == 1) {
            let is_a_label = |board: &Board| {
                seen.lines()
                    .nth(board.line as usize - 1)
                    .is_some_and(|line| line.trim().eq_ignore_ascii_case("a"))
            };
            if let [first, second] = listing.boards[..]
                && is_a_label(first) != is_a_label(second)
            {
                listing.boards.retain(|board| !is_a_label(board));
            }
        }
        if trace::is_printed(&seen.transcript, n) {
            // The step that completes a solution is often followed by the solution itself.
            for listing in &mut listings {
                listing.boards.dedup_by_key(|board| seen.transcript.columns(board));
            }
        }
        return listings
            .into_iter()
            .map(|listing| one_of_several_answers(&listing, n, rules).unwrap_or(listing))
            .collect();
    }
    // A lone board in a mixed stream is some other part's, and so are a few of a size that examples have.
    let is_list = |listing: &Listing| {
        let distinct: BTreeSet<&[u8]> =
            (0..listing.boards.len().min(64)).map(|index| listing.columns(index)).collect();
        n == 1 || if n == SIZE_OF_EXAMPLES { distinct.len() > 3 } else { listing.boards.len() > 1 }
    };
    seen.transcript.main_listings(n).into_iter().filter(is_list).collect()
}

/// Whether the output lists one solution after another, and only lacks the rest.
pub fn are_right_so_far(seen: &Observation, n: usize, rules: &ListingRules) -> bool {
    let lacks_the_rest = |listing: &Listing| matches!(listing::flaw(listing, n, rules), Some(Flaw::Missing));
    offered(seen, n, rules).first().is_some_and(|listing| listing.boards.len() > 1 && lacks_the_rest(listing))
}

/// A program may answer by two methods, or show one solution and then all. Where each part is right, the longest stands for them.
fn one_of_several_answers<'a>(listing: &Listing<'a>, n: usize, rules: &ListingRules) -> Option<Listing<'a>> {
    let sections = listing.sections();
    if !(2..=MAX_ANSWERS).contains(&sections.len())
        || !matches!(listing::flaw(listing, n, rules)?, Flaw::Repeated { .. })
    {
        return None;
    }
    let either = ListingRules { boards: Boards::Either, ..*rules };
    let are_right = sections.iter().all(|section| listing::flaw(section, n, &either).is_none());
    sections
        .into_iter()
        .max_by_key(|section| section.boards.len())
        .filter(|longest| are_right && listing::flaw(longest, n, rules).is_none())
}

pub fn judge(seen: &Observation, question: &Question) -> Finding {
    let &Question { n, rules, .. } = question;
    if n > LARGEST_SMALL_BOARD {
        return large::judge(seen, question);
    }
    let listings = offered(seen, n, rules);
    let is_failed_search = rules.boards == Boards::Last && !has_solutions(n) && has_right_count(seen, n);
    let finding = if listings.is_empty() || is_failed_search {
        without_boards::judge(seen, question)
    } else {
        with_boards::judge(seen, question, &listings)
    };
    let has_a_solution =
        |listing: &Listing| (0..listing.boards.len()).any(|it| listing::is_solution(listing, it));
    match finding.verdict {
        Verdict::WrongAnswer
            if !listings.iter().any(has_a_solution)
                && second_look::finds_solutions(seen, n, rules, !listings.is_empty()) =>
        {
            finding.needs_review(
                Cause::UnclearOutput,
                "The output seems to hold solutions, in a layout that the grader misreads.",
            )
        }
        Verdict::NeedsReview if finding.cause.is_none() => finding.caused_by(Cause::UnclearOutput),
        _ => finding,
    }
}

fn has_right_count(seen: &Observation, n: usize) -> bool {
    n <= LARGEST_COUNTED && count::stated(&seen.transcript, n) == Stated::Right
}

/// Whether the board only shows where the queen stands that the program was given.
fn shows_the_first_queen(seen: &Observation, board: &Board, rules: &ListingRules) -> bool {
    rules.has_first_queen
        && board.shape == Shape::Partial
        && trace::queens(&seen.transcript, board) == 1
        && seen
            .transcript
            .boards()
            .iter()
            .find(|it| trace::queens(&seen.transcript, it) > 0)
            .is_some_and(|first| std::ptr::eq(board, first))
        && !board.is_labelled_as_solution()
}
