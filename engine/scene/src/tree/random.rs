//! The tree's random numbers.

use super::Tree;

/// SplitMix64. It is spelled out here because a recorded run must give the same numbers in every
/// version, which a library's generator does not promise.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, but never, 1.
    pub fn float(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn float_between(&mut self, a: f64, b: f64) -> f64 {
        a + (b - a) * self.float()
    }

    /// Both ends are included, and may come in either order.
    pub fn integer_between(&mut self, a: i64, b: i64) -> i64 {
        let count = u128::from(a.abs_diff(b)) + 1;
        a.min(b).wrapping_add_unsigned(((u128::from(self.bits()) * count) >> 64) as u64)
    }
}

impl Tree {
    /// The generator that a game draws from, so that its run can be repeated. The seed starts as 0.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }
}
