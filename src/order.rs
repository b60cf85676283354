//! Sorting, with one copy of the machine code.
//!
//! The standard library compiles its sort again for each call, and for each `collect` into a `BTreeMap`
//! or `BTreeSet`. That adds about a kilobyte to the page's download each time. These give the same
//! results, a little more slowly. The long lists of every tick and frame keep the standard sort.

use std::cmp::Ordering;

/// As `sort_by` and `sort_by_key`: equal items keep their order.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (place, &other) in swaps.iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|next| compare(next - 1, next).is_le()) {
        return Vec::new();
    }
    let mut from: Vec<_> = (0..count).collect();
    from.sort_by(|a, b| compare(*a, *b));
    for place in 0..count {
        // An item that was before this place has been swapped onwards.
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}

/// As `collect`, for a `BTreeMap` or a `BTreeSet`.
pub trait Gather: Iterator + Sized {
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> Gather for I {}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut dice = fastrand::Rng::with_seed(1);
        for count in (0..40).chain([5000]).flat_map(|count| [count; 10]) {
            let mut ours: Vec<_> = (0..count).map(|tag| (dice.usize(..=count / 2), tag)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|(key, _)| *key);
            standard.sort_by_key(|(key, _)| *key);
            assert_eq!(ours, standard);
        }
    }
}
