//! What discovery and the checks use to run one submission.
//!
//! A [`Harness`] remembers each run, so that checks which need the same run stay independent and yet share it.
//! It hands new runs to a [`Runner`]: the sandbox, or a fake in unit tests.

#[cfg(test)]
pub mod fake;
mod files;
mod keep;
mod limits;
mod runner;
mod spec;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub use files::{Files, Written};
pub use limits::{Baseline, TimeLimits, reference_seconds};
pub use runner::{Runner, SandboxRunner};
pub use spec::{AnswerIn, FileUse, RunMode, RunSpec, Until};

use crate::assignment::Assignment;
use crate::build::{Built, Entry, Program, Project};
use crate::error::Error;
use crate::finding::{Cause, Finding, RunRecord};
use crate::judge::Observation;
use crate::run::{Ending, Limit, Limits, Outcome, Output};
use crate::source::{NamedFiles, SourceFile};

/// A longer output is not kept for other checks, unless getting it again would take a whole time limit.
const MAX_KEPT_OUTPUT: u64 = 1 << 20;
/// What was read from an output is kept unless it holds more boards than this.
const MAX_KEPT_BOARDS: usize = 20_000;

/// Why a check ends early.
#[derive(Debug)]
pub enum Stop {
    /// Its verdict is already known: the program does not build, say.
    Verdict(Box<Finding>),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        Self::Error(error.into())
    }
}

impl From<Box<Finding>> for Stop {
    fn from(finding: Box<Finding>) -> Self {
        Self::Verdict(finding)
    }
}

impl From<Finding> for Stop {
    fn from(finding: Finding) -> Self {
        Self::Verdict(Box::new(finding))
    }
}

/// New text for some of a submission's files.
pub type Edits<'a> = Vec<(&'a SourceFile, String)>;

pub struct Harness<'a> {
    pub assignment: &'a Assignment,
    /// None for an executable.
    pub project: Option<&'a Project<'a>>,
    pub time: TimeLimits<'a>,
    pub runner: &'a dyn Runner,
    /// What the runs are for, as progress and `--keep` name them.
    purpose: RefCell<String>,
    spent: Cell<Duration>,
    runs: RefCell<HashMap<Command, Vec<Rc<Run>>>>,
    edited_builds: RefCell<HashMap<EditedBuild, Built>>,
}

/// The entry's name, whether it is unoptimized, and the new texts.
type EditedBuild = (String, bool, Vec<String>);

/// All that decides what a program does.
#[derive(PartialEq, Eq, Hash)]
struct Command {
    home: PathBuf,
    argv: Vec<OsString>,
    env: Vec<(String, String)>,
    arguments: Vec<String>,
    stdin: String,
    holds_stdin: bool,
    files: FileUse,
    threads: Option<usize>,
}

struct Run {
    spec: RunSpec,
    outcome: Rc<Outcome>,
    /// By the size that the reader was told to look for.
    readings: RefCell<HashMap<Option<usize>, Observation>>,
}

impl Run {
    /// Whether running `spec` would only do the same again.
    fn serves(&self, spec: &RunSpec, limits: &Limits) -> bool {
        let ended_in_time = matches!(self.outcome.ending, Ending::Exited(_))
            && self.outcome.cpu <= limits.cpu
            && self.outcome.wall <= limits.wall();
        let is_same = RunSpec { n: spec.n, ..self.spec.clone() } == *spec;
        !spec.mode.is_alone() && (is_same || (ended_in_time && spec.mode != RunMode::Exact))
    }
}

impl<'a> Harness<'a> {
    pub fn new(time: TimeLimits<'a>, project: Option<&'a Project<'a>>, runner: &'a dyn Runner) -> Self {
        Self {
            assignment: time.assignment,
            project,
            time,
            runner,
            purpose: RefCell::default(),
            spent: Cell::default(),
            runs: RefCell::default(),
            edited_builds: RefCell::default(),
        }
    }

    /// Names the runs that follow.
    pub fn begin(&self, purpose: &str) {
        self.purpose.replace(purpose.to_owned());
    }

    /// Runs the program, and reads its output.
    pub fn observe(&self, program: &Program, spec: &RunSpec) -> Result<Observation, Stop> {
        let (run, limits) = self.run(program, spec)?;
        if let Some(seen) = run.readings.borrow().get(&spec.n) {
            return Ok(Observation { limits, ..seen.clone() });
        }
        let given = RunRecord::new(&spec.arguments, &spec.stdin);
        let patterns = self.assignment.output.patterns();
        let seen = Observation {
            given,
            ..Observation::with_patterns(Rc::clone(&run.outcome), limits, spec.n, patterns)?
        };
        if seen.transcript.boards().len() <= MAX_KEPT_BOARDS {
            run.readings.borrow_mut().insert(spec.n, seen.clone());
        }
        Ok(seen)
    }

    /// The same, for a run that may read and write files. Such a run is not remembered.
    pub fn observe_with_files(
        &self,
        program: &Program,
        spec: &RunSpec,
        files: &Files,
    ) -> Result<(Observation, Written), Stop> {
        if files.is_empty() {
            return Ok((self.observe(program, spec)?, Vec::new()));
        }
        self.check_budget()?;
        let limits = limits::for_run(self.assignment, spec, program.start_up());
        let (outcome, written) =
            self.runner.run_with_files(program, spec, files, limits, &self.label(spec))?;
        self.charge(&outcome);
        let given = RunRecord::new(&spec.arguments, &spec.stdin);
        let seen =
            Observation::with_patterns(Rc::new(outcome), limits, spec.n, self.assignment.output.patterns())?;
        Ok((Observation { given, ..seen }, written))
    }

    /// Reads a file that the run wrote, as if the run had printed it.
    pub fn read_as_stdout(
        &self,
        seen: &Observation,
        stdout: Output,
        n: Option<usize>,
    ) -> Result<Observation, Stop> {
        let outcome = Outcome {
            stdout,
            stderr: Output::default(),
            ending: seen.outcome.ending.clone(),
            ..*seen.outcome
        };
        Ok(Observation::with_patterns(Rc::new(outcome), seen.limits, n, self.assignment.output.patterns())?)
    }

    /// How a run ends, without the cost of reading what may be a flood.
    pub fn ending(&self, program: &Program, spec: &RunSpec) -> Result<Ending, Stop> {
        Ok(self.run(program, spec)?.0.outcome.ending.clone())
    }

    fn run(&self, program: &Program, spec: &RunSpec) -> Result<(Rc<Run>, Limits), Stop> {
        let limits = limits::for_run(self.assignment, spec, program.start_up());
        let command = Command {
            home: program.home.path().to_owned(),
            argv: program.argv.clone(),
            env: program.env.clone(),
            arguments: spec.arguments.clone(),
            stdin: spec.stdin.clone(),
            holds_stdin: spec.holds_stdin,
            files: spec.files,
            threads: spec.threads,
        };
        let earlier = self.runs.borrow().get(&command).cloned().unwrap_or_default();
        if let Some(run) = earlier.into_iter().find(|run| run.serves(spec, &limits)) {
            return Ok((run, limits));
        }
        self.check_budget()?;
        let outcome = match spec.files == FileUse::default() {
            true => self.runner.run(program, spec, limits, &self.label(spec))?,
            false => self.run_through_files(program, spec, limits)?,
        };
        self.charge(&outcome);
        let is_kept = outcome.stdout.len() <= MAX_KEPT_OUTPUT || spec.mode == RunMode::Probe;
        let run =
            Rc::new(Run { spec: spec.clone(), outcome: Rc::new(outcome), readings: RefCell::default() });
        if is_kept && !spec.mode.is_alone() {
            self.runs.borrow_mut().entry(command).or_default().push(Rc::clone(&run));
        }
        Ok((run, limits))
    }

    fn run_through_files(&self, program: &Program, spec: &RunSpec, limits: Limits) -> Result<Outcome, Error> {
        let NamedFiles { read, written } = self.files_named_by(program);
        let files = Files {
            given: read
                .into_iter()
                .filter(|_| spec.files.reads)
                .map(|name| (name, spec.stdin.clone()))
                .collect(),
            wanted: written.into_iter().filter(|_| spec.files.answer == AnswerIn::Files).collect(),
        };
        let (mut outcome, written) =
            self.runner.run_with_files(program, spec, &files, limits, &self.label(spec))?;
        for file in
            written.iter().flatten().chain((spec.files.answer == AnswerIn::Stderr).then_some(&outcome.stderr))
        {
            let joined = Output::of(outcome.stdout.reader()?.chain(&b"\n"[..]).chain(file.reader()?))?;
            outcome.stdout = joined;
        }
        Ok(outcome)
    }

    fn label(&self, spec: &RunSpec) -> String {
        let purpose = self.purpose.borrow();
        spec.n.map_or_else(|| purpose.clone(), |n| format!("{purpose}, n = {n}"))
    }

    fn charge(&self, outcome: &Outcome) {
        let slept = outcome.ending == Ending::Stopped(Limit::Wall);
        self.spent.set(self.spent.get() + self.time.charge(if slept { outcome.wall } else { outcome.cpu }));
    }

    fn check_budget(&self) -> Result<(), Stop> {
        let budget = self.time.budget();
        if self.spent.get() < budget {
            return Ok(());
        }
        let message = format!(
            "This was not run, since the submission's runs had used their {} s.",
            budget.as_secs_f64()
        );
        Err(Finding::review(message).caused_by(Cause::OutOfBudget).into())
    }

    /// Builds the entry from an edited copy of the submission.
    pub fn build_edited(&self, entry: &Entry, edits: &Edits) -> Result<Built, Error> {
        let project = self.project.expect("only source can be edited");
        let key =
            (entry.name.clone(), entry.is_unoptimized, edits.iter().map(|(_, text)| text.clone()).collect());
        if let Some(built) = self.edited_builds.borrow().get(&key) {
            return Ok(built.clone());
        }
        let built = project.edited_all(edits)?.rebuild(entry)?;
        self.edited_builds.borrow_mut().insert(key, built.clone());
        Ok(built)
    }

    pub fn files_named_by(&self, program: &Program) -> NamedFiles {
        NamedFiles::in_source(&self.files_of(program))
    }

    /// The files that a program reaches; none where its source is not known.
    pub fn files_of(&self, program: &Program) -> Vec<&'a SourceFile> {
        let Some((project, entry)) = self.project.zip(program.entry.as_ref()) else { return Vec::new() };
        let mut files = project.call_graph(entry).files();
        // A file such as `config.py` has only its top level, which the call graph does not reach.
        let holds_settings = |other: &&SourceFile| {
            let is_used_by = |file: &&SourceFile| {
                file.language.is_kin(other.language)
                    && (file.includes(other)
                        || file.imports.contains(&other.stem())
                        || file.mentions(&other.stem()))
            };
            other.functions.len() == 1
                && !other.bindings.is_empty()
                && files.iter().all(|file| file.path != other.path)
                && files.iter().any(is_used_by)
        };
        files.extend(Vec::from_iter(project.sources.iter().filter(holds_settings)));
        files
    }
}

/// A trial that ends in a verdict, as where a changed copy does not build, has shown nothing.
pub fn or_unproven(trial: Result<bool, Stop>) -> Result<bool, Stop> {
    match trial {
        Err(Stop::Verdict(_)) => Ok(false),
        other => other,
    }
}
