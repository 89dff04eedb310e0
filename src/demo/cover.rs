//! A book cover: hills under a sun, placed by the book's ISBN.

use std::io::Cursor;

use image::{ImageFormat, ImageResult, Rgb, RgbImage};
use serde::Deserialize;

pub const WIDTH: u32 = 120;
pub const HEIGHT: u32 = 160;
const HILLS: u8 = 4;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Light {
    #[default]
    Dawn,
    Noon,
    Night,
}

type Channels = [u8; 3];

pub fn png(isbn: &str, light: Light) -> ImageResult<Vec<u8>> {
    let [zenith, horizon, sun, ground] = match light {
        Light::Dawn => [
            [70, 52, 130],
            [255, 150, 100],
            [255, 232, 170],
            [38, 22, 62],
        ],
        Light::Noon => [
            [40, 120, 215],
            [190, 228, 245],
            [255, 250, 215],
            [18, 84, 62],
        ],
        Light::Night => [[8, 10, 38], [58, 78, 140], [232, 236, 245], [6, 8, 22]],
    };
    let mix_in = |seed: u16, digit| seed.wrapping_mul(31).wrapping_add(u16::from(digit));
    let seed = f32::from(isbn.bytes().fold(0, mix_in) % 997);
    let (sun_x, sun_y) = (60.0 + 28.0 * seed.sin(), 56.0 + 12.0 * seed.cos());

    let picture = RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let sky = blend(zenith, horizon, y / 100.0);
        let mut colour = blend(sky, sun, 19.0 - (x - sun_x).hypot(y - sun_y));
        for hill in (1..=HILLS).map(f32::from) {
            let wave = (x / (14.0 + 4.0 * hill) + seed * hill).sin();
            let crest = 72.0 + 17.0 * hill + 8.0 * wave;
            colour = blend(colour, blend(horizon, ground, 0.2 + 0.2 * hill), y - crest);
        }
        Rgb(colour)
    });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

fn blend(from: Channels, to: Channels, share: f32) -> Channels {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8
    })
}
