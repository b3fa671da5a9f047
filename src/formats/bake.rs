//! The view at each frame, as CSV.

use std::io::{self, Write};

use crate::preview::Scenario;

pub(crate) fn write_csv(
    out: &mut dyn Write,
    scenario: &mut Scenario,
    fps: f64,
    duration: f64,
    absolute: bool,
) -> io::Result<()> {
    writeln!(out, "time,x,y,z,pitch,yaw,roll,fov")?;
    for row in 0..=(duration * fps + 1e-6) as u64 {
        let time = row as f64 / fps;
        let frame = scenario.frame_at(time);
        let channels = if absolute { frame.view.channels() } else { frame.view.offset_from(&frame.unshaken) };
        write!(out, "{time:.5}")?;
        for value in channels.0 {
            // No "-0.00000".
            write!(out, ",{:.5}", if value.abs() <= 5e-6 { 0.0 } else { value })?;
        }
        writeln!(out)?;
    }
    Ok(())
}
