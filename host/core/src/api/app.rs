//! `copra.app/1`.

use copra::{Buffer, Encoder, Property, Wire};
use copra_abi::app::{App, Screen, Time};
use copra_abi::{Encoded, Host, Outcome, RStr};

use super::{caller, guard, quiet};

pub static APP: App = App {
    time,
    set_fixed_rate,
    random,
    screen,
    run_info,
    config,
    providers,
    set_window,
    set_counter,
    replay,
    record,
    quit,
};

extern "C" fn time(host: Host) -> Time {
    quiet(host, Time::default(), |engine| engine.clock.borrow().time)
}

extern "C" fn set_fixed_rate(host: Host, rate: f64) -> Outcome {
    guard(host, |engine| engine.clock.borrow_mut().set_fixed_rate(rate))
}

extern "C" fn random(host: Host) -> u64 {
    caller(host).engine.plugins[caller(host).plugin].random.borrow_mut().bits()
}

extern "C" fn screen(host: Host) -> Screen {
    quiet(host, Screen::default(), |engine| engine.display.fit().into())
}

extern "C" fn run_info(host: Host, out: &mut Buffer) {
    quiet(host, (), |engine| engine.info.encode(&mut Encoder::new(out)));
}

extern "C" fn config(host: Host, out: &mut Buffer) {
    quiet(host, (), |engine| {
        let table = engine.plugins.types().ok().and_then(|types| types.system(caller(host).plugin));
        Encoder::new(out).wire(table.map(|it| Wire::new(&it.config)).unwrap_or_default());
    });
}

extern "C" fn providers(host: Host, id: RStr<'_>, out: &mut Buffer) {
    quiet(host, (), |engine| {
        let names = engine.plugins.providers.borrow().names(&id);
        Encoder::new(out).list(|out| names.iter().for_each(|name| out.text(name)));
    });
}

extern "C" fn set_window(host: Host, key: RStr<'_>, value: Encoded<'_>) -> Outcome {
    guard(host, |engine| engine.window.set(&key, value.into()))
}

extern "C" fn set_counter(host: Host, name: RStr<'_>, value: f64) {
    quiet(host, (), |engine| {
        let counters = &mut *engine.plugins[caller(host).plugin].counters.borrow_mut();
        match counters.get_mut(name.as_str()) {
            Some(known) => *known = value,
            None => drop(counters.insert(name.into(), value)),
        }
    });
}

extern "C" fn replay(host: Host, name: RStr<'_>, out: &mut Buffer) -> bool {
    quiet(host, false, |engine| {
        let answer = engine
            .tape
            .replayed(format_args!("{}.{name}", engine.plugins.plugin_id(caller(host).plugin)));
        answer.map(|answer| answer.encode(&mut Encoder::new(out))).is_some()
    })
}

extern "C" fn record(host: Host, name: RStr<'_>, outside: Encoded<'_>) {
    let answer = || Wire::from(outside).decode().unwrap_or_default();
    quiet(host, (), |engine| {
        engine.tape.record(
            format_args!("{}.{name}", engine.plugins.plugin_id(caller(host).plugin)),
            answer,
        )
    });
}

extern "C" fn quit(host: Host) {
    caller(host).engine.director.quitting.set(true);
}
