use sha2::{Digest, Sha256};

use crate::{first, recorded, stdout};

fn columns(n: usize) -> Vec<u8> {
    reference::first::recorded(n).unwrap().position.columns().to_vec()
}

#[test]
fn every_size_from_4_to_100_has_a_legal_row_that_is_proved_and_checked() {
    for n in 4..=100 {
        let columns = columns(n);
        assert!(columns.len() == n && columns.iter().all(|&column| (1..=n).contains(&column.into())));
        for (row, column) in columns.iter().enumerate() {
            let mut above = columns[..row].iter().rev().zip(1..);
            assert!(above.all(|(other, up)| other != column && other.abs_diff(*column) != up), "n = {n}");
        }
        let record = reference::first::recorded(n).unwrap();
        assert_eq!((record.proved_rows, record.checked), (n, true));
    }
    assert!([0, 1, 3, 101].iter().all(|&n| reference::first::recorded(n).is_none()));
}

#[test]
fn the_rows_to_32_are_the_published_ones() {
    let published = include_str!("../data/firsts.tsv").lines().filter_map(|line| line.split_once('\t'));
    let published: Vec<_> =
        published.filter_map(|(n, row)| Some((n.parse().ok().filter(|&n| n >= 4)?, row))).collect();
    assert_eq!(published.len(), 29);
    for (n, row) in published {
        assert_eq!(reference::first::recorded(n).unwrap().position, row.parse().unwrap());
    }
}

/// The hash is that of `b141843.txt`, the table of OEIS sequence A141843.
#[test]
fn the_rows_to_61_have_the_hash_of_the_published_table() {
    let terms = [1, 0, 0, 0, 0, 0].into_iter().chain((4..=61).flat_map(columns));
    let table: String = terms.zip(1..).map(|(term, index)| format!("{index} {term}\n")).collect();
    let hash: String = Sha256::digest(&table).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hash, "883c716b48815b2f8f9edcd10d033d7d4800267083f60bffd3b837be03fe4d2c");
}

#[test]
fn a_fresh_search_gives_the_recorded_rows() {
    let sizes: Vec<usize> = (4..=44).chain([46, 48, 55, 59, 62, 68, 72, 85]).collect();
    let list = sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
    let expected: String = sizes.iter().map(|&n| format!("{n}: {}\n", recorded(n))).collect();
    assert_eq!(stdout(&mut first(&format!("{list} --time-limit none"))), expected);
}
