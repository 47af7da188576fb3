mod counts;
mod generated;
mod large;
mod patterns;
mod styles;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Shape, Transcript};
use styles::{PROMPTS, STYLES, grid, write};

fn read(text: &str, n: usize) -> Transcript {
    super::read(text.as_bytes(), Some(n)).unwrap()
}

fn boards(transcript: &Transcript, n: usize) -> Vec<Vec<u8>> {
    let listings = transcript.listings(n);
    listings.first().map_or(Vec::new(), |listing| {
        (0..listing.boards.len()).map(|i| listing.columns(i).to_vec()).collect()
    })
}

fn count(text: &str, n: usize) -> Vec<u128> {
    read(text, n).count(n).values.into_iter().collect()
}

#[test]
fn every_style_is_read_after_every_prompt_and_before_a_count() {
    let mut misread = Vec::new();
    for n in [4, 5, 6, 10] {
        let solutions: Vec<Vec<u8>> =
            reference::solutions(n).unwrap().take(4).map(|s| s.columns().to_vec()).collect();
        for (style, prompt) in (0..STYLES.len()).flat_map(|style| PROMPTS.map(|prompt| (style, prompt))) {
            let text = format!("{prompt}{}got {} layouts.\n", write(style, &solutions), solutions.len());
            let transcript = read(&text.replace('\n', "\r\n"), n);
            let is_read = boards(&transcript, n) == solutions && transcript.boards().len() == solutions.len();
            if !is_read || transcript.count(n).values != BTreeSet::from([solutions.len() as u128]) {
                misread.push(text.chars().take(90).collect::<String>());
            }
        }
    }
    assert!(misread.is_empty(), "{:#?}", &misread[..misread.len().min(10)]);
}

#[test]
fn no_count_is_made_up_from_indices_prompts_or_boards() {
    let solutions: Vec<Vec<u8>> = reference::solutions(6).unwrap().map(|s| s.columns().to_vec()).collect();
    for style in (0..STYLES.len()).filter(|&style| !write(style, &solutions).starts_with("6 | 1")) {
        for prompt in PROMPTS {
            let text = format!("{prompt}{}", write(style, &solutions));
            assert_eq!(count(&text, 6), [], "\n{text}");
        }
    }
}

#[test]
fn column_labels_cut_to_one_digit_are_neither_a_board_nor_a_count() {
    let solutions: Vec<Vec<u8>> =
        reference::solutions(11).unwrap().take(5).map(|s| s.columns().to_vec()).collect();
    let labelled =
        |board: &Vec<u8>| grid(board, ["Q", ".", " "], |_, row| row) + "0 1 2 3 4 5 6 7 8 9 1\n0\n";
    let text = format!("5 solutions\n{}", solutions.iter().map(labelled).collect::<String>());
    assert_eq!((read(&text, 11).boards().len(), count(&text, 11)), (5, vec![5]));
}

#[test]
fn a_range_that_is_set_apart_is_no_board() {
    for (n, text, kept) in [
        (4, "indices [0, 1, 2, 3]\n(0,1)(1,3)(2,0)(3,2)", 1),
        (4, "Spalten [0, 1, 2, 3]\n[1, 3, 0, 2]\n[2, 0, 3, 1]", 2),
        (4, "Initial board:\n1 2 3 4\nSolutions:\n2 4 1 3", 1),
        (4, "free = [1, 1, 1, 1]\n[2, 4, 1, 3]", 1),
        (4, "used: 0 0 0 0\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", 1),
        (4, "[0, 0, 0, 0]\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", 1),
        (3, "[0, 1, 2]\n0 solutions", 0),
        (4, "SOLN  COLUMN\n #  1 2 3 4\n\n 1  2 4 1 3\n 2  3 1 4 2", 2),
        (3, "DEBUG [0, 1, 2]", 0),
        (3, "0 1 2 3 4", 0),
    ] {
        let transcript = read(text, n);
        assert_eq!(transcript.boards().len(), kept, "{text}");
        assert!(transcript.boards().iter().all(|board| board.shape == Shape::Full), "{text}");
    }
}

#[test]
fn a_range_that_is_offered_as_a_solution_stays_a_board() {
    for (n, text, kept) in [
        (4, "1 2 3 4", 1),
        (4, "Queens: [0, 1, 2, 3]", 1),
        (4, "Enter n: [0, 1, 2, 3]\n[1, 3, 0, 2]\n[2, 0, 3, 1]", 3),
        (4, "All solutions:\n1 2 3 4\n2 4 1 3\n3 1 4 2", 3),
        (4, "Got 1 2 3 4\nGot 2 4 1 3", 2),
        (3, "[0, 1, 2]\n[2, 1, 0]", 2),
    ] {
        assert_eq!(read(text, n).boards().len(), kept, "{text}");
    }
}

#[test]
fn a_board_is_labelled_as_working_only_by_its_own_line_or_heading() {
    let text = "Trying 2 4 3 1\n2 3 4 1 invalid\nStep 3:\n2 1 4 3\nDEBUG done\n2 4 1 3\n3 1 4 2\n";
    let labels: Vec<bool> =
        read(text, 4).boards().iter().map(|board| board.is_labelled_as_working()).collect();
    assert_eq!(labels, [true, true, true, false, false]);
}

#[test]
fn all_boards_may_share_one_line_with_one_gap() {
    let solutions: Vec<Vec<u8>> = reference::solutions(9).unwrap().map(|s| s.columns().to_vec()).collect();
    let vectors = solutions.iter().map(|board| styles::join(board, "", |_, c| format!("{c} ")));
    let pairs = solutions.iter().map(|board| styles::join(board, "", |r, c| format!("{r} {} ", c - 1)));
    for text in [vectors.collect::<String>(), pairs.collect()] {
        assert_eq!(boards(&read(&text, 9), 9), solutions);
    }
}

#[test]
fn a_picture_in_any_style_is_noticed() {
    for text in [
        "n? <>##<><>\n<><><>##\n##<><><>\n<><>##<>\n",
        "  Q\n      Q\nQ\n    Q\n",
        "Row 1: B\nRow 2: D\nRow 3: A\nRow 4: C\n",
        "leer Q leer leer\nleer leer leer Q\nQ leer leer leer\nleer leer Q leer",
    ] {
        let transcript = read(text, 4);
        assert!(transcript.boards().is_empty() && transcript.may_hide_a_board(4), "{text}");
    }
    assert!(!read("=======\nN-Queens\n=======\nNothing.\n-------\n", 4).may_hide_a_board(4));
}

#[test]
fn a_banner_is_no_small_board() {
    assert!(read("╔════════════╗\n║ N-QUEENS ║\n║ N-DAMEN ║\n╚════════════╝\n", 2).boards().is_empty());
}

#[test]
fn the_squares_tried_in_one_row_are_no_board() {
    assert!(read("Try (2,0)\nTry (2,1)\nTry (2,2)\nTry (2,3)\n", 4).boards().is_empty());
}

#[test]
fn a_trace_of_the_search_gives_neither_boards_nor_counts() {
    fn search(n: usize, placed: &mut Vec<u8>, step: fn(&[u8]) -> String, text: &mut String) {
        if placed.len() == n {
            *text += &(STYLES[0](0, placed) + "\n");
        }
        for column in 1..=n as u8 {
            let row = placed.len();
            if placed
                .iter()
                .enumerate()
                .all(|(above, &other)| ![0, row - above].contains(&other.abs_diff(column).into()))
            {
                placed.push(column);
                *text += &(step(placed) + "\n");
                search(n, placed, step, text);
                placed.pop();
            }
        }
    }
    let steps: [fn(&[u8]) -> String; 3] = [
        |placed| format!("Placing queen at row {}, col {}", placed.len() - 1, placed[placed.len() - 1] - 1),
        |placed| format!("Trying ({}, {})", placed.len(), placed[placed.len() - 1]),
        |_| "No solution here yet".to_owned(),
    ];
    for (n, step) in [5, 6, 7].into_iter().flat_map(|n| steps.map(|step| (n, step))) {
        let (mut text, total) = (String::new(), reference::count(n).unwrap());
        search(n, &mut Vec::new(), step, &mut text);
        let transcript = read(&format!("{text}{total} solutions"), n);
        assert_eq!(
            (transcript.boards().len() as u128, transcript.count(n).values),
            (total, [total].into()),
            "{}",
            step(&[1])
        );
    }
    assert_eq!(count("2 4 1 3\n3 1 4 2\nSolution does not exist", 4), [0]);
}

#[test]
fn the_board_of_one_is_read_in_each_style() {
    for text in [
        "(0,0)\n1 solution",
        "Size: 1 \n",
        "N = 1 \n",
        "Q",
        "[1]",
        "{ 1}",
        "| Q |",
        "[0]",
        "n: Q1\t",
        "n:\n♛ ",
        "true",
        "[[1.]]",
        "+\nD\n─",
        "Enter n: 1  \n\nTotal: 1",
        "1 rank <--- 1 file",
        "Enter n (1-20): Queen 1: row 0, column 0",
        "0 0",
    ] {
        assert_eq!(boards(&read(text, 1), 1), [[1]], "{text}");
    }
    for text in ["Solutions: 1", "n: .", "□", "1)", "n = 1, count = 1", "1 x 1 board", "Row 1: 1 solution"]
    {
        assert!(read(text, 1).boards().is_empty(), "{text}");
    }
}

#[test]
fn the_axis_label_of_the_board_of_one_is_no_count() {
    assert_eq!(count("1 solutions\n + - +\n0| Q |\n + - +\n   0", 1), [1]);
}

#[test]
fn axis_labels_may_stand_between_a_vector_and_its_grid() {
    let text = "the vector is\n\n2 4 1 3\n\nSolution 1:\n\n  1 2 3 4\n\n1 0 Q 0 0\n\n2 0 0 0 Q\n\n3 Q 0 0 0\n\n4 0 0 Q 0\n";
    assert_eq!(Vec::from_iter(read(text, 4).listings(4).iter().map(|it| it.boards.len())), [1, 1]);
}

#[test]
fn a_queen_in_column_minus_one_leaves_its_row_empty() {
    let transcript = read("#1: x is 0 and y is 0\n#2: x is 1 and y is 2\n#3: x is 2 and y is -1\n", 3);
    assert_eq!(transcript.columns(&transcript.boards()[0]), [1, 3, 0]);
}

#[test]
fn positions_with_zeros_are_not_solutions() {
    let transcript = read("(1 0 0 0)\n(1 3 0 0)\n(1 4 2 0)\n(1 3 2 0)\n(2 4 1 3)\n[1, 3, -1, -1]\n", 4);
    assert_eq!(boards(&transcript, 4), [[2, 4, 1, 3]]);
    assert_eq!(transcript.listings(4).len(), 1);
}

#[test]
fn a_vector_may_run_into_a_heading_or_another_vector() {
    assert_eq!(boards(&read("2 4 1 3 3 1 4 2 2 solutions", 4), 4), [[2, 4, 1, 3], [3, 1, 4, 2]]);
    assert_eq!(boards(&read("(0,1)(1,3)(2,0)(3,2)(0,2)(1,0)(2,3)(3,1)", 4), 4).len(), 2);
    assert_eq!(boards(&read("[[1, 3, 0, 2], [2, 0, 3, 1]]", 4), 4).len(), 2);
    let transcript =
        super::read(&b"4-Queens: 2 4 1 3 5-Queens: 1 3 5 2 4 6-Queens: 2 4 6 1 3 5"[..], None).unwrap();
    assert_eq!(transcript.firsts().into_keys().collect::<Vec<_>>(), [4, 5, 6]);
}

#[test]
fn the_parts_of_one_stream_are_told_apart() {
    let text = "Test: (1 6 8 3 7 4 2 5) true\nFirst solutions\n(2 4 1 3)\n(1 3 5 2 4)\n(2 4 6 1 3 5)\n\
                All solutions for 6\n1: (2 4 6 1 3 5)\n2: (3 6 2 5 1 4)\n3: (4 1 5 2 6 3)\n4: (5 3 1 6 4 2)\n";
    let transcript = super::read(text.as_bytes(), None).unwrap();
    let firsts = transcript.firsts();
    assert_eq!(
        firsts.iter().map(|(n, offered)| (*n, offered.boards.len())).collect::<Vec<_>>(),
        [(4, 1), (5, 1), (6, 1)]
    );
    let listings = transcript.main_listings(6);
    assert_eq!((listings[0].boards.len(), listings[0].is_indexed()), (4, true));
}

#[test]
fn two_queens_in_a_row_and_a_queen_off_the_board_are_malformed() {
    for text in ["1 1 0 0\n0 0 0 1\n0 0 0 0\n0 0 1 0\n", "(0,1)(1,9)(2,0)(3,2)", "(0,1)(0,3)(2,0)(3,2)"] {
        assert_eq!(read(text, 4).boards()[0].shape, Shape::Malformed, "{text}");
    }
}

#[test]
fn a_line_longer_than_the_buffer_loses_no_board() {
    let text = format!("[{}]", "[1, 3, 0, 2], ".repeat(100_000));
    assert_eq!(read(&text, 4).boards().len(), 100_000);
}

fn permutations() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let one = |n: u8| Just((1..=n).collect::<Vec<u8>>()).prop_shuffle();
    // 1 2 3 4 is how a grid's columns are numbered, so the reader may drop it.
    let is_axis = |board: &Vec<u8>| board.is_sorted() || board.iter().rev().is_sorted();
    (4..=12u8).prop_flat_map(move |n| {
        prop::collection::vec(one(n).prop_filter("an axis", move |board| !is_axis(board)), 1..5)
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, cases: 600, ..Config::default() })]

    /// The reader treats boards that are no solutions just like those that are.
    #[test]
    fn any_boards_are_read_back_as_they_were_written(written in permutations(), style in 0..STYLES.len(), prompt in 0..PROMPTS.len()) {
        let text = format!("{}{}", PROMPTS[prompt], write(style, &written));
        prop_assert_eq!(boards(&read(&text, written[0].len()), written[0].len()), written, "\n{}", text);
    }

    #[test]
    fn any_text_gives_only_boards_that_fit_their_size(text in "([0-9]{1,2}|[ ,()|.Q\n-]|\\[|\\]|solutions|n=|é|\x1b){0,120}", n in 1..9usize) {
        let transcript = read(&text, n);
        for board in transcript.boards() {
            prop_assert!(transcript.columns(board).iter().all(|&column| column <= board.size));
        }
        prop_assert!(transcript.count(n).values.len() <= text.len());
    }
}

#[test]
fn a_board_is_read_through_odd_squares_labels_wrapping_and_a_prompt_that_touches_it() {
    for text in [
        "Enter nQ . . . .\n. . Q . .\n. . . . Q\n. Q . . .\n. . . Q .\n",
        "enter nQ\t.\t.\t.\t.\t.\t.\tQ\t.\t.\t.\t.\t.\t.\tQ\t.\tQ\t.\t.\t.\t.\t.\t.\tQ\t.\t\n",
        "[Q] [] [] [] []\n[] [] [Q] [] []\n[] [] [] [] [Q]\n[] [Q] [] [] []\n[] [] [] [Q] []\n",
        "Enter N\n Q  N  N  N  N\n N  N  Q  N  N\n N  N  N  N  Q\n N  Q  N  N  N\n N  N  N  Q  N\n",
        "[\n  1, 3, 5,\n  2, 4\n]\n",
        "[\n  [\n    1, 0, 0,\n    0, 0\n  ],\n  [\n    0, 0, 1,\n    0, 0\n  ],\n  [\n    0, 0, 0,\n    0, 1\n  ],\n  \
         [\n    0, 1, 0,\n    0, 0\n  ],\n  [\n    0, 0, 0,\n    1, 0\n  ]\n]\n",
        "X 0 1 2 3 4\n0 1 0 0 0 0\n1 0 0 2 0 0\n2 0 0 0 0 3\n3 0 4 0 0 0\n4 0 0 0 5 0\n",
    ] {
        assert_eq!(boards(&read(text, 5), 5), [[1, 3, 5, 2, 4]], "{text}");
    }
}

#[test]
fn a_count_that_equals_its_size_is_no_echo_after_the_size_is_named() {
    assert_eq!(count("1 Queen: 1\n", 1), [1]);
}

#[test]
fn the_size_in_a_first_solutions_caption_is_no_count() {
    let text = "First solution=5 :[1, 3, 5, 2, 4]\nFirst solution=6 [2, 4, 6, 1, 3, 5]\n";
    assert_eq!([count(text, 5), count(text, 6)], [[]; 2]);
}
