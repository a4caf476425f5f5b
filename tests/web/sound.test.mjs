// The sound that reaches the browser's output.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, until } from "./browser.mjs";
import { COMPRESSED, LONG_MUSIC, TINY, remote, setHidden, tone } from "./remote.mjs";

const RATE = 48_000;
/** The most seconds from the frame that starts or changes a sound until the output has that. */
const LATENCY = 0.02;
/** A sound at one side is this much louder. */
const PANNED = Math.SQRT2;

/** Listens to all that the page connects to its real output. */
function tapOutput() {
  const { connect } = AudioNode.prototype;
  let analyser;
  AudioNode.prototype.connect = function (target) {
    globalThis.output = this.context;
    connect.call(this, (analyser ??= this.context.createAnalyser()));
    return connect.call(this, target);
  };
  globalThis.peak = () => {
    const samples = new Float32Array(2048);
    analyser?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
}

/** Gives the page the browser's own audio renderer, on a clock that only the test moves. */
function steppedOutput() {
  const context = new OfflineAudioContext(2, 4 * 48_000, 48_000);
  let rendered;
  globalThis.advance = async (seconds) => {
    const suspended = context.suspend(context.currentTime + seconds);
    void (rendered ? context.resume() : (rendered = context.startRendering()));
    await suspended;
    return context.currentTime;
  };
  globalThis.finish = async () => {
    const length = Math.round(context.currentTime * context.sampleRate);
    void context.resume();
    const buffer = await rendered;
    return [0, 1].map((side) => [...buffer.getChannelData(side).subarray(0, length)].join());
  };
  let readings = 0;
  globalThis.AudioContext = class {
    state = "running";
    sampleRate = context.sampleRate;
    destination = context.destination;
    createBuffer = context.createBuffer.bind(context);
    createBufferSource = context.createBufferSource.bind(context);
    async suspend() {}
    async resume() {}
    // A clock that stood quite still would be taken for a broken device.
    get currentTime() {
      return context.currentTime + ++readings * 1e-12;
    }
  };
}

async function stepped(t, options) {
  const tab = await remote(t, { ...options, script: steppedOutput });
  await tab.page.keyboard.press("a");
  /** Plays so many seconds while the game runs no frame, and gives the time after that. */
  tab.advance = async (seconds) => {
    await tab.frames(4);
    // A page that is busy runs no frames, and neither does this one until it has them back.
    return tab.page.evaluate(async (time) => {
      const [request, held] = [requestAnimationFrame, []];
      globalThis.requestAnimationFrame = (callback) => held.push(callback);
      await new Promise(request);
      const now = await globalThis.advance(time);
      globalThis.requestAnimationFrame = request;
      held.forEach((callback) => request(callback));
      return now;
    }, seconds);
  };
  tab.finish = async () => {
    const sides = await tab.page.evaluate(() => globalThis.finish());
    return sides.map((side) => side.split(",").map(Number));
  };
  return tab;
}

/** Checks the samples between two times, against a function of the time since the first. */
function assertSignal(samples, from, to, wanted, tolerance = 2e-3) {
  assert.ok(to - from > 0.01 && to * RATE <= samples.length + 0.5, `${from} to ${to}`);
  for (let at = Math.round(from * RATE); at < Math.round(to * RATE); at++) {
    const expected = wanted(at / RATE - from);
    if (Math.abs(samples[at] - expected) <= tolerance) continue;
    assert.fail(`at ${at / RATE} s it is ${samples[at]}, and not ${expected}`);
  }
}

/** The time of the first sample that is heard from a time on. */
function onset(samples, from = 0) {
  const at = samples.findIndex((it, index) => index >= from * RATE && Math.abs(it) > 1e-3);
  assert.notEqual(at, -1, "nothing is heard");
  return at / RATE;
}

const peakOf = (tab) => tab.page.evaluate(() => globalThis.peak());

for (const [gesture, device, make] of [
  ["key", TINY, (tab) => tab.page.keyboard.press("a")],
  ["touch", PHONE, (tab) => tab.page.touchscreen.tap(30, 30)],
]) {
  test(`sounds end in silence before the first ${gesture}, and are heard after it`, async (t) => {
    const tab = await remote(t, { device, script: tapOutput });
    await tab.call("audio", "switchTo", { clip: "tone.wav", bus: "music", loop: true });
    const voice = await tab.call("audio", "play", "level.wav");
    assert.deepEqual(await tab.event("sound_finished"), {
      voice,
      clip: "level.wav",
      completed: true,
    });
    const before = await tab.devtools("Runtime.evaluate", { expression: "typeof output" });
    assert.equal(before.result.value, "undefined");

    await make(tab);
    await until(async () => Math.abs((await peakOf(tab)) - 0.5) < 0.01);
    await tab.call("audio", "play", "level.wav");
    assert.equal((await tab.event("sound_finished")).completed, true);
    await tab.call("audio", "stopBus", "music", 0);
    await until(async () => (await peakOf(tab)) === 0);
  });
}

test("a hidden tab is silent, and goes on where it was", async (t) => {
  const tab = await remote(t, { script: tapOutput });
  await tab.page.keyboard.press("a");
  const voice = await tab.call("audio", "play", { clip: "long.wav", bus: "music", pitch: 0.1 });
  await until(async () => (await peakOf(tab)) > 0.4);
  const output = () =>
    tab.page.evaluate(() => [globalThis.output.state, globalThis.output.currentTime]);
  await setHidden(tab, true);
  await until(async () => (await output())[0] === "suspended");
  const hidden = await output();
  await tab.frames(5);
  assert.deepEqual(await output(), hidden);
  await setHidden(tab, false);
  await until(async () => (await output())[1] > hidden[1] + 0.5 && (await peakOf(tab)) > 0.4);
  assert.equal(await tab.call("audio", "state", voice), "playing");
});

test("a browser with no sound output still ends sounds", async (t) => {
  const tab = await remote(t, { script: () => delete globalThis.AudioContext });
  await tab.page.keyboard.press("a");
  await tab.call("audio", "play", "level.wav");
  assert.equal((await tab.event("sound_finished")).completed, true);
});

test("music has no gap while frames are late, and effects start and change at once", async (t) => {
  const tab = await stepped(t);
  await tab.call("audio", "play", { clip: "tone.wav", bus: "music", loop: true, pan: -1 });
  await tab.advance(0.35);
  const played = await tab.advance(0.35);
  await tab.call("audio", "play", { clip: "level.wav", pan: 1 });
  const looped = await tab.advance(0.3);
  assert.equal((await tab.event("sound_finished")).completed, true);
  const voice = await tab.call("audio", "play", { clip: "level.wav", pan: 1, loop: true });
  const changes = [];
  for (const [level, ...call] of [
    [0.125, "setVolume", voice, 0.5, 0],
    [0, "setPaused", voice, true],
    [0.125, "setPaused", voice, false],
    [0.125, "setPitch", voice, 2],
    [0, "stopVoice", voice, 0],
  ]) {
    changes.push([await tab.advance(0.1), level]);
    await tab.call("audio", ...call);
  }
  const end = await tab.advance(0.35);
  const [left, right] = await tab.finish();

  // The tone's first sample is 0.
  const start = onset(left) - 1 / RATE;
  assert.ok(start < LATENCY, `${start}`);
  assertSignal(left, start, end, (time) => PANNED * tone(time));
  const effect = onset(right);
  assert.ok(effect > played && effect < played + LATENCY, `${effect - played}`);
  assertSignal(right, effect, effect + 0.099, () => PANNED * 0.25);
  assertSignal(right, effect + 0.101, looped, () => 0);
  for (const [time, level] of changes) {
    assertSignal(right, time + LATENCY + 0.005, time + 0.1, () => PANNED * level);
  }
});

test("after a frame too late for what was scheduled, music goes on where it broke off", async (t) => {
  const tab = await stepped(t);
  await tab.call("audio", "play", { clip: "tone.wav", bus: "music" });
  const late = await tab.advance(1.5);
  await tab.advance(0.35);
  assert.equal(tab.countOf("sound_finished"), 0);
  await tab.advance(0.35);
  assert.equal((await tab.event("sound_finished")).completed, true);
  const [left] = await tab.finish();
  const energy = left.reduce((sum, sample) => sum + sample * sample, 0) / RATE;
  assert.ok(Math.abs(energy - 0.125) < 1e-3, `${energy}`);
  assert.ok(onset(left, 0.5) > late);
});

test("each compressed format streams, and loops without a gap", async (t) => {
  const tab = await stepped(t);
  for (const clip of COMPRESSED) {
    await tab.call("audio", "play", { clip, bus: "music", loop: true, volume: 1 / 3 });
  }
  await tab.advance(0.3);
  const end = await tab.advance(0.3);
  const [left] = await tab.finish();
  const wanted = (time) => 0.5 * Math.sin(2 * Math.PI * 440 * time);
  assertSignal(left, onset(left), end, wanted, 0.07);
});

test("a mix that is too loud is turned down, and not cut off", async (t) => {
  const tab = await stepped(t);
  await tab.call("audio", "play", { clip: "tone.wav", volume: 4 });
  await tab.advance(0.3);
  const end = await tab.advance(0.3);
  const [left] = await tab.finish();
  const start = onset(left) - 1 / RATE;
  assertSignal(left, start + 0.1, end, (time) => 2 * tone(time + 0.1), 0.02);
});

test("music starts before it has arrived, and waits for the rest while the game runs", async (t) => {
  const [started, rest] = [0, 1].map(() => {
    let go;
    return Object.assign(new Promise((resolve) => (go = resolve)), { go: () => go() });
  });
  // Half a second of it, and the 64 KiB that are wanted ahead of the decoder.
  const PART = 44_100 + 65_536;
  let requests = 0;
  const before = async (_, reply, bytes) => {
    if (!LONG_MUSIC.equals(Buffer.from(bytes))) return;
    requests++;
    await started;
    reply.writeHead(200, { "content-type": "application/octet-stream" });
    reply.write(bytes.subarray(0, PART));
    await rest;
    reply.end(bytes.subarray(PART));
  };
  const tab = await stepped(t, { before });
  /** Waits until the page has scheduled a piece with over 0.3 s of sound in it. */
  const scheduled = async (release) => {
    await tab.page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      globalThis.hasSound = false;
      AudioBufferSourceNode.prototype.start = function (...values) {
        globalThis.hasSound ||= this.buffer.getChannelData(0).filter(Boolean).length > 15_000;
        start.apply(this, values);
      };
    });
    release.go();
    await tab.page.waitForFunction(() => globalThis.hasSound);
  };
  const stopped = await tab.call("audio", "play", { clip: "long.wav", bus: "music" });
  await tab.call("audio", "stopVoice", stopped, 0.1);
  assert.equal((await tab.event("sound_finished")).completed, false);
  const voice = await tab.call("audio", "play", { clip: "long.wav", bus: "music" });
  await tab.advance(0.1);
  await scheduled(started);
  for (let step = 0; step < 3; step++) await tab.advance(0.3);
  assert.equal(await tab.call("audio", "state", voice), "playing");
  await tab.frames(4);
  await scheduled(rest);
  await tab.advance(0.3);
  const end = await tab.advance(0.3);
  const [left] = await tab.finish();

  const start = onset(left) - 1 / RATE;
  assertSignal(left, start, start + 0.3, tone);
  const pause = left.findLastIndex((it, at) => at < 0.95 * RATE && it !== 0) + 1;
  const resumed = left.findIndex((it, at) => at > pause && it !== 0);
  assert.ok(pause < 0.9 * RATE && resumed > RATE, `${pause} to ${resumed}`);
  assertSignal(left, resumed / RATE, end, (time) => tone(time + pause / RATE - start));
  assert.equal(requests, 1);
});
