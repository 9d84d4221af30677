//! Adds up kernels by class and by name.

use indexmap::IndexMap;

use super::activity::Class;
use super::ledger::{Account, Amount, Ledger, Place};
use super::report::{KernelGroup, Timeline};
use super::trace::{Name, Names, is_copy};
use crate::catalog::format::timeline::{KernelRole, Measure, TimelineVocabulary, class_metric};

const UNCLASSIFIED: &str = "other kernels";
const DEVICE_COPIES: &str = "copies and memsets on the GPU";

/// One launch of a kernel, or all of them.
pub(super) struct Launches {
    pub name: Name,
    /// Its operator is the kernel's own name where none is known.
    pub account: Account,
    pub class: Class,
    pub part_of: Option<Measure>,
    pub amount: Amount,
    /// The least time that the roofline allows.
    pub least_ns: Option<f64>,
}

#[derive(Default)]
pub(super) struct Tally {
    groups: IndexMap<GroupKey, Group>,
    order: Vec<u32>,
}

#[derive(PartialEq, Eq, Hash)]
struct GroupKey {
    name: Name,
    operator: Name,
    sizes: Name,
}

struct Group {
    class: Class,
    amount: Amount,
    least_ns: Option<f64>,
    /// Its launches by account and sequence.
    parts: IndexMap<(Account, Option<Measure>), Amount>,
}

impl Tally {
    pub fn add(&mut self, launches: &Launches) {
        let Launches { name, account, class, amount, .. } = *launches;
        let entry =
            self.groups.entry(GroupKey { name, operator: account.operator, sizes: account.sizes });
        self.order.push(entry.index() as u32);
        let group = entry.or_insert_with(|| Group {
            class,
            amount: Amount::default(),
            least_ns: None,
            parts: IndexMap::new(),
        });
        group.amount.add(amount);
        group.parts.entry((account, launches.part_of)).or_default().add(amount);
        if let Some(least_ns) = launches.least_ns {
            *group.least_ns.get_or_insert(0.0) += least_ns;
        }
    }

    /// Enters the time of each class, but for the kernels that are part of a sequence.
    pub fn enter_classes(&self, vocabulary: &TimelineVocabulary, ledger: &mut Ledger) {
        for group in self.groups.values() {
            let Some(metric) = metric_of(group.class, vocabulary) else { continue };
            for (&(account, part_of), &amount) in &group.parts {
                if part_of.is_none() {
                    ledger.of(&metric).add(account, amount);
                }
            }
        }
    }

    /// A timeline with its classes and kernels filled in.
    pub fn into_timeline(self, vocabulary: &TimelineVocabulary, names: &Names) -> Timeline {
        let mut groups = Vec::from_iter(self.groups.iter().enumerate());
        groups.retain(|(_, (_, group))| group.class.role != KernelRole::Collective);
        groups.sort_by(|(_, (_, a)), (_, (_, b))| b.amount.ns.total_cmp(&a.amount.ns));
        let mut ranks = vec![None; self.groups.len()];
        let mut classes: IndexMap<String, f64> = IndexMap::new();
        let mut kernels = Vec::new();
        for (position, (key, group)) in groups {
            ranks[position] = Some(kernels.len() as u32);
            let title = match group.class.in_vocabulary(vocabulary) {
                Some((_, class)) => &class.title,
                None if is_copy(names.text(key.name)) => DEVICE_COPIES,
                None => UNCLASSIFIED,
            };
            *classes.entry(title.to_owned()).or_default() += group.amount.ns;
            kernels.push(group.describe(key, vocabulary, names));
        }
        classes.sort_by(|_, a, _, b| b.total_cmp(a));
        Timeline {
            classes: Vec::from_iter(classes),
            kernels,
            launch_order: self
                .order
                .iter()
                .filter_map(|&position| ranks[position as usize])
                .collect(),
            ..Timeline::default()
        }
    }
}

impl Group {
    fn describe(
        &self,
        key: &GroupKey,
        vocabulary: &TimelineVocabulary,
        names: &Names,
    ) -> KernelGroup {
        let largest = self.parts.iter().max_by(|a, b| a.1.ns.total_cmp(&b.1.ns));
        let (account, part_of) = largest.map(|(&part, _)| part).unwrap_or_default();
        let sequence = part_of.map(|measure| measure.key().to_owned());
        let share = self.least_ns.map(|least_ns| least_ns / self.amount.ns.max(1.0));
        KernelGroup {
            name: names.printable(key.name),
            operator: (key.operator != key.name).then(|| names.printable(key.operator)),
            sizes: (!key.sizes.is_empty()).then(|| names.printable(key.sizes)),
            place: Place::parse(&names.printable(account.place)),
            total_ns: self.amount.ns,
            count: self.amount.count,
            // Operands that stay in L2 can beat the bandwidth of DRAM.
            roofline_share: share.map(|share| share.min(1.0)),
            metric: sequence.or_else(|| metric_of(self.class, vocabulary)),
        }
    }
}

fn metric_of(class: Class, vocabulary: &TimelineVocabulary) -> Option<String> {
    let (id, _) = class.in_vocabulary(vocabulary)?;
    Some(class_metric(id))
}
