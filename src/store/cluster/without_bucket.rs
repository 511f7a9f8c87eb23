//! What a build without the feature `cluster` has in place of `bucket`: a type with no values.

use crate::archive::{Content, ContentWriter};
use crate::store::Result;

#[derive(Clone)]
pub enum Bucket {}

impl Bucket {
    pub fn new(_: &str, _: &dyn Fn(&str) -> Option<String>) -> Result<Self, String> {
        Err(crate::store::NEEDS_FEATURE.into())
    }

    pub fn describe(&self) -> String {
        match *self {}
    }

    pub async fn put(&self, _: &str, _: &Content) -> Result<()> {
        match *self {}
    }

    pub async fn get(&self, _: &str, _: ContentWriter) -> Result<Option<Content>> {
        match *self {}
    }

    pub async fn size_of(&self, _: &str) -> Result<Option<u64>> {
        match *self {}
    }

    pub async fn delete(&self, _: &str) -> Result<()> {
        match *self {}
    }
}
