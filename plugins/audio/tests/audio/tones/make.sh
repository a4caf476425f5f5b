#!/bin/sh
# Makes the compressed test tones: 440 Hz at half of full scale. Needs oggenc, lame and flac.
set -eu
cd "$(dirname "$0")"

# tone RATE SAMPLES
tone() {
    python3 - "$@" <<'PYTHON'
import math, struct, sys, wave
rate, count = map(int, sys.argv[1:])
with wave.open("tone.wav", "wb") as out:
    out.setparams((1, 2, rate, count, "NONE", ""))
    for n in range(count):
        out.writeframes(struct.pack("<h", round(16384 * math.sin(math.tau * 440 * n / rate))))
PYTHON
}

tone 44100 11025
oggenc --quiet --quality 6 --serial 1 --output short.ogg tone.wav
lame --quiet -b 128 tone.wav short.mp3
lame --quiet -t -V 9 --resample 44.1 tone.wav untagged.mp3
flac --silent --force --no-padding --no-seektable --output-name short.flac tone.wav
tone 8000 96000
oggenc --quiet --quality 0 --serial 2 --output long.ogg tone.wav
rm tone.wav
