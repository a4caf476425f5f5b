//! Particle Designer's files.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use copra::prelude::*;
use copra::standard::particles::{ParticleEffect, ParticleMode, ParticlePositioning, ParticlesDef};
use copra::{Loader, Parts, Source};
use flate2::read::{GzDecoder, ZlibDecoder};

use crate::document::Subject;
use crate::fields::{Dict, Item};
use crate::reference::locate;

const MOST_PARTICLES: f64 = 1e6;
const LARGEST_TEXTURE: u64 = 64 << 20;

fn read_settings(file: &Dict) -> Result<ParticlesDef> {
    let count = file.require("maxParticles", |item| {
        let count = Some(item.number()?).filter(|count| (0.0..=MOST_PARTICLES).contains(count));
        count.ok_or_else(|| item.mismatch("a count from 0 to a million"))
    })?;
    let duration = match file.get("duration", Item::number)?.unwrap_or(-1.0) {
        // cocos emits for one frame before it looks at the duration.
        0.0 => 1.0 / 60.0,
        duration => duration as f32,
    };
    let positioning = file.get("positionType", |item| match item.number()? {
        0.0 => Ok(ParticlePositioning::Free),
        1.0 => Ok(ParticlePositioning::Relative),
        2.0 => Ok(ParticlePositioning::Grouped),
        _ => Err(item.mismatch("0 (free), 1 (relative) or 2 (grouped)")),
    })?;
    let mode = file.get("emitterType", |item| match item.number()? {
        0.0 => Ok(ParticleMode::Gravity),
        1.0 => Ok(ParticleMode::Radius),
        _ => Err(item.mismatch("0 (gravity) or 1 (radius)")),
    })?;
    let settings = ParticlesDef::default()
        .max_particles(count as u32)
        .duration(duration)
        .positioning(positioning)
        .rate(Some(file.float("emissionRate")?).filter(|&rate| rate > 0.0))
        .lifespan(file.float("particleLifespan")?.max(0.0))
        .lifespan_variance(file.float("particleLifespanVariance")?)
        .angle_variance(file.float("angleVariance")?);
    // cocos2d-x multiplies each step of the motion by this, which is 1 or -1.
    let flip = if file.float("yCoordFlipped")? < 0.0 { -1.0 } else { 1.0 };
    let settings = match mode {
        Some(ParticleMode::Radius) => with_radius_mode(settings, file, flip)?,
        _ => with_gravity_mode(settings, file, flip)?,
    };
    with_looks(settings, file)
}

fn pair(file: &Dict, key: &str) -> Result<Vec2> {
    Ok(vec2(file.float(&format!("{key}x"))?, file.float(&format!("{key}y"))?))
}

fn with_gravity_mode(settings: ParticlesDef, file: &Dict, flip: f32) -> Result<ParticlesDef> {
    Ok(settings
        .mode(ParticleMode::Gravity)
        .position_variance(pair(file, "sourcePositionVariance")?)
        .angle(file.float("angle")?)
        .speed(flip * file.float("speed")?)
        .speed_variance(file.float("speedVariance")?)
        .gravity(flip * pair(file, "gravity")?)
        .radial_acceleration(flip * file.float("radialAcceleration")?)
        .radial_acceleration_variance(file.float("radialAccelVariance")?)
        .tangential_acceleration(flip * file.float("tangentialAcceleration")?)
        .tangential_acceleration_variance(file.float("tangentialAccelVariance")?)
        .face_direction(file.flag("rotationIsDir")?))
}

/// In this mode cocos has no use for the position's variance, and puts a particle opposite its angle.
fn with_radius_mode(settings: ParticlesDef, file: &Dict, flip: f32) -> Result<ParticlesDef> {
    Ok(settings
        .mode(ParticleMode::Radius)
        .position_variance(Vec2::ZERO)
        .angle(180.0 + flip * file.float("angle")?)
        .start_radius(file.float("maxRadius")?)
        .start_radius_variance(file.float("maxRadiusVariance")?)
        .end_radius(file.float("minRadius")?)
        .end_radius_variance(file.float("minRadiusVariance")?)
        .orbit_speed(flip * file.float("rotatePerSecond")?)
        .orbit_speed_variance(file.float("rotatePerSecondVariance")?))
}

fn with_looks(settings: ParticlesDef, file: &Dict) -> Result<ParticlesDef> {
    let levels = |key: &str| -> Result<[f32; 4]> {
        let [r, g, b, a] =
            ["Red", "Green", "Blue", "Alpha"].map(|channel| file.float(&format!("{key}{channel}")));
        Ok([r?, g?, b?, a?].map(|level| 255.0 * level))
    };
    let color =
        |key| levels(key).map(|levels| Color::from(levels.map(|level| level.round() as u8)));
    let factor = |key, default: u32| {
        file.get(key, Item::number).map(|given| given.map_or(default, |number| number as u32))
    };
    Ok(settings
        .start_size(file.float("startParticleSize")?)
        .start_size_variance(file.float("startParticleSizeVariance")?)
        .end_size(file.float("finishParticleSize")?)
        .end_size_variance(file.float("finishParticleSizeVariance")?)
        .start_rotation(file.float("rotationStart")?)
        .start_rotation_variance(file.float("rotationStartVariance")?)
        .end_rotation(file.float("rotationEnd")?)
        .end_rotation_variance(file.float("rotationEndVariance")?)
        .start_color(color("startColor")?)
        .start_color_variance(levels("startColorVariance")?)
        .end_color(color("finishColor")?)
        .end_color_variance(levels("finishColorVariance")?)
        .blend_function([factor("blendFuncSource", 1)?, factor("blendFuncDestination", 771)?]))
}

/// The embedded image file, if there is one: base64 or `<data>`, and gzip, zlib or bare.
fn unpack_texture(item: &Item) -> Result<Option<Vec<u8>>> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new()
            .with_decode_padding_mode(DecodePaddingMode::Indifferent)
            .with_decode_allow_trailing_bits(true),
    );
    let packed = match item {
        Item::Data(data) => data.clone(),
        _ => {
            let letters: String = item.text()?.split_whitespace().collect();
            BASE64.decode(letters).context("it is not base64")?
        }
    };
    let stream: Box<dyn Read> = match packed[..] {
        [] => return Ok(None),
        [0x1f, 0x8b, ..] => Box::new(GzDecoder::new(&packed[..])),
        [0x78, ..] => Box::new(ZlibDecoder::new(&packed[..])),
        _ => Box::new(&packed[..]),
    };
    let mut image = Vec::new();
    stream
        .take(LARGEST_TEXTURE + 1)
        .read_to_end(&mut image)
        .context("it is damaged or cut short")?;
    if image.len() as u64 > LARGEST_TEXTURE {
        bail!("it is over 64 MiB; keep the texture in a file of its own");
    }
    Ok(Some(image))
}

pub struct ParticlesLoader;

pub struct Decoded {
    path: AssetPath,
    settings: ParticlesDef,
    texture_name: Option<String>,
    embedded: Option<Result<Vec<u8>>>,
}

impl Loader for ParticlesLoader {
    type Asset = ParticleEffect;
    type Decoded = Decoded;
    const EXTENSIONS: &'static [&'static str] = &["plist"];

    fn recognises(bytes: &[u8]) -> bool {
        Subject::of(bytes) == Some(Subject::Particles)
    }

    fn decode(source: &mut Source<'_>) -> Result<Decoded> {
        let file = Subject::Particles.read(source.bytes)?;
        let settings = read_settings(&file)?;
        let texture_name = file.file_name("textureFileName")?.map(str::to_owned);
        let embedded =
            file.get("textureImageData", unpack_texture).map(Option::flatten).transpose();
        if let (Some(name), None) = (&texture_name, &embedded) {
            source.need::<Image>(name);
        }
        Ok(Decoded { path: source.path.clone(), settings, texture_name, embedded })
    }

    fn finish(cx: &Cx, decoded: Decoded, _: &mut Parts) -> Result<ParticleEffect> {
        let Decoded { path, settings, texture_name, embedded } = decoded;
        // The embedded texture comes first, since most files give theirs the same name.
        let embedded =
            embedded.map(|bytes| cx.decode_asset(format!("{path}#textureImageData"), &bytes?));
        let named = || texture_name.as_ref().map(|name| cx.load_exact(locate(cx, &path, name)));
        let image = match embedded {
            Some(Err(error)) if let Some(Ok(image)) = named() => {
                cx.warn(format_args!("{path}: {error}; using the file that it names instead"));
                Some(Ok(image))
            }
            embedded => embedded.or_else(named),
        };
        let mut effect = ParticleEffect::default();
        effect.settings = settings;
        // A component may have a picture of its own, so only one that needs this one fails.
        match image.transpose() {
            Ok(image) => effect.image = image,
            Err(error) => effect.image_error = Some(format!("{path}: {error}")),
        }
        Ok(effect)
    }

    fn facts(effect: &ParticleEffect) -> Value {
        let ParticlesDef { max_particles, mode, lifespan, duration, .. } = effect.settings;
        let facts = Value::record()
            .with("max_particles", max_particles)
            .with("mode", mode)
            .with("lifespan", lifespan)
            .with("duration", duration)
            .with("texture_size", effect.image.as_ref().map(|image| image.texture.size()));
        effect
            .image_error
            .iter()
            .fold(facts, |facts, error| facts.with("incomplete", error.clone()))
    }
}
