import { Game, game, property } from "copra";
import { listen } from "./note";
import { languages, numbers, sorting } from "./built-ins";
import { globals, values } from "./surroundings";
import { modules, promises } from "./order";
import { nodes } from "./nodes";

@game
export class Engines extends Game {
  /** Of all that has been noted, so that a replay compares it. */
  @property digest = 0;
  @property notANumber = 0;

  async start() {
    listen((text) => {
      for (const letter of text) this.digest = (this.digest * 31 + letter.charCodeAt(0)) | 0;
    });
    this.notANumber = -(this.digest / this.digest);
    for (const part of [numbers, sorting, languages, globals, values, modules, promises, nodes]) {
      await part();
    }
    console.log("done");
  }
}
