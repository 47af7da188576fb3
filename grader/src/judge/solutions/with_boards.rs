//! The verdict on output that offers boards of the size that was asked for.

use std::collections::BTreeSet;

use reader::{Board, Listing};

use super::{MAX_SAMPLED_BYTES, Question, has_right_count, shows_the_first_queen};
use crate::assignment::{Boards, LARGEST_COUNTED};
use crate::finding::{Cause, Finding};
use crate::judge::count::{self, Stated};
use crate::judge::listing::{self, Flaw};
use crate::judge::{Observation, form, has_solutions, listed_count, solution_count, trace};

const MIN_SIZE_OF_LONG_LIST: usize = 8;
/// Fewer boards than this may be a sample even where they are all the solutions.
const MIN_FULL_LISTING: u128 = 5;

/// `listings` holds one listing for each style, the longest first.
pub(super) fn judge(seen: &Observation, question: &Question, listings: &[Listing]) -> Finding {
    if let [listing] = listings
        && let Some((once, what)) = without_repeats(listing, question)
        && (!has_a_stray_board(seen, question)
            || (once.boards.len() > 1 && trace::is_printed(&seen.transcript, question.n)))
        && listed_count::fault(seen, question, once.boards.len()).is_none_or(|it| it.verdict.is_right())
    {
        let evidence = seen.quote(listing.boards[once.boards.len()]);
        return of_right_boards(
            seen,
            question,
            &[&once],
            Some(form::Violation { what, fault: None, evidence }),
        );
    }
    if let [listing] = listings
        && is_one_of_each_class(seen, listing, question)
    {
        let message =
            "The boards are solutions, one for each set of mirror images and rotations; print just one.";
        return Finding::misformatted(message, question.output.form_share).with(seen.printed());
    }
    let flaws: Vec<Option<Flaw>> =
        listings.iter().map(|listing| flaw_unless_sample(seen, listing, question)).collect();
    let sound: Vec<&Listing> =
        listings.iter().zip(&flaws).filter(|(_, flaw)| flaw.is_none()).map(|(listing, _)| listing).collect();
    // A few of the solutions again in another style do no harm, and nor do lists that are labelled as debugging.
    let is_harmless = |listing: &Listing, flaw: &Flaw| {
        let is_debugging = listing.boards.iter().all(|board| board.is_labelled_as_working());
        let are_solutions = !matches!(flaw, Flaw::Illegal { .. });
        sound.first().is_some_and(|sound| {
            is_debugging || (are_solutions && listing.boards.len() <= sound.boards.len())
        })
    };
    let mut flawed =
        listings.iter().zip(&flaws).filter_map(|(listing, flaw)| Some((listing, flaw.as_ref()?)));
    if let Some((listing, flaw)) = flawed.find(|(listing, flaw)| !is_harmless(listing, flaw)) {
        let finding = listing::explain(flaw, seen, listing, question);
        return match doubt(seen, question, &listings[0], flaws[0].as_ref(), &sound) {
            Some(reason) => finding.needs_review(Cause::UnclearOutput, reason),
            None => finding,
        };
    }
    // What is meant as a solution is printed as the solutions are.
    let may_be_meant = |stray: &Board| {
        let is_alike = |own: &Board| own.style == stray.style || (own.is_grid() && stray.is_grid());
        // A grid that ends the output, with most of its queens, is the drawing of the vector above it.
        let is_its_drawing = stray.is_grid()
            && seen.transcript.boards().last().is_some_and(|last| std::ptr::eq(last, stray))
            && 2 * trace::queens(&seen.transcript, stray) > question.n;
        stray.is_labelled_as_solution() || is_its_drawing || sound.iter().any(|it| is_alike(it.boards[0]))
    };
    if let Some(stray) = stray_boards(seen, question).find(|it| may_be_meant(it))
        && !trace::is_printed(&seen.transcript, question.n)
    {
        let message = format!(
            "The solutions are right, but line {} of the output holds an unfinished or odd-sized board too. Remove it if it is only for debugging.",
            stray.line
        );
        return Finding::review(message).with(seen.quote(stray));
    }
    let steps = stray_boards(seen, question).next().map(|step| form::Violation {
        what: "the steps of the search are printed too; print only finished boards".to_owned(),
        fault: None,
        evidence: seen.quote(step),
    });
    of_right_boards(seen, question, &sound, steps)
}

/// Where one board would do, so do the right total and a sample of the solutions, or those with a given queen.
fn flaw_unless_sample(
    seen: &Observation,
    listing: &Listing,
    &Question { n, rules, .. }: &Question,
) -> Option<Flaw> {
    listing::flaw(listing, n, rules).filter(|flaw| {
        !(matches!(flaw, Flaw::Missing | Flaw::TooMany)
            && ((rules.boards != Boards::All
                && n <= LARGEST_COUNTED
                && count::stated_beside(&seen.transcript, n, listing.boards.len()) == Stated::Right)
                || (rules.boards != Boards::All && rules.has_first_queen && start_alike(listing))
                || is_cut_short_by_node(seen, listing, n))
            && (listing.boards.len() as u128) < solution_count(n).max(MIN_FULL_LISTING))
    })
}

fn start_alike(listing: &Listing) -> bool {
    (1..listing.boards.len()).all(|index| listing.columns(index)[0] == listing.columns(0)[0])
}

/// Node's `console.log` prints the first 100 items of a list, and says how many more it has.
fn is_cut_short_by_node(seen: &Observation, listing: &Listing, n: usize) -> bool {
    let tail = String::from_utf8_lossy(&seen.outcome.stdout.tail(MAX_SAMPLED_BYTES)).into_owned();
    let rest = || solution_count(n).saturating_sub(listing.boards.len() as u128);
    n <= LARGEST_COUNTED && tail.contains(&format!("... {} more items", rest()))
}

/// Where one board would do, so do the solutions up to symmetry.
fn is_one_of_each_class(seen: &Observation, listing: &Listing, question: &Question) -> bool {
    let &Question { n, rules, .. } = question;
    let count = || seen.transcript.count(n);
    rules.boards == Boards::Either
        && rules.first.is_none()
        && n <= LARGEST_COUNTED
        && matches!(flaw_unless_sample(seen, listing, question), Some(Flaw::Missing))
        && !has_a_stray_board(seen, question)
        && (count().is_guess
            || count().values.iter().all(|it| [listing.boards.len() as u128, solution_count(n)].contains(it)))
        && listing::has_one_of_each_class(listing, n)
}

/// The right answer that the listing gives more than once, and what to tell the student.
fn without_repeats<'a>(listing: &Listing<'a>, question: &Question) -> Option<(Listing<'a>, String)> {
    let times = listing.boards.len();
    let (length, what) = if is_one_solution_again_and_again(listing, question) {
        (1, format!("one board is printed {times} times; print it once"))
    } else if is_printed_twice(listing) {
        (times / 2, "their whole list is printed twice; print it once".to_owned())
    } else {
        return None;
    };
    let mut once = listing.clone();
    once.boards.truncate(length);
    listing::flaw(&once, question.n, question.rules).is_none().then_some((once, what))
}

/// Where one board would do. Once for each solution, it would be the work of a program that keeps one board for them all.
fn is_one_solution_again_and_again(listing: &Listing, &Question { n, rules, .. }: &Question) -> bool {
    let times = listing.boards.len();
    rules.boards != Boards::All
        && times > 1
        && (n > LARGEST_COUNTED || times as u128 != solution_count(n))
        && (0..times)
            .all(|index| listing.columns(index) == listing.columns(0) && listing::is_solution(listing, index))
}

/// As it is found, and again at the end. A search that finds each solution twice does not keep their order so.
fn is_printed_twice(listing: &Listing) -> bool {
    let half = listing.boards.len() / 2;
    half > 1
        && listing.boards.len() == 2 * half
        && (0..half).all(|index| listing.columns(index) == listing.columns(half + index))
}

/// Why a flaw may be the grader's misreading. `flaw` is that of the `longest` listing.
fn doubt(
    seen: &Observation,
    question: &Question,
    longest: &Listing,
    flaw: Option<&Flaw>,
    sound: &[&Listing],
) -> Option<&'static str> {
    let is_solution = |index: usize| listing::is_solution(longest, index);
    let last = longest.boards.len() - 1;
    // About as many boards as a large size has solutions are meant as those.
    let is_meant_as_list = (MIN_SIZE_OF_LONG_LIST..=LARGEST_COUNTED).contains(&question.n) && {
        let due = solution_count(question.n);
        due.abs_diff(longest.boards.len() as u128) <= due / 100
    };
    let improves = last > 0 && !is_meant_as_list && is_solution(last) && !(0..last).any(is_solution);
    let only_steps_are_illegal =
        (0..=last).all(|index| is_solution(index) || longest.boards[index].is_labelled_as_working());
    Some(match flaw {
        Some(Flaw::Repeated { .. })
            if has_a_stray_board(seen, question) || trace::has_starts_of(seen, longest) =>
        {
            "The output seems to be a trace of the search, which may show a solution twice."
        }
        Some(Flaw::Illegal { .. })
            if !has_solutions(question.n) && last > 0 && has_a_stray_board(seen, question) =>
        {
            "The output seems to be a trace of the search, and may offer none of its boards as a solution."
        }
        Some(Flaw::Missing) if seen.transcript.has_unread_grid(question.n) => {
            "Some rows of the output did not make a board that the grader could read."
        }
        _ if question.rules.boards != Boards::All && improves => {
            "The last board is a solution, and those before it may be steps on the way."
        }
        Some(Flaw::Illegal { .. }) if only_steps_are_illegal && (0..=last).any(is_solution) => {
            "The boards that are no solutions seem to be printed only for debugging."
        }
        Some(Flaw::Illegal { .. })
            if has_solutions(question.n)
                && last > 0
                && last as u128 + 1 != solution_count(question.n)
                && has_right_count(seen, question.n)
                && !(0..=last).any(is_solution) =>
        {
            "The count is right, and the boards that the grader reads do not match it, so it may have misread them."
        }
        // One good board beside a longer, faulty list is a sample of it, not a second answer. But among several sizes, that
        // list may be the rows of a larger one's table.
        _ if sound
            .iter()
            .any(|it| it.boards.len() > 1 || last == 0 || seen.transcript.covers_several_sizes()) =>
        {
            "The boards are right in one style, but not in another."
        }
        _ => return None,
    })
}

/// The verdict on right boards, which their form, the count and `surplus` output beside them may lower.
fn of_right_boards(
    seen: &Observation,
    question: &Question,
    sound: &[&Listing],
    surplus: Option<form::Violation>,
) -> Finding {
    let &Question { n, rules, output, .. } = question;
    let listed = sound[0].boards.len();
    if has_punctuation_for_digits(seen, sound[0].boards[0], n) {
        let message = "The boards are solutions only if `:` stands for 10, and `;` for 11. Adding a number to '0' gives its digit only up to 9.";
        return Finding::review(message).with(seen.quote(sound[0].boards[0]));
    }
    // Boards that are printed in two styles need the form in only one.
    let whole = sound.iter().filter(|listing| listing.boards.len() == listed);
    let violations: Option<Vec<_>> =
        whole.map(|listing| form::violation(seen, listing, rules, output.form)).collect();
    let is_count_misplaced =
        rules.count_share > 0.0 && seen.transcript.unmatched.count && has_right_count(seen, n);
    let violation = violations.and_then(|violations| violations.into_iter().next()).or_else(|| {
        let what = "their count is not printed where the assignment says".to_owned();
        is_count_misplaced.then(|| form::Violation { what, fault: None, evidence: seen.printed() })
    });
    let violation = violation.or_else(|| {
        let what = "console.log shows only the first 100 items of a list; print them one by one".to_owned();
        is_cut_short_by_node(seen, sound[0], n).then_some(form::Violation {
            what,
            fault: None,
            evidence: None,
        })
    });
    match (listed_count::fault(seen, question, listed), violation.or(surplus)) {
        (None, None) if listed == 1 => Finding::pass("The board is a solution."),
        (None, None) if listed as u128 == solution_count(n) => {
            Finding::pass(format!("All {listed} solutions are right."))
        }
        (None, None) => Finding::pass(format!("The {listed} boards are solutions.")),
        (Some(of_count), None) => of_count,
        (None, Some(form::Violation { what, fault, evidence })) => {
            Finding::misformatted(format!("The solutions are right, but {what}."), output.form_share)
                .because(fault)
                .with(evidence)
        }
        (Some(of_count), Some(form::Violation { what, fault, evidence })) => {
            let (message, earned) =
                (format!("{} Also, {what}.", of_count.message), of_count.earned - output.form_share);
            Finding { message, ..of_count }.earning(earned).because(fault).with(evidence)
        }
    }
}

fn has_punctuation_for_digits(seen: &Observation, board: &Board, n: usize) -> bool {
    let is_such = |line: String| {
        let columns = Vec::from_iter(line.trim().bytes().rev().filter(|&byte| byte != b' ').take(n));
        BTreeSet::from_iter(&columns).len() == n
            && columns.contains(&b':')
            && columns.iter().all(|it| (b'0'..=b'?').contains(it))
    };
    n >= 10 && !board.is_grid() && seen.lines().nth(board.line as usize - 1).is_some_and(is_such)
}

fn has_a_stray_board(seen: &Observation, question: &Question) -> bool {
    stray_boards(seen, question).next().is_some()
}

fn stray_boards<'a>(
    seen: &'a Observation,
    &Question { n, rules, .. }: &Question<'a>,
) -> impl Iterator<Item = &'a Board> {
    let are_expected = rules.mixed || rules.boards == Boards::Last;
    let strays = (!are_expected).then(|| trace::strays(&seen.transcript, n)).into_iter().flatten();
    strays.filter(move |board| !shows_the_first_queen(seen, board, rules))
}
