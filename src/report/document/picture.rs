//! Images, decoded within limits and kept small.

use std::io::Cursor;

use image::{DynamicImage, ImageError, ImageReader, Limits, RgbaImage};

use crate::base::i18n::Message;
use crate::msg;

const LONGEST_SIDE: u32 = 8_192;
const LARGEST_DECODED: u64 = 128 << 20;
/// The size of the thumbnail that is kept: more pixels than a terminal has half cells.
const KEPT: (u32, u32) = (400, 200);

#[derive(Debug)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    thumbnail: RgbaImage,
}

/// The format is read from the bytes: a server's `mimeType` may be wrong.
pub fn decode(bytes: &[u8]) -> Result<DynamicImage, Message> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut reader = reader.map_err(|_| msg!("viewer-image-damaged"))?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    limits.max_alloc = Some(LARGEST_DECODED);
    reader.limits(limits);
    match reader.decode() {
        Ok(image) if image.width() > 0 && image.height() > 0 => Ok(image),
        Err(ImageError::Limits(_)) => Err(msg!(
            "viewer-image-too-large",
            side = LONGEST_SIDE,
            memory = LARGEST_DECODED >> 20,
        )),
        Err(ImageError::Unsupported(_)) => Err(msg!("viewer-image-unsupported")),
        _ => Err(msg!("viewer-image-damaged")),
    }
}

impl Picture {
    pub fn of(image: &DynamicImage) -> Self {
        let (width, height) = (image.width(), image.height());
        let (kept_width, kept_height) = shrink((width, height), KEPT);
        Self {
            width,
            height,
            thumbnail: image.thumbnail_exact(kept_width, kept_height).into_rgba8(),
        }
    }

    /// The picture's width and height in half cells, when fitted to that many columns and rows.
    pub fn fitted(&self, columns: usize, rows: usize) -> (u32, u32) {
        let side = |cells: usize| cells.clamp(1, LONGEST_SIDE as usize) as u32;
        shrink(self.thumbnail.dimensions(), (side(columns), side(rows) * 2))
    }

    /// The colour of one half cell of the picture at that size. `None` where it is transparent.
    pub fn colour(&self, size: (u32, u32), x: u32, y: u32) -> Option<[u8; 3]> {
        let (width, height) = self.thumbnail.dimensions();
        let covered =
            |at: u32, shown: u32, kept: u32| at * kept / shown..((at + 1) * kept).div_ceil(shown);
        let (mut sums, mut opacity, mut count) = ([0_u64; 3], 0, 0);
        for y in covered(y, size.1.max(1), height) {
            for x in covered(x, size.0.max(1), width) {
                let [colour @ .., alpha] = self.thumbnail.get_pixel_checked(x, y)?.0.map(u64::from);
                for (sum, channel) in sums.iter_mut().zip(colour) {
                    *sum += channel * alpha;
                }
                opacity += alpha;
                count += 1;
            }
        }
        (opacity > count * 127).then(|| sums.map(|sum| (sum / opacity) as u8))
    }
}

/// Scales a size down to fit `room`, in proportion. The result is never larger, and never empty.
fn shrink((width, height): (u32, u32), room: (u32, u32)) -> (u32, u32) {
    let ratio = |room: u32, side: u32| f64::from(room) / f64::from(side);
    let scale = ratio(room.0, width).min(ratio(room.1, height)).min(1.0);
    let scaled = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
    (scaled(width), scaled(height))
}
