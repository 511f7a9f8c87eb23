use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Error, Result};

const LARGEST_PAGE: u32 = 200;

/// Which part of a list is wanted.
#[derive(Clone, Debug, Default, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    /// The most items to return.
    #[param(minimum = 1, maximum = 200, default = 50)]
    pub limit: Option<u32>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The cursor of the following page, if there is one.
    #[schema(required)]
    pub next: Option<String>,
}

impl PageQuery {
    pub fn limit(&self) -> Result<u32> {
        match self.limit.unwrap_or(50) {
            limit @ 1..=LARGEST_PAGE => Ok(limit),
            _ => Err(Error::at("limit", format!("`limit` must be from 1 to {LARGEST_PAGE}."))),
        }
    }

    pub fn cursor<T: FromStr>(&self) -> Result<Option<T>> {
        let cursor = self.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        let fault = |_| Error::at("cursor", "`cursor` is not one that this list gave out.");
        cursor.map(|cursor| cursor.parse().map_err(fault)).transpose()
    }

    /// Pages a list that is at hand whole.
    pub fn slice<T>(&self, all: impl IntoIterator<Item = T>) -> Result<Page<T>> {
        let (skip, limit) = (self.cursor()?.unwrap_or(0_usize), self.limit()?);
        let items = all.into_iter().skip(skip).take(limit as usize + 1).collect();
        Ok(Page::cut(items, limit, |_| (skip + limit as usize).to_string()))
    }
}

impl<T> Page<T> {
    /// `items` were fetched with a limit of one more, to learn whether a page follows.
    pub fn cut(mut items: Vec<T>, limit: u32, cursor_after: impl FnOnce(&T) -> String) -> Self {
        let more = items.len() > limit as usize;
        items.truncate(limit as usize);
        Self { next: items.last().filter(|_| more).map(cursor_after), items }
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(change).collect(), next: self.next }
    }
}
