use std::collections::BTreeSet;
use std::path::Path;

use reference::{Cell, Format};

use super::*;
use crate::judge::tests::{expect, seen};

/// A check with these settings, parted by semicolons.
fn load(settings: &str) -> Result<Puzzles, String> {
    let text = format!(
        "format = 2\nname = 'x'\n[[check]]\nname = 'p'\nkind = 'puzzles'\npoints = 1\n{}",
        settings.replace("; ", "\n")
    );
    match Assignment::from_text(&text, "x", Path::new(""))
        .map_err(|error| error.to_string())?
        .checks
        .remove(0)
        .kind
    {
        crate::checks::CheckKind::Puzzles(check) => Ok(check),
        _ => unreachable!(),
    }
}

fn without(board: &Board, cell: Cell) -> Board {
    let mut without = board.clone();
    board.squares(cell).for_each(|(row, column)| without.set(row, column, Cell::Free));
    without
}

#[test]
fn ignoring_either_constraint_is_wrong_on_every_puzzle() {
    for (answer, seed) in
        ["count", "one", "all", "first"].into_iter().flat_map(|answer| (0..4).map(move |seed| (answer, seed)))
    {
        let check =
            load(&format!("sizes = '8,9'; blocked = 4; given = 1; answer = '{answer}'; seed = {seed}"))
                .unwrap();
        for puzzle in [8, 9].into_iter().flat_map(|n| check.of_size(n).unwrap().to_vec()) {
            let output = |board: &Board| match answer {
                "count" => format!("{}\n", board.count(1).unwrap()),
                _ => board
                    .solutions(1)
                    .take(if answer == "all" { usize::MAX } else { 1 })
                    .map(|it| Format::Matrix.render(&it) + "\n")
                    .collect(),
            };
            let verdict = |board: &Board| {
                check.judge(&seen(&output(board), board.n()), std::slice::from_ref(&puzzle)).verdict
            };
            assert_eq!(verdict(&puzzle.board), Verdict::Pass, "{answer}\n{}", puzzle.board);
            for cell in [Cell::Blocked, Cell::Given] {
                assert_eq!(
                    verdict(&without(&puzzle.board, cell)),
                    Verdict::WrongAnswer,
                    "{answer} {cell:?}\n{}",
                    puzzle.board
                );
            }
        }
    }
}

#[test]
fn no_one_number_answers_all_the_counts_of_a_size() {
    for settings in [
        "sizes = 4; blocked = 3",
        "sizes = '4..=8'; blocked = 2; given = 1",
        "sizes = 6; given = 1",
        "sizes = 8; blocked = 1",
        "sizes = 8; given = 2; puzzles = 2",
    ] {
        let check = load(settings).unwrap();
        let puzzles = check.of_size(check.sizes[0]).unwrap();
        assert!(puzzles.iter().any(|it| it.expected != puzzles[0].expected), "{settings}");
    }
}

#[test]
fn boards_to_validate_hold_an_attack_along_each_kind_of_line_alone() {
    for settings in ["sizes = 8", "sizes = 8; given = 2", "sizes = 12; seed = 3", "sizes = 30; given = 20"] {
        let check = load(&format!("{settings}; answer = 'valid'")).unwrap();
        let lines = |puzzle: &Puzzle| {
            let queens: Vec<_> = puzzle.board.squares(Cell::Given).collect();
            let pairs =
                queens.iter().flat_map(|&a| queens.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b);
            let line = |(a, b): ((usize, usize), (usize, usize))| {
                [a.0 == b.0, a.1 == b.1, a.0 + b.1 == a.1 + b.0, a.0 + a.1 == b.0 + b.1]
                    .iter()
                    .position(|&it| it)
            };
            Vec::from_iter(pairs.filter_map(line).collect::<BTreeSet<_>>())
        };
        let found: BTreeSet<_> = check.of_size(check.sizes[0]).unwrap().iter().map(lines).collect();
        assert_eq!(Vec::from_iter(found), [vec![], vec![0], vec![1], vec![2], vec![3]], "{settings}");
    }
    for n in 4..=7 {
        load(&format!("sizes = {n}; answer = 'valid'; stdin = '{{vector}}'; puzzles = 20")).unwrap();
    }
}

fn puzzle(check: &Puzzles, grid: &str) -> Puzzle {
    check.solve(grid.replace(' ', "\n").parse().unwrap())
}

#[test]
fn a_template_covers_grids_lists_and_several_puzzles() {
    for (settings, input) in [
        ("", "*...\n...Q\n....\n..*.\n"),
        (
            "cells = ['0', '-1', '1']; cell_separator = ' '; stdin = \"{n}\\n{grid}\"",
            "4\n-1 0 0 0\n0 0 0 1\n0 0 0 0\n0 0 -1 0\n",
        ),
        (
            "stdin = \"{n} {blocked_count}\\n{blocked}\\n{given}\\n\"; terminator = '0 0'",
            "4 2\n0 0\n3 2\n1 3\n0 0\n",
        ),
        (
            "stdin = '[{blocked}] {vector}'; base = 1; square = '({column},{row})'; separator = ','; header = '{puzzles}'",
            "1\n[(1,1),(3,4)] 0,4,0,0\n",
        ),
    ] {
        let check = load(&format!("sizes = 8; blocked = 6; given = 1; {settings}")).unwrap();
        assert_eq!(check.input(&[puzzle(&check, "*... ...Q .... ..*.")]), input);
    }
}

#[test]
fn an_answer_is_read_in_any_layout_and_doubt_goes_to_a_person() {
    const ONE_LEFT: &str = ".*.. .... .... ....";
    const NONE_LEFT: &str = ".**. .... .... ....";
    for (answer, grids, output, due) in [
        ("count", &[ONE_LEFT][..], "Enter the board: There is 1 solution.\n", "pass 100"),
        ("count", &[NONE_LEFT], "No solutions.\n", "pass 100"),
        ("count", &[ONE_LEFT], "2\n", "wrong-answer 0: the count for an empty board"),
        ("count", &[ONE_LEFT], "1\n2\n", "needs-review 0+100"),
        ("count", &[ONE_LEFT], "", "wrong-answer 0: no count"),
        ("count", &[ONE_LEFT, NONE_LEFT], "Case #1: 1\nCase #2: 0\n", "pass 100"),
        ("count", &[ONE_LEFT, NONE_LEFT], "1 way\nno solution\n", "pass 100"),
        ("count", &[ONE_LEFT, NONE_LEFT], "1\n1\n", "wrong-answer 0: For puzzle 2"),
        ("count", &[ONE_LEFT, NONE_LEFT], "1\n0\n1\n", "wrong-answer 0: 3 answers for 2 puzzles"),
        ("one", &[ONE_LEFT], "3 1 4 2\n", "pass 100"),
        ("one", &[ONE_LEFT], ".*Q.\nQ...\n...Q\n.Q..\n", "pass 100"),
        ("one", &[ONE_LEFT], ".*..\n....\n....\n....\nSolution:\n(0,2) (1,0) (2,3) (3,1)\n", "pass 100"),
        ("one", &[ONE_LEFT], ".Q..\n...Q\nQ...\n..Q.\n", "wrong-answer 0: blocked square at row 0, column 1"),
        (
            "one",
            &["..Q. .... .... ...."],
            ".Q..\n...Q\nQ...\n..Q.\n",
            "wrong-answer 0: lacks the given queen",
        ),
        ("one", &[ONE_LEFT], "2 4 1 3\n", "needs-review 0+100: columns before rows"),
        ("one", &[ONE_LEFT], "1 3 4 2\n", "wrong-answer 0: attack each other"),
        ("one", &[ONE_LEFT], "Impossible\n", "wrong-answer 0: no board"),
        ("one", &[NONE_LEFT, ONE_LEFT], "Impossible\n3 1 4 2\n", "pass 100"),
        ("all", &[ONE_LEFT], "3 1 4 2\n3 1 4 2\n", "wrong-answer 0: repeated"),
        ("all", &["*... .... .... ...."], "3 1 4 2\n", "wrong-answer 0: 1 of the 2"),
        ("first", &["*... .... .... ...."], "..Q.\nQ...\n...Q\n.Q..\n", "wrong-answer 0: but the first is"),
        ("valid", &["Q... ..Q. .... ...."], "Yes, the board is valid.\n", "pass 100"),
        ("valid", &["Q... .Q.. .... ...."], "The board is not valid\n", "pass 100"),
        ("valid", &["Q... .Q.. .... ...."], "Valid: 0\n", "pass 100"),
        ("valid", &["Q... .Q.. .... ...."], "Is the board valid? No.\n", "pass 100"),
        ("valid", &["Q... ..Q. .... ...."], "isValid = true\n", "pass 100"),
        ("valid", &["Q... ..Q. .... ...."], "Invalid: 0\n", "pass 100"),
        ("valid", &["Q... .Q.. .... ...."], "Valid: 1\n", "wrong-answer 0: share a diagonal"),
        ("valid", &["Q... .Q.. .... ...."], "valid\n", "wrong-answer 0: share a diagonal"),
        ("valid", &["Q... ..Q. .... ...."], "invalid\n", "wrong-answer 0: calls the board invalid"),
        ("valid", &["Q... ..Q. .... ...."], "valid\ninvalid\n", "wrong-answer 0: 2 answers"),
        ("valid", &["Q... ..Q. .... ...."], "Looks fine to me\n", "needs-review 0+100"),
    ] {
        let check = load(&format!("sizes = 8; given = 2; answer = '{answer}'")).unwrap();
        let puzzles: Vec<Puzzle> = grids.iter().map(|grid| puzzle(&check, grid)).collect();
        expect(&check.judge(&seen(output, 4), &puzzles), due, output);
    }
}

#[test]
fn puzzles_that_no_program_could_answer_are_refused() {
    for (settings, words) in [
        ("sizes = 8", "needs `blocked` squares or `given` queens"),
        ("sizes = 8; blocked = 2; stdin = '{n}'", "which squares are blocked"),
        ("sizes = '8,9'; given = 1; stdin = '{given}'", "which size"),
        ("sizes = 8; blocked = 2; stdin = '{holes}'", "no placeholder {holes}"),
        ("sizes = 8; blocked = 2; cells = ['.', '.', 'Q']", "tell these cells apart"),
        ("sizes = 8; blocked = 60", "block at most 56"),
        ("sizes = 8; given = 9", "at most 8"),
        ("sizes = 14; given = 1", "up to 13"),
        ("sizes = 3; given = 1", "start at n = 4"),
        ("sizes = 8; blocked = 1; unsolvable = 1", "no board without a solution"),
        ("sizes = 8; blocked = 1; given = 8", "could ignore what is blocked"),
        ("sizes = 50; blocked = 3; answer = 'one'", "block 100 or more"),
    ] {
        let message = load(settings).err().unwrap_or_default();
        assert!(message.contains(words), "{settings}: {message}");
    }
}

#[test]
fn a_wrong_board_before_a_right_one_may_be_a_step_only_where_one_is_due() {
    for (answer, verdict) in [("one", Verdict::NeedsReview), ("all", Verdict::WrongAnswer)] {
        let check = load(&format!("sizes = 8; blocked = 4; answer = '{answer}'")).unwrap();
        let puzzles = check.of_size(8).unwrap();
        let (puzzle, solution) =
            puzzles.iter().find_map(|it| Some((it, it.board.solutions(1).next()?))).unwrap();
        let step = Format::Matrix.render(&"1 2 3 4 5 6 7 8".parse().unwrap());
        let output = format!("{step}\n{}\n", Format::Matrix.render(&solution));
        assert_eq!(check.judge(&seen(&output, 8), std::slice::from_ref(puzzle)).verdict, verdict);
    }
}
