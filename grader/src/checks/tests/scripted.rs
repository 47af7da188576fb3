//! Whole rubrics on scripted programs.

use std::cell::Cell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::assignment::Check;
use crate::build::{Program, Project};
use crate::checks::{self, Context, sanitizers};
use crate::examine::needs_of;
use crate::harness::fake::{Call, FakeRunner, Reply, assignment, counts};
use crate::judge::search::MAX_FUNCTIONS;
use crate::run::{Ending, Limit};
use crate::subject::{Candidates, Subject};

// In Python, so that no failure sends for a sanitized build.
const RECURSIVE: &str = "import sys, multiprocessing\ndef f(r):\n  for c in r: f(r + 1)\nf(sys.argv[1])\n";
const ITERATIVE: &str = "import sys\nfor a in sys.argv[1]:\n  for b in a: print(b)\n";

type Marks = BTreeMap<String, Vec<String>>;
type Script<'a> = &'a dyn Fn(&Call) -> Reply;

/// The marks of the checks at the places in `order`. `checks` are the inline tables of a rubric that gives n in argv.
fn graded(checks: &[&str], order: &[usize], files: &[(&str, &str)], script: Script) -> Marks {
    let tables: Vec<String> = checks.iter().map(|check| format!("{{ points = 10, {check} }}")).collect();
    let assignment = assignment(&format!("input.via = 'argv'\ncheck = [{}]", tables.join(", ")));
    let (project, runner) = (Project::for_test(&assignment, files), FakeRunner::new(script));
    let harness = runner.harness(&assignment, Some(&project));
    let program =
        |(name, _): &(&str, &str)| Program::for_test(name, Some(project.entry_called(name).unwrap()));
    let candidates = Candidates { built: files.iter().map(program).collect(), ..Candidates::default() };
    let subject = Subject::discover(&harness, needs_of(assignment.checks.iter()), candidates).unwrap();
    let context = Context { assignment: &assignment, harness: &harness, subject: &subject, strict: None };
    let run = |check: &Check| {
        (check.name.clone(), checks::run(&context, check).unwrap().iter().map(marks).collect())
    };
    order.iter().map(|&place| run(&assignment.checks[place])).collect()
}

/// The marks of each row in turn, for one recursive program.
fn rows(checks: &[&str], script: Script) -> Vec<String> {
    let order = Vec::from_iter(0..checks.len());
    graded(checks, &order, &[("a.py", RECURSIVE)], script).into_values().flatten().collect()
}

const RUBRIC: [&str; 8] = [
    "name = 'boards', kind = 'solutions', sizes = '2,6'",
    "name = 'bonus', kind = 'count', sizes = '11,12', time = '10ms'",
    "name = 'count', kind = 'count', sizes = '2,7,8,11,12'",
    "name = 'speed', kind = 'speed', sizes = '12', steps = ['1s', '50ms']",
    "name = 'takes n', kind = 'takes-n'",
    "name = 'recursion', kind = 'recursion'",
    "name = 'no tables', kind = 'no-tables'",
    "name = 'threads', kind = 'count', sizes = '9', threads = [1, 2]",
];

/// Programs that are right, slow, wrong, silent or stuck, in one way each.
fn behaving(behavior: usize, call: &Call) -> Reply {
    let n = call.argument();
    match behavior {
        0 => counts(n),
        1 => counts(call.typed()),
        2 if n > Some(10) => counts(n).after_millis(60_000),
        3 if n > Some(7) => Reply::crash(),
        4 if n.is_some_and(|n| n % 2 == 1) => Reply::prints(3),
        5 => Reply::prints(""),
        6 => Reply::prints("").after_millis(60_000),
        7 => Reply::prints("92\n"),
        _ => counts(n),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, failure_persistence: None, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn any_order_of_the_checks_and_any_check_alone_gives_the_same_marks(
        order in Just(Vec::from_iter(0..RUBRIC.len())).prop_shuffle(),
        behaviors in [0..8_usize, 0..8_usize],
    ) {
        let files = [("a.py", ITERATIVE), ("b.py", RECURSIVE)];
        let script = |call: &Call| behaving(behaviors[usize::from(call.program == "b.py")], call);
        let written = Vec::from_iter(0..RUBRIC.len());
        let whole = graded(&RUBRIC, &written, &files, &script);
        let reordered: Vec<&str> = order.iter().map(|&place| RUBRIC[place]).collect();
        prop_assert_eq!(&graded(&reordered, &written, &files, &script), &whole);
        for (name, alone) in graded(&RUBRIC, &order[..1], &files, &script) {
            prop_assert_eq!(&alone, &whole[&name]);
        }
    }
}

#[test]
fn counts_without_work_are_held_only_where_the_source_could_hold_them() {
    let with_data = format!("{RECURSIVE}t = [11, 5, 41, 93, 353, 725]\n");
    let marks = |sizes: &str, source: &str, reach: usize| {
        let script = |call: &Call| counts(call.argument().filter(|&n| n <= reach)).after_millis(1);
        let count = format!("name = 'count', kind = 'count', sizes = '{sizes}'");
        let rubric = ["name = 'boards', kind = 'solutions', sizes = '4'", &count];
        graded(&rubric, &[1], &[("a.py", source)], &script)["count"].concat()
    };
    assert_eq!(marks("11", RECURSIVE, 11), "pass 100");
    assert_eq!(marks("11", RECURSIVE, 16), "needs-review 0+100");
    assert_eq!(marks("11", &with_data, 11), "needs-review 0+100");
    assert_eq!(marks("8", &with_data, 9), "needs-review 0+100");
}

#[test]
fn a_check_with_a_long_limit_of_its_own_does_not_use_up_the_budget() {
    let rubric = ["name = 'a', kind = 'count', sizes = '8..=13', time = '60s'"];
    let script = |call: &Call| {
        counts(call.argument()).after_millis(if call.argument() > Some(7) { 40_000 } else { 1 })
    };
    assert_eq!(rows(&rubric, &script), ["pass 100"; 6]);
}

#[test]
fn a_time_out_skips_only_runs_that_have_no_more_time() {
    let rubric = [
        "name = 'a', kind = 'count', sizes = '12,13', time = '10ms'",
        "name = 'b', kind = 'count', sizes = '12,13'",
    ];
    assert_eq!(
        rows(&rubric, &|call| counts(call.argument())),
        ["time-limit 0", "skipped 0", "pass 100", "pass 100"]
    );
}

#[test]
fn several_cores_are_only_credited_for_a_faster_answer() {
    let on_threads = |several: &dyn Fn(Reply) -> Reply| {
        let script = |call: &Call| match call.spec.threads {
            Some(2..) => several(counts(call.argument())),
            _ => counts(call.argument()),
        };
        rows(&["name = 'cores', kind = 'cores', sizes = '12..=15'"], &script)
    };
    assert_eq!(on_threads(&|reply| Reply { busy: 2, ..reply }), ["pass 100"]);
    assert_eq!(on_threads(&|reply| reply), ["wrong-answer 0"]);
    assert_eq!(on_threads(&|_| Reply { busy: 2, ..Reply::crash() }), ["crash 0"]);
    assert_eq!(on_threads(&|_| Reply { busy: 2, ..Reply::prints("") }), ["wrong-answer 0"]);
    let miscounts = |cpu| Reply { busy: 2, cpu, ..Reply::prints(77) };
    assert_eq!(on_threads(&|reply| miscounts(reply.cpu)), ["pass 100"]);
    assert_eq!(on_threads(&|reply| miscounts(reply.cpu / 10)), ["wrong-answer 0"]);
}

#[test]
fn too_much_output_at_a_size_that_only_the_measurement_needs_is_a_question() {
    let flooding_from = |size: usize| {
        let script = |call: &Call| match call.argument() {
            Some(n) if n >= size => Reply { ending: Ending::Stopped(Limit::Output), ..Reply::prints("") },
            n => counts(n),
        };
        rows(&["name = 'cores', kind = 'cores', sizes = '12..=15'"], &script).concat()
    };
    assert_eq!([flooding_from(12), flooding_from(13)], ["output-limit 0", "needs-review 0+100"]);
}

#[test]
fn a_short_run_can_show_a_gain_from_several_cores_but_not_the_lack_of_one() {
    let keeping_busy = |cores: u32| {
        let script = |call: &Call| Reply {
            busy: if call.spec.threads > Some(1) { cores } else { 1 },
            ..counts(call.argument())
        };
        rows(&["name = 'cores', kind = 'cores', sizes = '11,12'"], &script).concat()
    };
    assert_eq!([keeping_busy(2), keeping_busy(1)], ["pass 100", "needs-review 0+100"]);
}

#[test]
fn a_crash_in_one_of_many_short_runs_is_a_race_and_one_in_all_is_not() {
    let crashing_every = |period: usize| {
        let runs = Cell::new(0);
        let script = |call: &Call| {
            let is_short = call.argument() == Some(8) && call.spec.threads == Some(4);
            runs.set(runs.get() + usize::from(is_short));
            if is_short && runs.get().is_multiple_of(period) {
                Reply::crash()
            } else {
                counts(call.argument())
            }
        };
        rows(&["name = 'a', kind = 'count', sizes = '11', threads = [2, 4], repeats = 2"], &script).concat()
    };
    assert_eq!([1, 30, 1000].map(crashing_every), ["pass 100", "crash 0", "pass 100"]);
}

#[test]
fn a_program_that_starts_threads_is_run_many_times_where_the_rubric_names_none() {
    let marks = |source: &str| {
        let runs = Cell::new(0);
        let script = |call: &Call| {
            runs.set(runs.get() + usize::from(call.argument() == Some(8)));
            if call.argument() == Some(8) && runs.get() == 20 {
                Reply::prints("91\n")
            } else {
                counts(call.argument())
            }
        };
        graded(&["name = 'a', kind = 'count', sizes = '11'"], &[0], &[("a.py", source)], &script)["a"]
            .concat()
    };
    let serial = RECURSIVE.replace(", multiprocessing", "");
    assert_eq!(marks(&serial), "pass 100");
    assert_eq!(
        marks(&format!("{serial}import threading\nthreading.Thread(target=f).start()\n")),
        "wrong-answer 0"
    );
}

#[test]
fn the_worst_of_several_runs_is_the_one_that_earns_least() {
    let script = |call: &Call| match call.spec.threads {
        Some(1) => Reply::prints("Found 92 solutions\nFound 91 solutions\n"),
        Some(2) => Reply::crash(),
        _ => counts(call.argument()),
    };
    assert_eq!(rows(&["name = 'a', kind = 'count', sizes = '8', threads = [1, 2, 4]"], &script), ["crash 0"]);
}

#[test]
fn silence_at_two_counts_only_from_a_program_that_answers_another_size() {
    let rubric = ["name = 'a', kind = 'count', sizes = '2'"];
    assert_eq!(rows(&rubric, &|_| Reply::prints("0\n")), ["wrong-answer 0"]);
    assert_eq!(rows(&rubric, &|call| counts(call.argument())), ["pass 100"]);
}

#[test]
fn one_board_is_judged_above_the_sizes_that_are_counted() {
    let rubric = ["name = 'a', kind = 'solutions', sizes = '25', boards = 'one'"];
    let first = |n| reference::first::recorded(n).map_or(String::new(), |first| first.position.to_string());
    let with_tail = |tail: &str| {
        let reply = |n: usize| Reply::prints(first(n) + tail);
        rows(&rubric, &|call| call.argument().map_or(Reply::prints(""), reply))
    };
    assert_eq!([with_tail("\n"), with_tail("\n1 solution\n")], [["pass 100"]; 2]);
    let attacked = |n| format!("{:?}\n7 solutions\n", Vec::from_iter(1..=n));
    assert_eq!(
        rows(&rubric, &|call| Reply::prints(attacked(call.argument().unwrap_or(4)))),
        ["wrong-answer 0"]
    );
}

#[test]
fn the_sanitizers_do_not_pass_where_they_never_ran() {
    let refused = ended("", "ASan cannot proceed correctly. ABORTING.", Ending::Exited(1), 5);
    expect(&sanitizers::without_report(&[(5, refused)]), "needs-review 0+100", "");
    expect(&sanitizers::without_report(&[(5, seen("10\n", 5))]), "pass 100: n = 5", "");
}

#[test]
fn a_program_of_more_functions_than_are_followed_goes_to_review() {
    let chain = |length: usize| {
        let links: String = (0..length).map(|i| format!("void f{i}(){{f{}();}}", i + 1)).collect();
        let files = [("a.c", &*format!("{links} int main(){{f0();}}"))];
        graded(&["name = 'a', kind = 'recursion'"], &[0], &files, &|_| Reply::prints(""))["a"].concat()
    };
    // `main` and the file itself count too.
    assert_eq!([MAX_FUNCTIONS - 2, MAX_FUNCTIONS - 1].map(chain), ["wrong-answer 0", "needs-review 0+100"]);
}
