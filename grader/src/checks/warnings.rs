//! `warnings`: that the compiler has nothing to say under given flags.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use crate::build::Diagnostics;
use crate::finding::{Detail, Finding, Verdict};
use crate::harness::Stop;
use crate::source::{SourceFile, first_location};
use crate::subject::Basis;
use crate::text;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Warnings {
    flags: Vec<String>,
}

impl Kind for Warnings {
    fn basis(&self) -> Basis {
        Basis::Style
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let project = context.source()?;
        let entry =
            context.subject.entry.as_ref().filter(|it| project.sources[it.source].language.is_c_family());
        let Some(entry) = entry else {
            return Ok(Finding::wrong("There is no C or C++ program to compile."));
        };
        let said = project.compile_with(entry, &self.flags)??;
        Ok(judge(&said, &self.flags, context.subject.target.is_ok(), &project.sources))
    }
}

/// `builds` is whether the program builds in the grader's usual way.
pub(super) fn judge(said: &Diagnostics, flags: &[String], builds: bool, sources: &[SourceFile]) -> Finding {
    let flags = flags.join(" ");
    let warnings: Vec<&str> = said.lines_with("warning").collect();
    // The grader's own build works round it, but no flag of the student's would.
    let has_void_main = ["main", "must return"].iter().all(|words| said.first_error().contains(words));
    let finding = match warnings.first() {
        _ if !said.succeeded && builds && !flags.contains("-Werror") && !has_void_main => {
            Finding::review(format!("The program builds, but not with just {flags}: {}.", said.first_error()))
        }
        _ if !said.succeeded => Finding::new(
            Verdict::BuildError,
            format!("It does not compile with {flags}: {}.", said.first_error()),
        ),
        Some(first) => Finding::wrong(format!(
            "With {flags} the compiler gives {}: {}.",
            text::plural(warnings.len(), "warning"),
            text::clip(first, 200)
        )),
        None => return Finding::pass(format!("No warnings with {flags}.")),
    };
    let complaint = warnings
        .first()
        .filter(|_| said.succeeded)
        .map_or_else(|| said.first_error().to_string(), |it| it.to_string());
    Finding { location: first_location(&complaint, sources), ..finding }
        .with([Detail::text("The compiler said", &said.text)])
}
