use std::io::Write;

use copra_testing::{Picture, json};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::{inspect, showing};

const MEDIUM: &[u8] = include_bytes!("../../../label/fonts/Roboto-Medium.ttf");
const BLACK: &[u8] = include_bytes!("../../../label/fonts/Roboto-Black.ttf");
const TRUETYPE: u32 = 0x0001_0000;

type Table = ([u8; 4], Vec<u8>);

fn tables(font: &[u8]) -> Vec<Table> {
    let records = ttf_parser::RawFace::parse(font, 0).unwrap().table_records.into_iter();
    let content = |offset, length| font[offset as usize..][..length as usize].to_vec();
    records.map(|table| (table.tag.to_bytes(), content(table.offset, table.length))).collect()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

/// A font that is to lie `start` bytes into its file.
fn sfnt(flavour: u32, tables: &[Table], start: usize) -> Vec<u8> {
    let (mut head, mut body) = (words(&[flavour, (tables.len() as u32) << 16, 0]), Vec::new());
    for (tag, table) in tables {
        let offset = start + 12 + 16 * tables.len() + body.len();
        head.extend(words(&[u32::from_be_bytes(*tag), 0, offset as u32, table.len() as u32]));
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [head, body].concat()
}

fn without(unwanted: &[u8; 4]) -> Vec<u8> {
    let mut tables = tables(MEDIUM);
    tables.retain(|(tag, _)| tag != unwanted);
    sfnt(TRUETYPE, &tables, 0)
}

fn collection() -> Vec<u8> {
    let first = sfnt(TRUETYPE, &tables(MEDIUM), 20);
    let second = sfnt(TRUETYPE, &tables(BLACK), 20 + first.len());
    [b"ttcf".into(), words(&[1 << 16, 2, 20, 20 + first.len() as u32]), first, second].concat()
}

fn woff() -> Vec<u8> {
    let (tables, mut body) = (tables(MEDIUM), Vec::new());
    let mut head = [b"wOFF".into(), words(&[TRUETYPE, 0, (tables.len() as u32) << 16])].concat();
    head.resize(44, 0);
    for (tag, table) in &tables {
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
        zlib.write_all(table).unwrap();
        let packed = zlib.finish().unwrap();
        let stored = if packed.len() < table.len() { &packed } else { table };
        let offset = 44 + 20 * tables.len() + body.len();
        head.extend(tag);
        head.extend(words(&[offset, stored.len(), table.len(), 0].map(|number| number as u32)));
        body.extend(stored);
    }
    [head, body].concat()
}

/// A font with PostScript outlines in which every glyph is a square of half an em.
fn squares() -> Vec<u8> {
    let count = ttf_parser::Face::parse(MEDIUM, 0).unwrap().number_of_glyphs();
    let number = |value: i16| [&[28][..], &value.to_be_bytes()].concat();
    let (move_to, lines, end) = (vec![21], vec![6], vec![14]);
    let square =
        [number(0), number(0), move_to, number(1024), number(1024), number(-1024), lines, end]
            .concat();
    // The header, a name, a dictionary that points to the glyphs, no strings and no subroutines.
    let mut cff =
        b"\x01\0\x04\x02\0\x01\x01\x01\x02S\0\x01\x01\x01\x05\x1c\0\x17\x11\0\0\0\0".to_vec();
    cff.extend(count.to_be_bytes());
    cff.push(2);
    cff.extend((0..=count).flat_map(|glyph| (1 + glyph * square.len() as u16).to_be_bytes()));
    cff.extend(square.repeat(count.into()));
    let mut tables = tables(MEDIUM);
    tables.retain(|(tag, _)| tag != b"glyf" && tag != b"loca");
    tables.insert(0, (*b"CFF ", cff));
    sfnt(u32::from_be_bytes(*b"OTTO"), &tables, 0)
}

fn picture(font: &str, file: &str, content: &[u8]) -> Picture {
    let mut game = showing("Waffle 42", font, &[file]).file(file, content).start();
    assert!(!game.log().contains("label:"), "{}", game.log());
    game.screenshot()
}

#[test]
fn each_container_and_each_way_to_name_a_face_shows_that_face() {
    let (medium, black) = (picture("a.ttf", "a.ttf", MEDIUM), picture("a.ttf", "a.ttf", BLACK));
    let ink = |picture: &Picture| picture.count(|[red, ..]| red > 127);
    assert!(ink(&medium) > 300 && ink(&black) > ink(&medium) * 11 / 10);
    for (font, file, content, wanted) in [
        ("a.woff", "a.woff", woff(), &medium),
        ("nameless.ttf", "nameless.ttf", without(b"name"), &medium),
        ("misnamed.fnt", "misnamed.fnt", BLACK.into(), &black),
        ("Roboto Black", "a.ttf", BLACK.into(), &black),
        ("a.ttc", "a.ttc", collection(), &medium),
        ("a.ttc#1", "a.ttc", collection(), &black),
        ("a.ttc#Roboto Black", "a.ttc", collection(), &black),
    ] {
        assert_eq!(picture(font, file, &content).differences(wanted, 0), 0, "{font}");
    }
}

#[test]
fn postscript_outlines_are_drawn_at_the_size_of_the_em() {
    let picture = showing("H", "a.otf", &[]).file("a.otf", squares()).start().screenshot();
    let [_, _, width, height] = picture.bounds(|[red, ..]| red > 127).unwrap();
    assert_eq!([width, height], [12, 12]);
}

#[test]
fn the_facts_name_each_face() {
    let facts = inspect("a.ttc", collection()).finish().succeeded().json();
    assert_eq!(facts["kind"], "outline_font");
    assert_eq!(facts["faces"], json!(["Roboto Medium", "Roboto Black"]));
}

#[test]
fn a_face_that_is_not_there_is_named() {
    let run = showing("a", "a.ttc#Roboto Blank", &[]).file("a.ttc", collection()).frames(0);
    run.failed_with(&["scene.toml:7", "a.ttc", "did you mean \"Roboto Black\"?"]);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let changed = |mut file: Vec<u8>, at: usize| {
        file[at..at + 4].fill(0x7f);
        file
    };
    let files: [(Vec<u8>, &str); 11] = [
        (Vec::new(), "empty"),
        (b"<html>Not Found</html>".into(), "not a TTF"),
        (MEDIUM[..40].into(), "cut short"),
        (MEDIUM[..MEDIUM.len() - 9].into(), "cut short"),
        (without(b"glyf"), "no outlines"),
        (without(b"cmap"), "character map"),
        (changed(collection(), 8), "claims 2139062143 faces"),
        (woff()[..2000].into(), "cut short"),
        (changed(woff(), 56), "more than 256 MiB"),
        (changed(woff(), 2000), "table is damaged"),
        (b"wOF2\0\x01\0\0".into(), "WOFF2"),
    ];
    for (content, cause) in files {
        inspect("bad.ttf", content).finish().failed_with(&["bad.ttf", cause]);
    }
}
