use std::sync::Arc;

use super::command::{self, Drawn};
use super::encoding::encode;
use super::journal::{CrossFade, Journal};
use super::{Call, CameraError};
use crate::bank::{self, Bank, Project, Stage};
use crate::math::Feed;
use crate::math::{Offset, View};
use crate::param::Named;
use crate::param::Shared;
use crate::runtime::{Camera, CustomModifier, Event, Frame, Motion, Pass};
use crate::shake::action::{GroupSetting, ModifierValue, PlayChange, PlayerSettings, SourceMove};
use crate::shake::modifier::Modifier;
use crate::shake::{
    Action, Flat, HitStop, InputValue, Kick, ModifierSettings, NamedTarget, Play, Shake, ShakeHandle, Source,
    Vibration,
};

/// Which playing shakes to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Which<'a> {
    /// One play.
    Handle(ShakeHandle),
    /// Every play of the shake of this name.
    Shake(&'a str),
    /// Every play from the source of this name.
    Source(&'a str),
    /// Everything: all shakes, kicks, vibration, trauma and hit-stops.
    All,
}

/// One player's camera: passes a view through a stack of modifiers, once a frame.
///
/// Calls take effect at the manager's present time, which only [`CameraManager::update`] moves. The result does not
/// depend on the frame rate. Get one from [`Preset::camera`](crate::Preset::camera) or [`CameraManager::from_bank`].
///
/// A bad call changes nothing. If it returns no `Result`, its error goes to the `log` crate.
#[derive(Clone, Debug)]
pub struct CameraManager {
    pub(crate) camera: Camera,
    /// The part of the camera's bank that loading replaces. The rest came from `add_to` and `set_shake`.
    main: Arc<Bank>,
    /// What [`CameraManager::play_adjusted`] makes its copies from.
    authored: Arc<Vec<Shared<Shake>>>,
    /// The source that the game is changing through [`CameraManager::source_mut`], and its index.
    lent: Option<(usize, Source)>,
    /// Memory for the name in a call, so that one made in each frame need not allocate.
    spare_name: String,
    /// It is there while the camera plays the editor's bank.
    pub(crate) journal: Option<Box<Journal>>,
    cross_fade: CrossFade,
    /// It is there while an input may set itself.
    motion: Option<Motion>,
}

impl Default for CameraManager {
    /// With a `Shakes` and a `Kicks` modifier, and no shakes yet.
    fn default() -> Self {
        let mut manager = Self {
            camera: Camera::default(),
            main: Arc::default(),
            authored: Arc::default(),
            lent: None,
            spare_name: String::new(),
            journal: None,
            cross_fade: CrossFade::default(),
            motion: None,
        };
        manager.replace_main(Arc::new(Bank::compile(Project {
            stack: &Modifier::default_stack(),
            ..Project::EMPTY
        })));
        manager
    }
}

fn source_of(source: &bank::Source, name: String) -> Source {
    let mut own = Source { name, ..Source::new("", source.location) };
    own.name.clone_from(&source.name);
    own.set_reach(source.falloff.into());
    own
}

/// What it plays.
impl CameraManager {
    /// From the bytes of a bank, which `judder export --to bank` writes.
    ///
    /// # Errors
    /// As for [`CameraManager::load`].
    pub fn from_bank(bytes: &[u8]) -> Result<Self, CameraError> {
        let mut manager = Self::default();
        manager.load(bytes).map(|()| manager)
    }

    /// Loads or reloads a bank. Shakes that play go on with the new numbers, and one that the bank lacks ends.
    ///
    /// # Errors
    /// If the bytes are no bank, or it is damaged or newer. The old one then stays.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), CameraError> {
        let bank = Arc::new(Bank::from_bytes(bytes).map_err(CameraError::unreadable)?);
        self.authored = Arc::new(
            self.authored.iter().filter(|shake| bank.shake_index(&shake.name).is_none()).cloned().collect(),
        );
        match &mut self.journal {
            // The editor's bank plays for as long as the link lasts.
            Some(journal) => journal.own_bank = bank,
            None => self.replace_main(bank),
        }
        Ok(())
    }

    fn define(&mut self, bank: Bank) {
        self.take_back_source();
        let names =
            bank.inputs.iter().map(|input| &input.name).chain(bank.sources.iter().map(|source| &source.name));
        self.spare_name.reserve(names.map(String::len).max().unwrap_or(0));
        if bank.inputs.iter().any(|input| input.feed != Feed::Game) {
            self.motion.get_or_insert_default();
        }
        self.camera.define(Arc::new(bank));
    }

    fn replace_main(&mut self, bank: Arc<Bank>) {
        self.define(self.camera.bank().replaced(&self.main, &bank));
        self.main = bank;
    }

    /// For the link: `bank` takes the place of `old`, or else of the one that was loaded last. Returns the one it replaced.
    pub(crate) fn cross_fade(&mut self, old: Option<Arc<Bank>>, bank: Arc<Bank>) -> Arc<Bank> {
        if let Some(old) = old {
            self.main = old;
        }
        let (before, old) = (self.sample(), Arc::clone(&self.main));
        self.replace_main(bank);
        let after = self.sample();
        self.cross_fade.begin(before, after, self.time());
        old
    }

    fn sample(&mut self) -> [Offset; 2] {
        let shown = self.camera.frame.clone();
        self.camera.frame.reset(shown.unshaken);
        self.camera.run_stack(false, |_| true);
        std::mem::replace(&mut self.camera.frame, shown).offsets()
    }

    /// `shakes` are those that `bank` has new.
    fn redefine(&mut self, bank: Bank, shakes: &[Shared<Shake>]) {
        self.record_inexact("shakes of its own");
        self.define(bank);
        let kept = self.authored.iter().filter(|old| shakes.iter().all(|new| new.name != old.name));
        self.authored = Arc::new(kept.chain(shakes).cloned().collect());
    }

    pub(crate) fn update_project(&mut self, project: Project<'_>) {
        self.main = Arc::new(Bank::compile(project));
        self.redefine(self.camera.bank().updated(&self.main), project.shakes);
    }

    pub(crate) fn add_project(&mut self, project: Project<'_>) -> Result<(), CameraError> {
        let bank = self.camera.bank().extended(&Bank::compile(project)).map_err(CameraError::clash)?;
        self.redefine(bank, project.shakes);
        Ok(())
    }

    /// Adds a shake, or replaces the one of that name, also where it is playing.
    pub fn set_shake(&mut self, shake: Shake) {
        let bank = self.camera.bank();
        self.redefine(
            bank.with_shake(&Arc::new(bank::Shake::compile(&shake, bank.names()))),
            &[shake.into()],
        );
    }

    /// The names of the shakes that can be played.
    pub fn shake_names(&self) -> impl Iterator<Item = &str> {
        self.camera.bank().shakes.iter().map(|shake| shake.name.as_str())
    }

    /// The name of each input, and its value now.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, f64)> {
        let inputs = self.camera.bank().inputs.iter().zip(self.camera.mixer().inputs());
        inputs.map(|(definition, input)| (definition.name.as_str(), input.at(self.time())))
    }

    /// The name of each group, and its level in the last frame: its strength, times the player's setting and its ducks.
    pub fn groups(&self) -> impl Iterator<Item = (&str, f64)> {
        let groups = self.camera.bank().groups.iter().enumerate();
        groups.map(|(index, group)| (group.name.as_str(), self.camera.mixer().level(Some(index))))
    }

    /// The picture, if the project is for a 2D game.
    pub fn flat(&self) -> Option<Flat> {
        self.camera.bank().flat
    }

    /// The horizontal field of view of the project's camera, in degrees.
    pub fn fov(&self) -> f64 {
        self.camera.bank().fov
    }

    /// Adds a modifier of the game's own. A bank's modifiers count as having priority 127.
    ///
    /// # Errors
    /// If its name is taken, or it is exclusive and its priority is.
    pub fn add_modifier(
        &mut self,
        settings: ModifierSettings,
        modifier: impl CustomModifier + Clone,
    ) -> Result<(), CameraError> {
        let mut others = self.camera.stack.all().iter().map(|other| other.definition());
        if let Some(clash) = others.find_map(|other| settings.clash(&other.name, other.priority())) {
            return Err(CameraError::clash(clash));
        }
        self.record_inexact("a modifier of its own");
        self.camera.stack.add_custom(&bank::Modifier::with_settings(&settings, Stage::Custom), modifier);
        Ok(())
    }

    /// The game's own modifier of that name and type.
    pub fn modifier_mut<M: CustomModifier>(&mut self, name: &str) -> Option<&mut M> {
        self.camera.stack.named_mut(name)?.custom_mut()
    }

    /// Takes a modifier out of the stack.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn remove_modifier(&mut self, name: &str) -> Result<(), CameraError> {
        self.alpha(name).ok_or_else(|| CameraError::unknown(Named::Modifier, name))?;
        self.camera.stack.remove(name);
        let mut bank = Bank::clone(self.camera.bank());
        bank.stack.retain(|modifier| modifier.name != name);
        self.redefine(bank, &[]);
        Ok(())
    }
}

/// Frames.
impl CameraManager {
    /// Moves on by `dt` real seconds, and passes the unshaken `view` through the stack.
    /// Once running, it allocates nothing.
    ///
    /// Inputs that set themselves follow `view`. After a cut to another view, an update with a `dt` of 0 keeps them still.
    pub fn update(&mut self, dt: f64, view: View) -> &Frame {
        let dt = if dt.is_finite() { dt } else { 0.0 };
        self.feed(dt, &view);
        self.update_unfed(dt, view)
    }

    /// Sets the inputs that follow the view.
    #[inline]
    pub(crate) fn feed(&mut self, dt: f64, view: &View) {
        if let Some(motion) = self.motion {
            self.follow_view(motion, dt, view);
        }
    }

    fn follow_view(&mut self, mut motion: Motion, dt: f64, view: &View) {
        motion.follow(view, dt);
        self.motion = None;
        let (bank, is_held) = (
            Arc::clone(self.camera.bank()),
            self.journal.as_ref().is_some_and(|journal| !journal.held.is_empty()),
        );
        for (index, definition) in bank.inputs.iter().enumerate() {
            let input = &self.camera.mixer().inputs()[index];
            if definition.feed == Feed::Game || input.is_taken {
                continue;
            }
            self.motion = Some(motion);
            if let Some(value) =
                motion.value(definition.feed).filter(|value| is_held || input.limit(*value) != input.target())
            {
                _ = self.nudge_input(&definition.name, value);
            }
        }
    }

    /// Sets an input for someone other than the game, so one that sets itself goes on doing that.
    pub(crate) fn nudge_input(&mut self, name: &str, value: f64) -> Result<(), CameraError> {
        let index = command::input_index(&self.camera, name, value)?;
        let was_taken = self.camera.mixer().inputs()[index].is_taken;
        self.set_input(name, value).map(|()| self.camera.set_taken(index, was_taken))
    }

    #[inline]
    pub(crate) fn update_unfed(&mut self, dt: f64, view: View) -> &Frame {
        let since = self.begin_update();
        self.camera.advance(since[0] + dt, &mut ());
        self.camera.frame.reset(view);
        self.finish_update(since);
        self.camera.limit_flashes();
        &self.camera.frame
    }

    /// Returns the real time, and the hit-stops' time.
    #[inline]
    pub(crate) fn begin_update(&mut self) -> [f64; 2] {
        if self.lent.is_some() {
            self.take_back_source();
        }
        [self.time(), self.camera.time().slowed().at(self.time())]
    }

    /// For a camera that is at its new time, with its frame reset to the unshaken view.
    #[inline]
    pub(crate) fn finish_update(&mut self, since: [f64; 2]) -> &Frame {
        let now = self.time();
        self.camera.events.report();
        self.camera.run_gameplay();
        self.camera.run_stack(true, |_| true);
        self.cross_fade.apply(&mut self.camera.frame, now);
        self.camera.finish_frame(since);
        if let Some(journal) = &mut self.journal {
            journal.note_frame(&self.camera.frame, now);
        }
        &self.camera.frame
    }

    /// The frame of the last update. Unlike the one that `update` returns, it can be held while [`CameraManager::events`] is read.
    pub fn frame(&self) -> &Frame {
        &self.camera.frame
    }

    /// The names of the event cues that the last update passed, in time order.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.timed_events().map(|(_, name)| name)
    }

    pub(crate) fn timed_events(&self) -> impl Iterator<Item = (f64, &str)> {
        let events = self.camera.events.reported().iter();
        events.filter_map(
            |(time, event)| if let Event::Cue(name) = event { Some((*time, &**name)) } else { None },
        )
    }

    /// Real seconds since the manager was made.
    #[inline]
    pub fn time(&self) -> f64 {
        self.camera.time().real()
    }

    /// Whether a play has yet to end.
    pub fn is_playing(&self, handle: ShakeHandle) -> bool {
        self.camera.plays().all(self.camera.time()).any(|play| play.launch().handle == handle.0)
    }

    /// The name of each playing shake, and its weight: that of its strongest layer, times its scale and
    /// its source's attenuation.
    pub fn instances(&self) -> impl Iterator<Item = (&str, f64)> {
        let playing = self.camera.plays().active().iter().filter(|play| !play.has_ended(self.camera.time()));
        playing.map(|play| {
            let mut strongest = [0.0; 2];
            play.for_each_layer(
                self.camera.around(),
                Pass::Stack(1.0),
                self.frame().view.location,
                |_, _, _, weight, scale| {
                    strongest = if weight > strongest[0] { [weight, scale] } else { strongest };
                },
            );
            (play.shake().name.as_str(), strongest[0] * strongest[1])
        })
    }

    /// The trauma now, from 0 to 1.
    pub fn trauma(&self) -> f64 {
        self.camera
            .stack
            .first(Stage::Trauma)
            .map_or(0.0, |_| self.camera.trauma().at(self.camera.time().game()))
    }

    /// How much of a modifier shows now, from 0 to 1.
    pub fn alpha(&self, name: &str) -> Option<f64> {
        Some(self.camera.stack.named(name)?.alpha(self.camera.time().game()))
    }
}

/// Calls. Each makes an [`Action`], and applies it.
impl CameraManager {
    /// Checks an action, carries it out, and records it for the editor. `seed` replaces the action's own.
    pub(crate) fn apply(&mut self, action: &Action, seed: Option<u64>) -> Result<ShakeHandle, CameraError> {
        self.take_back_source();
        if let (Some(journal), Action::Set(set)) = (&mut self.journal, action)
            && let Some(held) = journal.held.iter_mut().find(|held| held.0 == set.input)
        {
            self.camera.set_taken(command::input_index(&self.camera, &set.input, set.value)?, true);
            held.1 = set.value;
            return Ok(ShakeHandle::ENDED);
        }
        let outcome = command::carry_out(&mut self.camera, action, seed);
        self.record(action, &outcome);
        outcome.map(|drawn| drawn.handle)
    }

    fn record(&mut self, action: &Action, outcome: &Result<Drawn, CameraError>) {
        let Some(journal) = &mut self.journal else { return };
        let call = match (outcome, action) {
            (Ok(drawn), Action::Play(play)) => {
                encode(Action::Play(Play { id: drawn.handle, ..play.clone().seed(drawn.seed) }))
            }
            (Ok(drawn), _) => encode(action.seeded(drawn.seed)),
            (Err(error), _) => {
                error.missing().map(|(kind, name)| Call::new("missing", &[kind.noun(), name], &[]))
            }
        };
        if let Some(call) = call {
            journal.note(&call, self.camera.time().real());
        }
    }

    /// `what` is something that the game uses, and that cannot be sent to the editor.
    pub(crate) fn record_inexact(&mut self, what: &str) {
        if let Some(journal) = &mut self.journal {
            journal.note(&Call::new("inexact", &[what], &[]), self.camera.time().real());
        }
    }

    fn run_named(&mut self, name: &str, make: impl FnOnce(String) -> Action) -> Result<(), CameraError> {
        self.take_back_source();
        name.clone_into(&mut self.spare_name);
        let mut action = make(std::mem::take(&mut self.spare_name));
        let outcome = self.run(&action);
        self.spare_name = action.subject_mut().map(|(_, name)| std::mem::take(name)).unwrap_or_default();
        outcome
    }

    fn run_or_log(&mut self, action: &Action) {
        if let Err(error) = self.run(action) {
            log::error!("{error}");
        }
    }

    /// Carries out an action, such as one that a [`TimelinePlayer`](crate::TimelinePlayer) reports.
    /// An event is for the game, and does nothing here.
    ///
    /// # Errors
    /// As for the method of the action's name.
    pub fn run(&mut self, action: &Action) -> Result<(), CameraError> {
        self.apply(action, None).map(drop)
    }

    /// Plays a shake, given by name or as a [`Play`]. In the shake's cooldown, the handle has already ended.
    ///
    /// # Errors
    /// If the shake, the source or an input is unknown, a number is not finite, or the stack has no `shakes` modifier.
    pub fn play(&mut self, play: impl Into<Play>) -> Result<ShakeHandle, CameraError> {
        self.apply(&Action::Play(play.into()), None)
    }

    /// Plays a copy of a shake, after `adjust` has changed it for this play alone.
    ///
    /// # Errors
    /// As for [`CameraManager::play`]. A shake from a bank cannot be adjusted.
    pub fn play_adjusted(
        &mut self,
        play: impl Into<Play>,
        adjust: impl FnOnce(&mut Shake),
    ) -> Result<ShakeHandle, CameraError> {
        let play = play.into();
        let Some(mut shake) = self.authored.iter().find(|shake| shake.name == play.shake).cloned() else {
            self.camera
                .bank()
                .shake_index(&play.shake)
                .ok_or_else(|| CameraError::unknown(Named::Shake, &play.shake))?;
            return Err(CameraError::invalid(format!(
                "{:?} came from a bank, so it cannot be adjusted; load its project instead",
                play.shake
            )));
        };
        adjust(&mut shake);
        self.take_back_source();
        self.record_inexact("a play with numbers of its own");
        let adjusted = bank::Shake::compile(
            &Shake { name: play.shake.clone(), ..Shake::clone(&shake) },
            self.camera.bank().names(),
        );
        let outcome = command::play(&mut self.camera, &play, None, Some(Arc::new(adjusted)));
        self.record(&Action::Play(play), &outcome);
        outcome.map(|drawn| drawn.handle)
    }

    /// Changes the scale of one play, at once. A play that has ended is left alone.
    pub fn set_play_scale(&mut self, play: ShakeHandle, scale: f64) {
        self.run_or_log(&Action::PlayScale(PlayChange { value: scale, ..PlayChange::of(play) }));
    }

    /// Gives one play a value of its own for an input, at once. A play that has ended is left alone.
    ///
    /// # Errors
    /// If there is no such input, or the value is not finite.
    pub fn set_play_input(&mut self, play: ShakeHandle, name: &str, value: f64) -> Result<(), CameraError> {
        self.run_named(name, |input| Action::PlayInput(PlayChange { input, value, ..PlayChange::of(play) }))
    }

    /// Blends shakes out, or with `immediate` ends them at once. Their remaining cues do not fire.
    ///
    /// In a soft stop of [`Which::All`], a kick returns at its own speed, and trauma drains within the longest
    /// blend out of its shake.
    pub fn stop(&mut self, which: Which<'_>, immediate: bool) {
        self.run_or_log(&match which {
            Which::Handle(play) => Action::StopPlay(PlayChange { immediate, ..PlayChange::of(play) }),
            Which::Shake(name) => Action::Stop(NamedTarget { name: name.to_owned(), immediate }),
            Which::Source(name) => Action::StopSource(NamedTarget { name: name.to_owned(), immediate }),
            Which::All => Action::StopAll(immediate),
        });
    }

    /// The input glides to `value`, clamped to its range.
    ///
    /// # Errors
    /// If there is no such input, or the value is not finite.
    pub fn set_input(&mut self, name: &str, value: f64) -> Result<(), CameraError> {
        self.run_named(name, |input| Action::Set(InputValue { input, value }))
    }

    /// Tilts the view and lets it return. It is ignored while a vibration runs.
    ///
    /// # Errors
    /// If the direction is zero, a number is not finite, or the stack has no `kick` modifier.
    pub fn kick(&mut self, kick: Kick) -> Result<(), CameraError> {
        self.run(&Action::Kick(kick))
    }

    /// Starts a vibration, in place of any that runs.
    ///
    /// # Errors
    /// If a number is not finite, or the stack has no `kick` modifier.
    pub fn vibrate(&mut self, vibration: Vibration) -> Result<(), CameraError> {
        self.run(&Action::Vibrate(vibration))
    }

    /// Adds trauma, up to a total of 1.
    ///
    /// # Errors
    /// If the amount is not finite, or the stack has no `trauma` modifier.
    pub fn add_trauma(&mut self, amount: f64) -> Result<(), CameraError> {
        self.run(&Action::Trauma(amount))
    }

    /// For `duration` real seconds, game time runs at `time_scale`, from 0 to 1.
    ///
    /// # Errors
    /// If a number is not finite.
    pub fn hit_stop(&mut self, duration: f64, time_scale: f64) -> Result<(), CameraError> {
        self.run(&Action::HitStop(HitStop::new(duration, time_scale)))
    }

    /// Adds a source, or replaces the one of that name.
    pub fn set_source(&mut self, source: Source) {
        self.take_back_source();
        let old = self.camera.sources.index(&source.name).and_then(|index| self.camera.sources.get(index));
        let reach = Some(source.reach()).filter(|reach| old.is_none_or(|old| old.falloff != (*reach).into()));
        let mut action =
            Action::MoveSource(SourceMove { name: source.name, location: source.location, reach });
        self.run_or_log(&action);
        self.spare_name = action.subject_mut().map(|(_, name)| std::mem::take(name)).unwrap_or_default();
    }

    /// The source of that name, to move it. Its name cannot be changed.
    pub fn source_mut(&mut self, name: &str) -> Option<&mut Source> {
        self.take_back_source();
        let index = self.camera.sources.index(name)?;
        let source = source_of(self.camera.sources.get(index)?, std::mem::take(&mut self.spare_name));
        Some(&mut self.lent.insert((index, source)).1)
    }

    /// Applies what the game has done to the source that it borrowed.
    fn take_back_source(&mut self) {
        let Some((index, mut source)) = self.lent.take() else { return };
        match self.camera.sources.get(index) {
            Some(old) if (old.location, old.falloff) != (source.location, source.reach().into()) => {
                source.name.clone_from(&old.name);
                self.set_source(source);
            }
            _ => self.spare_name = source.name,
        }
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = Source> {
        self.camera.sources.iter().map(|source| source_of(&source.now, String::new()))
    }

    /// Removes a source, and ends its shakes at once.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn remove_source(&mut self, name: &str) -> Result<(), CameraError> {
        self.run_named(name, Action::RemoveSource)
    }

    /// Fades a modifier in or out, or with `immediate` switches it.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn set_enabled(&mut self, name: &str, enabled: bool, immediate: bool) -> Result<(), CameraError> {
        let switch = if enabled { Action::Enable } else { Action::Disable };
        self.run_named(name, |name| switch(NamedTarget { name, immediate }))
    }

    /// Sets what a track could drive: any modifier's `strength`, a channel such as `pitch` of an offset
    /// or a limit, or trauma's `power`.
    ///
    /// # Errors
    /// If there is no such modifier or value, or the value is not finite.
    pub fn set_modifier_value(&mut self, name: &str, key: &str, value: f64) -> Result<(), CameraError> {
        self.run_named(name, |modifier| {
            Action::ModifierValue(ModifierValue { modifier, key: key.to_owned(), value })
        })
    }

    /// How fast game time runs from now on, up to 100: 0.2 is slow motion and 0 a pause. Leave hit-stops
    /// out of it, as the manager applies its own.
    pub fn set_time_dilation(&mut self, dilation: f64) {
        if dilation != self.camera.time().dilation() {
            self.run_or_log(&Action::TimeDilation(dilation));
        }
    }

    /// The player's setting, up to 10, which scales all that the stack does, apart from rumble. 0 is perfectly still.
    pub fn set_intensity(&mut self, intensity: f64) {
        self.run_or_log(&Action::Settings(PlayerSettings { intensity, ..command::settings(&self.camera) }));
    }

    /// The player's setting for one group, up to 10. At 0, only its shakes' events remain.
    ///
    /// # Errors
    /// If there is no such group, or the setting is not finite.
    pub fn set_group_intensity(&mut self, name: &str, intensity: f64) -> Result<(), CameraError> {
        self.run_named(name, |group| Action::GroupSetting(GroupSetting { group, intensity }))
    }

    /// The player's setting for flashes, from 0 (none at all) to 1.
    pub fn set_flash_intensity(&mut self, flash: f64) {
        self.run_or_log(&Action::Settings(PlayerSettings { flash, ..command::settings(&self.camera) }));
    }

    /// The player's setting for rumble, from 0 (none at all) to 1.
    pub fn set_rumble_intensity(&mut self, rumble: f64) {
        self.run_or_log(&Action::Settings(PlayerSettings { rumble, ..command::settings(&self.camera) }));
    }

    /// While on, shakes start at half scale.
    pub fn set_split_screen(&mut self, split_screen: bool) {
        self.run_or_log(&Action::Settings(PlayerSettings {
            split_screen,
            ..command::settings(&self.camera)
        }));
    }

    /// Gives later plays other random numbers. The editor shows seed 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.run_or_log(&Action::Seed(seed));
    }
}
