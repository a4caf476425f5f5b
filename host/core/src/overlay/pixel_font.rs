//! A tiny font, so that the host can show an error with no plugin working.

use glam::{Vec2, vec2};

/// The room that a letter takes, in dots.
pub const CELL: Vec2 = vec2(6.0, 10.0);

/// ASCII from the space on. A letter is eight rows, each a digit in base 32 for its five dots.
const LETTERS: &str = "\
    00000000 44444040 aa000000 aavavaa0 4fke5u40 op248j30 cik8lid0 44000000 24888420 84222480 \
    04lel400 044v4400 00000448 000v0000 00000440 11248gg0 ehjlphe0 4c4444e0 eh1248v0 u11e11u0 \
    26aiv220 vgu11he0 egguhhe0 v1224440 ehhehhe0 ehhf11e0 04400440 04400448 02484200 00v0v000 \
    08424800 eh124040 ehnlngf0 4ahhvhh0 uhhuhhu0 fgggggf0 uhhhhhu0 vgguggv0 vgguggg0 fggjhhf0 \
    hhhvhhh0 v44444v0 71111he0 hikokih0 ggggggv0 hrlhhhh0 hppljjh0 ehhhhhe0 uhhuggg0 ehhhlid0 \
    uhhuihh0 fgge11u0 v4444440 hhhhhhe0 hhhaa440 hhhhlrh0 hha4ahh0 hha44440 v1248gv0 e88888e0 \
    gg842110 e22222e0 4ah00000 0000000v 84000000 00e1fhf0 gguhhhu0 00fgggf0 11fhhhf0 00ehvgf0 \
    788u8880 00fhhf1e gguhhhh0 40c444e0 2062222c gghisih0 c4444430 00qllll0 00uhhhh0 00ehhhe0 \
    00uhhugg 00fhhf11 00noggg0 00fge1u0 88u88870 00hhhhf0 00hhaa40 00hllla0 00ha4ah0 00hhhf1e \
    00v248v0 344o4430 44444444 o44344o0 008l2000";

pub fn has(letter: char) -> bool {
    (' '..='~').contains(&letter)
}

/// The dots of a letter, from its top left.
pub fn dots(letter: char) -> impl Iterator<Item = Vec2> {
    let place = if has(letter) { letter } else { '?' } as usize - ' ' as usize;
    let rows = LETTERS
        .split(' ')
        .nth(place)
        .unwrap_or_default()
        .chars()
        .filter_map(|row| row.to_digit(32));
    rows.zip(0u8..).flat_map(|(row, y)| {
        (0u8..5).filter(move |x| row >> (4 - x) & 1 == 1).map(move |x| vec2(x.into(), y.into()))
    })
}
