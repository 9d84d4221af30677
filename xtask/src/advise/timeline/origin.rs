//! Which operator, annotation and function of the user's the host was in at a given time.

use std::collections::HashMap;

use super::trace::{Name, Names, Scope, ScopeKind};

const BACKWARD_PREFIX: &str = "autograd::engine::evaluate_function: ";
const OPTIMIZER_PREFIX: &str = "Optimizer.step#";
pub(super) const STEP_PREFIX: &str = "ProfilerStep#";
/// Operators nested more deeply than this length allows are left out of a path.
const LONGEST_PATH: usize = 600;

/// What all the scopes around a moment say.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    /// Every operator, outermost first, with ` > ` between them.
    pub path: Name,
    /// The one to show: the node of the backward pass, or the outermost that the user called.
    pub operator: Name,
    /// The user's innermost function.
    pub place: Name,
    /// The innermost, but for the marks of steps.
    pub annotation: Name,
    pub phase: Phase,
    /// `operator` is no wrapper, so that those inside it do not replace it.
    is_settled: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    #[default]
    Other,
    Backward,
    Optimizer,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Location {
    pub origin: Origin,
    /// The index of the scope around it that is a matrix product or attention of known size.
    pub product_scope: Option<u32>,
}

/// A moment on a thread.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub thread: Name,
    pub time: f64,
}

/// The order that [`locate`] needs: by thread and start, and outer scopes first.
pub(super) fn sort(scopes: &mut [Scope]) {
    scopes.sort_by(|a, b| {
        let by_start = a.time.start.total_cmp(&b.time.start);
        a.thread.cmp(&b.thread).then(by_start).then(b.time.end.total_cmp(&a.time.end))
    });
}

/// A location for each moment, in their order.
pub(super) fn locate(moments: &[Moment], scopes: &[Scope], names: &mut Names) -> Vec<Location> {
    let mut order = Vec::from_iter(0..moments.len());
    order.sort_by(|&a, &b| {
        let (a, b) = (moments[a], moments[b]);
        a.thread.cmp(&b.thread).then(a.time.total_cmp(&b.time))
    });
    let mut stack = Stack { open: Vec::new(), known: HashMap::new(), names };
    let mut scopes = scopes.iter().enumerate().peekable();
    let mut locations = vec![Location::default(); moments.len()];
    for index in order {
        let moment = moments[index];
        let has_begun =
            |scope: &Scope| (scope.thread, scope.time.start) <= (moment.thread, moment.time);
        while let Some((position, scope)) = scopes.next_if(|(_, scope)| has_begun(scope)) {
            // One that is over by now holds no later moment either.
            if scope.thread == moment.thread && scope.time.end >= moment.time {
                stack.enter(scope, position);
            }
        }
        locations[index] = stack.at(moment);
    }
    locations
}

struct Stack<'a> {
    /// Each with its thread and end.
    open: Vec<(Moment, Location)>,
    /// By the outer origin, and the scope that is entered from it.
    known: HashMap<(Origin, Name, Name, ScopeKind), Origin>,
    names: &'a mut Names,
}

impl Stack<'_> {
    fn at(&mut self, moment: Moment) -> Location {
        while let Some(&(end, location)) = self.open.last() {
            if end.thread == moment.thread && end.time >= moment.time {
                return location;
            }
            self.open.pop();
        }
        Location::default()
    }

    fn enter(&mut self, scope: &Scope, position: usize) {
        let outer = self.at(Moment { thread: scope.thread, time: scope.time.middle() });
        let key = (outer.origin, scope.name, scope.place, scope.kind);
        let origin =
            *self.known.entry(key).or_insert_with(|| outer.origin.within(scope, self.names));
        let product_scope = outer.product_scope.or(scope.product.map(|_| position as u32));
        let end = Moment { thread: scope.thread, time: scope.time.end };
        self.open.push((end, Location { origin, product_scope }));
    }
}

impl Origin {
    fn within(mut self, scope: &Scope, names: &mut Names) -> Self {
        let name = names.text(scope.name).to_owned();
        if !scope.place.is_empty() {
            self.place = scope.place;
        }
        if scope.kind == ScopeKind::Function || name.starts_with(STEP_PREFIX) {
            return self;
        }
        // Older versions file annotations as operators.
        if scope.kind == ScopeKind::Annotation || name.contains('#') {
            self.annotation = scope.name;
            if name.starts_with(OPTIMIZER_PREFIX) {
                self.phase = Phase::Optimizer;
            }
            return self;
        }
        let path = names.text(self.path);
        if path.is_empty() {
            self.path = scope.name;
        } else if path.len() < LONGEST_PATH {
            self.path = names.add(&format!("{path} > {name}"));
        }
        let node = name.strip_prefix(BACKWARD_PREFIX);
        let shown = node.unwrap_or(&name);
        let is_node =
            node.is_some() || shown.trim_end_matches(char::is_numeric).ends_with("Backward");
        if is_node {
            self.phase = Phase::Backward;
        }
        if !self.is_settled {
            self.operator = names.add(shown);
            self.is_settled = shown.contains("::") || (is_node && !shown.starts_with("Compiled"));
        }
        self
    }
}
