//! Deadlands in words: the log, questions, panels, the queue, the sheet and the report.

mod log;
mod panel;
mod prompt;
mod public;
mod queue;
mod report;

pub use log::narrate;
pub use panel::{panel, sheet, status, summary};
pub use prompt::prompt;
pub use public::{tell, visible_states};
pub use queue::queue;
pub use report::{report, report_on};
