use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use ureq::http::Uri;

/// A judge's URL in one spelling, so that it can be the key to a token. It has no final slash.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    url: String,
    pub is_local: bool,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = || "an address is such as https://judge.example or http://10.0.0.5:8080".into();
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let Ok(uri) = format!("http://{rest}").parse::<Uri>() else { return Err(fault()) };
        let authority = uri.authority().map(|it| it.as_str().to_lowercase());
        let authority = authority.filter(|it| !it.contains('@')).ok_or_else(fault)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or_else(fault)?;
        let is_local = host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let (scheme, usual_port) = match scheme.to_lowercase().as_str() {
            "http" => ("http", ":80"),
            "" if is_local => ("http", ":80"),
            "https" | "" => ("https", ":443"),
            _ => return Err(fault()),
        };
        let authority = authority.strip_suffix(usual_port).unwrap_or(&authority);
        let path = uri.path().trim_end_matches('/').trim_end_matches("/api/v1");
        Ok(Self { url: format!("{scheme}://{authority}{path}"), is_local })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url)
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn an_address_has_one_spelling() {
        for (typed, url) in [
            ("HTTP://Judge.Example:80/", "http://judge.example"),
            ("judge.example", "https://judge.example"),
            ("https://judge.example:443/school/api/v1/", "https://judge.example/school"),
            ("localhost:8080", "http://localhost:8080"),
            ("[::1]:8080", "http://[::1]:8080"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), url);
        }
        for typed in ["", "ftp://judge.example", "http://a:b@judge.example", "http://", "a b"] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
