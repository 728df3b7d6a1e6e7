//! Exact distributions: how likely each total of some dice is.

use super::Die;

/// Aces never end, so they are followed until what is left is this unlikely.
const NEGLIGIBLE: f64 = 1e-11;

/// A spread is the chance of each total.
#[derive(Debug, Clone, PartialEq)]
pub struct Spread {
    least: i32,
    /// These are the chances of the totals from `least` up.
    chances: Vec<f64>,
    /// Any higher total counts as this one.
    cap: i32,
}

impl Spread {
    pub fn fixed(total: i32) -> Self {
        Self { least: total, chances: vec![1.0], cap: i32::MAX }
    }

    pub fn acing(die: Die) -> Self {
        Self::fixed(0).plus(die, true)
    }

    /// Caps a sum that only matters up to some total. However many dice follow, the spread stays that short.
    pub fn capped(start: i32, cap: i32) -> Self {
        Self { cap, ..Self::fixed(start.min(cap)) }
    }

    /// Gives the spread of how many of `dice` count, if each does with this chance.
    pub fn counting(dice: u8, chance: f64) -> Self {
        let mut chances = vec![1.0];
        for _ in 0..dice {
            let missed = chances.iter().chain(&[0.0]);
            let counted = [0.0].iter().chain(&chances);
            chances = missed.zip(counted).map(|(missed, counted)| missed * (1.0 - chance) + counted * chance).collect();
        }
        Self { chances, ..Self::fixed(0) }
    }

    /// Adds one more die.
    pub fn plus(self, die: Die, aces: bool) -> Self {
        let sides = usize::from(die.sides());
        let last_faces = sides - usize::from(aces);
        let each = 1.0 / sides as f64;
        let at = |chances: &[f64], index: Option<usize>| index.and_then(|at| chances.get(at)).copied().unwrap_or(0.0);
        let least = (self.least + 1).min(self.cap);
        let mut chances = Vec::with_capacity(self.chances.len() + sides * 12);
        let mut window = 0.0;
        let mut left = 1.0;
        for (index, total) in (least..self.cap).enumerate() {
            // The totals that one last face leads here from, and the one that an Ace more does.
            window += at(&self.chances, Some(index)) - at(&self.chances, index.checked_sub(last_faces));
            let aced = if aces { at(&chances, index.checked_sub(sides)) } else { 0.0 };
            let chance = (window + aced).max(0.0) * each;
            let is_last = if aces { left - chance < NEGLIGIBLE } else { total == self.most() + sides as i32 };
            if is_last {
                break;
            }
            chances.push(chance);
            left -= chance;
        }
        chances.push(left.max(0.0));
        Self { least, chances, cap: self.cap }
    }

    /// Gives the spread of the better of two rolls.
    pub fn or_better(&self, other: &Self) -> Self {
        let totals = self.least.min(other.least)..=self.most().max(other.most());
        let mut own = 0.0;
        let mut others = 0.0;
        let chances = totals.clone().map(|total| {
            let before = own * others;
            own += self.of(total);
            others += other.of(total);
            own * others - before
        });
        Self { least: *totals.start(), chances: chances.collect(), cap: self.cap }
    }

    fn most(&self) -> i32 {
        self.least + self.chances.len() as i32 - 1
    }

    pub fn of(&self, total: i32) -> f64 {
        usize::try_from(total - self.least).ok().and_then(|index| self.chances.get(index)).copied().unwrap_or(0.0)
    }

    /// Lists each total from the least to the most, with its chance.
    pub fn iter(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.least..).zip(self.chances.iter().copied())
    }

    pub fn at_least(&self, total: i32) -> f64 {
        self.chances.iter().skip(usize::try_from(total - self.least).unwrap_or(0)).sum()
    }

    /// Gives the chance of a total that is enough. Any total above one that is enough must be so too.
    pub fn reaching(&self, is_enough: impl Fn(i32) -> bool) -> f64 {
        let mut low = self.least;
        let mut high = self.most() + 1;
        while low < high {
            let middle = low + (high - low) / 2;
            if is_enough(middle) { high = middle } else { low = middle + 1 }
        }
        self.at_least(low)
    }

    pub fn mean(&self) -> f64 {
        self.iter().map(|(total, chance)| f64::from(total) * chance).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    fn spread(dice: &str) -> Spread {
        let dice: Dice = dice.parse().unwrap();
        dice.added_to(Spread::fixed(dice.bonus().into()))
    }

    fn assert_near(found: f64, wanted: f64) {
        assert!((found - wanted).abs() < 1e-8, "{found} is not {wanted}");
    }

    #[test]
    fn plain_dice_have_the_chances_that_counting_gives() {
        let two = spread("2d6-3");
        assert_eq!(two.iter().map(|(total, _)| total).collect::<Vec<_>>(), (-1..=9).collect::<Vec<_>>());
        for (total, chance) in two.iter() {
            assert_near(chance, f64::from(6 - (total - 4).abs()) / 36.0);
        }
        assert_near(spread("100d100").mean(), 5050.0);
    }

    #[test]
    fn an_acing_die_skips_its_highest_face_and_goes_on() {
        let die = Spread::acing(Die::D6);
        for (total, chance) in [(5, 1.0 / 6.0), (6, 0.0), (7, 1.0 / 36.0), (13, 1.0 / 216.0)] {
            assert_near(die.of(total), chance);
        }
        assert_near(spread("3d6!+d2!").mean(), 3.0 * 4.2 + 3.0);
        assert_near(Spread::acing(Die::D8).or_better(&die).at_least(4), 0.8125);
    }

    #[test]
    fn a_cap_changes_no_chance_up_to_it() {
        let capped = |cap| "3d6!+d8".parse::<Dice>().unwrap().added_to(Spread::capped(0, cap));
        for cap in [-5, 0, 3, 4, 5, 17, 400] {
            assert_near(capped(cap).at_least(cap), spread("3d6!+d8").at_least(cap));
            assert_near(capped(cap).reaching(|total| total >= cap - 2), spread("3d6!+d8").at_least(cap - 2));
        }
    }

    #[test]
    fn counting_is_binomial() {
        assert_near(Spread::counting(4, 1.0 / 3.0).of(2), 24.0 / 81.0);
        assert_near(Spread::counting(0, 0.5).of(0), 1.0);
    }
}
