//! Watches one worker, and turns its silence or death into a fault.

use std::fs;
use std::io::{BufRead, BufReader, PipeReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::family::Family;
use super::worker::{Reply, STEP_PREFIX};
use crate::catalog::format::measurement::{Fault, FaultKind};

pub struct TimeLimits {
    /// Until the first step, which may wait for a cold driver.
    pub start: Duration,
    pub step: Duration,
}

/// What a worker had said when it ended or ran out of time.
struct Transcript {
    last_step: String,
    last_message: Option<String>,
    has_timed_out: bool,
}

pub fn supervise(
    mut command: Command,
    reply: &Path,
    limits: TimeLimits,
    on_step: &dyn Fn(&str),
) -> Result<Reply> {
    let family = Family::of(&mut command);
    let (output, writer) = std::io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().context("cannot start a worker")?;
    drop(command); // it holds the pipe open

    let Transcript { last_step, last_message, has_timed_out } =
        follow(&lines_of(output), &limits, on_step);
    if has_timed_out {
        child.kill()?;
    }
    let status = child.wait()?;
    // Under a profiler or a sanitizer the child is that tool, and the worker outlives it.
    family.kill()?;

    if let Ok(reply) = fs::read(reply) {
        return Ok(serde_json::from_slice(&reply)?);
    }
    if has_timed_out {
        let detail = format!("{last_step}: still running at the time limit");
        return Ok(Err(Fault { kind: FaultKind::Hang, detail }));
    }
    let message = last_message.map(|message| format!(": {message}")).unwrap_or_default();
    let detail = format!("{last_step}: the worker ended ({status}){message}");
    Ok(Err(Fault { kind: FaultKind::Crash, detail }))
}

/// Read on a thread, since a pipe cannot be read with a time limit.
fn lines_of(output: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            if sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Only a new step earns more time. Other output does not.
fn follow(lines: &Receiver<String>, limits: &TimeLimits, on_step: &dyn Fn(&str)) -> Transcript {
    let (mut last_step, mut last_message) = ("starting".to_owned(), None);
    let mut deadline = Instant::now() + limits.start;
    let has_timed_out = loop {
        let line = match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => line,
            Err(reason) => break reason == RecvTimeoutError::Timeout,
        };
        if let Some((_, step)) = line.split_once(STEP_PREFIX) {
            on_step(step);
            last_step = step.to_owned();
            deadline = Instant::now() + limits.step;
        } else if Instant::now() > deadline {
            break true;
        } else {
            last_message = Some(line);
        }
    };
    Transcript { last_step, last_message, has_timed_out }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn outcome(script: &str) -> Reply {
        let folder = tempfile::tempdir().unwrap();
        let reply = folder.path().join("reply");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script.replace("STEP", &format!("echo '{STEP_PREFIX}first'"))])
            .env("REPLY_FILE", &reply);
        let step = Duration::from_millis(if script.contains("exec") { 100 } else { 60_000 });
        supervise(shell, &reply, TimeLimits { start: Duration::from_secs(60), step }, &|_| {})
            .unwrap()
    }

    #[test]
    fn a_reply_is_passed_on() {
        let reply = r#"{"Ok": {"cases": [], "notes": ["n"], "libraries": []}}"#;
        assert!(
            outcome(&format!("STEP; echo '{reply}' > \"$REPLY_FILE\""))
                .unwrap()
                .notes
                .contains("n")
        );
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_hang_under_a_tool_ends_the_worker_too() {
        for detach in ["", "setsid"] {
            let pid_file = tempfile::NamedTempFile::new().unwrap();
            let pid_path = pid_file.path().display();
            let script =
                format!("{detach} sleep 600 & echo $! > '{pid_path}'; STEP; exec sleep 600");
            assert_eq!(outcome(&script).unwrap_err().kind, FaultKind::Hang);
            let environment =
                format!("/proc/{}/environ", fs::read_to_string(&pid_file).unwrap().trim());
            // A signal takes a moment, and a process that nobody reaps keeps an empty entry.
            let has_ended = (0..500).any(|_| {
                std::thread::sleep(Duration::from_millis(10));
                fs::read(&environment).unwrap_or_default().is_empty()
            });
            assert!(has_ended, "{detach}");
        }
    }

    #[test]
    fn death_silence_and_chatter_are_faults_that_name_the_step() {
        for (script, kind) in [
            ("STEP; kill -SEGV $$", FaultKind::Crash),
            ("STEP; exit 0", FaultKind::Crash),
            ("STEP; exec sleep 600", FaultKind::Hang),
            ("STEP; exec yes", FaultKind::Hang),
        ] {
            let fault = outcome(script).unwrap_err();
            assert_eq!((fault.kind, &fault.detail[..6]), (kind, "first:"), "{script}");
        }
    }
}
