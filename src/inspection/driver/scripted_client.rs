//! Plays a client of the demo through a real tap, for a first look with no client at hand.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::base::i18n::Message;
use crate::inspection::fault::Fault;
use crate::protocol::wire::WireLog;
use crate::sources::session::{Connector, Options, Request, Session};
use crate::system::config::source;
use crate::system::storage::Home;

const SCRIPT: &str = include_str!("scripted_client.json");
const BETWEEN_CALLS: Duration = Duration::from_millis(1_200);
const PATIENCE: Duration = Duration::from_secs(6);
const HURRIED_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
struct ScriptedCall {
    tool: String,
    arguments: Value,
    #[serde(default)]
    gives_up: bool,
}

pub(super) struct ScriptedClient {
    connector: Connector,
    session: Session,
    /// The tap records in this folder, and so leaves nothing among the operator's own taps.
    folder: TempDir,
}

impl ScriptedClient {
    pub async fn start(tap: &str) -> Result<Self, Fault> {
        let folder = TempDir::new().map_err(|error| Message::from(&error))?;
        let target = source::demo_behind_tap(tap, folder.path())?;
        let (connector, _) = Connector::new(target, Options::default(), WireLog::new());
        Ok(Self {
            session: connector.connect().await?,
            connector,
            folder,
        })
    }

    pub fn home(&self) -> Home {
        Home::at(self.folder.path())
    }

    /// Makes the calls at the pace of a model, for someone who watches.
    pub async fn play(&self) -> Result<(), Fault> {
        self.make_calls(BETWEEN_CALLS, PATIENCE).await
    }

    /// Makes the calls with no pause and closes, for a command that reads the tap once it has ended.
    pub async fn play_to_the_end(&self) -> Result<(), Fault> {
        self.make_calls(Duration::ZERO, HURRIED_PATIENCE).await?;
        self.session.close().await;
        self.connector.processes_ended().await;
        Ok(())
    }

    async fn make_calls(&self, pause: Duration, patience: Duration) -> Result<(), Fault> {
        self.session.catalog().await?;
        let script: Vec<ScriptedCall> = serde_json::from_str(SCRIPT).unwrap_or_default();
        for call in script {
            let cancel = async {
                match call.gives_up {
                    true => tokio::time::sleep(patience).await,
                    false => std::future::pending().await,
                }
            };
            let request = Request::call(&call.tool, call.arguments.clone());
            self.session.request_with(request, |_| {}, cancel).await;
            tokio::time::sleep(pause).await;
        }
        Ok(())
    }
}
