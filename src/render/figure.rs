//! The player's stand-in, for third-person and top-down framing.

use super::mesh::Mesh;
use crate::math::{Rotator, View};

const BODY: u32 = 0xE0B27A;
const JOINT: u32 = 0x8C6238;

/// Standing on the ground under `view`, and facing the same way.
pub(super) fn figure(view: &View) -> Mesh {
    let mut mesh = Mesh::new();
    mesh.at(
        [view.location.x as f32, view.location.y as f32, 0.0],
        Rotator::from_quat(view.rotation).yaw as f32,
    );
    for side in [-1.0, 1.0] {
        mesh.block([5.0, 9.5 * side, 0.0], [25.0, 9.5, 7.0], JOINT);
        let leg = [[4.0, 7.0], [6.2, 34.0], [5.2, 49.0], [8.4, 80.0], [7.0, 92.0]];
        mesh.lathe([0.0, 9.5 * side, 0.0], &leg, 10, BODY);
        let arm =
            [[0.0, 74.0], [4.0, 81.0], [2.8, 90.0], [4.2, 108.0], [3.8, 116.0], [5.4, 140.0], [0.0, 147.0]];
        mesh.lathe([0.0, 22.5 * side, 0.0], &arm, 10, BODY);
    }
    mesh.lathe([0.0; 3], &[[4.8, 146.0], [4.4, 158.0]], 10, JOINT);
    let head = [[0.0, 154.0], [6.4, 157.0], [9.4, 165.0], [9.6, 171.0], [6.6, 177.5], [0.0, 180.0]];
    mesh.lathe([1.0, 0.0, 0.0], &head, 14, BODY).block([10.0, 0.0, 164.0], [5.0, 3.0, 5.0], JOINT);
    mesh.world_from_part *= glam::Affine3A::from_scale(glam::Vec3::new(0.62, 1.0, 1.0));
    mesh.lathe([0.0; 3], &[[0.0, 84.0], [17.5, 88.0], [15.5, 104.0], [0.0, 104.0]], 14, BODY);
    mesh.lathe([0.0; 3], &[[13.0, 104.0], [13.0, 110.0]], 14, JOINT);
    mesh.lathe(
        [0.0; 3],
        &[[0.0, 110.0], [14.5, 110.0], [19.5, 136.0], [17.0, 146.0], [0.0, 149.0]],
        14,
        BODY,
    );
    mesh
}
