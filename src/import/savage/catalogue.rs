//! What the built-in catalogue makes of an entry.

use crate::{
    engine::{
        Rules, Stats,
        abilities::{self, Book, Category},
    },
    rules::savage::Savage,
};

type Words = <<Savage as Rules>::Stats as Stats>::Words;
pub type Held = abilities::Held<Words>;

/// Looks up an entry such as `Fear (-2)`. It has a definition only if that takes its figures.
pub fn ability(entry: &str) -> Held {
    Held::of(entry, Category::Ability, &Book::default())
}

/// Gives the name of the ability's definition, whatever figures that needs.
pub fn core_name(name: &str) -> Option<String> {
    Book::<Words>::default().find(Category::Ability, name).map(|known| known.name.to_string())
}

/// Gives the name of the power's definition.
pub fn power_name(name: &str) -> Option<String> {
    Book::<Words>::default().find(Category::Power, name).map(|known| known.name.to_string())
}
