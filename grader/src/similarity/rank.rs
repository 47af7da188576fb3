//! Scoring every pair by how much of what is unusual in the class they share.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::clue::{Clue, Kind};
use super::program::{Family, Program};

/// A lower score is what unrelated programs reach by chance.
const MIN_SCORE: f32 = 0.15;
/// Each program counts as having this many more fingerprints, all its own, so that a tiny one cannot score high.
const PRIOR_FINGERPRINTS: f32 = 30.0;

/// What is kept of a submission while the whole class is in memory.
#[derive(Default)]
pub struct Profile {
    /// Each is there once, as is each clue.
    fingerprints: Vec<(u64, Family)>,
    clues: Vec<Clue>,
}

pub struct Pair {
    /// The two submissions' places in the class.
    pub members: [usize; 2],
    /// From 0 to 1.
    pub score: f32,
}

/// Who has each fingerprint and clue that is unusual, yet not one submission's alone.
pub struct Index {
    code: BTreeMap<u64, Holders>,
    clues: BTreeMap<u64, Vec<u32>>,
    /// The weight of each submission's unusual code.
    totals: Vec<f32>,
}

struct Holders {
    submissions: Vec<u32>,
    weight: f32,
}

impl Pair {
    /// The share of the smaller program's code, usual or not, that is in the other too.
    pub fn shared_code(&self, class: &[Profile]) -> f32 {
        let [first, second] = self.members.map(|member| &class[member].fingerprints);
        let shared = first.iter().filter(|fingerprint| second.binary_search(fingerprint).is_ok()).count();
        shared as f32 / first.len().min(second.len()).max(1) as f32
    }
}

impl Profile {
    pub fn new(program: &Program, faults: &[Clue]) -> Self {
        let mut profile = Self::default();
        for file in &program.files {
            profile.fingerprints.extend(file.fingerprints.iter().map(|it| (it.hash, file.family)));
        }
        profile.fingerprints.sort_unstable();
        profile.fingerprints.dedup();
        let (clues, mut seen) =
            (program.files.iter().flat_map(|file| &file.clues).chain(faults), HashSet::new());
        profile.clues.extend(clues.filter(|clue| seen.insert(clue.hash)).cloned());
        profile
    }

    pub fn is_empty(&self) -> bool {
        self.fingerprints.is_empty()
    }
}

/// The places of those who have one and the same program, which is not the starter code.
/// A large group has no pairs, since what so many share is not unusual.
pub fn groups(class: &[Profile], starter: &Profile) -> Vec<Vec<usize>> {
    let mut by_code: BTreeMap<&[(u64, Family)], Vec<usize>> = BTreeMap::new();
    for (place, profile) in class.iter().enumerate() {
        let own = profile.fingerprints.iter().filter(|it| starter.fingerprints.binary_search(it).is_err());
        if own.count() as f32 > PRIOR_FINGERPRINTS {
            by_code.entry(&profile.fingerprints).or_default().push(place);
        }
    }
    let mut groups: Vec<_> = by_code.into_values().filter(|group| group.len() > 2).collect();
    groups.sort();
    groups
}

impl Index {
    pub fn new(class: &[Profile], starter: &Profile) -> Self {
        let given = starter.fingerprints.iter().map(|it| it.0).chain(starter.clues.iter().map(|it| it.hash));
        let given: HashSet<u64> = given.collect();
        // What all the Java programs share is usual, however few of the class wrote Java.
        let mut writers: BTreeMap<Family, usize> = BTreeMap::new();
        for profile in class {
            let mut families: Vec<Family> = profile.fingerprints.iter().map(|it| it.1).collect();
            families.sort_unstable();
            families.dedup();
            families.into_iter().for_each(|family| *writers.entry(family).or_default() += 1);
        }
        let rarity = |holders: usize, of: usize| ((of + 1) as f32 / holders as f32).ln();
        let prior = PRIOR_FINGERPRINTS * rarity(1, class.len());
        let mut index =
            Self { code: BTreeMap::new(), clues: BTreeMap::new(), totals: vec![prior; class.len()] };
        for_each_holders(
            class,
            |profile| profile.fingerprints.iter().copied(),
            |hash, family, submissions| {
                if !given.contains(&hash) && submissions.len() <= (writers[&family] / 5).clamp(8, 200) {
                    let weight = rarity(submissions.len(), writers[&family]);
                    submissions.iter().for_each(|&holder| index.totals[holder as usize] += weight);
                    index
                        .code
                        .extend((submissions.len() > 1).then_some((hash, Holders { submissions, weight })));
                }
            },
        );
        for_each_holders(
            class,
            |profile| profile.clues.iter().map(|clue| (clue.hash, ())),
            |hash, (), submissions| {
                if !given.contains(&hash)
                    && (2..=(class.len() / 50).clamp(3, 10)).contains(&submissions.len())
                {
                    index.clues.insert(hash, submissions);
                }
            },
        );
        index
    }

    pub fn is_unusual(&self, fingerprint: u64) -> bool {
        self.code.contains_key(&fingerprint)
    }

    /// The rare clues that both of a pair have.
    pub fn shared_clues<'a>(&self, pair: &Pair, class: &'a [Profile]) -> Vec<&'a Clue> {
        let [first, second] = pair.members;
        let is_shared =
            |clue: &&Clue| self.clues.get(&clue.hash).is_some_and(|it| it.contains(&(second as u32)));
        class[first].clues.iter().filter(is_shared).collect()
    }

    /// The pairs that score more than chance does, best first.
    pub fn pairs(&self, class: &[Profile]) -> Vec<Pair> {
        let mut pairs: Vec<Pair> =
            (0..class.len()).into_par_iter().flat_map_iter(|first| self.pairs_from(first, class)).collect();
        pairs.sort_by(|a, b| b.score.total_cmp(&a.score));
        pairs
    }

    /// The pairs of one submission with those after it.
    fn pairs_from(&self, first: usize, class: &[Profile]) -> Vec<Pair> {
        let (mut code, mut clues) = (vec![0.0; class.len()], vec![[0; Kind::ALL.len()]; class.len()]);
        for holders in class[first].fingerprints.iter().filter_map(|(hash, _)| self.code.get(hash)) {
            holders.submissions.iter().for_each(|&other| code[other as usize] += holders.weight);
        }
        for clue in &class[first].clues {
            for &other in self.clues.get(&clue.hash).into_iter().flatten() {
                clues[other as usize][clue.kind as usize] += 1;
            }
        }
        let pair = |second: usize| {
            let shared = code[second] / self.totals[first].min(self.totals[second]);
            let doubt: f32 =
                Kind::ALL.iter().map(|&kind| 1.0 - kind.weight(clues[second][kind as usize])).product();
            Pair { members: [first, second], score: 1.0 - (1.0 - shared) * doubt }
        };
        (first + 1..class.len()).map(pair).filter(|pair| pair.score >= MIN_SCORE).collect()
    }
}

/// Visits each distinct hash in `part` of the profiles, with its tag and the submissions that have it.
fn for_each_holders<'a, T: Copy + Ord + Send, Part: Iterator<Item = (u64, T)>>(
    class: &'a [Profile],
    part: impl Fn(&'a Profile) -> Part,
    mut visit: impl FnMut(u64, T, Vec<u32>),
) {
    let owned =
        class.iter().zip(0..).flat_map(|(it, owner)| part(it).map(move |(hash, tag)| (hash, owner, tag)));
    let mut all: Vec<(u64, u32, T)> = owned.collect();
    all.par_sort_unstable();
    for same in all.chunk_by(|a, b| a.0 == b.0) {
        visit(same[0].0, same[0].2, same.iter().map(|&(_, owner, _)| owner).collect());
    }
}
