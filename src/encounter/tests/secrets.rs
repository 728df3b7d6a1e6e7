//! Nothing that the players are shown holds a secret.

use proptest::prelude::*;

use super::random::{Effort, check};
use crate::{
    encounter::{Driver, Encounter, LogRange},
    engine::{Side, Text, Tone},
    export,
    export::{Format, Recap},
    testing::{assert_is_every_game, played},
    tui,
};

/// Every secret word starts so.
const SECRET: &str = "Zz";
/// In the GM's log, each of these comes with a number that is a statistic or leads to one.
const WORKINGS: [&str; 5] = [" vs ", "Defense", "Size", " AP", " over,"];
const FIGURES: [&str; 9] = ["d4[", "d6[", "d8[", "d10[", "d12[", "d20[", " hp", "Wind ", "left)"];

pub fn everything_shown(encounter: &Encounter) -> String {
    let player_view = encounter.player_view(LogRange::WHOLE).unwrap();
    let recaps = Format::ALL.map(|format| Recap::from(player_view.clone()).write(format));
    [recaps.concat(), export::report(&player_view).to_string(), tui::watched(&player_view, (200, 60))].concat()
}

fn names(line: &Text, side: Tone) -> bool {
    line.spans().iter().any(|span| span.tone == side)
}

#[test]
fn no_hidden_name_note_or_statistic_is_shown() {
    check(Effort { fights: 12, least_accepted: 230, least_kinds_of_event: 26 }, |random| {
        for line in
            ["add Zzlurker x2 hidden", "add Zzspy party hidden", "add Zzduke", "alias Zzduke Stranger", "note 1 Zznote"]
        {
            random.encounter.apply(line, Driver::Script).unwrap();
        }
        while let Some(line) = random.next_line() {
            if !["reveal", "alias", "undo", "hidden", "=\"Zz", "=Zz"].iter().any(|word| line.contains(word)) {
                random.apply(&line).ok();
            }
        }
        let encounter = &random.encounter;
        let shown = everything_shown(encounter);
        prop_assert!(!shown.contains(SECRET), "{shown}");
        for line in encounter.player_view(LogRange::WHOLE).unwrap().log.iter().filter(|line| names(line, Tone::Foe)) {
            // A hero's own line has their dice and what they have left, and a plain target number.
            let is_heros = line.trim_start().spans().first().is_some_and(|first| first.tone == Tone::Party);
            let banned = if is_heros { &WORKINGS[1..] } else { &[&WORKINGS[..], &FIGURES[..]].concat() };
            prop_assert!(!banned.iter().any(|word| line.to_string().contains(word)), "{line}");
            prop_assert!(!["vs Parry", "vs Reflex"].iter().any(|word| line.to_string().contains(word)), "{line}");
        }
        Ok(())
    });
}

/// The same dice against other statistics, chosen so that the outcomes are the same.
#[test]
fn the_foes_statistics_make_no_difference_to_what_is_shown() {
    let games = [
        ("swade", ["parry=5 toughness=9 fighting=d6", "parry=6 toughness=10 armor=1 fighting=d6+1"], "3 2 1"),
        ("saga", ["reflex=12 hp=90 fortitude=30", "reflex=14 hp=99 fortitude=35 dr=1"], "2"),
        ("risk", ["defense=1 perception=1 will=3", "defense=2 perception=2 soak=1"], ""),
        ("deadlands", ["size=20 wind=50", "size=21 wind=60 fightin=1"], "2 2 2"),
    ];
    assert_is_every_game(games.map(|(rules, ..)| rules));
    for (rules, sheets, dice) in games {
        let [one, other] = sheets.map(|sheet| {
            let hero = if rules == "risk" { "agility=3 melee=1" } else { "" };
            let (band, total) = if rules == "risk" {
                ("band=success", "")
            } else {
                ("", if rules == "saga" { "total 15" } else { "total 7" })
            };
            let attack = format!("attack Ana Orc {band}\n{total}\nok");
            let fight = played(&format!("new {rules}\nadd Ana party {hero}\nadd Orc {sheet}\ndice {dice}\n{attack}"));
            assert!(fight.player_view(LogRange::WHOLE).unwrap().log.len() > 3, "{rules}");
            (everything_shown(&fight), fight.lines(LogRange::WHOLE).unwrap())
        });
        assert_eq!(one.0, other.0);
        assert_ne!(one.1, other.1);
    }
}

#[test]
fn the_hidden_leave_no_trace_in_the_order_the_counts_or_the_log() {
    let fight = |more: &str, turns: &str| {
        played(&format!("new swade\nadd Ana wild party\nadd Orc x2\n{more}\ncards 9S 5S AS\ndeal\n{turns}"))
    };
    let ambush = fight("add Orc x3 hidden", "dice 2 2 2\nmob 81-83 Ana -9\nok\nnext\nremove 81");
    assert_eq!(everything_shown(&ambush), everything_shown(&fight("", "")));
}

#[test]
fn what_was_done_unseen_stays_untold() {
    let fight = played("new swade\nadd Ana party\nadd Sniper hidden\naim Sniper Ana\nreveal Sniper\ndefend Sniper");
    let player_view = fight.player_view(LogRange::WHOLE).unwrap();
    let disclosure: Vec<_> =
        player_view.log.iter().map(|line| line.to_string().split(',').next().unwrap().to_owned()).collect();
    assert_eq!(disclosure, ["Joining the fight: Ana", "Coming into view: Sniper", "Sniper: Defend"]);
    assert_eq!(
        fight.view().combatants().iter().filter(|info| info.side == Side::Foe).count(),
        player_view.board.foes.len()
    );
}

fn disclosure(script: &str, range: LogRange) -> String {
    played(script).player_view(range).unwrap().log.iter().map(|line| format!("{line}\n")).collect()
}

const AMBUSH: &str = "new swade\nadd Ana wild party bennies=0 shooting=d8 arcane=faith faith=d8 power_points=9\n\
    arm Ana Gun damage=2d6 range=9/18/36 rof=2\nadd Orc\nadd Lurker hidden shooting=d6\narm Lurker Bow damage=2d6 range=9/18/36";

#[test]
fn damage_to_someone_hidden_is_not_told() {
    let log = disclosure(&format!("{AMBUSH}\ndice 7 7 1 1 2 3 4\nattack Ana Orc,Lurker rof=2\nok"), LogRange::WHOLE);
    assert_eq!(log.matches("Damage").count(), 1, "{log}");
}

#[test]
fn a_heros_power_on_someone_hidden_is_not_shown_and_one_on_a_foe_is_shown_there() {
    let cast = |on| played(&format!("{AMBUSH}\ndeal\ndice 5 5\ncast Ana Hex cost=1 duration=3 on={on}\nok"));
    assert!(!everything_shown(&cast("Lurker")).contains("someone"));
    assert_eq!(cast("Orc").player_view(LogRange::WHOLE).unwrap().board.foes[0].state().to_string(), "Hex");
}

#[test]
fn what_comes_of_a_foes_use_of_the_force_is_told_without_their_roll() {
    let duel = "new saga\nadd Dax party action_dice=0 reflex=10\narm Dax Rifle attack=5 damage=3d8 kind=rifle\n\
        add Sith hp=90 reflex=10 use-the-force=7 feats=Deflect powers=\"Force Lightning\"\narm Sith Blade kind=lightsaber";
    let shot = |d20| format!("{duel}\nattack Dax Sith\nrolled 12\nreact deflect\nrolled {d20}\nok");
    let failed = disclosure(&shot(2), LogRange::WHOLE);
    assert!(failed.contains("Sith uses Deflect\n  Failure\n  Damage"), "{failed}");
    let deflected = disclosure(&shot(19), LogRange::WHOLE);
    assert!(deflected.contains("Sith uses Deflect\n  Success\n") && !deflected.contains("26"), "{deflected}");
    let cast = disclosure(&format!("{duel}\ncast Sith \"Force Lightning\" on=Dax\nrolled 15\nok"), LogRange::WHOLE);
    assert!(cast.contains("Dax is affected") && !cast.contains("Use the Force"), "{cast}");
}

#[test]
fn a_heros_damage_is_told_after_a_foes_grapple_check() {
    let script = "new saga\nadd Kira party action_dice=0 use-the-force=12 powers=\"Force Thrust\"\nadd Thug hp=90 grapple=1\n\
        cast Kira \"Force Thrust\" on=Thug use=impact\nrolled 15\nrolled 2\nok";
    let log = disclosure(script, LogRange::WHOLE);
    assert!(log.contains("Thug tries to resist\n  Failure\n") && log.contains("Damage"), "{log}");
}

#[test]
fn a_hit_from_nowhere_does_not_hang_under_the_line_before() {
    let log = disclosure(&format!("{AMBUSH}\ndice 5 3 3\nattack Lurker Ana\nok"), LogRange::WHOLE);
    assert!(log.ends_with("Orc\nAna is Shaken\n"), "{log}");
}

#[test]
fn a_stretch_that_starts_within_an_attack_tells_the_rest_of_it() {
    let script = "new deadlands\nadd Luke party shootin=1 chips=blue\nadd Thug\narm Luke Colt damage=3d6 increment=10\n\
        dice 2 4\nattack Luke Thug\nchip blue\nok once";
    let (steps, whole) = (played(script).steps(), disclosure(script, LogRange::WHOLE));
    assert!(whole.contains("with 2: miss (d6[2])\n") && whole.contains("after a chip with 6: hit\n"), "{whole}");
    assert!(disclosure(script, LogRange::After(steps - 1)).contains("after a chip with 6: hit\n"));
}

#[test]
fn a_second_waves_aliases_are_numbered_on() {
    let wave = played("new swade\nadd Ghoul x2\nalias Ghoul Beggar");
    let mut fight = wave.clone();
    fight.bring(&wave, Side::Foe, Driver::Script).unwrap();
    let foes = fight.player_view(LogRange::WHOLE).unwrap().board.foes;
    assert_eq!(foes.iter().map(|foe| &*foe.name).collect::<Vec<_>>(), ["Beggar 1", "Beggar 2", "Beggar 3", "Beggar 4"]);
}
