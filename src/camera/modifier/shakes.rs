use crate::camera::clock::Clock;
use crate::camera::instance::{Instance, Launch};

/// Beyond this many, the oldest makes way.
const MAX_INSTANCES: usize = 256;

/// The shakes that are playing, those still on their way, and a pool of finished ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shakes {
    /// In the order they started.
    pub active: Vec<Instance>,
    pub travelling: Vec<Launch>,
    pool: Vec<Instance>,
}

impl Shakes {
    /// The plays that have not ended, travelling or not.
    pub fn launches<'a>(&'a self, clock: &'a Clock) -> impl Iterator<Item = &'a Launch> {
        let running = self.active.iter().filter(|instance| !instance.has_ended(clock));
        running.map(|instance| &instance.launch).chain(&self.travelling)
    }

    pub fn send(&mut self, launch: Launch) {
        if self.travelling.len() == MAX_INSTANCES {
            self.travelling.remove(0);
        }
        self.travelling.push(launch);
    }

    pub fn start(&mut self, launch: Launch, clock: &Clock) {
        self.sweep(clock);
        let is_same = |instance: &Instance| -> bool { instance.launch.shake.name == launch.shake.name };
        if let Some(index) = self.active.iter().position(is_same).filter(|_| launch.shake.single_instance) {
            if !launch.adjusted && !self.active[index].launch.adjusted {
                return self.active[index].restart(launch);
            }
            self.pool.push(self.active.remove(index));
        }
        if self.active.len() == MAX_INSTANCES {
            self.pool.push(self.active.remove(0));
        }
        self.active.push(Instance::new(launch, self.pool.pop()));
        // Room for all to finish, so that no later update has to allocate.
        self.pool.reserve(self.active.len());
    }

    pub fn stop(&mut self, matches: impl Fn(&Launch) -> bool, clock: &Clock, immediate: bool) {
        self.travelling.retain(|launch| !matches(launch));
        for instance in self.active.iter_mut().filter(|instance| matches(&instance.launch)) {
            instance.stop(clock, immediate);
        }
    }

    /// Moves what has ended to the pool.
    pub fn sweep(&mut self, clock: &Clock) {
        self.pool.extend(self.active.extract_if(.., |instance| instance.has_ended(clock)));
    }
}
