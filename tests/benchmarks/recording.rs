//! The most memory that a long recording needs, against the size of its samples.

use std::path::Path;

use judder::Preset;

use crate::support::{Outcome, scattered};

const FRAMES: usize = 60_000;
/// The time, and seven channels.
const COLUMNS: usize = 8;

pub fn run() -> Outcome {
    let row = |frame: usize| -> String {
        let cells = (1..COLUMNS).map(|column| format!(",{:.5}", scattered(frame * COLUMNS + column)));
        format!("{:.5}{}\n", frame as f64 / 60.0, cells.collect::<String>())
    };
    let table = format!("time,x,y,z,pitch,yaw,roll,fov\n{}", (0..FRAMES).map(row).collect::<String>());
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("take.shake.json");
    let import = |file: &Path| {
        judder::internals::save(file, &judder::internals::import(table.as_bytes(), "take.csv", false)?)
    };
    let mut outcome = Ok(());
    let importing = allocation_counter::measure(|| outcome = import(&file));
    outcome?;
    let (bytes, mut preset) = (std::fs::read(&file)?, None);
    let opening = allocation_counter::measure(|| preset = Preset::from_json(&bytes).ok());
    preset.ok_or("the saved recording did not open")?;
    let samples = (FRAMES * COLUMNS * size_of::<f64>()) as f64;
    for (title, bytes) in [
        ("importing and saving", importing.bytes_max as f64),
        ("opening it again", opening.bytes_max as f64),
        ("with the file's own text", (opening.bytes_max as usize + bytes.len()) as f64),
        ("once it is open", opening.bytes_current as f64),
    ] {
        println!(
            "{FRAMES} frames, {title}: {:.0} MB, {:.1} times its samples (the aim is at most 10)",
            bytes / 1e6,
            bytes / samples
        );
    }
    Ok(())
}
