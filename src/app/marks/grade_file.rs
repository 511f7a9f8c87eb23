//! A gradebook as CSV, in the shapes that learning platforms import.

use super::gradebook::{Assignment, Gradebook, Student};
use crate::app::results::csv::{csv_file, or_blank};
use crate::app::{Download, Result};
use crate::domain::{Listing, word_enum};

word_enum! {
    GradeFormat {
        Plain = "plain",
        Canvas = "canvas",
        Moodle = "moodle",
    }
}

impl GradeFormat {
    fn headings(self) -> [&'static str; 5] {
        match self {
            Self::Plain => ["user", "display_name", "email", "external_id", "canvas_id"],
            Self::Canvas => ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
            Self::Moodle => ["First name", "Last name", "ID number", "Email address", "Groups"],
        }
    }

    fn identifiers(self, Student { user, listing, .. }: &Student, class: &str) -> [String; 5] {
        let Listing { login, first_name, last_name, email, external_id, platform_id, section } =
            listing.clone();
        let (name, display_name) = (user.name.clone(), user.display_name.clone());
        let section = section.or(Some(class.into()));
        let cells = match (self, first_name, last_name) {
            (Self::Plain, ..) => [Some(name), Some(display_name), email, external_id, platform_id],
            (Self::Canvas, first, last) => {
                let sortable = last.zip(first).map(|(last, first)| format!("{last}, {first}"));
                [
                    sortable.or(Some(display_name)),
                    platform_id,
                    external_id,
                    login.or(Some(name)),
                    section,
                ]
            }
            (Self::Moodle, None, None) => [Some(display_name), None, external_id, email, section],
            (Self::Moodle, first, last) => [first, last, external_id, email, section],
        };
        cells.map(Option::unwrap_or_default)
    }
}

impl Gradebook {
    /// A platform makes an assignment of each column, so two never share a heading.
    fn heading_of(&self, Assignment { contest, .. }: &Assignment, format: GradeFormat) -> String {
        let title = &contest.rules.title;
        let namesakes = self.columns.iter().filter(|it| it.contest.rules.title == *title).count();
        match format {
            GradeFormat::Plain => contest.slug.clone(),
            _ if namesakes > 1 || format.headings().contains(&&**title) => {
                format!("{title} [{}]", contest.slug)
            }
            _ => title.clone(),
        }
    }

    /// Only the plain one has a total, which a platform would take for one more assignment.
    pub fn to_csv(&self, format: GradeFormat) -> Result<Download> {
        let has_total = format == GradeFormat::Plain;
        let mut head = Vec::from(format.headings().map(String::from));
        head.extend(self.columns.iter().map(|column| self.heading_of(column, format)));
        head.extend(has_total.then(|| "total".into()));
        let points = (format == GradeFormat::Canvas).then(|| {
            let start = ["Points Possible", "", "", "", ""].map(String::from).into_iter();
            start.chain(self.columns.iter().map(|column| or_blank(column.out_of))).collect()
        });
        let rows = self.rows.iter().map(|student| {
            let marks =
                student.marks.iter().copied().chain(has_total.then(|| Some(student.total())));
            format
                .identifiers(student, &self.class)
                .into_iter()
                .chain(marks.map(or_blank))
                .collect()
        });
        let name = format!("grades-{}-{format}.csv", self.class.replace(['/', '\\'], "-"));
        csv_file(name, [head].into_iter().chain(points).chain(rows))
    }
}
