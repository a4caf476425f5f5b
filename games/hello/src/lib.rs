use copra::prelude::*;

#[derive(Default, Properties)]
struct Hello {
    clicks: u32,
    label: Label,
}

impl Game for Hello {
    fn start(&mut self, cx: &Cx) -> Result {
        let logo = cx.spawn().at(400.0, 260.0).add(Sprite::from_image("logo.png"))?;
        logo.run(cx, rotate_by(2.0, 360.0).forever())?;
        self.label = cx.spawn().at(400.0, 60.0).add(Label::from_text("Hello, Copra"))?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().clicked() {
            self.clicks += 1;
            self.label.set_text(cx, format!("{} clicks", self.clicks))?;
        }
        Ok(())
    }
}

copra::export_game!(Hello);
