//! Tests of the real binary.

mod accounts;
mod builtin;
mod check;
mod compare;
mod problems;
mod spine;
mod support;
