//! The verbs of Savage Worlds: all that changes a fight.

pub mod agenda;
pub mod attack_plan;
pub mod attacks;
pub mod bennies;
pub mod checks;
pub mod commands;
pub mod current;
pub mod drawing;
pub mod harm;
pub mod initiative;
pub mod maneuvers;
pub mod policy;
pub mod powers;
pub mod recovery;
pub mod states;
pub mod turns;
pub mod volleys;
