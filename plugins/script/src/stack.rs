//! Reads the lines of a stack, as each script engine writes them.

/// One call in a stack.
pub struct Frame<'a> {
    /// Empty if it has no name.
    pub function: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl<'a> Frame<'a> {
    /// Each way to read a line, since a name may hold the mark that comes between the function and the
    /// file. QuickJS and V8 write `at update (FILE:3:9)`, and Firefox and Safari `update@FILE:3:9`.
    pub fn readings(text: &'a str) -> impl Iterator<Item = Self> {
        let (text, mark) = match text.trim().strip_prefix("at ") {
            Some(rest) => (rest.strip_suffix(')').unwrap_or(rest), " ("),
            None => (text.trim(), "@"),
        };
        split_place(text).into_iter().flat_map(move |(head, line, column)| {
            let named = head
                .match_indices(mark)
                .map(move |(at, _)| (&head[..at], &head[at + mark.len()..]));
            named.chain([("", head)]).map(move |(function, file)| Self {
                function: plain_name(function),
                file,
                line,
                column,
            })
        })
    }
}

fn split_place(text: &str) -> Option<(&str, u32, u32)> {
    let (head, column) = text.rsplit_once(':')?;
    let (head, line) = head.rsplit_once(':')?;
    Some((head, line.parse().ok()?, column.parse().ok()?))
}

/// A function's own name. V8 writes `new Hero` and `Hero.jump [as leap]`, and Firefox `start/done`.
/// Both write a `<` for a function without one.
fn plain_name(function: &str) -> &str {
    let function = function.split(" [as ").next().unwrap_or_default().trim_start_matches("new ");
    let name = function.rsplit(['.', '/']).next().unwrap_or_default();
    if name.contains('<') { "" } else { name }
}

/// A module's name as its `sourceURL`, which can hold no space or quote.
pub fn url_of(name: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/.-_?".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    name.bytes().map(encode).collect()
}
