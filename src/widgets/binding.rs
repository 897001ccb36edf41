//! A value that a control shows and changes, wherever it is kept.

use leptos::prelude::*;

pub struct Binding<T: 'static>(StoredValue<Access<T>>);

type Change<'c, T> = &'c mut dyn FnMut(&mut T) -> Result<(), String>;
type Reader<T> = dyn Fn(Version) -> Option<T> + Send + Sync;
type Changer<T> = dyn Fn(Change<'_, T>) -> Result<(), String> + Send + Sync;

struct Access<T> {
    read: Box<Reader<T>>,
    change: Box<Changer<T>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Now,
    /// Before the player edited it.
    Original,
}

impl<T> Clone for Binding<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Binding<T> {}

impl<T: 'static> Binding<T> {
    pub fn new(
        get: impl Fn() -> T + Copy + Send + Sync + 'static,
        set: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Self::changing(
            move || Some(get()),
            move |change| {
                let mut value = untrack(get);
                change(&mut value).map(|()| set(value))
            },
        )
    }

    /// `change` applies a change to the newest value, and may refuse the result with a message.
    pub fn changing(
        get: impl Fn() -> Option<T> + Send + Sync + 'static,
        change: impl Fn(Change<'_, T>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self::of(Box::new(move |version| (version == Version::Now).then(&get)?), Box::new(change))
    }

    fn of(read: Box<Reader<T>>, change: Box<Changer<T>>) -> Self {
        Self(StoredValue::new(Access { read, change }))
    }

    fn read(self, version: Version) -> Option<T> {
        self.0.try_with_value(|access| (access.read)(version))?
    }

    fn change(self, change: Change<'_, T>) -> Result<(), String> {
        self.0.try_with_value(|access| (access.change)(change)).unwrap_or(Ok(()))
    }

    /// `None` when the value is gone, as with a removed weapon.
    pub fn get(self) -> Option<T> {
        self.read(Version::Now)
    }

    pub fn original(self) -> Option<T> {
        self.read(Version::Original)
    }

    pub fn try_set(self, value: T) -> Result<(), String> {
        let mut value = Some(value);
        self.change(&mut |own| {
            value.take().into_iter().for_each(|value| *own = value);
            Ok(())
        })
    }

    /// For a control with no place for a message. Whatever refuses the value says so itself.
    pub fn set(self, value: T) {
        _ = self.try_set(value);
    }

    pub fn update(self, mut update: impl FnMut(&mut T)) {
        _ = self.change(&mut |own| {
            update(own);
            Ok(())
        });
    }

    /// `after` is called when a change has been made.
    pub fn then(self, after: impl Fn() + Send + Sync + 'static) -> Self {
        Self::of(
            Box::new(move |version| self.read(version)),
            Box::new(move |change| self.change(change).map(|()| after())),
        )
    }

    /// Fields then say what they held at first.
    pub fn with_original(self, original: impl Fn() -> Option<T> + Send + Sync + 'static) -> Self {
        let read = move |version| if version == Version::Original { original() } else { self.get() };
        Self::of(Box::new(read), Box::new(move |change| self.change(change)))
    }

    /// One of its fields.
    pub fn part<P: Clone + 'static>(self, reach: fn(&mut T) -> &mut P) -> Binding<P> {
        self.maybe(move |whole| Some(reach(whole)))
    }

    /// A part that may be missing.
    pub fn maybe<P: Clone + 'static>(
        self,
        reach: impl Fn(&mut T) -> Option<&mut P> + Copy + Send + Sync + 'static,
    ) -> Binding<P> {
        Binding::of(
            Box::new(move |version| reach(&mut self.read(version)?).cloned()),
            Box::new(move |change| self.change(&mut |whole| reach(whole).map_or(Ok(()), &mut *change))),
        )
    }

    /// The same value in another form, such as text.
    pub fn map<U: 'static>(
        self,
        show: impl Fn(&T) -> U + Clone + Send + Sync + 'static,
        enter: impl Fn(&mut T, U) -> Result<(), String> + Send + Sync + 'static,
    ) -> Binding<U> {
        let shown = show.clone();
        Binding::of(
            Box::new(move |version| self.read(version).as_ref().map(&shown)),
            Box::new(move |change| {
                self.change(&mut |value| {
                    let mut other = untrack(|| show(value));
                    change(&mut other).and_then(|()| enter(value, other))
                })
            }),
        )
    }

    /// As `map`, where every value of the other form will do.
    pub fn convert<U: 'static>(
        self,
        show: impl Fn(&T) -> U + Clone + Send + Sync + 'static,
        enter: impl Fn(&mut T, U) + Send + Sync + 'static,
    ) -> Binding<U> {
        self.map(show, move |value, other| {
            enter(value, other);
            Ok(())
        })
    }
}

impl<T: Copy + 'static> Binding<Option<T>> {
    /// It shows `usual` until the player says otherwise.
    pub fn or(self, usual: impl Fn() -> T + Clone + Send + Sync + 'static) -> Binding<T> {
        self.convert(move |own| own.unwrap_or_else(&usual), |own, value| *own = Some(value))
    }
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Binding<Vec<T>> {
    pub fn item(self, index: usize) -> Binding<T> {
        self.maybe(move |items| items.get_mut(index))
    }

    pub fn remove(self, index: usize) {
        self.update(|items| _ = (index < items.len()).then(|| items.remove(index)));
    }

    pub fn len(self) -> usize {
        self.get().map_or(0, |items| items.len())
    }

    /// Each item's place, with their number: as keys, these draw the items afresh when one comes or goes.
    pub fn places(self) -> Vec<(usize, usize)> {
        (0..self.len()).map(|index| (index, self.len())).collect()
    }

    pub fn contains(self, item: T) -> Binding<bool> {
        let wanted = item.clone();
        self.convert(
            move |items| items.contains(&wanted),
            move |items, is_in| {
                items.retain(|own| *own != item);
                items.extend(is_in.then(|| item.clone()));
            },
        )
    }
}

impl Binding<bool> {
    pub fn negated(self) -> Self {
        self.convert(|&is_on| !is_on, |own, is_off| *own = !is_off)
    }
}

impl<T: Clone + Send + Sync + 'static> From<RwSignal<T>> for Binding<T> {
    fn from(signal: RwSignal<T>) -> Self {
        Self::new(move || signal.get(), move |value| signal.set(value))
    }
}
