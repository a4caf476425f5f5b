//! What becomes of a script's values on their way through the engine.

use copra_testing::json;

use super::{notes, probe};

#[test]
fn proxies_and_typed_arrays_are_data() {
    let members = "start() {
        for (const value of [new Proxy({ a: new Proxy([1], {}) }, {}), new Float32Array([0.5]), -(2n ** 63n)]) {
          storage.set('a', value);
          this.note(JSON.stringify(storage.get('a'), (_, it) => typeof it === 'bigint' ? `${it}` : it)); } }";
    let wanted = json!([r#"{"a":[1]}"#, "[0.5]", r#""-9223372036854775808""#]);
    assert_eq!(notes(probe("storage", members).start().step(1)), wanted);
}

#[test]
fn a_handler_gets_the_very_objects_that_a_script_sent() {
    let members = "async start() {
        const loop: any = { damage: 1 }; loop.self = loop;
        class Hit { from = new Map(); }
        for (const sent of [vec2(1, 2), [vec2()], new Hit(), { done() {} }, loop, this, 5]) {
          this.node.emit('a', sent); this.note(await this.node.next('a') === sent); } }";
    assert_eq!(notes(probe("vec2", members).start().step(3)), json!(vec!["true"; 7]));
}
