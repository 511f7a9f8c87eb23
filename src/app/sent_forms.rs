//! What is kept of forms that have acted: a lasting record, so that none acts again after a restart,
//! and for a while the reply, so that a repeat can be given the same.
//!
//! Replies can hold passwords. One machine keeps them in its memory alone. Several keep them in the
//! database, sealed with a key that follows from the form's own content, which is stored nowhere.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use serde::{Deserialize, Serialize};

use super::{Error, Result};
use crate::domain::{Clock, Hash};
use crate::store::{Lock, SentForm, Store};

/// Longer than a tab stays open.
const KEPT_DAYS: i64 = 30;
const REPLIES_KEPT_FOR: Duration = Duration::from_hours(12);
const MOST_KEPT: usize = 4096;
const MOST_KEPT_BYTES: usize = 32 << 20;

pub struct SentForms {
    pub(super) store: Arc<Store>,
    pub(super) clock: Clock,
    /// Oldest first.
    pub(super) replies: Mutex<VecDeque<(Hash, Arc<KeptReply>)>>,
}

/// One form, with all that was in it.
#[derive(Clone, Copy)]
pub struct FormContent {
    digest: Hash,
    key: Hash,
}

impl FormContent {
    pub fn of(content: &str) -> Self {
        Self { digest: Hash::of(content), key: Hash::of(format!("the key of {content}")) }
    }

    fn cipher(self) -> Option<LessSafeKey> {
        UnboundKey::new(&CHACHA20_POLY1305, self.key.as_bytes()).ok().map(LessSafeKey::new)
    }

    fn seal(self, reply: &KeptReply) -> Option<String> {
        let (mut nonce, mut bytes) = ([0; NONCE_LEN], serde_json::to_vec(reply).ok()?);
        getrandom::fill(&mut nonce).ok()?;
        let cipher = self.cipher()?;
        cipher
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut bytes)
            .ok()?;
        Some(hex::encode(nonce) + &hex::encode(bytes))
    }

    fn open(self, sealed: &str) -> Option<KeptReply> {
        let mut sealed = hex::decode(sealed).ok()?;
        let (nonce, bytes) = sealed.split_first_chunk_mut()?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        serde_json::from_slice(self.cipher()?.open_in_place(nonce, Aad::empty(), bytes).ok()?).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct KeptReply {
    /// By the clock's uptime.
    pub at: Duration,
    /// The session that sent the form, and the one that the browser had afterwards.
    pub sessions: [Option<String>; 2],
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

fn latest_of(session: &Option<String>) -> String {
    format!("latest form/{}", Hash::of(session.as_deref().unwrap_or_default()))
}

impl SentForms {
    /// A repeat waits for as long as this is held.
    pub async fn claim(&self, form: FormContent) -> Result<Lock> {
        Ok(self.store.lock(&format!("form/{}", form.digest)).await?)
    }

    pub async fn find(&self, form: FormContent) -> Result<Option<SentForm>> {
        Ok(self.store.sent_form(form.digest).await?)
    }

    pub async fn add(&self, form: FormContent, sent: &SentForm) -> Result<()> {
        let mut tx = self.store.begin_shared().await?;
        tx.insert_sent_form(form.digest, sent, self.clock.now()).await?;
        Ok(tx.commit().await?)
    }

    /// The reply to a form, and whether that was the last one that the session sent.
    pub async fn reply_to(
        &self,
        form: FormContent,
        session: &Option<String>,
    ) -> Result<Option<(Arc<KeptReply>, bool)>> {
        let (kept, latest) = if self.store.cluster().is_some() {
            let sealed = self.store.memos.get::<String>(&format!("reply/{}", form.digest)).await?;
            let Some(kept) = sealed.and_then(|it| form.open(&it)) else { return Ok(None) };
            (Some(Arc::new(kept)), self.store.memos.get(&latest_of(session)).await?)
        } else {
            let replies = self.replies.lock();
            let kept = replies.iter().rfind(|(digest, _)| *digest == form.digest);
            let latest = replies.iter().rfind(|(_, it)| it.sessions.contains(session));
            (kept.map(|(_, it)| it.clone()), latest.map(|(digest, _)| *digest))
        };
        let is_for_them = |it: &Arc<KeptReply>| {
            it.sessions.contains(session) && self.clock.uptime() < it.at + REPLIES_KEPT_FOR
        };
        Ok(kept.filter(is_for_them).map(|kept| (kept, latest == Some(form.digest))))
    }

    pub async fn keep_reply(&self, form: FormContent, reply: KeptReply) -> Result<()> {
        if self.store.cluster().is_none() {
            self.keep_in_memory(form.digest, reply);
            return Ok(());
        }
        let sealed =
            form.seal(&reply).ok_or_else(|| Error::internal("a reply could not be sealed"))?;
        self.store.memos.put(&format!("reply/{}", form.digest), &sealed, REPLIES_KEPT_FOR).await?;
        let [before, after] = &reply.sessions;
        for session in [before].into_iter().chain((after != before).then_some(after)) {
            self.store.memos.put(&latest_of(session), &form.digest, REPLIES_KEPT_FOR).await?;
        }
        Ok(())
    }

    fn keep_in_memory(&self, digest: Hash, reply: KeptReply) {
        let (mut replies, at) = (self.replies.lock(), reply.at);
        replies.push_back((digest, Arc::new(reply)));
        let mut bytes: usize = replies.iter().map(|(_, it)| it.body.len()).sum();
        while let Some((_, oldest)) = replies.front().filter(|(it, _)| *it != digest)
            && (replies.len() > MOST_KEPT
                || bytes > MOST_KEPT_BYTES
                || oldest.at + REPLIES_KEPT_FOR < at)
        {
            bytes -= oldest.body.len();
            replies.pop_front();
        }
    }

    pub async fn forget_old_ones(&self) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.delete_sent_forms(self.clock.now().plus_seconds(-KEPT_DAYS * 86_400)).await?;
        Ok(tx.commit().await?)
    }
}
