//! Programs that call one function of the student's directly.
//!
//! A driver reads one call a line: `n`, or `n rows columns cell…` where there is a board (no rows for a vector).
//! It answers with one line: the returned number, `void`, `null` or `error`, and then the board afterwards.
//! A driver for boards reads n, and prints the boards that the function returns, and their number.
//! What the function itself prints is thrown away.

use std::ffi::OsString;

use super::{Built, Entry, Project, built, looks_abandoned};
use crate::error::Error;
use crate::finding::{Cause, Finding};
use crate::source::{Function, Parameter, SourceFile};

/// What the `positions` handout asks for. Whoever builds a driver for one will soon want the other.
pub const POSITIONS_FUNCTIONS: [&str; 2] = ["isLegalPosition", "nextLegalPosition"];

/// How a function takes its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Vector,
    Grid,
    /// The language has no declared types.
    Unknown,
}

impl Layout {
    pub fn of(source: &SourceFile, function: &Function) -> Self {
        match function
            .parameters
            .iter()
            .filter(|it| it.is_used || function.parameters.len() < 3)
            .map(Parameter::dimensions)
            .max()
        {
            _ if !source.language.spec().syntax.is_typed => Self::Unknown,
            Some(2..) => Self::Grid,
            _ => Self::Vector,
        }
    }
}

/// What a driver passes for a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Board,
    Size,
    /// Zero or null, for a parameter that the function never uses.
    Unused,
    /// Where a C function that returns boards leaves their number or their heights.
    Result,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Line,
    Boards,
}

/// How a driver calls a function.
pub struct Call<'a> {
    pub entry: &'a Entry,
    pub source: &'a SourceFile,
    pub function: &'a Function,
    /// For each parameter that has no default.
    pub arguments: Vec<(&'a Parameter, Argument)>,
    pub reply: Reply,
}

impl Call<'_> {
    /// `Solution.solve`.
    pub fn dotted_name(&self) -> String {
        self.function.scope.iter().chain([&self.function.name]).cloned().collect::<Vec<_>>().join(".")
    }

    /// The last two arguments of a driver that is not compiled for the signature: `board,n` and `line`, say.
    pub fn driver_arguments(&self) -> [OsString; 2] {
        let roles = self.arguments.iter().map(|(_, argument)| match argument {
            Argument::Board => "board",
            Argument::Size => "n",
            Argument::Unused | Argument::Result => "unused",
        });
        [
            roles.collect::<Vec<_>>().join(",").into(),
            if self.reply == Reply::Line { "line" } else { "boards" }.into(),
        ]
    }

    pub fn uncallable(&self) -> Box<Finding> {
        let parameters: Vec<&str> =
            self.function.parameters.iter().map(|parameter| parameter.text.as_str()).collect();
        let (name, parameters) = (&self.function.name, parameters.join(", "));
        let message = format!("The grader cannot call {name}({parameters}), so a person must read it.");
        Box::new(
            Finding::review(message)
                .at(self.source.at(self.function.line))
                .caused_by(Cause::UncallableFunction),
        )
    }
}

/// A function of the student's, and the entry by which a driver calls it.
pub struct Found<'a> {
    pub entry: Entry,
    pub source: &'a SourceFile,
    pub function: &'a Function,
}

impl Project<'_> {
    /// The functions that `is_wanted` picks, in whichever file and class, likeliest first: those that `near` reaches.
    pub fn find_functions(
        &self,
        is_wanted: impl Fn(&Function) -> bool,
        near: Option<&Entry>,
    ) -> Vec<Found<'_>> {
        let reached = near.map(|entry| self.call_graph(entry).functions).unwrap_or_default();
        let mut found = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            // A constructor may bear the name too.
            let is_callable =
                |function: &&Function| !function.is_local && function.scope.last() != Some(&function.name);
            for function in source.functions.iter().filter(is_callable).filter(|function| is_wanted(function))
            {
                let name = format!("{} in {}", function.name, source.name());
                found.push(Found {
                    entry: Entry {
                        source: index,
                        name,
                        function: function.name.clone(),
                        is_unoptimized: false,
                    },
                    source,
                    function,
                });
            }
        }
        // Overloads are one function to a driver.
        found.dedup_by(|a, b| a.entry.name == b.entry.name);
        for found in &mut found {
            found.function = self.function_of(&found.entry);
        }
        found.sort_by_key(|found| {
            let is_reached = reached.iter().any(|(_, function)| std::ptr::eq(*function, found.function));
            (!is_reached, looks_abandoned(&found.source.path))
        });
        found
    }

    /// The functions with these names in the entry's file.
    pub fn functions_beside(&self, entry: &Entry, names: &[&str]) -> Vec<Entry> {
        let found = self.find_functions(|function| names.iter().any(|name| function.is_called(name)), None);
        found.into_iter().map(|found| found.entry).filter(|other| other.source == entry.source).collect()
    }

    pub fn function_of(&self, entry: &Entry) -> &Function {
        let source = &self.sources[entry.source];
        let named =
            source.functions.iter().filter(|function| function.name == entry.function && !function.is_local);
        // `count()` may start the search of `count(row)`.
        if let Some(start) = named.clone().find(|function| source.may_get_n_from_its_object(function))
            && named.clone().all(|it| it.parameters.is_empty() || it.takes_a_row())
        {
            return start;
        }
        // Of overloads, the one nearest the handouts': a board and n, or n alone.
        named
            .min_by_key(|function| {
                function.parameters.len().abs_diff(
                    1 + usize::from(function.parameters.iter().any(|parameter| parameter.dimensions() > 0)),
                )
            })
            .expect("the entry names a function")
    }

    /// A driver for the entry's function, which takes n, a board with or without n, or nothing where its object gets n.
    pub fn driver(&self, entry: &Entry) -> Result<Built, Error> {
        self.build_driver(&built!(self.call(entry)))
    }

    /// A program that reads n, and prints the boards that the entry's function returns for it.
    pub fn boards_driver(&self, entry: &Entry) -> Result<Built, Error> {
        let mut call = Call { reply: Reply::Boards, ..self.unplanned_call(entry) };
        for (place, (_, argument)) in call.arguments.iter_mut().enumerate() {
            *argument = if place == 0 { Argument::Size } else { Argument::Result };
        }
        match call.arguments.len() {
            1 => self.build_driver(&call),
            2 | 3 if call.function.returns.contains('*') => self.build_driver(&call),
            _ => Ok(Err(call.uncallable())),
        }
    }

    fn build_driver(&self, call: &Call) -> Result<Built, Error> {
        let Some(build) = call.source.language.spec().driver else { return Ok(Err(call.uncallable())) };
        self.unless_the_toolchain_is_broken(call.source.language, build(self, call)?)
    }

    /// The call before its parameters have their roles.
    pub fn unplanned_call<'c>(&'c self, entry: &'c Entry) -> Call<'c> {
        let function = self.function_of(entry);
        let required = function.parameters.iter().filter(|parameter| !parameter.text.contains('='));
        let arguments = required.map(|parameter| (parameter, Argument::Unused)).collect();
        Call { entry, source: &self.sources[entry.source], function, arguments, reply: Reply::Line }
    }

    /// Which parameter gets the board and which gets n.
    pub fn call<'c>(&'c self, entry: &'c Entry) -> Built<Call<'c>> {
        let mut call = self.unplanned_call(entry);
        let (is_typed, has_spare) = (call.source.language.spec().syntax.is_typed, call.arguments.len() > 2);
        let mut live: Vec<_> = call.arguments.iter_mut().filter(|(it, _)| it.is_used || !has_spare).collect();
        let count = live.len();
        let n_is_first = count == 2 && ["n", "size"].contains(&live[0].0.name.to_lowercase().as_str());
        for (place, (parameter, argument)) in live.iter_mut().map(|pair| &mut **pair).enumerate() {
            let is_board =
                if is_typed { parameter.dimensions() > 0 } else { place == usize::from(n_is_first) };
            *argument = if is_board { Argument::Board } else { Argument::Size };
        }
        let is_callable = (1..=2).contains(&count) || call.source.may_get_n_from_its_object(call.function);
        if is_callable { Ok(call) } else { Err(call.uncallable()) }
    }
}
