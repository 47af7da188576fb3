//! Noticing that a class was graded against the wrong assignment.

use std::collections::BTreeMap;

use super::download::Entry;
use super::grading::{Batch, Outcome};
use super::stored::{self, Saved};
use crate::assignment::{Assignment, BUILT_IN};
use crate::error::Error;
use crate::examine::{Grader, Request};
use crate::finding::Verdict;
use crate::report::overview::Notice;
use crate::score::{Check, Grade};
use crate::text;

const MAX_SAMPLES: usize = 5;

/// Where most submissions are in trouble, tries a few of them on the other built-in assignments.
pub fn detect(
    batch: &Batch,
    entries: &[Entry],
    outcomes: &[Outcome],
    grader_for: &dyn Fn(Assignment) -> Result<Grader, Error>,
) -> Result<Option<Notice>, Error> {
    let troubled = entries.iter().zip(outcomes).filter(|(_, outcome)| outcome.troubled);
    let troubled: Vec<&Entry> = troubled.map(|(entry, _)| entry).collect();
    if 2 * troubled.len() <= entries.len() {
        return Ok(None);
    }
    let samples = troubled.len().min(MAX_SAMPLES);
    let own = &batch.grader.assignment().name;
    let mut votes: BTreeMap<String, usize> = BTreeMap::new();
    let most = |votes: &BTreeMap<String, usize>| votes.values().copied().max().unwrap_or(0);
    for sample in 0..samples {
        if 2 * (most(&votes) + samples - sample) <= samples {
            return Ok(None);
        }
        let entry = troubled[sample * troubled.len() / samples];
        let path = batch.folder.result(&entry.student.key);
        let Some(mut saved) = stored::load::<Saved>(&path)? else { continue };
        if saved.fits.is_none() && !hangs_in_silence(&saved.grade) {
            saved.fits = Some(fitting(batch, entry, grader_for)?);
            stored::save(&path, &saved)?;
        }
        let others = saved.fits.into_iter().flatten().filter(|name| name != own);
        others.for_each(|name| *votes.entry(name).or_default() += 1);
    }
    let most = most(&votes);
    let best: Vec<&str> =
        votes.iter().filter(|&(_, &count)| count == most).map(|(name, _)| name.as_str()).collect();
    Ok((2 * most > samples).then(|| {
        Notice::new(format!(
            "This may be the wrong assignment: {} of {} do not pass `{own}`, and {most} of the {samples} tried fit {}. \
             If so, run again with --assignment {}.",
            troubled.len(),
            text::plural(entries.len(), "submission"),
            text::list(best.iter().map(|name| format!("`{name}`"))),
            best[0],
        ))
    }))
}

/// Such a program would only sit out each other assignment's time limit too.
fn hangs_in_silence(grade: &Grade) -> bool {
    let is_silent = |check: &Check| check.run.as_ref().is_some_and(|run| run.stdout.is_empty());
    let hangs = |check: &Check| check.verdict == Verdict::TimeLimit && check.n <= Some(4) && is_silent(check);
    grade.checks.iter().any(hangs)
        && !grade.checks.iter().any(|check| !check.source_rule && check.verdict.is_right())
}

/// The class's own assignment, where the entry answers that one; else every built-in one that it answers.
fn fitting(
    batch: &Batch,
    entry: &Entry,
    grader_for: &dyn Fn(Assignment) -> Result<Grader, Error>,
) -> Result<Vec<String>, Error> {
    batch.with_target(entry, |target| {
        let Ok(target) = target else { return Ok(Vec::new()) };
        let name = &entry.student.label;
        let request = Request { target, name, entry: None, command: None, keep: None, progress: &|_| {} };
        let own = &batch.grader.assignment().name;
        if batch.grader.fits(&request).unwrap_or(false) {
            return Ok(vec![own.clone()]);
        }
        // An assignment that cannot be tried here, for want of its compiler, is simply not suggested.
        let fits =
            |name: &str| Assignment::load(name).and_then(grader_for).and_then(|other| other.fits(&request));
        let others =
            BUILT_IN.iter().map(|&(name, _)| name).filter(|&name| name != own && fits(name).unwrap_or(false));
        Ok(others.map(str::to_owned).collect())
    })
}
