//! The Risk game in words: the log, questions, panels, the sheet and the report.

mod log;
mod panel;
mod prompt;
mod public;
mod report;

pub use log::narrate;
pub use panel::{glance, panel, queue, sheet, status};
pub use prompt::prompt;
pub use public::{signs, tell};
pub use report::{report, report_on};
