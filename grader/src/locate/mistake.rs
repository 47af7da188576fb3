//! The kinds of mistake, and what a student is told of each. A hint says what to think about, not what to type.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    Bound,
    Offset,
    Comparison,
    Equals,
    AndOr,
    Negation,
    ExtraTest,
    MissingTest,
    Sign,
    Operator,
    Brackets,
    Distance,
    Swapped,
    Variable,
    Value,
    Update,
    Jump,
    EarlyReturn,
    MissingExit,
    LostResult,
    Repeats,
    ExtraStatement,
    MissingStatement,
    Misplaced,
    MissingUndo,
    WrongUndo,
    SharedRows,
    SharedBoard,
    Address,
    Copied,
    Local,
    Unset,
    TooSmall,
}

impl Mistake {
    /// Whether its effect may depend on how the program was compiled, or show only on large boards.
    pub fn is_of_memory(self) -> bool {
        matches!(self, Self::Unset | Self::TooSmall | Self::Address)
    }

    pub fn is_omission(self) -> bool {
        matches!(self, Self::MissingUndo | Self::MissingStatement | Self::MissingExit)
    }

    #[rustfmt::skip]
    pub fn hint(self) -> &'static str {
        match self {
            Self::Bound => "Check where this starts and stops. Does it take in the first and the last row or column, and no more?",
            Self::Offset => "A number here may be off by one. Work it out by hand for the first and the last row of a 4 by 4 board.",
            Self::Comparison => "Check the comparison here. Say in words when it should be true, and then read what it says.",
            Self::Equals => "Storing a value and comparing two values look alike. Which of them does this line do?",
            Self::AndOr => "Check how these conditions are joined. Must all of them be true, or is one enough?",
            Self::Negation => "True and false may be the wrong way round here. Follow one safe square and one attacked square through it.",
            Self::ExtraTest => "This condition may test more than it should. Is every part of it needed?",
            Self::MissingTest => "This condition may leave out a case. A queen attacks along its row, its column and both diagonals.",
            Self::Sign => "Check the direction here. Should this number go up or down?",
            Self::Operator => "Check the arithmetic here. Work it out by hand with small numbers.",
            Self::Brackets => "This may not be worked out in the order that you expect. Which operation is done first?",
            Self::Distance => "A difference can be negative. Does this line work for the diagonals in both directions?",
            Self::Swapped => "Two things here may be in the wrong order. Which is the row, and which is the column?",
            Self::Variable => "Check each name and number here. Is it the one that you meant?",
            Self::Value => "Check the value that is used here. What should it be at this moment?",
            Self::Update => "Check how this variable changes. Should its old value be kept, added to or replaced?",
            Self::Jump => "Check where the program goes from here. Should it leave the loop, or go on to the loop's next turn?",
            Self::EarlyReturn => "The function may return too early here. Has it tried everything that it should by then?",
            Self::MissingExit => "The program carries on after this. Should it, once it has got this far?",
            Self::LostResult => "Check what happens to the result of this call. Does the code that needs it get it?",
            Self::Repeats => "Check how often this should happen: once, or for as long as the condition is true?",
            Self::ExtraStatement => "Check what this line changes. Should that happen here at all?",
            Self::MissingStatement => "A step may be missing near this line. Does every variable that should change here really change?",
            Self::Misplaced => "A step here may happen at the wrong moment. Check the order, and what is inside each loop and `if`.",
            Self::MissingUndo => "When this recursive call comes back, is everything as it was before you placed the queen?",
            Self::WrongUndo => "This comes after the recursive call. Does it take back exactly what you did before the call?",
            Self::SharedRows => "The rows of this board may all be one and the same list. Change one square, and print the board.",
            Self::SharedBoard => "This keeps the board itself, and the search goes on changing it. What will it hold at the end?",
            Self::Address => "This call has to store a value in your variable. Is it told where the variable is?",
            Self::Copied => "Does this function work on the caller's variable, or on a copy of it? Check which one you need.",
            Self::Local => "Setting a name inside a function makes a new variable. Did you mean the one outside the function?",
            Self::Unset => "What does this hold before you first store something in it? It does not start at zero by itself.",
            Self::TooSmall => "Check how much room this makes. What is the largest index that you use with it?",
        }
    }
}
