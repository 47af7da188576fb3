//! Which number is the count.

use super::{boards, count, read};

/// Ways to give the count `{c}` for size `{n}`.
pub const WORDINGS: &[&str] = &[
    "{c}",
    "{c} ways for {n} queens",
    "[ '/usr/bin/node', '/tmp/grader-7pQQIIj9Y8/run-3/q.js' ]\n{c}",
    "{n} x {n} total: {c}",
    "{n}x{n} board has {c} solutions",
    "Ways: {c}",
    "there are {c} solutions to {n} Qs Problem.",
    "{c} solutions / time: 0.01 s",
    "Hay {c} posibles soluciones, ¿desea mostrar las posiciones? [s/n]: ",
    "Found {c} valid solutions. Show them? ",
    "Solutions: {c}\nSolutions per ms: 0",
    "{c} solutions\n1500 solutions/sec on average",
    "No valid positions found for column: 3\nNo. of solutions: {c}",
    "got {c} layouts.",
    "{n}: {c}",
    "{n} {c}",
    "n = {n}, count = {c}",
    "N={n} solutions={c} time=15ms",
    "Q({n}) = {c}",
    "The {n}-Queens problem has {c} solution(s).",
    "Number of solutions for {n} queens: {c}",
    "Number of solutions for n = {n} is {c}",
    "No. of solutions: {c}",
    "Total solution: {c}",
    "Solutions found for board size {n} = {c}",
    "There are {c} distinct solutions to the {n} queens problem",
    "{n} queens can be placed in {c} ways",
    "Found {c} solutions in 15720 steps and 3 ms",
    "Solutions: {c} Threads: 3 Time: 17",
    "Threads: 3 Solutions: {c}",
    "{c}\nRecursive function runtime: 1.3113021850585938e-05\n2e-06",
    "Solutions: {c}\nAnzahl der Aufrufe: 153",
    "Using 3 threads\n{c}\n3 threads, 0.00 s",
    "Total time: 15\nTotal nodes visited: 2057\nTotal: {c}",
    "Time to find all solutions: 17\nSolutions: {c}",
    "{c} solutions, 13 of them unique",
    "Unique solutions: 13\nAll solutions: {c}",
    "{c} solutions (13 solutions up to symmetry)",
    "thread 0 found 45 solutions\nthread 1 found 47 solutions\nTotal: {c}",
    "Enter the number of queens: {c}",
    "Number of queens: {c}",
    "Number of queens: {n}\nResult: {c}",
    "Pick 1 to 20: {c}\nPick 1 to 20: ",
    "{n}\n{c}",
    "Lab 8, CpSc 2120, 31 October 2021\nAnswer: {c}",
    "Note to the marker: I spent 3 hours on part 2.\n{c} solutions",
    "Anzahl der Lösungen für {n} Damen: {c}",
    "Soluzioni per {n} regine: {c}",
    "2D Solution:\n1D Solution:\nTotal: {c}",
    "Hay {c} soluciones para {n} reinas",
    "{n}皇后问题共有{c}种解法",
    "一共有{c}解法一共判断冲突的次数15720次",
    "请输入皇后的数量：满足条件的所有摆放次数为：{c}",
    "Number of queens: Solution 1:\nTotal: {c}",
    "Ratkaisuja löytyi {c} kappaletta",
    "Expected {c}, got {c}: PASS",
    "Done! n={n} gives {c}",
    "Counting the number of solutions for n = 4...20:\nn = {n}: {c} solutions",
    "Solutions: {c}.",
    "\n#1 {c}",
    "\nCase 1: {c}",
    "{c} legal {n}-Queen positions found.",
    "\nn,threads,solutions,time\n{n},3,{c},0.003",
    "\n N:  Total  Unique  Time\n {n}:  {c}  13  17",
    "Solutions in left half: 45\nTotal solutions: {c}",
    "iteration 2 # of solution = 7\niteration 1 # of solution = 9\ntotal # of solutions = {c}",
];

pub const WORDINGS_WITH_A_MISLEADING_WORD: &[&str] = &[
    "{c} solutions (searched half the board)",
    "Using half-board symmetry: {c}",
    "Found {c} solutions by mirroring the left half",
    "{c} solutions, middle column included",
    "Local search finished with {c} solutions",
    "Solutions so far: 1\nSolutions so far: {c}",
    "{c} solutions (1 in the first half)",
    "1 solutions in this half, total {c} solutions",
    "Left half: 1 solutions\nDoubled: {c}",
    "Rank 0: {c} solutions",
    "Starting from row 0: {c} solutions",
    "{c} solutions, the last with a queen in column 3",
    "N-Queens problem: {c} solutions",
    "Test: {c} solutions",
    "Threads: {c} solutions found",
    "The well-known {n} queens puzzle has {c} solutions",
    "You have {c} solutions:",
    "Input {n} gives {c} solutions: done",
    "Show all {c} solutions? (y/n)",
    "Search took some time. Total: {c}",
    "After checking all rows the number of solutions is {c}",
    "Valid permutations: {c}",
    "{c} goal states",
    "Queen placements: 856188\nSolutions: {c}",
    "Boards tested: 856188\nValid boards: {c}",
    "{c} solutions, 856188 configurations",
    "Partial solutions: 856188\nComplete solutions: {c}",
    "Total ........ {c}",
    "Size ......... {n}\nSolutions .... {c}",
    "Solutions ---> {c}",
    "Time taken 3 ms for {c} solutions",
    "Thread-0 found 1 solutions\n{c} solutions",
    "Q({n}) -> {c}",
    "Enter n: n,solutions\n{n},{c}",
    "{c} <--- solutions",
    "Showing the first 5 solutions\n{c} solutions",
    "Found {c} solutions, showing 1",
    "{c} solutions (only the first 3 solutions are printed)",
    "Showing 1 of {c} solutions",
    "First 3 of {c} solutions:",
    "Printing up to 5 solutions\nTotal: {c}",
    "Total: {c}\n... and 1 more solutions",
    "Total: {c}\n1 solutions omitted",
    "Displaying all {c} solutions",
    "Die ersten 5 Lösungen:\nInsgesamt {c} Lösungen",
    "{c} Lösungen (nur die Hälfte durchsucht)",
    "Las 5 primeras soluciones\nHay {c} soluciones",
    "Les 3 premières solutions\nNombre de solutions : {c}",
    "Первые 5 решений\nВсего решений: {c}",
    "只显示前5个解\n共有{c}个解",
    "Toplam çözüm sayısı: {c}",
    "Jumlah solusi: {c}",
    "Liczba rozwiązań dla n = {n}: {c}",
    "Antal lösningar: {c}",
    "No errors. {c} solutions",
    "No. solutions: {c}",
    "totalSolutions: {c}, elapsedMs: 3",
    "The queens can be arranged {c} times",
    "Solutions: {c}\nFunction called 856188 times",
    "{c} out of 856188 arrangements are valid",
    "Solutions: {c}\nTotal operations: 856188",
    "Solutions: {c}\nTotal queens placed: 856188",
    "Prune count: 856188\nSolution count: {c}",
    "Thread count: 3\nSolutions: {c}",
    "Here are 1 solutions:\nTotal solutions: {c}",
    "Queens stand so that no attack is possible\n{c}",
];

#[test]
fn the_count_is_found_in_any_wording() {
    let mut misread = Vec::new();
    for (n, solutions) in [(4, 2), (5, 10), (6, 4), (8, 92), (12, 14200)] {
        for wording in WORDINGS.iter().chain(WORDINGS_WITH_A_MISLEADING_WORD) {
            let text = wording.replace("{n}", &n.to_string()).replace("{c}", &solutions.to_string());
            if count(&text, n) != [solutions] {
                misread.push((count(&text, n), text));
            }
        }
    }
    assert_eq!(misread, []);
    for text in ["14,200 solutions", "14.200 Lösungen", "Total: 14'200", "14200.0"] {
        assert_eq!(count(text, 12), [14200], "{text}");
    }
}

#[test]
fn rival_counts_are_all_kept() {
    for text in
        ["92 solutions\n93 solutions", "92\n93", "Solutions: 92 or 93", "Total: 92, 93", "93 solutions\n92"]
    {
        assert_eq!(count(text, 8), [92, 93], "{text}");
    }
}

#[test]
fn a_second_try_at_the_count_is_a_rival_however_it_is_worded() {
    for text in
        ["Sequential: 92 solutions\nParallel: 87", "Total: 92\nDistinct solutions: 87", "92\nExpected:\n87"]
    {
        let count = read(text, 8).count(8);
        assert_eq!((count.values, count.rivals), ([92].into(), [87].into()), "{text}");
    }
    for text in [
        "Correct answer: 92\nMine: 91",
        "Expected:\n92\nMine: 91",
        "Board size you want: 91",
        "Size should be 1-20: 91",
    ] {
        assert_eq!(count(text, 8), [91], "{text}");
    }
    assert!(read("Expected:\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n", 4).boards().is_empty());
}

#[test]
fn a_total_wins_only_over_parts_that_add_up_to_it() {
    assert_eq!(count("first batch: 50 solutions\nnext batch: 42 solutions\nTotal: 92", 8), [92]);
    assert_eq!(count("first batch: 50 solutions\nnext batch: 43 solutions\nTotal: 92", 8), [43, 50, 92]);
}

#[test]
fn what_a_program_expects_is_not_its_answer() {
    for text in [
        "Expected 92, got 90: PASS",
        "90 solutions (expected 92)",
        "There should be 92 solutions.\nI found 90",
    ] {
        let count = read(text, 8).count(8);
        assert_eq!((count.values, count.rivals), ([90].into(), [92].into()), "{text}");
    }
    assert_eq!(count("Solutions: -92", 8), []);
    assert_eq!(boards(&read("Expected (2, 4, 1, 3), got (3, 1, 4, 2)", 4), 4), [[3, 1, 4, 2]]);
}

#[test]
fn a_running_count_ends_at_its_last_value() {
    assert_eq!(count("2 4 1 3\ncount = 1\n3 1 4 2\ncount = 2\n", 4), [2]);
}

#[test]
fn no_solution_is_a_count_of_zero_in_any_wording() {
    for text in [
        "NO Solution ",
        "Solution does not exist",
        "There are no solutions for n = 3.",
        "Not possible",
        "No solution exists for 3 queens on a 3x3 board",
        "Pas de solution",
        "无解",
        "0",
        "Keine Lösung",
        "Solution Does Not Exists",
        "Solution is not found",
        "Solution cannot be found",
    ] {
        assert_eq!(count(text, 3), [0], "{text}");
    }
    assert_eq!(count("2 4 1 3\n3 1 4 2\nNo more solutions.\n", 4), []);
    for text in ["pause: not found", "Note: there is no solution for n = 2 or 3"] {
        assert_eq!(count(text, 8), [], "{text}");
    }
    assert!(read("There is no solution for n = 1, 2, 3", 3).boards().is_empty());
}

#[test]
fn each_size_of_a_sweep_has_its_own_count() {
    let layouts: [fn(usize, u128) -> String; 5] = [
        |n, count| format!("{n}: {count}"),
        |n, count| format!("{n}\t{count}\t0.001"),
        |n, count| format!("n = {n}\nSolutions: {count}"),
        |n, count| format!("{count} ways for {n} queens"),
        |n, count| {
            format!(
                "{n} | {count} | {}",
                reference::solutions(n).unwrap().next().map_or("none".into(), |first| first.to_string())
            )
        },
    ];
    for layout in layouts {
        let text: String = (1..=9).map(|n| layout(n, reference::count(n).unwrap()) + "\n").collect();
        let transcript = crate::read(text.as_bytes(), None).unwrap();
        assert!(transcript.covers_several_sizes(), "\n{text}");
        for n in 4..=9 {
            assert_eq!(transcript.count(n).values, [reference::count(n).unwrap()].into(), "n = {n}\n{text}");
        }
    }
}

#[test]
fn the_size_of_a_sample_is_no_count() {
    for text in
        ["First 5 solutions:", "Top 5 solutions", "up to 5 solutions", "Primeras 5 soluciones", "前5个解"]
    {
        assert_eq!(count(text, 8), [], "{text}");
    }
    assert!(read("Showing 5 solutions", 8).count(8).is_guess);
}

#[test]
fn of_counts_that_may_be_partial_only_the_one_largest_is_taken() {
    assert_eq!(count("thread 0: 46 solutions\nthread 1: 46 solutions", 8), []);
    assert_eq!(count("half: 92 solutions\nhalf: 93 solutions", 8), [93]);
    assert_eq!(count("half: 92 solutions\n91 solutions", 8), [91]);
}

#[test]
fn a_row_may_hold_a_first_solution_and_a_count() {
    for row in [
        "n = {n}: first {b}, solutions: {c}",
        "{n} queens: {c} solutions, first {b}",
        "{n}\t{b}\t{c}",
        "N={n} {b} total={c}",
        "First solution in order for the amount of queens {n}: {b}\nThere are {c} solutions for {n}queens.",
    ] {
        let line = |n: usize| {
            let first = reference::solutions(n).unwrap().next().unwrap().to_string();
            let count = reference::count(n).unwrap().to_string();
            row.replace("{n}", &n.to_string()).replace("{b}", &first).replace("{c}", &count) + "\n"
        };
        let text: String = (4..=9).map(line).collect();
        let transcript = crate::read(text.as_bytes(), None).unwrap();
        assert!(transcript.firsts().into_keys().eq(4..=9), "\n{text}");
        for n in 4..=9 {
            assert_eq!(transcript.count(n).values, [reference::count(n).unwrap()].into(), "n = {n}\n{text}");
        }
    }
}

#[test]
fn a_count_is_read_at_the_end_of_a_very_long_line() {
    assert_eq!(count(&format!("{}Total: 92", "working... ".repeat(200_000)), 8), [92]);
}

#[test]
fn rows_that_threads_tear_apart_name_no_sizes_and_leave_the_total() {
    let torn = "0 1 0 0\nSolution: 2\n0 0 1 0 0\nSolution: 4\n0 0 0 0 1 0 0\nSolution: 3\n";
    let transcript = read(&format!("{torn}Total solutions: 4"), 6);
    assert!(!transcript.covers_several_sizes());
    assert!(transcript.count(6).values.iter().eq(&[4]));
    assert!(read(&format!("{torn}Total solutions: 3"), 6).count(6).values.len() > 1);
}

#[test]
fn a_word_of_showing_makes_no_count_of_an_unexplained_number() {
    assert!(!read("in 3display", 4).count(4).may_be_partial);
    assert!(read("display of 3 solutions", 4).count(4).may_be_partial);
}
