//! The page's line to a relay. Its other half is `web/src/socket.js`.

use super::tell;
use crate::net::{Line, News};

pub struct Socket {
    url: String,
    /// What the page knows the connection by.
    handle: Option<Vec<u8>>,
}

impl Socket {
    /// Nothing connects until [`Line::open`].
    pub fn to(url: &str) -> Self {
        Self { url: url.into(), handle: None }
    }
}

impl Line for Socket {
    fn open(&mut self) {
        self.close();
        self.handle = tell("openSocket", &self.url);
    }

    fn send(&mut self, message: Vec<u8>) {
        if let Some(handle) = &self.handle {
            tell("sendOnSocket", [&handle[..], &message].concat());
        }
    }

    fn close(&mut self) {
        if let Some(handle) = self.handle.take() {
            tell("closeSocket", handle);
        }
    }

    fn poll(&mut self) -> Option<News> {
        let mut news = tell("pollSocket", self.handle.as_ref()?)?;
        Some(match news.pop()? {
            0 => News::Opened,
            1 => News::Message(news),
            _ => News::Closed(String::from_utf8_lossy(&news).into()),
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.close();
    }
}
