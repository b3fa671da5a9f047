//! The live link: the time from an edit to the game's camera, a game's frame, and a long recording.

use std::net::TcpListener;
use std::thread;
use std::time::{Duration, Instant};

use judder::internals::{Served, replay};
use judder::{CameraManager, Channel, Link, Preset, View};
use serde_json::json;
use tungstenite::Message;

use crate::script::Script;
use crate::support::{Outcome, median, medians, report_growth, scattered};

const FRAME: f64 = 1.0 / 60.0;
pub const SHOOTER: &str = include_str!("../../assets/presets/Shooter.shake.json");

fn connect(served: &Served, preset: &Preset, camera: &mut CameraManager) -> Link {
    let mut link = Link::to(&served.address(), "Benchmark", preset);
    while !link.is_connected() {
        link.poll(camera);
        thread::sleep(Duration::from_millis(1));
    }
    link
}

fn bare_round_trip() -> Outcome<f64> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("ws://{}", listener.local_addr()?);
    thread::spawn(move || -> Option<()> {
        let mut socket = tungstenite::accept(listener.accept().ok()?.0).ok()?;
        loop {
            let message = socket.read().ok()?;
            socket.send(message).ok()?;
        }
    });
    let mut socket = tungstenite::connect(url)?.0;
    Ok(medians::<1>(201, |_, _| _ = socket.send(Message::binary(vec![0; 4000])).and_then(|()| socket.read()))
        [0])
}

/// Each edit comes at another point of the game's frame.
fn edit_to_camera() -> Outcome {
    let at_height = |height: f64| -> Outcome<Preset> {
        let mut fields: serde_json::Value = serde_json::from_str(SHOOTER)?;
        let layer = json!({ "type": "oscillator", "duration": "endless", "blend_in": 0,
            "channels": { "z": { "amplitude": height, "frequency": 0, "phase": 0.25 } } });
        let shakes = fields["shakes"].as_array_mut().ok_or("Shooter has no shakes")?;
        shakes.push(json!({ "name": "Steady", "layers": [layer] }));
        Ok(Preset::from_json(fields.to_string())?)
    };
    let (preset, mut delays) = (at_height(0.0)?, Vec::<f64>::new());
    let (served, mut camera) = (Served::new(&preset)?, preset.camera());
    let mut link = connect(&served, &preset, &mut camera);
    camera.play("Steady")?;
    let mut frame = |wait: f64| -> f64 {
        thread::sleep(Duration::from_secs_f64(wait));
        link.poll(&mut camera);
        camera.update(FRAME, View::default()).view.offset_from(&View::default())[Channel::Z]
    };
    for round in 1..=61 {
        let (edited, before) = (at_height(round as f64)?, (0..6).fold(0.0, |_, _| frame(FRAME)));
        thread::sleep(Duration::from_secs_f64(FRAME * scattered(round)));
        let (started, mut wait) = (Instant::now(), FRAME * (1.0 - scattered(round)));
        served.serve(&edited);
        while frame(std::mem::replace(&mut wait, FRAME)) == before {}
        delays.push(started.elapsed().as_secs_f64());
    }
    let (base, longest) = (bare_round_trip()? + FRAME, delays.iter().copied().fold(0.0, f64::max));
    report_growth("a round trip and a frame; an edit, median", [base, median(delays)], 2);
    report_growth("a round trip and a frame; an edit, longest", [base, longest], 2);
    Ok(())
}

fn rust_frame() -> Outcome {
    const FRAMES: u32 = 200;
    let preset = Preset::from_json(SHOOTER)?;
    let (served, mut cameras) = (Served::new(&preset)?, [preset.camera(), preset.camera()]);
    let mut link = connect(&served, &preset, &mut cameras[1]);
    cameras.iter_mut().try_for_each(|camera| camera.play("Bob").map(drop))?;
    let times: [f64; 2] = medians(9, |which, _| {
        for frame in 0..FRAMES {
            (which == 1).then(|| link.poll(&mut cameras[1]));
            let _ = cameras[which].set_input("speed", f64::from(300 + frame));
            cameras[which].update(FRAME, View::default());
        }
    });
    report_growth(
        "a frame in Rust, with the link off and on",
        times.map(|seconds| seconds / f64::from(FRAMES)),
        "-",
    );
    link.is_connected().then_some(()).ok_or("the link dropped".into())
}

/// A walk with a turning view, a speed in each frame, and six shots a second.
fn recorded(seconds: u32) -> Vec<u8> {
    let mut script = Script::default();
    [("bank", &[1.0][..]), ("ready", &[])].iter().for_each(|(name, numbers)| script.numbers(name, numbers));
    script.call("play", &["Bob"], &[1.0, 1.0]);
    for frame in 1..=seconds * 60 {
        let (time, (sin, cos)) = (f64::from(frame) * FRAME, (f64::from(frame) / 90.0).sin_cos());
        script.numbers("frame", &[time, 500.0 * sin, 500.0 * cos, 170.0, 0.0, 0.0, sin, cos, 90.0]);
        script.call("set_input", &["speed"], &[300.0 + 200.0 * sin]);
        (frame % 10 == 0).then(|| script.call("play", &["Rifle"], &[2.0, 1.0, frame.into()]));
    }
    script.0
}

pub fn run() -> Outcome {
    edit_to_camera()?;
    rust_frame()?;
    let (preset, messages) = (Preset::from_json(SHOOTER)?, [60, 600].map(recorded));
    replay(&[(Some(&preset), &messages[1])], 600.0)?;
    let times: [f64; 2] = medians(5, |which, _| _ = replay(&[(Some(&preset), &messages[which])], 600.0));
    report_growth("recording and keeping 1 and 10 minutes", times, "about 10");
    Ok(())
}
