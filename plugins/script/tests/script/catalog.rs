//! A plugin that Copra knows nothing of is usable from scripts as soon as it is there.

use copra_testing::json;

use super::{PROBE, notes, probe, probe_script, project};

#[test]
fn a_strangers_component_event_action_and_interface_work() {
    let members = "async start() {
        const vane = this.addComponent(WindVane, { windFrom: [0, 2] });
        this.note(vane.windFrom.length, weatherReport.forecast(2));
        vane.turnWind({ x: 3, y: 4 });
        const turned: WindTurned = await this.node.next('wind_turned');
        this.note(turned.newSource.length, vane.windFrom);
        await this.node.run(swayTo(0.1, 30));
        const kite = this.addComponent(Kite);
        vane.boosted = this.node;
        this.note(this.node.rotation, kite.maxSpeed); }";
    let script = probe_script("WindVane, type WindTurned, swayTo, weatherReport", members)
        + "@component('kite') class Kite extends Component { @property maxSpeed = 4; }";
    let mut game = project(&script, PROBE).example_plugin("weather_station").start();
    assert_eq!(notes(game.step(20)), json!(["2 20,21", "5 (3, 4)", "30 8"]));
}

#[test]
fn they_are_declared_with_their_docs() {
    let finished = probe("", "").example_plugin("weather_station").frames(1).succeeded();
    let declared = std::fs::read_to_string(finished.folder.path().join("copra.d.ts")).unwrap();
    for wanted in [
        "export class WindVane extends AnyComponent",
        "/** Where the wind comes from. */\n    get windFrom(): Readonly<Vec2>;",
        "may hold `* /`. */\n    turnWind(source: Vec2Like): void;",
        "export function swayTo(duration: number, topAngle: number): Action;",
        "forecast(days: number): number[];",
        "The wind has turned. */\n  export type WindTurned",
        "\"wind_turned\": WindTurned;",
    ] {
        assert!(declared.contains(wanted), "copra.d.ts lacks: {wanted}");
    }
}
