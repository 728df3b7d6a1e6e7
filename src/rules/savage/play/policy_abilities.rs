//! Which powers and abilities a forecast uses, and which it leaves out.

use super::{casting::CastOrder, commands::Command, uses::Usable};
use crate::{
    engine::{Id, Name, Rules, Stats, abilities::Automation},
    rules::savage::{
        Savage,
        model::{
            Action, Combatant, DealtDamage, Held, Moment, Rule, Spends, Targets, Trait, TraitDie, Usage, WeaponDamage,
            unarmed,
        },
    },
};

/// Without a map, a template is taken to catch this many.
const CAUGHT_IN_AREA: usize = 3;

impl Savage {
    /// Takes up an open offer against the other side, such as Fear or a Counterattack.
    pub(super) fn offer_taken(&self) -> Option<Command> {
        if !self.has_offers() {
            return None;
        }
        self.offers().find_map(|(one, offer)| {
            let usable =
                self.usables(one).into_iter().find(|usable| usable.name == offer.name && usable.usage.is_hostile())?;
            let targets = match offer.on {
                _ if usable.usage.on == Some(Targets::AllFoes) => self.usual_targets(one, &usable.usage),
                Some(other) => vec![other],
                None => self.caught(one, one.last_attack.as_ref().map(|last| last.target), &usable.usage),
            };
            let is_useful = targets.iter().any(|&id| self.roster().is(id, Combatant::is_standing));
            let has_time = usable.usage.spends == Some(Spends::Nothing) || !one.stats.turn.is_spent();
            (is_useful && has_time).then(|| Command::Use { who: one.id, usable: usable.into(), targets, modifier: 0 })
        })
    }

    /// Casts a healing power on a fallen Wild Card of the caster's side.
    pub(super) fn rescue_by(&self, caster: &Combatant) -> Option<Command> {
        let mut cures =
            caster.stats.sheet.spells.iter().filter(|spell| self.has_points_for(caster, spell) && spell.heals());
        let is_fallen = |one: &&Combatant| {
            one.side == caster.side && one.is_wild() && !one.away && one.stats.is_out() && one.stats.needs_healing()
        };
        cures.find_map(|spell| self.affordable(caster, spell, vec![self.roster().iter().find(is_fallen)?.id]))
    }

    /// Picks the power or ability that promises most, if that is more than the weapon in hand does.
    pub(super) fn better_than_weapon(&self, one: &Combatant, target: Id) -> Option<Command> {
        let sheet = &one.stats.sheet;
        if sheet.spells.is_empty() && sheet.edges.is_empty() && !self.roster().may_be_affected(one.id) {
            return None;
        }
        let abilities = self.usables_where(one, is_an_attack);
        let spells = sheet
            .spells
            .iter()
            .filter(|spell| spell.usage().is_some_and(Usage::is_hostile) && self.has_points_for(one, spell));
        let spells = spells.filter_map(|spell| Some((Usable::of(spell)?, Some(spell))));
        let (mut best, mut most) = (None, None);
        for (usable, spell) in spells.chain(abilities.into_iter().map(|usable| (usable, None))) {
            let Some(damage) = self.damage_of(one, &usable) else { continue };
            let targets = self.caught(one, Some(target), &usable.usage);
            let kinds = [usable.figures.listed.as_slice(), &usable.kinds].concat();
            let harmed = targets.iter().filter(|&&id| self.immunity(id, &kinds).is_none()).count();
            let skill = if spell.is_some() { sheet.arcane.clone() } else { self.seen(one).best_of(&usable.usage.roll) };
            let promise = self.promise(one, skill.as_ref(), damage) * harmed;
            if promise <= *most.get_or_insert_with(|| self.promise_of_weapon(one)) {
                continue;
            }
            let command = match spell {
                Some(spell) => self.affordable(one, spell, targets),
                None => self
                    .about(one)
                    .with(Some(target))
                    .check_usage(&usable.name, &usable.usage, &usable.figures)
                    .ok()
                    .map(|()| Command::Use { who: one.id, usable: usable.into(), targets, modifier: 0 }),
            };
            if command.is_some() {
                (best, most) = (command, Some(promise));
            }
        }
        best
    }

    /// Says whether a caster could pay a power's plain cost, which spares planning a cast that would be refused.
    fn has_points_for(&self, caster: &Combatant, spell: &Held) -> bool {
        spell.power_figures().is_none_or(|figures| self.can_pay(caster, figures.cost_for(spell)))
    }

    fn affordable(&self, caster: &Combatant, spell: &Held, targets: Vec<Id>) -> Option<Command> {
        let order = CastOrder::plain(caster.id, spell.clone(), targets);
        self.plan_cast(&order).ok().map(|_| Command::CastSpell(order.into()))
    }

    /// Lists whom something would catch: the target if it stands, and as many other foes as it has room for.
    fn caught(&self, user: &Combatant, target: Option<Id>, usage: &Usage) -> Vec<Id> {
        let is_foe = |one: &&Combatant| one.side != user.side && one.is_standing();
        let first = target.and_then(|id| self.roster().find(id));
        let others = self.roster().iter().filter(|one| Some(one.id) != target);
        let is_single = !usage.area && usage.power.is_some();
        let room = usage.most.map_or(if is_single { 1 } else { CAUGHT_IN_AREA }, usize::from);
        first.into_iter().chain(others).filter(is_foe).take(room).map(|one| one.id).collect()
    }

    /// Rates an attack roughly, as the faces of its damage dice times those of the die that aims it.
    fn promise(&self, one: &Combatant, skill: Option<&Trait>, damage: usize) -> usize {
        let aiming = skill.map_or(Some(TraitDie::AVERAGE), |skill| self.seen(one).rating(skill));
        damage * aiming.map_or(1, |rating| usize::try_from(rating.half()).unwrap_or(0) + 1)
    }

    fn promise_of_weapon(&self, one: &Combatant) -> usize {
        let bare = unarmed();
        let weapon = one.wielded().unwrap_or(&bare);
        let dice = usize::from(self.about(one).most_dice(weapon));
        self.promise(one, Some(&weapon.stats.skill()), self.faces_of(one, &weapon.stats.damage) * dice)
    }

    fn faces_of(&self, one: &Combatant, damage: &WeaponDamage) -> usize {
        let attribute = damage.attribute.map(|attribute| self.seen(one).attribute(attribute).die);
        attribute.into_iter().chain(damage.dice.each()).map(|die| usize::from(die.sides())).sum()
    }

    /// Gives the faces of the damage dice of something that takes an action to use on foes, if it deals any.
    fn damage_of(&self, one: &Combatant, usable: &Usable) -> Option<usize> {
        if !is_an_attack(&usable.usage) {
            return None;
        }
        let dealt = usable.rules.iter().find_map(|rule| match rule {
            Rule::On(on) if on.moment == Moment::Used => first_damage(&on.then),
            _ => None,
        })?;
        let damage = dealt.dice.clone().or(usable.figures.dice.clone().map(WeaponDamage::from))?;
        Some(self.faces_of(one, &damage))
    }

    /// Lists the abilities and powers that a forecast never brings into play, or not whole.
    pub(super) fn unplayed(&self, one: &Combatant) -> Vec<Name> {
        let is_offered = |usable: &Usable| usable.rules.iter().any(|rule| matches!(rule, Rule::On(on) if on.offer));
        let is_used = |held: &Held| {
            Usable::of(held).is_none_or(|usable| {
                held.heals()
                    || self.damage_of(one, &usable).is_some()
                    || usable.usage.is_hostile() && is_offered(&usable)
            })
        };
        let sheet = &one.stats.sheet;
        let is_left_out = |held: &&Held| !held.replaced && (held.automation() != Automation::Full || !is_used(held));
        let held = sheet.edges.iter().chain(sheet.spells.iter()).filter(is_left_out).map(|held| held.title.clone());
        held.chain(sheet.powers.iter().map(|power| power.name.clone())).collect()
    }
}

fn is_an_attack(usage: &Usage) -> bool {
    usage.is_hostile() && usage.spends != Some(Spends::Nothing)
}

fn first_damage(actions: &[Action]) -> Option<&DealtDamage> {
    actions.iter().find_map(|action| match action {
        Action::Damage(damage) => Some(&**damage),
        Action::Roll(roll) => first_damage(&roll.failure),
        _ => None,
    })
}
