use super::*;
use crate::testing::played;

const HOSTILE: &str = r"*a* _b_ `c` |d| [b]e[/b] <i>f</i> [g](h) ~~i~~ &lt; \ @everyone";

fn hostile(format: Format) -> String {
    let quoted = crate::engine::language::quote(HOSTILE);
    let fight = played(&format!("new swade {quoted}\nadd {quoted} party\nnote 1 {quoted}\nmark 1 {quoted}"));
    Recap::new(&fight, Readers::Gm, LogRange::WHOLE).unwrap().write(format)
}

#[test]
fn a_name_stays_text_in_markdown() {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    let markdown = hostile(Format::Markdown);
    let mut text = String::new();
    for event in Parser::new_ext(&markdown, Options::all()) {
        match event {
            Event::Text(more) => text += &more,
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::List(_) | Tag::Item | Tag::Strong)
            | Event::End(_) => {}
            other => panic!("{other:?} in {markdown}"),
        }
    }
    // The title; the panel's name, effect and note; and in the log, three names and the effect.
    assert_eq!(text.replace('\u{200b}', "").matches(HOSTILE).count(), 8, "{text}");
}

#[test]
fn a_name_makes_no_tag_in_bbcode_and_no_mention_anywhere() {
    let bbcode = hostile(Format::Bbcode);
    assert!(!bbcode.contains("[b]e") && !bbcode.contains("]e[/b]") && bbcode.replace('\u{200b}', "").contains(HOSTILE));
    assert!(Format::ALL.iter().all(|&format| !hostile(format).contains("@everyone")));
}

#[test]
fn an_effect_is_in_the_recap_whatever_it_is_called() {
    let last_part = |script: &str| {
        let recap = Recap::new(&played(&format!("new swade\nadd Orc\n{script}")), Readers::Gm, LogRange::WHOLE);
        recap.unwrap().foes[0].to_string().rsplit(" · ").next().unwrap().to_lowercase()
    };
    for word in ["note", "hidden", "now", "rolled"] {
        assert_eq!(last_part(&format!("mark Orc {word}")), word);
    }
    assert_eq!(last_part("note Orc limps"), "note: limps");
}

#[test]
fn a_recap_in_each_format() {
    let script = "new swade Ford\nadd Ana wild party fighting=d8 toughness=6\nadd Orc x2 parry=5 toughness=6\n\
        alias Orc Shape\nnote 71 A coward\ncards AS 9H\ndeal\ndice 7 2 5\nattack Ana 71\nok\nnext\nnext";
    let fight = played(script);
    let write = |readers, range, format| Recap::new(&fight, readers, range).unwrap().write(format);
    insta::assert_snapshot!(
        [
            write(Readers::Gm, LogRange::WHOLE, Format::Text),
            write(Readers::Players, LogRange::Round(Round(1)), Format::Markdown),
            write(Readers::Players, LogRange::Round(Round(2)), Format::Bbcode),
        ]
        .join("\n=====\n")
    );
    let missing = Recap::new(&fight, Readers::Gm, LogRange::Round(Round(3))).unwrap_err();
    assert_eq!(missing.to_string(), "this fight has had no round 3");
}

fn for_players(script: &str) -> Recap {
    Recap::new(&played(script), Readers::Players, LogRange::WHOLE).unwrap()
}

#[test]
fn a_recap_ends_with_whom_play_is_waiting_for() {
    let table = "new swade\nadd Ana wild party toughness=5\nadd Orc\ncards 2S 9H\ndeal";
    let ending = |more: &str| for_players(&format!("{table}\n{more}")).write(Format::Text);
    assert!(ending("").ends_with("Waiting for\n  The GM\n"));
    assert!(ending("next").ends_with("Waiting for\n  Ana: their turn\n"));
    assert!(ending("damage Ana 9").ends_with("Waiting for\n  Ana: whether to Soak\n"));
}

#[test]
fn foes_who_are_alike_share_a_line() {
    let recap = for_players("new swade\nadd Orc x4 toughness=5\ndamage 72 5");
    assert_eq!(recap.foes.iter().map(Text::to_string).collect::<Vec<_>>(), ["Orc ×3", "Orc 2: shaken"]);
}

#[test]
fn only_names_are_bold() {
    let markdown =
        for_players("new deadlands\nadd Luz party chips=white,red,blue\nadd Rustler").write(Format::Markdown);
    assert!(markdown.split("**").skip(1).step_by(2).all(|bold| ["Luz", "Rustler"].contains(&bold)), "{markdown}");
}

#[test]
fn a_split_recap_keeps_every_line_within_the_limit() {
    let blows = "damage Ana 1\n".repeat(40);
    let recap = for_players(&format!("new swade\nadd Ana party toughness=5\nadd Orc\n{blows}"));
    for format in Format::ALL {
        let parts = recap.split(format, 400);
        assert!(parts.len() > 2 && parts.iter().all(|part| part.chars().count() <= 400));
        assert_eq!(parts.concat().matches("takes a hit").count(), 40);
        assert!(parts.iter().all(|part| part.matches("[list]").count() == part.matches("[/list]").count()));
    }
}

#[test]
fn action_points_in_the_order_are_not_taken_for_ranks() {
    let fight = played("new deadlands\nadd Ada party\ndeal\ntotal 5\nok");
    let recap = Recap::new(&fight, Readers::Players, LogRange::WHOLE).unwrap().write(Format::Markdown);
    assert!(recap.contains("- 2 AP **Ada**"), "{recap}");
}

#[test]
fn a_recap_says_where_a_hero_is_wounded_and_which_roll_waits_for_a_chip() {
    let recap = for_players(
        "new deadlands\nadd Ana party wounds.left-arm=2 chips=red\nadd Thug wounds.right-leg=1\narm Ana Knife\nattack Ana Thug\ntotal 3",
    ).write(Format::Markdown);
    assert!(recap.contains("left arm") && !recap.contains("right leg"), "{recap}");
    assert!(recap.contains("whether to spend on their attack"), "{recap}");
}

#[test]
fn a_saga_recap_has_what_a_heros_dice_added_and_not_a_foes() {
    let recap = |who: &str| {
        let fight = "new saga\nadd Ana party level=3\nadd Sith level=3\nset gm action_dice=4";
        for_players(&format!("{fight}\nroll {who} stealth\nrolled 5\nboost 1\nrolled 3\nforce\nrolled 4\nok"))
            .write(Format::Markdown)
    };
    assert!(recap("Ana").contains("Action Dice rolled 3") && recap("Ana").contains("Force +4"), "{}", recap("Ana"));
    assert!(!recap("Sith").contains("Action Dice rolled") && !recap("Sith").contains("+4"), "{}", recap("Sith"));
}

#[test]
fn a_recap_says_when_the_fight_is_over() {
    for (play, words) in [("", "no round under way"), ("deal\nok", "Round 1"), ("deal\nok\nend", "the fight is over")] {
        let fight = played(&format!("new swade\nadd Ana party\n{play}"));
        for readers in [Readers::Gm, Readers::Players] {
            let subtitle = Recap::new(&fight, readers, LogRange::WHOLE).unwrap().subtitle.to_string();
            assert!(subtitle.contains(words), "{subtitle}");
        }
    }
}
