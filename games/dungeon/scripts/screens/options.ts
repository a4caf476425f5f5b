import {
  Component,
  type FullscreenChanged,
  Slider,
  Toggle,
  component,
  events,
  getGame,
  property,
} from "copra";
import { Emberkeep } from "../game";

/** Keeps the controls and the saved settings the same. The `rebind` buttons need no code. */
@component("options_screen")
export class OptionsScreen extends Component {
  @property(Slider) music!: Slider;
  @property(Slider) effects!: Slider;
  @property(Toggle) fullscreen!: Toggle;
  @property(Toggle) shake!: Toggle;

  onLoad() {
    const { settings } = getGame(Emberkeep);
    this.music.value = settings.music;
    this.effects.value = settings.effects;
    this.fullscreen.on = settings.fullscreen;
    this.shake.on = settings.shake;
    this.node.on("slider_moved", this.save, this);
    this.node.on("toggled", this.save, this);
    events.on("fullscreen_changed", this.showFullscreen, this);
  }

  showFullscreen({ fullscreen }: FullscreenChanged) {
    this.fullscreen.on = fullscreen;
  }

  save() {
    getGame(Emberkeep).changeSettings({
      music: this.music.value,
      effects: this.effects.value,
      fullscreen: this.fullscreen.on,
      shake: this.shake.on,
    });
  }
}
