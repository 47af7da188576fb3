//! Everyone in the class: those who handed something in, under the gradebook's names, and those who did not.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::gradebook::{Choice, Gradebook};
use super::student::{self, Person, Student};
use super::{Layout, folder, sheet};
use crate::error::Error;
use crate::score::Points;
use crate::{text, write};

/// A name this like a student's is taken for a slip of the pen, and not for somebody new.
const TYPO_LIKENESS: f64 = 0.92;

/// The last `--gradebook`. A copy of it stays in the folder, so that leaving the option out changes no name or grade.
#[derive(Serialize, Deserialize)]
pub struct KeptGradebook {
    /// The copy's name.
    file: String,
    column: Option<String>,
    out_of: Option<Points>,
}

impl KeptGradebook {
    pub fn keep(choice: &Choice, root: &Path) -> Result<Self, Error> {
        let extension = choice.file.extension().unwrap_or("csv".as_ref()).to_string_lossy();
        let file = format!("{}.{extension}", folder::KEPT_GRADEBOOK);
        write::save(&root.join(&file), fs::read(choice.file).map_err(Error::file("read", choice.file))?)?;
        Ok(Self { file, column: choice.column.map(str::to_owned), out_of: choice.out_of })
    }

    pub fn open(&self, root: &Path) -> Result<Gradebook, Error> {
        let file = root.join(&self.file);
        if !file.is_file() {
            let file = file.display();
            return Err(Error::Usage(format!(
                "{file}, the copy of your gradebook, is gone; give --gradebook again"
            )));
        }
        Gradebook::open(&Choice { file: &file, column: self.column.as_deref(), out_of: self.out_of })
    }
}

#[derive(Clone)]
pub struct Roll {
    /// Those with a submission come first, in the order in which they were given.
    pub students: Vec<Student>,
    submitters: usize,
    /// No gradebook says who is in the class, so an overrides file may add somebody.
    is_open: bool,
    /// Labels and keys, which are unique, come first; then people's names, ids and emails; then all of those
    /// as a spreadsheet program may have changed them.
    names: [HashMap<String, BTreeSet<usize>>; 3],
}

impl Roll {
    pub fn new(students: &[Student], layout: Layout, gradebook: Option<&Gradebook>) -> Self {
        let mut roll = Self {
            students: students.to_vec(),
            submitters: students.len(),
            is_open: gradebook.is_none(),
            names: Default::default(),
        };
        (0..students.len()).for_each(|index| roll.index(index));
        let Some(gradebook) = gradebook else { return roll };
        for (index, listing) in gradebook.listings(layout, students).into_iter().enumerate() {
            let student = &mut roll.students[index];
            student.late_seconds = listing.late_by.map(|by| by.as_secs().max(0).unsigned_abs());
            student.submitted = student.submitted.take().or(listing.submitted);
            student.names = listing.names;
            roll.rename(index);
        }
        gradebook.absent(layout, students).into_iter().for_each(|person| roll.add(person));
        roll
    }

    /// Gives a submission its people's names in the gradebook. Its old label still finds it.
    fn rename(&mut self, index: usize) {
        let student = &self.students[index];
        if student.names.iter().any(Option::is_some) {
            let name = text::list((0..student.people.len()).map(|person| student.name_of(person)));
            let is_taken = self.names[0].get(&fold(&name)).is_some_and(|owners| !owners.contains(&index));
            self.students[index].label = if is_taken { format!("{name} ({})", student.key) } else { name };
            self.index(index);
        }
    }

    /// Adds somebody who handed in nothing.
    fn add(&mut self, person: Person) {
        let origin = format!("absent {}", person.id.as_ref().unwrap_or(&person.name));
        let person = Person {
            name: Some(person.name).filter(|name| !name.is_empty()).unwrap_or(origin.clone()),
            ..person
        };
        let mut student = Student::new(&origin, vec![person]);
        student::name_all(&mut [&mut student]);
        let is_taken = |name: &str| self.names[0].contains_key(&fold(name));
        while is_taken(&student.key) {
            student.key.push('_');
        }
        if is_taken(&student.label) {
            student.label = format!("{} ({})", student.label, student.key);
        }
        self.students.push(student);
        self.index(self.students.len() - 1);
    }

    fn index(&mut self, index: usize) {
        let student = &self.students[index];
        let people =
            student.people.iter().flat_map(|one| [Some(&one.name), one.id.as_ref(), one.email.as_ref()]);
        let others = people.flatten().chain(student.names.iter().flatten()).map(|name| (1, name));
        for (tier, name) in others.chain([(0, &student.label), (0, &student.key)]) {
            self.names[tier].entry(fold(name)).or_default().insert(index);
            self.names[2].entry(student::identifier(name)).or_default().insert(index);
        }
    }

    /// Adds a name that is nobody's, unless a gradebook lists the class or it looks like a slip for another.
    pub fn admit(&mut self, name: &str) {
        let is_known = self.named(name).is_some();
        if self.is_open && !name.is_empty() && !is_known && self.nearest(name, TYPO_LIKENESS).is_none() {
            self.add(Person::new(&sheet::bare(name), None));
        }
    }

    /// The name for an overrides file, which will still find the student in later runs.
    /// Somebody who is absent gets another key once they hand something in.
    pub fn lasting_name(&self, index: usize) -> &str {
        let student = &self.students[index];
        if self.is_absent(index) { &student.label } else { &student.key }
    }

    pub fn is_absent(&self, index: usize) -> bool {
        index >= self.submitters
    }

    /// Finds a student by any name that the staff may have typed. The error names the cause and the fix.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        match self.named(name).into_iter().flatten().copied().collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] if name.is_empty() => Err("it names no student; fill in the `student` column".to_owned()),
            [] => {
                let fix = match self.nearest(name, 0.7) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => format!("write a name from {}, or remove the line", folder::GRADES),
                };
                Err(format!("no submission is from `{name}`; {fix}"))
            }
            ref several => {
                let labels = several.iter().map(|&index| format!("`{}`", self.students[index].label));
                Err(format!("`{name}` fits {}; write one of those", text::list(labels)))
            }
        }
    }

    fn named(&self, name: &str) -> Option<&BTreeSet<usize>> {
        let folded = fold(name);
        let as_typed = self.names[..2].iter().find_map(|tier| tier.get(&folded));
        as_typed.or_else(|| self.names[2].get(&student::identifier(name)).filter(|_| !name.is_empty()))
    }

    fn nearest(&self, name: &str, likeness: f64) -> Option<&str> {
        let nearest = text::nearest(name, self.students.iter().map(|student| student.label.as_str()));
        nearest
            .filter(|nearest| strsim::jaro_winkler(&name.to_lowercase(), &nearest.to_lowercase()) > likeness)
    }
}

fn fold(name: &str) -> String {
    student::fold(&sheet::bare(name))
}
