//! Tests of the real binary.

mod builtin;
mod compare;
mod spine;
mod support;
