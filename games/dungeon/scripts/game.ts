import {
  Game,
  Integer,
  type PointerDown,
  audio,
  events,
  game,
  property,
  storage,
  window,
} from "copra";

export interface Settings {
  music: number;
  effects: number;
  fullscreen: boolean;
  shake: boolean;
}

/** What outlives the scenes, and is saved between runs. */
@game
export class Emberkeep extends Game {
  @property(Integer) best: number = storage.get("best") ?? 0;
  settings: Settings = {
    music: 0.7,
    effects: 1,
    fullscreen: false,
    shake: true,
    ...storage.get("settings"),
  };
  /** Whether the last press was a finger's. */
  usesTouch = false;

  start() {
    this.applySettings();
    audio.switchTo({ clip: "sounds/music.ogg", bus: "music", loop: true, fadeIn: 1 });
    for (const name of ["clicked", "toggled", "slider_moved"]) events.on(name, this.click, this);
    events.on("pointer_down", this.notePointer, this);
    events.on("fullscreen_changed", this.changeSettings, this);
  }

  notePointer({ pointer }: PointerDown) {
    this.usesTouch = pointer !== 0;
  }

  click() {
    audio.play("sounds/click.wav");
  }

  changeSettings(changes: Partial<Settings>) {
    Object.assign(this.settings, changes);
    storage.set("settings", this.settings);
    this.applySettings();
  }

  applySettings() {
    audio.setBusVolume("music", this.settings.music);
    audio.setBusVolume("effects", this.settings.effects);
    window.set("fullscreen", this.settings.fullscreen);
  }

  /** Saves a score if it beats the best so far, and says whether it does. */
  submit(score: number) {
    if (score <= this.best) return false;
    this.best = score;
    storage.set("best", score);
    return true;
  }
}
