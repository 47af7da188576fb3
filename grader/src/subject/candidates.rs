//! The programs that a submission holds, and which of them are likeliest to be meant.

use std::path::Path;

use super::Needs;
use crate::build::{Entry, Found, Program, Project, looks_abandoned};
use crate::error::Error;
use crate::finding::{Cause, Finding, Verdict};
use crate::judge::search;
use crate::language::Language;
use crate::source::{Function, SourceFile};

/// Only so many `main`s are built and tried at a time.
const MAX_ENTRIES: usize = 8;
/// A program with none of these, beside one that has some, is another exercise.
const TOPIC_WORDS: [&str; 11] =
    ["queen", "board", "diag", "chess", "col", "row", "solution", "rein", "rainha", "regin", "dame"];

#[derive(Default)]
pub struct Candidates {
    /// Likeliest first.
    pub built: Vec<Program>,
    /// The entries that would not build, likeliest first.
    pub failed: Vec<(Entry, Finding)>,
    /// Entries that are only built where the others disappoint, each with the reason.
    pub unlikely: Vec<(Entry, &'static str)>,
    /// Staff named the program, or handed it over built.
    pub is_given: bool,
    /// Why the staff's commands made no program.
    pub command_failure: Option<Finding>,
}

impl Candidates {
    pub fn given(program: Program) -> Self {
        Self { built: vec![program], is_given: true, ..Self::default() }
    }

    /// `entry` is the staff's choice, if they made one.
    pub fn of(project: &Project, needs: Needs, entry: Option<&str>) -> Result<Self, Error> {
        let mut candidates = Self { is_given: entry.is_some(), ..Self::default() };
        let likely = match entry {
            Some(name) => vec![project.entry_called(name)?],
            None => candidates.shortlist(project, needs),
        };
        match project.build_by_commands(likely.first())? {
            Some(Ok(program)) => return Ok(Self::given(program)),
            Some(Err(failure)) => {
                let failed = Vec::from_iter(likely.first().map(|entry| (entry.clone(), (*failure).clone())));
                return Ok(Self {
                    failed,
                    command_failure: Some(*failure),
                    is_given: true,
                    ..Self::default()
                });
            }
            None => {}
        }
        let mut made = made_of(project, &likely)?;
        let is_asked_for =
            |program: &Program| Path::new(&program.name).ends_with(&project.assignment().build.program);
        if !needs.parts && made.iter().any(is_asked_for) {
            made.retain(is_asked_for);
        }
        let unmade: Vec<Entry> = likely.into_iter().filter(|entry| !is_among(entry, &made)).collect();
        candidates.built = made;
        if candidates.built.is_empty() || needs.parts {
            candidates.build_each(project, unmade)?;
        } else {
            let reason = "the Makefile's program is another";
            candidates.unlikely.splice(..0, unmade.into_iter().map(|entry| (entry, reason)));
        }
        Ok(candidates)
    }

    /// Builds the unlikely entries that hold a search. Their programs come after the likely ones.
    pub fn build_unlikely(&self, project: &Project) -> Result<Vec<Program>, Error> {
        let entries = self.unlikely.iter().map(|(entry, _)| entry);
        build_some(project, entries.filter(|entry| searches(project, entry)))
    }

    fn build_each(&mut self, project: &Project, entries: Vec<Entry>) -> Result<(), Error> {
        for entry in entries {
            match project.build(&entry)? {
                Ok(program) => self.built.push(program),
                Err(failure) => self.failed.push((entry, *failure)),
            }
        }
        Ok(())
    }

    /// The entries to build first. The rest become `unlikely`.
    fn shortlist(&mut self, project: &Project, needs: Needs) -> Vec<Entry> {
        let mut entries = project.all_entries();
        entries.sort_by_key(|entry| rank(project, entry));
        let source = |entry: &Entry| &project.sources[entry.source];
        let mut prefer = |is_preferred: &dyn Fn(&Entry, &Entry) -> bool, reason| {
            let Some(best) = entries.first().cloned() else { return };
            if entries.iter().any(|entry| is_preferred(entry, &best)) {
                let others = entries.extract_if(.., |entry| !is_preferred(entry, &best));
                self.unlikely.splice(..0, others.map(|entry| (entry, reason)));
            }
        };
        prefer(&|entry, _| searches(project, entry), "it holds no search");
        prefer(
            &|entry, _| !looks_abandoned(&source(entry).path),
            "its name suggests a test or an old version",
        );
        prefer(
            &|entry, best| source(entry).language.is_kin(source(best).language),
            "it is in another language",
        );
        if needs.parallelism {
            for is_parallel in
                [SourceFile::may_be_parallel, SourceFile::uses_threads, SourceFile::starts_threads]
            {
                let holds =
                    |entry: &Entry, _: &Entry| project.call_graph(entry).files().into_iter().any(is_parallel);
                prefer(&holds, "it is not parallel");
            }
        }
        // Of several programs with a search, each may be one of the parts.
        if !needs.parts {
            prefer(
                &|entry, _| is_named_as_asked(project, entry),
                "another has the name that the assignment asks for",
            );
            let is_on_topic = |entry: &Entry, _: &Entry| {
                let speaks = |file: &SourceFile| {
                    let text = format!("{} {}", file.name(), file.text).to_lowercase();
                    TOPIC_WORDS.iter().any(|word| text.contains(word))
                };
                project.call_graph(entry).files().into_iter().any(speaks)
            };
            prefer(&is_on_topic, "it speaks of no queens and no board");
        }
        // Where a counting function may be handed in, the course supplies mains that only test it.
        let functions = counting_functions(project);
        let returns_a_count = |found: &&Found| found.function.returns != "void";
        let holders: Vec<usize> =
            functions.iter().filter(returns_a_count).map(|found| found.entry.source).collect();
        let only_tests = |entry: &mut Entry| {
            !holders.is_empty() && !source(entry).reads_input() && !holders.contains(&entry.source)
        };
        self.unlikely
            .extend(entries.extract_if(.., only_tests).map(|entry| (entry, "it only tests the function")));
        let surplus = entries.split_off(entries.len().min(MAX_ENTRIES));
        self.unlikely.splice(..0, surplus.into_iter().map(|entry| (entry, "there are likelier programs")));
        entries
    }

    /// Why there is nothing to run.
    pub fn failure(&self, project: Option<&Project>) -> Finding {
        let has_no_source = project.is_some_and(|project| project.sources.is_empty());
        match self.command_failure.as_ref().or(self.failed.first().map(|(_, failure)| failure)) {
            Some(failure) => failure.clone(),
            None if has_no_source && project.is_some_and(|project| project.had_binaries) => {
                Finding::review("Only built files were handed in, with no source.").caused_by(Cause::NoSource)
            }
            None if has_no_source => Finding::new(
                Verdict::BuildError,
                format!("The submission holds no source code in {}.", Language::names()),
            ),
            None => project
                .and_then(|it| other_counting_function(it).or_else(|| web_page(it)))
                .unwrap_or_else(no_main),
        }
    }
}

/// Where a function may be handed in, one under another name may be meant.
pub(super) fn like_named_function<'a>(project: &'a Project) -> Option<Found<'a>> {
    project.find_functions(|it| is_named_for_counting(project, it), None).into_iter().next()
}

/// Never where the assignment accepts no function.
fn is_named_for_counting(project: &Project, function: &Function) -> bool {
    let name = function.name.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_alike = has_any(&["count", "solution", "queens", "total", "many", "ways"])
        && !has_any(&["time", "rook", "bishop", "knight"]);
    project
        .assignment()
        .input
        .function
        .as_ref()
        .is_some_and(|assigned| is_alike || function.is_called(assigned))
}

fn other_counting_function(project: &Project) -> Option<Finding> {
    let wanted = project.assignment().input.function.as_ref()?;
    let Found { source, function, .. } = like_named_function(project)?;
    let message =
        format!("There is no main and no {wanted} that takes n, but {} may be meant for it.", function.name);
    Some(Finding::review(message).at(source.at(function.line)).caused_by(Cause::UncallableFunction))
}

fn web_page(project: &Project) -> Option<Finding> {
    let is_for_a_page = |file: &&SourceFile| {
        file.language == Language::JavaScript
            && ["document", "window", "alert"].iter().any(|name| file.mentions(name))
    };
    let file = project.sources.iter().find(is_for_a_page)?;
    let message = format!("{} is written for a web page, which the grader cannot open.", file.name());
    Some(Finding::review(message).at(file.at(1)).caused_by(Cause::OtherPlatform))
}

pub(super) fn no_main() -> Finding {
    Finding::new(Verdict::BuildError, "No file in the submission has a main, so there is no program to run.")
}

/// The programs of the first few entries, where they build.
pub(super) fn build_some<'a>(
    project: &Project,
    entries: impl Iterator<Item = &'a Entry>,
) -> Result<Vec<Program>, Error> {
    let entries: Vec<Entry> = entries.take(MAX_ENTRIES).cloned().collect();
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let mut others = Candidates { built: made_of(project, &entries)?, ..Candidates::default() };
    let unmade = entries.into_iter().filter(|entry| !is_among(entry, &others.built)).collect();
    others.build_each(project, unmade)?;
    Ok(others.built)
}

/// What the Makefile makes of these entries.
fn made_of(project: &Project, entries: &[Entry]) -> Result<Vec<Program>, Error> {
    let mut made = project.make(entries)?;
    made.retain(|program| entries.iter().any(|entry| is_among(entry, std::slice::from_ref(program))));
    Ok(made)
}

pub(super) fn is_among(entry: &Entry, programs: &[Program]) -> bool {
    programs.iter().any(|program| program.entry.as_ref().is_some_and(|own| own.name == entry.name))
}

/// Whether the entry is more than a skeleton. Source that could not be parsed gets the benefit of the doubt.
pub(super) fn searches(project: &Project, entry: &Entry) -> bool {
    let graph = project.call_graph(entry);
    search::has_search(&graph) || graph.files().iter().any(|file| file.is_incomplete)
}

/// The functions that may be the one that the assignment accepts in place of a program. With no such function and no
/// program, those with a like name.
pub fn counting_functions<'a>(project: &'a Project) -> Vec<Found<'a>> {
    let Some(name) = &project.assignment().input.function else { return Vec::new() };
    let found = project.find_functions(|it| it.is_called(name) && !it.parameters.is_empty(), None);
    if found.is_empty() && project.all_entries().is_empty() {
        stand_in_functions(project)
    } else {
        callable(project, found)
    }
}

/// The functions with a like name, likeliest first, where the assignment accepts a function.
pub(super) fn stand_in_functions<'a>(project: &'a Project) -> Vec<Found<'a>> {
    let may_stand_in = |function: &Function| {
        // A method with no parameters may leave its count for a getter, which itself does no work.
        let may_count = match function.parameters.is_empty() {
            true => !function.calls.is_empty() || function.loop_depth > 0,
            false => function.returns != "void",
        };
        is_named_for_counting(project, function) && may_count
    };
    let mut found = callable(project, project.find_functions(may_stand_in, None));
    found.sort_by_key(rank_as_stand_in);
    found
}

/// Whether a second function is as likely a stand-in as the first, as of a naive and a fast one.
pub(super) fn has_two_stand_ins(project: &Project) -> bool {
    matches!(&stand_in_functions(project)[..], [first, second, ..] if rank_as_stand_in(first) == rank_as_stand_in(second))
}

/// The smaller, the likelier.
fn rank_as_stand_in(Found { source, function, .. }: &Found) -> [bool; 6] {
    let has_no_parameters = function.parameters.is_empty();
    let name = function.name.to_lowercase();
    let may_count_otherwise = name.contains("unique") || (has_no_parameters && !name.contains("solution"));
    [
        looks_abandoned(&source.path),
        function.takes_a_row(),
        has_no_parameters,
        may_count_otherwise,
        function.returns == "void",
        // `findSolution` finds one.
        name.ends_with("solution") && ["find", "print", "first"].iter().any(|word| name.starts_with(word)),
    ]
}

fn callable<'a>(project: &Project, mut found: Vec<Found<'a>>) -> Vec<Found<'a>> {
    // A C function that returns boards has up to two more parameters, for their sizes.
    let returns_boards = project.assignment().function_returns_boards();
    let most = if returns_boards { 3 } else { 1 };
    found.retain(|Found { source, function, .. }| {
        let required = function.parameters.iter().filter(|it| !it.text.contains('=')).count();
        let gets_n = !function.parameters.is_empty()
            || (!returns_boards && source.may_get_n_from_its_object(function));
        gets_n && required <= most && source.language.has_driver()
    });
    found
}

fn is_named_as_asked(project: &Project, entry: &Entry) -> bool {
    project.sources[entry.source].stem() == project.assignment().build.program
}

/// The smaller, the likelier that an entry's name and place make it the submission.
pub(super) fn rank(project: &Project, entry: &Entry) -> impl Ord + use<> {
    let source = &project.sources[entry.source];
    let toolchain = &project.assignment().toolchain;
    let stem = source.stem().to_lowercase();
    (
        looks_abandoned(&source.path),
        toolchain.iter().position(|own| own.is_kin(source.language)).unwrap_or(toolchain.len()),
        // Any script is a program, so one that never speaks of queens is likelier a tool.
        source.mains().next().is_none() && !source.text.to_lowercase().contains("queen"),
        !is_named_as_asked(project, entry),
        !stem.contains("queen") && stem != "main",
        source.path.components().count(),
    )
}
