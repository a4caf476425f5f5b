//! Textures. Small ones share sheets, so that neighbours with different pictures are one draw call.

use copra::{Error, Rect, Result, bail};
use copra_abi::TextureId;
use copra_abi::draw::TextureFlags;
use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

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
    place: Option<AllocId>,
    uses: u32,
}

pub struct Textures {
    all: Arena<TextureId, Texture>,
    sheets: Arena<u64, Sheet>,
    pub commands: Vec<TextureCommand>,
    /// The longest side that the device allows.
    pub largest_side: u32,
    pub nearest_by_default: bool,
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
            Some((sheet, corner, place)) => {
                let pixels = bordered(size, pixels);
                self.commands.push(TextureCommand::Write {
                    sheet,
                    level: 0,
                    corner,
                    size: size + 2,
                    pixels,
                });
                (sheet, corner + 1, Some(place))
            }
            None => (self.own_sheet(size, flags, pixels), UVec2::ZERO, None),
        };
        let whole = self.sheets[sheet].size.as_vec2();
        let uv = Rect { origin: corner.as_vec2() / whole, size: size.as_vec2() / whole };
        let nearest = flags.contains(TextureFlags::NEAREST)
            || self.nearest_by_default && !flags.contains(TextureFlags::LINEAR);
        self.all.insert(Texture { size, flags, nearest, sheet, corner, uv, place, uses: 1 })
    }

    fn add_sheet(
        &mut self,
        size: UVec2,
        flags: TextureFlags,
        packer: Option<AtlasAllocator>,
    ) -> (SheetId, u32) {
        let sheet = self.sheets.insert(Sheet { size, packer }) as SheetId;
        let levels =
            if flags.contains(TextureFlags::MIPMAPS) { size.max_element().ilog2() + 1 } else { 1 };
        let (target, repeat) =
            (flags.contains(TextureFlags::TARGET), flags.contains(TextureFlags::REPEAT));
        self.commands.push(TextureCommand::Create { sheet, size, levels, target, repeat });
        (sheet, levels)
    }

    fn own_sheet(&mut self, mut size: UVec2, flags: TextureFlags, pixels: &[u8]) -> SheetId {
        let (sheet, levels) = self.add_sheet(size, flags, None);
        let mut next = pixels.to_vec();
        for level in (0..levels).filter(|_| !pixels.is_empty()) {
            let smaller = if level + 1 < levels { halved(size, &next) } else { Vec::new() };
            let pixels = std::mem::replace(&mut next, smaller);
            self.commands.push(TextureCommand::Write {
                sheet,
                level,
                corner: UVec2::ZERO,
                size,
                pixels,
            });
            size = (size / 2).max(UVec2::ONE);
        }
        sheet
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
            let packer = AtlasAllocator::new(size2(SHARED_SIDE as i32, SHARED_SIDE as i32));
            let (sheet, _) =
                self.add_sheet(UVec2::splat(SHARED_SIDE), TextureFlags(0), Some(packer));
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

    /// Counts a use, and gives the index for [`Self::release_at`].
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
        self.all.len() - 1
    }

    /// The GPU's memory that they take, mipmaps aside.
    pub fn bytes(&self) -> u64 {
        self.sheets.iter().map(|(_, sheet)| 4 * sheet.size.as_u64vec2().element_product()).sum()
    }
}
