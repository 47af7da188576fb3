//! The program that is graded, with what is known of how it takes n.

use std::time::Duration;

use super::fixed_size::SizeConstant;
use super::fixed_size::own_size::CHESSBOARD;
use super::input_method::{InputMethod, ThreadCount};
use crate::assignment::Input;
use crate::build::{Entry, Program};
use crate::finding::Finding;
use crate::harness::{Harness, RunMode, RunSpec, Stop};
use crate::judge::{self, ListingRules, Observation, Task, ending};
use crate::language::Language;
use crate::source::{Call, Function, SourceFile};

#[derive(Clone)]
pub struct Target {
    pub program: Program,
    pub method: InputMethod,
    pub behavior: InputBehavior,
    /// The program is the grader's driver round the student's counting function.
    pub is_function: bool,
    /// It runs without a thread count after n, but uses one where it is given.
    pub has_optional_threads: bool,
    /// Asked as assigned, it never stops asking for more.
    pub asks_forever: bool,
    /// The CPU time that is ample for it on a small board.
    pub probe_time: Duration,
}

#[derive(Clone)]
pub enum InputBehavior {
    ReadsN,
    LoopsOverSizes,
    /// It has n as a constant, and answers other sizes once that is changed.
    FixedSize(SizeConstant),
    /// It gives one answer whatever it is asked.
    IgnoresN {
        /// Its source, or a run with no input, shows that it reads no size.
        reads_no_size: bool,
    },
    /// It gave no answer to the probes.
    NoAnswer,
    /// It gave none for size `n` either, in the whole of its time limit.
    Hangs {
        n: usize,
        limit: Duration,
        finding: Box<Finding>,
    },
    /// No check gives it n.
    NotProbed,
}

impl Target {
    pub fn new(program: Program, method: InputMethod, behavior: InputBehavior, probe_time: Duration) -> Self {
        Self {
            program,
            method,
            behavior,
            is_function: false,
            has_optional_threads: false,
            asks_forever: false,
            probe_time,
        }
    }

    /// Whether it gives different answers for different sizes. Only then is silence an answer for n = 2.
    pub fn answers_sizes(&self) -> bool {
        use InputBehavior::*;
        matches!(self.behavior, ReadsN | LoopsOverSizes | FixedSize(_))
    }

    /// Whether each run answers just the size that it is for.
    pub fn takes_one_size(&self) -> bool {
        matches!(self.behavior, InputBehavior::ReadsN | InputBehavior::FixedSize(_))
    }

    /// Whether its source is known, and holds a search.
    pub fn searches(&self, harness: &Harness) -> bool {
        let known = harness.project.zip(self.program.entry.as_ref());
        known.is_some_and(|(project, entry)| super::candidates::searches(project, entry))
    }

    /// Whether its source has both a search and a sleep, so that a long sleep may be a pause and not a deadlock.
    pub fn sleeps_on_purpose(&self, harness: &Harness) -> bool {
        self.searches(harness)
            && harness.files_of(&self.program).iter().any(|file| file.text.to_lowercase().contains("sleep"))
    }

    /// Whether it is silent, and its source shows why.
    pub fn is_stub(&self, harness: &Harness) -> bool {
        self.is_silent() && does_no_work(harness)
    }

    /// Whether its one answer can only be the 92 that stands in its source.
    pub fn only_states_a_count(&self, harness: &Harness) -> bool {
        let (files, count) = (harness.files_of(&self.program), judge::solution_count(CHESSBOARD));
        let functions = || files.iter().flat_map(|file| &file.functions);
        let in_code = functions().flat_map(|it| &it.integers).map(|&(_, value)| value);
        let in_strings = files.iter().flat_map(|file| &file.number_lists).flat_map(|(_, values)| values);
        // A library or a C++ template may search with no loop of the student's.
        let is_idle = |call: &Call| {
            call.name.contains("print")
                || ["puts", "log"].contains(&&*call.name)
                || functions().any(|it| it.name == call.name && it.calls.is_empty())
        };
        matches!(self.behavior, InputBehavior::IgnoresN { .. })
            && does_no_work(harness)
            && in_code.chain(in_strings.copied()).any(|value| value == count)
            && functions().flat_map(|it| &it.calls).all(is_idle)
            && !files.iter().any(|file| file.text.replace(' ', "").contains("template<"))
    }

    /// The name of the function that is graded in place of the one that the assignment asks for.
    pub fn stand_in_function(&self, input: &Input) -> Option<&str> {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let own = &self.program.entry.as_ref().filter(|_| self.is_function)?.function;
        (plain(own) != plain(input.function.as_ref()?)).then_some(own)
    }

    pub fn is_silent(&self) -> bool {
        matches!(self.behavior, InputBehavior::NoAnswer | InputBehavior::Hangs { .. })
    }

    /// The program to run for size `n`, which is rebuilt where it has its size as a constant.
    pub fn program_for(&self, harness: &Harness, n: usize) -> Result<Program, Stop> {
        match &self.behavior {
            InputBehavior::FixedSize(constant) => constant.rebuild(harness, &self.program, n),
            _ => Ok(self.program.clone()),
        }
    }

    /// The same C or C++ program, built without optimization. None for any other, and where it does not build so.
    pub fn unoptimized(&self, harness: &Harness) -> Result<Option<Self>, Stop> {
        let is_native = self.program.language.is_some_and(Language::is_c_family) && !self.is_function;
        let Some(entry) = self.program.entry.clone().filter(|_| is_native) else { return Ok(None) };
        let built = harness.build_edited(&Entry { is_unoptimized: true, ..entry }, &Vec::new())?;
        Ok(built.ok().map(|program| Self { program, ..self.clone() }))
    }

    pub fn spec(&self, harness: &Harness, n: usize, threads: Option<usize>, time: Duration) -> RunSpec {
        // A program that does without its thread count may then run on one thread, and so hide a race.
        let is_told = threads.is_some() && self.has_optional_threads;
        let method =
            if is_told { InputMethod { threads: ThreadCount::AfterN, ..self.method } } else { self.method };
        method.spec(&harness.assignment.input, n, threads, time)
    }

    /// A quick run on a small board.
    pub fn probe(&self, harness: &Harness, n: usize) -> Result<Observation, Stop> {
        self.probe_build(harness, &self.program_for(harness, n)?, n)
    }

    /// The same with one file `edited`, in a way that leaves the rest of its text in place.
    pub fn probe_edited(
        &self,
        harness: &Harness,
        n: usize,
        edited: &SourceFile,
    ) -> Result<Observation, Stop> {
        let Some((project, entry)) = harness.project.zip(self.program.entry.as_ref()) else {
            return Err(Finding::review("The program has no source to edit.").into());
        };
        let edits = vec![(edited, edited.text.clone())];
        let program = match &self.behavior {
            InputBehavior::FixedSize(constant) => {
                constant.build(harness, entry, &self.program, n, Some(edited))?
            }
            _ if self.is_function => project.edited_all(&edits)?.driver(entry)??,
            _ => harness.build_edited(entry, &edits)??,
        };
        self.probe_build(harness, &program, n)
    }

    pub(super) fn probe_build(
        &self,
        harness: &Harness,
        program: &Program,
        n: usize,
    ) -> Result<Observation, Stop> {
        let spec = self.spec(harness, n, None, self.probe_time).in_mode(RunMode::Probe);
        let idle_limit = self.is_silent().then_some(super::probe::IDLE_LIMIT);
        harness.observe(program, &RunSpec { idle_limit, ..spec })
    }

    /// Whether it is right on both probes. One that loops over sizes may not have reached them, and is taken on trust.
    pub(super) fn seems_right(&self, harness: &Harness, task: Task) -> Result<bool, Stop> {
        if matches!(self.behavior, InputBehavior::LoopsOverSizes) {
            return Ok(true);
        }
        for n in super::probe::SIZES {
            if !self.answers_sizes() || !self.judge_probe(harness, task, n)?.verdict.is_right() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether an error of its runtime ends a probe, and so may hide all that it would have done.
    pub(super) fn throws_on_a_probe(&self, harness: &Harness) -> Result<bool, Stop> {
        let seen = self.probe(harness, super::probe::SIZES[0])?;
        Ok(ending::cut_short(&seen).is_some() && !seen.was_stopped())
    }

    /// The verdict on a probe. It may raise a doubt, give a hint, or test a guess of the grader's own. It never decides
    /// between two programs that both answer.
    pub fn judge_probe(&self, harness: &Harness, task: Task, n: usize) -> Result<Finding, Stop> {
        Ok(self.judge(harness, task, n, &self.probe(harness, n)?))
    }

    pub(super) fn judge(&self, harness: &Harness, task: Task, n: usize, seen: &Observation) -> Finding {
        let task = self.as_given(task);
        ending::overall(judge::answer(seen, n, task, &harness.assignment.output, self.answers_sizes()), seen)
    }

    /// The task as this program's input poses it.
    pub fn as_given(&self, task: Task) -> Task {
        let has_first_queen = self.method.script.is_some_and(|script| script.gives_a_first_queen());
        match task {
            Task::List(rules) => Task::List(ListingRules { has_first_queen, ..rules }),
            Task::Count => task,
        }
    }
}

/// Whether the submission has no loop, and no function but `main` calls any.
fn does_no_work(harness: &Harness) -> bool {
    let is_bare = |it: &Function| !it.loops() && (matches!(&*it.name, "" | "main") || it.calls.is_empty());
    let sources = harness.project.map_or(&[][..], |project| &project.sources);
    !sources.is_empty()
        && sources.iter().all(|file| !file.is_incomplete && file.functions.iter().all(is_bare))
}
