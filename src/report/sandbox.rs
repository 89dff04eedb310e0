//! What a confined server did, for every format of the report.

use serde::Serialize;

use super::Report;
use crate::base::text::Paint;
use crate::msg;
use crate::protocol::wire::ledger::{Ledger, Period};
use crate::protocol::wire::sandbox::{Acts, confinement_message};
use crate::protocol::wire::stored::{StoredActs, StoredAllowances};

/// The most acts of one period that a page for people lists. JSON has them all.
const MOST_SHOWN: usize = 12;

/// What a confined server did, already worded.
pub(super) struct SandboxAccount {
    pub title: String,
    pub confinement: String,
    /// Each period's title and lines.
    pub periods: Vec<(String, Vec<String>)>,
}

#[derive(Serialize)]
pub(super) struct SandboxJson {
    allowed: StoredAllowances,
    periods: Vec<PeriodJson>,
}

#[derive(Serialize)]
struct PeriodJson {
    during: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(flatten)]
    acts: StoredActs,
}

impl SandboxAccount {
    pub fn text(&self, paint: Paint) -> String {
        let confinement = paint.dim(format!("· {}", self.confinement));
        let mut out = vec![format!("{} {confinement}", paint.strong(&self.title))];
        for (title, lines) in &self.periods {
            out.push(format!("  {title}"));
            out.extend(lines.iter().map(|line| format!("    {line}")));
        }
        out.join("\n")
    }
}

impl Report<'_> {
    /// `None` where the server was not confined.
    pub(super) fn sandbox_account(&self) -> Option<SandboxAccount> {
        let ledger = Ledger::of_log(self.log);
        let lines = |acts: &Acts| {
            let shown = acts.gravest_first().into_iter().take(MOST_SHOWN);
            let more = acts.acts.len().saturating_sub(MOST_SHOWN);
            let lines = (shown.map(|act| (act.symbol(), act.message())))
                .chain((more > 0).then(|| (" ", msg!("report-more", count = more))))
                .chain(acts.caveats().map(|caveat| ("?", caveat)))
                .chain(acts.is_empty().then(|| ("–", msg!("sandbox-nothing"))));
            lines
                .map(|(symbol, text)| format!("{symbol} {}", self.say(&text)))
                .collect()
        };
        let periods = ledger
            .periods
            .iter()
            .map(|(period, acts)| (self.say(&period.title()), lines(acts)));
        Some(SandboxAccount {
            title: self.say(&msg!("sandbox-title")),
            confinement: self.say(&confinement_message(ledger.allowed.as_ref()?)),
            periods: periods.collect(),
        })
    }

    pub(super) fn sandbox_json(&self) -> Option<SandboxJson> {
        let ledger = Ledger::of_log(self.log);
        let period = |(period, acts): (Period, Acts)| {
            let (during, name) = match period {
                Period::StartUp => ("start-up", None),
                Period::Call(name) => ("call", Some(name)),
                Period::Request(name) => ("request", Some(name)),
                Period::Idle => ("idle", None),
            };
            let name = name.map(|it| self.masked(&it));
            PeriodJson {
                during,
                name,
                acts: acts.into(),
            }
        };
        Some(SandboxJson {
            allowed: ledger.allowed?.into(),
            periods: ledger.periods.into_iter().map(period).collect(),
        })
    }
}
