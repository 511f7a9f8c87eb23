//! The pages for admins, teachers and a contest's staff.

mod batch;
mod classes;
mod contest_controls;
mod contest_form;
mod contests;
mod dashboard;
mod deleting;
mod problems;
mod roster;
mod set_settings;
mod test_sets;
mod translations;
mod users;

use axum::Router;

use super::Routes;

pub fn routes() -> Routes {
    let all = [
        classes::routes(),
        contest_controls::routes(),
        contests::routes(),
        dashboard::routes(),
        deleting::routes(),
        problems::routes(),
        roster::routes(),
        set_settings::routes(),
        test_sets::routes(),
        translations::routes(),
        users::routes(),
    ];
    all.into_iter().fold(Router::new(), Router::merge)
}
