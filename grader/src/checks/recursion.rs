//! `recursion`: that the search calls itself.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source::{self, absent};
use crate::finding::Finding;
use crate::harness::Stop;
use crate::judge::search;
use crate::language::Language;
use crate::source::{CallGraph, Function, SourceFile};
use crate::subject::Basis;

/// The library functions that a search may hand its loop to.
const ITERATORS: [&str; 10] = [
    "map",
    "for_each",
    "forEach",
    "flat_map",
    "flatMap",
    "filter",
    "some",
    "reduce",
    "parallel_for",
    "parallel_reduce",
];

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Recursion {}

impl Kind for Recursion {
    fn basis(&self) -> Basis {
        Basis::Search
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        source::judge_functions(context, judge)
    }
}

pub(super) fn judge(graph: &CallGraph) -> Finding {
    let is_no_search = |function| {
        is_arithmetic(function)
            || only_tests_a_square(function)
            || only_asks_again(function)
            || wraps_its_namesake(function)
    };
    let (others, recursive): (Vec<usize>, Vec<usize>) = search::recursive(graph)
        .into_iter()
        .partition(|&index| is_no_search(graph.functions[index].1) || only_steps_back(graph, index));
    // A search tries several things at each level, in a loop or in several calls; a prompt that asks again does not.
    let branches = |&&index: &&usize| {
        let (file, function) = graph.functions[index];
        let is_in_cycle = |name: &String| {
            recursive.iter().any(|&other| {
                graph.functions[other].1.name == *name && graph.called_from(other).contains(&index)
            })
        };
        let own_calls = function.calls.iter().filter(|call| is_in_cycle(&call.name)).count();
        // A loop that is written as a macro, such as `rep(i, 0, n)`.
        let is_loop_macro = |name: &String| {
            file.text.lines().any(|line| {
                line.contains("define") && line.contains(&format!(" {name}(")) && line.contains("for")
            })
        };
        (function.loops()
            || own_calls > 1
            || ITERATORS.iter().any(|name| function.mentions.contains(*name))
            || function.mentions.iter().any(is_loop_macro))
            && (!asks_for_input(function) || pauses_in_its_search(graph, index))
            && !only_prints_a_row(graph, index)
    };
    if let Some(&index) = recursive.iter().find(branches) {
        let (file, function) = graph.functions[index];
        return Finding::pass(format!("{} is recursive.", function.name)).at(file.at(function.line));
    }
    if let Some((file, (name, line))) =
        graph.files().into_iter().find_map(|file| Some((file, file.unparsed_recursion()?)))
    {
        return Finding::pass(format!("{name} is recursive.")).at(file.at(line));
    }
    if let Some(&index) = recursive.first() {
        let (file, function) = graph.functions[index];
        return Finding::review(format!("{} calls itself, but may not be the search.", function.name))
            .at(file.at(function.line));
    }
    // A function that is handed to another can only close a cycle by calling that one again.
    let may_be_called_back = |function: &Function| {
        let is_handed_on = |name: &String| {
            let mut users = graph.functions.iter().filter(|(_, user)| !user.name.is_empty());
            users.any(|(_, user)| {
                user.mentions.contains(name) && user.calls.iter().all(|call| call.name != *name)
            })
        };
        let mut handed_on =
            (0..graph.functions.len()).filter(|&index| is_handed_on(&graph.functions[index].1.name));
        handed_on.any(|index| {
            let mut reached = graph.called_from(index).into_iter().chain([index]);
            reached.any(|other| graph.functions[other].1.name == function.name)
        })
    };
    let hides_calls = |file: &SourceFile, function: &Function| {
        // A plain function pointer's type keeps the function from being handed to itself.
        let calls_a_parameter = function.parameters.iter().any(|parameter| {
            function.calls.iter().any(|call| call.name == parameter.name)
                && (!parameter.text.replace(' ', "").contains("(*") || may_be_called_back(function))
        });
        calls_a_parameter
            || may_hand_itself_on(file, function)
            || function.calls.iter().any(|call| call.name.is_empty())
    };
    // In C, what stands outside the functions is declarations and macros.
    let runs =
        |file: &SourceFile, function: &Function| !function.name.is_empty() || !file.language.is_c_family();
    match graph.functions.iter().find(|(file, function)| runs(file, function) && hides_calls(file, function))
    {
        Some((file, function)) => {
            let name = if function.name.is_empty() { "The program" } else { &function.name };
            Finding::review(format!("{name} may recurse in a way that the grader cannot follow."))
                .at(file.at(function.line.max(1)))
        }
        None => absent(
            &source::that_may_hide_code(&graph.files()),
            match others.first() {
                Some(&index) => format!(
                    "Only {} calls itself, and it is not the search; the search must be recursive.",
                    graph.functions[index].1.name
                ),
                None => {
                    "No function that the program uses calls itself; the search must be recursive.".to_owned()
                }
            },
        ),
    }
}

/// Whether it names itself without a call. The name may also be that of a variable of its own, or of its class.
fn may_hand_itself_on(file: &SourceFile, function: &Function) -> bool {
    let name = &function.name;
    let as_a_method = [format!("::{name})"), format!("self.{name}"), format!("this.{name}")];
    let is_named_uncalled =
        |form: &String| file.text.split(form.as_str()).skip(1).any(|rest| !rest.starts_with('('));
    let is_variable = function.variables.contains(name) && !as_a_method.iter().any(is_named_uncalled);
    let is_plain_constructor =
        function.scope.last() == Some(name) && !function.loops() && function.calls.is_empty();
    // In Java a bare name is never a method, though it may be a lambda.
    let can_be_a_value =
        file.language != Language::Java || file.text.contains("->") || file.text.contains("::");
    function.mentions.contains(name)
        && can_be_a_value
        && function.calls.iter().all(|call| call.name != *name)
        && !is_variable
        && !is_plain_constructor
}

/// Such as a factorial: with one parameter, no loop and no other name in it, it has no board to search.
fn is_arithmetic(function: &Function) -> bool {
    let [only] = &function.parameters[..] else { return false };
    !function.loops() && function.mentions.iter().all(|name| [&function.name, &only.name].contains(&name))
}

/// Such as a function that prints one row in a loop, and then calls itself once for the next.
fn only_prints_a_row(graph: &CallGraph, index: usize) -> bool {
    let function = graph.functions[index].1;
    let mut own_calls = function.calls.iter().filter(|call| call.name == function.name);
    function.loops()
        && function.mentions.iter().any(|name| {
            name.starts_with("print")
                || name.ends_with("printf")
                || ["cout", "putchar", "write", "log"].contains(&&**name)
        })
        && graph.called_from(index).into_iter().all(|called| called == index)
        && own_calls.next().is_some_and(|call| !call.is_in_loop)
        && own_calls.next().is_none()
}

/// Such as `safe(queens, column)`, which calls itself once for the rest of the queens.
fn only_tests_a_square(function: &Function) -> bool {
    let name = function.name.to_lowercase();
    !function.loops()
        && !function.calls.iter().any(|call| ITERATORS.contains(&&*call.name))
        && ["safe", "valid", "legal", "attack", "conflict"].iter().any(|word| name.contains(word))
        && !["find", "solve", "place", "all"].iter().any(|word| name.contains(word))
        && function.calls.iter().filter(|call| call.name == function.name).count() == 1
}

/// Such as a `backtrack()` that takes back one more queen where a row is used up. The search is the loop that calls it, and
/// tests the squares.
fn only_steps_back(graph: &CallGraph, index: usize) -> bool {
    let function = graph.functions[index].1;
    let gives_a_verdict = |name: &String| {
        let mut others = graph.functions.iter().map(|(_, other)| other);
        *name != function.name && others.any(|other| other.name == *name && other.returns.contains("bool"))
    };
    let searches_with_it = |caller: &Function| {
        let in_loops = || caller.calls.iter().filter(|call| call.is_in_loop).map(|call| &call.name);
        in_loops().any(|name| *name == function.name)
            && (caller.loop_depth > 1 || in_loops().any(gives_a_verdict))
    };
    !function.loops()
        && function.name.to_lowercase().starts_with("back")
        && function.calls.iter().filter(|call| call.name == function.name).count() == 1
        && !function.calls.iter().any(|call| ITERATORS.contains(&&*call.name))
        && graph.called_from(index).into_iter().all(|called| called == index)
        && graph.functions.iter().any(|(_, caller)| searches_with_it(caller))
}

/// Such as a prompt that calls itself after bad input.
fn only_asks_again(function: &Function) -> bool {
    function.parameters.is_empty() && !function.loops() && asks_for_input(function)
}

/// Such as `bool empty() { return items.empty(); }`.
fn wraps_its_namesake(function: &Function) -> bool {
    function.parameters.is_empty()
        && !function.loops()
        && matches!(&function.calls[..], [call] if call.on_other && call.name == function.name)
}

/// A search may wait for Enter after each solution. Unlike a prompt, it calls itself in a loop and tests each square.
fn pauses_in_its_search(graph: &CallGraph, index: usize) -> bool {
    let function = graph.functions[index].1;
    let tests_squares = function.loop_depth > 1
        || graph
            .called_from(index)
            .into_iter()
            .any(|other| other != index && graph.functions[other].1.loop_depth > 0);
    tests_squares
        && !function.parameters.is_empty()
        && function.calls.iter().any(|call| call.name == function.name && call.is_in_loop)
}

fn asks_for_input(function: &Function) -> bool {
    let readers = ["scanf", "getchar", "getint", "input", "nextInt", "read_line"];
    function.mentions.contains("cin") || function.calls.iter().any(|call| readers.contains(&&*call.name))
}
