//! Evidence and settings in, costs and verdicts out: for the screen and the reports alike.
