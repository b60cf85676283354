//! The bytes of a PNG or JPEG file to its size and its pixels.

use glam::UVec2;
use image::{ImageFormat, RgbaImage};
use jpeg_decoder::PixelFormat;
use std::error::Error;
use std::io::Cursor;
use std::path::Path;

/// Reads no more than the header. `side` is the limit.
pub fn measure(path: &Path, bytes: &[u8], side: u32) -> Result<UVec2, String> {
    let size = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => png(bytes).into_dimensions().map_err(Box::from),
        Ok(ImageFormat::Jpeg) => jpeg_size(bytes),
        _ => {
            let name = path.display();
            return Err(format!(
                "the image {name} is in a format that the game does not read. Save it as a PNG and use that."
            ));
        }
    };
    let (width, height) = size.map_err(|error| damaged(path, &*error))?;
    if width.max(height) > side || width.min(height) == 0 {
        let name = path.display();
        return Err(format!(
            "the image {name} is {width} x {height}, and the limit is {side} x {side}. Scale it down or split it."
        ));
    }
    Ok(UVec2::new(width, height))
}

/// For an image that [`measure`] has passed.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<RgbaImage, String> {
    let pixels = match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => jpeg_pixels(bytes),
        _ => png(bytes).decode().map(|image| image.into_rgba8()).map_err(Box::<dyn Error>::from),
    };
    pixels.map_err(|error| damaged(path, &*error))
}

fn damaged(path: &Path, error: &dyn Error) -> String {
    format!("the image {} is damaged or only half written ({error}). Save it again.", path.display())
}

fn png(bytes: &[u8]) -> image::io::Reader<Cursor<&[u8]>> {
    image::io::Reader::with_format(Cursor::new(bytes), ImageFormat::Png)
}

fn jpeg_size(bytes: &[u8]) -> Result<(u32, u32), Box<dyn Error>> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info()?;
    let info = decoder.info().ok_or("it has no header")?;
    Ok((info.width.into(), info.height.into()))
}

fn jpeg_pixels(bytes: &[u8]) -> Result<RgbaImage, Box<dyn Error>> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    let samples = decoder.decode()?;
    let info = decoder.info().ok_or("it has no header")?;
    let rgba: fn(&[u8]) -> [u8; 4] = match info.pixel_format {
        PixelFormat::L8 => |grey| [grey[0], grey[0], grey[0], u8::MAX],
        PixelFormat::RGB24 => |rgb| [rgb[0], rgb[1], rgb[2], u8::MAX],
        PixelFormat::CMYK32 => |inks| {
            let light = |ink: u8| (u16::from(!ink) * u16::from(!inks[3]) / 255) as u8;
            [light(inks[0]), light(inks[1]), light(inks[2]), u8::MAX]
        },
        PixelFormat::L16 => return Err("it has more than 8 bits to a sample".into()),
    };
    let pixels = samples.chunks_exact(info.pixel_format.pixel_bytes()).flat_map(rgba).collect();
    Ok(RgbaImage::from_raw(info.width.into(), info.height.into(), pixels).ok_or("it has too few pixels")?)
}
