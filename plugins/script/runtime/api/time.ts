import { Callback } from "../callbacks";
import { host } from "../native";
import { RUNNING, is, scope } from "../owners";
import { startTimer, waitFor } from "../timers";

/** The clock, in seconds. It stands still within a frame. */
export class Time {
  get frame(): number {
    return host.time()[0];
  }

  /** The sum of every `delta` so far. */
  get elapsed(): number {
    return host.time()[1];
  }

  /** This frame's step: scaled, and 0 while the director is paused. */
  get delta(): number {
    return host.time()[2];
  }

  /** This frame's step, whatever the time scale and pause. */
  get unscaledDelta(): number {
    return host.time()[3];
  }

  get fixedDelta(): number {
    return host.time()[4];
  }

  /** How far this frame lies between the last fixed step and the next, from 0 to 1. */
  get fixedFraction(): number {
    return host.time()[5];
  }

  /** Sets how many fixed steps make a second. The default is 60. */
  setFixedRate(rate: number): void {
    host.setFixedRate(rate);
  }
}

export const time: Time = new Time();

/** Waits for so many seconds of the time that passes for the calling component. */
export function wait(seconds: number): Promise<void> {
  return new Promise((resolve) => startTimer(new Callback(() => resolve(), undefined), seconds));
}

export function nextFrame(): Promise<void> {
  return wait(0);
}

/** Waits until a condition holds. It is tried at the end of each frame in which the calling component runs. */
export function until(condition: () => boolean): Promise<void> {
  const { owner } = scope;
  return waitFor(() => is(owner, RUNNING) && condition());
}
