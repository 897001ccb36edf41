//! Storage that lasts as long as the page does. An embed has no other.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use plaguetally_format::Problem;

use super::Store;

#[derive(Debug, Default)]
pub struct Memory {
    pub texts: RefCell<BTreeMap<String, String>>,
    ids: Cell<u64>,
}

impl Store for Memory {
    fn keys(&self) -> Result<Vec<String>, Problem> {
        Ok(self.texts.borrow().keys().cloned().collect())
    }

    fn get(&self, key: &str) -> Result<Option<String>, Problem> {
        Ok(self.texts.borrow().get(key).cloned())
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Problem> {
        self.texts.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<(), Problem> {
        self.texts.borrow_mut().remove(key);
        Ok(())
    }

    fn new_id(&self) -> String {
        self.ids.replace(self.ids.get() + 1).to_string()
    }
}
