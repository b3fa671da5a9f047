//! What a character has done so far.

use glam::DVec3;

use super::footwork::slip;
use super::script::Script;
use crate::character::clip::Motion;
use crate::character::{Body, ClipId, Plan};
use crate::param::Shared;

const STEPS_PER_CHECKPOINT: u64 = 32;
/// At this many, every other one goes, so that memory stays bounded.
const MAX_CHECKPOINTS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footfall {
    pub time: f64,
    pub side: usize,
    pub location: DVec3,
    pub yaw: f64,
}

/// One playing of a turn clip, or one run of a rotate clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub clip: ClipId,
    pub start: f64,
    pub end: f64,
    /// To the aim as it was at the start; for a rotation, as it is at the end.
    pub asked: f64,
    pub reached: f64,
    /// From the start until the body last moved.
    pub seconds: f64,
    /// How far the planted feet would have slid without their locks, in centimetres.
    pub slide: f64,
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    step: u64,
    body: Body,
    footfall_count: usize,
    /// How many turns there have been, and the last of them so far.
    turn_count: usize,
    turn: Option<Turn>,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    checkpoints: Shared<Vec<Moment>>,
    spacing: u64,
    latest: Moment,
    /// The last step asked for, from which playing goes on.
    cursor: (u64, Body),
    pub footfalls: Vec<Footfall>,
    pub turns: Vec<Turn>,
}

/// Takes `body` to `step`, and says which feet landed.
fn take_step(body: &mut Body, script: &Script, plan: &Plan, step: u64) -> [bool; 2] {
    let rate = script.steps_per_second();
    let times = [step - 1, step].map(|step| step as f64 / rate);
    let controls = script.controls_at(times[1]);
    let swept = script.swept([body.controls.aim_yaw, controls.aim_yaw], times);
    let landed = body.advance(plan, controls, swept, 1.0 / rate, script.engine_fps.is_some());
    if script.audition.is_none() {
        body.decide(plan, 1.0 / rate);
    }
    landed
}

fn begin_turn(body: &Body, time: f64) -> Option<Turn> {
    let asked = body.turning.angle_to(body.controls.aim_yaw);
    Some(Turn {
        clip: body.turning.playing?.id,
        start: time,
        end: time,
        asked,
        reached: 0.0,
        seconds: 0.0,
        slide: 0.0,
    })
}

impl History {
    pub fn new(script: &Script, plan: &Plan) -> Self {
        let controls = script.controls_at(0.0);
        let body =
            script.audition.map_or_else(|| Body::new(controls), |id| Body::playing(plan, id, controls));
        let turn = begin_turn(&body, 0.0).map(|turn| Turn { asked: body.controls.aim_yaw, ..turn });
        let latest = Moment { step: 0, body, footfall_count: 0, turn_count: turn.iter().len(), turn };
        Self {
            checkpoints: vec![latest].into(),
            spacing: STEPS_PER_CHECKPOINT,
            latest,
            cursor: (0, body),
            footfalls: Vec::new(),
            turns: turn.into_iter().collect(),
        }
    }

    /// As it was at the last checkpoint before `step`.
    pub fn cut_before(&self, step: f64) -> Self {
        let checkpoints = self.checkpoints
            [..self.checkpoints.partition_point(|moment| (moment.step as f64) < step).max(1)]
            .to_vec();
        let latest = checkpoints[checkpoints.len() - 1];
        let turns =
            self.turns[..latest.turn_count.saturating_sub(1)].iter().copied().chain(latest.turn).collect();
        let footfalls = self.footfalls[..latest.footfall_count].to_vec();
        Self {
            checkpoints: checkpoints.into(),
            spacing: self.spacing,
            latest,
            cursor: (latest.step, latest.body),
            footfalls,
            turns,
        }
    }

    pub fn steps_taken(&self) -> u64 {
        self.latest.step
    }

    pub fn extend(&mut self, script: &Script, plan: &Plan, until: u64) {
        while self.latest.step < until {
            let before = self.latest.body;
            self.latest.step += 1;
            let (step, body) = (self.latest.step, &mut self.latest.body);
            let (landed, time) =
                (take_step(body, script, plan, step), step as f64 / script.steps_per_second());
            for side in (0..2).filter(|side| landed[*side]) {
                let foot = &body.feet.feet[side];
                self.footfalls.push(Footfall { time, side, location: foot.on_ground(), yaw: foot.yaw() });
            }
            if let Some(turn) = self.turns.last_mut().filter(|_| before.turning.playing.is_some()) {
                let turned = body.turning.yaw - before.turning.yaw;
                let slide: f64 =
                    (0..2).filter_map(|side| slip(plan, [&before, body], side)).map(|slip| slip[0]).sum();
                (turn.end, turn.reached, turn.slide) = (time, turn.reached + turned, turn.slide + slide);
                if turned.abs() > 1e-9 {
                    turn.seconds = time - turn.start;
                }
                if turn.clip.motion() == Motion::Rotate {
                    turn.asked = turn.reached + body.turning.angle_to(body.controls.aim_yaw);
                }
            }
            if body.turning.starts != before.turning.starts {
                self.turns.extend(begin_turn(body, time));
            }
            if step.is_multiple_of(self.spacing) {
                let (turn_count, footfall_count) = (self.turns.len(), self.footfalls.len());
                self.checkpoints.push(Moment {
                    turn_count,
                    footfall_count,
                    turn: self.turns.last().copied(),
                    ..self.latest
                });
            }
            if self.checkpoints.len() > MAX_CHECKPOINTS {
                self.spacing *= 2;
                self.checkpoints.retain(|moment| moment.step.is_multiple_of(self.spacing));
            }
        }
    }

    /// `step` must have been reached.
    pub fn body_at(&mut self, script: &Script, plan: &Plan, step: u64) -> Body {
        if step == self.latest.step {
            return self.latest.body;
        }
        let checkpoint = &self.checkpoints[(step / self.spacing) as usize];
        if !(checkpoint.step..=step).contains(&self.cursor.0) {
            self.cursor = (checkpoint.step, checkpoint.body);
        }
        while self.cursor.0 < step {
            self.cursor.0 += 1;
            take_step(&mut self.cursor.1, script, plan, self.cursor.0);
        }
        self.cursor.1
    }
}
