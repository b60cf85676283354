//! A room's code, and the link that leads to it.

use percent_encoding::percent_decode_str;
use std::fmt::{self, Display};
use std::str::FromStr;

/// Crockford's base 32, which leaves out the letters that are mistaken for others.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LETTERS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvitationError {
    #[error(
        "A room's code has ten letters and digits, such as 7K2MX-9QD4T. Check it, or ask for the link again."
    )]
    BadCode,
    #[error(
        "\"{0}\" is not the address of a relay. One looks like https://example.org or http://192.168.1.5:8000."
    )]
    BadRelay(String),
}

/// Fifty random bits. The client makes it, since a proxy needs it to choose the relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code([u8; LETTERS]);

impl Code {
    pub fn new(random: [u8; LETTERS]) -> Self {
        Self(random.map(|byte| ALPHABET[usize::from(byte % 32)]))
    }

    /// In two halves, to be read out.
    pub fn spoken(self) -> String {
        let code = self.to_string();
        format!("{}-{}", &code[..LETTERS / 2], &code[LETTERS / 2..])
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|letter| char::from(*letter).fmt(f))
    }
}

/// As people type it: in either case, with gaps, and with O for 0 or I and L for 1.
impl FromStr for Code {
    type Err = InvitationError;

    fn from_str(typed: &str) -> Result<Self, InvitationError> {
        let letters = typed.chars().filter(|glyph| *glyph != '-' && !glyph.is_whitespace());
        let letters = letters.take(LETTERS + 1).map(|glyph| match glyph.to_ascii_uppercase() {
            'O' => Some(b'0'),
            'I' | 'L' => Some(b'1'),
            other => u8::try_from(other).ok().filter(|letter| ALPHABET.contains(letter)),
        });
        let letters = letters.collect::<Option<Vec<_>>>();
        letters.and_then(|letters| letters.try_into().ok()).map(Self).ok_or(InvitationError::BadCode)
    }
}

/// `PAGE#room=CODE`, with `&relay=URL` if the relay is not the page's host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// With no `#`.
    pub page: String,
    /// `http://HOST` or `https://HOST`, with a path if the relay is below one, and no last `/`.
    pub relay: String,
    pub code: Code,
}

/// An address's `http://HOST`, and its path. Anything that could disguise the host is refused.
fn split(address: &str) -> Option<(&str, &str)> {
    let rest = address.strip_prefix("http://").or(address.strip_prefix("https://"))?;
    let host = &rest[..rest.find(['/', '?']).unwrap_or(rest.len())];
    let is_plain = |glyph: char| glyph.is_ascii_alphanumeric() || ".-_:[]".contains(glyph);
    ((1..=260).contains(&host.len()) && host.chars().all(is_plain))
        .then(|| address.split_at(address.len() - rest.len() + host.len()))
}

impl Invitation {
    /// `page` is `None` if the relay serves the page too.
    pub fn new(relay: &str, page: Option<&str>, code: Code) -> Result<Self, InvitationError> {
        let relay = Self::relay_address(relay)?;
        Ok(Self { page: page.map_or_else(|| format!("{relay}/"), String::from), relay, code })
    }

    /// Tidies a relay's address as people type it. One that names no scheme is `http` if it has a port.
    pub fn relay_address(typed: &str) -> Result<String, InvitationError> {
        let typed = typed.trim();
        let address = match typed.split_once("://") {
            Some(("ws", rest)) => format!("http://{rest}"),
            Some(("wss", rest)) => format!("https://{rest}"),
            Some(_) => typed.into(),
            None if typed.contains(':') => format!("http://{typed}"),
            None => format!("https://{typed}"),
        };
        let is_plain = |glyph: char| glyph.is_ascii_alphanumeric() || "/.-_~".contains(glyph);
        match split(&address) {
            Some((_, path)) if path.len() <= 200 && path.chars().all(is_plain) => {
                Ok(address.trim_end_matches('/').into())
            }
            _ => Err(InvitationError::BadRelay(typed.chars().take(80).collect())),
        }
    }

    /// Whether the text is meant as an invitation, sound or not.
    pub fn is_one(text: &str) -> bool {
        text.contains("#room=")
    }

    /// `usual_relay` is for a link that names none. Without it, that is the page's host.
    pub fn parse(link: &str, usual_relay: Option<&str>) -> Result<Self, InvitationError> {
        let (page, rest) = link.trim().split_once("#room=").ok_or(InvitationError::BadCode)?;
        let mut fields = rest.split('&');
        // A link in a sentence often takes the full stop with it.
        let code = fields.next().unwrap_or_default().trim_end_matches(['.', ',', ')', '!']).parse()?;
        let named = fields.find_map(|field| field.strip_prefix("relay="));
        let named = named.map(|relay| percent_decode_str(relay).decode_utf8_lossy());
        let host = split(page).map(|(host, _)| host);
        Self::new(named.as_deref().or(usual_relay).or(host).unwrap_or(page), Some(page), code)
    }

    pub fn link(&self) -> String {
        let Self { page, relay, code } = self;
        if split(page).is_some_and(|(host, _)| host == relay) {
            format!("{page}#room={code}")
        } else {
            format!("{page}#room={code}&relay={relay}")
        }
    }

    pub fn socket_url(&self) -> String {
        format!("{}/rooms/{}", self.relay.replacen("http", "ws", 1), self.code)
    }

    /// What a player is shown before the game connects to it.
    pub fn relay_host(&self) -> &str {
        let origin = split(&self.relay).map_or(&*self.relay, |(origin, _)| origin);
        origin.split_once("://").map_or(origin, |(_, host)| host)
    }
}
