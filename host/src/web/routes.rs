//! What each address of the development server gives. No address is ever made into a path: a file
//! is found among the names of the export.

use std::fs::File;
use std::io::Read;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

use copra::Result;
use percent_encoding::percent_decode_str;
use tiny_http::{Method, Request};

use super::reports::{Report, Reports};
use super::server::Reply;
use super::session::{PREFIX, Session};
use super::site::INDEX;

/// A line of a recording can hold a whole file that the player has dropped on the page.
const LARGEST_REPORT: u64 = 256 << 20;

pub struct Routes {
    pub session: Arc<Session>,
    pub reports: Mutex<Reports>,
    /// It is told whether each page's run has gone well.
    pub ends: Sender<bool>,
}

fn not_found() -> Reply {
    Reply::text(404, "There is no such file in the export.")
}

impl Routes {
    fn file(&self, name: &str) -> Result<Reply> {
        let name = if name.is_empty() { INDEX } else { name };
        let site = match name {
            INDEX => Some(self.session.site()?),
            _ => self.session.site_with(name),
        };
        site.map_or(Ok(not_found()), |site| Reply::file(name, File::open(site.path_of(name))?))
    }

    fn get(&self, path: &str) -> Result<Reply> {
        let Some(own) = path.strip_prefix(PREFIX) else { return self.file(path) };
        let number = |text: &str| text.parse::<u64>().ok();
        let reply = match own.split('/').collect::<Vec<_>>()[..] {
            ["changes", session, ..] if session != self.session.id => {
                Some(Reply::bytes("a.json", r#"{"reload": true}"#))
            }
            ["changes", _, version, when @ ("now" | "next")] => number(version).map(|version| {
                Reply::bytes(
                    "a.json",
                    self.session.changes_after(version, when == "next").to_string(),
                )
            }),
            ["change", version] => number(version)
                .and_then(|version| self.session.bytes_of_change(version))
                .map(|bytes| Reply::bytes("", bytes)),
            _ => None,
        };
        Ok(reply.unwrap_or_else(not_found))
    }

    fn report(&self, request: &mut Request, ended: &mut Option<bool>) -> Result<Reply> {
        if request.body_length().is_none_or(|length| length as u64 > LARGEST_REPORT) {
            return Ok(Reply::text(413, "A report must give its length, of at most 256 MiB."));
        }
        let mut body = Vec::new();
        let read = request.as_reader().take(LARGEST_REPORT).read_to_end(&mut body);
        let Some(report) = read.ok().and_then(|_| serde_json::from_slice::<Report>(&body).ok())
        else {
            return Ok(Reply::text(400, "This is no report."));
        };
        if report.session != self.session.id {
            return Ok(Reply::text(410, "This page is from an earlier run."));
        }
        *ended = self.reports.lock().unwrap_or_else(PoisonError::into_inner).take(report)?;
        Ok(Reply::text(200, ""))
    }

    pub fn answer(&self, mut request: Request) {
        let path = request.url().split('?').next().unwrap_or_default();
        let path = percent_decode_str(path).decode_utf8_lossy().into_owned();
        let mut ended = None;
        let reply = match (request.method(), path.strip_prefix('/')) {
            (Method::Get | Method::Head, Some(path)) => self.get(path),
            (Method::Post, Some(path)) if path.strip_prefix(PREFIX) == Some("report") => {
                self.report(&mut request, &mut ended)
            }
            _ => Ok(Reply::text(405, "This server only gives files.")),
        };
        let reply = reply.unwrap_or_else(|error| {
            log::error!("{error}");
            Reply::text(500, "This has failed. The terminal in which copra runs says why.")
        });
        reply.send(request);
        // Only now, since the program may end.
        ended.into_iter().for_each(|went_well| _ = self.ends.send(went_well));
    }
}
