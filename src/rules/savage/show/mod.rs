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
pub use panel::{glance, panel, queue, status};
pub use prompt::prompt;
pub use public::{signs, tell};
pub use report::{report, report_on};
pub use sheet::sheet;
