//! The development server's HTTP.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use copra::{Context, Error, Result, bail};
use copra_core::paths::extension;
use tiny_http::{Header, Request, Response, StatusCode};

use super::guard::{Sender, refusal};

/// A browser keeps saved data for each port, so a game should get the same one each time.
const USUAL_PORTS: std::ops::Range<u16> = 4780..4830;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

pub struct Reply {
    status: u16,
    kind: &'static str,
    body: Box<dyn Read + Send>,
    length: u64,
}

fn media_type(name: &str) -> &'static str {
    match &*extension(name) {
        "html" | "htm" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" | "webmanifest" => "application/json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        _ => "application/octet-stream",
    }
}

impl Reply {
    /// `name` gives the type of the bytes.
    pub fn bytes(name: &str, bytes: impl AsRef<[u8]> + Send + 'static) -> Self {
        let length = bytes.as_ref().len() as u64;
        Self { status: 200, kind: media_type(name), body: Box::new(Cursor::new(bytes)), length }
    }

    pub fn file(name: &str, file: File) -> Result<Self> {
        let length = file.metadata()?.len();
        Ok(Self { status: 200, kind: media_type(name), body: Box::new(file), length })
    }

    pub fn text(status: u16, text: impl Into<String>) -> Self {
        Self { status, ..Self::bytes("a.txt", text.into()) }
    }

    pub fn send(self, request: Request) {
        let headers = [
            ("Content-Type", self.kind),
            ("Cache-Control", "no-store"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("X-Frame-Options", "SAMEORIGIN"),
        ];
        let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
        let length = usize::try_from(self.length).ok();
        let response =
            Response::new(StatusCode(self.status), headers.collect(), self.body, length, None);
        // The page may have been closed.
        let _ = request.respond(response.with_chunked_threshold(usize::MAX));
    }
}

fn sender_of(request: &Request) -> Sender<'_> {
    let header = |name| {
        let mut values = request.headers().iter().filter(|header| header.field.equiv(name));
        // A repeated header is not trusted.
        values.next().map(|it| if values.next().is_some() { "" } else { it.value.as_str() })
    };
    Sender {
        host: header("Host"),
        origin: header("Origin"),
        site: header("Sec-Fetch-Site"),
        destination: header("Sec-Fetch-Dest"),
    }
}

impl Server {
    /// Without a port, it takes the first free one of the usual ones.
    pub fn listen(host: IpAddr, port: Option<u16>) -> Result<Self> {
        for port in port.map_or(USUAL_PORTS.collect(), |port| vec![port]) {
            match TcpListener::bind((host, port)) {
                Ok(listener) => return Ok(Self { address: listener.local_addr()?, listener }),
                Err(error) if error.kind() == ErrorKind::AddrInUse => {}
                Err(error) => {
                    let address = SocketAddr::new(host, port);
                    return Err(error).context(format!("cannot listen on {address}"));
                }
            }
        }
        bail!("port {} is in use; name another with --port", port.unwrap_or(USUAL_PORTS.start))
    }

    /// The address for this machine's browser.
    pub fn url(&self) -> String {
        let host = Some(self.address.ip()).filter(|host| !host.is_unspecified());
        let host = host.unwrap_or(match self.address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => std::net::Ipv6Addr::LOCALHOST.into(),
        });
        format!("http://{}/", SocketAddr::new(host, self.address.port()))
    }

    /// The addresses for other devices, if it listens on every network.
    pub fn other_urls(&self) -> Vec<String> {
        let all = self.address.ip().is_unspecified().then(if_addrs::get_if_addrs);
        let all = all.into_iter().flatten().flatten().filter(|it| !it.is_loopback());
        let all = all.map(|it| it.ip()).filter(|it| it.is_ipv4() == self.address.is_ipv4());
        all.map(|host| format!("http://{}/", SocketAddr::new(host, self.address.port()))).collect()
    }

    /// Hands each request that the guard lets through to `answer`, on a thread of its own.
    pub fn start(self, answer: impl Fn(Request) + Send + Sync + 'static) -> Result {
        let server = tiny_http::Server::from_listener(self.listener, None);
        let server = server.map_err(|error| Error::new(format!("cannot serve: {error}")))?;
        let (listening, answer) = (self.address.ip(), Arc::new(answer));
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let answer = Arc::clone(&answer);
                let handle = move || match refusal(listening, sender_of(&request)) {
                    Some(why) => Reply::text(403, why).send(request),
                    None => answer(request),
                };
                // A request that is dropped gets an error.
                let _ = std::thread::Builder::new().spawn(handle);
            }
        });
        Ok(())
    }
}
