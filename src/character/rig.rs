use std::sync::LazyLock;

use super::clip::Motion;
use super::settings::{RotateSettings, StepSettings, TurnSettings};
use super::{Clip, ClipId, Controls};
use crate::param::{Choice, Fields, Named, Param, Record, Unit};

/// A preset's `character`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rig {
    /// Where no track drives them.
    pub controls: Controls,
    /// Empty is none.
    pub footfall_shake: String,
    pub footfall_scale: f64,
    pub scale_to_angle: bool,
    pub turn: TurnSettings,
    pub rotate: RotateSettings,
    pub step: StepSettings,
    pub clips: Clips,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clips(pub [Clip; 12]);

static BUILT_IN: LazyLock<Rig> = LazyLock::new(|| Rig {
    controls: Controls::default(),
    footfall_shake: String::new(),
    footfall_scale: FOOTFALL_SCALE.default,
    scale_to_angle: true,
    turn: TurnSettings::blank(0),
    rotate: RotateSettings::blank(0),
    step: StepSettings::blank(0),
    clips: Clips(ClipId::all().map(Clip::built_in)),
});

const FOOTFALL_SHAKE: Param =
    Param::new("footfall_shake", "Footfall shake", "Plays each time a foot lands.").sparse();
const FOOTFALL_SCALE: Param =
    Param::new("footfall_scale", "Footfall scale", "Makes that shake stronger or weaker.")
        .unit(Unit::Times)
        .range(0.0, 100.0)
        .default(1.0)
        .sparse();

impl Rig {
    pub const SCALE_TO_ANGLE: Param = Param::new(
        "scale_to_angle",
        "Scale to the angle",
        "Stretches a clip's rotation so that the turn lands on the aim.",
    )
    .default(1.0)
    .sparse();

    /// What a preset without a character has.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn clip(&self, id: ClipId) -> &Clip {
        &self.clips.0[id.0]
    }

    /// What is wrong with a clip here, short of making the preset invalid.
    pub fn warning(&self, id: ClipId) -> Option<String> {
        let clip = self.clip(id);
        if let Some(fault) = clip.fault() {
            return Some(format!("this clip is not played, because {fault}"));
        }
        let threshold = match id.motion() {
            Motion::Rotate => self.rotate.threshold,
            Motion::Turn90 if !self.scale_to_angle => self.turn.min_angle,
            Motion::Turn90 | Motion::Turn180 => return None,
        };
        let turned = clip.turned().abs();
        (turned > 2.0 * threshold + 0.01).then(|| {
            format!("it turns {turned:.0}°, past the threshold on the other side, so the body can swing to and fro; raise that threshold to {:.0}°", (turned / 2.0).ceil())
        })
    }

    pub fn visit_footfall(&mut self, fields: &mut impl Fields) {
        fields.reference(&FOOTFALL_SHAKE, Named::Shake, &mut self.footfall_shake);
        fields.number(&FOOTFALL_SCALE, &mut self.footfall_scale);
    }
}

impl Record for Rig {
    fn blank(_: usize) -> Self {
        BUILT_IN.clone()
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        self.controls.visit(fields);
        self.visit_footfall(fields);
        fields.flag(&Self::SCALE_TO_ANGLE, &mut self.scale_to_angle);
        fields.sparse_record("turn", &mut self.turn, &BUILT_IN.turn);
        fields.sparse_record("rotate", &mut self.rotate, &BUILT_IN.rotate);
        fields.sparse_record("step", &mut self.step, &BUILT_IN.step);
        fields.sparse_record("clips", &mut self.clips, &BUILT_IN.clips);
    }
}

impl Record for Clips {
    fn blank(_: usize) -> Self {
        BUILT_IN.clips.clone()
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        for clip in &mut self.0 {
            fields.sparse_record(clip.id.word(), clip, BUILT_IN.clip(clip.id));
        }
    }
}
