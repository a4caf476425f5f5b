//! What a library says that it uses, through the markers that the SDK leaves in it.

use std::collections::BTreeSet;

use copra::Marker;
use memchr::memmem;

pub struct Markers(BTreeSet<Marker>);

impl Markers {
    /// None for a library that leaves no markers, such as one built with the 1.0 SDK.
    pub fn in_library(bytes: &[u8]) -> Option<Self> {
        let starts = memmem::find_iter(bytes, Marker::PREFIX);
        let found = starts.filter_map(|start| bytes[start..].first_chunk().copied().map(Marker));
        Some(Self(found.collect())).filter(|markers| markers.has(Marker::SDK))
    }

    pub fn has(&self, marker: Marker) -> bool {
        self.0.contains(&marker)
    }
}

#[cfg(test)]
mod tests {
    use copra::Random;

    use super::*;

    /// Random bytes, with the beginnings of markers among them.
    fn noise(random: &mut Random) -> Vec<u8> {
        let mut bytes = Vec::new();
        for _ in 0..random.index(6) {
            bytes.extend(&Marker::SDK.0[..random.index(Marker::SDK.0.len())]);
            bytes.extend((0..=random.index(40)).map(|_| 1 + random.index(255) as u8));
        }
        bytes
    }

    #[test]
    fn markers_are_found_among_any_bytes_and_parts_of_them_are_not() {
        let names = ["", "pin", "pin_joint", &"long".repeat(50)];
        let all = names.map(|name| Marker::new("copra.component/1", name));
        for seed in 0..2000 {
            let mut random = Random::new(seed);
            let mut bytes = noise(&mut random);
            assert!(Markers::in_library(&bytes).is_none(), "seed {seed}");
            let used = all.map(|marker| (marker, random.index(2) == 0));
            for (marker, _) in used.iter().filter(|(_, is_used)| *is_used) {
                bytes.extend(marker.0.into_iter().chain(noise(&mut random)));
            }
            bytes.extend(Marker::SDK.0);
            let markers = Markers::in_library(&bytes).unwrap();
            assert!(used.iter().all(|&(it, is_used)| markers.has(it) == is_used), "seed {seed}");
            bytes.truncate(random.index(bytes.len()));
            assert!(Markers::in_library(&bytes).is_none(), "seed {seed}");
        }
    }
}
