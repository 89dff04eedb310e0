//! What a check of a set-up answers.

use super::FileLine;
use super::evidence::{MemberEvidence, MemberTool};
use crate::base::i18n::Message;

pub enum SetupOutcome {
    /// The findings. The rule holds if there is none and every server has been listed.
    Checked(Vec<SetupFinding>),
    Absent(Message),
    Unjudged(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetupFinding {
    pub message: Message,
    /// The names of the entries concerned.
    pub servers: Vec<String>,
    pub tools: Vec<String>,
    /// Where the first server's entry is in its config file.
    pub file: Option<FileLine>,
    /// The reason given for waiving the finding, if it is waived.
    pub waiver: Option<String>,
}

impl SetupFinding {
    pub(super) fn new<'a>(
        message: Message,
        members: impl IntoIterator<Item = &'a MemberEvidence>,
    ) -> Self {
        let (mut servers, mut file) = (Vec::new(), None);
        for member in members {
            file = file.or_else(|| member.place());
            if !servers.contains(&member.entry) {
                servers.push(member.entry.clone());
            }
        }
        Self {
            message,
            servers,
            tools: Vec::new(),
            file,
            waiver: None,
        }
    }

    pub(super) fn about_tools(message: Message, tools: &[MemberTool]) -> Self {
        Self {
            tools: tools.iter().map(|tool| tool.name.to_owned()).collect(),
            ..Self::new(message, tools.iter().map(|tool| tool.member))
        }
    }
}
