//! Reads frames in place of a server: those of a file, or those of a tap as they come.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::Driver;
use super::scripted_client::ScriptedClient;
use crate::base::i18n::Message;
use crate::inspection::messages::LinkNews;
use crate::inspection::reading::{self, FrameJudge, ReadSoFar, ReadingPlan, TapFollower};
use crate::judge::rules::Evidence;
use crate::msg;
use crate::system::config::TapSource;
use crate::system::taps::TapStore;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Tells a reader's thread whether its attempt is still wanted. Nothing is ever sent: the sender is
/// dropped with the attempt.
struct StillWanted(Receiver<()>);

impl Driver {
    pub(super) fn read_file(&mut self, attempt: u64, path: PathBuf, brought: Evidence) {
        let (report, log) = (self.reporter(attempt), self.wire.clone());
        let (handover, plan) = (self.link.hand_over(), self.reading_plan(brought));
        let on_a_thread = self.reader_thread.clone();
        self.link.tasks.spawn(async move {
            handover.await;
            let read = move |wanted: StillWanted| {
                report(news_of(reading::read_file(&path, log, plan, || {
                    wanted.is_still()
                })));
            };
            on_a_thread.run(read).await;
        });
    }

    pub(super) fn read_tap(&mut self, attempt: u64, tap: TapSource, brought: Evidence) {
        let (report, log) = (self.reporter(attempt), self.wire.clone());
        let (handover, plan) = (self.link.hand_over(), self.reading_plan(brought));
        let (on_a_thread, follows) = (self.reader_thread.clone(), self.plan.stays_current);
        let (home, audit_log) = (
            self.setup.home.clone(),
            self.setup.settings.audit_log.clone(),
        );
        let reader_report = report.clone();
        let read = async move {
            handover.await;
            let client = match tap.is_scripted {
                true => Some(ScriptedClient::start(&tap.name).await?),
                false => None,
            };
            let home = client.as_ref().map(ScriptedClient::home).or(home);
            let store = TapStore::of(&home.ok_or_else(|| msg!("following-no-home"))?);
            let follower = TapFollower::new(store, &tap.name, log, plan, audit_log);
            let reading = on_a_thread.run(move |wanted| match follows {
                true => follow(follower, &wanted, reader_report),
                false => reader_report(news_of(follower.read_once())),
            });
            match &client {
                Some(client) if follows => return tokio::join!(client.play(), reading).0,
                Some(client) => client.play_to_the_end().await?,
                None => {}
            }
            reading.await;
            Ok(())
        };
        self.link.tasks.spawn(async move {
            if let Err(fault) = read.await {
                report(LinkNews::Failed(fault));
            }
        });
    }

    fn reading_plan(&self, brought: Evidence) -> ReadingPlan {
        let analyser = self.analyst.as_ref().map(|it| it.analyser.clone());
        ReadingPlan {
            tokenizer: self.setup.settings.tokenizer,
            keeps_calls: self.plan.stays_current,
            judge: analyser.map(|analyser| FrameJudge::new(analyser, brought)),
        }
    }
}

/// Runs one reader at a time, since they share the log and the analyser.
#[derive(Clone, Default)]
pub(super) struct ReaderThread(Arc<std::sync::Mutex<()>>);

impl ReaderThread {
    /// Dropping the future tells `read` to stop.
    async fn run(self, read: impl FnOnce(StillWanted) + Send + 'static) {
        let (_attempt, wanted) = mpsc::channel();
        let in_turn = move || {
            let _turn = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            read(StillWanted(wanted));
        };
        let _ = tokio::task::spawn_blocking(in_turn).await;
    }
}

impl StillWanted {
    fn is_still(&self) -> bool {
        self.0.try_recv() == Err(TryRecvError::Empty)
    }

    fn is_still_after(&self, pause: Duration) -> bool {
        self.0.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
    }
}

fn follow(mut follower: TapFollower, wanted: &StillWanted, report: impl Fn(LinkNews)) {
    loop {
        let read = follower.poll().transpose();
        let has_failed = matches!(read, Some(Err(_)));
        read.into_iter().map(news_of).for_each(&report);
        if has_failed || !wanted.is_still_after(BETWEEN_LOOKS) {
            return;
        }
    }
}

fn news_of(read: Result<ReadSoFar, Message>) -> LinkNews {
    match read {
        Ok(read) => LinkNews::Read(Box::new(read)),
        Err(problem) => LinkNews::Failed(problem.into()),
    }
}
