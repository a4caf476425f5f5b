import {
  Component,
  Integer,
  Prefab,
  Tilemap,
  Vec2,
  component,
  findAll,
  property,
  randomRangeInt,
  until,
  wait,
} from "copra";
import { Monster } from "../monsters/monster";
import { findArena } from "./arena";

/** No monster appears nearer to the hero than this. */
const SAFE_DISTANCE = 240;

/** A kind of monster that a wave may bring. */
class Kind {
  @property(Prefab) prefab = "";
  /** How much of a wave's budget one takes. */
  @property({ min: 1 }) cost = 1;
  @property(Integer) firstWave = 1;
}

/** Sends wave after wave of monsters through the map's gates, each larger than the last. */
@component("waves")
export class Waves extends Component {
  @property(Tilemap) map!: Tilemap;
  @property([Kind]) kinds: Kind[] = [];
  @property(Prefab) boss = "";
  @property({ type: Integer, min: 1 }) bossEvery = 5;
  /** What shows where a monster is about to appear. */
  @property(Prefab) portal = "";
  /** What is left on the dais after each wave. */
  @property(Prefab) reward = "";
  /** The number of the latest wave. */
  @property(Integer) wave = 0;
  gates: Vec2[] = [];

  onLoad() {
    const objects = this.map.objects("things");
    this.gates = objects.filter((it) => it.class === "gate").map((it) => it.position);
  }

  async start() {
    const arena = findArena();
    while (true) {
      await wait(0.5);
      await this.sendWave();
      await until(() => findAll(Monster).length === 0);
      this.node.emit("wave_cleared");
      arena.spawn(this.reward, this.map.object("dais").position, arena.actors);
      await wait(2.5);
    }
  }

  async sendWave() {
    const wave = ++this.wave;
    const hasBoss = wave % this.bossEvery === 0;
    this.node.emit("wave_began", { wave, hasBoss });
    findArena().play("wave");

    const kinds = this.kinds.filter((kind) => kind.firstWave <= wave);
    const arrivals = hasBoss ? [this.summon(this.boss)] : [];
    // A wave opens with the newest kind, so that each is sure to be met.
    let kind = kinds[kinds.length - 1];
    for (let budget = (hasBoss ? 4 : 8) * wave + 5; budget > 0; kind = pick(kinds)) {
      budget -= kind.cost;
      arrivals.push(this.summon(kind.prefab));
      await wait(kind.cost / (2 + wave));
    }
    await Promise.all(arrivals);
  }

  async summon(monster: Prefab) {
    const arena = findArena();
    const away = (gate: Vec2) => gate.distance(arena.hero.position);
    const gates = this.gates.filter((gate) => away(gate) > SAFE_DISTANCE);
    const position = pick(gates.sort((a, b) => away(a) - away(b)).slice(0, 4));
    arena.spawn(this.portal, position);
    await wait(0.8);
    arena.spawn(monster, position, arena.actors);
  }
}

function pick<T>(choices: T[]) {
  return choices[randomRangeInt(0, choices.length)];
}
