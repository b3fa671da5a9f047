//! What a camera keeps while it is linked to the editor.

use std::sync::Arc;

use super::call::Call;
use crate::bank::Bank;
use crate::math::{Offset, View};
use crate::runtime::Frame;
use crate::wire::Writer;

/// An edit may move a wave's phase. The jump that this would make is spread over this long.
pub(crate) const CROSS_FADE: f64 = 0.05;

/// The calls that wait to be sent.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    out: Writer,
    /// Of the last entry.
    time: f64,
    /// The inputs that the editor holds, each with the value that the game last gave it.
    pub held: Vec<(String, f64)>,
    /// What plays again when the link closes.
    pub own_bank: Arc<Bank>,
}

pub(crate) fn view_numbers(View { location, rotation, fov }: &View) -> impl Iterator<Item = f64> + use<> {
    location.to_array().into_iter().chain(rotation.to_array()).chain([*fov])
}

impl Journal {
    pub fn new(own_bank: Arc<Bank>, time: f64) -> Self {
        Self { out: Writer::default(), time, held: Vec::new(), own_bank }
    }

    pub fn note(&mut self, call: &Call, time: f64) {
        if std::mem::replace(&mut self.time, time) != time {
            Call::new("time", &[], &[time]).write(&mut self.out);
        }
        call.write(&mut self.out);
    }

    pub(super) fn note_frame(&mut self, frame: &Frame, time: f64) {
        let numbers = [time]
            .into_iter()
            .chain(view_numbers(&frame.unshaken))
            .chain(frame.view.offset_from(&frame.unshaken).0);
        self.time = time;
        self.note(&Call { name: "frame".to_owned(), texts: Vec::new(), numbers: numbers.collect() }, time);
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out.bytes)
    }
}

/// Takes the camera and the weapon from one bank to the next with no jump.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CrossFade {
    jumps: [Offset; 2],
    end: f64,
}

impl CrossFade {
    fn with_jumps(&self, offsets: [Offset; 2], now: f64) -> [Offset; 2] {
        let left = ((self.end - now) / CROSS_FADE).max(0.0);
        [0, 1]
            .map(|part| Offset::from_fn(|channel| offsets[part][channel] + self.jumps[part][channel] * left))
    }

    pub fn begin(&mut self, before: [Offset; 2], after: [Offset; 2], now: f64) {
        let shown = self.with_jumps(before, now);
        self.jumps =
            [0, 1].map(|part| Offset::from_fn(|channel| shown[part][channel] - after[part][channel]));
        self.end = now + CROSS_FADE;
    }

    #[inline]
    pub fn apply(&self, frame: &mut Frame, now: f64) {
        if now < self.end {
            frame.set_offsets(self.with_jumps(frame.offsets(), now));
        }
    }
}
