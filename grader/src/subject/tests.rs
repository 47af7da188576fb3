use super::*;
use crate::assignment::Channel;
use crate::build::Project;
use crate::finding::Cause;
use crate::harness::fake::{Call, FakeRunner, Reply, assignment, counts};

const SEARCH: &str = "void f(int r){for(;;)f(r+1);} int main(int argc,char**argv){f(atoi(argv[1]));}";
const NO_SEARCH: &str = "int main(int argc,char**argv){puts(lookup(atoi(argv[1])));}";

/// Discovers the subject among these files, each of which builds, for an assignment that gives n in argv.
fn discover(files: &[(&str, &str)], script: &dyn Fn(&Call) -> Reply) -> Subject {
    let assignment = assignment(
        "input.via = 'argv'\n[[check]]\nname = 'count'\nkind = 'count'\nsizes = '4..=8'\npoints = 1",
    );
    let (project, runner) = (Project::for_test(&assignment, files), FakeRunner::new(script));
    let program =
        |(name, _): &(&str, &str)| Program::for_test(name, Some(project.entry_called(name).unwrap()));
    let candidates = Candidates { built: files.iter().map(program).collect(), ..Candidates::default() };
    Subject::discover(
        &runner.harness(&assignment, Some(&project)),
        assignment.checks[0].kind.needs(),
        candidates,
    )
    .unwrap()
}

fn one(script: &dyn Fn(&Call) -> Reply) -> Subject {
    discover(&[("a.c", SEARCH)], script)
}

fn target(subject: &Subject) -> &Target {
    subject.target.as_ref().unwrap()
}

fn causes(subject: &Subject) -> Vec<Cause> {
    subject.doubts.iter().map(|doubt| doubt.caveat.cause).collect()
}

#[test]
fn the_channel_is_the_one_on_which_the_answers_change() {
    let by_argument = one(&|call| counts(call.argument()));
    let by_stdin = one(&|call| counts(call.typed()));
    assert_eq!(
        [&by_argument, &by_stdin].map(|it| target(it).method.channel),
        [Channel::Argv, Channel::Stdin]
    );
    assert_eq!([causes(&by_argument), causes(&by_stdin)], [[]; 2]);
    assert_eq!(by_stdin.explanation.input.as_deref(), Some("on standard input"));
}

#[test]
fn a_wrong_program_is_found_just_as_a_right_one_is() {
    let subject = one(&|call| Reply::prints(call.typed().map_or(0, |n| n * n)));
    assert!(matches!(target(&subject).behavior, InputBehavior::ReadsN));
    assert_eq!((target(&subject).method.channel, causes(&subject)), (Channel::Stdin, vec![]));
}

#[test]
fn a_menu_is_worked() {
    let subject = one(&|call| {
        let menu = "1. Count solutions\n2. Quit\nChoice: ";
        let n = call.spec.stdin.strip_prefix("1\n").and_then(|rest| rest.lines().next()?.parse().ok());
        let answer = counts(n);
        Reply {
            stdout: if n.is_some() { format!("{menu}Total: {}", answer.stdout) } else { menu.into() },
            ..answer
        }
    });
    assert_eq!(
        target(&subject).method.describe(),
        "on standard input, after the menu's choice `1`, followed by `2`"
    );
}

#[test]
fn programs_that_do_not_respond_are_told_apart() {
    let behavior = |script: &dyn Fn(&Call) -> Reply| target(&one(script)).behavior.clone();
    let sweep = "n = 4: 2 solutions\nn = 5: 10 solutions\nn = 6: 4 solutions\n";
    assert!(matches!(behavior(&|_| Reply::prints(sweep)), InputBehavior::LoopsOverSizes));
    assert!(matches!(behavior(&|_| Reply::prints("92\n")), InputBehavior::IgnoresN { .. }));
    assert!(matches!(behavior(&|_| Reply::prints("")), InputBehavior::NoAnswer));
    assert!(matches!(
        behavior(&|_| Reply::prints("").after_millis(99_000)),
        InputBehavior::Hangs { n: 4, .. }
    ));
    assert!(matches!(behavior(&|call| counts(call.argument()).after_millis(900)), InputBehavior::ReadsN));
}

#[test]
fn the_program_that_answers_is_graded_and_the_other_is_named() {
    let script =
        |call: &Call| if call.program == "b.c" { counts(call.argument()) } else { Reply::prints("") };
    let subject = discover(&[("a.c", SEARCH), ("b.c", SEARCH)], &script);
    assert_eq!((&*target(&subject).program.name, causes(&subject)), ("b.c", vec![]));
    assert_eq!(subject.explanation.passed_over[0].name, "a.c");
}

#[test]
fn being_right_never_chooses_between_two_programs_but_raises_a_question() {
    for right in ["a.c", "b.c"] {
        let script = |call: &Call| match call.program == right {
            true => counts(call.argument()),
            false => Reply::prints(call.argument().unwrap_or(0) * 3),
        };
        let subject = discover(&[("a.c", SEARCH), ("b.c", SEARCH)], &script);
        assert_eq!((&*target(&subject).program.name, causes(&subject)), ("a.c", vec![Cause::WhichProgram]));
    }
}

#[test]
fn answers_that_cost_no_work_are_held_and_a_fast_search_is_not() {
    let table = discover(&[("a.c", NO_SEARCH)], &|call| counts(call.argument()).after_millis(1));
    let millis = |call: &Call| if call.argument() > Some(14) { 9 } else { 1 };
    let fast = one(&|call| counts(call.argument()).after_millis(millis(call)));
    assert_eq!([causes(&table), causes(&fast)], [vec![Cause::SuspectedTable], vec![]]);
}

#[test]
fn a_slow_program_with_no_input_and_no_answer_is_waited_for_once() {
    let long_runs = std::cell::Cell::new(0);
    let subject = discover(&[("a.c", "void f(int r){for(;;)f(r+1);} int main(){f(0);}")], &|call| {
        long_runs.set(long_runs.get() + usize::from(call.spec.time.as_secs() > 10));
        Reply::prints("Done\n").after_millis(11_000)
    });
    assert!(target(&subject).is_silent());
    assert_eq!(long_runs.get(), 1);
}

#[test]
fn a_program_with_no_input_that_only_just_ends_in_time_does_not_take_n() {
    let subject = discover(&[("a.c", "void f(int r){for(;;)f(r+1);} int main(){f(0);}")], &|call| match call
        .argument()
    {
        Some(6) => Reply::prints("").after_millis(600),
        _ => Reply::prints("92\n").after_millis(400),
    });
    assert!(matches!(target(&subject).behavior, InputBehavior::IgnoresN { .. }));
}
