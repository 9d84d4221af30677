//! Shows on a terminal what is running, and passes on what the user's code prints.

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

use crate::evidence::run::python::Listener;
use crate::support::text::printable;

pub struct StatusLine(ProgressBar);

impl StatusLine {
    pub fn new() -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        Self(spinner.with_message("starting Python"))
    }

    /// Until the next step.
    pub fn clear(&self) {
        self.0.disable_steady_tick();
        self.0.finish_and_clear();
    }
}

impl Listener for StatusLine {
    fn step(&self, text: &str) {
        if self.0.is_finished() {
            self.0.reset();
        }
        self.0.enable_steady_tick(Duration::from_millis(250));
        self.0.set_message(printable(text));
    }

    fn output(&self, line: &str) {
        let _ = self.0.suspend(|| writeln!(std::io::stderr(), "{}", printable(line.trim_end())));
    }
}
