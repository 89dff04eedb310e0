//! The asks and probes of `check`, and the consent that each needs.

use std::io::{IsTerminal, Write, stderr};

use super::{CommandFailure, Context, connect};
use crate::base::i18n::Message;
use crate::base::text::bar;
use crate::inspection::live::{choose, may_ask};
use crate::inspection::{GatheringRun, Headless};
use crate::msg;

const BAR_COLUMNS: usize = 20;
const NAMES_SHOWN: usize = 20;

#[derive(Debug, clap::Args)]
pub struct LiveArgs {
    #[arg(long, conflicts_with = "passive")]
    ask: bool,
    #[arg(long)]
    passive: bool,
    #[arg(long, value_name = "glob")]
    probe: Vec<String>,
}

impl LiveArgs {
    pub fn probes(&self) -> bool {
        !self.probe.is_empty()
    }

    /// Refuses `--ask` and `--probe`, since nothing can be sent to a snapshot or a recording.
    pub fn refuse_offline(&self) -> Result<(), Message> {
        match self.ask || !self.probe.is_empty() {
            true => Err(msg!("probe-needs-server")),
            false => Ok(()),
        }
    }

    pub async fn gather(
        &self,
        headless: &mut Headless,
        context: &Context,
    ) -> Result<(), CommandFailure> {
        // Probes come first, so that the second listing shows what their calls changed.
        if !self.probe.is_empty() {
            self.probe(headless, context).await?;
        }
        let told = (self.ask || self.passive).then_some(self.ask);
        if may_ask(connect::session_of(headless)?.connector().target(), told) {
            headless.inspection.plan_asks();
            connect::settle(headless, context).await?;
            headless.inspection.ask();
            run_with_bar(headless, &msg!("ask-progress"), context).await?;
        }
        Ok(())
    }

    async fn probe(
        &self,
        headless: &mut Headless,
        context: &Context,
    ) -> Result<(), CommandFailure> {
        let evidence = headless.inspection.evidence.clone();
        let chosen = choose(&evidence, &self.probe)?;
        if let Some(first) = chosen.left_out.first() {
            let tools: Vec<_> = chosen.left_out.iter().take(NAMES_SHOWN).collect();
            context.warn(&msg!(
                "probe-left-out",
                count = chosen.left_out.len(),
                tools = tools,
                first = first
            ));
        }
        headless.inspection.prepare_probes();
        connect::settle(headless, context).await?;
        if !chosen.tools.is_empty() {
            context.note(&msg!("probe-really-runs", count = chosen.tools.len()));
        }
        headless.inspection.probe(evidence, chosen.tools);
        run_with_bar(headless, &msg!("probe-progress"), context).await
    }
}

/// The bar takes one line of stderr. It is drawn only on a terminal, and wiped at the end.
async fn run_with_bar(
    headless: &mut Headless,
    label: &Message,
    context: &Context,
) -> Result<(), CommandFailure> {
    let run = headless.inspection.gathering.run;
    if !stderr().is_terminal() || run.is_none_or(|run| run.total == 0) {
        return connect::settle(headless, context).await;
    }
    let label = context.locale.say(label);
    let ended = connect::settle_showing(headless, context, |inspection| {
        if let Some(GatheringRun { done, total }) = inspection.gathering.run {
            let bar = bar(done, total, BAR_COLUMNS);
            let _ = write!(stderr(), "\r{label} {bar:BAR_COLUMNS$} {done}/{total}");
        }
    })
    .await;
    let _ = write!(stderr(), "\r\x1b[K");
    ended
}
