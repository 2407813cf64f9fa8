//! The plot of who was ahead through a game, as SVG.

use super::style::{BLACK, FELT, FONT, GRID, HIGHLIGHT, LAST_MOVE, WHITE, caption, escape, frame};

const WIDTH: u32 = 356;
const HEIGHT: u32 = 132;
const LEFT: u32 = 40;
const TOP: u32 = 12;
const INNER_WIDTH: u32 = WIDTH - LEFT - 12;
const INNER_HEIGHT: u32 = HEIGHT - TOP - 22;
const MIDDLE: u32 = TOP + INNER_HEIGHT / 2;
const FOOT: u32 = TOP + INNER_HEIGHT;

/// The data for a plot of one game.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// Black's lead in discs at the start, and after each ply.
    pub leads: Vec<f64>,
    /// The plies to mark, the worst first, each with its explanation.
    pub mistakes: Vec<(usize, String)>,
    /// The ply to draw a line at.
    pub cursor: Option<f64>,
}

impl Plot {
    /// What a screen reader says for the picture.
    pub fn label(&self) -> String {
        let explained = self.mistakes.iter().map(|(ply, text)| format!("Ply {ply}: {text}."));
        format!("Who was ahead, in discs. {}", explained.collect::<Vec<_>>().join(" "))
    }

    /// The picture, with a text alternative.
    pub fn svg(&self) -> String {
        let label = escape(&self.label()).replace('"', "&quot;");
        let reach = self.reach();
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}" font-size="11" font-family="{FONT}">"#
            ),
            frame(WIDTH, HEIGHT),
            format!(
                r#"<rect data-plot="" x="{LEFT}" y="{TOP}" width="{INNER_WIDTH}" height="{INNER_HEIGHT}" fill="{FELT}"/>"#
            ),
            self.area(|lead| lead.max(0.0), BLACK),
            self.area(|lead| lead.min(0.0), WHITE),
            format!(r#"<path d="M{LEFT} {MIDDLE}h{INNER_WIDTH}" stroke="{GRID}"/>"#),
            caption(LEFT - 4, TOP + 8, "end", format!("B+{reach}")),
            caption(LEFT - 4, MIDDLE + 4, "end", 0),
            caption(LEFT - 4, FOOT, "end", format!("W+{reach}")),
            caption(LEFT, FOOT + 15, "start", "Who was ahead, in discs"),
            caption(LEFT + INNER_WIDTH, FOOT + 15, "end", format!("{} plies", self.plies())),
        ];
        parts.extend(self.cursor.map(|ply| {
            let x = self.x(ply);
            format!(
                r#"<path d="M{x:.1} {TOP}v{INNER_HEIGHT}" stroke="{HIGHLIGHT}" stroke-width="2"/>"#
            )
        }));
        parts.extend(self.mistakes.iter().filter_map(|(ply, text)| self.dot(*ply, text)));
        parts.extend(self.mistakes.first().and_then(|(ply, _)| self.worst(*ply)));
        parts.concat() + "</svg>"
    }

    fn plies(&self) -> usize {
        self.leads.len().saturating_sub(1)
    }

    /// The lead at the top edge: the least multiple of 8 that leaves room for every lead.
    fn reach(&self) -> f64 {
        let widest = self.leads.iter().fold(8.0, |most: f64, lead| most.max(lead.abs()));
        8.0 * (widest / 8.0).ceil()
    }

    fn x(&self, ply: f64) -> f64 {
        f64::from(LEFT) + f64::from(INNER_WIDTH) * ply / self.plies().max(1) as f64
    }

    fn y(&self, lead: f64) -> f64 {
        f64::from(MIDDLE) - lead / self.reach() * f64::from(INNER_HEIGHT) / 2.0
    }

    /// One side's leads, filled in its colour.
    fn area(&self, own_part: fn(f64) -> f64, colour: &str) -> String {
        let point = |(ply, lead): (usize, &f64)| {
            format!("{:.1},{:.1}", self.x(ply as f64), self.y(own_part(*lead)))
        };
        let points = self.leads.iter().enumerate().map(point).collect::<Vec<_>>().join(" ");
        let end = self.x(self.plies() as f64);
        format!(r#"<polygon points="{points} {end:.1},{MIDDLE} {LEFT},{MIDDLE}" fill="{colour}"/>"#)
    }

    fn dot(&self, ply: usize, text: &str) -> Option<String> {
        let (x, y, text) = (self.x(ply as f64), self.y(*self.leads.get(ply)?), escape(text));
        Some(format!(
            r##"<circle data-ply="{ply}" cx="{x:.1}" cy="{y:.1}" r="4" fill="{LAST_MOVE}" stroke="#fff"><title>{text}</title></circle>"##
        ))
    }

    /// The word beside the worst move's dot, on the side that has room for it.
    fn worst(&self, ply: usize) -> Option<String> {
        let (dot_x, dot_y) = (self.x(ply as f64), self.y(*self.leads.get(ply)?));
        let x = dot_x.clamp(f64::from(LEFT + 18), f64::from(LEFT + INNER_WIDTH - 18));
        let y = if dot_y > f64::from(TOP + 22) { dot_y - 9.0 } else { dot_y + 16.0 };
        Some(format!(
            r#"<text data-ply="{ply}" x="{x:.1}" y="{y:.1}" text-anchor="middle" font-weight="600" fill="{WHITE}" stroke="{BLACK}" stroke-width="3" stroke-linejoin="round" paint-order="stroke">worst</text>"#
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_fits_the_widest_lead_and_a_mistake_sits_on_the_curve() {
        let mistakes = vec![(2, "\"<".to_owned()), (9, "beyond the game".to_owned())];
        let picture = Plot { leads: vec![0.0, 3.0, -16.0], mistakes, cursor: Some(1.0) }.svg();
        for part in [">W+16<", r#"cx="344.0" cy="110.0""#, "M192.0 12v98", "Ply 2: &quot;&lt;."] {
            assert!(picture.contains(part), "{part}");
        }
        assert!(picture.contains(r#" x="326.0" y="101.0""#) && picture.contains(">worst<"));
        assert_eq!(picture.matches("<circle").count(), 1);
    }
}
