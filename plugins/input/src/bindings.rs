//! What each player's actions are bound to now.

use copra::prelude::*;
use copra_input::{Binding, Conflict, Device};

use crate::config::{ActionMap, DEVICES, Lists};
use crate::saved::Saved;

/// The indices of a player and an action.
#[derive(Clone, Copy, PartialEq)]
pub struct Owner {
    pub player: usize,
    pub action: usize,
}

#[derive(Default)]
pub struct Bindings {
    /// By player, and then by action.
    lists: Vec<Vec<Lists>>,
    saved: Saved,
}

impl Bindings {
    pub fn load(cx: &Cx, map: &ActionMap) -> Self {
        // A game without actions has no reason to open its saved data.
        let mut saved = if map.names.is_empty() { Saved::default() } else { Saved::load(cx) };
        Self { lists: saved.apply(cx, map), saved }
    }

    pub fn is_loaded(&self) -> bool {
        !self.lists.is_empty()
    }

    pub fn of(&self, Owner { player, action }: Owner) -> &Lists {
        &self.lists[player][action]
    }

    pub fn owners(&self) -> impl Iterator<Item = Owner> + use<> {
        let actions = self.lists.first().map_or(0, Vec::len);
        (0..self.lists.len())
            .flat_map(move |player| (0..actions).map(move |action| Owner { player, action }))
    }

    pub fn users(&self, binding: Binding) -> impl Iterator<Item = Owner> {
        self.owners().filter(move |&owner| self.of(owner).of(binding.device()).contains(&binding))
    }

    /// Players share the keyboard, but each has a pad of their own.
    pub fn conflicts(&self, owner: Owner, binding: Binding) -> Vec<Owner> {
        let is_shared = binding.device() == Device::Keyboard;
        let conflicts =
            |other: &Owner| *other != owner && (is_shared || other.player == owner.player);
        self.users(binding).filter(conflicts).collect()
    }

    fn set_list(&mut self, map: &ActionMap, owner: Owner, device: Device, list: &[Binding]) {
        let Owner { player, action } = owner;
        let changed = Some(list).filter(|list| *list != map.defaults[player][action].of(device));
        self.saved.note(player, &map.names[action], device, changed);
        *self.lists[player][action].of_mut(device) = list.to_vec();
    }

    pub fn set(&mut self, map: &ActionMap, owner: Owner, lists: &Lists) {
        DEVICES.into_iter().for_each(|device| self.set_list(map, owner, device, lists.of(device)));
    }

    /// Puts a binding at an index of its device's list. False if that is refused.
    pub fn rebind(
        &mut self,
        map: &ActionMap,
        owner: Owner,
        index: usize,
        binding: Binding,
        conflict: Conflict,
    ) -> bool {
        let device = binding.device();
        let mut list = self.of(owner).of(device).to_vec();
        // The action has it already, so whatever shares it did so before.
        if let Some(known) = list.iter().position(|&it| it == binding) {
            if index < list.len() {
                list.swap(known, index);
                self.set_list(map, owner, device, &list);
            }
            return true;
        }
        let others =
            if conflict == Conflict::Share { Vec::new() } else { self.conflicts(owner, binding) };
        if conflict == Conflict::Refuse && !others.is_empty() {
            return false;
        }
        let replaced = list.get_mut(index).map(|old| std::mem::replace(old, binding));
        list.extend(replaced.is_none().then_some(binding));
        self.set_list(map, owner, device, &list);
        let instead = replaced.filter(|_| conflict == Conflict::Swap);
        for other in others {
            let theirs = self.of(other).of(device).iter();
            let theirs =
                Lists::new(theirs.filter_map(|&it| if it == binding { instead } else { Some(it) }));
            self.set_list(map, other, device, theirs.of(device));
        }
        true
    }

    pub fn save(&mut self, cx: &Cx) {
        self.saved.write(cx);
    }
}
