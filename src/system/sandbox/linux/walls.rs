//! The Landlock rules: files, TCP, and what lies outside the sandbox's own processes.

use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, NetPort, PathBeneath,
    PathFd, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope,
};

use super::plan::SandboxPlan;
use crate::protocol::wire::sandbox::SandboxPart;

/// Linux 6.12. What later versions add is done by the filter, so that every kernel behaves alike.
const NEEDED: ABI = ABI::V6;
const SINKS: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// Names the first part that this kernel lacks. It confines nothing.
pub fn check() -> Result<(), SandboxPart> {
    ruleset().map(drop)
}

/// Confines this thread and all that it starts.
pub fn raise(plan: &SandboxPlan) -> Result<(), SandboxPart> {
    let mut rules = ruleset()?;
    let status = fill(&mut rules, plan).and_then(|()| rules.restrict_self());
    match status {
        Ok(status) if status.ruleset == RulesetStatus::FullyEnforced => Ok(()),
        _ => Err(SandboxPart::Files),
    }
}

fn ruleset() -> Result<RulesetCreated, SandboxPart> {
    let lacks = |part| move |_: RulesetError| part;
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V3))
        .map_err(lacks(SandboxPart::Files))?
        .handle_access(AccessNet::from_all(NEEDED))
        .map_err(lacks(SandboxPart::Network))?
        .handle_access(AccessFs::IoctlDev)
        .map_err(lacks(SandboxPart::Devices))?
        .scope(Scope::from_all(NEEDED))
        .map_err(lacks(SandboxPart::Signals))?
        .create()
        .map_err(lacks(SandboxPart::Files))
}

fn fill(rules: &mut RulesetCreated, plan: &SandboxPlan) -> Result<(), RulesetError> {
    for root in &plan.readable {
        allow_reading(rules, &root.path, &root.except)?;
    }
    for folder in &plan.listable {
        allow(rules, folder, AccessFs::ReadDir.into())?;
    }
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev;
    for path in &plan.writable {
        allow(rules, path, AccessFs::from_write(NEEDED) & !devices)?;
    }
    for sink in SINKS {
        allow(
            rules,
            Path::new(sink),
            AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate,
        )?;
    }
    // Libraries bind port 0 to learn whether IPv6 works, so that is allowed. The observer refuses to listen on it.
    rules
        .add_rule(NetPort::new(0, AccessNet::BindTcp))
        .map(drop)
}

/// Landlock has no rule that forbids, so a folder that holds an exception is allowed one entry at a time.
fn allow_reading(
    rules: &mut RulesetCreated,
    path: &Path,
    except: &[PathBuf],
) -> Result<(), RulesetError> {
    if except.iter().any(|it| it == path) {
        return Ok(());
    }
    if !except.iter().any(|it| it.starts_with(path)) {
        return allow(rules, path, AccessFs::from_read(NEEDED));
    }
    allow(rules, path, AccessFs::ReadDir.into())?;
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|it| !it.is_symlink()) {
            allow_reading(rules, &entry.path(), except)?;
        }
    }
    Ok(())
}

/// A path that has gone meanwhile gets no rule.
fn allow(
    rules: &mut RulesetCreated,
    path: &Path,
    access: BitFlags<AccessFs>,
) -> Result<(), RulesetError> {
    let access = match path.is_dir() {
        true => access,
        false => access & AccessFs::from_file(NEEDED),
    };
    match PathFd::new(path) {
        Ok(opened) if !access.is_empty() => {
            rules.add_rule(PathBeneath::new(opened, access)).map(drop)
        }
        _ => Ok(()),
    }
}
