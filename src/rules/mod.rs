//! Floor 3: one folder a game. None imports another.

pub mod deadlands;
pub mod risk;
pub mod saga;
pub mod savage;
