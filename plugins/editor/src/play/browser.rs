//! Playing in a browser: `copra run --web`, which builds the game, serves it and opens the page.

use crate::process::{Answered, Launcher, Reply, Worker};

/// Dropping it ends the server.
pub struct Browser {
    _worker: Worker,
    first_line: Reply<String>,
    end: Reply<()>,
    /// None while the game is being built.
    pub address: Option<String>,
}

impl Browser {
    pub fn start(launcher: &Launcher, opens_page: bool) -> Self {
        let flags = [".", "--web", "--watch", "--until-input-ends"].into_iter();
        let arguments: Vec<_> =
            flags.chain((!opens_page).then_some("--no-open")).map(String::from).collect();
        let launcher = launcher.clone();
        let worker =
            Worker::start(move |is_cancelled| launcher.start("run", &arguments, is_cancelled));
        let first_line = worker.run(|process| Ok(process.line()?.0.trim().to_owned()));
        let end = worker.run(|process| {
            loop {
                process.line()?;
            }
        });
        Self { _worker: worker, first_line, end, address: None }
    }

    /// Takes in what has arrived. It fails once the server has ended.
    pub fn poll(&mut self) -> Answered<()> {
        if self.address.is_none() {
            self.address = self.first_line.take_answer().transpose()?;
        }
        self.end.take_answer().unwrap_or(Ok(()))
    }
}
