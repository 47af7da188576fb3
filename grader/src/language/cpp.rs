//! C++. `native` builds it.

use std::time::Duration;

use super::RuntimeErrorKind::{IndexOutOfRange, OutOfMemory};
use super::spec::Pattern;
use super::{Feature, Sample, Spec, Syntax, ToolSpec, Words, c, native};
use crate::run::Tool;

pub const COMPILER: ToolSpec = ToolSpec {
    names: &["g++", "c++", "clang++"],
    package: "g++",
    versioned_packages: Some("g[+][+]-[0-9]+"),
};

pub static SPEC: Spec = Spec {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "cp", "C", "hpp", "hh", "hxx", "h++"],
    signature: Pattern::new(
        r"(?m)^[ \t]*(#[ \t]*include[ \t]*<([a-z_]+|bits/stdc\+\+\.h)>|using namespace \w+;|public:)",
    ),
    syntax: &Syntax {
        grammar: || tree_sitter_cpp::LANGUAGE.into(),
        highlights: &[tree_sitter_c::HIGHLIGHT_QUERY, tree_sitter_cpp::HIGHLIGHT_QUERY],
        lambdas: &["lambda_expression"],
        classes: &["class_specifier", "struct_specifier"],
        namespaces: &["namespace_definition"],
        loops: &["for_statement", "while_statement", "do_statement", "for_range_loop"],
        names: &["identifier", "field_identifier", "type_identifier", "namespace_identifier"],
        calls: &["call_expression", "new_expression"],
        ..c::SYNTAX
    },
    words: Words {
        input: &["cin", "scanf", "scanf_s", "getchar", "gets", "gets_s", "stdin", "read", "getopt"],
        files: &["ifstream", "ofstream", "fstream", "fopen", "fopen_s", "freopen", "open"],
        buffers: &["sync_with_stdio", "setvbuf"],
        parallel: &[
            "omp_",
            "thread",
            "tbb",
            "parallel",
            "async",
            "fork",
            "execut",
            "concurrent",
            "cilk",
            "mpi_",
        ],
        ..c::WORDS
    },
    repair: native::repair,
    programs: native::programs,
    may_join: native::may_join,
    tools: &[COMPILER],
    build: native::build,
    driver: Some(native::driver),
    sanitized: Some(native::sanitized),
    size_from_environment: None,
    features: &[
        Feature { since: (10, 0), complaint: r"\b(ranges|span|bit|concepts|numbers)'?(: No such| file not)" },
        Feature {
            since: (11, 0),
            complaint: r"\b(barrier|latch|semaphore|syncstream)'?(: No such| file not)",
        },
        Feature { since: (13, 0), complaint: r"\b(format|expected|stdfloat)'?(: No such| file not)" },
        Feature {
            since: (13, 0),
            complaint: r"[‘'](format|zip|enumerate|fold_left)[’'] (is not a member|in namespace)",
        },
        Feature { since: (14, 0), complaint: r"\b(print|generator)'?(: No such| file not)" },
        Feature {
            since: (14, 0),
            complaint: r"[‘'](print|println|to)[’'] (is not a member of|in namespace) [‘']std",
        },
        Feature { since: (14, 0), complaint: r"expected identifier before [‘']this[’']" },
        Feature {
            since: (16, 0),
            complaint: r"\b(flat_map|flat_set|mdspan)'?(: No such| file not)|import std;",
        },
    ],
    samples: &[
        Sample { title: "C++", files: &[("a.cpp", PLAIN)], is_sanitized: false, package: "g++" },
        Sample { title: "TBB", files: &[("a.cpp", TBB)], is_sanitized: false, package: "libtbb-dev" },
    ],
    start_up: Duration::ZERO,
    uncaught: Pattern::new(
        r"terminate called after throwing an instance of '(.*)'(?:\s+what\(\): *(.+))?|terminating (?:with|due to) uncaught exception of type (.+)",
    ),
    error_kinds: &[(OutOfMemory, &["bad_alloc"]), (IndexOutOfRange, &["_M_range_check", "basic_string::at"])],
    innermost_frame_is_last: false,
};

pub const USUAL_DIALECT: &str = "-std=gnu++17";

/// The flags to try in turn. C++17 added names, such as `byte` and `size`, that older programs use for their own.
pub fn dialects(compiler: &Tool) -> Vec<Vec<&'static str>> {
    // Clang refuses what gcc only warns of.
    let leniency = native::is_clang(compiler).then_some("-Wno-c++11-narrowing");
    let dialects = [USUAL_DIALECT, newest_dialect(compiler), "-std=gnu++11"];
    dialects.map(|dialect| [dialect].into_iter().chain(leniency).collect()).into()
}

pub fn newest_dialect(compiler: &Tool) -> &'static str {
    let has_cpp_23 = compiler.release().0 >= if native::is_clang(compiler) { 13 } else { 11 };
    if has_cpp_23 { "-std=gnu++2b" } else { "-std=gnu++2a" }
}

/// Headers that another library's headers bring along, each with the names that show it to be needed.
pub const HEADERS: [(&str, &str); 28] = [
    ("cstdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"),
    ("climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX CHAR_BIT"),
    ("cstring", "memset memcpy memcmp strlen strcmp strcpy"),
    ("cstdlib", "abs atoi exit malloc calloc free rand srand system"),
    ("cstdio", "printf scanf puts getchar"),
    ("cmath", "fabs pow sqrt ceil floor log2"),
    ("ctime", "clock clock_t time CLOCKS_PER_SEC"),
    (
        "algorithm",
        "sort find reverse count_if all_of any_of next_permutation max_element min_element shuffle",
    ),
    ("numeric", "accumulate iota"),
    ("limits", "numeric_limits"),
    ("string", "string to_string stoi"),
    ("vector", "vector"),
    ("array", "array"),
    ("functional", "function mem_fn bind ref cref"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("chrono", "chrono"),
    ("bitset", "bitset"),
    ("atomic", "atomic atomic_int"),
    ("mutex", "mutex lock_guard unique_lock"),
    ("condition_variable", "condition_variable"),
    ("thread", "thread this_thread"),
    ("tuple", "tuple tie make_tuple"),
    ("utility", "exchange"),
    ("optional", "optional nullopt"),
    ("unordered_map", "unordered_map"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("stdexcept", "runtime_error invalid_argument out_of_range"),
    ("cassert", "assert"),
];

const PLAIN: &str = "#include <iostream>\nint main() { std::cout << 92 << std::endl; }";
const TBB: &str = "#include <cstdio>\n#include <tbb/task_group.h>
int main() { tbb::task_group tasks; tasks.run([] { std::puts(\"92\"); }); tasks.wait(); }";
