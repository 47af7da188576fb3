//! A whole class: from a download to grades, pages and a filled gradebook.
//!
//! `download` finds each student's work, and `grading` stores one raw result a student. A [`Class`] is those results
//! with the staff's overrides and policies: `marking` makes one final grade of them, and `publish` writes all that
//! people read. `merge` and `grader review` start from stored results.

mod baseline;
mod changes;
pub mod compare;
pub mod digest;
mod download;
mod feedback;
pub mod folder;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gradebook;
mod grading;
mod lateness;
mod layout;
mod marking;
pub mod mend;
mod merge;
mod overrides;
mod publish;
mod reopen;
mod roll;
mod run_state;
mod shard;
pub mod sheet;
mod stored;
mod student;
mod summary;
mod wrong_assignment;

use std::path::{Path, PathBuf};

use jiff::SignedDuration;
use rayon::prelude::*;

pub use gradebook::Choice;
pub use lateness::{Deadline, Penalty};
pub use layout::Layout;
pub use merge::merge;
pub use shard::Shard;
pub use summary::Summary;
// What `grader review` works with.
pub use overrides::{Change, Decision, Ledger, Mark, Remark};
pub use reopen::{Regrade, RemakeGrader};
pub use stored::{Saved, too_new};
pub use student::{Student, words as name_words};
pub use {changes::Published, marking::Marked};

use crate::assignment::Assignment;
use crate::error::Error;
use crate::examine::{self, Grader};
use crate::finding::Verdict;
use crate::report::overview::Notice;
use crate::score::Grade;
use download::{Entry, Work};
use folder::Folder;
use gradebook::Gradebook;
use overrides::Overrides;
use roll::{KeptGradebook, Roll};
use run_state::{Grading, RunState};
use stored::Manifest;

/// What to grade.
pub struct Plan<'a> {
    pub download: &'a Path,
    /// `--assignment`, where it was given.
    pub assignment: Option<&'a str>,
    /// The assignment and limit options, as words of a command line.
    pub options: Vec<String>,
    pub layout: Option<Layout>,
    pub shard: Shard,
    pub jobs: usize,
    pub regrade: bool,
    /// A file of baselines that other shards use too.
    pub baseline: Option<&'a Path>,
    pub keep: Option<&'a Path>,
}

/// What to make of the results. A policy that is not given stays as it was in the last run.
pub struct Outputs<'a> {
    pub folder: &'a Path,
    pub overrides: &'a [PathBuf],
    pub gradebook: Option<Choice<'a>>,
    /// `Some(None)` clears the deadline.
    pub due: Option<Option<Deadline>>,
    pub late_penalty: Option<Penalty>,
    pub late_grace: Option<SignedDuration>,
    pub late_cap: Option<f64>,
    pub reveal: Option<bool>,
    /// Code that everyone was given.
    pub starter: Option<&'a Path>,
}

/// A graded class, as its folder holds it.
pub struct Class {
    pub root: PathBuf,
    pub manifest: Manifest,
    pub roll: Roll,
    pub overrides: Overrides,
    pub state: RunState,
    /// The grade of somebody who handed in nothing. An empty shard has none.
    blank: Option<Grade>,
}

impl Outputs<'_> {
    /// Also refuses the staff's files where the run would write over them.
    fn open_gradebook(&self) -> Result<Option<Gradebook>, Error> {
        let gradebook = self.gradebook.as_ref().map(Gradebook::open).transpose()?;
        let files = self.overrides.iter().map(PathBuf::as_path).chain(self.gradebook.map(|book| book.file));
        files.filter(|file| file.exists()).try_for_each(|file| folder::check_apart(file, self.folder))?;
        Ok(gradebook)
    }

    /// The gradebook that is given now, which is kept for later runs; or else the last one.
    fn or_kept(&self, given: Option<Gradebook>, state: &mut RunState) -> Result<Option<Gradebook>, Error> {
        if let Some(choice) = &self.gradebook {
            state.gradebook = Some(KeptGradebook::keep(choice, self.folder)?);
            return Ok(given);
        }
        state.gradebook.as_ref().map(|kept| kept.open(self.folder)).transpose()
    }
}

/// Makes a grader for another assignment, or for the chosen one, that hides these paths from students' programs.
pub type MakeGrader<'a> = dyn Fn(Option<Assignment>, Vec<PathBuf>) -> Result<Grader, Error> + 'a;

pub fn grade(plan: &Plan, outputs: &Outputs, make_grader: &MakeGrader) -> Result<Summary, Error> {
    // Every mistake in the command is found before the long wait.
    let gradebook = outputs.open_gradebook()?;
    folder::check_apart(plan.download, outputs.folder)?;
    let folder = Folder::open(outputs.folder)?;
    compare::keep_starter(outputs.starter, folder.root())?;
    let mut state = RunState::read(folder.root())?;
    state.note_assignment(plan.assignment)?;
    let carried = state.recall(outputs)?;
    let staff_files = outputs.overrides.iter().chain(&carried.overrides).map(PathBuf::as_path);
    let ours = staff_files
        .chain(outputs.gradebook.map(|book| book.file))
        .chain([outputs.folder])
        .chain(plan.keep)
        .chain(plan.baseline)
        .chain(outputs.starter);
    let ours: Vec<PathBuf> = ours.filter_map(|path| path.canonicalize().ok()).collect();
    let hidden = [&ours[..], &[plan.download.canonicalize()?]].concat();
    let grader = make_grader(None, hidden.clone())?;
    match plan.baseline {
        Some(shared) => baseline::share(shared, &grader)?,
        None if plan.regrade => {}
        None => baseline::recall(&folder.root().join(folder::BASELINE), &grader)?,
    }
    let download = download::open(plan.download, plan.layout, &folder.work(), &ours)?;
    let everyone: Vec<_> = download.entries.iter().map(|entry| entry.student.clone()).collect();
    let gradebook = outputs.or_kept(gradebook, &mut state)?;
    let mut roll = Roll::new(&everyone, download.layout, gradebook.as_ref());
    let overrides = Overrides::load(outputs.overrides, &carried.overrides, folder.root(), &mut roll)?;
    let blank = grader.ungraded("", Verdict::Skipped, "");
    overrides.try_on(&blank)?;
    overrides.check_sizes(&blank)?;
    let rubric = grading::rubric_digest(&grader);
    state.grading = Some(Grading {
        options: plan.options.clone(),
        hidden: hidden.iter().map(|path| path.display().to_string()).collect(),
        fingerprint: rubric.clone(),
    });
    state.keep_overrides(&overrides.files(), &folder)?;

    let works: Vec<String> = download.entries.par_iter().map(|entry| entry.work.digest()).collect();
    let class =
        digest::of(everyone.iter().zip(&works).flat_map(|(student, work)| [student.key.as_str(), work]));
    let queue = queue(download.entries.into_iter().zip(works), &roll, &overrides);
    let (entries, works): (Vec<Entry>, Vec<String>) = plan.shard.select(queue).into_iter().unzip();
    let mut reference = folder.retire_manifest()?.map(|earlier| earlier.reference).unwrap_or_default();
    let batch = grading::Batch::new(&grader, &folder, &overrides, plan)?;
    let outcomes = batch.grade_all(&entries, &works)?;
    for &n in outcomes.iter().flat_map(|outcome| &outcome.sizes) {
        reference.entry(n).or_insert_with(|| examine::reference_seconds(n));
    }
    let other = |assignment| make_grader(Some(assignment), hidden.clone());
    let wrong_assignment = wrong_assignment::detect(&batch, &entries, &outcomes, &other)?;
    let partial = grader
        .is_partial()
        .then(|| Notice::new("With --n or --check, these grades cover only a part of the rubric."));

    let due = state.lateness.due.as_ref().map(Deadline::to_string).unwrap_or_default();
    let manifest = Manifest {
        format: stored::FORMAT,
        assignment: grader.assignment().name.clone(),
        title: grader.assignment().title.clone(),
        max_score: blank.max_score,
        rubric: digest::of([env!("CARGO_PKG_VERSION"), &rubric, &due]),
        class,
        shard: plan.shard,
        layout: download.layout,
        overridden: !overrides.files().is_empty(),
        students: plan.shard.select(everyone),
        notices: wrong_assignment.into_iter().chain(partial).chain(download.notices).collect(),
        reference,
    };
    stored::save(&folder.manifest(), &manifest)?;
    let similarity = compare::graded(&manifest, folder.root());
    let blank = Some(blank.unattempted());
    let mut class = Class { root: folder.root().to_owned(), manifest, roll, overrides, state, blank };
    let summary = class.publish(&folder, gradebook.as_ref(), carried.notices)?;
    Ok(summary.with(similarity).with_unchanged(outcomes.iter().filter(|outcome| outcome.unchanged).count()))
}

/// The work to grade, each with its digest: the download's, and the files that the overrides give in its place.
fn queue(
    download: impl Iterator<Item = (Entry, String)>,
    roll: &Roll,
    overrides: &Overrides,
) -> Vec<(Entry, String)> {
    let mut handed_in = download.map(|(entry, digest)| (digest, entry.work)).fuse();
    let work = |student: &Student| {
        let given = overrides.of(&student.key).submission().next().map(|path| Work::Whole(path.clone()));
        let (digest, work) = given.map(|work| (work.digest(), work)).or(handed_in.next())?;
        Some((Entry { student: student.clone(), work }, digest))
    };
    roll.students.iter().filter_map(work).collect()
}
