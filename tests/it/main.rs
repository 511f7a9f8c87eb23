//! Tests of the real binary.

mod compare;
