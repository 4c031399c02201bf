//! Levels drawn as a PNG.

use png::{BitDepth, ColorType, Encoder};
use teem_nav::{Import, Level, Tile};

use crate::read;
use crate::support::*;

fn png(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

pub fn colours() -> Vec<u8> {
    let row =
        [[20, 20, 30, 255], [255; 4], [0; 4], [5, 250, 9, 255], [0, 0, 255, 255], [200, 0, 0, 255]];
    png(6, ColorType::Rgba, BitDepth::Eight, row.as_flattened())
}

#[test]
fn dark_is_solid_green_an_exit_and_blue_a_pole() {
    assert_eq!(read(colours()).unwrap(), level("#..E|#"));
    let options = Import::default().tile("#C80000", Tile::Pole);
    assert_eq!(Level::from_bytes(&colours(), &options).unwrap(), level("#..E||"));
}

#[test]
fn every_kind_of_png_reads_alike() {
    for bytes in [
        png(2, ColorType::Grayscale, BitDepth::One, &[0b0100_0000]),
        png(2, ColorType::Grayscale, BitDepth::Sixteen, &[9, 255, 240, 0]),
        png(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0]),
        png(2, ColorType::Indexed, BitDepth::Eight, &[1, 0]),
        png(2, ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 255, 255, 255]),
    ] {
        assert_eq!(read(bytes).unwrap(), level("#."));
    }
}

#[test]
fn a_picture_that_is_too_large_or_cut_short_is_refused() {
    let mut header = Vec::new();
    drop(Encoder::new(&mut header, 30_000, 30_000).write_header());
    assert_refused(read(header), &["too large", "30000×30000"]);
    assert_refused(read(&colours()[..50]), &["PNG is damaged"]);
}
