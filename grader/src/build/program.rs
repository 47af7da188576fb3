//! Something that can be run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::Entry;
use crate::finding::{BuildRecord, Caveat};
use crate::language::Language;
use crate::run::{Scratch, Tool};

#[derive(Clone)]
pub struct Program {
    /// How reports name it.
    pub name: String,
    /// Each run gets a fresh copy of this folder.
    pub home: Rc<Scratch>,
    pub folder: PathBuf,
    pub argv: Vec<OsString>,
    pub env: Vec<(String, String)>,
    pub tools: Vec<Tool>,
    pub language: Option<Language>,
    pub entry: Option<Entry>,
    /// Why a failure of this program may not be the student's.
    pub caveat: Option<Caveat>,
    /// A guess without which it would not work, so that not even a pass is certain.
    pub assumption: Option<Caveat>,
    /// The home of a second build, where a function may end without its value and so depend on the optimizer.
    pub unoptimized_home: Option<Rc<Scratch>>,
    /// None for a program that was handed over already built.
    pub build: Option<BuildRecord>,
}

impl Program {
    pub(super) fn new(name: String, home: Rc<Scratch>, argv: Vec<OsString>) -> Self {
        Self {
            name,
            home,
            folder: PathBuf::new(),
            argv,
            env: Vec::new(),
            tools: Vec::new(),
            language: None,
            entry: None,
            caveat: None,
            assumption: None,
            unoptimized_home: None,
            build: None,
        }
    }

    /// A program with an empty folder and no command.
    #[cfg(test)]
    pub fn for_test(name: &str, entry: Option<Entry>) -> Self {
        let home = crate::run::Sandbox::for_test().scratch().unwrap();
        Self { entry, ..Self::new(name.to_owned(), Rc::new(home), vec![name.into()]) }
    }

    /// For a script, whose build only checked its syntax: the record tells how it is run.
    pub fn run_by(self, interpreter: Tool) -> Self {
        let words = self.argv[1..].iter().map(|word| word.to_string_lossy().into_owned());
        let command = [interpreter.name()].into_iter().chain(words).collect::<Vec<_>>().join(" ");
        let build = Some(BuildRecord { command, tool: interpreter.version().to_owned() });
        Self { build, tools: vec![interpreter], ..self }
    }

    pub fn with_argument(mut self, argument: String) -> Self {
        self.argv.push(argument.into());
        self
    }

    /// Whether it starts in the entry's file.
    pub fn is_of(&self, entry: &Entry) -> bool {
        self.entry.as_ref().is_some_and(|own| own.source == entry.source)
    }

    /// The CPU time that its runtime needs before the student's code starts.
    pub fn start_up(&self) -> Duration {
        self.language.map_or(Duration::ZERO, |language| language.spec().start_up)
    }
}
