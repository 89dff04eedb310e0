//! The sandbox's flags, and what a confined server did during a command.

use std::env;

use super::Context;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::ledger::{Ledger, Period};
use crate::protocol::wire::sandbox::{Allowance, Deed};
use crate::system::sandbox::{rehearse, settled};
use crate::system::target::Command;

const MOST_TOLD: usize = 12;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct SandboxFlags {
    #[arg(long)]
    sandbox: bool,
    #[arg(long, value_name = "path")]
    allow_read: Vec<String>,
    #[arg(long, value_name = "path")]
    allow_write: Vec<String>,
    #[arg(long, value_name = "host")]
    allow_net: Vec<String>,
}

impl SandboxFlags {
    /// The first sandbox flag that was given.
    pub fn given(&self) -> Option<&'static str> {
        let first = self.allowances().next().map(|it| it.flag());
        self.sandbox.then_some("--sandbox").or(first)
    }

    /// Confines the command. The flags replace whatever a config file allows its server.
    pub fn apply(&self, command: &mut Command) -> Result<(), Message> {
        match self.given() {
            None => Ok(()),
            Some(flag) if !self.sandbox => Err(msg!("sandbox-flag-alone", flag = flag)),
            Some(_) => {
                let folder = env::current_dir().unwrap_or_default();
                let allowed = self.allowances().map(|it| settled(it, &folder));
                allowed
                    .collect::<Result<_, _>>()
                    .map(|it| command.confine(it))
            }
        }
    }

    /// Fails early if the sandbox cannot be enforced. Left until a start, the failure would be blamed on each server.
    pub fn check(&self) -> Result<(), Message> {
        self.rehearsed().map(drop)
    }

    /// The sandbox's allowances, with absolute paths, once a trial run has shown that they can be enforced.
    pub fn rehearsed(&self) -> Result<Option<Vec<Allowance>>, Message> {
        let mut command = Command::default();
        self.apply(&mut command)?;
        command.sandbox.as_deref().map_or(Ok(()), rehearse)?;
        Ok(command.sandbox)
    }

    fn allowances(&self) -> impl Iterator<Item = Allowance> {
        let read = self.allow_read.iter().cloned().map(Allowance::Read);
        let write = self.allow_write.iter().cloned().map(Allowance::Write);
        read.chain(write)
            .chain(self.allow_net.iter().cloned().map(Allowance::Net))
    }
}

/// Prints what a confined server did, on stderr so that the result stays as served. Programs that
/// ran at start-up are left out, since they are only the server's runtime.
pub fn tell_acts(context: &Context) {
    for (period, acts) in Ledger::of_log(&context.wire).periods {
        let mut told = acts.gravest_first();
        told.retain(|act| period != Period::StartUp || act.refused || act.deed != Deed::Run);
        if told.is_empty() {
            continue;
        }
        context.note(&msg!("sandbox-heading", period = period.title()));
        let line = |symbol: &str, text: Message| {
            context.note(&msg!(
                "sandbox-line",
                symbol = format!("  {symbol}"),
                text = text
            ))
        };
        told.iter()
            .take(MOST_TOLD)
            .for_each(|act| line(act.symbol(), act.message()));
        if let Some(more @ 1..) = told.len().checked_sub(MOST_TOLD) {
            line(" ", msg!("report-more", count = more));
        }
        acts.caveats().for_each(|caveat| line("?", caveat));
    }
}
