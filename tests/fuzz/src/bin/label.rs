//! The markup of labels.

#![cfg_attr(feature = "libfuzzer", no_main)]

use copra::standard::label::escape_markup;
use copra_plugin_label::Markup;

fn markup(bytes: &[u8]) {
    let (source, mut markup) = (String::from_utf8_lossy(bytes), Markup::default());
    // Even faulty markup is shown, so its spans must cover its text.
    let _ = markup.parse(&source);
    let spans = markup.spans.iter().map(|span| &markup.text[span.text.clone()]);
    assert_eq!(spans.collect::<String>(), markup.text);

    markup.parse(&escape_markup(&source)).expect("escaped text has no tags");
    assert_eq!(markup.text, source);
    assert!(markup.spans.len() <= 1 && markup.links.is_empty() && markup.images.is_empty());
}

copra_fuzz::main!("markup" => markup);
