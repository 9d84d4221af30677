//! A child process and all that it starts, wherever they are moved to.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use anyhow::Result;

/// Every process of the family inherits a variable whose name starts so. Each family has its own,
/// so that one can lie within another.
const MARK: &str = "CASEBOOK_WORKER";

pub struct Family {
    mark: String,
}

impl Family {
    pub fn of(command: &mut Command) -> Self {
        let mark = format!("{MARK}_{}_{:x}", std::process::id(), fastrand::u64(..));
        command.env(&mark, "1");
        Self { mark }
    }

    fn process_ids(&self) -> Vec<OsString> {
        let variable = format!("{}=1", self.mark);
        let mut ids = Vec::new();
        for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let environment = fs::read(process.path().join("environ")).unwrap_or_default();
            if environment.split(|&byte| byte == 0).any(|entry| entry == variable.as_bytes()) {
                ids.push(process.file_name());
            }
        }
        ids
    }

    pub fn kill(&self) -> Result<()> {
        signal("KILL", &self.process_ids())
    }

    /// The CPU time of all but one process, in clock ticks. Those that have ended count too.
    pub fn ticks_without(&self, excluded: u32) -> u64 {
        let ticks = |id: OsString| -> Option<u64> {
            let id = id.into_string().ok()?;
            let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
            // Its own user and system time, and then its ended children's.
            let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(4);
            let skipped = if id == excluded.to_string() { 2 } else { 0 };
            times.skip(skipped).map(|time| time.parse::<u64>().ok()).sum()
        };
        self.process_ids().into_iter().filter_map(ticks).sum()
    }
}

pub fn signal(name: &str, process_ids: &[OsString]) -> Result<()> {
    if !process_ids.is_empty() {
        // One may have ended since, so the status says nothing.
        Command::new("sh")
            .args(["-c", r#"kill -s "$@""#, "kill", name])
            .args(process_ids)
            .output()?;
    }
    Ok(())
}
