use std::path::PathBuf;

use indicatif::ProgressBar;

use super::common::{Outcome, clip_named, load, number_in, print, spare_input};
use crate::character::ClipId;
use crate::export_host::{ExportHost, Filming};
use crate::formats::atomic::Batch;
use crate::formats::export::export;
use crate::formats::export::files::{self, Occupant, OutputFile};
use crate::formats::{paths, preset_file};
use crate::param::Record;
use crate::preset::export_target::{ExportTarget, Format};
use crate::preset::showing::Showing;
use crate::render::Framing;

/// Write a project in another program's format
#[derive(Debug, clap::Args)]
pub(super) struct Export {
    /// The project
    file: PathBuf,
    /// The format [default: every export that the project remembers]
    #[arg(long, value_enum, value_name = "FORMAT", requires = "output")]
    to: Option<Format>,
    /// The file to write
    #[arg(short, long, value_name = "OUT", requires = "to")]
    output: Option<PathBuf>,
    /// Samples to a second
    #[arg(long, default_value = "60", value_parser = number_in(ExportTarget::FPS), requires = "to")]
    fps: f64,
    /// This shake alone, instead of the whole scenario
    #[arg(long, value_name = "NAME", requires = "to")]
    shake: Option<String>,
    /// Include the moves that tracks give the camera
    #[arg(long, requires = "to")]
    include_camera: bool,
    /// For the turn formats: which clip to write
    #[arg(long, value_name = "NAME", default_value = "turn_right_90", value_parser = clip_named, requires = "to")]
    clip: ClipId,
    /// For `--to chan`: the picture's width over its height
    #[arg(long, default_value = "16:9", value_parser = crate::formats::import::aspect, requires = "to")]
    aspect: f64,
    /// For a video, in pixels
    #[arg(long, default_value = "1280", value_parser = clap::value_parser!(u32).range(16..=4096), requires = "to")]
    width: u32,
    /// For a video, in pixels
    #[arg(long, default_value = "720", value_parser = clap::value_parser!(u32).range(16..=4096), requires = "to")]
    height: u32,
    /// For a video: seconds of stillness before each play
    #[arg(long, value_name = "S", default_value = "0", value_parser = number_in(Showing::LEAD_IN), requires = "to")]
    lead_in: f64,
    /// For a video: how often it plays
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u32).range(1..=100), requires = "to")]
    repeats: u32,
    /// For a video: words along its bottom
    #[arg(long, value_name = "TEXT", requires = "to")]
    caption: Option<String>,
    /// For a video: show the project's reference clip beside it
    #[arg(long, requires = "to")]
    reference: bool,
    /// For a video: another project, to show as A beside this one
    #[arg(long, value_name = "PROJECT")]
    beside: Option<PathBuf>,
    /// For a GIF or a video: the kind of game to show it in [default: third-person if there is a character]
    #[arg(long, value_enum)]
    framing: Option<Framing>,
    /// Also replace files that are not earlier exports of this format
    #[arg(long)]
    force: bool,
}

/// The file that `-o` names may be anything but a project or a part of this one. Any other must be an earlier export.
fn check_occupants(files: &[OutputFile], is_named: bool) -> Outcome {
    let is_allowed = |(index, file): &(usize, &OutputFile)| -> bool {
        !file.needs_consent()
            || (is_named && *index == 0 && !matches!(file.occupant, Occupant::Preset | Occupant::ProjectFile))
    };
    let Some((_, file)) = files.iter().enumerate().find(|file| !is_allowed(file)) else { return Ok(()) };
    let what = match file.occupant {
        Occupant::Preset => "a project",
        Occupant::ProjectFile => "a file that the project uses",
        Occupant::OtherBank => "a bank that has none of this project's shakes",
        _ => "not an earlier export of this format",
    };
    Err(format!(
        "{file}: this is {what}, so nothing was written; export to another name, or replace it with --force"
    )
    .into())
}

impl Export {
    pub fn run(self) -> Outcome {
        let preset = load(&self.file)?;
        let is_named = self.to.is_some();
        let targets: Vec<(PathBuf, ExportTarget)> = match self.to.zip(self.output) {
            Some((format, output)) => {
                let (path, shake) = (output.to_string_lossy().into_owned(), self.shake.unwrap_or_default());
                vec![(
                    output,
                    ExportTarget {
                        format,
                        path,
                        shake,
                        clip: self.clip,
                        aspect: self.aspect,
                        fps: self.fps,
                        size: [self.width, self.height],
                        showing: Showing {
                            lead_in: self.lead_in,
                            repeats: self.repeats,
                            caption: self.caption.unwrap_or_default(),
                            reference: self.reference,
                        },
                        include_camera: self.include_camera,
                        ..ExportTarget::blank(0)
                    },
                )]
            }
            None => preset
                .exports
                .iter()
                .map(|target| {
                    (paths::without_links(&self.file.with_file_name("")).join(&target.path), target.clone())
                })
                .collect(),
        };
        if targets.is_empty() {
            return Err(format!(
                "{}: this project remembers no export; give --to and -o, or export it once in the editor",
                self.file.display()
            )
            .into());
        }
        let framing = self.framing.unwrap_or(if preset.character.is_some() {
            Framing::ThirdPerson
        } else {
            Framing::FirstPerson
        });
        let pinned = self.beside.as_deref().map(load).transpose()?.map(Into::into);
        let filming = Filming { framing, folder: paths::folder_of(&self.file), pinned };
        for (index, (path, target)) in targets.iter().enumerate() {
            if let Some(problem) = target.unknown_format() {
                return Err(format!("{}: exports[{index}].format: {problem}", self.file.display()).into());
            }
            let files = files::inspect(target.format, path, &preset);
            files.iter().try_for_each(|file| spare_input(&self.file, &file.path))?;
            if !self.force {
                check_occupants(&files, is_named)?;
            }
        }
        files::check_distinct(targets.iter().map(|(path, target)| (target.format, path.clone())))?;
        let (mut batch, mut said) = (Batch::default(), String::new());
        for (path, target) in &targets {
            let bar = ProgressBar::new(1000);
            let mut host = ExportHost::new(filming.clone(), |share| {
                bar.set_position((share * 1000.0) as u64);
                Ok(())
            });
            let made = export(&preset, target, &preset_file::title(&self.file), &mut host);
            bar.finish_and_clear();
            let made = made.map_err(|problem| format!("{}: {problem}", self.file.display()))?;
            made.add_to(&mut batch, target.format, path)?;
            said.extend(
                files::paths(target.format, path).iter().map(|path| format!("Wrote {}\n", path.display())),
            );
            said += &format!("{}\n", made.report);
        }
        batch.commit()?;
        print(|out| out.write_all(said.as_bytes()))
    }
}
