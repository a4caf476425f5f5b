use copra_testing::{Launch, Picture, json};

use crate::{inspect, showing};

const TEXT: &str = r#"info face="Two Pages" size=10 charset="" padding=0,0,0,0
common lineHeight=12 base=10 scaleW=16 scaleH=16 pages=2 packed=0
page id=0 file="red & green.png"
page id=1 file="pages/blue.png"
chars count=99
char id=65 x=0 y=0 width=8 height=8 xoffset=1 yoffset=2 xadvance=10 page=0 chnl=15 letter="A"
char id=34 x=8 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=9 page=0 chnl=15 letter="""
char id=66 x=2 y=2 width=6 height=6 xoffset=-1 yoffset=4 xadvance=7 page=1 chnl=15 letter="B"
kernings count=-1
kerning first=65 second=66 amount=3
"#;

fn xml() -> String {
    let element = |line: &str| {
        let (name, pairs) = line.split_once(' ').unwrap();
        let numbers = pairs.split(' ').filter(|pair| pair.contains('=') && !pair.contains('"'));
        let numbers = numbers.map(|pair| format!(" {}\"", pair.replace('=', "=\"")));
        let file = pairs.split_once("file=").map(|(_, file)| file.replace('&', "&amp;"));
        let file = file.map_or(String::new(), |file| format!(" file={file}"));
        format!("  <{name}{}{file}/>\n", numbers.collect::<String>())
    };
    let elements: String = TEXT.lines().map(element).collect();
    format!("<?xml version=\"1.0\"?>\n<!-- <char id=\"1\"/> -->\n<font>\n{elements}</font>")
}

fn binary() -> Vec<u8> {
    let shorts = |numbers: &[i16]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
    let characters = [
        [65, 0, 0, 0, 8, 8, 1, 2, 10, 0x0f00],
        [34, 0, 8, 0, 8, 8, 0, 0, 9, 0x0f00],
        [66, 0, 2, 2, 6, 6, -1, 4, 7, 0x0f01],
    ];
    let blocks = [
        [&[0; 14][..], b"Two Pages\0"].concat(),
        [shorts(&[12, 10, 16, 16, 2]), vec![0; 5]].concat(),
        b"red & green.png\0pages/blue.png\0".to_vec(),
        shorts(characters.as_flattened()),
        shorts(&[65, 0, 66, 0, 3]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        file.push(kind);
        file.extend((block.len() as u32).to_le_bytes());
        file.extend(block);
    }
    file
}

fn with_pages(launch: Launch) -> Launch {
    let halves = |x, _| if x < 8 { [255, 0, 0, 255] } else { [0, 255, 0, 255] };
    launch
        .file("red & green.png", Picture::from_fn(16, 16, halves).to_png())
        .file("pages/blue.png", Picture::from_fn(16, 16, |_, _| [0, 0, 255, 255]).to_png())
}

#[test]
fn the_three_forms_draw_the_same_glyphs_from_both_pages() {
    for content in [TEXT.into(), xml().into_bytes(), binary()] {
        let mut game = with_pages(showing("AB", "font.fnt", &[])).file("font.fnt", content).start();
        assert_eq!(game.node("label")["size"], json!([20.0, 12.0]));
        let picture = game.screenshot();
        assert_eq!(picture.bounds(|color| color == [255, 0, 0]), Some([1, 2, 8, 8]));
        assert_eq!(picture.bounds(|color| color == [0, 0, 255]), Some([12, 2, 6, 6]));
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_facts() {
    let utf16 = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let twice = format!("{TEXT}{}\n{}", TEXT.lines().nth(5).unwrap(), TEXT.lines().last().unwrap());
    let files: [(&str, Vec<u8>); 10] = [
        ("bom and crlf.fnt", format!("\u{feff}{}", TEXT.replace('\n', "\r\n")).into()),
        ("old mac.fnt", TEXT.replace('\n', "\r").into()),
        ("utf16.fnt", utf16),
        ("code page.fnt", [b"info face=\"\xbb\xaa\xbf\xb5", &TEXT.as_bytes()[11..]].concat()),
        ("шрифт.FNT", TEXT.replace("pages/blue.png", "Pages\\BLUE.png").into()),
        ("twice.fnt", twice.into()),
        ("unknown keys.fnt", TEXT.replace("chnl=15", "glow=\"a b\" chnl=15").into()),
        ("font.txt", TEXT.into()),
        ("font.xml", xml().into()),
        ("binary.ttf", binary()),
    ];
    for (name, content) in files {
        let facts = with_pages(inspect(name, content)).finish().succeeded().json();
        assert_eq!(facts["kind"], "bitmap_font", "{name}");
        let numbers =
            ["line_height", "glyph_count", "kerning_count"].map(|key| facts[key].as_f64());
        assert_eq!(numbers, [12.0, 3.0, 1.0].map(Some), "{name}");
    }
}

#[test]
fn a_double_size_font_has_the_same_size_in_design_units() {
    let launch = with_pages(showing("AB", "font.fnt", &[])).set("assets.scale=2");
    let mut game = launch.file("font.fnt", "").file("font@2x.fnt", TEXT).start();
    assert_eq!(game.node("label")["size"], json!([10.0, 6.0]));
    let picture = game.resize(320, 80).step(1).screenshot();
    assert_eq!(picture.bounds(|color| color == [0, 0, 255]), Some([12, 2, 6, 6]));
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let up_to = |text: &str| TEXT[..TEXT.rfind(text).unwrap()].into();
    let mut huge_block = binary();
    huge_block[5..9].fill(255);
    let files: [(Vec<u8>, &str); 14] = [
        (Vec::new(), "empty"),
        (b"<!DOCTYPE html><html><body>Not Found</body></html>".into(), "no <font>"),
        (up_to("ight=12"), "line 2: \"common\" has no lineHeight"),
        (up_to("chars count"), "lists no character"),
        (up_to(" page=1"), "cut short"),
        (up_to("ning first"), "cut short"),
        (xml().replace("</font>", "").into(), "cut short"),
        (binary()[..100].into(), "cut short"),
        (huge_block, "cut short"),
        (b"BMF\x02\x01".into(), "version 2"),
        (TEXT.replace("xadvance=7", "xadvance=NaN").into(), "line 8: xadvance is \"NaN\""),
        (TEXT.replace("width=6", "width=-6").into(), "character 66 has a negative width"),
        (TEXT.replace("page=1", "page=5").into(), "on page 5"),
        (TEXT.replace("blue", "gone").into(), "gone.png"),
    ];
    for (content, cause) in files {
        with_pages(inspect("bad.fnt", content)).finish().failed_with(&["bad.fnt", cause]);
    }
}
