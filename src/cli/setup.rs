//! `--all`: every server of a config or a client, side by side.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use futures::future::join_all;

use super::{
    CommandFailure, Context, Exit, TargetArgs, broken_output, configured, connect, sandbox,
};
use crate::base::i18n::Message;
use crate::inspection::{Headless, Inspection, InspectionPlan};
use crate::judge::rules::Evidence;
use crate::msg;
use crate::protocol::wire::WireLog;
use crate::sources::session::Options;
use crate::system::config::Source;
use crate::system::config::clients::{
    Answers, CLIENTS, Client, ConfigEntry, DeclaredSetup, SetupScope, Surroundings,
};
use crate::system::target::{MemberFlags, Target};

#[derive(Debug, clap::Args)]
pub struct SetupArgs {
    #[arg(long)]
    pub all: bool,
    #[arg(long = "client", id = "setup_client", value_name = "id", value_parser = client(), requires = "all")]
    client: Option<&'static Client>,
}

/// A set-up whose entries are resolved. Nothing is started yet.
pub struct Setup {
    pub declared: DeclaredSetup,
    pub members: Vec<SetupMember>,
    /// The context in which the joint result is written.
    pub context: Context,
    pub options: Options,
}

pub struct SetupMember {
    pub entry: ConfigEntry,
    pub context: Context,
    target: Result<Target, Message>,
}

fn client() -> impl TypedValueParser<Value = &'static Client> {
    PossibleValuesParser::new(CLIENTS.iter().map(|client| client.id))
        .try_map(|id| Client::find(&id).ok_or("client"))
}

impl SetupArgs {
    /// Reads the configs. `for_one` are the command's own flags that `--all` rules out.
    pub fn declared(
        &self,
        target: &TargetArgs,
        for_one: &[(&'static str, bool)],
        context: &Context,
    ) -> Result<DeclaredSetup, Message> {
        target.check_for_setup()?;
        let record = [("--record", context.common.record.is_some())];
        if let Some((flag, _)) = for_one
            .iter()
            .chain(&record)
            .find(|(_, is_given)| *is_given)
        {
            return Err(msg!("setup-flag-for-one", flag = *flag));
        }
        let scope = SetupScope {
            file: target.config.clone(),
            client: self.client,
        };
        DeclaredSetup::find(&scope, &Surroundings::of_this_process())
    }

    /// Wrong flags stop the whole command. A wrong entry is that member's failure alone.
    pub fn resolve(
        &self,
        target: &TargetArgs,
        for_one: &[(&'static str, bool)],
        context: &Context,
    ) -> Result<Setup, Message> {
        let declared = self.declared(target, for_one, context)?;
        let options = target.options(context)?;
        target.sandbox.check()?;
        let logs: Vec<_> = declared.members.iter().map(|_| WireLog::new()).collect();
        let mut context = context.clone();
        let maskers = logs.iter().map(|log| log.masker().clone());
        context.joint_masker.0 = maskers.chain([declared.masker()]).collect();
        let (surroundings, mut answers) = (Surroundings::of_this_process(), Answers::new());
        let mut members = Vec::new();
        for (entry, log) in declared.members.iter().zip(logs) {
            let own = context.about(&entry.name, log);
            // Two files may use one input id for different secrets, so answers are not shared between files.
            if members
                .last()
                .is_some_and(|it: &SetupMember| it.entry.file != entry.file)
            {
                answers.clear();
            }
            configured::answer_inputs(entry, &surroundings, &mut answers, &own)?;
            let mut resolved =
                configured::resolve(entry, &surroundings, &answers, &own).map(|it| it.target);
            if let Ok(resolved) = &mut resolved {
                target.apply(resolved)?;
                resolved.tell(own.wire.masker());
                context.destinations.check_against(Some(resolved))?;
            }
            members.push(SetupMember {
                entry: entry.clone(),
                context: own,
                target: resolved,
            });
        }
        if target.config.is_none() {
            context.note(&msg!(
                "setup-starting",
                count = members.len(),
                files = declared.files()
            ));
        }
        if target.sandbox.given().is_some() {
            (declared.beyond_a_sandbox().iter()).for_each(|it| context.warn(it));
        }
        Ok(Setup {
            declared,
            members,
            context,
            options,
        })
    }
}

impl Setup {
    /// Gets what the plan names from every member at once, and leaves each as soon as it is done.
    pub async fn inspect(&self, plan: &InspectionPlan) -> Vec<Result<Inspection, CommandFailure>> {
        let inspect = async |member: &SetupMember| {
            let mut headless =
                member.begin(plan.clone(), Evidence::default(), self.options.clone())?;
            let settled = connect::settle(&mut headless, &member.context).await;
            headless.driver.close().await;
            settled.map(|()| headless.inspection)
        };
        join_all(self.members.iter().map(inspect)).await
    }
}

impl SetupMember {
    /// Prepares this member's inspection. Logins get no prompt, since one server would hold up all the others.
    pub fn begin(
        &self,
        plan: InspectionPlan,
        evidence: Evidence,
        options: Options,
    ) -> Result<Headless, CommandFailure> {
        let target =
            (self.target.clone()).map_err(|it| CommandFailure::new(Exit::Unreachable, it))?;
        let mut inspection = Inspection::new(plan, evidence, self.context.wire.clone());
        inspection.open(Source::Live(target), self.entry.launch().map(Into::into));
        Ok(Headless::new(
            inspection,
            connect::driver_setup(options, &self.context),
        ))
    }

    /// Prints what this member did in its sandbox and what went wrong, and gives its share of the exit code.
    pub fn conclude(&self, outcome: Result<Exit, &CommandFailure>) -> Exit {
        sandbox::tell_acts(&self.context);
        self.conclude_reported(outcome)
    }

    /// As [`Self::conclude`], for a command whose report already lists the member's sandbox acts.
    pub fn conclude_reported(&self, outcome: Result<Exit, &CommandFailure>) -> Exit {
        let exit = match outcome.unwrap_or_else(|failure| self.context.report(failure)) {
            // `Usage` means that nothing was done, but the other members were started.
            Exit::Usage => Exit::Unreachable,
            exit => exit,
        };
        if exit == Exit::LoginNeeded {
            let name = shell_words::quote(&self.entry.name);
            self.context.note(&msg!("setup-log-in-alone", name = name));
        }
        broken_output::report(Ok(exit), &self.context).unwrap_or(exit)
    }

    /// The masked text of a failure, for this member's `error` in the output.
    pub fn cause(&self, failure: &CommandFailure) -> String {
        self.context.say_masked(&failure.message)
    }
}

/// The one exit code of a set-up.
pub fn gravest(exits: impl IntoIterator<Item = Exit>) -> Exit {
    let exits: Vec<_> = exits.into_iter().collect();
    let order = [
        Exit::FellShort,
        Exit::Unreachable,
        Exit::LoginNeeded,
        Exit::Unjudged,
    ];
    order
        .into_iter()
        .find(|exit| exits.contains(exit))
        .unwrap_or(Exit::Done)
}
