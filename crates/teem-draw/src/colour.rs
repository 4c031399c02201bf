//! Colours, and arithmetic on them.

pub type Rgb = [u8; 3];
pub type Rgba = [u8; 4];

/// What lies beyond the world's edge.
pub const BACKDROP: Rgb = [19, 20, 23];

pub fn opaque([r, g, b]: Rgb) -> Rgba {
    [r, g, b, u8::MAX]
}

/// `from` at 0 and `to` at 1.
#[inline]
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let channel = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
    [0, 1, 2].map(|i| (channel(from[i], to[i]) + 0.5) as u8)
}

/// Two lights on one spot: never darker than either, and black changes nothing.
#[inline]
pub fn screen(one: Rgb, other: Rgb) -> Rgb {
    [0, 1, 2].map(|i| u8::MAX - ((u16::from(!one[i]) * u16::from(!other[i]) + 127) / 255) as u8)
}

/// Four channels in the 16-bit lanes of one word, so that one multiplication scales them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(u64);

impl Lanes {
    /// The weight that means all of it.
    pub const WHOLE: u32 = 256;
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    const HALVES: u64 = 0x0080_0080_0080_0080;

    #[inline]
    pub fn new(colour: Rgba) -> Self {
        let [r, g, b, a] = colour.map(u64::from);
        Self(r | g << 16 | b << 32 | a << 48)
    }

    #[inline]
    pub fn is_clear(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn toward(self, other: Self, weight: u32) -> Self {
        let sum = self.0 * u64::from(Self::WHOLE - weight) + other.0 * u64::from(weight);
        Self(sum >> 8 & Self::LOW_BYTES)
    }

    /// Rounds, so that many faint layers do not darken what lies below.
    #[inline]
    pub fn nearest_toward(self, other: Self, weight: u32) -> Self {
        let sum = self.0 * u64::from(Self::WHOLE - weight) + other.0 * u64::from(weight);
        Self((sum + Self::HALVES) >> 8 & Self::LOW_BYTES)
    }

    #[inline]
    pub fn channels(self) -> Rgba {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as u8)
    }

    /// One colour over another, both already multiplied by their opacity.
    #[inline]
    pub fn above(self, below: Self) -> Self {
        Self(below.toward(Self(0), (self.0 >> 48) as u32).0 + self.0)
    }

    /// This colour, whose channels are already multiplied by its opacity, over an opaque one.
    #[inline]
    pub fn over(self, below: Rgba) -> Rgba {
        let sum = self.above(Self::new(below)).0;
        [sum as u8, (sum >> 16) as u8, (sum >> 32) as u8, u8::MAX]
    }
}
