//! Where no sandbox can be enforced, nothing is started.

use std::ffi::OsString;
use std::{io, process};

use super::Unstartable;
use crate::protocol::wire::sandbox::{Allowance, SandboxPart};
use crate::protocol::wire::{Note, ProcessExit};
use crate::system::target::Command;

#[derive(Debug)]
pub enum Observer {}

#[derive(Clone)]
pub enum ActFeed {}

pub fn confine(_: &Command, _: &[Allowance]) -> Result<(process::Command, Observer), Unstartable> {
    Err(Unstartable::Unconfined(SandboxPart::System.refusal()))
}

pub fn run_helper(_: &[OsString]) -> u8 {
    2
}

impl Observer {
    pub fn follow(self, _: impl Fn(Note) + Send + 'static) -> io::Result<ActFeed> {
        match self {}
    }
}

impl ActFeed {
    pub fn catch_up(&self) {
        match *self {}
    }

    pub fn begin_request(&self) {
        match *self {}
    }

    pub fn unenforced(&self, _: ProcessExit) -> Option<SandboxPart> {
        match *self {}
    }

    pub fn end(&self) {
        match *self {}
    }
}
