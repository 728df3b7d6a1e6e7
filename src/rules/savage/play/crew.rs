//! Who is aboard a vehicle or a mount, and who steers it.

use crate::{
    engine::{Id, Result, Rules, Stats, refuse},
    rules::savage::{Savage, model::Combatant},
};

impl Savage {
    /// Lists those who are aboard, the driver among them.
    pub fn aboard(&self, carrier: Id) -> impl Iterator<Item = &Combatant> {
        self.roster().iter().filter(move |one| one.stats.aboard == Some(carrier) && !one.away)
    }

    /// Gives the vehicle or the mount that someone is aboard, or is.
    pub fn carrier_of<'a>(&'a self, one: &'a Combatant) -> Option<&'a Combatant> {
        match one.stats.aboard {
            Some(carrier) => self.roster().find(carrier),
            None => Some(one).filter(|one| one.is_vehicle() || one.stats.driver.is_some()),
        }
    }

    /// Gives who steers a vehicle or a mount. That is the vehicle itself if its crew has no names.
    pub fn driver_of<'a>(&'a self, carrier: &'a Combatant) -> Option<&'a Combatant> {
        match carrier.stats.driver {
            Some(driver) => self.roster().find(driver),
            None => Some(carrier).filter(|carrier| carrier.stats.steers_itself()),
        }
    }

    /// Gives the vehicle that someone steers. It has no turns, so its time runs with theirs.
    #[inline]
    pub fn vehicle_driven_by(&self, who: Id) -> Option<Id> {
        let carrier = self.roster().find(self.roster().find(who)?.stats.aboard?)?;
        (carrier.is_vehicle() && carrier.stats.driver == Some(who)).then_some(carrier.id)
    }

    /// Picks who fires a vehicle's weapons: whoever aboard is next to act, or else the driver.
    pub fn gunner_of(&self, vehicle: &Combatant) -> Result<Id> {
        let acting = self.aboard(vehicle.id).filter(|one| self.is_acting(one.id) && one.can_act());
        // The driver has the maneuvers to see to.
        let readiest = acting.min_by_key(|one| (one.stats.turn.is_spent(), Some(one.id) == vehicle.stats.driver));
        let is_crewed = !vehicle.stats.sheet.skills.is_empty();
        match readiest.or(self.driver_of(vehicle)).or(self.aboard(vehicle.id).next()) {
            Some(gunner) => Ok(gunner.id),
            None if is_crewed => Ok(vehicle.id),
            None => refuse!("nobody is aboard {}; give it a `driver`, or a `shooting` die of its own", vehicle.name),
        }
    }

    /// Shares a group of drivers among a group of new vehicles, which have all been given the first of them.
    pub fn share_out_drivers(&mut self, vehicles: &[Id]) -> Result {
        let [first, _, ..] = vehicles else { return Ok(()) };
        let Some(driver) = self.get(*first)?.stats.driver else { return Ok(()) };
        if !vehicles.iter().all(|&id| self.roster().is(id, |one| one.stats.driver == Some(driver))) {
            return Ok(());
        }
        let group = self.get(driver)?.first_of_group();
        let comrades = self.roster().iter().filter(|one| one.first_of_group() == group && one.id >= driver);
        let mut drivers = comrades.map(|one| one.id).collect::<Vec<_>>().into_iter();
        vehicles.iter().try_for_each(|&id| self.stats_mut(id).map(|vehicle| vehicle.driver = drivers.next()))
    }

    /// Makes everyone else's seat agree with what has been set for one.
    pub fn seat(&mut self, who: Id) -> Result {
        if let Some(driver) = self.get(who)?.stats.driver {
            self.stats_mut(driver)?.aboard = Some(who);
            self.settle_in(driver)?;
        }
        self.settle_in(who)
    }

    /// Takes someone from the controls of all that they are not aboard. The first on a mount is its rider, and
    /// whatever they steer is on their side.
    fn settle_in(&mut self, who: Id) -> Result {
        let (aboard, side) = (self.get(who)?.stats.aboard, self.get(who)?.side);
        for other in self.table.roster.iter_mut() {
            if Some(other.id) != aboard {
                other.stats.driver.take_if(|driver| *driver == who);
            } else if !other.is_vehicle() {
                other.stats.driver.get_or_insert(who);
            }
            if other.stats.driver == Some(who) {
                other.side = side;
            }
        }
        self.roster().iter().try_for_each(|one| self.check_seat(one))
    }

    /// Puts on foot all who were aboard a wreck or a fallen mount.
    pub fn unseat_from_fallen(&mut self) {
        if self.roster().iter().all(|one| one.stats.aboard.is_none() && one.stats.driver.is_none()) {
            return;
        }
        let fallen: Vec<_> = self.roster().iter().filter(|one| one.stats.is_out()).map(|one| one.id).collect();
        for one in self.table.roster.iter_mut() {
            one.stats.aboard.take_if(|carrier| fallen.contains(carrier));
            one.stats.driver.take_if(|_| fallen.contains(&one.id));
        }
    }

    /// Refuses a seat that could not be.
    pub fn check_seat(&self, one: &Combatant) -> Result {
        one.stats.driver.into_iter().try_for_each(|driver| self.get(driver).map(drop))?;
        let Some(carrier) = one.stats.aboard.map(|carrier| self.get(carrier)).transpose()? else { return Ok(()) };
        if carrier.id == one.id {
            refuse!("{} cannot be aboard themselves", one.name);
        } else if one.is_vehicle() {
            refuse!("{} is a vehicle, and can neither drive nor ride", one.name);
        } else if carrier.stats.aboard.is_some() {
            refuse!("{} is aboard something else, and cannot carry {}", carrier.name, one.name);
        }
        Ok(())
    }
}
