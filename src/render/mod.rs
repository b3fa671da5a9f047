//! Draws the scene off screen. It knows nothing of egui.

mod figure;
pub(crate) mod gpu;
mod headless;
mod lens;
mod mesh;
mod renderer;
mod scene;
mod target;

pub(crate) use headless::{Headless, NO_ADAPTER};
pub(crate) use lens::{Framing, Lens};
pub(crate) use renderer::{Renderer, Shot};
pub(crate) use target::{Quality, Target};
