//! A kernel's name as a tool wrote it, and as its author did. Compilers log mangled C++ names.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

use cpp_demangle::{DemangleOptions, ParseOptions, Symbol};

use crate::support::text::cut;

/// In characters. Template instances can have thousands.
const LONGEST_ABBREVIATION: usize = 160;
/// The library's default is too low for the nested templates of CUTLASS.
const RECURSION_LIMIT: u32 = 256;
/// Enough for that depth in an unoptimized build, whose frames are large.
const STACK_BYTES: usize = 32 << 20;
/// A mangled name refers back to its own parts, so a short one can stand for gigabytes.
const MOST_GROWTH: usize = 100;
/// For one name. A sound one takes milliseconds at most.
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// After this many names have run out of time, no more are tried.
const MOST_TIMEOUTS: usize = 3;

/// It displays as the demangled name, if there is one.
#[derive(Debug)]
pub(crate) struct KernelName<'a> {
    pub logged: &'a str,
    /// `None` unless `logged` is a mangled C++ name that can be read.
    pub demangled: Option<String>,
}

impl<'a> KernelName<'a> {
    pub fn new(logged: &'a str) -> Self {
        Self { logged, demangled: demangle(logged) }
    }

    /// Whether either form holds `text`.
    pub fn contains(&self, text: &str) -> bool {
        self.logged.contains(text) || self.readable().contains(text)
    }

    /// The displayed name, cut to about two lines of a terminal.
    pub fn abbreviated(&self) -> String {
        cut(self.readable(), LONGEST_ABBREVIATION)
    }

    /// Without the return type and the namespaces of PyTorch, so that a short excerpt says more.
    pub fn without_noise(&self) -> String {
        const NOISE: [&str; 5] = [
            "at::native::",
            "(anonymous namespace)::",
            "<unnamed>::",
            "c10::",
            "binary_internal::",
        ];
        let name = self.readable().strip_prefix("void ").unwrap_or(self.readable());
        NOISE.iter().fold(name.to_owned(), |name, noise| name.replace(noise, ""))
    }

    /// The function's own name, as `ncu --kernel-name` takes it. `None` unless it is an identifier.
    pub fn function(&self) -> Option<&str> {
        let name = self.readable();
        let qualified =
            name.rsplit_once("<unnamed>::").filter(|(before, _)| !before.contains(['<', '(']));
        let name = qualified.map_or(name, |(_, after)| after);
        let function = name.split(['<', '(']).next()?.rsplit([' ', ':']).next()?;
        let is_identifier = function.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        (is_identifier && !function.is_empty()).then_some(function)
    }

    /// Demangled, if it can be.
    pub fn readable(&self) -> &str {
        self.demangled.as_deref().unwrap_or(self.logged)
    }
}

impl fmt::Display for KernelName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.readable())
    }
}

/// The parser can take exponential time on a damaged name, and cannot be interrupted. So it runs on
/// a thread, which is left behind if it passes the time limit.
fn demangle(name: &str) -> Option<String> {
    static TIMEOUTS: AtomicUsize = AtomicUsize::new(0);
    // The library also reads bare types, and would turn a C kernel named `f` into `float`.
    if !name.starts_with("_Z") || TIMEOUTS.load(Ordering::Relaxed) >= MOST_TIMEOUTS {
        return None;
    }
    let name = name.to_owned();
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    worker.spawn(move || sender.send(demangle_without_time_limit(&name))).ok()?;
    match receiver.recv_timeout(TIME_LIMIT) {
        Ok(demangled) => demangled,
        Err(RecvTimeoutError::Timeout) => {
            TIMEOUTS.fetch_add(1, Ordering::Relaxed);
            None
        }
        Err(RecvTimeoutError::Disconnected) => None,
    }
}

fn demangle_without_time_limit(name: &str) -> Option<String> {
    let parse_options = ParseOptions::default().recursion_limit(RECURSION_LIMIT);
    let symbol = Symbol::new_with_options(name, &parse_options).ok()?;
    let mut output = BoundedString { text: String::new(), most_bytes: name.len() * MOST_GROWTH };
    let options = DemangleOptions::new().recursion_limit(RECURSION_LIMIT);
    symbol.structured_demangle(&mut output, &options).ok()?;
    Some(output.text)
}

/// Writing fails once it is full.
struct BoundedString {
    text: String,
    most_bytes: usize,
}

impl fmt::Write for BoundedString {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        if self.text.len() + part.len() > self.most_bytes {
            return Err(fmt::Error);
        }
        self.text.push_str(part);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpp_names_are_demangled() {
        for (logged, demangled) in [
            ("_Z4tilePf", "tile(float*)"),
            ("_ZN4attn3fwdILi128E6__halfEEvPKT0_", "void attn::fwd<128, __half>(__half const*)"),
            ("_ZN12_GLOBAL__N_14scanEPi", "(anonymous namespace)::scan(int*)"),
        ] {
            assert_eq!(KernelName::new(logged).to_string(), demangled);
        }
    }

    #[test]
    fn other_names_stay_as_logged() {
        for logged in ["", "f", "i", "Pf", "scale", "tile(float *)", "_Z", "_Z9cut", "_Z1é"] {
            let name = KernelName::new(logged);
            assert_eq!((name.to_string().as_str(), name.demangled), (logged, None));
        }
    }

    #[test]
    fn only_an_identifier_is_a_functions_name() {
        for (logged, function) in [
            ("scale", Some("scale")),
            ("_ZN4attn3fwdILi128E6__halfEEvPKT0_", Some("fwd")),
            ("void at::<unnamed>::norm<float>(int)", Some("norm")),
            ("void at::map<4, at::<unnamed>::Less>(int)", Some("map")),
            ("(no name)", None),
            ("a;b", None),
        ] {
            assert_eq!(KernelName::new(logged).function(), function, "{logged}");
        }
    }

    #[test]
    fn either_form_matches() {
        let name = KernelName::new("_ZN4attn3fwdEPf");
        assert!(name.contains("4attn3fwd") && name.contains("attn::fwd("));
        assert!(!name.contains("bwd"));
    }

    /// `f(A<A<…<int>…>>)`
    fn nested(depth: usize) -> String {
        format!("_Z1f{}i{}", "1AI".repeat(depth), "E".repeat(depth))
    }

    #[test]
    fn deeply_nested_templates_are_demangled() {
        let demangled = demangle(&nested(24)).unwrap();
        assert_eq!(demangled.matches("A<").count(), 24);
    }

    #[test]
    fn a_name_too_deep_or_too_large_stays_as_logged() {
        for (start, level) in
            [("_Z1f", "1AI"), ("_Z1f", "P"), ("_Z1fIX", "ng"), ("_Z1fI", "XadL_Z1gI")]
        {
            assert!(demangle(&format!("{start}{}i", level.repeat(10_000))).is_none(), "{level}");
        }
        // Each parameter is a pair of the one before it, so the text doubles every time.
        let doubling = |times: usize| {
            let earlier = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars().take(times);
            let pairs: String = earlier.map(|id| format!("S_IS{id}_S{id}_E")).collect();
            format!("_Z1f1PIiiE{pairs}")
        };
        assert_eq!(demangle(&doubling(1)).unwrap(), "f(P<int, int>, P<P<int, int>, P<int, int> >)");
        assert_eq!(demangle(&doubling(30)), None);
    }
}
