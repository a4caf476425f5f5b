//! The table of high scores that is kept between runs.

use copra::prelude::*;

const KEY: &str = "high_scores";
const PLACES: usize = 8;

#[derive(Default, Properties)]
pub struct Entry {
    pub name: String,
    pub score: u32,
}

#[derive(Default, Properties)]
pub struct HighScores {
    /// The best first.
    pub entries: Vec<Entry>,
    /// The place of the entry that was made last.
    pub latest: usize,
}

impl HighScores {
    pub fn load(cx: &Cx) -> Result<Self> {
        cx.storage().get_or(KEY, Self::default())
    }

    pub fn save(&self, cx: &Cx) -> Result {
        cx.storage().set(KEY, self)
    }

    pub fn best(&self) -> u32 {
        self.entries.first().map_or(0, |entry| entry.score)
    }

    /// Enters a score under the name that was used last. Gives its entry, if it earns a place.
    pub fn enter(&mut self, score: u32) -> Option<&Entry> {
        let place = self.entries.partition_point(|entry| entry.score >= score);
        if score == 0 || place >= PLACES {
            return None;
        }
        let name = self.entries.get(self.latest).map(|entry| entry.name.clone());
        self.entries.insert(place, Entry { name: name.unwrap_or_default(), score });
        self.entries.truncate(PLACES);
        self.latest = place;
        self.entries.get(place)
    }

    pub fn rename_latest(&mut self, name: &str) {
        if let Some(entry) = self.entries.get_mut(self.latest) {
            name.trim().clone_into(&mut entry.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(scores: &[u32]) -> HighScores {
        let mut table = HighScores::default();
        for &score in scores {
            table.enter(score);
        }
        table
    }

    #[test]
    fn a_full_table_takes_only_a_better_score_and_drops_its_worst() {
        let mut table = table(&[30, 80, 10, 50, 20, 70, 40, 60]);
        assert!(table.enter(10).is_none());
        assert!(table.enter(55).is_some());
        let scores: Vec<_> = table.entries.iter().map(|entry| entry.score).collect();
        assert_eq!(scores, [80, 70, 60, 55, 50, 40, 30, 20]);
    }

    #[test]
    fn a_tie_goes_below_and_takes_the_last_name() {
        let mut table = table(&[50]);
        table.rename_latest(" ACE ");
        assert_eq!(table.enter(50).map(|entry| entry.name.as_str()), Some("ACE"));
        assert_eq!(table.latest, 1);
    }

    #[test]
    fn no_points_earn_no_place() {
        assert!(table(&[]).enter(0).is_none());
    }
}
