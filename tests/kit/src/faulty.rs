use temblor_base::{EntryKind, File, IoError, Network, Path, Platform, WriteMode};

/// What goes wrong with the storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is pulled out, or the power fails: a write is cut off half way, and then nothing works.
    Gone,
    /// A write gets half way, and no later one gets anywhere.
    Full,
    /// Nothing can be changed.
    Locked,
    /// One operation fails.
    Hiccup,
}

/// A platform whose storage goes wrong at a chosen operation. Like a PSP's, it refuses to rename a
/// file over another.
pub struct Faulty<P> {
    /// The platform that it passes the rest on to.
    pub inner: P,
    /// The operations on files so far, apart from closing them.
    pub operations: u32,
    /// How many of those were renames.
    pub renames: u32,
    /// How many of them the fault has spoilt since [`Faulty::strike`].
    pub spoilt: u32,
    /// How many files are open.
    pub open_files: u32,
    /// The length of the files that have a byte which cannot be read, and its offset.
    pub bad_byte: Option<[u32; 2]>,
    /// What the battery says.
    pub is_battery_low: bool,
    /// Whether it is as slow as a PSP, for which loading takes other ways.
    pub is_slow: bool,
    /// Whether it says that it writes in the background, as the page does.
    pub writes_in_background: bool,
    plan: Option<(Fault, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Read,
    Write,
    Rename,
}

impl<P> Faulty<P> {
    /// One that works, for now.
    pub fn new(inner: P) -> Self {
        Self {
            inner,
            operations: 0,
            renames: 0,
            spoilt: 0,
            open_files: 0,
            is_battery_low: false,
            is_slow: false,
            writes_in_background: false,
            bad_byte: None,
            plan: None,
        }
    }

    /// Lets some more operations pass, and then has a fault until [`Faulty::mend`].
    pub fn strike(&mut self, fault: Fault, after: u32) {
        (self.plan, self.spoilt) = (Some((fault, self.operations + after)), 0);
    }

    /// Ends the fault.
    pub fn mend(&mut self) {
        self.plan = None;
    }

    fn attempt(&mut self, operation: Operation) -> Result<(), IoError> {
        self.operations += 1;
        let error = match self.plan.filter(|&(_, from)| self.operations > from) {
            Some((Fault::Gone, _)) => IoError::Failed,
            Some((Fault::Hiccup, _)) if self.spoilt == 0 => IoError::Failed,
            Some((Fault::Full, _)) if operation == Operation::Write => IoError::Full,
            Some((Fault::Locked, _)) if operation != Operation::Read => IoError::Denied,
            _ => return Ok(()),
        };
        self.spoilt += 1;
        Err(error)
    }
}

impl<P: Platform> Platform for Faulty<P> {
    fn open(&mut self, path: Path<'_>) -> Result<File, IoError> {
        self.attempt(Operation::Read)?;
        self.inner.open(path).inspect(|_| self.open_files += 1)
    }

    fn read(&mut self, file: File, offset: u32, into: &mut [u8]) -> Result<(), IoError> {
        self.attempt(Operation::Read).inspect_err(|_| into.fill(0xa5))?;
        let wanted = offset..offset.saturating_add(into.len() as u32);
        if self.bad_byte.is_some_and(|[len, at]| file.len == len && wanted.contains(&at)) {
            return Err(IoError::Failed);
        }
        self.inner.read(file, offset, into)
    }

    fn close(&mut self, file: File) {
        self.open_files -= 1;
        self.inner.close(file);
    }

    fn list(
        &mut self,
        folder: &[u8],
        visit: &mut dyn FnMut(&[u8], EntryKind),
    ) -> Result<(), IoError> {
        self.attempt(Operation::Read)?;
        self.inner.list(folder, visit)
    }

    fn write(&mut self, path: Path<'_>, mode: WriteMode, bytes: &[u8]) -> Result<(), IoError> {
        let Err(error) = self.attempt(Operation::Write) else {
            return self.inner.write(path, mode, bytes);
        };
        if self.spoilt == 1 && error != IoError::Denied {
            self.inner.write(path, mode, &bytes[..bytes.len() / 2])?;
        }
        Err(error)
    }

    fn rename(&mut self, from: Path<'_>, to: Path<'_>) -> Result<(), IoError> {
        self.renames += 1;
        self.attempt(Operation::Rename)?;
        if let Ok(file) = self.inner.open(to) {
            self.inner.close(file);
            return Err(IoError::Failed);
        }
        self.inner.rename(from, to)
    }

    fn remove(&mut self, path: Path<'_>) -> Result<(), IoError> {
        self.attempt(Operation::Rename)?;
        self.inner.remove(path)
    }

    fn lock(&mut self) {
        self.inner.lock();
    }

    fn unlock(&mut self) {
        self.inner.unlock();
    }

    fn writes_in_background(&self) -> bool {
        self.writes_in_background
    }

    fn now_micros(&mut self) -> u64 {
        self.inner.now_micros()
    }

    fn network(&mut self) -> Option<&mut dyn Network> {
        self.inner.network()
    }

    fn is_battery_low(&mut self) -> bool {
        self.is_battery_low
    }

    fn is_slow(&self) -> bool {
        self.is_slow
    }

    fn log(&mut self, text: &str) {
        self.inner.log(text);
    }
}
