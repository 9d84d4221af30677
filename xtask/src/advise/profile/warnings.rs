//! The warnings about one input. A fault that every launch shares must not crowd out the others.

const MOST_WARNINGS: usize = 20;
const MOST_REPEATS: usize = 3;

#[derive(Default)]
pub struct Warnings(Vec<(usize, String)>);

impl Warnings {
    /// A message that many lines share is given for the first few.
    pub fn add(&mut self, line: usize, message: impl Into<String>) {
        let message = message.into();
        let same = || self.0.iter().filter(|(_, known)| *known == message);
        if self.0.len() > MOST_WARNINGS
            || same().any(|&(at, _)| at == line)
            || same().count() == MOST_REPEATS
        {
            return;
        }
        let is_full = self.0.len() == MOST_WARNINGS;
        self.0.push((line, if is_full { "further warnings are left out".into() } else { message }));
    }

    pub fn add_beyond_limit(&mut self, line: usize, message: String) {
        self.0.push((line, message));
    }

    pub fn into_vec(self) -> Vec<(usize, String)> {
        self.0
    }
}
