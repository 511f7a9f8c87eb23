use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Created, Json, Reply, Routes, created};
use crate::app::{Admin, Page, PageQuery};
use crate::domain::Message;
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_messages))
        .routes(routes!(create_announcement))
        .routes(routes!(ask_question))
        .routes(routes!(reply_to_question))
}

#[derive(Deserialize, ToSchema)]
struct Question {
    #[schema(min_length = 1, max_length = 4000)]
    question: String,
}

#[derive(Deserialize, ToSchema)]
struct Announcement {
    #[schema(min_length = 1, max_length = 4000)]
    body: String,
}

#[derive(Deserialize, ToSchema)]
struct QuestionReply {
    #[schema(min_length = 1, max_length = 4000)]
    body: String,
    /// Shows the question and the reply to everyone, without the asker's name.
    #[serde(default)]
    public: bool,
}

/// List announcements, public replies, and one's own questions and notices
#[utoipa::path(get, path = "/contests/{contest}/messages", tag = "contests", params(PageQuery), responses((status = 200, description = "Newest first", body = Page<Message>)))]
async fn list_messages(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Page<Message>> {
    page.slice(app.contests.messages(me.actor(), &contest).await?).map(Json)
}

/// Make an announcement (admin)
#[utoipa::path(post, path = "/contests/{contest}/announcements", tag = "contests", request_body = Announcement, responses((status = 201, description = "The message", body = Message)))]
async fn create_announcement(
    State(app): Shared,
    admin: Admin,
    Path(contest): Path<String>,
    Json(given): Json<Announcement>,
) -> Created<Message> {
    created(app.contests.announce(&admin, &contest, &given.body).await?)
}

/// Ask the admins a question
#[utoipa::path(post, path = "/contests/{contest}/questions", tag = "contests", request_body = Question, responses((status = 201, description = "The message", body = Message)))]
async fn ask_question(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Json(given): Json<Question>,
) -> Created<Message> {
    created(app.contests.ask(&me, &contest, &given.question).await?)
}

/// Reply to a question (admin)
#[utoipa::path(post, path = "/contests/{contest}/questions/{question}/reply", tag = "contests", request_body = QuestionReply, responses((status = 200, description = "The message", body = Message)))]
async fn reply_to_question(
    State(app): Shared,
    admin: Admin,
    Path((contest, id)): Path<(String, i64)>,
    Json(reply): Json<QuestionReply>,
) -> Reply<Message> {
    app.contests.reply(&admin, &contest, id, &reply.body, reply.public).await.map(Json)
}
