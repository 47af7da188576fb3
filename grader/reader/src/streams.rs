//! Telling apart the parts of an output that holds demonstrations, first solutions and listings in one stream.

use std::collections::BTreeMap;

use super::board::Board;
use super::listing::Listing;
use super::transcript::Transcript;

impl Transcript {
    /// For each style, the runs of boards of one size.
    fn runs(&self) -> Vec<Vec<Vec<&Board>>> {
        let styles = self.by_style(self.boards.iter()).into_iter();
        styles
            .map(|listing| listing.boards.chunk_by(|a, b| a.size == b.size).map(<[_]>::to_vec).collect())
            .collect()
    }

    /// The listings of size `n`, without the odd boards that stand under headings of their own.
    pub fn main_listings(&self, n: usize) -> Vec<Listing<'_>> {
        let mut listings = Vec::new();
        for runs in self.runs() {
            let of_size = runs.iter().filter(|run| usize::from(run[0].size) == n);
            let sections = of_size.map(|run| self.without_first_solution(main_section(run)));
            let longest = sections.max_by_key(|section| section.len());
            listings.extend(longest.map(|boards| Listing { transcript: self, boards: boards.to_vec() }));
        }
        listings.sort_by_key(|listing| std::cmp::Reverse(listing.boards.len()));
        // A board or two in another style is a demonstration, not a second listing.
        let longest = listings.first().map_or(0, |listing| listing.boards.len());
        listings.retain(|listing| listing.boards.len() == longest);
        listings
    }

    /// A series of first solutions may end just before a listing, or start just after it, with no heading between.
    fn without_first_solution<'a, 'b>(&self, section: &'a [&'b Board]) -> &'a [&'b Board] {
        let is_twin =
            |a: &Board, b: &Board| self.covers_several_sizes() && self.columns(a) == self.columns(b);
        match section {
            [first, second, _, ..] if is_twin(first, second) => &section[1..],
            [first, _, .., last] if is_twin(first, last) && first.size == 4 => &section[..section.len() - 1],
            _ => section,
        }
    }

    /// What the program offers as each size's first solution: the longest chain of rising sizes.
    /// A size has several boards where the program lists more than the first.
    pub fn firsts(&self) -> BTreeMap<usize, Listing<'_>> {
        let styles = self.runs();
        let chains = styles.iter().flat_map(|runs| runs.chunk_by(|a, b| a[0].size < b[0].size));
        let singles = |chain: &[Vec<&Board>]| chain.iter().filter(|run| run.len() == 1).count();
        let best = chains.rev().max_by_key(|chain| (singles(chain), chain.len())).unwrap_or_default();
        // The first and last runs of a chain of single boards may run into other parts of the output.
        let of_singles = singles(best) + 2 >= best.len() && best.len() > 2;
        let offered = best.iter().enumerate().map(|(place, run)| {
            let boards = match place {
                0 if of_singles => &run[run.len() - 1..],
                _ if of_singles && place + 1 == best.len() => &run[..1],
                _ => run,
            };
            (usize::from(run[0].size), Listing { transcript: self, boards: boards.to_vec() })
        });
        offered.collect()
    }
}

/// Boards in a list all have the same words before them, so more words than that are a heading.
fn main_section<'a, 'b>(run: &'a [&'b Board]) -> &'a [&'b Board] {
    const MAX_DEMONSTRATIONS: usize = 8;
    let usual = run.iter().map(|board| board.words_before).min().unwrap_or(0);
    let sections = run.chunk_by(|_, next| next.words_before == usual);
    let longest = sections.max_by_key(|section| section.len()).unwrap_or(run);
    let is_the_bulk = longest.len() > 1 && run.len() - longest.len() <= MAX_DEMONSTRATIONS;
    if is_the_bulk { longest } else { run }
}
