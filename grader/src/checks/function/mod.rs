//! `function`: one function that a handout requires, called directly. Each handout's functions have a file.

pub(super) mod coords;
pub(super) mod driver;
pub mod positions;

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use crate::build::{Found, POSITIONS_FUNCTIONS, looks_abandoned};
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::source::names_a_size;
use crate::subject::Basis;

/// How many further copies or namesakes of a function are called.
const MAX_TRIED: usize = 3;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub function: RequiredFunction,
}

// The file's letter case is folded before it is read, so these names are in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum RequiredFunction {
    Getint,
    Getsize,
    InitBoard,
    PrintBoard,
    CheckBoard,
    Solve,
    #[serde(rename = "islegalposition")]
    #[cfg_attr(test, schemars(rename = "isLegalPosition"))]
    IsLegalPosition,
    #[serde(rename = "nextlegalposition")]
    #[cfg_attr(test, schemars(rename = "nextLegalPosition"))]
    NextLegalPosition,
}

impl RequiredFunction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Getint => "getint",
            Self::Getsize => "getsize",
            Self::InitBoard => "init_board",
            Self::PrintBoard => "print_board",
            Self::CheckBoard => "check_board",
            Self::Solve => "solve",
            Self::IsLegalPosition => "isLegalPosition",
            Self::NextLegalPosition => "nextLegalPosition",
        }
    }
}

impl Kind for Function {
    fn basis(&self) -> Basis {
        Basis::Files
    }

    fn is_source_rule(&self) -> bool {
        false
    }

    fn needs_source(&self) -> bool {
        true
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let copies = self.copies(context)?;
        let Some((likeliest, others)) = copies.split_first() else { return self.missing(context) };
        let finding = self.call(context, likeliest)?;
        if finding.verdict.is_right() {
            return Ok(finding);
        }
        for other in others.iter().take(MAX_TRIED).filter(|other| !looks_abandoned(&other.source.path)) {
            if self.call(context, other)?.verdict.is_right() {
                return Ok(finding.needs_review(
                    Cause::WhichProgram,
                    &format!("Another copy, {}, is right.", other.entry.name),
                ));
            }
        }
        // A function that only works inside the student's search may have a general twin, such as `isLegalPosition2`.
        let cannot_be_called = finding.earned == 0.0 && finding.cause == Some(Cause::UncallableFunction);
        if !cannot_be_called && !finding.verdict.is_wrong() {
            return Ok(finding);
        }
        Ok(match self.under_another_name(context)? {
            Some(twin) if cannot_be_called => twin,
            Some(twin) => finding.needs_review(Cause::WhichProgram, &twin.message),
            None => finding,
        })
    }
}

impl Function {
    /// The functions with the required name, likeliest first.
    fn copies<'a>(&self, context: &Context<'a>) -> Result<Vec<Found<'a>>, Stop> {
        let (project, entry) = (context.source()?, context.subject.entry.as_ref());
        let named = |required: RequiredFunction, near| {
            project.find_functions(|it| it.is_called(required.name()), near)
        };
        // The copy of isLegalPosition that counts is the one that nextLegalPosition uses.
        let user = match self.function {
            RequiredFunction::IsLegalPosition => {
                named(RequiredFunction::NextLegalPosition, entry).into_iter().next()
            }
            _ => None,
        };
        Ok(named(self.function, user.as_ref().map(|user| &user.entry).or(entry)))
    }

    fn namesakes<'a>(&self, context: &Context<'a>) -> Result<Vec<Found<'a>>, Stop> {
        let name = self.function.name();
        let is_namesake = |it: &crate::source::Function| is_alike(name, &it.name) && !it.is_called(name);
        let mut found = context.source()?.find_functions(is_namesake, context.subject.entry.as_ref());
        // The `coords` functions earn nothing in another language, whatever they are called.
        found.retain(|it| POSITIONS_FUNCTIONS.contains(&name) || it.source.language.is_c_family());
        Ok(found)
    }

    fn call(&self, context: &Context, found: &Found) -> Result<Finding, Stop> {
        let finding = match self.function {
            RequiredFunction::IsLegalPosition | RequiredFunction::NextLegalPosition => {
                positions::run(context, self.function, found)?
            }
            _ => coords::run(context, self.function, found)?,
        };
        let is_own = |program: &crate::build::Program| {
            program.entry.as_ref().is_some_and(|own| own.source == found.entry.source)
        };
        let finding = match finding.verdict {
            Verdict::BuildError if context.subject.programs.iter().any(is_own) => finding.needs_review(
                Cause::UncallableFunction,
                "The program builds, but not together with the grader's code that calls the function.",
            ),
            Verdict::NeedsReview if finding.cause.is_none() => finding.caused_by(Cause::UncallableFunction),
            _ => finding,
        };
        Ok(Finding {
            location: finding.location.clone().or(Some(found.source.at(found.function.line))),
            ..finding
        })
    }

    /// A function with a like name that does the job loses only for its name.
    fn under_another_name(&self, context: &Context) -> Result<Option<Finding>, Stop> {
        for found in self.namesakes(context)?.iter().take(MAX_TRIED) {
            let finding = self.call(context, found)?;
            if finding.verdict.is_right() {
                let message = format!(
                    "{} does the job, but should be called {}.",
                    found.function.name,
                    self.function.name()
                );
                let misnamed = Finding::misformatted(message, context.assignment.output.form_share);
                return Ok(Some(Finding { location: finding.location, ..misnamed }));
            }
        }
        Ok(None)
    }

    /// The verdict on the only namesake, where it is wrong and just the last word of its name differs, as in `nextLegalMove`.
    fn wrong_under_another_ending(&self, context: &Context) -> Result<Option<Finding>, Stop> {
        let (name, namesakes) = (self.function.name(), self.namesakes(context)?);
        let [found] = &namesakes[..] else { return Ok(None) };
        let own = &found.function.name;
        let last_word = own.rfind(|it: char| it == '_' || it.is_uppercase()).unwrap_or(own.len());
        let stem = own[..last_word].replace('_', "");
        // With a row in place of n, it is a helper.
        let takes_n =
            found.function.parameters.iter().skip(1).all(|it| names_a_size(&it.name.to_lowercase()));
        if !takes_n || !name.strip_suffix("Position").is_some_and(|due| due.eq_ignore_ascii_case(&stem)) {
            return Ok(None);
        }
        let finding = self.call(context, found)?;
        let message = format!("There is no {name}, so the grader called {own}. {}", finding.message);
        let earned = finding.earned * (1.0 - context.assignment.output.form_share);
        Ok((finding.verdict == Verdict::WrongAnswer).then(|| Finding { message, ..finding }.earning(earned)))
    }

    fn missing(&self, context: &Context) -> Result<Finding, Stop> {
        if let Some(finding) = self.under_another_name(context)? {
            return Ok(finding);
        }
        let name = self.function.name();
        let unparsed = context.source()?.sources.iter().find(|it| it.is_incomplete && it.text.contains(name));
        if let Some(finding) = self.wrong_under_another_ending(context)?.filter(|_| unparsed.is_none()) {
            return Ok(finding);
        }
        let review = |message: String| Finding::review(message).caused_by(Cause::UncallableFunction);
        Ok(match (self.namesakes(context)?.first(), unparsed) {
            (_, Some(source)) => {
                context.target()?;
                review(format!("The grader could not understand the definition of {name}.")).at(source.at(1))
            }
            (Some(Found { source, function, .. }), None) => {
                review(format!("There is no {name}, but {} may be meant for it.", function.name))
                    .at(source.at(function.line))
            }
            (None, None) => Finding::wrong(format!("There is no function {name}.")),
        })
    }
}

/// A slip of the keys, an abbreviation, a suffix, or another word for the same thing.
fn is_alike(required: &str, other: &str) -> bool {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let (required, other) = (plain(required), plain(other));
    let mut letters = required.chars();
    let is_abbreviation = other.len() > 5 && other.chars().all(|letter| letters.any(|own| own == letter));
    let is_synonym =
        required.contains("legal") && ["legal", "valid", "nextpos"].iter().any(|word| other.contains(word));
    let steps = |name: &str| name.contains("next") || name.contains("nxt");
    let is_slip = strsim::damerau_levenshtein(&required, &other) <= required.len() / 5;
    (is_slip || is_abbreviation || is_synonym) && steps(&required) == steps(&other)
}
