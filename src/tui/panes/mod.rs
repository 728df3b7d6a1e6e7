//! One file a pane. A pane draws what it is given, and changes nothing but its own scroll.

pub mod command_line;
pub mod forecast;
pub mod form;
pub mod header;
pub mod help;
pub mod key_bar;
pub mod log;
pub mod page;
pub mod picker;
pub mod question;
pub mod queue;
pub mod recap;
pub mod rescue;
pub mod roster;
pub mod sheet;
