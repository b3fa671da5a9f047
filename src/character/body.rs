use super::feet::Feet;
use super::posture::Posture;
pub(crate) use super::turning::Turning;
use super::{Controls, Plan, TurnState};

/// All that the character carries from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub controls: Controls,
    pub turning: Turning,
    pub feet: Feet,
    pub(super) posture: Posture,
}

impl Body {
    /// At rest, at yaw 0.
    pub fn new(controls: Controls) -> Self {
        let turning = Turning::new(controls.aim_yaw);
        Self { controls, turning, feet: Feet::new(&controls), posture: Posture::new(&controls, &turning) }
    }

    pub fn state(&self) -> TurnState {
        self.turning.playing.map_or(TurnState::Idle, |playing| playing.id.state())
    }

    /// The aim, the body's yaw and the rotation amount.
    pub fn yaws(&self, plan: &Plan) -> [f64; 3] {
        [self.controls.aim_yaw, self.turning.yaw, self.turning.rotation_amount(plan)]
    }

    /// Neither turning, nor waiting to, nor stepping.
    pub fn is_still(&self) -> bool {
        self.turning.playing.is_none() && self.turning.timer == 0.0 && self.feet.are_still()
    }

    /// Moves on without deciding anything. Says which feet landed.
    pub fn advance(&mut self, plan: &Plan, controls: Controls, dt: f64, is_ticked: bool) -> [bool; 2] {
        let were_up = self.feet.feet.map(|foot| foot.lift > 0.0);
        self.turning.advance(plan, &controls, dt, is_ticked);
        self.feet.advance(plan, &controls, &self.turning, dt);
        self.posture.advance(plan, &controls, &self.turning, &self.feet, dt);
        self.controls = controls;
        [0, 1].map(|side| were_up[side] && self.feet.feet[side].lift == 0.0)
    }

    /// Decides what to do, `dt` after the last decision.
    pub fn decide(&mut self, plan: &Plan, dt: f64) {
        self.turning.decide(plan, &self.controls, dt);
        self.feet.decide(plan, &self.controls, &self.turning);
    }
}
