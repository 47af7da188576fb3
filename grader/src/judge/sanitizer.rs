//! What AddressSanitizer and UBSan report.

use std::sync::LazyLock;

use regex::Regex;

use super::Observation;
use crate::finding::{Detail, Fault, Finding, Verdict};
use crate::source::{SourceFile, first_location};
use crate::text;

pub struct Report {
    pub finding: Finding,
    /// It went past the end of an array.
    pub is_overflow: bool,
    pub is_out_of_stack: bool,
}

pub fn report(seen: &Observation, sources: &[SourceFile]) -> Option<Report> {
    let stderr = String::from_utf8_lossy(&seen.outcome.stderr.tail(1 << 16)).into_owned();
    let (start, marker) = ["runtime error: ", "ERROR: AddressSanitizer: "]
        .into_iter()
        .find_map(|marker| Some((stderr.find(marker)?, marker)))?;
    let what = stderr[start + marker.len()..].lines().next()?.split(" on ").next()?.trim();
    let from_line = &stderr[stderr[..start].rfind('\n').map_or(0, |at| at + 1)..];
    let location = first_location(from_line, sources);
    let source_line = location.as_ref().and_then(|location| {
        let source = sources.iter().find(|source| source.name() == location.file)?;
        Some(source.text.lines().nth(location.line.checked_sub(1)?)?.trim())
    });
    let subject = location.as_ref().map_or_else(|| "The program".to_owned(), ToString::to_string);
    let mut finding = Finding::new(Verdict::Crash, format!("{subject} {}.", in_plain_words(what)))
        .because(source_line.is_some_and(scans_into_a_value).then_some(Fault::MissingAmpersand));
    if let Some(location) = location {
        finding = finding.with(source_line.map(|line| Detail::text(location.to_string(), line))).at(location);
    }
    Some(Report {
        finding,
        is_overflow: what.contains("buffer-overflow") || what.contains("out of bounds"),
        is_out_of_stack: what.contains("stack-overflow"),
    })
}

/// What went wrong, to follow the name of a source line. `what` is the sanitizer's own name for it.
fn in_plain_words(what: &str) -> String {
    const MEANINGS: &[(&[&str], &str)] = &[
        (
            &["buffer-overflow", "buffer-underflow", "container-overflow", "insufficient space"],
            "reads or writes outside an array",
        ),
        (&["use-after-free"], "uses memory after freeing it"),
        (&["use-after-return", "use-after-scope"], "uses a local variable that no longer exists"),
        (&["double-free"], "frees the same memory twice"),
        (&["attempting free", "bad-free"], "frees memory that did not come from malloc or new"),
        (
            &["alloc-dealloc-mismatch", "new-delete-type-mismatch"],
            "frees memory in the wrong way: malloc goes with free, new with delete, and new[] with delete[]",
        ),
        (&["stack-overflow"], "recurses too deeply, or has a very large local array"),
        (&["SEGV", "misaligned"], "reads or writes through a bad pointer"),
        (&["null pointer"], "uses a null pointer"),
        (&["division by zero", "FPE"], "divides by zero"),
        (&["end of a value-returning function"], "starts a function that can end without returning a value"),
        (&["not a valid value"], "reads a variable that was never given a value"),
        (&["variable length array"], "makes an array whose size is zero or negative"),
    ];
    static INDEX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"index (-?\d+) out of bounds(?: for type '[^\[]*\[(\d+)\])?").expect("a valid pattern")
    });
    let (index, what) = (INDEX.captures(what), text::clip(what, 160));
    match (index, MEANINGS.iter().find(|(signs, _)| signs.iter().any(|sign| what.contains(sign)))) {
        (Some(index), _) => match index.get(2) {
            Some(length) => format!(
                "uses index {} of an array that has {} elements, numbered from 0",
                &index[1],
                length.as_str()
            ),
            None => format!("uses index {}, which is outside its array", &index[1]),
        },
        (_, Some((_, meaning))) => (*meaning).to_owned(),
        _ if what.contains("overflow") => {
            format!(
                "computes a number that is too large for its type, perhaps from a variable that was never set ({what})"
            )
        }
        _ if what.contains("shift") => format!("shifts bits in a way that has no defined result ({what})"),
        _ => format!("does something that has no defined result ({what})"),
    }
}

/// Whether the line is like `scanf("%d", n)`.
fn scans_into_a_value(line: &str) -> bool {
    static SCANF: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"scanf\s*\([^&]*"\s*%l*[diu]\s*"\s*,\s*\w+\s*\)"#).expect("a valid pattern")
    });
    SCANF.is_match(line)
}
