//! The mechanism by itself, in a vocabulary made up for it.

use std::sync::LazyLock;

use super::*;
use crate::engine::words;

words! {
    pub enum Word { Roll, Cover, Wounds, Night }
}

#[derive(Debug, Clone, Default, PartialEq)]
struct Words;

const STOCK: &str = r#"[
  {"name": "Keen", "rules": [{"add": {"to": "roll", "by": 1}}]},
  {"name": "Improved Keen", "replaces": ["Keen"], "rules": [{"add": {"to": "roll", "by": 2}}]},
  {"name": "Dread", "also": ["Terror"], "takes": {"number": -1, "words": ["dire"], "list": "kinds"},
   "rules": [{"add": {"to": "roll", "by": "figure"}}]},
  {"name": "Sidestep", "rules": [{"add": {"to": "roll", "by": -2, "overlaps": "cover"}}]},
  {"name": "Grit", "rules": [{"ignore": {"to": "roll", "reasons": ["wounds"], "up-to": 2}}]},
  {"name": "Owl", "rules": [{"add": {"to": "roll", "by": 3, "when": ["night"]}}, {"remind": {"moment": "night"}}]}
]"#;

impl Vocabulary for Words {
    type Quantity = Word;
    type Reason = Word;
    type Fact = Word;
    type Moment = Word;
    type Action = Word;
    type Feature = Word;
    type Usage = Word;

    fn built_in() -> &'static Catalogue<Self> {
        static ALL: LazyLock<Catalogue<Words>> = LazyLock::new(|| Catalogue::of_files(&[STOCK]));
        &ALL
    }
}

fn sheet(list: &str, own: Option<&str>) -> Abilities<Words> {
    let mut abilities = Abilities::default();
    abilities.edit(list, Category::Ability, &Book::new(own).unwrap()).unwrap();
    abilities
}

fn roll(abilities: &Abilities<Words>, base: Tally<Words>) -> String {
    let all = abilities.rules(Topic::Quantity(Word::Roll), Whose::Owner);
    base.apply(&all.filter(|found| found.rule.applies(|_| false)).collect::<Vec<_>>()).modifiers().to_string()
}

#[test]
fn an_ability_is_known_however_a_sheet_spells_it() {
    for spelling in ["improved-keen", "Keen (Imp)", "Imp. Keen", "Improved Keen (Minor)"] {
        assert_eq!(sheet(spelling, None).iter().next().unwrap().entry(), "Improved Keen", "{spelling}");
    }
}

#[test]
fn figures_come_in_any_order_and_with_or_without_brackets() {
    for entry in ["Dread (-3 dire fire cold)", "Terror (fire and cold, dire, −3)", "Dread -3 (dire fire/cold)"] {
        let abilities = sheet(entry, None);
        let figures = &abilities.iter().next().unwrap().figures;
        assert!(figures.number() == -3 && figures.has_word("dire"), "{entry}");
        assert_eq!(figures.listed.join(" "), "fire cold");
    }
}

#[test]
fn figures_that_cannot_be_read_keep_the_rule_from_applying() {
    let abilities = sheet("Keen (at sea),Keen (+2),Dread (as written),Dread (2d6)", None);
    assert_eq!(abilities.iter().filter(|held| held.automation() == Automation::None).count(), 4);
    assert_eq!(roll(&abilities, Tally::default()), "");
}

#[test]
fn an_improvement_replaces_and_namesakes_do_not_add_up() {
    let abilities = sheet("Keen,Improved Keen,Dread (-1 fire),Dread (-2 cold),Howl = Dread", None);
    assert_eq!(roll(&abilities, Tally::default()), " +2 Improved Keen -2 Dread -1 Howl");
}

#[test]
fn ignoring_and_overlapping_go_by_reasons() {
    let base = |cover| Tally::default().because(Word::Wounds, -1, "hurt").because(Word::Cover, cover, "wall");
    assert_eq!(roll(&sheet("Grit,Sidestep", None), base(-4)), " -1 hurt +1 Grit -4 wall");
    assert_eq!(roll(&sheet("Sidestep", None), base(-1)), " -1 hurt -1 wall -1 Sidestep");
}

#[test]
fn an_ability_that_leaves_work_to_the_gm_is_not_called_automated() {
    let mut abilities = sheet("Keen,Owl,Whistler,Juggler", None);
    assert!(abilities.describe("whistler", "Calls birds."));
    let levels: Vec<_> = abilities.iter().map(Held::automation).collect();
    assert_eq!(levels, [Automation::Full, Automation::Reminder, Automation::Reminder, Automation::None]);
}

#[test]
fn the_gms_entry_takes_the_place_of_a_built_in_one_under_all_its_names() {
    let own = r#"[{"name": "Dread", "rules": [{"add": {"to": "roll", "by": -5}}]}]"#;
    assert_eq!(roll(&sheet("Terror", Some(own)), Tally::default()), " -5 Dread");
}

#[test]
fn a_mistake_is_refused_with_its_line_and_a_suggestion() {
    let why = |text| Catalogue::<Words>::read(text).unwrap_err().to_string();
    let typo = why("[\n{\"name\": \"X\",\n\"rules\": [{\"add\": {\"to\": \"rol\", \"by\": 1}}]}]");
    assert!(typo.starts_with("line 3") && typo.ends_with("did you mean `roll`?"), "{typo}");
    let lost = why("[{\"name\": \"X\",\n\"replaces\": [\"Kean\"]}]");
    assert!(lost.starts_with("line 2") && lost.ends_with("did you mean `Keen`?"), "{lost}");
    assert!(why(r#"[{"name": "X"}, {"name": "x"}]"#).contains("two entries"));
}
