//! The plugin's state, and the changes that involve several of its parts.

use copra::AnyComponent;
use copra::prelude::*;
use copra_input::{
    Binding, BindingsChanged, CaptureEnded, Device, DeviceChanged, PlayerAction, Rebinding,
};

use crate::bindings::{Bindings, Owner};
use crate::config::{ActionMap, Config, player_number};
use crate::devices::Devices;
use crate::names::binding_name;
use crate::pad::Pad;
use crate::press::Span;
use crate::states::{ActionState, Sources};
use crate::touch_screen::TouchScreen;

pub struct Capture {
    pub rebinding: Rebinding,
    pub owner: Owner,
    /// The `rebind` component that began it, if one did.
    pub component: Option<AnyComponent>,
}

#[derive(Default)]
pub struct Input {
    pub map: ActionMap,
    pub bindings: Bindings,
    pub devices: Devices,
    pub states: Vec<ActionState>,
    /// What each player last used.
    pub used_devices: Vec<Device>,
    pub touch_screen: TouchScreen,
    pub capture: Option<Capture>,
    pub span: Span,
    /// For each [`Span`], whether there may be presses and releases to forget.
    has_changes: [bool; 2],
    pub in_transition: bool,
    pub was_paused: bool,
    pub is_unfocused: bool,
    /// Whether the engine has been given input from the mouse that has not been read back.
    pub is_mouse_stale: bool,
    /// How much of this frame's scrolling has been turned into taps.
    pub wheel_seen: Vec2,
    /// Whether the components that show bindings must set their texts again.
    pub are_texts_stale: bool,
}

impl Input {
    pub fn new(config: &Config) -> Result<Self> {
        let map = ActionMap::new(config)?;
        let players = map.player_count();
        Ok(Self {
            devices: Devices::new(players, config.assign_pads),
            states: vec![ActionState::new(players); map.names.len()],
            used_devices: vec![Device::Keyboard; players],
            map,
            ..Self::default()
        })
    }

    /// This is put off until the game runs, so that `copra check` leaves the saved data alone.
    pub fn load_bindings(&mut self, cx: &Cx) {
        if !self.bindings.is_loaded() {
            self.bindings = Bindings::load(cx, &self.map);
        }
    }

    pub fn owner(&mut self, cx: &Cx, action: &str, player: u32) -> Result<Owner> {
        self.load_bindings(cx);
        Ok(Owner { action: self.map.action(action)?, player: self.map.player(player)? })
    }

    pub fn is_live(&self) -> bool {
        !self.in_transition && self.capture.is_none()
    }

    fn update_states(&mut self, cx: &Cx, was_held: bool) -> Result {
        self.load_bindings(cx);
        self.has_changes = [true; 2];
        let is_live = self.is_live();
        for pad in &mut self.devices.pads {
            pad.update_buttons(cx, is_live, was_held)?;
        }
        let Self { map, bindings, devices, touch_screen, states, .. } = self;
        let sources = Sources { map, bindings, devices, touch_screen, is_live, was_held };
        states.iter_mut().enumerate().try_for_each(|(action, it)| it.update(cx, action, sources))
    }

    /// Follows a change that the player made on a device.
    pub fn follow_devices(&mut self, cx: &Cx) -> Result {
        self.update_states(cx, false)
    }

    /// Follows any other change, which can make an action down but does not press it.
    pub fn update_without_presses(&mut self, cx: &Cx) -> Result {
        self.update_states(cx, true)
    }

    pub fn forget_changes(&mut self, span: Span) {
        if std::mem::take(&mut self.has_changes[span as usize]) {
            let buttons = self.devices.pads.iter_mut().flat_map(|pad| &mut pad.buttons);
            let actions = self.states.iter_mut().flat_map(ActionState::presses);
            buttons.chain(actions).for_each(|press| press.forget(span));
        }
    }

    pub fn note_device(&mut self, cx: &Cx, player: usize, device: Device) -> Result {
        if std::mem::replace(&mut self.used_devices[player], device) == device
            || self.states.is_empty()
        {
            return Ok(());
        }
        self.are_texts_stale = true;
        let mut event = DeviceChanged::default();
        (event.player, event.device) = (player_number(player), device);
        cx.emit(event)
    }

    pub fn bindings_changed(&mut self, cx: &Cx) -> Result {
        self.bindings.save(cx);
        self.are_texts_stale = true;
        self.update_without_presses(cx)?;
        cx.emit(BindingsChanged::default())
    }

    pub fn named_conflicts(&self, owner: Owner, binding: Binding) -> Vec<PlayerAction> {
        let named = |Owner { player, action }| PlayerAction {
            action: self.map.names[action].clone(),
            player: player_number(player),
        };
        self.bindings.conflicts(owner, binding).into_iter().map(named).collect()
    }

    pub fn apply_rebinding(&mut self, cx: &Cx, how: &Rebinding, binding: Binding) -> Result<bool> {
        let owner = self.owner(cx, &how.action, how.player)?;
        let bound =
            self.bindings.rebind(&self.map, owner, how.index as usize, binding, how.conflict);
        if bound {
            self.bindings_changed(cx)?;
        }
        Ok(bound)
    }

    pub fn begin_capture(
        &mut self,
        cx: &Cx,
        rebinding: Rebinding,
        component: Option<AnyComponent>,
    ) -> Result {
        let owner = self.owner(cx, &rebinding.action, rebinding.player)?;
        self.end_capture(cx, None)?;
        self.capture = Some(Capture { rebinding, owner, component });
        self.are_texts_stale = true;
        self.update_without_presses(cx)
    }

    /// Without a binding, the capture is cancelled.
    pub fn end_capture(&mut self, cx: &Cx, binding: Option<Binding>) -> Result {
        let Some(Capture { rebinding, owner, .. }) = self.capture.take() else { return Ok(()) };
        self.devices.all_controls().for_each(|controls| controls.mute_held());
        self.are_texts_stale = true;
        let mut event = CaptureEnded::default();
        if let Some(binding) = binding {
            event.conflicts = self.named_conflicts(owner, binding);
            event.bound = self.apply_rebinding(cx, &rebinding, binding)?;
            self.note_device(cx, owner.player, binding.device())?;
        }
        self.update_without_presses(cx)?;
        (event.action, event.player, event.binding) = (rebinding.action, rebinding.player, binding);
        cx.emit(event)
    }

    pub fn name_for(&self, cx: &Cx, binding: Binding, player: usize) -> Result<String> {
        let pad = self.devices.pad_of(player).or(self.devices.connected().next());
        binding_name(cx, binding, pad.map(Pad::style).unwrap_or_default())
    }

    /// The name of one binding of an action: by default, on the device that the player last used.
    pub fn shown_name(
        &self,
        cx: &Cx,
        owner: Owner,
        device: Option<Device>,
        index: usize,
    ) -> Result<Option<String>> {
        let lists = self.bindings.of(owner);
        let used = Some(self.used_devices[owner.player]).filter(|&it| !lists.of(it).is_empty());
        let device = device.or(used).or(lists.all().next().map(Binding::device));
        let binding = device.and_then(|device| lists.of(device).get(index));
        binding.map(|&binding| self.name_for(cx, binding, owner.player)).transpose()
    }
}
