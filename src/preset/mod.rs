//! The document: its types, its text form and its validation.

pub(crate) mod check;
mod error;
pub(crate) mod export_target;
pub(crate) mod json;
mod migrate;
pub(crate) mod read;
pub(crate) mod reference;
pub(crate) mod roles;
pub(crate) mod scene;
#[cfg(test)]
mod schema;
pub(crate) mod showing;
pub(crate) mod target;
pub(crate) mod timeline_data;
pub(crate) mod variant;
pub(crate) mod write;

#[cfg(feature = "editor")]
pub(crate) mod built_in;
#[cfg(feature = "editor")]
mod fire_keys;
#[cfg(feature = "editor")]
pub(crate) mod merge;
pub(crate) mod names;
mod played;
#[cfg(feature = "editor")]
mod queries;
#[cfg(feature = "editor")]
pub(crate) mod restate;
#[cfg(feature = "editor")]
pub(crate) mod size;

use std::collections::HashMap;

pub use error::PresetError;
use export_target::ExportTarget;
use roles::Roles;
use scene::Scene;
use timeline_data::{Camera, TimelineData};

use crate::bank::{Bank, Project};
use crate::character::{Character, Rig};
use crate::math::named_output::Output;
use crate::param::{Choice, Fields, Named, Param, Record, Shared};
use crate::player::{CameraError, CameraManager};
use crate::shake::acceptance::Acceptance;
use crate::shake::adjust::Adjust;
use crate::shake::group::Group;
use crate::shake::in_game::InGame;
use crate::shake::input::Input;
use crate::shake::layer::Moves;
use crate::shake::modifier::Modifier;
use crate::shake::sound::ShakeSound;
use crate::shake::{Action, Cue, Flat, Layer, Play, Shake, Source};

/// Every save writes this version. Older ones are migrated as they are read.
const FORMAT_VERSION: u32 = 3;

/// The contents of a `.shake.json` file, known to be valid.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    /// Lets a text editor find the JSON Schema.
    pub(crate) schema: String,
    pub(crate) description: String,
    pub(crate) camera: Camera,
    pub(crate) limit_flashes: bool,
    pub(crate) in_game: InGame,
    pub(crate) scene: Scene,
    pub(crate) roles: Roles,
    pub(crate) adjust: Adjust,
    pub(crate) inputs: Vec<Input>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) groups: Vec<Group>,
    pub(crate) shakes: Vec<Shared<Shake>>,
    pub(crate) sources: Vec<Source>,
    pub(crate) stack: Vec<Modifier>,
    pub(crate) timeline: Option<TimelineData>,
    pub(crate) character: Option<Rig>,
    pub(crate) exports: Vec<ExportTarget>,
    pub(crate) accepted: Vec<Acceptance>,
}

impl Preset {
    /// Reads the text or bytes of a preset: UTF-8 or UTF-16, with or without comments and trailing commas.
    ///
    /// # Errors
    /// Names the line or the field, and says what is allowed there.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, PresetError> {
        Ok(Self::read(json.as_ref())?.0)
    }

    /// Also says whether the text had comments, which saving does not keep.
    pub(crate) fn read(bytes: &[u8]) -> Result<(Self, bool), PresetError> {
        let (text, had_comments) = json::valid_text(bytes)?;
        let mut preset: Self = read::read(&migrate::to_present(&text).map_or(text, Into::into))?;
        preset.resolve_variants()?;
        preset.check()?;
        Ok((preset, had_comments))
    }

    /// The text that the editor saves.
    pub fn to_json(&self) -> String {
        write::written(|out| self.write_json(out))
    }

    pub(crate) fn write_json(&self, out: &mut impl std::io::Write) -> std::io::Result<()> {
        write::stream(&mut self.clone(), out)
    }

    /// A camera with this preset's modifiers, shakes and sources, and nothing playing.
    pub fn camera(&self) -> CameraManager {
        let mut camera = CameraManager::default();
        self.apply_to(&mut camera);
        camera
    }

    /// Gives a running camera these definitions. Shakes that are playing carry on from the same age with
    /// the new numbers. The game's own modifiers are kept, as are shakes and sources not named here, and every
    /// value of a source or a modifier that the game has changed.
    pub fn apply_to(&self, camera: &mut CameraManager) {
        camera.update_project(self.played().project());
    }

    /// Loads a further preset into a camera, beside what it has. Call it again to reload this one.
    ///
    /// A shake, an input or a group replaces one of the same name. Only modifiers that the camera lacks are added.
    ///
    /// # Errors
    /// If a modifier clashes with one in the stack, or would be a second trauma modifier.
    pub fn add_to(&self, camera: &mut CameraManager) -> Result<(), CameraError> {
        camera.add_project(self.played().project())
    }

    fn project(&self) -> Project<'_> {
        let Self { inputs, outputs, groups, shakes, sources, stack, .. } = self;
        Project {
            fov: self.fov(),
            flat: self.flat(),
            limits_flashes: self.limit_flashes,
            in_game: self.in_game,
            inputs,
            outputs,
            groups,
            shakes,
            sources,
            stack,
        }
    }

    /// What `judder export --to bank` writes.
    pub(crate) fn bank(&self) -> Result<Vec<u8>, String> {
        self.compiled().to_bytes()
    }

    pub(crate) fn compiled(&self) -> Bank {
        Bank::compile(self.played().project())
    }

    /// By the name of their shake.
    pub(crate) fn sounds(&self) -> HashMap<String, ShakeSound> {
        let heard = self.shakes.iter().filter(|shake| !shake.sound.path.is_empty());
        heard.map(|shake| (shake.name.clone(), shake.sound.clone())).collect()
    }

    /// Whether a shake may show a flash or a vignette.
    pub(crate) fn has_flashes(&self) -> bool {
        self.shakes.iter().flat_map(|shake| &shake.layers).any(Layer::flashes)
    }

    /// The picture, if this preset is for a 2D game.
    pub fn flat(&self) -> Option<Flat> {
        self.camera.flat
    }

    /// The horizontal field of view of the preset's camera, in degrees.
    pub fn fov(&self) -> f64 {
        self.camera.fov
    }

    /// A character with this preset's turn settings and clips, standing at yaw 0.
    pub fn character(&self) -> Character {
        Character::new(self.rig())
    }

    pub(crate) fn has_tracks_for(&self, prefix: &str) -> bool {
        self.timeline
            .iter()
            .flat_map(|timeline| &timeline.tracks)
            .any(|track| !track.muted && track.target.starts_with(prefix))
    }

    pub(crate) fn rig(&self) -> &Rig {
        self.character.as_ref().unwrap_or(Rig::built_in())
    }

    pub(crate) fn rig_mut(&mut self) -> &mut Rig {
        let rig = self.character.take().unwrap_or_else(|| self.rig().clone());
        self.character.insert(rig)
    }

    /// Completes an edit of `before`: linked clips stay alike.
    pub(crate) fn settle_character(&mut self, before: &Self) {
        if let Some(rig) = &mut self.character {
            rig.keep_links(before.rig());
        }
    }

    pub(crate) fn has_weapon(&self) -> bool {
        self.moves(Moves::Weapon)
    }

    pub(crate) fn moves(&self, what: Moves) -> bool {
        self.shakes.iter().flat_map(|shake| &shake.layers).any(|layer| layer.moves == what)
    }

    /// By the word of its type.
    pub(crate) fn has_modifier(&self, word: &str) -> bool {
        self.stack.iter().any(|modifier| modifier.kind.word() == word)
    }

    /// The shakes, in file order and before their adjustments.
    pub fn shakes(&self) -> Vec<&Shake> {
        self.shakes.iter().map(Shared::as_ref).collect()
    }

    /// The timeline, or the one that is implied without it.
    pub(crate) fn timeline_data(&self) -> std::borrow::Cow<'_, TimelineData> {
        use std::borrow::Cow;
        self.timeline
            .as_ref()
            .map_or_else(|| Cow::Owned(Self::alone(self.shakes.first().map(Shared::as_ref))), Cow::Borrowed)
    }

    /// A timeline that plays `shake` at 0, and nothing else.
    pub(crate) fn alone(shake: Option<&Shake>) -> TimelineData {
        let cue = shake.map(|shake| Cue::new(0.0, Action::Play(Play::new(&shake.name))));
        TimelineData { cues: Vec::from_iter(cue).into(), ..TimelineData::default() }
    }

    pub(crate) fn names(&self, kind: Named) -> Vec<&str> {
        match kind {
            Named::Shake => self.shakes.iter().map(|shake| shake.name.as_str()).collect(),
            Named::Input => self.inputs.iter().map(|input| input.name.as_str()).collect(),
            Named::Output => self.outputs.iter().map(|output| output.name.as_str()).collect(),
            Named::Group => self.groups.iter().map(|group| group.name.as_str()).collect(),
            Named::Source => self.sources.iter().map(|source| source.name.as_str()).collect(),
            Named::Modifier => self.stack.iter().map(|modifier| modifier.settings.name.as_str()).collect(),
            Named::EventTrack => self
                .timeline
                .iter()
                .flat_map(|timeline| &timeline.event_tracks)
                .map(|track| track.name.as_str())
                .collect(),
        }
    }

    pub(crate) const SHAKES: Param = Param::list("shakes", 1000);
    pub(crate) const LIMIT_FLASHES: Param = Param::new("limit_flashes", "Limit flashes", "Dims a flash that would be the fourth in one second, here and in the game. Fast flashes can cause seizures.").default(1.0).sparse();
    pub(crate) const DESCRIPTION: Param =
        Param::new("description", "About this project", "What this project is for.").sparse();
}

impl Record for Preset {
    fn blank(_: usize) -> Self {
        Self {
            schema: String::new(),
            description: String::new(),
            camera: Camera::blank(0),
            limit_flashes: true,
            in_game: InGame::OFF,
            scene: Scene::default(),
            roles: Roles::default(),
            adjust: Adjust::NONE,
            inputs: Vec::new(),
            outputs: Vec::new(),
            groups: Vec::new(),
            shakes: Vec::new(),
            sources: Vec::new(),
            stack: Modifier::default_stack(),
            timeline: None,
            character: None,
            exports: Vec::new(),
            accepted: Vec::new(),
        }
    }

    fn visit(&mut self, fields: &mut impl Fields) {
        let (param, mut version) =
            (Param::group("version").range(1.0, u32::MAX.into()).required(), FORMAT_VERSION);
        fields.whole(&param, &mut version);
        fields.require(
            &param,
            version <= FORMAT_VERSION,
            "this file is from a newer Judder; update Judder to open it",
        );
        fields.text(&Param::group("$schema").sparse(), &mut self.schema);
        fields.text(&Self::DESCRIPTION, &mut self.description);
        fields.record(&Param::group("camera"), &mut self.camera);
        fields.flag(&Self::LIMIT_FLASHES, &mut self.limit_flashes);
        fields.sparse_record("in_game", &mut self.in_game, &InGame::OFF);
        fields.sparse_record("scene", &mut self.scene, &Scene::default());
        fields.sparse_record("play_mode", &mut self.roles, &Roles::default());
        self.adjust.visit_as_field(fields);
        fields.list(&Input::LIST, &mut self.inputs);
        fields.list(&Output::LIST, &mut self.outputs);
        fields.list(&Group::LIST, &mut self.groups);
        fields.list(&Self::SHAKES, &mut self.shakes);
        fields.list(&Param::list("sources", 256).sparse(), &mut self.sources);
        fields.list(&Param::list("stack", 64), &mut self.stack);
        fields.optional_record(&Param::group("timeline"), &mut self.timeline);
        fields.optional_record(&Param::group("character"), &mut self.character);
        fields.list(&Param::list("exports", 64).sparse(), &mut self.exports);
        fields.list(&Acceptance::LIST, &mut self.accepted);
    }
}
