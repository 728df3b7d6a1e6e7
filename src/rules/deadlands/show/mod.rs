//! Deadlands in words: the log, questions, panels, the queue, the sheet and the report.

mod log;
mod panel;
mod prompt;
mod public;
mod queue;
mod report;

pub use log::narrate;
pub use panel::{glance, panel, sheet, status};
pub use prompt::prompt;
pub use public::{signs, tell};
pub use queue::queue;
pub use report::{report, report_on};
