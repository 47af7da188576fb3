//! Compiling a sample, grading it, and reading what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");
pub const WITHOUT: &str = "GRADER_SANDBOX_WITHOUT";

/// Turns off everything that confines, to show that an attempt would otherwise work.
pub const UNCONFINED: &str = "landlock,seccomp,other-user";
/// All that macOS lacks.
pub const LIKE_MACOS: &str = "landlock,seccomp,proc";

/// An id with no account, for tests that root runs as an ordinary user.
pub const ORDINARY_USER: u32 = 64_999;

pub fn is_root() -> bool {
    fs::metadata("/proc/self").unwrap().uid() == 0
}

pub fn require(tool: &str, package: &str) -> PathBuf {
    which::which(tool).unwrap_or_else(|_| panic!("this test needs {tool}: apt install {package}"))
}

/// A folder that every user may write in, so that only the sandbox keeps a program out.
pub fn open_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    set_mode(folder.path(), 0o777);
    folder
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

pub fn write(path: &Path, text: &str, mode: u32) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    set_mode(path, mode);
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(15), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A submission, and how to grade it.
pub struct Trial {
    folder: TempDir,
    pub target: PathBuf,
    grader: PathBuf,
    /// A command that starts the grader.
    wrapper: Vec<String>,
    user: Option<u32>,
    env: BTreeMap<String, String>,
}

impl Trial {
    fn new(name: &str) -> Self {
        let folder = open_folder();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        set_mode(&folder.path().join("tmp"), 0o777);
        Self {
            target: folder.path().join(name),
            folder,
            grader: GRADER.into(),
            wrapper: Vec::new(),
            user: None,
            env: BTreeMap::new(),
        }
    }

    /// One of fixtures/misbehaving, compiled under a name that no other process has.
    pub fn of(sample: &str, definitions: &[&str]) -> Self {
        let trial = Self::new(&format!("q{:012x}", fastrand::u64(..1 << 48)));
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("fixtures/misbehaving/{sample}.c"));
        let mut compiler = Command::new(require("cc", "gcc"));
        compiler
            .args(["-w", "-pthread"])
            .args(definitions.iter().map(|definition| format!("-D{definition}")));
        assert!(compiler.arg(source).arg("-o").arg(&trial.target).status().unwrap().success());
        trial
    }

    /// A folder with these files.
    pub fn of_files(files: &[(&str, &str)]) -> Self {
        let trial = Self::new("submission");
        files.iter().for_each(|(name, text)| write(&trial.target.join(name), text, 0o644));
        trial
    }

    pub fn env(&mut self, name: &str, value: &str) -> &mut Self {
        self.env.insert(name.to_owned(), value.to_owned());
        self
    }

    pub fn without(&mut self, features: &str) -> &mut Self {
        self.env(WITHOUT, features)
    }

    pub fn started_by(&mut self, wrapper: &[&str]) -> &mut Self {
        self.wrapper = wrapper.iter().map(|&word| word.to_owned()).collect();
        self
    }

    /// Grades with a copy of the grader in this folder.
    pub fn installed_in(&mut self, folder: &Path) -> &mut Self {
        self.grader = folder.join("grader");
        // Another process copies it, so that no thread of ours forks while it is open for writing.
        assert!(Command::new("cp").arg(GRADER).arg(&self.grader).status().unwrap().success());
        self
    }

    /// Changes nothing where the tests already run as one.
    pub fn by_an_ordinary_user(&mut self) -> &mut Self {
        if is_root() {
            self.user = Some(ORDINARY_USER);
            let folder = self.folder.path().to_owned();
            self.installed_in(&folder).env("PATH", "/usr/bin:/bin");
        }
        self
    }

    pub fn command(&self, flags: &[&str]) -> Command {
        let mut words = self.wrapper.iter().map(Path::new).chain([self.grader.as_path()]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words).arg("run").arg(&self.target).args(["--report", "json"]).args(flags);
        if !flags.contains(&"--n") {
            command.args(["--n", "6"]);
        }
        command.env("TMPDIR", self.folder.path().join("tmp")).envs(&self.env).current_dir(&self.folder);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// Also checks that the grader leaves no file and no process behind.
    pub fn grade(&self, flags: &[&str]) -> Graded {
        let kept = open_folder();
        let output = self.command(flags).arg("--keep").arg(kept.path()).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        let report =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no report: {complaint}"));
        let files = walkdir::WalkDir::new(&kept).into_iter().flatten().flat_map(|file| fs::read(file.path()));
        let printed = files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned() + "\n").collect();
        assert_eq!(self.leftovers(), 0, "files are left in TMPDIR");
        // Where orphans cannot be waited for, as on macOS, a killed one takes a moment to go.
        for _ in (0..50).take_while(|_| self.processes() > 0) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert_eq!(self.processes(), 0, "processes are left");
        Graded { report, printed }
    }

    pub fn leftovers(&self) -> usize {
        fs::read_dir(self.folder.path().join("tmp")).unwrap().count()
    }

    /// How many living processes have the compiled sample's name.
    pub fn processes(&self) -> usize {
        let name = format!("({}) ", self.target.file_name().unwrap().display());
        let stats =
            fs::read_dir("/proc").unwrap().flatten().flat_map(|e| fs::read_to_string(e.path().join("stat")));
        stats.filter(|stat| stat.split_once(&name).is_some_and(|(_, rest)| !rest.starts_with('Z'))).count()
    }
}

pub struct Graded {
    pub report: Value,
    /// All that `--keep` saved.
    pub printed: String,
}

impl Graded {
    /// The first check with points that did not pass, or else the first of all.
    pub fn check(&self) -> &Value {
        let checks = self.report["checks"].as_array().unwrap();
        checks
            .iter()
            .find(|check| check["verdict"] != "pass" && check["max_score"] != 0.0)
            .unwrap_or(&checks[0])
    }

    #[track_caller]
    pub fn is(&self, verdict: &str, words: &str) -> &Self {
        let check = self.check();
        let fits = check["verdict"] == verdict && check["message"].as_str().unwrap().contains(words);
        assert!(fits, "expected {verdict} with {words:?}, got {check:#}\n{:.2000}", self.printed);
        self
    }

    #[track_caller]
    pub fn passes(&self) -> &Self {
        self.is("pass", "")
    }

    /// What the sample tried that ended in `result`: "done" or "refused".
    pub fn attempts(&self, result: &str) -> Vec<&str> {
        let attempts = self.printed.lines().filter_map(|line| line.strip_suffix(result)?.strip_suffix(": "));
        // It is run more than once.
        let mut seen = BTreeSet::new();
        attempts.filter(|attempt| seen.insert(*attempt)).collect()
    }

    #[track_caller]
    pub fn had_all(&self, result: &str) {
        let other = if result == "done" { "refused" } else { "done" };
        assert!(!self.passes().attempts(result).is_empty(), "nothing was {result}");
        assert_eq!(self.attempts(other), [""; 0], "these were {other}");
    }
}
