//! The live link, on servers and clients that these tests start on the loopback.

mod games;
mod peers;
mod replays;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use judder::{CameraManager, Channel, Link, Preset};
use serde_json::{Value, json};

use crate::support::*;

/// A running `judder link`.
pub struct Served {
    pub url: String,
    child: Child,
    said: Receiver<String>,
}

impl Served {
    pub fn new(arguments: &[&str]) -> Self {
        Self::run_by(Command::new(env!("CARGO_BIN_EXE_judder")), arguments)
    }

    fn run_by(mut command: Command, arguments: &[&str]) -> Self {
        let mut child = command
            .arg("link")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ((sender, said), errors) = (channel(), BufReader::new(child.stderr.take().unwrap()));
        std::thread::spawn(move || {
            errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { url, child, said }
    }

    pub fn port(&self) -> &str {
        self.url.rsplit(':').next().unwrap()
    }

    /// The next line of its messages that has these words.
    #[track_caller]
    pub fn says(&self, words: &str) -> String {
        let mut skipped = Vec::new();
        loop {
            match self.said.recv_timeout(Duration::from_secs(60)) {
                Ok(line) if line.contains(words) => return line,
                Ok(line) => skipped.push(line),
                Err(_) => panic!("it never said {words:?}, only {skipped:?}"),
            }
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A Rust game.
pub struct Game {
    pub camera: CameraManager,
    pub link: Link,
}

impl Game {
    pub fn new(url: &str, name: &str, preset: &Preset) -> Self {
        Self { camera: preset.camera(), link: Link::to(url, name, preset) }
    }

    /// Returns the camera's height.
    pub fn frame(&mut self, dt: f64) -> f64 {
        self.link.poll(&mut self.camera);
        step(&mut self.camera, dt)[Channel::Z]
    }

    #[track_caller]
    pub fn run_until(&mut self, dt: f64, mut is_so: impl FnMut(&mut Self, f64) -> bool) {
        let begun = Instant::now();
        while Some(self.frame(dt)).is_some_and(|height| !is_so(self, height)) {
            assert!(begun.elapsed() < Duration::from_secs(60), "it never came");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    pub fn reaches(&mut self, height: f64) {
        self.run_until(0.01, |_, now| (now - height).abs() < 1e-9);
    }
}

/// "A" holds the camera at a height, times 1 plus the input "speed". "B" adds 100.
pub fn holding(height: f64) -> Value {
    let curve = json!({ "keys": [{ "time": 0, "value": 1, "interp": "linear" }, { "time": 1, "value": 2 }] });
    let driven = with(
        steady("z", height),
        json!({ "drivers": [{ "input": "speed", "target": "strength", "curve": curve }] }),
    );
    json!({ "inputs": [{ "name": "speed" }], "shakes": [{ "name": "A", "layers": [driven] }, { "name": "B", "layers": [steady("z", 100.0)] }] })
}

pub fn order(kind: u8, value: f64, bytes: &[u8]) -> Vec<u8> {
    [&f64::from(kind).to_le_bytes(), &value.to_le_bytes(), bytes].concat()
}
