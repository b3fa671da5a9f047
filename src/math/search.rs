//! Searching long sorted lists. A binary search of one misses the processor's cache at nearly each step.

/// `items.partition_point(is_before)`, at a cost that depends only on how far `guess` is from the answer.
pub(crate) fn partition_near<T>(items: &[T], guess: usize, is_before: impl Fn(&T) -> bool) -> usize {
    let (mut low, mut high, mut step) = (guess.min(items.len()), guess.min(items.len()), 1);
    while items.get(high).is_some_and(&is_before) {
        (low, high, step) = (high + 1, items.len().min(high + step), 2 * step);
    }
    while low > 0 && !is_before(&items[low - 1]) {
        (low, high, step) = (low.saturating_sub(step), low - 1, 2 * step);
    }
    low + items[low..high].partition_point(is_before)
}

/// Which of `count` even steps across a span holds `time`.
pub(crate) fn even_place(time: f64, [start, end]: [f64; 2], count: usize) -> usize {
    ((time - start) / (end - start) * count as f64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_guess_gives_the_answer_of_a_binary_search() {
        for length in 0..40 {
            let items = Vec::from_iter(0..length);
            for (answer, guess) in (0..=length).flat_map(|answer| (0..45).map(move |guess| (answer, guess))) {
                assert_eq!(partition_near(&items, guess, |item| *item < answer), answer);
            }
            assert_eq!(partition_near(&items, usize::MAX, |_| false), 0);
        }
    }
}
