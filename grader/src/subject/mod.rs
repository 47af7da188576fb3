//! The one place that finds out which program is graded and how it takes n.
//!
//! [`Subject::discover`] builds the [`candidates`], probes them on two small sizes, and gives a [`Subject`] that
//! no check can change. Programs are chosen by signs that do not depend on the right answer. Whether an answer is
//! right can only raise a [`Doubt`], which the dispatcher applies to every check alike, or tell which of the grader's
//! own changes to a fixed size, or [`guesses`] at further input, has worked.

mod candidates;
mod choice;
mod discovery;
mod doubt;
mod explanation;
pub mod first_queen;
mod fixed_size;
mod guesses;
mod input_method;
mod known_boards;
mod known_counts;
mod menu;
pub mod parts;
mod probe;
mod script;
mod self_test;
mod silence;
mod suspicion;
mod table;
mod target;
#[cfg(test)]
mod tests;

pub use candidates::{Candidates, counting_functions};
pub use doubt::{Basis, Doubt};
pub use fixed_size::SizeConstant;
pub use fixed_size::sweep::one_size_at_a_time;
pub use fixed_size::trust::{of_unaccepted_size, with_a_wider_change};
pub use input_method::{AfterN, InputMethod, ThreadCount};
pub use known_counts::{KnownCounts, use_of_known_counts};
pub use table::outruns_smaller_boards;
pub use target::{InputBehavior, Target};

use std::cell::OnceCell;

use crate::assignment::TimeLimit;
use crate::build::{Entry, Program};
use crate::finding::{Explanation, Finding};
use crate::harness::{Harness, Stop};
use crate::judge::Task;
use choice::Chooser;
use discovery::Discovery;

/// What an assignment's checks need of a submission.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// A program that answers the size that it is given.
    pub answers: Option<Sample>,
    /// The largest size whose count earns points.
    pub largest_count: Option<usize>,
    /// Several parts, each of which may have a `main` of its own.
    pub parts: bool,
    /// A program that may be told how many threads to use.
    pub thread_count: bool,
    /// A parallel program, rather than a serial version beside it.
    pub parallelism: bool,
}

/// A run that the rubric will ask for anyway, for when the quick probes give no answer.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub task: Task,
    pub n: usize,
    pub time: Option<TimeLimit>,
}

impl Sample {
    /// For a check that needs the program's behaviour, but no particular answer.
    pub fn of_count() -> Self {
        Self { task: Task::Count, n: 4, time: None }
    }
}

impl Needs {
    /// The needs of two checks together. The earlier one's sample stands.
    pub fn and(self, other: Self) -> Self {
        Self {
            answers: self.answers.or(other.answers),
            largest_count: self.largest_count.max(other.largest_count),
            parts: self.parts || other.parts,
            thread_count: self.thread_count || other.thread_count,
            parallelism: self.parallelism || other.parallelism,
        }
    }
}

pub struct Subject {
    /// The program that is graded, or why there is none.
    pub target: Result<Target, Box<Finding>>,
    /// Where that program starts, or would if it built.
    pub entry: Option<Entry>,
    /// Every candidate that built, likeliest first.
    pub programs: Vec<Program>,
    /// Why the likeliest of the others did not.
    pub build_failure: Option<Finding>,
    pub doubts: Vec<Doubt>,
    pub notes: Vec<String>,
    pub explanation: Explanation,
    /// The entries that were passed over without a build, and their programs once a check has asked for them.
    unlikely: (Vec<Entry>, OnceCell<Vec<Program>>),
}

impl Subject {
    pub fn discover(harness: &Harness, needs: Needs, mut candidates: Candidates) -> Result<Self, Stop> {
        harness.begin("finding the program");
        let mut doubts = Vec::new();
        let target = Chooser { harness, needs }.choose(&mut candidates, &mut doubts)?;
        let runs = if needs.parts {
            candidates.built.iter().collect()
        } else {
            Vec::from_iter(target.iter().map(|it| &it.program))
        };
        doubts.extend(runs.iter().find_map(|program| program.assumption.clone()).map(Doubt::of_all_runs));
        if let Some(caveat) = runs.into_iter().find_map(|program| program.caveat.clone()) {
            let probed = target.as_ref().ok().filter(|_| needs.answers.is_some() && !needs.parts);
            doubts.extend(suspicion::of_build(harness, probed, caveat)?);
        }
        if let (Ok(target), Some(sample)) = (&target, needs.answers) {
            doubts.extend(suspicion::of_missing_return(harness, target, sample.task)?);
            doubts.extend(suspicion::of_optimization(&Discovery { harness, needs }, target, sample.task)?);
            doubts.extend(silence::doubt(harness, target, sample.task)?);
            doubts.extend(suspicion::of_stand_in_function(harness, target, sample.task)?);
            doubts.extend(suspicion::of_added_main(harness, target, sample.task)?);
            doubts.extend(suspicion::of_guessed_reply(harness, target, sample.task)?);
            doubts.extend(first_queen::doubt(harness, target, sample.task)?);
            doubts.extend(suspicion::of_misread_counts(harness, target, sample.task)?);
            doubts.extend(suspicion::of_small_counts(harness, target, sample.task)?);
            doubts.extend(suspicion::of_unclear_loop(harness, target, sample.task)?);
            doubts.extend(suspicion::of_another_use_of_n(harness, target, sample.task)?);
            doubts.extend(suspicion::of_written_files(harness, target, sample.task)?);
            doubts.extend(suspicion::of_refused_thread_counts(harness, target)?);
            doubts.extend(fixed_size::trust::doubts(harness, target, sample.task)?);
            doubts.extend(table::suspect(harness, target, sample.task, needs.largest_count)?);
        }
        doubts.extend(suspicion::of_unread_files(harness, target.as_ref().ok()));
        let first_failure = candidates.failed.first();
        let entry = target.as_ref().ok().and_then(|target| target.program.entry.clone());
        let entry = entry.or_else(|| first_failure.map(|(entry, _)| entry.clone()));
        let explanation = explanation::of(harness, needs, &candidates, &target);
        let is_function = target.as_ref().is_ok_and(|target| target.is_function);
        let notes = [
            explanation::note(&explanation, &candidates, is_function),
            explanation::note_of_added_main(harness),
        ];
        let unlikely = candidates.unlikely.iter().map(|(entry, _)| entry.clone());
        let unlikely = unlikely.filter(|entry| !candidates::is_among(entry, &candidates.built)).collect();
        Ok(Self {
            unlikely: (unlikely, OnceCell::new()),
            notes: notes.into_iter().flatten().collect(),
            build_failure: first_failure.map(|(_, failure)| failure.clone()),
            programs: candidates.built,
            target,
            entry,
            doubts,
            explanation,
        })
    }

    /// The programs in which to look for the parts of an assignment. A function's driver is not one.
    pub fn mains(&self) -> Result<&[Program], Stop> {
        match (&self.target, &self.programs[..]) {
            (Err(failure), _) => Err(failure.clone().into()),
            (_, []) => Err(self.build_failure.clone().unwrap_or_else(candidates::no_main).into()),
            (_, programs) => Ok(programs),
        }
    }

    /// The programs that were passed over. They are built on the first call, since only a failure needs them.
    pub fn unlikely_programs(&self, harness: &Harness) -> Result<&[Program], Stop> {
        let (entries, programs) = &self.unlikely;
        if let Some(project) = harness.project.filter(|_| programs.get().is_none()) {
            let built = candidates::build_some(project, entries.iter())?;
            return Ok(programs.get_or_init(|| built));
        }
        Ok(programs.get_or_init(Vec::new))
    }
}

/// How a second program takes n, for a check that asks for one beside the subject.
pub fn target_of(harness: &Harness, program: Program) -> Result<Target, Stop> {
    Discovery { harness, needs: Needs::default() }.target_of(program)
}
