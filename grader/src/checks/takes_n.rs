//! `takes-n`: that the program takes n as the assignment says.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use crate::assignment::{Channel, Input};
use crate::finding::{Fault, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::ending;
use crate::subject::{AfterN, Basis, InputBehavior, Needs, Sample, Target, ThreadCount};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TakesN {}

impl Kind for TakesN {
    fn basis(&self) -> Basis {
        Basis::Behavior
    }

    fn needs(&self) -> Needs {
        Needs { answers: Some(Sample::of_count()), ..Needs::default() }
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let target = context.target()?;
        if let Some(violation) = input_violation(target, &context.assignment.input) {
            return Ok(violation);
        }
        Ok(match target.behavior {
            InputBehavior::ReadsN if target.is_function => Finding::pass(format!(
                "The submission has {}, which the grader calls with n.",
                target.program.name
            )),
            InputBehavior::ReadsN => Finding::pass("It takes n as asked."),
            InputBehavior::IgnoresN { .. } => {
                Finding::wrong("The program gives the same answer for n = 5 and n = 6.")
                    .because(Fault::IgnoresInput)
            }
            _ => {
                let cause = ending::cut_short(&target.probe(context.harness, 5)?)
                    .map(|it| format!(" {}", it.message));
                Finding::new(
                    Verdict::Skipped,
                    format!(
                        "The program gives no answer, so the grader cannot tell how it takes n.{}",
                        cause.unwrap_or_default()
                    ),
                )
            }
        })
    }
}

/// How the program's way of taking n differs from the assignment's, if it does.
pub fn input_violation(target: &Target, input: &Input) -> Option<Finding> {
    let (method, asked) = (target.method, format!("the assignment gives n {}", input.via.describe()));
    let violation = |message: String| Finding::misformatted(message, 1.0);
    Some(match &target.behavior {
        InputBehavior::LoopsOverSizes => {
            violation(format!("The program loops over sizes by itself, but {asked}."))
        }
        InputBehavior::FixedSize(constant) if constant.is_loop() => {
            violation(format!("The program loops over sizes ({}), but {asked}.", constant.place))
        }
        InputBehavior::FixedSize(constant) => violation(format!(
            "The board size is a constant ({}), but {asked}. Read n from there instead.",
            constant.place
        ))
        .at(constant.place.clone()),
        InputBehavior::IgnoresN { reads_no_size: true } => {
            violation(format!("The board size is written into the source, but {asked}."))
        }
        InputBehavior::ReadsN if target.is_function => violation(format!(
            "The grader called {}, which should be named {}.",
            target.stand_in_function(input)?,
            input.function.as_ref()?
        )),
        InputBehavior::ReadsN if let Some(script) = method.script => {
            violation(format!("The program needs {}, but {asked} and nothing else.", script.describe()))
        }
        InputBehavior::ReadsN if method.files.reads => {
            violation(format!("The program reads n from a file, but {asked}."))
        }
        InputBehavior::ReadsN if method.channel != input.via => {
            violation(format!("The program takes n {}, but {asked}.", method.channel.describe()))
        }
        InputBehavior::ReadsN if !method.before_n.is_empty() && method.channel == Channel::Argv => violation(
            format!("The program needs `{}` before n, but {asked} and nothing else.", method.before_n),
        ),
        InputBehavior::ReadsN if method.counts_cases => {
            violation(format!("The program reads a number of cases first, but {asked} and nothing else."))
        }
        InputBehavior::ReadsN if !method.before_n.is_empty() => {
            violation(format!("The program shows a menu first, but {asked} and nothing else."))
        }
        InputBehavior::ReadsN if method.threads != ThreadCount::AsAssigned => {
            violation(format!("The program needs a thread count too, but {asked} and nothing else."))
        }
        InputBehavior::ReadsN => {
            let typed = match method.after_n {
                AfterN::Eof => return None,
                AfterN::HeldOpen => {
                    let message = "After its answer the program keeps asking for input, and does not stop when the input ends.";
                    return Some(violation(message.to_owned()).because(Fault::EndlessPrompt));
                }
                AfterN::Again => "n again".to_owned(),
                AfterN::Reply(line) => format!("`{}`", line.trim()),
                AfterN::BlankLines | AfterN::EnterForEachPage => "blank lines".to_owned(),
            };
            violation(format!("The program asks for more after n, and had to be given {typed}, but {asked} and nothing else."))
                .because(target.asks_forever.then_some(Fault::EndlessPrompt))
        }
        _ => return None,
    })
}
