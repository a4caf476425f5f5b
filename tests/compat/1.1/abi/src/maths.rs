//! The maths types that cross the boundary.

use abi_stable::StableAbi;

/// A 2D transform `[a, b, c, d, tx, ty]`: x' = a x + c y + tx, y' = b x + d y + ty.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, StableAbi)]
pub struct Affine(pub [f32; 6]);

/// An array as an argument or a result, which C can pass only inside a struct.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct ByValue<T>(pub T);

/// An upright rectangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Area {
    /// The corner with the least x and y.
    pub origin: [f32; 2],
    /// Width and height.
    pub size: [f32; 2],
}
