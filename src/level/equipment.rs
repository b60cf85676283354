//! What a `player` can be fitted with. The rules give them their effects.

use super::problem::quoted;
use super::values::suggestion;
use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! upgrades {
    ($($variant:ident $name:literal $title:literal $effect:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Upgrade { $($variant,)* }

        impl Upgrade {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What a map calls it.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// Its title and its effect, for a player.
            pub fn words(self) -> [&'static str; 2] {
                [$([$title, $effect],)*][self as usize]
            }
        }
    };
}

upgrades! {
    Ricochet   "ricochet"   "Ricochet"     "Shells bounce twice more. A bounced shell hits harder, and spares the squad."
    Piercing   "piercing"   "Piercing"     "Shells smash through crates and fly on."
    Fan        "fan"        "Fan shot"     "Fire three shells at once, half as often."
    Autoloader "autoloader" "Autoloader"   "Reload faster, with more shells in the air."
    Barrel     "barrel"     "Long barrel"  "Shells fly much faster and further."
    Cookoff    "cookoff"    "Cook-off"     "An enemy that you destroy explodes. Keep your distance."
    Sapper     "sapper"     "Sapper's kit" "Carry more mines. Explosions do you no harm."
    Silent     "silent"     "Silent running" "Nobody hears your engine or your gun, or senses you behind them."
    Camouflage "camouflage" "Camouflage"   "Until they are fighting, enemies see you from half as far."
    Ears       "ears"       "Keen ears"    "Hear every enemy near you, even one that is keeping still."
    Ambush     "ambush"     "Ambusher"     "A hit on an enemy that has not noticed you does double again."
    Salvage    "salvage"    "Salvage"      "Destroy an enemy that has not noticed you, and mend a hit point."
    Flares     "flares"     "Flare rack"   "Throw flares four times as often."
    Dozer      "dozer"      "Bulldozer"    "Drive faster, and straight through crates."
    Glacis     "glacis"     "Hull down"    "While you stand still, shells glance off your nose."
    Plating    "plating"    "Plating"      "Two more hit points, and a moment's shield after each hit."
}

/// A set. As text, it is names with commas between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Upgrades(u32);

impl Upgrades {
    pub fn has(self, upgrade: Upgrade) -> bool {
        self.0 & 1 << upgrade as u32 != 0
    }

    pub fn with(self, upgrade: Upgrade) -> Self {
        Self(self.0 | 1 << upgrade as u32)
    }

    pub fn iter(self) -> impl Iterator<Item = Upgrade> {
        Upgrade::ALL.iter().copied().filter(move |upgrade| self.has(*upgrade))
    }
}

impl fmt::Display for Upgrades {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(Upgrade::name).collect::<Vec<_>>().join(", "))
    }
}

impl From<Upgrades> for String {
    fn from(upgrades: Upgrades) -> Self {
        upgrades.to_string()
    }
}

impl TryFrom<String> for Upgrades {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let all = || Upgrade::ALL.iter().copied();
        let mut names = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
        names.try_fold(Self::default(), |set, name| {
            let known = all().find(|upgrade| upgrade.name().eq_ignore_ascii_case(name));
            let advice = || suggestion(name, all().map(Upgrade::name));
            Ok(set.with(known.ok_or_else(|| format!("there is no upgrade {}. {}", quoted(name), advice()))?))
        })
    }
}
