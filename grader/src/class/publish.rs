//! From the stored results to all that people read: pages, tables and the gradebook.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use rayon::prelude::*;

use super::changes::Published;
use super::folder::{self, Folder};
use super::gradebook::Gradebook;
use super::marking::Marked;
use super::stored::Manifest;
use super::student::Student;
use super::{Class, Shard, Summary, feedback, sheet};
use crate::error::Error;
use crate::report::overview::{Notice, Overview, Row, Standing};
use crate::write;

const COLUMNS: [&str; 12] = [
    "student",
    "id",
    "email",
    "score",
    "pending",
    "max_score",
    "percent",
    "status",
    "late",
    "submitted",
    "summary",
    "feedback",
];

/// What is kept of one student once their pages are written.
struct Written {
    row: Row,
    mark: feedback::Mark,
    published: Published,
    /// A digest of the submission.
    work: String,
    warnings: Vec<(Warning, String)>,
}

/// What the staff are told about single students, in the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Warning {
    GraderFailed,
    Changed,
    Stale,
    Outdated,
    Unfit,
    Added,
    TotalSet,
    MarksKept,
    Undated,
    LateByCanvas,
    UnknownDays,
    PlatformDisagrees,
    Held,
}

impl Warning {
    fn text(self) -> &'static str {
        match self {
            Self::GraderFailed => "The grader itself failed, and will try again on the next run",
            Self::Changed => "Grades that changed since the last run",
            Self::Stale => {
                "Graded without their `entry`, `cmd`, `submission` or `mended` override; grade them with it"
            }
            Self::Outdated => {
                "Handed in again since their override, which still counts; change or remove its line"
            }
            Self::Unfit => "Overrides that do not fit the student's work, and were not applied",
            Self::Added => "Not in the download, and graded by their overrides",
            Self::TotalSet => "Given a total by hand",
            Self::MarksKept => {
                "Marked by hand before the rubric's points changed; check those marks, which keep their points"
            }
            Self::LateByCanvas => {
                "Late as Canvas says, whatever deadline is given here, since it records no time; to excuse them, write `no` under `late`"
            }
            Self::Undated => "The download gives no time to compare with --due",
            Self::UnknownDays => {
                "Late by an unknown time, and charged one day; write the days under `late`, as in `3 days`"
            }
            Self::PlatformDisagrees => {
                "Late by --due, though the gradebook has them in time; give an extension under `due`"
            }
            Self::Held => "On hold, so they have no feedback page and no grade in the gradebook",
        }
    }
}

impl Class {
    /// The places on the roll of those who get a grade here, in order of name.
    pub fn graded(&self) -> Vec<usize> {
        let submitters: HashSet<&str> = self.manifest.students.iter().map(|it| it.key.as_str()).collect();
        let gets_grade = |&index: &usize| {
            let key = &self.roll.students[index].key;
            let is_added = || self.manifest.shard == Shard::WHOLE && self.overrides.of(key).give_a_grade();
            submitters.contains(key.as_str()) || self.roll.is_absent(index) && is_added()
        };
        let mut graded: Vec<usize> = (0..self.roll.students.len()).filter(gets_grade).collect();
        graded.sort_by_cached_key(|&index| self.roll.students[index].order());
        graded
    }

    /// `carried` are the command's own notices.
    pub fn publish(
        &mut self,
        folder: &Folder,
        gradebook: Option<&Gradebook>,
        carried: Vec<Notice>,
    ) -> Result<Summary, Error> {
        let graded = self.graded();
        let students = graded.iter().map(|&index| self.roll.students[index].clone()).collect();
        let class = Manifest { students, ..self.manifest.clone() };
        let keys = class.students.iter().map(|student| student.key.as_str()).collect();
        folder.prune(&keys, self.state.published.keys())?;
        let written: Vec<_> = graded.par_iter().map(|&index| self.write_pages(index, folder)).collect();

        let (mut rows, mut marks, mut warnings) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        self.state.published.clear();
        for written in written {
            let Written { row, mark, published, work, warnings: own } = written?;
            let decisions = self.overrides.of(&row.key);
            self.state.note_shown(
                &row.key,
                work,
                decisions.all().iter().filter_map(|it| it.digest(&row.key)),
            );
            self.state.published.insert(row.key.clone(), published);
            own.into_iter().for_each(|(warning, name)| warnings.entry(warning).or_default().push(name));
            rows.push(row);
            marks.push(mark);
        }
        let path = |name: &str| folder.root().join(name);
        write::save(&path(folder::GRADES), self.grades(&class.students, &rows))?;
        let form = self.overrides.write_form(folder, &rows, &mut self.state)?;
        self.state.save(folder)?;

        let mut notices = [class.notices.clone(), carried].concat();
        notices
            .extend(warnings.into_iter().filter_map(|(warning, names)| Notice::about(warning.text(), names)));
        notices.extend(self.overrides.notices(folder.root(), &self.state)?);
        let to_do = match rows.iter().all(|row| row.questions.is_empty()) {
            true => "for your own points and comments",
            false => "fill in the points, then run this again",
        };
        let mut files = vec![
            (path(folder::INDEX), "the class at a glance".to_owned()),
            (path(folder::GRADES), "every grade".to_owned()),
            (path(folder::FEEDBACK), "a page to hand to each student".to_owned()),
            (form.clone(), to_do.to_owned()),
        ];
        let back = feedback::hand_back(&class, &marks, gradebook, folder.root())?;
        notices.extend(back.notices);
        files.extend(back.files);

        let part =
            if class.shard == Shard::WHOLE { String::new() } else { format!("shard {} of ", class.shard) };
        let what = format!("{part}{}, graded as {}", class.layout.describe(), class.assignment);
        let policy = self.state.lateness.describe();
        let overview = Overview {
            title: &class.title,
            subtitle: &format!("From {what}"),
            policy: policy.as_deref(),
            has_similarity: path(folder::SIMILARITY_PAGE).exists(),
            rows: &rows,
            notices: &notices,
            overrides: &form.file_name().unwrap_or_default().to_string_lossy(),
            reference: &class.reference.iter().filter_map(|(&n, &seconds)| Some((n, seconds?))).collect(),
        };
        write::save(&path(folder::INDEX), overview.to_string())?;
        let standings = rows.iter().map(|row| row.standing).collect();
        Ok(Summary { what, unchanged: 0, standings, policy, notices, files })
    }

    fn write_pages(&self, index: usize, folder: &Folder) -> Result<Written, Error> {
        let (key, mut marked) = (&self.roll.students[index].key, self.mark(index)?);
        let write = |subfolder: &str, contents: String| {
            let path = folder.root().join(folder::page(subfolder, key));
            // An unchanged page keeps its date, which tells the staff whose feedback to send again.
            let is_unchanged = fs::read(&path).is_ok_and(|old| old == contents.as_bytes());
            if is_unchanged { Ok(()) } else { write::save(&path, contents) }
        };
        write(folder::STAFF, marked.staff_page())?;
        let is_held = marked.row.standing == Standing::Held;
        match is_held {
            true => folder.discard(&folder::page(folder::FEEDBACK, key))?,
            false => write(folder::FEEDBACK, marked.feedback_page())?,
        }
        let published = Published::new(&marked, &self.overrides.of(key));
        let warnings = self.warnings(index, &marked, &published);
        // A gradebook's comment is plain text, in which a remark on a line can only be a note.
        marked.grade.notes.extend(marked.annotations.iter().map(ToString::to_string));
        let mark =
            feedback::Mark::new(&marked.grade, &marked.shown, is_held || !marked.row.questions.is_empty());
        Ok(Written { row: marked.row, mark, published, work: marked.saved.work, warnings })
    }

    fn warnings(&self, index: usize, marked: &Marked, now: &Published) -> Vec<(Warning, String)> {
        let (student, policy, row) = (&self.roll.students[index], &self.state.lateness, &marked.row);
        let (decisions, is_absent) = (self.overrides.of(&student.key), self.roll.is_absent(index));
        let (has_own_due, is_said) = (decisions.due().next().is_some(), decisions.late().next().is_some());
        let is_timed = policy.submitted(student).is_some() || student.late_seconds.is_some() && !has_own_due;
        let is_undated = (policy.due.is_some() || has_own_due) && !is_timed && !is_said && !is_absent;
        let is_canvas = self.manifest.layout == super::Layout::Canvas;
        let has_other_points =
            self.state.published.get(&student.key).is_some_and(|before| now.has_other_points(before));
        let plain = [
            (Warning::Stale, marked.is_stale),
            (Warning::Outdated, marked.has_outdated_marks),
            (Warning::Added, is_absent),
            (Warning::MarksKept, has_other_points && decisions.marks().any(|mark| mark.points.is_some())),
            (Warning::Undated, is_undated && !is_canvas),
            (Warning::LateByCanvas, is_undated && is_canvas && marked.late.is_some()),
            (
                Warning::UnknownDays,
                policy.late_per_day && marked.late.is_some_and(|it| it.days.is_none() && it.percent > 0.0),
            ),
            (
                Warning::PlatformDisagrees,
                marked.late.is_some() && student.late_seconds == Some(0) && !is_said,
            ),
            (Warning::Held, decisions.is_held()),
        ];
        let total = decisions.total().next().filter(|_| !is_absent);
        let told = [
            (Warning::GraderFailed, (row.standing == Standing::GraderError).then(|| row.headline.clone())),
            (Warning::Changed, self.state.published.get(&student.key).and_then(|before| now.since(before))),
            (
                Warning::TotalSet,
                total.map(|total| format!("{total}, where the grader gives {}", marked.saved.grade.score)),
            ),
        ];
        let told = told.into_iter().chain(marked.unfit.iter().map(|(decision, problem)| {
            (Warning::Unfit, Some(format!("{}: {problem}", self.overrides.place(&student.key, decision))))
        }));
        let told =
            told.filter_map(|(warning, detail)| Some((warning, format!("{}: {}", student.label, detail?))));
        let plain = plain.into_iter().filter(|it| it.1).map(|(warning, _)| (warning, student.label.clone()));
        plain.chain(told).collect()
    }

    /// A row for each person, and a column for each check.
    fn grades(&self, students: &[Student], rows: &[Row]) -> Vec<u8> {
        let mut seen = HashSet::new();
        let names = rows.iter().flat_map(|row| &row.subtotals).map(|sum| &sum.name);
        let checks: Vec<&String> = names.filter(|&name| seen.insert(name)).collect();
        let header =
            COLUMNS.map(String::from).into_iter().chain(checks.iter().map(|name| format!("check: {name}")));
        let mut table = vec![header.collect::<Vec<_>>()];
        for (student, row) in students.iter().zip(rows) {
            let submitted =
                self.state.lateness.submitted(student).map(|time| time.strftime("%F %T").to_string());
            let page = (row.standing != Standing::Held).then(|| folder::page(folder::FEEDBACK, &row.key));
            for (index, person) in student.people.iter().enumerate() {
                let fixed: [String; COLUMNS.len()] = [
                    if student.people.len() == 1 { &student.label } else { student.name_of(index) }
                        .to_owned(),
                    person.id.clone().unwrap_or_default(),
                    person.email.clone().unwrap_or_default(),
                    row.score.to_string(),
                    row.pending.to_string(),
                    row.max_score.to_string(),
                    format!("{:.2}", row.percent),
                    row.standing.name().to_owned(),
                    if row.late { "yes" } else { "no" }.to_owned(),
                    submitted.clone().or(student.submitted.clone()).unwrap_or_default(),
                    row.headline.clone(),
                    page.clone().unwrap_or_default(),
                ];
                let score = |name: &&String| {
                    row.subtotals.iter().find(|sum| sum.name == **name).map(|sum| sum.score.to_string())
                };
                table.push(
                    fixed
                        .into_iter()
                        .chain(checks.iter().map(|name| score(name).unwrap_or_default()))
                        .collect(),
                );
            }
        }
        sheet::write(table)
    }
}
