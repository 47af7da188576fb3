//! The last ways to get an answer from a program: through its stderr or the files that it names, or with input that the grader makes up.
//!
//! A guess is the grader's own, so it is kept only where the program is then right for some size. Otherwise a person is asked.

use std::sync::LazyLock;

use regex::Regex;

use super::fixed_size::{self, SizeConstant};
use super::input_method::InputMethod;
use super::menu::Menu;
use super::probe::{self, Prober};
use super::script::Script;
use super::silence;
use super::target::{InputBehavior, Target};
use crate::assignment::Channel;
use crate::finding::Verdict;
use crate::harness::{AnswerIn, FileUse, Harness, RunSpec, Stop, or_unproven};
use crate::judge::{Task, ending, trace};
use crate::source::THREAD_WORDS;

const MAX_PROMPT_BYTES: usize = 200;

/// The same program by another method, by which it is right on both probes, or failing that earns the most.
pub fn that_works(harness: &Harness, target: &Target, task: Task) -> Result<Option<Target>, Stop> {
    let is_unsettled = match target.behavior {
        InputBehavior::NoAnswer | InputBehavior::IgnoresN { .. } | InputBehavior::Hangs { .. } => true,
        InputBehavior::ReadsN => {
            target.method.is_guessed()
                || lists_elsewhere(harness, target, task)?
                || is_stuck_in_a_menu(harness, target)?
        }
        _ => false,
    };
    if !is_unsettled || target.is_function || !target.searches(harness) {
        return Ok(None);
    }
    let prober = Prober { time: target.probe_time, ..Prober::quick(harness) };
    let guesser = Guesser { prober, target, task, is_prompting: is_prompting(prober, target)? };
    let with_n = guesser.methods_with_n()?.into_iter().map(|method| guesser.reading_n(method));
    let without_n = guesser.methods_without_n()?.into_iter().map(|method| guesser.of_fixed_size(method));
    let mut best: Option<(f64, Target)> = None;
    let mut with_a_trace = None;
    for guessed in with_n.chain(without_n).filter_map(Result::transpose) {
        let guessed = match guessed {
            Err(Stop::Verdict(_)) if with_a_trace.is_some() => break,
            guessed => guessed?,
        };
        let judge = |n| guessed.judge_probe(harness, task, n);
        let findings = [judge(probe::SIZES[0])?, judge(probe::SIZES[1])?];
        if findings.iter().all(|it| it.verdict.is_right()) && serves_one_queen(harness, &guessed, task)? {
            // A trace outgrows any limit on output, and another choice may do without it.
            let seen = guessed.probe(harness, probe::SIZES[0])?;
            if !trace::is_printed(&seen.transcript, probe::SIZES[0]) {
                return Ok(Some(guessed));
            }
            with_a_trace.get_or_insert(guessed);
            continue;
        }
        // Right boards beside a number that reads as a wrong count earn a part.
        let earned = findings.map(|it| if it.verdict == Verdict::Crash { 0.0 } else { it.earned });
        let (is_of_use, sum) = (!target.answers_sizes() || !earned.contains(&0.0), earned.iter().sum());
        if is_of_use && sum > best.as_ref().map_or(0.0, |&(most, _)| most) {
            best = Some((sum, guessed));
        }
    }
    Ok(with_a_trace.or(best.map(|(_, guessed)| guessed)))
}

/// A number that is typed may be a first queen's column, which the smallest board lacks.
fn serves_one_queen(harness: &Harness, guessed: &Target, task: Task) -> Result<bool, Stop> {
    let types_a_number = guessed.method.script.is_some_and(|it| it.typed.contains(['1', '2']));
    if matches!(task, Task::Count) || !types_a_number {
        return Ok(true);
    }
    or_unproven(guessed.judge_probe(harness, task, 1).map(|finding| finding.verdict.is_right()))
}

struct Guesser<'a> {
    prober: Prober<'a>,
    target: &'a Target,
    task: Task,
    is_prompting: bool,
}

impl Guesser<'_> {
    fn methods_with_n(&self) -> Result<Vec<InputMethod>, Stop> {
        let (harness, program) = (self.prober.harness, &self.target.program);
        let sources = harness.files_of(program);
        let arguments = Script::for_arguments(&sources, &notes(harness, self.target)?);
        let prompts = Script::for_prompts(&sources, self.task).filter(|_| self.is_prompting);
        let scripted = Vec::from_iter(arguments.into_iter().chain(prompts).map(InputMethod::by_script));
        let writes = !harness.files_named_by(program).written.is_empty();
        let files = FileUse { answer: AnswerIn::Files, ..FileUse::default() };
        let into_files = scripted.iter().filter(|_| writes).map(|&method| InputMethod { files, ..method });
        let indirect = [self.through_stderr()?, self.through_files()].concat();
        Ok(indirect.into_iter().chain(scripted.iter().copied()).chain(into_files).collect())
    }

    fn methods_without_n(&self) -> Result<Vec<InputMethod>, Stop> {
        // One that takes any number and then ignores it has its own verdict. One that is content with Enter never wanted n.
        let pauses = matches!(self.target.behavior, InputBehavior::IgnoresN { reads_no_size: false });
        let pages =
            pauses && ending::ran_out_of_input(&self.prober.first(&self.target.program, self.target.method)?);
        let wants_another_number = pauses && picks_a_board_by_number(self.prober, self.target)?;
        // One that asks for the size may go on without it after a 0 or a letter, but was not written to.
        let asks_for_n = asks_for_a_size(self.prober, self.target)?;
        let scripts = Script::for_prompts_without_n(self.task)
            .filter(|script| self.is_prompting || wants_another_number || (pauses && script.typed == "\n"))
            .filter(|_| !asks_for_n);
        let files = self.prober.harness.files_of(&self.target.program);
        let modes = Script::for_modes(&files).into_iter().filter(|_| self.target.is_silent());
        let threads = asks_only_for_threads(self.prober, self.target)?.then(Script::for_threads_alone);
        let scripts = threads.into_iter().chain(scripts).chain(modes);
        let reads_no_size = fixed_size::reads_no_size(self.prober.harness, &self.target.program);
        let indirect = [self.through_stderr()?, self.through_files()].concat();
        Ok(indirect
            .into_iter()
            .filter(|_| reads_no_size)
            .chain(scripts.map(InputMethod::by_script))
            .chain(pages.then(InputMethod::by_paging))
            .collect())
    }

    fn through_stderr(&self) -> Result<Vec<InputMethod>, Stop> {
        let mut methods = Vec::new();
        for method in [self.target.method, self.target.method.other_channel()] {
            let seen = self.prober.first(&self.target.program, method)?;
            // Beside any answer on stdout, even an empty board, stderr is for debugging.
            let has_answer = seen.transcript.has_answer() || !seen.transcript.boards().is_empty();
            if seen.outcome.stderr.len() > 0 && !has_answer {
                methods.push(InputMethod {
                    files: FileUse { answer: AnswerIn::Stderr, ..method.files },
                    ..method
                });
            }
        }
        Ok(methods)
    }

    fn through_files(&self) -> Vec<InputMethod> {
        let named = self.prober.harness.files_named_by(&self.target.program);
        let (reads, writes) = (!named.read.is_empty(), !named.written.is_empty());
        let by = |method, answer| InputMethod { files: FileUse { reads, answer }, ..method };
        let (stdin, own) = (InputMethod::by(Channel::Stdin), InputMethod::by(self.target.method.channel));
        let given = [stdin, InputMethod::after_number_of_cases("1\n")].into_iter();
        match (reads, writes) {
            (true, true) => {
                given.flat_map(|it| [by(it, AnswerIn::Stdout), by(it, AnswerIn::Files)]).collect()
            }
            (true, false) => given.map(|it| by(it, AnswerIn::Stdout)).collect(),
            (false, true) => vec![by(own, AnswerIn::Files), by(own.other_channel(), AnswerIn::Files)],
            (false, false) => Vec::new(),
        }
    }

    fn reading_n(&self, method: InputMethod) -> Result<Option<Target>, Stop> {
        let response = self.prober.response(&self.target.program, method)?;
        Ok(response.map(|_| Target { method, behavior: InputBehavior::ReadsN, ..self.target.clone() }))
    }

    fn of_fixed_size(&self, method: InputMethod) -> Result<Option<Target>, Stop> {
        let seen = self.prober.first(&self.target.program, method)?;
        if seen.was_stopped() || !(seen.transcript.has_answer() || method.files.answer == AnswerIn::Files) {
            return Ok(None);
        }
        let constant = SizeConstant::find(self.prober, &self.target.program, method, &seen, self.task)?;
        Ok(constant.map(|it| Target {
            method,
            behavior: InputBehavior::FixedSize(it),
            ..self.target.clone()
        }))
    }
}

/// Whether the number that a program reads decides which board it prints, as a solution's index or a first queen does.
pub(super) fn picks_a_board_by_number(prober: Prober, target: &Target) -> Result<bool, Stop> {
    let last_board = |typed: &str| {
        let spec = RunSpec { stdin: typed.to_owned(), ..prober.spec(target.method, probe::SIZES[0]) };
        let seen = prober.harness.observe(&target.program, &spec)?;
        Ok::<_, Stop>(seen.transcript.boards().last().map(|board| seen.transcript.columns(board).to_vec()))
    };
    // The blank line makes a new run, which a random search would answer otherwise.
    Ok(last_board("1\n")? != last_board("2\n")? && last_board("1\n")? == last_board("1\n\n")?)
}

/// Whether the one number that a program asks for, before it gives its one answer, may be a thread count.
fn asks_only_for_threads(prober: Prober, target: &Target) -> Result<bool, Stop> {
    if !matches!(target.behavior, InputBehavior::IgnoresN { reads_no_size: false }) {
        return Ok(false);
    }
    let prompt = opening(prober, target)?;
    Ok(THREAD_WORDS.iter().any(|word| prompt.contains(word)))
}

fn asks_for_a_size(prober: Prober, target: &Target) -> Result<bool, Stop> {
    static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\W*(please )?(enter|input|give) (the )?(board )?(size|number of queens)")
            .expect("a valid pattern")
    });
    Ok(PROMPT.is_match(&opening(prober, target)?))
}

/// How its output starts, in lower case.
fn opening(prober: Prober, target: &Target) -> Result<String, Stop> {
    let head = prober.first(&target.program, target.method)?.outcome.stdout.head(MAX_PROMPT_BYTES);
    Ok(String::from_utf8_lossy(&head).to_lowercase())
}

/// Whether boards are due, and the program prints none.
fn lists_elsewhere(harness: &Harness, target: &Target, task: Task) -> Result<bool, Stop> {
    Ok(matches!(task, Task::List(_)) && !target.probe(harness, probe::SIZES[0])?.transcript.has_a_queen())
}

/// A menu that echoes a bad choice for ever seems to respond to n.
fn is_stuck_in_a_menu(harness: &Harness, target: &Target) -> Result<bool, Stop> {
    let seen = target.probe(harness, probe::SIZES[0])?;
    Ok(target.method.before_n.is_empty() && seen.was_stopped() && Menu::of(&seen).is_some())
}

/// Whether it waits for something on stdin that is not n.
fn is_prompting(prober: Prober, target: &Target) -> Result<bool, Stop> {
    let harness = prober.harness;
    if !harness.files_of(&target.program).iter().any(|file| file.reads_stdin()) {
        return Ok(false);
    }
    let seen = prober.first(&target.program, InputMethod::by(Channel::Stdin))?;
    // A number in its prompts may have been read as an answer.
    Ok((!target.answers_sizes() && ending::ran_out_of_input(&seen))
        || Menu::of(&seen).is_some()
        || harness.files_of(&target.program).iter().any(|file| file.may_drop_replies())
        || silence::asks_for_more(harness, target, &seen)?
        || prober.waits_after_n(&target.program)?)
}

/// The READMEs, Makefiles and shell scripts of a program that reads arguments.
fn notes(harness: &Harness, target: &Target) -> Result<Vec<String>, Stop> {
    let reads_arguments = harness.files_of(&target.program).iter().any(|file| file.reads_arguments());
    let Some(project) = harness.project.filter(|_| reads_arguments) else { return Ok(Vec::new()) };
    project.notes().map(|file| Ok(project.read(file)?)).collect()
}
