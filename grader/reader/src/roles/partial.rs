//! Words that say that a count may cover only some of the solutions.
//!
//! Such a word weakens a count and never voids it: "92 solutions (searched half the board)" is still the
//! program's answer where it gives no better one.

use super::super::tokens::Token;
use super::super::vocabulary::{self as words, Meaning};
use super::{Claim, Context, Role};

/// A clause is searched no further than this many tokens from its number.
const MAX_CLAUSE_TOKENS: usize = 12;

/// The markers that cover a whole sentence.
pub(super) struct Markers {
    /// "half", "so far".
    has_partial_word: bool,
    names_a_part: bool,
}

/// Whether the sentence tells of one numbered part of the work: "thread 3", "Thread-0", "row 2".
pub fn names_a_part(tokens: &[Token]) -> bool {
    use Token::{Mark, Number, Word};
    (0..tokens.len()).any(|start| {
        matches!(
            tokens[start..],
            [Word(_, Meaning::Part), Number(_), ..]
                | [Word(_, Meaning::Part), Mark('-' | '#'), Number(_), ..]
        )
    })
}

impl Markers {
    pub fn of(tokens: &[Token]) -> Self {
        Self {
            has_partial_word: tokens.iter().any(|token| token.is(words::PARTIAL)),
            names_a_part: names_a_part(tokens),
        }
    }

    pub fn weaken(&self, role: Role, number: &Context) -> Role {
        let is_worded = match role {
            Role::Count(Claim::Worded | Claim::LooselyWorded | Claim::Distinct | Claim::Unique) => true,
            Role::Count(Claim::Bare | Claim::Unexplained) | Role::SizeOrAnswer => false,
            _ => return role,
        };
        let is_marked = self.has_partial_word || self.names_a_part || clause_has(number, words::SHOWN);
        if !is_marked || clause_has(number, words::TOTAL) {
            role
        } else if role == Role::SizeOrAnswer || (self.names_a_part && !is_worded) {
            Role::Irrelevant
        } else if let Role::Count(claim) = role {
            // A marker never makes a number surer.
            Role::Count(claim.max(Claim::Partial))
        } else {
            role
        }
    }
}

fn clause_has(number: &Context, wanted: &[&str]) -> bool {
    let is_inside = |token: &&Token| !matches!(token, Token::Mark(',' | ';' | '.' | '!' | '|' | '(' | ')'));
    let before = number.before.iter().rev().take(MAX_CLAUSE_TOKENS).take_while(is_inside);
    let after = number.after.iter().take(MAX_CLAUSE_TOKENS).take_while(is_inside);
    before.chain(after).any(|token| token.is(wanted))
}
