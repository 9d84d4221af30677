//! Runs an experiment whose workload is defined in Python. The runner takes a worker's place.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::python::job::{self, Sources};
use super::python::process::Process;
use super::python::{Callable, Failure, Inputs, Listener, Session, Setup, Tolerance};
use super::worker::{Reply, Report, Request, Subject, Task};
use crate::analysis::stats::median_ns;
use crate::catalog::format::experiment::LaunchMode;
use crate::catalog::format::measurement::{Case, Fault, FaultKind, Tried};
use crate::catalog::format::workload::Param;
use crate::catalog::plan::{Candidate, NamedShape, Variant};
use crate::catalog::traced::VariantAtShape;
use crate::support::diagnostic::suggest;

/// `wrapper` is a tool with its options, or empty.
pub fn answer(
    request: &Request,
    wrapper: &[OsString],
    time_limit: Duration,
    on_step: &dyn Fn(&str),
) -> Result<Reply> {
    let listener = Steps(on_step);
    let process = match job::start_on_gpu(&request.python, wrapper, time_limit, &listener) {
        Ok(process) => process,
        Err(reason) => return Ok(Ok(Report { notes: [reason].into(), ..Report::default() })),
    };
    let sources = Sources::unpack(&request.job, &request.builds)?;
    let mut run = Run {
        request,
        sources: &sources,
        time_limit,
        listener: &listener,
        unused_process: Some(process),
        session: None,
        absent_peers: Vec::new(),
        report: Report::default(),
    };
    let outcome = match &request.task {
        Task::CheckAndTime => run.check_and_time(),
        Task::Profile(subjects) => run.launch_for_profiler(subjects),
        Task::Memcheck => Ok(()),
    };
    let Run { session, report, .. } = run;
    if let Some(session) = session {
        session.finish();
    }
    Ok(outcome.map(|()| report).map_err(|error| match error.downcast_ref() {
        Some(failure) => {
            let Fault { kind, detail } = sources.fault(failure);
            let has_context = error.chain().count() > 1;
            Fault { kind, detail: if has_context { format!("{error}: {detail}") } else { detail } }
        }
        None => Fault { kind: FaultKind::Setup, detail: format!("{error:#}") },
    }))
}

struct Steps<'a>(&'a dyn Fn(&str));

impl Listener for Steps<'_> {
    fn step(&self, text: &str) {
        self.0(text);
    }
}

#[derive(Clone, Copy)]
struct Entrant<'a> {
    variant: &'a Variant,
    candidate: &'a Candidate,
}

impl Entrant<'_> {
    fn name(self) -> String {
        self.variant.name_of(self.candidate)
    }
}

/// A variant's fastest candidate at one shape.
struct Winner<'a> {
    entrant: Entrant<'a>,
    search: Vec<Tried>,
    search_ns: Option<u64>,
}

struct Run<'a> {
    request: &'a Request,
    sources: &'a Sources,
    time_limit: Duration,
    listener: &'a dyn Listener,
    /// Until the session starts in it.
    unused_process: Option<Process<'a>>,
    session: Option<Session<'a>>,
    /// Those that raised an exception at the shape in hand, as when a package is missing.
    absent_peers: Vec<&'a str>,
    report: Report,
}

impl<'a> Run<'a> {
    fn check_and_time(&mut self) -> Result<()> {
        let plan = &self.request.job.plan;
        for shape in &plan.checks {
            self.at_shape(shape, Self::check)?;
        }
        for shape in &plan.shapes {
            self.at_shape(shape, Self::measure)?;
        }
        Ok(())
    }

    /// Tries again without a peer that raises an exception, and leaves out a shape that is too large.
    fn at_shape(
        &mut self,
        shape: &NamedShape,
        work: fn(&mut Self, &NamedShape) -> Result<()>,
    ) -> Result<()> {
        self.absent_peers.clear();
        loop {
            let Err(error) = work(self, shape) else { return Ok(()) };
            let failure = error.downcast_ref::<Failure>();
            if failure.is_some_and(job::is_out_of_memory) {
                let note =
                    format!("{} is left out: it does not fit in the GPU's memory", shape.name);
                self.report.notes.insert(note);
                return Ok(());
            }
            let crash = failure.filter(|failure| failure.fault.kind == FaultKind::Crash);
            let Some((crash, peer)) = crash.and_then(|crash| Some((crash, self.peer_of(crash)?)))
            else {
                return Err(error.context(format!("at {}", shape.name)));
            };
            self.report.notes.insert(format!("the peer {peer} is left out: {}", crash.fault));
            self.absent_peers.push(peer);
            self.session = None; // the exception may have left PyTorch in any state
        }
    }

    fn peer_of(&self, failure: &Failure) -> Option<&'a str> {
        let is_blamed = |variant: &Variant| {
            let mut names = variant.candidates.iter().map(|candidate| variant.name_of(candidate));
            names.any(|name| failure.callable.as_ref() == Some(&name))
        };
        let mut variants = self.request.job.plan.variants.iter();
        variants.find(|variant| variant.peer && is_blamed(variant)).map(|peer| peer.name.as_str())
    }

    /// The variant's candidates that take this shape. A note tells if there are none.
    fn entrants(&mut self, variant: &'a Variant, shape: &NamedShape) -> Vec<Entrant<'a>> {
        if self.absent_peers.contains(&variant.name.as_str()) {
            return Vec::new();
        }
        let names = self.request.job.names(shape, &self.request.gpu);
        let (mut entrants, mut broken_rule) = (Vec::new(), None);
        for candidate in &variant.candidates {
            match candidate.refusal(&names) {
                Some(rule) => broken_rule = Some(rule),
                None => entrants.push(Entrant { variant, candidate }),
            }
        }
        if let Some(rule) = broken_rule.filter(|_| entrants.is_empty()) {
            let note = format!("{} is refused {}: it requires {rule}", variant.name, shape.name);
            self.report.notes.insert(note);
        }
        entrants
    }

    fn check(&mut self, shape: &NamedShape) -> Result<()> {
        let mut entrants = Vec::new();
        for variant in &self.request.job.plan.variants {
            entrants.extend(self.entrants(variant, shape));
        }
        if entrants.is_empty() {
            return Ok(());
        }
        let (session, index) = self.open(shape, &entrants)?;
        session.check(index)
    }

    fn measure(&mut self, shape: &NamedShape) -> Result<()> {
        let mut winners = Vec::new();
        let variants = self.request.job.plan.variants.iter();
        for variant in variants.filter(|variant| variant.runs_at(&shape.name)) {
            let entrants = self.entrants(variant, shape);
            winners.extend(self.search(shape, &entrants)?);
        }
        if winners.is_empty() {
            return Ok(());
        }
        let entrants = Vec::from_iter(winners.iter().map(|winner| winner.entrant));
        let mut case = self.time(shape, &entrants)?;
        for (timed, Winner { entrant, search, search_ns }) in case.variants.iter_mut().zip(winners)
        {
            timed.name = entrant.variant.name.clone();
            timed.peer = entrant.variant.peer;
            timed.params = entrant.candidate.params.clone();
            (timed.search, timed.search_ns) = (search, search_ns);
            job::shorten_names(&mut timed.launches);
        }
        case.shape = shape.name.clone();
        self.record_timelines(&mut case);
        self.report.cases.push(case);
        Ok(())
    }

    /// The times stand even if the profiler fails, as it does where another tool holds CUPTI.
    fn record_timelines(&mut self, case: &mut Case) {
        let Some(session) = &mut self.session else { return };
        for (kernel, timed) in case.variants.iter_mut().enumerate() {
            let subject = VariantAtShape { shape: case.shape.clone(), variant: timed.name.clone() };
            if !self.request.job.traced.contains(&subject) {
                continue;
            }
            match session.trace(kernel) {
                Ok(traced) => timed.timeline = Some(traced),
                Err(error) => {
                    let note = format!("at {}, the profiler failed: {error:#}", case.shape);
                    self.report.notes.insert(note);
                    self.session = None;
                    return;
                }
            }
        }
    }

    /// The search's samples are thrown away, so that luck in it does not become the result.
    fn search(
        &mut self,
        shape: &NamedShape,
        entrants: &[Entrant<'a>],
    ) -> Result<Option<Winner<'a>>> {
        let (mut search, mut search_ns) = (Vec::new(), None);
        if entrants.len() > 1 {
            let started = Instant::now();
            for (entrant, timed) in entrants.iter().zip(self.time(shape, entrants)?.variants) {
                search.push(Tried {
                    params: entrant.candidate.params.clone(),
                    median_ns: median_ns(&timed.samples_ns) as u64,
                    compile_ms: None,
                });
            }
            search_ns = Some(started.elapsed().as_nanos() as u64);
        }
        let fastest = (0..search.len()).min_by_key(|&index| search[index].median_ns);
        Ok(entrants.get(fastest.unwrap_or(0)).map(|&entrant| Winner { entrant, search, search_ns }))
    }

    fn time(&mut self, shape: &NamedShape, entrants: &[Entrant]) -> Result<Case> {
        let (session, index) = self.open(shape, entrants)?;
        let measured = session.measure(index)?;
        let libraries = session.host.libraries.clone();
        let notes = measured.notes.iter().map(|note| format!("at {}, {note}", shape.name));
        self.report.notes.extend(notes);
        self.report.libraries.extend(libraries);
        Ok(measured.case)
    }

    fn launch_for_profiler(&mut self, subjects: &[Subject]) -> Result<()> {
        let plan = &self.request.job.plan;
        for same_shape in subjects.chunk_by(|a, b| a.shape == b.shape) {
            let shape = plan.shape(&same_shape[0].shape).context("unknown shape")?;
            let mut entrants = Vec::new();
            for subject in same_shape {
                let (variant, candidate) = subject.find_in(plan)?;
                entrants.push(Entrant { variant, candidate });
            }
            let (session, index) = self.open(shape, &entrants)?;
            session.run_for_profiler(index)?;
        }
        Ok(())
    }

    /// Loads these callables, and gives the index of the shape's case.
    fn open(
        &mut self,
        shape: &NamedShape,
        entrants: &[Entrant],
    ) -> Result<(&mut Session<'a>, usize)> {
        let setup = self.setup(shape, entrants)?;
        let session = match (self.session.take(), self.unused_process.take()) {
            (Some(mut session), _) => session.switch_to(&setup).map(|()| session),
            (None, Some(process)) => Session::start_in(process, &setup, self.listener),
            (None, None) => Session::start(&setup, self.listener),
        };
        let session = self.session.insert(session?);
        let cases = &session.cases;
        let named = cases.iter().position(|case| *case == shape.name);
        let index = named.or((cases.len() == 1).then_some(0)).with_context(|| {
            format!("the inputs function has no such case; {}", suggest(&shape.name, cases))
        })?;
        Ok((session, index))
    }

    fn setup(&self, shape: &NamedShape, entrants: &[Entrant]) -> Result<Setup> {
        let plan = &self.request.job.plan;
        let function = |candidate: &Candidate| {
            let step = candidate.pytorch_step().context("a kernel is not in PyTorch")?;
            anyhow::Ok(self.sources.function(step))
        };
        let mut callables = Vec::new();
        for &entrant in entrants {
            callables.push(Callable {
                name: entrant.name(),
                function: function(entrant.candidate)?,
                is_from_host: entrant.variant.launch == LaunchMode::Stream,
            });
        }
        let mut inputs = function(plan.prepare.first().context("no inputs function")?)?;
        let sizes = shape.shape.sizes.iter();
        inputs.keywords.extend(sizes.map(|(name, &size)| (name.clone(), Param::Number(size))));
        let reference = function(&plan.reference)?;
        let is_first = callables.first().is_some_and(|first| first.function == reference);
        let checking = &plan.python_checking;
        Ok(Setup {
            python: self.request.python.clone(),
            reference: (!is_first).then_some(reference),
            import_folders: vec![self.sources.shared_folder()],
            cache: plan.cache,
            launch: callables.iter().all(|each| each.is_from_host).then_some(LaunchMode::Stream),
            tolerance: Tolerance {
                precision: checking.precision,
                rtol: checking.rtol,
                atol: checking.atol,
            },
            exact_inputs: checking.exact_inputs,
            time_limit: self.time_limit,
            ..Setup::new(callables, vec![Inputs { name: None, function: inputs }])
        })
    }
}
