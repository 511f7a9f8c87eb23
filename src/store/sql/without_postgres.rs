//! What a build without the feature `cluster` has in place of `postgres`: types with no values.

use sqlx::migrate::Migrator;

use super::{Cell, Query, Visit};

#[derive(Clone)]
pub enum Absent {}

pub type Address = Absent;
pub type Pool = Absent;
pub type Transaction = Absent;
pub type Line = Absent;
pub type Row = Absent;

impl Absent {
    pub fn parse(_: &str) -> Result<Self, String> {
        Err(crate::store::NEEDS_FEATURE.into())
    }

    pub fn describe(&self) -> String {
        match *self {}
    }

    pub fn pools(&self, _: u32) -> (Self, Self) {
        match *self {}
    }

    pub async fn migrate(&self, _: &Migrator) -> sqlx::Result<()> {
        match *self {}
    }

    pub async fn listen(&self) -> sqlx::Result<Self> {
        match *self {}
    }

    pub async fn hear(&mut self) -> sqlx::Result<String> {
        match *self {}
    }

    pub fn give_up(&self) {
        match *self {}
    }

    pub(super) async fn begin_writing(&self) -> sqlx::Result<Self> {
        match *self {}
    }

    pub(super) async fn begin_reading(&self) -> sqlx::Result<Self> {
        match *self {}
    }

    pub(super) async fn run(&self, _: Query, _: Visit<'_>) -> sqlx::Result<u64> {
        match *self {}
    }

    pub(super) async fn commit(self) -> sqlx::Result<()> {
        match self {}
    }

    pub(super) async fn close(&self) {
        match *self {}
    }

    pub(super) fn cell(&self, _: usize) -> sqlx::Result<Cell<'_>> {
        match *self {}
    }

    pub(super) fn position(&self, _: &str) -> sqlx::Result<usize> {
        match *self {}
    }
}
