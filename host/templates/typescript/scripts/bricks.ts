// Break the wall with a ball and a paddle. What is on the screen is in assets/main.toml.

import {
  Game,
  Label,
  type Node,
  Rect,
  audio,
  director,
  find,
  game,
  input,
  instantiate,
  property,
  randomRange,
  scaleTo,
  screen,
  vec2,
} from "copra";

const BALL_SPEED = 380;
const BALL_RADIUS = 8;
const POINTS_PER_BRICK = 10;
const LIVES = 3;
const ROW_COLORS = ["#ff5f82", "#ffa055", "#ffde64", "#69e4a5", "#5ab9ff"];

/** Every field keeps its value when a script is reloaded. Tests can read the properties. */
@game
export class Bricks extends Game {
  @property score = 0;
  @property lives = LIVES;
  isFlying = false;
  heading = vec2(0, 1);

  start() {
    this.buildWall();
    this.wait("Move with the arrows or the mouse\nSpace or a click serves");
  }

  update(dt: number) {
    const [ball, paddle] = [find("ball"), find("paddle")];
    if (this.isFlying) {
      // In short hops, so that a slow frame does not carry the ball through a brick.
      const hops = Math.ceil((BALL_SPEED * dt) / BALL_RADIUS);
      for (let hop = 0; hop < hops && this.isFlying; hop++) {
        ball.translate(this.heading.scale((BALL_SPEED * dt) / hops));
        this.bounce(ball, paddle);
      }
    } else {
      ball.setPosition(paddle.x, paddle.y + paddle.height / 2 + BALL_RADIUS);
      if (input.pressed("space") || input.pressed("pad_south") || input.clicked) this.serve();
    }
    show("score", `Score ${this.score}`);
    show("lives", `Lives ${this.lives}`);
  }

  buildWall() {
    const wall = find("wall");
    wall.destroyAllChildren();
    for (const [row, color] of ROW_COLORS.entries()) {
      for (let column = 0; column < 10; column++) {
        const brick = instantiate("brick.toml", wall);
        brick.setPosition(76 + 72 * column, 380 - 28 * row);
        brick.color = color;
      }
    }
  }

  wait(message: string) {
    this.isFlying = false;
    show("message", message);
  }

  serve() {
    if (this.lives === 0) {
      this.score = 0;
      this.lives = LIVES;
      this.buildWall();
    }
    this.isFlying = true;
    this.heading = vec2(randomRange(-0.5, 0.5), 1).normalize();
    show("message", "");
  }

  bounce(ball: Node, paddle: Node) {
    const [at, court, heading] = [ball.position, screen.designSize, this.heading];
    if (at.x < BALL_RADIUS) heading.x = Math.abs(heading.x);
    if (at.x > court.x - BALL_RADIUS) heading.x = -Math.abs(heading.x);
    if (at.y > court.y - BALL_RADIUS) heading.y = -Math.abs(heading.y);
    if (at.y < -BALL_RADIUS) {
      this.lives--;
      this.wait(this.lives === 0 ? "Game over" : "Missed!");
      return;
    }

    // The further from its middle the paddle is struck, the flatter the ball leaves.
    if (heading.y < 0 && reach(paddle).contains(at)) {
      this.heading = vec2((3 * (at.x - paddle.x)) / reach(paddle).width, 1).normalize();
      audio.play({ clip: "blip.wav", pitch: 0.6 });
    }
    const brick = find("wall").children.find((it) => reach(it).contains(at));
    if (brick) {
      const { center, width, height } = reach(brick);
      const away = at.subtract(center);
      const axis = width / 2 - Math.abs(away.x) < height / 2 - Math.abs(away.y) ? "x" : "y";
      heading[axis] = Math.abs(heading[axis]) * (away[axis] < 0 ? -1 : 1);
      this.smash(brick);
    }
  }

  async smash(brick: Node) {
    this.score += POINTS_PER_BRICK;
    audio.play({ clip: "blip.wav", pitch: randomRange(1, 1.3) });
    const sparks = instantiate("sparks.toml", director.scene);
    sparks.position = brick.position;
    sparks.color = brick.color;

    // Out of the wall at once, and off the screen when it has shrunk.
    brick.parent = director.scene;
    if (find("wall").children.length === 0) {
      this.buildWall();
      this.wait("Cleared!");
    }
    await brick.run(scaleTo(0.2, 0).ease("back_in"));
    brick.destroy();
  }
}

/** Where the middle of the ball is while it touches a node. */
function reach(node: Node) {
  const { x, y, width, height } = node.bounds;
  const radius = BALL_RADIUS;
  return new Rect(x - radius, y - radius, width + 2 * radius, height + 2 * radius);
}

function show(label: string, text: string) {
  find(label).requireComponent(Label).text = text;
}
