//! Grading time beside an earlier release, on classes with the programs that make grading slow.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::measure::{Cost, GRADER, cost, figure, heading, target};

#[derive(clap::Args)]
#[group(id = "release-options")]
pub struct Args {
    /// The `grader` of an earlier release
    #[arg(long, value_name = "PROGRAM")]
    earlier_grader: Option<PathBuf>,
    /// A folder of `positions` submissions to grade in place of the samples
    #[arg(long, value_name = "DIR")]
    positions_class: Option<PathBuf>,
}

/// Half of the class is plain. The rest sweep, show a menu, fix their size, sleep or never end.
const MIXED: [&str; 10] = [
    "count/right.cpp",
    "count/no-symmetry.cpp",
    "count/reads-stdin.cpp",
    "count/doubled-middle.cpp",
    "count/missing-middle.cpp",
    "count/own-loop.cpp",
    "count/constant-size.cpp",
    "count/menu.c",
    "hard/sleeps",
    "hard/loops",
];
const POSITIONS: [&str; 4] = [
    "hard/part4-behind-long-loop",
    "hard/menu-reruns-long-count",
    "hard/fixed-size-per-part",
    "hard/near-miss-earns-nothing",
];

pub fn run(args: &Args) {
    heading("Beside an earlier release");
    let Some(earlier) = &args.earlier_grader else {
        return figure("not measured", "give --earlier-grader PROGRAM");
    };
    let samples = tempfile::tempdir().expect("a scratch folder");
    let class = |name: &str, fixtures: &[&str]| {
        let class = samples.path().join(name);
        fs::create_dir(&class).expect("a folder for the class");
        let paths =
            fixtures.iter().map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name));
        assert!(Command::new("cp").arg("-R").args(paths).arg(&class).status().expect("cp runs").success());
        class
    };
    let positions = args.positions_class.clone().unwrap_or_else(|| class("positions", &POSITIONS));
    for (assignment, class, goal) in [("count", class("mixed", &MIXED), 3.0), ("positions", positions, 4.0)] {
        let [before, now] = [earlier, Path::new(GRADER)].map(|grader| grade(grader, &class, assignment));
        figure(&format!("{assignment}: CPU time"), format!("{:.1} s to {:.1} s", before.cpu, now.cpu));
        let gain = before.wall / now.wall;
        let times = format!("{:.1} s to {:.1} s, {gain:.1}x", before.wall, now.wall);
        target(&format!("{assignment}: clock time"), times, &format!("at least {goal}x"), gain >= goal);
    }
}

fn grade(grader: &Path, class: &Path, assignment: &str) -> Cost {
    let out = tempfile::tempdir().expect("a scratch folder");
    let mut command = Command::new(grader);
    command
        .arg("class")
        .arg(class)
        .arg("--out")
        .arg(out.path().join("out"))
        .args(["--assignment", assignment]);
    let cost = cost(command.stdout(Stdio::piped()).stderr(Stdio::null()), "");
    assert!(cost.stdout.contains("failed some"), "the class is graded: {}", cost.stdout);
    cost
}
