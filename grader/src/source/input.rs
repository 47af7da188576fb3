//! What a source file shows of its input and its output.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Function, SourceFile};
use crate::language::Words;

const MAX_ARGUMENTS: usize = 5;

/// Parts of the names and prompts by which a program asks for a thread count.
pub const THREAD_WORDS: [&str; 5] = ["thread", "worker", "proc", "cpu", "core"];

/// `name` is in lower case.
pub fn names_a_size(name: &str) -> bool {
    name == "n" || ["size", "queen", "dim", "board"].iter().any(|part| name.contains(part))
}

/// The variable that a statement sets.
fn target(statement: &str) -> Option<&str> {
    statement.rsplit_once('=')?.0.split_whitespace().last()
}

impl SourceFile {
    fn words(&self) -> &'static Words {
        &self.language.spec().words
    }

    fn mentions_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.mentions(name))
    }

    /// Whether it keeps output in a buffer of its own, which is lost when it is stopped.
    pub fn buffers_output(&self) -> bool {
        self.mentions_any(self.words().buffers)
    }

    /// Whether anything in it could read standard input or an argument.
    pub fn reads_input(&self) -> bool {
        self.reads_stdin() || self.reads_arguments()
    }

    pub fn reads_stdin(&self) -> bool {
        self.mentions_any(self.words().input)
    }

    pub fn reads_arguments(&self) -> bool {
        let uses_arguments =
            |main: &Function| main.parameters.iter().any(|parameter| main.mentions.contains(&parameter.name));
        self.mentions_any(self.words().arguments) || self.takes_options() || self.mains().any(uses_arguments)
    }

    /// Whether it reads input, other than arguments of which each goes to a variable that is named for something else.
    pub fn may_read_a_size(&self) -> bool {
        let statements =
            self.statements_with(&[self.words().first_argument, self.words().second_argument].concat());
        let is_for_other_use =
            |statement: &String| target(statement).is_some_and(|name| name.len() > 1 && !names_a_size(name));
        self.reads_stdin()
            || (self.reads_arguments() && (statements.is_empty() || !statements.iter().all(is_for_other_use)))
    }

    /// Node drops the lines that arrive before their `question` is put, and then ends without a word.
    pub fn may_drop_replies(&self) -> bool {
        self.text.matches(".question(").nth(1).is_some()
    }

    pub fn opens_files(&self) -> bool {
        // `ofstream out("queens.out");` may stand outside every function. Java's writers take a file's name or a stream.
        self.mentions_any(self.words().files)
            || ["ifstream ", "ofstream ", "PrintWriter(\"", "PrintStream(\"", "Formatter(\""]
                .iter()
                .any(|kind| self.text.contains(kind))
    }

    /// Whether it parses options such as `-n 8`.
    pub fn takes_options(&self) -> bool {
        let parsers = ["getopt", "argparse", "optparse", "program_options", "cxxopts", "clap::"];
        parsers.iter().any(|parser| self.text.contains(parser)) || self.size_options().next().is_some()
    }

    /// The options that may give it the size.
    pub fn size_options(&self) -> impl Iterator<Item = &'static str> {
        self.options_among(&["-n", "-N", "--n", "--size", "-s", "--queens"])
    }

    /// The options that may give it a number of threads.
    pub fn thread_options(&self) -> impl Iterator<Item = &'static str> {
        self.options_among(&["-t", "-p", "-j", "-w", "--threads"])
    }

    /// The options that may make it print its boards.
    pub fn listing_options(&self) -> impl Iterator<Item = &'static str> {
        self.options_among(&["-v", "--verbose", "-p", "--print", "-a", "--all"])
    }

    fn options_among(&self, options: &'static [&'static str]) -> impl Iterator<Item = &'static str> {
        options.iter().copied().filter(|option| {
            let letter = format!("case '{}'", &option[1..]);
            [format!("\"{option}\""), format!("'{option}'")].iter().any(|it| self.text.contains(it))
                || (self.text.contains("getopt") && self.text.contains(&letter))
        })
    }

    pub fn reads_a_second_argument(&self) -> bool {
        !self.statements_with(self.words().second_argument).is_empty()
    }

    /// Whether it compares its first argument with a word, as with the name of a mode.
    pub fn takes_a_word_first(&self) -> bool {
        let compares =
            |statement: &String| ["strcmp(", ".equals", "=="].iter().any(|it| statement.contains(it));
        let direct = self.statements_with(self.words().first_argument);
        // `mode = argv[1]`, with no call that makes a number of it.
        let holders =
            direct.iter().filter(|it| it.rsplit_once('=').is_some_and(|(_, value)| !value.contains('(')));
        let text = self.text.to_lowercase().replace(' ', "");
        let is_compared = |name: &str| {
            [format!("{name}==\""), format!("{name}=='"), format!("{name}.equals"), format!("strcmp({name},")]
                .iter()
                .any(|it| text.contains(it))
        };
        direct.iter().any(|it| compares(it) && it.contains(['"', '\'']))
            || holders.filter_map(|it| target(it)).any(|name| is_compared(name.trim_start_matches('*')))
    }

    /// The words that it compares its input with, or failing that its strings that may name the task.
    pub fn mode_words(&self) -> Vec<String> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r#"(?-u)(strcmp\([\w\[\], ]*|equals\w*\(|[=!]= *|case +)?["'](-{0,2}[A-Za-z][\w-]{0,20})["']"#,
            )
            .expect("a valid pattern")
        });
        let is_mode = |found: &Captures| found.get(1).is_some() || found[2].to_lowercase().contains("queen");
        let words = WORD.captures_iter(&self.text).filter(is_mode).map(|found| found[2].to_owned());
        let mut words: Vec<String> = words.filter(|word| !word.contains("help")).collect();
        words.dedup();
        words
    }

    /// For each argument that it reads by its place, the statements that do, in lower case.
    pub fn argument_uses(&self) -> Vec<String> {
        let Some((list, first)) = self.words().first_argument[0].trim_end_matches(']').split_once('[') else {
            return Vec::new();
        };
        let places = first.parse().into_iter().flat_map(|first: usize| first..first + MAX_ARGUMENTS);
        // A remark after a statement often says what the argument is for.
        let statements = self.text.lines().flat_map(|line| match line.matches(&format!("{list}[")).count() {
            1 => vec![line],
            _ => line.split([';', ',']).collect(),
        });
        let uses_of = |place| {
            String::from_iter(statements.clone().filter(|it| it.contains(&format!("{list}[{place}]"))))
        };
        let mut uses: Vec<String> = places.map(|place| uses_of(place).to_lowercase()).collect();
        uses.truncate(uses.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1));
        uses
    }

    /// Whether its second argument goes to something named for threads.
    pub fn takes_threads_after_n(&self) -> bool {
        let text = self.text.to_lowercase();
        self.statements_with(self.words().second_argument).iter().any(|statement| {
            THREAD_WORDS.iter().any(|word| statement.contains(word))
                || target(statement).is_some_and(|variable| text.contains(&format!("threads({variable})")))
        })
    }

    /// In lower case.
    fn statements_with(&self, parts: &[&str]) -> Vec<String> {
        let statements = self.text.split(self.words().statement_end);
        let wanted = statements.filter(|statement| parts.iter().any(|part| statement.contains(part)));
        wanted.map(str::to_lowercase).collect()
    }
}
