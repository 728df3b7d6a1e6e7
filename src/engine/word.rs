//! Closed lists of words, such as the kinds of cover.

use std::fmt;

use serde::{
    Deserializer,
    de::{EnumAccess, Error, VariantAccess, Visitor},
};

/// One of a closed list of words. [`words!`] declares such a list.
pub trait Word: Copy + Ord {
    /// Gives its place in the list, from 0.
    fn place(self) -> usize;
}

/// Declares an enum whose variants are typed, shown and saved as kebab-case words. The first is the default.
///
/// There are about a hundred, so they share one reader. A derived one each would add much to a first build.
macro_rules! words {
    ($(#[$doc:meta])* pub enum $name:ident { $(#[$first_doc:meta])* $first:ident, $($(#[$word_doc:meta])* $word:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(strum::VariantNames)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            $first,
            $($(#[$word_doc])* $word),+
        }

        impl $crate::engine::Word for $name {
            fn place(self) -> usize {
                self as usize
            }
        }

        impl $name {
            fn at(place: usize) -> Self {
                [Self::$first, $(Self::$word),+].get(place).copied().unwrap_or_default()
            }
        }

        impl From<$name> for &'static str {
            fn from(word: $name) -> Self {
                <$name as strum::VariantNames>::VARIANTS.get(word as usize).copied().unwrap_or_default()
            }
        }

        impl std::str::FromStr for $name {
            type Err = strum::ParseError;

            fn from_str(word: &str) -> std::result::Result<Self, Self::Err> {
                let place = $crate::engine::place_of_word(word, <Self as strum::VariantNames>::VARIANTS);
                place.map(Self::at).ok_or(strum::ParseError::VariantNotFound)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad((*self).into())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str((*self).into())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let known = <Self as strum::VariantNames>::VARIANTS;
                $crate::engine::read_word(deserializer, stringify!($name), known).map(Self::at)
            }
        }
    };
}
pub(crate) use words;

#[inline(never)]
pub fn place_of_word(word: &str, known: &[&str]) -> Option<usize> {
    known.iter().position(|known| *known == word)
}

/// Reads one of the known words, and gives its place among them.
#[inline(never)]
pub fn read_word<'de, D: Deserializer<'de>>(
    deserializer: D,
    list: &'static str,
    known: &'static [&'static str],
) -> Result<usize, D::Error> {
    deserializer.deserialize_enum(list, known, WordReader(known))
}

struct WordReader(&'static [&'static str]);

impl<'de> Visitor<'de> for WordReader {
    type Value = usize;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "one of {}", self.0.join(", "))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<usize, A::Error> {
        let (word, contents) = access.variant::<String>()?;
        let place = place_of_word(&word, self.0).ok_or_else(|| A::Error::unknown_variant(&word, self.0))?;
        contents.unit_variant().map(|()| place)
    }
}
