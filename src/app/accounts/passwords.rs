//! Making and hashing secrets.

use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use tokio::sync::Semaphore;

use crate::app::{Error, Result, blocking, require};
use crate::locale::{Text, text};

/// Each hash takes 19 MiB, so only a few run at once.
pub(super) struct Passwords(Semaphore);

impl Default for Passwords {
    fn default() -> Self {
        Self(Semaphore::new(2))
    }
}

impl Passwords {
    pub(super) async fn hash(&self, password: &str) -> Result<String> {
        self.hash_with(Params::default(), password).await
    }

    /// A new password and its hash. With 59 random bits it needs no slow hash, so a roster of
    /// thousands takes seconds.
    pub(super) async fn generate(&self) -> Result<(String, String)> {
        /// Without the look-alikes i, l, o, 0 and 1.
        const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
        let mut random = u128::from_le_bytes(random_bytes()?);
        let mut password = String::new();
        for place in 0..12 {
            if place == 4 || place == 8 {
                password.push('-');
            }
            password.push(LETTERS[(random % LETTERS.len() as u128) as usize].into());
            random /= LETTERS.len() as u128;
        }
        let params = Params::new(512, 1, 1, None).map_err(Error::internal)?;
        let hash = self.hash_with(params, &password).await?;
        Ok((password, hash))
    }

    async fn hash_with(&self, params: Params, password: &str) -> Result<String> {
        let _turn = self.0.acquire().await.map_err(Error::internal)?;
        let password = password.to_owned();
        blocking(move || {
            let hash = Argon2::from(params).hash_password(password.as_bytes());
            Ok(hash.map_err(Error::internal)?.to_string())
        })
        .await
    }

    pub(super) async fn verify(&self, password: &str, hash: String) -> Result<bool> {
        // Whoever signs in only through a provider has none.
        if hash.is_empty() {
            return Ok(false);
        }
        let _turn = self.0.acquire().await.map_err(Error::internal)?;
        let password = password.to_owned();
        blocking(move || {
            let hash = PasswordHash::new(&hash).map_err(Error::internal)?;
            Ok(Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        })
        .await
    }
}

pub(super) fn check_password(password: &str) -> Result<(), Text> {
    require((8..=1024).contains(&password.chars().count()), text!("password-length"))
}

fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}

/// 192 random bits, for a session, a token or a link.
pub(super) fn new_secret() -> Result<String> {
    Ok(hex::encode(random_bytes::<24>()?))
}
