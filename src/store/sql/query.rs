use std::borrow::Cow;
use std::fmt::{Display, Write};

use futures_util::future::BoxFuture;

use super::{Bind, FromRow, Row, Target, Value};

/// SQL with `$1` placeholders, and their values. Several statements, each ending its line with
/// `;`, share the values.
#[must_use]
pub struct Query {
    pub(super) sql: Cow<'static, str>,
    pub(super) values: Vec<Value>,
}

impl Query {
    /// No user's text may be part of `sql`.
    pub fn new(sql: impl Into<Cow<'static, str>>) -> Self {
        Self { sql: sql.into(), values: Vec::new() }
    }

    pub fn bind(mut self, value: impl Bind) -> Self {
        self.values.push(value.into_value());
        self
    }

    pub fn push(&mut self, sql: impl Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.sql.to_mut(), "{sql}");
        self
    }

    /// Adds a placeholder, and its value.
    pub fn push_bind(&mut self, value: impl Bind) -> &mut Self {
        self.push_value(value.into_value())
    }

    pub fn push_value(&mut self, value: Value) -> &mut Self {
        self.values.push(value);
        let number = self.values.len();
        self.push(format_args!("${number}"))
    }

    /// Returns how many rows were changed.
    pub fn execute<'a>(self, on: impl Into<Target<'a>>) -> BoxFuture<'a, sqlx::Result<u64>> {
        self.visit(on, |_| Ok(true))
    }

    /// `each` is given each row, and says whether to go on.
    pub fn visit<'a>(
        self,
        on: impl Into<Target<'a>>,
        each: impl FnMut(Row) -> sqlx::Result<bool> + Send + 'a,
    ) -> BoxFuture<'a, sqlx::Result<u64>> {
        self.visit_boxed(on.into(), Box::new(each))
    }

    /// Not generic, so that the drivers are compiled once.
    fn visit_boxed<'a>(
        self,
        on: Target<'a>,
        mut each: Box<dyn FnMut(Row) -> sqlx::Result<bool> + Send + 'a>,
    ) -> BoxFuture<'a, sqlx::Result<u64>> {
        Box::pin(async move { on.run(self, &mut *each).await })
    }

    pub fn fetch_all<'a, T: FromRow + Send + 'a>(
        self,
        on: impl Into<Target<'a>>,
    ) -> BoxFuture<'a, sqlx::Result<Vec<T>>> {
        self.collect(on.into())
    }

    fn collect<'a, T: FromRow + Send + 'a>(
        self,
        on: Target<'a>,
    ) -> BoxFuture<'a, sqlx::Result<Vec<T>>> {
        Box::pin(async move {
            let mut all = Vec::new();
            let mut add = |row: Row| T::from_row(&row).map(|read| all.push(read)).map(|()| true);
            on.run(self, &mut add).await?;
            Ok(all)
        })
    }

    pub fn fetch_optional<'a, T: FromRow + Send + 'a>(
        self,
        on: impl Into<Target<'a>>,
    ) -> BoxFuture<'a, sqlx::Result<Option<T>>> {
        let all = self.collect(on.into());
        Box::pin(async { Ok(all.await?.into_iter().next()) })
    }

    pub fn fetch_one<'a, T: FromRow + Send + 'a>(
        self,
        on: impl Into<Target<'a>>,
    ) -> BoxFuture<'a, sqlx::Result<T>> {
        let all = self.collect(on.into());
        Box::pin(async { all.await?.into_iter().next().ok_or(sqlx::Error::RowNotFound) })
    }
}
