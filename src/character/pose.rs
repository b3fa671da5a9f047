//! The skeleton of a figure 180 cm tall, posed in the world.

use glam::{DQuat, DVec3};

use super::feet::Foot;
use super::{Body, SIDES};
use crate::math::{Rotator, lerp};

pub(crate) const ANKLE_HEIGHT: f64 = 8.0;
/// The upper bone and the lower.
pub(crate) const LEG: [f64; 2] = [43.0, 42.0];
pub(crate) const ARM: [f64; 2] = [29.0, 26.0];
const HIP_WIDTH: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Joint {
    pub location: DVec3,
    pub rotation: DQuat,
}

/// A hip, knee and ankle, or a shoulder, elbow and wrist.
pub(crate) type Limb = [DVec3; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub pelvis: Joint,
    pub chest: Joint,
    pub head: Joint,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    /// On the sole, under the ankle.
    pub feet: [Joint; 2],
    /// The top of the ground under each foot.
    pub pads: [Joint; 2],
}

impl Joint {
    pub fn point(&self, local: DVec3) -> DVec3 {
        self.location + self.rotation * local
    }
}

/// Two-bone IK. The bones keep their lengths, so a target out of reach is missed.
fn reach(root: DVec3, target: DVec3, [upper, lower]: [f64; 2], bend: DVec3) -> Limb {
    let along = (target - root).normalize_or(DVec3::NEG_Z);
    let distance = root.distance(target).clamp((upper - lower).abs() + 1.0, upper + lower);
    let across =
        bend.reject_from_normalized(along).try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());
    let ahead = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
    [
        root,
        root + along * ahead + across * (upper * upper - ahead * ahead).max(0.0).sqrt(),
        root + along * distance,
    ]
}

fn facing(yaw: f64) -> DQuat {
    DQuat::from_rotation_z(yaw.to_radians())
}

fn wanted_foot(foot: &Foot) -> Joint {
    // The heel comes up further than the toes.
    let rotation = foot.ground_rotation() * Rotator::new(-1.7 * foot.clearance(), 0.0, 0.0).to_quat();
    Joint { location: foot.on_ground() + DVec3::Z * foot.clearance(), rotation }
}

impl Body {
    fn pelvis_yaw(&self) -> f64 {
        let [left, right] = &self.feet.feet;
        self.turning.yaw + 0.45 * ((left.yaw() + right.yaw()) / 2.0 - self.turning.yaw).clamp(-60.0, 60.0)
    }

    /// The pelvis follows the lower foot, and sinks as far as the legs need.
    fn pelvis(&self, ankles: [DVec3; 2]) -> Joint {
        let (posture, [left, right]) = (&self.posture, self.feet.feet.each_ref().map(Foot::on_ground));
        let (crouch, weight, yaw) = (posture.crouch.value, posture.weight.value, self.pelvis_yaw());
        let rotation = Rotator::new(-16.0 * crouch, yaw, -3.5 * weight).to_quat();
        let over_feet =
            left.lerp(right, 0.5 + 0.24 * weight) + facing(yaw) * DVec3::X * lerp(1.0, -13.0, crouch);
        let mut location =
            over_feet.with_z(left.z.min(right.z) + lerp(92.4, 60.0, crouch) - 1.8 * posture.effort.value);
        for (side, ankle) in SIDES.into_iter().zip(ankles) {
            let hip = location + rotation * DVec3::Y * HIP_WIDTH * side;
            let length = LEG[0] + LEG[1] - 0.2;
            let highest =
                ankle.z + (length * length - (hip - ankle).truncate().length_squared()).max(0.0).sqrt();
            location.z -= (hip.z - highest).max(0.0);
        }
        Joint { location, rotation }
    }

    /// The pelvis, the legs, and the feet where the legs have put them.
    pub fn lower_body(&self) -> (Joint, [Limb; 2], [Joint; 2]) {
        let mut feet = self.feet.feet.each_ref().map(wanted_foot);
        let ankles = feet.map(|foot| foot.point(DVec3::Z * ANKLE_HEIGHT));
        let pelvis = self.pelvis(ankles);
        let legs = [0, 1].map(|side| {
            let knee =
                feet[side].rotation * DVec3::X + pelvis.rotation * DVec3::new(0.8, 0.1 * SIDES[side], 0.3);
            let leg = reach(pelvis.point(DVec3::Y * HIP_WIDTH * SIDES[side]), ankles[side], LEG, knee);
            feet[side].location += leg[2] - ankles[side];
            leg
        });
        (pelvis, legs, feet)
    }

    pub fn pose(&self) -> Pose {
        let ((pelvis, legs, feet), posture, hips) = (self.lower_body(), &self.posture, self.pelvis_yaw());
        let (crouch, pitch, aiming) = (posture.crouch.value, posture.pitch.value, posture.aiming.value);
        let chest_twist = (posture.chest_yaw.value - hips).clamp(-75.0, 75.0);
        let head_yaw = hips + chest_twist + (posture.head_yaw.value - hips - chest_twist).clamp(-70.0, 70.0);
        let lean =
            Rotator::new(-24.0 * crouch - 2.5 * posture.effort.value, hips, 1.5 * posture.weight.value)
                .to_quat();
        let chest = Joint {
            location: pelvis.point(DVec3::Z * 15.0),
            rotation: lean * Rotator::new(0.3 * pitch, chest_twist, 0.0).to_quat(),
        };
        let head = Joint {
            location: chest.point(DVec3::new(0.5, 0.0, 46.0)),
            rotation: Rotator::new(0.8 * pitch - 3.0 * crouch, head_yaw, 0.0).to_quat(),
        };
        let trail = (posture.arms_yaw.value - posture.chest_yaw.value).clamp(-40.0, 40.0);
        let (hanging, sights) =
            (facing(hips + 0.55 * chest_twist + 0.5 * trail), Rotator::new(pitch, head_yaw, 0.0).to_quat());
        let arms = SIDES.map(|side| {
            let shoulder = chest.point(DVec3::new(0.0, 19.0 * side, 34.0));
            let relaxed = DVec3::new(
                5.0,
                (24.5 + 0.1 * trail.abs() + 0.09 * chest_twist.abs()) * side,
                -53.3 + 1.5 * posture.effort.value,
            );
            let relaxed = chest.point(DVec3::Z * 34.0)
                + hanging * relaxed.lerp(DVec3::new(22.0, 20.0 * side, -36.0), crouch);
            let raised = chest.point(DVec3::Z * 36.0) + sights * DVec3::new(49.0, 6.5 * side, 0.0);
            let elbow = (hanging * DVec3::new(-1.0, 0.3 * side, -0.2))
                .lerp(sights * DVec3::new(0.0, 0.6 * side, -1.0), aiming);
            // Hands rise in an arc, not through the chest.
            let arc = hanging * DVec3::X * 50.0 * aiming * (1.0 - aiming);
            reach(shoulder, relaxed.lerp(raised, aiming) + arc, ARM, elbow)
        });
        let pads =
            self.feet.feet.map(|foot| Joint { location: foot.on_ground(), rotation: foot.ground_rotation() });
        Pose { pelvis, chest, head, arms, legs, feet, pads }
    }
}
