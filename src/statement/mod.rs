//! The statement layer.
