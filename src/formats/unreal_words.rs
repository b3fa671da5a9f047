//! Unreal's names for things, each list in the order of Judder's own.

use crate::math::Channel;

pub(crate) const OSCILLATIONS: [(&str, &[Channel]); 3] = [
    ("RotOscillation", &[Channel::Pitch, Channel::Yaw, Channel::Roll]),
    ("LocOscillation", &[Channel::X, Channel::Y, Channel::Z]),
    ("FOVOscillation", &[Channel::Fov]),
];
pub(super) const INTERPS: [&str; 3] = ["RCIM_Cubic", "RCIM_Linear", "RCIM_Constant"];
pub(super) const EXTRAPOLATIONS: [&str; 5] =
    ["RCCE_Constant", "RCCE_Linear", "RCCE_Cycle", "RCCE_CycleWithOffset", "RCCE_Oscillate"];
/// The first bit is the arriving handle, and the second the leaving one.
pub(super) const WEIGHT_MODES: [&str; 4] =
    ["RCTWM_WeightedNone", "RCTWM_WeightedArrive", "RCTWM_WeightedLeave", "RCTWM_WeightedBoth"];
/// As the Advanced Locomotion System names a turn clip's curves.
pub(super) const TURN_ROWS: [&str; 4] = ["RotationAmount", "FootLock_L", "FootLock_R", "Enable_Transition"];
