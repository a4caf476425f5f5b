//! The views that see a node besides the one that [`Draw::projection`] describes.
//!
//! [`Draw::projection`]: crate::draw::Draw::projection

use abi_stable::StableAbi;
use abi_stable::std_types::ROption;

use crate::draw::Projection;
use crate::{Host, Interface, NodeId, Outcome};

/// `copra.views/1`, from the host. Since 1.1.
#[repr(C)]
#[derive(StableAbi)]
pub struct Views {
    /// Says where a node ends up in one of the other targets that it is drawn into, counted from
    /// 0; none past the last.
    pub other_projection:
        extern "C" fn(host: Host, node: NodeId, index: u32) -> Outcome<ROption<Projection>>,
}

impl Interface for Views {
    const ID: &'static str = "copra.views/1";
}
