//! `symmetry`: that the search uses the board's mirror symmetry.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source::{self, absent};
use crate::finding::{Finding, Location, Verdict};
use crate::harness::{Harness, Stop};
use crate::judge::solution_count;
use crate::source::{CallGraph, Function, Scaling, SourceFile};
use crate::subject::{Basis, Target};

const WORDS: [&str; 6] = ["mirror", "symm", "reflect", "rotat", "half", "divmod"];
/// An even size has no middle column, so mirroring doubles its count exactly.
const TRIED_SIZES: Sizes = [6, 8];
/// A doubling that does nothing there may be for odd or large sizes.
const FURTHER_SIZES: Sizes = [9, 10];
/// Each takes a build.
const MAX_EXPERIMENTS: usize = 4;

type Sizes = [usize; 2];
type Counts = [Option<u128>; 2];

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Symmetry {}

impl Kind for Symmetry {
    fn basis(&self) -> Basis {
        Basis::Search
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let finding = source::judge_functions(context, judge)?;
        if finding.verdict == Verdict::Pass {
            return Ok(finding);
        }
        Ok(by_experiment(context, &source::call_graph(context)?)?.unwrap_or(finding))
    }
}

/// What in a program's source may belong to a use of symmetry.
struct Signs<'a> {
    halvings: Vec<(&'a SourceFile, &'a Scaling)>,
    doublings: Vec<(&'a SourceFile, &'a Scaling)>,
    /// A function with a name in it that speaks of symmetry, or a line that compares a column with its mirror image.
    named: Option<Location>,
}

impl<'a> Signs<'a> {
    fn of(graph: &CallGraph<'a>) -> Self {
        let functions = graph.functions.iter();
        let mut doublings = Vec::from_iter(
            functions.flat_map(|&(file, function)| function.doublings.iter().map(move |it| (file, it))),
        );
        // `2 * n` only sizes the arrays of diagonals.
        doublings.retain(|(_, Scaling { operand, .. })| {
            let is_a_call = operand.contains('(') && operand.starts_with(char::is_alphabetic);
            (is_a_call && !operand.starts_with("sizeof")) || !is_size(operand)
        });
        // With nothing doubled, the halving in `nextPermutation` or `reverse` only reverses an array.
        let reverses = |function: &Function| {
            let name = function.name.to_lowercase().replace('_', "");
            doublings.is_empty() && (name.starts_with("nextperm") || name.starts_with("reverse"))
        };
        let functions = graph.functions.iter().filter(|(_, function)| !reverses(function));
        let halvings =
            functions.flat_map(|&(file, function)| function.halvings.iter().map(move |it| (file, it)));
        let speaks_of_it = |name: &String| WORDS.iter().any(|word| name.to_lowercase().contains(word));
        let named = graph.functions.iter().find(|(_, function)| function.mentions.iter().any(speaks_of_it));
        Self {
            halvings: halvings.collect(),
            doublings,
            named: named
                .map(|(file, function)| file.at(function.line.max(1)))
                .or_else(|| graph.files().into_iter().find_map(mirror_comparison)),
        }
    }
}

/// `c > n - 1 - c` ends a loop at the middle with no halving.
fn mirror_comparison(file: &SourceFile) -> Option<Location> {
    static COMPARISON: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(\w+) *[<>]=? *\(?\w+ *-(?: *1 *-)? *([A-Za-z]\w*)").expect("a valid pattern")
    });
    let compares = |line: &str| COMPARISON.captures_iter(line).any(|found| found[1] == found[2]);
    Some(file.at(1 + file.text.lines().position(compares)?))
}

/// Such as `end - start + 1`.
fn is_a_range(operand: &str) -> bool {
    operand.split('-').skip(1).any(|rest| rest.trim_start().starts_with(char::is_alphabetic))
}

fn is_size(operand: &str) -> bool {
    let mut names = operand.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
    names.any(|name| {
        name == "n" || ["size", "dim", "len", "queens", "width"].iter().any(|part| name.contains(part))
    })
}

/// Mirror symmetry shows as half of the first row searched, and a result doubled.
pub(super) fn judge(graph: &CallGraph) -> Finding {
    let Signs { halvings, doublings, named } = Signs::of(graph);
    let place = |(file, scaling): &(&SourceFile, &Scaling)| file.at(scaling.line);
    if let Some(halving) = halvings.iter().find(|(_, it)| is_size(&it.operand) && !doublings.is_empty()) {
        return used(place(halving));
    }
    match halvings.first().or(doublings.first()).map(place).or(named) {
        Some(place) => Finding::review(
            "The program may use symmetry, but not in the usual way of halving the first row and doubling.",
        )
        .at(place),
        None => unused(graph),
    }
}

fn used(place: Location) -> Finding {
    Finding::pass("Half of the board is searched, and the result doubled.").at(place)
}

fn unused(graph: &CallGraph) -> Finding {
    let message = "Nothing halves the first row or doubles a count, so mirror symmetry is not used.";
    let may_use_it = |file: &&SourceFile| {
        file.may_scale_by_two() || WORDS.iter().any(|word| file.text.to_lowercase().contains(word))
    };
    absent(
        &Vec::from_iter(source::that_may_hide_code(&graph.files()).into_iter().filter(may_use_it)),
        message.to_owned(),
    )
}

/// Disables each doubling in turn, and sees what that does to the count.
fn by_experiment(context: &Context, graph: &CallGraph) -> Result<Option<Finding>, Stop> {
    let Signs { halvings, doublings, named } = Signs::of(graph);
    let (harness, Ok(target)) = (context.harness, context.target()) else { return Ok(None) };
    // A doubling may be written as `weight = 2`.
    let weights = graph.files().into_iter().flat_map(|file| {
        let weights = file.bindings.iter().filter_map(Scaling::of_weight);
        weights.filter(|it| !may_split_the_work(file, &it.operand)).map(move |weight| (file, weight))
    });
    let weights = Vec::from_iter(weights.take(MAX_EXPERIMENTS));
    let is_right_at = |sizes: Sizes| {
        Ok::<_, Stop>(counts(harness, target, sizes, None)? == Some(sizes.map(|n| Some(solution_count(n)))))
    };
    // A total that is doubled and halved again mirrors nothing, though it needs the doubling.
    let is_halved =
        |(_, doubling): &(_, &Scaling)| halvings.iter().any(|(_, it)| it.operand == doubling.operand);
    if doublings.len() > MAX_EXPERIMENTS
        || doublings.iter().any(is_halved)
        || (doublings.is_empty() && weights.is_empty() && halvings.is_empty())
        || !is_right_at(TRIED_SIZES)?
    {
        return Ok(None);
    }
    let effect =
        |sizes, doubling| Ok::<_, Stop>(Effect::of(counts(harness, target, sizes, Some(doubling))?, sizes));
    let mut serve_other_ends = !doublings.is_empty() || (weights.is_empty() && !halvings.is_empty());
    for &(file, doubling) in &doublings {
        let mut found = effect(TRIED_SIZES, (file, doubling))?;
        if found == Effect::None {
            let can_tell = is_right_at(FURTHER_SIZES)?;
            found = if can_tell { effect(FURTHER_SIZES, (file, doubling))? } else { Effect::Unclear };
        }
        if found == Effect::Mirroring {
            return Ok(Some(used(file.at(doubling.line))));
        }
        serve_other_ends &= found == Effect::Breakage;
    }
    for (file, weight) in &weights {
        if effect(TRIED_SIZES, (file, weight))? == Effect::Mirroring {
            return Ok(Some(used(file.at(weight.line))));
        }
    }
    // A search by bit masks shifts its diagonals both ways, side by side. One by permutations halves a range to reverse it.
    serve_other_ends &= halvings.len() <= MAX_EXPERIMENTS;
    for &(file, halving) in &halvings {
        let is_its_twin =
            |(other, it): &(&SourceFile, &Scaling)| other.path == file.path && it.is_shift_beside(halving);
        serve_other_ends = serve_other_ends
            && !is_size(&halving.operand)
            && (doublings.iter().any(is_its_twin) || (doublings.is_empty() && is_a_range(&halving.operand)))
            && effect(TRIED_SIZES, (file, halving))? == Effect::Breakage;
    }
    let is_all_seen = graph.files().iter().all(|file| !file.is_incomplete);
    Ok((serve_other_ends && named.is_none() && is_all_seen).then(|| unused(graph)))
}

/// Half of the solutions are also lost with one of two threads or passes.
fn may_split_the_work(file: &SourceFile, name: &str) -> bool {
    let follows_a_sign =
        |(at, _): (usize, &str)| file.text[..at].trim_end().trim_end_matches('=').ends_with(['%', '/', '<']);
    file.loop_bounds.iter().any(|bound| bound.name == name)
        || file.text.match_indices(name).any(follows_a_sign)
}

/// What the loss of a doubling does to the counts.
#[derive(PartialEq, Eq)]
enum Effect {
    /// It may be for yet other sizes.
    None,
    /// The doubling was that of the count, or that of a column in `2 * column < n`.
    Mirroring,
    /// Each count that changes is far off, or gone: the search or its input needed the doubling.
    Breakage,
    Unclear,
}

impl Effect {
    fn of(counts: Option<Counts>, sizes: Sizes) -> Self {
        let Some(counts) = counts else { return Self::Unclear };
        let changed = counts.into_iter().zip(sizes).filter(|&(count, n)| count != Some(solution_count(n)));
        // An odd size has a middle column, so only an even one can show it.
        let is_mirrored = |(count, n): (Option<u128>, usize)| {
            n % 2 == 1
                || count.is_some_and(|count| 2 * count == solution_count(n) || count == 2 * solution_count(n))
        };
        let is_far_off = |(count, n): (Option<u128>, usize)| {
            count.is_none_or(|count| !(solution_count(n) / 2..=2 * solution_count(n)).contains(&count))
        };
        if changed.clone().next().is_none() {
            Self::None
        } else if counts.into_iter().zip(sizes).all(is_mirrored) {
            Self::Mirroring
        } else if changed.clone().all(is_far_off) {
            Self::Breakage
        } else {
            Self::Unclear
        }
    }
}

/// The program's counts with one doubling disabled; None where it cannot be built so, or be asked for these sizes.
fn counts(
    harness: &Harness,
    target: &Target,
    sizes: Sizes,
    disabled: Option<(&SourceFile, &Scaling)>,
) -> Result<Option<Counts>, Stop> {
    let edited = disabled.map(|(file, scaling)| scaling.disabled_in(file));
    let mut counts = [None; 2];
    for (count, n) in counts.iter_mut().zip(sizes) {
        let seen = match &edited {
            Some(edited) => target.probe_edited(harness, n, edited),
            None => target.probe(harness, n),
        };
        match seen {
            Ok(seen) => *count = seen.transcript.count(n).values.last().copied(),
            Err(Stop::Verdict(_)) => return Ok(None),
            Err(error) => return Err(error),
        }
    }
    Ok(Some(counts))
}
