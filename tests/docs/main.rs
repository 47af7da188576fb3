//! Runs the examples in the manual, and checks its links.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, iter, thread};

use assert_cmd::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([Path::new(ROOT).join("README.md")]).collect()
}

/// Each `$ command` in a console block, with the lines shown under it and its exit status. That is 0, unless
/// `$ echo $?` follows with another.
fn examples(page: &str) -> Vec<(&str, Vec<&str>, i32)> {
    let mut examples: Vec<(&str, Vec<&str>, i32)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        let mut lines = block.lines().take_while(|line| !line.starts_with("```"));
        while let Some(line) = lines.next() {
            match line.strip_prefix("$ ") {
                Some("echo $?") => examples.last_mut().unwrap().2 = lines.next().unwrap().parse().unwrap(),
                Some(command) => examples.push((command, Vec::new(), 0)),
                None => examples.last_mut().expect("a console block starts with a command").1.push(line),
            }
        }
    }
    examples
}

/// Times and protections differ from machine to machine, and `…` stands for lines left out.
fn steady(line: &str) -> Option<&str> {
    let line = line.split("  cpu ").next().unwrap().trim_end();
    (!line.is_empty() && line.trim() != "…" && !line.starts_with("Protections")).then_some(line)
}

/// Returns how many there are.
fn run_examples(page: &Path) -> usize {
    let programs = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut run = 0;
    let folder = tempfile::tempdir().unwrap();
    Command::new("cp").arg("-R").arg(Path::new(ROOT).join("fixtures")).arg(folder.path()).assert().success();
    std::os::unix::fs::symlink(Path::new(ROOT).join("grader"), folder.path().join("grader")).unwrap();
    for (command, shown, status) in examples(&fs::read_to_string(page).unwrap()) {
        let output = Command::new("sh")
            .args(["-c", command])
            .env("PATH", &path)
            .current_dir(&folder)
            .output()
            .unwrap();
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let context = format!("{}: $ {command}\n{stdout}{stderr}", page.display());
        assert_eq!(output.status.code(), Some(status), "{context}");
        if command.contains("grader") {
            for line in shown.iter().copied().filter_map(steady) {
                assert!(
                    stdout.lines().chain(stderr.lines()).filter_map(steady).any(|own| own == line),
                    "no line {line:?} in {context}"
                );
            }
        } else {
            assert_eq!(stdout.trim_end(), shown.join("\n").trim_end(), "{context}");
        }
        run += 1;
    }
    run
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let pages = Mutex::new(pages());
    let work =
        || iter::from_fn(|| pages.lock().unwrap().pop()).map(|page| run_examples(&page)).sum::<usize>();
    let run: usize = thread::scope(|scope| {
        [scope.spawn(work), scope.spawn(work)].map(|it| it.join().unwrap()).iter().sum()
    });
    assert!(run > 20, "only {run} examples were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2));
        for link in
            prose.flat_map(|part| part.split("](").skip(1)).map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.contains("://") || page.parent().unwrap().join(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn every_help_page_has_examples() {
    for program in [env!("CARGO_BIN_EXE_grader"), env!("CARGO_BIN_EXE_nqueens")] {
        let help = |words: &[&str]| {
            String::from_utf8(Command::new(program).args(words).arg("--help").output().unwrap().stdout)
                .unwrap()
        };
        let top = help(&[]);
        let listed =
            top.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
        for page in listed.filter(|&name| name != "help").map(|name| help(&[name])).chain([top.clone()]) {
            assert!(page.contains("Example"), "{page}");
        }
    }
}

/// `cargo install --git` searches the whole repository, and stops if it finds a second package with a program.
#[test]
fn no_sample_submission_is_a_cargo_package() {
    let files = walkdir::WalkDir::new(Path::new(ROOT).join("fixtures")).into_iter().map(Result::unwrap);
    let manifests: Vec<_> = files.filter(|file| file.file_name() == "Cargo.toml").collect();
    assert!(manifests.is_empty(), "rename to Cargo.toml.fixture: {manifests:?}");
}
