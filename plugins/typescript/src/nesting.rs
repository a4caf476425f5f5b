//! Finding code that nests so deeply that the parser, which has no limit, would run out of stack.
//!
//! This looks only at tokens. It counts the brackets that are open, and the operators and keywords
//! that can nest without brackets, as in `!!!!a` and `a ? b : c ? d : e`.

/// How many of those may be open at once. A bracket takes the most stack.
const MOST: usize = 5000;
const BRACKET: usize = 10;

/// What is open between one pair of brackets.
#[derive(Default)]
struct Level {
    /// Operators, which a comma ends.
    operators: usize,
    /// Statements, labels and type arguments, which it does not.
    others: usize,
    kind: Bracket,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Bracket {
    #[default]
    Plain,
    /// The `${}` of a template.
    Template,
    /// The `()` of an `if` or a loop, which a statement follows.
    Header,
}

#[derive(Default)]
struct Depth {
    outer: Vec<Level>,
    level: Level,
    /// The weight of `outer`.
    below: usize,
}

impl Level {
    fn weight(&self) -> usize {
        BRACKET + self.operators + self.others
    }

    fn end_statement(&mut self) {
        (self.operators, self.others) = (0, 0);
    }
}

impl Depth {
    fn open(&mut self, kind: Bracket) {
        self.below += self.level.weight();
        let inner = Level { kind, ..Level::default() };
        self.outer.push(std::mem::replace(&mut self.level, inner));
    }

    fn close(&mut self) {
        if let Some(level) = self.outer.pop() {
            self.below -= level.weight();
            self.level = level;
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$".contains(&byte) || !byte.is_ascii()
}

/// The length of the rest of a string or a regular expression, with its closing `end`.
fn literal_length(rest: &[u8], end: u8) -> usize {
    let (mut at, mut is_in_class) = (0, false);
    while let Some(&byte) = rest.get(at) {
        at += 1;
        match byte {
            b'\\' => at += 1,
            b'[' | b']' if end == b'/' => is_in_class = byte == b'[',
            b'$' if end == b'`' && rest.get(at) == Some(&b'{') => return at + 1,
            b'\n' if end != b'`' => break,
            _ if byte == end && !is_in_class => break,
            _ => {}
        }
    }
    at.min(rest.len())
}

/// Whether a `/` after this token divides, and does not begin a regular expression.
fn ends_value(token: &[u8]) -> bool {
    let keywords: [&[u8]; 7] = [b"return", b"typeof", b"case", b"in", b"of", b"else", b"void"];
    let is_value = |&byte: &u8| is_in_word(byte) || b")]}\"'`".contains(&byte);
    token.last().is_some_and(is_value) && !keywords.contains(&token)
}

/// The offset at which the code first nests too deeply, if it does.
pub fn too_deep(text: &str) -> Option<usize> {
    let (bytes, mut depth) = (text.as_bytes(), Depth::default());
    let (mut at, mut last): (_, &[u8]) = (0, b"");
    while let Some(&byte) = bytes.get(at) {
        let (start, rest) = (at, &bytes[at + 1..]);
        let length_through = |end: &str, from: usize| {
            text[start + from..].find(end).map_or(bytes.len() - start, |it| from + it + end.len())
        };
        let ignored = match (byte, rest.first()) {
            (b'/', Some(b'/')) => length_through("\n", 2),
            (b'/', Some(b'*')) => length_through("*/", 2),
            _ => usize::from(byte.is_ascii_whitespace()),
        };
        if ignored > 0 {
            at += ignored;
            continue;
        }
        at += 1 + match byte {
            b'"' | b'\'' | b'`' => literal_length(rest, byte),
            b'}' if depth.level.kind == Bracket::Template => literal_length(rest, b'`'),
            b'/' if !ends_value(last) => literal_length(rest, byte),
            _ if is_in_word(byte) => rest.iter().take_while(|&&it| is_in_word(it)).count(),
            _ => 0,
        };
        let token = &bytes[start..at];
        // Without semicolons, a statement ends where a line begins with a word after a value.
        let is_new_line = || bytes[bytes[..start].trim_ascii_end().len()..start].contains(&b'\n');
        let ends_statement = last == b";"
            || is_in_word(byte) && ends_value(last) && !nests(last) && is_new_line()
            || is_in_word(byte) && last == b"}";
        if ends_statement && token != b"else" && token != b"while" {
            depth.level.end_statement();
        }
        let ends_header = byte == b')' && depth.level.kind == Bracket::Header;
        match token {
            b"(" if has_header(last) => depth.open(Bracket::Header),
            b"(" | b"[" | b"{" => depth.open(Bracket::Plain),
            [b')' | b']' | b'}', ..] => depth.close(),
            b"," => depth.level.operators = 0,
            b"case" => depth.level.end_statement(),
            _ if has_header(token) => depth.level.others += 1,
            b"<" | b"do" => depth.level.others += 1,
            b">" if last != b"=" => depth.level.others = depth.level.others.saturating_sub(1),
            [b'!' | b'~' | b'+' | b'-' | b'*' | b'=' | b'?' | b':' | b'@' | b'.'] => {
                depth.level.operators += 1;
            }
            _ => depth.level.operators += usize::from(nests(token)),
        }
        if matches!(byte, b'`' | b'}') && token.ends_with(b"${") {
            depth.open(Bracket::Template);
        }
        if depth.below + depth.level.weight() > MOST {
            return Some(start);
        }
        last = if ends_header { b"" } else { token };
    }
    None
}

fn has_header(word: &[u8]) -> bool {
    matches!(word, b"if" | b"for" | b"while" | b"with")
}

fn nests(word: &[u8]) -> bool {
    let words = "new typeof void delete await yield extends keyof readonly infer unique do else";
    word.len() > 1 && words.as_bytes().split(|&byte| byte == b' ').any(|known| known == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_long_but_flat_passes() {
        let flat = [
            "a = -b;",
            "a = b ? c : d\n",
            "const a: Array<number> = [1]\n",
            "f('(((', \"[[[\", /[/(]\\(/, `{{${a}((${`(`}`), // (((\n /* ((( */",
            "if (a) { b() } ",
            "case 1: ",
        ];
        for piece in flat {
            assert_eq!(too_deep(&piece.repeat(20_000)), None, "{piece}");
        }
    }
}
