//! The last ways to get an answer from a program: through the files that it names, or with input that the grader makes up.
//!
//! A guess is the grader's own, so it is kept only where the program is then right for some size. Otherwise a person is asked.

use super::fixed_size::{self, SizeConstant};
use super::input_method::InputMethod;
use super::menu::Menu;
use super::probe::{self, Prober};
use super::script::Script;
use super::suspicion;
use super::target::{InputBehavior, Target};
use crate::assignment::Channel;
use crate::harness::{Harness, Stop};
use crate::judge::Task;

/// So many files beside the source are searched for example commands.
const MAX_NOTES: usize = 4;

/// The same program by another method, by which it is right on both probes, or failing that on one.
pub fn that_works(harness: &Harness, target: &Target, task: Task) -> Result<Option<Target>, Stop> {
    let is_unsettled = match target.behavior {
        InputBehavior::NoAnswer | InputBehavior::IgnoresN { .. } | InputBehavior::Hangs { .. } => true,
        InputBehavior::ReadsN => target.method.is_guessed() || lists_elsewhere(harness, target, task)?,
        _ => false,
    };
    if !is_unsettled || target.is_function || !target.searches(harness) {
        return Ok(None);
    }
    let prober = Prober { time: target.probe_time, ..Prober::quick(harness) };
    let mut half_right = None;
    let mut if_right = |method, behavior| {
        let guessed = Target { method, behavior, ..target.clone() };
        let is_right = |n| Ok::<_, Stop>(guessed.judge_probe(harness, task, n)?.verdict.is_right());
        let right = [is_right(probe::SIZES[0])?, is_right(probe::SIZES[1])?];
        if right[0] != right[1] && !target.answers_sizes() {
            half_right.get_or_insert_with(|| guessed.clone());
        }
        Ok::<_, Stop>((right == [true; 2]).then_some(guessed))
    };
    let is_prompting = is_prompting(prober, target)?;
    let through_files = through_files(harness, target);
    let prompts = Script::for_prompts().filter(|_| is_prompting);
    let arguments = Script::for_arguments(&harness.files_of(&target.program), &notes(harness, target)?);
    let scripted = arguments.into_iter().chain(prompts).map(InputMethod::by_script);
    for method in through_files.iter().copied().chain(scripted) {
        if prober.response(&target.program, method)?.is_some()
            && let Some(guessed) = if_right(method, InputBehavior::ReadsN)?
        {
            return Ok(Some(guessed));
        }
    }
    // One that takes any number and then ignores it has its own verdict. One that is content with Enter never wanted n.
    let pauses = matches!(target.behavior, InputBehavior::IgnoresN { reads_no_size: false });
    let without_n =
        Script::for_prompts_without_n().filter(|script| is_prompting || (pauses && script.typed == "\n"));
    let without_n = without_n.map(InputMethod::by_script);
    let reads_no_size = fixed_size::reads_no_size(harness, &target.program);
    for method in through_files.into_iter().filter(|_| reads_no_size).chain(without_n) {
        let seen = prober.first(&target.program, method)?;
        if !seen.was_stopped()
            && (seen.transcript.has_answer() || method.files.writes)
            && let Some(constant) = SizeConstant::find(prober, &target.program, method, &seen, task)?
            && let Some(guessed) = if_right(method, InputBehavior::FixedSize(constant))?
        {
            return Ok(Some(guessed));
        }
    }
    Ok(half_right)
}

/// Whether boards are due, and the program prints none.
fn lists_elsewhere(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    Ok(matches!(task, Task::List(_))
        && target.probe(harness, probe::SIZES[0])?.transcript.boards().is_empty())
}

/// Whether it waits for something on stdin that is not n.
fn is_prompting(prober: Prober, target: &Target) -> Result<bool, Stop> {
    let harness = prober.harness;
    if !harness.files_of(&target.program).iter().any(|file| file.reads_stdin()) {
        return Ok(false);
    }
    let seen = prober.first(&target.program, InputMethod::by(Channel::Stdin))?;
    Ok(Menu::of(&seen).is_some()
        || suspicion::asks_for_more(harness, target, &seen)?
        || prober.waits_after_n(&target.program)?)
}

fn through_files(harness: &Harness, target: &Target) -> Vec<InputMethod> {
    let named = harness.files_named_by(&target.program);
    let (reads, writes) = (!named.read.is_empty(), !named.written.is_empty());
    let channels = if reads {
        vec![Channel::Stdin]
    } else {
        vec![target.method.channel, target.method.other_channel().channel]
    };
    let uses = [(reads, false), (reads, writes)].into_iter().filter(|&(reads, writes)| reads || writes);
    let mut methods: Vec<InputMethod> = uses
        .flat_map(|(reads, writes)| {
            channels.iter().map(move |&channel| InputMethod::through_files(channel, reads, writes))
        })
        .collect();
    methods.dedup();
    methods
}

/// The READMEs, Makefiles and shell scripts of a program that reads arguments.
fn notes(harness: &Harness, target: &Target) -> Result<Vec<String>, Stop> {
    let reads_arguments = harness.files_of(&target.program).iter().any(|file| file.reads_arguments());
    let Some(project) = harness.project.filter(|_| reads_arguments) else { return Ok(Vec::new()) };
    let is_note = |file: &&std::path::PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("readme") || name == "makefile" || name.ends_with(".sh")
    };
    project.files.iter().filter(is_note).take(MAX_NOTES).map(|file| Ok(project.read(file)?)).collect()
}
