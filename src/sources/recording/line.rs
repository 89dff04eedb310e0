//! The lines of a recording.

use std::borrow::Cow;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::base::text;
use crate::protocol::catalog::snapshot::{FORMAT, FileKind};
use crate::protocol::wire::stored::{
    StoredDirection, StoredFlaw, StoredHttp, StoredKind, StoredOrigin, StoredPairing,
};
use crate::protocol::wire::{Activity, Frame, Kind};
use crate::system::taps::TapHeader;

#[derive(Serialize)]
pub(super) struct RecordingHeader {
    format: u32,
    kind: FileKind,
    program: &'static str,
}

pub(super) const HEADER: RecordingHeader = RecordingHeader {
    format: FORMAT,
    kind: FileKind::Recording,
    program: concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION")),
};

/// The first line of a tap's recording.
pub(super) fn tap_header_line(tap: &TapHeader) -> String {
    #[derive(Serialize)]
    struct WithTap<'a> {
        #[serde(flatten)]
        header: RecordingHeader,
        tap: &'a TapHeader,
    }
    let header = HEADER;
    // Serializing fails only on a folder whose name is not UTF-8, and a tap leaves such a folder out.
    let json = serde_json::to_string(&WithTap { header, tap }).unwrap_or_default();
    format!("{}\n", text::inert_json(&json))
}

pub(super) fn write_frame_line(to: &mut Vec<u8>, frame: &Frame) {
    // Serializing a `FrameLine` cannot fail, nor can writing to a vector.
    let _ = text::write_json_line(to, &FrameLine::of(frame));
}

pub(super) enum RecordedLine<'a> {
    Frame(FrameLine<'a>),
    Remark(Activity),
}

impl RecordedLine<'_> {
    pub fn parse(line: &str) -> serde_json::Result<Self> {
        match serde_json::from_str(line) {
            Err(_) if line.contains(r#""remark""#) => {
                serde_json::from_str(line).map(|line: RemarkLine| Self::Remark(line.remark))
            }
            frame => frame.map(Self::Frame),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct RemarkLine {
    pub remark: Activity,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FrameLine<'a> {
    pub number: u64,
    time: DateTime<Utc>,
    connection: u32,
    origin: StoredOrigin,
    direction: StoredDirection,
    kind: StoredKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    subject: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answers: Option<StoredPairing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flaws: Vec<StoredFlaw>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    http: Option<StoredHttp>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    masked: bool,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    text: Cow<'a, str>,
    /// In place of `text`, for bytes that are not UTF-8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
}

impl<'a> FrameLine<'a> {
    pub fn of(frame: &'a Frame) -> Self {
        let text = str::from_utf8(&frame.bytes);
        Self {
            number: frame.number,
            time: frame.time,
            connection: frame.connection,
            origin: frame.origin.into(),
            direction: frame.direction.into(),
            kind: frame.kind.clone().into(),
            method: frame.method.clone(),
            subject: frame.subject.clone(),
            answers: frame.answers.map(Into::into),
            flaws: frame.flaws.iter().map(|flaw| (*flaw).into()).collect(),
            http: frame.http.as_deref().map(|http| http.clone().into()),
            masked: frame.masked,
            base64: text.is_err().then(|| STANDARD.encode(&frame.bytes)),
            text: text.unwrap_or_default().into(),
        }
    }

    /// `None` if its base64 is damaged.
    pub fn into_frame(self) -> Option<Frame> {
        let bytes = match self.base64 {
            Some(encoded) => STANDARD.decode(encoded).ok()?,
            None => self.text.into_owned().into_bytes(),
        };
        let (kind, direction) = (self.kind.into(), self.direction.into());
        let read = match kind {
            Kind::Request | Kind::Result | Kind::Error => Frame::message(direction, bytes),
            _ => Frame::new(direction, Kind::Stray, bytes),
        };
        Some(Frame {
            time: self.time,
            connection: self.connection,
            origin: self.origin.into(),
            kind,
            method: self.method,
            subject: self.subject,
            answers: self.answers.map(Into::into),
            flaws: self.flaws.into_iter().map(Into::into).collect(),
            http: self.http.map(|http| Arc::new(http.into())),
            masked: self.masked,
            ..read
        })
    }
}
