//! `memory.json`: what the next run in this folder must know. Unlike the manifest, it outlasts an interruption.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::changes::Published;
use super::folder::{self, Folder};
use super::lateness::LatePolicy;
use super::roll::KeptGradebook;
use super::{Outputs, digest, stored};
use crate::error::Error;
use crate::report::overview::Notice;

/// Format 1 lacks the fields that have a default, and its `due` names no time zone.
const FORMAT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub struct RunState {
    format: u32,
    /// `--assignment`, as it was last given.
    assignment: Option<String>,
    /// The overrides files in use, other than the folder's own.
    overrides: Vec<String>,
    #[serde(flatten)]
    pub lateness: LatePolicy,
    /// Students see the hidden checks.
    #[serde(default)]
    pub reveal: bool,
    #[serde(default)]
    pub gradebook: Option<KeptGradebook>,
    #[serde(default)]
    pub grading: Option<Grading>,
    /// A digest of each form as the grader wrote it, by its name.
    forms: BTreeMap<String, String>,
    /// A digest of the work that each student's pages last showed, by key.
    shown: BTreeMap<String, String>,
    /// A digest of the work that each override was given for, by the override's own digest.
    marked: BTreeMap<String, String>,
    /// Each grade as it was last written out, by key.
    #[serde(default)]
    pub published: BTreeMap<String, Published>,
}

/// How the class was graded, so that one student can be graded again in the same way.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    /// The assignment and limit options of the command line, with whole paths.
    pub options: Vec<String>,
    /// What students' programs must not read.
    pub hidden: Vec<String>,
    /// A digest of the grader's fingerprint.
    pub fingerprint: String,
}

/// What a command takes over from the last one.
pub struct Carried {
    pub overrides: Vec<PathBuf>,
    pub notices: Vec<Notice>,
}

impl RunState {
    pub fn read(root: &Path) -> Result<Self, Error> {
        let path = root.join(folder::RUN_STATE);
        match stored::load_up_to(&path, FORMAT)? {
            None if path.exists() => Err(Error::Usage(format!(
                "{} is damaged; delete it, and give any --overrides, --due and --late-penalty again",
                path.display()
            ))),
            state => Ok(state.unwrap_or_default()),
        }
    }

    pub fn save(&mut self, folder: &Folder) -> Result<(), Error> {
        self.format = FORMAT;
        stored::save(&folder.root().join(folder::RUN_STATE), self)
    }

    /// Leaving the option out would grade everyone again, on the default assignment.
    pub fn note_assignment(&mut self, given: Option<&str>) -> Result<(), Error> {
        if let (None, Some(last)) = (given, &self.assignment) {
            return Err(Error::Usage(format!(
                "the last run into this folder had --assignment {last}; give that again, or another"
            )));
        }
        self.assignment = given.map(str::to_owned);
        Ok(())
    }

    /// Takes the options that are given and keeps the rest, so that leaving one out changes no grade.
    pub fn recall(&mut self, outputs: &Outputs) -> Result<Carried, Error> {
        let (mut overrides, mut dropped) = (Vec::new(), Vec::new());
        for path in self.overrides() {
            if outputs.overrides.is_empty() && !path.is_file() {
                return Err(Error::Usage(format!(
                    "the last run used {}, which is gone; name its new place, or another file, with --overrides",
                    path.display()
                )));
            } else if outputs.overrides.is_empty() {
                overrides.push(path.to_owned());
            } else if !outputs.overrides.iter().any(|named| folder::same_file(named, path)) {
                dropped.push(path.display().to_string());
            }
        }
        let files = overrides.iter().map(|path| format!("--overrides {}", path.display()));
        let keeps_gradebook = outputs.gradebook.is_none() && self.gradebook.is_some();
        let gradebook = keeps_gradebook.then(|| "--gradebook (the sheet as it was then)".to_owned());
        let kept = files.chain(gradebook).chain(self.recall_policy(outputs)).collect();
        let notices = [
            Notice::about("Kept from the last run; give the option again to change it", kept),
            Notice::about("Used by the last run, and not named by --overrides now", dropped),
        ];
        Ok(Carried { overrides, notices: notices.into_iter().flatten().collect() })
    }

    /// Returns the options that were kept.
    fn recall_policy(&mut self, given: &Outputs) -> Vec<String> {
        let (late, mut kept) = (&mut self.lateness, Vec::new());
        match given.late_penalty {
            Some(penalty) => (late.late_penalty, late.late_per_day) = (penalty.percent, penalty.per_day),
            None => {
                kept.extend((late.late_penalty > 0.0).then(|| format!("--late-penalty {}", late.penalty())))
            }
        }
        match given.late_grace {
            Some(grace) => late.late_grace = grace,
            None => kept
                .extend((!late.late_grace.is_zero()).then(|| format!("--late-grace {:#}", late.late_grace))),
        }
        match given.late_cap {
            Some(cap) => late.late_cap = Some(cap).filter(|&cap| cap < 100.0),
            None => kept.extend(late.late_cap.map(|cap| format!("--late-cap {cap}"))),
        }
        match &given.due {
            Some(due) => late.due = due.clone().map(|due| due.in_own_zone()),
            None => kept.extend(late.due.iter().map(|due| format!("--due '{due}'"))),
        }
        match given.reveal {
            Some(reveal) => self.reveal = reveal,
            None => kept.extend(self.reveal.then(|| "--reveal".to_owned())),
        }
        kept
    }

    pub fn overrides(&self) -> impl Iterator<Item = &Path> {
        self.overrides.iter().map(Path::new)
    }

    /// Saves the options, once these files have proved sound.
    pub fn keep_overrides(&mut self, files: &[PathBuf], folder: &Folder) -> Result<(), Error> {
        let own = folder::own_overrides(folder.root())?;
        let others = files.iter().filter(|file| !own.iter().any(|own| folder::same_file(own, file)));
        self.overrides =
            others.filter_map(|file| Some(file.canonicalize().ok()?.display().to_string())).collect();
        self.save(folder)
    }

    /// Whether the grader wrote this form, and nobody has changed it since.
    pub fn wrote(&self, form: &Path) -> bool {
        self.forms
            .get(&name(form))
            .is_some_and(|then| fs::read(form).is_ok_and(|now| digest::of_bytes(&now) == *then))
    }

    pub fn note_form(&mut self, form: &Path, contents: &[u8]) {
        self.forms.insert(name(form), digest::of_bytes(contents));
    }

    /// The work that an override is about: a new one was written from the pages as they last stood.
    pub fn marked_work(&self, key: &str, mark: &str) -> Option<&String> {
        self.marked.get(mark).or(self.shown.get(key))
    }

    pub fn note_shown(&mut self, key: &str, work: String, marks: impl Iterator<Item = String>) {
        let before = self.shown.insert(key.to_owned(), work.clone()).unwrap_or(work);
        for mark in marks {
            self.marked.entry(mark).or_insert_with(|| before.clone());
        }
    }

    /// Learns how a shard was graded, and what work its overrides were given for.
    pub fn absorb(&mut self, shard: Self) {
        self.grading = shard.grading;
        for (mark, work) in shard.marked {
            self.marked.entry(mark).or_insert(work);
        }
    }
}

fn name(form: &Path) -> String {
    form.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
