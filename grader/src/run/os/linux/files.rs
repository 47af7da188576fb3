//! Which files a job may use, enforced by Landlock.

use std::collections::BTreeSet;
use std::io;
use std::ops::Bound;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope,
};
use rustix::fs::{FileType, Mode, OFlags};

use super::raw;
use crate::run::sys;
use crate::run::wire::Request;

/// The newest version whose rights we need.
const NEWEST: u8 = 6;

/// Programs and libraries.
const SYSTEM: [&str; 10] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    // Debian keeps the list of GHC's libraries here.
    "/var/lib/ghc",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
];

/// The starts of the names in /etc that toolchains read. The rest can hold secrets.
const SETTINGS: [&str; 19] = [
    "ld.so.",
    "ld-musl",
    "passwd",
    "group",
    "nsswitch.conf",
    "localtime",
    "timezone",
    "locale",
    "os-release",
    "java",
    "python",
    "matplotlibrc",
    "fonts",
    "clang",
    "crypto-policies",
    "mono",
    "perl",
    "racket",
    "sbclrc",
];

/// What runtimes read to size their heaps and thread pools, and to seed their generators.
const MACHINE: [&str; 13] = [
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/loadavg",
    "/proc/cgroups",
    "/proc/sys/vm",
    "/sys/devices/system/cpu",
    "/sys/devices/system/node",
    "/sys/kernel/mm",
    "/sys/fs/cgroup",
    "/dev/random",
    "/dev/urandom",
    "/etc/ssl/openssl.cnf",
];

const SINKS: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// The newest version up to `wanted` that can really be entered; 0 for none.
pub fn working_version(wanted: u8) -> u8 {
    let version = raw::landlock_version().min(wanted).min(NEWEST);
    if version > 0 && sys::works_in_a_child(|| Rules::none(version)?.enter()) { version } else { 0 }
}

pub struct Rules {
    ruleset: RulesetCreated,
    abi: ABI,
}

impl Rules {
    fn none(version: u8) -> io::Result<Self> {
        let abi = ABI::from(i32::from(version));
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let mut ruleset = strict.handle_access(AccessFs::from_all(abi));
        if !Scope::from_all(abi).is_empty() {
            ruleset = ruleset.and_then(|ruleset| ruleset.scope(Scope::from_all(abi)));
        }
        Ok(Self { ruleset: ruleset.and_then(Ruleset::create).map_err(io::Error::other)?, abi })
    }

    pub fn new(
        version: u8,
        request: &Request,
        hidden: &BTreeSet<PathBuf>,
        stdout: &OwnedFd,
    ) -> io::Result<Self> {
        let mut rules = Self::none(version)?;
        let (read, all) = (AccessFs::from_read(rules.abi), AccessFs::from_all(rules.abi));
        let system = system_folders();
        let is_system = |path: &&Path| system.iter().any(|folder| path.starts_with(folder));
        let toolchains = request.toolchains.iter().map(Path::new).filter(|path| !is_system(path));
        for folder in system.iter().map(PathBuf::as_path).chain(toolchains) {
            rules.allow_all_but(folder, hidden, read)?;
        }
        for path in MACHINE.map(Path::new) {
            rules.allow(path, read)?;
        }
        for sink in SINKS {
            rules.allow(Path::new(sink), AccessFs::ReadFile | AccessFs::WriteFile)?;
        }
        if rustix::termios::isatty(stdout) {
            // So that /dev/stdout opens, as it does on a pipe.
            rules.allow_open(stdout, AccessFs::WriteFile.into())?;
        }
        rules.allow(Path::new(&request.scratch), all & !(AccessFs::MakeChar | AccessFs::MakeBlock))?;
        Ok(rules)
    }

    /// Landlock only allows, so a folder that holds something hidden is allowed entry by entry.
    fn allow_all_but(
        &mut self,
        path: &Path,
        hidden: &BTreeSet<PathBuf>,
        access: BitFlags<AccessFs>,
    ) -> io::Result<()> {
        match hidden.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).next() {
            Some(next) if next == path => Ok(()),
            Some(next) if next.starts_with(path) => {
                let mut entries = path.read_dir().into_iter().flatten().flatten();
                entries.try_for_each(|entry| self.allow_all_but(&entry.path(), hidden, access))
            }
            _ => self.allow(path, access),
        }
    }

    /// Passes over what is missing, and over links: what a link leads to is allowed in its own place or not at all.
    fn allow(&mut self, path: &Path, access: BitFlags<AccessFs>) -> io::Result<()> {
        match rustix::fs::open(path, OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => self.allow_open(&file, access),
            Err(_) => Ok(()),
        }
    }

    fn allow_open(&mut self, file: &OwnedFd, access: BitFlags<AccessFs>) -> io::Result<()> {
        let access = match FileType::from_raw_mode(rustix::fs::fstat(file)?.st_mode) {
            FileType::Symlink => return Ok(()),
            FileType::Directory => access,
            _ => access & AccessFs::from_file(self.abi),
        };
        (&mut self.ruleset)
            .add_rule(PathBeneath::new(file.as_fd(), access))
            .map(drop)
            .map_err(io::Error::other)
    }

    /// Of the processes in /proc, only the caller's own entry stays readable.
    pub fn enter(mut self) -> io::Result<()> {
        self.allow(Path::new("/proc/self/."), AccessFs::ReadFile | AccessFs::ReadDir)?;
        self.ruleset.restrict_self().map(drop).map_err(io::Error::other)
    }
}

/// With links resolved, and none inside another.
fn system_folders() -> &'static [PathBuf] {
    static FOLDERS: std::sync::OnceLock<Vec<PathBuf>> = std::sync::OnceLock::new();
    FOLDERS.get_or_init(|| {
        let is_setting = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
        let etc = Path::new("/etc").read_dir().into_iter().flatten().flatten();
        let settings =
            etc.filter(|entry| entry.file_name().to_str().is_some_and(is_setting)).map(|e| e.path());
        let mut folders: Vec<_> =
            settings.chain(SYSTEM.map(PathBuf::from)).flat_map(|f| f.canonicalize()).collect();
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        folders
    })
}
