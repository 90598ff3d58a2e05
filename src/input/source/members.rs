//! What a container holds, one thing after another.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use super::entry::{Body, Sheet};
use super::guard::guarded;
use super::pipe::{Pipe, PipeWriter};
use super::stream::Supply;
use crate::problem::Cause;

/// A member up to this size is unpacked whole, and a larger one streams.
pub const SMALL_MEMBER: u64 = 128 << 10;

/// An error is the container's own, and ends it.
pub type Members = Box<dyn Iterator<Item = Result<Member, Cause>> + Send>;

pub struct Member {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    /// Its body must be read or dropped before the next member is asked for.
    File(Body),
    Sheet(Body, Sheet),
    /// A sheet with cells, and why it is no table of games.
    OtherSheet(Cause),
    Link,
    /// A hard link whose target may not have been read as a log.
    LinkToUnread,
    Unreadable(Cause),
}

/// Says of the head of a sheet whether it has games under its header, or else why it has no header.
pub type SheetTest = Arc<dyn Fn(&[u8]) -> Result<bool, Cause> + Send + Sync>;

pub struct Producer {
    kind: &'static str,
    members: SyncSender<Result<Member, Cause>>,
}

/// The members that `produce` finds, on a thread of its own. The crates that read tar and workbooks lend
/// their members for a moment only, which no worker could hold on to.
pub fn produced(
    kind: &'static str,
    produce: impl FnOnce(&Producer) -> io::Result<()> + Send + 'static,
) -> Members {
    let (members, receiver) = sync_channel(16);
    std::thread::spawn(move || {
        let producer = Producer { kind, members };
        if let Err(error) = guarded(kind, || produce(&producer)) {
            // A walk that has left needs no word of the error.
            let _ = producer.members.send(Err(error.into()));
        }
    });
    Box::new(receiver.into_iter())
}

impl Producer {
    pub fn send(&self, name: String, content: Content) -> io::Result<()> {
        self.members
            .send(Ok(Member { name, content }))
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Sends a member whose bytes `write` then streams. An error in that goes to the member's reader.
    pub fn stream(
        &self,
        name: String,
        content: impl FnOnce(Body) -> Content,
        write: impl FnOnce(&mut PipeWriter) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut writer, pipe) = Pipe::new();
        self.send(name, content(Body::new(None, || Ok(Supply::steady(pipe)))))?;
        let written = guarded(self.kind, || write(&mut writer));

        writer.close(written);
        Ok(())
    }
}
