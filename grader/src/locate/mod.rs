//! Finds the line with the mistake, by looking for a small edit that makes a wrong program right.
//!
//! A failed check sets a [`Goal`]: a program, and questions for it. `edits` proposes some hundreds of edits on the
//! syntax tree, and a [`Search`] compiles them all into one `schema` and sifts them by the questions. What is left is
//! built as a submission is, and must answer sizes that the search did not use. Nothing here touches a finding.

mod edits;
mod goal;
mod mistake;
mod plant;
mod question;
mod schema;
mod search;
mod tries;

use std::cmp::Reverse;
use std::time::Duration;

pub use plant::{Planted, unnoticed};

use crate::assignment::Check;
use crate::checks::{CheckKind, Context};
use crate::error::Error;
use crate::finding::{Fault, Finding, Repair, Suspect, Verdict};
use crate::harness::{Runner, Stop};
use crate::text;
use edits::{Edit, Odds};
use goal::Goal;
use mistake::Mistake;
use question::{Question, Role};
use search::{Search, Workbench};

/// The CPU time for one submission. A compile that has begun is let finish.
const BUDGET: Duration = Duration::from_secs(30);
/// How much of the budget may be spent by the end of the first question, and of the last. The rest is for confirming.
const FIRST_SHARE: f64 = 0.55;
const SEARCH_SHARE: f64 = 0.75;
const MAX_SUSPECTS: usize = 3;
/// How many of the edits that the search leaves are built, and how many of those that it could not try.
const MAX_CONFIRMED: usize = 6;
const MAX_UNTRIED: usize = 8;
/// An edit that needs its own build is tried beside what the search found only if it is at least this likely.
const LIKELY: Odds = 8;
/// From this size on a try is too dear, so only edits to memory are looked at.
const MIN_LARGE: usize = 9;
/// A program that needs longer for a small board is stuck.
const QUICK: Duration = Duration::from_millis(600);

/// The lines at which one edit mends the first of these checks that can be mended, likeliest first.
pub fn suspects(
    context: &Context,
    runner: &dyn Runner,
    results: &[(&Check, Vec<Finding>)],
) -> Result<Vec<Suspect>, Error> {
    let Some(project) = context.harness.project else { return Ok(Vec::new()) };
    // Where answers come by luck, so would suspects.
    if results.iter().flat_map(|(_, findings)| findings).any(|finding| finding.fault == Some(Fault::Race)) {
        return Ok(Vec::new());
    }
    let is_failed = |finding: &Finding| finding.verdict.is_wrong() || finding.verdict == Verdict::NeedsReview;
    let bench = Workbench::new(project, runner, BUDGET);
    // Students see the suspects, so a hidden check leaves no trace in them.
    for (check, findings) in
        results.iter().filter(|(check, findings)| !check.hidden && findings.iter().any(is_failed))
    {
        for goal in goals(context, check, findings)? {
            let found = if bench.left(FIRST_SHARE).is_zero() {
                Vec::new()
            } else {
                mend(&mut Search::new(&bench, &goal))?
            };
            if !found.is_empty() {
                return Ok(found);
            }
        }
    }
    Ok(Vec::new())
}

/// Whether the search can work on a check of this kind.
pub fn covers(check: &Check) -> bool {
    check.kind.task().is_some() || matches!(check.kind, CheckKind::First(_) | CheckKind::Function(_))
}

/// There are none for a program that does not build.
fn goals<'a>(context: &Context<'a>, check: &Check, findings: &[Finding]) -> Result<Vec<Goal<'a>>, Error> {
    match Goal::of(context, check, findings) {
        Ok(goals) => Ok(goals),
        Err(Stop::Verdict(_)) => Ok(Vec::new()),
        Err(Stop::Error(error)) => Err(error),
    }
}

fn mend(search: &mut Search) -> Result<Vec<Suspect>, Error> {
    let goal = search.goal;
    let Some((failed, earned)) = first_failure(search)? else { return Ok(Vec::new()) };
    let switchable = search.propose();
    let sifted = if failed.n < MIN_LARGE { sift(search, &switchable, failed)? } else { None };
    let is_untried = |edit: &Edit| match &sifted {
        None => edit.mistake.is_of_memory() || (failed.n < MIN_LARGE && !edit.is_switchable()),
        Some(found) => !edit.is_switchable() && (found.is_empty() || edit.odds >= LIKELY),
    };
    let untried = (0..search.edits.len()).filter(|&edit| is_untried(&search.edits[edit])).take(MAX_UNTRIED);
    let mut candidates: Vec<usize> = untried.collect();
    let is_sifted = |edit: &usize| sifted.iter().flatten().any(|other| other == edit);
    candidates.extend(ranked(search, sifted.as_deref().unwrap_or_default()).into_iter().take(MAX_CONFIRMED));
    candidates.sort_by_key(|&edit| search.edits[edit].odds < LIKELY && !is_sifted(&edit));

    let mut suspects: Vec<Suspect> = Vec::new();
    for edit in candidates {
        let suspect = suspect(goal, &search.edits[edit]);
        let is_new = suspects.iter().all(|other| other.location() != suspect.location());
        if is_new
            && suspects.len() < MAX_SUSPECTS
            && is_confirmed(search, edit, (failed, earned), is_sifted(&edit))?
        {
            let gap = gap(goal, &search.edits[edit], &suspect);
            let gap = gap.filter(|gap| suspects.iter().all(|other| other.location() != gap.location()));
            suspects.extend([suspect].into_iter().chain(gap));
        }
    }
    suspects.truncate(MAX_SUSPECTS);
    Ok(suspects)
}

/// The first question that the program gets wrong as it stands, beyond doubt; and the share that it earns there.
fn first_failure<'a>(search: &Search<'a>) -> Result<Option<(&'a Question, f64)>, Error> {
    let is_parallel = search.goal.files.iter().any(|(file, _)| file.may_be_parallel());
    for question in &search.goal.questions {
        let time = if question.n < 7 { QUICK } else { search.bench.left(FIRST_SHARE) };
        if time.is_zero() {
            break;
        }
        // On a larger board, or on one that it was not written for, it may only be slow or fail to build.
        let is_wrong = |finding: &Finding| match finding.verdict {
            Verdict::BuildError => false,
            Verdict::TimeLimit => question.n < 7,
            verdict => verdict.is_wrong(),
        };
        let ask = || search.ask(None, question, time);
        let finding = ask()?;
        if is_wrong(&finding) && (!is_parallel || (is_wrong(&ask()?) && is_wrong(&ask()?))) {
            return Ok(Some((question, finding.earned)));
        }
    }
    Ok(None)
}

/// The edits that answer the failed question and all those of the search. None where a schema cannot tell.
fn sift(search: &mut Search, edits: &[usize], failed: &Question) -> Result<Option<Vec<usize>>, Error> {
    let Some(unedited) = search.unedited(edits, failed)?.filter(|unedited| !unedited.is_right) else {
        return Ok(None);
    };
    let goal = search.goal;
    let others = || goal.questions.iter().filter(|it| it.role == Role::Search && it.n != failed.n);
    // Small boards weed out most edits for less.
    let (cheaper, dearer): (Vec<_>, Vec<_>) =
        others().partition(|it| failed.n >= 7 && it.n < 6 && it.constant == failed.constant);
    let questions: Vec<&Question> = cheaper.into_iter().chain([failed]).chain(dearer).collect();
    let mut pool = unedited.reached;
    // The mended program may do far more work than the wrong one, so those that were stopped get a second chance.
    for patience in [unedited.patience, 10 * unedited.patience] {
        let first = search.sort(&pool, questions[0], patience, FIRST_SHARE)?;
        let mut left = first.right;
        for question in &questions[1..] {
            left = search.sort(&left, question, 4 * patience, SEARCH_SHARE)?.right;
        }
        if !left.is_empty() {
            return prefer_whole_repairs(search, left).map(Some);
        }
        pool = first.stopped;
    }
    Ok(Some(Vec::new()))
}

/// Boards below 4 are often wrong for a cause of their own. But where some edits get them right, the others go last.
fn prefer_whole_repairs(search: &mut Search, edits: Vec<usize>) -> Result<Vec<usize>, Error> {
    let goal = search.goal;
    let is_choice = edits.iter().any(|&edit| search.edits[edit].line != search.edits[edits[0]].line);
    for question in goal.questions.iter().filter(|it| is_choice && it.n < 4 && it.constant.is_none()) {
        let sorted = search.sort(&edits, question, 1, SEARCH_SHARE)?;
        for edit in sorted.wrong.into_iter().chain(sorted.stopped).filter(|_| !sorted.right.is_empty()) {
            search.edits[edit].odds /= 2;
        }
    }
    Ok(edits)
}

/// Each line's likeliest edit comes before any line's second.
fn ranked(search: &Search, edits: &[usize]) -> Vec<usize> {
    let edit = |index: usize| &search.edits[index];
    let beside = |index: usize| {
        edits.iter().filter(move |&&other| {
            (edit(other).file, edit(other).line) == (edit(index).file, edit(index).line)
        })
    };
    let order = |index: usize| (Reverse(edit(index).odds), index);
    let mut ranked = edits.to_vec();
    ranked.sort_by_cached_key(|&index| {
        (beside(index).filter(|&&other| order(other) < order(index)).count(), order(index))
    });
    ranked
}

/// Whether the edited program, built as a submission is, answers the failed size and those that the search did not use.
/// It must earn more than before, since hiding a wrong count mends nothing.
fn is_confirmed(
    search: &Search,
    edit: usize,
    (failed, earned): (&Question, f64),
    is_sifted: bool,
) -> Result<bool, Error> {
    let is_beyond = |it: &Question| it.role == Role::Spare && failed.n >= MIN_LARGE && it.n > failed.n;
    let unused = search
        .goal
        .questions
        .iter()
        .filter(|it| it.n != failed.n && (it.role == Role::HeldOut || is_beyond(it)));
    // Another constant is another compile, and the schema has answered that one.
    let again = Some(failed).filter(|_| !is_sifted || failed.constant.is_none());
    for question in again.into_iter().chain(unused.take(3)) {
        let time = if question.n < 7 { QUICK.min(search.bench.left(1.0)) } else { search.bench.left(1.0) };
        let is_better = |finding: Finding| finding.verdict.is_right() && finding.earned > earned;
        if time.is_zero() || !is_better(search.ask(Some(edit), question, time)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Where a missing statement belongs. The edit's own suspect names the line that calls for it, which may be some way up.
fn gap(goal: &Goal, edit: &Edit, suspect: &Suspect) -> Option<Suspect> {
    let ([patch], text) = (&edit.patches[..], &goal.files[edit.file].1) else { return None };
    let adds_after =
        patch.text.trim_start_matches(['{', ' ', '\t', '\n']).strip_prefix(&text[patch.site.clone()])?;
    let line = text[..patch.site.end].lines().count() + 1;
    let hint = Mistake::MissingStatement.hint().to_owned();
    (edit.mistake.is_omission() && !adds_after.is_empty()).then(|| Suspect {
        line,
        hint,
        edit: None,
        ..suspect.clone()
    })
}

fn suspect(goal: &Goal, edit: &Edit) -> Suspect {
    let (file, text) = &goal.files[edit.file];
    let after = goal.resized(&edit.apply(text), None);
    let (before, after): (Vec<&str>, Vec<&str>) = (file.text.lines().collect(), after.lines().collect());
    // A line that is only added is shown with the one before it.
    let same_end = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    let same_start = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let start = same_start.min((before.len().min(after.len()) - same_end).saturating_sub(1));
    let changed = |lines: &[&str]| text::visible(&lines[start..lines.len() - same_end].join("\n"));
    Suspect {
        file: text::one_line(&file.name()),
        line: edit.line,
        hint: edit.mistake.hint().to_owned(),
        edit: Some(Repair { before: changed(&before), after: changed(&after) }),
    }
}
