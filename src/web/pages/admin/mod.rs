//! The pages under `/admin`.

mod batch;
mod contest_controls;
mod contest_form;
mod contests;
mod dashboard;
mod problems;
mod roster;
mod set_settings;
mod test_sets;
mod users;

use axum::Router;

use super::Routes;

pub fn routes() -> Routes {
    let all = [
        contest_controls::routes(),
        contests::routes(),
        dashboard::routes(),
        problems::routes(),
        roster::routes(),
        set_settings::routes(),
        test_sets::routes(),
        users::routes(),
    ];
    all.into_iter().fold(Router::new(), Router::merge)
}
