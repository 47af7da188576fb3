//! Why a person must decide. Findings with one cause are one question, for a student and across a class.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    UnopenedFiles,
    NoSource,
    UnparsedLanguage,
    /// Installing something may change the grade, so such a result is never reused.
    MissingTool,
    ToolVersion,
    OtherPlatform,
    TranslatedSource,
    UncertainBuild,
    WhichProgram,
    NeedsInput,
    LongPause,
    FixedSize,
    OwnSizes,
    UnclearOutput,
    UnclearCount,
    UncallableFunction,
    SuspectedTable,
    Unmeasurable,
    BusyMachine,
    OutOfBudget,
}

impl Cause {
    /// The question, as a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::UnopenedFiles => "Some files could not be opened or built",
            Self::NoSource => "Only a built program was handed in",
            Self::UnparsedLanguage => "The source is in a language that the grader does not parse",
            Self::MissingTool => "This machine lacks a tool or library",
            Self::ToolVersion => "The code needs another version of its compiler",
            Self::OtherPlatform => "The program needs a screen, a terminal or another system",
            Self::TranslatedSource => "The source was translated before it ran",
            Self::UncertainBuild => "The grader may have built it wrongly",
            Self::WhichProgram => "Another program may be the one that was meant",
            Self::NeedsInput => "The program needs other input than n",
            Self::LongPause => "The program pauses after its answer",
            Self::FixedSize => "The board's size is fixed in the source",
            Self::OwnSizes => "The program chooses its own sizes",
            Self::UnclearOutput => "The output could not be read with certainty",
            Self::UnclearCount => "It is unclear which number is the count",
            Self::UncallableFunction => "A function could not be called as it was meant",
            Self::SuspectedTable => "The answers may not come from a search",
            Self::Unmeasurable => "Speed or parallelism could not be measured",
            Self::BusyMachine => "The machine was too busy to measure parallelism",
            Self::OutOfBudget => "Grading ran out of its time budget",
        }
    }
}

/// Something that may make a failure not the student's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    pub cause: Cause,
    /// One sentence.
    pub reason: String,
    /// The cause could only make a program throw, and so does not bear on an answer that it gives.
    pub only_throws: bool,
}

impl Caveat {
    pub fn new(cause: Cause, reason: impl Into<String>) -> Self {
        Self { cause, reason: reason.into(), only_throws: false }
    }
}
