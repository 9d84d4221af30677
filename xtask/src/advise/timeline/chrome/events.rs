//! One event of a Chrome trace, and what is kept of it.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::shapes::{self, Inputs};
use crate::advise::timeline::trace::{
    Call, Interval, MICROSECOND, Name, Scope, ScopeKind, Trace, Work, WorkKind,
};

/// Fields whose type differs between versions stay raw.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Event<'a> {
    #[serde(borrow)]
    ph: Cow<'a, str>,
    #[serde(borrow)]
    cat: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    pid: Option<&'a RawValue>,
    tid: Option<&'a RawValue>,
    ts: Option<&'a RawValue>,
    dur: Option<&'a RawValue>,
    args: Option<Arguments<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments<'a> {
    #[serde(borrow)]
    correlation: Option<&'a RawValue>,
    device: Option<&'a RawValue>,
    bytes: Option<&'a RawValue>,
    #[serde(rename = "Input Dims", alias = "Input dims")]
    dimensions: Option<&'a RawValue>,
    #[serde(rename = "Input type")]
    types: Option<&'a RawValue>,
    #[serde(rename = "Concrete Inputs")]
    scalars: Option<&'a RawValue>,
    #[serde(rename = "Call stack")]
    stack: Option<&'a RawValue>,
}

#[derive(Default)]
pub(super) struct Collector {
    pub trace: Trace,
    /// The first event's time in microseconds. Times since 1970 are too large to keep as they are.
    epoch: Option<f64>,
    /// By the operator's name and the text of its inputs.
    products: HashMap<String, Option<u32>>,
    scratch: String,
}

impl Collector {
    pub fn add(&mut self, event: &Event) {
        if event.ph != "X" {
            return;
        }
        let Some(time) = self.time_of(event) else { return };
        let no_arguments = Arguments::default();
        let arguments = event.args.as_ref().unwrap_or(&no_arguments);
        // The names with capitals are those from before PyTorch 1.13.
        match &*event.cat {
            "kernel" | "Kernel" => self.add_work(event, arguments, time, WorkKind::Kernel),
            "gpu_memcpy" | "Memcpy" | "gpu_memset" | "Memset" => {
                let kind = WorkKind::of_copy(&event.name, number(arguments.bytes), time.duration());
                self.add_work(event, arguments, time, kind);
            }
            "cuda_runtime" | "cuda_driver" | "Runtime" => {
                let (name, thread) = (self.trace.names.add(&event.name), self.thread_of(event));
                let correlation = correlation(arguments);
                self.trace.calls.push(Call { time, name, thread, correlation });
            }
            "cpu_op" | "Operator" => self.add_operator(event, arguments, time),
            "user_annotation" => {
                let scope = self.scope(event, time, ScopeKind::Annotation);
                self.trace.scopes.push(scope);
            }
            "python_function" => self.add_function(event, time),
            "overhead" => self.trace.overhead.push(time),
            _ => {}
        }
    }

    fn time_of(&mut self, event: &Event) -> Option<Interval> {
        let (start, duration): (f64, f64) = (number(event.ts)?, number(event.dur)?);
        Interval::new(start * MICROSECOND, duration * MICROSECOND)?;
        let epoch = *self.epoch.get_or_insert(start);
        // The profiler gives a time of zero to an event that it could not time.
        const AN_HOUR: f64 = 3.6e9;
        if start == 0.0 && epoch > AN_HOUR {
            return None;
        }
        Interval::new((start - epoch) * MICROSECOND, duration * MICROSECOND)
    }

    fn thread_of(&mut self, event: &Event) -> Name {
        self.scratch.clear();
        self.scratch.extend([text(event.pid), "/", text(event.tid)]);
        self.trace.names.add(&self.scratch)
    }

    fn add_work(&mut self, event: &Event, arguments: &Arguments, time: Interval, kind: WorkKind) {
        let work = Work {
            time,
            kind,
            name: self.trace.names.add(&event.name),
            device: self.trace.names.add(text(arguments.device.or(event.pid))),
            stream: self.thread_of(event),
            correlation: correlation(arguments),
        };
        self.trace.work.push(work);
    }

    fn scope(&mut self, event: &Event, time: Interval, kind: ScopeKind) -> Scope {
        let (name, thread) = (self.trace.names.add(&event.name), self.thread_of(event));
        Scope { time, name, thread, kind, place: Name::default(), product: None }
    }

    fn add_operator(&mut self, event: &Event, arguments: &Arguments, time: Interval) {
        let mut scope = self.scope(event, time, ScopeKind::Operator);
        if let Some(frame) = text(arguments.stack).split(';').find(|frame| is_users(frame)) {
            scope.place = self.trace.names.add(frame);
        }
        if arguments.dimensions.is_some() && shapes::is_product(&event.name) {
            scope.product = self.product_of(&event.name, arguments);
        }
        self.trace.scopes.push(scope);
    }

    fn add_function(&mut self, event: &Event, time: Interval) {
        self.trace.python_calls.push(time.start);
        if is_users(&event.name) {
            let scope = self.scope(event, time, ScopeKind::Function);
            self.trace.scopes.push(Scope { place: scope.name, ..scope });
        }
    }

    fn product_of(&mut self, operator: &str, arguments: &Arguments) -> Option<u32> {
        let [dimensions, types, scalars] =
            [arguments.dimensions, arguments.types, arguments.scalars].map(text);
        let key = [operator, dimensions, types, scalars].concat();
        *self.products.entry(key).or_insert_with(|| {
            let inputs = Inputs::parse(dimensions, types, scalars)?;
            let product = inputs.product(operator, &mut self.trace.names)?;
            self.trace.products.push(product);
            u32::try_from(self.trace.products.len() - 1).ok()
        })
    }
}

/// Without a string's quotes, and empty if it is absent.
fn text(value: Option<&RawValue>) -> &str {
    value.map_or("", |value| value.get().trim_matches('"'))
}

fn number<T: std::str::FromStr>(value: Option<&RawValue>) -> Option<T> {
    text(value).parse().ok()
}

/// CUPTI's have 32 bits, and the low ones tell any others apart.
fn correlation(arguments: &Arguments) -> Option<u32> {
    number::<u64>(arguments.correlation).map(|id| id as u32)
}

/// Whether a frame such as `model.py(54): forward` is outside PyTorch and Python themselves.
fn is_users(frame: &str) -> bool {
    const FOLDERS: [&str; 2] = ["torch", "triton"];
    const MODULES: [&str; 4] = ["contextlib.py", "functools.py", "threading.py", "runpy.py"];
    let Some((path, _)) = frame.split_once("): ").and_then(|(place, _)| place.rsplit_once('('))
    else {
        return false;
    };
    // Newer versions take the search path off, and older ones keep it.
    let module = path.rsplit_once("-packages/").map_or(path, |(_, module)| module);
    let top = module.split(['/', '\\']).next().unwrap_or_default();
    let is_generated = path.contains("torchinductor") || path.starts_with("<eval_with_key>");
    !is_generated
        && !path.starts_with("<frozen")
        && !FOLDERS.contains(&top)
        && !MODULES.contains(&top)
}
