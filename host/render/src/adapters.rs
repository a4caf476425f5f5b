//! Choosing among the GPUs, and trying them in turn.

use copra::{Error, Result, unknown};
use wgpu::{AdapterInfo, DeviceType};

const KINDS: [(&str, DeviceType); 3] = [
    ("discrete", DeviceType::DiscreteGpu),
    ("integrated", DeviceType::IntegratedGpu),
    ("software", DeviceType::Cpu),
];

/// Whether `render.adapter` is an adapter's kind, or part of its name.
fn is_wanted(info: &AdapterInfo, wanted: &str) -> bool {
    match KINDS.iter().find(|(kind, _)| *kind == wanted) {
        Some((_, kind)) => info.device_type == *kind,
        None => info.name.to_lowercase().contains(&wanted.to_lowercase()),
    }
}

/// Fails if `render.adapter` is neither a kind nor part of an adapter's name. A kind is only a
/// preference, since a game's config may give one for machines that it does not know.
fn check_wanted<A>(adapters: &[(AdapterInfo, A)], wanted: &str) -> Result {
    let kinds = KINDS.map(|(kind, _)| kind);
    let infos = || adapters.iter().map(|(info, _)| info);
    if adapters.is_empty() || kinds.contains(&wanted) || infos().any(|it| is_wanted(it, wanted)) {
        return Ok(());
    }
    let names = infos().map(|info| &*info.name).chain(kinds);
    Err(unknown("GPU", wanted, names).context("render.adapter"))
}

/// The adapters that can draw on `surface`, if there is one.
pub async fn find(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    wanted: &str,
) -> Result<Vec<(AdapterInfo, wgpu::Adapter)>> {
    let described = |adapter: wgpu::Adapter| (adapter.get_info(), adapter);
    // A browser chooses, and WebGL2 has no adapter but a canvas's.
    if cfg!(target_family = "wasm") {
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        return Ok(instance.request_adapter(&options).await.into_iter().map(described).collect());
    }
    let all = instance.enumerate_adapters(wgpu::Backends::all()).await;
    let mut all: Vec<_> = all.into_iter().map(described).collect();
    if all.iter().all(|(info, _)| info.backend != wgpu::Backend::Noop) {
        check_wanted(&all, wanted)?;
    }
    all.retain(|(_, it)| surface.is_none_or(|surface| it.is_surface_supported(surface)));
    Ok(all)
}

/// Opens the first adapter that can be: the wanted ones, then real GPUs, and software last. Equals
/// keep the system's order, which follows the user's own choice of GPU for the program.
pub async fn open_first<A, T>(
    mut adapters: Vec<(AdapterInfo, A)>,
    wanted: &str,
    mut open: impl AsyncFnMut(A) -> Result<T>,
) -> Result<T> {
    adapters.sort_by_key(|(info, _)| {
        let slowness = match info.device_type {
            DeviceType::DiscreteGpu | DeviceType::IntegratedGpu => 0,
            DeviceType::VirtualGpu | DeviceType::Other => 1,
            DeviceType::Cpu => 2,
        };
        (!is_wanted(info, wanted), slowness)
    });
    let mut failures = Vec::new();
    for (info, adapter) in adapters {
        match open(adapter).await {
            Ok(opened) => {
                failures.iter().for_each(|failure| log::warn!("{failure}; using {}", info.name));
                log::debug!("GPU: {info:?}");
                return Ok(opened);
            }
            Err(cause) => failures
                .push(format!("cannot open the GPU {} ({}): {cause}", info.name, info.backend)),
        }
    }
    Err(Error::new(failures.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapters() -> Vec<(AdapterInfo, &'static str)> {
        let all = [
            ("llvmpipe", DeviceType::Cpu),
            ("Intel UHD", DeviceType::IntegratedGpu),
            ("virtio", DeviceType::VirtualGpu),
            ("Radeon RX", DeviceType::DiscreteGpu),
        ];
        let info = |kind| AdapterInfo::new(kind, wgpu::Backend::Vulkan);
        all.map(|(name, kind)| (AdapterInfo { name: name.into(), ..info(kind) }, name)).into()
    }

    fn opened(wanted: &str, broken: &[&str]) -> Result<&'static str> {
        pollster::block_on(open_first(adapters(), wanted, async |name| {
            match broken.contains(&name) {
                true => Err(Error::new("it is broken")),
                false => Ok(name),
            }
        }))
    }

    #[test]
    fn real_gpus_come_first_and_each_failure_leads_to_the_next() {
        let order = ["Intel UHD", "Radeon RX", "virtio", "llvmpipe"];
        for (failed, next) in order.iter().enumerate() {
            assert_eq!(opened("", &order[..failed]).unwrap(), *next);
        }
        let error = opened("", &order).unwrap_err().to_string();
        assert!(order.iter().all(|name| error.contains(name)), "{error}");
    }

    #[test]
    fn one_is_chosen_by_its_kind_or_part_of_its_name() {
        assert_eq!(opened("radeon", &[]).unwrap(), "Radeon RX");
        assert_eq!(opened("discrete", &[]).unwrap(), "Radeon RX");
        assert_eq!(opened("software", &[]).unwrap(), "llvmpipe");
        assert_eq!(opened("discrete", &["Radeon RX"]).unwrap(), "Intel UHD");
        assert!(check_wanted(&adapters()[..1], "discrete").is_ok());
        assert!(check_wanted(&adapters(), "geforce").is_err());
    }
}
