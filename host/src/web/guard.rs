//! Which requests the development server answers. Any site that is open in the user's browser can
//! send it some, and can point a name of its own at this machine to read the answers.

use std::net::IpAddr;

/// The headers of a request that tell where it comes from.
#[derive(Clone, Copy, Default)]
pub struct Sender<'a> {
    pub host: Option<&'a str>,
    pub origin: Option<&'a str>,
    /// `Sec-Fetch-Site` and `Sec-Fetch-Dest`.
    pub site: Option<&'a str>,
    pub destination: Option<&'a str>,
}

/// The port is not compared, since a tunnel may change it.
fn is_ours(listening: IpAddr, host: &str) -> bool {
    let is_port = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let name = host.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(host, |it| it.0);
    let address = name.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(name);
    match address.parse::<IpAddr>() {
        Ok(address) => address == listening || address.is_loopback() || listening.is_unspecified(),
        Err(_) => name.eq_ignore_ascii_case("localhost"),
    }
}

/// Why a request is refused, if it is.
pub fn refusal(listening: IpAddr, sender: Sender<'_>) -> Option<&'static str> {
    let Some(host) = sender.host.filter(|host| is_ours(listening, host)) else {
        return Some("This server answers only under its address. Use the one that copra printed.");
    };
    let is_foreign = sender.origin.is_some_and(|it| it.strip_prefix("http://") != Some(host));
    // Following a link shows the other site nothing.
    let is_embedded = sender.site.is_some_and(|site| !matches!(site, "same-origin" | "none"))
        && sender.destination != Some("document");
    (is_foreign || is_embedded).then_some("This server does not answer other sites.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(listening: &str, sender: Sender<'_>) -> bool {
        refusal(listening.parse().unwrap(), sender).is_none()
    }

    #[test]
    fn a_host_is_an_address_that_is_listened_on_or_localhost() {
        let answers = |listening, host| answers(listening, Sender { host, ..Sender::default() });
        for host in ["127.0.0.1:4780", "LocalHost", "localhost:9", "[::1]:80", "[::1]"] {
            assert!(answers("127.0.0.1", Some(host)), "{host}");
        }
        for host in
            ["", "a.example", "localhost.a.example", "127.0.0.1.a.example:1", "localhost:1@a"]
        {
            assert!(!answers("127.0.0.1", Some(host)) && !answers("0.0.0.0", Some(host)), "{host}");
        }
        assert!(!answers("127.0.0.1", None));
        let by_listening = ["127.0.0.1", "192.0.2.7", "192.0.2.8", "0.0.0.0"];
        assert_eq!(
            by_listening.map(|it| answers(it, Some("192.0.2.7:1"))),
            [false, true, false, true]
        );
    }

    #[test]
    fn another_site_may_only_link_to_the_page() {
        let ours = Sender { host: Some("localhost:1"), ..Sender::default() };
        let from = |origin| answers("127.0.0.1", Sender { origin: Some(origin), ..ours });
        let origins = ["http://localhost:1", "http://localhost:2", "http://a.example", "null"];
        assert_eq!(origins.map(from), [true, false, false, false]);
        let for_a = |destination| Sender { site: Some("cross-site"), destination, ..ours };
        let destinations = [Some("document"), Some("iframe"), Some("script"), None];
        assert_eq!(
            destinations.map(|it| answers("127.0.0.1", for_a(it))),
            [true, false, false, false]
        );
    }
}
