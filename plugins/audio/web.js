// Plays the mix as pieces that are scheduled to the sample. Unlike an AudioWorklet, that also works
// on a page that is not served over HTTPS.

/** The seconds that a frame may take to mix, after it has read the clock. */
const MIXING_TIME = 0.01;
/** The milliseconds after which a clock that stands still is taken to play nothing. */
const STALL_TIMEOUT = 1500;

/** @param {import("../../host/web/page/plugin.js").Page} page */
export default (page) => {
  /** @type {AudioContext | undefined} */
  let context;
  /** @type {{ node: AudioBufferSourceNode, start: number, end: number }[]} */
  let pieces = [];
  let isHidden = false;
  let isStalled = false;
  /** The clock's last reading, and when it last moved or was asked to. */
  let lastTime = 0;
  let lastMoved = 0;

  /** A browser refuses this until the player has touched the page, and iOS outside that touch. */
  function start() {
    try {
      context ??= new AudioContext({ latencyHint: "interactive" });
    } catch {
      return;
    }
    if (context.state === "running") return;
    // Sounds wait while it starts, so that the one that the touch plays is heard whole.
    lastMoved = performance.now();
    context.resume().catch(() => {});
  }

  page.onGesture(() => {
    if (isHidden) return;
    // After a call or another app's sound, iOS may leave a context that never plays again.
    if (context && isStalled && context.state !== "suspended") {
      context.close().catch(() => {});
      context = undefined;
      isStalled = false;
      lastTime = 0;
      lastMoved = performance.now();
    }
    start();
  });

  page.onHidden((hidden) => {
    isHidden = hidden;
    lastMoved = performance.now();
    // Its clock stops too, so the pieces go on where they were.
    (hidden ? context?.suspend() : context?.resume())?.catch(() => {});
  });

  /**
   * The first frame that the browser's audio thread cannot have begun.
   * @param {AudioContext} context
   */
  function firstFreeFrame(context) {
    const burst = Math.max(context.baseLatency || 0, 0.005);
    return Math.ceil((context.currentTime + burst) * context.sampleRate);
  }

  return {
    earliest_frame() {
      // A press on a gamepad, or a touch while the game loaded, lets sound start too.
      if (!context && !isHidden && navigator.userActivation?.hasBeenActive) start();
      if (!context) return -1;
      if (isHidden || context.currentTime !== lastTime) lastMoved = performance.now();
      lastTime = context.currentTime;
      isStalled = performance.now() - lastMoved > STALL_TIMEOUT;
      if (!isStalled) return firstFreeFrame(context) + Math.ceil(MIXING_TIME * context.sampleRate);
      for (const { node } of pieces.splice(0)) node.disconnect();
      return -1;
    },

    sample_rate: () => context?.sampleRate ?? 0,

    /**
     * @param {number} frame
     * @param {number} left
     * @param {number} right
     * @param {number} length
     */
    schedule(frame, left, right, length) {
      if (!context) return;
      const rate = context.sampleRate;
      const buffer = context.createBuffer(2, length, rate);
      [left, right].forEach((pointer, side) => {
        const bytes = page.bytes(pointer, length * 4);
        buffer.getChannelData(side).set(new Float32Array(bytes.buffer, bytes.byteOffset, length));
      });
      const node = context.createBufferSource();
      node.buffer = buffer;
      node.connect(context.destination);
      // A piece that is late loses its start, since it would otherwise be out of step with the rest.
      const start = Math.max(frame, firstFreeFrame(context));
      const end = frame + length;
      if (start >= end) return node.disconnect();
      node.start(start / rate, (start - frame) / rate);
      for (const old of pieces.filter((piece) => piece.end > start)) {
        if (old.start < start) old.node.stop(start / rate);
        else old.node.stop();
        old.end = start;
      }
      node.onended = () => {
        node.disconnect();
        pieces = pieces.filter((piece) => piece.node !== node);
      };
      pieces.push({ node, start, end });
    },
  };
};
