//! Seeded random gestures on every panel, with no window. `JUDDER_GESTURES` asks for more than the usual 1,200,
//! and `JUDDER_SEED` for others.
//!
//! It is a program of its own because a typed path can name a file in the working folder, which it changes.

#[path = "suite/scene/rigged.rs"]
mod rigged;
#[path = "suite/scene/samples.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod samples;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::App as _;
use egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use judder::Preset;
use judder::internals::Editor;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

const GESTURES_OF_A_RUN: u64 = 200;
const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1440.0, 860.0));
/// Its exports take long, and the other tests cover them.
const MENU_BAR: f32 = 36.0;
const PRESETS: [&str; 7] =
    ["Shooter", "Look around", "Platformer", "Vehicle", "Crouched turn", "Grenade", "Concussion"];
const FILES: [&str; 6] = ["level.gltf", "hero.gltf", "picture.png", "hit.wav", "take.csv", "clip.mp4"];
const TEXTS: [&str; 10] = ["0", "-3", "1e30", "0.0001", "Rifle", " ", "*2", "5 f", "1/0", "é"];
const COMMANDS: &str = "add input,add group,add source,hit-stop,weapon layer,rumble layer,curves layer,spring layer,\
    in the scenario,mirror the clip,fit the curve,new game project,live link,trauma cue,make a variant,\
    make a mirror image,unlink,blur,a number for the game,spray pattern,weapon lag,aiming pose,play mode,\
    keep as scenario,shake from video,find a shake";
const KEYS: &str = "F5 F6 F7 Escape Enter Space Delete K M S P R F G H W C 1 2 Left Tab \
    ^1 ^2 ^3 ^4 ^5 ^7 ^8 ^9 ^A ^D ^E ^Z ^Y ^Space ^PageDown";

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("the editor reads by path".to_owned())
    }
}

struct Monkey {
    ctx: egui::Context,
    editor: Editor,
    random: TestRng,
    input: egui::RawInput,
    time: f64,
    slowest: Duration,
}

/// Without ffmpeg it is empty, and so a damaged file.
fn clip() -> Vec<u8> {
    let words = "-v error -f lavfi -i testsrc2=s=200x150:d=0.1,loop=15:1,crop=160:120:20+5*sin(n):15 -f mp4 -movflags empty_moov -";
    std::process::Command::new("ffmpeg")
        .args(words.split(' '))
        .output()
        .map(|run| run.stdout)
        .unwrap_or_default()
}

fn lay_out_files(clip: &[u8]) {
    let rows: String =
        (0..90).map(|row| format!("{},{},{}\n", f64::from(row) / 30.0, row % 5, row % 3)).collect();
    let contents = [
        samples::square(samples::unlit([1.0; 3])).to_string().into_bytes(),
        rigged::Rigged::PLAIN.gltf(str::to_owned).to_string().into_bytes(),
        samples::quarters(),
        samples::wav(0.5, |time| samples::hit(time, 0.1, 200.0, 0.05)),
        format!("time,z,pitch\n{rows}").into_bytes(),
        clip.to_vec(),
    ];
    FILES.into_iter().zip(contents).for_each(|(name, bytes)| std::fs::write(name, bytes).unwrap());
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let path = format!(
            "{}/assets/presets/{}.shake.json",
            env!("CARGO_MANIFEST_DIR"),
            PRESETS[(seed % 7) as usize]
        );
        let mut preset: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        if seed % 7 == 5 {
            preset["shakes"][0]["sound"] = json!("hit.wav");
            preset["scene"] = json!({ "level": "level.gltf", "reference": { "path": "clip.mp4" } });
        }
        std::fs::write("a.shake.json", preset.to_string()).unwrap();
        let ctx = egui::Context::default();
        let mut editor = Editor::new(
            &eframe::CreationContext::_new_kittest(ctx.clone()),
            Some("a.shake.json".into()),
            None,
        );
        editor.mute();
        editor.use_typed_paths();
        editor.use_link_port(0);
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let mut monkey = Self {
            ctx,
            editor,
            random,
            input: egui::RawInput::default(),
            time: 0.0,
            slowest: Duration::ZERO,
        };
        monkey.frame([]);
        assert!(monkey.editor.title().starts_with("a.shake.json"));
        monkey
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += 0.05;
        let (started, frame) = (Instant::now(), &mut eframe::Frame::_new_kittest());
        let input = egui::RawInput {
            screen_rect: Some(SCREEN),
            time: Some(self.time),
            events: events.into_iter().collect(),
            ..std::mem::take(&mut self.input)
        };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.logic(ui.ctx(), frame);
            self.editor.ui(ui, frame);
        });
        output.textures_delta.clear();
        self.slowest = self.slowest.max(started.elapsed());
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.random_range(0..options.len())]
    }

    /// `^` stands for Ctrl.
    fn key(&mut self, name: &str) {
        let modifiers = if name.starts_with('^') { Modifiers::COMMAND } else { Modifiers::NONE };
        let key = Key::from_name(name.trim_start_matches('^')).unwrap();
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    fn enter(&mut self, text: &str) {
        self.frame([Event::Text(text.to_owned())]);
        self.key("Enter");
    }

    /// Mostly in something that answers the pointer, and in the dialog if there is one.
    fn point(&mut self) -> Pos2 {
        let room = SCREEN.with_min_y(MENU_BAR);
        let modal = self.ctx.memory(egui::Memory::top_modal_layer);
        let mut rects: Vec<Rect> = self.ctx.viewport(|viewport| {
            let layers = viewport
                .prev_pass
                .widgets
                .layers()
                .filter(|layer| modal.is_none_or(|modal| layer.0.order >= modal.order));
            let widgets = layers.flat_map(|layer| layer.1).filter(|widget| widget.sense.interactive());
            widgets.map(|widget| widget.interact_rect.intersect(room)).filter(Rect::is_positive).collect()
        });
        rects.push(room);
        self.pick(&rects).lerp_inside(vec2(self.random.random(), self.random.random()))
    }

    fn press(&mut self, button: PointerButton, by: egui::Vec2) {
        let (from, modifiers) = (
            self.point(),
            self.pick(&[
                Modifiers::NONE,
                Modifiers::NONE,
                Modifiers::SHIFT,
                Modifiers::ALT,
                Modifiers::COMMAND,
            ]),
        );
        let event = |pos: Pos2, pressed: bool| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame([Event::ModifiersChanged(modifiers), Event::PointerMoved(from), event(from, true)]);
        if by != egui::Vec2::ZERO {
            self.frame([Event::PointerMoved(from + by)]);
        }
        self.frame([event(from + by, false), Event::ModifiersChanged(Modifiers::NONE)]);
    }

    fn gesture(&mut self) {
        let by = vec2(self.random.random_range(-200.0..200.0), self.random.random_range(-80.0..80.0));
        match self.random.random_range(0..100) {
            ..50 if self.ctx.text_edit_focused() => {
                let text = self.pick(&TEXTS);
                self.enter(text);
            }
            ..35 => self.press(PointerButton::Primary, egui::Vec2::ZERO),
            35..62 => self.press(PointerButton::Primary, by),
            62..65 => self.press(PointerButton::Secondary, egui::Vec2::ZERO),
            65..67 => self.press(PointerButton::Middle, by),
            67..70 => {
                let (unit, phase, modifiers) =
                    (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, Modifiers::NONE);
                self.frame([Event::MouseWheel {
                    unit,
                    delta: by,
                    phase,
                    source: egui::MouseWheelSource::Wheel,
                    modifiers,
                }]);
            }
            70 => {
                let path = std::path::absolute(self.pick(&FILES)).unwrap();
                self.input.dropped_files.push(Arc::new(Dropped(path)));
                self.frame([]);
            }
            71..75 => {
                let command = self.pick(&Vec::from_iter(COMMANDS.split(',')));
                self.key("^P");
                self.frame([]);
                self.enter(command);
            }
            _ => {
                let key = self.pick(&Vec::from_iter(KEYS.split(' ')));
                self.key(key);
            }
        }
    }
}

fn main() {
    let stated = |name: &str, usual: u64| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (first, runs) =
        (stated("JUDDER_SEED", 0), stated("JUDDER_GESTURES", 1200).div_ceil(GESTURES_OF_A_RUN));
    let (mut edits, mut slowest, clip) = (0, (Duration::ZERO, 0), clip());
    for seed in first..first + runs {
        let folder = tempfile::tempdir().unwrap();
        std::env::set_current_dir(&folder).unwrap();
        lay_out_files(&clip);
        let run = std::panic::catch_unwind(|| {
            let (mut monkey, mut edits) = (Monkey::new(seed), 0);
            let mut before = monkey.editor.preset();
            for _ in 0..GESTURES_OF_A_RUN {
                monkey.gesture();
                let after = monkey.editor.preset();
                edits += u64::from(after != before);
                assert!(after == before || Preset::from_json(after.to_json()).unwrap() == after);
                assert!(monkey.editor.view().location.is_finite());
                before = after;
            }
            (edits, monkey.slowest)
        });
        let run = run.unwrap_or_else(|_| {
            panic!("with JUDDER_SEED={seed}, after {} gestures", (seed - first) * GESTURES_OF_A_RUN)
        });
        (edits, slowest) = (edits + run.0, slowest.max((run.1, seed)));
        std::env::set_current_dir(std::env::temp_dir()).unwrap();
    }
    let gestures = runs * GESTURES_OF_A_RUN;
    println!(
        "{gestures} gestures made {edits} edits; the slowest frame took {:.0?}, with seed {}",
        slowest.0, slowest.1
    );
    assert!(edits > gestures / 50);
}
