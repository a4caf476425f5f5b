//! Files with megabytes of cover art.

use crate::formats::{duration, inspect};
use crate::signal::*;

/// A picture can hold any bytes, even those of an MP3.
fn art() -> Vec<u8> {
    [UNTAGGED_MP3, &vec![0x55; 2 << 20], UNTAGGED_MP3].concat()
}

fn id3v2(has_footer: bool) -> Vec<u8> {
    let size = [21, 14, 7, 0].map(|shift| (art().len() >> shift & 0x7f) as u8);
    let edge = |name: &[u8]| [name, &[4, 0, u8::from(has_footer) << 4], &size].concat();
    [edge(b"ID3"), art(), if has_footer { edge(b"3DI") } else { Vec::new() }].concat()
}

fn ape() -> Vec<u8> {
    let edge = |flags: u32| {
        let words = [2000, art().len() as u32 + 32, 1, flags, 0, 0].map(u32::to_le_bytes);
        [b"APETAGEX", words.as_flattened()].concat()
    };
    [edge(0xa000_0000), art(), edge(0x8000_0000)].concat()
}

fn flac_with_a_picture() -> Vec<u8> {
    let mut block = (art().len() as u32).to_be_bytes();
    block[0] = 6;
    [&SHORT_FLAC[..42], &block, &art(), &SHORT_FLAC[42..]].concat()
}

fn wav_with_a_tag(plain: &[u8]) -> Vec<u8> {
    let mut tag = id3v2(false);
    tag.resize(tag.len().next_multiple_of(2), 0);
    let chunk = [b"id3 ", &(tag.len() as u32).to_le_bytes()[..], &tag].concat();
    let length = ((plain.len() + chunk.len() - 8) as u32).to_le_bytes();
    [b"RIFF", &length[..], &plain[8..36], &chunk, &plain[36..]].concat()
}

#[test]
fn a_file_sounds_the_same_with_large_tags_as_without() {
    let (short_wav, id3v1) =
        (wav(44_100, 1, tone(RATE, 11_025)), [&b"TAG"[..], &[0; 125]].concat());
    for (plain, tagged) in [
        (SHORT_MP3, [&id3v2(false), &id3v2(true), SHORT_MP3].concat()),
        (UNTAGGED_MP3, [&ape(), UNTAGGED_MP3, &id3v2(true), &ape(), &id3v1].concat()),
        (SHORT_FLAC, [id3v2(false), flac_with_a_picture(), id3v1.clone()].concat()),
        (SHORT_OGG, [&id3v2(false), SHORT_OGG].concat()),
        (&short_wav, wav_with_a_tag(&short_wav)),
    ] {
        assert_eq!(duration("a.mp3", &tagged), duration("a.mp3", plain));
        let [with, without] = [&tagged[..], plain].map(|content| {
            let launch = speaker(r#"clip = "a.mp3", bus = "music", loop = true"#);
            Mix::of(launch.file("a.mp3", content).frames(40)).left
        });
        assert_close(&with, &without, 0.0);
    }
}

#[test]
fn a_file_that_ends_within_its_tag_is_cut_short() {
    inspect("a.mp3", &id3v2(false)[..1 << 20]).failed_with(&["a.mp3", "cut short"]);
}
