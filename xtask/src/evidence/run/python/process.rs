//! One running interpreter: requests and replies, and its silence or death as a failure.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::failure::Failure;
use super::package;
use crate::analysis::protocol::TIME_LIMIT;
use crate::catalog::format::measurement::{Fault, FaultKind};
use crate::evidence::run::family::{self, Family};

/// How often a long step is looked at, to see whether a compiler is at work.
const POLL: Duration = Duration::from_secs(1);
/// So many clock ticks of other processes between two looks are a compiler's, and no idle pool's.
const BUSY_TICKS: u64 = 10;
/// Compilers may stretch a step to this multiple of its limit.
const COMPILE_FACTOR: u32 = 20;
/// For last words, and for an exit of its own accord.
const GRACE: Duration = Duration::from_millis(300);
const QUEUED_LINES: usize = 1024;

pub(crate) trait Listener {
    fn step(&self, _text: &str) {}
    /// A line that the user's code printed.
    fn output(&self, _line: &str) {}
}

impl Listener for () {}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    Started(u32),
    Step(Step),
    Reply(Value),
    Failure { kind: FaultKind, detail: String, traceback: Option<String> },
}

#[derive(Default, Deserialize)]
struct Step {
    text: String,
    who: Option<String>,
}

enum Event {
    Message(Message),
    Output(String),
}

pub(crate) struct Process<'l> {
    child: Child,
    family: Family,
    /// Of the interpreter, which a wrapper may have started. None until it has spoken.
    process_id: Option<u32>,
    requests: Option<ChildStdin>,
    events: Receiver<Event>,
    step: Step,
    last_output: Option<String>,
    time_limit: Duration,
    listener: &'l dyn Listener,
    python: PathBuf,
    folder: TempDir,
}

impl<'l> Process<'l> {
    /// `wrapper` is a tool with its options, or empty.
    pub fn start(
        python: &Path,
        wrapper: &[OsString],
        time_limit: Duration,
        listener: &'l dyn Listener,
    ) -> Result<Self> {
        let folder = package::unpack()?;
        let prefix = format!("casebook-{:x}:", fastrand::u64(..));
        let mut words = wrapper.iter().map(OsString::as_os_str).chain([python.as_os_str()]);
        let mut command = Command::new(words.next().context("no program")?);
        command.args(words).arg(folder.path()).arg(&prefix).arg(stack_file(&folder));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let family = Family::of(&mut command);
        let mut child = command.spawn().map_err(|error| {
            let (python, advice) = (python.display(), "name your interpreter with --python");
            match error.kind() {
                ErrorKind::NotFound => anyhow!("{python} was not found; {advice}"),
                _ => anyhow!("cannot start {python}: {error}; {advice}"),
            }
        })?;
        let (sender, events) = mpsc::sync_channel(QUEUED_LINES);
        forward(child.stdout.take().context("no stdout")?, Some(prefix), sender.clone());
        forward(child.stderr.take().context("no stderr")?, None, sender);
        Ok(Self {
            requests: child.stdin.take(),
            child,
            family,
            process_id: None,
            events,
            step: Step::default(),
            last_output: None,
            time_limit,
            listener,
            python: python.to_owned(),
            folder,
        })
    }

    /// Calls a function of the runner, such as `session.burst`, with keyword arguments.
    pub fn ask<T: DeserializeOwned>(
        &mut self,
        call: &str,
        arguments: &impl Serialize,
    ) -> Result<T> {
        let request = json!({"call": call, "arguments": serde_json::to_value(arguments)?});
        if let Some(requests) = &mut self.requests {
            // If it has died, its silence says more than the broken pipe.
            let _ = requests.write_all(format!("{request}\n").as_bytes());
        }
        self.step = Step::default();
        let reply = self.await_reply()?;
        serde_json::from_value(reply).with_context(|| format!("a bad reply to {call}"))
    }

    /// Only a new step earns more time. Other output does not.
    fn await_reply(&mut self) -> Result<Value> {
        let mut clock = StepClock::start(self.time_limit.max(TIME_LIMIT));
        loop {
            match self.events.recv_timeout(POLL) {
                Ok(Event::Message(Message::Reply(reply))) => return Ok(reply),
                Ok(Event::Message(Message::Started(id))) => self.process_id = Some(id),
                Ok(Event::Message(Message::Step(step))) => {
                    self.listener.step(&match &step.who {
                        Some(who) => format!("{who}: {}", step.text),
                        None => step.text.clone(),
                    });
                    self.step = step;
                    clock = StepClock::start(self.time_limit);
                }
                Ok(Event::Message(Message::Failure { kind, detail, traceback })) => {
                    bail!(self.failure(kind, &detail, traceback))
                }
                Ok(Event::Output(line)) => self.hear(line),
                Err(RecvTimeoutError::Disconnected) => return Err(self.death()),
                // A process that it started may hold the pipes open.
                Err(RecvTimeoutError::Timeout) if self.child.try_wait()?.is_some() => {
                    return Err(self.death());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if clock.has_run_out(|| self.family.ticks_without(self.process_id.unwrap_or(0))) {
                bail!(self.hang(clock.limit));
            }
        }
    }

    fn hear(&mut self, line: String) {
        // Until the runner speaks, a line may be the reason why it never will.
        if self.process_id.is_some() {
            self.listener.output(&line);
        }
        self.last_output = Some(line);
    }

    fn failure(&self, kind: FaultKind, detail: &str, traceback: Option<String>) -> Failure {
        let Step { text, who } = &self.step;
        if kind == FaultKind::Setup || text.is_empty() {
            let fault = Fault { kind, detail: detail.into() };
            return Failure { callable: None, fault, traceback };
        }
        let fault = Fault { kind, detail: format!("{text}: {detail}") };
        Failure { callable: who.clone(), fault, traceback }
    }

    fn death(&mut self) -> anyhow::Error {
        let status = match self.child.wait() {
            Ok(status) => status,
            Err(error) => return error.into(),
        };
        if self.process_id.is_none() {
            let said = self.last_output.take().map(|line| format!(": {line}")).unwrap_or_default();
            let python = self.python.display();
            return anyhow!("{python} ended ({status}), and may be no Python 3.10 or later{said}");
        }
        self.failure(FaultKind::Crash, &format!("Python ended ({status})"), self.stack()).into()
    }

    fn hang(&mut self, limit: Duration) -> Failure {
        if let Some(id) = self.process_id
            && family::signal("USR1", &[id.to_string().into()]).is_ok()
        {
            std::thread::sleep(GRACE);
        }
        let detail = format!("still running after {} s, the time limit", limit.as_secs());
        self.failure(FaultKind::Hang, &detail, self.stack())
    }

    /// From what `faulthandler` wrote, which has the most recent call first.
    fn stack(&self) -> Option<String> {
        let dump = fs::read_to_string(stack_file(&self.folder)).ok()?;
        let ours = self.folder.path().to_string_lossy();
        let is_users = |line: &&str| {
            line.starts_with("  File ")
                && ![&*ours, "\"<frozen ", "/runpy.py\""].iter().any(|part| line.contains(part))
        };
        let frames = Vec::from_iter(dump.lines().rev().filter(is_users));
        (!frames.is_empty())
            .then(|| format!("Stack (most recent call last):\n{}", frames.join("\n")))
    }

    /// Waits for it to end, as a tool writes its results only then.
    pub fn finish(mut self) {
        self.hang_up(self.time_limit);
    }

    fn hang_up(&mut self, patience: Duration) {
        self.requests = None;
        let deadline = Instant::now() + patience;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.events.recv_timeout(left) {
                Ok(Event::Output(line)) => self.hear(line),
                Ok(Event::Message(_)) => {}
                Err(_) => break,
            }
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.hang_up(GRACE);
        let _ = self.child.kill();
        let _ = self.child.wait();
        let _ = self.family.kill();
    }
}

fn stack_file(folder: &TempDir) -> PathBuf {
    folder.path().join("stack.txt")
}

/// Reads on a thread, since a pipe cannot be read with a time limit.
fn forward(pipe: impl Read + Send + 'static, prefix: Option<String>, sender: SyncSender<Event>) {
    std::thread::spawn(move || {
        for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            let message = prefix.as_deref().and_then(|prefix| line.strip_prefix(prefix));
            let event = match message.and_then(|json| serde_json::from_str(json).ok()) {
                Some(message) => Event::Message(message),
                None if prefix.is_some() && line.is_empty() => continue,
                None => Event::Output(line.into_owned()),
            };
            if sender.send(event).is_err() {
                break;
            }
        }
    });
}

/// The time that one step has left.
struct StepClock {
    limit: Duration,
    started: Instant,
    last_look: Instant,
    last_compiling: Instant,
    ticks: Option<u64>,
}

impl StepClock {
    fn start(limit: Duration) -> Self {
        let now = Instant::now();
        Self { limit, started: now, last_look: now, last_compiling: now, ticks: None }
    }

    fn has_run_out(&mut self, ticks_of_others: impl Fn() -> u64) -> bool {
        if self.last_look.elapsed() < POLL {
            return false;
        }
        self.last_look = Instant::now();
        let ticks = ticks_of_others();
        if self.ticks.replace(ticks).is_some_and(|earlier| ticks >= earlier + BUSY_TICKS) {
            self.last_compiling = self.last_look;
        }
        self.last_compiling.elapsed() > self.limit
            || self.started.elapsed() > self.limit.saturating_mul(COMPILE_FACTOR)
    }
}
