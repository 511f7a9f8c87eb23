//! An online judge that grades outputs.

mod locale;

mod domain;

pub mod compare;

mod scoring;

mod roster;

mod statement;

mod archive;

mod oidc;
mod package;

mod program;

mod store;

mod judging;

mod app;

mod worker;

mod web;

mod cli;

pub use cli::run;
