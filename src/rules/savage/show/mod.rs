//! Savage Worlds in words: the log, questions, panels, the sheet and the report.

mod conditions;
mod log;
mod panel;
mod prompt;
mod public;
mod report;
mod rolls;
mod sheet;

pub use log::narrate;
pub use panel::{panel, queue, status, summary};
pub use prompt::prompt;
pub use public::{tell, visible_states};
pub use report::{report, report_on};
pub use sheet::sheet;
