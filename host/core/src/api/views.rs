//! `copra.views/1`.

use copra_abi::abi_stable::std_types::ROption;
use copra_abi::draw::Projection;
use copra_abi::views::Views;
use copra_abi::{Host, NodeId, Outcome};

use super::guard;

pub static VIEWS: Views = Views { other_projection };

extern "C" fn other_projection(
    host: Host,
    node: NodeId,
    index: u32,
) -> Outcome<ROption<Projection>> {
    guard(host, |engine| {
        let (scene, drawing) = (engine.scene.borrow(), engine.drawing.borrow());
        Ok(drawing.other_projection(&scene, scene.slot(node)?, index as usize)?.into())
    })
}
