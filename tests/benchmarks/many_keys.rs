//! The CPU cost of a frame of the editor, layout and tessellation included, with 100,000 keys on screen
//! against 100.
//!
//! `cargo bench --bench many_keys`

use std::error::Error;
use std::time::Instant;

use eframe::App as _;
use eframe::egui::{self, Event, Key, Modifiers, Pos2, vec2};
use judder::internals::Editor;
use serde_json::{Value, json};

const SECONDS: f64 = 10.0;
const FRAMES: usize = 400;

/// The key that is dragged stands above the rest, in the middle.
const SPIKE: f64 = 6.0;

struct Window {
    ctx: egui::Context,
    editor: Editor,
    frames: u32,
}

impl Window {
    fn with_keys(count: usize, tab: Key) -> Result<Self, Box<dyn Error>> {
        let keys = (0..count).map(|index| {
            let (time, jitter) = (SECONDS * index as f64 / count as f64, (index as f64 * 12.9898).sin());
            json!({ "time": time, "value": if index == count / 2 { SPIKE } else { 2.0 * time.sin() + jitter } })
        });
        let layer = json!({ "name": "Take", "type": "curves", "duration": SECONDS, "channels": { "pitch": { "keys": keys.collect::<Vec<Value>>() } } });
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(
            &file,
            json!({ "version": 1, "shakes": [{ "name": "Many", "layers": [layer] }] }).to_string(),
        )?;
        let ctx = egui::Context::default();
        let editor = Editor::new(
            &eframe::CreationContext::_new_kittest(ctx.clone()),
            Some(file.path().to_owned()),
            None,
        );
        let mut window = Self { ctx, editor, frames: 0 };
        window.frame(vec![Event::Key {
            key: tab,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        window.frame(Vec::new());
        Ok(window)
    }

    /// Runs one frame, and returns the microseconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.frames += 1;
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 860.0)));
        let input = egui::RawInput {
            screen_rect,
            time: Some(f64::from(self.frames) / 60.0),
            events,
            ..Default::default()
        };
        let started = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.editor.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        started.elapsed().as_secs_f64() * 1e6
    }

    fn grab_spike(&mut self) -> Result<Pos2, Box<dyn Error>> {
        let pos =
            self.editor.point_on("Take Pitch", SECONDS / 2.0, SPIKE).ok_or("the curve is not on screen")?;
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        }]);
        Ok(pos)
    }
}

/// The median frame of each window, taking turns so that both meet the same machine.
fn compare(title: &str, windows: &mut [Window; 2], events: impl Fn(usize, usize) -> Vec<Event>) {
    let mut times: [Vec<f64>; 2] = Default::default();
    for frame in 0..FRAMES {
        (0..2).for_each(|which| times[which].push(windows[which].frame(events(which, frame))));
    }
    let [few, many] = times.map(|mut times| *times.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1);
    println!(
        "{title:<28} 100 keys {few:>5.0} µs, 100,000 keys {many:>5.0} µs: {:.2} times (the aim is at most 3)",
        many / few
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, tab) in [("curves", Key::Num2), ("timeline", Key::Num1)] {
        let mut windows = [Window::with_keys(100, tab)?, Window::with_keys(100_000, tab)?];
        compare(&format!("{name}, playing"), &mut windows, |_, _| Vec::new());
        let grabbed = [windows[0].grab_spike()?, windows[1].grab_spike()?];
        // Up to 150 points either way, which passes some 20,000 neighbours.
        let sweep = |frame: usize| -> egui::Vec2 { vec2(150.0 * (frame as f32 * 0.1 + 0.5).sin(), 6.0) };
        compare(&format!("{name}, dragging a key"), &mut windows, |which, frame| {
            vec![Event::PointerMoved(grabbed[which] + sweep(frame))]
        });
        if !windows
            .iter()
            .all(|window| window.editor.selected_keys() == 1 && window.editor.title().contains('•'))
        {
            return Err("the drag moved no key".into());
        }
    }
    Ok(())
}
