//! The dice that a question asks for, and how what the table says is read against them.

use super::said::{Said, Shown, ShownDie};
use crate::{
    dice::{Dice, Die, Source, Spread},
    engine::{Modifiers, Result, Typed, narrow, refuse},
};

/// A total is queried if dice that Ace reach it less often than this.
const WILD: f64 = 0.001;

/// The dice of a roll that is waiting to be made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wanted {
    /// Each die, and whether it Aces.
    dice: Vec<(Die, bool)>,
    reading: Reading,
    /// This die may be typed after the others, and is added to the result under this name.
    added: Option<(Die, &'static str)>,
}

/// How several dice make one result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reading {
    Sum,
    Best,
    /// Each die counts alone, so all of them must be typed.
    Each,
}

impl Wanted {
    pub fn sum(dice: &Dice) -> Self {
        Self { dice: dice.each_with_aces().collect(), reading: Reading::Sum, added: None }
    }

    pub fn one(die: Die) -> Self {
        Self::sum(&Dice::of(1, die))
    }

    pub fn best(dice: &Dice) -> Self {
        Self { reading: Reading::Best, ..Self::sum(dice) }
    }

    pub fn each(dice: &Dice) -> Self {
        Self { reading: Reading::Each, ..Self::sum(dice) }
    }

    /// Makes every die Ace.
    pub fn acing(self) -> Self {
        Self { dice: self.dice.iter().map(|&(die, _)| (die, true)).collect(), ..self }
    }

    pub fn adding(self, added: Option<(Die, &'static str)>) -> Self {
        Self { added, ..self }
    }

    fn aces(&self) -> bool {
        !self.dice.is_empty() && self.dice.iter().all(|&(_, aces)| aces)
    }

    /// Words the dice, as in `2d8+d6` or `d8 and d6`.
    pub fn name(&self) -> String {
        let dice: Dice = self.dice.iter().map(|&(die, _)| die).collect();
        dice.to_string().replace('+', if self.reading == Reading::Sum { "+" } else { " and " })
    }

    /// Gives one entry for each die. Where dice are not summed, `2d8` stands for two of them.
    fn entries(&self, said: &Said) -> Vec<Dice> {
        let mut entries = Vec::new();
        for entry in &said.0 {
            match entry.of_one_kind() {
                Some((count @ 2.., die)) if entry.bonus() == 0 && self.reading != Reading::Sum => {
                    entries.extend(std::iter::repeat_n(Dice::of(1, die), count.into()));
                }
                _ => entries.push(entry.clone()),
            }
        }
        entries
    }

    /// Refuses a list that is too long for these dice, or too short where each counts.
    fn check_count(&self, entries: &[Dice]) -> Result {
        // In a sum, an Ace and the roll after it may be said as two dice.
        let is_ace =
            |entry: &&Dice| self.dice.iter().any(|&(die, aces)| aces && entry.bonus() == i16::from(die.sides()));
        let aces = if self.reading == Reading::Sum { entries.iter().filter(is_ace).count() } else { 0 };
        let given = entries.len();
        let is_too_many = given > 1 && given - aces > self.dice.len() + usize::from(self.added.is_some());
        if is_too_many || self.reading == Reading::Each && given < self.dice.len() {
            let dice = if given == 1 { "die" } else { "dice" };
            refuse!("that is {given} {dice}, and this needs {}: {}", self.dice.len(), self.name());
        }
        if given > 1 && entries.iter().any(|entry| entry.is_fixed() && entry.bonus() == 0) {
            refuse!("a die shows at least 1");
        }
        Ok(())
    }

    /// Reads what was said, and rolls the dice that it leaves to the program. They Ace if the roll's own do.
    pub fn read(&self, said: &Said, source: &mut Source) -> Result<Typed> {
        let entries = self.entries(said);
        // A lone number is the whole result, which a game refuses in its own words if each of several dice counts.
        if let [only] = entries.as_slice()
            && only.is_fixed()
            && (self.reading != Reading::Each || self.dice.len() > 1)
        {
            return Ok(Typed::Rolled(only.bonus()));
        }
        self.check_count(&entries)?;
        let mut dice = Vec::new();
        for entry in &entries {
            let thrown = if self.aces() { entry.roll_acing(source)? } else { entry.roll(source)? };
            dice.push(ShownDie { typed: entry.bonus(), thrown });
        }
        let mut added = Modifiers::default();
        let is_one_die = self.reading == Reading::Best || matches!(self.dice.as_slice(), [(_, false)]);
        match (dice.as_mut_slice(), self.added) {
            ([only], _) if self.reading != Reading::Each && is_one_die && only.typed > 0 => {
                let thrown = std::mem::take(&mut only.thrown);
                added = added.with(thrown.total(), format!("from {thrown}"));
            }
            ([.., last], Some((_, name))) if entries.len() > self.dice.len() => {
                added = added.with(last.total(), name);
                dice.pop();
            }
            _ => {}
        }
        let totals = dice.iter().map(|die| i32::from(die.total()));
        let counts = if self.reading == Reading::Sum { totals.sum() } else { totals.max().unwrap_or(0) };
        Ok(Typed::Shown(Box::new(Shown { dice, counts: narrow(counts), added })))
    }

    /// Says why what was said looks like a slip, if it does.
    pub fn doubt(&self, said: &Said) -> Option<String> {
        let entries = self.entries(said);
        let own = self.dice.len();
        let added = self.added.map(|(die, _)| (die, true));
        if self.reading == Reading::Sum {
            let total = entries.iter().map(|entry| i32::from(entry.bonus())).sum();
            let of_total = doubt_of(total, !said.leaves_dice(), std::slice::from_ref(&self.dice), &self.name());
            return of_total.or_else(|| self.doubt_of_each(&entries).filter(|_| entries.len() == own && own > 1));
        }
        match (entries.as_slice(), self.added) {
            ([only], _) => {
                let sums: Vec<_> = self.dice.iter().map(|&die| [die].into_iter().chain(added).collect()).collect();
                doubt_of(only.bonus().into(), only.is_fixed() && added.is_none(), &sums, &self.name())
            }
            (all, _) if all.len() < own => Some(format!("that is only {} dice of {}", all.len(), self.name())),
            (all, Some((_, name))) if all.len() == own => Some(format!("that leaves out the {name}, which goes last")),
            (all, _) => self.doubt_of_each(all),
        }
    }

    /// Finds an entry that fits none of the dice. Players say them in any order.
    fn doubt_of_each(&self, entries: &[Dice]) -> Option<String> {
        let added = self.added.map(|(die, _)| (die, true));
        let mut kinds: Vec<_> = self.dice.iter().copied().chain(added).collect();
        kinds.sort();
        kinds.dedup();
        let name = kinds.iter().map(|(die, _)| format!("a {die}")).collect::<Vec<_>>().join(" or ");
        let sums: Vec<_> = kinds.into_iter().map(|die| vec![die]).collect();
        entries.iter().find_map(|entry| doubt_of(entry.bonus().into(), entry.is_fixed(), &sums, &name))
    }
}

/// Queries a number that none of these sums of dice is likely to show. If it is only a part, it can only be too high.
fn doubt_of(number: i32, is_whole: bool, sums: &[Vec<(Die, bool)>], name: &str) -> Option<String> {
    let mut can_show = false;
    let mut can_reach = false;
    let mut is_ace = false;
    for dice in sums {
        let faces = dice.iter().map(|(die, _)| i32::from(die.sides())).sum::<i32>();
        let aces = dice.iter().any(|&(_, aces)| aces);
        // A lone die that Aces never stops on its highest face.
        let is_unfinished = aces && dice.len() == 1 && number % faces == 0;
        let is_too_low = usize::try_from(number).is_ok_and(|number| number < dice.len());
        is_ace |= is_unfinished && number > 0;
        can_show |= (aces || number <= faces) && !(is_whole && (is_unfinished || is_too_low));
        can_reach |= number <= faces || aces && chance_of_reaching(number, dice) >= WILD;
    }
    if !can_show && is_ace {
        Some(format!("{number} on {name} is an Ace, so roll again and add it"))
    } else if !can_show {
        Some(format!("{name} cannot show {number}"))
    } else if !can_reach {
        Some(format!("{number} on {name} is under one in a thousand"))
    } else {
        None
    }
}

fn chance_of_reaching(number: i32, dice: &[(Die, bool)]) -> f64 {
    dice.iter().fold(Spread::capped(0, number), |sum, &(die, aces)| sum.plus(die, aces)).at_least(number)
}
