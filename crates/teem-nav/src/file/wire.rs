//! Little-endian numbers, written to memory and read as they are unpacked.

use std::io::{BufReader, Read};

use flate2::bufread::DeflateDecoder;

use crate::{Error, Result};

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn byte(&mut self, byte: impl Into<u8>) {
        self.0.push(byte.into());
    }

    pub fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        words.into_iter().for_each(|word| self.word(word));
    }

    pub fn count(&mut self, count: usize) {
        self.word(count as u32);
    }
}

/// Unpacks no more than is asked for, so a small file cannot fill the memory unannounced.
pub struct Reader<'a>(BufReader<DeflateDecoder<&'a [u8]>>);

impl<'a> Reader<'a> {
    pub fn new(packed: &'a [u8]) -> Self {
        Self(BufReader::with_capacity(1 << 16, DeflateDecoder::new(packed)))
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.read_exact(bytes).map_err(|_| damaged("it ends too soon"))
    }

    pub fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.byte()? != 0)
    }

    pub fn word(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn words(&mut self, count: usize) -> Result<Vec<u32>> {
        (0..count).map(|_| self.word()).collect()
    }

    /// How many of `what` follow.
    pub fn count(&mut self, what: &str, most: usize) -> Result<usize> {
        let count = self.word()? as usize;
        let too_many = || damaged(format!("it claims {count} {what}, and can have at most {most}"));
        if count <= most { Ok(count) } else { Err(too_many()) }
    }

    pub fn finish(mut self) -> Result<()> {
        match self.0.read(&mut [0]) {
            Ok(0) => Ok(()),
            _ => Err(damaged("it goes on past its end")),
        }
    }
}

pub fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the baked file is damaged: {why}"))
}
