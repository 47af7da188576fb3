//! The rules that give a number its role, in the order in which they are tried.

use super::super::tokens::Token::{self, Figure, Mark, Number, Word};
use super::super::vocabulary::{self as words, Meaning};
use super::{Claim, Context, Role};

/// A rule looks no further than this many tokens from its number, which keeps reading linear.
const MAX_LOOKAHEAD: usize = 16;

struct Rule {
    apply: fn(&Context) -> Option<Role>,
    /// A sentence in which this rule decides the number in braces, and the role that it gives.
    #[cfg_attr(not(test), expect(dead_code, reason = "the test below runs each example"))]
    example: (&'static str, Role),
}

const fn rule(apply: fn(&Context) -> Option<Role>, example: &'static str, role: Role) -> Rule {
    Rule { apply, example: (example, role) }
}

const COUNT: Role = Role::Count(Claim::Worded);

const RULES: &[Rule] = &[
    rule(dimensions, "{8} x 8 board", Role::Size),
    rule(percentage, "{50}% done", Role::Irrelevant),
    rule(rate, "Solutions per ms: {0}", Role::Irrelevant),
    rule(full_marks, "Score: 9 / {10}", Role::Irrelevant),
    rule(comparison, "n must be >= {4}", Role::Irrelevant),
    rule(refused_size, "n must not be {2} or 3", Role::Irrelevant),
    rule(range, "sizes 4 to {20}", Role::Irrelevant),
    rule(date, "{31} October 2021", Role::Irrelevant),
    rule(n_equals, "n = {8}", Role::Size),
    rule(sample_size, "the first {5} solutions", Role::Irrelevant),
    rule(valid_share, "{92} out of 40320 boards are valid", COUNT),
    rule(valid_of_size, "{92} legal 8-queen positions", COUNT),
    rule(further_size, "no solution for n = 2 or {3}", Role::Size),
    rule(count_field, "Solutions: {92} Threads: 4", COUNT),
    rule(count_after_heading, "N-Queens problem: {92} solutions", COUNT),
    rule(value_for_case, "Case #1: {92}", Role::Count(Claim::Bare)),
    rule(measure_field, "Threads: {4}", Role::Irrelevant),
    rule(number_of_queens, "the {8}-queens problem", Role::Size),
    rule(numbered_label, "Homework {2}", Role::Irrelevant),
    rule(label_field, "Version: {2}", Role::Irrelevant),
    rule(menu_key, "({1} = yes, 0 = no)", Role::Irrelevant),
    rule(ordinal, "the {3}rd solution", Role::Index),
    rule(solution_number, "Solution {3}", Role::Index),
    rule(index_out_of, "Solution 3 of {92}", COUNT),
    rule(size_after_word, "solutions for {8}: 92", Role::Size),
    rule(size_after_count, "92 solutions to the {8} Qs problem", Role::Size),
    rule(size_of_board, "Solution for the board of {8}", Role::Size),
    rule(items_left_out, "... {252} more items", Role::Irrelevant),
    rule(size_before_value, "Ways to solve board {8} is: 92", Role::Size),
    rule(size_in_caption, "First solution with a width of {8}:", Role::Size),
    rule(function_argument, "Q({8}) = 92", Role::Size),
    rule(size_field, "Queens: {8}", Role::SizeOrAnswer),
    rule(effort, "92 solutions found after {2056} probes", Role::Irrelevant),
    rule(own_unit, "{92} solutions", COUNT),
    rule(words_before, "The total is {92}", COUNT),
    rule(further_count, "Solutions: 92, {93}", COUNT),
    rule(alternative, "{92} or 93", COUNT),
    rule(value_for_size, "8 queens: {92}", Role::Count(Claim::Bare)),
    rule(bare_number, "{92}", Role::Count(Claim::Bare)),
];

pub(super) fn role(number: &Context) -> Role {
    RULES.iter().find_map(|rule| (rule.apply)(number)).unwrap_or(Role::Count(Claim::Unexplained))
}

impl Context<'_> {
    fn follows(&self, wanted: &[&str]) -> bool {
        self.before.last().is_some_and(|token| token.is(wanted))
    }

    fn precedes(&self, wanted: &[&str]) -> bool {
        self.after.first().is_some_and(|token| token.is(wanted))
    }

    /// Whether one token joins this number to another, on either side.
    fn is_joined_by(&self, is_joint: impl Fn(&Token) -> bool) -> bool {
        matches!(self.after, [joint, Number(_), ..] if is_joint(joint))
            || matches!(self.before, [.., Number(_), joint] if is_joint(joint))
    }

    fn precedes_queens(&self) -> bool {
        matches!(self.after, [Word(word, _), ..] | [Mark('-'), Word(word, _), ..] if words::is_queens(word))
    }

    fn is_last_number(&self) -> bool {
        !self.after.iter().take(MAX_LOOKAHEAD).any(|token| matches!(token, Number(_)))
    }
}

fn dimensions(number: &Context) -> Option<Role> {
    number
        .is_joined_by(|joint| joint.is(words::TIMES) || matches!(joint, Mark('×' | '*')))
        .then_some(Role::Size)
}

fn percentage(number: &Context) -> Option<Role> {
    matches!(number.after, [Mark('%'), ..]).then_some(Role::Irrelevant)
}

/// "Per" is also Italian for "for", and a slash may part two fields, so a unit of time must follow.
fn rate(number: &Context) -> Option<Role> {
    let rate = match (number.before, number.after) {
        ([.., noun, per, unit, Mark(':' | '=')], _) if unit.is(words::TIME_UNITS) => [noun, per, unit],
        (_, [noun, per, unit, ..]) => [noun, per, unit],
        _ => return None,
    };
    matches!(rate, [Word(_, Meaning::Answers), Word("per", _) | Mark('/'), unit] if unit.is(words::TIME_UNITS))
        .then_some(Role::Irrelevant)
}

fn full_marks(number: &Context) -> Option<Role> {
    let is_score = matches!(number.before, [.., Word("score", _), Mark(':' | '='), Number(_), Mark('/')]);
    (is_score && number.after.is_empty()).then_some(Role::Irrelevant)
}

/// A lone `>` is more often the end of a prompt or an arrow, so it counts only after a word for the size.
fn comparison(number: &Context) -> Option<Role> {
    let is_right_side =
        matches!(number.before, [.., Mark('<' | '≤' | '≥')] | [.., Word(_, Meaning::Size), Mark('>')]);
    (is_right_side || matches!(number.after, [Mark('<' | '≤'), ..])).then_some(Role::Irrelevant)
}

fn refused_size(number: &Context) -> Option<Role> {
    let before = match number.before {
        [before @ .., Number(_), joint] if joint.is(words::CONJUNCTIONS) => before,
        before => before,
    };
    matches!(before, [.., Word("not" | "cannot" | "t", _), Word("be", _)]).then_some(Role::Irrelevant)
}

fn range(number: &Context) -> Option<Role> {
    const DOT: Token = Mark('.');
    let has_dots = matches!(
        (number.before, number.after),
        (_, [DOT, DOT, Number(_), ..])
            | ([.., Number(_), DOT, DOT], _)
            // "n = 8...92" may be a size and, after a wait, its count. A range in a heading ends in a colon.
            | (_, [DOT, DOT, DOT, Number(_), Mark(':'), ..])
            | ([.., Number(_), DOT, DOT, DOT], [Mark(':'), ..])
    );
    let is_between = number.follows(words::BETWEEN)
        || matches!(number.before, [.., between, Number(_), _] if between.is(words::BETWEEN));
    (has_dots || is_between || number.is_joined_by(|joint| joint.is(words::RANGE)))
        .then_some(Role::Irrelevant)
}

fn date(number: &Context) -> Option<Role> {
    let is_year = matches!(number.before, [.., month, Number(_), Mark(',')] if month.is(words::MONTHS));
    (is_year || number.follows(words::MONTHS) || number.precedes(words::MONTHS)).then_some(Role::Irrelevant)
}

fn n_equals(number: &Context) -> Option<Role> {
    matches!(number.before, [.., Word("n", _), Mark('=')]).then_some(Role::Size)
}

fn sample_size(number: &Context) -> Option<Role> {
    let follows_limit = match number.before {
        [.., limit, to] if limit.is(words::LIMITING) && to.is(words::RANGE) => true,
        [.., Word(word, _)] => words::FIRST.contains(word) || word.ends_with(words::FIRST_PREFIX),
        _ => false,
    };
    // Some languages put the word after the number: "les 5 premières solutions".
    let precedes_limit = matches!(number.after, [first, Word(_, Meaning::Answers), ..] if first.is(words::FIRST))
        && number.cue.role().is_none();
    (follows_limit || precedes_limit).then_some(Role::Irrelevant)
}

/// The first number is the count, and the second is how many were tried.
fn valid_share(number: &Context) -> Option<Role> {
    let says_valid = number.after.iter().take(MAX_LOOKAHEAD).any(|token| token.is(words::VALID));
    let after = if number.precedes(words::OUT) { &number.after[1..] } else { number.after };
    match after {
        [of, Number(_), Word(noun, _), ..]
            if says_valid && of.is(words::OF) && words::names_candidates(noun) =>
        {
            Some(COUNT)
        }
        [Word(noun, _), ..] if says_valid && number.follows(words::OF) && number.previous == Some(COUNT) => {
            words::names_candidates(noun).then_some(Role::Irrelevant)
        }
        _ => None,
    }
}

/// The size stands between the count and its unit.
fn valid_of_size(number: &Context) -> Option<Role> {
    let [valid, Number(_), rest @ ..] = number.after else { return None };
    let [Word(queens, _), Word(noun, meaning), ..] = rest.strip_prefix(&[Mark('-')]).unwrap_or(rest) else {
        return None;
    };
    let is_unit = *meaning == Meaning::Answers || words::names_candidates(noun);
    (valid.is(words::VALID) && words::is_queens(queens) && is_unit).then_some(COUNT)
}

fn further_size(number: &Context) -> Option<Role> {
    let is_listed = matches!(number.before, [.., Number(_), joint] if joint.is(words::CONJUNCTIONS));
    (is_listed && number.previous == Some(Role::Size) && number.unit.is_none()).then_some(Role::Size)
}

/// In a row of fields, the word after a number names the next field and is not the number's unit.
fn count_field(number: &Context) -> Option<Role> {
    let is_field = matches!(number.before, [.., Word(_, Meaning::Answers | Meaning::Tally), Mark(':' | '=')]);
    let has_next_field = matches!(number.after, [_, Mark(':' | '=') | Number(_), ..]);
    number.cue.role().filter(|_| is_field && has_next_field)
}

/// Whatever a heading says, the number after it is a count where its own unit is "solutions".
fn count_after_heading(number: &Context) -> Option<Role> {
    let is_after_heading =
        matches!(number.before, [.., Word(_, meaning), Mark(':')] if *meaning != Meaning::Size);
    let unit = number.unit.filter(|unit| is_after_heading && unit.cue.noun == Some(Meaning::Answers))?;
    let names_next_number = matches!(number.after.get(unit.length), Some(Number(_)));
    own_unit(number).filter(|_| !names_next_number && !number.precedes_queens())
}

/// In "4 threads: 92" the word is the unit of the number before it, and names no field.
fn measure_field(number: &Context) -> Option<Role> {
    let is_field = matches!(number.before, [.., Word(_, Meaning::Measure | Meaning::Part), Mark(':' | '=')]);
    let is_a_unit = matches!(number.before, [.., Number(_) | Figure, _, _]);
    // "No solution for column: 3".
    let end = number.before.len().saturating_sub(1);
    let clause = number.before[end.saturating_sub(MAX_LOOKAHEAD)..end].rsplit(|it| *it == Mark(':')).next();
    let is_denied =
        matches!(clause, Some([Word(_, Meaning::Negation), next @ Word(..), ..]) if !next.is(words::OF));
    (is_field && !is_a_unit && (is_denied || number.cue.noun != Some(Meaning::Answers)))
        .then_some(Role::Irrelevant)
}

fn number_of_queens(number: &Context) -> Option<Role> {
    number.precedes_queens().then_some(Role::Size)
}

fn numbered_label(number: &Context) -> Option<Role> {
    let before = number.before.strip_suffix(&[Mark('#')]).unwrap_or(number.before);
    matches!(before, [.., Word(_, Meaning::Label | Meaning::Part)]).then_some(Role::Irrelevant)
}

fn label_field(number: &Context) -> Option<Role> {
    let is_field = matches!(number.before, [.., Word(_, Meaning::Label), Mark(':' | '=')]);
    (is_field && number.cue.role().is_none() && number.previous != Some(Role::Size))
        .then_some(Role::Irrelevant)
}

/// The key of a choice: "1 = yes", "2. Quit", "0 to exit".
fn menu_key(number: &Context) -> Option<Role> {
    let is_key = match number.after {
        [Mark('='), Word(_, meaning), ..] => !matches!(meaning, Meaning::Answers | Meaning::Tally),
        [Mark('.' | ')'), Word(..), ..] => number.before.is_empty() && number.is_last_number(),
        [to, quit, ..] => to.is(words::RANGE) && quit.is(words::QUIT),
        _ => false,
    };
    (is_key && number.cue.role().is_none()).then_some(Role::Irrelevant)
}

fn ordinal(number: &Context) -> Option<Role> {
    let has_prefix = matches!(number.before, [.., Word(word, _)] if word.ends_with(words::ORDINAL_PREFIX));
    (has_prefix || number.precedes(words::ORDINAL_SUFFIXES)).then_some(Role::Index)
}

/// "Number of solution 92" and "total solution 92" are counts in loose English.
fn solution_number(number: &Context) -> Option<Role> {
    let is_index = match number.before {
        [.., Word(_, Meaning::Answer)] => {
            // What stands before a colon is a prompt: "Number of queens: Solution 1".
            let mut clause = number.before.iter().rev().take(4).take_while(|it| !matches!(it, Mark(':')));
            !clause.any(|token| token.is(words::OF) || token.is(words::TOTAL))
        }
        [.., Mark('#')] => number.cue.noun != Some(Meaning::Answers),
        [.., Word(_, Meaning::Answer), sign] | [.., Word(_, Meaning::Answer), sign, Mark('.' | ':')] => {
            sign.is(words::NUMBER_SIGNS)
        }
        _ => false,
    };
    is_index.then_some(Role::Index)
}

fn index_out_of(number: &Context) -> Option<Role> {
    (number.follows(words::OF) && number.previous == Some(Role::Index)).then_some(COUNT)
}

/// "3 ms for 92 solutions" gives a count.
fn size_after_word(number: &Context) -> Option<Role> {
    let has_own_unit = matches!(number.after, [Word(_, Meaning::Answers), ..]) && number.is_last_number();
    (number.follows(words::SIZE_NAMES) || (number.follows(words::FOR) && !has_own_unit)).then_some(Role::Size)
}

fn size_after_count(number: &Context) -> Option<Role> {
    let before = number.before.strip_suffix(&[Word("the", Meaning::Other)]).unwrap_or(number.before);
    let follows_count = matches!(before, [.., Number(_), Word(_, Meaning::Answers), Word("to", _)]);
    (follows_count && number.unit.is_none()).then_some(Role::Size)
}

fn size_of_board(number: &Context) -> Option<Role> {
    let follows_board = matches!(number.before, [.., Word("board" | "chessboard", _), Word("of", _)]);
    (follows_board && number.unit.is_none()).then_some(Role::Size)
}

/// Node says so at the end of a long list.
fn items_left_out(number: &Context) -> Option<Role> {
    matches!(number.after, [Word("more", _), Word("items" | "item", _), ..]).then_some(Role::Irrelevant)
}

fn size_before_value(number: &Context) -> Option<Role> {
    let links = number
        .after
        .iter()
        .take(3)
        .take_while(|it| it.is(words::LINKS) || matches!(it, Mark(':' | '=')))
        .count();
    let has_value = links > 0 && matches!(number.after[links..], [Number(_)]);
    // "Solutions to 8: 92".
    let is_their_object = matches!(number.before, [.., Word(_, Meaning::Answers), _])
        && number.follows(&["to", "of", "with", "in", "on", "at"]);
    let follows_board = number.follows(&["board", "chessboard", "grid"]) && number.before.len() > 1;
    (has_value && (follows_board || is_their_object)).then_some(Role::Size)
}

/// The caption of one solution names its size, and counts nothing.
fn size_in_caption(number: &Context) -> Option<Role> {
    let follows_size = matches!(number.before, [.., Word(_, Meaning::Size)]);
    let is_of_first = number.before.iter().rev().take(MAX_LOOKAHEAD).any(|token| token.is(words::FIRST));
    let is_of_one = number.cue.noun == Some(Meaning::Answer) && number.unit.is_none();
    let ends_caption = matches!(number.after, [Mark(':' | '=' | '→'), ..] | [Word("is", _)]);
    ((ends_caption && follows_size)
        || ((ends_caption || number.after.is_empty()) && is_of_one && is_of_first))
        .then_some(Role::Size)
}

fn function_argument(number: &Context) -> Option<Role> {
    let is_argument = matches!(
        (number.before, number.after),
        ([.., Word(..), Mark('(')], [Mark(')'), Mark('=' | ':' | '-' | '→') | Word(..), ..])
    );
    (is_argument && !number.is_last_number()).then_some(Role::Size)
}

fn size_field(number: &Context) -> Option<Role> {
    let [.., Word(_, Meaning::Size), link] = number.before else { return None };
    if !(matches!(link, Mark(':' | '=')) || link.is(words::LINKS)) || number.previous == Some(Role::Size) {
        return None;
    }
    if !number.is_last_number() {
        return Some(Role::Size);
    }
    (number.cue.role().is_none() && number.unit.is_none()).then_some(Role::SizeOrAnswer)
}

fn effort(number: &Context) -> Option<Role> {
    let has_other_unit = matches!(number.after, [Word(_, Meaning::Other), ..]);
    (number.previous == Some(COUNT) && number.follows(words::EFFORT) && has_other_unit)
        .then_some(Role::Irrelevant)
}

fn own_unit(number: &Context) -> Option<Role> {
    match (number.unit?.cue.role(), number.cue.qualifier) {
        (Some(Role::Count(_)), Some(claim)) => Some(Role::Count(claim)),
        (role, _) => role,
    }
}

fn words_before(number: &Context) -> Option<Role> {
    number.cue.role()
}

/// A list of counts is several answers, so that hedging shows.
fn further_count(number: &Context) -> Option<Role> {
    let is_listed = matches!(number.before, [.., Number(_)] | [.., Number(_), Mark(',' | '/')])
        && matches!(number.after, [] | [Number(_) | Mark(','), ..]);
    number.previous.filter(|role| is_listed && matches!(role, Role::Count(_)))
}

fn alternative(number: &Context) -> Option<Role> {
    let has_other = matches!(number.after, [or, Number(_), ..] if or.is(words::ALTERNATIVES));
    (has_other || number.follows(words::ALTERNATIVES)).then_some(COUNT)
}

/// A contest's judge wants each answer after the number of its case.
fn value_for_case(number: &Context) -> Option<Role> {
    let label = number.before.strip_suffix(&[Mark(':')]).unwrap_or(number.before);
    let is_label = matches!(
        label,
        [Mark('#'), Number(1)] | [Word("case", _), Number(1)] | [Word("case", _), Mark('#'), Number(1)]
    );
    (is_label && number.after.is_empty()).then_some(Role::Count(Claim::Bare))
}

fn value_for_size(number: &Context) -> Option<Role> {
    let follows_size =
        matches!(number.before, [Number(_), Word(word, _), Mark(':' | '=')] if words::is_queens(word));
    (follows_size && number.after.is_empty()).then_some(Role::Count(Claim::Bare))
}

fn bare_number(number: &Context) -> Option<Role> {
    let is_wordless =
        |tokens: &[Token]| tokens.iter().take(MAX_LOOKAHEAD).all(|token| matches!(token, Mark(_)));
    // `[3]` is a list, as a trace prints one after its first step, and `[[1]]` is a grid.
    let is_list = matches!(
        (number.before, number.after),
        ([Mark('[')], [Mark(']')]) | ([Mark('['), Mark('[')], [Mark(']'), Mark(']')])
    );
    (!is_list && is_wordless(number.before) && is_wordless(number.after)).then_some(Role::Count(Claim::Bare))
}

#[cfg(test)]
mod tests {
    use super::super::super::tokens::tokens;
    use super::super::roles_by;
    use super::*;

    #[test]
    fn each_rule_is_the_first_to_apply_to_its_example() {
        for (index, &Rule { example: (example, expected), .. }) in RULES.iter().enumerate() {
            let marked = tokens(example.split_once('{').unwrap().0).len();
            let mut decided = None;
            roles_by(&tokens(&example.replace(['{', '}'], "").to_lowercase()), |number| {
                if number.before.len() == marked {
                    decided =
                        RULES.iter().position(|rule| (rule.apply)(number).is_some()).zip(Some(role(number)));
                }
                role(number)
            });
            assert_eq!(decided, Some((index, expected)), "{example}");
        }
    }
}
