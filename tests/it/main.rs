//! Tests of the real binary.

mod access;
mod accounts;
mod backup;
mod browser;
mod builtin;
mod check;
mod client;
mod client_network;
#[cfg(unix)]
mod client_run;
#[cfg(all(feature = "cluster", target_os = "linux"))]
mod cluster;
mod compare;
mod contests;
mod course;
mod crash;
mod damage;
mod data_folder;
mod downloads;
mod full_disk;
#[cfg(target_os = "linux")]
mod hard_times;
mod languages;
mod layers;
mod limits;
mod logs;
mod old_data;
mod openapi;
mod optimisation;
mod overload;
mod pages;
mod problems;
#[cfg(unix)]
mod proxy;
mod rates;
mod spine;
mod stalls;
mod support;
mod sweep;
#[cfg(unix)]
mod walkthroughs;
