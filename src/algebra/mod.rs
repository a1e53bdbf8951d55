//! The polynomial core. It knows nothing of the language or of statistics.
