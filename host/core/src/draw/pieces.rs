//! The quads and meshes that components have handed over, chained by node.

use bytemuck::{Pod, Zeroable};
use copra::{Result, bail};
use copra_abi::TextureId;
use copra_abi::draw::{self as abi, Factor, PieceFlags};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::blocks::{Blocks, Runs, class, fits};
use super::edges::pack_edge;
use super::regions::{GpuRegion, Regions, needs_region};
use super::textures::{SheetId, Texture, Textures};
use crate::arena::{END, chain};
use crate::ids::NodeSlot;

const MOST_IN_A_PIECE: usize = 1 << 24;
/// In a record's `node`: its coordinates are the scene's.
const SCENE_SPACE: u32 = 1 << 31;
/// In a record's `node`: the rest is the index of a region, which has the node.
const IN_REGION: u32 = 1 << 30;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct GpuQuad {
    pub origin: [f32; 2],
    pub across: [f32; 2],
    pub down: [f32; 2],
    pub color: [u8; 4],
    node: u32,
    pub uv: [f32; 4],
}

impl GpuQuad {
    #[inline(always)]
    fn new(quad: &abi::Quad, node: u32, texture: &Texture) -> Self {
        let abi::Quad { origin, across, down, uv: [left, top, right, bottom], color } = *quad;
        let (min, max) = (on_sheet([left, top], texture), on_sheet([right, bottom], texture));
        Self { origin, across, down, color, node, uv: [min.x, min.y, max.x, max.y] }
    }
}

#[inline(always)]
fn on_sheet(uv: [f32; 2], texture: &Texture) -> Vec2 {
    texture.uv.origin + Vec2::from(uv) * texture.uv.size
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct GpuVertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    pub color: [u8; 4],
    node: u32,
}

/// All that two pieces must share to be drawn by one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub sheet: SheetId,
    pub blend: [u8; 2],
    pub flags: StyleFlags,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct StyleFlags: u8 {
        const MESH = 1;
        const NEAREST = 2;
        const STAMPED = 4;
        /// A mesh whose vertices have an edge's shape in place of texture coordinates.
        const SMOOTH = 8;
    }
}

impl Style {
    pub fn has(self, any: StyleFlags) -> bool {
        self.flags.intersects(any)
    }

    /// The same in one word, which is never 0, unless there are a million sheets.
    fn packed(self) -> Option<u32> {
        let [source, target, flags] =
            [self.blend[0], self.blend[1], self.flags.bits()].map(u32::from);
        let sheet = self.sheet.checked_add(1)?.checked_mul(1 << 12)?;
        Some(sheet | source << 8 | target << 4 | flags)
    }
}

/// What the draw list needs of a node that draws just one quad, as most do. Others have style 0.
#[derive(Clone, Copy, Default)]
struct SingleQuad {
    style: u32,
    quad: u32,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub next: u32,
    /// Orders the pieces of a node's components, and tells them apart.
    owner: u32,
    /// Its run of quads or vertices.
    pub start: u32,
    pub count: u32,
    pub texture: u32,
    pub style: Style,
    class: u8,
    pub scene_space: bool,
    has_regions: bool,
}

impl Piece {
    /// The record of a piece's quads or its mesh, without a place. It counts a use of the texture.
    #[inline(always)]
    fn new(
        given: &abi::Piece<'_>,
        mesh: bool,
        owner: u32,
        textures: &mut Textures,
    ) -> Result<Self> {
        let texture = textures.retain(given.texture)?;
        let count = if mesh { given.vertices.len() } else { given.quads.len() };
        let flag = |flag| given.flags.contains(flag);
        let nearest =
            flag(PieceFlags::NEAREST) || textures[texture].nearest && !flag(PieceFlags::LINEAR);
        let mut flags = StyleFlags::empty();
        flags.set(StyleFlags::MESH, mesh);
        flags.set(StyleFlags::NEAREST, nearest);
        flags.set(StyleFlags::SMOOTH, mesh && flag(PieceFlags::SMOOTH));
        flags.set(StyleFlags::STAMPED, !mesh && !given.stamps.is_empty());
        let style = Style {
            sheet: textures[texture].sheet,
            blend: given.blend.map(|factor| factor.0 as u8),
            flags,
        };
        Ok(Self {
            next: END,
            owner,
            start: 0,
            count: count as u32,
            texture,
            style,
            class: class(count),
            scene_space: flag(PieceFlags::SCENE_SPACE),
            has_regions: false,
        })
    }

    /// The `node` of its quads.
    fn node(&self, slot: NodeSlot) -> u32 {
        if self.scene_space { slot.0 | SCENE_SPACE } else { slot.0 }
    }
}

#[derive(Default)]
pub struct Pieces {
    /// Each node's first piece.
    pub heads: Vec<u32>,
    single_quads: Vec<SingleQuad>,
    pub all: Vec<Piece>,
    free: Vec<u32>,
    pub quads: Blocks<GpuQuad>,
    pub vertices: Blocks<GpuVertex>,
    pub stamps: Runs<abi::Stamp>,
    pub regions: Runs<GpuRegion>,
    found_regions: Regions,
    /// The triangles of each piece that is a mesh.
    pub triangles: FxHashMap<u32, Vec<u32>>,
    /// The lists of meshes that have gone, by the place of their vertices, for the next there.
    spare_triangles: FxHashMap<u32, Vec<u32>>,
}

fn check(piece: &abi::Piece<'_>) -> Result {
    let (corners, indices) = (piece.vertices.len(), &piece.indices);
    if piece.quads.len().max(corners).max(indices.len()).max(piece.stamps.len()) > MOST_IN_A_PIECE {
        bail!("a piece has more than {MOST_IN_A_PIECE} quads, stamps, vertices or indices");
    }
    if !piece.stamps.is_empty() && piece.quads.len() != 1 {
        bail!("a piece with stamps needs exactly one quad");
    }
    if !indices.len().is_multiple_of(3) || indices.iter().any(|&index| index as usize >= corners) {
        bail!("a mesh needs three indices for each triangle, each below its {corners} vertices");
    }
    if piece.flags.contains(PieceFlags::SMOOTH) && !corners.is_multiple_of(2) {
        bail!("a smooth mesh needs its vertices in pairs, but has {corners}");
    }
    let compares = [[Factor::MIN; 2], [Factor::MAX; 2]].contains(&piece.blend);
    if !compares && piece.blend.iter().any(|factor| factor.0 > Factor::ONE_MINUS_TARGET_ALPHA.0) {
        bail!("this Copra does not know the blend factors {:?}", piece.blend);
    }
    Ok(())
}

impl Pieces {
    pub fn of(&self, slot: NodeSlot) -> impl Iterator<Item = u32> {
        let first = self.heads.get(slot.index()).copied().unwrap_or(END);
        chain(first, |piece| self.all[piece as usize].next)
    }

    /// The link that leads to the piece after `previous`.
    fn link(&mut self, slot: NodeSlot, previous: u32) -> &mut u32 {
        match previous {
            END => &mut self.heads[slot.index()],
            _ => &mut self.all[previous as usize].next,
        }
    }

    /// Replaces what `owner` draws on a node, in place where it can. True if the draw list must
    /// follow: new coordinates alone do not touch it.
    pub fn set(
        &mut self,
        slot: NodeSlot,
        owner: u32,
        given: &[abi::Piece<'_>],
        textures: &mut Textures,
    ) -> Result<bool> {
        for piece in given {
            check(piece)?;
            textures.get(piece.texture)?;
        }
        if self.heads.len() <= slot.index() {
            self.heads.resize(slot.index() + 1, END);
            self.single_quads.resize(slot.index() + 1, SingleQuad::default());
        }
        if let ([piece], END) = (given, self.heads[slot.index()])
            && self.add_only_quad(slot, owner, piece, textures)?
        {
            return Ok(true);
        }
        let earlier = self.of(slot).take_while(|&piece| self.all[piece as usize].owner < owner);
        let (mut previous, mut changed) = (earlier.last().unwrap_or(END), false);
        for piece in given {
            for (mesh, count) in [(false, piece.quads.len()), (true, piece.indices.len())] {
                if count > 0 {
                    let stored;
                    (stored, changed) =
                        self.store((slot, owner, previous), piece, mesh, changed, textures)?;
                    previous = stored;
                }
            }
        }
        while let next = *self.link(slot, previous)
            && self.all.get(next as usize).is_some_and(|piece| piece.owner == owner)
        {
            self.remove(slot, previous, textures);
            changed = true;
        }
        let is_sole = |piece: &&Piece| {
            (piece.count, piece.next) == (1, END)
                && !piece.style.has(StyleFlags::MESH | StyleFlags::STAMPED)
        };
        let sole = self.all.get(self.heads[slot.index()] as usize).filter(is_sole);
        self.single_quads[slot.index()] = sole
            .and_then(|piece| Some(SingleQuad { style: piece.style.packed()?, quad: piece.start }))
            .unwrap_or_default();
        Ok(changed)
    }

    /// The short way for a new sprite: a node with no piece gets one quad that needs no region.
    /// False, with nothing done, for any other piece.
    #[inline(always)]
    fn add_only_quad(
        &mut self,
        slot: NodeSlot,
        owner: u32,
        given: &abi::Piece<'_>,
        textures: &mut Textures,
    ) -> Result<bool> {
        let ([quad], [], []) = (&given.quads[..], &given.stamps[..], &given.indices[..]) else {
            return Ok(false);
        };
        if needs_region(quad, textures.get(given.texture)?) {
            return Ok(false);
        }
        let mut piece = Piece::new(given, false, owner, textures)?;
        piece.start = self.quads.allocate(0);
        let stored = GpuQuad::new(quad, piece.node(slot), &textures[piece.texture]);
        self.quads.items.set(piece.start as usize, stored);
        self.heads[slot.index()] = self.insert(piece);
        self.single_quads[slot.index()] =
            SingleQuad { style: piece.style.packed().unwrap_or(0), quad: piece.start };
        Ok(true)
    }

    #[inline(always)]
    fn insert(&mut self, piece: Piece) -> u32 {
        let Some(index) = self.free.pop() else {
            self.all.push(piece);
            return self.all.len() as u32 - 1;
        };
        self.all[index as usize] = piece;
        index
    }

    /// Adds the quads of `nodes`, for as long as each draws just one, of this style.
    #[inline(never)]
    pub fn list_single_quads(&self, nodes: &[NodeSlot], style: Style, quads: &mut Vec<u32>) {
        /// They are gathered this many at a time, since pushing each takes twice as long.
        const GROUP: usize = 64;
        let (single_quads, Some(style)) = (&self.single_quads[..], style.packed()) else { return };
        let quad_of =
            |slot: &NodeSlot| single_quads.get(slot.index()).filter(|it| it.style == style);
        if nodes.first().and_then(quad_of).is_none() {
            return;
        }
        let mut group = [0; GROUP];
        for nodes in nodes.chunks(GROUP) {
            let found = nodes.iter().map_while(quad_of).zip(&mut group);
            let count = found.map(|(sole, quad)| *quad = sole.quad).count();
            quads.extend_from_slice(&group[..count]);
            if count < nodes.len() {
                return;
            }
        }
    }

    /// Stores the quads or the mesh of a piece after `previous`, over the owner's next one if any.
    fn store(
        &mut self,
        (slot, owner, previous): (NodeSlot, u32, u32),
        given: &abi::Piece<'_>,
        mesh: bool,
        mut changed: bool,
        textures: &mut Textures,
    ) -> Result<(u32, bool)> {
        let mut index = *self.link(slot, previous);
        let mut piece = Piece { next: index, ..Piece::new(given, mesh, owner, textures)? };
        let Piece { style, texture, count, .. } = piece;
        let own = self.all.get(index as usize).copied().filter(|old| old.owner == owner);
        let fits = |old: &Piece| {
            !(old.style.flags ^ style.flags).intersects(StyleFlags::MESH | StyleFlags::STAMPED)
                && fits(old.class, count as usize)
        };
        if let Some(old) = own.filter(fits) {
            changed |= (old.count, old.style, old.texture) != (piece.count, style, texture);
            (piece.next, piece.start, piece.class) = (old.next, old.start, old.class);
            piece.has_regions = old.has_regions;
            textures.release_at(old.texture);
        } else {
            changed = true;
            piece.start = if mesh {
                self.vertices.allocate(piece.class)
            } else {
                self.quads.allocate(piece.class)
            };
            index = self.insert(piece);
            *self.link(slot, previous) = index;
        }
        self.all[index as usize] = piece;
        self.write(index, given, piece.node(slot), &textures[texture]);
        if mesh {
            let spare = || self.spare_triangles.remove(&piece.start).unwrap_or_default();
            let triangles = self.triangles.entry(index).or_insert_with(spare);
            if triangles[..] != given.indices[..] {
                given.indices[..].clone_into(triangles);
                changed = true;
            }
        }
        if style.has(StyleFlags::STAMPED) {
            changed |= self.stamps.store(index, &given.stamps);
        }
        Ok((index, changed))
    }

    fn write(&mut self, index: u32, given: &abi::Piece<'_>, node: u32, texture: &Texture) {
        let piece = &mut self.all[index as usize];
        let run = piece.start as usize..(piece.start + piece.count) as usize;
        let (found, mut first_region) = (&mut self.found_regions, 0);
        found.find(given, piece.style.has(StyleFlags::MESH), texture, node);
        let had_regions = std::mem::replace(&mut piece.has_regions, !found.all.is_empty());
        if piece.has_regions {
            self.regions.store(index, &found.all);
            first_region = self.regions.of(index).start | IN_REGION;
        } else if had_regions {
            self.regions.remove(index);
        }
        if piece.style.has(StyleFlags::SMOOTH) {
            let stored = self.vertices.items.edit(run).as_chunks_mut::<2>().0;
            for (stored, &[inner, outer]) in stored.iter_mut().zip(given.vertices.as_chunks().0) {
                *stored = [(inner, false), (outer, true)].map(|(vertex, is_outer)| GpuVertex {
                    position: vertex.position,
                    uv: pack_edge(inner.uv, outer.uv, is_outer),
                    color: vertex.color,
                    node: first_region,
                });
            }
            return;
        }
        if piece.style.has(StyleFlags::MESH) {
            for (stored, vertex) in
                self.vertices.items.edit(run).iter_mut().zip(given.vertices.iter())
            {
                let abi::Vertex { position, uv, color } = *vertex;
                *stored = GpuVertex {
                    position,
                    uv: on_sheet(uv, texture).into(),
                    color,
                    node: first_region,
                };
            }
            return;
        }
        let quads = self.quads.items.edit(run);
        for (stored, quad) in quads.iter_mut().zip(given.quads.iter()) {
            *stored = GpuQuad::new(quad, node, texture);
        }
        for (users, region) in found.users.iter().zip(first_region..) {
            quads[users.clone()].iter_mut().for_each(|quad| quad.node = region);
        }
    }

    fn remove(&mut self, slot: NodeSlot, previous: u32, textures: &mut Textures) {
        let index = *self.link(slot, previous);
        let piece = self.all[index as usize];
        *self.link(slot, previous) = piece.next;
        if piece.style.has(StyleFlags::MESH) {
            self.vertices.release(piece.start, piece.class);
            self.spare_triangles.extend(self.triangles.remove(&index).map(|it| (piece.start, it)));
        } else {
            self.quads.release(piece.start, piece.class);
        }
        if piece.style.has(StyleFlags::STAMPED) {
            self.stamps.remove(index);
        }
        if piece.has_regions {
            self.regions.remove(index);
        }
        textures.release_at(piece.texture);
        self.free.push(index);
    }

    /// True if the node had any.
    pub fn remove_all(&mut self, slot: NodeSlot, textures: &mut Textures) -> bool {
        let had_any = self.of(slot).next().is_some();
        while self.of(slot).next().is_some() {
            self.remove(slot, END, textures);
            self.single_quads[slot.index()] = SingleQuad::default();
        }
        had_any
    }

    /// Plain quads, for the host's own backgrounds and text.
    pub fn plain(quads: &[abi::Quad]) -> abi::Piece<'_> {
        abi::Piece {
            texture: TextureId::NONE,
            blend: [Factor::ONE, Factor::ONE_MINUS_SOURCE_ALPHA],
            flags: PieceFlags(0),
            quads: quads.into(),
            stamps: Default::default(),
            vertices: Default::default(),
            indices: Default::default(),
        }
    }
}
