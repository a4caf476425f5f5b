use copra_testing::json;

use crate::{atlas_of, binary, inspect, xml};

/// A binary property list of these objects, the first being its top level.
fn binary_of(objects: &[Vec<u8>]) -> Vec<u8> {
    let (mut file, mut offsets) = (b"bplist00".to_vec(), Vec::new());
    for object in objects {
        offsets.extend((file.len() as u32).to_be_bytes());
        file.extend(object);
    }
    let trailer = [0x0401, objects.len() as u64, 0, file.len() as u64].map(u64::to_be_bytes);
    [file, offsets, trailer.concat()].concat()
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let atlas = atlas_of(&[("位图 1.png", "{{2,3},{4,5}}")]);
    let clean = xml(&atlas);
    let wanted = inspect(&clean).succeeded().json();
    assert_eq!(wanted["frame_count"], 1);
    for saved in [
        binary(&atlas),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace("<integer>2<", "<integer> 2.0 <").into(),
        clean.replace("<dict>", "<!-- a note --><dict>").into(),
        clean.replace("{{2,3},{4,5}}", "{ {2.0, 3}, {4, 5.00} }").into(),
        clean.replace("sheet.png", ".\\SHEET.png").into(),
    ] {
        assert_eq!(inspect(saved).succeeded().json(), wanted);
    }
}

#[test]
fn a_broken_file_is_refused_with_the_cause() {
    let atlas = atlas_of(&[("a", "{{0,0},{4,4}}")]);
    let deep = format!("<plist>{}{}</plist>", "<array>".repeat(50_000), "</array>".repeat(50_000));
    let refuses = |bytes: &[u8], cause| inspect(bytes).failed_with(&["sheet.plist", cause]);
    refuses(b"", "empty");
    refuses(b"<html><body>Not found</body></html>", "not a property list");
    refuses(&xml(&atlas).as_bytes()[..120], "cut short");
    refuses(&binary(&atlas)[..60], "cut short");
    refuses(xml(&atlas).replace("</string>", "</strong>").as_bytes(), "line 6");
    refuses(xml(&json!({ "CFBundleName": "Game" })).as_bytes(), "\"frames\"");
    refuses(deep.as_bytes(), "nested over 64");
    refuses(&binary_of(&[vec![0xa1, 0]]), "contains itself");
}

#[test]
fn a_small_binary_file_cannot_expand_without_limit() {
    // Each array holds the next one twice, and the last holds a megabyte.
    let mut objects: Vec<_> = (1..=40).map(|next| vec![0xa2, next, next]).collect();
    objects.push([&[0x4f, 0x12, 0, 0x10, 0, 0][..], &vec![0; 1 << 20]].concat());
    inspect(binary_of(&objects)).failed_with(&["sheet.plist", "256 MiB"]);
}
