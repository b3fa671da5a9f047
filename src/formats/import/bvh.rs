//! Motion capture. Only the root and the joints straight below it are needed.

use glam::{DQuat, DVec3};

use super::content::Content;
use super::options::Reading;
use super::turn::{self, Joint};
use super::{recording, table};

#[derive(Debug, Default)]
struct Link {
    name: String,
    offset: DVec3,
    /// A column of the motion, its axis, and whether it turns.
    channels: Vec<(usize, usize, bool)>,
}

type Word<'a> = (usize, &'a str);

fn number(word: Option<Word<'_>>) -> Result<f64, String> {
    let (line, word) = word.ok_or("the file stops short; export it again")?;
    table::number(word)
        .ok_or_else(|| format!("line {line}: found {word:?} where a number belongs; export the file again"))
}

/// The first joints, each the child of the last, and how many numbers a frame has.
fn hierarchy<'a>(words: &mut impl Iterator<Item = Word<'a>>) -> Result<(Vec<Link>, usize), String> {
    let (mut links, mut width, mut descends) = (Vec::<Link>::new(), 0, true);
    while let Some((line, word)) = words.next() {
        let mut own = links.last_mut().filter(|_| descends);
        match word.to_uppercase().as_str() {
            "MOTION" => return Ok((links, width)),
            "}" | "END" => descends = false,
            "ROOT" | "JOINT" => {
                let name = words.next().map_or("", |word| word.1).to_owned();
                descends &= links.len() < turn::JOINTS_TRIED;
                links.extend(descends.then(|| Link { name, ..Link::default() }));
            }
            "OFFSET" => {
                let offset = DVec3::new(number(words.next())?, number(words.next())?, number(words.next())?);
                own.into_iter().for_each(|link| link.offset = offset);
            }
            "CHANNELS" => {
                for _ in 0..number(words.next())? as usize {
                    let name = words.next().map_or(String::new(), |word| word.1.to_lowercase());
                    let axis = ["x", "y", "z"].iter().position(|axis| {
                        [Some("position"), Some("rotation")].contains(&name.strip_prefix(axis))
                    });
                    let axis = axis.ok_or_else(|| format!("line {line}: {name:?} is not a channel, such as Xposition or Zrotation; export the file again"))?;
                    own.iter_mut()
                        .for_each(|link| link.channels.push((width, axis, name.ends_with("rotation"))));
                    width += 1;
                }
            }
            _ => {}
        }
    }
    Err("it has no MOTION section; export it again with its animation".to_owned())
}

pub(super) fn read(text: &str, reading: &mut Reading<'_>) -> Result<Content, String> {
    let mut words = (1..).zip(text.lines()).flat_map(|(line, text)| {
        text.split([' ', '\t', ':']).filter(|word| !word.is_empty()).map(move |word| (line, word))
    });
    let (links, width) = hierarchy(&mut words)?;
    let (count, frame_time) = (number(words.nth(1))?, number(words.nth(2))?);
    let values: Vec<f64> = words.map(|word| number(Some(word))).collect::<Result<_, _>>()?;
    if width == 0 || values.len() as f64 != count * width as f64 {
        return Err(format!(
            "it states {count} frames of {width} numbers, but has {} numbers; export it again",
            values.len()
        ));
    }
    let mut frames: Vec<&[f64]> = values.chunks(width).collect();
    recording::check_length(frame_time * (count - 1.0), frames.len())?;
    let jump = |frame: usize| -> f64 {
        frames
            .get(frame + 1)
            .map_or(f64::MAX, |next| next.iter().zip(frames[frame]).map(|(a, b)| (a - b).abs()).sum())
    };
    if jump(0) > 60.0 + 8.0 * jump(1) {
        reading.left_out.push("the first frame, which is a T-pose".to_owned());
        frames.remove(0);
    }
    let mut world = vec![(DVec3::ZERO, DQuat::IDENTITY); frames.len()];
    let joints = links.into_iter().map(|link| {
        for (frame, (location, rotation)) in frames.iter().zip(&mut world) {
            let (mut offset, mut turn) = (link.offset, DQuat::IDENTITY);
            for &(column, axis, turns) in &link.channels {
                if turns {
                    turn *= DQuat::from_axis_angle(DVec3::AXES[axis], frame[column].to_radians());
                } else {
                    offset[axis] = frame[column];
                }
            }
            (*location, *rotation) = (*location + *rotation * offset, *rotation * turn);
        }
        Joint { name: link.name, frames: world.clone() }
    });
    turn::read("A BVH", joints.collect(), frame_time, reading)
}
