//! An inspection and its driver, run by a command with no screen.

use tokio::sync::mpsc::{self, UnboundedReceiver};

use super::driver::{Driver, DriverSetup};
use super::messages::{Development, News};
use super::model::Inspection;

pub struct Headless {
    pub inspection: Inspection,
    pub driver: Driver,
    arrivals: UnboundedReceiver<News>,
}

impl Headless {
    pub fn new(inspection: Inspection, setup: DriverSetup) -> Self {
        let (news, arrivals) = mpsc::unbounded_channel();
        Self {
            driver: Driver::new(&inspection, setup, move |it| drop(news.send(it))),
            inspection,
            arrivals,
        }
    }

    /// Does the work that the inspection asks for, until it has something to tell. `None` once
    /// nothing more is awaited.
    pub async fn next(&mut self) -> Option<Development> {
        loop {
            for work in self.inspection.take_work() {
                self.driver.execute(work);
            }
            let development = self.inspection.next_development();
            if development.is_some() || !self.inspection.is_busy() {
                return development;
            }
            self.inspection.take(self.arrivals.recv().await?);
        }
    }
}
