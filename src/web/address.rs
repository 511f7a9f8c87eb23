//! The address at which other machines reach this server.

use std::net::{IpAddr, SocketAddr};

use crate::app::Settings;

/// For a server that listens on every interface: its likeliest address on the local network.
pub fn network_url(listening: SocketAddr) -> Option<String> {
    let is_virtual = |name: &str| {
        ["docker", "br-", "veth", "virbr", "vmnet", "vbox"].iter().any(|it| name.starts_with(it))
    };
    let rank = |interface: &if_addrs::Interface| {
        let is_private = matches!(interface.ip(), IpAddr::V4(ip) if ip.is_private());
        (interface.is_p2p() || is_virtual(&interface.name), interface.ip().is_ipv6(), !is_private)
    };
    let interfaces = if_addrs::get_if_addrs().ok().filter(|_| listening.ip().is_unspecified())?;
    let usable = interfaces.into_iter().filter(|it| {
        !it.is_loopback()
            && !it.is_link_local()
            && it.is_oper_up()
            && (it.ip().is_ipv4() || listening.is_ipv6())
    });
    Some(format!("http://{}", SocketAddr::new(usable.min_by_key(rank)?.ip(), listening.port())))
}

/// Whether an address leads each machine to itself.
pub fn is_own_machine(url: &str) -> bool {
    let url = url.split_once("://").map_or(url, |(_, rest)| rest);
    let Ok(uri) = format!("http://{url}").parse::<axum::http::Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost"
        || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
}

/// `host` is what the teacher typed, which serves others too unless they sit at the server.
pub fn for_pupils(settings: &Settings, host: &str) -> String {
    let typed = format!("http://{host}");
    let network = || settings.listening.filter(|_| is_own_machine(&typed)).and_then(network_url);
    settings.public_url.clone().or_else(network).unwrap_or(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_get_an_address_that_other_machines_can_use() {
        let address = |listening: &str, public_url: Option<&str>, host: &str| {
            let (listening, public_url) = (listening.parse().ok(), public_url.map(Into::into));
            for_pupils(&Settings { listening, public_url, ..Settings::new("") }, host)
        };
        assert_eq!(
            address("0.0.0.0:80", Some("https://a.example"), "localhost"),
            "https://a.example"
        );
        assert_eq!(address("0.0.0.0:80", None, "room7:80"), "http://room7:80");
        for own in ["localhost:80", "127.0.0.1:80", "[::1]:80", "0.0.0.0:80"] {
            assert!(is_own_machine(&address("127.0.0.1:80", None, own)), "{own}");
            let network = network_url(([0, 0, 0, 0], 80).into());
            assert_eq!(
                address("0.0.0.0:80", None, own),
                network.unwrap_or(format!("http://{own}"))
            );
        }
    }
}
