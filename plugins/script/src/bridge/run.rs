//! The run as a whole: the director, time, input, the log, and what comes from outside.

use std::time::{SystemTime, UNIX_EPOCH};

use copra::glam::Vec2;
use copra::reflect::unknown;
use copra::{AnyComponent, Color, Context, Key, Node, Policy, Property, Transition, Value};

use super::state::Encoded;

calls! {
    bridge, cx;
    sceneOf(component: AnyComponent) => cx.acting_for(component).scene();
    stage() => {
        let director = cx.director();
        Value::record()
            .with("persistent", director.persistent())
            .with("depth", director.depth())
            .with("inTransition", director.in_transition())
            .with("paused", director.is_paused())
            .with("timeScale", director.time_scale())
    };
    buildScene(path: String) => cx.load_scene(&path)?;
    changeScene(change: String, scene: Node, transition: Transition) => {
        let director = cx.director().with(transition);
        match &*change {
            "run" => director.run(scene)?,
            "push" => director.push(scene)?,
            "pop" => director.pop()?,
            _ => director.replace(scene)?,
        }
    };
    setBackground(scene: Node, color: Color) => scene.set_background(cx, color)?;
    setDesign(scene: Node, size: Vec2, policy: Policy) => scene.set_design(cx, size, policy)?;
    setPaused(paused: bool) => cx.director().set_paused(paused);
    setTimeScale(scale: f32) => cx.director().set_time_scale(scale)?;
    setFixedRate(rate: f32) => cx.set_fixed_rate(rate)?;
    setWindow(key: String, value: Encoded) => cx.set_window(&key, value)?;
    setCounter(name: String, value: f64) => cx.set_counter(&name, value);
    quit() => cx.quit();

    time() => {
        let time = cx.time();
        let (delta, fixed, fraction) = (time.delta.into(), time.fixed_delta.into(), time.fixed_fraction.into());
        [time.frame as f64, time.elapsed, delta, time.unscaled_delta, fixed, fraction]
    };
    screen() => {
        let screen = cx.screen();
        Value::record()
            .with("designSize", screen.design_size)
            .with("visible", screen.visible)
            .with("safeArea", cx.safe_area())
            .with("pixels", screen.pixels)
    };
    random() => (cx.random_bits() >> 11) as f64 / (1u64 << 53) as f64;
    // In milliseconds since 1970. In a browser only the runtime can read the clock, and gives its reading.
    now(reading: Option<f64>) => {
        let system = || Ok(SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs_f64() * 1e3);
        let now = || reading.map_or_else(system, Ok).map(Some);
        cx.from_outside("clock", now)?.context("the recording has no reading of the clock here")?
    };
    // What depends on the time zone, which a replay takes from the recording instead.
    local(value: Value) => cx.from_outside("local time", || Ok(Some(value)))?;

    down(key: Key) => cx.input().down(key);
    pressed(key: Key) => cx.input().pressed(key);
    released(key: Key) => cx.input().released(key);
    axis(name: String) => match &*name {
        "pointer" => cx.input().pointer(),
        "wheel" => cx.input().wheel(),
        "leftStick" => cx.input().left_stick(),
        "rightStick" => cx.input().right_stick(),
        "triggers" => cx.input().triggers(),
        _ => cx.input().direction(),
    };
    touches() => {
        let record = |it: copra::Touch| Value::record().with("pointer", it.pointer).with("position", it.position);
        cx.input().touches().into_iter().map(record).collect::<Vec<_>>()
    };
    capture(pointer: u32, node: Node) => cx.input().capture(pointer, node)?;
    keys() => Key::NAMED.iter().map(|key| key.0.to_value()).collect::<Vec<_>>();

    log(level: String, text: String) => match &*level {
        "error" => cx.error(text),
        "warn" => cx.warn(text),
        "debug" => cx.debug(text),
        _ => cx.info(text),
    };
    explain(text: String, stack: String) => bridge.explain(&text, &stack).to_string();
    fail(it: AnyComponent, text: String, stack: String) => bridge.fail(it, bridge.explain(&text, &stack));
    unknown(what: String, name: String, known: Vec<String>) => unknown(&what, &name, known).to_string();
    docs(module: String) => bridge.modules.borrow().docs(&module);
}
