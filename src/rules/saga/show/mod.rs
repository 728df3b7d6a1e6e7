//! Saga Edition in words: the log, questions, panels, the sheet and the report.

mod log;
mod panel;
mod prompt;
mod public;
mod report;

pub use log::narrate;
pub use panel::{panel, queue, sheet, status, summary};
pub use prompt::prompt;
pub use public::{tell, visible_states};
pub use report::{report, report_on};
