//! What crowds do over simulated time.

mod doors;
mod gathering;
mod levels;
mod refusals;
mod routes;
mod saves;
mod watch;
