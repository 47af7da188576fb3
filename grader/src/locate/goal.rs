//! What an edit has to achieve: which program or function is run, and what it is asked.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::time::Duration;

use reference::Position;
use regex::{Captures, Regex};

use super::edits::{self, Edit, Source};
use super::question::{Asks, Question, Role};
use crate::assignment::{Channel, Check};
use crate::build::{Entry, Layout, Program, Project};
use crate::checks::positions::{self, Encoding};
use crate::checks::{CheckKind, Context, RequiredFunction};
use crate::finding::{Finding, Verdict};
use crate::harness::{RunMode, RunSpec, Stop, Until};
use crate::judge::Task;
use crate::source::{CallGraph, SourceFile};
use crate::subject::{InputBehavior, InputMethod, SizeConstant, Target};

/// A size that is written into the source has this added, until a question says what it is to be.
const PLACEHOLDER: i64 = 7_919_000;
/// A loop's bound in this range is taken to be the last size of a series.
const SERIES_BOUNDS: std::ops::RangeInclusive<u128> = 8..=101;
/// Likelier edits go first, and no compile gets more than this.
const MAX_EDITS: usize = 3000;
const MAX_PROGRAMS: usize = 3;
/// The CPU time of a run that is not a mere try.
const TIME: Duration = Duration::from_secs(5);

pub fn is_placeholder(value: i64) -> bool {
    value / 1000 == PLACEHOLDER / 1000
}

pub struct Goal<'a> {
    pub entry: Entry,
    /// The files that the entry reaches, each with the text that edits refer to.
    pub files: Vec<(&'a SourceFile, String)>,
    /// In the order in which they are asked.
    pub questions: Vec<Question>,
    /// The size of the boards that are written out in the source, if they must change with the placeholders.
    written_size: Option<SizeConstant>,
}

impl<'a> Goal<'a> {
    /// The goals that a check sets, given what it found. There are none for a check that asks for no answers.
    pub fn of(context: &Context<'a>, check: &Check, findings: &[Finding]) -> Result<Vec<Self>, Stop> {
        let project = context.project()?;
        let parts = |asks: &dyn Fn() -> Asks| {
            let programs = context.subject.programs.iter().take(MAX_PROGRAMS);
            programs.filter_map(|program| Self::of_part(context, project, program, asks)).collect()
        };
        let mut goals: Vec<Self> = match (&check.kind, check.kind.task()) {
            (CheckKind::Function(it), _) => {
                Self::of_function(context, project, it.function, findings)?.into_iter().collect()
            }
            (CheckKind::First(_), _) => parts(&|| Asks::FirstSolution),
            (kind, Some(task)) if kind.needs().parts => parts(&|| Asks::Part(task)),
            (_, Some(task)) => Self::of_answers(context, project, task, findings)?.into_iter().collect(),
            _ => Vec::new(),
        };
        goals.retain(|goal| edits::can_edit(project.sources[goal.entry.source].language));
        Ok(goals)
    }

    fn new(project: &'a Project, entry: &Entry) -> Self {
        let files =
            project.call_graph(entry).files().into_iter().map(|file| (file, file.text.clone())).collect();
        Self { entry: entry.clone(), files, questions: Vec::new(), written_size: None }
    }

    fn of_answers(
        context: &Context<'a>,
        project: &'a Project,
        task: Task,
        findings: &[Finding],
    ) -> Result<Option<Self>, Stop> {
        let (target, harness) = (context.target()?, context.harness);
        let Some(entry) = &target.program.entry else { return Ok(None) };
        let mut goal = Self::new(project, entry);
        let reads_no_size = !target.is_function && !goal.files.iter().any(|(file, _)| file.may_read_a_size());
        // A mistake may have kept the grader from seeing how the program takes n.
        let constant = match &target.behavior {
            InputBehavior::FixedSize(constant) => Some(constant.clone()),
            InputBehavior::ReadsN | InputBehavior::LoopsOverSizes => None,
            _ => SizeConstant::likely(harness, &target.program, None)
                .into_iter()
                .next()
                .filter(|_| reads_no_size),
        };
        if constant.is_none()
            && (matches!(target.behavior, InputBehavior::LoopsOverSizes)
                || (reads_no_size && !target.answers_sizes()))
        {
            return Ok(Self::of_part(context, project, &target.program, &|| Asks::Part(task)));
        }
        if let Some(constant) = &constant {
            let placeholder = PLACEHOLDER as usize + constant.value;
            goal.files
                .iter_mut()
                .for_each(|(file, text)| *text = constant.with_size(file, &placeholder.to_string()));
            goal.written_size = Some(constant.clone());
        }
        let mut sizes = match constant {
            // Each size costs a compile.
            Some(_) => vec![(5, Role::Search), (6, Role::Search), (7, Role::HeldOut), (8, Role::HeldOut)],
            None => [5, 4, 6, 7]
                .map(|n| (n, Role::Search))
                .into_iter()
                .chain([8, 9].map(|n| (n, Role::HeldOut)))
                .collect(),
        };
        // Large boards are of use only where they show a mistake, and a slow program has none to find.
        let is_useful = |finding: &&Finding| {
            finding.n < Some(4) || (finding.verdict.is_wrong() && finding.verdict != Verdict::TimeLimit)
        };
        let others = findings.iter().filter(is_useful).filter_map(|finding| finding.n);
        let spare: Vec<usize> = others.filter(|n| sizes.iter().all(|(own, _)| own != n)).take(5).collect();
        sizes.extend(spare.into_iter().map(|n| (n, Role::Spare)));
        for (n, role) in sizes {
            let (constant, spec) = (constant.as_ref().map(|_| n), spec_for(context, target, n));
            goal.questions.push(Question { n, role, constant, spec, asks: Asks::Answer(task) });
        }
        Ok(Some(goal))
    }

    /// A program that goes through sizes by itself. Its loops are shortened, so that a try ends.
    fn of_part(
        context: &Context,
        project: &'a Project,
        program: &Program,
        asks: &dyn Fn() -> Asks,
    ) -> Option<Self> {
        let mut goal = Self::new(project, program.entry.as_ref()?);
        for (file, text) in &mut goal.files {
            let mut bounds: Vec<_> =
                file.loop_bounds.iter().filter_map(|it| Some((&it.value_span, it.value?))).collect();
            bounds.dedup();
            for (span, value) in bounds.into_iter().rev().filter(|(_, value)| SERIES_BOUNDS.contains(value)) {
                text.replace_range(span.clone(), &(PLACEHOLDER as u128 + value).to_string());
            }
        }
        let is_shortened = goal.files.iter().any(|(file, text)| file.text != *text);
        for (n, role, bound) in [
            (5, Role::Search, 7),
            (4, Role::Search, 7),
            (6, Role::Search, 7),
            (7, Role::HeldOut, 9),
            (8, Role::HeldOut, 9),
        ] {
            let spec =
                RunSpec { n: None, until: Some(Until::SizeAbove(n)), ..by_both_channels(context, n, None) };
            goal.questions.push(Question {
                n,
                role,
                constant: is_shortened.then_some(bound),
                spec,
                asks: asks(),
            });
        }
        Some(goal)
    }

    fn of_function(
        context: &Context,
        project: &'a Project,
        required: RequiredFunction,
        findings: &[Finding],
    ) -> Result<Option<Self>, Stop> {
        if !matches!(required, RequiredFunction::IsLegalPosition | RequiredFunction::NextLegalPosition) {
            return Ok(None);
        }
        let (graded, near) =
            (findings.first().and_then(|it| it.location.as_ref()), context.subject.entry.as_ref());
        let mut copies = project.find_functions(|it| it.is_called(required.name()), near);
        if copies.is_empty() {
            // The check took a function of another name for it.
            copies = project.find_functions(|it| graded.is_some_and(|place| place.line == it.line), near);
        }
        copies.sort_by_key(|found| graded.is_none_or(|place| place.file != found.source.name()));
        let Some(found) = copies.first() else { return Ok(None) };
        let driver = project.driver(&found.entry)??;
        let of_size = |n: usize| -> Vec<Position> {
            let all = positions::to_try().iter().cloned().chain(positions::examples());
            all.filter(|position| position.columns().len() == n).collect()
        };
        let calls = |encoding: Encoding, n| {
            RunSpec::with_stdin(encoding.calls(&of_size(n)), TIME).in_mode(RunMode::Probe)
        };
        // The notation in which most calls come out right is the one that the student meant.
        let (mut encoding, mut most) = (Encoding::Vector, None);
        for &other in Encoding::suited_to(Layout::of(found.source, found.function)) {
            let seen = context.harness.observe(&driver, &RunSpec { time: TIME / 10, ..calls(other, 4) })?;
            let right = positions::trial(&seen, required, other, &of_size(4)).right;
            // A wrong function is right by chance on many positions, in any notation.
            if most.is_none_or(|most| right > most + of_size(4).len() / 4) {
                (encoding, most) = (other, Some(right));
            }
        }
        let question = |n| {
            let (role, asks) = (
                if n < 7 { Role::Search } else { Role::HeldOut },
                Asks::Calls(required, encoding, of_size(n)),
            );
            Question { n, role, constant: None, spec: calls(encoding, n), asks }
        };
        Ok(Some(Self { questions: (4..=8).map(question).collect(), ..Self::new(project, &found.entry) }))
    }

    /// A file's text with a size for its placeholders; or, with none, as the student wrote them.
    pub fn resized(&self, text: &str, constant: Option<usize>) -> String {
        static PLACEHOLDERS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(&format!(r"\b{}(\d\d\d)\b", PLACEHOLDER / 1000)).expect("a valid pattern")
        });
        let number =
            |found: &Captures| constant.unwrap_or_else(|| found[1].parse().unwrap_or_default()).to_string();
        let text = PLACEHOLDERS.replace_all(text, number);
        match self.written_size.as_ref().zip(constant) {
            Some((written, n)) => written.with_empty_boards(&text, n),
            None => text.into_owned(),
        }
    }

    /// Every edit of the code that the entry reaches, likeliest first.
    pub fn edits(&self, project: &Project) -> Vec<Edit> {
        let graph = match self.entry.function.as_str() {
            "main" => project.call_graph(&self.entry),
            name => {
                let files: Vec<&SourceFile> = self.files.iter().map(|&(file, _)| file).collect();
                CallGraph::new(&project.sources[self.entry.source], &[name], &files)
            }
        };
        let name = |index: usize| graph.functions[index].1.name.as_str();
        let all = 0..graph.functions.len();
        let recursive: HashSet<&str> =
            all.clone().filter(|&it| graph.called_from(it).contains(&it)).map(name).collect();
        let reached: HashSet<&str> = all.map(name).collect();
        let mut edits = Vec::new();
        for (place, (file, text)) in self.files.iter().enumerate().filter(|(_, (file, _))| !file.is_provided)
        {
            let unreached =
                file.functions.iter().map(|it| it.name.as_str()).filter(|it| !reached.contains(it)).collect();
            edits.extend(edits::propose(&Source {
                file: place,
                text,
                language: file.language,
                unreached,
                recursive: &recursive,
            }));
        }
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.odds));
        edits.truncate(MAX_EDITS);
        edits
    }
}

fn spec_for(context: &Context, target: &Target, n: usize) -> RunSpec {
    let threads = context.assignment.checks.iter().any(|check| check.kind.needs().thread_count).then_some(2);
    match target.answers_sizes() || target.is_function {
        true => target.spec(context.harness, n, threads, TIME).in_mode(RunMode::Probe),
        false => by_both_channels(context, n, threads),
    }
}

/// A run that gives n both as an argument and on stdin, for a program that has not shown how it takes it.
fn by_both_channels(context: &Context, n: usize, threads: Option<usize>) -> RunSpec {
    let spec = |channel| InputMethod::by(channel).spec(&context.assignment.input, n, threads, TIME);
    RunSpec { arguments: spec(Channel::Argv).arguments, ..spec(Channel::Stdin).in_mode(RunMode::Probe) }
}
