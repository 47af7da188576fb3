//! Takes one submission through the stages: intake, build, subject, checks, score.
//!
//! This is the only module that knows their order.

mod planting;
mod selection;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

pub use selection::Selection;

use crate::assignment::{Assignment, Check, TimeLimit};
use crate::build::{self, Caches, Project};
use crate::checks::{self, Context, Strict};
use crate::error::Error;
use crate::finding::{Cause, Explanation, Finding, Suspect, Verdict};
pub use crate::harness::{Baseline, reference_seconds};
use crate::harness::{Harness, SandboxRunner, Stop, TimeLimits};
use crate::intake::{self, Problem};
use crate::judge::Task;
use crate::run::Sandbox;
use crate::score::{Grade, Line, Points};
use crate::subject::{Basis, Candidates, Needs, Subject};
use crate::{locate, text};

/// The row that tells how a program takes n, where no check gives points for that.
const UNPRICED_INPUT: &str = "takes n as asked";

/// What the command line adds to an assignment.
#[derive(Debug, Default)]
pub struct Settings {
    pub selection: Selection,
    pub strict: Option<Strict>,
    /// It takes the place of every check's own time limit.
    pub timeout: Option<TimeLimit>,
    /// Look for the line that makes the answers wrong.
    pub locate: bool,
}

pub struct Grader {
    assignment: Assignment,
    /// The checks to make, which fix the maximum before anything runs.
    rubric: Vec<Check>,
    needs: Needs,
    files_digest: String,
    settings: Settings,
    baseline: OnceLock<Baseline>,
    // Dropped before the sandbox that their folders are in.
    caches: Caches,
    sandbox: Sandbox,
}

pub struct Request<'a> {
    pub target: &'a Path,
    /// How reports name the submission.
    pub name: &'a str,
    pub entry: Option<&'a str>,
    pub command: Option<&'a str>,
    /// Where to save each run's input and output.
    pub keep: Option<&'a Path>,
    pub progress: &'a (dyn Fn(&str) + Sync),
}

impl Grader {
    pub fn new(assignment: Assignment, settings: Settings, sandbox: Sandbox) -> Result<Self, Error> {
        let rubric = settings.selection.apply(&assignment)?;
        // The whole assignment decides which program is graded, so that a check finds the same when it is made alone.
        let resized = rubric.iter().filter(|_| settings.selection.sizes.is_some());
        let needs = needs_of(resized).and(needs_of(assignment.checks.iter()));
        Ok(Self {
            files_digest: assignment.files_digest()?,
            assignment,
            rubric,
            needs,
            settings,
            baseline: OnceLock::new(),
            caches: Caches::default(),
            sandbox,
        })
    }

    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    pub fn is_partial(&self) -> bool {
        self.settings.selection.sizes.is_some() || self.rubric.len() < self.assignment.checks.len()
    }

    /// The machine's speed, if a relative time limit has needed it so far.
    pub fn baseline(&self) -> Option<Baseline> {
        self.baseline.get().copied()
    }

    /// Takes the speed that an earlier run measured, so that a whole class is held to the same limits.
    pub fn set_baseline(&self, baseline: Baseline) {
        self.baseline.get_or_init(|| baseline);
    }

    /// Differs wherever two graders could find otherwise of one submission. Points and the title are not in it.
    pub fn fingerprint(&self) -> String {
        let sample = match &self.settings.strict {
            Some(Strict::Sample(path)) => std::fs::read(path).ok().map(Sha256::digest),
            _ => None,
        };
        let Settings { selection, strict, timeout, locate } = &self.settings;
        format!(
            "{}\n{:?}\n{selection:?} {} {timeout:?} {locate}\n{sample:?}{}{}",
            self.assignment.without_points(),
            self.assignment.limits,
            strict.is_some(),
            self.files_digest,
            self.assignment.run.command.as_deref().unwrap_or_default(),
        )
    }

    /// Builds and grades a source file, a folder or an archive.
    pub fn grade(&self, request: &Request) -> Result<Grade, Error> {
        self.grade_on(request, &self.rubric)
    }

    fn grade_on(&self, request: &Request, rubric: &[Check]) -> Result<Grade, Error> {
        (request.progress)("unpacking");
        let scratch = self.sandbox.scratch()?;
        let submission = match intake::take(request.target, scratch.path()) {
            Ok(submission) => submission,
            Err(Problem::Unreadable(reason)) => {
                return Ok(self.ungraded(request.name, Verdict::BuildError, &reason));
            }
            Err(Problem::Closed(reason)) => {
                return Ok(self.alike(request.name, &Finding::review(reason).caused_by(Cause::UnopenedFiles)));
            }
            Err(Problem::Io(cause)) => return Err(Error::file("copy", request.target)(cause)),
        };
        let project = Project::new(&self.sandbox, &self.assignment, &self.caches, scratch, submission.files)?
            .started_by(request.command);
        (request.progress)("building");
        let candidates = Candidates::of(&project, self.needs, request.entry)?;
        self.examine(request, Some(&project), candidates, rubric, submission.notes)
    }

    /// Grades a program that is already built, on the checks that need no source.
    pub fn grade_executable(&self, request: &Request) -> Result<Grade, Error> {
        let (left_out, rubric): (Vec<Check>, Vec<Check>) =
            self.rubric.iter().cloned().partition(|check| check.kind.needs_source());
        if rubric.is_empty() {
            return Err(Error::Usage(
                "these checks all need the source; give a source file, a folder or an archive".into(),
            ));
        }
        let note = format!(
            "This is an executable, so {} that need its source are left out, and so are their points.",
            text::plural(left_out.len(), "check")
        );
        let candidates = Candidates::given(build::ready_made(&self.sandbox, request.target)?);
        self.examine(
            request,
            None,
            candidates,
            &rubric,
            Vec::from_iter((!left_out.is_empty()).then_some(note)),
        )
    }

    /// The same, leaving the checks that need source to a person, so that the maximum is the whole class's.
    pub fn grade_executable_in_class(&self, request: &Request) -> Result<Grade, Error> {
        let candidates = Candidates::given(build::ready_made(&self.sandbox, request.target)?);
        self.examine(request, None, candidates, &self.rubric, Vec::new())
    }

    /// A grade in which every check has the same verdict.
    pub fn ungraded(&self, name: &str, verdict: Verdict, message: &str) -> Grade {
        self.alike(name, &Finding::new(verdict, message))
    }

    pub fn alike(&self, name: &str, finding: &Finding) -> Grade {
        let lines =
            self.rubric.iter().flat_map(|check| lines_of(check, checks::fill(check, finding))).collect();
        let explanation = Explanation { reason: text::one_line(&finding.message), ..Explanation::default() };
        Grade {
            explanation: Some(explanation),
            ..Grade::new(&self.assignment.name, name, lines, &[], self.sandbox.protections())
        }
    }

    /// A quick look at whether the submission answers this assignment, in its form.
    pub fn fits(&self, request: &Request) -> Result<bool, Error> {
        let is_telling = |check: &&Check| {
            check.kind.task().is_some() || !check.kind.is_source_rule() && check.kind.basis() == Basis::Files
        };
        let Some(mut check) = self.assignment.checks.iter().find(is_telling).cloned() else {
            return Ok(false);
        };
        check.kind.sizes_mut().into_iter().for_each(|sizes| *sizes = [5, 6][..].into());
        let grade = self.grade_on(request, &[check])?;
        Ok(grade.checks.iter().all(|row| row.verdict == Verdict::Pass || row.name == UNPRICED_INPUT))
    }

    fn time_limits(&self) -> TimeLimits<'_> {
        TimeLimits { assignment: &self.assignment, timeout: self.settings.timeout, baseline: &self.baseline }
    }

    fn examine(
        &self,
        request: &Request,
        project: Option<&Project>,
        candidates: Candidates,
        rubric: &[Check],
        mut notes: Vec<String>,
    ) -> Result<Grade, Error> {
        let runner = SandboxRunner::new(&self.sandbox, &self.assignment, request.keep, request.progress);
        let harness = Harness::new(self.time_limits(), project, &runner);
        let subject = match Subject::discover(&harness, self.needs, candidates) {
            Ok(subject) => subject,
            Err(Stop::Verdict(finding)) => return Ok(self.alike(request.name, &finding)),
            Err(Stop::Error(error)) => return Err(error),
        };
        let context = Context {
            assignment: &self.assignment,
            harness: &harness,
            subject: &subject,
            strict: self.settings.strict.as_ref(),
        };
        let mut results = Vec::new();
        for check in rubric {
            (request.progress)(&check.name);
            results.push((check, checks::run(&context, check)?));
        }
        // A quick look at another rubric needs none.
        let wants_suspects = self.settings.locate && std::ptr::eq(rubric, &self.rubric[..]);
        let suspects = if wants_suspects { self.suspects(request, &context, &results) } else { Vec::new() };
        let is_wrong = |(check, findings): &(&Check, Vec<Finding>)| {
            !check.hidden && !check.kind.is_source_rule() && findings.iter().any(|it| it.verdict.is_wrong())
        };
        if wants_suspects && results.iter().any(is_wrong) && !rubric.iter().any(locate::covers) {
            notes.push(
                "The grader cannot look for the line of a mistake in this kind of assignment.".to_owned(),
            );
        }
        let mut lines: Vec<Line> =
            results.into_iter().flat_map(|(check, findings)| lines_of(check, findings)).collect();
        lines.extend(unpriced_input_violation(&context, rubric));
        // Students see the notes, so a hidden check leaves no trace in them.
        let found = lines
            .iter()
            .filter(|line| !line.is_hidden)
            .flat_map(|line| &line.findings)
            .flat_map(|it| &it.notes);
        for note in subject.notes.iter().chain(found) {
            if !notes.contains(note) {
                notes.push(note.clone());
            }
        }
        let grade =
            Grade::new(&self.assignment.name, request.name, lines, &notes, self.sandbox.protections());
        Ok(Grade { explanation: Some(subject.explanation.clone()), suspects, ..grade })
    }

    /// The search is only advice, so not even its failure changes a grade.
    fn suspects(
        &self,
        request: &Request,
        context: &Context,
        results: &[(&Check, Vec<Finding>)],
    ) -> Vec<Suspect> {
        // Its runs are of edited programs, so `--keep` saves none of them.
        let runner = SandboxRunner::new(&self.sandbox, &self.assignment, None, request.progress);
        let search = AssertUnwindSafe(|| locate::suspects(context, &runner, results));
        panic::catch_unwind(search).ok().and_then(Result::ok).unwrap_or_default()
    }
}

/// Checks of boards and then of counts come first, since they say best what an answer is. Their order in the file plays no part.
pub fn needs_of<'a>(checks: impl Iterator<Item = &'a Check>) -> Needs {
    let mut checks: Vec<&Check> = checks.collect();
    let place = |check: &Check| match check.kind.task() {
        Some(Task::List(_)) => 0,
        Some(Task::Count) => 1,
        None => 2,
    };
    checks.sort_by_key(|&check| (place(check), &check.name));
    checks.iter().fold(Needs::default(), |needs, check| needs.and(check.kind.needs()))
}

/// Without a check of its own, taking n in another way costs nothing, but is still told.
fn unpriced_input_violation(context: &Context, rubric: &[Check]) -> Option<Line<'static>> {
    let gives_n = rubric.iter().any(|check| check.kind.needs().answers.is_some());
    let is_priced = rubric.iter().any(|check| matches!(check.kind, checks::CheckKind::TakesN(_)));
    let target = context.target().ok().filter(|_| gives_n && !is_priced)?;
    Some(Line {
        name: UNPRICED_INPUT,
        points: Points::ZERO,
        is_extra: false,
        is_hidden: false,
        is_source_rule: false,
        findings: vec![checks::input_violation(target, &context.assignment.input)?],
    })
}

/// The check as one line of the grade, or as a line for each of its named rows.
fn lines_of(check: &Check, findings: Vec<Finding>) -> Vec<Line<'_>> {
    let line = |name, points, is_hidden, findings| Line {
        name,
        points,
        is_extra: check.extra,
        is_hidden: check.hidden || is_hidden,
        is_source_rule: check.kind.is_source_rule(),
        findings,
    };
    if check.kind.named_rows().is_empty() {
        return vec![line(&check.name, check.points, false, findings)];
    }
    let rows = check.named_rows().zip(findings);
    rows.map(|((row, points), finding)| line(&row.name, points, row.is_hidden, vec![finding])).collect()
}
