//! What a piece of text says, once the boards are taken out of it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroU16;
use std::sync::LazyLock;

use regex::Regex;

use super::board::Caption;
use super::roles::{Claim, Role, names_a_part, roles};
use super::tokens::{Token, tokens};
use super::vocabulary::{self as words, Meaning};

const MAX_SENTENCE_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Prose {
    pub numbers: Vec<(u128, Role)>,
    pub words: usize,
    /// A hash that is the same for two texts that differ only in their numbers.
    pub wording: u64,
    /// What the text would say of a board that it stood beside.
    pub caption: Caption,
    /// The text names a row, a column or a thread by its number.
    pub names_a_part: bool,
    pub says_none: bool,
    /// The text says "Solution found!" or "Success!", and gives no number but the size.
    pub says_found: bool,
    pub says_total: bool,
    /// "Expected:", "should give": a board that follows on the line is not the program's own.
    pub says_expected: bool,
    /// The text is one number and nothing else.
    pub is_lone_number: bool,
}

pub(super) fn read(text: &str) -> Prose {
    if !text.contains(char::is_alphanumeric) {
        return Prose::default();
    }
    // A program may print its own path, and a temporary folder's name has digits in it by chance.
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\B/[a-z][\w.-]+/[\w./-]+").expect("a valid pattern"));
    let text = lower_case_ends(&PATH.replace_all(text, "path"));
    let text = with_plain_plurals(text);
    let all = tokens(&text);
    let tokens = after_prompt(&all);
    let mut wording = DefaultHasher::new();
    tokens.iter().filter_map(Token::word).for_each(|word| word.hash(&mut wording));
    let wording = wording.finish();
    let numbers = roles(tokens);
    let has = |wanted: &[&str]| all.iter().any(|token| token.is(wanted));
    let means =
        |wanted| tokens.iter().any(|token| matches!(*token, Token::Word(_, meaning) if meaning == wanted));
    let is_label = tokens.iter().any(|token| token.word().is_some())
        && !means(Meaning::Answer)
        && !means(Meaning::Answers);
    let names_a_part = names_a_part(tokens);
    // "No. solutions: 92" and "No errors. 92 solutions" deny nothing.
    let counts_some = numbers.iter().any(|&(value, role)| value > 0 && role == Role::Count(Claim::Worded));
    let denies = !counts_some && denies_solutions(tokens);
    Prose {
        words: all.iter().filter_map(Token::word).count(),
        wording,
        caption: Caption {
            label: NonZeroU16::new(wording as u16).filter(|_| is_label),
            is_working: tokens.iter().any(|token| token.is(words::WORKING)),
            is_solution: means(Meaning::Answer) && !denies,
        },
        says_none: denies
            && numbers.iter().all(|number| number.0 == numbers[0].0)
            && !has(words::CONDITIONS)
            && !names_a_part
            && !matches!(tokens, [.., Token::Word(_, Meaning::Part), Token::Mark(':'), Token::Number(_)]),
        names_a_part,
        says_found: numbers.iter().all(|&(_, role)| role == Role::Size)
            && !denies
            && !means(Meaning::Negation)
            && (has(words::SUCCESS) || (means(Meaning::Answer) && (has(words::FOUND) || has(&["valid"])))),
        says_total: has(words::TOTAL),
        says_expected: ends_in_expectation(tokens),
        is_lone_number: matches!(all[..], [Token::Number(_)]),
        numbers,
    }
}

/// The text in lower case, without its middle where it is far too long to be a sentence.
fn lower_case_ends(text: &str) -> String {
    if text.len() <= MAX_SENTENCE_BYTES {
        return split_camel_case(text).to_lowercase();
    }
    let head = &text[..text.floor_char_boundary(MAX_SENTENCE_BYTES / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - MAX_SENTENCE_BYTES / 2)..];
    // A word or a number that was cut in two must not be read as another.
    let (head, tail) =
        (head.trim_end_matches(char::is_alphanumeric), tail.trim_start_matches(char::is_alphanumeric));
    format!("{head}; {tail}").to_lowercase()
}

/// Writes `solution(s)` as `solutions`. In `time(s)`, the s is a unit.
fn with_plain_plurals(text: String) -> String {
    let plural = |part: &str| {
        let Some(start) = part.strip_suffix("(s)") else { return part.to_owned() };
        let word = start.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_known = !word.is_empty() && words::meaning(&format!("{word}s")) != Meaning::Other;
        if is_known { format!("{start}s") } else { part.to_owned() }
    };
    if text.contains("(s)") { text.split_inclusive("(s)").map(plural).collect() } else { text }
}

/// Makes two words of `totalSolutions`.
fn split_camel_case(text: &str) -> String {
    let (mut split, mut lower_run) = (String::with_capacity(text.len()), 0);
    for c in text.chars() {
        split.extend((c.is_ascii_uppercase() && lower_run >= 3).then_some(' ').into_iter().chain([c]));
        lower_run = if c.is_ascii_lowercase() { lower_run + 1 } else { 0 };
    }
    split
}

/// Whether the text's last clause says that what follows is expected: "Expected:", but not "Expected 2, got".
fn ends_in_expectation(tokens: &[Token]) -> bool {
    let last_cue = tokens.iter().rev().take(6).find(|token| {
        matches!(
            token,
            Token::Word(_, Meaning::Expected | Meaning::Tally)
                | Token::Mark(',' | ';' | '.')
                | Token::Figure
                | Token::Number(_)
        )
    });
    matches!(last_cue, Some(Token::Word(_, Meaning::Expected)))
}

/// The tokens after any prompts, since an answer may follow a prompt on its line.
/// A prompt ends at its first colon, question mark or arrow outside brackets, at "...", or after "(max 10)".
fn after_prompt<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let mut depth = 0;
    let (mut is_prompt, mut has_count, mut start) = (false, false, 0);
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[start..index], &tokens[index + 1..]);
        match token {
            Token::Word(_, Meaning::Prompt) if before.len() < 3 => is_prompt = true,
            Token::Word(_, Meaning::Answers | Meaning::Tally)
                if !has_count && is_beside_number(before, after) =>
            {
                // A prompt with no closing mark, "Enter N 92 solutions", ends at its word for the size.
                let size = before.iter().position(|token| matches!(token, Token::Word(_, Meaning::Size)));
                start += size.filter(|_| is_prompt).map_or(0, |size| size + 1);
                (is_prompt, has_count) = (false, true);
            }
            Token::Mark('(' | '[') => depth += 1,
            Token::Mark(')' | ']') => {
                depth -= 1;
                if is_prompt
                    && matches!(
                        (before, after),
                        ([.., Token::Number(_) | Token::Figure], [Token::Word(..), ..])
                    )
                {
                    (is_prompt, start) = (false, index + 1);
                }
            }
            Token::Mark('.')
                if is_prompt
                    && matches!(before, [.., Token::Word(..), Token::Mark('.'), Token::Mark('.')]) =>
            {
                (is_prompt, start) = (false, index + 1);
            }
            // "n > 3" compares.
            Token::Mark('>') if matches!(before, [.., Token::Word(_, Meaning::Size)]) => {}
            Token::Mark(mark @ (':' | '?' | '>' | '→' | '：'))
                if depth <= 0 && !has_count && (is_prompt || *mark == '?') =>
            {
                (is_prompt, start) = (false, index + 1);
            }
            _ => {}
        }
    }
    &tokens[start..]
}

/// Whether a noun between these tokens has a number of its own: "92 solutions", "92 possible solutions", "solutions: 92".
fn is_beside_number(before: &[Token], after: &[Token]) -> bool {
    let is_adjective = |token: &Token| {
        matches!(token, Token::Word(word, meaning) if *meaning == Meaning::Distinct || word.starts_with("pos"))
            || token.is(words::VALID)
    };
    matches!(before, [.., Token::Number(_)])
        || matches!(before, [.., Token::Number(_), adjective] if is_adjective(adjective))
        || matches!(after, [Token::Mark(':' | '='), Token::Number(_), ..])
}

/// Whether the text says that there is no solution: "no solutions", "solution does not exist", "impossible".
fn denies_solutions(tokens: &[Token]) -> bool {
    let is_answer = |token: &Token| matches!(token, Token::Word(_, Meaning::Answer | Meaning::Answers));
    // "Not found" may be said of anything.
    let speaks_of_answers = tokens.iter().any(is_answer);
    // In "no attack is possible" the denial is of a noun in between.
    let is_denied = |(distance, token): (usize, &Token)| {
        is_answer(token)
            || (token.is(words::POSSIBLE) && (distance < 2 || speaks_of_answers))
            || (speaks_of_answers && token.is(words::AVAILABLE))
    };
    tokens.iter().enumerate().any(|(index, token)| match token {
        Token::Word(_, Meaning::Negation) => {
            let next_words = tokens[index + 1..].iter().filter(|token| token.word().is_some()).take(3);
            // "No. of solutions" is an abbreviation.
            next_words.take_while(|token| !token.is(words::OF)).enumerate().any(is_denied)
        }
        _ => token.is(words::IMPOSSIBLE),
    })
}
