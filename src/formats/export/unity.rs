use super::motion::Motion;
use super::text::{number, quoted};
use crate::formats::axes::{ASPECT, UNITY};
use crate::math::{Channel, Offset};

pub(super) const USAGE: &[&str] = &[
    "Put the file under Assets. Make your Camera a child of the object that aims it, at zero position and rotation.",
    "Give the Camera an Animator, and play the clip on it.",
    "The clip sets the Camera's own transform and its vertical field of view.",
];

/// `fields` gives a key's value, slope and weight.
fn curve(motion: &Motion, fields: impl Fn(usize) -> [String; 3]) -> String {
    let key = |frame: usize| -> String {
        let (time, [value, slope, weight]) = (number(motion.time_of(frame)), fields(frame));
        format!(
            "      - serializedVersion: 3
        time: {time}
        value: {value}
        inSlope: {slope}
        outSlope: {slope}
        tangentMode: 0
        weightedMode: 0
        inWeight: {weight}
        outWeight: {weight}
"
        )
    };
    let keys: String = (0..motion.frames.len()).map(key).collect();
    format!(
        "  - curve:
      serializedVersion: 2
      m_Curve:
{keys}      m_PreInfinity: 2
      m_PostInfinity: 2
      m_RotationOrder: 4"
    )
}

fn vector_curve(motion: &Motion, axes: &[(Channel, f64)]) -> String {
    let vector = |part: &dyn Fn(Channel, f64) -> f64| -> String {
        let [x, y, z] = [0, 1, 2].map(|axis| number(part(axes[axis].0, axes[axis].1)));
        format!("{{x: {x}, y: {y}, z: {z}}}")
    };
    curve(motion, |frame| {
        [
            vector(&|channel, unit| motion.frames[frame][channel] / unit),
            vector(&|channel, unit| motion.slope(frame, |offset| offset[channel] / unit)),
            vector(&|_, _| 1.0 / 3.0),
        ]
    })
}

pub(super) fn write(motion: &Motion, name: &str) -> String {
    let fov = |offset: &Offset| -> f64 { motion.view(offset).vertical_fov(ASPECT) };
    let lens =
        curve(motion, |frame| [fov(&motion.frames[frame]), motion.slope(frame, fov), 1.0 / 3.0].map(number));
    format!(
        "%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!74 &7400000
AnimationClip:
  m_ObjectHideFlags: 0
  m_Name: {name}
  serializedVersion: 6
  m_Legacy: 0
  m_Compressed: 0
  m_UseHighQualityCurve: 1
  m_RotationCurves: []
  m_CompressedRotationCurves: []
  m_EulerCurves:
{euler}
    path: \"\"
  m_PositionCurves:
{position}
    path: \"\"
  m_ScaleCurves: []
  m_FloatCurves:
{lens}
    attribute: field of view
    path: \"\"
    classID: 20
    script: {{fileID: 0}}
  m_PPtrCurves: []
  m_SampleRate: {fps}
  m_WrapMode: 0
  m_AnimationClipSettings:
    serializedVersion: 2
    m_StartTime: 0
    m_StopTime: {seconds}
    m_LoopTime: {loops}
  m_EditorCurves: []
  m_EulerEditorCurves: []
  m_Events: []
",
        name = quoted(name),
        euler = vector_curve(motion, &UNITY[3..]),
        position = vector_curve(motion, &UNITY[..3]),
        fps = number(motion.fps),
        seconds = number(motion.seconds()),
        loops = u8::from(motion.loops),
    )
}
