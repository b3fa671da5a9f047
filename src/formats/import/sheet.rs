//! What kind of table it is: a recording with a header, a `.chan`, or one of Unreal's curve files.

use super::content::{Content, linear};
use super::options::Reading;
use super::table::{Row, Table, check_widths, number};
use super::{columns, unreal_curves};
use crate::curve::Curve;

/// A row of times, and under it a named row for each curve. A blank cell is no key.
fn curve_table(rows: &[Row], reading: &mut Reading<'_>) -> Result<Content, String> {
    let curve = |row: &Row| -> Result<(String, Curve), String> {
        let keyed = (1..row.cells.len()).filter(|column| !row.cells[*column].is_empty());
        let points = keyed.map(|column| Ok((rows[0].number(column)?, row.number(column)?)));
        Ok((row.cells[0].clone(), linear(points.collect::<Result<Vec<(f64, f64)>, String>>()?)))
    };
    unreal_curves::of_table(rows[1..].iter().map(curve).collect::<Result<_, _>>()?, reading)
}

/// A time and then the values on each row, with no header.
fn curve_csv(rows: &[Row], reading: &mut Reading<'_>) -> Result<Content, String> {
    let curve = |column: usize| -> Result<Curve, String> {
        let points = rows.iter().map(|row| Ok((row.number(0)?, row.number(column)?)));
        Ok(linear(points.collect::<Result<Vec<(f64, f64)>, String>>()?))
    };
    let curves: Vec<Curve> = (1..rows[0].cells.len()).map(curve).collect::<Result<_, _>>()?;
    let (mut content, name) = (Content::default(), reading.name.clone());
    unreal_curves::add_unnamed(&mut content, &name, curves, reading);
    reading.summary = format!("An Unreal curve CSV: {}", content.inventory());
    Ok(content)
}

pub(super) fn read(table: &Table, is_chan: bool, reading: &mut Reading<'_>) -> Result<Content, String> {
    let is_header = |row: &Row| -> bool {
        row.cells.iter().filter(|cell| columns::is_known(cell)).count() > 1
            && row.cells.iter().all(|cell| number(cell).is_none())
    };
    let is_times = |row: &Row| -> bool {
        row.cells.len() > 2
            && ["name", "time", "row"].contains(&row.cells[0].to_lowercase().as_str())
            && row.cells[1..].iter().all(|cell| number(cell).is_some())
    };
    let header = table.rows.iter().take(60).position(is_header);
    let first = header.or_else(|| {
        table
            .rows
            .iter()
            .position(|row| row.cells.first().is_some_and(|cell| cell.trim_start_matches('\'') == "---"))
    });
    let first = first
        .or_else(|| table.rows.iter().position(Row::is_numeric))
        .or_else(|| table.rows.iter().position(is_times));
    let first = first.ok_or("no header was found; name the columns, as time,x,y,z,pitch,yaw,roll,fov")?;
    let (rows, cells) = (&table.rows[first..], &table.rows[first].cells);
    if let Some(above) = first.checked_sub(1).map(|above| &table.rows[above]) {
        if header.is_none() && rows[0].is_numeric() && above.cells.len() == cells.len() && cells.len() > 2 {
            return Err(format!(
                "line {}: the columns {:?} are not known; name them as time (or frame), x, y, z, pitch, yaw, roll, fov",
                above.line, above.cells
            ));
        }
        reading.left_out.push(format!("the text above line {}", rows[0].line));
    }
    if header.is_some() {
        return columns::with_header(rows, reading);
    }
    if !rows[0].is_numeric() || cells[0].is_empty() {
        return if rows.len() > 1 {
            curve_table(rows, reading)
        } else {
            Err(format!("line {}: no row of values follows these times; add one", rows[0].line))
        };
    }
    check_widths(rows, cells.len())?;
    match cells.len() {
        7 | 8 if is_chan || table.is_spaced => columns::chan(rows, reading),
        2 | 4 | 5 if !is_chan => curve_csv(rows, reading),
        width if is_chan => Err(format!(
            "line {}: it has {width} values; a .chan has a frame, three for position, three for rotation and perhaps a FOV",
            rows[0].line
        )),
        width => Err(format!(
            "line {}: these {width} columns have no header; add one, such as time,x,y,z,pitch,yaw,roll,fov",
            rows[0].line
        )),
    }
}
