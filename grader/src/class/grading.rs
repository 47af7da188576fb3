//! Grading many submissions at once, and saving each result as it comes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::{env, fs};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::download::Entry;
use super::folder::{BASELINE, Folder};
use super::overrides::Overrides;
use super::stored::{self, Saved, Start};
use super::{Plan, baseline, digest, mend};
use crate::error::Error;
use crate::examine::{Grader, Request};
use crate::finding::{Cause, Finding, Verdict};
use crate::intake::{self, Problem};
use crate::report::{log, words};
use crate::score::{Check, Grade, Status};
use crate::{build, language};

/// With less room than this for temporary files, a failed build may be the disk's fault.
const MIN_FREE_BYTES: u64 = 16 << 20;

pub struct Batch<'a> {
    pub grader: &'a Grader,
    pub folder: &'a Folder,
    overrides: &'a Overrides,
    plan: &'a Plan<'a>,
    fingerprint: String,
    /// Any grade of the rubric, for its points.
    blank: Grade,
}

/// What the rest of the run needs to know of one result.
pub struct Outcome {
    pub unchanged: bool,
    /// Some answer was not accepted, and none that has solutions was. It may be work for another assignment.
    pub troubled: bool,
    /// The sizes at which it answered rightly.
    pub sizes: BTreeSet<usize>,
}

impl<'a> Batch<'a> {
    pub fn new(
        grader: &'a Grader,
        folder: &'a Folder,
        overrides: &'a Overrides,
        plan: &'a Plan,
    ) -> Result<Self, Error> {
        let blank = grader.ungraded("", Verdict::Skipped, "");
        Ok(Self { grader, folder, overrides, plan, fingerprint: fingerprint(grader)?, blank })
    }

    /// One outcome an entry, in their order. It stops early only where results cannot be saved.
    /// `works` holds the digest of each one's work.
    pub fn grade_all(&self, entries: &[Entry], works: &[String]) -> Result<Vec<Outcome>, Error> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {eta} left  {wide_msg}");
        let bar = ProgressBar::new(entries.len() as u64).with_style(style.expect("the template is valid"));
        let pool = ThreadPoolBuilder::new().num_threads(self.plan.jobs.min(entries.len()).max(1)).build();
        let pool = pool.map_err(|cause| Error::Internal(format!("cannot start the jobs: {cause}")))?;
        // The bridge hands out one entry at a time and in order, so that no job idles while another has a backlog.
        let queue = entries.iter().zip(works).enumerate().par_bridge();
        let outcomes = pool.install(|| {
            let outcomes = queue.map(|(index, (entry, work))| Ok((index, self.settle(entry, work, &bar)?)));
            outcomes.collect::<Result<BTreeMap<_, _>, Error>>()
        });
        bar.finish_and_clear();
        match outcomes {
            Err(Error::Internal(cause)) => {
                Err(Error::Internal(format!("{cause}; once that is mended, the same command carries on")))
            }
            outcomes => Ok(outcomes?.into_values().collect()),
        }
    }

    /// Sees that the entry has an up-to-date result and sources.
    fn settle(&self, entry: &Entry, work: &str, bar: &ProgressBar) -> Result<Outcome, Error> {
        let (key, name) = (&entry.student.key, &entry.student.label);
        let (fingerprint, sources) = (digest::of([&*self.fingerprint, work]), self.folder.sources(key));
        let afresh = self.plan.regrade || self.plan.keep.is_some();
        let saved = stored::load(&self.folder.result(key))?;
        let saved = saved.filter(|saved: &Saved| saved.fingerprint == fingerprint && !afresh);
        if saved.is_none() || !sources.exists() {
            self.with_target(entry, |target| {
                self.folder.replace_sources(key, |into| unpack(target.ok(), into))
            })?;
        }
        let start = Start::new(&self.overrides.of(key), &sources);
        if let Some(mut saved) =
            saved.filter(|saved| saved.start == start && !is_machines_fault(&saved.grade))
        {
            let worth = |grade: &Grade| grade.checks.iter().map(Check::worth).collect::<Vec<_>>();
            let before = worth(&saved.grade);
            saved.grade.rescore(&saved.shares, &self.blank);
            if worth(&saved.grade) != before {
                stored::save(&self.folder.result(key), &saved)?;
            }
            bar.inc(1);
            bar.reset_eta();
            return Ok(Outcome::of(&saved.grade, true));
        }
        bar.set_message(name.clone());
        let keep = self.plan.keep.map(|folder| folder.join(key));
        let job = Job { grader: self.grader, name, start: &start, sources: &sources, keep: keep.as_deref() };
        let grade = self.with_target(entry, |target| match target {
            Ok(target) => job.grade(target),
            Err(finding) => Ok(self.grader.alike(name, finding)),
        })?;
        baseline::keep(&self.folder.root().join(BASELINE), self.grader)?;
        let saved = Saved::new(grade, fingerprint, work.to_owned(), start);
        stored::save(&self.folder.result(key), &saved)?;
        bar.inc(1);
        if bar.is_hidden() {
            let (done, all, grade) = (bar.position(), bar.length().unwrap_or(0), &saved.grade);
            let line = format!("[{done}/{all}] {name}: {}\n", words::total(grade));
            let _ = io::stderr().write_all(log::safe_text(&line).as_bytes());
        }
        Ok(Outcome::of(&saved.grade, false))
    }

    /// Calls `then` with the one path that holds the entry's work, or with the reason why there is none.
    pub fn with_target<T>(
        &self,
        entry: &Entry,
        then: impl FnOnce(Result<&Path, &Finding>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let work = self.folder.work();
        let spare = tempfile::tempdir_in(&work).map_err(Error::file("write to", &work))?;
        match entry.work.gather(&spare.path().join(&entry.student.key)) {
            Ok(target) => then(Ok(&target)),
            Err(Problem::Unreadable(reason)) => then(Err(&Finding::new(Verdict::BuildError, reason))),
            Err(Problem::Closed(reason)) => {
                then(Err(&Finding::review(reason).caused_by(Cause::UnopenedFiles)))
            }
            Err(Problem::Io(cause)) => Err(Error::file("write to", &work)(cause)),
        }
    }
}

/// The grading of one submission.
pub struct Job<'a> {
    pub grader: &'a Grader,
    pub name: &'a str,
    pub start: &'a Start,
    /// The unpacked files, of which a copy is graded where lines are mended.
    pub sources: &'a Path,
    pub keep: Option<&'a Path>,
}

impl Job<'_> {
    /// A fault of the grader's own is this submission's result, and stops nobody else's. A full disk is an error.
    pub fn grade(&self, target: &Path) -> Result<Grade, Error> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.try_grade(target)));
        let grade =
            outcome.unwrap_or_else(|_| Err(Error::Internal("it crashed".into()))).unwrap_or_else(|cause| {
                self.grader.ungraded(self.name, Verdict::GraderError, &format!("The grader failed: {cause}."))
            });
        if grade.status() != Status::Passed {
            check_room(&env::temp_dir())?;
        }
        Ok(grade)
    }

    fn try_grade(&self, target: &Path) -> Result<Grade, Error> {
        let Start { entry, command, mends, .. } = self.start;
        let copy = (!mends.is_empty()).then(|| mend::mended_copy(self.sources, mends)).transpose()?;
        let target = copy.as_ref().map_or(target, |copy| copy.path());
        let (entry, command) = (entry.as_deref(), command.as_deref());
        let request = Request { target, name: self.name, entry, command, keep: self.keep, progress: &|_| {} };
        // A lone built program is graded as `grader run` grades it, as far as that goes.
        match entry.or(command).is_none() && build::is_executable_target(target).unwrap_or(false) {
            true => self.grader.grade_executable_in_class(&request),
            false => self.grader.grade(&request),
        }
    }
}

/// A digest of the checks, the options, the tools on PATH and the grader's own executable. Points are not in it.
pub fn fingerprint(grader: &Grader) -> Result<String, Error> {
    let (program, rubric) = (digest::of_executable()?, grader.fingerprint());
    let tools: Vec<&str> = language::tool_names().filter(|tool| which::which(tool).is_ok()).collect();
    Ok(digest::of([&*program, &rubric, &tools.join(" ")]))
}

/// A digest of the checks, their points and the options.
pub fn rubric_digest(grader: &Grader) -> String {
    let points: Vec<_> = grader.ungraded("", Verdict::Skipped, "").checks.iter().map(Check::worth).collect();
    digest::of([&*grader.fingerprint(), &format!("{points:?}")])
}

/// Fills the empty folder `into` with the submission's files, where it has any that can be read.
pub fn unpack(target: Option<&Path>, into: &Path) -> io::Result<()> {
    match target.map(|target| intake::take(target, into)) {
        Some(Err(Problem::Io(cause))) => Err(cause),
        // Half of a refused archive is of no use to anyone.
        Some(Err(_)) => fs::remove_dir_all(into).and_then(|()| fs::create_dir(into)),
        _ => Ok(()),
    }
}

/// Such a result is never reused: PATH does not show a new library, an upgrade or a machine that is now idle.
fn is_machines_fault(grade: &Grade) -> bool {
    let lacks = |check: &Check| {
        matches!(check.cause, Some(Cause::MissingTool | Cause::ToolVersion | Cause::BusyMachine))
    };
    grade.status() == Status::GraderError || grade.checks.iter().any(lacks)
}

impl Outcome {
    fn of(grade: &Grade, unchanged: bool) -> Self {
        let answers = || grade.checks.iter().filter(|check| !check.source_rule);
        Self {
            unchanged,
            troubled: answers().any(|check| check.is_failure() || check.verdict == Verdict::NeedsReview)
                && !answers().any(|check| {
                    check.n >= Some(4) && check.verdict == Verdict::Pass && check.name == grade.checks[0].name
                }),
            sizes: answers().filter(|check| check.verdict.is_right()).filter_map(|check| check.n).collect(),
        }
    }
}

/// A failure that a full disk may have caused must not be saved as the student's.
fn check_room(folder: &Path) -> Result<(), Error> {
    match rustix::fs::statvfs(folder) {
        Ok(disk) if disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < MIN_FREE_BYTES => {
            Err(Error::Internal(format!("the disk that holds {} is full", folder.display())))
        }
        _ => Ok(()),
    }
}
