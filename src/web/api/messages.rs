use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Created, Json, Reply, Routes, created};
use crate::app::{Error, MessageChange, NewsItem, Page, PageQuery, Result};
use crate::domain::Message;
use crate::store::MessageEdition;
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_messages))
        .routes(routes!(create_announcement))
        .routes(routes!(ask_question))
        .routes(routes!(reply_to_question))
        .routes(routes!(correct_message))
        .routes(routes!(follow_up_message))
        .routes(routes!(withdraw_message))
        .routes(routes!(list_news))
        .routes(routes!(mark_news_read))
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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Correction {
    #[schema(min_length = 1, max_length = 4000)]
    body: String,
    /// For a reply. Left out, its readers stay the same.
    public: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
struct ReadMessages {
    messages: Vec<MessageEdition>,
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

/// Make an announcement (staff)
#[utoipa::path(post, path = "/contests/{contest}/announcements", tag = "contests", request_body = Announcement, responses((status = 201, description = "The message", body = Message)))]
async fn create_announcement(
    State(app): Shared,
    me: Me,
    Path(contest): Path<String>,
    Json(given): Json<Announcement>,
) -> Created<Message> {
    created(app.contests.announce(&me, &contest, &given.body).await?)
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

/// Reply to a question (staff)
#[utoipa::path(post, path = "/contests/{contest}/questions/{question}/reply", tag = "contests", request_body = QuestionReply, responses((status = 200, description = "The message", body = Message)))]
async fn reply_to_question(
    State(app): Shared,
    me: Me,
    Path((contest, id)): Path<(String, i64)>,
    Json(reply): Json<QuestionReply>,
) -> Reply<Message> {
    let write = |message: &Message| match message.question {
        Some(_) => Ok(MessageChange::Write { body: reply.body, public: reply.public }),
        None => Err(Error::not_found("such question")),
    };
    app.contests.change_message(&me, (&contest, id), write).await.map(Json)
}

/// Correct an announcement or a reply, which makes it unread again (staff)
#[utoipa::path(post, path = "/contests/{contest}/messages/{message}/correct", tag = "contests", request_body = Correction, responses((status = 200, description = "The message", body = Message)))]
async fn correct_message(
    State(app): Shared,
    me: Me,
    Path((contest, id)): Path<(String, i64)>,
    Json(Correction { body, public }): Json<Correction>,
) -> Reply<Message> {
    let write =
        |old: &Message| Ok(MessageChange::Write { body, public: public.unwrap_or(old.public) });
    app.contests.change_message(&me, (&contest, id), write).await.map(Json)
}

/// Send a further message to the readers of an announcement or a reply (staff)
#[utoipa::path(post, path = "/contests/{contest}/messages/{message}/follow-up", tag = "contests", request_body = Announcement, responses((status = 201, description = "The new message", body = Message)))]
async fn follow_up_message(
    State(app): Shared,
    me: Me,
    Path((contest, id)): Path<(String, i64)>,
    Json(given): Json<Announcement>,
) -> Created<Message> {
    let follow_up = |_: &Message| Ok(MessageChange::FollowUp(given.body));
    created(app.contests.change_message(&me, (&contest, id), follow_up).await?)
}

/// Withdraw an announcement or a reply (staff)
#[utoipa::path(post, path = "/contests/{contest}/messages/{message}/withdraw", tag = "contests", responses((status = 200, description = "The message", body = Message)))]
async fn withdraw_message(
    State(app): Shared,
    me: Me,
    Path((contest, id)): Path<(String, i64)>,
) -> Reply<Message> {
    app.contests
        .change_message(&me, (&contest, id), |_| Ok(MessageChange::Withdraw))
        .await
        .map(Json)
}

/// List one's unread messages and notices, or as an admin the unread questions
#[utoipa::path(get, path = "/news", tag = "contests", params(PageQuery), responses((status = 200, description = "Newest first", body = Page<NewsItem>)))]
async fn list_news(
    State(app): Shared,
    me: Me,
    Query(page): Query<PageQuery>,
) -> Reply<Page<NewsItem>> {
    page.slice(app.news.list(&me, true).await?).map(Json)
}

/// Mark messages as read
#[utoipa::path(post, path = "/news/read", tag = "contests", request_body = ReadMessages, responses((status = 204, description = "They are read, unless they have changed since")))]
async fn mark_news_read(
    State(app): Shared,
    me: Me,
    Json(read): Json<ReadMessages>,
) -> Result<StatusCode> {
    app.news.mark_read(&me, &read.messages).await.map(|()| StatusCode::NO_CONTENT)
}
