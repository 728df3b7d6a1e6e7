//! The computed odds against how often the real commands come out so.

use crate::{
    encounter::Driver,
    engine::Text,
    testing::{played, trials},
};

/// `signs` has each word of the odds, and what a line of the log holds when that comes about.
fn agree(setup: &str, attack: &str, signs: &[(&str, &[&str])]) {
    let (fight, trials) = (played(&format!("{setup}\nodds {attack}")), trials(600));
    let mut counts = vec![0; signs.len()];
    for seed in 0..trials {
        let mut trial = fight.copy(seed.into()).unwrap();
        [&format!("attack {attack}"), "ok"].iter().for_each(|line| _ = trial.apply(line, Driver::Script).unwrap());
        let log = trial.log().rev().take_while(|(step, _)| *step >= fight.steps());
        let log = Text::join(log.map(|(_, line)| line), "|").to_string();
        for (count, (_, words)) in counts.iter_mut().zip(signs) {
            *count += u32::from(words.iter().any(|words| log.contains(words)));
        }
    }
    let odds = &fight.report()["odds"];
    assert_eq!(odds.as_object().unwrap().len(), signs.len());
    for (count, (word, _)) in counts.into_iter().zip(signs) {
        let (chance, seen) = (odds[word].as_f64().unwrap(), f64::from(count) / f64::from(trials));
        let deviation = (chance * (1.0 - chance) / f64::from(trials)).sqrt();
        assert!(
            chance > 0.0 && (seen - chance).abs() <= 4.0 * deviation,
            "{attack}: {word} is {chance}, and was {seen}"
        );
    }
}

const SAVAGE: &[(&str, &[&str])] =
    &[("hit", &[": hit"]), ("raise", &["hit with a raise", " raises"]), ("shaken", &["Shaken"]), ("wound", &["Wound"])];

#[test]
fn for_powers() {
    let cast = "new swade\nadd Mira wild party bennies=0 focus=d8 arcane=focus power_points=20 powers=Bolt,Stun,Puppet\n\
        add Drake wild bennies=0 edges=\"Arcane Resistance,Weakness (magic 3)\"\n\
        add Orc spirit=d8\nset gm bennies=0";
    let (hit, raise): (&[&str], &[&str]) = (&["Damage"], &["Damage 3d6"]);
    agree(
        cast,
        "Mira Drake with=Bolt",
        &[("hit", hit), ("raise", raise), ("shaken", &["Shaken"]), ("wound", &["Wound"])],
    );
    let raise: &[&str] = &["Orc resists Stun: Vigor d6[", "-2 raise"];
    agree(cast, "Mira Orc with=Stun", &[("hit", &raise[..1]), ("raise", &raise[1..]), ("takes hold", &["is Stunned"])]);
    let opposed: &[_] = &["Orc resists"];
    let raise: &[_] = &["vs 4: success with"];
    agree(cast, "Mira Orc with=Puppet", &[("hit", opposed), ("raise", raise), ("takes hold", &["Orc: Puppet"])]);
}

#[test]
fn in_savage_worlds() {
    let cast = "add Ana wild party shooting=d8 fighting=d6 edges=frenzy,dead-shot\nadd Orc fighting=d6 strength=d8\n\
        add Troll wild toughness=8 armor=2 bennies=0\nset gm bennies=0\narm Ana Gun damage=2d6+1 ap=1 range=6/12/24 rof=3\n\
        arm Ana Knife damage=str+d4\narm Orc Gun damage=2d8 range=6/12/24 rof=2";
    agree(&format!("new swade\n{cast}"), "Ana Troll range=medium", SAVAGE);
    agree(&format!("new swade\n{cast}"), "Ana Troll with=Knife +2", SAVAGE);
    agree(&format!("new astrabound\n{cast}"), "Orc Troll rof=2 +6", SAVAGE);
    agree(&format!("new swade\n{cast}\ncards RJ 2C 3C\ndeal"), "Ana Troll rof=3 -2", SAVAGE);
}

#[test]
fn an_opposed_roll_counts_the_defenders_dice() {
    let fight =
        played("new swade\nadd Oda wild party bennies=0 taunt=d8 athletics=d8\nadd Chief smarts=d10 athletics=d10");
    let trials = trials(600);
    for line in ["test Oda Chief taunt", "grapple Oda Chief"] {
        let mut open = fight.clone();
        open.apply(line, Driver::Script).unwrap();
        let shown = open.view().prompt().unwrap().odds.to_string();
        let percent: f64 = shown.split_once("win ").unwrap().1.split('%').next().unwrap().parse().unwrap();
        let wins = (0..trials).filter(|&seed| {
            let mut trial = fight.copy(seed.into()).unwrap();
            [line, "ok"].iter().for_each(|line| _ = trial.apply(line, Driver::Script).unwrap());
            trial.log().any(|(_, line)| line.to_string().contains("Oda wins"))
        });
        let (chance, seen) = (percent / 100.0, wins.count() as f64 / f64::from(trials));
        let deviation = (chance * (1.0 - chance) / f64::from(trials)).sqrt();
        // The chance is shown in whole percents.
        assert!((seen - chance).abs() <= 4.0 * deviation + 0.005, "{line}: {shown}, and was {seen}");
    }
}

#[test]
fn a_hit_on_another_target_spends_dead_shot() {
    let cast = "new swade\nadd Ana wild party shooting=d8 edges=dead-shot\nadd B toughness=14\nadd C\n\
        arm Ana Gun damage=2d6 range=6/12/24 rof=3\ncards RJ 2C 3C\ndeal";
    let shaken = played(&format!("{cast}\nodds Ana B,C rof=3")).report()["odds"]["shaken"].as_f64().unwrap();
    assert!((shaken - 0.757).abs() < 0.001, "{shaken}");
}

#[test]
fn in_saga_edition() {
    let signs: &[(&str, &[&str])] = &[
        ("hit", &[", hit", "critical"]),
        ("critical", &["critical"]),
        ("threshold", &["reaches threshold"]),
        ("down", &[" 0 hp left"]),
    ];
    let cast = "new saga\nadd Dean party\nadd Thug reflex=16 fortitude=12 hp=15 dr=2\narm Dean Gun attack=7 damage=3d8";
    agree(cast, "Dean Thug range=short", signs);
}

#[test]
fn in_the_risk_game() {
    let signs: &[(&str, &[&str])] = &[
        ("hit", &["Damage"]),
        ("critical", &["Critical Success"]),
        ("costly", &["Costly"]),
        ("hurt", &["Grunt is ", "Wound"]),
        ("wound", &["Wound"]),
    ];
    let cast = "new risk\nadd Kim party agility=4 melee=2 strength=1\nadd Grunt soak=1\narm Kim Pike damage=3";
    agree(cast, "Kim Grunt react=dodge +1", signs);
}

#[test]
fn in_deadlands() {
    let signs: &[(&str, &[&str])] =
        &[("hit", &[": hit"]), ("raise", &["A raise"]), ("wound", &[" wound in", " wounds in"]), ("kill", &[" dies"])];
    let cast = "new deadlands\nadd Luke party deftness=2d8 shootin=3 fightin=4 strength=3d10\nadd Thug size=4 armor=1 wind=99\n\
        arm Luke Colt damage=3d6 increment=10\narm Luke Knife damage=str+d6";
    agree(cast, "Luke Thug yards=15", signs);
    agree(cast, "Luke Thug with=Knife", signs);
}
