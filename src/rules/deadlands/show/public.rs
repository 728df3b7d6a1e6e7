//! What the players see and are told. Whatever is not listed here is secret.

use crate::{
    engine::{
        Disclose, Procedure, Rules, Text, Tone,
        language::listing,
        players::{Awaited, Disclosure, PublicLine, Reading, VisibleState},
    },
    rules::deadlands::{
        Deadlands,
        model::{
            Ask, BestDie, Check, ChipHolder, Combatant, Deed, Event, InitiativeRule, Purpose, RAISE, Raises, Task,
            Wounds,
        },
    },
};

const QUICKNESS: &str = "their Quickness roll";
const GUTS: &str = "their guts roll";

impl Disclose for Deadlands {
    fn disclose(event: &Event) -> Disclosure {
        let verdict =
            |line: PublicLine, hits| if hits { line.says(": ").toned(Tone::Good, "hit") } else { line.says(": miss") };
        match event {
            Event::Passes(_) | Event::Plays { .. } | Event::Struck(_) => Disclosure::whole(),
            Event::Wounded { .. } | Event::Winded(_) | Event::Stun { .. } => Disclosure::whole(),
            Event::Acts { who, .. } => {
                Disclosure::own(*who).or(PublicLine::default().toned(Tone::Dim, "► Action: ").who(&[*who]))
            }
            Event::Bead { who, .. } => Disclosure::own(*who).or(PublicLine::of(*who).says(" draws a bead")),
            Event::Rolled { who, deed: Deed::Attacks { target, weapon }, dice, tn, .. } => {
                let attack = PublicLine::attack(*who, &[*target], weapon).total(*who, dice.total());
                let raises = dice.against(tn.unwrap_or(0).into());
                Disclosure::from(verdict(attack, raises.is_some()).own(*who, raised(raises).then(faces(dice))))
                    .opening()
            }
            Event::Boosted { who, deed: Deed::Attacks { .. }, dice, tn, .. } => {
                let attack = PublicLine::default().says("  The attack, boosted").total(*who, dice.total());
                let raises = dice.against(tn.unwrap_or(0).into());
                Disclosure::from(verdict(attack, raises.is_some()).own(*who, raised(raises))).following()
            }
            Event::Location { by, .. }
            | Event::Raise { by, .. }
            | Event::Side { by, .. }
            | Event::Tender { by, .. } => Disclosure::attackers(*by),
            // The dice would show how much Armor there is.
            Event::DamageRolled { by: Some(by), sum, armor: 1.., .. } => {
                let total = Text::indent().plain("Damage against armor: ").strong(sum.total());
                Disclosure::from(PublicLine::default().own(*by, total)).following()
            }
            Event::DamageRolled { by, .. } => Disclosure::attackers(*by),
            Event::SetAside { by, .. } => Disclosure::attackers(Some(*by)),
            Event::Sprayed { .. } | Event::PassesOver(_) | Event::Scattered { .. } => Disclosure::whole().following(),
            Event::Cover { stops, .. } => {
                let words = if *stops { "  The cover stops it" } else { "  It goes through the cover" };
                Disclosure::from(PublicLine::default().says(words)).following()
            }
            Event::Stray { near, hits: true, .. } => {
                PublicLine::default().says("  A stray bullet hits ").who(&[*near]).into()
            }
            Event::Rolled { who, deed: Deed::Casts(hex), .. } => {
                Disclosure::own(*who).or(PublicLine::of(*who).says(" casts ").thing(hex))
            }
            Event::Rolled { who, deed: Deed::Tries { what, on }, .. } => {
                let line = PublicLine::of(*who).says(" ").thing(what);
                Disclosure::own(*who).or(on.iter().fold(line, |line, &on| line.says(" ").who(&[on])))
            }
            Event::HexEnds { .. } => Disclosure::whole().opening(),
            Event::Contest { actor, other, raises } => {
                let line = match raises {
                    Some(_) => PublicLine::then(*actor).says(" wins").own(*actor, raised(*raises)),
                    None => PublicLine::then(*other).says(" holds"),
                };
                Disclosure::from(line).about([*actor, *other])
            }
            Event::Unnerved(_) | Event::Falters(..) | Event::Dies(_) | Event::Rises(..) | Event::Rested(_) => {
                Disclosure::whole()
            }
            Event::Healed { .. } | Event::Staunched(..) | Event::Unjammed(..) | Event::Drew { .. } => {
                Disclosure::whole()
            }
            Event::Loaded { who, .. } => Disclosure::own(*who).or(PublicLine::of(*who).says(" is reloading")),
            Event::Reliability { who, weapon, jams: true, .. } => {
                Disclosure::own(*who).or(PublicLine::of(*who).says("'s ").thing(weapon).says(" jams"))
            }
            Event::Backlash { who, .. } => Disclosure::own(*who).or(PublicLine::then(*who).says(" suffers Backlash")),
            Event::Scart { who, name, .. } => Disclosure::own(*who).or(PublicLine::then(*who).says(": ").thing(name)),
            Event::Gasps { who, lost: 1.., .. } => {
                Disclosure::own(*who).or(PublicLine::then(*who).says(" is short of breath"))
            }
            Event::Drained { who, .. } => {
                Disclosure::own(*who).or(PublicLine::then(*who).says(" is failing for want of breath"))
            }
            Event::Rolled { who, deed: Deed::Vamooses, .. } => {
                Disclosure::own(*who).or(PublicLine::of(*who).says(" vamooses"))
            }
            Event::Vamoosed { raises, .. } => {
                Disclosure::from(verdict(PublicLine::default().says("  The attack"), raises.is_some())).following()
            }
            Event::ChipDie { who, attacking: true, total, tn, .. } => {
                let attack = PublicLine::default().says("  The attack, after a chip").total(*who, (*total).into());
                let raises = tn
                    .filter(|tn| total >= tn)
                    .map(|tn| Raises(((i32::from(*total) - i32::from(tn)) / RAISE).min(u8::MAX.into()) as u8));
                Disclosure::from(verdict(attack, raises.is_some()).own(*who, raised(raises))).following()
            }
            Event::Hurt { who, wounds: Wounds(0), .. } => PublicLine::then(*who).says(" is grazed").into(),
            Event::Rolled { who, .. }
            | Event::ChipDie { who, .. }
            | Event::Boosted { who, .. }
            | Event::Gasps { who, .. }
            | Event::Lowered { who, .. }
            | Event::FreshCards { who, .. }
            | Event::Points { who, .. }
            | Event::Dealt { who, .. }
            | Event::BlackJoker { who, .. }
            | Event::Sleeved { who, .. }
            | Event::Discards { who, .. }
            | Event::Hurt { who, .. }
            | Event::WindLost { who, .. }
            | Event::Bled { who, .. }
            | Event::ChipSpent { hand: ChipHolder::Of(who), .. }
            | Event::ChipDrawn { hand: ChipHolder::Of(who), .. } => Disclosure::own(*who),
            _ => Disclosure::secret(),
        }
    }

    fn readings(&self, hero: &Combatant) -> Vec<Reading> {
        let character = &hero.stats;
        let sheet = &character.sheet;
        let wind =
            Text::new().gauge(character.wind(), sheet.most_wind(), 4).plain(format_args!(" {}", character.wind()));
        let by_points = self.table.round.has_begun() && self.initiative == InitiativeRule::Points;
        vec![
            Reading::vital("Wind", "", wind.then(Text::stat("/", sheet.most_wind(), sheet.knows_wind()))),
            Reading::vital("Wounds", "", self.shown_penalty(hero)),
            Reading::vital("Chips", "chips", super::panel::chips(&character.chips)),
            Reading::vital("Action Points", "AP", Text::when(by_points, Tone::Accent, character.points.0)),
        ]
    }

    fn awaited_at(&self, ask: &Ask) -> Option<Awaited> {
        let about = self.describe(ask).about;
        let (who, what) = match ask {
            Ask::Roll(Check { purpose: Purpose::Quickness, .. }) => (about, QUICKNESS),
            Ask::Roll(Check { purpose: Purpose::Stun { .. }, .. }) => (about, "their Vigor roll against stun"),
            Ask::Roll(Check { purpose: Purpose::Guts { .. }, .. }) => (about, GUTS),
            Ask::Roll(_) | Ask::ChipDie(..) | Ask::Reliability(_) => (about, "their roll"),
            Ask::RollChip(roll) => (about, spending_on(&roll.check.purpose)),
            Ask::Vamoose(_) => (about, "whether to vamoose"),
            Ask::Location(unplaced) | Ask::Side(unplaced) => (unplaced.by, "their roll for the location"),
            Ask::Raise(unplaced) => (unplaced.by, "how to use a raise"),
            Ask::Strength(hit) | Ask::Damage(hit) => (hit.by?, "their damage"),
            Ask::WoundChip(_) => (about, "whether to spend a chip on their wounds"),
            Ask::Wind { .. } => (about, "their roll for lost Wind"),
            Ask::WindChip(_) => (about, "whether to spend a chip on Wind"),
            _ => return None,
        };
        Some(Awaited { who, what })
    }

    fn awaited_next(&self) -> Vec<Awaited> {
        let quickness = self.agenda.tasks().filter_map(|task| match *task {
            Task::Quickness(who) if self.roster().is(who, Combatant::is_standing) => {
                Some(Awaited { who, what: QUICKNESS })
            }
            _ => None,
        });
        let guts = self.agenda.questions().rev().skip(1).filter_map(|ask| match *ask {
            Ask::Roll(Check { who, purpose: Purpose::Guts { .. }, .. }) => Some(Awaited { who, what: GUTS }),
            _ => None,
        });
        guts.chain(quickness).collect()
    }

    /// With Action Points, anyone who can pay may post next.
    fn awaited_to_act(&self) -> Vec<Awaited> {
        let able = self.candidates().into_iter().map(|one| one.id);
        let next: Vec<_> = match self.acting.filter(|action| !action.used) {
            Some(action) => vec![action.who],
            None if self.initiative == InitiativeRule::Cards => able.take(1).collect(),
            None => able.collect(),
        };
        next.into_iter().map(|who| Awaited { who, what: "their action" }).collect()
    }

    fn visible_states(one: &Combatant) -> Vec<VisibleState> {
        let worst = one.stats.body.worst();
        let visible_states = [
            VisibleState::first(Tone::Bad, [(worst > Wounds(2), "badly wounded"), (worst > Wounds(0), "wounded")]),
            VisibleState::first(Tone::Good, [(one.stats.bead > 0, "drawing a bead")]),
        ];
        visible_states.into_iter().flatten().collect()
    }
}

fn spending_on(roll: &Purpose) -> &'static str {
    match roll {
        Purpose::Attack(_) => "whether to spend on their attack",
        Purpose::Quickness => "whether to spend on their Quickness",
        Purpose::Stun { .. } | Purpose::Recover { .. } => "whether to spend on their Vigor roll against stun",
        Purpose::Guts { .. } => "whether to spend on their Guts check",
        Purpose::Vamoose(_) => "whether to spend on their vamoose",
        Purpose::Hex(_) => "whether to spend on their hex",
        _ => "whether to spend on their roll",
    }
}

fn raised(raises: Option<Raises>) -> Text {
    raises
        .filter(|&raises| raises > Raises(0))
        .map(|raises| Text::of(Tone::Good, format_args!(" with {raises}")))
        .unwrap_or_default()
}

/// Words the dice of a roll without its modifiers, which may be a foe's figures.
fn faces(dice: &BestDie) -> Text {
    let each = match &dice.shown {
        Some(shown) => format!("rolled {}", listing(shown.each()).replace(',', ", ")),
        None if dice.throws.iter().next().is_some() => dice.throws.to_string(),
        None if dice.modifiers.is_empty() && !dice.bust => return Text::new(),
        None => format!("rolled {}", dice.best),
    };
    Text::of(Tone::Dim, format_args!(" ({each}{})", if dice.bust { ": a bust" } else { "" }))
}
