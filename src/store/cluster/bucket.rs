//! An S3 bucket. No error holds a secret.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use futures_util::TryStreamExt;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::path::Path;
use object_store::{
    BackoffConfig, ClientOptions, MultipartUpload, ObjectStoreExt, PutPayload, RetryConfig,
};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;
use url::Url;

use crate::archive::{Content, ContentWriter};
use crate::store::{Result, StoreError};

/// The least that S3 takes as a part. It takes 10,000 of them.
const PART: u64 = 5 << 20;
const MOST_PARTS: u64 = 10_000;
/// Of all the uploads of one process.
const MOST_KIB_HELD: u32 = 64 << 10;
/// For a reply to begin, and for each further piece of it.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Bucket(Arc<Parts>);

struct Parts {
    client: AmazonS3,
    address: String,
    prefix: Path,
    secrets: Vec<String>,
    room: Semaphore,
}

impl Bucket {
    pub fn new(address: &str, variable: &dyn Fn(&str) -> Option<String>) -> Result<Self, String> {
        let unfit = || "--files must be like s3://BUCKET/PREFIX".to_owned();
        let rest = address.strip_prefix("s3://").ok_or_else(unfit)?;
        let (name, prefix) = rest.split_once('/').unwrap_or((rest, ""));
        if name.is_empty() || rest.contains(['@', ':', '?', '#']) {
            return Err(unfit());
        }
        let prefix = Path::parse(prefix).map_err(|_| unfit())?;
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        let needed = |name| variable(name).ok_or(format!("--files needs the variable {name}"));
        // Without keys of its own, the client would look for a metadata service.
        let (id, key) = (needed("AWS_ACCESS_KEY_ID")?, needed("AWS_SECRET_ACCESS_KEY")?);
        let token = variable("AWS_SESSION_TOKEN");
        let secrets = Vec::from_iter([id.clone(), key.clone()].into_iter().chain(token.clone()));
        // The client would panic over such a header.
        if !secrets.iter().all(|secret| secret.chars().all(|c| c.is_ascii_graphic())) {
            return Err("a key in an AWS_ variable holds a space, a line break or the like".into());
        }
        let allows_http = variable("AWS_ALLOW_HTTP")
            .is_some_and(|it| ["1", "true", "yes", "on", "y"].contains(&&*it.to_ascii_lowercase()));
        let options = ClientOptions::new()
            .with_allow_http(allows_http)
            .with_timeout_disabled()
            .with_read_timeout(LONGEST_SILENCE);
        // Whoever waits is soon told to try again, and a job is tried again anyway.
        let retry = RetryConfig {
            max_retries: 3,
            retry_timeout: LONGEST_SILENCE / 2,
            backoff: BackoffConfig::default(),
        };
        let mut builder = AmazonS3Builder::new()
            .with_bucket_name(name)
            .with_access_key_id(id)
            .with_secret_access_key(key)
            .with_disable_bulk_delete(true)
            .with_client_options(options)
            .with_retry(retry);
        if let Some(region) = variable("AWS_REGION").or(variable("AWS_DEFAULT_REGION")) {
            builder = builder.with_region(region);
        }
        if let Some(token) = token {
            builder = builder.with_token(token);
        }
        if let Some(endpoint) = variable("AWS_ENDPOINT").or(variable("AWS_ENDPOINT_URL")) {
            check_endpoint(&endpoint, allows_http)?;
            builder = builder.with_endpoint(endpoint);
        }
        // It fails only where there is one already.
        #[expect(deprecated, reason = "the other provider would add a second library of C code")]
        drop(rustls::crypto::ring::default_provider().install_default());
        let client = builder.build().map_err(|why| format!("--files cannot be used: {why}"))?;
        let (address, room) = (address.into(), Semaphore::new(MOST_KIB_HELD as usize));
        Ok(Self(Arc::new(Parts { client, address, prefix, secrets, room })))
    }

    pub fn describe(&self) -> String {
        self.0.address.clone()
    }

    fn path(&self, name: &str) -> Path {
        self.0.prefix.parts().chain(Path::from(name).parts()).collect()
    }

    /// S3 quotes the key's id in some refusals.
    fn failure(&self, error: impl std::error::Error) -> StoreError {
        let mut cause = error.to_string();
        let root = std::iter::successors(error.source(), |it| it.source()).last();
        if let Some(root) = root.map(ToString::to_string).filter(|root| !cause.contains(root)) {
            cause = format!("{cause}: {root}");
        }
        let hide = |cause: String, secret: &String| cause.replace(secret, "…");
        StoreError::Bucket(self.0.secrets.iter().fold(cause, hide))
    }

    async fn room_for(&self, bytes: u64) -> Result<SemaphorePermit<'_>> {
        let kib = (bytes / 1024).min(MOST_KIB_HELD.into()) as u32;
        let room = tokio::time::timeout(LONGEST_SILENCE * 2, self.0.room.acquire_many(kib)).await;
        room.ok().and_then(Result::ok).ok_or(StoreError::Bucket("it cannot keep up".into()))
    }

    pub async fn put(&self, name: &str, content: &Content) -> Result<()> {
        let (path, part) = (self.path(name), PART.max(content.size.div_ceil(MOST_PARTS)));
        let _room = self.room_for(content.size.min(part)).await?;
        let Some(file) = content.path().filter(|_| content.size > part) else {
            let content = content.clone();
            let bytes =
                spawn_blocking(move || content.head(part)).await.map_err(io::Error::other)??;
            let put = self.0.client.put(&path, bytes.into()).await;
            return put.map(drop).map_err(|error| self.failure(error));
        };
        let file = Arc::new(File::open(file)?);
        let mut upload = self.0.client.put_multipart(&path).await.map_err(|it| self.failure(it))?;
        let sent = self.send_parts(&mut *upload, file, part).await;
        if sent.is_err() {
            tokio::spawn(async move { drop(upload.abort().await) });
        }
        sent
    }

    async fn send_parts(
        &self,
        upload: &mut dyn MultipartUpload,
        file: Arc<File>,
        part: u64,
    ) -> Result<()> {
        loop {
            let (file, mut bytes) = (file.clone(), Vec::with_capacity(part as usize));
            let read =
                spawn_blocking(move || (&*file).take(part).read_to_end(&mut bytes).map(|_| bytes));
            let bytes = read.await.map_err(io::Error::other)??;
            if bytes.is_empty() {
                return upload.complete().await.map(drop).map_err(|error| self.failure(error));
            }
            upload.put_part(PutPayload::from(bytes)).await.map_err(|error| self.failure(error))?;
        }
    }

    /// None where there is no such object, or no such bucket.
    pub async fn get(&self, name: &str, mut into: ContentWriter) -> Result<Option<Content>> {
        let mut pieces = match self.0.client.get(&self.path(name)).await {
            Err(object_store::Error::NotFound { .. }) => return Ok(None),
            found => found.map_err(|error| self.failure(error))?.into_stream(),
        };
        while let Some(piece) = pieces.try_next().await.map_err(|error| self.failure(error))? {
            let write = spawn_blocking(move || into.write_all(&piece).map(|()| into));
            into = write.await.map_err(io::Error::other)??;
        }
        Ok(Some(into.finish()?))
    }

    /// None as for `get`.
    pub async fn size_of(&self, name: &str) -> Result<Option<u64>> {
        match self.0.client.head(&self.path(name)).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => Ok(Some(found.map_err(|error| self.failure(error))?.size)),
        }
    }

    pub async fn delete(&self, name: &str) -> Result<()> {
        match self.0.client.delete(&self.path(name)).await {
            Err(object_store::Error::NotFound { .. }) => Ok(()),
            deleted => deleted.map_err(|error| self.failure(error)),
        }
    }
}

fn check_endpoint(endpoint: &str, allows_http: bool) -> Result<(), &'static str> {
    let url =
        Url::parse(endpoint).ok().filter(|it| it.username().is_empty() && it.password().is_none());
    match url.as_ref().filter(|_| endpoint.chars().all(|c| c.is_ascii_graphic())).map(Url::scheme) {
        Some("https") => Ok(()),
        Some("http") if allows_http => Ok(()),
        Some("http") => {
            Err("AWS_ENDPOINT is not encrypted; set AWS_ALLOW_HTTP=true if that is meant")
        }
        _ => Err("AWS_ENDPOINT must be like https://HOST:PORT"),
    }
}
