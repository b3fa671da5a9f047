//! A camera that plays a bank. docs/architecture.md says where the four ports in `assets/players` keep each part.

mod camera;
mod clock;
mod envelope;
mod events;
mod feed;
mod frame;
mod instance;
mod kicks;
mod limiter;
mod mixer;
mod modifier;
mod plays;
mod source;
pub(crate) mod state;
mod trauma;
mod voice;

pub(crate) use camera::{Camera, Host, Request};
pub(crate) use envelope::Run;
pub(crate) use events::Event;
pub(crate) use feed::Motion;
pub use frame::Frame;
pub(crate) use frame::{Cover, Settings};
pub(crate) use instance::{Instance, Pass};
pub use modifier::CustomModifier;
pub(crate) use source::Origin;
pub(crate) use voice::{Moment, Voice};
