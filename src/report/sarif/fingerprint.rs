//! The fingerprint that makes a finding the same alert from one run to the next.
//!
//! It covers the finding's rule, server, tool, place and subject. It leaves out the language, line, frame and figures,
//! the server's version and the order of the tools.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use crate::base::i18n::{Argument, Message};
use crate::judge::rules::PlacedFinding;
use crate::report::Report;

/// How often each identity has come, so that findings that are alike stay distinct.
#[derive(Default)]
pub struct Fingerprints(HashMap<String, usize>);

impl Fingerprints {
    pub fn next(&mut self, report: &Report, found: &PlacedFinding) -> String {
        let tool = found.tool.and_then(|index| report.tool_name(index));
        let mut parts = [
            Some(found.rule.id),
            report.evidence.server().name(),
            tool,
            found.pointer.as_deref(),
            found.file.as_ref().map(|file| file.path.as_str()),
            Some(&*found.message.id),
        ]
        .map(|part| part.unwrap_or_default().to_owned())
        .to_vec();
        // What a finding quotes from a frame may differ on every run.
        if found.frame.is_none() {
            add_subjects(&found.message, report, &mut parts);
        }
        let identity = format!("{:.16}", format!("{:x}", Sha256::digest(parts.join("\0"))));
        let count = self.0.entry(identity.clone()).or_default();
        *count += 1;
        format!("{identity}:{count}")
    }
}

fn add_subjects(message: &Message, report: &Report, parts: &mut Vec<String>) {
    for (_, argument) in &message.arguments {
        add_subject(argument, report, parts);
    }
}

fn add_subject(argument: &Argument, report: &Report, parts: &mut Vec<String>) {
    match argument {
        // Digits are dropped, since ports, line numbers and versions are passed as text and may change.
        Argument::Text(text) => parts.push(report.masked(text).replace(char::is_numeric, "")),
        Argument::Message(message) => add_subjects(message, report, parts),
        // A list is left out, since it shrinks as the finding is mended bit by bit.
        Argument::List(_) | Argument::Count(_) | Argument::Tenths(_) | Argument::Worded(_) => {}
    }
}
