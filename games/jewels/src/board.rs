//! The jewels on the screen, and the steps of a move: swap, pop, fall, and again until all is still.

use copra::glam::ivec2;
use copra::prelude::*;

use crate::grid::{Cell, Grid, SIDE, cells};
use crate::jewel::{self, POP_SECONDS};
use crate::kind::Kind;

const SWAP_SECONDS: f32 = 0.16;
const SHUFFLE_SECONDS: f32 = 0.9;
/// Some sets of jewels have no playable order, so shuffling gives up and deals new ones.
const SHUFFLE_TRIES: u32 = 200;
const HINT_REPEAT_SECONDS: f32 = 2.0;
/// The timer that ends a phase.
const NEXT: &str = "next_phase";
/// The timer that shows the hint, and the tag of the actions that do so.
const HINT: &str = "hint";

/// A swap has made a match.
#[derive(Default, Properties, Event)]
pub struct Moved;

#[derive(Default, Properties, Event)]
pub struct Popped {
    pub jewels: u32,
    /// 1 for the swap's own match, and one more for each that follows from it.
    pub combo: u32,
    /// Their middle, in the scene.
    pub at: Vec2,
}

/// No swap would match, so the jewels are being mixed.
#[derive(Default, Properties, Event)]
pub struct Shuffled;

/// All is still, and there is a move to make.
#[derive(Default, Properties, Event)]
pub struct Settled;

#[derive(Clone, Copy, Default, PartialEq, Property)]
enum Phase {
    #[default]
    Moving,
    Popping,
    Waiting,
}

#[derive(Properties)]
pub struct Board {
    /// The parent of the jewels' nodes.
    #[property(required)]
    holder: Node,
    /// The seconds without a swap after which a move is shown.
    #[property(default = 5.0)]
    hint_after: f32,
    /// The rows, from the lowest. Setting them drops those jewels in.
    #[property(hidden)]
    kinds: Grid<Kind>,
    #[property(hidden)]
    nodes: Grid<Node>,
    #[property(hidden)]
    phase: Phase,
    #[property(hidden)]
    combo: u32,
    /// A swap that would match, while the board is waiting.
    #[property(hidden)]
    hint: [Cell; 2],
}

impl Component for Board {
    const TYPE: &'static str = "board";

    fn start(&mut self, cx: &Cx) -> Result {
        self.kinds = Grid::deal(cx);
        self.drop_in(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if key == "kinds" { self.drop_in(cx) } else { Ok(()) }
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        match (event.name(), self.phase) {
            (NEXT, Phase::Popping) => self.refill(cx),
            (NEXT, Phase::Moving) => self.resolve(cx),
            (HINT, Phase::Waiting) => self.show_hint(cx),
            _ => Ok(()),
        }
    }
}

impl Board {
    pub fn is_waiting(&self) -> bool {
        self.phase == Phase::Waiting
    }

    /// Swaps two neighbours, and back again if nothing matches.
    pub fn swap(&mut self, cx: &Cx, a: Cell, b: Cell) -> Result {
        let matches = self.kinds.swap_matches(a, b);
        for cell in self.hint {
            self.nodes[cell].stop_tagged(cx, HINT)?;
            self.nodes[cell].set_position(cx, jewel::center(cell))?;
        }
        for (from, to) in [(a, b), (b, a)] {
            let there = jewel::slide(SWAP_SECONDS, to);
            let back = jewel::slide(SWAP_SECONDS, from);
            self.nodes[from].run(cx, if matches { there } else { there.then(back) })?;
        }
        self.combo = 0;
        if !matches {
            cx.audio().play("sounds/refuse.wav")?;
            return self.enter(cx, Phase::Moving, 2.0 * SWAP_SECONDS);
        }
        self.exchange(a, b);
        cx.audio().play("sounds/swap.wav")?;
        cx.emit(Moved)?;
        self.enter(cx, Phase::Moving, SWAP_SECONDS)
    }

    fn exchange(&mut self, a: Cell, b: Cell) {
        self.kinds.swap(a, b);
        self.nodes.swap(a, b);
    }

    fn enter(&mut self, cx: &Cx, phase: Phase, seconds: f32) -> Result {
        self.phase = phase;
        cx.node().stop_tagged(cx, NEXT)?;
        cx.node().stop_tagged(cx, HINT)?;
        cx.node().after(cx, seconds, if self.is_waiting() { HINT } else { NEXT })?;
        Ok(())
    }

    /// Replaces every node with one for the present `kinds`.
    fn drop_in(&mut self, cx: &Cx) -> Result {
        for old in self.holder.children(cx)? {
            old.destroy(cx)?;
        }
        let mut longest = 0.0_f32;
        for cell in cells() {
            longest = longest.max(self.add_from_above(cx, cell, SIDE)?);
        }
        self.combo = 0;
        self.enter(cx, Phase::Moving, longest)
    }

    /// Gives the seconds that the new jewel takes to land.
    fn add_from_above(&mut self, cx: &Cx, cell: Cell, rows: i32) -> Result<f32> {
        self.nodes[cell] = jewel::add(cx, self.holder, self.kinds[cell], cell + ivec2(0, rows))?;
        jewel::fall(cx, self.nodes[cell], rows, cell)
    }

    /// Goes on from jewels that have come to rest.
    fn resolve(&mut self, cx: &Cx) -> Result {
        let matched: Vec<Cell> = cells().filter(|&cell| self.kinds.matches_at(cell)).collect();
        if !matched.is_empty() {
            return self.pop(cx, &matched);
        }
        let Some(hint) = self.kinds.find_move() else { return self.shuffle(cx) };
        self.hint = hint;
        cx.emit(Settled)?;
        self.enter(cx, Phase::Waiting, self.hint_after)
    }

    fn pop(&mut self, cx: &Cx, matched: &[Cell]) -> Result {
        for &cell in matched {
            jewel::pop(cx, cx.node(), self.nodes[cell], self.kinds[cell])?;
            self.nodes[cell] = Node::NONE;
        }
        self.combo += 1;
        let whole_tones = (self.combo - 1).min(6) as f32;
        cx.audio().play(Sound::effect("sounds/pop.wav").pitch((whole_tones / 6.0).exp2()))?;
        let jewels = matched.len() as u32;
        let middle = matched.iter().map(|&cell| jewel::center(cell)).sum::<Vec2>() / jewels as f32;
        cx.emit(Popped { jewels, combo: self.combo, at: cx.node().to_scene(cx, middle)? })?;
        self.enter(cx, Phase::Popping, POP_SECONDS)
    }

    fn refill(&mut self, cx: &Cx) -> Result {
        let mut longest = 0.0_f32;
        for x in 0..SIDE {
            let mut gaps = 0;
            for y in 0..SIDE {
                let (from, to) = (ivec2(x, y), ivec2(x, y - gaps));
                if self.nodes[from].is_none() {
                    gaps += 1;
                } else if gaps > 0 {
                    self.exchange(from, to);
                    longest = longest.max(jewel::fall(cx, self.nodes[to], gaps, to)?);
                }
            }
            for cell in (SIDE - gaps..SIDE).map(|y| ivec2(x, y)) {
                self.kinds[cell] = Kind::random(cx);
                longest = longest.max(self.add_from_above(cx, cell, gaps)?);
            }
        }
        self.enter(cx, Phase::Moving, longest)
    }

    fn shuffle(&mut self, cx: &Cx) -> Result {
        cx.audio().play("sounds/shuffle.wav")?;
        cx.emit(Shuffled)?;
        let all: Vec<Cell> = cells().collect();
        for _ in 0..SHUFFLE_TRIES {
            for (index, &cell) in all.iter().enumerate() {
                self.exchange(cell, all[cx.random_index(index + 1)]);
            }
            if self.kinds.is_playable() {
                for cell in all {
                    self.nodes[cell].run(cx, jewel::slide(SHUFFLE_SECONDS, cell))?;
                }
                return self.enter(cx, Phase::Moving, SHUFFLE_SECONDS);
            }
        }
        self.kinds = Grid::deal(cx);
        self.drop_in(cx)
    }

    fn show_hint(&mut self, cx: &Cx) -> Result {
        let [a, b] = self.hint;
        self.nodes[a].run(cx, jewel::nudge(b - a).tag(HINT))?;
        self.nodes[b].run(cx, jewel::nudge(a - b).tag(HINT))?;
        self.enter(cx, Phase::Waiting, HINT_REPEAT_SECONDS)
    }
}
