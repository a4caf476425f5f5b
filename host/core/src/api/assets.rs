//! `copra.assets/1` and `copra.asset-folders/1`.

use copra::{Buffer, Context, Encoder, Wire};
use copra_abi::asset_folders::AssetFolders;
use copra_abi::assets::{Assets, Keepsake, Progress, Reader, Source};
use copra_abi::{AssetId, Encoded, Host, NodeId, Outcome, RStr};

use super::{caller, guard, quiet};

pub static ASSETS: Assets =
    Assets { load, decode, insert, read, retain, release, attach, preload, progress, open };

pub static ASSET_FOLDERS: AssetFolders = AssetFolders { list };

extern "C" fn list(host: Host, folder: RStr<'_>, out: &mut Buffer) -> Outcome {
    guard(host, |engine| engine.files.raw.list(&folder).map(|all| Encoder::new(out).slice(&all)))
}

extern "C" fn load(host: Host, kind: RStr<'_>, path: RStr<'_>, exact: bool) -> Outcome<AssetId> {
    guard(host, |engine| engine.assets.load_asset(&kind, &path, exact))
}

extern "C" fn decode(host: Host, kind: RStr<'_>, source: &Source<'_>) -> Outcome<AssetId> {
    guard(host, |engine| engine.assets.decode_asset(&kind, source))
}

extern "C" fn insert(
    host: Host,
    kind: RStr<'_>,
    name: RStr<'_>,
    value: Encoded<'_>,
    keepsake: Keepsake,
) -> Outcome<AssetId> {
    guard(host, |engine| {
        Ok(engine.assets.insert_asset(&kind, &name, &value, (caller(host).plugin, keepsake)))
    })
}

extern "C" fn read(host: Host, asset: AssetId, out: &mut Buffer) -> Outcome<u64> {
    guard(host, |engine| {
        let mut cache = engine.assets.cache.borrow_mut();
        let asset = cache.get(asset)?;
        let own = asset.keepsake.filter(|(maker, _)| *maker == caller(host).plugin);
        Ok(own.map_or_else(
            || {
                out.extend_from_copy_slice(&asset.value);
                0
            },
            |(_, keepsake)| keepsake.token,
        ))
    })
}

extern "C" fn retain(host: Host, asset: AssetId) -> Outcome {
    guard(host, |engine| engine.assets.cache.borrow_mut().retain(asset).map(drop))
}

extern "C" fn release(host: Host, asset: AssetId) {
    quiet(host, (), |engine| engine.assets.cache.borrow_mut().release(asset));
}

extern "C" fn attach(host: Host, asset: AssetId, node: NodeId) -> Outcome {
    guard(host, |engine| {
        let slot = engine.scene.borrow().slot(node)?;
        engine.assets.cache.borrow_mut().retain(asset)?;
        engine.assets.attach_asset(slot, asset);
        Ok(())
    })
}

extern "C" fn preload(host: Host, paths: Encoded<'_>) -> Outcome<AssetId> {
    guard(host, |engine| engine.assets.preload(Wire::from(paths).decode()?))
}

extern "C" fn progress(host: Host, preload: AssetId) -> Outcome<Progress> {
    guard(host, |engine| {
        engine
            .assets
            .cache
            .borrow_mut()
            .get(preload)?
            .progress
            .clone()
            .context("the asset is no preload")?
    })
}

extern "C" fn open(host: Host, path: RStr<'_>) -> Outcome<Reader> {
    guard(host, |engine| {
        let path = engine.files.find_file(&path, None)?.path;
        engine.files.reads.note(&path);
        super::reader::open(&engine.files.raw, &path)
    })
}
