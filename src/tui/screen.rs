//! Which screens there are, and the title and tab of each.

use crate::base::i18n::Message;
use crate::msg;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Tools,
    Rules,
    Cost,
    History,
    Wire,
    Resources,
    Prompts,
    Server,
    Clients,
    Try,
    Call,
    Picker,
    Setup,
    Presentation,
}

impl Screen {
    pub const TABS: [Self; 10] = [
        Self::Tools,
        Self::Rules,
        Self::Cost,
        Self::History,
        Self::Wire,
        Self::Resources,
        Self::Prompts,
        Self::Server,
        Self::Clients,
        Self::Try,
    ];

    /// The screen's position among the tabs. The call screen counts as the Tools tab.
    pub fn tab(self) -> Option<usize> {
        let shown = if self == Self::Call {
            Self::Tools
        } else {
            self
        };
        Self::TABS.iter().position(|tab| *tab == shown)
    }

    /// Whether the chosen client applies to this screen, if only to its header.
    pub fn follows_client(self) -> bool {
        self.tab().is_some()
    }

    /// The title for a tab bar that has no room for the whole ones.
    pub fn short_title(self) -> Message {
        match self {
            Self::History => msg!("screen-history-short"),
            Self::Resources => msg!("screen-resources-short"),
            _ => self.title(),
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Tools | Self::Call => msg!("screen-tools"),
            Self::Rules => msg!("screen-rules"),
            Self::Cost => msg!("screen-cost"),
            Self::History => msg!("screen-history"),
            Self::Wire => msg!("screen-wire"),
            Self::Resources => msg!("screen-resources"),
            Self::Prompts => msg!("screen-prompts"),
            Self::Server => msg!("screen-server"),
            Self::Clients => msg!("screen-clients"),
            Self::Try => msg!("screen-try"),
            Self::Setup => msg!("screen-setup"),
            Self::Picker => msg!("screen-picker"),
            Self::Presentation => msg!("screen-presentation"),
        }
    }
}
