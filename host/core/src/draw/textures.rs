//! Textures. Small ones share sheets, so that neighbours with different pictures are one draw call.

use copra::{Error, Rect, Result, bail};
use copra_abi::TextureId;
use copra_abi::draw::TextureFlags;
use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, Vec2, uvec2};

use crate::arena::Arena;

const SHARED_SIDE: u32 = 2048;
const LARGEST_SHARED: u32 = 512;

/// One texture on the GPU.
pub type SheetId = u32;

/// Work for the renderer, in order.
pub enum TextureCommand {
    Create { sheet: SheetId, size: UVec2, levels: u32, target: bool, repeat: bool },
    Write { sheet: SheetId, level: u32, corner: UVec2, size: UVec2, pixels: Vec<u8> },
    Destroy { sheet: SheetId },
}

struct Sheet {
    size: UVec2,
    flags: TextureFlags,
    /// Present if several textures share it.
    packer: Option<AtlasAllocator>,
}

pub struct Texture {
    pub size: UVec2,
    pub flags: TextureFlags,
    pub nearest: bool,
    pub sheet: SheetId,
    /// Where it lies on its sheet, in pixels and from 0 to 1.
    pub corner: UVec2,
    pub uv: Rect,
    /// A copy of what the GPU has, for picking and in case the GPU is lost; empty if that is all
    /// transparent. A target's is the renderer's last backup.
    pub pixels: Vec<u8>,
    place: Option<AllocId>,
    uses: u32,
}

impl Sheet {
    fn levels(&self) -> u32 {
        let has_mipmaps = self.flags.contains(TextureFlags::MIPMAPS);
        if has_mipmaps { self.size.max_element().ilog2() + 1 } else { 1 }
    }

    fn creation(&self, sheet: SheetId) -> TextureCommand {
        let [target, repeat] =
            [TextureFlags::TARGET, TextureFlags::REPEAT].map(|flag| self.flags.contains(flag));
        TextureCommand::Create { sheet, size: self.size, levels: self.levels(), target, repeat }
    }
}

impl Texture {
    /// Adds the commands that put its pixels on its sheet, which has `levels` mipmaps.
    fn upload(&self, levels: u32, commands: &mut Vec<TextureCommand>) {
        let Self { sheet, corner, mut size, .. } = *self;
        if self.place.is_some() {
            let (corner, size, pixels) = (corner - 1, size + 2, bordered(size, &self.pixels));
            return commands.push(TextureCommand::Write { sheet, level: 0, corner, size, pixels });
        }
        let mut next = self.pixels.clone();
        for level in (0..levels).filter(|_| !self.pixels.is_empty()) {
            let smaller = if level + 1 < levels { halved(size, &next) } else { Vec::new() };
            let pixels = std::mem::replace(&mut next, smaller);
            commands.push(TextureCommand::Write { sheet, level, corner, size, pixels });
            size = (size / 2).max(UVec2::ONE);
        }
    }

    /// Replaces part of the copy of its pixels, row by row from `corner`.
    pub fn keep<'a>(&mut self, corner: UVec2, rows: impl Iterator<Item = &'a [u8]>) {
        let width = 4 * self.size.x as usize;
        if self.pixels.is_empty() {
            self.pixels = vec![0; width * self.size.y as usize];
        }
        for (kept, row) in self.pixels.chunks_exact_mut(width).skip(corner.y as usize).zip(rows) {
            kept[4 * corner.x as usize..][..row.len()].copy_from_slice(row);
        }
    }

    /// The alpha, from 0 to 1, of the pixel at these coordinates of its sheet. A target counts as
    /// opaque, so that a run is the same on every GPU and with none.
    pub fn alpha_at(&self, uv: Vec2) -> f32 {
        if self.flags.contains(TextureFlags::TARGET) {
            return 1.0;
        }
        let mut within = (uv - self.uv.origin) / self.uv.size;
        if self.flags.contains(TextureFlags::REPEAT) {
            within = within.fract_gl();
        }
        let at = (within * self.size.as_vec2()).as_uvec2().min(self.size - 1).as_usizevec2();
        let alpha = self.pixels.get(4 * (at.y * self.size.x as usize + at.x) + 3);
        alpha.map_or(0.0, |&alpha| f32::from(alpha) / 255.0)
    }
}

pub struct Textures {
    all: Arena<TextureId, Texture>,
    sheets: Arena<u64, Sheet>,
    pub commands: Vec<TextureCommand>,
    /// The longest side that the device allows.
    pub largest_side: u32,
    pub nearest_by_default: bool,
    /// Those whose first use is nobody's, and ends before the next picture.
    pub unclaimed: Vec<TextureId>,
    white: TextureId,
}

impl Default for Textures {
    fn default() -> Self {
        let mut textures = Self {
            all: Arena::default(),
            sheets: Arena::default(),
            commands: Vec::new(),
            largest_side: crate::config::LARGEST_SIDE,
            nearest_by_default: false,
            unclaimed: Vec::new(),
            white: TextureId::NONE,
        };
        textures.white = textures.insert(UVec2::ONE, TextureFlags(0), &[255; 4]);
        textures
    }
}

impl std::ops::Index<u32> for Textures {
    type Output = Texture;

    fn index(&self, index: u32) -> &Texture {
        &self.all[index]
    }
}

fn check_length(size: UVec2, pixels: &[u8]) -> Result {
    let wanted = 4 * size.as_u64vec2().element_product();
    if pixels.len() as u64 != wanted {
        bail!("{} by {} pixels are {wanted} bytes, not {}", size.x, size.y, pixels.len());
    }
    Ok(())
}

/// The picture inside a copy of its own edge, so that filtering never meets a neighbour.
fn bordered(size: UVec2, pixels: &[u8]) -> Vec<u8> {
    let rows = pixels.chunks_exact(4 * size.x as usize);
    let mut out = Vec::with_capacity(4 * (size + 2).element_product() as usize);
    for row in rows.clone().take(1).chain(rows.clone()).chain(rows.rev().take(1)) {
        [&row[..4], row, &row[row.len() - 4..]].iter().for_each(|part| out.extend_from_slice(part));
    }
    out
}

fn halved(size: UVec2, pixels: &[u8]) -> Vec<u8> {
    let half = (size / 2).max(UVec2::ONE);
    let level = |index: u32| {
        let corner = 2 * uvec2(index / 4 % half.x, index / 4 / half.x);
        let sum = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| {
            let at = (corner + step).min(size - 1);
            u32::from(pixels[4 * (at.y * size.x + at.x) as usize + index as usize % 4])
        });
        ((sum.iter().sum::<u32>() + 2) / 4) as u8
    };
    (0..4 * half.element_product()).map(level).collect()
}

impl Textures {
    pub fn create(&mut self, size: UVec2, flags: TextureFlags, pixels: &[u8]) -> Result<TextureId> {
        let (width, height, largest) = (size.x, size.y, self.largest_side);
        if size.min_element() == 0 {
            bail!("a texture of {width} by {height} pixels has no area");
        }
        if size.max_element() > largest {
            bail!(
                "the image is {width} by {height} pixels, but this GPU allows at most {largest} on \
                 a side; scale it down or cut it into parts"
            );
        }
        let changes = flags.contains(TextureFlags::TARGET) || flags.contains(TextureFlags::DYNAMIC);
        if changes && flags.contains(TextureFlags::MIPMAPS) {
            bail!("a texture that is drawn into or written cannot have mipmaps");
        }
        if !pixels.is_empty() {
            check_length(size, pixels)?;
        }
        Ok(self.insert(size, flags, pixels))
    }

    fn insert(&mut self, size: UVec2, flags: TextureFlags, pixels: &[u8]) -> TextureId {
        let is_plain = flags.0 & !(TextureFlags::NEAREST.0 | TextureFlags::LINEAR.0) == 0;
        let shared = is_plain && size.max_element() <= LARGEST_SHARED && !pixels.is_empty();
        let (sheet, corner, place) = match shared.then(|| self.pack(size + 2)).flatten() {
            Some((sheet, corner, place)) => (sheet, corner + 1, Some(place)),
            None => (self.add_sheet(Sheet { size, flags, packer: None }), UVec2::ZERO, None),
        };
        let whole = self.sheets[sheet].size.as_vec2();
        let uv = Rect { origin: corner.as_vec2() / whole, size: size.as_vec2() / whole };
        let nearest = flags.contains(TextureFlags::NEAREST)
            || self.nearest_by_default && !flags.contains(TextureFlags::LINEAR);
        let pixels = pixels.to_vec();
        let texture = Texture { size, flags, nearest, sheet, corner, uv, pixels, place, uses: 1 };
        texture.upload(self.sheets[sheet].levels(), &mut self.commands);
        self.all.insert(texture)
    }

    fn add_sheet(&mut self, sheet: Sheet) -> SheetId {
        let id = self.sheets.insert(sheet) as SheetId;
        self.commands.push(self.sheets[id].creation(id));
        id
    }

    /// Replaces the commands with those that make every texture on a new GPU.
    pub fn upload_all(&mut self) {
        self.commands.clear();
        self.commands.extend(self.sheets.iter().map(|(id, sheet)| sheet.creation(id as SheetId)));
        for (_, texture) in self.all.iter() {
            texture.upload(self.sheets[texture.sheet].levels(), &mut self.commands);
        }
    }

    fn pack(&mut self, size: UVec2) -> Option<(SheetId, UVec2, AllocId)> {
        let place_on = |sheets: &mut Arena<u64, Sheet>, sheet: SheetId| {
            let place =
                sheets[sheet].packer.as_mut()?.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = place.rectangle.min;
            Some((sheet, uvec2(corner.x as u32, corner.y as u32), place.id))
        };
        let sheets: Vec<_> = self.sheets.iter().map(|(sheet, _)| sheet as SheetId).collect();
        sheets.into_iter().find_map(|sheet| place_on(&mut self.sheets, sheet)).or_else(|| {
            let packer = Some(AtlasAllocator::new(size2(SHARED_SIDE as i32, SHARED_SIDE as i32)));
            let size = UVec2::splat(SHARED_SIDE);
            let sheet = self.add_sheet(Sheet { size, flags: TextureFlags(0), packer });
            place_on(&mut self.sheets, sheet)
        })
    }

    pub fn write(&mut self, id: TextureId, corner: UVec2, size: UVec2, pixels: &[u8]) -> Result {
        let texture = self.get(id)?;
        if !texture.flags.contains(TextureFlags::DYNAMIC) {
            bail!("only a texture that was made as `dynamic` can be written");
        }
        if corner.saturating_add(size).cmpgt(texture.size).any() {
            bail!("{size} pixels at {corner} do not fit in a texture of {}", texture.size);
        }
        check_length(size, pixels)?;
        if !pixels.is_empty() {
            let texture = &mut self.all[id.index];
            texture.keep(corner, pixels.chunks_exact(4 * size.x as usize));
            let (sheet, pixels) = (texture.sheet, pixels.to_vec());
            self.commands.push(TextureCommand::Write { sheet, level: 0, corner, size, pixels });
        }
        Ok(())
    }

    /// `NONE` is the white one.
    #[inline]
    pub fn get(&self, id: TextureId) -> Result<&Texture> {
        let id = if id.is_none() { self.white } else { id };
        self.all.get(id).ok_or_else(|| Error::new("the texture has been freed"))
    }

    pub fn get_mut(&mut self, id: TextureId) -> Option<&mut Texture> {
        self.all.get_mut(id)
    }

    /// Counts a use, and gives the index for [`Self::release_at`].
    #[inline]
    pub fn retain(&mut self, id: TextureId) -> Result<u32> {
        self.get(id)?;
        let index = if id.is_none() { self.white.index } else { id.index };
        self.all[index].uses += 1;
        Ok(index)
    }

    pub fn release(&mut self, id: TextureId) {
        if self.all.get(id).is_some() {
            self.release_at(id.index);
        }
    }

    pub fn release_unclaimed(&mut self) {
        while let Some(id) = self.unclaimed.pop() {
            self.release(id);
        }
    }

    #[inline]
    pub fn release_at(&mut self, index: u32) {
        self.all[index].uses -= 1;
        if self.all[index].uses > 0 {
            return;
        }
        let Some(Texture { sheet, place, .. }) = self.all.remove(self.all.id_at(index)) else {
            return;
        };
        if let (Some(packer), Some(place)) = (&mut self.sheets[sheet].packer, place) {
            packer.deallocate(place);
            if !packer.is_empty() {
                return;
            }
        }
        self.sheets.remove(self.sheets.id_at(sheet));
        self.commands.push(TextureCommand::Destroy { sheet });
    }

    pub fn white(&self) -> &Texture {
        &self.all[self.white.index]
    }

    pub fn id_at(&self, index: u32) -> TextureId {
        self.all.id_at(index)
    }

    /// How many there are, the host's own aside.
    pub fn count(&self) -> usize {
        self.all.count() - 1
    }

    /// The GPU's memory that they take, mipmaps aside.
    pub fn bytes(&self) -> u64 {
        self.sheets.iter().map(|(_, sheet)| 4 * sheet.size.as_u64vec2().element_product()).sum()
    }
}
