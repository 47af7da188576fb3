//! The people in a gradebook, and which of them a submission is from.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::columns::Columns;
use super::moodle;
use crate::class::Layout;
use crate::class::sheet::Sheet;
use crate::class::student::{Person, fold, identifier, words};
use crate::text;

type Index = HashMap<String, BTreeSet<usize>>;

#[derive(Default)]
pub struct Roster {
    members: BTreeMap<usize, Member>,
    platform: Option<Layout>,
    by_platform_id: Index,
    by_other_id: Index,
    by_name: Index,
    /// Only Moodle's sheet names each student's group.
    by_group: Index,
}

/// One student's row.
struct Member {
    /// The id is the row's first, as the sheet writes it.
    person: Person,
    /// The words of the name; none, under blind marking.
    words: Vec<String>,
}

pub enum Match {
    Person(usize),
    /// The rows of a group's members.
    Group(BTreeSet<usize>),
    /// It could be any of these, so it is none.
    Unsure(BTreeSet<usize>),
    Nobody,
}

impl Match {
    pub fn possible_rows(&self) -> Vec<usize> {
        match self {
            Self::Person(row) => vec![*row],
            Self::Group(rows) | Self::Unsure(rows) => rows.iter().copied().collect(),
            Self::Nobody => Vec::new(),
        }
    }

    pub fn certain_rows(&self) -> impl Iterator<Item = usize> {
        self.possible_rows().into_iter().filter(|_| !matches!(self, Self::Unsure(_)))
    }
}

impl Roster {
    pub fn new(sheet: &Sheet, columns: &Columns) -> Self {
        let mut roster = Self { platform: Some(columns.platform), ..Self::default() };
        let is_moodle = columns.platform == Layout::Moodle;
        let groups = if is_moodle { moodle::group_columns(sheet, columns) } else { Vec::new() };
        let header = sheet.row(columns.header);
        for row in (columns.header + 1..sheet.height()).filter(|&row| sheet.row(row) != header) {
            // Brightspace starts each id with `#`.
            let cells = |of: &[usize]| -> Vec<String> {
                let cells =
                    of.iter().map(|&column| sheet.cell(row, column).trim_start_matches('#').to_owned());
                cells.filter(|cell| !cell.is_empty()).collect()
            };
            let (id, other_ids) = (cells(columns.id.as_slice()).pop(), cells(&columns.other_ids));
            let name = cells(&columns.names).join(", ");
            // Rows such as "Points Possible" have no id.
            if id.is_none() && other_ids.is_empty() && (columns.id.is_some() || name.is_empty()) {
                continue;
            }
            let written = id.as_deref().unwrap_or("");
            let Some(number) = (if is_moodle { moodle::participant(written) } else { Some(written) }) else {
                continue;
            };
            let add = |index: &mut Index, key: String| index.entry(key).or_default().extend([row]);
            add(&mut roster.by_platform_id, identifier(number));
            // Only Canvas's and Moodle's ids mean nothing outside the platform.
            let login = id.iter().filter(|_| !matches!(columns.platform, Layout::Canvas | Layout::Moodle));
            for other in other_ids.iter().chain(login) {
                add(&mut roster.by_other_id, identifier(other));
                add(&mut roster.by_other_id, identifier(other.split('@').next().unwrap_or("")));
            }
            spellings(&name).into_iter().for_each(|spelling| add(&mut roster.by_name, spelling));
            for &column in &groups {
                add(&mut roster.by_group, moodle::group_key(&sheet.cell(row, column)));
            }
            let person = Person {
                email: other_ids.iter().find(|id| id.contains('@')).map(|email| text::one_line(email)),
                ..Person::new(&name, id.as_ref().or(other_ids.first()).map(String::as_str))
            };
            roster.members.insert(row, Member { person, words: words(&name) });
        }
        roster
    }

    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.members.keys().copied()
    }

    pub fn person(&self, row: usize) -> &Person {
        &self.members[&row].person
    }

    /// How to speak of a row: `Doe, Jane (4711)`.
    pub fn label(&self, row: usize) -> String {
        let Person { name, id, .. } = self.person(row);
        id.as_ref().map_or_else(|| name.clone(), |id| format!("{name} ({id})").trim().to_owned())
    }

    /// The row that [`Self::person`] gave this person from.
    pub fn row_of(&self, person: &Person) -> Option<usize> {
        let id = person.id.as_deref().map(identifier);
        let rows = &look_up(&self.by_platform_id, id.clone()) | &look_up(&self.by_other_id, id);
        let mut same = rows.into_iter().filter(|&row| self.person(row) == person);
        same.next().filter(|_| same.next().is_none())
    }

    /// `prefix` is what every name in the class starts with, as cloned repositories' do.
    pub fn find(&self, person: &Person, download: Layout, prefix: &str) -> Match {
        if let Some(row) = self.row_of(person) {
            return Match::Person(row);
        }
        let same_platform = Some(download) == self.platform;
        let rows = match (download, person.id.as_deref()) {
            (Layout::Moodle, id) if same_platform => return self.find_in_moodle(&person.name, id),
            (Layout::Canvas | Layout::Blackboard | Layout::Sakai, Some(id)) if same_platform => {
                return one_of(look_up(&self.by_platform_id, [identifier(id)]));
            }
            (Layout::Sakai | Layout::Ilias, Some(_)) => match self.find_by_ids(person) {
                rows if rows.is_empty() => look_up(&self.by_name, spellings(&person.name)),
                rows => rows,
            },
            (Layout::Gradescope | Layout::Blackboard, Some(_)) => self.find_by_ids(person),
            (_, _) => {
                let names = [&person.name, person.name.strip_prefix(prefix).unwrap_or(&person.name)];
                // The 3 of `team-3` is nobody's student number.
                let is_telling = |rest: &&str| rest.len() > 3 || rest.parse::<u32>().is_err();
                let ids = [names[0], Some(names[1]).filter(is_telling).unwrap_or(names[0])].map(identifier);
                let mut rows = &self.find_by_ids(&Person { id: None, ..person.clone() })
                    | &look_up(&self.by_other_id, ids.clone());
                rows.extend(look_up(&self.by_platform_id, ids));
                if rows.is_empty() {
                    look_up(&self.by_name, names.into_iter().flat_map(spellings))
                } else {
                    rows
                }
            }
        };
        match self.find_by_local_part(person) {
            doubtful if rows.is_empty() && !doubtful.is_empty() => Match::Unsure(doubtful),
            _ => one_of(rows),
        }
    }

    fn find_by_ids(&self, person: &Person) -> BTreeSet<usize> {
        let whole =
            look_up(&self.by_other_id, person.id.iter().chain(&person.email).map(|id| identifier(id)));
        if !whole.is_empty() {
            return whole;
        }
        // At another domain, `jsmith` may be somebody else, so the name has to bear it out.
        let (named, own) = (look_up(&self.by_name, spellings(&person.name)), words(&person.name));
        let within = |a: &[String], b: &[String]| a.len() > 1 && a.iter().all(|word| b.contains(word));
        let agrees = |row: &usize| {
            let known = &self.members[row].words;
            named.contains(row) || within(&own, known) || within(known, &own)
        };
        self.find_by_local_part(person).into_iter().filter(agrees).collect()
    }

    /// The rows whose login is what stands before the `@` of the person's email.
    fn find_by_local_part(&self, person: &Person) -> BTreeSet<usize> {
        let login = person.email.iter().filter_map(|email| email.split('@').next()).map(identifier);
        look_up(&self.by_other_id, login)
    }

    /// A group's number can be some participant's too, so the name has to bear the number out.
    fn find_in_moodle(&self, name: &str, id: Option<&str>) -> Match {
        let numbered = look_up(&self.by_platform_id, id.map(identifier));
        let named = look_up(&self.by_name, spellings(name));
        let group = look_up(&self.by_group, [moodle::group_key(name)]);
        let agrees = |row: &usize| {
            let Member { person, words: known } = &self.members[row];
            // Under blind marking the download has `Participant` for the name, and the worksheet may have none.
            let is_blind =
                known.is_empty() || fold(person.id.as_deref().unwrap_or("")).starts_with(&fold(name));
            is_blind || words(name).iter().any(|word| known.contains(word))
        };
        if !numbered.is_disjoint(&named) {
            one_of(numbered)
        } else if !group.is_empty() {
            Match::Group(group)
        } else if numbered.iter().all(agrees) {
            one_of(numbered)
        } else {
            Match::Unsure(numbered)
        }
    }
}

fn one_of(rows: BTreeSet<usize>) -> Match {
    match rows.first() {
        None => Match::Nobody,
        Some(&only) if rows.len() == 1 => Match::Person(only),
        _ => Match::Unsure(rows),
    }
}

fn look_up(index: &Index, keys: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
    keys.into_iter()
        .filter(|key| !key.is_empty())
        .filter_map(|key| index.get(&key))
        .flatten()
        .copied()
        .collect()
}

/// "Doe, Jane", "Jane Doe", "jane_doe" and "doejane" all share one of these. "Team 1-12" and "Team 11-2" do not.
fn spellings(name: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    for word in words(name) {
        match parts.last_mut() {
            Some(last) if last.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) => {
                *last += &format!("-{word}");
            }
            _ => parts.push(word),
        }
    }
    let turn = |turns| [&parts[turns..], &parts[..turns]].concat().concat();
    let mut spellings: Vec<String> = (0..parts.len().min(8)).map(turn).collect();
    parts.sort();
    spellings.push(parts.join(" "));
    spellings
}
