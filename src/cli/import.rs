use std::io::{self, Write};
use std::path::PathBuf;

use super::{Outcome, print, spare_input};
use crate::formats::import::{Imported, Options, import_file};
use crate::formats::preset_file;

/// Make a preset from another program's shake, curve, recording or turn
#[derive(Debug, clap::Args)]
pub(super) struct Import {
    /// An Unreal JSON dump or clipboard text, a Unity .anim or NoiseSettings, CSV, .chan, glTF or BVH
    file: PathBuf,
    /// The preset to write
    #[arg(short, long, value_name = "PRESET")]
    output: PathBuf,
    /// Add to that preset, instead of replacing it
    #[arg(long)]
    add: bool,
    #[command(flatten)]
    options: Options,
}

pub(super) fn describe(out: &mut dyn Write, imported: &Imported) -> io::Result<()> {
    writeln!(out, "Read: {}", imported.summary)?;
    imported.assumed.iter().try_for_each(|line| writeln!(out, "Assumed: {line}"))?;
    imported.left_out.iter().try_for_each(|line| writeln!(out, "Left out: {line}"))
}

impl Import {
    pub fn run(self) -> Outcome {
        let imported = import_file(&self.file, &self.options)?;
        spare_input(&self.file, &self.output)?;
        let mut preset = if self.add { super::load(&self.output)? } else { imported.preset.clone() };
        if self.add {
            imported.content.add_to(&mut preset);
            preset.check().map_err(|error| format!("{}: {error}", self.output.display()))?;
        }
        preset_file::save(&self.output, &preset)?;
        print(|out| describe(out, &imported).and_then(|()| writeln!(out, "Wrote {}", self.output.display())))
    }
}
