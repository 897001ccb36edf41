//! The Death Guard's detachments.

use super::slug;
use crate::Edition;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detachment {
    VirulentVectorium,
    ChampionsOfContagion,
    MortarionsHammer,
    DeathLordsChosen,
    TallybandSummoners,
    ShamblerotVectorium,
    FlyblownHost,
    ContagionEngines,
    ParagonsOfPutrescence,
}

impl Detachment {
    /// The Detachment Points of a 2,000-point army in 11th edition.
    pub const BUDGET: u8 = 3;

    pub const ALL: [Self; 9] = [
        Self::VirulentVectorium,
        Self::ChampionsOfContagion,
        Self::MortarionsHammer,
        Self::DeathLordsChosen,
        Self::TallybandSummoners,
        Self::ShamblerotVectorium,
        Self::FlyblownHost,
        Self::ContagionEngines,
        Self::ParagonsOfPutrescence,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::VirulentVectorium => "Virulent Vectorium",
            Self::ChampionsOfContagion => "Champions of Contagion",
            Self::MortarionsHammer => "Mortarion's Hammer",
            Self::DeathLordsChosen => "Death Lord's Chosen",
            Self::TallybandSummoners => "Tallyband Summoners",
            Self::ShamblerotVectorium => "Shamblerot Vectorium",
            Self::FlyblownHost => "Flyblown Host",
            Self::ContagionEngines => "Contagion Engines",
            Self::ParagonsOfPutrescence => "Paragons of Putrescence",
        }
    }

    pub fn id(self) -> String {
        slug(self.name()).map(char::from).collect()
    }

    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|detachment| slug(detachment.name()).eq(id.bytes()))
    }

    pub fn is_in(self, edition: Edition) -> bool {
        edition == Edition::Eleventh || !matches!(self, Self::ContagionEngines | Self::ParagonsOfPutrescence)
    }

    /// Its cost in 11th edition's Detachment Points.
    pub fn points(self) -> u8 {
        match self {
            Self::VirulentVectorium => 3,
            Self::ContagionEngines | Self::FlyblownHost | Self::ParagonsOfPutrescence => 1,
            _ => 2,
        }
    }

    /// Whether one army can have all of these.
    pub fn fit(edition: Edition, detachments: &[Self]) -> bool {
        let distinct = Self::ALL.into_iter().filter(|detachment| detachments.contains(detachment));
        match edition {
            Edition::Tenth => distinct.count() <= 1,
            Edition::Eleventh => distinct.map(Self::points).sum::<u8>() <= Self::BUDGET,
        }
    }
}
