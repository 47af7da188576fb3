//! What the words before a number, and the unit after it, say that it counts.

use super::super::tokens::Token;
use super::super::vocabulary::{self as words, Meaning};
use super::{Claim, Role};

const MAX_UNIT_WORDS: usize = 4;

/// What a run of words says that a number is.
#[derive(Clone, Copy, Default)]
pub(super) struct Cue {
    pub noun: Option<Meaning>,
    /// The noun is one such as "placements", which may also name the steps of the search.
    is_loose: bool,
    /// The noun is a measure, and a word such as "to" has followed it.
    has_purpose: bool,
    /// A word such as "total" was among the words.
    is_tally: bool,
    /// What "count" would mean as the next word: "node count", "prune count".
    counted: Option<Meaning>,
    pub qualifier: Option<Claim>,
}

impl Cue {
    pub fn add(&mut self, word: &str, meaning: Meaning) {
        let counted = std::mem::replace(&mut self.counted, words::meaning_before_count(word, meaning));
        match (self.noun, meaning) {
            (None, Meaning::Tally) if counted.is_some() && words::COUNT.contains(&word) => {
                (self.noun, self.is_loose) = (counted, true);
            }
            // "Total operations" counts something that the reader has no word for.
            (None, Meaning::Other) if self.is_tally && words::is_plural_or_placed(word) => {
                self.is_loose = true
            }
            // "Solution time" is a time, and "boards tested" is a measure of work.
            (Some(Meaning::Answer), Meaning::Measure) => self.noun = Some(meaning),
            (Some(Meaning::Answers), Meaning::Measure) if self.is_loose && words::is_participle(word) => {
                (self.noun, self.has_purpose) = (Some(meaning), true);
            }
            // "Time to find all solutions" is a time, but "after all rows the solutions are" gives a count.
            (Some(Meaning::Measure), Meaning::Answers) if self.has_purpose => {}
            (None | Some(Meaning::Measure), Meaning::Answers)
            | (None, Meaning::Answer | Meaning::Measure) => {
                (self.noun, self.is_loose) = (Some(meaning), words::LOOSE_NOUNS.contains(&word));
            }
            (Some(Meaning::Measure), Meaning::Other) => self.has_purpose |= words::PURPOSE.contains(&word),
            (_, Meaning::Tally) => self.is_tally = true,
            (_, Meaning::Expected) => self.qualifier = Some(Claim::Expected),
            (_, Meaning::Distinct) => self.qualifier = self.qualifier.or(Some(Claim::Distinct)),
            (_, Meaning::Unique) => self.qualifier = self.qualifier.or(Some(Claim::Unique)),
            _ => {}
        }
    }

    pub fn is_measure(&self) -> bool {
        self.noun == Some(Meaning::Measure)
    }

    pub fn role(&self) -> Option<Role> {
        let unqualified = if self.is_loose { Claim::LooselyWorded } else { Claim::Worded };
        match self.noun {
            Some(Meaning::Measure) => Some(Role::Irrelevant),
            None if !self.is_tally && self.qualifier.is_none() => None,
            _ => Some(Role::Count(self.qualifier.unwrap_or(unqualified))),
        }
    }
}

/// The words after a number that say what it counts: "distinct solutions", "ms".
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// How many tokens the unit covers.
    pub length: usize,
    pub cue: Cue,
}

impl Unit {
    pub fn parse(after: &[Token]) -> Option<Self> {
        let mut cue = Cue::default();
        for (index, token) in after.iter().take(MAX_UNIT_WORDS).enumerate() {
            let &Token::Word(word, meaning) = token else { break };
            if token.is(words::ENDS_A_UNIT) || meaning == Meaning::Negation {
                break;
            }
            cue.add(word, meaning);
            let rest = &after[index + 1..];
            // In "Solutions: 92 Threads: 4" the word belongs to the number after it.
            if matches!(rest, [Token::Mark(':' | '='), Token::Number(_) | Token::Figure, ..])
                && !cue.is_measure()
            {
                return None;
            }
            if cue.noun.is_some() {
                return Some(Self { length: index + 1, cue: qualified(cue, rest) });
            }
        }
        let length = after.iter().take(MAX_UNIT_WORDS).map_while(Token::word).count();
        let labels_the_next = matches!(after.get(length), Some(Token::Number(_) | Token::Mark(':' | '=')));
        (cue.role().is_some() && !labels_the_next).then_some(Self { length, cue })
    }
}

/// Words after the unit's noun may change it: "solutions up to symmetry", "solutions expected", "boards tested".
fn qualified(mut cue: Cue, rest: &[Token]) -> Cue {
    let phrase = rest.iter().take(5).take_while(|token| matches!(token, Token::Word(..) | Token::Mark('(')));
    let says = |wanted| phrase.clone().any(|token| token.is(wanted));
    if says(words::SYMMETRY) && says(words::UP_TO) {
        cue.qualifier = Some(Claim::Unique);
    }
    match rest.first() {
        Some(&Token::Word(word, Meaning::Expected)) if words::is_participle(word) => {
            cue.qualifier = Some(Claim::Expected);
        }
        Some(&Token::Word(word, Meaning::Measure)) if words::is_participle(word) => {
            cue.noun = Some(Meaning::Measure);
        }
        _ => {}
    }
    cue
}
