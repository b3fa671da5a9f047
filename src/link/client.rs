//! A Rust game's end of the link.

use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use tungstenite::client::IntoClientRequest;

use super::protocol::{EditorMessage, MAX_EDITOR_MESSAGE, MAX_MESSAGE, PORT, VERSION};
use super::socket::{HANDSHAKE, PAUSE, Socket};
use crate::bank::{Bank, Stage};
use crate::player::journal::{Journal, view_numbers};
use crate::player::{Call, CameraManager, Snapshot, Which};
use crate::preset::{Preset, write};
use crate::shake::ShakeHandle;
use crate::wire::Writer;

const RETRY: Duration = Duration::from_millis(500);
/// Frames that may wait for an editor that does not read. Then the connection is given up.
const MAX_WAITING: usize = 2000;

/// The game's ends of one connection.
#[derive(Debug)]
struct Channels {
    outgoing: SyncSender<Vec<u8>>,
    incoming: Receiver<EditorMessage>,
}

/// Lets the editor tune a running game, and record it. It connects and reconnects by itself, on a thread of its own.
///
/// When the editor goes away, the camera gets the game's own shakes again.
#[derive(Debug)]
pub struct Link {
    name: String,
    /// The part of the camera's shakes that the editor's replace. With none, it is those that were loaded last.
    own: Option<Arc<Bank>>,
    is_connected: bool,
    offered: Arc<Mutex<Option<Channels>>>,
    channels: Mutex<Option<Channels>>,
    played: Vec<ShakeHandle>,
    problem: Option<String>,
}

fn connect(url: &str) -> Option<Socket> {
    let request = url.into_client_request().ok()?;
    let mut addresses =
        (request.uri().host()?, request.uri().port_u16().unwrap_or(PORT)).to_socket_addrs().ok()?;
    let stream = addresses.find_map(|address| TcpStream::connect_timeout(&address, HANDSHAKE).ok())?;
    let config = Socket::prepare(&stream, MAX_EDITOR_MESSAGE).ok()?;
    Socket::new(tungstenite::client::client_with_config(request, stream, Some(config)).ok()?.0).ok()
}

/// Until either end has gone.
fn carry(
    mut socket: Socket,
    outgoing: &Receiver<Vec<u8>>,
    incoming: &SyncSender<EditorMessage>,
) -> Option<()> {
    loop {
        while socket.flush().ok()? {
            match outgoing.try_recv() {
                Ok(bytes) => socket.send(bytes).ok()?,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return None,
            }
        }
        match socket.receive().ok()? {
            Some(bytes) => {
                if let Some(message) = EditorMessage::decode(&bytes) {
                    incoming.send(message).ok()?;
                }
            }
            None => std::thread::sleep(PAUSE),
        }
    }
}

fn keep_connecting(url: &str, offered: &Weak<Mutex<Option<Channels>>>) {
    while offered.strong_count() > 0 {
        if let Some(socket) = connect(url) {
            let ((outgoing, to_send), (received, incoming)) =
                (mpsc::sync_channel(MAX_WAITING), mpsc::sync_channel(16));
            let Some(offered) = offered.upgrade() else { return };
            *offered.lock().unwrap_or_else(PoisonError::into_inner) = Some(Channels { outgoing, incoming });
            drop(offered);
            carry(socket, &to_send, &received);
        }
        std::thread::sleep(RETRY);
    }
}

impl Link {
    /// To an editor on this computer. In a release build, it never connects.
    ///
    /// `name` is what the editor calls the game, and `preset` is the one that the camera was made from. For a camera
    /// that was made from a bank, it is `None`.
    pub fn new<'a>(name: &str, preset: impl Into<Option<&'a Preset>>) -> Self {
        Self::start(cfg!(debug_assertions).then(|| format!("ws://127.0.0.1:{PORT}")), name, preset.into())
    }

    /// To the address that the editor shows, in any build.
    pub fn to<'a>(url: &str, name: &str, preset: impl Into<Option<&'a Preset>>) -> Self {
        Self::start(Some(url.to_owned()), name, preset.into())
    }

    fn start(url: Option<String>, name: &str, preset: Option<&Preset>) -> Self {
        let own = preset.filter(|_| url.is_some()).map(|preset| Arc::new(preset.compiled()));
        let offered = Arc::<Mutex<Option<Channels>>>::default();
        let weak = Arc::downgrade(&offered);
        let thread = url.map(|url| std::thread::Builder::new().spawn(move || keep_connecting(&url, &weak)));
        let problem = thread.and_then(Result::err).map(|error| format!("cannot start the link: {error}"));
        Self {
            name: name.to_owned(),
            own,
            is_connected: false,
            offered,
            channels: Mutex::default(),
            played: Vec::new(),
            problem,
        }
    }

    /// Whether the camera is playing the editor's shakes.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Why the editor refused the last connection, if it did.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Call it once a frame, before [`CameraManager::update`]. It never waits.
    pub fn poll(&mut self, camera: &mut CameraManager) {
        let mut out = Writer::default();
        let channels = self.channels.get_mut().ok().and_then(Option::take).or_else(|| {
            let channels = self.offered.try_lock().ok()?.take()?;
            Call::new("hello", &[&self.name, "Rust"], &[VERSION]).write(&mut out);
            Some(channels)
        });
        let Some(channels) = channels else { return };
        let is_open = loop {
            match channels.incoming.try_recv() {
                Ok(message) => self.handle(message, camera),
                Err(reason) => break reason == TryRecvError::Empty,
            }
        };
        let mut bytes = out.bytes;
        bytes.extend(camera.journal.as_mut().map(|journal| journal.take()).unwrap_or_default());
        if is_open
            && (bytes.is_empty() || (bytes.len() <= MAX_MESSAGE && channels.outgoing.try_send(bytes).is_ok()))
        {
            self.channels = Mutex::new(Some(channels));
        } else {
            self.release(camera);
        }
    }

    fn handle(&mut self, message: EditorMessage, camera: &mut CameraManager) {
        match message {
            EditorMessage::Bank(number, bytes) => match Bank::from_bytes(&bytes) {
                Ok(bank) => {
                    take_bank(camera, number, bank, self.own.clone());
                    (self.problem, self.is_connected) = (None, true);
                }
                Err(error) => self.problem = Some(format!("the editor's bank: {error}")),
            },
            EditorMessage::Play(shake) => {
                self.played.retain(|handle| camera.is_playing(*handle));
                self.played.extend(camera.play(shake.as_str()));
            }
            EditorMessage::Stop => {
                self.played.drain(..).for_each(|handle| camera.stop(Which::Handle(handle), false))
            }
            EditorMessage::Hold(input, value) => {
                let target = camera
                    .camera
                    .bank()
                    .names()
                    .input(&input)
                    .map(|index| camera.camera.mixer().inputs()[index].target());
                let own = let_go(camera, &input).or(target);
                if let (Ok(()), Some(own), Some(journal)) =
                    (camera.nudge_input(&input, value), own, &mut camera.journal)
                {
                    journal.held.push((input, own));
                }
            }
            EditorMessage::Release(input) => {
                if let Some(own) = let_go(camera, &input) {
                    _ = camera.nudge_input(&input, own);
                }
            }
            EditorMessage::Refuse(reason) => self.problem = Some(reason),
        }
    }

    fn release(&mut self, camera: &mut CameraManager) {
        self.is_connected = false;
        let Some(journal) = camera.journal.take() else { return };
        for (input, own) in &journal.held {
            _ = camera.nudge_input(input, *own);
        }
        self.handle(EditorMessage::Stop, camera);
        camera.cross_fade(None, journal.own_bank);
    }
}

/// Plays the editor's bank in place of the game's `own`, and answers with a snapshot, from which the editor can follow.
pub(super) fn take_bank(manager: &mut CameraManager, number: f64, bank: Bank, own: Option<Arc<Bank>>) {
    let old = own.filter(|_| manager.journal.is_none());
    let (replaced, now) = (manager.cross_fade(old, Arc::new(bank)), manager.time());
    let head: Vec<f64> = [number, now].into_iter().chain(view_numbers(&manager.frame().unshaken)).collect();
    let state = write::value(&mut Snapshot::of(&manager.camera)).to_string();
    let journal = manager.journal.get_or_insert_with(|| Box::new(Journal::new(replaced, now)));
    for call in
        [Call::new("bank", &[], &head), Call::new("snapshot", &[&state], &[]), Call::new("ready", &[], &[])]
    {
        journal.note(&call, now);
    }
    if manager.camera.stack.all().iter().any(|modifier| modifier.stage() == Stage::Custom) {
        manager.record_inexact("a modifier of its own");
    }
}

/// Returns the game's own value, if the input was held.
fn let_go(camera: &mut CameraManager, input: &str) -> Option<f64> {
    let held = &mut camera.journal.as_mut()?.held;
    Some(held.swap_remove(held.iter().position(|held| held.0 == input)?).1)
}
