use temblor_level::Level;

use crate::MAX_STYLES;

/// The most faces that a mean is taken of.
const MEAN_OF: usize = 16;
/// The brightness of the style `m`, which most lights have.
const STEADY: u16 = 264;

/// The brightness of each light style, and the frame in which it last changed.
pub(crate) struct Styles {
    /// In 256ths. A face may name a style that no scene has, and that one stays steady.
    values: [u16; 256],
    changed: [u32; 256],
    now: u32,
}

impl Styles {
    pub(crate) const fn new() -> Self {
        Self { values: [STEADY; 256], changed: [1; 256], now: 1 }
    }

    /// Starts a frame.
    pub(crate) fn advance(&mut self, values: &[u16; MAX_STYLES]) {
        self.now += 1;
        for ((old, changed), &new) in self.values.iter_mut().zip(&mut self.changed).zip(values) {
            if *old != new {
                (*old, *changed) = (new, self.now);
            }
        }
    }

    /// The number of this frame, which is never 0.
    pub(crate) fn now(&self) -> u32 {
        self.now
    }

    #[inline]
    pub(super) fn value(&self, style: u8) -> u32 {
        self.values[usize::from(style)].into()
    }

    /// The mean of the light at the middles of a brush model's faces, if any is lit.
    pub(crate) fn mean_light(
        &self,
        level: &Level<'_>,
        colours: &[[u8; 3]],
        submodel: usize,
    ) -> Option<[u8; 3]> {
        let (mut sums, mut count) = ([0u32; 3], 0);
        let faces = level.faces[level.submodels[submodel].faces()].iter();
        for face in
            faces.filter(|face| face.light_samples() > 0 && !level.light.is_empty()).take(MEAN_OF)
        {
            let [width, height] = face.light_size.map(usize::from);
            for (layer, &style) in face.styles[..level.light_layers(face)].iter().enumerate() {
                let at = face.first_sample() + (layer * height + height / 2) * width + width / 2;
                let sample = colours.get(at).copied().unwrap_or([level.light[at]; 3]);
                sums = [0, 1, 2]
                    .map(|channel| sums[channel] + u32::from(sample[channel]) * self.value(style));
            }
            count += u32::from(level.light_layers(face) > 0);
        }
        (count > 0).then(|| sums.map(|sum| (sum / count / 256).min(255) as u8))
    }

    /// Whether any of a face's styles has changed since a frame. All have since frame 0.
    #[inline]
    pub(super) fn changed_since(&self, styles: [u8; 4], frame: u32) -> bool {
        let changed = |style: &u8| self.changed[usize::from(*style)] > frame;
        changed(&styles[0]) || styles[1] != u8::MAX && styles[1..].iter().any(changed)
    }
}
