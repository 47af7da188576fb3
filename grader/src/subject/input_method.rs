//! The ways in which n can be handed to a program.

use std::time::Duration;

use super::menu::Menu;
use super::script::{self, Script};
use crate::assignment::{Channel, Input};
use crate::harness::{FileUse, RunSpec};
use crate::judge::{Observation, ending};
use crate::run::{self, Ending, Limit};

/// Enough for a program that waits for Enter after each of the 14,200 solutions for n = 12.
const PAGES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputMethod {
    pub channel: Channel,
    /// The line that picks an entry of the program's menu. Where n is an argument, it is the argument before n.
    pub before_n: &'static str,
    /// That line is the number of cases, as on a contest's judge.
    pub counts_cases: bool,
    pub after_n: AfterN,
    pub threads: ThreadCount,
    pub files: FileUse,
    /// The whole input, in place of all the above.
    pub script: Option<Script>,
}

/// What follows n on stdin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterN {
    Eof,
    /// A line that tells a program which asks again to stop, such as `q`.
    Reply(&'static str),
    /// n again, for a program that asks for the rows and then for the columns.
    Again,
    /// Enter, for further prompts that have defaults.
    BlankLines,
    /// Enter, for a program that pauses after each solution.
    EnterForEachPage,
    /// Stdin stays open, for a program that prompts again and never exits at EOF.
    HeldOpen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadCount {
    AsAssigned,
    AfterN,
    BeforeN,
}

impl AfterN {
    fn lines(self, n: usize) -> String {
        match self {
            Self::Again => format!("{n}\n"),
            Self::Eof | Self::HeldOpen => String::new(),
            Self::Reply(line) => line.to_owned(),
            Self::BlankLines => "\n".repeat(3),
            Self::EnterForEachPage => "\n".repeat(PAGES),
        }
    }
}

impl InputMethod {
    pub fn by(channel: Channel) -> Self {
        Self {
            channel,
            before_n: "",
            counts_cases: false,
            after_n: AfterN::Eof,
            threads: ThreadCount::AsAssigned,
            files: FileUse::default(),
            script: None,
        }
    }

    /// Stdin is held open after a script, since the program may well ask again.
    pub fn by_script(script: Script) -> Self {
        match script.typed {
            "" => Self { script: Some(script), ..Self::by(Channel::Argv) },
            _ => Self { script: Some(script), after_n: AfterN::HeldOpen, ..Self::by(Channel::Stdin) },
        }
    }

    /// Nothing but Enter, as often as a program with a constant size pauses.
    pub fn by_paging() -> Self {
        Self { after_n: AfterN::EnterForEachPage, ..Self::by_script(Script::typing("\n")) }
    }

    /// Whether it gives the program something that the grader made up, and that may bear on the answer.
    pub fn is_guessed(self) -> bool {
        self.script.is_some() || matches!(self.after_n, AfterN::Reply(_) | AfterN::BlankLines)
    }

    /// `cases` is the line that gives their number.
    pub fn after_number_of_cases(cases: &'static str) -> Self {
        Self { before_n: cases, counts_cases: true, ..Self::by(Channel::Stdin) }
    }

    pub fn other_channel(self) -> Self {
        Self::by(if self.channel == Channel::Stdin { Channel::Argv } else { Channel::Stdin })
    }

    pub fn spec(self, input: &Input, n: usize, threads: Option<usize>, time: Duration) -> RunSpec {
        let count = threads.unwrap_or_else(run::cores);
        let words = match self.threads {
            ThreadCount::AsAssigned => vec![n.to_string()],
            ThreadCount::AfterN => vec![n.to_string(), count.to_string()],
            ThreadCount::BeforeN => vec![count.to_string(), n.to_string()],
        };
        let template = input
            .arguments
            .as_ref()
            .filter(|_| self.channel == input.via && self.threads == ThreadCount::AsAssigned);
        let fill = |word: &str| script::fill(word, n, count);
        let filled = template.map(|words| words.iter().map(|word| fill(word)).collect());
        let (arguments, lines) = match self.channel {
            _ if let Some(script) = self.script => {
                (script.arguments.split_whitespace().map(fill).collect(), fill(&script.stdin()))
            }
            Channel::Argv => {
                let choice = self.before_n.split_whitespace().map(str::to_owned);
                (choice.chain(filled.unwrap_or(words)).collect(), String::new())
            }
            Channel::Stdin => {
                (filled.unwrap_or_default(), format!("{}{}\n", self.before_n, words.join("\n")))
            }
        };
        RunSpec {
            arguments,
            holds_stdin: self.after_n == AfterN::HeldOpen,
            files: self.files,
            n: Some(n),
            threads,
            ..RunSpec::with_stdin(lines + &self.after_n.lines(n), time)
        }
    }

    /// A run in which `bad_line` is typed before n. Without one, the input ends where n is due.
    pub fn spec_with_bad_line(
        self,
        input: &Input,
        bad_line: Option<&str>,
        n: usize,
        time: Duration,
    ) -> RunSpec {
        let spec = self.spec(input, n, None, time);
        let scripted = self.script.map(Script::stdin);
        let before_n = scripted.as_ref().and_then(|it| it.split("{n}").next()).unwrap_or(self.before_n);
        let from_n = spec.stdin.strip_prefix(before_n).unwrap_or(&spec.stdin);
        RunSpec {
            stdin: bad_line.map_or(before_n.to_owned(), |line| format!("{before_n}{line}\n{from_n}")),
            holds_stdin: spec.holds_stdin && bad_line.is_some(),
            ..spec
        }
    }

    /// The other methods worth trying, given what the program did when it was asked as the assignment says.
    pub fn alternatives(self, seen: &Observation, takes_threads: bool) -> Vec<Self> {
        let then = |after_n| Self { after_n, ..Self::by(Channel::Stdin) };
        let mut methods = vec![self.other_channel()];
        if seen.outcome.ending == Ending::Stopped(Limit::Output)
            || (seen.was_stopped() && seen.transcript.has_answer())
        {
            let replies = ["0\n", "n\n", "q\n", "-1\n"].map(AfterN::Reply);
            methods.extend(replies.map(then));
            if self.channel == Channel::Argv && seen.transcript.has_answer() {
                let replies = replies.into_iter().chain([AfterN::EnterForEachPage]);
                methods.extend(replies.map(|after_n| Self { after_n, ..self }));
            }
            // A program that sleeps where its input ends is not waiting for more.
            let is_busy = seen.outcome.ending != Ending::Stopped(Limit::Wall);
            methods.extend(is_busy.then_some(then(AfterN::HeldOpen)));
        }
        if ending::ran_out_of_input(seen) && !seen.transcript.has_answer() && self.channel == Channel::Stdin {
            methods.extend([AfterN::BlankLines, AfterN::Reply("0\n"), AfterN::Reply("n\n")].map(then));
        }
        let asked = String::from_utf8_lossy(&seen.outcome.stdout.head(1024)).to_lowercase();
        if asked.contains("rows") && asked.contains("columns") {
            methods.push(then(AfterN::Again));
        }
        if let Some(Menu { choices, exit }) = Menu::of(seen) {
            let leaves = then(exit.map_or(AfterN::Eof, AfterN::Reply));
            methods.extend(choices.into_iter().map(|before_n| Self { before_n, ..leaves }));
        }
        if takes_threads {
            let orders = [ThreadCount::AfterN, ThreadCount::BeforeN];
            let with_threads = |method: Self| orders.map(|threads| Self { threads, ..method });
            methods.extend([self, self.other_channel()].into_iter().flat_map(with_threads));
        }
        methods
    }

    /// "on standard input, after the menu's choice `2`".
    pub fn describe(self) -> String {
        if let Some(script) = self.script {
            return format!("through {}", script.describe());
        }
        let channel = if self.files.reads { "in the file that it reads" } else { self.channel.describe() };
        let mut parts = vec![channel.to_owned()];
        if !self.before_n.is_empty() {
            let what = match self.channel {
                Channel::Argv => "the argument",
                Channel::Stdin if self.counts_cases => "the number of cases",
                Channel::Stdin => "the menu's choice",
            };
            parts.push(format!("after {what} `{}`", self.before_n.trim()));
        }
        match self.threads {
            ThreadCount::AsAssigned => {}
            ThreadCount::AfterN => parts.push("with a thread count after it".to_owned()),
            ThreadCount::BeforeN => parts.push("with a thread count before it".to_owned()),
        }
        match self.after_n {
            AfterN::Eof => {}
            AfterN::Again => parts.push("twice".to_owned()),
            AfterN::Reply(line) => parts.push(format!("followed by `{}`", line.trim())),
            AfterN::BlankLines | AfterN::EnterForEachPage => parts.push("followed by blank lines".to_owned()),
            AfterN::HeldOpen => parts.push("with the input left open".to_owned()),
        }
        parts.join(", ")
    }
}
