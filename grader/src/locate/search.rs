//! Putting questions to edited programs, within a budget: to many at once through a schema, or to one really built.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use cpu_time::ThreadTime;
use regex::Regex;

use super::edits::{Edit, Form};
use super::goal::Goal;
use super::question::{Asks, Question};
use super::schema::{Schema, Switch};
use super::tries::{self, End, Try};
use crate::assignment::Assignment;
use crate::build::{Diagnostics, Program, Project};
use crate::error::Error;
use crate::finding::{Finding, Verdict};
use crate::harness::{Edits, RunSpec, Runner};
use crate::judge::Observation;
use crate::language::Language;
use crate::run::{Ending, Limit, Limits, Outcome, Output};
use crate::source::{Function, SourceFile};

/// A try at n = 5 is allowed this many milliseconds: about ten times what a textbook solver needs in Python.
const ALLOWANCE: u64 = 16;
/// Each larger size is allowed this many times more.
const GROWTH: u64 = 5;
const MAX_ALLOWANCE: u64 = 5000;
/// A schema that does not compile loses the edits that the compiler blames, up to so many times.
const MAX_COMPILES: usize = 4;
/// A run of tries is given up on after this many that had to be ended from outside.
const MAX_RESTARTS: usize = 12;

/// What searches share: a submission, a way to run it, and the CPU time that they have used.
pub struct Workbench<'a> {
    pub project: &'a Project<'a>,
    assignment: &'a Assignment,
    runner: &'a dyn Runner,
    budget: Duration,
    began: ThreadTime,
    compiled_before: Duration,
    run_time: Cell<Duration>,
}

impl<'a> Workbench<'a> {
    pub fn new(project: &'a Project<'a>, runner: &'a dyn Runner, budget: Duration) -> Self {
        let (assignment, compiled_before) = (project.assignment(), project.compile_time());
        Self {
            project,
            assignment,
            runner,
            budget,
            began: ThreadTime::now(),
            compiled_before,
            run_time: Cell::default(),
        }
    }

    /// What is left of this share of the budget: after compilers, programs and the grader's own work.
    pub fn left(&self, share: f64) -> Duration {
        let spent =
            self.run_time.get() + self.began.elapsed() + (self.project.compile_time() - self.compiled_before);
        self.budget.mul_f64(share).saturating_sub(spent)
    }

    fn run(&self, program: &Program, spec: &RunSpec, cpu: Duration) -> Result<(Outcome, Limits), Error> {
        let memory = self.assignment.limits.memory.map_or(Limits::default().memory, |bytes| bytes.0);
        let limits = Limits {
            cpu: cpu + program.start_up(),
            memory,
            output: 4 * Limits::default().output,
            ..Limits::default()
        };
        let outcome = self.runner.run(program, spec, limits, "trying small edits")?;
        // A program that sleeps uses up the budget too.
        let slept = outcome.ending == Ending::Stopped(Limit::Wall);
        self.run_time.set(self.run_time.get() + if slept { outcome.wall } else { outcome.cpu });
        Ok((outcome, limits))
    }

    fn judge(&self, question: &Question, outcome: Outcome, limits: Limits) -> Result<Finding, Error> {
        let outcome = Rc::new(outcome);
        let seen = match question.asks {
            // A driver's replies are not for the reader.
            Asks::Calls(..) => Observation {
                queen_sign: None,
                given: Default::default(),
                outcome,
                limits,
                transcript: Rc::new(reader::read(&b""[..], None)?),
            },
            _ => Observation::with_patterns(
                outcome,
                limits,
                question.spec.n,
                self.assignment.output.patterns(),
            )?,
        };
        Ok(question.judge(self.assignment, &seen))
    }
}

pub struct Search<'a> {
    pub bench: &'a Workbench<'a>,
    pub goal: &'a Goal<'a>,
    pub edits: Vec<Edit>,
    /// The last schema that was built, and for which constant.
    built: Option<(Option<usize>, Rc<Switched>)>,
}

struct Switched {
    schema: Schema,
    program: Program,
}

/// How edits did on one question. Each is an index into the search's edits.
#[derive(Default)]
pub struct Sorted {
    pub right: Vec<usize>,
    pub wrong: Vec<usize>,
    /// They needed more time than they were allowed.
    pub stopped: Vec<usize>,
}

/// How the schema does with no edit switched on.
pub struct Unedited {
    pub is_right: bool,
    /// The edits at the sites that it reached. No other can change what it does.
    pub reached: Vec<usize>,
    /// How many times the usual allowance this program needs.
    pub patience: u64,
}

impl<'a> Search<'a> {
    pub fn new(bench: &'a Workbench<'a>, goal: &'a Goal<'a>) -> Self {
        Self { bench, goal, edits: Vec::new(), built: None }
    }

    /// Proposes the edits, and returns those that a schema can hold.
    pub fn propose(&mut self) -> Vec<usize> {
        self.edits = self.goal.edits(self.bench.project);
        (0..self.edits.len()).filter(|&edit| self.edits[edit].is_switchable()).collect()
    }

    /// The submission as it would be with the edit.
    pub fn texts(&self, edit: Option<&Edit>, constant: Option<usize>) -> Edits<'a> {
        let edited = |place: usize, text: &String| {
            edit.filter(|it| it.file == place).map_or_else(|| text.clone(), |it| it.apply(text))
        };
        let files = self.goal.files.iter().enumerate();
        let texts =
            files.map(|(place, (file, text))| (*file, self.goal.resized(&edited(place, text), constant)));
        texts.filter(|(file, text)| file.text != *text).collect()
    }

    /// A schema is built by the grader's own commands, since it has to add to them.
    fn build(&self, project: &Project, is_schema: bool) -> Result<Option<Program>, Error> {
        let entry = &self.goal.entry;
        let is_there = |it: &Function| it.name == entry.function && !it.is_local;
        let built = match entry.function.as_str() {
            "main" if is_schema => project.build(entry)?,
            "main" => project.rebuild(entry)?,
            _ if project.sources[entry.source].functions.iter().any(is_there) => project.driver(entry)?,
            _ => return Ok(None),
        };
        Ok(built.ok())
    }

    /// The finding for the program with this edit or none, built as any submission is, and run for at most `time`.
    pub fn ask(&self, edit: Option<usize>, question: &Question, time: Duration) -> Result<Finding, Error> {
        let (project, texts) =
            (self.bench.project, self.texts(edit.map(|edit| &self.edits[edit]), question.constant));
        let built = if texts.is_empty() {
            self.build(project, false)?
        } else {
            self.build(&project.edited_all(&texts)?, false)?
        };
        let Some(program) = built else { return Ok(Finding::new(Verdict::BuildError, "It does not build.")) };
        let (outcome, limits) = self.bench.run(&program, &question.spec, time.min(question.spec.time))?;
        self.bench.judge(question, outcome, limits)
    }

    /// None where no schema can be built or run.
    pub fn unedited(&mut self, edits: &[usize], question: &Question) -> Result<Option<Unedited>, Error> {
        const PATIENCE: u64 = 25;
        let Some(switched) = self.switched(edits, question.constant)? else { return Ok(None) };
        let tries = self.try_each(&switched.program, &[&[]], question, PATIENCE, 1.0)?;
        let Some(own) = tries.into_iter().next().filter(|own| !own.reached.is_empty()) else {
            return Ok(None);
        };
        let sites: HashSet<usize> = own.reached.iter().copied().collect();
        let is_reached = |edit: &usize| {
            switched.schema.switches.get(edit).is_some_and(|all| all.iter().any(|it| sites.contains(&it.0)))
        };
        let needed = if own.end == End::Stopped { 0 } else { 3 * own.milliseconds };
        Ok(Some(Unedited {
            reached: edits.iter().copied().filter(is_reached).collect(),
            patience: needed.div_ceil(allowance(question)).clamp(1, PATIENCE),
            is_right: self.is_right(question, own)?,
        }))
    }

    /// Tries each edit, in order, until this `share` of the budget is spent.
    pub fn sort(
        &mut self,
        edits: &[usize],
        question: &Question,
        patience: u64,
        share: f64,
    ) -> Result<Sorted, Error> {
        let mut sorted = Sorted::default();
        if edits.is_empty() || self.bench.left(share).is_zero() {
            return Ok(sorted);
        }
        let Some(switched) = self.switched(edits, question.constant)? else { return Ok(sorted) };
        let (edits, switches): (Vec<usize>, Vec<&[Switch]>) =
            edits.iter().filter_map(|edit| Some((*edit, &switched.schema.switches.get(edit)?[..]))).unzip();
        // Most edits print what many others do.
        let mut known = HashMap::new();
        for (edit, own) in
            edits.into_iter().zip(self.try_each(&switched.program, &switches, question, patience, share)?)
        {
            let key = (own.end, own.output.clone());
            let is_right = match known.get(&key) {
                Some(&is_right) => is_right,
                None if self.bench.left(1.0).is_zero() => break,
                None => self.is_right(question, own)?,
            };
            match key.0 {
                _ if is_right => sorted.right.push(edit),
                End::Stopped => sorted.stopped.push(edit),
                _ => sorted.wrong.push(edit),
            }
            known.insert(key, is_right);
        }
        Ok(sorted)
    }

    fn is_right(&self, question: &Question, own: Try) -> Result<bool, Error> {
        let is_part = matches!(question.asks, Asks::Part(_) | Asks::FirstSolution);
        if own.end == End::Crashed
            || (own.end == End::Stopped && !question.may_run_on())
            || (is_part && own.output.is_empty())
        {
            return Ok(false);
        }
        let (stdout, stderr) = (Output::of(&own.output[..])?, Output::default());
        let outcome =
            Outcome { ending: Ending::Exited(0), cpu: Duration::ZERO, wall: Duration::ZERO, stdout, stderr };
        Ok(self.bench.judge(question, outcome, Limits::default())?.verdict.is_right())
    }

    /// One result for each try, or for as many as the budget allows.
    fn try_each(
        &self,
        program: &Program,
        switches: &[&[Switch]],
        question: &Question,
        patience: u64,
        share: f64,
    ) -> Result<Vec<Try>, Error> {
        let milliseconds = (allowance(question) * patience).min(MAX_ALLOWANCE);
        let spec = RunSpec { holds_stdin: false, until: None, ..question.spec.clone() };
        let mut done: Vec<Try> = Vec::new();
        for _ in 0..MAX_RESTARTS {
            let (rest, time) = (switches.get(done.len()..).unwrap_or_default(), self.bench.left(share));
            if rest.is_empty() || time.is_zero() {
                break;
            }
            let (outcome, _) = self.bench.run(
                &tries::planned(program, milliseconds, question.may_run_on(), rest),
                &spec,
                time,
            )?;
            let reported = tries::read(&outcome.stdout.head(outcome.stdout.len() as usize));
            // The try after the last that was reported took the whole run down with it.
            let lost = Try { end: End::Crashed, milliseconds, reached: Vec::new(), output: Vec::new() };
            done.extend(reported.into_iter().chain([lost]).take(rest.len()));
        }
        Ok(done)
    }

    /// A schema with these edits, less those that do not compile. The last one serves while the constant stays.
    fn switched(&mut self, edits: &[usize], constant: Option<usize>) -> Result<Option<Rc<Switched>>, Error> {
        if let Some((_, switched)) = self.built.as_ref().filter(|(own, _)| *own == constant) {
            return Ok(Some(Rc::clone(switched)));
        }
        let files: Vec<(&str, Language)> =
            self.goal.files.iter().map(|(file, text)| (text.as_str(), file.language)).collect();
        let (language, mut chosen) =
            (self.bench.project.sources[self.goal.entry.source].language, edits.to_vec());
        for _ in 0..MAX_COMPILES {
            if chosen.is_empty() || self.bench.left(1.0).is_zero() {
                break;
            }
            let (schema, additions) = (Schema::new(&files, &self.edits, &chosen), tries::additions(language));
            let text = |place: usize| {
                tries::tamed(
                    self.goal
                        .resized(schema.texts.get(&place).map_or(files[place].0, String::as_str), constant),
                    language,
                )
            };
            let texts: Edits =
                self.goal.files.iter().enumerate().map(|(place, &(file, _))| (file, text(place))).collect();
            if let Some(program) =
                self.build(&self.bench.project.edited_all(&texts)?.with_additions(&additions), true)?
            {
                return Ok(Some(Rc::clone(
                    &self.built.insert((constant, Rc::new(Switched { schema, program }))).1,
                )));
            }
            // Of the dialects that were tried, the one with the fewest errors is the program's own.
            let failures = additions.failures();
            let attempts = failures.iter().take(if language == Language::Java { 1 } else { usize::MAX });
            let said = attempts.min_by_key(|said| said.lines_with("error").count());
            match said.map(|said| self.blamed(&schema, said)).filter(|blamed| !blamed.is_empty()) {
                Some(blamed) => chosen.retain(|edit| !blamed.contains(edit)),
                None => {
                    // Errors far from their cause come from a changed flow, or from a method that has grown too large.
                    chosen.retain(|&edit| {
                        self.edits[edit].patches.iter().all(|it| it.form == Form::Expression)
                    });
                    chosen.truncate(chosen.len() * 3 / 4);
                }
            }
        }
        Ok(None)
    }

    fn blamed(&self, schema: &Schema, said: &Diagnostics) -> HashSet<usize> {
        static PLACE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?m)^(\S[^:\n]*):(\d+):(?:\d+:)? +(?:error|required from here)|File "([^"\n]+)", line (\d+)"#).expect("a valid pattern")
        });
        let mut blamed = HashSet::new();
        for found in PLACE.captures_iter(&said.text) {
            let (_, [name, line]) = found.extract();
            let name = name.rsplit('/').next().unwrap_or(name);
            let is_it = |file: &SourceFile| {
                file.path.ends_with(name)
                    || file.public_class.as_deref() == name.strip_suffix(".java").or(Some(""))
            };
            let files = self.goal.files.iter().enumerate().filter(|(_, (file, _))| is_it(file));
            blamed.extend(files.flat_map(|(place, _)| schema.edits_on(place, line.parse().unwrap_or(0))));
        }
        blamed
    }
}

/// The milliseconds that a try at this question is usually allowed.
fn allowance(question: &Question) -> u64 {
    let size = match question.asks {
        Asks::Calls(..) => question.n.min(6) + 1,
        Asks::Answer(_) => question.n,
        Asks::Part(_) | Asks::FirstSolution => question.constant.unwrap_or(question.n).clamp(7, 9),
    };
    ALLOWANCE.saturating_mul(GROWTH.saturating_pow(size.saturating_sub(5) as u32)).min(MAX_ALLOWANCE)
}
