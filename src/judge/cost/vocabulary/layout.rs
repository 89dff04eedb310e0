//! How a vocabulary is laid out in the binary; the build script uses this file too. It is a hash table read in place,
//! with no loading: the slots, where each token ends, then the tokens' bytes in rank order. Numbers take four bytes.

/// A slot holds a token's rank plus one in these low bits, and bits of its hash above them.
pub const RANK_MASK: u32 = (1 << 18) - 1;
pub const EMPTY_SLOT: u32 = 0;

/// With more than a third of the slots empty, a search for an unknown token ends soon.
pub const fn slot_count(tokens: usize) -> usize {
    tokens * 8 / 5
}

/// The slot at which the search for `token` starts, and the high bits of the slot that holds it.
pub fn place(token: &[u8], slots: usize) -> (usize, u32) {
    // FNV-1a, with a last mix. The hash is the same on every machine, which a cross build needs.
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut rest = token;
    while let [byte, after @ ..] = rest {
        hash = (hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
        rest = after;
    }
    hash = (hash ^ (hash >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let first = ((hash >> 32) * slots as u64) >> 32;
    (first as usize, hash as u32 & !RANK_MASK)
}
