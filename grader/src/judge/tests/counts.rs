use super::*;
use crate::judge::count;

#[test]
fn a_count_passes_only_where_it_has_no_rival() {
    for (n, text, due) in [
        (8, "92", "pass 100"),
        (8, "92 solutions", "wrong-format 80"),
        (8, "91", "wrong-answer 0: counts 91, but there are 92 solutions"),
        (8, "No solution", "wrong-answer 0: reports no solution"),
        (8, "", "wrong-answer 0: prints no count"),
        (8, "92\n93", "needs-review 0+100: but also 93"),
        (8, "Expected 92, got 91", "wrong-answer 0"),
        (8, "Took 92 ms", "needs-review 0+100: does not call it the count"),
        (8, "Took 92 ms\n91 solutions", "needs-review 0+100: seems to be 91"),
        (7, "Took 40 ms\n41 solutions", "needs-review 0+100"),
        (5, "Took 10 ms\n12 solutions", "wrong-answer 0"),
        (8, "n = 6: 4 solutions\nn = 7: 92 solutions\nn = 8: 91 solutions", "wrong-answer 0"),
        (18, "666090624", "pass 100"),
        (1, "2", "wrong-answer 0: there is 1 solution"),
        (3, "0", "pass 100"),
        (3, "1", "wrong-answer 0: there is no solution"),
        (3, "", "wrong-format 80"),
        (3, "1 0 0\n0 0 1\n0 1 0", "wrong-answer 0"),
    ] {
        expect(&count::judge(&seen(text, n), n, &form("number"), true), due, text);
    }
    expect(&count::judge(&seen("92 solutions", 8), 8, &form("any"), true), "pass 100", "any form");
    expect(&count::judge(&seen("", 3), 3, &form("any"), false), "wrong-answer 0", "silent at every size");
}

#[test]
fn the_last_index_of_a_listing_is_no_rival_to_its_count() {
    let indexed: String =
        listing(7, Format::Vector).lines().zip(1..).map(|(line, i)| format!("{i}: {line}\n")).collect();
    expect(&count::judge(&seen(&indexed, 7), 7, &form("any"), true), "wrong-format 80: no total", "");
    expect(&count::judge(&seen(&(indexed + "41 solutions"), 7), 7, &form("any"), true), "wrong-answer 0", "");
}
