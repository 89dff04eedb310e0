//! A model in the loop, against a scripted endpoint on loopback.

#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod clients;
mod consent;
mod counts;
mod endpoint;
mod providers;
mod real_model;
mod reports;
mod shop;
mod trial;
mod trial_watch;
