//! The command that rolls any dice.

use super::{Args, Key, Kind, Param, Shape, Verb};
use crate::{
    dice::Dice,
    engine::{Command, Game, Result, Toss},
};

const SIGNS: [char; 4] = ['+', '-', '−', '–'];

pub(super) fn verb<G: Game>() -> Verb<G> {
    let params = [
        Param::required("dice", Kind::Text, "Such as 2d6+1; a `!` after a die makes it Ace"),
        Param::new(Shape::Rest, "purpose", Kind::Text, "What the log should say of it"),
    ];
    Verb::new("toss", "Rolls any dice, for the GM's eyes; so does `roll` with dice in place of a name", params, toss)
        .key(Key::form('%', "any dice", 85).when("", |_, _| Some(String::new())))
}

/// Says whether a word is meant as dice, even if it is mistyped. A name or a label comes first.
pub(super) fn is_dice<G: Game>(game: &G, word: &str) -> bool {
    let after_numbers = word.trim_start_matches(|c: char| c.is_ascii_digit() || SIGNS.contains(&c));
    let has_die = after_numbers.strip_prefix(['d', 'D']).is_some_and(|sides| sides.starts_with(char::is_numeric));
    has_die && game.roster().pick_all(word).is_err()
}

fn toss<G: Game>(_: &G, args: &Args) -> Result<Command<G>> {
    let first = args.need("dice")?;
    let rest = args.get("purpose").map_or("", |purpose| &purpose.value);
    // The dice go on for as long as signs join the words, as in `2d6 + 1`.
    let mut notation = first.value.clone();
    let mut words = rest.split_whitespace().peekable();
    while let Some(word) = words.next_if(|word| notation.ends_with(SIGNS) || word.starts_with(SIGNS)) {
        notation += word;
    }
    let dice: Dice = notation.parse().map_err(|why| first.refusal(why))?;
    if dice.is_fixed() {
        return Err(first.refusal(format!("`{notation}` has no dice to roll")));
    }
    let purpose = words.collect::<Vec<_>>().join(" ");
    let purpose = if purpose.is_empty() { None } else { Some(args.need("purpose")?.blame(purpose.parse())?) };
    Ok(Command::Toss(Toss { dice, purpose }))
}
