//! A process and its descendants, as a job object.

use std::any::Any;
use std::io;

use process_wrap::tokio::{
    ChildWrapper, CommandWrap, JobObject, JobObjectChild, JobObjectHandle, KillOnDrop,
};

#[derive(Clone, Debug)]
pub struct ProcessTree(JobObjectHandle);

impl ProcessTree {
    /// Waiting for the child that this returns waits for the leader alone.
    pub fn spawn(command: &mut CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        // With `KillOnDrop`, the job also ends if this program is killed.
        let child = command.wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let in_job = (&*child as &dyn Any).downcast_ref::<JobObjectChild>();
        let job = in_job.ok_or(io::ErrorKind::Unsupported)?.job_handle();
        let tree = Self(job.clone());
        Ok((child.into_inner(), tree))
    }

    /// Windows has no signal that asks a process to end.
    pub fn terminate(&self) {
        self.kill();
    }

    pub fn kill(&self) {
        // Terminating fails only when the job is gone, which is the aim.
        let _ = self.0.terminate(1);
    }

    /// Always false: a job's handle does not tell whether it still runs, so only its leader is waited for.
    pub fn is_running(&self) -> bool {
        false
    }
}
