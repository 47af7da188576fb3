//! The verdict on one size of an output that covers much else: a loop over sizes, or several parts in one stream.

use super::ListingRules;
use super::count::{self, Stated};
use super::{Observation, ending, first, has_solutions, solutions};
use crate::assignment::LARGEST_COUNTED;
use crate::finding::{Cause, Finding, Verdict};

/// How much of an answer for one size a stream holds, right or wrong.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Nothing,
    OtherSizes,
    /// A number that may be the count.
    Number,
    Count,
    Listing,
}

impl Evidence {
    pub fn of(seen: &Observation, rules: &ListingRules, n: usize) -> Self {
        let sizes = seen.transcript.sizes();
        let for_size = |n: usize| {
            let count = seen.transcript.count(n);
            if !solutions::offered(seen, n, rules).is_empty() {
                Self::Listing
            } else if count.values.is_empty() || !(sizes.contains(&n) || sizes.is_empty()) {
                Self::Nothing
            } else if count.is_guess {
                Self::Number
            } else {
                Self::Count
            }
        };
        match for_size(n) {
            Self::Nothing if sizes.iter().take(20).any(|&size| for_size(size) >= Self::Count) => {
                Self::OtherSizes
            }
            evidence => evidence,
        }
    }
}

/// A loop may draw a board for each size, and count only some of them.
pub fn unless_uncounted(answer: Finding, seen: &Observation, n: usize) -> Finding {
    let transcript = &seen.transcript;
    let is_counted = |&size: &usize| count::stated(transcript, size) == Stated::Right;
    let is_only_drawn =
        !transcript.listings(n).is_empty() && (n < 4 || transcript.count(n).values.is_empty());
    if answer.verdict == Verdict::WrongAnswer
        && is_only_drawn
        && transcript.sizes().range(4..=LARGEST_COUNTED).any(is_counted)
    {
        not_covered(n)
    } else {
        answer
    }
}

fn not_covered(n: usize) -> Finding {
    Finding::review(format!("The program covers sizes of its own choosing, and n = {n} is not among them."))
        .caused_by(Cause::OwnSizes)
}

/// For a program that loops over sizes. How it ends matters only to the size that it had got to, and those after.
pub fn in_sweep(answer: Finding, seen: &Observation, n: usize) -> Finding {
    let sizes = seen.transcript.sizes();
    let is_last = sizes.last().is_none_or(|&last| last <= n);
    let is_passed_over = sizes.first().is_some_and(|&first| first < n) && !is_last && !has_solutions(n);
    let finding = match ending::cut_short(seen).filter(|_| is_last) {
        _ if (sizes.contains(&n) || is_passed_over) && answer.verdict.is_right() => answer,
        Some(ending) => ending,
        None if sizes.contains(&n) => answer,
        None => not_covered(n),
    };
    seen.attach_to(finding)
}

/// For a listing that shares its stream with first solutions, which may run on for ever.
pub fn in_mixed_stream(answer: Finding, seen: &Observation, evidence: Evidence, n: usize) -> Finding {
    let last_board = seen.transcript.boards().last().map(|board| usize::from(board.size));
    let is_last = last_board.or(seen.transcript.sizes().last().copied()).is_none_or(|size| size <= n);
    let firsts = first::by_size(seen);
    let runs_on_faithfully = (seen.was_stopped() || seen.was_satisfied())
        && firsts.len() > 2
        && firsts.values().all(|first| first.verdict == Verdict::Pass);
    let finding = match ending::cut_short(seen) {
        _ if answer.verdict.is_right() && evidence >= Evidence::Number => answer,
        _ if evidence < Evidence::Count && runs_on_faithfully => Finding::review(
            "This part is never reached: the first solutions, all right so far, were still going when the run was ended.",
        ).caused_by(Cause::OwnSizes),
        Some(ending) if is_last || evidence < Evidence::Count => ending.with(seen.printed()),
        None if evidence == Evidence::OtherSizes => not_covered(n),
        _ => answer,
    };
    seen.attach_to(finding)
}
