//! Which launches of one profile stand for which of the other.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexMap;

use super::Both;

/// What a launch is recognized by.
pub(super) struct Identity<'a> {
    pub name: &'a str,
    /// The name without its namespaces, template arguments and parameters.
    pub function: &'a str,
    /// Blocks in the grid and threads in a block.
    pub sizes: [Option<u64>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum PairedBy {
    Name,
    /// The same function, with other template arguments or parameters.
    Function,
    Order,
    User,
}

/// Positions of launches in their profiles.
type Positions = Both<Vec<usize>>;

/// Neither side is empty.
pub(super) struct Pair {
    pub positions: Positions,
    pub by: PairedBy,
}

/// In the order of the before. A launch is in one pair at most.
pub(super) fn pair(launches: Both<&[Identity]>) -> Vec<Pair> {
    let mut pairing = Pairing { launches, pairs: Vec::new() };
    let all = launches.map(|side| Vec::from_iter(0..side.len()));

    // Further launches of a kernel that both sides have stay alone: they are no other kernel.
    let mut renamed = Positions::default();
    for namesakes in pairing.split_by(&all, |launch| launch.name) {
        if namesakes.before.is_empty() || namesakes.after.is_empty() {
            renamed.append(namesakes);
        } else {
            pairing.pair_namesakes(&namesakes);
        }
    }

    // One template can be many kernels, as PyTorch's elementwise kernel is. So the counts must agree.
    let mut unknown = Positions::default();
    for instances in pairing.split_by(&renamed, |launch| launch.function) {
        if instances.is_balanced() {
            pairing.pair_in_turn(&instances, PairedBy::Function);
        } else {
            unknown.append(instances);
        }
    }

    let mut moved = Positions::default();
    for gap in pairing.gaps(&unknown) {
        if gap.before.is_empty() || gap.after.is_empty() {
            moved.append(gap);
        } else {
            pairing.pair_gap(&gap);
        }
    }
    if moved.is_balanced() {
        pairing.pair_in_turn(&moved, PairedBy::Order);
    }
    pairing.pairs.sort_by_key(|pair| pair.positions.before[0]);
    pairing.pairs
}

struct Pairing<'a> {
    launches: Both<&'a [Identity<'a>]>,
    pairs: Vec<Pair>,
}

impl<'a> Pairing<'a> {
    /// The first with the first, and so on until either side runs out.
    fn pair_in_turn(&mut self, positions: &Positions, by: PairedBy) {
        let sorted = positions.sorted();
        for (before, after) in sorted.before.into_iter().zip(sorted.after) {
            self.pairs
                .push(Pair { positions: Both { before: vec![before], after: vec![after] }, by });
        }
    }

    /// A change may well alter the grid, so sizes decide only where order cannot.
    fn pair_namesakes(&mut self, namesakes: &Positions) {
        let by_size = self.split_by(namesakes, |launch| launch.sizes);
        if namesakes.is_balanced() && !by_size.iter().all(Positions::is_balanced) {
            return self.pair_in_turn(namesakes, PairedBy::Name);
        }
        let mut resized = Positions::default();
        for same_size in by_size {
            if same_size.before.is_empty() || same_size.after.is_empty() {
                resized.append(same_size);
            } else {
                self.pair_in_turn(&same_size, PairedBy::Name);
            }
        }
        self.pair_in_turn(&resized, PairedBy::Name);
    }

    /// Where the counts differ, kernels were fused or split. A loop is paired turn by turn.
    fn pair_gap(&mut self, gap: &Positions) {
        let turn = Both {
            before: period(&gap.before, self.launches.before),
            after: period(&gap.after, self.launches.after),
        };
        if gap.is_balanced() || turn.before == turn.after {
            return self.pair_in_turn(gap, PairedBy::Order);
        }
        for (before, after) in gap.before.chunks(turn.before).zip(gap.after.chunks(turn.after)) {
            let positions = Both { before: before.to_vec(), after: after.to_vec() };
            self.pairs.push(Pair { positions, by: PairedBy::Order });
        }
    }

    /// Puts together the launches that follow the same pair, or that no pair precedes.
    fn gaps(&self, positions: &Positions) -> Vec<Positions> {
        let mut anchors = Both { before: Vec::new(), after: Vec::new() };
        for (index, pair) in self.pairs.iter().enumerate() {
            anchors.before.push((pair.positions.before[0], index));
            anchors.after.push((pair.positions.after[0], index));
        }
        anchors.before.sort_unstable();
        anchors.after.sort_unstable();
        let preceding_pair = |anchors: &[(usize, usize)], position: usize| {
            let earlier = anchors.partition_point(|&(anchor, _)| anchor < position);
            anchors[..earlier].last().map(|&(_, pair)| pair)
        };
        positions.sorted().split(
            |position| preceding_pair(&anchors.before, position),
            |position| preceding_pair(&anchors.after, position),
        )
    }

    fn split_by<K: Eq + Hash>(
        &self,
        positions: &Positions,
        key: impl Fn(&Identity<'a>) -> K,
    ) -> Vec<Positions> {
        let Both { before, after } = self.launches;
        positions.split(|position| key(&before[position]), |position| key(&after[position]))
    }
}

/// The length of the shortest run of names that, repeated, gives them all.
fn period(positions: &[usize], launches: &[Identity]) -> usize {
    let names: Vec<&str> = positions.iter().map(|&position| launches[position].name).collect();
    let distinct = names.iter().collect::<HashSet<_>>().len();
    let mut divisors = (distinct..names.len()).filter(|&length| names.len().is_multiple_of(length));
    divisors.find(|&length| names[length..] == names[..names.len() - length]).unwrap_or(names.len())
}

impl Positions {
    fn is_balanced(&self) -> bool {
        self.before.len() == self.after.len()
    }

    fn append(&mut self, other: Self) {
        self.before.extend(other.before);
        self.after.extend(other.after);
    }

    fn sorted(&self) -> Self {
        let mut sorted = self.clone();
        sorted.before.sort_unstable();
        sorted.after.sort_unstable();
        sorted
    }

    fn split<K: Eq + Hash>(
        &self,
        key_before: impl Fn(usize) -> K,
        key_after: impl Fn(usize) -> K,
    ) -> Vec<Self> {
        let mut parts: IndexMap<K, Self> = IndexMap::new();
        for &position in &self.before {
            parts.entry(key_before(position)).or_default().before.push(position);
        }
        for &position in &self.after {
            parts.entry(key_after(position)).or_default().after.push(position);
        }
        parts.into_values().collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A launch is written `function<arguments>@blocks`, and the last two parts are optional.
    fn launches(written: &str) -> Vec<Identity<'_>> {
        let identities = written.split_whitespace().map(|launch| {
            let (name, blocks) = launch.split_once('@').unwrap_or((launch, "1"));
            let function = name.split('<').next().unwrap();
            Identity { name, function, sizes: [blocks.parse().ok(), None] }
        });
        identities.collect()
    }

    fn pairs(before: &str, after: &str) -> Vec<Pair> {
        pair(Both { before: &launches(before), after: &launches(after) })
    }

    #[test]
    fn launches_find_their_partners() {
        for (case, before, after, expected) in [
            ("reordered", "a b", "b a", "0:1 1:0"),
            ("renamed", "a b", "x y", "0:0 1:1"),
            ("renamed and moved", "a b", "x a", "0:1 1:0"),
            ("other arguments", "f<1> g<1>", "g<2> f<2>", "0:1 1:0"),
            ("removed", "a b c", "a c", "0:0 2:1"),
            ("removed beside a rename", "a b c", "b x", "1:0 2:1"),
            ("repeated, with new grids", "a@1 a@2", "a@2 a@4", "0:0 1:1"),
            ("repeated, in another order", "a@1 a@2", "a@2 a@1", "0:1 1:0"),
            ("one size of several", "a@1 a@2 a@3", "a@2", "1:0"),
            ("a spare repeat is no rename", "a a", "a x", "0:0"),
            ("renamed, with fewer repeats", "a a a", "x x", "0:0 1:1"),
            ("fused", "m a b c n", "m x n", "0:0 1,2,3:1 4:2"),
            ("fused instances of a template", "f<1> f<2>", "f<3>", "0,1:0"),
            ("fused in a loop", "a b a b a b", "x x", "0,1:0 2,3:1"),
            ("split", "a", "x y", "0:0,1"),
        ] {
            let list = |side: &[usize]| Vec::from_iter(side.iter().map(usize::to_string)).join(",");
            let written = pairs(before, after).into_iter().map(|Pair { positions, .. }| {
                format!("{}:{}", list(&positions.before), list(&positions.after))
            });
            assert_eq!(Vec::from_iter(written).join(" "), expected, "{case}");
        }
    }

    proptest! {
        #[test]
        fn no_launch_is_paired_twice(
            before in "([a-d](<[12]>)?@[12] ){0,9}",
            after in "([c-f](<[12]>)?@[12] ){0,9}",
        ) {
            let mut seen = Both::<HashSet<usize>>::default();
            for Pair { positions, .. } in pairs(&before, &after) {
                prop_assert!(!positions.before.is_empty() && !positions.after.is_empty());
                prop_assert!(positions.before.iter().all(|&launch| seen.before.insert(launch)));
                prop_assert!(positions.after.iter().all(|&launch| seen.after.insert(launch)));
            }
        }
    }
}
