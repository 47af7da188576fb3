//! The decisions about a subject, in words for the reports.

use super::Needs;
use super::candidates::{self, Candidates};
use super::target::{InputBehavior, Target};
use crate::finding::{Explanation, Finding, PassedOver};
use crate::harness::Harness;
use crate::text;

pub fn of(
    harness: &Harness,
    needs: Needs,
    candidates: &Candidates,
    target: &Result<Target, Box<Finding>>,
) -> Explanation {
    let chosen = target.as_ref().ok();
    let is_graded = |name: &str| needs.parts || chosen.is_some_and(|target| target.program.name == name);
    let passed =
        |name: &str, reason: &str| PassedOver { name: text::one_line(name), reason: text::one_line(reason) };
    let built = candidates.built.iter().filter(|program| !is_graded(&program.name));
    let built = built.map(|program| passed(&program.name, "another is likelier, or takes n better"));
    let failed = candidates.failed.iter().map(|(entry, _)| passed(&entry.name, "it does not build"));
    let unlikely =
        candidates.unlikely.iter().filter(|(entry, _)| !candidates::is_among(entry, &candidates.built));
    let unlikely = unlikely.map(|(entry, reason)| passed(&entry.name, reason));
    let unread = harness.project.map(|project| project.unread_files()).unwrap_or_default();
    let unread = unread.iter().map(|file| passed(&file.name, &file.reason));
    let passed_over: Vec<PassedOver> = built.chain(failed).chain(unlikely).chain(unread).collect();
    let reason = match target {
        Err(failure) => &failure.message,
        Ok(_) if candidates.is_given => "It was named as the program to grade.",
        Ok(target) if target.is_function => {
            "The assignment accepts this function, and no program takes n as assigned."
        }
        Ok(_) if needs.parts && candidates.built.len() > 1 => {
            "Each part is looked for in each of these programs."
        }
        Ok(_) if passed_over.is_empty() => "It is the only program in the submission.",
        Ok(target) if target.answers_sizes() => {
            "It is the likeliest of the programs that answer for several sizes."
        }
        Ok(_) => "It is the likeliest by its name and place.",
    };
    let all_parts = || text::list(candidates.built.iter().map(|program| &program.name));
    Explanation {
        program: chosen
            .map(|target| if needs.parts { all_parts() } else { target.program.name.clone() })
            .map(|it| text::one_line(&it)),
        reason: text::one_line(reason),
        passed_over,
        build: chosen.and_then(|target| target.program.build.clone()),
        input: chosen.map(|target| text::one_line(&input(target))),
    }
}

fn input(target: &Target) -> String {
    let method = target.method.describe();
    match &target.behavior {
        _ if target.is_function => "as the function's argument, through the grader's driver".to_owned(),
        InputBehavior::ReadsN | InputBehavior::NotProbed => method,
        InputBehavior::LoopsOverSizes => {
            "not at all: the program loops over sizes, and each is read from one run".to_owned()
        }
        InputBehavior::FixedSize(constant) if constant.is_loop() => {
            format!("by narrowing the loop over sizes at {}, and building again", constant.place)
        }
        InputBehavior::FixedSize(constant) => {
            format!("by changing the {} at {}, and building again", constant.value, constant.place)
        }
        InputBehavior::IgnoresN { .. } => format!("{method}; the program gives one answer whatever n is"),
        InputBehavior::NoAnswer | InputBehavior::Hangs { .. } => {
            format!("{method}; no other way got an answer either")
        }
    }
}

/// Tells everyone, the student too, where the grader had to choose.
pub fn note(explanation: &Explanation, candidates: &Candidates, is_function: bool) -> Option<String> {
    let program = explanation
        .program
        .as_ref()
        .filter(|_| !candidates.is_given && !explanation.passed_over.is_empty())?;
    let others = text::clip(&text::list(explanation.passed_over.iter().map(|other| &other.name)), 200);
    Some(match is_function {
        true => format!("The grader called {program}, and did not run {others} as a program."),
        false => format!("The grader ran {program}, and not {others}."),
    })
}

pub fn note_of_added_main(harness: &Harness) -> Option<String> {
    let function = harness.project?.called_by_added_main.as_ref()?;
    Some(format!("There is no main, so the grader added one that prints what {function}() returns."))
}
