use super::motion::Motion;
use super::text::{list, number, quoted};
use crate::formats::axes::ASPECT;

pub(super) const USAGE: &[&str] = &[
    "Put a Camera3D, named so, at zero under the node that aims it, with an AnimationPlayer beside it.",
    "In the Animation panel, choose Manage Animations, load this file, and play it.",
    "The animation sets the camera's own transform and its vertical FOV.",
];

fn track(index: usize, kind: &str, path: &str, keys: &str) -> String {
    let fields = [
        ("type", quoted(kind)),
        ("imported", false.to_string()),
        ("enabled", true.to_string()),
        ("path", format!("NodePath({})", quoted(path))),
        ("interp", 1.to_string()),
        ("loop_wrap", true.to_string()),
        ("keys", keys.to_owned()),
    ];
    fields.map(|(name, value)| format!("tracks/{index}/{name} = {value}\n")).concat()
}

fn packed(values: impl IntoIterator<Item = f64>) -> String {
    format!("PackedFloat32Array({})", list(values, ", "))
}

pub(super) fn write(motion: &Motion, name: &str) -> String {
    let times = || (0..motion.frames.len()).map(|frame| motion.time_of(frame));
    let keys = || times().zip(motion.y_up());
    let positions =
        keys().flat_map(|(time, (at, ..))| [time, 1.0].into_iter().chain(at.as_dvec3().to_array()));
    let rotations =
        keys().flat_map(|(time, (_, turn, _))| [time, 1.0].into_iter().chain(turn.as_dquat().to_array()));
    // Without its point, Godot would take a value for an integer.
    let fovs: Vec<String> =
        motion.y_up().map(|frame| format!("{:.5}", frame.2.vertical_fov(ASPECT))).collect();
    let lens = format!(
        "{{\n\"times\": {},\n\"transitions\": {},\n\"update\": 0,\n\"values\": [{}]\n}}",
        packed(times()),
        packed(times().map(|_| 1.0)),
        fovs.join(", ")
    );
    format!(
        "[gd_resource type=\"Animation\" format=3]\n\n[resource]\nresource_name = {}\nlength = {}\nloop_mode = {}\nstep = {}\n{}{}{}",
        quoted(name),
        number(motion.seconds().max(0.001)),
        u8::from(motion.loops),
        number(1.0 / motion.fps),
        track(0, "position_3d", "Camera3D", &packed(positions)),
        track(1, "rotation_3d", "Camera3D", &packed(rotations)),
        track(2, "value", "Camera3D:fov", &lens),
    )
}
