//! The books, their stock, and the index of their words.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
pub struct Book {
    pub isbn: String,
    pub title: String,
    pub author: String,
    pub year: u16,
    pub genre: String,
    pub price_cents: u64,
    pub stock: u64,
    pub blurb: String,
}

pub struct Shop {
    pub books: Vec<Book>,
    pub reservations: u64,
    /// Each word of a title or an author's name, with the indexes of the books that have it.
    index: BTreeMap<String, BTreeSet<usize>>,
}

impl Shop {
    pub fn open() -> serde_json::Result<Self> {
        let books: Vec<Book> = serde_json::from_str(include_str!("data/books.json"))?;
        let mut index = BTreeMap::<_, BTreeSet<_>>::new();
        for (place, book) in books.iter().enumerate() {
            for word in words(&book.title).chain(words(&book.author)) {
                index.entry(word).or_default().insert(place);
            }
        }
        Ok(Self {
            books,
            reservations: 0,
            index,
        })
    }

    pub fn book(&mut self, isbn: &str) -> Option<&mut Book> {
        self.books.iter_mut().find(|book| book.isbn == isbn)
    }

    /// The books in which every word of the query begins some word.
    pub fn search(&self, query: &str) -> impl Iterator<Item = &Book> {
        let mut places: BTreeSet<usize> = (0..self.books.len()).collect();
        for start in words(query) {
            let entries = self.index.range(start.clone()..);
            let entries = entries.take_while(|(word, _)| word.starts_with(&start));
            places = &places & &entries.flat_map(|(_, found)| found).copied().collect();
        }
        places.into_iter().filter_map(|place| self.books.get(place))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split(|letter: char| !letter.is_alphanumeric());
    pieces
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}
