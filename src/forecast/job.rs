//! A forecast that runs in the background.

use std::{
    sync::{Arc, OnceLock, mpsc},
    thread,
    time::Duration,
};

use super::{Forecast, Plan, Progress};
use crate::{encounter::Encounter, engine::Result};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Dropping it cancels it.
#[derive(Debug)]
pub struct Job {
    plan: Plan,
    shared: Arc<(Progress, OnceLock<Result<Forecast>>)>,
}

impl Job {
    /// `notify` is called from another thread as the work goes on, and when it is done.
    pub fn start(encounter: Encounter, plan: Plan, notify: impl Fn() + Send + 'static) -> Self {
        let (job, (working, ended)) = (Self { plan, shared: Arc::default() }, mpsc::channel::<()>());
        let shared = Arc::clone(&job.shared);
        thread::spawn(move || {
            let (progress, outcome) = &*shared;
            outcome.get_or_init(|| super::run(&encounter, plan, progress));
            drop(working);
        });
        thread::spawn(move || {
            while ended.recv_timeout(REPORT_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                notify();
            }
            notify();
        });
        job
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.shared.0.taken() as f64 / f64::from(self.plan.trials.get())).min(1.0)
    }

    pub fn outcome(&self) -> Option<&Result<Forecast>> {
        self.shared.1.get()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.0.question();
    }
}
