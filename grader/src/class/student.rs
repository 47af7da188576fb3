//! Who handed in a submission, and the names that the submission goes by.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::digest;
use crate::text;

/// Characters of up to four bytes each, well within a file name's 255.
const MAX_KEY_CHARS: usize = 55;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    /// The download's own number or user name for them.
    pub id: Option<String>,
    pub email: Option<String>,
}

/// The owner of one submission: a person or a group.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Names its files. Unique in the class, even where letter case does not count.
    pub key: String,
    /// What people read. Unique too.
    pub label: String,
    pub people: Vec<Person>,
    pub late: bool,
    /// `YYYY-MM-DD HH:MM:SS`, on the download's own clock.
    pub submitted: Option<String>,
    /// The zone of `submitted`, in seconds east of UTC, where the download names one.
    #[serde(default)]
    pub utc_offset: Option<i32>,
    /// Where the LMS looks for their page in an archive of feedback.
    #[serde(default)]
    pub feedback_path: Option<String>,
    /// By how much the gradebook says that it is late; 0 where that has it in time.
    #[serde(skip)]
    pub late_seconds: Option<u64>,
    /// The gradebook's name for each of its people.
    #[serde(skip)]
    pub names: Vec<Option<String>>,
    /// What was done to its files.
    pub notes: Vec<String>,
}

impl Person {
    pub fn new(name: &str, id: Option<&str>) -> Self {
        Self {
            name: text::one_line(&name.nfc().collect::<String>()),
            id: id.map(text::one_line),
            email: None,
        }
    }
}

impl Student {
    /// `origin` tells it from every other entry of the download; [`name_all`] turns that into a key.
    pub fn new(origin: &str, people: Vec<Person>) -> Self {
        Self { key: origin.to_owned(), people, ..Self::default() }
    }

    /// Sorts by name, whatever the case and the accents.
    pub fn order(&self) -> (Vec<String>, String) {
        (words(&self.label), self.key.clone())
    }

    pub fn has_safe_key(&self) -> bool {
        is_safe_key(&self.key)
    }

    /// The gradebook's name for one of its people, or else the download's.
    pub fn name_of(&self, person: usize) -> &str {
        self.names.get(person).and_then(Option::as_deref).unwrap_or(&self.people[person].name)
    }

    fn names(&self) -> String {
        text::list(self.people.iter().map(|person| &person.name))
    }

    fn id(&self) -> Option<&str> {
        self.people.first().and_then(|first| first.id.as_deref().filter(|&id| id != first.name))
    }

    fn plain_key(&self) -> String {
        let name = self.people.first().map_or("", |first| &first.name);
        let id = self.id().map(|id| format!("_{id}")).unwrap_or_default();
        let name = name.chars().take(MAX_KEY_CHARS.saturating_sub(id.chars().count()));
        let safe = |(index, c): (usize, char)| {
            let allowed = c.is_alphanumeric() || index > 0 && ("-.".contains(c) || is_combining_mark(c));
            if allowed { c } else { '_' }
        };
        let key: String = name.chain(id.chars()).take(MAX_KEY_CHARS).enumerate().map(safe).collect();
        if key.is_empty() { "_".to_owned() } else { key }
    }
}

/// Whether a key that was read from a file stays inside the folder that it is joined to.
pub fn is_safe_key(key: &str) -> bool {
    !key.is_empty() && !key.starts_with('.') && !key.contains('/')
}

/// Gives everyone a key and a label: the plainest ones that nobody else has.
pub fn name_all(students: &mut [&mut Student]) {
    let labels = distinct(students.iter().map(|student| {
        let (names, origin) = (student.names(), text::one_line(&student.key));
        [
            names.clone(),
            format!("{names} ({})", student.id().unwrap_or(&origin)),
            format!("{names} [{origin}]"),
        ]
    }));
    let keys = distinct(students.iter().map(|student| {
        let (key, mark) = (student.plain_key(), digest::of([student.key.as_str()]));
        [key.clone(), format!("{key}-{}", &mark[..4]), format!("{key}-{}", &mark[..16])]
    }));
    for ((student, label), key) in students.iter_mut().zip(labels).zip(keys) {
        (student.label, student.key) = (label, key);
    }
}

/// Of each one's choices, the first that is nobody else's.
fn distinct(choices: impl Iterator<Item = [String; 3]>) -> Vec<String> {
    let choices: Vec<[String; 3]> = choices.collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    choices.iter().flatten().for_each(|choice| *uses.entry(choice.to_lowercase()).or_default() += 1);
    let pick = |own: &[String; 3]| {
        own.iter().find(|choice| uses[&choice.to_lowercase()] == 1).unwrap_or(&own[2]).clone()
    };
    choices.iter().map(pick).collect()
}

/// The words of a name, without case, accents or punctuation.
pub fn words(name: &str) -> Vec<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain =
        name.nfkd().filter(|c| !is_accent(c) && !"'’".contains(*c)).collect::<String>().to_lowercase();
    let words = plain.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// An identifier, as it compares: the same however it was cased, composed or padded.
pub fn fold(id: &str) -> String {
    id.trim().nfc().collect::<String>().to_lowercase()
}

/// The same, for an id that may have been through a spreadsheet program. Those drop a number's leading zeros,
/// and may give it a `.0`.
pub fn identifier(id: &str) -> String {
    let id = fold(id);
    let number = id.trim_start_matches('\'').trim_end_matches(".00").trim_end_matches(".0");
    if number.bytes().all(|byte| byte.is_ascii_digit()) {
        number.trim_start_matches('0').to_owned()
    } else {
        id
    }
}
