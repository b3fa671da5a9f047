//! The document, its history and all that can be done to it. No egui here.

mod accept;
pub(crate) mod animate;
pub(crate) mod bake;
pub(crate) mod clipboard;
pub(crate) mod create;
pub(crate) mod curves;
mod document;
pub(crate) mod macros;
pub(crate) mod rearrange;
pub(crate) mod references;
pub(crate) mod rows;
mod selection;
mod stage;
mod step;
mod take;
mod transport;

pub(crate) use document::{Document, Draft};
pub(crate) use selection::{CurveId, Item, Scope, Selection};
pub(crate) use stage::{Stage, StageSettings};
pub(crate) use take::Take;
pub(crate) use transport::Transport;
