//! Eval cases: reading them, and judging a result against one.
