//! What the players see and are told. Whatever is not listed here is secret.

use super::super::{Combatant, Event, body::Wounds, chips::Hand, event::Deed};
use crate::table::{
    Tone,
    public::{Sign, Tale, Told},
};

pub fn signs(one: &Combatant) -> Vec<Sign> {
    let worst = one.stats.body.worst();
    let signs = [
        Sign::first(Tone::Bad, [(worst > Wounds(2), "badly wounded"), (worst > Wounds(0), "wounded")]),
        Sign::first(Tone::Good, [(one.stats.bead > 0, "drawing a bead")]),
    ];
    signs.into_iter().flatten().collect()
}

pub fn tell(event: &Event) -> Told {
    let verdict = |tale: Tale, hits| if hits { tale.says(": ").toned(Tone::Good, "hit") } else { tale.says(": miss") };
    match event {
        Event::Passes(_) | Event::Plays { .. } | Event::Struck(_) => Told::whole(),
        Event::Wounded { .. } | Event::Winded(_) | Event::Stun { .. } => Told::whole(),
        Event::Acts { who, .. } => Told::own(*who).or(Tale::default().toned(Tone::Dim, "► Action: ").who(&[*who])),
        Event::Bead { who, .. } => Told::own(*who).or(Tale::of(*who).says(" draws a bead")),
        Event::Rolled { who, deed: Deed::Attacks { target, weapon }, dice, tn, .. } => {
            let attack = Tale::attack(*who, &[*target], weapon).total(*who, dice.total());
            Told::from(verdict(attack, dice.against(tn.unwrap_or(0).into()).is_some())).opening()
        }
        Event::Rolled { who, deed: Deed::Vamooses, .. } => Told::own(*who).or(Tale::of(*who).says(" vamooses")),
        Event::Vamoosed { raises, .. } => {
            Told::from(verdict(Tale::default().says("  The attack"), raises.is_some())).following()
        }
        Event::ChipDie { who, attacking: true, total, tn, .. } => {
            let attack = Tale::default().says("  The attack, after a chip").total(*who, (*total).into());
            Told::from(verdict(attack, Some(*total) >= *tn)).following()
        }
        Event::Hurt { who, wounds: Wounds(0), .. } => Tale::then(*who).says(" is grazed").into(),
        Event::Rolled { who, .. }
        | Event::ChipDie { who, .. }
        | Event::Points { who, .. }
        | Event::Dealt { who, .. }
        | Event::BlackJoker { who, .. }
        | Event::Sleeved { who, .. }
        | Event::Discards { who, .. }
        | Event::Hurt { who, .. }
        | Event::WindLost { who, .. }
        | Event::Bled { who, .. }
        | Event::ChipSpent { hand: Hand::Of(who), .. }
        | Event::ChipDrawn { hand: Hand::Of(who), .. } => Told::own(*who),
        _ => Told::secret(),
    }
}
