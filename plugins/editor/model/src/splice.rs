//! Replacing one part of a text, in a way that can be reversed.

#[derive(Clone, Debug)]
pub struct Splice {
    /// The offset in the old text.
    pub at: usize,
    pub old: String,
    pub new: String,
}

/// How many items two lists share at their starts, and how many more at their ends.
pub fn shared_ends<A, B>(old: &[A], new: &[B], same: impl Fn(&A, &B) -> bool) -> (usize, usize) {
    let start = old.iter().zip(new).take_while(|(old, new)| same(old, new)).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    (start, ends.take_while(|(old, new)| same(old, new)).count())
}

impl Splice {
    /// The one splice that makes `new` of `old`.
    pub fn between(old: &str, new: &str) -> Self {
        const BLOCK: usize = 256;
        let (a, b) = (old.as_bytes(), new.as_bytes());
        // Whole blocks compare many times faster than bytes.
        let skipped = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
        let skipped = BLOCK * skipped.take_while(|(a, b)| a == b).count();
        let (a, b) = (&a[skipped..], &b[skipped..]);
        let cut = a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK));
        let cut = BLOCK * cut.take_while(|(a, b)| a == b).count();
        let (start, end) = shared_ends(&a[..a.len() - cut], &b[..b.len() - cut], u8::eq);
        let at = old.floor_char_boundary(skipped + start);
        let end = old.len() - old.ceil_char_boundary(old.len() - cut - end);
        Self { at, old: old[at..old.len() - end].into(), new: new[at..new.len() - end].into() }
    }
}

/// Applies splices that are in order and apart. It gives nothing if they are for another text.
pub fn apply(text: &str, splices: &[Splice]) -> Option<String> {
    let added: usize = splices.iter().map(|splice| splice.new.len()).sum();
    let (mut out, mut done) = (String::with_capacity(text.len() + added), 0);
    for splice in splices {
        out.push_str(text.get(done..splice.at)?);
        text[splice.at..].strip_prefix(&splice.old)?;
        out.push_str(&splice.new);
        done = splice.at + splice.old.len();
    }
    out.push_str(&text[done..]);
    Some(out)
}

/// Turns splices into those that undo them.
pub fn reverse(splices: &mut [Splice]) {
    let (mut added, mut removed) = (0, 0);
    for splice in splices {
        splice.at = splice.at + added - removed;
        added += splice.new.len();
        removed += splice.old.len();
        std::mem::swap(&mut splice.old, &mut splice.new);
    }
}
