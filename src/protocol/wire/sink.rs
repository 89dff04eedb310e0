use super::Frame;

/// Where the frames of several connections go as they cross. It deals with its own failures.
pub trait FrameSink {
    fn begin(&mut self, connection: u32);
    /// Receives a frame that is already numbered, paired and masked.
    fn write(&mut self, frame: &Frame);
    /// Nothing more is waiting, so what was written should reach its readers.
    fn flush(&mut self);
    fn end(&mut self, connection: u32);
}
