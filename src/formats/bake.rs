//! The view at each frame, as CSV.

use std::io::{self, Write};

use crate::preview::Scenario;

/// Each frame up to and including `duration`.
pub(crate) fn frame_times(fps: f64, duration: f64) -> impl Iterator<Item = f64> {
    (0..=(duration * fps + 1e-6) as u64).map(move |row| row as f64 / fps)
}

/// Keeps a value from being printed as "-0.00000".
pub(super) fn plain(value: f64) -> f64 {
    if value.abs() <= 5e-6 { 0.0 } else { value }
}

pub(crate) fn write_csv(
    out: &mut dyn Write,
    scenario: &mut Scenario,
    fps: f64,
    duration: f64,
    absolute: bool,
) -> io::Result<()> {
    writeln!(out, "time,x,y,z,pitch,yaw,roll,fov")?;
    scenario.stop_keeping_checkpoints();
    for time in frame_times(fps, duration) {
        let frame = scenario.frame_at(time);
        let channels = if absolute { frame.view.channels() } else { frame.view.offset_from(&frame.unshaken) };
        write!(out, "{time:.5}")?;
        for value in channels.0 {
            write!(out, ",{:.5}", plain(value))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
