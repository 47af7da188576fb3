//! The ways in which programs print boards and prompts.

pub fn join(board: &[u8], separator: &str, item: impl Fn(usize, usize) -> String) -> String {
    board
        .iter()
        .enumerate()
        .map(|(row, &column)| item(row, column.into()))
        .collect::<Vec<_>>()
        .join(separator)
}

/// `row` wraps the cells of one row.
pub fn grid(
    board: &[u8],
    [queen, empty, separator]: [&str; 3],
    row: impl Fn(usize, String) -> String,
) -> String {
    let cells = |column: usize| {
        (1..=board.len()).map(|c| if c == column { queen } else { empty }).collect::<Vec<_>>().join(separator)
    };
    join(board, "\n", |r, column| row(r, cells(column))) + "\n"
}

fn letters(board: &[u8]) -> String {
    join(board, " ", |row, _| ((b'A' + row as u8) as char).to_string())
}

/// Each style writes solution number `i`, from 1.
pub const STYLES: &[fn(usize, &[u8]) -> String] = &[
    |_, b| join(b, "", |r, c| format!("({r},{})", c - 1)),
    |_, b| join(b, " ", |r, c| format!("({}, {c})", r + 1)),
    |_, b| join(b, "", |r, c| format!("[{r}][{}] ", c - 1)),
    |_, b| join(b, " ", |r, c| format!("{r},{}", c - 1)),
    |_, b| join(b, " ", |r, c| format!("Q{}->{c}", r + 1)),
    |_, b| join(b, "; ", |r, c| format!("row {} col {c}", r + 1)),
    |_, b| format!("{{{}}}", join(b, ", ", |r, c| format!("{r}: {}", c - 1))),
    |_, b| join(b, " ", |r, c| format!("{}{}", (b'a' + c as u8 - 1) as char, r + 1)),
    |i, b| format!("hit {i} [{}]", join(b, ", ", |r, c| format!("({r}, {})", c - 1))),
    |_, b| join(b, "\n", |r, c| format!("rank {} => file {c}", r + 1)),
    |i, b| {
        format!(
            "Solution {i}:\n{}",
            join(b, "\n", |r, c| format!("Queen {}: row {r}, column {}", r + 1, c - 1))
        )
    },
    |_, b| join(b, "\n", |r, c| format!("({r},{})", c - 1)) + "\n",
    |_, b| format!("size {} best: [{}]", b.len(), join(b, ", ", |_, c| c.to_string())),
    |_, b| format!("({})", join(b, " ", |_, c| c.to_string())),
    |_, b| format!("{{{}, }}", join(b, ", ", |_, c| c.to_string())),
    |_, b| format!("[{}]", join(b, ", ", |_, c| (c - 1).to_string())),
    |_, b| format!("[{}]", join(b, " ", |_, c| format!("{:2}.", c - 1))),
    |_, b| format!("[{}]", join(b, ", ", |_, c| format!("{c}.0"))),
    |_, b| grid(b, ["'Q'", "' '", " "], |_, row| format!(" [{row}]")),
    |_, b| format!("['{}']", join(b, "', '", |_, c| c.to_string())),
    |_, b| join(b, "", |_, c| format!("{c} ")),
    |_, b| join(b, ",", |_, c| c.to_string()),
    |i, b| {
        format!("Solución {i}: {} y {}.", join(&b[..b.len() - 1], ", ", |_, c| c.to_string()), b[b.len() - 1])
    },
    |_, b| join(b, "\t", |_, c| (c - 1).to_string()),
    |_, b| join(b, "", |_, c| format!("{c:3}")),
    |_, b| format!("| {} |", join(b, " | ", |_, c| c.to_string())),
    |i, b| format!("{i}: {}", join(b, " ", |_, c| c.to_string())),
    |i, b| format!("{i}. {}", join(b, " ", |_, c| c.to_string())),
    |i, b| format!("Solution #{i} = ({})", join(b, ", ", |_, c| c.to_string())),
    |i, b| format!("{} | {i} | {}", b.len(), join(b, "", |_, c| format!("{c:3}"))),
    |_, b| join(b, "", |r, c| format!("{} {c} ", r + 1)),
    |i, b| format!("{i}) {}", join(b, ", ", |r, c| format!("{r}, {}", c - 1))),
    |_, b| join(b, "\t", |r, c| format!("{r}\t{}", c - 1)),
    |_, b| format!("Placement:\n{}", join(b, "\n", |r, c| format!("{} rank <--- {c} file", r + 1))),
    |_, b| join(b, "\n", |r, c| format!("{} <===== {c}", r + 1)),
    |_, b| join(b, "\n", |r, c| format!("{r} ------> {}", c - 1)),
    |_, b| join(b, "\n", |r, c| format!("{r} → {}", c - 1)),
    |_, b| join(b, "\n", |r, c| format!("Dame {} ⟵⟵⟵⟵ {c}", r + 1)),
    |_, b| join(b, "\n", |r, c| format!("Queen {} ........ {c}", r + 1)),
    |_, b| join(b, "\n", |r, c| format!("{} ----- {c}", r + 1)),
    |_, b| join(b, "\n", |r, c| format!("Reina {} en la columna {c}", r + 1)),
    |_, b| join(b, "\n", |r, c| format!("第{}行 第{c}列", r + 1)),
    |_, b| join(b, "\n", |r, c| format!("board[{r}] = {}", c - 1)),
    |_, b| join(b, "\n", |r, c| format!("x = {r}, y = {}", c - 1)),
    |_, b| format!("Row\tColumn\n{}", join(b, "\n", |r, c| format!("{}\t{c}", r + 1))),
    |_, b| join(b, " ", |r, c| format!("Q{}: ({},{c})", r + 1, r + 1)),
    |_, b| join(b, ", ", |r, c| format!("Queen {} at ({r}, {})", r + 1, c - 1)),
    |_, b| format!("[0, {}]", join(b, ", ", |_, c| c.to_string())),
    |_, b| grid(b, ["Q", "null", " "], |_, row| row),
    |_, b| join(b, "\n", |r, c| format!("Q{} - - - > {c}", r + 1)),
    |_, b| format!("[{}]", join(b, ", ", |_, c| format!("np.int64({})", c - 1))),
    |_, b| grid(b, ["1.0", "0.0", " "], |_, row| row),
    |_, b| grid(b, ["Q", ".", " "], |r, row| format!("{row}  -> {}", b[r])),
    |_, b| "\n".to_owned() + &grid(b, ["Q ", ".", ""], |_, row| row),
    |_, b| "\n".to_owned() + &grid(b, ["Q", "- ", ""], |_, row| row),
    |_, b| join(b, " -> ", |_, c| c.to_string()),
    |_, b| grid(b, ["1", "0", " "], |r, row| format!("{row} <- row {}", r + 1)),
    |_, b| format!("  {}\n", letters(b)) + &grid(b, ["Q", ".", " "], |r, row| format!("{} {row}", r + 1)),
    |_, b| format!("{}\n", letters(b)) + &grid(b, ["Q", "-", " "], |_, row| row),
    |_, b| {
        format!("# {}\n", join(b, " ", |r, _| r.to_string()))
            + &grid(b, ["Q", ".", " "], |r, row| format!("{r} {row}"))
    },
    |_, b| grid(b, ["Q", ".", " "], |r, row| format!("{} {row}", (b'A' + r as u8) as char)),
    |_, b| grid(b, ["1", "0", " "], |_, row| row + " "),
    |_, b| grid(b, ["1", "0", " "], |_, row| row).trim_end().to_owned(),
    |_, b| grid(b, ["1", "0", "\t"], |_, row| row + "\n") + "\n",
    |_, b| grid(b, ["1", "0", ""], |_, row| row),
    |_, b| grid(b, ["1", "0", " "], |_, row| row).replace('\n', " "),
    |_, b| grid(b, ["2", "0", "   "], |_, row| row),
    |_, b| grid(b, ["0", ".", "|"], |r, row| format!("{r} |{row}|")),
    |i, b| format!("第{i}种解法:\n") + &grid(b, ["1", "0", " "], |_, row| row),
    |_, b| join(b, "\n", |r, c| format!("\tRow {} <---> Column {c}", r + 1)),
    |_, b| grid(b, ["1", "0", ",  "], |_, row| format!("{{ {row}}}")),
    |_, b| grid(b, ["\x1b[32m1\x1b[0m", "0", " | "], |_, row| format!("| {row} |")),
    |_, b| grid(b, ["Q", ".", " "], |_, row| row),
    |_, b| grid(b, ["Q", "-", ""], |_, row| row) + &"-".repeat(b.len()),
    |_, b| grid(b, ["Q", "X", " "], |_, row| row) + "==========",
    |_, b| grid(b, ["X", "O", " "], |_, row| row),
    |_, b| grid(b, ["Q", "*", "\t"], |_, row| row),
    |_, b| grid(b, ["Q", "=", " "], |_, row| row),
    |_, b| {
        "\n".to_owned() + &grid(b, ["X |", "  |", ""], |_, row| format!("{row}\n{}", "---".repeat(b.len())))
    },
    |_, b| "\n".to_owned() + &grid(b, ["| Q ", "|   ", ""], |_, row| row),
    |_, b| "\n".to_owned() + &grid(b, ["Q", " ", " | "], |_, row| row),
    |_, b| grid(b, ["Q", "_", " "], |r, row| row.replace('Q', &(r + 1).to_string())),
    |_, b| grid(b, ["Q", ".", " "], |r, row| row.replace('Q', &r.to_string())),
    |_, b| grid(b, ["♛", "□", " "], |_, row| row),
    |_, b| grid(b, ["[Q]", "[ ]", ""], |_, row| row),
    |_, b| grid(b, ["_Q_", "___", "|"], |_, row| format!("|{row}|")),
    |_, b| grid(b, ["True", "False", ", "], |_, row| format!("[{row}]")),
    |_, b| grid(b, ["'Q'", "'0'", ", "], |_, row| format!("[{row}]")),
    |_, b| grid(b, [" Q ", "   ", "|"], |_, row| format!("+{}\n|{row}|", "---+".repeat(b.len()))),
    |_, b| grid(b, ["X", ".", "  "], |r, row| format!("{}  {row}", r + 1)),
    |_, b| grid(b, ["X", "0", " "], |r, row| format!("{row} {}", b.len() - r)),
    |_, b| {
        format!("  {}\n", join(b, " ", |r, _| r.to_string()))
            + &grid(b, ["1", "0", " "], |r, row| format!("{r} {row}"))
    },
    |_, b| {
        grid(b, ["Q", ".", " "], |r, row| format!("{0} | {row} | {0}", r + 1))
            + &join(b, " ", |r, _| ((b'a' + r as u8) as char).to_string())
    },
    |i, b| format!("Board {i}\n") + &grid(b, ["1", "0", " "], |r, row| format!("Row {r}: {row}")),
    |_, b| format!("[{}]", grid(b, ["1", "0", ", "], |_, row| format!("[{row}],")).replace('\n', " ")),
    |_, b| format!("[{}]", grid(b, ["Q", ".", ""], |_, row| format!("'{row}',")).replace('\n', " ")),
];

pub const PROMPTS: [&str; 12] = [
    "Enter number of queens :- ",
    "Enter N ",
    "Enter number of queens (max 10) ",
    "Enter the number of queens... ",
    "Board size you want: ",
    "Size should be 1-20: ",
    "",
    "Pick 1 to 20: ",
    "Enter n (1-20): ",
    "How many queens? ",
    "CS 241 Homework 2, 24/09/2008\nBoard size:\n",
    "Enter the number of queens\n",
];

pub fn write(style: usize, boards: &[Vec<u8>]) -> String {
    boards.iter().enumerate().map(|(i, board)| STYLES[style](i + 1, board) + "\n").collect()
}
