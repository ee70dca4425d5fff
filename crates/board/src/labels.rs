//! Chooses labels for parts.

use std::collections::HashSet;

/// The labels that are taken on one board.
#[derive(Clone, Debug, Default)]
pub struct Labels(HashSet<String>);

impl Labels {
    /// Takes a label that recalls `name`, and fits a part that is `width` cells wide as placed.
    /// A box one cell wide has room for one letter, so a wider box never gets a one-letter label.
    /// Returns `None` if all the labels that it tries are taken, as after 26 narrow boxes.
    pub fn fresh(&mut self, name: &str, width: u32) -> Option<String> {
        let letters = name.chars().filter(char::is_ascii_alphabetic).take(3);
        let stem =
            Some(letters.collect::<String>().to_ascii_uppercase()).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or_else(|| "P".to_owned());
        let is_free = |label: &String| !self.0.contains(label);
        let label = match width {
            1 => stem.chars().chain('A'..='Z').map(String::from).find(is_free),
            _ => {
                // Five characters fit in two cells.
                let numbered =
                    (2..10_000).map(|n| format!("{}{n}", if n < 100 { &stem } else { &stem[..1] }));
                Some(stem.clone())
                    .filter(|stem| stem.len() > 1)
                    .into_iter()
                    .chain(numbered)
                    .find(is_free)
            }
        }?;
        self.0.insert(label.clone());
        Some(label)
    }
}

impl FromIterator<String> for Labels {
    fn from_iter<I: IntoIterator<Item = String>>(labels: I) -> Self {
        Self(labels.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_distinct_and_fit_their_boxes() {
        let mut labels = Labels::default();
        assert_eq!(labels.fresh("half-adder", 2).unwrap(), "HAL");
        assert_eq!(labels.fresh("half-adder", 2).unwrap(), "HAL2");
        let narrow: String = std::iter::from_fn(|| labels.fresh("xor", 1)).collect();
        assert_eq!(narrow, "XORABCDEFGHIJKLMNPQSTUVWYZ");
    }
}
