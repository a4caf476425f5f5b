//! A game that loads a font and then fails with a message in Chinese, to show the error screen.

use copra::prelude::*;
use copra::standard::font::OutlineFont;

#[derive(Default, Properties)]
struct FailingGame {
    #[property(skip)]
    font: Option<Asset<OutlineFont>>,
}

impl Game for FailingGame {
    fn start(&mut self, cx: &Cx) -> Result {
        self.font = cx.load("cjk.ttf").ok();
        bail!("找不到存档：{}", "国".repeat(12))
    }
}

copra::export_game!(FailingGame);
