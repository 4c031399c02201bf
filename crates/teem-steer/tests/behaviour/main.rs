//! What bugs do over simulated time.

mod avoiding;
mod combining;
mod doors;
mod flight;
mod flocking;
mod games;
mod goals;
mod paths;
mod quarry;
mod walls;
mod wandering;
