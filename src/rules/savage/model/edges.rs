//! Edges, Hindrances and special abilities: all that someone has, and the ones that the tracker applies.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::Name;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Edge {
    BadLuck,
    Block,
    CombatReflexes,
    Construct,
    DeadShot,
    Dodge,
    Elan,
    Frenzy,
    GreatLuck,
    #[strum(serialize = "Hard to Kill")]
    HardToKill,
    Hardy,
    Hesitant,
    ImprovedBlock,
    ImprovedFrenzy,
    ImprovedLevelHeaded,
    #[strum(serialize = "Improved Nerves of Steel")]
    ImprovedNervesOfSteel,
    IronJaw,
    LevelHeaded,
    Luck,
    MasterTactician,
    MightyBlow,
    #[strum(serialize = "Nerves of Steel")]
    NervesOfSteel,
    NoMercy,
    Quick,
    Resilient,
    Tactician,
    #[strum(serialize = "Tough as Nails")]
    ToughAsNails,
    #[strum(serialize = "Tougher than Nails")]
    TougherThanNails,
    Undead,
    Unstoppable,
    VeryResilient,
}

/// An Edge and its improvement, which replaces it.
pub type Ladder = [Edge; 2];

pub const BLOCK: Ladder = [Edge::Block, Edge::ImprovedBlock];
pub const FRENZY: Ladder = [Edge::Frenzy, Edge::ImprovedFrenzy];
pub const LEVEL_HEADED: Ladder = [Edge::LevelHeaded, Edge::ImprovedLevelHeaded];
pub const LUCK: Ladder = [Edge::Luck, Edge::GreatLuck];
pub const NAILS: Ladder = [Edge::ToughAsNails, Edge::TougherThanNails];
pub const NERVES: Ladder = [Edge::NervesOfSteel, Edge::ImprovedNervesOfSteel];
pub const RESILIENT: Ladder = [Edge::Resilient, Edge::VeryResilient];
pub const TACTICIAN: Ladder = [Edge::Tactician, Edge::MasterTactician];

impl Edge {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Reads `Level-headed`, `Frenzy (Imp)` and `Hesitant (Minor)` as sheets spell them.
    pub fn named(text: &str) -> Option<Self> {
        let lower = text.to_lowercase().replace('é', "e");
        let mut words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        words.retain(|word| !["minor", "major"].contains(word));
        let improved = words.extract_if(.., |word| ["imp", "improved"].contains(word)).count() > 0;
        let plain = format!("{}{}", if improved { "improved" } else { "" }, words.concat());
        let spelled =
            |edge: &Self| edge.name().chars().filter(|&c| c != ' ').map(|c| c.to_ascii_lowercase()).eq(plain.chars());
        Self::VARIANTS.iter().copied().find(spelled)
    }

    fn bit(self) -> u64 {
        1 << self as u8
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Name>", into = "Vec<Name>")]
pub struct Edges {
    names: Vec<Name>,
    /// Follows from the names. Every roll asks after several Edges, so they are recognised only once.
    automated: u64,
}

impl From<Vec<Name>> for Edges {
    fn from(given: Vec<Name>) -> Self {
        let mut edges = Self::default();
        for name in given {
            let edge = Edge::named(&name);
            let name = edge.map_or(name, |edge| Name::fixed(edge.name()));
            edges.automated |= edge.map_or(0, Edge::bit);
            if !edges.names.iter().any(|known| known.is(&name)) {
                edges.names.push(name);
            }
        }
        edges
    }
}

impl From<Edges> for Vec<Name> {
    fn from(edges: Edges) -> Self {
        edges.names
    }
}

impl Edges {
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    pub fn has(&self, edge: Edge) -> bool {
        self.automated & edge.bit() != 0
    }

    /// The higher Edge of a ladder that they have, and whether that is its first or second step.
    pub fn step(&self, [first, second]: Ladder) -> Option<(Edge, u8)> {
        [(second, 2), (first, 1)].into_iter().find(|&(edge, _)| self.has(edge))
    }

    /// 0, 1 or 2.
    pub fn level(&self, ladder: Ladder) -> u8 {
        self.step(ladder).map_or(0, |(_, level)| level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_known_however_a_sheet_spells_it() {
        assert!(Edge::VARIANTS.iter().all(|&edge| Edge::named(edge.name()) == Some(edge)));
        for (text, edge) in [
            ("level-headed", Some(Edge::LevelHeaded)),
            ("Frenzy (Imp)", Some(Edge::ImprovedFrenzy)),
            ("Imp. Nerves Of Steel", Some(Edge::ImprovedNervesOfSteel)),
            ("Hesitant (Minor)", Some(Edge::Hesitant)),
            ("Élan", Some(Edge::Elan)),
            ("Quick Draw", None),
        ] {
            assert_eq!(Edge::named(text), edge, "{text}");
        }
    }
}
