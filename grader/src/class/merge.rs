//! Bringing the shards' results together again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::baseline::Baselines;
use super::folder::{self, Folder};
use super::overrides::{self, Overrides};
use super::roll::Roll;
use super::run_state::RunState;
use super::shard::Shard;
use super::stored::{self, Manifest, Saved};
use super::{Class, Outputs, Summary, compare, student};
use crate::error::Error;
use crate::intake::entries::Container;
use crate::intake::tree::Tree;
use crate::intake::{LIMITS, Problem};
use crate::report::overview::Notice;
use crate::score::Grade;
use crate::text;

/// Makes of the shards' folders what one run over the whole class would have made.
pub fn merge(folders: &[PathBuf], outputs: &Outputs) -> Result<Summary, Error> {
    let gradebook = outputs.open_gradebook()?;
    folders.iter().try_for_each(|shard| folder::check_apart(shard, outputs.folder))?;
    let mut shards =
        folders.iter().map(|path| Ok((path.as_path(), read(path)?))).collect::<Result<Vec<_>, Error>>()?;
    check_complete(&shards)?;
    let folder = Folder::open(outputs.folder)?;
    compare::keep_starter(outputs.starter, folder.root())?;
    let mut students: Vec<_> = shards.iter().flat_map(|(_, shard)| shard.students.clone()).collect();
    students.sort_by_cached_key(student::Student::order);
    let mut state = RunState::read(folder.root())?;
    if let Some(due) = RunState::read(shards[0].0)?.lateness.due {
        state.lateness.due.get_or_insert(due);
    }
    let mut carried = state.recall(outputs)?;
    for (path, _) in &shards {
        let theirs = RunState::read(path)?;
        let given = || outputs.overrides.iter().chain(&carried.overrides);
        if let Some(lost) = theirs.overrides().find(|used| !given().any(|given| stands_for(given, used))) {
            return Err(Error::Usage(format!(
                "{} was graded with {}, whose points would be lost; give merge that file with --overrides",
                path.display(),
                lost.display()
            )));
        }
        carried.overrides.extend(overrides::filled_files(path)?);
        state.absorb(theirs);
    }
    let gradebook = outputs.or_kept(gradebook, &mut state)?;
    let mut roll = Roll::new(&students, shards[0].1.layout, gradebook.as_ref());
    let overrides = Overrides::load(outputs.overrides, &carried.overrides, folder.root(), &mut roll)?;
    let is_overridden = !overrides.files().is_empty();
    if let Some((path, _)) = shards.iter().find(|(_, shard)| shard.overridden && !is_overridden) {
        return Err(Error::Usage(format!(
            "{} was graded with an overrides file, whose points would be lost; give merge that file with --overrides",
            path.display()
        )));
    }
    let blank = shards.iter().find_map(|(path, shard)| shard.whole_grade(path));
    blank.iter().try_for_each(|grade| overrides.try_on(grade))?;
    state.keep_overrides(&overrides.files(), &folder)?;
    folder.retire_manifest()?;
    for (path, shard) in &shards {
        shard.students.iter().try_for_each(|student| copy(path, &student.key, &folder))?;
    }
    carried.notices.extend(merge_baselines(&shards, &folder)?);
    let (_, mut whole) = shards.remove(0);
    for (_, shard) in shards {
        whole.reference.extend(shard.reference);
        for notice in shard.notices {
            if !whole.notices.contains(&notice) {
                whole.notices.push(notice);
            }
        }
    }
    (whole.shard, whole.students, whole.overridden) = (Shard::WHOLE, students, is_overridden);
    stored::save(&folder.manifest(), &whole)?;
    let (root, blank) = (folder.root().to_owned(), blank.as_ref().map(Grade::unattempted));
    let similarity = compare::graded(&whole, folder.root());
    let mut class = Class { root, manifest: whole, roll, overrides, state, blank };
    Ok(class.publish(&folder, gradebook.as_ref(), carried.notices)?.with(similarity))
}

/// Returns a notice where like machines held their shards to different limits.
fn merge_baselines(shards: &[(&Path, Manifest)], folder: &Folder) -> Result<Option<Notice>, Error> {
    let (mut all, mut apart) = (Baselines::default(), Vec::new());
    for (path, _) in shards {
        if !all.absorb(Baselines::read(&path.join(folder::BASELINE))?) {
            apart.push(path.display().to_string());
        }
    }
    all.save(&folder.root().join(folder::BASELINE))?;
    let text = "Held to other speed limits than the first shard; grade every shard with --regrade and one --baseline";
    Ok(Notice::about(text, apart))
}

/// Whether `given` is the file that a shard `used`, which may have been on another machine.
fn stands_for(given: &Path, used: &Path) -> bool {
    match fs::read(used) {
        Ok(used) => fs::read(given).is_ok_and(|given| given == used),
        Err(_) => given.file_name() == used.file_name(),
    }
}

fn read(path: &Path) -> Result<Manifest, Error> {
    let manifest = if path.is_dir() { stored::load::<Manifest>(&path.join(folder::MANIFEST))? } else { None };
    let sound = |manifest: &Manifest| {
        manifest.shard.to_string().parse::<Shard>().is_ok()
            && manifest.students.iter().all(student::Student::has_safe_key)
    };
    manifest.filter(sound).ok_or_else(|| {
        Error::Usage(format!(
            "{} is not a finished shard, having no sound {}; run its `grader class --shard` command to the end",
            path.display(),
            folder::MANIFEST
        ))
    })
}

fn check_complete(shards: &[(&Path, Manifest)]) -> Result<(), Error> {
    let (first_path, first) = &shards[0];
    let mut seen = BTreeMap::new();
    for (path, shard) in shards {
        let differ =
            |how: &str| Err(Error::Usage(format!("{} and {} {how}", first_path.display(), path.display())));
        if shard.shard.of != first.shard.of {
            return differ(&format!(
                "are shards {} and {}; grade every shard with the same N",
                first.shard, shard.shard
            ));
        } else if shard.class != first.class {
            return differ(
                "hold different classes, or two versions of a submission; grade every shard from the same download",
            );
        } else if shard.rubric != first.rubric {
            return differ(
                "were graded differently; use one grader, assignment and set of options for every shard",
            );
        } else if let Some(other) = seen.insert(shard.shard.number, path) {
            let (other, path) = (other.display(), path.display());
            return Err(Error::Usage(format!(
                "shard {} is repeated, in {other} and {path}; name it once",
                shard.shard
            )));
        }
    }
    let all = (1..=first.shard.of).map(|number| Shard { number, ..first.shard });
    match &all.filter(|shard| !seen.contains_key(&shard.number)).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [one] => Err(Error::Usage(format!("shard {one} is missing; grade it, and name its folder too"))),
        several => Err(Error::Usage(format!(
            "shards {} are missing; grade them, and name their folders too",
            text::clip(&text::list(several), 200)
        ))),
    }
}

fn copy(shard: &Path, key: &str, folder: &Folder) -> Result<(), Error> {
    let result = folder::result_in(shard, key);
    let lost = || {
        Error::Usage(format!("{} is missing or damaged; run that shard's command again", result.display()))
    };
    stored::save(&folder.result(key), &stored::load::<Saved>(&result)?.ok_or_else(lost)?)?;
    let sources = shard.join(folder::SOURCES).join(key);
    // CI artifacts drop empty folders.
    folder.replace_sources(key, |into| {
        let copied = sources
            .is_dir()
            .then(|| Tree::new(into, LIMITS).copy(&sources, Container::Folder, Path::new("")));
        match copied {
            Some(Err(Problem::Io(cause))) => Err(cause),
            Some(Err(unreadable)) => Err(io::Error::other(unreadable)),
            _ => Ok(()),
        }
    })
}
