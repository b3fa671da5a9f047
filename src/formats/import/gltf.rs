//! A camera's motion or a skeleton's turn, from a glTF animation.

use std::collections::BTreeSet;

use super::content::Content;
use super::gltf_file::{Animation, File, Keys};
use super::options::{Question, Reading, Subject};
use super::recording::{self, Recording};
use super::turn::{self, Joint};
use crate::formats::axes::{self, ASPECT};
use crate::math::View;

/// The nodes that an animation moves or turns.
fn moved(file: &File, animation: &Animation) -> BTreeSet<usize> {
    let targets = animation
        .channels
        .iter()
        .map(|channel| &channel.target)
        .filter(|target| ["translation", "rotation"].contains(&target.path.as_str()));
    targets.filter_map(|target| target.node).filter(|node| *node < file.document.nodes.len()).collect()
}

fn fov_pointer(file: &File, node: usize) -> Option<String> {
    file.document.nodes[node].camera.map(|camera| format!("/cameras/{camera}/perspective/yfov"))
}

/// A camera that it moves, carries or zooms.
fn camera_of(file: &File, animation: &Animation) -> Option<usize> {
    let moved = moved(file, animation);
    (0..file.document.nodes.len()).find(|node| {
        fov_pointer(file, *node).is_some_and(|pointer| {
            file.ancestry(*node).iter().any(|node| moved.contains(node))
                || animation.channels.iter().any(|channel| channel.target.pointer() == pointer)
        })
    })
}

pub(super) fn read(file: &File, reading: &mut Reading<'_>) -> Result<Content, String> {
    let all = &file.document.animations;
    let names = all.iter().enumerate().map(|(index, animation)| {
        if animation.name.is_empty() { format!("Animation {}", index + 1) } else { animation.name.clone() }
    });
    let guess = all
        .iter()
        .position(|animation| camera_of(file, animation).is_some())
        .or_else(|| all.iter().position(|animation| !moved(file, animation).is_empty()));
    let animation = &all[reading.animation(names.collect(), guess.unwrap_or(0))?];
    let mut moved: Vec<usize> = moved(file, animation).into_iter().collect();
    moved.sort_by_key(|node| file.ancestry(*node).len());
    let camera = camera_of(file, animation);
    let node = camera.or(moved.first().copied()).ok_or_else(|| {
        format!(
            "the animation {:?} neither moves nor turns anything; choose another with --animation",
            animation.name
        )
    })?;
    let is_skeleton =
        !file.document.skins.is_empty() || moved.iter().any(|node| file.ancestry(*node).len() > 3);
    let subject = match camera {
        Some(_) => reading.options.subject.unwrap_or(Subject::Camera),
        None => reading.ask(
            Question::Subject,
            |options| &mut options.subject,
            if is_skeleton { Subject::Turn } else { Subject::Camera },
        ),
    };
    match subject {
        Subject::Camera => motion(file, animation, node, reading),
        Subject::Turn => skeleton(file, animation, &moved, reading),
    }
}

fn motion(
    file: &File,
    animation: &Animation,
    node: usize,
    reading: &mut Reading<'_>,
) -> Result<Content, String> {
    let (chain, pointer, ancestry) =
        (file.chain(animation, node)?, fov_pointer(file, node), file.ancestry(node));
    let zoom = file.keys(animation, |target| Some(target.pointer()) == pointer.as_deref(), 1)?;
    let lens = file.document.nodes[node]
        .camera
        .and_then(|camera| file.document.cameras.get(camera))
        .map(|camera| &camera["perspective"]);
    let aspect =
        lens.and_then(|lens| lens["aspectRatio"].as_f64()).filter(|aspect| *aspect > 0.0).unwrap_or(ASPECT);
    let horizontal = |yfov: f64| -> f64 { axes::horizontal_fov(yfov.to_degrees(), aspect) };
    let rest_fov = lens.and_then(|lens| lens["yfov"].as_f64()).map(horizontal);
    if pointer.is_none() {
        reading.assumed.push(format!(
            "no camera moves, so the node {:?} stands for one",
            file.document.nodes[node].name
        ));
    }
    for target in animation.channels.iter().map(|channel| &channel.target) {
        let is_read = target.node.is_some_and(|node| ancestry.contains(&node))
            && ["translation", "rotation"].contains(&target.path.as_str());
        if !is_read && Some(target.pointer()) != pointer.as_deref() {
            let owner = target.node.and_then(|node| file.document.nodes.get(node));
            reading.left_out.push(owner.map_or(format!("the animation of {}", target.pointer()), |owner| {
                format!("the {} of {:?}", target.path, owner.name)
            }));
        }
    }
    let keys = || chain.keys().chain(&zoom);
    let recording = Recording::sampled(
        keys().flat_map(|keys| keys.times.iter().copied()).collect(),
        !keys().all(Keys::is_linear),
        |time| {
            let (location, rotation) = chain.at(time);
            View {
                fov: zoom.as_ref().map(|keys| horizontal(keys.at(time, false).x)).or(rest_fov).unwrap_or(0.0),
                ..axes::from_y_up(location * 100.0, rotation)
            }
        },
    )?;
    let rest = recording.rest(rest_fov, false, reading);
    recording::content("A glTF animation", recording.curves(&rest), &rest, reading)
}

fn skeleton(
    file: &File,
    animation: &Animation,
    moved: &[usize],
    reading: &mut Reading<'_>,
) -> Result<Content, String> {
    let chains = moved
        .iter()
        .take(turn::JOINTS_TRIED)
        .map(|node| file.chain(animation, *node))
        .collect::<Result<Vec<_>, String>>()?;
    let mut times: Vec<f64> =
        chains.iter().flat_map(|chain| chain.keys()).flat_map(|keys| keys.times.iter().copied()).collect();
    times.sort_by(f64::total_cmp);
    times.dedup_by(|a, b| *a - *b < 1e-4);
    let (start, seconds) = (
        times.first().copied().unwrap_or(0.0),
        times.last().zip(times.first()).map_or(0.0, |(last, first)| last - first),
    );
    recording::check_length(seconds, times.len())?;
    let steps = (times.len() - 1).max((seconds * 30.0) as usize);
    let frame_time = seconds / steps as f64;
    let joints = chains.iter().zip(moved).map(|(chain, node)| Joint {
        name: file.document.nodes[*node].name.clone(),
        frames: (0..=steps).map(|step| chain.at(start + step as f64 * frame_time)).collect(),
    });
    turn::read("A glTF", joints.collect(), frame_time, reading)
}
