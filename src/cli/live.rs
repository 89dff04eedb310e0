//! The asks and probes of `check`, and the consent that each needs.

use std::io::{IsTerminal, Write, stderr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Context, Failure};
use crate::base::i18n::Message;
use crate::base::text::bar;
use crate::inspection::live::{Examples, ProbePlan, Prober, choose, may_ask, plan_asks, run_asks};
use crate::judge::analysis::Analyser;
use crate::judge::rules::evidence::Probes;
use crate::judge::rules::{Evidence, Selection};
use crate::msg;
use crate::protocol::wire::Remark;
use crate::sources::session::Session;
use crate::system::history::Recorder;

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
    /// A snapshot or a recording can be sent nothing.
    pub fn refuse_offline(&self) -> Result<(), Message> {
        match self.ask || !self.probe.is_empty() {
            true => Err(msg!("probe-needs-server")),
            false => Ok(()),
        }
    }

    /// Fills the slots for probes and asks. `session` is replaced if a probe ends it.
    pub async fn gather(
        &self,
        session: &mut Session,
        selection: &Selection,
        evidence: &mut Evidence,
        analyser: &mut Analyser,
        context: &Context,
    ) -> Result<(), Failure> {
        analyser.catch_up(evidence, &context.wire);
        // Probes come first, so that the second listing shows what their calls changed.
        if !self.probe.is_empty() {
            evidence.probes = Some(Arc::new(
                self.probe(session, evidence, analyser, context).await?,
            ));
        }
        let told = (self.ask || self.passive).then_some(self.ask);
        if may_ask(session.connector().target(), told) {
            let is_wanted = |id: &str| selection.rules().any(|rule| rule.id == id);
            let plan = plan_asks(&evidence.catalog, session.connector(), is_wanted);
            let progress = Progress::new(msg!("ask-progress"), plan.len(), context);
            let asks = run_asks(session, &plan, &|| progress.advance()).await;
            (context.wire).remark(Remark::of_asks(&asks, selection, &context.wire));
            evidence.asks = Some(Arc::new(asks));
        }
        Ok(())
    }

    async fn probe(
        &self,
        session: &mut Session,
        evidence: &Evidence,
        analyser: &mut Analyser,
        context: &Context,
    ) -> Result<Probes, Failure> {
        let chosen = choose(evidence, &self.probe)?;
        if let Some(first) = chosen.left_out.first() {
            let tools: Vec<_> = chosen.left_out.iter().take(NAMES_SHOWN).collect();
            context.warn(&msg!(
                "probe-left-out",
                count = chosen.left_out.len(),
                tools = tools,
                first = first
            ));
        }
        let (target, masker) = (session.connector().target(), context.wire.masker().clone());
        let recorder = Recorder::new(target, &context.settings, context.home.as_ref(), masker);
        recorder.check()?;
        let examples = Examples::new(recorder.saved_arguments());
        let tools = chosen
            .tools
            .iter()
            .filter_map(|it| evidence.catalog.tools.entries.get(*it));
        let plans: Vec<_> = tools
            .map(|tool| ProbePlan::new(evidence, tool, &examples))
            .collect();
        if !plans.is_empty() {
            context.note(&msg!("probe-really-runs", count = plans.len()));
        }

        let record = |sent, outcome: &_| {
            for problem in recorder.record(sent, outcome).problems {
                context.warn(&problem);
            }
        };
        let progress = Progress::new(msg!("probe-progress"), plans.len(), context);
        let mut prober = Prober::new(session.clone(), recorder.audit_log(), &record);
        let mut probes = Probes::default();
        for plan in &plans {
            probes.extend(prober.probe(plan).await);
            if let Some(failure) = prober.audit_failure() {
                return Err(failure.clone().into());
            }
            analyser.catch_up(evidence, &context.wire);
            progress.advance();
        }
        *session = prober.finish().await.session;
        Ok(probes)
    }
}

/// One line of stderr, drawn only on a terminal and wiped at the end.
struct Progress {
    label: Option<String>,
    done: AtomicUsize,
    total: usize,
}

impl Progress {
    fn new(label: Message, total: usize, context: &Context) -> Self {
        let label = (stderr().is_terminal() && total > 0).then(|| context.locale.say(&label));
        let progress = Self {
            label,
            done: AtomicUsize::new(0),
            total,
        };
        progress.draw(0);
        progress
    }

    fn advance(&self) {
        self.draw(self.done.fetch_add(1, Ordering::Relaxed) + 1);
    }

    fn draw(&self, done: usize) {
        if let Some(label) = &self.label {
            let (bar, total) = (bar(done, self.total, BAR_COLUMNS), self.total);
            let _ = write!(stderr(), "\r{label} {bar:BAR_COLUMNS$} {done}/{total}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.label.is_some() {
            let _ = write!(stderr(), "\r\x1b[K");
        }
    }
}
