//! The ways to give a level, or a pack of them, to a friend.

use super::{Context, LevelRequest, Next, OnArrival, Request, Screen};
use crate::app::minutes::makers_time;
use crate::app::platform;
use crate::app::ui::{Align, CORAL, CREAM, GOLD, LEADING, MIST, Picture, Ui, row_from_bottom};
use crate::level::{Level, Objective};
use crate::share::{Pack, link};
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;
use std::rc::Rc;

const WIDTH: f32 = 700.0;
/// A button, and two lines about it.
const WAY_HEIGHT: f32 = 84.0;
const UPRIGHT_PICTURE: f32 = 200.0;

pub struct Share {
    pack: Rc<Pack>,
    mission: usize,
    /// `None` if it cannot be played.
    level: Option<Rc<Level>>,
    /// What follows the page's address, or why there is no link.
    link: Result<String, String>,
    name: String,
    standing: (String, Color),
}

impl Share {
    pub fn of_level(pack: Rc<Pack>, mission: usize) -> Self {
        let loaded = pack.load(mission);
        let level = loaded.is_playable().then_some(loaded.level).flatten().map(Rc::new);
        let standing = match level.as_ref().map(|level| (level.source.makers_win(), level.objective)) {
            None => ("It cannot be played yet. The editor marks what to mend.".into(), CORAL),
            Some((Some(win), _)) => {
                (format!("You won it in {}. That is the time to beat.", makers_time(win)), GOLD)
            }
            Some((None, Objective::Versus)) => ("An arena is best with friends.".into(), MIST),
            Some((None, _)) => ("Win it as it is, and your friends get a time to beat.".into(), MIST),
        };
        let link = match level.as_ref().map(|level| link::write(level.source.parts())) {
            Some(Ok(data)) => Ok(format!("{}{data}", link::MARK)),
            Some(Err(_)) => Err("A link cannot hold so much, nor images of your own.".into()),
            None => Err(String::new()),
        };
        Self { name: pack.card.missions[mission].title.clone(), pack, mission, level, link, standing }
    }

    pub fn of_pack(pack: Rc<Pack>) -> Self {
        let count = pack.maps.len();
        let unplayable = (0..count).find(|mission| !pack.load(*mission).is_playable());
        let standing = match unplayable {
            Some(mission) => (format!("{} cannot be played yet.", pack.card.missions[mission].title), CORAL),
            None => (format!("Its {count} levels are under Your levels, as one pack."), GOLD),
        };
        let link = Err("A friend drops the file on the game.".into());
        Self { name: pack.card.name.clone(), standing, link, ..Self::of_level(pack, 0) }
    }
}

/// The desktop game may know of no page, but a relay usually serves one.
fn page_address(relay: &str) -> String {
    match platform::page_address() {
        page if page.contains("://") || !relay.starts_with("http") => page,
        _ => format!("{}/", relay.trim_end_matches('/')),
    }
}

fn about(link: &str) -> String {
    if link.len() > link::SHORT {
        format!("It has {} characters. Some chat programs cut a link of over {}.", link.len(), link::SHORT)
    } else if link.contains("://") {
        "The whole level is in the link.".into()
    } else {
        "A friend pastes it into the game's page.".into()
    }
}

impl Screen for Share {
    fn name(&self) -> &'static str {
        "share"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (pack, is_upright) = (&self.pack, ui.is_upright());
        let mut ways = Vec::new();
        if let Ok(link) = &self.link {
            let link = page_address(&context.save.settings.relay) + link;
            ways.push(("Copy link", about(&link), Request::Copy(link)));
        }
        if self.level.is_some() {
            let request = Request::Level(LevelRequest::Invite(pack.clone(), self.mission));
            ways.push(("Invite friends", "Play it together online, now.".into(), request));
        }
        let about = self.link.clone().err().filter(|why| !why.is_empty());
        let about = about.unwrap_or("To go on with it in Tiled, or to keep a copy.".into());
        let label = if pack.card.members.is_empty() { "Download for Tiled" } else { "Download the pack" };
        ways.push((label, about, Request::Level(LevelRequest::Download(pack.clone()))));

        let standing = ui.sketch.wrapped(&self.standing.0, 15.0, ui.room_in(WIDTH), 2);
        let top = 50.0 + 15.0 * LEADING * standing.len() as f32;
        let has_picture = self.level.is_some();
        let above = if is_upright && has_picture { UPRIGHT_PICTURE + 14.0 } else { 0.0 };
        let height = WAY_HEIGHT * ways.len() as f32;
        let inside = ui.panel(vec2(WIDTH, top + above + height + 82.0));
        ui.heading(&self.name, inside, CREAM);
        ui.sketch.lines(
            &standing,
            vec2(inside.center().x, inside.y + 38.0),
            15.0,
            self.standing.1,
            Align::Centre,
        );
        let mut column = Rect { y: inside.y + top + above, h: 42.0, ..inside };
        if let Some(level) = &self.level {
            let size = if is_upright {
                vec2(inside.w, UPRIGHT_PICTURE)
            } else {
                vec2(inside.w * 0.55, height - 12.0)
            };
            ui.picture(Rect::new(inside.x, inside.y + top, size.x, size.y), Some(Picture::of(level).whole()));
            if !is_upright {
                (column.x, column.w) = (column.x + size.x + 16.0, column.w - size.x - 16.0);
            }
        }
        for (label, about, request) in ways {
            if ui.button(column, label) {
                context.requests.push(request);
            }
            let lines = ui.sketch.wrapped(&about, 13.0, column.w, 2);
            ui.sketch.lines(
                &lines,
                vec2(column.center().x, column.bottom() + 5.0),
                13.0,
                MIST,
                Align::Centre,
            );
            column.y += WAY_HEIGHT;
        }
        ui.row(row_from_bottom(inside, 0), vec![("Back", Next::Back)]).or(ui.back.then_some(Next::Back))
    }
}
