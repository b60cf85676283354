//! What a `player` can be fitted with. The rules give them their effects.

use super::problem::quoted;
use super::values::suggestion;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A way of fighting, whose upgrades work together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trade {
    Banker,
    Sneak,
    Sapper,
}

impl Trade {
    pub const ALL: [Self; 3] = [Self::Banker, Self::Sneak, Self::Sapper];
}

macro_rules! upgrades {
    ($($variant:ident $name:literal $title:literal $ranks:literal $trade:expr, $effect:literal $drawback:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Upgrade { $($variant,)* }

        impl Upgrade {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What a map calls it.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// Its title, its effect and its drawback, for a player. The last may be empty.
            pub fn words(self) -> [&'static str; 3] {
                [$([$title, $effect, $drawback],)*][self as usize]
            }

            /// How many times it can be fitted.
            pub fn most_ranks(self) -> u32 {
                [$($ranks,)*][self as usize]
            }

            /// `None` for one that suits any squad.
            pub fn trade(self) -> Option<Trade> {
                [$($trade,)*][self as usize]
            }
        }
    };
}

const BANKER: Option<Trade> = Some(Trade::Banker);
const SNEAK: Option<Trade> = Some(Trade::Sneak);
const SAPPER: Option<Trade> = Some(Trade::Sapper);

// A level's hash has these in this order, so a new one goes last.
upgrades! {
    Ricochet "ricochet" "Ricochet" 3 BANKER,
        "Two more bounces. A banked shell hits harder, and spares your side." "Slower shells"
    Piercing "piercing" "Piercing" 1 BANKER,
        "Shells fly on through crates, and through tanks that they destroy." ""
    Fan "fan" "Fan shot" 1 None,
        "Fire three shells at once." "Half as often"
    Autoloader "autoloader" "Autoloader" 2 None,
        "Reload faster, with more shells in the air." "Shorter range"
    Barrel "barrel" "Long barrel" 2 BANKER,
        "Shells fly much faster and further." "Slower reload"
    Cookoff "cookoff" "Cook-off" 1 SAPPER,
        "An enemy that you destroy explodes, and may set off the next." "Keep your distance"
    Sapper "sapper" "Sapper's kit" 1 SAPPER,
        "More mines. No blast harms you, and yours harm no friend." "Slower driving"
    Silent "silent" "Silent running" 1 SNEAK,
        "Nobody hears your engine or your gun, or senses you behind them." "Slower driving"
    Camouflage "camouflage" "Camouflage" 2 SNEAK,
        "Until they are fighting, enemies see you from half as far." "One hit point less"
    Ears "ears" "Keen ears" 1 None,
        "Hear every enemy near you, even one that is keeping still." ""
    Ambush "ambush" "Ambusher" 3 SNEAK,
        "A hit on an enemy that has not noticed you goes through armour, and hits harder." "Slower reload"
    Salvage "salvage" "Salvage" 1 SNEAK,
        "Shoot an enemy to pieces before it notices you, and mend a hit point." ""
    Flares "flares" "Flare rack" 1 None,
        "Throw flares often, even by day. They show enemies and lure them." ""
    Dozer "dozer" "Bulldozer" 1 None,
        "Drive faster, and straight through crates." "Enemies hear you coming"
    Glacis "glacis" "Hull down" 2 None,
        "While you stand still, shells glance off your nose." ""
    Plating "plating" "Plating" 3 None,
        "Two more hit points, and a moment's shield after each hit." "Slower driving"
    Homing "homing" "True rebound" 2 BANKER,
        "A shell that comes off a wall turns to an enemy near its path." "One shell less in the air"
    Shrapnel "shrapnel" "Shrapnel" 1 BANKER,
        "At its first bounce, a shell throws off two more." "Slower reload"
    Jammer "jammer" "Jammer" 2 SNEAK,
        "An enemy that sees you takes far longer to raise the alarm." ""
    Powder "powder" "Black powder" 3 SAPPER,
        "Your mines, barrels and other blasts reach further and hit harder." "One hit point less"
    Burst "burst" "Bursting shells" 1 SAPPER,
        "Every shell ends in a blast, which no armour stops." "No bounces, short range and a very slow reload"
    Crawlers "crawlers" "Crawling mines" 1 SAPPER,
        "Your mines crawl after any enemy that comes near them." ""
}

/// What stands between a name and its rank.
const TIMES: char = '*';
const BITS_FOR_A_RANK: u32 = 2;

/// The rank of each upgrade. As text, it is names with commas between them: `ricochet*2, ears`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Upgrades(u64);

impl Upgrades {
    /// How many times it has been fitted.
    pub fn rank(self, upgrade: Upgrade) -> u32 {
        (self.0 >> (BITS_FOR_A_RANK * upgrade as u32)) as u32 % (1 << BITS_FOR_A_RANK)
    }

    pub fn has(self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) > 0
    }

    /// With one more rank of it, if it has another.
    pub fn with(self, upgrade: Upgrade) -> Self {
        let step = u64::from(self.rank(upgrade) < upgrade.most_ranks());
        Self(self.0 + (step << (BITS_FOR_A_RANK * upgrade as u32)))
    }

    /// Each once, whatever its rank.
    pub fn iter(self) -> impl Iterator<Item = Upgrade> {
        Upgrade::ALL.iter().copied().filter(move |upgrade| self.has(*upgrade))
    }
}

impl FromIterator<Upgrade> for Upgrades {
    fn from_iter<T: IntoIterator<Item = Upgrade>>(upgrades: T) -> Self {
        upgrades.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Upgrades {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entry = |upgrade: Upgrade| match self.rank(upgrade) {
            1 => upgrade.name().to_owned(),
            rank => format!("{}{TIMES}{rank}", upgrade.name()),
        };
        f.write_str(&self.iter().map(entry).collect::<Vec<_>>().join(", "))
    }
}

impl From<Upgrades> for String {
    fn from(upgrades: Upgrades) -> Self {
        upgrades.to_string()
    }
}

impl TryFrom<String> for Upgrades {
    type Error = String;

    /// A name that comes twice counts once, as it does in released maps.
    fn try_from(text: String) -> Result<Self, String> {
        let mut entries =
            text.split(|c: char| c == ',' || c.is_whitespace()).filter(|entry| !entry.is_empty());
        entries.try_fold(Self::default(), |set, entry| {
            let (upgrade, rank) = read_entry(entry)?;
            Ok((set.rank(upgrade)..rank).fold(set, |set, _| set.with(upgrade)))
        })
    }
}

fn read_entry(entry: &str) -> Result<(Upgrade, u32), String> {
    let (name, rank) = entry.split_once(TIMES).unwrap_or((entry, "1"));
    let all = || Upgrade::ALL.iter().copied();
    let upgrade = all().find(|upgrade| upgrade.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("there is no upgrade {}. {}", quoted(name), suggestion(name, all().map(Upgrade::name)))
    })?;
    let most = upgrade.most_ranks();
    let rank = rank.parse().ok().filter(|rank| (1..=most).contains(rank));
    let fault = || format!("{} is no rank of that upgrade. Its highest is {most}.", quoted(entry));
    Ok((upgrade, rank.ok_or_else(fault)?))
}
