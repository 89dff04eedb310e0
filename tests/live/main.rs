#![cfg(test)]

mod apps;
mod ask_rules;
mod calls;
mod check;
mod heavy;
mod hostile;
mod inspections;
mod logins;
mod logs;
mod messages;
mod planning;
mod probe_rules;
mod real_servers;
mod replay;
mod scene;
mod screen;
#[path = "../support/mod.rs"]
mod support;
