//! Sorting the short lists of a fight.

/// Sorts a list of some hundreds at most, and keeps the order of equal items.
///
/// The standard sort compiles to 8 KB for each place that calls it, which made it a twentieth of a first build.
pub fn sort_short<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for count in 1..items.len() {
        let (sorted, rest) = items.split_at(count);
        let next = rest.first().map(&key);
        if sorted.last().map(&key) <= next {
            continue;
        }
        let place = sorted.partition_point(|item| Some(key(item)) <= next);
        for at in (place..count).rev() {
            items.swap(at, at + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn it_sorts_as_the_standard_sort_does(mut items: Vec<(u8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| key % 8);
            sort_short(&mut items, |(key, _)| key % 8);
            prop_assert_eq!(items, expected);
        }
    }
}
