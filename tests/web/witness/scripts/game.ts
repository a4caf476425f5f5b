import { Game, type KeyDown, director, events, game, window } from "copra";

const HEARD = [
  "key_down",
  "key_up",
  "text_input",
  "text_preedit",
  "text_edited",
  "text_submitted",
  "pointer_down",
  "pointer_move",
  "pointer_up",
  "pointer_cancel",
  "wheel",
  "focus_changed",
  "fullscreen_changed",
  "keyboard_layout_changed",
];

function say(name: string, data: unknown) {
  console.log(`heard ${name} ${JSON.stringify(data)}`);
}

/** What each digit asks of the window. */
const REQUESTS: Record<string, () => void> = {
  0: () => window.enableInputMethod(null, [600, 100, 1, 40]),
  1: () => window.set("fullscreen", true),
  2: () => window.set("fullscreen", false),
  3: () => window.setClipboard("from the game ✓"),
  4: () => {
    window.set("title", "<b>Renamed</b>");
    window.setIcon("dot.png");
    window.setCursorImage("dot.png", [4, 2]);
  },
  5: () => {
    window.setIcon("");
    window.setCursorVisible(false);
  },
  6: () => window.setAskBeforeClosing(true),
  7: () => window.setSleepWhenIdle(true),
  8: () => say("key_name", { name: window.keyName("w") }),
  9: () => director.quit(),
};

@game
export class Witness extends Game {
  start() {
    for (const name of HEARD) events.on(name, (data: unknown) => say(name, data));
    events.on("key_down", ({ key }: KeyDown) => REQUESTS[key]?.());
    events.on("screen_changed", this.sayScreen, this);
    events.on("file_dropped", ({ path, name }) => {
      try {
        say("dropped", { name, text: window.readDroppedText(path) });
      } catch (error) {
        say("dropped", { name, error: String(error) });
      }
    });
    this.sayScreen();
  }

  sayScreen() {
    say("screen", { factor: window.scaleFactor(), safeArea: window.safeArea() });
  }
}
