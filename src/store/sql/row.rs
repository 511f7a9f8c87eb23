//! What comes out of a query.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use sqlx::error::BoxDynError;
use sqlx::sqlite::SqliteRow;

use super::{Json, postgres, sqlite};

pub enum Row {
    Sqlite(SqliteRow),
    #[cfg_attr(not(feature = "cluster"), expect(dead_code))]
    Postgres(postgres::Row),
}

/// A truth value is 0 or 1, and JSON is text.
pub enum Cell<'r> {
    Null,
    Int(i64),
    Real(f64),
    Text(Cow<'r, str>),
    Bytes(&'r [u8]),
}

pub trait Column: Sized {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError>;
}

pub trait FromRow: Sized {
    fn from_row(row: &Row) -> sqlx::Result<Self>;
}

impl Row {
    pub fn cell(&self, index: usize) -> sqlx::Result<Cell<'_>> {
        match self {
            Self::Sqlite(row) => sqlite::cell(row, index),
            Self::Postgres(row) => row.cell(index),
        }
    }

    fn position(&self, name: &str) -> sqlx::Result<usize> {
        match self {
            Self::Sqlite(row) => sqlx::ColumnIndex::index(&name, row),
            Self::Postgres(row) => row.position(name),
        }
    }

    fn at<T: Column>(&self, index: usize) -> sqlx::Result<T> {
        T::read(self.cell(index)?).map_err(|source| unreadable(index, source))
    }

    pub fn get<T: Column>(&self, name: &str) -> sqlx::Result<T> {
        T::read(self.cell(self.position(name)?)?).map_err(|source| unreadable(name, source))
    }

    pub fn json<T: DeserializeOwned>(&self, name: &str) -> sqlx::Result<T> {
        self.get(name).map(|Json(value)| value)
    }
}

pub(super) fn unreadable(column: impl ToString, source: BoxDynError) -> sqlx::Error {
    sqlx::Error::ColumnDecode { index: column.to_string(), source }
}

impl Cell<'_> {
    pub fn text(&self) -> Result<&str, BoxDynError> {
        if let Self::Text(text) = self { Ok(text) } else { Err("it is not a text".into()) }
    }
}

impl Column for i64 {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        if let Cell::Int(number) = cell { Ok(number) } else { Err("it is not a number".into()) }
    }
}

impl Column for u32 {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        Ok(i64::read(cell)?.try_into()?)
    }
}

impl Column for u64 {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        Ok(i64::read(cell)?.try_into()?)
    }
}

impl Column for bool {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        Ok(i64::read(cell)? != 0)
    }
}

impl Column for f64 {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        if let Cell::Real(number) = cell { Ok(number) } else { Err("it is not a number".into()) }
    }
}

impl Column for String {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        cell.text().map(Into::into)
    }
}

impl Column for Vec<u8> {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        if let Cell::Bytes(bytes) = cell { Ok(bytes.into()) } else { Err("it is not bytes".into()) }
    }
}

impl<T: Column> Column for Option<T> {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        if let Cell::Null = cell { Ok(None) } else { T::read(cell).map(Some) }
    }
}

impl<T: DeserializeOwned> Column for Json<T> {
    fn read(cell: Cell<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(serde_json::from_str(if let Cell::Null = cell { "null" } else { cell.text()? })?))
    }
}

impl<T: Column> FromRow for T {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        row.at(0)
    }
}

macro_rules! tuples {
    ($(($($name:ident $index:tt),+))+) => {$(
        impl<$($name: Column),+> FromRow for ($($name,)+) {
            fn from_row(row: &Row) -> sqlx::Result<Self> {
                Ok(($(row.at($index)?,)+))
            }
        }
    )+};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// Reads a struct from the columns that are named as its fields. A `whole` field is read from the
/// same row.
macro_rules! from_row {
    ($name:ident { $($plain:ident),* $(; json: $($json:ident),+)? $(; whole: $whole:ident)? }) => {
        impl $crate::store::sql::FromRow for $name {
            fn from_row(row: &$crate::store::sql::Row) -> sqlx::Result<Self> {
                Ok(Self {
                    $($plain: row.get(stringify!($plain))?,)*
                    $($($json: row.json(stringify!($json))?,)+)?
                    $($whole: $crate::store::sql::FromRow::from_row(row)?,)?
                })
            }
        }
    };
}
pub(in crate::store) use from_row;
