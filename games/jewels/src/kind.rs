//! The kinds of jewel.

use copra::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Property)]
pub enum Kind {
    #[default]
    Ruby,
    Amber,
    Citrine,
    Emerald,
    Sapphire,
    Amethyst,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Ruby, Self::Amber, Self::Citrine, Self::Emerald, Self::Sapphire, Self::Amethyst];

    pub fn random(cx: &Cx) -> Self {
        Self::ALL[cx.random_index(Self::ALL.len())]
    }

    pub fn image(self) -> &'static str {
        match self {
            Self::Ruby => "images/ruby.png",
            Self::Amber => "images/amber.png",
            Self::Citrine => "images/citrine.png",
            Self::Emerald => "images/emerald.png",
            Self::Sapphire => "images/sapphire.png",
            Self::Amethyst => "images/amethyst.png",
        }
    }

    pub fn spark_color(self) -> [u8; 3] {
        match self {
            Self::Ruby => [255, 90, 120],
            Self::Amber => [255, 160, 70],
            Self::Citrine => [255, 230, 110],
            Self::Emerald => [80, 240, 150],
            Self::Sapphire => [100, 180, 255],
            Self::Amethyst => [215, 130, 255],
        }
    }
}
