//! What the columns of a recording mean.

use glam::DVec3;

use super::content::Content;
use super::options::{Question, Reading};
use super::recording::{self, Recording};
use super::table::{Row, check_widths, number};
use crate::formats::axes::{self, ASPECT, Angle, Axes, Length, Order};
use crate::math::{Rotator, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Time,
    Frame,
    Location(usize),
    /// About X, Y or Z.
    Rotation(usize),
    /// Pitch, yaw or roll.
    Named(usize),
    Fov,
}

/// A unit that a heading states, as its size in seconds, centimetres or degrees.
fn unit(word: &str) -> Option<f64> {
    Some(match word {
        "s" | "sec" | "seconds" | "cm" | "deg" | "degrees" | "°" => 1.0,
        "ms" => 0.001,
        "m" | "metres" | "meters" => Length::M.centimetres(),
        "mm" => Length::Mm.centimetres(),
        "rad" | "radians" => Angle::Radians.degrees(),
        _ => return None,
    })
}

fn column(heading: &str) -> Option<(Column, Option<f64>)> {
    let heading = heading.to_lowercase();
    let mut words: Vec<&str> = heading
        .split(|letter: char| !letter.is_alphanumeric() && letter != '°')
        .filter(|word| !word.is_empty())
        .collect();
    let stated = words.last().filter(|_| words.len() > 1).and_then(|word| unit(word));
    words.truncate(words.len() - usize::from(stated.is_some()));
    let name = words.concat();
    let axis = ["x", "y", "z"].iter().position(|axis| name.ends_with(axis));
    let column = match (name.as_str(), axis) {
        ("time" | "t" | "seconds" | "timestamp", _) => Column::Time,
        ("frame" | "frames" | "f", _) => Column::Frame,
        ("pitch", _) => Column::Named(0),
        ("yaw", _) => Column::Named(1),
        ("roll", _) => Column::Named(2),
        ("fov", _) => Column::Fov,
        (_, Some(axis)) => match &name[..name.len() - 1] {
            "" | "t" | "p" | "loc" | "location" | "pos" | "position" | "translate" | "translation" => {
                Column::Location(axis)
            }
            "r" | "rot" | "rotate" | "rotation" | "euler" | "rotationeuler" => Column::Rotation(axis),
            _ => return None,
        },
        _ => return None,
    };
    Some((column, stated))
}

struct Columns<'a> {
    /// By place in the row.
    known: Vec<Option<(Column, Option<f64>)>>,
    rows: &'a [Row],
}

impl Columns<'_> {
    fn find(&self, wanted: Column) -> Option<(usize, Option<f64>)> {
        self.known
            .iter()
            .enumerate()
            .find_map(|(index, known)| known.filter(|known| known.0 == wanted).map(|known| (index, known.1)))
    }

    /// Zeros for a column that is not there. `unit` is asked for the size of one that is not stated.
    fn values(&self, wanted: Column, unit: impl FnOnce(&Self) -> f64) -> Result<Vec<f64>, String> {
        let Some((index, stated)) = self.find(wanted) else { return Ok(vec![0.0; self.rows.len()]) };
        let size = stated.unwrap_or_else(|| unit(self));
        self.rows.iter().map(|row| Ok(row.number(index)? * size)).collect()
    }

    /// Angles that stay this small, and vary this little, would be no shake at all in degrees.
    fn look_like_radians(&self) -> bool {
        (0..3)
            .filter_map(|axis| self.values(Column::Rotation(axis), |_| 1.0).ok())
            .all(|values| values.iter().all(|value| value.abs() < 6.3 && (value - values[0]).abs() < 0.5))
    }
}

fn recording(columns: &Columns<'_>, is_chan: bool, reading: &mut Reading<'_>) -> Result<Content, String> {
    let has = |kind: fn(usize) -> Column| -> bool { (0..3).any(|axis| columns.find(kind(axis)).is_some()) };
    let times = match columns.find(Column::Time) {
        Some(_) => columns.values(Column::Time, |_| 1.0)?,
        None => columns.values(Column::Frame, |_| 1.0 / reading.fps())?,
    };
    if let Some(index) = times.windows(2).position(|pair| pair[1] < pair[0]) {
        return Err(format!(
            "line {}: time goes backward here; sort the rows by time",
            columns.rows[index + 1].line
        ));
    }
    if has(Column::Named) && has(Column::Rotation) {
        return Err(
            "it has both pitch, yaw or roll and rotations about axes; remove one set of columns".to_owned()
        );
    }
    let is_ours = !is_chan && !has(Column::Rotation);
    // What `judder bake` writes is an offset already.
    let is_bake =
        is_ours && columns.known.iter().flatten().count() == 8 && columns.find(Column::Time).is_some();
    let mut vectors = |kind: fn(usize) -> Column, is_length: bool| -> Result<Vec<DVec3>, String> {
        let mut parts: Vec<Vec<f64>> = Vec::new();
        for axis in 0..3 {
            parts.push(columns.values(kind(axis), |columns| {
                match is_length {
                    true => reading
                        .ask(
                            Question::Units,
                            |options| &mut options.units,
                            if is_ours { Length::Cm } else { Length::M },
                        )
                        .centimetres(),
                    false => {
                        let guess = if !is_ours && !is_chan && columns.look_like_radians() {
                            Angle::Radians
                        } else {
                            Angle::Degrees
                        };
                        reading.ask(Question::Angles, |options| &mut options.angles, guess).degrees()
                    }
                }
            })?);
        }
        Ok((0..times.len()).map(|row| DVec3::new(parts[0][row], parts[1][row], parts[2][row])).collect())
    };
    let (locations, rotations, named) =
        (vectors(Column::Location, true)?, vectors(Column::Rotation, false)?, vectors(Column::Named, false)?);
    let axes = if is_ours && !has(Column::Location) {
        Axes::Unreal
    } else {
        reading.ask(
            Question::Axes,
            |options| &mut options.axes,
            if is_ours { Axes::Unreal } else { Axes::YUp },
        )
    };
    let order = match axes {
        Axes::YUp | Axes::Blender if has(Column::Rotation) => reading.ask(
            Question::Order,
            |options| &mut options.order,
            if is_chan { Order::Zxy } else { Order::Xyz },
        ),
        _ => Order::Xyz,
    };
    let fovs = columns.values(Column::Fov, |_| 1.0)?;
    let is_fov_whole = fovs.iter().all(|fov| *fov > if is_chan { 0.0 } else { 15.0 });
    if is_fov_whole {
        reading.assumed.push(
            if is_chan {
                "the FOV is vertical, in a picture of 16:9"
            } else {
                "the FOV is the whole horizontal one, not an offset"
            }
            .to_owned(),
        );
    }
    let frames = (0..times.len()).map(|row| {
        let fov = if is_chan && is_fov_whole { axes::horizontal_fov(fovs[row], ASPECT) } else { fovs[row] };
        let view = View { fov, ..axes.view(locations[row], rotations[row], order) };
        (
            times[row],
            if is_ours {
                View { rotation: Rotator::new(named[row].x, named[row].y, named[row].z).to_quat(), ..view }
            } else {
                view
            },
        )
    });
    let recording = Recording::new(frames.collect())?;
    let rest = recording.rest((!is_fov_whole).then_some(0.0), is_bake && !is_fov_whole, reading);
    recording::content(
        if is_chan { "A .chan recording" } else { "A CSV recording" },
        recording.curves(&rest),
        &rest,
        reading,
    )
}

pub(super) fn is_known(heading: &str) -> bool {
    column(heading).is_some()
}

/// The first of `rows` is the header.
pub(super) fn with_header(rows: &[Row], reading: &mut Reading<'_>) -> Result<Content, String> {
    let cells = &rows[0].cells;
    // Units may have a row of their own, and a column may have nothing under its heading.
    let units = rows
        .get(1)
        .filter(|row| row.cells.iter().all(|cell| number(cell).is_none() && cell.chars().count() < 10));
    let data = &rows[1 + usize::from(units.is_some())..];
    let meaning = |(index, cell): (usize, &String)| -> Option<(Column, Option<f64>)> {
        let (column, stated) = column(cell)
            .filter(|_| data.iter().any(|row| row.cells.get(index).is_some_and(|cell| !cell.is_empty())))?;
        Some((
            column,
            stated
                .or_else(|| unit(units?.cells.get(index)?.to_lowercase().trim_matches(['(', ')', '[', ']']))),
        ))
    };
    let known: Vec<Option<(Column, Option<f64>)>> = cells.iter().enumerate().map(meaning).collect();
    let is_repeat = |index: &usize| -> bool {
        known[*index].is_some_and(|own| known[..*index].iter().flatten().any(|other| other.0 == own.0))
    };
    if let Some(index) = (0..known.len().min(1000)).find(is_repeat) {
        return Err(format!(
            "line {}: the column {:?} repeats an earlier one; remove or rename it",
            rows[0].line, cells[index]
        ));
    }
    reading.left_out.extend(
        cells
            .iter()
            .zip(&known)
            .filter(|(cell, known)| known.is_none() && !cell.is_empty())
            .map(|(cell, _)| format!("the column {cell:?}")),
    );
    let columns = Columns { known, rows: data };
    check_widths(columns.rows, cells.len())?;
    if columns.find(Column::Time).or(columns.find(Column::Frame)).is_none() {
        return Err(format!("line {}: there is no time or frame column; add one", rows[0].line));
    }
    recording(&columns, false, reading)
}

pub(super) fn chan(rows: &[Row], reading: &mut Reading<'_>) -> Result<Content, String> {
    let known = [Column::Frame]
        .into_iter()
        .chain((0..3).map(Column::Location))
        .chain((0..3).map(Column::Rotation))
        .chain([Column::Fov]);
    recording(
        &Columns {
            known: known.take(rows[0].cells.len()).map(|column| Some((column, None))).collect(),
            rows,
        },
        true,
        reading,
    )
}
