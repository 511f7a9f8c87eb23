//! The judge as a client of one OpenID Connect provider: the code flow, with PKCE, a state and a
//! nonce. It knows nothing of accounts, and all its calls block.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreProviderMetadata,
    CoreUserInfoClaims,
};
use openidconnect::{
    AuthType, AuthorizationCode, ClaimsVerificationError, ClientId, ClientSecret, CsrfToken,
    EndpointMaybeSet, EndpointNotSet, EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce,
    OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError,
    Scope, TokenResponse, url,
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

const LONGEST_CALL: Duration = Duration::from_secs(5);
const LARGEST_REPLY: u64 = 1 << 20;
/// A key that the provider has withdrawn is trusted for no longer than this.
const METADATA_KEPT_FOR: Duration = Duration::from_mins(10);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

/// What the operator has registered with the provider. Its `Debug` hides the secret.
#[derive(Clone, Debug)]
pub struct Registration {
    issuer: IssuerUrl,
    client_id: ClientId,
    secret: Option<ClientSecret>,
}

impl Registration {
    pub fn new(issuer: &str, client_id: &str, secret: Option<&str>) -> Result<Self, String> {
        let issuer = IssuerUrl::new(issuer.into())
            .map_err(|why| format!("the issuer is not a URL: {why}"))?;
        let is_local = match issuer.url().host() {
            Some(url::Host::Domain(name)) => name == "localhost",
            Some(url::Host::Ipv4(address)) => IpAddr::from(address).is_loopback(),
            Some(url::Host::Ipv6(address)) => IpAddr::from(address).is_loopback(),
            None => false,
        };
        if issuer.url().scheme() != "https" && !(issuer.url().scheme() == "http" && is_local) {
            return Err("the issuer must start with https://, unless it is on this machine".into());
        }
        let secret = secret.map(|it| ClientSecret::new(it.into()));
        Ok(Self { issuer, client_id: ClientId::new(client_id.into()), secret })
    }
}

/// What a browser keeps while it is at the provider.
#[derive(Serialize, Deserialize)]
pub struct Pending {
    pub state: String,
    nonce: String,
    verifier: String,
}

/// Who the provider says somebody is.
pub struct Identity {
    pub issuer: String,
    pub subject: String,
    /// Only where the provider has verified it.
    pub email: Option<String>,
    pub user_name: Option<String>,
    pub full_name: Option<String>,
}

/// Each holds a clause, with no secret or token in it.
#[derive(Debug)]
pub enum Failure {
    Unreachable(String),
    Refused(String),
}

pub struct Provider {
    registration: Registration,
    agent: ureq::Agent,
    metadata: Mutex<Option<(Instant, Arc<CoreProviderMetadata>)>>,
}

/// With its causes, which say more than it does.
fn explain(error: &dyn std::error::Error) -> String {
    let causes = std::iter::successors(Some(error), |it| it.source());
    format!("{:.300}", Vec::from_iter(causes.map(ToString::to_string)).join(": "))
}

impl Provider {
    /// It makes no call, so that the judge starts while the provider is down.
    pub fn new(registration: Registration) -> Self {
        let config = ureq::Agent::config_builder().timeout_global(Some(LONGEST_CALL));
        let agent = config.max_redirects(0).http_status_as_error(false).build().into();
        Self { registration, agent, metadata: Mutex::default() }
    }

    fn call(&self, request: HttpRequest) -> Result<HttpResponse, ureq::Error> {
        let (head, body) = request.into_parts();
        let response = match body.is_empty() {
            true => self.agent.run(ureq::http::Request::from_parts(head, ()))?,
            false => self.agent.run(ureq::http::Request::from_parts(head, body))?,
        };
        let (head, mut body) = response.into_parts();
        Ok(HttpResponse::from_parts(head, body.with_config().limit(LARGEST_REPLY).read_to_vec()?))
    }

    fn client(&self, callback: &str, no_older_than: Duration) -> Result<Client, Failure> {
        let Registration { issuer, client_id, secret } = self.registration.clone();
        let known = self.metadata.lock().clone().filter(|(at, _)| at.elapsed() < no_older_than);
        let metadata = match known {
            Some((_, metadata)) => metadata,
            None => {
                let found = CoreProviderMetadata::discover(&issuer, &|it| self.call(it));
                let found = Arc::new(found.map_err(|it| Failure::Unreachable(explain(&it)))?);
                self.metadata.lock().insert((Instant::now(), found)).1.clone()
            }
        };
        let takes_basic = (metadata.token_endpoint_auth_methods_supported())
            .is_none_or(|methods| methods.contains(&CoreClientAuthMethod::ClientSecretBasic));
        let callback = RedirectUrl::new(callback.into())
            .map_err(|why| Failure::Refused(format!("the judge's own address is no URL: {why}")))?;
        Ok(CoreClient::from_provider_metadata((*metadata).clone(), client_id, secret)
            .set_auth_type(if takes_basic { AuthType::BasicAuth } else { AuthType::RequestBody })
            .set_redirect_uri(callback))
    }

    /// Where to send the browser.
    pub fn begin(&self, callback: &str) -> Result<(String, Pending), Failure> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (address, state, nonce) = (self.client(callback, METADATA_KEPT_FOR)?)
            .authorize_url(
                CoreAuthenticationFlow::AuthorizationCode,
                CsrfToken::new_random,
                Nonce::new_random,
            )
            .add_scopes(["email", "profile"].map(|scope| Scope::new(scope.into())))
            .set_pkce_challenge(challenge)
            .url();
        let (state, nonce) = (state.into_secret(), nonce.secret().clone());
        Ok((address.into(), Pending { state, nonce, verifier: verifier.into_secret() }))
    }

    /// The caller has seen that the state is this browser's.
    pub fn finish(
        &self,
        callback: &str,
        pending: Pending,
        code: String,
    ) -> Result<Identity, Failure> {
        let (client, http) = (self.client(callback, METADATA_KEPT_FOR)?, |it| self.call(it));
        let exchange = client.exchange_code(AuthorizationCode::new(code));
        let tokens = (exchange.map_err(|it| Failure::Unreachable(explain(&it)))?)
            .set_pkce_verifier(PkceCodeVerifier::new(pending.verifier))
            .request(&http)
            .map_err(|error| match error {
                RequestTokenError::ServerResponse(reply) => {
                    Failure::Refused(format!("it did not take the code ({:.60})", reply.error()))
                }
                RequestTokenError::Request(cause) => Failure::Unreachable(explain(&cause)),
                // The cause could quote a token.
                _ => Failure::Unreachable("its reply could not be read".into()),
            })?;
        let no_token = || Failure::Refused("it gave no ID token".into());
        let (token, nonce) = (tokens.id_token().ok_or_else(no_token)?, Nonce::new(pending.nonce));
        let claims = match token.claims(&client.id_token_verifier(), &nonce) {
            // It may have changed its keys since they were fetched.
            Err(ClaimsVerificationError::SignatureVerification(_)) => {
                token.claims(&self.client(callback, Duration::ZERO)?.id_token_verifier(), &nonce)
            }
            claims => claims,
        };
        let claims = claims.map_err(|it| {
            Failure::Refused(format!("its ID token is not valid: {}", explain(&it)))
        })?;

        let mut identity = Identity {
            issuer: claims.issuer().to_string(),
            subject: claims.subject().to_string(),
            email: claims
                .email()
                .filter(|_| claims.email_verified() == Some(true))
                .map(|it| it.to_string()),
            user_name: claims.preferred_username().map(|it| it.to_string()),
            full_name: claims.name().and_then(|it| it.get(None)).map(|it| it.to_string()),
        };
        // Some providers put nothing but the subject into the token.
        let more = client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()));
        if let Some(request) = more.ok().filter(|_| claims.email().is_none()) {
            let unreadable = |_| Failure::Unreachable("it did not say who the user is".into());
            let info: CoreUserInfoClaims = request.request(&http).map_err(unreadable)?;
            identity.email = info
                .email()
                .filter(|_| info.email_verified() == Some(true))
                .map(|it| it.to_string());
            identity.user_name =
                identity.user_name.or(info.preferred_username().map(|it| it.to_string()));
            identity.full_name = identity
                .full_name
                .or(info.name().and_then(|it| it.get(None)).map(|it| it.to_string()));
        }
        Ok(identity)
    }
}
