//! Drivers for functions in C and C++. A driver includes the student's file, which reaches static functions too.

use std::fmt::Write;
use std::path::Path;

use super::{Units, include, link};
use crate::assignment::RequiredFunction;
use crate::build::{Argument, Built, Call, Entry, Layout, POSITIONS_FUNCTIONS, Project, Reply, ours};
use crate::error::Error;
use crate::finding::{Finding, Verdict};
use crate::language::Language;
use crate::source::{Parameter, SourceFile};

pub const RENAMED_MAIN: &str = "grader_student_main";
const COORDS_FUNCTIONS: [&str; 6] =
    ["getint", "getsize", "init_board", "print_board", "check_board", "solve"];

pub fn driver(project: &Project, call: &Call) -> Result<Built, Error> {
    driver_with(project, call, &[])
}

/// One compile serves all of a file's functions that the handout asks for, unless one of them cannot be called.
pub fn driver_with(project: &Project, call: &Call, flags: &[&str]) -> Result<Built, Error> {
    let entries = project.functions_beside(call.entry, &POSITIONS_FUNCTIONS);
    let calls: Vec<Call> = entries.iter().filter_map(|entry| project.call(entry).ok()).collect();
    let calls: Vec<&Call> = calls.iter().filter(|call| adapter_macros(call, 0).is_some()).collect();
    let is_shared = calls.len() > 1 && calls.iter().any(|other| other.entry.name == call.entry.name);
    if is_shared && call.reply == Reply::Line {
        match driver_of(project, call, &calls, flags)? {
            Err(failure) if blames_driver(&failure) => {}
            built => return Ok(built),
        }
    }
    let built = driver_of(project, call, &[call], flags)?;
    Ok(built.map_err(|failure| if blames_driver(&failure) { call.uncallable() } else { failure }))
}

/// A driver that holds all of `calls`, and is started for `chosen`.
fn driver_of(project: &Project, chosen: &Call, calls: &[&Call], flags: &[&str]) -> Result<Built, Error> {
    let body = match chosen.reply {
        Reply::Line => include_str!("../support/adapter.c"),
        Reply::Boards => include_str!("../support/boards.c"),
    };
    let mut text = inclusion(chosen.source);
    for (place, call) in calls.iter().enumerate() {
        let Some(macros) = adapter_macros(call, place) else { return Ok(Err(call.uncallable())) };
        text += &[&macros, include_str!("../support/object.h"), body].concat();
        let names = macros.lines().filter_map(|line| line.split([' ', '(']).nth(1));
        text.extend(names.map(|name| format!("#undef {name}\n")));
    }
    let mut units = Vec::new();
    if chosen.reply == Reply::Line {
        let adapters: String = (0..calls.len()).map(|place| format!("grader_adapter_{place}, ")).collect();
        let _ = writeln!(
            text,
            "const char *(*grader_adapters[])(int, int, int, long *, long long *) = {{{adapters}}};"
        );
        units.push(("calls", include_str!("../support/calls.c").to_owned()));
    }
    units.insert(0, ("adapter", text));
    let place = calls.iter().position(|call| call.entry.name == chosen.entry.name).unwrap_or(0);
    let built = link_driver(project, chosen.entry, &units, flags)?;
    Ok(built.map(|program| program.with_argument(place.to_string())))
}

impl Project<'_> {
    /// A driver for one of the C functions that the `coords` handout declares. It fails as a wrong answer where the
    /// signature is not the handout's.
    pub fn handout_driver(&self, entry: &Entry, required: RequiredFunction) -> Result<Built, Error> {
        let (source, function) = (&self.sources[entry.source], self.function_of(entry));
        let link = |functions: &[(&str, &str)]| {
            let mut text = inclusion(source);
            text.extend(
                functions
                    .iter()
                    .map(|(role, name)| format!("#define GRADER_{} {name}\n", role.to_uppercase())),
            );
            if source.functions.iter().any(|other| other.name == "init_board" && other.parameters.len() == 2)
            {
                text.push_str("#define GRADER_CAN_INIT\n");
            }
            text.push_str(include_str!("../support/handout.c"));
            let built = link_driver(self, entry, &[("handout", text)], &[])?;
            Ok::<_, Error>(built.map(|program| program.with_argument(required.name().to_owned())))
        };
        // One compile serves all that have the handout's names, unless one of them has another signature.
        let is_defined = |name: &&str| source.functions.iter().any(|other| other.name == *name);
        let all: Vec<_> = COORDS_FUNCTIONS.into_iter().filter(is_defined).map(|name| (name, name)).collect();
        let own = (required.name(), function.name.as_str());
        let shared = all.contains(&own).then(|| link(&all)).transpose()?;
        let built = match shared.filter(|built| !built.as_ref().is_err_and(|failure| blames_driver(failure)))
        {
            Some(built) => built,
            None => link(&[own])?,
        };
        let unlike = || {
            Finding::wrong(format!("{} cannot be called as the handout declares it.", function.name))
                .at(source.at(function.line))
        };
        Ok(built.map_err(|failure| if blames_driver(&failure) { Box::new(unlike()) } else { failure }))
    }
}

fn link_driver(
    project: &Project,
    entry: &Entry,
    units: &[(&str, String)],
    flags: &[&str],
) -> Result<Built, Error> {
    let source = &project.sources[entry.source];
    let access: &[&str] = if source.language == Language::Cpp { &["-fno-access-control"] } else { &[] };
    link(project, entry, &Units::of(source, units), &[flags, access].concat())
}

/// The student's own file compiled, and the grader's call of it did not.
fn blames_driver(failure: &Finding) -> bool {
    failure.verdict == Verdict::BuildError
        && failure.location.as_ref().is_some_and(|place| Path::new(&place.file).starts_with(ours("")))
}

fn inclusion(source: &SourceFile) -> String {
    format!("#define main {RENAMED_MAIN}\n{}#undef main\n", include(source))
}

/// What a driver needs to know of a signature; none where it is of no known shape.
fn adapter_macros(call: &Call, place: usize) -> Option<String> {
    let Call { source, function, .. } = call;
    let mut macros = format!(
        "#define GRADER_ADAPTER grader_adapter_{place}\n#define GRADER_OBJECT grader_object_{place}\n"
    );
    let mut arguments = Vec::new();
    for &(parameter, argument) in &call.arguments {
        arguments.push(match argument {
            Argument::Board => {
                let _ = writeln!(macros, "#define GRADER_BOARD {}", board_declaration(parameter)?);
                "grader_board"
            }
            Argument::Size => "grader_n",
            Argument::Unused if source.language == Language::Cpp => "{}",
            Argument::Unused => "0",
            Argument::Result if parameter.dimensions() == 1 => "&grader_count",
            Argument::Result => "&grader_heights",
        });
    }
    let cell = if Layout::of(source, function) == Layout::Grid { "[row][column]" } else { "[column]" };
    let _ = writeln!(macros, "#define GRADER_CELL(board, row, column) (board){cell}");
    // A function without n may read it from a global.
    let is_size =
        |name: &&String| ["n", "size", "boardsize", "board_size"].contains(&name.to_lowercase().as_str());
    let sizes = source.globals.iter().filter(is_size).filter(|_| arguments != ["grader_n"]);
    let settings: String = sizes.map(|name| format!("{name} = grader_n; ")).collect();
    let callee = match &function.scope[..] {
        class if function.is_method && !function.is_static => {
            let _ = writeln!(macros, "#define GRADER_CLASS {}", class.join("::"));
            format!("GRADER_OBJECT(grader_n, 0)->{}", function.name)
        }
        scope => scope.iter().chain([&function.name]).cloned().collect::<Vec<_>>().join("::"),
    };
    let returns = match function.returns.as_str() {
        "void" => "VOID",
        pointer if pointer.contains('*') => "POINTER",
        container if container.contains('<') => "CONTAINER",
        _ => "NUMBER",
    };
    let _ = writeln!(macros, "#define GRADER_SET_GLOBALS {settings}\n#define GRADER_RETURNS_{returns}");
    let _ = writeln!(macros, "#define GRADER_CALL {callee}({})", arguments.join(", "));
    Some(macros)
}

/// A declaration of `grader_board` that can be passed as this parameter.
fn board_declaration(parameter: &Parameter) -> Option<String> {
    let text = parameter.text.replace(['\n', '\r'], " ").replace("const ", " ");
    let name_at = text.rfind(&parameter.name).filter(|_| !parameter.name.is_empty())?;
    let name_at = text[..text.find('[').unwrap_or(text.len())].rfind(&parameter.name).unwrap_or(name_at);
    let (kind, suffix) =
        (text[..name_at].trim_end_matches(['&', ' ']), &text[name_at + parameter.name.len()..]);
    let element = kind.trim_end_matches(['*', ' ']);
    if ["char", "string"].iter().any(|letters| element.contains(letters)) {
        return None;
    }
    Some(match (parameter.dimensions(), suffix.rsplit_once('[')) {
        (1, _) if kind.contains("vector") => format!("{kind} grader_board(grader_columns)"),
        (2, _) if kind.matches("vector").count() == 2 => {
            format!("{kind} grader_board(grader_rows, {kind}::value_type(grader_columns))")
        }
        _ if kind.contains('<') => return None,
        (1, _) => format!("{element} grader_store[256] = {{0}}, *grader_board = grader_store"),
        (2, Some((_, width))) if !kind.contains('*') => {
            let width = width.trim_end_matches([']', ' ']);
            let is_fixed = width.parse::<usize>().is_ok() || width.len() > 1 || width != width.to_lowercase();
            format!(
                "{element} grader_board[64][{}]; __builtin_memset(grader_board, 0, sizeof grader_board)",
                if is_fixed { width } else { "grader_n" }
            )
        }
        (2, _) => format!(
            "{element} grader_store[64][64] = {{{{0}}}}, *grader_starts[64], **grader_board = grader_starts; \
             for (grader_row = 0; grader_row < 64; grader_row++) grader_starts[grader_row] = grader_store[grader_row]"
        ),
        _ => return None,
    })
}
