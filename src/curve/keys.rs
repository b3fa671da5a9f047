use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Key;
use super::table::Table;
use crate::math::search::{even_place, partition_near};

/// A chunk starts with this many keys. Edits may shrink it, or grow it to twice that.
const CHUNK: usize = 64;

/// Keys in time order, in shared chunks, so that copying a curve, comparing it with its last state
/// and changing one key cost little more for 100,000 keys than for ten.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    /// None is empty.
    chunks: Arc<Vec<Chunk>>,
    /// An edit of a few keys drops it, because making it again would cost by all of them.
    table: Option<Arc<Table>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    /// The index of its first key.
    pub first: usize,
    pub keys: Arc<[Key]>,
    /// The first and last keys' times, kept here so that a search stays in cache.
    pub start: f64,
    pub end: f64,
    /// The time and value of the lowest key and of the highest, for drawing from afar.
    pub extremes: [[f64; 2]; 2],
    /// The length of the keys in a saved file, once it has been asked for.
    pub text_bytes: OnceLock<usize>,
}

impl Chunk {
    fn new(first: usize, keys: &[Key]) -> Self {
        let head = keys.first().map_or([0.0; 2], |key| [key.time, key.value]);
        let extremes = keys.iter().fold([head; 2], |[low, high], key| {
            let point = [key.time, key.value];
            [if key.value < low[1] { point } else { low }, if key.value > high[1] { point } else { high }]
        });
        Self {
            first,
            keys: keys.into(),
            start: head[0],
            end: keys.last().map_or(0.0, |key| key.time),
            extremes,
            text_bytes: OnceLock::new(),
        }
    }

    pub fn indices(&self) -> Range<usize> {
        self.first..self.first + self.keys.len()
    }
}

impl Keys {
    #[inline]
    pub(super) fn table(&self) -> Option<&Table> {
        self.table.as_deref()
    }

    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| last.indices().end)
    }

    /// The place of the chunk that holds a key, or else of the last one.
    fn chunk_of(&self, index: usize) -> usize {
        match self.chunks.get(index / CHUNK) {
            Some(chunk) if chunk.indices().contains(&index) => index / CHUNK,
            _ => partition_near(&self.chunks, index / CHUNK, |chunk| chunk.first <= index).saturating_sub(1),
        }
    }

    pub fn get(&self, index: usize) -> Option<&Key> {
        let chunk = self.chunks.get(self.chunk_of(index))?;
        chunk.keys.get(index - chunk.first)
    }

    pub fn first(&self) -> Option<&Key> {
        self.chunks.first()?.keys.first()
    }

    pub fn last(&self) -> Option<&Key> {
        self.chunks.last()?.keys.last()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Key> {
        self.chunks.iter().flat_map(|chunk| chunk.keys.iter())
    }

    /// How many keys are at or before `time`.
    pub fn count_until(&self, time: f64) -> usize {
        let (Some(first), Some(last)) = (self.chunks.first(), self.chunks.last()) else { return 0 };
        let guess = even_place(time, [first.start, last.end], self.chunks.len());
        let chunk =
            &self.chunks[partition_near(&self.chunks, guess, |chunk| chunk.start <= time).saturating_sub(1)];
        let guess = even_place(time, [chunk.start, chunk.end], chunk.keys.len());
        chunk.first + partition_near(&chunk.keys, guess, |key| key.time <= time)
    }

    /// Roughly the memory that these keys hold and `other` does not.
    pub fn unshared_bytes(&self, other: &Self) -> usize {
        let theirs: HashSet<*const Key> = other.chunks.iter().map(|chunk| chunk.keys.as_ptr()).collect();
        let own = self.chunks.iter().filter(|chunk| !theirs.contains(&chunk.keys.as_ptr()));
        own.map(|chunk| 2 * size_of_val(&*chunk.keys)).sum()
    }

    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    /// Changes, adds or removes keys within `range`, and copies only the chunks that hold it. They must stay in order.
    pub fn edit(&mut self, range: Range<usize>, edit: impl FnOnce(&mut Vec<Key>)) {
        if range.end <= self.len() {
            let mut keys: Vec<Key> = range.clone().filter_map(|index| self.get(index).copied()).collect();
            edit(&mut keys);
            self.splice(range, keys);
        }
    }

    fn splice(&mut self, range: Range<usize>, new: Vec<Key>) {
        let last = self.chunk_of(range.end.saturating_sub(1).max(range.start));
        let touched = self.chunk_of(range.start)..self.chunks.len().min(last + 1);
        let first = self.chunks.get(touched.start).map_or(0, |chunk| chunk.first);
        let mut keys: Vec<Key> = Vec::new();
        self.chunks[touched.clone()].iter().for_each(|chunk| keys.extend_from_slice(&chunk.keys));
        keys.splice(range.start - first..range.end - first, new);
        let size = keys.len().div_ceil((keys.len() / CHUNK).max(1)).max(1);
        let chunks = Arc::make_mut(&mut self.chunks);
        chunks.splice(touched.clone(), keys.chunks(size).map(|keys| Chunk::new(0, keys)));
        let mut next = first;
        for chunk in &mut chunks[touched.start..] {
            (chunk.first, next) = (next, next + chunk.keys.len());
        }
        self.table = None;
    }
}

impl From<&[Key]> for Keys {
    fn from(keys: &[Key]) -> Self {
        Self {
            chunks: Arc::new(
                (0..)
                    .step_by(CHUNK)
                    .zip(keys.chunks(CHUNK))
                    .map(|(first, keys)| Chunk::new(first, keys))
                    .collect(),
            ),
            table: Table::new(keys).map(Arc::new),
        }
    }
}

impl PartialEq for Keys {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.chunks, &other.chunks) {
            return true;
        }
        let is_same = |(a, b): (&Chunk, &Chunk)| Arc::ptr_eq(&a.keys, &b.keys) || a.keys == b.keys;
        // Past the first pair that differs, the same keys may be in chunks of other sizes.
        let same = self.chunks.iter().zip(other.chunks.iter()).take_while(|pair| is_same(*pair)).count();
        let [own, theirs] =
            [self, other].map(|all| all.chunks[same..].iter().flat_map(|chunk| chunk.keys.iter()));
        self.len() == other.len() && own.eq(theirs)
    }
}
