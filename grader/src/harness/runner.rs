//! What starts a submission's programs.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::{Files, RunSpec, Written, keep};
use crate::assignment::Assignment;
use crate::build::{self, Program};
use crate::error::Error;
use crate::run::{self, Job, Limits, Outcome, Purpose, Sandbox};

/// The ways in which libraries and programs are told how many threads to use.
const THREAD_VARIABLES: [&str; 6] = [
    "OMP_NUM_THREADS",
    "TBB_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "CILK_NWORKERS",
    "NUM_THREADS",
    "PYTHON_CPU_COUNT",
];

pub trait Runner {
    /// `label` says what the run is for.
    fn run(&self, program: &Program, spec: &RunSpec, limits: Limits, label: &str) -> Result<Outcome, Error>;

    /// The same, with files in and out. A runner that has no folders writes none.
    fn run_with_files(
        &self,
        program: &Program,
        spec: &RunSpec,
        files: &Files,
        limits: Limits,
        label: &str,
    ) -> Result<(Outcome, Written), Error> {
        Ok((self.run(program, spec, limits, label)?, files.wanted.iter().map(|_| None).collect()))
    }

    /// Makes a shell command of the staff's ready to run, beside copies of these `files` of `folder`.
    fn load_command(&self, command: &str, _folder: &Path, _files: &[PathBuf]) -> Result<Program, Error> {
        self.load(Path::new(command))
    }

    /// Makes an executable of the staff's ready to run.
    fn load(&self, executable: &Path) -> Result<Program, Error>;

    /// How many cores a run may use.
    fn cores(&self) -> usize;

    /// How many cores two busy processes get just now, with nothing else of ours running.
    fn free_cores(&self) -> Result<f64, Error>;
}

pub struct SandboxRunner<'a> {
    sandbox: &'a Sandbox,
    /// For a run that names none. Where the assignment promises a thread count, a program may rely on getting one.
    default_threads: Option<usize>,
    /// Where to save each run's input and output.
    keep: Option<&'a Path>,
    progress: &'a dyn Fn(&str),
    runs: Cell<usize>,
}

impl<'a> SandboxRunner<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        assignment: &Assignment,
        keep: Option<&'a Path>,
        progress: &'a dyn Fn(&str),
    ) -> Self {
        let has_threads = assignment.checks.iter().any(|check| check.kind.needs().thread_count);
        Self { sandbox, default_threads: has_threads.then(run::cores), keep, progress, runs: Cell::new(0) }
    }
}

impl Runner for SandboxRunner<'_> {
    fn run(&self, program: &Program, spec: &RunSpec, limits: Limits, label: &str) -> Result<Outcome, Error> {
        Ok(self.run_with_files(program, spec, &Files::default(), limits, label)?.0)
    }

    fn run_with_files(
        &self,
        program: &Program,
        spec: &RunSpec,
        files: &Files,
        limits: Limits,
        label: &str,
    ) -> Result<(Outcome, Written), Error> {
        (self.progress)(label);
        let scratch = self.sandbox.scratch_from(&program.home)?;
        files.lay_out(scratch.path(), &program.folder)?;
        let threads = spec
            .threads
            .or(self.default_threads)
            .into_iter()
            .flat_map(|threads| THREAD_VARIABLES.map(|name| (name.to_owned(), threads.to_string())));
        let is_met = spec.until.map(|until| move |output: &[u8]| until.is_met(output));
        let job = Job {
            folder: program.folder.clone(),
            stdin: spec.stdin.clone().into_bytes(),
            holds_stdin: spec.holds_stdin,
            env: program.env.iter().cloned().chain(threads).collect(),
            tools: program.tools.clone(),
            limits,
            idle_limit: spec.idle_limit,
            stop_when: is_met.as_ref().map(|is_met| is_met as _),
            cores: spec.threads.filter(|&threads| threads < run::cores()),
            alone: spec.mode.is_alone(),
            purpose: if spec.mode.is_probe() { Purpose::UntilStopped } else { Purpose::Timed },
            ..Job::new(program.argv.iter().cloned().chain(spec.arguments.iter().map(Into::into)), &scratch)
        };
        let outcome = self.sandbox.run(&job)?;
        self.runs.set(self.runs.get() + 1);
        if let Some(folder) = self.keep {
            keep::save(folder, self.runs.get(), label, &job, &outcome)
                .map_err(Error::file("save a run in", folder))?;
        }
        Ok((outcome, files.collect(scratch.path(), &program.folder)?))
    }

    fn load_command(&self, command: &str, folder: &Path, files: &[PathBuf]) -> Result<Program, Error> {
        build::staff_command(self.sandbox, command, folder, files)
    }

    fn load(&self, executable: &Path) -> Result<Program, Error> {
        build::ready_made(self.sandbox, executable)
    }

    fn cores(&self) -> usize {
        run::cores()
    }

    fn free_cores(&self) -> Result<f64, Error> {
        const SPIN: &str =
            "spin() { i=0; while [ $i -lt 150000 ]; do i=$((i + 1)); done; }; spin & spin; wait";
        let scratch = self.sandbox.scratch()?;
        let outcome = self.sandbox.run(&Job { alone: true, ..Job::new(["sh", "-c", SPIN], &scratch) })?;
        Ok(outcome.cpu.as_secs_f64() / outcome.wall.as_secs_f64())
    }
}
