// Reads the browser's gamepads, and runs their motors.

/** A browser ends a rumble after 5 seconds, so a longer one is started again this often. */
const RENEWAL = 4000;
const BUTTON_COUNT = 16;
const TRIGGER_BUTTONS = [6, 7];
/** The pulls at which a trigger's key goes down and comes up, as on a desktop. */
const [TRIGGER_PRESSED, TRIGGER_RELEASED] = [0.75, 0.65];
const MICROSOFT = 0x045e;

/**
 * Chromium's id is "NAME (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", Firefox's is
 * "054c-09cc-NAME", and Safari's is only the name.
 * @param {string} id
 */
function identify(id) {
  const hex = /Vendor: ([\da-f]{4})/i.exec(id) ?? /^([\da-f]{1,4})-[\da-f]{1,4}-/i.exec(id);
  const name = id.replace(/^[\da-f]{1,4}-[\da-f]{1,4}-| *\([^(]*(GAMEPAD|Vendor:)[^(]*\)$/gi, "");
  return { name, vendor: hex ? parseInt(hex[1], 16) : /xinput/i.test(id) ? MICROSOFT : 0 };
}

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => {
  /** @type {(Gamepad | null)[]} */
  let pads = [];
  /** @type {Map<number, { id: string, name: string, vendor: number, connection: number, held: number }>} */
  const known = new Map();
  /** For each pad whose motors run, the timer that renews or forgets that. */
  const rumbling = new Map();
  let connections = 0;
  let isForbidden = !navigator.getGamepads;

  /**
   * @param {number} index
   * @param {number} strong
   * @param {number} weak
   * @param {number} seconds
   */
  function rumble(index, strong, weak, seconds) {
    const motors = pads[index]?.vibrationActuator;
    clearTimeout(rumbling.get(index));
    const wasRunning = rumbling.delete(index);
    if (!seconds) return void (wasRunning && motors?.reset().catch(() => {}));
    const duration = Math.min(seconds * 1000, RENEWAL + 1000);
    const effect = { duration, strongMagnitude: strong, weakMagnitude: weak };
    motors?.playEffect("dual-rumble", effect).catch(() => {});
    const isLast = duration === seconds * 1000;
    const renew = () => rumble(index, strong, weak, seconds - RENEWAL / 1000);
    rumbling.set(index, isLast ? 0 : setTimeout(renew, RENEWAL));
  }

  addEventListener("gamepadconnected", () => page.wake());
  // Another pad of the same kind may take its place before the next frame.
  addEventListener("gamepaddisconnected", ({ gamepad }) => known.delete(gamepad.index));
  page.onHidden((hidden) => hidden && pads.forEach((_, index) => rumble(index, 0, 0, 0)));

  return {
    poll() {
      try {
        if (!isForbidden) pads = Array.from(navigator.getGamepads());
      } catch (refusal) {
        // The page that embeds the game has a permissions policy against it.
        isForbidden = true;
        console.info(`no gamepads: ${refusal}`);
      }
      return pads.length;
    },

    /**
     * Fills a `State` of `src/web.rs`, which starts as that of no pad.
     * @param {number} index
     * @param {number} pointer
     */
    read_state(index, pointer) {
      const pad = pads[index];
      if (!pad?.connected) return void known.delete(index);
      let last = known.get(index);
      if (last?.id !== pad.id) {
        last = { id: pad.id, ...identify(pad.id), connection: ++connections, held: 0 };
        known.set(index, last);
      }
      // On other pads the later axes may be triggers, which would read as a stick held over.
      const isStandard = pad.mapping === "standard";
      const axes = [0, 1, 2, 3].map((axis) => (isStandard || axis < 2 ? (pad.axes[axis] ?? 0) : 0));
      let held = 0;
      for (let bit = 0; bit < Math.min(pad.buttons.length, BUTTON_COUNT); bit++) {
        const { pressed, value } = pad.buttons[bit];
        const pull = (last.held >> bit) & 1 ? TRIGGER_RELEASED : TRIGGER_PRESSED;
        if (TRIGGER_BUTTONS.includes(bit) ? value >= pull : pressed) held |= 1 << bit;
      }
      last.held = held;
      const { buffer, byteOffset } = page.bytes(pointer, 40);
      const canRumble = Number(Boolean(pad.vibrationActuator));
      new Uint32Array(buffer, byteOffset, 4).set([last.connection, last.vendor, canRumble, held]);
      const pulls = TRIGGER_BUTTONS.map((button) => pad.buttons[button]?.value ?? 0);
      new Float32Array(buffer, byteOffset + 16, 6).set([
        axes[0],
        -axes[1],
        axes[2],
        -axes[3],
        ...pulls,
      ]);
    },

    /**
     * @param {number} index
     * @param {number} buffer
     * @param {number} capacity
     */
    read_name(index, buffer, capacity) {
      const name = known.get(index)?.name ?? "";
      return new TextEncoder().encodeInto(name, page.bytes(buffer, capacity)).written;
    },

    rumble,
  };
};
