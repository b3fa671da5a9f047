//! Samples for a graph: taken in the same frame if that is quick, and otherwise in the background.

use std::sync::Arc;
use std::task::Waker;

use crate::analysis::drawing_steps;
use crate::editor::services::job::Job;
use crate::preview::{Budget, Scenario};

const IN_THE_FRAME: Budget = Budget::milliseconds(20);
/// For the samples themselves. Where they cost more, fewer are taken.
const BESIDE_THE_WINDOW: Budget = Budget::milliseconds(700);

pub(crate) type Samples<T> = Arc<[(f64, T)]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Question {
    /// Changes with what the preview shows.
    pub revision: u64,
    /// That change took a job to work out, so its first samples would be slow too.
    pub is_slow: bool,
    pub span: [f64; 2],
    pub count: usize,
    /// Of the fastest wave, in hertz.
    pub top_frequency: f64,
}

impl Question {
    fn times(&self) -> impl Iterator<Item = f64> + use<> {
        let [start, end] = self.span;
        drawing_steps(self.count, self.top_frequency * (end - start))
            .map(move |share| start + (end - start) * share)
    }
}

#[derive(Debug)]
pub(super) struct Graph<T> {
    /// None if the scenario's budget runs out.
    sample: fn(&mut Scenario, f64) -> Option<T>,
    asked: Option<Question>,
    samples: Samples<T>,
    job: Option<Job<Samples<T>>>,
}

impl<T: Send + Sync + 'static> Graph<T> {
    pub fn new(sample: fn(&mut Scenario, f64) -> Option<T>) -> Self {
        Self { sample, asked: None, samples: Arc::default(), job: None }
    }

    /// The latest samples, and whether they answer this question. One job runs at a time, so a drag cannot pile them up.
    pub fn ask(&mut self, question: Question, scenario: &mut Scenario, waker: &Waker) -> (Samples<T>, bool) {
        if let Some(outcome) = self.job.as_ref().and_then(Job::poll) {
            (self.samples, self.job) = (outcome.unwrap_or_default(), None);
        }
        if self.job.is_none() && self.asked != Some(question) {
            let is_first = self.asked.replace(question).is_some_and(|old| old.revision != question.revision);
            let sample = self.sample;
            scenario.budget = if is_first && question.is_slow { Budget(0) } else { IN_THE_FRAME };
            match question.times().map(|time| Some((time, sample(scenario, time)?))).collect() {
                Some(samples) => self.samples = samples,
                None => self.job = Some(start(question, scenario.detached(), sample, waker)),
            }
        }
        (Arc::clone(&self.samples), self.job.is_none())
    }
}

fn start<T: Send + Sync + 'static>(
    question: Question,
    mut scenario: Scenario,
    sample: fn(&mut Scenario, f64) -> Option<T>,
    waker: &Waker,
) -> Job<Samples<T>> {
    Job::start(waker, move |progress| {
        let (mut samples, mut credit) = (Vec::<(f64, T)>::new(), 0);
        scenario.budget = Budget::UNLIMITED;
        for time in question.times() {
            progress.report(0.0)?;
            credit += BESIDE_THE_WINDOW.0 / (question.count as i64 + 1);
            if credit > 0 || time == question.span[1] {
                samples.extend(sample(&mut scenario, time).map(|value| (time, value)));
                credit -= scenario.frame_cost();
            }
        }
        Ok(samples.into())
    })
}
