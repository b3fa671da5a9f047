//! Work that runs in the background.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Waker;

#[derive(Debug, Default)]
pub(crate) struct Progress {
    thousandths: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// An error says that nobody wants the result any more.
    pub fn report(&self, share: f64) -> Result<(), String> {
        self.thousandths.store((share * 1000.0) as u32, Ordering::Relaxed);
        if self.is_cancelled.load(Ordering::Relaxed) { Err("cancelled".to_owned()) } else { Ok(()) }
    }
}

/// A result of any type, so that the channel and the thread are compiled once and not for each job.
type Boxed = Result<Box<dyn Any + Send>, String>;

/// Dropping it cancels the work.
#[derive(Debug)]
pub(crate) struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<Boxed>,
    kind: PhantomData<fn() -> T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: &Waker, work: impl FnOnce(&Progress) -> Result<T, String> + Send + 'static) -> Self {
        Self::run(true, waker, work)
    }

    /// Work that is not slow is done here and now, so that its result shows in the same frame.
    pub fn run(
        is_slow: bool,
        waker: &Waker,
        work: impl FnOnce(&Progress) -> Result<T, String> + Send + 'static,
    ) -> Self {
        let ((sender, result), progress) = (mpsc::channel::<Boxed>(), Arc::<Progress>::default());
        let (shared, waker) = (Arc::clone(&progress), is_slow.then(|| waker.clone()));
        let task: Box<dyn FnOnce() + Send> = Box::new(move || {
            let _ = sender.send(work(&shared).map(|result| Box::new(result) as Box<dyn Any + Send>));
            waker.into_iter().for_each(Waker::wake);
        });
        if is_slow {
            // If the thread cannot start, the channel closes, which `poll` reports.
            let _ = std::thread::Builder::new().spawn(task);
        } else {
            task();
        }
        Self { progress, result, kind: PhantomData }
    }

    /// The result, once.
    pub fn poll(&self) -> Option<Result<T, String>> {
        let stopped = || "the work stopped unexpectedly; try again".to_owned();
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(stopped())),
            Ok(result) => Some(result.and_then(|result| Ok(*result.downcast().map_err(|_| stopped())?))),
        }
    }

    pub fn wait(&self) {
        let _ = self.result.recv();
    }

    pub fn share(&self) -> f32 {
        self.progress.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// The result for the latest question. The last one stays on show while the next is worked out, and only
/// one job runs at a time, so a drag cannot pile them up.
#[derive(Debug)]
pub(crate) struct Latest<Q, T> {
    asked: Option<Q>,
    job: Option<Job<T>>,
    pub result: Option<Result<T, String>>,
}

impl<Q, T> Default for Latest<Q, T> {
    fn default() -> Self {
        Self { asked: None, job: None, result: None }
    }
}

impl<Q: PartialEq + Clone + Send + 'static, T: Send + 'static> Latest<Q, T> {
    pub fn found(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// Says whether the result answers this very question.
    pub fn ask(
        &mut self,
        waker: &Waker,
        question: &Q,
        work: impl FnOnce(Q, &Progress) -> Result<T, String> + Send + 'static,
    ) -> bool {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            (self.result, self.job) = (Some(result), None);
        }
        if self.job.is_none() && self.asked.as_ref() != Some(question) {
            let own = self.asked.insert(question.clone()).clone();
            self.job = Some(Job::start(waker, move |progress| work(own, progress)));
        }
        self.job.is_none()
    }
}
