//! A login that waits for the operator, who may paste the address that the browser ended on.

use tokio::sync::mpsc;
use url::Url;

use crate::base::i18n::Message;
use crate::msg;

/// A login that waits for the operator.
#[derive(Clone, Debug)]
pub struct LoginPrompt {
    /// The authorization address, to be shown whole and then opened in a browser. Always http or https.
    pub url: Url,
    /// Carries the address that the browser ended on, or `None` to cancel the login.
    returned: mpsc::Sender<Option<Url>>,
}

impl LoginPrompt {
    /// A prompt, and the channel on which its answer comes.
    pub(super) fn new(url: Url) -> (Self, mpsc::Receiver<Option<Url>>) {
        let (returned, answers) = mpsc::channel(1);
        (Self { url, returned }, answers)
    }

    /// A prompt that no login waits on, for showing the dialog without a server.
    pub fn detached(url: Url) -> Self {
        Self::new(url).0
    }

    /// Takes the address that the browser ended on. After an error, the login still waits.
    pub fn paste(&self, address: &str) -> Result<(), Message> {
        let address = Url::parse(address.trim()).map_err(|_| msg!("login-paste-not-address"))?;
        if parameter(&address, "code")
            .or(parameter(&address, "error"))
            .is_none()
        {
            return Err(msg!("login-paste-no-code"));
        }
        if parameter(&address, "state") != parameter(&self.url, "state") {
            return Err(msg!("login-paste-other-login"));
        }
        // A full channel holds an answer already.
        let _ = self.returned.try_send(Some(address));
        Ok(())
    }

    pub fn cancel(&self) {
        let _ = self.returned.try_send(None);
    }
}

impl PartialEq for LoginPrompt {
    fn eq(&self, other: &Self) -> bool {
        self.url == other.url
    }
}

pub(super) fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs()
        .find(|(key, _)| key == name)
        .map(|(_, value)| value.into_owned())
}
