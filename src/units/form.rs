//! Fields for one part of the matchup, such as a weapon.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::matchup::{Matchup, Who};
use plaguetally_rules::{
    ABILITIES, Amount, Unit,
    bounds::{self, Bounds},
    check_ability,
};

use crate::{
    state::App,
    widgets::{Choice, Field, Keys, checkbox, live, nothing, paragraph, select, whole_number},
};

/// The way from a part to one of its values.
type Lens<P, T> = fn(&mut P) -> &mut T;
type Reader<P> = dyn Fn(&Matchup) -> Option<P> + Send + Sync;
type Writer<P> = dyn Fn(&mut Matchup) -> Option<&mut P> + Send + Sync;

#[derive(Clone)]
pub struct Form<P> {
    app: App,
    read: Arc<Reader<P>>,
    write: Arc<Writer<P>>,
}

impl<P: Clone + 'static> Form<P> {
    pub fn new(
        app: App,
        read: impl Fn(&Matchup) -> Option<P> + Send + Sync + 'static,
        write: impl Fn(&mut Matchup) -> Option<&mut P> + Send + Sync + 'static,
    ) -> Self {
        Self { app, read: Arc::new(read), write: Arc::new(write) }
    }

    pub fn text(
        &self,
        label: &str,
        keys: Keys,
        show: impl Fn(&mut P) -> String + Send + Sync + 'static,
        enter: impl Fn(&mut P, &str) -> Result<(), String> + Send + Sync + 'static,
    ) -> AnyView {
        let Self { app, read, write } = self.clone();
        let get = Arc::new(move |matchup: &Matchup| read(matchup).as_mut().map(&show));
        let set = Arc::new(move |matchup: &mut Matchup, text: &str| {
            write(matchup).map_or(Ok(()), |part| enter(part, text))
        });
        Field { label: label.into(), keys, get, set }.view(app)
    }

    pub fn number(&self, label: &str, bounds: Bounds, lens: Lens<P, i32>) -> AnyView {
        let keys = Keys::Number { bounds: bounds.clone(), optional: false };
        self.text(
            label,
            keys,
            move |part| lens(part).to_string(),
            move |part, text| whole_number(text, &bounds).map(|number| *lens(part) = number),
        )
    }

    /// A number to add, shown with its sign.
    pub fn change(&self, label: &str, lens: Lens<P, i32>) -> AnyView {
        let show = move |part: &mut P| {
            if *lens(part) > 0 { format!("+{}", lens(part)) } else { lens(part).to_string() }
        };
        self.text(label, Keys::Number { bounds: bounds::CHANGE, optional: false }, show, move |part, text| {
            whole_number(text, &bounds::CHANGE).map(|number| *lens(part) = number)
        })
    }

    pub fn optional(&self, label: &str, bounds: Bounds, lens: Lens<P, Option<i32>>) -> AnyView {
        let keys = Keys::Number { bounds: bounds.clone(), optional: true };
        let show = move |part: &mut P| lens(part).map(|number| number.to_string()).unwrap_or_default();
        self.text(label, keys, show, move |part, text| {
            let none = ["", "-", "–", "n/a"].contains(&&*text.trim().to_ascii_lowercase());
            *lens(part) = if none { None } else { Some(whole_number(text, &bounds)?) };
            Ok(())
        })
    }

    pub fn dice(&self, label: &str, lens: Lens<P, Amount>) -> AnyView {
        self.text(
            label,
            Keys::Dice,
            move |part| lens(part).0.to_string(),
            move |part, text| dice(text).map(|dice| *lens(part) = dice),
        )
    }

    pub fn name(&self, label: &str, lens: Lens<P, Option<String>>) -> AnyView {
        self.text(
            label,
            Keys::Words,
            move |part| lens(part).clone().unwrap_or_default(),
            move |part, text| {
                *lens(part) = Some(text.trim().to_owned()).filter(|name| !name.is_empty());
                Ok(())
            },
        )
    }

    /// Entries between commas.
    pub fn words(&self, label: &str, lens: Lens<P, Vec<String>>) -> AnyView {
        self.text(
            label,
            Keys::Words,
            move |part| lens(part).join(", "),
            move |part, text| {
                *lens(part) = text
                    .split(',')
                    .map(str::trim)
                    .filter(|word| !word.is_empty())
                    .map(str::to_owned)
                    .collect();
                Ok(())
            },
        )
    }

    /// The typed list, a note on what is not understood, and a menu that saves typing.
    pub fn abilities(&self, label: &str, lens: Lens<P, Vec<String>>) -> [AnyView; 3] {
        let listed = self.watch(lens);
        let unknown = live(move || {
            let unknown: Vec<String> =
                listed.get().into_iter().flatten().filter(|ability| !check_ability(ability)).collect();
            if unknown.is_empty() {
                nothing()
            } else {
                paragraph("caution wide", format!("Not modelled: {}", unknown.join(", ")))
            }
        });
        let form = self.clone();
        // Drawn anew after each pick, which returns the menu to its prompt.
        let menu = live(move || {
            let listed = listed.get().unwrap_or_default();
            let mut choices = vec![Choice::new("Choose…", || true, || ())];
            for ability in ABILITIES.into_iter().filter(|ability| !listed.iter().any(|own| own == ability)) {
                let form = form.clone();
                choices.push(Choice::new(
                    ability,
                    || false,
                    move || form.edit(&|part| lens(part).push(ability.into())),
                ));
            }
            select("Add an ability", choices)
        });
        [self.words(label, lens), unknown, menu]
    }

    pub fn flag(&self, label: &str, lens: Lens<P, bool>) -> AnyView {
        let (form, is_on) = (self.clone(), self.watch(lens));
        checkbox(label, move || is_on.get() == Some(true), move |on| form.edit(&|part| *lens(part) = on))
    }

    /// Whether a list holds `value`.
    pub fn member<T: Copy + PartialEq + Send + Sync + 'static>(
        &self,
        label: &str,
        value: T,
        lens: Lens<P, Vec<T>>,
    ) -> AnyView {
        let (form, listed) = (self.clone(), self.watch(lens));
        checkbox(
            label,
            move || listed.read().iter().flatten().any(|&own| own == value),
            move |on| {
                form.edit(&|part| {
                    lens(part).retain(|&own| own != value);
                    lens(part).extend(on.then_some(value));
                });
            },
        )
    }

    pub fn one_of<T: Copy + PartialEq + Send + Sync + 'static>(
        &self,
        label: &str,
        options: &[(&str, T)],
        lens: Lens<P, T>,
    ) -> AnyView {
        let chosen = self.watch(lens);
        let choices = options.iter().map(|&(name, own)| {
            let form = self.clone();
            Choice::new(name, move || chosen.get() == Some(own), move || form.edit(&|part| *lens(part) = own))
        });
        select(label, choices.collect())
    }

    fn watch<T: Clone + PartialEq + Send + Sync + 'static>(&self, lens: Lens<P, T>) -> Memo<Option<T>> {
        let read = self.read.clone();
        self.app.watch(move |matchup| read(matchup).as_mut().map(|part| lens(part).clone()))
    }

    fn edit(&self, change: &dyn Fn(&mut P)) {
        self.app.change(|matchup| (self.write)(matchup).into_iter().for_each(change));
    }
}

impl Form<Unit> {
    pub fn unit(app: App, who: Who) -> Self {
        Self::new(
            app,
            move |matchup| Some(matchup.side(who).unit.clone()),
            move |matchup| Some(&mut matchup.side_mut(who).unit),
        )
    }
}

pub fn dice(text: &str) -> Result<Amount, String> {
    Amount::parse(text).map_err(|_| "Use a number, or D3s or D6s, such as 3, D6 or 2D3+1.".to_owned())
}
