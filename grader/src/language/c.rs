//! C. `native` builds it.

use std::time::Duration;

use super::RuntimeErrorKind::MissingLibrary;
use super::spec::Pattern;
use super::{Feature, Sample, Spec, Syntax, ToolSpec, Words, native};
use crate::build::MAKE;
use crate::run::Tool;

pub const COMPILER: ToolSpec =
    ToolSpec { names: &["gcc", "cc", "clang"], package: "gcc", versioned_packages: Some("gcc-[0-9]+") };

pub static SPEC: Spec = Spec {
    name: "C",
    extensions: &["c", "h"],
    signature: Pattern::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*[<"][\w/]+\.h[>"]"#),
    syntax: &SYNTAX,
    words: WORDS,
    repair: native::repair,
    programs: native::programs,
    may_join: native::may_join,
    tools: &[COMPILER, MAKE],
    build: native::build,
    driver: Some(native::driver),
    sanitized: Some(native::sanitized),
    size_from_environment: None,
    features: &[
        Feature { since: (13, 0), complaint: r"[‘'](nullptr|constexpr|typeof_unqual)[’']" },
        Feature { since: (14, 0), complaint: r"stdbit\.h|stdckdint\.h|_BitInt" },
    ],
    samples: &[
        Sample { title: "C", files: &[("a.c", PLAIN)], is_sanitized: false, package: "libc6-dev" },
        Sample { title: "OpenMP", files: &[("a.c", OPENMP)], is_sanitized: false, package: "gcc" },
        Sample { title: "sanitizers", files: &[("a.c", PLAIN)], is_sanitized: true, package: "gcc" },
    ],
    start_up: Duration::ZERO,
    uncaught: Pattern::new(r"(error while loading shared libraries: .*|version `\w+_[0-9.]+' not found)"),
    error_kinds: &[(MissingLibrary, &["shared libraries", "' not found"])],
    innermost_frame_is_last: false,
};

/// The headers that other systems' standard headers bring along, with the names that students use from them.
pub const HEADERS: [(&str, &str); 2] = [
    ("limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX ULONG_MAX LLONG_MAX CHAR_BIT"),
    ("stdint.h", "uint8_t uint16_t uint32_t uint64_t int64_t SIZE_MAX"),
];

pub const SYNTAX: Syntax = Syntax {
    grammar: || tree_sitter_c::LANGUAGE.into(),
    highlights: &[tree_sitter_c::HIGHLIGHT_QUERY],
    functions: &["function_definition"],
    lambdas: &[],
    classes: &["struct_specifier"],
    namespaces: &[],
    loops: &["for_statement", "while_statement", "do_statement"],
    bindings: &["init_declarator", "preproc_def", "enumerator"],
    assignments: &["assignment_expression"],
    declarations: &["declaration", "field_declaration"],
    names: &["identifier", "field_identifier", "type_identifier"],
    calls: &["call_expression"],
    integers: &["number_literal"],
    lists: &["initializer_list"],
    strings: &["string_literal"],
    operations: &["binary_expression", "assignment_expression"],
    conditionals: &["conditional_expression"],
    imports: &["preproc_include"],
    is_typed: true,
    capitals_are_constant: false,
    is_all_in_classes: false,
};

pub const WORDS: Words = Words {
    input: &["scanf", "scanf_s", "getchar", "gets", "gets_s", "stdin", "read", "getopt"],
    arguments: &["argv", "args"],
    first_argument: &["argv[1]"],
    second_argument: &["argv[2]", "args[2]"],
    files: &["fopen", "fopen_s", "freopen", "open"],
    buffers: &["setvbuf"],
    parallel: &["omp_", "thread", "thrd_", "parallel", "fork", "cilk", "mpi_"],
    statement_end: ';',
};

/// The flags to try in turn. Most courses teach C17, in which `bool` is still a name that a student may define.
pub fn dialects(compiler: &Tool) -> Vec<Vec<&'static str>> {
    let with_leniency = |flags: &[&'static str]| [flags, &["-fcommon"], leniency(compiler)].concat();
    vec![with_leniency(&["-std=gnu17"]), with_leniency(&["-std=gnu2x", "-include", "stdbool.h"])]
}

/// Newer compilers made errors of what the courses' compilers only warn of.
pub fn leniency(compiler: &Tool) -> &'static [&'static str] {
    match compiler.release() {
        _ if native::is_clang(compiler) => &[
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
            "-Wno-error=incompatible-pointer-types",
            "-Wno-error=int-conversion",
            "-Wno-error=return-type",
            "-Wno-error=return-mismatch",
            "-Wno-unknown-warning-option",
        ],
        (14.., _) => &["-fpermissive"],
        _ => &[],
    }
}

const PLAIN: &str = "#include <stdio.h>\nint main(void) { puts(\"92\"); }";
const OPENMP: &str = "#include <omp.h>\n#include <stdio.h>
int main(void) { printf(\"%d\\n\", 91 + omp_get_num_threads()); }";
