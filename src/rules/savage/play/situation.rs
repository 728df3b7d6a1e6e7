//! Finding the rules that apply to someone now, and saying whether their facts hold.

use std::ptr;

use smallvec::SmallVec;

use crate::{
    dice::Card,
    engine::{
        Id, Name, Result, Rules,
        abilities::{Figures, Whose},
    },
    rules::savage::{
        Savage,
        model::{
            Actions, Attribute, Blow, Check, Chosen, Combatant, EffectRules, Fact, Fatigue, Feature, Found, Means,
            Purpose, Quality, Quantity, Rule, Shot, State, Tally, Topic, Trait, UNARMED, Weapon,
        },
    },
};

type FewRules<'a> = SmallVec<[Found<'a>; 2]>;

/// What one combatant is doing or undergoing, as far as a rule may ask.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub game: &'a Savage,
    pub one: &'a Combatant,
    pub other: Option<&'a Combatant>,
    pub means: Option<&'a Means>,
    /// The means are someone else's, and so are the options that were chosen with them.
    pub undergoing: bool,
    pub using: Option<&'a Trait>,
    pub check: Option<&'a Check>,
    pub raise: bool,
    pub by_benny: bool,
}

impl Savage {
    /// Starts the situation of someone who is doing nothing in particular.
    #[inline]
    pub fn about<'a>(&'a self, one: &'a Combatant) -> Situation<'a> {
        Situation {
            game: self,
            one,
            other: None,
            means: None,
            undergoing: false,
            using: None,
            check: None,
            raise: false,
            by_benny: false,
        }
    }

    #[inline]
    pub fn situation(&self, who: Id) -> Result<Situation<'_>> {
        Ok(self.about(self.get(who)?))
    }

    pub fn rolling<'a>(&'a self, check: &'a Check) -> Result<Situation<'a>> {
        let situation = self.situation(check.who)?.with(check.other());
        let situation = match check.purpose {
            Purpose::Called(_) => situation.undergoing(&check.means),
            _ => situation.doing(&check.means),
        };
        Ok(Situation { using: Some(&check.using), check: Some(check), by_benny: check.rerolls.by_benny, ..situation })
    }

    /// Gives the situation of whoever deals a blow, if anyone does.
    pub fn dealing<'a>(&'a self, blow: &'a Blow) -> Option<Situation<'a>> {
        let situation = self.about(self.roster().find(blow.by?)?);
        Some(Situation { raise: blow.raise, ..situation.with(Some(blow.target)).doing(&blow.means) })
    }

    pub fn taking<'a>(&'a self, blow: &'a Blow) -> Result<Situation<'a>> {
        Ok(Situation { raise: blow.raise, ..self.situation(blow.target)?.with(blow.by).undergoing(&blow.means) })
    }
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn with(self, other: Option<Id>) -> Self {
        Self { other: other.filter(|&id| id != self.one.id).and_then(|id| self.game.roster().find(id)), ..self }
    }

    pub fn doing(self, means: &'a Means) -> Self {
        Self { means: Some(means), undergoing: false, ..self }
    }

    pub fn undergoing(self, means: &'a Means) -> Self {
        Self { means: Some(means), undergoing: true, ..self }
    }

    /// Gives the same situation as the other party has it.
    #[inline]
    pub fn turned(self) -> Option<Self> {
        Some(Self { one: self.other?, other: Some(self.one), undergoing: !self.undergoing, ..self })
    }

    /// Collects the rules on a topic that apply: their own, those of the other party against them, and their leaders'.
    #[inline]
    pub fn rules(self, topic: Topic) -> Vec<Found<'a>> {
        if self.may_have_rules(topic) { self.search(topic).into_vec() } else { Vec::new() }
    }

    /// Says whether a search could find anything. A forecast asks millions of times, and nearly always it could not.
    #[inline]
    pub fn may_have_rules(&self, topic: Topic) -> bool {
        self.has_options() || self.game.roster().topics().may_have(topic) && self.is_reached(topic)
    }

    /// Says whether any of the rules that the fight has on a topic could reach these two.
    fn is_reached(&self, topic: Topic) -> bool {
        let roster = self.game.roster();
        let may_have =
            |one: &Combatant| one.stats.sheet.edges.topics().may_have(topic) || roster.may_be_affected(one.id);
        may_have(self.one) || self.other.is_some_and(may_have) || roster.has_leaders()
    }

    #[inline]
    fn has_options(&self) -> bool {
        self.means.is_some_and(|means| !means.options.is_empty())
    }

    #[inline(never)]
    fn search(&self, topic: Topic) -> FewRules<'a> {
        let mut found = FewRules::new();
        self.collect(topic, Whose::Owner, &mut found);
        if let Some(turned) = self.turned() {
            turned.collect(topic, Whose::Opponent, &mut found);
        }
        for leader in self.game.roster().leaders() {
            let orders = leader.stats.sheet.edges.rules(topic, Whose::Followers);
            for order in orders.filter(|order| self.game.leads(leader, self.one) && self.fits(order)) {
                // The members of a group share one sheet, whose rules count once.
                let is_same = |other: &Found| ptr::eq(other.rule, order.rule) && ptr::eq(other.figures, order.figures);
                if !found.iter().any(is_same) {
                    found.push(order);
                }
            }
        }
        found
    }

    fn collect(&self, topic: Topic, whose: Whose, found: &mut FewRules<'a>) {
        let is_wanted = |rule: &Rule| rule.topic() == topic && rule.whose() == whose;
        let mut keep = |rule: Found<'a>| {
            if self.fits(&rule) {
                found.push(rule);
            }
        };
        for own in self.one.stats.sheet.edges.rules(topic, whose) {
            // A printed rule is in the sheet's figure, whether that was entered or derived.
            if !own.rule.is_printed() {
                keep(own);
            }
        }
        if self.game.roster().may_be_affected(self.one.id) {
            for (bearer, effect) in self.game.roster().effects_on(self.one.id) {
                let EffectRules { rules, figures, text, .. } = &effect.does;
                for rule in rules.iter().filter(|rule| is_wanted(rule)) {
                    keep(Found { rule, name: &effect.name, figures, text: text.as_ref(), bearer: Some(bearer) });
                }
            }
        }
        let Some(means) = self.means.filter(|_| !self.undergoing) else { return };
        for Chosen { name, figures, rules, .. } in &means.options {
            for rule in rules.iter().filter(|rule| is_wanted(rule)) {
                keep(Found { rule, name, figures, text: None, bearer: None });
            }
        }
    }

    fn fits(&self, found: &Found) -> bool {
        found.rule.applies(|fact| self.holds(fact, found.name, found.figures))
    }

    /// Says whether all of one list of facts hold and none of another, for the ability of this name and these figures.
    pub fn meets(self, when: &[Fact], unless: &[Fact], name: &Name, figures: &Figures) -> bool {
        let holds = |fact| self.holds(fact, name, figures);
        when.iter().all(holds) && !unless.iter().any(holds)
    }

    /// Applies the rules on a quantity to what the game itself gives.
    #[inline]
    pub fn tally(&self, of: Quantity, base: Tally) -> Tally {
        if self.may_have_rules(Topic::Quantity(of)) { self.apply_rules(of, base) } else { base }
    }

    #[inline(never)]
    fn apply_rules(&self, of: Quantity, base: Tally) -> Tally {
        let rules = self.search(Topic::Quantity(of));
        if rules.is_empty() { base } else { base.apply(&rules) }
    }

    #[inline]
    pub fn amount(&self, of: Quantity) -> i32 {
        if self.may_have_rules(Topic::Quantity(of)) { self.sum_of_rules(of) } else { 0 }
    }

    #[inline(never)]
    fn sum_of_rules(&self, of: Quantity) -> i32 {
        Tally::total_of(&self.search(Topic::Quantity(of)))
    }

    /// Names the first ability that has a rule on a topic.
    #[inline]
    pub fn giver(&self, topic: Topic) -> Option<Name> {
        if self.may_have_rules(topic) { self.first_giver(topic).cloned() } else { None }
    }

    #[inline(never)]
    fn first_giver(&self, topic: Topic) -> Option<&'a Name> {
        self.search(topic).first().map(|found| found.name)
    }

    /// Names the ability that gives them a feature, if any does.
    #[inline]
    pub fn feature(&self, feature: Feature) -> Option<Name> {
        self.giver(Topic::Feature(feature))
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        let topic = Topic::Feature(feature);
        self.may_have_rules(topic) && self.first_giver(topic).is_some()
    }

    fn holds(self, fact: &Fact, name: &Name, figures: &Figures) -> bool {
        let (game, one) = (self.game, self.one);
        let is = |one, states: &[State]| states.iter().any(|&state| game.seen(one).is(state));
        let has = |one, names: &[Name]| names.iter().any(|name| game.seen(one).has(name));
        let effect = || game.roster().effects_on(one.id).map(|(_, effect)| effect).find(|effect| effect.name == *name);
        let means = |test: &dyn Fn(&Means) -> bool| self.means.is_some_and(test);
        let shot = |test: &dyn Fn(Shot) -> bool| self.means.and_then(|means| means.shot).is_some_and(test);
        let weapon = |test: &dyn Fn(&Weapon) -> bool| self.weapon().is_some_and(test);
        match fact {
            Fact::WildCard => one.is_wild(),
            Fact::Is(states) => is(one, states),
            Fact::Has(names) => has(one, names),
            Fact::Hurt => one.stats.needs_healing(),
            Fact::CanRegenerate => one.stats.regenerable(figures) > 0,
            Fact::Exhausted => one.stats.fatigue + Fatigue(1) >= Fatigue::COLLAPSE,
            Fact::Holding => game.held_by(one.id).next().is_some(),
            Fact::Ran => one.stats.ran,
            Fact::FirstAction => one.stats.turn.taken == Actions(0),
            Fact::CardAtMost(most) => game.card_of(one.id).and_then(Card::rank).is_some_and(|rank| rank <= *most),
            Fact::Joker => game.has_joker(one.id),
            Fact::Used => {
                let mut group = game.roster().iter().filter(|member| member.first_of_group() == one.first_of_group());
                group.any(|member| member.times_used.count(name) > 0)
            }
            Fact::Lasted(turns) => effect().is_some_and(|effect| effect.does.age == *turns),
            Fact::OtherIs(states) => self.other.is_some_and(|other| is(other, states)),
            Fact::OtherHas(names) => self.other.is_some_and(|other| has(other, names)),
            Fact::OtherLargerBy(sizes) => {
                self.other.is_some_and(|other| game.seen(other).size() - game.seen(one).size() >= (*sizes).into())
            }
            Fact::OtherIsFoe => self.other.is_some_and(|other| other.side != one.side),
            Fact::OtherMagicDiffers => {
                self.other.is_some_and(|other| other.stats.sheet.arcane != one.stats.sheet.arcane)
            }
            Fact::OtherIsSource => {
                self.other.is_some_and(|other| effect().is_some_and(|effect| effect.does.by == Some(other.id)))
            }
            Fact::OtherMayClose => self.other.is_some_and(|other| {
                let is_at_them = other.last_attack.as_ref().is_some_and(|last| last.target == one.id);
                !is_at_them && other.wielded().is_none_or(|weapon| !weapon.stats.is_ranged())
            }),
            Fact::Given(word) => figures.has_word(word),
            Fact::FigureAtLeast(least) => figures.number() >= *least,
            Fact::ListedKind => means(&|means| means.kinds.iter().any(|kind| figures.lists(kind))),
            Fact::ListedWeapon if figures.listed.is_empty() => {
                weapon(&|used| one.weapons.first().is_some_and(|usual| usual.name == used.name))
            }
            Fact::ListedWeapon => weapon(&|weapon| figures.names(&weapon.name)),
            Fact::ListedAttack => {
                self.means.is_some() && weapon(&|weapon| figures.listed.is_empty() || figures.names(&weapon.name))
            }
            Fact::ListedTrait => self
                .using
                .is_some_and(|using| figures.lists(&using.name()) || figures.lists(&using.name().replace('-', " "))),
            Fact::Using(traits) => self.using.is_some_and(|using| traits.contains(using)),
            Fact::Linked(attributes) => self.using.is_some_and(|using| attributes.contains(&using.linked())),
            Fact::For(kinds) => self.check.is_some_and(|check| kinds.contains(&check.kind())),
            Fact::Against(traits) => {
                self.check.and_then(Check::against).is_some_and(|against| traits.contains(against))
            }
            Fact::Action => self.check.is_some_and(|check| check.is_action),
            Fact::NeedsSight => self.check.is_some_and(needs_sight),
            Fact::BennyReroll => self.by_benny,
            Fact::Raise => self.raise,
            Fact::Melee => means(&|means| means.is_ranged() == Some(false)),
            Fact::Ranged => means(&|means| means.is_ranged() == Some(true)),
            Fact::Area => means(&|means| means.area),
            Fact::Weapon => means(&|means| means.weapon.is_some()),
            Fact::Unarmed if self.means.is_none() => one.wielded().is_none(),
            Fact::Unarmed => weapon(&|weapon| weapon.name.is(UNARMED)),
            Fact::Natural => weapon(&|weapon| weapon.name.is(UNARMED) || weapon.stats.is(Quality::Natural)),
            Fact::ByStrength => weapon(&|weapon| weapon.stats.damage.attribute == Some(Attribute::Strength)),
            Fact::WeaponNamed(words) => {
                weapon(&|weapon| words.iter().any(|word| weapon.name.folded().contains(&word.folded())))
            }
            Fact::TwoHanded => weapon(&|weapon| weapon.stats.is(Quality::TwoHanded)),
            Fact::WeaponIs(qualities) => weapon(&|weapon| qualities.iter().any(|&quality| weapon.stats.is(quality))),
            Fact::Shotgun => weapon(&|weapon| weapon.stats.damage.shotgun),
            Fact::Heavy => means(&|means| means.heavy),
            Fact::OneDie => shot(&|shot| shot.dice == 1),
            Fact::Aimed => shot(&|shot| shot.aimed),
            Fact::Use(words) => means(&|means| words.iter().any(|word| means.uses(word))),
            Fact::Called(spots) => shot(&|shot| spots.contains(&shot.called)),
            Fact::Within(inches) => self.may_be_within(inches.of(figures)),
            Fact::Range(ranges) => shot(&|shot| ranges.contains(&shot.range)),
            Fact::Light(lights) => shot(&|shot| lights.contains(&shot.light)),
            Fact::Kind(kinds) => {
                means(&|means| means.kinds.iter().any(|kind| kinds.iter().any(|named| named.is(kind))))
            }
            Fact::Power => means(&|means| means.power),
        }
    }

    /// Gives the weapon that is being attacked with, or when nothing is going on, the one in their hand.
    fn weapon(self) -> Option<&'a Weapon> {
        match self.means {
            Some(means) => means.weapon.as_deref(),
            None => self.one.wielded(),
        }
    }

    /// A range bracket counts if any of it is near enough.
    fn may_be_within(self, inches: i32) -> bool {
        let Some(shot) = self.means.and_then(|means| means.shot) else { return true };
        match (shot.distance, self.weapon().and_then(|weapon| weapon.stats.range)) {
            (Some(distance), _) => i32::from(distance.0) <= inches,
            (None, Some(brackets)) => i32::from(brackets.start_of(shot.range).0) < inches,
            (None, None) => true,
        }
    }
}

fn needs_sight(check: &Check) -> bool {
    const BY_EYE: [&str; 8] =
        ["athletics", "boating", "driving", "fighting", "piloting", "riding", "shooting", "thievery"];
    match &check.purpose {
        Purpose::Attack(_) => true,
        Purpose::Use(activation) => activation.hostile,
        Purpose::Escape => false,
        _ => check.using == Trait::NOTICE || check.is_action && BY_EYE.contains(&&*check.using.name()),
    }
}

impl Savage {
    /// Says whether a leader's Edges reach someone. With no map, they reach all who are not marked as apart.
    pub fn leads(&self, leader: &Combatant, one: &Combatant) -> bool {
        let is_allied = leader.id != one.id && leader.side == one.side && leader.is_standing();
        let leads_all =
            || leader.stats.sheet.edges.rules(Topic::Feature(Feature::LeadsWildCards), Whose::Owner).next().is_some();
        is_allied && (!one.is_wild() || leads_all()) && !self.seen(one).is(State::Apart)
    }
}
